//! The words for a finding.

vocabulary! {
    #[derive(Default)]
    pub enum Status {
        Met,
        PartiallyMet,
        NotMet,
        /// Candidate passages were found, and nobody has judged them.
        RequiresValidation,
        /// Nothing was found. This is not a failure.
        #[default]
        NotEvidenced,
        NotApplicable,
        /// Operated by a named provider.
        Inherited,
    }
}

impl Status {
    pub fn is_judged(self) -> bool {
        !matches!(self, Self::RequiresValidation | Self::NotEvidenced)
    }

    pub fn is_satisfied(self) -> bool {
        matches!(self, Self::Met | Self::Inherited)
    }

    pub fn falls_short(self) -> bool {
        matches!(self, Self::NotMet | Self::PartiallyMet)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Met => "Met",
            Self::PartiallyMet => "Partially met",
            Self::NotMet => "Not met",
            Self::RequiresValidation => "Requires validation",
            Self::NotEvidenced => "Not evidenced",
            Self::NotApplicable => "Not applicable",
            Self::Inherited => "Inherited",
        }
    }
}
