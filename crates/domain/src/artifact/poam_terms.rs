//! The words for an item of the plan.

vocabulary! {
    #[derive(Default)]
    pub enum ActionKind {
        /// A control was judged not met or partially met.
        #[default]
        Remediate,
        /// Nothing was found, which is no failure.
        CollectEvidence,
        /// Passages were found that nobody has judged. The built-in planner makes no such item.
        ValidateEvidence,
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Severity {
        High,
        #[default]
        Moderate,
        Low,
    }
}

impl Severity {
    pub fn days_to_fix(self) -> u64 {
        match self {
            Self::High => 30,
            Self::Moderate => 90,
            Self::Low => 180,
        }
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum ItemStatus {
        #[default]
        Open,
        InProgress,
        Closed,
        RiskAccepted,
        /// Taken out of the plan, or merged into another item.
        Dropped,
    }
}
