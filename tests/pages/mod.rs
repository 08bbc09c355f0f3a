//! The pages: signing in over plain HTTP, and whole engagements in Chromium.

mod sign_in;

mod outside_tools {
    use std::process::Command;

    use attesta_testkit::{Attesta, repository};

    /// Runs one of the scripts beside this file against a server of its own.
    fn browse(script: &str) {
        let attesta = Attesta::local();
        // The server looks for this folder as it starts, and a script may add frameworks to it.
        std::fs::create_dir_all(attesta.path("home/config")).unwrap();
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

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn nobody_replaces_a_decision_that_they_have_not_seen() {
        browse("clashes.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn no_file_is_dropped_and_no_text_masked_without_a_word() {
        browse("uploads.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn entries_are_recorded_as_they_were_meant() {
        browse("entries.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn typed_text_stays() {
        browse("typed_text.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn no_approval_is_voided_by_accident() {
        browse("approvals.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn stale_decisions_progress_and_next_year_are_shown_as_such() {
        browse("over_time.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn a_workbooks_preview_hides_nothing() {
        browse("workbooks.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn the_pages_speak_the_reviewers_language() {
        browse("readability.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn the_pages_need_no_workbook_and_ask_what_soc_2_covers() {
        browse("catalogs.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn an_assessor_concludes_by_requirement_and_shapes_the_plan() {
        browse("conclusions.py");
    }

    #[test]
    #[ignore = "needs Chromium, Playwright and `npm install` in tests/pages"]
    fn points_have_their_quotes_and_one_key_accepts_what_they_suggest() {
        browse("quoting.py");
    }
}
