//! That a document is a draft, and its marking, stand on every page whatever a template leaves out.

use roxmltree::Node;

use super::{
    Paper,
    markup::{NAMESPACES, RELATIONSHIPS, WORD, field, run, tabbed, text},
    package::{Package, appended, before, child, is},
    styles::Renaming,
};
use crate::Firm;

const MEDIA_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml";

pub(super) fn complete(
    package: &mut Package,
    main: &str,
    paper: &Paper,
    firm: &Firm,
    width: i64,
    renaming: &Renaming,
) -> Result<(), String> {
    let status = paper.status();
    let mut marks = vec![&*status, firm.marking.as_deref().unwrap_or_default()];
    marks.retain(|it| !it.is_empty());
    let line = |words: &str| renaming.apply(&text("Footer", words));
    mark_theirs(package, main, &marks, line)?;

    // A section takes over the footers of the one before it, so only the first can lack any.
    let (has_any, first_has_one, bare_title_page) = package.inspect(main, |root| {
        let first = sections(root).next();
        let has = |kind| first.is_some_and(|it| has_footer(it, kind));
        let is_titled = first.and_then(|it| child(it, "titlePg")).is_some();
        (
            sections(root).any(|it| has_footer(it, "default")),
            has("default"),
            is_titled && !has("first"),
        )
    })?;
    let mut add = |kind: &str, file: &str, content: String| {
        package.attach(
            main,
            "footer",
            (file, MEDIA_TYPE),
            format!("<w:ftr {NAMESPACES}>{content}</w:ftr>"),
        )?;
        let reference = format!(
            r#"<w:footerReference xmlns:r="{RELATIONSHIPS}" w:type="{kind}" r:id="{file}"/>"#
        );
        package.edit(main, |root| {
            let section = sections(root).next();
            let splice = |section: Node| match section.first_element_child() {
                Some(first) => before(first, reference),
                None => appended(section, reference),
            };
            Ok(section.map(splice).into_iter().collect())
        })
    };
    if !has_any {
        add("default", "attesta-footer.xml", renaming.apply(&usual(paper, firm, width)))?;
    } else if !first_has_one && !marks.is_empty() {
        add("default", "attesta-footer.xml", line(&marks.join(" · ")))?;
    }
    if bare_title_page && !marks.is_empty() {
        add("first", "attesta-cover-footer.xml", line(&marks.join(" · ")))?;
    }
    Ok(())
}

fn sections<'a, 'b>(root: Node<'a, 'b>) -> impl Iterator<Item = Node<'a, 'b>> {
    root.descendants().filter(|it| is(it, "sectPr"))
}

fn has_footer(section: Node, kind: &str) -> bool {
    section
        .children()
        .any(|it| is(&it, "footerReference") && it.attribute((WORD, "type")) == Some(kind))
}

/// A footer gets what neither it nor every header says.
fn mark_theirs(
    package: &mut Package,
    main: &str,
    marks: &[&str],
    line: impl Fn(&str) -> String,
) -> Result<(), String> {
    let words = |root: Node| -> String {
        let texts = root.descendants().filter(|it| is(it, "t"));
        texts.filter_map(|it| it.text()).collect::<String>().to_lowercase()
    };
    let headers =
        package.related(main, "header")?.into_iter().map(|it| package.inspect(&it, words));
    let headers = headers.collect::<Result<Vec<_>, _>>()?;
    for footer in package.related(main, "footer")? {
        package.edit(&footer, |root| {
            let own = words(root);
            let is_said = |mark: &str| {
                own.contains(mark)
                    || !headers.is_empty() && headers.iter().all(|it| it.contains(mark))
            };
            let unsaid: Vec<_> =
                marks.iter().copied().filter(|it| !is_said(&it.to_lowercase())).collect();
            Ok((!unsaid.is_empty())
                .then(|| appended(root, line(&unsaid.join(" · "))))
                .into_iter()
                .collect())
        })?;
    }
    Ok(())
}

fn usual(paper: &Paper, firm: &Firm, width: i64) -> String {
    let marking = firm.marking.iter().filter(|it| !paper.running_title.contains(*it));
    let title: Vec<_> = marking.chain([&paper.running_title]).map(String::as_str).collect();
    let pages = [run("", "Page "), field("PAGE"), run("", " of "), field("NUMPAGES")].concat();
    tabbed("Footer", width, &run("", &title.join(" · ")), &pages)
}
