use std::{env, fs, path::PathBuf, sync::Arc};

use attesta_catalog::Catalog;
use serde_json::json;

use super::fixture::Run;

#[tokio::test]
#[ignore = "needs the SCF workbooks in ATTESTA_TEST_DATA"]
async fn a_whole_real_catalog_passes_the_shipped_limits_and_redaction_unchanged() {
    let data = env::var_os("ATTESTA_TEST_DATA").expect("ATTESTA_TEST_DATA names the data folder");
    let paths = fs::read_dir(PathBuf::from(data).join("scf")).unwrap().map(|it| it.unwrap().path());
    let workbooks: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "xlsx")).collect();
    assert!(!workbooks.is_empty());
    let mut run = Run::of("newcomer");
    for path in workbooks {
        run.catalog = Arc::new(Catalog::import(&fs::read(&path).unwrap()).unwrap());
        let answer = run.ask("scf_control_lookup", json!({ "maturity": true })).await.unwrap();
        let current: Vec<_> = run.catalog.controls().iter().filter(|it| !it.deprecated).collect();
        assert!(answer.output["controls"] == json!(current), "{}", path.display());
    }
}
