//! Guards the figures in docs/search.md, on three companies' labelled policies.

use attesta_catalog::Aliases;

use super::*;
use crate::{
    Cache,
    evaluation::{Labels, evaluate},
};

const MAIN: [(&str, &str); 3] =
    [("comply", "labels.json"), ("datica", "labels.json"), ("jupiterone", "labels.json")];
const FURTHER: [(&str, &str); 3] = [
    ("jupiterone", "labels.hipaa.json"),
    ("jupiterone", "labels.iso27002-2013.json"),
    ("jupiterone", "labels.cis8.json"),
];

fn data() -> PathBuf {
    env::var_os("ATTESTA_TEST_DATA").expect("ATTESTA_TEST_DATA names the test data").into()
}

struct Bench {
    catalog: Catalog,
    finder: Arc<Finder>,
    cache: Arc<dyn Cache>,
}

impl Bench {
    fn new(finder: Arc<Finder>) -> Self {
        let workbook = fs::read(data().join("scf/scf-2022.3.xlsx")).unwrap();
        let catalog = Catalog::import(&workbook).unwrap();
        Self { catalog, finder, cache: Arc::new(MemoryCache::default()) }
    }

    fn find(&self, documents: Vec<Document>) -> Found {
        Library::new(documents, self.finder.clone(), self.cache.clone()).find(all_of(&self.catalog))
    }

    /// The mean nDCG@10 and AUROC, with each framework chosen by its column's header.
    fn scores(&self, sets: [(&str, &str); 3]) -> (f64, f64) {
        let (mut ndcg, mut auroc) = (0.0, 0.0);
        for (company, file) in sets {
            let set = data().join("policies").join(company);
            let labels = Labels::parse(&fs::read(set.join(file)).unwrap()).unwrap();
            let frameworks =
                &[self.catalog.framework(&labels.framework, &Aliases::builtin()).unwrap()];
            let question = Question { frameworks, ..all_of(&self.catalog) };
            let documents = folder(set.join("docs"));
            let got = evaluate(&labels, &documents, &self.finder, &self.cache, question).unwrap();
            println!("{company} {file}: nDCG@10 {:.3}, AUROC {:.3}", got.ndcg_at_10, got.auroc);
            assert_eq!((got.answered, got.limitations), (got.requirements, vec![]));
            ndcg += got.ndcg_at_10 / 3.0;
            auroc += got.auroc / 3.0;
        }
        (ndcg, auroc)
    }
}

#[track_caller]
fn assert_at_least((ndcg, auroc): (f64, f64), floor: (f64, f64)) {
    assert!(ndcg >= floor.0 && auroc >= floor.1, "nDCG@10 {ndcg:.3}, AUROC {auroc:.3}");
}

#[test]
#[ignore = "needs ATTESTA_TEST_DATA"]
fn keywords_keep_their_figures() {
    let bench = Bench::new(Arc::new(Finder::keywords()));
    assert_at_least(bench.scores(MAIN), (0.61, 0.61));
    assert_at_least(bench.scores(FURTHER), (0.59, 0.6));
    assert_eq!(evidenced(&bench.find(documents(&[RECIPES]))), [] as [&ControlEvidence; 0]);
}

mod outside_tools {
    use super::*;

    /// The SCF's control for each of the twelve rules.
    const SCF_RULES: [&str; 12] = [
        "BCD-11", "IAC-06", "HRS-04", "SAT-02", "IRO-02", "PES-06", "VPM-06", "CRY-05", "TPM-04.1",
        "HRS-09", "PRI-06", "AST-02",
    ];

    #[test]
    #[ignore = "needs ATTESTA_TEST_DATA and the embedding models"]
    fn the_models_keep_their_figures() {
        let bench = Bench::new(with_models());
        assert_at_least(bench.scores(MAIN), (0.7, 0.735));
        assert_at_least(bench.scores(FURTHER), (0.665, 0.715));

        for language in [ENGLISH, PORTUGUESE, UKRAINIAN] {
            let rules = documents(&[language]);
            let missed = missed(&bench.find(rules.clone()), SCF_RULES, &rules);
            assert!(missed.len() <= 2, "{missed:?}");
        }
        let recipes = bench.find(documents(&[RECIPES, TRANSLATED_RECIPES]));
        assert_eq!(evidenced(&recipes), [] as [&ControlEvidence; 0]);
    }
}
