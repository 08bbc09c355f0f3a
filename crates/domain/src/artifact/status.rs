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

    /// What a key on the review page gives as the reason, unless the reviewer has their own.
    pub const fn standard_reason(self) -> &'static str {
        match self {
            Self::Met => "The evidence on this row shows that it is in place.",
            Self::PartiallyMet => "The evidence on this row covers only part of it.",
            Self::NotMet => "The evidence on this row shows that it is not in place.",
            Self::NotEvidenced => "Nothing that was provided shows it.",
            Self::RequiresValidation | Self::NotApplicable | Self::Inherited => "",
        }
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
