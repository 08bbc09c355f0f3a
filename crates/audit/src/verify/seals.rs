//! Seals and the receipt, held against the chain.

use std::collections::BTreeMap;

use attesta_domain::{
    assessment::Assessment,
    chain::Record,
    seal::{Occasion, Seal},
    views::Head,
};
use cqrs_es::Aggregate;

use super::principals::Principals;
use crate::{Error, Place, Result, Trust, key::is_genuine};

pub(super) struct Seals<'a> {
    stream: String,
    by_sequence: BTreeMap<u64, Vec<Seal>>,
    trust: &'a Trust,
    /// The last event that a seal has vouched for.
    sealed: u64,
}

impl<'a> Seals<'a> {
    pub fn new(stream: String, seals: Vec<Seal>, trust: &'a Trust) -> Self {
        let mut by_sequence = BTreeMap::<_, Vec<_>>::new();
        for seal in seals {
            by_sequence.entry(seal.head.sequence).or_default().push(seal);
        }
        Self { stream, by_sequence, trust, sealed: 0 }
    }

    /// Checks each seal that names this event's place, and the receipt if it does.
    pub fn check_at(&mut self, record: &Record, principals: &Principals) -> Result<()> {
        let here = |seal: &&Seal| seal.head.sequence == record.sequence;
        let seals = self.by_sequence.get(&record.sequence).into_iter().flatten();
        let receipt = self.receipt()?.filter(here).map(|seal| (seal, "the receipt"));
        for (seal, what) in seals.map(|seal| (seal, "its seal")).chain(receipt) {
            let problem = if seal.stream != self.stream || !is_genuine(seal) {
                format!("{what} is forged or was changed")
            } else if !self.trust.accepts(&seal.key) {
                format!("{what} was made with the key {}, which you did not name", seal.key)
            } else if seal.head != record.head() {
                let from = (self.sealed + 1).min(record.sequence);
                format!("{what} is of another history: events {from} to here were rewritten")
            } else if !principals.has(seal.principals) {
                format!("the tenant's principals were rewritten since {what} was made")
            } else {
                self.sealed = record.sequence;
                continue;
            };
            return Err(Place::of(record).fault(problem));
        }
        Ok(())
    }

    /// A later seal is not enough: the server would have made it over a forged event too.
    pub fn require(&self, occasion: Occasion, head: Head, cause: &Record) -> Result<&Seal> {
        let mut seals = self.by_sequence.get(&head.sequence).into_iter().flatten();
        let problem = "it has no seal of its own, so the server did not record it as it stands";
        seals.find(|seal| seal.occasion == occasion).ok_or_else(|| Place::of(cause).fault(problem))
    }

    fn receipt(&self) -> Result<Option<&'a Seal>> {
        match &self.trust.receipt {
            Some(Seal { stream, .. }) if *stream != self.stream => Err(Error::unusable(format!(
                "the receipt is for {stream}, and this is {}; give this assessment's receipt",
                self.stream
            ))),
            receipt => Ok(receipt.as_ref()),
        }
    }

    pub fn finish(self, head: Head) -> Result<Vec<Seal>> {
        let receipt = self.receipt()?.map(|seal| (seal.head.sequence, "the receipt"));
        let seals = self.by_sequence.keys().map(|sequence| (*sequence, "a seal"));
        let is_outside = |(sequence, _): &(u64, _)| !(1..=head.sequence).contains(sequence);
        match receipt.into_iter().chain(seals).find(is_outside) {
            Some((sequence, what)) => {
                Err(Place::new(Assessment::TYPE, &self.stream, head.sequence + 1).fault(format!(
                    "it is missing: {what} shows that there were {sequence} events"
                )))
            }
            None => Ok(self.by_sequence.into_values().flatten().collect()),
        }
    }
}
