//! An OSCAL catalog in JSON. Each control in force, nested or not, becomes a requirement.

mod model;
mod prose;

use std::collections::HashSet;

use attesta_domain::{catalog::Guide, words::count};

use self::{
    model::{File, Node, Part, prop},
    prose::Prose,
};
use super::{ImportError, own::Entries};
use crate::{Catalog, built_in, ids, own::Entry};

/// NIST lists up to twenty things to examine, the most telling first.
const USUAL_DOCUMENTS: usize = 3;

pub fn read(json: &str) -> Result<Catalog, ImportError> {
    let file: File =
        serde_json::from_str(json).map_err(|cause| ImportError::NotOscal(cause.to_string()))?;
    let root = match file {
        File { catalog: Some(root), .. } => root,
        File { profile: Some(_), .. } => return Err(ImportError::OscalProfile),
        _ => return Err(ImportError::NotOscal("it has no `catalog` at its top".into())),
    };
    let mut reader = Reader {
        prose: Prose::new(&root),
        entries: Entries::default(),
        in_csf_2: csf_2_within(&root),
        withdrawn: 0,
        from_csf_1: 0,
    };
    reader.below(&root, "", None)?;

    let Reader { mut entries, prose, withdrawn, from_csf_1, .. } = reader;
    if withdrawn > 0 {
        entries.warnings.push(format!("Left out as withdrawn: {}.", count(withdrawn, "control")));
    }
    if from_csf_1 > 0 {
        let left_out = count(from_csf_1, "control");
        entries.warnings.push(format!("Left out as belonging only to NIST CSF 1.1: {left_out}."));
    }
    if !prose.undefined.is_empty() {
        let names = ids::some_of(&Vec::from_iter(prose.undefined));
        entries.warnings.push(format!("Parameters that are used and not defined: {names}."));
    }
    entries.finish(&root.metadata.title, &root.metadata.version)
}

/// NIST's file of CSF 2.0 still holds the subcategories of 1.1, with no mark of withdrawal.
fn csf_2_within(root: &Node) -> Option<HashSet<&'static str>> {
    let subcategories = root.all().into_iter().filter(|it| it.class == "subcategory");
    let present: HashSet<_> = subcategories.map(|it| &*it.id).collect();
    let current = || built_in::NIST_CSF.iter().map(|it| &*it.id);
    (!present.is_empty() && current().all(|id| present.contains(id))).then(|| current().collect())
}

struct Reader<'a> {
    prose: Prose<'a>,
    entries: Entries,
    in_csf_2: Option<HashSet<&'static str>>,
    withdrawn: usize,
    from_csf_1: usize,
}

impl Reader<'_> {
    /// The outermost heading is the group. `enhanced` is the title of the control that `node` is.
    fn below(
        &mut self,
        node: &Node,
        group: &str,
        enhanced: Option<&str>,
    ) -> Result<(), ImportError> {
        for control in &node.controls {
            if control.class == "category" && !control.controls.is_empty() {
                self.below(control, &control.title, None)?;
                continue;
            }
            if prop(&control.props, "status").is_some_and(|it| it.eq_ignore_ascii_case("withdrawn"))
            {
                self.withdrawn += 1;
            } else if self.in_csf_2.as_ref().is_some_and(|ids| !ids.contains(&*control.id)) {
                self.from_csf_1 += 1;
            } else {
                let entry = self.entry(control, group, enhanced)?;
                self.entries.add(format!("the control `{:.64}`", control.id), entry)?;
            }
            self.below(control, group, own_title(control))?;
        }
        node.groups.iter().try_for_each(|inner| {
            self.below(inner, if group.is_empty() { &inner.title } else { group }, None)
        })
    }

    fn entry(
        &mut self,
        control: &Node,
        group: &str,
        enhanced: Option<&str>,
    ) -> Result<Entry, ImportError> {
        let named = |names: &'static [&str]| {
            control.parts.iter().filter(move |part| names.contains(&&*part.name))
        };
        let (mut asks, mut points) = (Vec::new(), Vec::new());
        for statement in named(&["statement"]) {
            self.statement(statement, &mut asks)?;
        }
        for objective in named(&["assessment-objective", "objective"]) {
            self.objectives(objective, "", &mut points)?;
        }
        let examined = named(&["assessment-method", "assessment"])
            .filter(|method| prop(&method.props, "method") == Some("EXAMINE"));
        let objects = examined.flat_map(|it| &it.parts).flat_map(|it| it.prose.lines());
        let documents = objects.filter(|it| !it.trim().is_empty()).take(USUAL_DOCUMENTS);
        let guide = Guide {
            group: ids::one_line(group),
            asks: asks.join("\n"),
            points,
            documents: documents.map(|it| self.prose.fill(it)).collect::<Result<_, _>>()?,
            ..Guide::default()
        };
        let title = match (own_title(control), enhanced) {
            (Some(own), Some(enhanced)) => format!("{enhanced}: {own}"),
            (Some(own), None) => own.into(),
            (None, _) if asks.is_empty() => shown_id(control).into(),
            (None, _) => String::new(),
        };
        let examples = named(&["example"]).map(|it| self.prose.fill(&it.prose));
        let examples = examples.collect::<Result<_, _>>()?;
        Ok(Entry { id: shown_id(control).into(), title, guide, examples })
    }

    /// A line for the statement and each of its items, after its label if that is like `a.`.
    fn statement(&mut self, part: &Part, lines: &mut Vec<String>) -> Result<(), ImportError> {
        let text = self.prose.fill(&part.prose)?;
        match prop(&part.props, "label").filter(|label| label.len() <= 5) {
            Some(label) => lines.push(format!("{label} {text}").trim_end().into()),
            None => lines.extend(Some(text).filter(|it| !it.is_empty())),
        }
        part.parts.iter().try_for_each(|item| self.statement(item, lines))
    }

    /// The innermost objectives, each after the words that lead up to it.
    fn objectives(
        &mut self,
        part: &Part,
        lead: &str,
        points: &mut Vec<String>,
    ) -> Result<(), ImportError> {
        let text = self.prose.fill(&format!("{lead} {}", part.prose))?;
        let mut inner = part.parts.iter().filter(|it| it.name == part.name).peekable();
        if inner.peek().is_none() && !text.is_empty() {
            points.push(sentence(&text));
        }
        inner.try_for_each(|objective| self.objectives(objective, &text, points))
    }
}

/// The id as readers know it: `AC-2(1)` for `ac-2.1`, or `3.1.8` from a label `Title (3.1.8)`.
fn shown_id(control: &Node) -> &str {
    let labels = || control.props.iter().filter(|it| it.name == "label");
    let label = labels().find(|it| it.class.is_empty()).or_else(|| labels().next());
    let label = label.map_or("", |it| it.value.trim());
    let after_title = || label.strip_prefix(&control.title)?.strip_prefix(" (")?.strip_suffix(')');
    let label = after_title().unwrap_or(label);
    // A label such as `(1)` or `a` means something only under its parent.
    let is_id = label.starts_with(char::is_alphanumeric)
        && !label.contains(char::is_whitespace)
        && (label.contains(['-', '.']) || label.eq_ignore_ascii_case(&control.id));
    if is_id { label } else { &control.id }
}

/// Nothing for a title that only repeats the id, as `Control: ism-1509` does.
fn own_title(control: &Node) -> Option<&str> {
    let title = control.title.trim();
    let bare = title.rsplit(": ").next().unwrap_or(title);
    let mut ids = [&*control.id, shown_id(control), ""].into_iter();
    (!ids.any(|id| id.eq_ignore_ascii_case(bare))).then_some(title)
}

/// Objectives are written as items of a list, and are shown one by one.
fn sentence(objective: &str) -> String {
    let text = objective.trim_end_matches("; and").trim_end_matches([';', '.', ',']);
    format!("{}.", attesta_domain::words::capitalized(text))
}
