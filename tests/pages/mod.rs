//! The pages: signing in over plain HTTP, and whole engagements in Chromium.

mod sign_in;

mod outside_tools {
    use std::process::Command;

    use attesta_testkit::{Attesta, repository};

    /// Runs one of the scripts beside this file against a server of its own.
    fn browse(script: &str) {
        let attesta = Attesta::local();
        let _server = attesta.serve(&[]);
        let output = Command::new("python3")
            .arg(repository().join("tests/pages").join(script))
            .arg(Attesta::binary())
            .envs(&attesta.variables)
            .current_dir(attesta.path(""))
            .output()
            .expect("python3 is on PATH");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn an_assessment_goes_from_upload_to_closed_and_into_the_next_year() {
        browse("journey.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn two_reviewers_lose_nothing_and_an_auditor_changes_nothing() {
        browse("team.py");
    }
}
