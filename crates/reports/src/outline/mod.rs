//! What the report says, and in which order. It knows nothing of HTML or DOCX.

mod assurance;
mod blocks;
mod comparison;
mod findings;
mod limitations;
mod plan;
mod required;
mod results;
mod rows;
mod scope;
mod summary;

use attesta_domain::artifact::ArtifactKind::{self, Gaps, Maturity, Poam, Report, Soa};

pub(crate) use self::{
    assurance::place_to_sign,
    blocks::{Block, Cell, Figure, Section, Style, Table},
    findings::corrective_action,
};
use crate::{
    model::{Mark, Model},
    text::{day, moment},
};

pub(crate) const TITLE: &str = "Security readiness assessment";

const OUTSTANDING: &str = "Evidence outstanding";

/// The written sections that speak of the plan.
const OF_THE_PLAN: [&str; 3] = ["summary", "priorities", "next_steps"];

pub(crate) struct Outline {
    pub organization: String,
    pub marks: Vec<Mark>,
    pub facts: Vec<(&'static str, String)>,
    pub sections: Vec<Section>,
}

/// A section's id, its title, the artifacts that it shows, and what writes it.
type Part = (&'static str, &'static str, &'static [ArtifactKind], fn(&Model) -> Vec<Block>);

const BODY: [Part; 9] = [
    ("required", "Required documented information", &[Gaps], required::required),
    ("summary", "Summary", &[Soa, Gaps, Maturity, Poam], summary::summary),
    ("results", "Results", &[Soa, Gaps], results::results),
    ("comparison", "Since the earlier assessment", &[Gaps], comparison::comparison),
    ("findings", "Findings", &[Gaps], findings::findings),
    ("poam", "Plan of action and milestones", &[Poam], plan::poam),
    ("maturity", "Maturity", &[Maturity], plan::maturity),
    ("scope", "Scope and method", &[], scope::scope),
    ("approvals", "Approvals", &[], assurance::sign_off),
];

/// The working papers. They are no "Annex A", which is ISO 27001's.
const ANNEX: [Part; 8] = [
    ("requirements", "Every requirement", &[Soa, Gaps], rows::requirements),
    ("controls", "Every mapped control", &[Gaps], rows::controls),
    ("changes", "The plan's timeline and decisions", &[Poam], plan::changes),
    ("requests", "Evidence requests", &[], plan::requests),
    ("ratings", "Maturity ratings", &[Maturity], plan::ratings),
    ("documents", "Documents", &[], scope::documents),
    ("gates", "Approvals in full", &[], assurance::approvals),
    ("agents", "The agents and their review", &[], assurance::agents),
];

impl Outline {
    pub fn new(model: &Model) -> Self {
        let body = sections(model, &BODY).zip(1..).map(|(it, n)| it.numbered(&format!("{n}.")));
        let appendices = (sections(model, if model.has_annex { &ANNEX } else { &[] }).zip(1..))
            .map(|(it, n)| it.numbered(&format!("Working paper {n}.")));
        Self {
            organization: model.organization().into(),
            marks: model.marks().into_iter().chain(incomplete(model)).collect(),
            facts: facts(model),
            sections: body.chain(appendices).collect(),
        }
    }

    /// What stands on every page, the marks included.
    pub fn running_title(&self) -> String {
        let marks = running_marks(&self.marks);
        marks.chain([self.organization.clone(), TITLE.into()]).collect::<Vec<_>>().join(" · ")
    }
}

/// That evidence is outstanding is a result and no state of the report, so only the cover says it.
pub(crate) fn running_marks(marks: &[Mark]) -> impl Iterator<Item = String> {
    marks.iter().filter(|it| it.word != OUTSTANDING).map(|it| it.word.to_uppercase())
}

impl Section {
    fn numbered(self, number: &str) -> Self {
        Self { title: format!("{number} {}", self.title), ..self }
    }
}

/// Unjudged rows are the assessor's unfinished work, unless a person found that nothing shows them.
fn incomplete(model: &Model) -> Option<Mark> {
    let gaps = model.gaps()?;
    let (score, noun) = gaps.to_conclude();
    let (word, state, open) = match gaps.unjudged() {
        0 => (OUTSTANDING, "not evidenced", score.not_evidenced as usize),
        open => ("Incomplete", "unjudged", open),
    };
    let all = score.applicable;
    (open > 0).then(|| Mark {
        word,
        text: format!(
            "{open} of {all} applicable {} {} {state}, so every score is a lower bound.",
            noun.of(all),
            if open == 1 { "is" } else { "are" },
        ),
    })
}

pub(crate) fn facts(model: &Model) -> Vec<(&'static str, String)> {
    let dossier = model.dossier;
    let frameworks: Vec<_> = model.frameworks.iter().map(|framework| framework.name).collect();
    let state = match dossier.closed_at {
        _ if dossier.cancelled => "Cancelled".into(),
        Some(at) => format!("Closed on {}", day(at.date_naive())),
        None => "Under way".into(),
    };
    vec![
        (
            if frameworks.len() == 1 { "Framework" } else { "Frameworks" },
            if frameworks.is_empty() { "Not yet chosen".into() } else { frameworks.join("; ") },
        ),
        model.time_covered(),
        ("Catalog", model.catalog()),
        ("Assurance", "Readiness only: not a certification or an audit opinion".into()),
        ("State", state),
        ("As of", moment(dossier.as_of)),
        ("Assessment", dossier.id.to_string()),
    ]
}

/// A section with nothing to say is left out.
fn sections(model: &Model, parts: &[Part]) -> impl Iterator<Item = Section> {
    parts.iter().filter_map(|&(id, title, shows, write)| {
        let (lead, rest) = narrative(model, id);
        let narrated = !lead.is_empty() || !rest.is_empty();
        let mut blocks = write(model);
        // The headline figures stay first.
        let opening = blocks.iter().take_while(|it| matches!(it, Block::Figures(_))).count();
        blocks.splice(opening..opening, lead);
        blocks.extend(rest);
        if id == "scope" {
            blocks.extend(limitations::limitations(model));
            blocks.extend([Block::heading("Sources"), Block::Paragraph(model.credit())]);
            blocks.extend(scope::legend(model));
        }
        let draft =
            shows.iter().any(|kind| model.is_draft(*kind)) || (narrated && model.is_draft(Report));
        (!blocks.is_empty()).then(|| Section { id, title: title.into(), draft, blocks })
    })
}

/// The written report's text for a section, and the texts that follow under their own headings.
fn narrative(model: &Model, id: &str) -> (Vec<Block>, Vec<Block>) {
    let (mut lead, mut rest) = (Vec::new(), Vec::new());
    let sections = model.dossier.report.iter().flat_map(|report| &report.body.sections);
    for written in sections.filter(|it| it.id != "limitations") {
        let is_dated = model.plan_has_moved() && OF_THE_PLAN.contains(&&*written.id);
        let dated = is_dated.then(|| {
            let on = day(model.written_on);
            Block::paragraph(format!("(This gives the plan as it stood on {on}.)"))
        });
        let text = Block::prose(&written.whole()).into_iter().chain(dated);
        let home = if written.id == "method" { "scope" } else { "summary" };
        if written.id == id && BODY.iter().any(|part| part.0 == id) {
            lead.extend(text);
        } else if id == home && BODY.iter().all(|part| part.0 != written.id) {
            rest.push(Block::heading(&written.title));
            rest.extend(text);
        }
    }
    (lead, rest)
}
