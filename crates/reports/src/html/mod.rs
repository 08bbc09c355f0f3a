//! The report as one HTML file that loads nothing and runs nothing.

use std::fmt::{self, Display, Formatter};

use base64::{Engine, prelude::BASE64_STANDARD};
use strum::VariantArray;

use crate::{
    Firm, Logo,
    outline::{Block, Cell, Figure, Outline, Section, Style, TITLE, Table},
    palette::Tone,
    text::{Escaped, one_line},
};

pub(crate) struct Html<'a>(pub &'a Outline, pub &'a Firm);

impl Display for Html<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(outline, firm) = self;
        head(f, &outline.running_title(), firm.marking.as_deref().unwrap_or_default())?;
        f.write_str("<body><header>")?;
        if let Some(marking) = &firm.marking {
            writeln!(f, r#"<p class="marking">{}</p>"#, Escaped(marking))?;
        }
        if let Some(Logo { media_type, bytes, .. }) = &firm.logo {
            let (name, data) =
                (firm.name.as_deref().unwrap_or("Logo"), BASE64_STANDARD.encode(bytes));
            writeln!(f, r#"<img alt="{}" src="data:{media_type};base64,{data}">"#, Escaped(name))?;
        }
        writeln!(f, r#"<p class="kind">{TITLE}</p><h1>{}</h1>"#, Escaped(&outline.organization))?;
        let signed = [("Prepared by", &firm.name), ("Assessor", &firm.assessor)].into_iter();
        let signed = signed.filter_map(|(name, value)| Some((name, value.clone()?)));
        facts(f, &signed.chain(outline.facts.iter().cloned()).collect::<Vec<_>>())?;
        for mark in &outline.marks {
            writeln!(f, r#"<p class="mark"><b>{}</b> {}</p>"#, mark.word, Escaped(&mark.text))?;
        }
        f.write_str(r#"</header><nav aria-label="Contents"><ol>"#)?;
        for Section { id, title, .. } in &outline.sections {
            writeln!(f, r##"<li><a href="#{id}">{}</a></li>"##, Escaped(title))?;
        }
        f.write_str("</ol></nav><main>")?;
        outline.sections.iter().try_for_each(|it| section(f, it))?;
        writeln!(f, "</main></body></html>")
    }
}

fn head(f: &mut Formatter<'_>, title: &str, marking: &str) -> fmt::Result {
    writeln!(
        f,
        r#"<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{}</title><style>{}"#,
        Escaped(title),
        include_str!("report.css"),
    )?;
    for tone in Tone::VARIANTS {
        writeln!(f, ".{tone} {{ color: #{:06x}; background: #{:06x}; }}", tone.ink(), tone.tint())?;
    }
    // Every character is a CSS escape, so that no name can close the string or the element.
    let [running, marking]: [String; 2] = [title, marking]
        .map(|text| one_line(text).chars().map(|c| format!("\\{:x} ", c as u32)).collect());
    writeln!(
        f,
        r#"@page {{ @top-right {{ content: "{marking}"; }} @bottom-left {{ content: "{running}"; }} }}</style></head>"#
    )
}

fn section(f: &mut Formatter<'_>, section: &Section) -> fmt::Result {
    let draft = if section.draft { r#" <span class="badge caution">Draft</span>"# } else { "" };
    writeln!(f, r#"<section id="{}"><h2>{}{draft}</h2>"#, section.id, Escaped(&section.title))?;
    section.blocks.iter().try_for_each(|it| block(f, it))?;
    writeln!(f, "</section>")
}

fn block(f: &mut Formatter<'_>, block: &Block) -> fmt::Result {
    match block {
        Block::Heading(text) => writeln!(f, "<h3>{}</h3>", Escaped(text)),
        Block::Paragraph(text) => writeln!(f, "<p>{}</p>", Escaped(text)),
        Block::Notice(text) => writeln!(f, r#"<p class="notice">{}</p>"#, Escaped(text)),
        Block::List(items) => {
            f.write_str("<ul>")?;
            items.iter().try_for_each(|item| writeln!(f, "<li>{}</li>", Escaped(item)))?;
            f.write_str("</ul>")
        }
        Block::Facts(pairs) => facts(f, pairs),
        Block::Record(parts) => {
            f.write_str(r#"<table class="record"><tbody>"#)?;
            for (name, part) in parts {
                write!(f, r#"<tr><th scope="row">{name}</th>"#)?;
                cell(f, part)?;
                writeln!(f, "</tr>")?;
            }
            f.write_str("</tbody></table>")
        }
        Block::Figures(figures) => {
            f.write_str(r#"<ul class="figures">"#)?;
            for Figure { value, label, detail } in figures {
                let (value, label, detail) = (Escaped(value), Escaped(label), Escaped(detail));
                writeln!(
                    f,
                    "<li><b>{label}</b> <strong>{value}</strong> <small>{detail}</small></li>"
                )?;
            }
            f.write_str("</ul>")
        }
        Block::Chart(chart) => {
            writeln!(
                f,
                "<figure><figcaption>{}</figcaption>{chart}</figure>",
                Escaped(&chart.title)
            )
        }
        Block::Table(it) => table(f, it),
    }
}

fn facts(f: &mut Formatter<'_>, pairs: &[(&str, String)]) -> fmt::Result {
    f.write_str("<dl>")?;
    for (name, value) in pairs {
        writeln!(f, "<dt>{name}</dt><dd>{}</dd>", Escaped(value))?;
    }
    f.write_str("</dl>")
}

fn table(f: &mut Formatter<'_>, table: &Table) -> fmt::Result {
    f.write_str("<table><thead><tr>")?;
    for (heading, share) in &table.columns {
        write!(f, r#"<th scope="col" style="width:{share}%">{heading}</th>"#)?;
    }
    f.write_str("</tr></thead><tbody>")?;
    for row in &table.rows {
        f.write_str("<tr>")?;
        row.iter().try_for_each(|it| cell(f, it))?;
        writeln!(f, "</tr>")?;
    }
    f.write_str("</tbody></table>")
}

fn cell(f: &mut Formatter<'_>, cell: &Cell) -> fmt::Result {
    f.write_str("<td>")?;
    for (style, text) in &cell.0 {
        let text = Escaped(text.trim());
        match style {
            Style::Plain => write!(f, "<p>{text}</p>"),
            Style::Strong => write!(f, "<p><b>{text}</b></p>"),
            Style::Muted => write!(f, r#"<p class="muted">{text}</p>"#),
            Style::Quote => write!(f, "<blockquote>{text}</blockquote>"),
            Style::Badge(tone) => write!(f, r#"<p><span class="badge {tone}">{text}</span></p>"#),
        }?;
    }
    f.write_str("</td>")
}
