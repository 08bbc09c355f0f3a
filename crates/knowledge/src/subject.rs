//! Tells text about running an organization and its systems from text about anything else.
//!
//! A recipe can share a control's very words ("keep a backup of your starter"), but not the words
//! around them.

use std::{collections::HashSet, sync::LazyLock};

use crate::keywords::{Term, Vocabulary, stem};

/// Words of the trade. Any text may have a few, so it is their share that tells.
static TRADE: LazyLock<HashSet<String>> = LazyLock::new(|| {
    "access account administrator alert antivirus api application approval assessment asset audit \
     authentication authorization awareness backup badge breach business cctv certificate \
     classification cloud code company compliance computer confidential configuration consent \
     continuity contract contractor corporate credential cryptographic customer cybersecurity \
     data database deploy device director disaster disciplinary email employee employment \
     encryption endpoint engineer escort executive facility firewall gdpr governance hardware \
     hipaa hire incident information infrastructure laptop leaver legal log login malware \
     management mfa monitor network office onboarding organization password patch penetration \
     permission personnel phishing policy premises privacy privilege procedure production \
     reception recovery regulatory remediation restore retention risk scan security server \
     software sso staff supplier system termination threat ticket tls training unauthorized \
     upgrade user vendor visitor vpn vulnerability workforce workstation"
        .split_whitespace()
        .filter_map(stem)
        .collect()
});

/// The share of a text's terms that must be of the trade.
const SHARE: f32 = 0.12;

pub(crate) struct Subject {
    of_the_trade: Vec<bool>,
}

impl Subject {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        Self { of_the_trade: vocabulary.stems().iter().map(|stem| TRADE.contains(stem)).collect() }
    }

    pub fn covers<'a>(&self, terms: impl Iterator<Item = &'a Term>) -> bool {
        let (mut all, mut trade) = (0.0, 0.0);
        for &term in terms {
            all += 1.0;
            trade += f32::from(self.of_the_trade[term as usize]);
        }
        trade > SHARE * all
    }
}
