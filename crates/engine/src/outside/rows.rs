//! Any artifact as rows, each with the one thing about it that an agent proposes.

use attesta_domain::{
    Source,
    artifact::{Artifact, Citation, Confidence, Decision},
};

#[derive(Default)]
pub(super) struct Row<'a> {
    pub id: String,
    pub value: String,
    pub confidence: Option<Confidence>,
    pub citations: Option<&'a [Citation]>,
    /// The one document or framework that the row is about.
    pub about: Option<Source>,
    pub decision: Option<&'a Decision>,
}

pub(super) fn rows(artifact: &Artifact) -> Vec<Row<'_>> {
    match artifact {
        Artifact::Documents(body) => each(&body.documents, |it| {
            let (kind, date) = (or(it.kind, "no kind"), or(it.date, "undated"));
            let row = row(it.id, format_args!("{}, {kind}, {date}", it.status), &it.decision);
            Row { about: Some(Source::Document(it.id)), ..row }
        }),
        Artifact::Coverage(body) => {
            each(&body.domains, |it| row(&it.domain, it.controls.join(", "), &None))
        }
        Artifact::Mappings(body) => each(&body.requirements, |it| {
            let id = format!("{} {}", it.framework, it.requirement.id);
            let row = row(id, it.requirement.controls.join(", "), &None);
            Row { about: Some(Source::Framework(it.framework.clone())), ..row }
        }),
        Artifact::Soa(body) => each(&body.requirements, |it| Row {
            about: Some(Source::Framework(it.framework.clone())),
            ..row(format_args!("{} {}", it.framework, it.id), it.applicability, &it.decision)
        }),
        Artifact::Evidence(body) => each(&body.controls, |it| Row {
            confidence: Some(it.confidence),
            citations: Some(&it.citations),
            ..row(&it.id, format_args!("{} cited", it.citations.len()), &None)
        }),
        Artifact::Gaps(body) => each(&body.controls, |it| Row {
            confidence: Some(it.confidence),
            citations: Some(&it.citations),
            ..row(&it.id, it.status, &it.decision)
        }),
        Artifact::Maturity(body) => each(&body.controls, |it| {
            let level = or(it.level, "unrated");
            row(&it.id, format_args!("{level}, target {}", it.target), &it.decision)
        }),
        Artifact::Poam(body) => each(&body.items, |it| {
            let terms = format!("{}, {}, {}, due {}", it.status, it.severity, it.owner, it.due);
            row(&it.id, format_args!("{terms}: {}", it.action), &it.decision)
        }),
        Artifact::Report(body) => each(&body.sections, |it| row(&it.id, &it.text, &it.decision)),
    }
}

fn each<'a, T>(rows: &'a [T], row: impl Fn(&'a T) -> Row<'a>) -> Vec<Row<'a>> {
    rows.iter().map(row).collect()
}

fn row(id: impl ToString, value: impl ToString, decision: &Option<Decision>) -> Row<'_> {
    let (id, value) = (id.to_string(), value.to_string());
    Row { id, value, decision: decision.as_ref(), ..Row::default() }
}

fn or(value: Option<impl ToString>, absent: &str) -> String {
    value.map_or(absent.into(), |value| value.to_string())
}
