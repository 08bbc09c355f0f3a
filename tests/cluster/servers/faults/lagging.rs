//! A failover to a replica that has not had the latest commits.

use std::sync::Arc;

use super::*;

const EVENT_HASHES: &str = "SELECT metadata->>'hash' FROM events";

async fn column(rig: &Rig, query: &str) -> HashSet<String> {
    until("the database", async || rig.column(query).await).await.into_iter().collect()
}

async fn drive_all(load: &Arc<Load>, ids: &[AssessmentId], up_to: Option<&str>) {
    let driving = futures::future::join_all(ids.iter().map(|id| load.drive(*id, up_to)));
    tokio::time::timeout(PATIENCE, driving).await.expect("every assessment gets there");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn a_lagging_replica_loses_only_what_it_never_had() {
    let mut rig = Rig::start(1).await;
    let (load, ids) = (Load::start(&rig, "default").await, [(); 5].map(|()| new_assessment()));
    let (leaver, mut replica) =
        (principal(&rig.attesta, "default", "leaver", "person"), rig.replica());
    drive_all(&load, &ids[..4], Some("soa")).await;

    // The replica falls behind in the midst of runs, and the primary dies in the midst of others.
    let approving = tokio::spawn({
        let load = load.clone();
        async move { drive_all(&load, &ids, Some("maturity")).await }
    });
    let approvals = "SELECT event_type FROM events WHERE event_type = 'approval_given'";
    until("an approval", async || rig.column(approvals).await?.pop()).await;
    let replicated = column(&rig, EVENT_HASHES).await;
    replica.catch_up_with(&rig.postgres);
    replica.crash();
    approving.await.unwrap();
    rig.attesta.text(&["principal", "revoke", "leaver"]);
    // Each process looks at the feed twice a second, and so sees what is about to be lost.
    sleep(Duration::from_secs(1)).await;
    let written = column(&rig, EVENT_HASHES).await;
    for id in ids {
        let draft = load.draft_at(id, "maturity", "").await;
        load.send(id, json!({ "type": "approve", "draft": draft, "reason": "Read" }), 1).await;
    }
    rig.postgres.crash();
    replica.resume();
    rig.fail_over_to(replica);

    let kept = column(&rig, EVENT_HASHES).await;
    assert!(kept.is_superset(&replicated) && !kept.is_superset(&written));
    for process in rig.servers.iter().map(|it| &it.process).chain(&rig.workers) {
        let told = async || process.log().contains("Repeat the latest revocations").then_some(());
        until("each process to tell the operator", told).await;
    }
    rig.attesta.text(&["principal", "revoke", "leaver"]);
    let attempt = sign(&leaver, "default", new_assessment(), dated(creation()));
    assert_eq!(load.sender.send(&attempt, PATIENCE).await.unwrap().code, "UNAUTHENTICATED");

    load.look_afresh().await;
    drive_all(&load, &ids, None).await;
    let mut history = history(&rig, &load).await;
    let (commands, hashes) =
        (column(&rig, "SELECT id FROM commands").await, column(&rig, EVENT_HASHES).await);
    history.heard.retain(|heard| commands.contains(&heard.reply.id.unwrap().to_string()));
    for published in history.published.values_mut() {
        published.retain(|hash| hashes.contains(hash.as_str().unwrap()));
    }
    assert_eq!((history.assessments.len(), history.check()), (ids.len(), Default::default()));
    for id in ids {
        assert_eq!(rig.attesta.json(&["verify", &id.to_string()])["intact"], true);
    }
    let mut hash_of = HashMap::new();
    for event in events_on(&rig.jetstream, "default").await.unwrap() {
        let first = hash_of.entry(event["id"].to_string()).or_insert(event["hash"].clone());
        assert_eq!(*first, event["hash"], "two events have the id {}", event["id"]);
    }
}
