//! Which column of a checklist holds what, by the headers that people give them.

use crate::{ids, import::workbook::Row};

/// Each list has the plainest name first, which wins when a sheet has several.
const ID: &str = "id, control id, requirement id, check id, identifier, ref, ref no, reference, \
    control ref, control number, control no, control #, code, number, no, nr, #";
const TITLE: &str = "title, control title, requirement title, name, control name, \
    requirement name, control, requirement, check, item, question";
const DESCRIPTION: &str = "description, control description, requirement description, details, \
    statement, text, requirement text, requirement, question";
const POINTS: &str = "points, point, checks, what to look for, criteria, objectives";
const GROUP: &str = "group, domain, category, section, family, area";
const WEIGHT: &str = "weight, weighting";
const REMEDY: &str = "remedy, remediation, recommendation, corrective action";
const REQUEST: &str = "request, evidence request, evidence needed, evidence required";

pub struct Columns {
    pub id: u32,
    pub title: Option<u32>,
    pub description: Option<u32>,
    pub points: Option<u32>,
    pub group: Option<u32>,
    pub weight: Option<u32>,
    pub remedy: Option<u32>,
    pub request: Option<u32>,
    /// The rightmost column with a header.
    pub last: u32,
    pub unread: Vec<String>,
    id_header: String,
}

impl Columns {
    /// Nothing unless the row names an id, and a title or a description.
    pub fn of(row: &Row) -> Result<Option<Self>, String> {
        let mut free: Vec<_> = row.cells().map(|(at, text)| (at, key(text), text)).collect();
        let mut twice = None;
        let mut take = |names: &str| {
            let mut keys = names.split(", ").map(key);
            let found = keys.find_map(|key| free.iter().position(|it| it.1 == key))?;
            let (column, key, header) = free.remove(found);
            twice = twice.or(free.iter().any(|it| it.1 == key).then_some(header));
            Some(column)
        };
        let [id, title, description, points, group, weight, remedy, request] =
            [ID, TITLE, DESCRIPTION, POINTS, GROUP, WEIGHT, REMEDY, REQUEST].map(&mut take);
        let Some(id) = id.filter(|_| title.or(description).is_some()) else { return Ok(None) };
        if let Some(header) = twice {
            return Err(format!("has two columns named `{}`. Keep one", ids::one_line(header)));
        }
        Ok(Some(Self {
            id,
            title,
            description,
            points,
            group,
            weight,
            remedy,
            request,
            last: row.cells().map(|(at, _)| at).max().unwrap_or(id),
            unread: free.iter().map(|it| format!("{:.40}", ids::one_line(it.2))).collect(),
            id_header: row.text(id).into(),
        }))
    }

    /// A long sheet may have its header again on each page.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        row.text(self.id) == self.id_header && matches!(Self::of(row), Ok(Some(_)))
    }

    pub fn is_total(&self, row: &Row) -> bool {
        let named = [Some(self.id), self.title, self.description].map(|it| key(row.text(it)));
        matches!(&*named.concat(), "total" | "sum")
    }

    /// The text of a row that has only one, unless that looks like an id whose title is missing.
    pub fn heading<'a>(&self, row: &'a Row) -> Option<&'a str> {
        let mut cells = row.cells();
        let (column, text) = cells.next().filter(|_| cells.next().is_none())?;
        let is_id = column == self.id && text.contains(char::is_numeric) && !text.contains(' ');
        (!is_id).then_some(text)
    }
}

/// Without case, punctuation, or a remark in brackets as in `Weight (1-10)`.
fn key(header: &str) -> String {
    let name = header.split('(').next().unwrap_or(header);
    ids::name_key(&name.replace('#', "no"))
}
