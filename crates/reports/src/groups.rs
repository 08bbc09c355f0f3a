//! A framework's requirements under the standard's own headings.

use attesta_domain::{artifact::RequirementRow, reporting::Terms};

use crate::model::{Framework, Model};

/// More than fit in one chart.
const TOO_MANY: usize = 36;
/// SOC 2 starts with its common criteria, and the CSF's functions have an order of their own.
const LEADING: [&str; 7] = ["CC", "GV", "ID", "PR", "DE", "RS", "RC"];

pub(crate) struct Group<'a> {
    /// The catalog's heading, or what the ids have in common.
    pub key: &'a str,
    /// The same for a reader, such as "9 Performance evaluation".
    pub name: String,
    pub rows: Vec<&'a RequirementRow>,
}

pub(crate) fn groups<'a>(model: &Model<'a>, framework: &Framework<'a>) -> Vec<Group<'a>> {
    let mut groups = Vec::<Group>::new();
    for row in framework.requirements.iter().filter_map(|it| it.result) {
        let heading = model.guide(framework.id, &row.id).map_or(&*row.domain, |it| &it.group);
        let key = if heading.is_empty() { stem(&row.id) } else { heading };
        match groups.iter_mut().rfind(|it| it.key == key) {
            Some(group) => group.rows.push(row),
            None => groups.push(Group { key, name: key.into(), rows: vec![row] }),
        }
    }
    if groups.len() >= TOO_MANY
        || matches!(&groups[..], [only] if only.key == stem(&only.rows[0].id))
    {
        let rows = framework.requirements.iter().filter_map(|it| it.result).collect();
        return vec![Group { key: "", name: "All".into(), rows }];
    }
    let terms = Terms::of(framework.id);
    for group in groups.iter_mut().filter(|_| matches!(terms, Terms::Iso27001 | Terms::Soc2)) {
        let first = stem(&group.rows[0].id);
        if first != group.key && group.rows.iter().all(|row| stem(&row.id) == first) {
            group.name = format!("{first} {}", group.key);
        }
    }
    if matches!(terms, Terms::Soc2 | Terms::Csf) {
        let place = |id: &str| LEADING.iter().position(|it| id.starts_with(it));
        groups.sort_by_key(|group| place(&group.rows[0].id).unwrap_or(LEADING.len()));
    }
    groups
}

/// `9` for 9.2.2, `A.5` for A.5.10, `CC6` for CC6.1 and `AC` for AC-2(1).
fn stem(id: &str) -> &str {
    let from = if id.starts_with("A.") { 2 } else { 0 };
    let end = id.find('-').or_else(|| Some(from + id[from..].find(['.', '('])?));
    &id[..end.filter(|end| *end > 0).unwrap_or(id.len())]
}
