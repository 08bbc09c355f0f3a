//! Fills in the likes of `{{organization}}`, which Word splits over runs as people type and correct.

use std::ops::Range;

use roxmltree::Node;

use super::{
    markup::OPEN_TEXT,
    package::{Splice, is},
};
use crate::text::{Escaped, one_line, shortened};

/// The `w:t` elements of a paragraph itself, and not of a text box within it.
fn texts<'a, 'b>(paragraph: Node<'a, 'b>) -> Vec<Node<'a, 'b>> {
    let is_own = |text: &Node| text.ancestors().find(|it| is(it, "p")) == Some(paragraph);
    paragraph.descendants().filter(|it| is(it, "t")).filter(is_own).collect()
}

fn words(texts: &[Node]) -> String {
    texts.iter().filter_map(Node::text).collect()
}

/// Where each stands, and its name.
fn find(words: &str) -> Vec<(Range<usize>, String)> {
    let (mut found, mut from) = (Vec::new(), 0);
    for (end, _) in words.match_indices("}}") {
        if let Some(start) = words[from..end].rfind("{{").map(|at| from + at) {
            found.push((start..end + 2, one_line(&words[start + 2..end]).to_lowercase()));
        }
        from = end + 2;
    }
    found
}

/// Each placeholder's name, with its paragraph.
pub(super) fn named<'a, 'b>(root: Node<'a, 'b>) -> Vec<(String, Node<'a, 'b>)> {
    let paragraphs = root.descendants().filter(|it| is(it, "p"));
    let within = |it| find(&words(&texts(it))).into_iter().map(move |(_, name)| (name, it));
    paragraphs.flat_map(within).collect()
}

/// A value takes the formatting of its placeholder's first character. `value` gives what stands
/// inside a `w:t`, and nothing for a name that is not known, which is then the error.
pub(super) fn filled(
    root: Node,
    mut value: impl FnMut(&str) -> Option<String>,
) -> Result<Vec<Splice>, String> {
    let mut splices = Vec::new();
    for texts in root.descendants().filter(|it| is(it, "p")).map(texts) {
        let (words, mut end) = (words(&texts), 0);
        let found = find(&words);
        for text in texts {
            let start = end;
            end += text.text().unwrap_or_default().len();
            let touching = found.iter().filter(|(at, _)| at.start < end && start < at.end);
            let (mut xml, mut done) = (String::new(), None);
            for (at, name) in touching {
                if at.start >= start {
                    xml += &Escaped(&words[done.unwrap_or(start)..at.start]).to_string();
                    xml += &value(name).ok_or_else(|| shortened(name, 40))?;
                }
                done = Some(at.end.min(end));
            }
            if let Some(done) = done {
                let rest = Escaped(&words[done..end]);
                splices.push((text.range(), format!("{OPEN_TEXT}{xml}{rest}</w:t>")));
            }
        }
    }
    Ok(splices)
}
