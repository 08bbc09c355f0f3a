//! PDF: from glyphs at positions back to headings, paragraphs and rows.
//!
//! A page goes through [`capture`], [`grid`] (ruled tables), [`margins`] (running headers),
//! [`layout`] (columns and other tables), [`contents`], [`paragraphs`] and [`hyphens`].

mod capture;
mod contents;
mod grid;
mod hyphens;
mod layout;
mod margins;
mod paragraphs;
mod piece;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};

use self::capture::Fault;
use crate::{Extraction, Limit, Unreadable};

pub(super) fn read(bytes: &[u8]) -> Result<Extraction, Unreadable> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Unreadable::Password,
        LoadPdfError::Invalid => Unreadable::damaged("a PDF"),
    })?;
    Limit::Pages.check(pdf.pages().len())?;

    let cache = InterpreterCache::new();
    let (mut pages, mut faults) = (Vec::new(), Vec::new());
    for page in pdf.pages().iter() {
        let drawing = capture::draw(page, &cache);
        faults.push(drawing.fault());
        pages.push(drawing.into_page());
    }
    let has_text =
        |(page, fault): (&piece::Page, &Option<Fault>)| fault.is_none() && !page.pieces.is_empty();
    if !pages.iter().zip(&faults).any(has_text) {
        return Err(match faults.iter().flatten().next() {
            _ if is_cut_short(bytes) || pages.is_empty() => Unreadable::damaged("a PDF"),
            Some(Fault::Scanned) => Unreadable::Scan,
            Some(Fault::UnmappedFonts) => Unreadable::UnmappedFonts,
            Some(Fault::Damaged) => Unreadable::damaged("a PDF"),
            None => Unreadable::Empty,
        });
    }

    margins::drop_repeats(&mut pages);
    let mut lines: Vec<_> = pages.into_iter().map(layout::lines).collect();
    lines.iter_mut().for_each(contents::drop_entries);
    let mut blocks = paragraphs::blocks(&lines);
    hyphens::mend(&mut blocks);
    let warning = warning(&faults, is_cut_short(bytes));
    Ok(Extraction { title: None, blocks, pages: Some(faults.len() as u32), warning })
}

fn is_cut_short(bytes: &[u8]) -> bool {
    !bytes.windows(5).rev().take(1 << 16).any(|window| window == b"%%EOF")
}

fn warning(faults: &[Option<Fault>], is_cut_short: bool) -> Option<String> {
    let advice = [
        (Fault::Scanned, "scanned or a picture, with no text layer: run OCR on the file"),
        (Fault::UnmappedFonts, "in fonts that name no letters: run OCR on the file"),
        (Fault::Damaged, "damaged: export the file again"),
    ];
    let mut notes = Vec::new();
    for (fault, advice) in advice {
        let pages = (1..).zip(faults).filter(|(_, found)| **found == Some(fault));
        match pages.map(|(number, _)| number).collect::<Vec<u32>>().as_slice() {
            [] => {}
            [page] => notes.push(format!("Page {page} is {advice}.")),
            pages => notes.push(format!("Pages {} are {advice}.", page_ranges(pages))),
        }
    }
    if is_cut_short {
        notes.push("The file is cut short, so pages may be missing: ask for it again.".to_owned());
    }
    (!notes.is_empty()).then(|| notes.join(" "))
}

fn page_ranges(pages: &[u32]) -> String {
    let ranges = pages.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    ranges.collect::<Vec<_>>().join(", ")
}
