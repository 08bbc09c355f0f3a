//! Word documents. Their few parts are written directly, into the firm's template or a plain one.

mod body;
mod footers;
mod logo;
mod markup;
mod package;
mod placeholders;
mod soa;
mod soa_row;
mod styles;
mod template;

use self::{
    logo::{Logos, ON_A_COVER},
    markup::{paragraph, text},
};
pub use self::{soa::is_our_soa, template::Template};
use crate::{
    ExportError, Firm,
    model::{Mark, Model},
    outline::{Block, Outline, Section, TITLE},
    text::day,
};

/// What one document says.
#[derive(Default)]
struct Paper {
    title: String,
    organization: String,
    frameworks: String,
    period: String,
    date: String,
    running_title: String,
    marks: Vec<Mark>,
    facts: Vec<(&'static str, String)>,
    /// What else stands on the first page.
    front: Vec<Block>,
    sections: Vec<Section>,
}

pub(crate) fn report(model: &Model, outline: Outline) -> Result<Vec<u8>, ExportError> {
    let running_title = outline.running_title();
    let Outline { marks, facts, sections, .. } = outline;
    let (title, facts) = (TITLE.into(), signature(model.firm).chain(facts).collect());
    Paper { title, running_title, marks, facts, sections, ..Paper::of(model) }.write(model.firm)
}

/// Nothing, until there is a Statement of Applicability.
pub(crate) fn soa(model: &Model) -> Result<Option<Vec<u8>>, ExportError> {
    soa::paper(model).map(|paper| paper.write(model.firm)).transpose()
}

/// A template's cover may leave any of these out, so the facts under it have them.
fn signature(firm: &Firm) -> impl Iterator<Item = (&'static str, String)> {
    let parts =
        [("Prepared by", &firm.name), ("Assessor", &firm.assessor), ("Marking", &firm.marking)];
    parts.into_iter().filter_map(|(name, value)| Some((name, value.clone()?)))
}

impl Paper {
    fn of(model: &Model) -> Self {
        Self {
            organization: model.organization().into(),
            frameworks: model.frameworks.iter().map(|it| it.name).collect::<Vec<_>>().join("; "),
            period: model.period(),
            date: day(model.today),
            ..Self::default()
        }
    }

    fn write(&self, firm: &Firm) -> Result<Vec<u8>, ExportError> {
        let plain = Template::plain();
        let package = firm.template.as_ref().unwrap_or(&plain).fill(self, firm);
        Ok(package.map_err(ExportError::Template)?.write()?)
    }

    /// Such as `DRAFT`, and empty once it is final.
    fn status(&self) -> String {
        crate::outline::running_marks(&self.marks).collect::<Vec<_>>().join(" · ")
    }

    /// By the names of their placeholders.
    fn values(&self, firm: &Firm) -> [(&'static str, String); 9] {
        let given = |part: &Option<String>| part.clone().unwrap_or_default();
        [
            ("title", self.title.clone()),
            ("organization", self.organization.clone()),
            ("frameworks", self.frameworks.clone()),
            ("period", self.period.clone()),
            ("date", self.date.clone()),
            ("firm", given(&firm.name)),
            ("assessor", given(&firm.assessor)),
            ("marking", given(&firm.marking)),
            ("status", self.status()),
        ]
    }

    /// For a template that brings none.
    fn cover(&self, firm: &Firm, logos: &mut Logos) -> String {
        let logo = firm
            .logo
            .iter()
            .map(|_| paragraph("BodyText", &format!("<w:r>{}</w:r>", logos.drawing(ON_A_COVER))));
        logo.chain([text("Subtitle", &self.title), text("Title", &self.organization)]).collect()
    }
}
