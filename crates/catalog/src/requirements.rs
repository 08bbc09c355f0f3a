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
        let collapsed = ids::collapsed_pairs(&mapped, |id| part.requirements.contains_key(id));
        let is_closed = !part.requirements.is_empty();

        let mut rows: BTreeMap<_, _> =
            part.requirements.keys().map(|id| (ids::key(id), Row::new(id))).collect();
        for (spelling, controls) in spellings {
            let id = match spelling.split_once('(') {
                Some((clause, _)) if part.merge_items => clause,
                _ => spelling,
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
        ..Requirement::default()
    }
}

fn collapse_flag(prefix: &str, kept: &str, lost: &str) -> String {
    format!(
        "The workbook appears to have stored {lost} as the number {kept}, so the controls under \
         {prefix}{kept} may belong to {prefix}{lost}. Check which controls serve each."
    )
}
