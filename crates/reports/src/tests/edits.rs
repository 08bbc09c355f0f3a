use std::io::Cursor;

use attesta_domain::{
    AssessmentId,
    artifact::{Artifact, Draft, Status},
    revision::Edit,
    row::Mark,
};
use calamine::{Reader, Xlsx};

use super::{dossier, draft, file};
use crate::{Brought, EditsError, Format};

fn read_edits(current: &Draft, name: &str, bytes: &[u8]) -> Result<Brought, EditsError> {
    crate::read_edits(AssessmentId::default(), current, name, bytes)
}

pub(super) fn current<T: Into<Artifact>>(typed: Option<Draft<T>>) -> Draft {
    draft(typed.unwrap().body.into())
}

/// The changed values, or the refusal.
pub(super) fn read(current: &Draft, bytes: impl AsRef<[u8]>) -> String {
    match read_edits(current, "edits", bytes.as_ref()) {
        Ok(brought) => (brought.edits.rows.iter())
            .flat_map(|it| it.values.keys().map(move |field| (it, field)))
            .map(|(it, field)| format!("{} {field} {}", it.id, it.text(field).unwrap()))
            .collect::<Vec<_>>()
            .join("; "),
        Err(error) => error.to_string(),
    }
}

/// Our Gaps sheet, saved anew with another status and a reason for AC-1.
fn edited_workbook(reason: &str) -> Vec<u8> {
    let mut ours = Xlsx::new(Cursor::new(file(&dossier(), Format::Xlsx))).unwrap();
    let mut theirs = rust_xlsxwriter::Workbook::new();
    let sheet = theirs.add_worksheet();
    for (row, column, cell) in ours.worksheet_range("Gaps").unwrap().used_cells() {
        sheet.write(row as u32, column as u16, cell.to_string()).unwrap();
    }
    sheet.write_row(3, 2, ["Not met", reason]).unwrap();
    theirs.save_to_buffer().unwrap()
}

#[test]
fn an_untouched_export_changes_nothing() {
    let (it, workbook) = (dossier(), file(&dossier(), Format::Xlsx));
    let (documents, soa, gaps) = (current(it.documents), current(it.soa), current(it.gaps));
    for draft in [documents, soa, gaps, current(it.maturity), current(it.poam), current(it.report)]
    {
        for bytes in [&workbook, &serde_json::to_vec(&draft).unwrap()] {
            assert_eq!(read_edits(&draft, "edits", bytes).unwrap().edits.rows, []);
            assert_eq!(read_edits(&draft, "edits", bytes).unwrap().left_out, [""; 0]);
        }
    }
}

#[test]
fn an_edited_row_names_what_it_saw_and_one_that_was_left_alone_is_no_edit() {
    let mut gaps = dossier().gaps.unwrap().body;
    for row in &mut gaps.controls {
        (row.status, row.review.seen) = (Status::PartiallyMet, Some(Mark::default().after(7)));
    }
    let meanwhile = draft(Artifact::Gaps(gaps));
    let rows = read_edits(&meanwhile, "edits", &edited_workbook("Seen")).unwrap().edits.rows;
    let named: Vec<_> = rows.iter().map(|it| (&*it.id, it.seen.as_deref())).collect();
    assert_eq!(named, [("AC-1", Some("b0r0"))]);
    assert_eq!(read(&meanwhile, edited_workbook("Seen")), "AC-1 status not_met");
    assert!(read(&meanwhile, edited_workbook(" ")).contains(
        "AC-1 changes Status but gives no new reason. Say why under `Reason for change`"
    ));
}

#[test]
fn a_filled_column_that_is_not_read_is_named() {
    let file = b"id,owner,Budget,Unused,reason\nP-1,CISO,900,,Agreed";
    let left_out = read_edits(&current(dossier().poam), "edits", file).unwrap().left_out;
    assert!(
        matches!(&left_out[..], [it] if it.starts_with("Not read: “Budget”. ")),
        "{left_out:?}"
    );
}

#[test]
fn plain_files_read_alike_however_they_were_saved() {
    let utf16 = "\u{feff}id\tstatus\treason\nAC-1\tPARTIALLY MET\tRevisão".encode_utf16();
    let files = [
        "id,status,reason\nAC-1,partially_met,Revisão".into(),
        "\u{feff}Review\r\n\r\nID; Status ;Reason\r\n;;\r\nac-1;Partially met;Revisão\r\n".into(),
        utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        r#"{"rows": [{"id": "AC-1", "status": "Partially met", "reason": "Revisão"}]}"#.into(),
    ];
    let edit = Edit { id: "AC-1".into(), reason: "Revisão".into(), ..Edit::default() };
    let expected = [edit.with("status", Some(Status::PartiallyMet))];
    for bytes in files {
        assert_eq!(
            read_edits(&current(dossier().gaps), "edits", &bytes).unwrap().edits.rows,
            expected
        );
    }
}

#[test]
fn a_fault_names_its_row_and_its_value() {
    for (text, expected) in [
        ("id,status,reason\n\nAC-1,good,Seen", "row 3: AC-1: status `good` is not known"),
        ("id,status,reason\nAC-1,met,\"Seen\nAC-2,met,Seen", "row 2 opens a double quote"),
        ("id,status,reason\nAC-1,met,Seen, twice", "row 2 has more cells"),
        ("id,staus,reason\nAC-1,met,Seen", "`staus` is not known"),
        ("id,status,reason\nAC-1,met,A\nAC-1,not met,B", "AC-1 is also on row 2"),
        ("id,status,reason\nXX-1,met,Seen", "XX-1 status met"),
    ] {
        let result = read(&current(dossier().gaps), text);
        assert!(result.contains(expected), "{result}");
    }
}

#[test]
fn an_id_that_became_a_number_is_found_or_reported() {
    let exclude = |id| {
        let row = format!(r#"[{{"id": {id}, "applicability": "no", "reason": "None"}}]"#);
        read(&current(dossier().soa), row)
    };
    assert_eq!(exclude("\"1.10\""), "1.10 applicability not_applicable");
    assert_eq!(exclude("2.1"), "2.10 applicability not_applicable");
    assert!(exclude("1.1").contains("may be 1.10 or 1.1"));
}

#[test]
fn a_findings_fields_are_read_as_people_type_them() {
    let typed = |heading: &str, text: &str| {
        read(&current(dossier().gaps), format!("id,{heading},reason\nAC-8,{text},Seen"))
    };
    for text in ["Major", "MAJOR NC", "Major nonconformity", "Major non-conformance", "NC (major)"]
    {
        assert_eq!(typed("Grade", text), "AC-8 grade major", "{text}");
    }
    assert_eq!(typed("Grade", "OFI"), "AC-8 grade observation");
    assert_eq!(typed("Operating effectiveness", "Not effective"), "AC-8 operation not_met");
    assert!(typed("GRADE", "NC").contains("GRADE `NC` is not known. Use one of: major"));
}

#[test]
fn json_adopts_keeps_quotes_and_records_fieldwork() {
    let rows = serde_json::json!([
        { "id": "A.5.2", "framework": "std", "adopt": true, "reason": "Covered" },
        { "id": "AC-2", "keep_citations": [{ "document": "a.md", "quote": "first" }] },
        { "id": "AC-3", "fieldwork": { "method": "Test", "date": "3 Jun 2026", "sample": "25", "with": null }, "reason": "Seen" },
    ]);
    let brought =
        read_edits(&current(dossier().gaps), "a.json", rows.to_string().as_bytes()).unwrap();
    let [adopted, kept, tested] = &brought.edits.rows[..] else { panic!("{brought:?}") };
    assert!(adopted.adopt && adopted.values.is_empty() && brought.left_out.is_empty());
    assert_eq!(kept.keep_citations.len(), 1);
    assert_eq!(tested.fieldwork.as_ref().unwrap().describe(), "Test, 3 Jun 2026: sample of 25");
}

#[test]
fn milestones_are_read_unless_a_day_is_ambiguous() {
    let typed = |text| {
        read(&current(dossier().poam), format!("id;milestones;reason\nP-1;\"{text}\";Agreed"))
    };
    assert_eq!(
        typed("- 3 Aug 2026: Draft it\n31/08/2026 Review: twice"),
        "P-1 milestones 2026-08-03 Draft it\n2026-08-31 Review: twice"
    );
    assert!(typed("03/08/2026 Draft it").contains("Write 2026-08-03 or 2026-03-08"));
    assert!(typed("Draft it").contains("needs a line for each"));
}

#[test]
fn a_date_is_read_unless_it_is_ambiguous() {
    let due = |text| read(&current(dossier().poam), format!("id;due;reason\nP-1;{text};Agreed"));
    let numeric = ["2026-10-31T00:00:00Z", "31/10/2026", "10/31/26", "31.10.2026", "46326"];
    for text in numeric.into_iter().chain(["31-Oct-26", "October 31st, 2026", "20261031"]) {
        assert_eq!(due(text), "P-1 due 2026-10-31", "{text}");
    }
    assert!(due("01/02/2027").contains("Write 2027-02-01 or 2027-01-02"));
}
