//! The commands in the docs and in `--help` are ones that the binary takes.

use std::process::Command;

use attesta_testkit::{Attesta, repository};

/// What a shell would take for one command, without its comment or redirection.
fn commands_in(text: &str) -> Vec<String> {
    let joined = text.replace("\\\n", " ");
    let command = |line: &str| {
        let mut words = line.split_whitespace().skip_while(|word| word.starts_with("ATTESTA_"));
        words.next().filter(|word| *word == "attesta")?;
        let words: Vec<_> = words.take_while(|word| !matches!(*word, "#" | ">" | "|")).collect();
        Some(words.join(" "))
    };
    joined.lines().filter_map(command).collect()
}

/// Its data folder cannot be made, so a command that is understood fails at once, but not with 2.
fn assert_understood(arguments: &str) {
    let attesta = Attesta::local();
    let arguments = arguments.replace(" UUID", &format!(" {}", uuid::Uuid::nil()));
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec \"$0\" {arguments}")]).arg(Attesta::binary());
    shell.env_clear().current_dir(attesta.path(""));
    shell.env("ATTESTA_HOME", attesta.write("file", "").join("home"));
    shell.env("ATTESTA_CONFIG", attesta.path("absent"));
    let output = shell.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "attesta {arguments}\n{said}");
}

#[test]
fn every_command_in_the_docs_is_understood() {
    let docs = repository().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([repository().join("README.md")]);
    let (mut whole, mut named) = (Vec::new(), Vec::new());
    for page in pages {
        let text = std::fs::read_to_string(page).unwrap();
        let parts: Vec<_> = text.split("```").collect();
        let blocks = parts.iter().filter_map(|block| block.strip_prefix("sh\n"));
        whole.extend(blocks.flat_map(commands_in));
        let spans = parts.iter().step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2));
        named.extend(spans.flat_map(|span| commands_in(&span.replace('\n', " "))));
    }
    assert!(whole.len() > 20 && named.len() > 20, "{whole:?} {named:?}");
    whole.iter().for_each(|arguments| assert_understood(arguments));
    // A sentence may leave out what a command needs, or put a placeholder for it.
    let attesta = Attesta::local();
    for arguments in named.iter().filter(|arguments| !arguments.is_empty()) {
        let is_name = |word: &&str| word.starts_with(|first: char| first.is_ascii_lowercase());
        let path: Vec<_> = arguments.split(' ').take_while(is_name).collect();
        let help = attesta.text(&[&path[..], &["--help"]].concat());
        for option in arguments.split(' ').filter(|word| word.starts_with("--")) {
            assert!(help.contains(option), "attesta {arguments}");
        }
    }
}

#[test]
fn every_commands_help_has_examples_that_are_understood() {
    let (attesta, mut paths, mut seen) = (Attesta::local(), vec![String::new()], 0);
    while let Some(path) = paths.pop() {
        let help = attesta.text(&path.split_whitespace().chain(["--help"]).collect::<Vec<_>>());
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = listed.take_while(|line| !line.is_empty());
        let names = names.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        let names = names.filter(|name| !matches!(*name, "" | "help"));
        paths.extend(names.map(|name| format!("{path} {name}").trim().to_owned()));

        let examples = commands_in(help.split_once("\nExample").unwrap_or_default().1);
        assert!(examples.iter().any(|it| it.starts_with(&path)), "{path} has no example");
        examples.iter().for_each(|arguments| assert_understood(arguments));
        seen += 1;
    }
    assert!(seen > 50, "only {seen} commands were found");
}

#[test]
fn completions_offer_the_commands_that_help_lists() {
    for shell in ["bash", "fish", "zsh"] {
        let script = Attesta::local().text(&["completions", shell]);
        assert!(script.contains("release-check") && script.contains("nats-url"), "{shell}");
        assert!(!script.contains("read-files"), "{shell}");
    }
}
