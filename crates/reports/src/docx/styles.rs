//! A template's styles win, and ours fill in for those that it lacks.

use roxmltree::Node;

use super::{
    markup::WORD,
    package::{Package, appended, before, child, is, source},
};

const OURS: &str = include_str!("parts/styles.xml");
const NUMBERING: &str = include_str!("parts/numbering.xml");
/// Ours in `NUMBERING`, and far above any that Word gives out.
const LIST_ID: &str = "9100";
const HEADING_FONT: &str = r#"<w:rFonts w:ascii="Georgia" w:hAnsi="Georgia"/>"#;
const MEDIA_TYPE: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml";

/// Our ids, each with the template's for the same style. Word translates ids, and never names.
pub(super) struct Renaming(Vec<(String, String)>);

impl Renaming {
    pub fn apply(&self, xml: &str) -> String {
        let mut xml = xml.to_owned();
        for (ours, theirs) in &self.0 {
            for tag in ["pStyle", "tblStyle", "basedOn"] {
                let naming = |id| format!(r#"<w:{tag} w:val="{}"/>"#, crate::text::Escaped(id));
                xml = xml.replace(&naming(ours), &naming(theirs));
            }
        }
        xml
    }
}

struct Style {
    id: String,
    name: String,
    xml: String,
}

fn styles(root: Node) -> Vec<Style> {
    let style = |it: Node| {
        let id = it.attribute((WORD, "styleId"))?;
        let name = child(it, "name").and_then(|it| it.attribute((WORD, "val"))).unwrap_or(id);
        Some(Style { id: id.into(), name: name.to_lowercase(), xml: source(it).into() })
    };
    root.children().filter(|it| is(it, "style")).filter_map(style).collect()
}

pub(super) fn complete(package: &mut Package, main: &str) -> Result<Renaming, String> {
    let Some(part) = package.related(main, "styles")?.pop() else {
        package.attach(
            main,
            "styles",
            ("styles.xml", &format!("{MEDIA_TYPE}.styles+xml")),
            OURS,
        )?;
        add_bullets(package, main)?;
        return Ok(Renaming(Vec::new()));
    };
    let theirs = package.inspect(&part, styles)?;
    let ours = roxmltree::Document::parse(OURS).expect("our styles are XML");
    let (mut renamed, mut lacking) = (Vec::new(), String::new());
    for style in styles(ours.root_element()) {
        let by_name = theirs.iter().find(|it| it.name == style.name);
        match by_name.or(theirs.iter().find(|it| it.id == style.id)) {
            Some(same) if same.id == style.id => {}
            Some(same) => renamed.push((style.id, same.id.clone())),
            None => lacking += &style.xml.replace(HEADING_FONT, ""),
        }
    }
    let renaming = Renaming(renamed);
    package.edit(&part, |root| Ok(vec![appended(root, renaming.apply(&lacking))]))?;
    if lacking.contains("<w:numPr>") {
        add_bullets(package, main)?;
    }
    Ok(renaming)
}

fn add_bullets(package: &mut Package, main: &str) -> Result<(), String> {
    let Some(part) = package.related(main, "numbering")?.pop() else {
        let file = ("numbering.xml", &*format!("{MEDIA_TYPE}.numbering+xml"));
        return package.attach(main, "numbering", file, NUMBERING).map(drop);
    };
    let ours = roxmltree::Document::parse(NUMBERING).expect("our numbering is XML");
    let list: String = ours.root_element().children().map(source).collect();
    package.edit(&part, |root| {
        if root.children().any(|it| it.attribute((WORD, "numId")) == Some(LIST_ID)) {
            return Ok(Vec::new());
        }
        // Every definition comes before every use, so ours go where the two meet.
        Ok(vec![match child(root, "num").or(child(root, "numIdMacAtCleanup")) {
            Some(next) => before(next, list),
            None => appended(root, list),
        }])
    })
}
