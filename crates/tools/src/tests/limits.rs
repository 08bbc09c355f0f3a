use std::sync::atomic::Ordering;

use attesta_domain::{Tenant, tools::CallStatus};
use attesta_governance::Limits;
use serde_json::json;
use tokio::sync::oneshot;

use super::fixture::Run;
use crate::{blocking::blocking, meter::Meters};

const STATE: &str = "assessment_state_read";

fn limited(limit: &str) -> Run {
    Run::under("gap_analyst", &[("tool_limits.yml", &format!("defaults: {{{limit}}}"))])
}

#[tokio::test]
async fn input_is_limited_in_characters_and_not_stored_when_over() {
    let run = limited("max_chars_in: 400");
    let write = |length| {
        run.verdict(
            "validation_result_write",
            json!({ "check": "é".repeat(length), "passed": true }),
        )
    };
    assert_eq!(write(148).await, "allowed");
    assert_eq!(
        write(149).await,
        "INPUT_TOO_LARGE The input has 401 characters; `max_chars_in` is 400"
    );
    assert_eq!(run.last(|call| call.input.clone()), br#"{"omitted_chars":401}"#);
}

#[tokio::test]
async fn too_large_an_answer_is_withheld_and_counts_as_unread() {
    let run = limited("max_bytes_out: 100");
    assert!(run.verdict("scf_control_lookup", json!({})).await.starts_with("OUTPUT_TOO_LARGE"));
    assert!(run.last(|call| call.output.is_none() && call.sources.is_empty()));
}

#[tokio::test]
async fn a_timeout_drops_the_work_and_frees_its_slot() {
    let run = limited("timeout_ms: 20, concurrency: 1");
    let _stalled = run.stall.write().await;
    for _ in 0..2 {
        assert_eq!(
            run.verdict(STATE, json!({})).await,
            "TOOL_TIMEOUT Cancelled at `timeout_ms` of 20"
        );
        assert_eq!(run.last(|call| call.status), CallStatus::TimedOut);
    }
}

#[tokio::test]
async fn blocking_work_is_told_when_nobody_awaits_it() {
    let ((begin, begun), (end, ended)) = (oneshot::channel(), oneshot::channel());
    let work = blocking(move |abandoned| {
        begin.send(()).unwrap();
        while !abandoned.load(Ordering::Relaxed) {
            std::thread::yield_now();
        }
        end.send(()).unwrap();
    });
    tokio::select! {
        _ = work => panic!("it ended while awaited"),
        _ = begun => ended.await.unwrap(),
    }
}

#[tokio::test]
async fn only_so_many_calls_run_at_once() {
    let run = limited("concurrency: 2");
    let stalled = run.stall.write().await;
    let read = || run.verdict(STATE, json!({}));
    let third = async {
        let verdict = read().await;
        drop(stalled);
        verdict
    };
    let (first, second, third) = tokio::join!(biased; read(), read(), third);
    assert!(third.starts_with("CONCURRENCY_LIMIT_EXCEEDED"), "{third}");
    assert_eq!([first, second, read().await], ["allowed"; 3]);
}

#[tokio::test]
async fn the_rate_counts_per_tenant_agent_and_tool() {
    let mut run = limited("rate_limit_rpm: 1");
    assert_eq!(run.verdict(STATE, json!({})).await, "allowed");
    assert!(run.verdict(STATE, json!({})).await.starts_with("RATE_LIMIT_EXCEEDED"));
    assert_eq!(run.verdict("scf_mapping_lookup", json!({})).await, "allowed");
    run.become_agent("report_writer");
    assert_eq!(run.verdict(STATE, json!({})).await, "allowed");
    run.caller.context.tenant_id = "other".parse().unwrap();
    assert_eq!(run.verdict(STATE, json!({})).await, "allowed");
}

#[test]
fn no_minute_holds_more_calls_than_the_rate() {
    let (meters, tenant) = (Meters::default(), Tenant::default());
    let limits = Limits { rate_limit_rpm: 3, concurrency: 1, ..Limits::default() };
    let tries = [0, 30, 30, 31, 60, 61, 62, 90, 91, 91, 91, 500];
    let admitted =
        tries.into_iter().filter(|at| meters.admit((&tenant, "a", "t"), &limits, *at).is_ok());
    assert_eq!(admitted.collect::<Vec<_>>(), [0, 30, 30, 61, 91, 91, 500]);
}
