use super::outline;
use super::samples::{xlsx, zip};
use crate::extract;

fn text_cell(place: &str, text: &str) -> String {
    format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

#[test]
fn a_workbook_shows_dates_as_dates_and_names_its_cells() {
    let rows = format!(
        r#"<row r="9">{}<c r="C9" s="1"><v>46203</v></c><c r="F9"><v>0.30000000000000004</v></c></row>
        <row r="1048576">{}</row>"#,
        text_cell("B9", "Two\nlines"),
        text_cell("XFD1048576", "Far away"),
    );
    assert_eq!(
        outline("a.xlsx", xlsx(&rows)),
        [
            "# Review",
            "Review!B9:C9,F9 | Two lines | 2026-06-30 | 0.3",
            "Review!XFD1048576 | Far away"
        ]
    );
}

#[test]
fn a_quote_leads_back_to_its_cell() {
    let cells = [("Y2", "a | b"), ("Z2", "Payroll"), ("AA2", "Removed"), ("AD2", "Signed off")];
    let row = format!("<row>{}</row>", cells.map(|(place, text)| text_cell(place, text)).concat());
    let row = &extract("a.xlsx", &xlsx(&row)).unwrap().blocks[1];
    assert_eq!(row.cell_of("Removed").unwrap(), "Review!AA2");
    assert_eq!(row.cell_of("off").unwrap(), "Review!AD2");
    assert_eq!(row.cell_of("roll | Rem").unwrap(), "Review!Z2:AA2");
    assert_eq!(row.cell_of("absent"), None);
}

#[test]
fn ods_reads_like_xlsx() {
    let content = r#"<office:document-content><table:table table:name="Review"><table:table-row>
        <table:table-cell/><table:table-cell office:value-type="date" office:date-value="2026-06-30"/>
        </table:table-row></table:table></office:document-content>"#.replace("\n        ", "");
    let ods = zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ]);
    assert_eq!(outline("a.ods", ods), ["# Review", "Review!B1 | 2026-06-30"]);
}

#[test]
fn csv_reads_the_same_with_any_separator_and_line_end() {
    let table = "Access review\n\nId;Note\n1.1;\"Kept, for\nnow\"\n1.10;Removed\n\n;Signed\n";
    for separator in [",", ";", "\t", "|"] {
        for (lead, end) in [("", "\n"), ("", "\r\n"), ("", "\r"), ("sep=;\n", "\r\n")] {
            let saved = format!("{lead}{table}").replace(';', separator).replace('\n', end);
            assert_eq!(
                outline("a.csv", &saved),
                [
                    "A1 | Access review",
                    "A3:B3 | Id | Note",
                    "A4:B4 | 1.1 | Kept, for now",
                    "A5:B5 | 1.10 | Removed",
                    "B7 | Signed",
                ],
                "{saved:?}"
            );
        }
    }
}

#[test]
fn a_decimal_comma_is_not_a_separator() {
    assert_eq!(
        outline("a.csv", "Disk;1,5\nMail;2,25\n"),
        ["A1:B1 | Disk | 1,5", "A2:B2 | Mail | 2,25"]
    );
}
