//! The stored text of one document.

use serde::{Deserialize, Serialize};

/// Everything that was read from one file, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extraction {
    /// The title that the document gives itself.
    pub title: Option<String>,
    pub blocks: Vec<Block>,
    pub pages: Option<u32>,
    /// Which part could not be read, such as scanned pages in a PDF that otherwise has text.
    pub warning: Option<String>,
}

/// A heading, a paragraph, a list item or a table row. A quote never spans two blocks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub text: String,
    pub role: Role,
    /// From 1, for a PDF.
    pub page: Option<u32>,
    /// Such as `Access review!C9`, for a spreadsheet.
    pub cell: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Level 1 is the outermost.
    Heading(u8),
    #[default]
    Paragraph,
    ListItem,
    TableRow,
}
