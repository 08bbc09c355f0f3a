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
fn a_mistake_is_named() {
    let cases = [
        (LOCAL.replace("strays", "stray"), "unknown field `stray`"),
        (LOCAL.replace("5.*", "(5"), "unclosed group"),
        (LOCAL.replace("  name: Our law\n", ""), "needs either `name` and `parts`"),
        (LOCAL.replace("[ISO 27002 2022]", "[]"), "has a part with no `column`"),
        (format!("{LOCAL}      presupposes: {{premises: ['7.1']}}"), "names `7.1` under"),
        (format!("{LOCAL}law: {{editions: [locale]}}"), "has the edition `locale`"),
        (format!("{LOCAL}Local: {{editions: [local]}}"), "only in case or punctuation"),
    ];
    for (yaml, cause) in cases {
        let message = Aliases::parse(&yaml).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
