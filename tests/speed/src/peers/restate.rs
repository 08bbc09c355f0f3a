use std::{process::Command, time::Duration};

use anyhow::{Result, ensure};
use attesta_testkit::{Attesta, Process, free_port};
use serde_json::json;
use tempfile::TempDir;

use crate::{
    http::Connection,
    measure::{Load, STEPS_PER_WORKFLOW, Sample, Stopwatch},
};

pub struct Restate {
    server: Process,
    service: Process,
    ingress: String,
    _data: TempDir,
}

impl Restate {
    /// One partition is its best on this work, and none named is its default.
    pub async fn start(partitions: Option<u32>) -> Result<Self> {
        let ([node, admin, ingress, endpoint], data) =
            ([(); 4].map(|()| free_port()), TempDir::new()?);
        let loopback = |port| format!("127.0.0.1:{port}");
        let mut service = Command::new(Attesta::binary().with_file_name("restate-steps"));
        let mut service = Process::start(service.arg(loopback(endpoint)));
        let mut server = Command::new(super::installed("restate-server"));
        server.args([
            "--no-logo",
            "--listen-mode",
            "tcp",
            "--bind-ip",
            "127.0.0.1",
            "--advertised-host",
            "127.0.0.1",
        ]);
        server.args(["--bind-port", &node.to_string(), "--base-dir"]).arg(data.path());
        server.env("RESTATE_DISABLE_TELEMETRY", "true").env("RESTATE_LOG_FILTER", "warn");
        server
            .env("RESTATE_ADMIN__BIND_ADDRESS", loopback(admin))
            .env("RESTATE_INGRESS__BIND_ADDRESS", loopback(ingress));
        server.envs(partitions.map(|count| ("RESTATE_DEFAULT_NUM_PARTITIONS", count.to_string())));
        let mut server = Process::start(&mut server);
        service.await_port(endpoint);
        server.await_port(admin);
        let deployment = json!({ "uri": format!("http://{}", loopback(endpoint)) });
        Connection::open(&loopback(admin)).await?.post("/deployments", "", &deployment).await?;
        server.await_port(ingress);
        // Its partitions elect their leaders a moment after it listens.
        tokio::time::sleep(Duration::from_secs(2)).await;
        Ok(Self { server, service, ingress: loopback(ingress), _data: data })
    }

    pub async fn steps(&self, load: Load) -> Result<Sample> {
        let mut lanes = Vec::new();
        for _ in 0..load.at_once {
            lanes.push(Connection::open(&self.ingress).await?);
        }
        let watch = Stopwatch::start();
        let invoke = async |http: &mut Connection, _| {
            ensure!(http.send("/Steps/work", "", Some(String::new())).await? == "100");
            Ok(())
        };
        Ok(watch.stop(
            load.drive(&mut lanes, invoke).await?,
            STEPS_PER_WORKFLOW,
            &[self.server.id(), self.service.id()],
        ))
    }
}
