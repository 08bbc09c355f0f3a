//! Each of these went wrong for users of a similar product.

use attesta_domain::views::Dossier;
use attesta_reports::{Firm, Format};
use attesta_testkit::{Attesta, repository};
use serde_json::{Value, json};

use super::{
    next_year::last_year,
    support::{Job, column, list, markup_text, row, text, write_catalog},
};

/// At the gaps gate, with a control `KEY-n` for each cell of requirements.
fn mapped<'a>(attesta: &'a Attesta, requirements: &[&str]) -> Job<'a> {
    let rows = (1..).zip(requirements).map(|(n, ids)| format!("KEY-{n:02}|Door {n} locks.|{ids}"));
    let catalog = write_catalog(attesta, "2025.1", &rows.collect::<Vec<_>>());
    Job::under_local_law(attesta, &catalog, &[]).up_to("gaps")
}

fn under_annex_a<'a>(attesta: &'a Attesta, more: &[&str]) -> Job<'a> {
    let rows = ["KEY-01|Doors lock.||5.10 7.1 7.7 7.9", "KEY-02|Guards patrol.||5.2 7.10 7.14"];
    let catalog = write_catalog(attesta, "2025.1", &rows);
    Job::assess(
        attesta,
        &[&["docs", "--catalog", &catalog, "--framework", "iso-27001"], more].concat(),
    )
}

/// Gives `KEY-1` the first status, and so on.
fn decided(job: &Job, statuses: &[&str]) -> Value {
    let row = |(n, status)| format!("KEY-{n:02},{status},Found {status},\n");
    let rows = (1..).zip(statuses).map(row);
    job.decide(&rows.collect::<String>())
}

#[test]
fn a_reason_pasted_from_word_with_a_vertical_tab_is_kept_in_every_export() {
    let attesta = Attesta::local();
    let job = mapped(&attesta, &["1"]);
    job.decide("KEY-01,not_met,Unlocked\u{b}overnight,");
    let export = job.closed().export();
    let (json, oscal) =
        (export.read("assessment.json"), export.read("oscal/assessment-results.json"));
    assert!([&json, &oscal].iter().all(|it| serde_json::from_str::<Value>(it).is_ok()));
    assert!(!export.docx_xml().contains('\u{b}'), "XML forbids it");
    for whole in [export.html(), export.docx(), export.xlsx(), json, oscal] {
        let between =
            whole.split_once("Unlocked").and_then(|(_, rest)| rest.split_once("overnight"));
        assert!(between.is_some_and(|(it, _)| (1..=6).contains(&it.len())), "{whole}");
    }
}

#[test]
fn a_5_2_comes_before_a_5_10_everywhere() {
    let attesta = Attesta::local();
    let job = under_annex_a(&attesta, &[]).up_to("gaps");
    // Findings come worst first, so A.5.2's control is the worse.
    decided(&job, &["partially_met", "not_met"]);
    let job = job.closed();
    let (export, shown) = (job.export(), |it| attesta.text(&["show", &job.id, it]));
    // Requests come by subject, the most pressing first.
    let sheets = export.sheets().into_iter().filter(|(name, _)| name != "Evidence requests");
    let workbook = sheets.flat_map(|(_, rows)| rows.concat()).collect::<Vec<_>>().join(" ");
    let exports = [export.read("assessment.json"), export.html(), export.docx(), workbook];
    for (place, whole) in exports.iter().chain(&["mappings", "soa"].map(shown)).enumerate() {
        let words = whole.split(|it: char| !it.is_ascii_alphanumeric() && it != '.');
        let mut ids: Vec<_> = words.filter(|word| ["A.5.2", "A.5.10"].contains(word)).collect();
        ids.dedup();
        assert!(
            !ids.is_empty() && ids.chunks(2).all(|it| it == ["A.5.2", "A.5.10"]),
            "{place}: {ids:?}"
        );
    }
}

#[test]
fn all_six_controls_of_one_requirement_count_in_any_order() {
    let attesta = Attesta::local();
    let rows = [4, 1, 6, 3, 5, 2].map(|n| format!("KEY-{n:02}|Door {n} locks.|1"));
    let job = Job::under_local_law(&attesta, &write_catalog(&attesta, "2025.1", &rows), &[])
        .up_to("gaps");
    let gaps = decided(&job, &["met"; 6]);
    assert_eq!(
        (list(&gaps["requirements"][0]["controls"]).len(), &gaps["requirements"][0]["by_controls"]),
        (6, &json!("met"))
    );
    for failing in 0..6 {
        let statuses: [_; 6] =
            std::array::from_fn(|n| if n == failing { "not_met" } else { "met" });
        assert_eq!(decided(&job, &statuses)["requirements"][0]["by_controls"], "not_met");
    }
}

#[test]
fn on_a_renumbered_catalog_decisions_stay_with_their_controls() {
    let attesta = Attesta::local();
    let earlier = last_year(&attesta);
    let before = earlier.show("gaps");
    let renumbered = [
        "KEY-01|Guards patrol.|2||KEY-02",
        "KEY-02|Doors lock.|1||KEY-01",
        "KEY-03|Gates shut.|4||NONE",
    ];
    let renumbered = write_catalog(&attesta, "2026.3", &renumbered);
    let job =
        Job::under_local_law(&attesta, &renumbered, &["--previous", &earlier.id]).up_to("gaps");
    job.json("confirm", &["gaps", "--reason", "Nothing has changed"]);
    let gaps = job.show("gaps");
    assert_eq!(column(&gaps["controls"], "status")[..2], ["not_met", "met"]);
    let reused = row(&gaps["controls"], "KEY-03");
    assert!(reused["previous"].is_null() && reused["decision"].is_null(), "{reused}");
    assert_eq!(earlier.show("gaps"), before);
}

#[test]
fn last_years_assessment_carried_forward_starts_with_every_row_unreviewed() {
    let attesta = Attesta::local();
    let job = Job::assess(&attesta, &["docs", "--previous", &last_year(&attesta).id]).up_to("gaps");
    let (gaps, gate) = (job.show("gaps"), &job.status()["gate"]);
    assert!(
        list(&gaps["controls"])
            .iter()
            .all(|it| it["decision"].is_null() && it["previous"].is_object())
    );
    assert!(gaps["score"]["met"] == 0 && gate["rows"] == 6 && gate["unjudged"] == 6, "{gate}");
}

#[test]
fn a_review_dated_30_june_counts_for_the_period_that_ends_in_june_whenever_it_is_uploaded() {
    let attesta = Attesta::local();
    let review = "# Access review record\n\nDate: 30 June 2025\n\nAll 42 accounts were reviewed.";
    attesta.write("docs/access-review.md", review);
    for (last_day, shows) in [("2025-06-30", "operation"), ("2025-06-29", "design")] {
        let job =
            Job::assess(&attesta, &["docs", "--framework", "sample-baseline", "--to", last_day]);
        let cited = &job.json("search", &["accounts reviewed"])[0];
        assert!(cited["date"] == "2025-06-30" && cited["shows"] == shows, "{cited}");
    }
}

#[test]
fn one_assessment_has_the_same_rows_and_figures_as_docx_and_as_xlsx() {
    let attesta = Attesta::local();
    let job = Job { attesta: &attesta, id: text(&attesta.json(&["demo"])["id"]).into() };
    let (export, gaps) = (job.export_with_annex(), job.show("gaps"));
    let labels = <attesta_domain::artifact::Status as strum::VariantArray>::VARIANTS;
    for (format, whole) in [("docx", export.docx()), ("xlsx", export.xlsx())] {
        let cells: Vec<_> = whole.lines().map(str::trim).collect();
        for finding in list(&gaps["controls"]).iter().chain(list(&gaps["requirements"])) {
            let status = labels.iter().find(|it| it.to_string() == finding["status"]).unwrap();
            let names = |cell: &str| cell.split_whitespace().next() == finding["id"].as_str();
            let says =
                |row: &[&str]| names(row[0]) && row.iter().any(|it| it.contains(status.label()));
            assert!(cells.windows(4).any(says), "{format}: {} is {status}", finding["id"]);
        }
        for score in list(&gaps["frameworks"]).iter().map(|it| &it["score"]).chain([&gaps["score"]])
        {
            let [met, all] = ["met", "applicable"].map(|it| score[it].to_string());
            let as_cells = cells.windows(2).any(|it| it == [&met, &all]);
            assert!(
                as_cells || whole.contains(&format!("{met} of {all}")),
                "{format}: {met} of {all}"
            );
        }
    }
}

#[test]
fn approving_a_draft_that_was_edited_since_fails() {
    let attesta = Attesta::local();
    let job = mapped(&attesta, &["1"]);
    let sent = attesta.draft(&job.id);
    decided(&job, &["met"]);
    assert!(
        job.refused("approve", &["--draft", &sent, "--reason", "Fine"])
            .contains("gaps v2 is current")
    );
    assert_eq!(job.show("gaps")["approved"], false);
}

#[test]
fn ids_1_1_and_1_10_in_one_sheet_are_two_rows() {
    let attesta = Attesta::local();
    let job = mapped(&attesta, &["1.10", "1.1"]);
    assert_eq!(
        column(&decided(&job, &["met", "not_met"])["requirements"], "by_controls"),
        ["not_met", "met"]
    );
    assert!(["\n1.1\n", "\n1.10\n"].iter().all(|id| job.export().xlsx().contains(id)));
    attesta.write("soa.csv", "id,applicability,reason\n1.10,not_applicable,No doors\n");
    job.json("revise", &["soa", "soa.csv"]);
    let soa = job.show("soa");
    assert_eq!(column(&soa["requirements"], "id"), ["1.1", "1.10"]);
    assert_eq!(column(&soa["requirements"], "applicability"), ["applicable", "not_applicable"]);
}

#[test]
fn seven_met_three_not_met_and_five_not_applicable_is_70_percent() {
    let attesta = Attesta::local();
    let job = mapped(&attesta, &["1"; 15]);
    let gaps = decided(&job, &[&["met"; 7][..], &["not_met"; 3], &["not_applicable"; 5]].concat());
    assert!(gaps["score"]["met"] == 7 && gaps["score"]["applicable"] == 10, "{}", gaps["score"]);
    assert!(attesta.text(&["show", &job.id, "gaps"]).contains("70%"));
    assert!(job.closed().export().html().contains("70%"));
}

#[test]
fn a_met_control_that_is_then_excluded_leaves_the_score() {
    let attesta = Attesta::local();
    let job = mapped(&attesta, &["1", "2", "3"]);
    let score =
        |gaps: Value| [&gaps["score"]["met"], &gaps["score"]["applicable"]].map(Value::as_u64);
    assert_eq!(score(decided(&job, &["met", "met", "not_met"])), [Some(2), Some(3)]);
    assert_eq!(score(job.decide("KEY-01,not_applicable,No such door,")), [Some(1), Some(2)]);
    attesta.write("soa.csv", "id,applicability,reason\n2,not_applicable,No such law\n");
    job.json("revise", &["soa", "soa.csv"]);
    assert_eq!(score(job.up_to("gaps").show("gaps")), [Some(0), Some(1)]);
}

#[test]
fn one_unmet_control_among_many_indicates_that_the_requirement_is_not_met() {
    let attesta = Attesta::local();
    let gaps = decided(&mapped(&attesta, &["1"; 20]), &[&["met"; 19][..], &["not_met"]].concat());
    assert_eq!(gaps["requirements"][0]["by_controls"], "not_met");
    assert_eq!(gaps["frameworks"][0]["score"]["met"], 0);
}

#[test]
fn a_company_with_no_office_keeps_a_7_7_a_7_9_a_7_10_and_a_7_14() {
    let attesta = Attesta::local();
    let soa = under_annex_a(&attesta, &["--without", "premises"]).show("soa");
    let applicability = |id| text(&row(&soa["requirements"], id)["applicability"]);
    assert_eq!(["A.7.7", "A.7.9", "A.7.10", "A.7.14"].map(applicability), ["applicable"; 4]);
    assert_eq!(applicability("A.7.1"), "not_applicable");
}

#[test]
fn an_accepted_risk_past_its_date_shows_as_open_again() {
    let attesta = Attesta::local();
    let job = mapped(&attesta, &["1"]);
    decided(&job, &["not_met"]);
    let job = job.up_to("poam");
    let item = text(&job.show("poam")["items"][0]["id"]).to_owned();
    job.json(
        "item",
        &[&item, "--status", "risk_accepted", "--expires", "2900-06-30", "--reason", "Cheap"],
    );
    let dossier: Dossier =
        serde_json::from_str(&job.closed().export().read("assessment.json")).unwrap();
    for (day, open) in [("2900-06-30T23:59:59Z", false), ("2900-07-01T00:00:00Z", true)] {
        let dossier = Dossier { as_of: day.parse().unwrap(), ..dossier.clone() };
        let html =
            attesta_reports::render(&dossier, Firm::NONE, Format::Html).unwrap().remove(0).bytes;
        let report = markup_text(&String::from_utf8(html).unwrap(), &["</td>", "</span>"]);
        let has = |status| report.lines().any(|cell| cell.trim() == status);
        assert_eq!((has("Open"), has("Risk accepted")), (open, !open), "{day}");
    }
}

#[test]
fn a_pdf_that_breaks_the_parser_or_has_no_text_is_unreadable_and_the_rest_go_on() {
    let attesta = Attesta::local();
    let records = repository().join("examples/sample/documents/records");
    let read = |name| std::fs::read(records.join(name)).unwrap();
    attesta.write("docs/a.pdf", &read("2026-05-14-restore-test-report.pdf")[..200]);
    attesta.write("docs/b.pdf", read("asset-inventory-sign-off-scan.pdf"));
    attesta.write("docs/c.pdf", read("2026-05-14-restore-test-report.pdf"));
    let job = Job::assess(&attesta, &["docs", "--framework", "sample-baseline"]).closed();
    assert_eq!(
        column(&job.show("documents")["documents"], "status"),
        ["unreadable", "unreadable", "read"]
    );
    assert_eq!(job.show("evidence")["unreadable"], json!(["a.pdf", "b.pdf"]));
}

mod outside_tools {
    use std::{
        io::{Read, Write},
        process::Command,
    };

    use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

    use super::*;

    #[test]
    #[ignore = "needs LibreOffice"]
    fn our_workbook_with_one_cell_edited_and_saved_by_a_spreadsheet_program_has_that_one_change() {
        let attesta = Attesta::local();
        let job = Job::sample(&attesta).up_to("gaps");
        job.decide("S3.4,not_met,Never reviewed,");
        attesta.write("soa.csv", "id,applicability,reason\nB.22,not_applicable,Typed once\n");
        job.json("revise", &["soa", "soa.csv"]);
        let job = job.up_to("gaps");
        let workbook = std::fs::File::open(job.export().0.join("assessment.xlsx")).unwrap();
        let mut archive = ZipArchive::new(workbook).unwrap();
        let mut edited =
            ZipWriter::new(std::fs::File::create(attesta.path("edited.xlsx")).unwrap());
        for index in 0..archive.len() {
            let (mut part, mut xml) = (archive.by_index(index).unwrap(), String::new());
            part.read_to_string(&mut xml).unwrap();
            edited.start_file(part.name().unwrap(), SimpleFileOptions::default()).unwrap();
            edited.write_all(xml.replace(">Typed once<", ">Typed again<").as_bytes()).unwrap();
        }
        edited.finish().unwrap();
        let profile = format!("-env:UserInstallation=file://{}", attesta.path("office").display());
        let mut office = Command::new("soffice");
        office.args([
            &profile,
            "--headless",
            "--convert-to",
            "xlsx",
            "--outdir",
            "saved",
            "edited.xlsx",
        ]);
        assert!(office.current_dir(attesta.path("")).output().unwrap().status.success());

        let untouched = job.json("revise", &["gaps", "saved/edited.xlsx"]);
        assert_eq!(untouched["changed"], 0);
        assert!(untouched.to_string().contains("1 edited row on the sheet"), "{untouched}");
        job.json("revise", &["soa", "saved/edited.xlsx"]);
        let changes = job.json("changes", &["soa"]);
        assert_eq!(column(&changes["rows"], "id"), ["sample-baseline B.22"]);
        let change =
            json!([{ "field": "justification", "from": "Typed once", "to": "Typed again" }]);
        assert_eq!(changes["rows"][0]["fields"], change);
    }
}
