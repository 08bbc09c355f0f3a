//! What the words around a date say that it is the date of.

use std::sync::LazyLock;

use regex::Regex;

use super::{pattern, spaced_words};
use crate::Block;

/// A label is at most this many words, and more is a sentence.
const FIELD_WORDS: usize = 6;

/// Ends with a word that dates a document or what it records.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"_(?:dated?|effective|(?:last)?(?:reviewed|updated|modified)|revised|revision|review|update
          |approved|approval|adopted|issued|published|signed|created|generated|exported|completed
          |performed|conducted|held|tested|taken|took_place|as_of|as_at|timestamp|lastmod
          |data(?:_d[aeo]_[^_]+)?|vigência|vigor|vigente|revisão|atualização|aprovação|emissão
          |(?:revisad|revist|atualizad|aprovad|emitid|publicad|realizad|concluíd|assinad)[ao]s?
          |дата(?:_[^_]+){0,3}|чинності|чинн[аий]+|діє|дію|перегляд|оновлення|станом_на
          |(?:затвердж|оновл|провед)ен[аоий]+|переглянуто|виконано|складено)
          _(?:(?:by|por|pel[ao]|наказом|рішенням|директором)_(?:[^_]+_){1,6}(?:on|em|від)_)?
          (?:(?:on|at|from|since|of|as|the|em|desde|a_partir_de|de|від|з|із)_)*$",
    )
});

/// A date still to come, one that has been replaced, or somebody else's.
static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"_(?:next|due|expir[a-z]*|until|deadline|target|planned|scheduled|will|shall|must|renewal
          |end|birth|previous|prior|supersedes|replaces|act|law|regulations?|directive|gdpr|rule
          |próxim[ao]|validade|vencimento|prazo|até|previst[ao]|será|anterior|lei|decreto|lgpd
          |regulamento|resolução|наступн[^_]*|термін|до|планов[^_]*|попередн[^_]*|буде
          |закон[^_]*|постанов[^_]*)_",
    )
});

static SELF: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "_(?:this|est[ae]|presente|ця|цей|це)_(?:[^_]+_){0,3}(?:policy|procedure|plan|document
          |standard|version|política|procedimento|plano|documento|політика|порядок|документ|положення)_",
    )
});

static VERSION: LazyLock<Regex> =
    LazyLock::new(|| pattern("_(?:version|revision|rev|v[0-9]+|versão|revisão|версія|редакція)_"));

static PAST: LazyLock<Regex> = LazyLock::new(|| pattern("_(?:was|were|foi|foram|бул[аои]|був)_"));

/// "On …" at the start of a sentence, or "… was restored on …".
static EVENT: LazyLock<Regex> =
    LazyLock::new(|| pattern("(?:^|_(?:was|were|foi|foram|[a-z]+ed)(?:_.*)?)_(?:on|em)_$"));

/// How a date is stated, from the surest way to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// `Effective date: …`, or "This policy was approved on …".
    Field,
    /// In a table of revisions, or `Last review: …`, which in a record names the one before.
    Revision,
    /// `Review date: …`, which in a policy often names the next review.
    Doubtful,
    /// In the title, or alone near the top.
    Masthead,
    /// "The restore was performed on …", which dates only a record.
    Event,
    /// A row of a register or a line of a log, which dates only a record.
    Entry,
    FileName,
}

pub(super) fn is_foreign(lead: &str) -> bool {
    FOREIGN.is_match(&spaced_words(lead))
}

/// What stands around a date, in lower case.
pub(super) struct Setting<'a> {
    /// The text back to the previous date, or to the start of the block.
    pub lead: &'a str,
    pub rest: &'a str,
    pub is_first: bool,
    pub is_near_top: bool,
    pub block: &'a Block,
    pub above: Option<&'a Block>,
}

impl Setting<'_> {
    pub(super) fn claim(&self) -> Option<Claim> {
        let label = self.label();
        if FOREIGN.is_match(&label) {
            return None;
        }
        let is_field = self.is_field(&label);
        let stands_alone = self.is_first && label == " ";
        let is_whole_line = stands_alone && self.rest.len() < 12 && !self.rest.contains('|');
        if LABEL.is_match(&label) {
            Some(if is_field || SELF.is_match(&label) { field(&label) } else { Claim::Event })
        } else if self.is_near_top && is_field && VERSION.is_match(&label) {
            Some(Claim::Field)
        } else if self.is_near_top && (is_whole_line || self.block.level().is_some()) {
            Some(Claim::Masthead)
        } else if EVENT.is_match(&label) {
            Some(Claim::Event)
        } else {
            stands_alone.then_some(Claim::Entry)
        }
    }

    /// The sentence or cell that leads up to the date.
    fn clause(&self) -> &str {
        let lead = self.lead.trim_end_matches([' ', '|']);
        let stops = [". ", "; ", "|", " · "].iter();
        stops.fold(lead, |clause, stop| clause.rsplit(stop).next().unwrap_or(clause))
    }

    /// A heading such as `Effective date` labels a date that opens the next block.
    fn label(&self) -> String {
        let own = spaced_words(self.clause());
        let above = self.above.filter(|above| self.is_first && own == " " && above.text.len() < 60);
        let above = above.map(|above| spaced_words(&above.text)).filter(|words| {
            !words.contains(char::is_numeric) && (LABEL.is_match(words) || FOREIGN.is_match(words))
        });
        above.filter(|_| self.ends_soon()).unwrap_or(own)
    }

    fn ends_soon(&self) -> bool {
        let mut words = self.rest.split(' ').take(FIELD_WORDS + 2);
        let is_last = words.clone().count() <= FIELD_WORDS + 1;
        !self.rest.starts_with(',') && (is_last || words.any(|word| word.contains(['|', '.', ';'])))
    }

    /// `Approved by the Board of Directors on …` is one, since who signed does not count.
    fn is_field(&self, label: &str) -> bool {
        let signer = [" by ", " por ", " pel", " наказом "].iter().find_map(|by| label.find(by));
        label[..signer.unwrap_or(label.len())].split_whitespace().count() <= FIELD_WORDS
            && (self.ends_soon() || self.clause().contains(':'))
            && !PAST.is_match(label)
    }
}

fn field(label: &str) -> Claim {
    let is_former = [" last review ", " última revisão ", " останнього "];
    match label {
        " review date " | " review " => Claim::Doubtful,
        _ if is_former.iter().any(|former| label.contains(former)) => Claim::Revision,
        _ => Claim::Field,
    }
}

/// What a table's first row says of the dates under it.
pub(super) struct Header {
    columns: Vec<Column>,
    is_history: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    OwnDates,
    ForeignDates,
    Other,
}

impl Header {
    pub(super) fn of(row: &Block) -> Self {
        let names: Vec<_> = row.cells().map(spaced_words).collect();
        let column = |name: &String| match (FOREIGN.is_match(name), LABEL.is_match(name)) {
            (true, _) => Column::ForeignDates,
            (_, true) => Column::OwnDates,
            _ => Column::Other,
        };
        let is_history = names.iter().take(3).any(|name| VERSION.is_match(name) && name.len() < 24);
        Self { columns: names.iter().map(column).collect(), is_history }
    }

    pub(super) fn width(&self) -> usize {
        self.columns.len()
    }

    /// For a date in cell `at` of a row with `width` filled cells.
    pub(super) fn claim(&self, setting: &Setting<'_>, at: usize, width: usize) -> Option<Claim> {
        // A form has its labels down the side: `Effective date | 1 March 2026`.
        if at % 2 == 1 && width <= 4 && self.columns.get(at) == Some(&Column::Other) {
            let beside = setting.claim().filter(|claim| *claim <= Claim::Doubtful);
            if beside.is_some() || is_foreign(setting.clause()) {
                return beside;
            }
        }
        // Empty cells are left out of a row, so in a short one the column is not certain.
        let possible = self.columns.get(at..=at + self.width().checked_sub(width)?)?;
        let is_revision = self.is_history && possible.contains(&Column::OwnDates);
        let claim = if is_revision { Claim::Revision } else { Claim::Entry };
        (!possible.contains(&Column::ForeignDates)).then_some(claim)
    }
}
