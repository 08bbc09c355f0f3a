//! Finding with the real models, against the sample catalog.

use std::{
    collections::HashMap,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use attesta_domain::{
    artifact::RequirementId,
    catalog::{Framework, Requirement},
};

use super::*;
use crate::Cache;

/// Records whose entries are saved.
#[derive(Default)]
struct Watched {
    cache: MemoryCache,
    saved: Mutex<Vec<Hash>>,
}

impl Watched {
    fn take(&self) -> Vec<Hash> {
        std::mem::take(&mut self.saved.lock().unwrap())
    }
}

impl Cache for Watched {
    fn load(&self, kind: &str, owners: &[Hash]) -> HashMap<Hash, Vec<u8>> {
        self.cache.load(kind, owners)
    }

    fn save(&self, kind: &str, entries: Vec<(Hash, Vec<u8>)>) {
        self.saved.lock().unwrap().extend(entries.iter().map(|&(owner, _)| owner));
        self.cache.save(kind, entries);
    }
}

#[test]
#[ignore = "needs the embedding models"]
fn three_languages_match_the_english_catalog_and_recipes_do_not() {
    let (catalog, finder, cache) =
        (Catalog::sample(), with_models(), Arc::new(MemoryCache::default()));
    let find =
        |documents| Library::new(documents, finder.clone(), cache.clone()).find(all_of(&catalog));
    for (language, model) in
        [(ENGLISH, "all-MiniLM"), (PORTUGUESE, "multilingual"), (UKRAINIAN, "multilingual")]
    {
        let rules = documents(&[language]);
        let found = find(rules.clone());
        assert!(found.model.contains(model) && found.limitations.is_empty(), "{found:?}");
        let missed = missed(&found, RULES, &rules);
        assert!(missed.len() <= 1, "{missed:?}");
        assert!(evidenced(&found).len() <= 24, "{} of 46", evidenced(&found).len());
    }

    let recipes = find(documents(&[RECIPES, TRANSLATED_RECIPES]));
    assert!(
        recipes.controls.iter().all(|it| it.citations.is_empty() && it.confidence.value() == 0.0)
    );

    let mixed = find(documents(&[ENGLISH, UKRAINIAN, RECIPES]));
    assert_eq!(mixed.model, "keywords + all-MiniLM-L6-v2 + paraphrase-multilingual-MiniLM-L12-v2");
    let backups = &mixed.controls.iter().find(|it| it.id == RULES[0]).unwrap().citations;
    let mut cited: Vec<_> = backups.iter().take(2).map(|it| it.document.as_str()).collect();
    cited.sort_unstable();
    assert_eq!(cited, ["1.md", "13.md"]);
}

#[test]
#[ignore = "needs the embedding models"]
fn a_requirement_is_surer_with_its_rule_and_surer_still_with_a_heading() {
    let (catalog, finder, cache) =
        (Catalog::sample(), with_models(), Arc::new(MemoryCache::default()));
    let row =
        Requirement { id: "1".into(), controls: vec![RULES[0].into()], ..Requirement::default() };
    let frameworks =
        &[Framework { id: "x".into(), requirements: vec![row], ..Framework::default() }];
    let requirements = &[RequirementId { framework: "x".into(), id: "1".into() }];
    let question = Question { frameworks, requirements, ..all_of(&catalog) };
    let confidence = |first: &str| {
        let mut files = documents(&[ENGLISH]);
        files[0] = document(1, "1.md", first.as_bytes());
        Library::new(files, finder.clone(), cache.clone()).find(question).requirements[0]
            .confidence
            .value()
    };
    let rule = "Production data is backed up every night, and the copies are kept off site.";
    let texts = [
        "Visitors wear a badge.".into(),
        format!("# Notes\n\n{rule}"),
        format!("# Backups\n\n{rule}"),
    ];
    let [absent, mentioned, headed] = texts.map(|text: String| confidence(&text));
    assert!(
        absent < mentioned.min(0.5) && mentioned.max(0.5) < headed,
        "{absent} {mentioned} {headed}"
    );
}

#[test]
#[ignore = "needs the embedding models"]
fn a_search_stopped_while_embedding_keeps_only_whole_documents() {
    let (catalog, cache) = (Catalog::sample(), Arc::new(Watched::default()));
    let stop = Arc::new(AtomicBool::new(false));
    let stopper = stop.clone();
    let finder = with_models_telling(move |news| {
        stopper.fetch_or(news.contains("passages"), Ordering::Relaxed);
    });
    let long: String = (0..300).map(|it| format!("# Rule {it}\n\nKeep the logs.\n\n")).collect();
    let files = vec![documents(&[ENGLISH]).remove(0), document(2, "long.md", long.as_bytes())];
    let (short, long) = (files[0].sha256, files[1].sha256);
    let library = Library::new(files, finder, cache.clone());
    assert_eq!(library.find_until(all_of(&catalog), &stop), None);
    assert_eq!(cache.take().last(), Some(&short));
    assert!(library.find(all_of(&catalog)).limitations.is_empty());
    assert_eq!(cache.take(), [long]);
}

#[test]
#[ignore = "needs the embedding models"]
fn nothing_is_embedded_twice() {
    let (catalog, finder, cache) = (Catalog::sample(), with_models(), Arc::new(Watched::default()));
    let find = |documents: &[Document], finder: &Arc<Finder>| {
        Library::new(documents.to_vec(), finder.clone(), cache.clone()).find(all_of(&catalog))
    };
    let mut rules = documents(&[ENGLISH]);
    let first = find(&rules[..11], &finder);
    let mut saved = cache.take();
    saved.dedup();
    let owners =
        [catalog.reference().hash].into_iter().chain(rules[..11].iter().map(|it| it.sha256));
    assert_eq!(saved, owners.collect::<Vec<_>>());

    let empty = tempfile::tempdir().unwrap();
    let announce = Arc::new(|news: &str| panic!("the cache should do, but: {news}"));
    let no_model = Finder::new(Settings { models: empty.path().into(), download: false, announce });
    assert_eq!(find(&rules[..11], &Arc::new(no_model)), first);

    find(&rules, &finder);
    assert_eq!(cache.take(), [rules[11].sha256]);

    // The same file with another text, as when a person describes a scan anew.
    rules[0].text = document(0, "scan.md", b"A photo of the badge reader at the office door.").text;
    find(&rules, &finder);
    assert_eq!(cache.take(), [rules[0].sha256]);
}
