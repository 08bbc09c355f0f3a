//! The test binary is its own reading process, with a parser that fails as its file's name says.

use std::hint::black_box;
use std::time::Duration;

use crate::reader::serve_with;
use crate::{Extraction, Reader, Unreadable};

/// To the test harness it is one more filter, which matches nothing.
const AS_CHILD: &str = "as-reading-process";

fn faulty_parser(name: &str, _: &[u8]) -> Result<Extraction, Unreadable> {
    fn descend(depth: u64) -> u64 {
        if black_box(depth) == u64::MAX { 0 } else { black_box(descend(depth + 1)) + 1 }
    }
    match name {
        "panic.pdf" => panic!("a parser's fault"),
        "abort.pdf" => std::process::abort(),
        "overflow.pdf" => drop(descend(0).to_string()),
        "memory.pdf" => drop(black_box(Vec::<u8>::with_capacity(2 << 30))),
        "hang.pdf" => std::thread::sleep(Duration::MAX),
        "scan.pdf" => return Err(Unreadable::Scan),
        _ => {}
    }
    Ok(Extraction::described(&format!("{name} {}", std::process::id())))
}

fn reader(patience: Duration) -> Reader {
    let test = "tests::isolation::a_parsers_failure_costs_one_file";
    let args = ["--exact", test, AS_CHILD].map(String::from).to_vec();
    Reader::isolated_within(std::env::current_exe().unwrap(), args, patience)
}

#[test]
fn a_parsers_failure_costs_one_file() {
    if std::env::args().any(|argument| argument == AS_CHILD) {
        std::process::exit(serve_with(faulty_parser).is_err().into());
    }
    let reader = reader(Duration::from_secs(60));
    let capped = cfg!(target_os = "linux").then_some("memory.pdf");
    for name in ["panic.pdf", "abort.pdf", "overflow.pdf"].into_iter().chain(capped) {
        assert_eq!(reader.read(name, b"x"), Err(Unreadable::Crashed), "{name}");
        assert!(reader.read("sound.pdf", b"x").is_ok(), "after {name}");
    }
}

#[test]
fn a_hang_is_ended() {
    let reader = reader(Duration::from_millis(300));
    assert_eq!(reader.read("hang.pdf", b"x"), Err(Unreadable::TimedOut));
}

#[test]
fn one_process_serves_file_after_file() {
    let reader = reader(Duration::from_secs(60));
    let first = reader.read("a.pdf", b"x").unwrap();
    assert_eq!(reader.read("scan.pdf", b"x"), Err(Unreadable::Scan));
    assert_eq!(reader.read("a.pdf", &vec![0; 1 << 20]), Ok(first));
}

#[test]
fn each_thread_gets_its_own_answer() {
    let reader = &reader(Duration::from_secs(60));
    std::thread::scope(|scope| {
        for name in ["a.pdf", "b.pdf", "c.pdf"] {
            let is_own = move |_| reader.read(name, b"x").unwrap().blocks[0].text.starts_with(name);
            scope.spawn(move || assert!((0..20).all(is_own)));
        }
    });
}

#[test]
fn a_reader_that_cannot_start_does_not_blame_the_file() {
    let absent = Reader::isolated("no-such-program".into(), Vec::new());
    let silent = Reader::isolated(std::env::current_exe().unwrap(), vec![AS_CHILD.to_owned()]);
    for reader in [absent, silent] {
        assert!(matches!(reader.read("a.pdf", b"x"), Err(Unreadable::NoReader(_))));
        assert!(reader.read("a.md", b"Text needs no process.").is_ok());
    }
}
