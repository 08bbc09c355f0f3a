use super::workbook::Book;
use crate::Aliases;

const LOCAL: &str = "
local:
  name: Our law
  parts:
    - column: [Local Law 2019, Local Law]
      strays: 'Art 5.*'
    - column: [ISO 27002 2022]
      requirements:
        5.1: First
        5.10: Tenth
";

#[test]
fn a_users_alias_works_as_windows_saves_it() {
    let catalog = Book::scf().import();
    for yaml in [LOCAL.into(), format!("\u{feff}{}", LOCAL.replace('\n', "\r\n"))] {
        let rows =
            catalog.framework("local", &Aliases::parse(&yaml).unwrap()).unwrap().requirements;
        let rows: Vec<_> =
            rows.iter().map(|row| format!("{} {}", row.id, row.controls[0])).collect();
        assert_eq!(rows, ["Art 10 KEY-01.10", "5.1 KEY-01.10", "5.10 KEY-01"]);
    }
}

#[test]
fn a_column_takes_its_aliases_titles_and_an_id_its_nearest_parents() {
    let cases = [
        (
            "ISO 27002 2022",
            "5.10",
            Some("Acceptable use of information and other associated assets"),
        ),
        ("NIST CSF 2.0", "DE.AE-2", Some("Event analysis")),
        ("NIST CSF v1.1", "PR.IP-10", Some("Testing response and recovery plans")),
        ("US HIPAA", "164.310(a)(2)iv)", Some("Records of facility repairs")),
        ("ISO 27002 v2013", "12.3.1", Some("Backups")),
        ("CIS CSC v8.0", "14.0", Some("Security training")),
        ("PCIDSS v4.0", "12.10.3", Some("Responding to incidents")),
        ("PCIDSS v3.2", "8.18.4", None),
        ("Another Law", "5.10", None),
    ];
    for (header, id, title) in cases {
        let book = Book::scf().with("ISO\n27002\n2022", "Set aside").with("NIST CSF 2.0", header);
        let catalog = book.with("DE.AE-02", id).import();
        let row = catalog.requirement(header, id, &Aliases::builtin()).unwrap();
        assert_eq!((row.id.as_str(), row.title.as_deref()), (id, title));
    }
}

#[test]
fn a_mistake_is_named() {
    let cases = [
        (LOCAL.replace("strays", "stray"), "unknown field `stray`"),
        (LOCAL.replace("5.*", "(5"), "unclosed group"),
        (LOCAL.replace("  name: Our law\n", ""), "needs either `name` and `parts`"),
        (LOCAL.replace("[ISO 27002 2022]", "[]"), "has a part with no `column`"),
        (format!("{LOCAL}      presupposes: {{premises: ['7.1']}}"), "names `7.1` under"),
        (format!("{LOCAL}      topics_from: hippa"), "use one of cis-controls-8, hipaa"),
        (format!("{LOCAL}law: {{editions: [locale]}}"), "has the edition `locale`"),
        (format!("{LOCAL}Local: {{editions: [local]}}"), "only in case or punctuation"),
    ];
    for (yaml, cause) in cases {
        let message = Aliases::parse(&yaml).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
