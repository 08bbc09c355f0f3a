//! Turns the mappings of some columns into requirements, by the rules of an alias's part.

use std::collections::{BTreeMap, BTreeSet};

use attesta_domain::catalog::Requirement;

use crate::{
    aliases::Part,
    ids,
    packed::{Column, Packed},
    titles::Titles,
};

#[derive(Default)]
pub struct Rows {
    pub requirements: Vec<Requirement>,
    pub headings: Vec<Requirement>,
    /// Some part has no list of its requirements, and so only those that the workbook maps.
    pub partial: bool,
}

/// One requirement, under the spelling that it is shown in.
struct Row<'a> {
    id: &'a str,
    controls: BTreeSet<&'a str>,
    flag: Option<String>,
}

impl<'a> Row<'a> {
    fn new(id: &'a str) -> Self {
        Self { id, controls: BTreeSet::new(), flag: None }
    }
}

impl Rows {
    pub fn add(&mut self, part: &Part, titles: &Titles, columns: &[&Column], packed: &Packed) {
        let spellings = controls_by_spelling(columns, packed);
        let mapped = spellings.iter().map(|&(id, _)| id).collect();
        let listed = part.listed();
        let collapsed = ids::collapsed_pairs(&mapped, |id| listed.contains(&id));
        let is_closed = !listed.is_empty();
        self.partial |= !is_closed;

        let mut rows: BTreeMap<_, _> =
            listed.iter().map(|id| (ids::key(id), Row::new(id))).collect();
        let listed: BTreeMap<_, _> = listed.into_iter().map(|id| (ids::segments(id), id)).collect();
        let mut unspelled: BTreeSet<_> = part.bare_ids().map(ids::key).collect();
        for (spelling, controls) in spellings {
            // A bare id is shown as the workbook spells it, such as `AC-02` for `AC-2`.
            if unspelled.remove(&ids::key(spelling)) {
                rows.entry(ids::key(spelling)).and_modify(|row| row.id = spelling);
            }
            let id = match rows.contains_key(&ids::key(spelling)) && is_closed {
                true => spelling,
                false => counted_as(spelling, part, &listed),
            };
            let key = ids::key(id);
            if rows.contains_key(&key) || part.is_heading(id) || !(is_closed || part.is_stray(id)) {
                rows.entry(key).or_insert(Row::new(id)).controls.extend(controls);
            }
        }
        for (kept, lost) in &collapsed {
            if !is_closed {
                rows.entry(ids::key(lost)).or_insert(Row::new(lost));
            }
            for id in [*kept, lost] {
                if let Some(row) = rows.get_mut(&ids::key(id)) {
                    row.flag = Some(collapse_flag(&part.prefix, kept, lost));
                }
            }
        }

        let mut rows: Vec<_> = rows.into_iter().collect();
        rows.sort_by(|(a, _), (b, _)| ids::natural(a, b));
        for (_, row) in rows {
            let is_heading = part.is_heading(row.id);
            let list = if is_heading { &mut self.headings } else { &mut self.requirements };
            list.push(requirement(row, part, titles));
        }
    }

    /// A framework in its own terms, in its own order.
    pub fn own(column: &Column, packed: &Packed) -> Self {
        let requirements = column.links.iter().map(|link| {
            let id = packed.lines.get(link.requirement).to_owned();
            let facet = column.presupposes.iter().find(|(_, ids)| ids.contains(&id));
            Requirement {
                title: column.titles.get(&id).cloned(),
                controls: vec![id.clone()],
                flag: None,
                presupposes: facet.map(|(&facet, _)| facet),
                is_control: true,
                guide: packed.guides.get(&id).cloned(),
                id,
            }
        });
        Self { requirements: requirements.collect(), ..Self::default() }
    }
}

/// The listed id that `spelling` is, but for a slip such as a lost bracket, or that it is an item
/// of. Otherwise its clause, if items are merged.
fn counted_as<'a>(
    spelling: &'a str,
    part: &Part,
    listed: &BTreeMap<Vec<String>, &'a str>,
) -> &'a str {
    let items = spelling.rmatch_indices('(').filter(|_| part.merge_items);
    let nearest_first = std::iter::once(spelling).chain(items.map(|(at, _)| &spelling[..at]));
    let found = nearest_first.clone().find_map(|id| listed.get(&ids::segments(id)).copied());
    found.or(nearest_first.last()).unwrap_or(spelling)
}

/// The most used spelling comes first, so that a slip in one cell does not name the row.
fn controls_by_spelling<'a>(
    columns: &[&Column],
    packed: &'a Packed,
) -> Vec<(&'a str, Vec<&'a str>)> {
    let mut spellings = BTreeMap::<_, Vec<_>>::new();
    for link in columns.iter().flat_map(|column| &column.links) {
        let control = packed.controls.get(link.control as usize);
        let current = control.filter(|control| !control.deprecated).map(|control| &*control.id);
        spellings.entry(packed.lines.get(link.requirement)).or_default().extend(current);
    }
    let mut spellings: Vec<_> = spellings.into_iter().collect();
    spellings.sort_by_key(|(id, controls)| (std::cmp::Reverse(controls.len()), id.len()));
    spellings
}

fn requirement(row: Row, part: &Part, titles: &Titles) -> Requirement {
    let facet = part.presupposes.iter().find(|(_, ids)| ids.iter().any(|id| id == row.id));
    Requirement {
        id: format!("{}{}", part.prefix, row.id),
        title: titles.get(row.id),
        controls: ids::sorted(row.controls.into_iter().map(String::from)),
        flag: row.flag,
        presupposes: facet.map(|(&facet, _)| facet),
        is_control: false,
        guide: titles.guide(row.id),
    }
}

fn collapse_flag(prefix: &str, kept: &str, lost: &str) -> String {
    format!(
        "The workbook appears to have stored {lost} as the number {kept}, so the controls under \
         {prefix}{kept} may belong to {prefix}{lost}. Check which controls serve each."
    )
}
