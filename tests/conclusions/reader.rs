//! A Markdown document reads as its words, and can still be cited from its source.

use attesta_reports::{Look, stretches};

use crate::decisions::client::Firm;

fn shown(source: &str, name: &str, is_table_row: bool) -> String {
    let (mut words, mut start) = (String::new(), 0);
    for (end, look) in stretches(source, name, is_table_row) {
        words += match &look {
            Look::Instead(other) => other,
            _ => &source[start..end],
        };
        start = end;
    }
    assert_eq!(start, source.len(), "all of {source:?} is on the page");
    words
}

#[test]
fn markup_is_hidden_and_every_word_is_shown() {
    for (source, words) in [
        (
            "1. **Owners** see [the _list_](/a) of `root` users",
            "1. Owners see the list of root users",
        ),
        (
            "R&amp;D &amp;&amp; Bü\\*ro<br>by <Name> of [Company]",
            "R&D && Bü*ro by <Name> of [Company]",
        ),
        ("<li><strong>Data</strong> in [the form][form]", " Data in the form"),
        ("# user_id 2 * 3", "# user_id 2 * 3"),
        ("", ""),
    ] {
        assert_eq!(shown(source, "policy.md", false), words);
    }
    assert_eq!(shown("**High** | 7 days", "policy.md", true), "High · 7 days");
    assert_eq!(shown("2 **3** [a](b)", "scan.pdf", false), "2 **3** [a](b)");
}

#[test]
fn the_page_keeps_the_source_under_what_it_shows() {
    let firm = Firm::local();
    firm.attesta.write("own/keys.md", "# Keys\n\n**Owners** see <i>[the list](/a)</i> of <Name>.");
    let job = firm.attesta.json(&["assess", "own", "--framework", "nist-csf"]);
    let mut case = firm.at("soa");
    case.id = job["id"].as_str().unwrap().parse().unwrap();
    let page = case.page("/documents/d1");
    let passage = page.split(r#"<p class="text">"#).nth(2).unwrap().split("</p>").next().unwrap();
    assert!(passage.contains("<span hidden>**</span></span><strong>Owners</strong>"), "{passage}");
    let source = crate::lifecycle::support::markup_text(passage, &[]).replace("&#x2f;", "/");
    assert_eq!(source.trim(), "**Owners** see <i>[the list](/a)</i> of <Name>.");
}
