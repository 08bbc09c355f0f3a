//! A firm's own Word file, as Word saves one.

use std::io::{Cursor, Write, read_to_string};

use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::dossier;
use crate::{Firm, Format, Logo, Template, render};

const W: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships""#;
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x04\0\0\0\x02\x08\x02\0\0\0";

/// A `|` ends a run.
fn paragraph(text: &str) -> String {
    let runs = text.split('|').map(|it| format!("<w:r><w:t>{it}</w:t></w:r><w:proofErr/>"));
    format!("<w:p>{}</w:p>", runs.collect::<String>())
}

fn relationships(targets: &[(&str, &str)]) -> String {
    let entry = |(kind, target): &(&str, &str)| {
        format!(r#"<Relationship Id="{kind}" Type="urn:any/{kind}" Target="{target}"/>"#)
    };
    format!("<Relationships>{}</Relationships>", targets.iter().map(entry).collect::<String>())
}

fn word_file(body: &str, padding: usize) -> Vec<u8> {
    let page = r#"<w:sectPr><w:footerReference w:type="default" r:id="footer"/></w:sectPr>"#;
    let heading = r#"<w:style w:styleId="Kop1"><w:name w:val="heading 1"/></w:style>"#;
    let parts = [
        ("[Content_Types].xml", "<Types/>".into()),
        ("_rels/.rels", relationships(&[("officeDocument", "/word/document2.xml")])),
        (
            "word/_rels/document2.xml.rels",
            relationships(&[("styles", "styles.xml"), ("footer", "f.xml")]),
        ),
        (
            "word/document2.xml",
            format!("<w:document {W}><w:body>{body}{page}</w:body></w:document>"),
        ),
        ("word/styles.xml", format!("<w:styles {W}>{heading}</w:styles>")),
        ("word/f.xml", format!("<w:ftr {W}>{}</w:ftr>", paragraph("{{firm}} {{logo}}"))),
        ("word/media/padding", " ".repeat(padding)),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A part of a draft report, and its words.
fn filled(body: &str, part: &str) -> (String, String) {
    let firm = Firm {
        name: Some("A & B".into()),
        marking: Some("Restricted".into()),
        logo: Some(Logo::read(PNG.into()).unwrap()),
        template: Some(Template::read(&word_file(body, 0)).unwrap()),
        ..Firm::default()
    };
    let mut dossier = dossier();
    dossier.scope.organization = "Café <{{firm}}>".into();
    dossier.gaps.as_mut().unwrap().approved = false;
    let file = render(&dossier, &firm, Format::Docx).unwrap().remove(0).bytes;
    let xml =
        read_to_string(ZipArchive::new(Cursor::new(file)).unwrap().by_name(part).unwrap()).unwrap();
    let tree = roxmltree::Document::parse(&xml).unwrap();
    let words = tree.descendants().filter(|it| it.is_text()).filter_map(|it| it.text()).collect();
    (xml.clone(), words)
}

#[test]
fn a_placeholder_is_filled_in_however_word_has_split_it() {
    for text in [
        "é {{organization}} by {{firm}}.",
        "é {|{ Organ|ization }|} by {{fi||rm}}|.",
        "é |{{organization}} by {|{firm}}.",
    ] {
        let (_, words) = filled(&paragraph(text), "word/document2.xml");
        assert!(words.starts_with("é Café <{{firm}}> by A & B.Prepared by"), "{text}: {words}");
    }
}

#[test]
fn the_content_stands_where_the_template_says_and_in_its_styles() {
    let body = ["Front", "{{con|tent}}", "Back"].map(paragraph).concat();
    let (xml, words) = filled(&body, "word/document2.xml");
    assert!(words.starts_with("FrontPrepared by") && words.ends_with("Back"), "{words}");
    assert!(xml.contains(r#"w:val="Kop1""#) && !xml.contains("Heading1"));
    let (styles, _) = filled(&body, "word/styles.xml");
    assert!(styles.contains("TableText") && styles.matches("heading 1").count() == 1);
}

#[test]
fn a_template_cannot_hide_a_draft_or_the_marking() {
    let (xml, words) = filled("", "word/f.xml");
    assert!(words.starts_with("A & B DRAFT") && words.ends_with("Restricted"), "{words}");
    assert!(xml.contains(r#"cx="576000" cy="288000""#));
    let cover = "<w:p><w:pPr><w:sectPr><w:titlePg/></w:sectPr></w:pPr></w:p>";
    for footer in ["word/attesta-cover-footer.xml", "word/attesta-footer.xml"] {
        assert!(filled(cover, footer).1.starts_with("DRAFT"));
    }
    assert!(filled("", "word/_rels/f.xml.rels").0.contains("attesta-logo.png"));
}

#[test]
fn a_template_that_cannot_be_used_is_refused_with_the_cause() {
    let in_a_cell =
        format!("<w:tbl><w:tr><w:tc>{}</w:tc></w:tr></w:tbl>", paragraph("{{content}}"));
    for (file, cause) in [
        (b"%PDF-1.7".to_vec(), "it is no DOCX file"),
        (super::file(&dossier(), Format::Xlsx), "it is no DOCX file"),
        (word_file("<w:p>", 0), "word/document2.xml is damaged"),
        (word_file(&paragraph("{{cli|ent}}"), 0), "{{client}} is no placeholder"),
        (word_file(&in_a_cell, 0), "outside any table"),
        (word_file("", 50 << 20), "it unpacks to over 50 MiB"),
    ] {
        let said = Template::read(&file).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
    assert!(Template::read(&word_file("", 49 << 20)).is_ok());
}
