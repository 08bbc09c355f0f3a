use attesta_domain::catalog::{Guide, Requirement};

use super::{only_framework, workbook::Book};
use crate::{Catalog, ImportError};

const LIST: &str = "id,title,description,points,group,weight,remedy,request
K-10,Door locks,Doors’ locks work.,\"- Each door locks\n- Locks are tested\",Keys,9,Fit locks.,Send the test log.
K-2,Spare keys,,Spares are counted; Losses are reported,,,,
";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Requirement> {
    only_framework(&Catalog::read("lists/House rules.csv", bytes.as_ref()).unwrap()).requirements
}

fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let row = |row: &str| row.split('|').map(String::from).collect();
    let sheets =
        sheets.iter().map(|(name, rows)| (name.to_string(), rows.lines().map(row).collect()));
    Book { sheets: sheets.collect() }.bytes()
}

#[test]
fn a_row_is_a_requirement_with_its_guide_in_the_files_order() {
    let catalog = Catalog::read("lists/House rules.csv", LIST.as_bytes()).unwrap();
    let framework = only_framework(&catalog);
    assert_eq!((&*framework.id, &*catalog.reference().name()), ("house-rules", "House rules"));
    let [locks, spares] = &framework.requirements[..] else { panic!("{framework:?}") };
    let guide = Guide {
        group: "Keys".into(),
        asks: "Doors’ locks work.".into(),
        points: vec!["Each door locks".into(), "Locks are tested".into()],
        remedy: "Fit locks.".into(),
        request: "Send the test log.".into(),
        weight: 9,
        ..Guide::default()
    };
    assert_eq!((&*locks.id, locks.is_control, &locks.guide), ("K-10", true, &Some(guide)));
    assert_eq!(
        spares.guide.as_ref().unwrap().points,
        ["Spares are counted", "Losses are reported"]
    );
    let control = catalog.control("k-2").unwrap();
    assert_eq!(
        (&*control.description, &*control.domain, control.weight),
        ("Spare keys", "Keys", 5)
    );
}

#[test]
fn it_reads_the_same_as_people_save_it() {
    let utf16 = format!("\u{feff}{}", LIST.replace(',', "\t"));
    let ansi = LIST.chars().map(|c| if c == '’' { 0x92 } else { c as u8 });
    let saved: [Vec<u8>; 6] = [
        format!("\u{feff}{}", LIST.replace('\n', "\r\n")).into(),
        format!("Our checklist, 2026\n\n,,\n{LIST}\n,,\nTotal,,,,,14\n").into(),
        LIST.replace(
            "Spares are counted; Losses are reported",
            "\"Spares are counted; Losses are reported\"",
        )
        .replace(',', ";")
        .into(),
        LIST.replace("id,title", " Control ID ,NAME")
            .replace("weight", "Weight (1-10)")
            .replace(",9,", ",9.00,")
            .into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ansi.collect(),
    ];
    for (case, bytes) in saved.iter().enumerate() {
        assert_eq!(read(bytes), read(LIST), "case {case}");
    }
}

#[test]
fn sheets_and_headings_are_groups_and_what_is_not_read_is_named() {
    let bytes = workbook(&[
        ("Read me", "Fill in the other sheets"),
        ("Doors", "Ref|Control|Status\n1|Doors lock|Open"),
        ("Rest", "Ref|Control\nWindows\n2.5|Windows shut"),
    ]);
    let catalog = Catalog::read("list.xlsx", &bytes).unwrap();
    let controls: Vec<_> = catalog.controls().iter().map(|it| (&*it.id, &*it.domain)).collect();
    assert_eq!(controls, [("1", "Doors"), ("2.5", "Windows")]);
    insta::assert_snapshot!(catalog.summary().warnings.join("\n"), @"
    Columns of the sheet `Doors` that were not read: Status.
    Rows of the sheet `Rest` that were taken as headings, not as requirements: 2.
    Sheets with no `id` and `title`, which were not read: Read me.
    ");
}

#[test]
fn it_cannot_pass_for_the_scf_or_for_anything_shipped() {
    for name in [
        "2022.3.csv",
        "SCF 2022.3.csv",
        "sample.csv",
        "Built-In.csv",
        "ISO 27001.csv",
        "soc2.csv",
        "",
    ] {
        let catalog = Catalog::read(name, LIST.as_bytes()).unwrap();
        let it = catalog.reference();
        assert!(!it.is_scf() && !it.sample && !it.is_built_in(), "{name}");
        assert!(catalog.only_framework().unwrap().starts_with("own-"), "{name}");
    }
}

#[test]
fn a_fault_is_named_with_its_row() {
    let cases = [
        "id,title\n\nA-1,One\na-01,Again",
        "id,title,group\n,One,Keys",
        "id,title\nA-1",
        "id,title\nA-1,One, and more",
        "id,title\nA-1,\"One\nA-2,Two",
        "id,title,weight\nA-1,One,High",
        "id,title,Title\nA-1,One,Two",
        "id,title\n",
        "SCF Domain,SCF Control,SCF #\n",
    ];
    let refusal = |bytes: &[u8]| Catalog::read("list", bytes).unwrap_err().to_string();
    let mut said = cases.map(|text| refusal(text.as_bytes())).to_vec();
    said.push(refusal(&workbook(&[("List", "id|title\n1.1|One\n1.1|Ten")])));
    let mut dated = rust_xlsxwriter::Workbook::new();
    let (sheet, day) =
        (dated.add_worksheet(), rust_xlsxwriter::Format::new().set_num_format("d-mmm"));
    sheet.write_row(0, 0, ["id", "title"]).unwrap().write(1, 1, "One").unwrap();
    sheet.write_with_format(1, 0, 46023, &day).unwrap();
    said.push(refusal(&dated.save_to_buffer().unwrap()));
    insta::assert_snapshot!(said.join("\n"), @r"
    row 4 repeats the id a-01 of row 3. Give each its own
    row 2 has no id. Give it one, or delete it
    row 2 has no title. Give it one, or delete it
    row 2 has more cells than the header. Put double quotes around a text that holds `,`
    row 2 opens a double quote that is never closed. Close it
    row 2 has the weight `High`. Give a whole number from 1 to 10
    row 1 has two columns named `title`. Keep one
    the file lists no requirements. Check that it is the right one
    the SCF has to be an XLSX workbook, and CSV, PDF or JSON will not do. Download the SCF workbook (.xlsx) from https://securecontrolsframework.com
    row 3 of the sheet `List` repeats the id 1.1 of row 2 of the sheet `List`. Give each its own, and format ids as text: a spreadsheet stores 1.10 as 1.1
    row 2 of the sheet `Sheet1` has a date as its id. Format the ids as text, and type it again
    ");

    let rows: String = (0..=5000).map(|number| format!("R{number},Rule\n")).collect();
    let error = Catalog::read("list", format!("id,title\n{rows}").as_bytes()).unwrap_err();
    assert_eq!(error, ImportError::TooMuch);
}
