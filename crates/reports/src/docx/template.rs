//! Puts a document into a Word file, which gives it its styles, cover, header and footer.

use roxmltree::Node;

use super::{
    Paper, footers,
    logo::{self, Logos},
    markup::{NEW_PAGE, OPEN_TEXT, WORD},
    package::{Package, Splice, appended, before, child, is, no_docx},
    placeholders, styles,
};
use crate::{
    Firm,
    text::{Escaped, one_line, shortened},
};

/// Between the margins of an A4 page as Word sets it up, in twentieths of a point.
const USUAL_WIDTH: i64 = 9026;

#[derive(Clone, Debug)]
pub struct Template {
    package: Package,
    /// The part that holds the body.
    main: String,
}

impl Template {
    pub const MAX_BYTES: u64 = 10 << 20;

    /// It is filled in once, so that a fault shows when it is set and not in front of a client.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let mut package = Package::read(bytes)?;
        let main = package.related("", "officeDocument")?.pop().ok_or_else(no_docx)?;
        // What we write has Word's own prefix, which "Strict Open XML" gives another meaning.
        let is_word = |root: Node| {
            let page = child(root, "body").and_then(|body| child(body, "sectPr"));
            page.is_some() && root.lookup_prefix(WORD) == Some("w")
        };
        if !package.inspect(&main, is_word)? {
            return Err(no_docx());
        }
        package.make_document()?;
        let template = Self { package, main };
        template.fill(&Paper::default(), Firm::NONE)?;
        Ok(template)
    }

    /// An empty A4 page.
    pub(super) fn plain() -> Self {
        let parts = [
            ("[Content_Types].xml", include_str!("parts/content-types.xml")),
            ("_rels/.rels", include_str!("parts/package-relationships.xml")),
            ("docProps/core.xml", ""),
            ("word/_rels/document.xml.rels", include_str!("parts/document-relationships.xml")),
            ("word/document.xml", include_str!("parts/document.xml")),
            ("word/settings.xml", include_str!("parts/settings.xml")),
        ];
        let package = Package(parts.map(|(name, xml)| (name.into(), xml.into())).into());
        Self { package, main: "word/document.xml".into() }
    }

    pub(super) fn fill(&self, paper: &Paper, firm: &Firm) -> Result<Package, String> {
        let (mut package, main) = (self.package.clone(), &*self.main);
        let renaming = styles::complete(&mut package, main)?;
        let width = package.inspect(main, text_width)?;
        let mut logos = Logos::new(firm.logo.as_ref());
        for part in [package.related(main, "header")?, package.related(main, "footer")?].concat() {
            package.edit(&part, |root| filled(root, paper, firm, &mut logos))?;
            logos.attach(&mut package, &part)?;
        }
        package.edit(main, |root| {
            let body = child(root, "body").ok_or_else(no_docx)?;
            let mut splices = filled(root, paper, firm, &mut logos)?;
            let (next, opening) = place(body)?;
            let opening = opening.map_or_else(|| paper.cover(firm, &mut logos), Into::into);
            let content = renaming.apply(&(opening + &paper.content(width)));
            splices.push(match next {
                Some(next) => before(next, content),
                None => appended(body, content),
            });
            Ok(splices)
        })?;
        logos.attach(&mut package, main)?;
        footers::complete(&mut package, main, paper, firm, width, &renaming)?;
        for part in package.related("", "core-properties")? {
            package.0.insert(part, properties(paper, firm).into());
        }
        Ok(package)
    }
}

fn filled(
    root: Node,
    paper: &Paper,
    firm: &Firm,
    logos: &mut Logos,
) -> Result<Vec<Splice>, String> {
    let values = paper.values(firm);
    let value = |name: &str| match name {
        "content" => Some(String::new()),
        "logo" => Some(format!("</w:t>{}{OPEN_TEXT}", logos.drawing(logo::fitting(root)))),
        _ => values.iter().find(|it| it.0 == name).map(|it| Escaped(&one_line(&it.1)).to_string()),
    };
    placeholders::filled(root, value).map_err(|name| {
        let known = values.iter().map(|it| it.0).chain(["logo", "content"]).collect::<Vec<_>>();
        format!("{{{{{name}}}}} is no placeholder. Use one of: {}", known.join(", "))
    })
}

/// What the content goes before, and what it opens with. No opening means that there is no cover.
fn place<'a, 'b>(
    body: Node<'a, 'b>,
) -> Result<(Option<Node<'a, 'b>>, Option<&'static str>), String> {
    let shows = |it: Node| {
        let is_shown = ["drawing", "pict", "tbl", "sectPr", "br"].iter().any(|name| is(&it, name));
        is_shown || is(&it, "t") && it.text().is_some_and(|words| !words.trim().is_empty())
    };
    let blocks = || body.children().filter(|it| it.is_element() && !is(it, "sectPr"));
    let is_filled = |block: &Node| block.descendants().any(shows);
    let mut marked = placeholders::named(body).into_iter().filter(|(name, _)| name == "content");
    match (marked.next(), marked.next()) {
        (Some((_, paragraph)), None) if paragraph.parent() == Some(body) => {
            let has_cover = blocks().take_while(|it| *it != paragraph).any(|it| is_filled(&it));
            Ok((Some(paragraph), has_cover.then_some("")))
        }
        (Some(_), _) => {
            Err("{{content}} stands once, in a paragraph outside any table or text box".into())
        }
        (None, _) => Ok(match blocks().rfind(is_filled) {
            None => (body.first_element_child(), None),
            Some(last) => {
                let is_break =
                    |it: Node| is(&it, "sectPr") || it.attribute((WORD, "type")) == Some("page");
                let opening = if last.descendants().any(is_break) { "" } else { NEW_PAGE };
                (last.next_sibling_element(), Some(opening))
            }
        }),
    }
}

fn text_width(root: Node) -> i64 {
    let measure = |element, name| {
        let section = child(child(root, "body")?, "sectPr")?;
        child(section, element)?.attribute((WORD, name))?.parse::<i32>().ok().map(i64::from)
    };
    let width =
        || Some(measure("pgSz", "w")? - measure("pgMar", "left")? - measure("pgMar", "right")?);
    width().unwrap_or(USUAL_WIDTH)
}

fn properties(paper: &Paper, firm: &Firm) -> String {
    // Word refuses a property of more than 255 characters.
    let title = shortened(&one_line(&format!("{}: {}", paper.title, paper.organization)), 250);
    format!(
        r#"<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{}</dc:title><dc:creator>{}</dc:creator></cp:coreProperties>"#,
        Escaped(&title),
        Escaped(firm.name.as_deref().unwrap_or("Attesta")),
    )
}
