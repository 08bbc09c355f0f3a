//! Runs that the command line leaves to `attesta worker`.

use attesta_testkit::{Attesta, eventually};

use super::support::{Job, column};

on_both_profiles!(a_worker_takes_the_runs_that_the_command_line_leaves);

fn a_worker_takes_the_runs_that_the_command_line_leaves(attesta: &Attesta) {
    let job = Job { attesta, id: attesta.assess_sample(&["--no-work", "--detach"]) };
    assert_eq!(column(&job.json("runs", &["--no-work"]), "status"), ["queued"]);

    let _worker = attesta.spawn(&["worker"]);
    let mut status = eventually("the first gate", || {
        Some(job.json("status", &["--no-work"])).filter(|status| !status["gate"].is_null())
    });
    while let Some(draft) = status["gate"]["draft"].as_str() {
        status = job.json("approve", &["--draft", draft, "--reason", "Reviewed", "--no-work"]);
    }
    assert_eq!(status["closed"], true);
    assert_eq!(column(&job.json("runs", &["--no-work"]), "status"), ["completed"; 9]);
    if let Some(nats) = &attesta.nats {
        assert!(delivered_by(&nats.url()) >= 9, "the runs came through NATS");
    }
}

/// How many messages JetStream has handed to its consumers.
fn delivered_by(url: &str) -> u64 {
    use futures::TryStreamExt;
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let jetstream = async_nats::jetstream::new(async_nats::connect(url).await.unwrap());
        let mut delivered = 0;
        for name in jetstream.stream_names().try_collect::<Vec<_>>().await.unwrap() {
            let stream = jetstream.get_stream(name).await.unwrap();
            let consumers: Vec<_> = stream.consumers().try_collect().await.unwrap();
            delivered += consumers.iter().map(|it| it.delivered.consumer_sequence).sum::<u64>();
        }
        delivered
    })
}
