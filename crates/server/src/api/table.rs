//! Every route under `/api/v1`. The router, the authorization and the OpenAPI file come from here.

use axum::http::Method;

use super::{
    access::{Principal::*, RunHolder, RunWatcher},
    assessments, audit, catalogs, commands, live, openapi,
    route::Route,
    runs,
};

macro_rules! routes {
    ($($(#[doc = $summary:literal])+ $name:ident: $method:ident $path:literal, $access:ident => $handler:path;)*) => {
        pub fn routes() -> Vec<Route> {
            vec![$({
                let about = (stringify!($name), concat!($($summary),+).trim());
                Route::new((Method::$method, $path), $access, about, $handler)
            }),*]
        }
    };
}

routes! {
    /// This document
    get_openapi: GET "/openapi.json", Anyone => openapi::serve;

    /// The agents' and the tools' contracts
    list_agents: GET "/agent-runtime/agents", Anyone => runs::contracts;
    /// The assessments that stand at a stage that the caller drafts; for a reader, all of them
    list_openings: GET "/agent-runtime/assessments", Anyone => runs::openings;
    /// Start a run. It takes its agent's stage when that is open, and otherwise only reads
    start_run: POST "/assessments/{assessment}/agent-runs", Starter => runs::start;
    /// An assessment's runs, oldest first
    list_runs: GET "/assessments/{assessment}/agent-runs", Reader => runs::list;
    /// A run
    get_run: GET "/agent-runs/{run}", RunWatcher => runs::show;
    /// Call a tool. The call is on the record before it is answered, and so is a refusal
    call_tool: POST "/agent-runs/{run}/tool-calls", RunHolder => runs::call_tool;
    /// A run's tool calls, refused ones too
    list_tool_calls: GET "/agent-runs/{run}/tool-calls", Reader => runs::tool_calls;
    /// Complete a run. The draft that it staged goes to the assessment
    complete_run: POST "/agent-runs/{run}/complete", RunHolder => runs::complete;
    /// Give a run up, which uses one of its stage's attempts
    fail_run: POST "/agent-runs/{run}/fail", RunHolder => runs::fail;

    /// Assessments, newest first
    list_assessments: GET "/assessments", Reader => assessments::list;
    /// Create an assessment
    create_assessment: POST "/assessments", ByCommand => commands::create;
    /// Where an assessment stands
    get_assessment: GET "/assessments/{assessment}", Reader => assessments::status;
    /// Send a command
    send_command: POST "/assessments/{assessment}/commands", ByCommand => commands::send;
    /// What a command would do. It is decided as it would be for real, and nothing is recorded
    preview_command: POST "/assessments/{assessment}/previews", Editor => commands::preview;
    /// Store a file, or the files in a zip, for a command to add
    upload: POST "/assessments/{assessment}/uploads", Editor => commands::upload;
    /// One version of an artifact, with people's decisions applied
    get_artifact: GET "/assessments/{assessment}/artifacts/{artifact}", Reader
        => assessments::artifact;
    /// The rows of an artifact that changed since an earlier version
    get_changes: GET "/assessments/{assessment}/artifacts/{artifact}/changes", Reader
        => assessments::changes;
    /// Search an assessment's documents
    search: GET "/assessments/{assessment}/search", Reader => assessments::search;
    /// Each row that an agent proposed, and what people did with it
    list_agent_decisions: GET "/assessments/{assessment}/agent-decisions", Reader
        => assessments::decisions;
    /// A deliverable. A format of several files comes as a zip
    export: GET "/assessments/{assessment}/exports/{format}", Reader => assessments::export;
    /// An assessment's events so far, and then each as it happens
    follow_events: GET "/assessments/{assessment}/events", Reader => live::events;

    /// An assessment's story, event by event
    get_history: GET "/assessments/{assessment}/history", Reader => audit::history;
    /// The status and every artifact as they stood at a point
    replay: GET "/assessments/{assessment}/replay", Reader => audit::replay;
    /// What changed between two points
    compare: GET "/assessments/{assessment}/comparison", Reader => audit::compare;
    /// A control's or a requirement's finding, traced to its quotes, runs, edits and approval
    why: GET "/assessments/{assessment}/why/{control}", Reader => audit::why;
    /// An assessment's seals, oldest first. Each can be kept as a receipt
    list_seals: GET "/assessments/{assessment}/seals", Reader => audit::seals;
    /// Where else a document's file stands, which erasing it here would leave
    list_copies: GET "/assessments/{assessment}/documents/{document}/copies", Editor
        => audit::copies;
    /// What has been erased, by whom and why
    list_erasures: GET "/assessments/{assessment}/erasures", Reader => audit::erasures;
    /// Have the server check the stored history. A fault is an answer, with `intact` false
    verify: POST "/assessments/{assessment}/verify", Reader => audit::verify;
    /// A zip from which an auditor can verify and replay without the server
    get_bundle: GET "/assessments/{assessment}/bundle", Reader => audit::bundle;

    /// The imported catalogs, newest first, then the built-in one and the sample
    list_catalogs: GET "/catalogs", Reader => catalogs::list;
    /// Import an SCF workbook, an OSCAL catalog or a checklist, of up to 32 MiB, for all tenants
    import_catalog: POST "/catalogs", HostAdmin => catalogs::import;
    /// The frameworks of a catalog, which is named by its version or hash
    list_frameworks: GET "/catalogs/{catalog}/frameworks", Reader => catalogs::frameworks;
    /// A control and what it maps to
    get_control: GET "/catalogs/{catalog}/controls/{control}", Reader => catalogs::control;
    /// A requirement and its controls
    get_requirement: GET "/catalogs/{catalog}/frameworks/{framework}/requirements/{requirement}",
        Reader => catalogs::requirement;
}
