use std::io::{Cursor, read_to_string};

use attesta_domain::{
    artifact::{Finding, Status},
    earlier::EarlierResults,
    views::Dossier,
};
use calamine::{Reader, Xlsx};

use super::{dossier, file};
use crate::{Format, charts, export};

fn words(markup: &str) -> String {
    let texts = markup.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
    quick_xml::escape::unescape(&texts.collect::<Vec<_>>().join(" ")).unwrap().into()
}

/// What a reader sees in the HTML, the DOCX and the workbook.
fn texts(dossier: &Dossier) -> [String; 3] {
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
        assert!(text.contains("7 of 10 (70%)") && text.contains("5 of 5 (100%)"));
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
fn unjudged_controls_are_called_out_only_where_no_written_summary_does_it() {
    let mut dossier = dossier();
    let gaps = &mut dossier.gaps.as_mut().unwrap().body;
    gaps.controls[0].status = Status::RequiresValidation;
    gaps.rescore();
    let callouts = |dossier: &Dossier| texts(dossier)[0].matches("have no judgement").count();
    assert_eq!(callouts(&dossier), 0);
    assert_eq!(callouts(&Dossier { report: None, ..dossier }), 1);
}

#[test]
fn exports_are_repeatable_and_need_no_artifact() {
    assert!(export(&dossier()).unwrap() == export(&dossier()).unwrap());
    let paths: Vec<_> =
        export(&Dossier::default()).unwrap().into_iter().map(|it| it.path).collect();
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
