//! The few shapes of which the report is made. HTML and DOCX each draw all of them.

use crate::{charts::Chart, palette::Tone, text::printable};

pub(crate) struct Section {
    pub id: &'static str,
    pub title: String,
    /// It shows an artifact that has not passed its gate.
    pub draft: bool,
    pub blocks: Vec<Block>,
}

pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    /// Something that the reader must not miss.
    Notice(String),
    List(Vec<String>),
    Facts(Vec<(&'static str, String)>),
    /// One thing, such as a finding, as a row for each of its named parts.
    Record(Vec<(&'static str, Cell)>),
    Figures(Vec<Figure>),
    Chart(Chart),
    Table(Table),
}

pub(crate) struct Figure {
    pub value: String,
    pub label: String,
    pub detail: String,
}

pub(crate) struct Table {
    /// Each column's heading, and its share of the width in percent.
    pub columns: Vec<(&'static str, u32)>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Default)]
pub(crate) struct Cell(pub Vec<(Style, String)>);

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Plain,
    Strong,
    Muted,
    Quote,
    Badge(Tone),
}

impl Block {
    pub fn heading(text: impl Into<String>) -> Self {
        Self::Heading(text.into())
    }

    pub fn paragraph(text: impl Into<String>) -> Self {
        Self::Paragraph(text.into())
    }

    pub fn table<const N: usize>(
        columns: [(&'static str, u32); N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) -> Self {
        Self::Table(Table {
            columns: columns.into(),
            rows: rows.into_iter().map(Vec::from).collect(),
        })
    }

    /// A blank line separates paragraphs, and a line that starts `- ` is a list item.
    pub fn prose(text: &str) -> Vec<Self> {
        let mut blocks = Vec::new();
        let mut continues = false;
        for line in printable(text).lines().map(str::trim) {
            match (line.strip_prefix("- "), blocks.last_mut()) {
                _ if line.is_empty() => {}
                (Some(item), Some(Self::List(items))) => items.push(item.into()),
                (Some(item), _) => blocks.push(Self::List(vec![item.into()])),
                (None, Some(Self::Paragraph(text))) if continues => *text += &format!(" {line}"),
                (None, _) => blocks.push(Self::paragraph(line)),
            }
            continues = !line.is_empty();
        }
        blocks
    }
}

impl Cell {
    pub fn new(style: Style, text: impl ToString) -> Self {
        Self::default().and(style, text)
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::new(Style::Plain, text)
    }

    pub fn strong(text: impl ToString) -> Self {
        Self::new(Style::Strong, text)
    }

    pub fn badge(value: impl Into<Tone> + std::fmt::Display + Copy) -> Self {
        Self::new(Style::Badge(value.into()), crate::text::label(value))
    }

    /// Adds a line, unless it is empty.
    pub fn and(self, style: Style, text: impl ToString) -> Self {
        self.all(style, [text])
    }

    pub fn all(mut self, style: Style, lines: impl IntoIterator<Item = impl ToString>) -> Self {
        let lines = lines.into_iter().map(|line| (style, line.to_string()));
        self.0.extend(lines.filter(|(_, line)| !line.trim().is_empty()));
        self
    }
}
