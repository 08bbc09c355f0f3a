//! Draws the outline's blocks as Word's paragraphs and tables.

use super::markup::{BOLD, NAMESPACES, colour, field, paragraph, run, shading, table, text};
use crate::{
    charts::{Bar, Chart},
    outline::{Block, Cell, Figure, Outline, Section, Style, TITLE, Table},
    palette::{NAVY, TRACK, Tone},
};

/// A bar is this many shaded spaces, so that it needs no image and stays editable.
const BAR_STEPS: u32 = 70;

pub(super) fn document(outline: &Outline) -> String {
    let mut xml = format!("<w:document {NAMESPACES}><w:body>");
    xml += &text("Subtitle", TITLE);
    xml += &text("Title", &outline.organization);
    xml += &facts(&outline.facts);
    for mark in &outline.marks {
        let word = run(BOLD, &format!("{} ", mark.word.to_uppercase()));
        xml += &paragraph("Notice", &(word + &run("", &mark.text)));
    }
    xml += &text("Caption", "Contents");
    for Section { id, title, .. } in &outline.sections {
        let (title, page) = (run("", title), field(&format!(r"PAGEREF {id} \h")));
        let link = format!(
            r#"<w:hyperlink w:anchor="{id}">{title}</w:hyperlink><w:r><w:tab/></w:r>{page}"#
        );
        xml += &paragraph("TOC1", &link);
    }
    for (number, section) in outline.sections.iter().enumerate() {
        xml += &heading(number, section);
        xml.extend(section.blocks.iter().map(block));
    }
    xml += &text("Note", &outline.credit);
    xml + r#"<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1100" w:right="1003" w:bottom="1200" w:left="1003" w:header="500" w:footer="550" w:gutter="0"/></w:sectPr></w:body></w:document>"#
}

fn heading(number: usize, section: &Section) -> String {
    let mut runs = run("", &section.title);
    if section.draft {
        runs += &(run("", " ") + &badge(Tone::Caution, "Draft"));
    }
    let (id, new_page) = (section.id, if number == 0 { "<w:pageBreakBefore/>" } else { "" });
    format!(
        r#"<w:p><w:pPr><w:pStyle w:val="Heading1"/>{new_page}</w:pPr><w:bookmarkStart w:id="{number}" w:name="{id}"/>{runs}<w:bookmarkEnd w:id="{number}"/></w:p>"#
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(words) => text("Heading2", words),
        Block::Paragraph(words) => text("BodyText", words),
        Block::Notice(words) => text("Notice", words),
        Block::List(items) => items.iter().map(|item| text("ListBullet", item)).collect(),
        Block::Facts(pairs) => facts(pairs),
        Block::Figures(figures) => {
            let rows = figures.iter().map(|Figure { value, label, detail }| {
                vec![text("Figure", value), text("TableHeading", label) + &text("Note", detail)]
            });
            table("Ruled", &[24, 76], &[], rows)
        }
        Block::Chart(it) => chart(it),
        Block::Table(Table { columns, rows }) => {
            let (headings, shares): (Vec<_>, Vec<_>) = columns.iter().copied().unzip();
            table(
                "Ruled",
                &shares,
                &headings,
                rows.iter().map(|row| row.iter().map(cell).collect()),
            )
        }
    }
}

fn facts(pairs: &[(&str, String)]) -> String {
    let rows = pairs.iter().map(|(name, value)| vec![text("Note", name), text("TableText", value)]);
    table("Ruled", &[20, 80], &[], rows)
}

fn cell(cell: &Cell) -> String {
    if cell.0.is_empty() {
        return paragraph("TableText", "");
    }
    let lines = cell.0.iter().map(|(style, words)| match (style, words.trim()) {
        (Style::Plain, words) => text("TableText", words),
        (Style::Strong, words) => paragraph("TableText", &run(BOLD, words)),
        (Style::Muted, words) => text("Note", words),
        (Style::Quote, words) => text("Quote", words),
        (Style::Badge(tone), words) => paragraph("TableText", &badge(*tone, words)),
    });
    lines.collect()
}

fn badge(tone: Tone, words: &str) -> String {
    let properties = format!("{BOLD}{}{}", colour(tone.ink()), shading(tone.tint()));
    run(&properties, &format!("\u{a0}{words}\u{a0}"))
}

fn chart(chart: &Chart) -> String {
    let keys = chart.legend.iter().map(|(tone, meaning)| (tone.fill(), meaning.as_str()));
    let legend: String = (keys.chain(chart.marker.map(|meaning| (NAVY, meaning))))
        .map(|(fill, meaning)| run(&colour(fill), "■") + &run("", &format!("\u{a0}{meaning}   ")))
        .collect();
    let rows = (chart.bars.iter()).map(|it| {
        vec![text("Note", &it.label), paragraph("Bar", &bar(it)), text("Note", &it.figures)]
    });
    text("Caption", &chart.title)
        + &paragraph("Legend", &legend)
        + &table("Bare", &[35, 35, 30], &[], rows)
}

fn bar(bar: &Bar) -> String {
    let step_of = |position: f64| ((position * f64::from(BAR_STEPS)) as u32).min(BAR_STEPS - 1);
    let fills: Vec<_> = (0..BAR_STEPS)
        .map(|step| {
            let middle = (f64::from(step) + 0.5) / f64::from(BAR_STEPS);
            let span = bar.spans.iter().find(|span| (span.from..span.to).contains(&middle));
            let marked = bar.markers.iter().any(|marker| step_of(*marker) == step);
            if marked { NAVY } else { span.map_or(TRACK, |span| span.tone.fill()) }
        })
        .collect();
    (fills.chunk_by(|left, right| left == right))
        .map(|stretch| run(&shading(stretch[0]), &"\u{a0}".repeat(stretch.len())))
        .collect()
}
