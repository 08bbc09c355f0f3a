//! The shipped scenarios tell the same stories on both profiles.

use std::path::Path;

use attesta_testkit::{Attesta, repository};

fn match_their_snapshots(attesta: &Attesta, more: &[&str]) {
    let folder = repository().join("workflows/scenarios");
    let output = attesta.run(&[&["scenario", folder.to_str().unwrap(), "--json"], more].concat());
    let scenarios = &super::json(&output)["scenarios"];
    for scenario in scenarios.as_array().unwrap() {
        let name = Path::new(scenario["file"].as_str().unwrap()).file_stem().unwrap();
        let Some(transcript) = scenario["transcript"].as_str() else { panic!("{scenario}") };
        insta::with_settings!({
            snapshot_path => &folder, prepend_module_to_snapshot => false, omit_expression => true,
        }, {
            insta::allow_duplicates!(insta::assert_snapshot!(name.to_str().unwrap(), transcript));
        });
        assert_eq!(scenario["status"], "passed", "{}", scenario["problem"]);
    }
    assert!(output.status.success());
    let left = attesta.home().read_dir().into_iter().flatten().map(|it| it.unwrap().file_name());
    let servers_key = attesta.postgres.as_ref().map(|_| "sealing.key");
    assert!(left.eq(servers_key), "a scenario leaves the data folder alone");
}

#[test]
fn on_the_local_profile() {
    match_their_snapshots(&Attesta::local(), &[]);
}

mod servers {
    use super::*;

    #[test]
    #[ignore = "needs Postgres and NATS"]
    fn on_the_deployed_profile() {
        let attesta = Attesta::deployed();
        match_their_snapshots(&attesta, &["--on-servers"]);
        let created = "SELECT count(*) FROM events WHERE event_type = 'assessment_created'";
        assert_ne!(attesta.postgres.as_ref().unwrap().sql(created), "0");
    }
}
