//! The texts that a first assessment gives its model, so that Python can embed the very same.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use attesta_catalog::{Aliases, Catalog};
use attesta_domain::{DocumentId, Hash, artifact::RequirementId, catalog::Framework};
use attesta_knowledge::{Document, Finder, Library, MemoryCache, Question};

pub const FRAMEWORKS: [&str; 2] = ["iso-27001", "soc2"];

pub fn embedded_for(folder: &Path, workbook: &str) -> Result<Vec<String>> {
    let catalog = Catalog::import(&std::fs::read(workbook)?)?;
    let mut documents = Vec::new();
    for (number, file) in (1..).zip(attesta_reading::gather(&[folder.into()])?) {
        let bytes = file.contents?.bytes()?.into_owned();
        let text = Ok(Arc::new(attesta_reading::extract(&file.name, &bytes)?));
        documents.push(Document {
            id: DocumentId(number),
            name: file.name,
            sha256: Hash::of(&bytes),
            text,
        });
    }
    let frameworks = FRAMEWORKS.map(|name| catalog.framework(name, &Aliases::builtin()));
    let frameworks = frameworks.into_iter().collect::<Result<Vec<_>, _>>()?;
    let ids = |it: &Framework| {
        let id = |id: &String| RequirementId { framework: it.id.clone(), id: id.clone() };
        it.requirements.iter().map(|requirement| id(&requirement.id)).collect::<Vec<_>>()
    };
    let library =
        Library::new(documents, Arc::new(Finder::keywords()), Arc::new(MemoryCache::default()));
    Ok(library.texts_to_embed(Question {
        catalog: catalog.reference().hash,
        controls: catalog.controls(),
        evidence_items: catalog.evidence_items(),
        wanted: &[],
        frameworks: &frameworks,
        requirements: &frameworks.iter().flat_map(ids).collect::<Vec<_>>(),
        candidates: None,
    }))
}
