//! The report as a Word document. The package is a few small parts, so it is written directly.

mod body;
mod markup;

use std::io::{Cursor, Write};

use zip::{DateTime, ZipWriter, result::ZipResult, write::SimpleFileOptions};

use self::markup::{NAMESPACES, field, run};
use crate::{
    outline::{Outline, TITLE},
    text::{Escaped, one_line, shortened},
};

pub(crate) fn write(outline: &Outline) -> ZipResult<Vec<u8>> {
    let parts = [
        ("[Content_Types].xml", include_str!("parts/content-types.xml").into()),
        ("_rels/.rels", include_str!("parts/package-relationships.xml").into()),
        ("docProps/core.xml", properties(outline)),
        ("word/_rels/document.xml.rels", include_str!("parts/document-relationships.xml").into()),
        ("word/document.xml", body::document(outline)),
        ("word/footer.xml", footer(outline)),
        ("word/numbering.xml", include_str!("parts/numbering.xml").into()),
        ("word/settings.xml", include_str!("parts/settings.xml").into()),
        ("word/styles.xml", include_str!("parts/styles.xml").into()),
    ];
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    let mut package = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        package.start_file(name, options)?;
        package.write_all(br#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#)?;
        package.write_all(xml.as_bytes())?;
    }
    Ok(package.finish()?.into_inner())
}

fn properties(outline: &Outline) -> String {
    // Word refuses a property of more than 255 characters.
    let organization = shortened(&one_line(&outline.organization), 200);
    format!(
        r#"<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{TITLE}: {}</dc:title><dc:creator>Attesta</dc:creator></cp:coreProperties>"#,
        Escaped(&organization)
    )
}

fn footer(outline: &Outline) -> String {
    format!(
        r#"<w:ftr {NAMESPACES}><w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr>{}<w:r><w:tab/></w:r>{}{}{}{}</w:p></w:ftr>"#,
        run("", &outline.running_title()),
        run("", "Page "),
        field("PAGE"),
        run("", " of "),
        field("NUMPAGES"),
    )
}
