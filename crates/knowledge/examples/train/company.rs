//! One company's documents and labels.

use std::{collections::HashMap, fs, path::Path, sync::Arc};

use anyhow::Result;
use attesta_catalog::Catalog;
use attesta_domain::{
    DocumentId, Hash,
    artifact::{Citation, ControlEvidence, GapRow, Gaps, Soa, Status},
};
use attesta_knowledge::{
    Document, Finder, Library, MemoryCache, Question,
    evaluation::{Figures, Lines, Marked, Place},
    training::{self, Language, Shortlist, Signals, Trained},
};
use serde::Deserialize;

/// As many as a language model is shown.
const CANDIDATES: usize = 30;

pub struct Catalogs {
    pub built_in: Catalog,
    pub scf: Catalog,
}

#[derive(Deserialize)]
struct Label {
    status: Status,
    direct: Vec<Place>,
}

pub struct Company {
    pub name: String,
    library: Library,
    lines: Lines,
    is_whole: bool,
    /// For ISO 27001 and for the SCF.
    labels: [HashMap<String, Label>; 2],
}

/// What one row teaches.
pub struct Lesson {
    pub shortlist: Shortlist,
    pub are_right: Vec<bool>,
    pub is_evidenced: bool,
    pub is_of_whole: bool,
}

/// For ISO 27001 and for the SCF.
pub type Lessons = [Vec<Lesson>; 2];

impl Company {
    /// The whole company, or only every third of its documents, as a client who sends little would.
    pub fn read(
        labels: &Path,
        folder: &Path,
        finder: &Arc<Finder>,
        signals: Signals,
        is_whole: bool,
    ) -> Result<Self> {
        let (mut documents, mut texts) = (Vec::new(), Vec::new());
        let files = attesta_reading::gather(&[folder.into()])?;
        for (number, file) in (1..).zip(files.step_by(if is_whole { 1 } else { 3 })) {
            let bytes = file.contents?.bytes()?.into_owned();
            let text = attesta_reading::extract(&file.name, &bytes)
                .map(Arc::new)
                .map_err(|it| it.to_string());
            documents.push(Document {
                id: DocumentId(number),
                name: file.name.clone(),
                sha256: Hash::of(&bytes),
                text,
            });
            texts.push((file.name, String::from_utf8(bytes)?));
        }
        let library = Library::new(documents, finder.clone(), Arc::new(MemoryCache::default()));
        if signals == Signals::Meaning {
            training::treat_as(&library, Language::Other);
        }
        let read = |file: &str| -> Result<_> {
            let mut labels: HashMap<String, Label> =
                serde_json::from_slice(&fs::read(labels.join(file))?)?;
            for label in labels.values_mut().filter(|_| !is_whole) {
                label.direct.retain(|place| texts.iter().any(|(name, _)| *name == place.document));
                label.status =
                    if label.direct.is_empty() { Status::NotEvidenced } else { label.status };
            }
            Ok(labels)
        };
        Ok(Self {
            name: labels.file_name().unwrap_or_default().to_string_lossy().into(),
            library,
            is_whole,
            labels: [read("iso-27001.json")?, read("scf.json")?],
            lines: Lines::new(texts.into_iter()),
        })
    }

    pub fn lessons(&self, catalogs: &Catalogs, trained: &Trained) -> Result<Lessons> {
        self.for_both(catalogs, |question, labels| {
            let shortlists = training::shortlists(&self.library, question, trained);
            let lesson = |(shortlist, id): (Shortlist, &String)| {
                let quotes = shortlist.statements.iter().map(|it| &it.0);
                let are_right = self.mark(quotes, &labels[id])?;
                Ok(Lesson {
                    shortlist,
                    are_right,
                    is_evidenced: labels[id].status != Status::NotEvidenced,
                    is_of_whole: self.is_whole,
                })
            };
            shortlists.into_iter().zip(question.wanted).map(lesson).collect()
        })
    }

    pub fn figures(&self, catalogs: &Catalogs, trained: &Trained) -> Result<[Figures; 2]> {
        self.for_both(catalogs, |question, labels| {
            let found = training::find(
                &self.library,
                Question { candidates: Some(CANDIDATES), ..question },
                trained,
            );
            let row = |ControlEvidence { id, confidence, citations, points, candidates }| GapRow {
                id,
                confidence,
                citations,
                points,
                candidates,
                ..GapRow::default()
            };
            let mut gaps =
                Gaps { controls: found.controls.into_iter().map(row).collect(), ..Gaps::default() };
            gaps.roll_up(&Soa::default());
            let marked = |row: &GapRow| {
                let label = &labels[&row.id];
                let all =
                    self.mark(row.citations.iter().chain(&row.candidates).take(CANDIDATES), label)?;
                Ok(Marked {
                    label: label.status,
                    suggested: row.suggested.unwrap_or_default(),
                    confidence: row.confidence.value(),
                    is_among_candidates: all.contains(&true),
                    quotes: all[..row.citations.len()].to_vec(),
                })
            };
            Ok(Figures::of(&gaps.controls.iter().map(marked).collect::<Result<Vec<_>>>()?))
        })
    }

    /// Asks for the labelled rows, in the catalog's order.
    fn for_both<T>(
        &self,
        catalogs: &Catalogs,
        ask: impl Fn(Question<'_>, &HashMap<String, Label>) -> Result<T>,
    ) -> Result<[T; 2]> {
        let of = |catalog: &Catalog, labels: &HashMap<_, _>| {
            let ids = catalog.controls().iter().map(|it| it.id.clone());
            let question = Question {
                catalog: catalog.reference().hash,
                controls: catalog.controls(),
                evidence_items: catalog.evidence_items(),
                wanted: &ids.filter(|id| labels.contains_key(id)).collect::<Vec<_>>(),
                frameworks: &[],
                requirements: &[],
                candidates: None,
            };
            ask(question, labels)
        };
        Ok([of(&catalogs.built_in, &self.labels[0])?, of(&catalogs.scf, &self.labels[1])?])
    }

    fn mark<'a>(
        &self,
        quotes: impl Iterator<Item = &'a Citation>,
        label: &Label,
    ) -> Result<Vec<bool>> {
        let labelled = self.lines.labelled(&label.direct)?;
        Ok(quotes.map(|it| self.lines.is_right(it, &labelled)).collect())
    }
}
