use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use unicode_normalization::UnicodeNormalization;

use super::outline;
use super::samples::{declaring_size, docx, line, pdf, xlsx, zip};
use crate::{Extraction, Limit, Reader, Unreadable, extract};

const MARKDOWN: &str = "---\ntitle: \"Access Policy\"\ndate: 2026-03-01\n---\n\
    # Scope\n\nAll **staff** use\n[MFA](mfa.md).\n\n\
    1. Keys are rotated:\n   - yearly, and\n     on leaving\n- [x] \\*Done\n\n\
    <!-- Passwords never expire. -->\n\n<p>Logs are kept.</p>\n\n\
    | Role | Duty |\n|---|---|\n| CISO | Review |\n\n```sh\n# Patch\n```\n";

#[test]
fn markdown_keeps_its_source_text() {
    assert_eq!(
        outline("a.md", MARKDOWN),
        [
            "title: \"Access Policy\"",
            "date: 2026-03-01",
            "# Scope",
            "All **staff** use [MFA](mfa.md).",
            "- Keys are rotated:",
            "- yearly, and on leaving",
            "- \\*Done",
            "Logs are kept.",
            "| Role | Duty",
            "| CISO | Review",
            "Patch",
        ]
    );
    assert_eq!(extract("a.md", MARKDOWN.as_bytes()).unwrap().title.unwrap(), "Access Policy");
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let portuguese =
        "# Política\n\nAs senhas são únicas, e não há exceção à gestão.\n\n- Revisão\n";
    let ukrainian = "# Політика\n\nУсі працівники повинні використовувати надійні паролі.\n";
    for (text, legacy) in
        [(portuguese, encoding_rs::WINDOWS_1252), (ukrainian, encoding_rs::WINDOWS_1251)]
    {
        let marked = format!("\u{feff}{text}");
        let saved = [
            legacy.encode(text).0.into_owned(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace(' ', "\u{a0}").into_bytes(),
            text.nfd().collect::<String>().into_bytes(),
            format!("\x1b[1;31m{text}\x1b[0m").into_bytes(),
        ];
        for name in ["a.md", "ПОЛІТИКА.TXT", "README"] {
            saved.iter().for_each(|bytes| assert_eq!(outline(name, bytes), outline(name, text)));
        }
    }
}

#[test]
fn plain_text_has_headings_paragraphs_and_entries() {
    let text = "Backup Policy\n=============\nOwner: IT\n\n2.1 Retention\n\n\
        Backups of every production database are kept in the second\nAWS region.\n\
        * Daily\x0b and\0 weekly\n2026-03-01 ok\n2026-03-02 ok\n";
    assert_eq!(
        outline("a.txt", text),
        [
            "# Backup Policy",
            "Owner: IT",
            "### 2.1 Retention",
            "Backups of every production database are kept in the second AWS region.",
            "- Daily and weekly",
            "2026-03-01 ok",
            "2026-03-02 ok",
        ]
    );
}

#[test]
fn a_pem_block_stays_whole_in_every_format() {
    let lines =
        ["-----BEGIN TEST KEY-----", "Proc-Type: 4", "", "QUJD", "REVG", "-----END TEST KEY-----"];
    let each = |form: &str| lines.map(|line| form.replace("{}", line)).concat();
    let drawn = (0..).zip(lines).map(|(at, text)| line(50, 200 + 30 * at, 10, text)).collect();
    let files = [
        ("a.txt", each("{}\n").into_bytes()),
        ("a.md", each("{}\n").into_bytes()),
        ("a.csv", each("{}\n").into_bytes()),
        ("a.html", each("<p>{}").into_bytes()),
        ("a.docx", docx(&each("<w:p><w:r><w:t>{}</w:t></w:r></w:p>"))),
        ("a.pdf", pdf(&[drawn])),
    ];
    for (name, bytes) in files {
        let blocks = extract(name, &bytes).unwrap().blocks;
        let texts: Vec<_> = blocks.iter().map(|block| block.text.as_str()).collect();
        assert_eq!(
            texts,
            ["-----BEGIN TEST KEY----- Proc-Type: 4 QUJD REVG -----END TEST KEY-----"],
            "{name}"
        );
    }
}

#[test]
fn html_reads_as_a_browser_shows_it() {
    let page = "<title>Plan</title><script>if (a<b) '<p>no'</script><nav><p>Home</nav>\
        <h2>Roles &amp; duties</h2><p>Call the <b>on</b>-call<br>lead<p hidden>Old</p>\
        <ul><li><p>First<li>Second</ul><table><tr><th>Role<th>Duty<tr><td>CISO<td><p>Review<p>Sign\
        </table><table><tr><td>Menu<td><h3>Laid out</h3><p>In a table</table>";
    assert_eq!(
        outline("a.html", page),
        [
            "## Roles & duties",
            "Call the on-call lead",
            "- First",
            "- Second",
            "| Role | Duty",
            "| CISO | Review Sign",
            "Menu",
            "### Laid out",
            "In a table",
        ]
    );
}

#[test]
fn an_unclosed_hidden_element_loses_no_text() {
    assert_eq!(outline("a.html", "<nav>Home<p>Keys are rotated."), ["Home Keys are rotated."]);
}

#[test]
fn docx_reads_with_its_changes_accepted() {
    let body = r#"<w:p><w:pPr><w:pStyle w:val="House"/></w:pPr><w:r><w:t>Keys</w:t></w:r></w:p>
        <w:p><w:pPr><w:pStyle w:val="Loop"/><w:rPr><w:del/></w:rPr></w:pPr>
          <w:r><w:t>Rotate every </w:t></w:r><w:del><w:r><w:delText>365</w:delText></w:r></w:del>
          <w:ins><w:r><w:t>90</w:t></w:r></w:ins><w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom>
        </w:p><w:p><w:r><w:tab/><w:t>days &amp; log it.</w:t></w:r>
          <w:r><w:rPr><w:vanish/></w:rPr><w:t>Hidden note</w:t></w:r></w:p>
        <w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Storage</w:t></w:r></w:p>
        <w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr><w:r><w:t>A vault</w:t></w:r></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:t>1.0</w:t></w:r></w:p></w:tc>
          <w:tc><w:p><w:r><w:t>First issue</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"#;
    assert_eq!(
        outline("misnamed.pdf", docx(body)),
        [
            "# Keys",
            "Rotate every 90 days & log it.",
            "#### Storage",
            "- A vault",
            "| 1.0 | First issue"
        ]
    );
}

#[test]
fn each_refusal_has_its_cause() {
    let mut locked = b"\xd0\xcf\x11\xe0".to_vec();
    locked.resize(1024, 0);
    locked.extend("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes));
    let damaged = || Unreadable::damaged("an Office file");
    let over = Unreadable::OverLimit;
    let cases = [
        ("a.md", Vec::new(), Unreadable::Empty),
        ("a.txt", b" \r\n---\n".to_vec(), Unreadable::Empty),
        ("a.docx", docx("<w:p/>"), Unreadable::Empty),
        ("a.docx", docx("<w:p><a:blip r:embed='1'/></w:p>"), Unreadable::Scan),
        ("a.docx", locked, Unreadable::Password),
        ("a.docx", docx("<w:p>"), damaged()),
        ("a.docx", docx("")[..90].to_vec(), damaged()),
        ("a.xlsx", b"words".to_vec(), damaged()),
        ("shot", b"\x89PNG\r\n".to_vec(), Unreadable::Image),
        ("a.svg", b"<svg/>".to_vec(), Unreadable::Image),
        ("a.txt", vec![0; 100], Unreadable::UnknownType),
        ("a.xyz", b"words".to_vec(), Unreadable::UnknownType),
        ("a.pptx", zip(&[("ppt/presentation.xml", b"")]), Unreadable::UnknownType),
        ("a.docx", declaring_size(docx(""), 1 << 30), over(Limit::OfficeBytes)),
        ("a.html", "<table><tr><td>".repeat(65).into_bytes(), over(Limit::TableNesting)),
        ("a.txt", vec![b'a'; (32 << 20) + 1], over(Limit::TextBytes)),
    ];
    for (name, bytes, cause) in cases {
        assert_eq!(extract(name, &bytes), Err(cause), "{name}");
    }
}

#[test]
fn a_description_is_marked_as_one() {
    let described = Extraction::described("The console shows\0 MFA on.");
    assert_eq!(described.blocks[0].text, "The console shows MFA on.");
    assert!(described.warning.unwrap().contains("description"));
}

#[test]
fn mangled_files_give_clean_text_or_a_cause() {
    let files = [
        ("a.md", MARKDOWN.into()),
        ("a.txt", MARKDOWN.into()),
        ("a.html", MARKDOWN.into()),
        ("a.csv", "Дата;b\r\n\"2026-03-01\n\";\"c\"\"\"\n\n1;2".into()),
        ("a.pdf", pdf(&[line(50, 200, 10, "Keys are") + &line(200, 212, 10, "rotated 1/2/26")])),
        ("a.docx", docx("<w:p><w:r><w:t>Keys</w:t></w:r></w:p>")),
        ("a.xlsx", xlsx(r#"<row><c r="A1"><v>1</v></c></row>"#)),
    ];
    let mut random = StdRng::seed_from_u64(5);
    for (name, original) in files.iter().cycle().take(2_100) {
        let mut bytes: Vec<u8> = original.clone();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..bytes.len());
            bytes[at] = random.random();
        }
        match Reader::in_process().read(name, &bytes) {
            Ok(read) => {
                assert!(read.blocks.iter().all(|block| !block.text.contains(char::is_control)));
                assert!(crate::profile(name, &read).words > 0);
            }
            Err(cause) => assert_ne!(cause, Unreadable::Crashed, "{name}: {bytes:?}"),
        }
    }
}
