//! WordprocessingML's elements. Only [`run`] takes people's text.

use crate::text::Escaped;

pub(super) const NAMESPACES: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships""#;
pub(super) const BOLD: &str = "<w:b/>";
/// The width between the margins of an A4 page, in twentieths of a point.
const TEXT_WIDTH: u32 = 9900;

pub(super) fn run(properties: &str, text: &str) -> String {
    const OPEN: &str = r#"<w:t xml:space="preserve">"#;
    let text = Escaped(text).to_string().replace('\n', &format!("</w:t><w:br/>{OPEN}"));
    format!("<w:r><w:rPr>{properties}</w:rPr>{OPEN}{text}</w:t></w:r>")
}

pub(super) fn paragraph(style: &str, runs: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>"#)
}

pub(super) fn text(style: &str, text: &str) -> String {
    paragraph(style, &run("", text))
}

pub(super) fn colour(rgb: u32) -> String {
    format!(r#"<w:color w:val="{rgb:06X}"/>"#)
}

pub(super) fn shading(rgb: u32) -> String {
    format!(r#"<w:shd w:val="clear" w:color="auto" w:fill="{rgb:06X}"/>"#)
}

/// A value that the word processor works out, such as a page number.
pub(super) fn field(instruction: &str) -> String {
    format!(r#"<w:fldSimple w:instr=" {instruction} "><w:r><w:t/></w:r></w:fldSimple>"#)
}

/// `shares` are percentages, and each cell holds at least one paragraph. Headings repeat on
/// every page.
pub(super) fn table(
    style: &str,
    shares: &[u32],
    headings: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let widths = || shares.iter().map(|share| share * TEXT_WIDTH / 100);
    let row = |row_properties: &str, cell_properties: &str, cells: Vec<String>| {
        let cells = cells.iter().zip(widths()).map(|(cell, width)| {
            format!(r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{cell_properties}</w:tcPr>{cell}</w:tc>"#)
        });
        let cells = cells.collect::<Vec<_>>().concat();
        format!("<w:tr><w:trPr><w:cantSplit/>{row_properties}</w:trPr>{cells}</w:tr>")
    };
    let mut xml = format!(
        r#"<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{TEXT_WIDTH}" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>"#
    );
    xml.extend(widths().map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#)));
    xml += "</w:tblGrid>";
    if !headings.is_empty() {
        let cells = headings.iter().map(|heading| text("TableHeading", heading)).collect();
        xml += &row("<w:tblHeader/>", &shading(crate::palette::TRACK), cells);
    }
    xml.extend(rows.into_iter().map(|cells| row("", "", cells)));
    // Two tables with nothing between them would merge.
    xml + "</w:tbl>" + &paragraph("AfterTable", "")
}
