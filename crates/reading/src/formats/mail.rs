//! A saved e-mail, or a web page saved as one file, which is what Confluence's Word export is.

use mail_parser::{MessageParser, MimeHeaders, PartType};

use super::{html, plain, text};
use crate::{Block, Extraction, Role, Unreadable};

pub(super) fn is_message(opening: &str) -> bool {
    let mut headers = opening.lines().take_while(|line| !line.is_empty());
    headers.any(|line| line.to_ascii_lowercase().starts_with("mime-version:"))
}

pub(super) fn read(bytes: &[u8]) -> Result<Extraction, Unreadable> {
    let message = MessageParser::new().parse(bytes).ok_or(Unreadable::damaged("an e-mail"))?;
    let mut read = Extraction::default();
    // A saved page has a subject and a date too, but they tell only of its saving.
    if message.to().is_some() {
        read.title = message.subject().map(Into::into);
        for (name, people) in [("From", message.from()), ("To", message.to()), ("Cc", message.cc())]
        {
            let each = people.into_iter().flat_map(|people| people.iter());
            let words: Vec<_> =
                each.flat_map(|it| it.name().into_iter().chain(it.address())).collect();
            read.blocks.extend(header(name, &words.join(" ")));
        }
        let day = message.date().map(|at| format!("{}-{:02}-{:02}", at.year, at.month, at.day));
        read.blocks.extend(header("Date", &day.unwrap_or_default()));
        read.blocks.extend(header("Subject", message.subject().unwrap_or_default()));
    }
    for part in message.text_bodies() {
        match &part.body {
            PartType::Text(words) => read.blocks.extend(text::blocks(&plain(words))),
            PartType::Html(page) => {
                let page = html::read(&plain(page))?;
                read.blocks.extend(page.blocks);
                (read.title, read.warning) =
                    (read.title.or(page.title), read.warning.or(page.warning));
            }
            _ => {}
        }
    }
    if message
        .attachments()
        .any(|part| part.content_disposition().is_some_and(|it| it.is_attachment()))
    {
        read.warning = Some("its attachments were not read: save them, and add them too".into());
    }
    Ok(read)
}

fn header(name: &str, value: &str) -> Option<Block> {
    (!value.is_empty()).then(|| Block::new(Role::Paragraph, &format!("{name}: {value}")))
}
