//! Verification holds one page of events at a time, however long the history.

use attesta_domain::{
    actor::{Actor, ActorKind},
    chain::Stamp,
    run::{AgentRun, Command, ToolCall},
};
use attesta_engine::{Attempt, Patience};
use attesta_store::Payload;
use attesta_testkit::Attesta;

use super::case::{Case, block_on, engine};

/// ATTESTA_TEST_EVENTS sets another number, such as a million.
const EVENTS: u64 = 40_000;
const EVENTS_A_COMMIT: u64 = 1000;

/// Records `calls` more tool calls in the run that the assessment awaits.
async fn lengthen(case: &Case, calls: u64) -> anyhow::Result<()> {
    let (engine, tenant) = (engine(&case.attesta).await, Default::default());
    let session =
        engine.session(Default::default(), Actor::operator("operator", Default::default()));
    let run = session.carry_on(case.id.parse()?, Patience::Detach).await?.open_runs[0].request.run;
    let claimed = engine.attempt(&tenant, run).await?;
    assert!(matches!(claimed, Attempt::Claimed(..)));
    let mut appender = engine.store.appender::<AgentRun>(&tenant, run).await;
    let payload =
        Payload { salts: [[1; 16]; 2], input: vec![b'i'; 200], output: Some(vec![b'o'; 200]) };
    let (input_hash, output_hash) = (payload.input_hash(), payload.output_hash());
    let call =
        Box::new(ToolCall { tool: "probe".into(), input_hash, output_hash, ..Default::default() });
    let (actor, at) = (Actor::without_roles("probe", ActorKind::Agent), chrono::Utc::now());
    let stamp = Stamp { actor, at, command_id: Default::default(), trace_id: Default::default() };
    for _ in 0..calls / EVENTS_A_COMMIT {
        let mut pending = appender.begin();
        for _ in 0..EVENTS_A_COMMIT {
            let command = Command::Call { claim: pending.next.claim, call: call.clone() };
            appender.decide(&mut pending, (command, at), &stamp).await?;
            pending.commit.payload(appender.stream(), pending.next.head.sequence, payload.clone());
        }
        appender.commit(pending).await?;
    }
    engine.close().await;
    Ok(())
}

fn peak_mebibytes(attesta: &Attesta, arguments: &[&str]) -> u64 {
    let (mut process, mut peak) = (attesta.spawn(arguments), 0);
    while process.exited().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", process.id()));
        let high =
            |status: String| status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok();
        peak = status.ok().and_then(high).unwrap_or(peak);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(process.wait().success() && peak > 0, "{}", process.log());
    peak >> 10
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_history() {
    let events =
        std::env::var("ATTESTA_TEST_EVENTS").map_or(EVENTS, |it| it.parse().expect("a number"));
    let mut case = Case::start(Attesta::local());
    // The allocator keeps freed pages for a second, which would count against the longer run.
    case.attesta.set("MIMALLOC_PURGE_DELAY", "0");
    case.approve_signed(&case.attesta.draft(&case.id));
    let commands =
        [&["verify", &case.id][..], &["bundle", &case.id, "--out", "a.zip"], &["verify", "a.zip"]];
    let peaks = |more| {
        block_on(lengthen(&case, more)).expect("the calls are recorded");
        commands.map(|arguments| peak_mebibytes(&case.attesta, arguments))
    };
    let (short, long) = (peaks(10_000), peaks(events - 10_000));
    println!("peak MiB of {commands:?}: {short:?} at 10000 events, {long:?} at {events}");
    // Holding the 30,000 more would take over 20 MiB.
    assert!(
        short.iter().zip(long).all(|(short, long)| long <= short + 12),
        "{short:?} to {long:?}"
    );
}
