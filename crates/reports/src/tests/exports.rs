use std::io::{Cursor, read_to_string};

use attesta_domain::{
    artifact::{Finding, Status},
    earlier::EarlierResults,
    views::Dossier,
};
use calamine::{Reader, Xlsx};

use super::dossier;
use crate::{Edition, Firm, Format, Logo, charts, export, render};

fn words(markup: &str) -> String {
    let texts = markup.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
    quick_xml::escape::unescape(&texts.collect::<Vec<_>>().join(" ")).unwrap().into()
}

/// What a reader sees in the HTML and the DOCX with their annex, and in the workbook.
fn texts(dossier: &Dossier) -> [String; 3] {
    let edition = Edition { firm: Firm::NONE, annex: true };
    let file = |dossier, format| render(dossier, edition, format).unwrap().remove(0).bytes;
    let html = String::from_utf8(file(dossier, Format::Html)).unwrap();
    let mut docx = zip::ZipArchive::new(Cursor::new(file(dossier, Format::Docx))).unwrap();
    let docx = read_to_string(docx.by_name("word/document.xml").unwrap()).unwrap();
    let sheets = Xlsx::new(Cursor::new(file(dossier, Format::Xlsx))).unwrap().worksheets();
    let cells = sheets.iter().flat_map(|(_, sheet)| sheet.used_cells());
    let cells: Vec<_> = cells.map(|cell| cell.2.to_string()).collect();
    [words(&html), words(&docx), cells.join(" ")]
}

#[test]
fn every_format_has_the_same_rows_and_figures_in_natural_order() {
    for text in texts(&dossier()) {
        assert!(text.contains("7 of 10 (70%)") && text.contains("0 of 5 (not judged)"));
        assert!((1..=15).all(|number| text.contains(&format!("AC-{number} "))));
        assert!(text.find("A.5.2").unwrap() < text.find("A.5.10").unwrap());
        assert!(text.find("AC-9 ").unwrap() < text.find("AC-10 ").unwrap());
        assert!(text.contains("Open again") && !text.contains("Risk accepted"));
    }
}

#[test]
fn pasted_text_keeps_its_words_and_stays_text() {
    for text in texts(&dossier()) {
        assert!(!text.contains(['\u{b}', '\u{1}']));
        assert!(crate::text::one_line(&text).contains("=1+1 first second <b>&third"));
    }
}

#[test]
fn only_an_unapproved_artifact_is_marked_as_a_draft() {
    let mut dossier = dossier();
    assert!(texts(&dossier).iter().all(|text| !text.contains("DRAFT")));
    dossier.gaps.as_mut().unwrap().approved = false;
    for text in texts(&dossier) {
        assert!(text.contains("DRAFT") && text.contains("Not yet approved: Gap analysis."));
    }
}

#[test]
fn the_html_shows_the_firm_and_loads_nothing() {
    let logo = Logo { media_type: "image/png", bytes: b"png".into(), width: 1, height: 1 };
    let [name, assessor, marking] = ["A & B", "Lead", "</style>"].map(|it| Some(it.into()));
    let firm = Firm { name, assessor, marking, logo: Some(logo), ..Firm::default() };
    let html = render(&dossier(), &firm, Format::Html).unwrap().remove(0).bytes;
    let html = String::from_utf8(html).unwrap();
    assert!(html.contains(r#"<img alt="A &amp; B" src="data:image/png;base64,cG5n">"#));
    assert!(html.contains("<dt>Assessor</dt><dd>Lead</dd>") && html.contains("&lt;/style&gt;"));
    assert_eq!(html.matches("</style>").count(), 1);
}

#[test]
fn exports_are_repeatable_and_need_no_artifact() {
    assert!(export(&dossier(), Firm::NONE).unwrap() == export(&dossier(), Firm::NONE).unwrap());
    let paths: Vec<_> =
        export(&Dossier::default(), Firm::NONE).unwrap().into_iter().map(|it| it.path).collect();
    assert_eq!(paths, ["report.html", "report.docx", "assessment.xlsx", "assessment.json"]);
}

#[test]
fn the_report_compares_an_earlier_assessment() {
    let statuses = vec![Finding { id: "AC-1".into(), status: Status::NotMet }];
    let score = statuses.iter().map(|it| it.status).collect();
    let earlier = Some(EarlierResults { statuses, score, ..Default::default() });
    for text in &texts(&Dossier { earlier, ..dossier() })[..2] {
        assert!(
            text.contains("0 of 1 (0%)") && text.contains("Judged differently now: 1 control.")
        );
    }
}

#[test]
fn a_chart_states_its_figures_and_has_no_inline_style() {
    let svg = charts::readiness_by_domain(&dossier().gaps.unwrap().body);
    assert!(svg.contains("<desc>Access: 7 of 10 (70%).</desc>") && !svg.contains("style"));
}
