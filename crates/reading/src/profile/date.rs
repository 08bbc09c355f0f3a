//! Which of the dates in a document is its own.

use attesta_domain::artifact::DocumentKind;
use chrono::NaiveDate;

use super::calendar::{self, Order, Written};
use super::claim::{Claim, Header, Setting, is_foreign};
use super::folder_and_stem;
use crate::{Block, Extraction, Role};

/// How many blocks make the top of a document.
const MASTHEAD_BLOCKS: usize = 8;

#[derive(Default)]
pub(super) struct Dates {
    claims: Vec<(Claim, Written)>,
    /// The orders that the document's numeric dates prove.
    orders: Vec<Order>,
}

pub(super) fn opens_with_date(text: &str) -> bool {
    let opening: String = text.trim_start_matches('[').chars().take(24).collect();
    calendar::dates(&opening.to_lowercase()).next().is_some_and(|date| date.place.start == 0)
}

impl Dates {
    pub(super) fn find(name: &str, extraction: &Extraction) -> Self {
        let mut dates = Self::default();
        let mut header: Option<Header> = None;
        for (index, block) in extraction.blocks.iter().enumerate() {
            let is_row = block.role == Role::TableRow;
            // A row wider than the header starts another table.
            header.take_if(|header| !is_row || block.cells().count() > header.width());
            let is_dated = dates.take_block(&extraction.blocks, index, header.as_ref());
            if is_row && !is_dated {
                header.get_or_insert_with(|| Header::of(block));
            }
        }
        let stem = folder_and_stem(name).1.to_lowercase().replace('_', "-");
        let own = calendar::dates(&stem).filter(|date| !is_foreign(&stem[..date.place.start]));
        dates.claims.extend(own.map(|date| (Claim::FileName, date)));
        dates
    }

    pub(super) fn could_date_a_record(&self) -> bool {
        self.claims.iter().any(|(claim, _)| *claim != Claim::Revision)
    }

    /// A date that depends on whether the day or the month comes first is no date.
    pub(super) fn own(&self, kind: DocumentKind) -> Option<NaiveDate> {
        let is_record = kind == DocumentKind::Record;
        let rank = |claim| match claim {
            Claim::Revision if !is_record => Claim::Field,
            Claim::Doubtful if is_record => Claim::Field,
            claim => claim,
        };
        let claims = self.claims.iter().map(|(claim, _)| rank(*claim));
        let best =
            claims.filter(|c| is_record || !matches!(c, Claim::Event | Claim::Entry)).min()?;
        let read = |order| {
            let stated = self.claims.iter().filter(|(claim, _)| rank(*claim) == best);
            let mut dates = stated.map(|(_, date)| date.read(order));
            // A record is dated when it was made, though it may be signed later.
            if is_record && !matches!(best, Claim::Entry | Claim::Revision) {
                dates.next()
            } else {
                dates.max()
            }
        };
        match self.orders[..] {
            [order] => read(order),
            _ => read(Order::DayFirst).filter(|&date| Some(date) == read(Order::MonthFirst)),
        }
    }

    /// Says whether the block holds any date.
    fn take_block(&mut self, blocks: &[Block], index: usize, header: Option<&Header>) -> bool {
        let block = &blocks[index];
        let (text, width) = (block.text.to_lowercase(), block.cells().count());
        let (mut previous_end, mut column) = (None, 0);
        for date in calendar::dates(&text) {
            self.orders.extend(date.shows.filter(|order| !self.orders.contains(order)));
            let start = previous_end.replace(date.place.end).unwrap_or(0);
            let setting = Setting {
                lead: &text[start..date.place.start],
                rest: &text[date.place.end..],
                is_first: start == 0,
                is_near_top: index < MASTHEAD_BLOCKS,
                block,
                above: blocks[..index].last(),
            };
            column += setting.lead.matches('|').count();
            let claim = match header {
                Some(header) => header.claim(&setting, column, width),
                None => setting.claim(),
            };
            self.claims.extend(claim.map(|claim| (claim, date)));
        }
        previous_end.is_some()
    }
}
