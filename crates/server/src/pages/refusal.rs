//! A refused command in the reviewer's words, with whatever it would have cost other people.

use attesta_domain::{
    artifact::Artifact,
    effect::{Clash, Fault, Voided},
    revision::Edit,
    row::{Row, Shape},
    wire::Outcome,
    words,
};
use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::Serialize;

use super::{failure::CODE, wording};

/// `Refusal` in `assets/held.js` is its other half.
#[derive(Serialize)]
pub(super) struct Refused {
    #[serde(skip)]
    code: String,
    message: String,
    clashes: Vec<Standing>,
    voided: Vec<AtStake>,
    faults: Vec<Faulty>,
}

/// What is on a row now, and the mark that names it.
#[derive(Serialize)]
pub(super) struct Standing {
    row: String,
    pub seen: String,
    pub text: String,
}

#[derive(Serialize)]
pub(super) struct AtStake {
    id: String,
    text: String,
}

#[derive(Serialize)]
struct Faulty {
    row: String,
    text: String,
}

impl Refused {
    /// `draft` is the one that `edits` revise, as it is now.
    pub fn new(outcome: Outcome, edits: &[Edit], draft: Option<&Artifact>) -> Self {
        let Outcome { code, message, effect, .. } = outcome;
        let rows = draft.map(Artifact::rows).unwrap_or_default();
        let faulty = |Fault { edit, message }: &Fault| {
            let row = edits.get(*edit as usize)?.key().to_string();
            let text = match find(&rows, &row).zip(message.strip_prefix(&row)) {
                Some((found, fault)) => name(found) + &wording::plain(fault),
                None => wording::plain(message),
            };
            Some(Faulty { row, text })
        };
        let faults: Vec<_> = effect.faults.iter().filter_map(faulty).collect();
        // One question at a time: a row that cannot be saved is nothing to overrule.
        let clashes = effect.clashes.iter().filter(|_| faults.is_empty());
        let clashes: Vec<_> = clashes.map(|clash| Standing::of(clash, &rows)).collect();
        let message = match (faults.is_empty(), clashes.is_empty()) {
            (false, _) => "this cannot be saved as it is".into(),
            (_, false) => "saving would replace what you have not seen".into(),
            _ => wording::of(&code, &message.unwrap_or_default()),
        };
        let voided = effect.voided.iter().map(AtStake::from).collect();
        Self { code, message, clashes, voided, faults }
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = match &*self.code {
            "ROLE_REQUIRED" => StatusCode::FORBIDDEN,
            "NOT_FOUND" => StatusCode::NOT_FOUND,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        (status, [(CODE, self.code.clone())], Json(self)).into_response()
    }
}

impl From<&Voided> for AtStake {
    fn from(Voided { id, gate, by, .. }: &Voided) -> Self {
        Self { id: id.clone(), text: format!("{}, approved by {by}", gate.title()) }
    }
}

impl Standing {
    /// The mark is read with the words, so that agreeing replaces nothing newer than they tell of.
    pub fn of(clash: &Clash, rows: &[&dyn Row]) -> Self {
        let row = find(rows, &clash.row);
        let seen = row.and_then(|row| row.review().seen);
        Self {
            row: clash.row.clone(),
            seen: seen.map_or(clash.seen.clone(), |mark| mark.to_string()),
            text: row.map_or_else(|| clash.describe(), told),
        }
    }
}

fn find<'a>(rows: &[&'a dyn Row], key: &str) -> Option<&'a dyn Row> {
    let is_it = |row: &&&dyn Row| key.ends_with(&*row.key().id) && row.key().to_string() == key;
    rows.iter().find(is_it).copied()
}

/// A section of the report goes by its title alone.
fn name(row: &dyn Row) -> String {
    match is_prose(row) {
        true => row.title().into(),
        false => format!("{} {}", row.name(), row.title()).trim_end().into(),
    }
}

fn is_prose(row: &dyn Row) -> bool {
    matches!(row.fields(), [only] if only.shape == Shape::Text)
}

fn told(row: &dyn Row) -> String {
    let spelled = row.fields().iter().enumerate().filter_map(|(at, field)| {
        let value = Some(row.value(field.name)).filter(|it| !it.is_empty() && it != row.title())?;
        Some(match (at, field.shape, field.headings[0]) {
            (0, Shape::Choice(_), _) => words::label(value),
            (0, Shape::Text, _) => format!("“{value}”"),
            (_, Shape::Choice(_), heading) => format!("{heading}: {}", words::label(value)),
            (_, Shape::Date, heading) => format!("{heading}: {}", wording::day(&value)),
            (_, Shape::Level | Shape::Text, heading) => format!("{heading}: {value}"),
        })
    });
    let (name, values) = (name(row), spelled.collect::<Vec<_>>().join(" · "));
    let did = if is_prose(row) { "wrote" } else { "decided" };
    match (row.last_word(), &row.review().previous) {
        (Some(it), _) if let Some(other) = &row.review().adjusted_by => format!(
            "{name}: {other} changed it, and it reads {values}\nReason, by {}: “{}”",
            it.by, it.reason
        ),
        (Some(it), _) => format!("{name}: {} {did} {values}\nReason: “{}”", it.by, it.reason),
        (None, Some(it)) if !it.earlier => format!(
            "{name}: its basis has changed, and the decision by {} is stale. It reads {values}\nReason: “{}”",
            it.by, it.reason
        ),
        _ => format!("{name}: it has changed since you saw it, and now reads {values}"),
    }
}
