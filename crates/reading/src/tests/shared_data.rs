use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use attesta_domain::artifact::DocumentKind;
use serde::Deserialize;

use crate::clean::collapse;
use crate::{Block, Role, Unreadable, extract, gather, profile};

#[derive(Deserialize)]
struct Expected {
    pages: Option<u32>,
    has_text_layer: Option<bool>,
    phrases: Vec<Phrase>,
}

#[derive(Debug, Deserialize)]
struct Phrase {
    text: String,
    page: Option<u32>,
    sheet: Option<String>,
    cell: Option<String>,
    #[serde(default)]
    in_table: bool,
}

impl Phrase {
    fn is_in(&self, block: &Block) -> bool {
        let cell = self.sheet.as_ref().zip(self.cell.as_ref()).map(|(s, c)| format!("{s}!{c}"));
        block.text.contains(&self.text)
            && block.page == self.page
            && block.cell_of(&self.text) == cell
            && (block.role == Role::TableRow || !self.in_table)
    }
}

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ATTESTA_TEST_DATA").expect("ATTESTA_TEST_DATA is set"))
        .join(path)
}

#[test]
#[ignore = "needs ATTESTA_TEST_DATA"]
fn every_phrase_is_found_in_its_place() {
    let expected: BTreeMap<String, Expected> =
        serde_json::from_slice(&fs::read(data("files/expected.json")).unwrap()).unwrap();
    assert!(!expected.is_empty());
    for (name, expected) in expected {
        let read = extract(&name, &fs::read(data("files").join(&name)).unwrap());
        if expected.has_text_layer == Some(false) {
            assert_eq!(read, Err(Unreadable::Scan), "{name}");
            continue;
        }
        let read = read.unwrap();
        assert_eq!((read.pages, &read.warning), (expected.pages, &None), "{name}");
        for phrase in expected.phrases {
            assert!(read.blocks.iter().any(|block| phrase.is_in(block)), "{name}: {phrase:?}");
        }
        let profile = profile(&name, &read);
        assert_eq!(profile.instruction, None, "{name}");
        assert_ne!(profile.kind, DocumentKind::Record, "{name}");
    }
}

#[test]
#[ignore = "needs ATTESTA_TEST_DATA"]
fn policies_are_quoted_verbatim_and_raise_no_false_alarm() {
    let sets =
        ["comply", "datica", "jupiterone"].map(|set| data("policies").join(set).join("docs"));
    for file in gather(&sets).unwrap() {
        let (name, bytes) = (file.name, file.contents.unwrap().bytes().unwrap().into_owned());
        let (read, source) =
            (extract(&name, &bytes).unwrap(), collapse(str::from_utf8(&bytes).unwrap()));
        for block in &read.blocks {
            assert!(source.contains(&block.text), "{name}: {}", block.text);
        }
        // These have no dates of their own, but they cite laws that do.
        let profile = profile(&name, &read);
        assert_eq!((profile.instruction, profile.date), (None, None), "{name}");
        assert_ne!(profile.kind, DocumentKind::Record, "{name}");
    }
}
