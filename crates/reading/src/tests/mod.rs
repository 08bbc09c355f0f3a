mod documents;
mod gathering;
mod isolation;
mod mail;
mod pdf;
mod profiles;
mod samples;
mod shared_data;
mod tables;

use crate::{Role, extract};

/// Each block on a line of its own: where it is, its role as Markdown would mark it, and its text.
#[track_caller]
fn outline(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let blocks = extract(name, bytes.as_ref()).expect("a readable file").blocks;
    let lines = blocks.into_iter().map(|block| {
        let mark = match block.role {
            Role::Heading(level) => "#".repeat(level.into()) + " ",
            Role::ListItem => "- ".to_owned(),
            Role::TableRow => "| ".to_owned(),
            Role::Paragraph => String::new(),
        };
        let place = block.cell.or(block.page.map(|page| format!("p{page}")));
        format!("{}{mark}{}", place.map(|place| place + " ").unwrap_or_default(), block.text)
    });
    lines.collect()
}
