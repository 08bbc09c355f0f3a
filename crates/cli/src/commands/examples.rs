//! The examples that `--help` shows, for the commands that do not bring their own.

const EXAMPLES: &str = r#"
attesta demo --out ./sample-report
attesta catalog import scf.xlsx
attesta catalog list
attesta catalog frameworks iso
attesta catalog control GOV-01
attesta catalog requirement iso-27001 A.5.10
attesta status
attesta status 3f2a --json
attesta show 3f2a soa
attesta show 3f2a gaps --status requires_validation
attesta search 3f2a backup restore test
attesta runs 3f2a
attesta tool-calls 7be1
attesta review 3f2a
attesta approve 3f2a --draft 9c41d07be2aa --reason "Checked against the scope" --receipt soa.json
attesta reject 3f2a --draft 9c41d07be2aa --reason "A.7.1 applies: there is an office"
attesta add 3f2a access-review.pdf ./minutes
attesta add 3f2a badge-reader.png --description "The badge reader at the office door"
attesta admit 3f2a --reason "The access review came late"
attesta defer 3f2a --reason "It dates from after the audit period"
attesta select 3f2a --framework iso-27001 --framework soc2
attesta start 3f2a documents
attesta retry 3f2a
attesta cancel 3f2a --reason "The client withdrew"
attesta close 3f2a
attesta changes 3f2a gaps
attesta confirm 3f2a gaps --reason "Unchanged since last year"
attesta export 3f2a --out ./report
attesta history 3f2a --type approval
attesta history 3f2a --artifact gaps --since 2026-06-01 --jsonl
attesta why 3f2a A.5.18
attesta bundle 3f2a --out audit.zip
attesta receipt 3f2a --out receipt.json
attesta key > operator.pub
attesta key list > operator.pub
attesta key rotate
attesta erase 3f2a hr/payroll.xlsx --reason "Uploaded by mistake"
attesta expire
attesta serve
attesta serve --listen 127.0.0.1:8080 --public-url https://attesta.example.com
attesta worker --runs 16
attesta principal add reviewer --kind person --role assessor,approver
attesta principal list
attesta principal rotate reviewer
attesta principal revoke reviewer
attesta parked list
attesta parked retry 7d3f
attesta parked discard 7d3f
attesta rebuild
attesta republish
attesta sign-in reviewer
attesta sign-out reviewer
attesta policy tools gap_analyst
attesta policy check gap_analyst kb_evidence_search search
attesta policy url document_fetch https://example.com/policy.pdf
attesta decisions 3f2a --artifact gaps
attesta mcp
attesta scenario ./mine/config/workflows/scenarios
attesta release-check --config ./mine/config --profile staging
attesta evaluate ./labelled-sets --catalog scf.xlsx
attesta init ./mine
attesta completions bash > ~/.attesta.bash   # and source that in ~/.bashrc
attesta completions zsh > ~/.attesta.zsh     # and source that in ~/.zshrc, after compinit
attesta completions fish | source            # in ~/.config/fish/config.fish
"#;

/// Ends the help of a top-level command, and of those under it, with their examples.
pub fn attach(command: clap::Command) -> clap::Command {
    attach_under("attesta", command)
}

fn attach_under(parent: &str, command: clap::Command) -> clap::Command {
    let path = format!("{parent} {}", command.get_name());
    let command = command.mut_subcommands(|child| attach_under(&path, child));
    let is_own = |line: &&str| format!("{line} ").starts_with(&format!("{path} "));
    let own: Vec<_> = EXAMPLES.lines().filter(is_own).collect();
    let heading = match own.len() {
        0 => return command,
        1 => "Example",
        _ => "Examples",
    };
    let before = command.get_after_help().map(|text| format!("{text}\n\n")).unwrap_or_default();
    command.after_help(format!("{before}{heading}:\n  {}", own.join("\n  ")))
}
