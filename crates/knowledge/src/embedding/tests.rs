//! Fetching models from a hub of our own, and the encoder's arithmetic.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

use attesta_catalog::Catalog;
use tempfile::TempDir;

use super::{Hub, LoadError, Model, models::Pinned};
use crate::{
    Finder, Library, MemoryCache, Settings,
    language::Language,
    tests::{ENGLISH, all_of, documents},
};

const ABC: Pinned = Pinned {
    file: "abc.bin",
    bytes: 3,
    sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
};
const GOOD: &str = "200 OK\r\nContent-Length: 3\r\n\r\nabc";
const FORBIDDEN: &str = "403 Forbidden\r\nContent-Length: 0\r\n\r\n";

type Log = Arc<Mutex<Vec<String>>>;

struct Rig {
    folder: TempDir,
    endpoint: String,
    requests: Log,
    news: Log,
}

impl Rig {
    /// Its hub gives these answers in turn.
    fn new(answers: &'static [&'static str]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}/", listener.local_addr().unwrap());
        let requests = Log::default();
        let log = requests.clone();
        thread::spawn(move || {
            for (answer, stream) in answers.iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                log.lock().unwrap().push(head[0].clone());
                write!(stream, "HTTP/1.1 {answer}").unwrap();
            }
        });
        Self { folder: tempfile::tempdir().unwrap(), endpoint, requests, news: Log::default() }
    }

    fn hub(&self, download: bool) -> Hub {
        let news = self.news.clone();
        let announce = Arc::new(move |it: &str| news.lock().unwrap().push(it.into()));
        let settings = Settings { models: self.folder.path().into(), download, announce };
        Hub { settings, endpoint: self.endpoint.clone() }
    }

    fn fetch(&self, download: bool) -> Result<Vec<u8>, LoadError> {
        self.hub(download).file(Model::for_language(Language::English), &ABC)
    }
}

#[test]
fn many_at_once_download_a_file_once_and_announce_it() {
    let rig = Rig::new(&[GOOD, GOOD]);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(rig.fetch(true).unwrap(), b"abc"));
        }
    });
    assert_eq!(rig.fetch(false).unwrap(), b"abc");
    insta::assert_snapshot!(rig.requests.lock().unwrap().concat(), @"GET /sentence-transformers/all-MiniLM-L6-v2/resolve/1110a243fdf4706b3f48f1d95db1a4f5529b4d41/abc.bin HTTP/1.1");
    assert!(rig.news.lock().unwrap().iter().any(|it| it.starts_with("Downloading abc.bin")));
}

#[test]
fn a_wrong_or_broken_download_is_never_kept() {
    let rig = Rig::new(&[
        "200 OK\r\nContent-Length: 3\r\n\r\nabd",
        "200 OK\r\nContent-Length: 3\r\n\r\nab",
        FORBIDDEN,
    ]);
    assert!(matches!(rig.fetch(true), Err(LoadError::Altered(_))));
    assert!(matches!(rig.fetch(true), Err(LoadError::Interrupted(_))));
    assert!(matches!(rig.fetch(true), Err(LoadError::Refused(_))));
    assert!(matches!(rig.fetch(false), Err(LoadError::Missing(_))));
}

#[test]
fn a_damaged_file_is_refused_and_fetched_again() {
    let rig = Rig::new(&[GOOD, GOOD]);
    rig.fetch(true).unwrap();
    fs::write(rig.folder.path().join("all-MiniLM-L6-v2/abc.bin"), "abd").unwrap();
    assert!(matches!(rig.fetch(false), Err(LoadError::Altered(_))));
    assert_eq!(rig.fetch(true).unwrap(), b"abc");
}

#[test]
fn without_the_model_keywords_answer_and_say_so_having_asked_once() {
    let (rig, catalog) = (Rig::new(&[FORBIDDEN, FORBIDDEN]), Catalog::sample());
    let library = |finder| {
        Library::new(documents(&[ENGLISH]), Arc::new(finder), Arc::new(MemoryCache::default()))
    };
    let fallen = library(Finder::with_hub(rig.hub(true)));
    fallen.search("backups", 1);
    assert!(rig.requests.lock().unwrap().is_empty());

    let found = fallen.find(all_of(&catalog));
    assert_eq!(found.model, "keywords");
    insta::assert_snapshot!(found.limitations.concat(), @"The embedding model all-MiniLM-L6-v2 is not available (the model hub answered 403 Forbidden), so keywords were used in its place.");
    assert_eq!(found.controls, library(Finder::keywords()).find(all_of(&catalog)).controls);
    assert_eq!(fallen.find(all_of(&catalog)), found);
    assert_eq!(rig.requests.lock().unwrap().len(), 1);
    assert!(rig.news.lock().unwrap().last().unwrap().contains("To use it, put model.safetensors"));
}

mod outside_tools {
    use super::*;
    use crate::tests::with_models;

    #[test]
    #[ignore = "needs the embedding models"]
    fn similarities_match_full_precision_whatever_else_is_in_the_batch() {
        let texts = [
            "Backups are encrypted and kept for 35 days.",
            "We keep protected copies of our data.",
            "Os visitantes assinam o livro na recepção.",
            "Відвідувачі розписуються в журналі.",
        ]
        .map(|text| vec![text.to_owned()]);
        // From the same weights and tuning, in PyTorch: the first two, the last two, and the outer two.
        let references =
            [(Language::English, [0.475, 0.197, 0.032]), (Language::Other, [0.513, 0.480, 0.070])];
        for (language, reference) in references {
            let encoder = with_models().encoder(Model::for_language(language)).unwrap();
            let vectors = encoder.embed(&texts.each_ref()).unwrap().concat();
            for ((a, b), expected) in [(0, 1), (2, 3), (0, 3)].into_iter().zip(reference) {
                let got = vectors[a].cosine(&vectors[b]);
                assert!((got - expected).abs() < 0.02, "{language:?} {a} and {b}: {got}");
            }
            assert_eq!(encoder.embed(&[&texts[2]]).unwrap()[0][0], vectors[2]);

            let odd = vec![String::new(), "[SEP] </s> \u{0} word ".repeat(200), "Cut off.".into()];
            assert_eq!(encoder.embed(&[&odd]).unwrap()[0].len(), 3);
        }
    }

    /// A pool of one thread stands in for a common pool that is full.
    #[test]
    #[ignore = "needs the embedding models"]
    fn other_work_does_not_queue_behind_embedding() {
        let encoder = with_models().encoder(Model::for_language(Language::English)).unwrap();
        let text = vec!["Backups are encrypted and kept for 35 days. ".repeat(10)];
        let common = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let (report, reports) = std::sync::mpsc::channel();
        common.scope(|scope| {
            scope.spawn(|_| report.send("indexed").unwrap());
            encoder.embed(&[&text; 64]).unwrap();
            report.send("embedded").unwrap();
        });
        assert_eq!(reports.recv().unwrap(), "indexed");
    }
}
