//! What both stores promise.

use attesta_domain::{
    AssessmentId, Tenant,
    actor::Actor,
    assessment::Assessment,
    run::AgentRun,
    views::Method,
    wire::{Command, Creation, Outcome, Verdict},
};
use attesta_engine::{Engine, Session, Settings, Submission};
use attesta_testkit::{Attesta, Postgres, repository};
use tokio::runtime::Runtime;

use super::support::{Job, column, list, text};

on_both_profiles!(
    the_same_id_again_gets_the_first_result,
    processes_at_once_lose_nothing_and_pass_a_gate_once,
    another_tenants_id_looks_absent,
    no_event_holds_a_documents_text_or_name_or_anybodys_prose,
);

/// An engine of its own, as in another process.
async fn session(attesta: &Attesta) -> Session {
    let database_url = attesta.postgres.as_ref().map(Postgres::url);
    let engine = Engine::open(Settings { database_url, ..Settings::local(attesta.home()) }).await;
    engine.unwrap().session(Tenant::default(), Actor::operator("tester", Method::Script))
}

fn the_same_id_again_gets_the_first_result(attesta: &Attesta) {
    Runtime::new().unwrap().block_on(async {
        let (one, other) = (session(attesta).await, session(attesta).await);
        let id = AssessmentId(uuid::Uuid::new_v4());
        let send = async |session: &Session, number: u128, command: Command| -> Outcome {
            let command_id = attesta_domain::CommandId(uuid::Uuid::from_u128(number));
            session
                .submit(Submission { id: command_id, ..Submission::new(id, command) })
                .await
                .unwrap()
        };
        let create = |name: &str| {
            Command::CreateAssessment(Box::new(Creation {
                organization: name.into(),
                ..Default::default()
            }))
        };
        let cancel = || Command::Cancel { reason: "Too early".into() };

        let refused = send(&one, 1, cancel()).await;
        assert_eq!(refused.code, "NOT_FOUND");
        let (first, twin) =
            tokio::join!(send(&one, 2, create("Ours")), send(&other, 2, create("Ours")));
        assert_eq!((first.status, &twin), (Verdict::Accepted, &first));
        // The cancellation would be accepted by now, and the creation refused.
        assert_eq!(send(&other, 1, cancel()).await, refused);
        assert_eq!(send(&other, 2, create("Ours")).await, first);
        assert_eq!(send(&one, 2, create("Theirs")).await.code, "COMMAND_ID_REUSED");
        assert_eq!(send(&one, 2, cancel()).await.code, "COMMAND_ID_REUSED");
        assert_eq!(Some(other.view(id).await.unwrap().head().sequence), first.sequence);
    });
}

fn processes_at_once_lose_nothing_and_pass_a_gate_once(attesta: &Attesta) {
    let at_once = |commands: [Vec<&str>; 4]| {
        commands.map(|it| attesta.spawn(&it)).map(|mut it| (it.wait().success(), it.log()))
    };
    let names = ["a.md", "b.md", "c.md", "d.md"];
    names.iter().for_each(|name| drop(attesta.write(name, format!("Doors of {name} lock."))));
    // The first of them also has to set the store up.
    let assessed = at_once(names.map(|name| vec!["assess", name, "--framework", "sample-privacy"]));
    assert!(assessed.iter().all(|(succeeded, _)| *succeeded), "{assessed:?}");

    let job = Job { attesta, id: text(&attesta.json(&["status"])[0]["id"]).into() };
    let added = at_once(names.map(|name| vec!["add", &job.id, name]));
    assert!(added.iter().all(|(succeeded, _)| *succeeded), "{added:?}");
    let documents = job.show("documents");
    let mut read = column(&documents["documents"], "name");
    read.sort();
    assert_eq!(read, names);

    let draft = attesta.draft(&job.id);
    let approved =
        at_once(names.map(|it| vec!["approve", &job.id, "--draft", &draft, "--reason", it]));
    assert_eq!(approved.iter().filter(|(succeeded, _)| *succeeded).count(), 1, "{approved:?}");
    let gate = &job.status()["gate"];
    assert!(gate["name"] == "gaps" && gate["version"] == 1, "{gate}");
}

fn another_tenants_id_looks_absent(attesta: &Attesta) {
    let job = Job::sample(attesta);
    let (before, runs, draft) = (job.status(), job.json("runs", &[]), attesta.draft(&job.id));
    let unknown = uuid::Uuid::new_v4().to_string();
    let commands: [(_, _, &[&str]); 7] = [
        ("status", &*job.id, &[]),
        ("show", &job.id, &["soa"]),
        ("search", &job.id, &["backup"]),
        ("export", &job.id, &["--out", "out"]),
        ("approve", &job.id, &["--draft", &draft, "--reason", "Fine"]),
        ("cancel", &job.id, &["--reason", "Not mine"]),
        ("tool-calls", text(&runs[0]["agent_run_id"]), &[]),
    ];
    for (command, id, more) in commands {
        let ask = |id| {
            attesta.refused(&[&[command, id, "--tenant", "other"], more].concat()).replace(id, "ID")
        };
        assert_eq!(ask(id), ask(&unknown));
    }
    assert!(list(&attesta.json(&["status", "--tenant", "other"])).is_empty());
    assert_eq!(job.status(), before);
}

fn no_event_holds_a_documents_text_or_name_or_anybodys_prose(attesta: &Attesta) {
    let prose = ["--organization", "Zanzibar Ltd", "--scope", "Zanzibar's site"];
    let job = Job { attesta, id: attesta.assess_sample(&prose) };
    job.json("reject", &["--draft", &attesta.draft(&job.id), "--reason", "Zanzibar is missing"]);
    let job = job.up_to("gaps");
    job.decide("S4.5,inherited,Zanzibar runs it,Zanzibar Hosting");
    let job = job.up_to("maturity");
    attesta.write("zanzibar.md", "Zanzibar backs its data up.");
    job.json("add", &["zanzibar.md"]);
    job.json("admit", &["--reason", "Zanzibar sent it"]);
    let job = job.closed();

    let log = Runtime::new().unwrap().block_on(async {
        let (session, id) = (session(attesta).await, job.id.parse().unwrap());
        let (store, tenant) = (&session.engine().store, session.tenant());
        let mut records = store.records::<Assessment>(tenant, id, 0, 10_000).await.unwrap();
        let view = session.view(id).await.unwrap();
        for run in Assessment::runs(&view) {
            records.extend(store.records::<AgentRun>(tenant, run, 0, 10_000).await.unwrap());
        }
        serde_json::to_string(&records).unwrap().to_lowercase()
    });
    assert!(log.contains("tool_called") && log.contains("draft_rejected"));
    let (documents, mut private) =
        (job.show("documents"), vec!["zanzibar".to_owned(), "reviewed".into()]);
    for name in column(&documents["documents"], "name") {
        private.push(name.rsplit('/').next().unwrap().into());
        let text =
            std::fs::read_to_string(repository().join("examples/sample/documents").join(name));
        let words: Vec<_> = text.iter().flat_map(|text| text.split_whitespace()).collect();
        private.extend(words.chunks_exact(4).map(|four| four.join(" ").to_lowercase()));
    }
    assert!(private.len() > 500);
    assert_eq!(private.iter().find(|words| log.contains(*words)), None);
}

mod stock_reader {
    mod servers {
        use cqrs_es::{EventStore, persist::PersistedEventStore};
        use postgres_es::PostgresEventRepository;

        use super::super::*;

        #[test]
        #[ignore = "needs Postgres and NATS"]
        fn postgres_es_loads_our_history() {
            let attesta = Attesta::deployed();
            let id: AssessmentId = text(&attesta.json(&["demo"])["id"]).parse().unwrap();
            Runtime::new().unwrap().block_on(async {
                let pool =
                    sqlx::PgPool::connect(&attesta.postgres.as_ref().unwrap().url()).await.unwrap();
                let repository = || PostgresEventRepository::new(pool.clone());
                let ours = session(&attesta).await.view(id).await.unwrap();
                let stock = PersistedEventStore::<_, Assessment>::new_event_store(repository());
                let loaded = stock.load_aggregate(&format!("default/{id}")).await.unwrap();
                assert_eq!(
                    (&loaded.aggregate, loaded.current_sequence as u64),
                    (&*ours, ours.head().sequence)
                );
                let stock = PersistedEventStore::<_, AgentRun>::new_event_store(repository());
                for run in &ours.ended_runs {
                    let loaded =
                        stock.load_aggregate(&format!("default/{}", run.run)).await.unwrap();
                    assert_eq!(
                        (loaded.aggregate.status, loaded.current_sequence as u64),
                        (run.status, run.head.sequence)
                    );
                }
            });
        }
    }
}
