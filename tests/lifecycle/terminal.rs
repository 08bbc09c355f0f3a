//! The command line on a terminal, and in a pipe.

use attesta_testkit::Attesta;

use super::support::Job;

#[test]
fn a_closed_pipe_is_no_fault_and_stops_no_work() {
    let attesta = Attesta::local();
    let job = Job::sample(&attesta);
    let draft = attesta.draft(&job.id);
    let approve = ["approve", &job.id, "--draft", &draft, "--reason", "Fine"];
    for arguments in [&approve[..], &["show", &job.id, "gaps"], &["runs", &job.id, "--json"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = attesta.command(arguments);
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert!(status.success(), "{arguments:?}: {status}");
    }
    assert_eq!(job.json("status", &["--no-work"])["gate"]["name"], "gaps");
}

pub mod outside_tools {
    use std::{
        io::Write,
        process::{Command, Stdio},
    };

    use serde_json::Value;

    use super::{
        super::support::{column, text},
        *,
    };

    /// What the screen shows when a person types `answers` into the command, on a pseudo-terminal.
    pub fn typed(attesta: &Attesta, arguments: &str, answers: &[&str]) -> String {
        let line = format!("'{}' {arguments}", Attesta::binary().display());
        let mut script = Command::new("script");
        script.args(["--quiet", "--return", "--command", &line, "/dev/null"]).env_clear();
        script.envs(&attesta.variables).envs([("PAGER", "/bin/cat"), ("TERM", "xterm")]);
        script.current_dir(attesta.path("")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut script = script.spawn().expect("util-linux's script");
        let mut keyboard = script.stdin.take().unwrap();
        answers.iter().for_each(|answer| writeln!(keyboard, "{answer}").unwrap());
        let output = script.wait_with_output().unwrap();
        let screen =
            console::strip_ansi_codes(&String::from_utf8_lossy(&output.stdout)).into_owned();
        assert!(output.status.success(), "{screen}");
        screen
    }

    #[test]
    #[ignore = "needs util-linux's script"]
    fn a_person_looks_rejects_approves_and_leaves_at_the_gates() {
        let attesta = Attesta::local();
        attesta.write("docs/policy.md", "# Backups\n\nData is backed up daily.");
        let assess = "assess docs --framework sample-baseline";
        // A bare Enter, a slip and an empty reason decide nothing.
        let answers = ["", "yes", "a", "", "l", "r", "Look again", "A", "Scope is right", "q"];
        let screen = typed(&attesta, assess, &answers);
        let mut rest = &*screen;
        for shown in [
            "Statement of Applicability v1",
            "[a]pprove",
            "B.25",
            "Applicability v2",
            "Gap analysis v1",
        ] {
            rest = rest.split_once(shown).unwrap_or_else(|| panic!("no {shown} in\n{screen}")).1;
        }
        let job = Job { attesta: &attesta, id: text(&attesta.json(&["status"])[0]["id"]).into() };
        assert_eq!(job.status()["gate"]["name"], "gaps");

        let screen = typed(&attesta, &format!("review {}", job.id), &["a", "Fine"].repeat(4));
        let receipts: Vec<_> = screen.lines().filter(|line| line.starts_with('{')).collect();
        assert_eq!(receipts.len(), 4, "{screen}");
        attesta.write("receipt.json", receipts[3]);
        assert_eq!(job.json("verify", &["--receipt", "receipt.json"])["intact"], true);
        let dossier: Value = serde_json::from_str(&job.export().read("assessment.json")).unwrap();
        assert_eq!(column(&dossier["approvals"], "method"), ["terminal"; 5]);
        assert_eq!(dossier["approvals"][0]["reason"], "Scope is right");
        assert!(!typed(&attesta, &format!("{assess} --json"), &[]).contains("[a]pprove"));
    }
}
