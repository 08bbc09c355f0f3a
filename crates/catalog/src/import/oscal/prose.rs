//! OSCAL's prose as plain text, with its parameters filled in.

use std::{
    collections::{BTreeSet, HashMap},
    sync::LazyLock,
};

use regex::Regex;

use super::model::{Node, Param};
use crate::{
    ImportError, ids,
    import::own::{MAX_ID_CHARS, MAX_TEXT_BYTES},
};

/// A choice may hold another parameter. NIST goes two deep.
const MAX_DEPTH: usize = 8;

static INSERT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{\s*insert:\s*param,\s*([^\s{}]+)\s*\}\}").expect("valid"));
/// A Markdown link, and a mark that is escaped.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[([^\[\]]*)\]\((?:#|https?:)[^\s()]*\)|\\([[:punct:]])").expect("valid")
});

pub struct Prose<'a> {
    params: HashMap<&'a str, &'a Param>,
    pub undefined: BTreeSet<String>,
    /// A small file can insert a long parameter, or an empty one, a great many times.
    allowance: usize,
}

impl<'a> Prose<'a> {
    pub fn new(root: &'a Node) -> Self {
        let params = root.all().into_iter().flat_map(|node| &node.params);
        let params = params.map(|param| (&*param.id, param)).collect();
        Self { params, undefined: BTreeSet::new(), allowance: 2 * MAX_TEXT_BYTES }
    }

    pub fn fill(&mut self, prose: &str) -> Result<String, ImportError> {
        let filled = self.filled(prose, 0)?;
        Ok(ids::one_line(&MARKUP.replace_all(&filled, "$1$2")))
    }

    fn filled(&mut self, prose: &str, depth: usize) -> Result<String, ImportError> {
        self.allowance = self.allowance.checked_sub(prose.len()).ok_or(ImportError::TooMuch)?;
        let (mut text, mut rest) = (String::new(), 0);
        for insert in INSERT.captures_iter(prose) {
            let (whole, id) = (insert.get_match(), &insert[1]);
            if depth == MAX_DEPTH {
                return Err(ImportError::BadEntry {
                    place: format!("the parameter `{id:.MAX_ID_CHARS$}`"),
                    problem: format!("holds itself, or lies within {MAX_DEPTH} others. Correct it"),
                });
            }
            let wording = self.params.get(id).map(|param| wording(param)).unwrap_or_else(|| {
                self.undefined.insert(format!("{id:.MAX_ID_CHARS$}"));
                "[organization-defined value]".into()
            });
            text += &prose[rest..whole.start()];
            text += &self.filled(&wording, depth + 1)?;
            // NIST's files have a stray space between a parameter and the mark that follows it.
            let after = &prose[whole.end()..];
            let is_stray =
                after.strip_prefix(' ').is_some_and(|it| it.starts_with([',', ';', '.']));
            rest = whole.end() + usize::from(is_stray);
        }
        Ok(text + &prose[rest..])
    }
}

/// Its value if it has one, and otherwise what the organization has to define or choose.
fn wording(param: &Param) -> String {
    if !param.values.is_empty() {
        return param.values.join(", ");
    }
    let constraints = param.constraints.iter().map(|it| it.description.trim());
    let constraints: Vec<_> = constraints.collect();
    if constraints.iter().any(|it| !it.is_empty()) {
        return format!("[{}]", constraints.join("; "));
    }
    if let Some(select) = param.select.as_ref().filter(|it| !it.choice.is_empty()) {
        let how_many = if select.how_many == "one-or-more" { "one or more" } else { "one" };
        let choices: Vec<_> = select.choice.iter().map(|it| it.trim()).collect();
        return format!("[{how_many} of: {}]", choices.join("; "));
    }
    let mut names = [&param.label, &param.usage].into_iter().filter(|it| !it.is_empty());
    let name = names.next().map_or("value", |it| it.trim_start_matches("organization-defined "));
    format!("[organization-defined {name}]")
}
