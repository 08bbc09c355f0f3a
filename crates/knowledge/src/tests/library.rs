//! The inventory, keyword search, and verifying quotes.

use attesta_domain::artifact::Citation;
use attesta_reading::{Block, Extraction, Role};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;

const POLICY: &str = "# Access policy\n\n## Joiners\n\nThe owner approves it. Accounts are \
    authorised by a ticket.\n\n## Leavers\n\nThe owner approves it. Badges go back to reception.";

fn claim(document: &str, quote: &str) -> Citation {
    Citation { document: document.into(), quote: quote.into(), ..Citation::default() }
}

fn of_blocks(blocks: Vec<Block>) -> Document {
    let text = Ok(Arc::new(Extraction { blocks, ..Extraction::default() }));
    Document { id: DocumentId(1), name: "a".into(), sha256: Hash::default(), text }
}

#[test]
fn a_copy_is_listed_but_searched_once_and_an_unreadable_file_keeps_its_cause() {
    let locked = Document { text: Err("it has a password".into()), ..document(3, "c.md", b"c") };
    let copy = document(2, "b.md", POLICY.replace('\n', "\r\n").as_bytes());
    let library = by_keywords(vec![document(1, "a.md", POLICY.as_bytes()), copy, locked]);
    let inventory = library.inventory();
    let listed: Vec<_> =
        inventory.iter().map(|it| (it.same_text_as, it.unreadable.as_deref())).collect();
    assert_eq!(
        listed,
        [(None, None), (Some(DocumentId(1)), None), (None, Some("it has a password"))]
    );
    assert_eq!(library.search("badge", 10).len(), 1);
    assert!(library.verify(&claim("b.md", "Badges go back")).is_some());
}

#[test]
fn search_quotes_the_sentence_in_any_inflection_or_spelling() {
    let library = by_keywords(vec![document(1, "a.md", POLICY.as_bytes())]);
    let hits = library.search("AUTHORIZATION", 10);
    let hits: Vec<_> = hits.iter().map(|it| (it.location.as_str(), it.quote.as_str())).collect();
    assert_eq!(hits, [("Access policy › Joiners", "Accounts are authorised by a ticket.")]);
    for nothing in ["zeppelin", "the it by are to", "", "?!"] {
        assert_eq!(library.search(nothing, 10), []);
    }
    assert_eq!(library.search("owner", 1).len(), 1);
    assert_eq!(by_keywords(documents(&[UKRAINIAN])).search("СУДИМІСТЬ", 5)[0].document, "3.md");
}

#[test]
fn verifying_forgives_whitespace_and_nothing_else() {
    let library = by_keywords(vec![document(7, "a.md", POLICY.as_bytes())]);
    let verified = library.verify(&claim("a.md", " Badges\u{a0}go\n back ")).unwrap();
    assert_eq!((verified.document_id, verified.quote.as_str()), (DocumentId(7), "Badges go back"));
    assert_eq!(verified.location, "Access policy › Leavers");
    for wrong in ["badges go back", "Badges goback", "Badges back", "a ticket. Leavers", "", " "] {
        assert_eq!(library.verify(&claim("a.md", wrong)), None, "{wrong}");
    }
    let by_id = Citation { document_id: DocumentId(7), ..claim("", "Badges") };
    assert_eq!(library.verify(&by_id).unwrap().document, "a.md");
    assert_eq!(library.verify(&Citation { document: "other.md".into(), ..by_id }), None);
}

#[test]
fn a_repeated_quote_stays_where_it_was_cited() {
    let library = by_keywords(vec![document(1, "a.md", POLICY.as_bytes())]);
    let at = |location: &str| Citation {
        location: location.into(),
        ..claim("a.md", "The owner approves it.")
    };
    assert_eq!(library.locate(&at("Access policy › Leavers")), Some(4));
    assert_eq!(library.locate(&at("page 99")), Some(2));
}

#[test]
fn a_location_is_the_cell_or_page_and_never_empty() {
    let block = |text: &str| Block { text: text.into(), ..Block::default() };
    let library = by_keywords(vec![of_blocks(vec![
        block("alpha"),
        Block { page: Some(3), ..block("beta") },
        Block { cell: Some("Review!C9".into()), ..block("gamma") },
    ])]);
    let place = |word| library.search(word, 1).remove(0).location;
    assert_eq!(["alpha", "beta", "gamma"].map(place), ["paragraph 1", "page 3", "Review!C9"]);
}

#[test]
fn a_quote_from_a_sheet_is_placed_in_its_own_cell() {
    let sheet = b"Item,Note\nLaptops,Disks are encrypted\nBadges,Returned on the last day";
    let library = by_keywords(vec![document(1, "a.csv", sheet)]);
    let place = |quote| library.verify(&claim("a.csv", quote)).unwrap().location;
    assert_eq!(["the last day", "Laptops | Disks"].map(place), ["B3", "A2:B2"]);
}

#[test]
fn the_texts_to_embed_are_the_catalogs_then_passages_sentences_and_headings() {
    let catalog = Catalog::sample();
    let texts =
        by_keywords(vec![document(1, "a.md", POLICY.as_bytes())]).texts_to_embed(all_of(&catalog));
    assert!(texts[0].starts_with(&catalog.controls()[0].title));
    let last = "Access policy. Leavers. The owner approves it. Badges go back to reception.";
    let after = &texts[texts.iter().position(|it| it == last).unwrap() + 1..];
    assert_eq!(after[3..], ["Badges go back to reception.", "Access policy", "Joiners", "Leavers"]);
}

#[test]
fn a_stopped_search_gives_nothing_and_spoils_nothing() {
    let (catalog, library) = (Catalog::sample(), || by_keywords(documents(&[ENGLISH])));
    let stopped = library();
    assert_eq!(stopped.find_until(all_of(&catalog), &true.into()), None);
    assert_eq!(stopped.find(all_of(&catalog)), library().find(all_of(&catalog)));
}

#[test]
fn a_table_is_found_by_its_columns_and_quoted_by_its_rows() {
    let table =
        b"| Supplier | Service | Assurance report |\n|-|-|-|\n| Hosting firm | Servers | Clean |";
    let library = by_keywords(vec![document(1, "a.md", table)]);
    assert_eq!(library.search("assurance", 1)[0].quote, "Hosting firm | Servers | Clean");
}

#[test]
fn whatever_the_text_every_citation_verifies_as_it_stands() {
    let long = "x".repeat(3000);
    let pieces = [
        "backup",
        "Access",
        "security policy",
        ".",
        ". ",
        "?",
        "\n",
        " | ",
        "a.",
        "é",
        "резервні",
        "数据。",
        "\u{a0}",
        "1.2",
        &long,
    ];
    let roles = [
        Role::Heading(1),
        Role::Heading(3),
        Role::Paragraph,
        Role::ListItem,
        Role::TableRow,
        Role::TableRow,
    ];
    let (catalog, finder) = (Catalog::sample(), Arc::new(Finder::keywords()));
    let (mut rng, mut checked) = (StdRng::seed_from_u64(1), 0);
    for _ in 0..40 {
        let blocks = (0..rng.random_range(0..8)).map(|_| {
            let words: Vec<_> =
                (0..rng.random_range(0..40)).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
            Block {
                text: words.join(" "),
                role: *roles.choose(&mut rng).unwrap(),
                ..Block::default()
            }
        });
        let documents = vec![of_blocks(blocks.collect())];
        let library = Library::new(documents, finder.clone(), Arc::new(MemoryCache::default()));
        let found = library.find(all_of(&catalog)).controls.into_iter().flat_map(|it| it.citations);
        for citation in found.chain(library.search("backup резервні", 5)) {
            let verified = library.verify(&citation).expect("a citation verifies");
            assert!(verified.quote.split_whitespace().eq(citation.quote.split_whitespace()));
            assert_eq!(verified.location, citation.location);
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}
