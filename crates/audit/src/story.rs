//! Events in plain lines.

use attesta_domain::{
    DocumentId, Hash,
    artifact::ArtifactKind,
    assessment::{Calls, DraftRef, Event},
    content::Shelf,
    count, run,
    tools::CallStatus,
    words::short,
};

use crate::reason_in;

/// The content that [`tell`] needs.
pub fn parts_of(event: &Event) -> Option<Hash> {
    match event {
        Event::DocumentAdded { upload, .. } | Event::DocumentAttached { upload, .. } => {
            Some(upload.label)
        }
        other => reason_in(other),
    }
}

/// The artifact that an event concerns.
pub fn artifact_in(event: &Event) -> Option<ArtifactKind> {
    match event {
        Event::StageOrdered { stage }
        | Event::StageFailed { stage, .. }
        | Event::StageRetried { stage } => Some(*stage),
        Event::RunRequested(request) => request.stage,
        Event::DraftProposed { draft, .. }
        | Event::DraftRevised { draft, .. }
        | Event::DraftRejected { draft, .. }
        | Event::ApprovalLapsed { draft, .. }
        | Event::DraftSuperseded(draft)
        | Event::GatePassed(draft)
        | Event::ApprovalsSuperseded(draft) => Some(draft.artifact),
        Event::ApprovalGiven(approval) => Some(approval.draft.artifact),
        Event::ProgressRecorded { .. } => Some(ArtifactKind::Poam),
        _ => None,
    }
}

/// A history is told even when it is damaged, so content that is not on the shelf is called missing.
pub fn tell(event: &Event, shelf: &Shelf) -> String {
    const MISSING: &str = "[missing]";
    let name = |label| shelf.label(label).map_or(MISSING.into(), |label| label.name);
    let what = match event {
        Event::AssessmentCreated(charter) => format!(
            "Created the assessment on catalog {} and workflow {}, for {} to {}",
            charter.catalog.version,
            charter.workflow.name,
            charter.period.start,
            charter.period.end
        ),
        Event::DocumentAdded { document, upload, held } => {
            let held = if *held { ", held for a reviewer" } else { "" };
            format!("Added {document}, {}{held}", name(upload.label))
        }
        Event::DocumentAttached { document, upload } => {
            format!("Attached {document}, {}, to the plan", name(upload.label))
        }
        Event::DocumentsAdmitted { documents, .. } => format!("Admitted {}", ids(documents)),
        Event::DocumentsDeferred { documents, .. } => format!("Deferred {}", ids(documents)),
        Event::FrameworksSelected(selection) => {
            let names: Vec<_> = selection.frameworks.iter().map(|it| it.name.as_str()).collect();
            format!("Selected {}", names.join(", "))
        }
        Event::StageOrdered { stage } => format!("Ordered {stage}"),
        Event::RunRequested(request) => format!(
            "Asked {} for {} in run {}, attempt {}",
            request.agent_id,
            request.stage.map_or("a reading".into(), |stage| stage.to_string()),
            short(request.run),
            request.attempt
        ),
        Event::RunAbandoned { run } => format!("Stopped waiting for run {}", short(*run)),
        Event::RunEnded { run, status, head } => {
            format!("Run {} {status}, after {}", short(*run), count(head.sequence, "event"))
        }
        Event::StageFailed { stage, .. } => format!("Every attempt at {stage} failed"),
        Event::StageRetried { stage } => format!("Retried {stage}"),
        Event::DraftProposed { draft, run, .. } => {
            format!("Run {} proposed {}", short(*run), named(draft))
        }
        Event::DraftRevised { draft, rows, bulk, .. } => {
            let how = if *bulk { " in bulk" } else { "" };
            format!("Revised {}{how}, giving {}", count(*rows, "row"), named(draft))
        }
        Event::DraftSuperseded(draft) => format!("A changed input superseded {}", named(draft)),
        Event::DraftRejected { draft, .. } => format!("Rejected {}", named(draft)),
        Event::ApprovalGiven(it) => format!(
            "Approved {} with {} of {} unjudged{}, {}",
            named(&it.draft),
            it.tally.unjudged,
            count(it.tally.rows, "row"),
            it.tally
                .stale
                .filter(|rows| *rows > 0)
                .map_or(String::new(), |it| format!(" and {it} stale")),
            it.by.method.describe()
        ),
        Event::ApprovalLapsed { draft, approver } => {
            format!(
                "The approval of {} by {approver}, who was revoked, no longer counts",
                named(draft)
            )
        }
        Event::GatePassed(draft) => format!("{} passed its gate", named(draft)),
        Event::ApprovalsSuperseded(draft) => {
            format!("Approvals of {} no longer count", named(draft))
        }
        Event::AssessmentClosed { .. } => "Closed the assessment".into(),
        Event::ProgressRecorded { rows, .. } => {
            format!("Recorded progress on {} of the plan", count(*rows, "item"))
        }
        Event::AssessmentCancelled { .. } => "Cancelled the assessment".into(),
        Event::DocumentErased(erasure) => format!(
            "Erased {}, cited for {} and sent to a model provider in {}",
            ids(&erasure.documents),
            count(erasure.findings.len(), "control"),
            count(erasure.model_requests, "request")
        ),
        Event::PayloadsExpired(expiry) => format!(
            "Retention removed {} and the tool payloads of {}, from before {}",
            count(expiry.prompts, "prompt"),
            runs(&expiry.payloads),
            expiry.before.date_naive()
        ),
    };
    match reason_in(event) {
        Some(reason) => format!("{what}: {}", shelf.text(reason).unwrap_or(MISSING.into())),
        None => what,
    }
}

pub fn tell_of_run(event: &run::Event) -> String {
    match event {
        run::Event::RunQueued(assignment) => format!("Queued for {}", assignment.request.agent_id),
        run::Event::RunClaimed { claim, claimant, .. } => format!(
            "Claim {claim}: agent version {}, model {}, prompt {}",
            claimant.agent_version,
            claimant.model,
            claimant.prompt_version.as_deref().unwrap_or("none")
        ),
        run::Event::ToolCalled(call) => format!("Called {}", outcome(call)),
        run::Event::ToolCallBegan(intent) => {
            format!("Began call {}, to {} {}", intent.call, intent.tool, intent.action)
        }
        run::Event::ToolCallEnded(call) => {
            format!("Ended call {}, to {}", call.call, outcome(call))
        }
        run::Event::RunCompleted { proposal: Some(_), .. } => "Completed with a draft".into(),
        run::Event::RunCompleted { .. } => "Completed without a draft".into(),
        run::Event::RunFailed { error, .. } => format!("Failed: {error}"),
        run::Event::RunCancelled { .. } => "Cancelled".into(),
    }
}

fn outcome(run::ToolCall { tool, action, status, reason, .. }: &run::ToolCall) -> String {
    match (status, reason) {
        (CallStatus::Succeeded, _) | (_, None) => format!("{tool} {action}: {status}"),
        (_, Some(why)) => format!("{tool} {action}: {status}, {why}"),
    }
}

fn named(draft: &DraftRef) -> String {
    format!("{} v{} ({})", draft.artifact, draft.version, draft.draft.short())
}

fn ids(documents: &[DocumentId]) -> String {
    documents.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

fn runs(calls: &[Calls]) -> String {
    count(calls.len(), "run")
}
