//! What an edit does to a row's quotes, spelled out as it is stored.

use super::Edit;
use crate::{artifact::Citation, row::Row};

/// Finds the quotes that the edit names, and leaves out whatever changes nothing.
pub(super) fn settle(row: &dyn Row, edit: &mut Edit) -> Result<(), &'static str> {
    let mut quotes = row.citations().unwrap_or_default().to_vec();
    let dropped = std::mem::take(&mut edit.drop_citations).into_iter().map(|named| {
        let at = quotes.iter().position(|it| it.is_named_by(&named));
        at.map(|at| quotes.remove(at)).ok_or("it has no such quote to take out")
    });
    edit.drop_citations = dropped.collect::<Result<_, _>>()?;
    mark(row, &mut quotes, edit);
    let kept = std::mem::take(&mut edit.keep_citations).into_iter().map(|named| {
        quotes
            .iter()
            .find(|it| it.is_named_by(&named))
            .cloned()
            .ok_or("it has no such quote to keep")
    });
    edit.keep_citations = kept.collect::<Result<_, _>>()?;
    // To cite what the row already quotes is to keep it.
    let again = quotes.iter().filter(|it| edit.citations.iter().any(|new| new.is_same_as(it)));
    let again: Vec<_> = again.filter(|it| !edit.keep_citations.contains(it)).cloned().collect();
    edit.keep_citations.extend(again);
    edit.keep_citations.retain(|it| it.by.is_none());
    edit.citations.retain(|new| {
        let is_new = !quotes.iter().any(|it| new.is_same_as(it));
        quotes.push(new.clone());
        is_new
    });
    // Nothing rested on a candidate before, so to keep one is to cite it.
    let candidates = edit.keep_citations.extract_if(.., |it| !it.counts());
    edit.citations.extend(candidates.map(|it| Citation { came_up: false, ..it }));
    Ok(())
}

/// A quote that is cited again is corrected if it comes with a stance or points. One that is
/// restored without them has those that it had.
fn mark(row: &dyn Row, quotes: &mut Vec<Citation>, edit: &mut Edit) {
    for new in &mut edit.citations {
        new.points.sort_unstable();
        new.points.dedup();
        let mut dropped = row.finding().into_iter().flat_map(|it| &it.dropped);
        if new.is_marked() {
            let corrected = quotes.extract_if(.., |it| new.is_same_as(it) && !new.is_marked_as(it));
            edit.drop_citations.extend(corrected);
        } else if let Some(old) = dropped.find(|it| new.is_same_as(it) && it.is_marked()) {
            *new = Citation { came_up: false, ..old.clone() };
        }
    }
}

/// Whether a colleague's decision on the row goes stale. Of a settled edit.
pub(super) fn moves_basis(edit: &Edit) -> bool {
    let lacks = |quotes: &[Citation], quote: &Citation| {
        !quotes.iter().any(|it| it.counts() && it.is_same_as(quote) && it.stance == quote.stance)
    };
    edit.citations.iter().any(|it| lacks(&edit.drop_citations, it))
        || edit.drop_citations.iter().any(|it| it.counts() && lacks(&edit.citations, it))
}
