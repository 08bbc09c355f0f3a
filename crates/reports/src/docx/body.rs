//! Draws the outline's blocks as Word's paragraphs and tables.

use super::{
    Paper,
    markup::{BOLD, colour, field, paragraph, run, shading, strip, tabbed, table, text},
};
use crate::{
    charts::{Bar, Chart},
    outline::{Block, Cell, Figure, Section, Style, Table},
    palette::{NAVY, TRACK, Tone},
};

/// A bar is a row of shaded cells, in this many steps, so that it needs no image and stays editable.
const BAR_STEPS: u32 = 100;
const BARS_ON_ONE_PAGE: usize = 15;
const NO_HEIGHT: &str = r#"<w:p><w:pPr><w:pStyle w:val="AfterTable"/><w:spacing w:line="1" w:lineRule="exact"/><w:rPr><w:vanish/><w:sz w:val="2"/></w:rPr></w:pPr></w:p>"#;
/// Headings carry their own numbers, so a template's are turned off.
const UNNUMBERED: &str = r#"<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>"#;
/// Above those of a template's own bookmarks.
const FIRST_BOOKMARK: usize = 9100;

impl Paper {
    /// All that follows the cover, on a page whose text has this width.
    pub(super) fn content(&self, width: i64) -> String {
        let mut xml = facts(&self.facts);
        for mark in &self.marks {
            let word = run(BOLD, &format!("{} ", mark.word.to_uppercase()));
            xml += &paragraph("Notice", &(word + &run("", &mark.text)));
        }
        xml.extend(self.front.iter().map(block));
        if self.sections.len() > 1 {
            xml += &text("Caption", "Contents");
            xml.extend(self.sections.iter().map(|Section { id, title, .. }| {
                let link =
                    format!(r#"<w:hyperlink w:anchor="{id}">{}</w:hyperlink>"#, run("", title));
                tabbed("TOC1", width, &link, &field(&format!(r"PAGEREF {id} \h")))
            }));
        }
        for (number, section) in self.sections.iter().enumerate() {
            xml += &heading(number, section);
            let blocks = section.blocks.iter().enumerate().map(|(at, it)| {
                let mut next = section.blocks[at + 1..].iter().take(2);
                match (it, next.find(|it| !matches!(it, Block::Paragraph(_)))) {
                    // Otherwise a heading and its first lines end a page, and what they announce does not.
                    (Block::Paragraph(_), Some(Block::Chart(_) | Block::Table(_))) => {
                        block(it).replace("</w:pPr>", "<w:keepNext/></w:pPr>")
                    }
                    _ => block(it),
                }
            });
            let blocks: String = blocks.collect();
            // What is signed shares a page with the signature.
            xml += &if section.id == "approvals" { on_one_page(&blocks) } else { blocks };
        }
        // A table must be followed by a paragraph, which at the end may not start a page.
        match xml.strip_suffix(&paragraph("AfterTable", "")) {
            Some(rest) => format!("{rest}{NO_HEIGHT}"),
            None => xml,
        }
    }
}

/// For paragraphs that have only a style. Each but the last stays with the next.
fn on_one_page(xml: &str) -> String {
    let xml = xml.replace("<w:keepNext/></w:pPr>", "</w:pPr>");
    // A table is followed by an empty paragraph.
    let kept = xml.matches("</w:pPr>").count().saturating_sub(2);
    xml.replacen("</w:pPr>", "<w:keepNext/></w:pPr>", kept)
}

fn heading(number: usize, section: &Section) -> String {
    let mut runs = run("", &section.title);
    if section.draft {
        runs += &(run("", " ") + &badge(Tone::Caution, "Draft"));
    }
    let (id, new_page) = (section.id, if number == 0 { "<w:pageBreakBefore/>" } else { "" });
    let number = FIRST_BOOKMARK + number;
    format!(
        r#"<w:p><w:pPr><w:pStyle w:val="Heading1"/>{new_page}{UNNUMBERED}</w:pPr><w:bookmarkStart w:id="{number}" w:name="{id}"/>{runs}<w:bookmarkEnd w:id="{number}"/></w:p>"#
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(words) => format!(
            r#"<w:p><w:pPr><w:pStyle w:val="Heading2"/>{UNNUMBERED}</w:pPr>{}</w:p>"#,
            run("", words)
        ),
        Block::Paragraph(words) => text("BodyText", words),
        Block::Notice(words) => text("Notice", words),
        Block::List(items) => items.iter().map(|item| text("ListBullet", item)).collect(),
        Block::Facts(pairs) => facts(pairs),
        Block::Record(parts) => {
            // Each row stays with the next, so that a page does not end within the record.
            let rows = parts.iter().zip(1..).map(|((name, it), place)| {
                let end = if place < parts.len() { "<w:keepNext/></w:pPr>" } else { "</w:pPr>" };
                [text("Note", name), cell(it)].map(|xml| xml.replace("</w:pPr>", end)).into()
            });
            table("Ruled", &[17, 83], &[], rows)
        }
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
        (Style::Quote, words) => text("TableQuote", words),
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
    let rows = (chart.bars.iter())
        .map(|it| vec![text("Note", &it.label), bar(it), text("Note", &it.figures)]);
    let bars = table("Bare", &[35, 35, 30], &[], rows);
    // A template's caption is usually one that follows its figure.
    text("Caption", &chart.title).replace("</w:pPr>", "<w:keepNext/></w:pPr>")
        + &paragraph("Legend", &legend)
        + &if chart.bars.len() <= BARS_ON_ONE_PAGE { on_one_page(&bars) } else { bars }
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
    let stretches = fills.chunk_by(|left, right| left == right);
    strip(&stretches.map(|it| (it.len() as u32, it[0])).collect::<Vec<_>>())
}
