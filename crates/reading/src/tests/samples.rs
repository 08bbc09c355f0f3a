//! Small files, written out in full.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Overwrites a field of each entry in the archive's directory.
pub fn with_directory_field(mut archive: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let entries = (0..archive.len()).filter(|&at| archive[at..].starts_with(b"PK\x01\x02"));
    for entry in entries.collect::<Vec<_>>() {
        archive[entry + offset..][..value.len()].copy_from_slice(value);
    }
    archive
}

pub fn declaring_size(archive: Vec<u8>, bytes: u32) -> Vec<u8> {
    with_directory_field(archive, 24, &bytes.to_le_bytes())
}

pub fn docx(body: &str) -> Vec<u8> {
    let styles = r#"<w:styles>
        <w:style w:styleId="Ttulo1"><w:name w:val="heading 1"/></w:style>
        <w:style w:styleId="House"><w:name w:val="House"/><w:basedOn w:val="Ttulo1"/></w:style>
        <w:style w:styleId="Loop"><w:name w:val="Loop"/><w:basedOn w:val="Loop"/></w:style>
        </w:styles>"#;
    let document = format!("<w:document><w:body>{body}</w:body></w:document>");
    zip(&[("word/document.xml", document.as_bytes()), ("word/styles.xml", styles.as_bytes())])
}

/// One sheet called `Review`, in which style 1 is a date.
pub fn xlsx(rows: &str) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, target| {
        let link = format!(r#"<Relationship Id="r1" Type="{TYPES}/{kind}" Target="{target}"/>"#);
        format!("<Relationships>{link}</Relationships>")
    };
    let workbook = format!(
        r#"<workbook xmlns:r="{TYPES}"><sheets><sheet name="Review" r:id="r1"/></sheets></workbook>"#
    );
    let styles =
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    zip(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", workbook.as_bytes()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml").as_bytes()),
        ("xl/styles.xml", styles.as_bytes()),
        ("xl/worksheets/sheet1.xml", sheet.as_bytes()),
    ])
}

/// Draws a line of Helvetica on a page 600 points wide and 800 high, `y` being from the top.
pub fn line(x: u32, y: u32, size: u32, text: &str) -> String {
    format!("BT /F {size} Tf {x} {} Td ({text}) Tj ET\n", 800 - y)
}

pub const FULL_PAGE_IMAGE: &str =
    "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n";

pub fn pdf(pages: &[String]) -> Vec<u8> {
    pdf_with_trailer(pages, "")
}

pub fn pdf_with_trailer(pages: &[String], trailer: &str) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Count {} /Kids [{kids}] >>", pages.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>".to_owned(),
    ];
    for page in pages {
        let shared = "/Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >>";
        objects.push(format!("<< /Type /Page {shared} /Contents {} 0 R >>", objects.len() + 2));
        objects.push(format!("<< /Length {} >>\nstream\n{page}\nendstream", page.len()));
    }
    let size = objects.len() + 1;
    let mut file = "%PDF-1.4\n".to_owned();
    let mut index = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let trailer = format!("trailer\n<< /Size {size} /Root 1 0 R {trailer} >>");
    format!("{file}{index}{trailer}\nstartxref\n{}\n%%EOF\n", file.len()).into_bytes()
}
