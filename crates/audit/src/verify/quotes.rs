//! Each quote is held against the text that was read from its document, and that against the file.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use attesta_domain::{
    DocumentId, Hash,
    artifact::ArtifactKind,
    assessment::{Assessment, Document, Event, Standing},
    chain::Record,
    content::{Content, ContentKind, ERASED, Label},
    texts::{KeptText, Read},
};
use serde::Deserialize;

use crate::{
    Error, Place, Reread, Result, Source,
    source::{LOT_BYTES, shelf},
};

const DOCUMENTS_AT_ONCE: usize = 32;
const DOCUMENTS_NAMED: usize = 10;

/// The assessment's events that brought in a draft's content, by the content's hash.
#[derive(Default)]
pub(super) struct Arrivals(HashMap<Hash, Place>);

impl Arrivals {
    pub fn note(&mut self, record: &Record, event: &Event) {
        let quotes = |kind| matches!(kind, ArtifactKind::Evidence | ArtifactKind::Gaps);
        let brought = match event {
            Event::DraftProposed { draft, proposal, notes, .. } => {
                [quotes(draft.artifact).then_some(*proposal), Some(*notes)]
            }
            Event::DraftRevised { draft, revision, .. } => {
                [quotes(draft.artifact).then_some(*revision), None]
            }
            _ => return,
        };
        self.0.extend(brought.into_iter().flatten().map(|hash| (hash, Place::of(record))));
    }
}

#[derive(PartialEq, Eq, Hash, Deserialize)]
struct Quote {
    document_id: DocumentId,
    /// Releases up to 0.2.0 gave none.
    place: Option<[usize; 2]>,
    page: Option<u32>,
    quote: String,
}

#[derive(PartialEq, Deserialize)]
struct Text {
    blocks: Vec<Block>,
}

#[derive(PartialEq, Deserialize)]
struct Block {
    text: String,
    page: Option<u32>,
    cell: Option<String>,
}

/// Why a document's quotes are not proved, though nothing speaks against them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    NoText,
    OtherReader,
    NotReadAgain,
}

#[derive(Default)]
pub(crate) struct Proof {
    /// How many different quotes were traced to their files.
    pub quotes: u64,
    doubts: BTreeMap<Doubt, BTreeSet<DocumentId>>,
}

impl Proof {
    pub fn not_proved(&self) -> impl Iterator<Item = String> {
        self.doubts.iter().map(|(doubt, documents)| {
            let more = documents.len().saturating_sub(DOCUMENTS_NAMED);
            let named = documents.iter().take(DOCUMENTS_NAMED).map(ToString::to_string);
            let named: Vec<_> = named.chain((more > 0).then(|| format!("{more} more"))).collect();
            let cause = match doubt {
                Doubt::NoText => {
                    "They were taken before Attesta recorded what it read, or from a person's \
                     description of the file"
                }
                Doubt::OtherReader => {
                    "They are in the recorded text, which another version of the reader gave"
                }
                Doubt::NotReadAgain => {
                    "They are in the recorded text, but the file could not be read again here"
                }
            };
            format!("That the quotes of {} are in the file. {cause}.", named.join(", "))
        })
    }

    fn doubt(&mut self, doubt: Doubt, document: DocumentId) {
        self.doubts.entry(doubt).or_default().insert(document);
    }
}

/// What the drafts quote and which texts they name, each with the event that first brought it.
pub(super) struct Quotes<'a> {
    arrivals: &'a Arrivals,
    quotes: HashMap<DocumentId, HashMap<Quote, &'a Place>>,
    texts: HashMap<DocumentId, (Hash, &'a Place)>,
}

impl<'a> Quotes<'a> {
    pub fn new(arrivals: &'a Arrivals) -> Self {
        Self { arrivals, quotes: HashMap::new(), texts: HashMap::new() }
    }

    /// Takes in content that has passed, and gives the texts that it names.
    pub fn gather(&mut self, kind: ContentKind, content: &Content) -> Result<Vec<KeptText>> {
        let arrival = self.arrivals.0.get(&content.hash);
        let texts = if kind == ContentKind::Notes { KeptText::all_in(content) } else { Vec::new() };
        let Some(place) = arrival else { return Ok(texts) };
        for text in &texts {
            let known = self.texts.entry(text.id).or_insert((text.content, place));
            if place.sequence < known.1.sequence {
                *known = (text.content, place);
            }
        }
        if kind != ContentKind::Notes {
            let unreadable = |cause| place.fault(format!("its quotes are unreadable: {cause}"));
            for quote in quotes_in(content).map_err(unreadable)?.filter(|it| it.quote != ERASED) {
                let known = self.quotes.entry(quote.document_id).or_default();
                let first = known.entry(quote).or_insert(place);
                *first = std::cmp::min_by_key(*first, place, |it| it.sequence);
            }
        }
        Ok(texts)
    }

    pub fn check(&self, source: &mut impl Source, state: &Assessment) -> Result<Proof> {
        let (mut proof, mut read, reader) = (Proof::default(), Vec::new(), source.reader());
        for document in state.documents.iter().filter(|it| it.standing != Standing::Erased) {
            let is_quoted = self.quotes.contains_key(&document.id);
            if self.texts.contains_key(&document.id) {
                read.extend((is_quoted || source.has_every_file()).then_some(document));
            } else if is_quoted {
                proof.doubt(Doubt::NoText, document.id);
            }
        }
        let mut rest: &[&Document] = &read;
        while !rest.is_empty() {
            let mut bytes = 0;
            let fits = rest.iter().take(DOCUMENTS_AT_ONCE).take_while(|document| {
                bytes += document.upload.size;
                bytes <= LOT_BYTES
            });
            let (lot, later) = rest.split_at(fits.count().max(1));
            self.check_lot(lot, source, reader.as_deref(), &mut proof)?;
            rest = later;
        }
        Ok(proof)
    }

    fn check_lot(
        &self,
        lot: &[&Document],
        source: &mut impl Source,
        reader: Option<&dyn Reread>,
        proof: &mut Proof,
    ) -> Result<()> {
        let parts = |it: &&Document| [it.upload.label, it.upload.file, self.texts[&it.id].0];
        let shelf = shelf(source, &lot.iter().flat_map(parts).collect::<Vec<_>>())?;
        let mut files = Vec::new();
        for document in lot {
            let label: Label = shelf.json(document.upload.label).map_err(Error::fault)?;
            let bytes = shelf.0[&document.upload.file].body.clone();
            if Hash::of(&bytes) != label.sha256 {
                let problem = format!("the file of {} is not the one that was sent", document.id);
                return Err(self.texts[&document.id].1.fault(problem));
            }
            files.push((label.name, bytes));
        }
        let mut again = reader.map(|it| it.read(&files)).unwrap_or_default().into_iter();
        for &&Document { id, .. } in lot {
            let (hash, place) = self.texts[&id];
            let unreadable = |_| place.fault(format!("the text of {id} is unreadable"));
            let kept: Read<Text> = shelf.json(hash).map_err(unreadable)?;
            let found = self.find_quotes(id, &kept.text, place, proof)?;
            let again = again.next().flatten();
            let again = again.and_then(|json| serde_json::from_slice::<Read<Text>>(&json).ok());
            match again.zip(reader) {
                Some((again, _)) if again.text == kept.text => proof.quotes += found,
                Some((_, reader)) if reader.version() == kept.reader => {
                    return Err(place.fault(format!("the text of {id} is not that of its file")));
                }
                _ if found == 0 => {}
                Some(_) => proof.doubt(Doubt::OtherReader, id),
                None => proof.doubt(Doubt::NotReadAgain, id),
            }
        }
        Ok(())
    }

    /// How many of the document's quotes were taken from `text`, which was recorded at `since`.
    fn find_quotes(
        &self,
        id: DocumentId,
        text: &Text,
        since: &Place,
        proof: &mut Proof,
    ) -> Result<u64> {
        let mut quotes: Vec<_> = self.quotes.get(&id).into_iter().flatten().collect();
        quotes.sort_by_key(|(_, place)| place.sequence);
        let mut found = 0;
        for (quote, place) in quotes {
            let Some([block, _]) = quote.place.filter(|_| place.sequence >= since.sequence) else {
                proof.doubt(Doubt::NoText, id);
                continue;
            };
            let has_it = |it: &Block| it.page == quote.page && it.text.contains(&quote.quote);
            if !text.blocks.get(block).is_some_and(has_it) {
                return Err(place.fault(format!("it has a quote that is not in the text of {id}")));
            }
            found += 1;
        }
        Ok(found)
    }
}

/// Those of a proposal's rows, or of a revision's edits.
fn quotes_in(content: &Content) -> serde_json::Result<impl Iterator<Item = Quote>> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Holder {
        controls: Vec<Row>,
        requirements: Vec<Row>,
        edits: Edits,
    }
    #[derive(Default, Deserialize)]
    struct Edits {
        rows: Vec<Row>,
    }
    #[derive(Deserialize)]
    struct Row {
        #[serde(default)]
        citations: Vec<Quote>,
        #[serde(default)]
        candidates: Vec<Quote>,
    }
    let Holder { controls, requirements, edits } = content.json()?;
    let rows = controls.into_iter().chain(requirements).chain(edits.rows);
    Ok(rows.flat_map(|row| row.citations.into_iter().chain(row.candidates)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// The text came with event 5, and the quote with event `at`.
    fn find(at: u64, quote: serde_json::Value) -> Result<(u64, usize)> {
        let proposal = json!({ "controls": [{ "citations": [quote] }] });
        let proposal = Content::in_pieces(ContentKind::Proposal, &proposal, || [0; 16]);
        let event = |sequence| Place::new("assessment", "default/a", sequence);
        let arrivals = Arrivals([(proposal.hash, event(at))].into());
        let (mut quotes, mut proof) = (Quotes::new(&arrivals), Proof::default());
        quotes.gather(ContentKind::Proposal, &proposal)?;
        let block = |text: &str| Block { text: text.into(), page: Some(2), cell: None };
        let text = Text { blocks: vec![block("Access"), block("A second factor is optional.")] };
        Ok((quotes.find_quotes(DocumentId(1), &text, &event(5), &mut proof)?, proof.doubts.len()))
    }

    #[test]
    fn a_quote_must_be_at_its_place_unless_it_is_older_than_the_text() {
        let quote = |words, block, page| json!({ "document_id": "d1", "quote": words, "place": [block, 0], "page": page });
        assert_eq!(find(5, quote("factor is optional", 1, 2)).unwrap(), (1, 0));
        assert_eq!(find(4, quote("factor is enforced", 1, 2)).unwrap(), (0, 1));
        assert_eq!(find(6, quote(ERASED, 1, 2)).unwrap(), (0, 0));
        for (words, block, page) in
            [("is enforced", 1, 2), ("is optional", 0, 2), ("is optional", 1, 3)]
        {
            assert!(matches!(find(6, quote(words, block, page)), Err(Error::Fault(_))));
        }
    }
}
