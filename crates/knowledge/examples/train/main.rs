//! Makes `trained/` from the phrasebook and from labelled documents, and prints how each company
//! scores with weights that were fitted to the others.
//!
//!     cargo run --example train -- MODELS SCF.xlsx LABELS DOCUMENTS [LABELS DOCUMENTS]…
//!
//! Each LABELS is a folder with `iso-27001.json` and `scf.json`. docs/search.md gives the method.

mod adapter;
mod company;
mod fit;
mod weights;

use std::{env, fs, path::Path, sync::Arc};

use anyhow::{Result, bail};
use attesta_catalog::Catalog;
use attesta_knowledge::{
    Finder, Settings,
    evaluation::Figures,
    training::{Adapter, Language, Signals, Trained, Weights},
};

use crate::company::{Catalogs, Company};

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let (models, workbook, sets) = match &arguments[..] {
        [models, workbook, sets @ ..] if sets.len() >= 4 && sets.len() % 2 == 0 => {
            (models, workbook, sets)
        }
        _ => bail!("give MODELS, SCF.xlsx, then LABELS and DOCUMENTS for two companies or more"),
    };
    let announce = Arc::new(|_: &str| {});
    let finder =
        Arc::new(Finder::new(Settings { models: models.into(), download: true, announce }));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("trained");
    let adapter = |file: &str, language| -> Result<Adapter> {
        let stored = Adapter::from_bytes(&fs::read(folder.join(file))?);
        if let Some(current) = stored.filter(|it| it.made_from == Adapter::source(language)) {
            return Ok(current);
        }
        let bytes = adapter::make(&finder, language)?.to_bytes();
        fs::write(folder.join(file), &bytes)?;
        Ok(Adapter::from_bytes(&bytes).expect("it was just made"))
    };
    let untrained = Trained {
        english: adapter("english.bin", Language::English)?,
        multilingual: adapter("multilingual.bin", Language::Other)?,
        weights: weights::starting(),
    };
    let catalogs =
        Catalogs { built_in: Catalog::built_in(), scf: Catalog::import(&fs::read(workbook)?)? };

    let train = |signals| -> Result<_> {
        let finder = if signals == Signals::Keywords {
            Arc::new(Finder::keywords())
        } else {
            finder.clone()
        };
        let read = |is_whole| {
            let read = |set: &[String]| {
                Company::read(set[0].as_ref(), set[1].as_ref(), &finder, signals, is_whole)
            };
            sets.chunks(2).map(read).collect::<Result<Vec<_>>>()
        };
        // Most labelled companies have a policy for nearly everything, and most clients do not.
        let (wholes, thirds) = (read(true)?, read(false)?);
        let lessons = wholes.iter().chain(&thirds).map(|it| it.lessons(&catalogs, &untrained));
        let lessons = lessons.collect::<Result<Vec<_>>>()?;
        let (mut of_wholes, mut of_thirds) = (Vec::new(), Vec::new());
        for (left_out, (whole, third)) in wholes.iter().zip(&thirds).enumerate() {
            let others = lessons.iter().enumerate().filter(|it| it.0 % wholes.len() != left_out);
            let weights = weights::fit(&others.map(|it| it.1).collect::<Vec<_>>());
            let trained =
                Trained { weights: weights::for_all_signals(weights), ..untrained.clone() };
            of_wholes.push(whole.figures(&catalogs, &trained)?);
            of_thirds.push(third.figures(&catalogs, &trained)?);
        }
        report(&format!("by {signals:?}"), &wholes, &of_wholes);
        report(&format!("by {signals:?}, on a third of the documents"), &thirds, &of_thirds);
        Ok(weights::fit(&lessons.iter().collect::<Vec<_>>()))
    };
    let weights = Weights {
        both: train(Signals::Both)?,
        keywords: train(Signals::Keywords)?,
        meaning: train(Signals::Meaning)?,
    };
    Ok(fs::write(folder.join("weights.json"), serde_json::to_string_pretty(&weights)? + "\n")?)
}

fn report(how: &str, companies: &[Company], figures: &[[Figures; 2]]) {
    for (at, catalog) in ["ISO 27001", "SCF"].into_iter().enumerate() {
        let each: Vec<_> = figures.iter().map(|it| &it[at]).collect();
        let mean = Figures::mean(&each);
        let names: Vec<_> = mean.0.iter().map(|it| it.0).collect();
        println!("\n{catalog}, {how}: {}", names.join(", "));
        for (name, figures) in
            companies.iter().map(|it| &*it.name).zip(each).chain([("mean", &mean)])
        {
            let values =
                figures.0.iter().map(|it| it.1.map_or("     -".into(), |it| format!("{it:6.3}")));
            println!("{name:12}{}", values.collect::<Vec<_>>().join(" "));
        }
    }
}
