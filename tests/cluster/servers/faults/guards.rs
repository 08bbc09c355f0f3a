//! The checker must fail on real servers once their guards are gone. Those are primary keys, so
//! they can be taken out with no switch in the program.

use attesta_engine::{Attempt, Engine, Run, Settings};

use super::{load::revision, *};

/// Claims runs as a worker that then freezes, and returns once another has finished them.
async fn overtaken_runs<const COUNT: usize>(rig: &mut Rig, load: &Load) -> [(String, Run); COUNT] {
    rig.workers.clear();
    let database_url = Some(rig.postgres.url());
    let frozen = Engine::open(Settings { database_url, ..Settings::local(rig.attesta.home()) });
    let (frozen, mut runs) = (frozen.await.unwrap(), Vec::new());
    for _ in 0..COUNT {
        let assessment = new_assessment();
        load.send(assessment, automatic(), 1).await;
        let query =
            format!("SELECT agent_run_id FROM agent_runs WHERE assessment_id = '{assessment}'");
        let id = until("a run", async || rig.column(&query).await?.pop()).await;
        let attempt = frozen.attempt(&Default::default(), id.parse().unwrap()).await.unwrap();
        // With its hold goes its heartbeat.
        let Attempt::Claimed(run, _) = attempt else { panic!("nobody else takes runs") };
        runs.push((id, *run));
    }
    rig.workers.push(rig.attesta.spawn(&["worker"]));
    let at_gates = async || rig.column("SELECT id FROM assessments WHERE gate IS NULL").await;
    until("the runs to be taken over", async || at_gates().await.filter(Vec::is_empty)).await;
    runs.try_into().ok().unwrap()
}

async fn breaches(rig: &Rig, load: &Load, rule: Broken) -> Vec<String> {
    let heard = load.heard.lock().unwrap().clone();
    History::read(rig, load.tenant, heard)
        .await
        .check()
        .remove(&rule)
        .into_iter()
        .flatten()
        .collect()
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn the_checker_fails_without_idempotency_or_fencing() {
    let mut rig = Rig::start(1).await;
    let load = Load::start(&rig, "default").await;
    let [(_, fenced), (_, half_fenced), (id, unfenced)] = overtaken_runs(&mut rig, &load).await;

    let revised = new_assessment();
    load.send(revised, automatic(), 2).await;
    load.draft_at(revised, "soa", "").await;
    load.send(revised, revision(), 2).await;
    assert_eq!(breaches(&rig, &load, Broken::ExactlyOnce).await, [""; 0]);
    rig.postgres.sql("ALTER TABLE commands DROP CONSTRAINT commands_pkey");
    load.send(revised, revision(), 2).await;
    let twice = async || breaches(&rig, &load, Broken::ExactlyOnce).await.pop();
    until("a command to count twice", twice).await;

    // A worker that thaws believes that its claim holds, until an append meets a key. That of the
    // payloads stops its tool calls even when that of the events is gone.
    fenced.work().await.unwrap();
    rig.postgres.sql("ALTER TABLE events DROP CONSTRAINT events_pkey");
    half_fenced.work().await.unwrap();
    assert_eq!(breaches(&rig, &load, Broken::OneResult).await, [""; 0]);
    rig.postgres.sql("ALTER TABLE payloads DROP CONSTRAINT payloads_pkey");
    unfenced.work().await.unwrap();
    assert!(breaches(&rig, &load, Broken::OneResult).await.contains(&id));
}
