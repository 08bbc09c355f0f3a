//! Word's XML as a flat run of openings, closings and text.

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use crate::Unreadable;
use crate::formats::office::damaged;

pub(super) enum Node<'a> {
    /// Names have no namespace prefix.
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub(super) struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub(super) fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes().flatten();
        let found = attributes.find(|attribute| attribute.key.local_name().as_ref() == name)?;
        Some(found.value.into_owned())
    }

    /// A property such as bold is on unless its value says otherwise.
    pub(super) fn is_on(&self) -> bool {
        !matches!(self.get("val").as_deref(), Some("0" | "false" | "off"))
    }
}

/// What a tracked change removed or replaced, and the second copy of a text box for old readers.
const SUPERSEDED: [&str; 5] = ["del", "moveFrom", "pPrChange", "rPrChange", "Fallback"];

/// A superseded element is opened, and nothing more of it is shown.
pub(super) fn walk(
    xml: &str,
    mut visit: impl FnMut(Node<'_>) -> Result<(), Unreadable>,
) -> Result<(), Unreadable> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_usize;
    loop {
        match reader.read_event().map_err(|_| damaged())? {
            Event::Start(element) => {
                let name = element.local_name();
                visit(Node::Open(name.as_ref(), Attributes(&element)))?;
                if SUPERSEDED.contains(&name.as_ref()) {
                    reader.read_to_end(element.name()).map_err(|_| damaged())?;
                } else {
                    depth += 1;
                }
            }
            Event::End(element) => {
                depth -= 1;
                visit(Node::Close(element.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Node::Text(&text))?,
            Event::CData(text) => visit(Node::Text(&text))?,
            Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                Ok(Some(letter)) => visit(Node::Text(letter.encode_utf8(&mut [0; 4])))?,
                _ => visit(Node::Text(resolve_predefined_entity(&entity).unwrap_or(" ")))?,
            },
            Event::Eof => return if depth == 0 { Ok(()) } else { Err(damaged()) },
            _ => {}
        }
    }
}
