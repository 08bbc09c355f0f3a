//! WordprocessingML's elements. Only [`run`] takes people's text.

use crate::text::Escaped;

pub(super) const NAMESPACES: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships""#;
pub(super) const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
pub(super) const RELATIONSHIPS: &str =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
pub(super) const OPEN_TEXT: &str = r#"<w:t xml:space="preserve">"#;
pub(super) const NEW_PAGE: &str =
    r#"<w:p><w:pPr><w:pStyle w:val="AfterTable"/><w:pageBreakBefore/></w:pPr></w:p>"#;
pub(super) const BOLD: &str = "<w:b/>";
/// A table is as wide as the text, in fiftieths of a percent, whatever a template's margins are.
const FULL_WIDTH: u32 = 5000;

pub(super) fn run(properties: &str, text: &str) -> String {
    let text = Escaped(text).to_string().replace('\n', &format!("</w:t><w:br/>{OPEN_TEXT}"));
    format!("<w:r><w:rPr>{properties}</w:rPr>{OPEN_TEXT}{text}</w:t></w:r>")
}

pub(super) fn paragraph(style: &str, runs: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>"#)
}

pub(super) fn text(style: &str, text: &str) -> String {
    paragraph(style, &run("", text))
}

/// `right` ends at `width`, which is in twentieths of a point.
pub(super) fn tabbed(style: &str, width: i64, left: &str, right: &str) -> String {
    let style = format!(r#"<w:pStyle w:val="{style}"/>"#);
    // Word's own footer styles stop in the middle of the line too, which would catch the tab.
    let stops =
        [4513, 4536, 4680].map(|at| format!(r#"<w:tab w:val="clear" w:pos="{at}"/>"#)).concat();
    format!(
        r#"<w:p><w:pPr>{style}<w:tabs>{stops}<w:tab w:val="right" w:pos="{width}"/></w:tabs></w:pPr>{left}<w:r><w:tab/></w:r>{right}</w:p>"#
    )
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
    let widths = || shares.iter().map(|share| share * FULL_WIDTH / 100);
    let row = |row_properties: &str, cell_properties: &str, cells: Vec<String>| {
        let cells = cells.iter().zip(widths()).map(|(cell, width)| {
            format!(r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="pct"/>{cell_properties}</w:tcPr>{cell}</w:tc>"#)
        });
        let cells = cells.collect::<Vec<_>>().concat();
        format!("<w:tr><w:trPr><w:cantSplit/>{row_properties}</w:trPr>{cells}</w:tr>")
    };
    let mut xml = format!(
        r#"<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{FULL_WIDTH}" w:type="pct"/><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>"#
    );
    // The grid is a first guess, in twentieths of a point.
    xml.extend(widths().map(|width| format!(r#"<w:gridCol w:w="{}"/>"#, width * 9 / 5)));
    xml += "</w:tblGrid>";
    if !headings.is_empty() {
        let cells = headings.iter().map(|heading| text("TableHeading", heading)).collect();
        xml += &row("<w:tblHeader/>", &shading(crate::palette::TRACK), cells);
    }
    xml.extend(rows.into_iter().map(|cells| row("", "", cells)));
    // Two tables with nothing between them would merge.
    xml + "</w:tbl>" + &paragraph("AfterTable", "")
}

/// For a cell: stretches of colour across it, each with its share in percent.
pub(super) fn strip(stretches: &[(u32, u32)]) -> String {
    let (mut grid, mut cells, empty) = (String::new(), String::new(), paragraph("Bar", ""));
    for (share, fill) in stretches {
        let (width, fill) = (share * FULL_WIDTH / 100, shading(*fill));
        grid += &format!(r#"<w:gridCol w:w="{}"/>"#, share * 30);
        cells += &format!(
            r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="pct"/>{fill}</w:tcPr>{empty}</w:tc>"#
        );
    }
    format!(
        r#"<w:tbl><w:tblPr><w:tblW w:w="{FULL_WIDTH}" w:type="pct"/><w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid><w:tr><w:trPr><w:trHeight w:val="170" w:hRule="exact"/></w:trPr>{cells}</w:tr></w:tbl>{empty}"#
    )
}
