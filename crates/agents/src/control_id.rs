//! What a control's id says of its place in the catalog.

use attesta_domain::natural_order;

/// `IAC-06` for `IAC-06.2`: a control and its enhancements. `S1.2` is a family of its own.
pub fn family(id: &str) -> &str {
    id.split_once('.').map(|(base, _)| base).filter(|base| base.contains('-')).unwrap_or(id)
}

/// `IAC` for `IAC-06.2`, `S1` for `S1.2`, and `A.5` for `A.5.18`.
pub fn domain_code(id: &str) -> &str {
    id.rsplit_once('-').or_else(|| id.rsplit_once('.')).map_or(id, |(prefix, _)| prefix)
}

/// Each id once, in natural order.
pub fn distinct<'a>(ids: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let mut ids: Vec<&String> = ids.into_iter().collect();
    ids.sort_by(|left, right| natural_order(left, right).then_with(|| left.cmp(right)));
    ids.dedup();
    ids.into_iter().cloned().collect()
}
