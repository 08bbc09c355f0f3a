//! The assessment as every deliverable presents it: ordered once, and counted once.

mod credit;
mod findings;
mod kept;

use std::collections::{BTreeMap, HashMap};

use attesta_domain::{
    artifact::{
        Applicability, ArtifactKind, DocumentRow, Draft, EvidenceRequest, GapRow, Gaps,
        MaturityRow, Notes, Poam, PoamItem, RequirementRow, Shortfall, SoaRow, Status,
    },
    assessment::Standing,
    catalog::Guide,
    natural_order,
    scoring::Score,
    views::Dossier,
};
use chrono::NaiveDate;

pub(crate) use self::kept::{LONGEST_TITLE, kept, taken};
use crate::{
    Firm,
    text::{day, label},
};

/// Best first, and last the one that leaves both sides of a score.
pub(crate) const STATUSES: [Status; 7] = [
    Status::Met,
    Status::Inherited,
    Status::PartiallyMet,
    Status::NotMet,
    Status::RequiresValidation,
    Status::NotEvidenced,
    Status::NotApplicable,
];

/// Rows are in natural order, and empty while their artifact is missing.
pub(crate) struct Model<'a> {
    pub dossier: &'a Dossier,
    pub firm: &'a Firm,
    /// The report is followed by its working papers.
    pub has_annex: bool,
    pub today: NaiveDate,
    /// The day as of which the written report speaks of the plan.
    pub written_on: NaiveDate,
    pub documents: Vec<&'a DocumentRow>,
    pub frameworks: Vec<Framework<'a>>,
    pub controls: Vec<&'a GapRow>,
    /// Worst first.
    pub findings: Vec<Shortfall<'a>>,
    pub maturity: Vec<&'a MaturityRow>,
    /// As they were approved, the most severe first.
    pub items: Vec<&'a PoamItem>,
    pub requests: Vec<&'a EvidenceRequest>,
    pub stages: Vec<Stage<'a>>,
    descriptions: HashMap<&'a str, &'a str>,
    guides: HashMap<(&'a str, &'a str), &'a Guide>,
    /// For each finding, the place in `items` of the one that answers it.
    answers: Vec<Option<usize>>,
}

pub(crate) struct Framework<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub score: Option<Score>,
    pub requirements: Vec<Requirement<'a>>,
}

pub(crate) struct Requirement<'a> {
    pub soa: &'a SoaRow,
    pub result: Option<&'a RequirementRow>,
}

impl Requirement<'_> {
    pub fn is_excluded(&self) -> bool {
        self.soa.applicability == Applicability::NotApplicable
    }
}

/// An artifact that has been drafted.
pub(crate) struct Stage<'a> {
    pub kind: ArtifactKind,
    pub version: u32,
    pub approved: bool,
    pub notes: &'a Notes,
}

impl<'a> Model<'a> {
    pub fn new(dossier: &'a Dossier) -> Self {
        let mut requests = sorted(&dossier.evidence, |body| &body.requests, |row| &row.id);
        requests.sort_by_key(|request| &request.domain);
        let stages = [
            stage(ArtifactKind::Documents, &dossier.documents),
            stage(ArtifactKind::Soa, &dossier.soa),
            stage(ArtifactKind::Evidence, &dossier.evidence),
            stage(ArtifactKind::Gaps, &dossier.gaps),
            stage(ArtifactKind::Maturity, &dossier.maturity),
            stage(ArtifactKind::Poam, &dossier.poam),
            stage(ArtifactKind::Report, &dossier.report),
        ];
        let writer = dossier.report.as_ref().map(|report| report.run);
        let written = dossier.runs.iter().find(|run| Some(run.agent_run_id) == writer);
        let written = written.map(|run| run.created_at).or(dossier.closed_at);
        let findings: Vec<_> =
            dossier.gaps.iter().flat_map(|gaps| gaps.body.shortfalls()).collect();
        let items: Vec<_> = dossier.poam.iter().flat_map(|poam| by_urgency(&poam.body)).collect();
        let answer = |finding: &Shortfall| {
            items
                .iter()
                .position(|item| finding.row.status.falls_short() && finding.is_answered_by(item))
        };
        let guides = dossier.standards.iter().flat_map(|framework| {
            let rows = framework.requirements.iter();
            rows.filter_map(|it| Some(((&*framework.id, &*it.id), it.guide.as_ref()?)))
        });
        Self {
            dossier,
            has_annex: false,
            answers: findings.iter().map(answer).collect(),
            findings,
            guides: guides.collect(),
            firm: Firm::NONE,
            today: dossier.as_of.date_naive(),
            written_on: written.unwrap_or(dossier.as_of).date_naive(),
            documents: sorted(&dossier.documents, |body| &body.documents, |row| &row.name),
            frameworks: frameworks(dossier),
            controls: sorted(&dossier.gaps, |body| &body.controls, |row| &row.id),
            maturity: sorted(&dossier.maturity, |body| &body.controls, |row| &row.id),
            items,
            requests,
            stages: stages.into_iter().flatten().collect(),
            descriptions: (dossier.controls.iter())
                .map(|control| (&*control.id, &*control.description))
                .collect(),
        }
    }

    pub fn organization(&self) -> &'a str {
        Some(self.dossier.scope.organization.trim())
            .filter(|name| !name.is_empty())
            .unwrap_or("Unnamed organization")
    }

    pub fn description(&self, control: &str) -> &'a str {
        self.descriptions.get(control).copied().unwrap_or_default()
    }

    pub fn stage(&self, kind: ArtifactKind) -> Option<&Stage<'a>> {
        self.stages.iter().find(|stage| stage.kind == kind)
    }

    /// Whether the artifact exists and has a gate that it has not passed.
    pub fn is_draft(&self, kind: ArtifactKind) -> bool {
        self.dossier.gates.contains(&kind) && self.stage(kind).is_some_and(|stage| !stage.approved)
    }

    /// The gates that are still to be passed, whether or not they have been reached.
    pub fn open_gates(&self) -> Vec<ArtifactKind> {
        let passed = |gate| self.stage(gate).is_some_and(|stage| stage.approved);
        self.dossier.gates.iter().copied().filter(|gate| !passed(*gate)).collect()
    }

    /// What a reader must know before anything else.
    pub fn marks(&self) -> Vec<Mark> {
        let open: Vec<_> = self.open_gates().into_iter().map(ArtifactKind::title).collect();
        let sample = "The company and its documents are fictional, and a script made every \
                      decision and approval.";
        let cancelled = "The assessment was stopped before it closed.";
        [
            (self.dossier.sample, "Sample", sample.into()),
            (self.dossier.cancelled, "Cancelled", cancelled.into()),
            (!open.is_empty(), "Draft", format!("Not yet approved: {}.", open.join(", "))),
        ]
        .into_iter()
        .filter_map(|(holds, word, text)| holds.then_some(Mark { word, text }))
        .collect()
    }

    /// The same for a sheet or a file that holds one artifact.
    pub fn marks_of(&self, kind: ArtifactKind) -> Vec<&'static str> {
        let dossier = self.dossier;
        let marks = [
            (dossier.sample, "SAMPLE"),
            (dossier.cancelled, "CANCELLED"),
            (self.is_draft(kind), "DRAFT"),
        ];
        marks.into_iter().filter_map(|(holds, word)| holds.then_some(word)).collect()
    }

    pub fn scope(&self) -> &'a str {
        Some(self.dossier.scope.statement.trim())
            .filter(|statement| !statement.is_empty())
            .unwrap_or("The whole organization")
    }

    /// Whether the written report has this section, which then replaces the standing explanation.
    pub fn narrates(&self, id: &str) -> bool {
        self.dossier.report.iter().flat_map(|report| &report.body.sections).any(|it| it.id == id)
    }

    pub fn period(&self) -> String {
        format!("{} to {}", day(self.dossier.period.start), day(self.dossier.period.end))
    }

    pub fn is_as_at_a_day(&self) -> bool {
        attesta_domain::reporting::is_as_at_a_day(self.frameworks.iter().map(|it| it.name))
    }

    /// The time of which the conclusions speak, under its name.
    pub fn time_covered(&self) -> (&'static str, String) {
        match self.is_as_at_a_day() {
            true => ("Design as at", day(self.dossier.period.end)),
            false => ("Audit period", self.period()),
        }
    }

    /// Why an item that was once accepted is open again, or until when it is accepted.
    pub fn acceptance(&self, item: &PoamItem) -> Option<String> {
        let risk = item.acceptance.as_ref()?;
        let (owner, expires, reason) = (&risk.owner, day(risk.expires), &risk.reason);
        Some(match risk.expires < self.today {
            true => format!("Open again: the acceptance by {owner} expired on {expires}: {reason}"),
            false => format!("Risk accepted by {owner} until {expires}: {reason}"),
        })
    }

    /// Whether the plan has moved on since the report was written, by work or by a lapse.
    pub fn plan_has_moved(&self) -> bool {
        let state = |item: &PoamItem, day| (item.status_on(day), is_overdue(item, day));
        (self.items.iter()).any(|item| {
            !item.progress.is_empty() || state(item, self.written_on) != state(item, self.today)
        })
    }

    pub fn is_erased(&self, row: &DocumentRow) -> bool {
        self.dossier.set_aside.iter().any(|it| it.id == row.id && it.standing == Standing::Erased)
    }

    pub fn document_status(&self, row: &DocumentRow) -> String {
        if self.is_erased(row) { "Erased".into() } else { label(row.status) }
    }
}

pub(crate) struct Mark {
    pub word: &'static str,
    pub text: String,
}

pub(crate) fn is_overdue(item: &PoamItem, day: NaiveDate) -> bool {
    item.due < day && item.is_outstanding_on(day)
}

pub(crate) fn by_urgency(poam: &Poam) -> Vec<&PoamItem> {
    let mut items: Vec<_> = poam.items.iter().collect();
    items.sort_by(|left, right| {
        let urgency = (left.severity, left.due).cmp(&(right.severity, right.due));
        urgency.then_with(|| natural_order(&left.id, &right.id))
    });
    items
}

pub(crate) fn by_domain<'a>(
    rows: impl IntoIterator<Item = &'a GapRow>,
) -> BTreeMap<&'a str, Vec<&'a GapRow>> {
    let mut domains = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        domains.entry(&*row.domain).or_default().push(row);
    }
    domains
}

pub(crate) fn domain_scores(gaps: &Gaps) -> Vec<(&str, Score)> {
    (by_domain(&gaps.controls).into_iter())
        .map(|(domain, rows)| (domain, rows.iter().map(|row| row.status).collect()))
        .collect()
}

fn stage<T>(kind: ArtifactKind, draft: &Option<Draft<T>>) -> Option<Stage<'_>> {
    let Draft { version, approved, notes, .. } = draft.as_ref()?;
    Some(Stage { kind, version: *version, approved: *approved, notes })
}

fn sorted<T, R>(
    draft: &Option<Draft<T>>,
    rows: impl Fn(&T) -> &Vec<R>,
    id: impl Fn(&R) -> &String,
) -> Vec<&R> {
    let mut rows: Vec<_> = draft.iter().flat_map(|draft| rows(&draft.body)).collect();
    rows.sort_by(|left, right| natural_order(id(left), id(right)));
    rows
}

fn frameworks(dossier: &Dossier) -> Vec<Framework<'_>> {
    let gaps = dossier.gaps.as_ref().map(|draft| &draft.body);
    let results: HashMap<_, _> = (gaps.iter().flat_map(|gaps| &gaps.requirements))
        .map(|row| ((&row.framework, &row.id), row))
        .collect();
    let mut rows = HashMap::<_, Vec<_>>::new();
    for row in dossier.soa.iter().flat_map(|soa| &soa.body.requirements) {
        rows.entry(&row.framework).or_default().push(row);
    }
    for rows in rows.values_mut() {
        rows.sort_by(|left, right| natural_order(&left.id, &right.id));
    }
    (dossier.frameworks.iter())
        .map(|framework| Framework {
            id: &framework.id,
            name: &framework.name,
            score: (gaps.iter().flat_map(|gaps| &gaps.frameworks))
                .find(|scored| scored.framework == framework.id)
                .map(|scored| scored.score),
            requirements: (rows.get(&framework.id).into_iter().flatten())
                .map(|&soa| Requirement {
                    soa,
                    result: results.get(&(&soa.framework, &soa.id)).copied(),
                })
                .collect(),
        })
        .collect()
}
