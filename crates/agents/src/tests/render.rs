//! Drafts and notes as text that an assessor could review.

use attesta_domain::artifact::{Artifact, ArtifactKind, Citation, PoamItem};

use super::toolbox::Desk;
use crate::{Outcome, prose::list};

pub fn run(desk: &Desk, kind: ArtifactKind, outcome: &Outcome) -> String {
    let Outcome { notes, model, .. } = outcome;
    let mut lines = vec![format!("# {kind}"), draft(desk, kind), String::new()];
    lines.extend(
        desk.checks
            .lock()
            .unwrap()
            .iter()
            .map(|it| format!("{} {}: {}", if it.passed { "✓" } else { "✗" }, it.check, it.detail)),
    );
    lines.extend(notes.assumptions.iter().map(|it| format!("assumes: {it}")));
    lines.extend(notes.limitations.iter().map(|it| format!("limit: {it}")));
    let confidence = notes.confidence_score.value();
    lines.push(format!("confidence {confidence}, model {model}, read {}\n", list(&notes.sources)));
    lines.join("\n")
}

pub fn draft(desk: &Desk, kind: ArtifactKind) -> String {
    match &desk.drafts.lock().unwrap()[&kind] {
        Artifact::Documents(body) => rows(&body.documents, |it| {
            format!("{} {}{}{}", it.name, it.status, aside(&it.reason), aside(&it.flag))
        }),
        Artifact::Coverage(body) => rows(&body.domains, |it| {
            format!("{}: {:?} of {} in {:?}", it.domain, it.controls, it.total, it.documents)
        }),
        Artifact::Mappings(body) => {
            let mapped = rows(&body.requirements, |it| {
                format!("{} {:?}", it.requirement.id, it.requirement.controls)
            });
            format!("{mapped}\nunmapped: {}", list(body.unmapped.iter().map(|it| &it.id)))
        }
        Artifact::Soa(body) => rows(&body.requirements, |it| {
            format!("{} {}: {}{}", it.id, it.applicability, it.justification, aside(&it.flag))
        }),
        Artifact::Evidence(body) => {
            let found = rows(&body.controls, |it| it.id.clone() + &quotes(&it.citations));
            let requests = rows(&body.requests, |it| {
                format!(
                    "ask {} {} {:?} {}: {}",
                    it.domain, it.id, it.controls, it.title, it.description
                )
            });
            format!("{found}\n{requests}\nunreadable: {}", list(&body.unreadable))
        }
        Artifact::Gaps(body) => rows(&body.controls, |it| {
            let (remedy, quotes) = (aside(&it.remediation), quotes(&it.citations));
            format!("{} {}: {}{remedy}{quotes}", it.id, it.status, it.rationale)
        }),
        Artifact::Maturity(body) => rows(&body.controls, |it| {
            format!("{} {:?} against {}: {}", it.id, it.level, it.target, it.rationale)
        }),
        Artifact::Poam(body) => rows(&body.items, item),
        Artifact::Report(body) => {
            rows(&body.sections, |it| format!("## {}\n{}\n", it.title, it.whole()))
        }
    }
}

fn item(it: &PoamItem) -> String {
    let PoamItem { id, title, severity, owner, due, controls, weakness, action, .. } = it;
    format!(
        "{id} {title} {controls:?}: {severity}, {owner}, due {due}\n  {}\n  → {}\n  expects {:?}\n  by {}",
        weakness.replace('\n', "\n  "),
        action.replace('\n', "\n  → "),
        it.expected_evidence,
        list(it.milestones.iter().map(|step| step.due)),
    )
}

fn rows<T>(rows: &[T], line: impl Fn(&T) -> String) -> String {
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn aside(text: &Option<String>) -> String {
    text.as_ref().map(|text| format!(" [{text}]")).unwrap_or_default()
}

fn quotes(citations: &[Citation]) -> String {
    citations.iter().map(|it| format!("\n  {} ({}): {}", it.document, it.shows, it.quote)).collect()
}
