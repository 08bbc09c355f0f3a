//! Policy, procedure or record. Only a record can show that a control operates, so a title alone
//! never makes one: "Access Reviews" may as well be the rule as the review.

use std::sync::LazyLock;

use attesta_domain::artifact::DocumentKind;
use regex::Regex;

use super::{folder_and_stem, pattern, spaced_words};
use crate::formats::is_image_name;
use crate::{Extraction, Role};

/// The groups are the three kinds, in their order.
static KIND_WORD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:
          (polic(?:y|ies)|standards?|charter|agreement|narrative|conduct|pol[ií]ticas?|normas?
            |diretrizes|політик.*|положення|стандарт|кодекс|правила)
        | (procedures?|process(?:es)?|plans?|playbooks?|runbooks?|sop|guides?|guidelines?|manual
            |instructions?|procedimentos?|processos?|planos?|guia|roteiro|instrução
            |процедур.*|процес|порядок|інструкці.*|план|регламент|посібник)
        | (records?|logs?|reports?|minutes|register|registry|inventory|results?|reviews?|evidence
            |exercise|drill|assessment|audit|meeting|tickets?|certificate|attestation|attendance|export|screenshot|tests?|scan|postmortem
            |registr?os?|registos?|relat[óo]rios?|atas?|invent[áa]rio|resultados?|revis[ãa]o
            |evid[êe]ncias?|teste|журнал|звіт|протокол|акт|реєстр|результати|перегляд|докази)
        )$",
    )
});

static RULE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"_(?:must|shall|should|will|may|is|are|deve|devem|deverá|deverão|é|são
          |повин[^_]*|має|мають|зобов|слід|необхідно|забороняється|[^_]+ється|[^_]+ються)_",
    )
});

static HAPPENED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"_(?:was|were|attendees|attended|(?:completed|performed|conducted|tested|held)_(?:on|by)
          |foi|foram|presentes|participantes|realizad[ao]_em
          |бул[аои]|був|присутні|проведено|виконано|виявлено|перевірено|видалено|відновлено)_",
    )
});

static BLANK: LazyLock<Regex> =
    LazyLock::new(|| pattern("_(?:template|blank|modelo|шаблон|бланк)_"));

pub(super) fn kind(name: &str, extraction: &Extraction, is_dated: bool) -> DocumentKind {
    let (folder, stem) = folder_and_stem(name);
    let sheet = extraction.blocks.first().filter(|block| block.level().is_some());
    let sheet = sheet.map_or("", |sheet| sheet.text.as_str());
    let names = [extraction.title.as_deref().unwrap_or_default(), &split_camel_case(stem), sheet];
    let named = names.into_iter().find_map(named_kind);
    let filed = folder.rsplit('/').find_map(named_kind);
    let body = Body::of(extraction);
    let is_blank = names.iter().any(|name| BLANK.is_match(&spaced_words(name)));
    let reports = body.happened > 0 && 2 * body.happened >= body.rules;
    let is_record = match named.or(filed) {
        _ if is_blank => false,
        _ if is_image_name(name) && named.is_none() => true,
        Some(DocumentKind::Record) if is_dated => reports || body.is_table || !body.prescribes,
        Some(DocumentKind::Record) => reports || body.is_table && body.rules <= 2,
        // "Disaster Recovery Plan" in a folder of evidence is still a plan, and so is its table.
        Some(_) if named.is_some() => false,
        _ => is_dated && (body.is_table && body.rules <= 2 || body.happened > body.rules),
    };
    if is_record {
        return DocumentKind::Record;
    }
    let design = named.into_iter().chain(filed).find(|&kind| kind != DocumentKind::Record);
    design.unwrap_or(if body.has_steps { DocumentKind::Procedure } else { DocumentKind::Policy })
}

/// English puts the head of a name last ("Log Management Policy") unless a preposition follows it
/// ("Report on Policy Exceptions"). Portuguese and Ukrainian put it first.
fn named_kind(name: &str) -> Option<DocumentKind> {
    const KINDS: [DocumentKind; 3] =
        [DocumentKind::Policy, DocumentKind::Procedure, DocumentKind::Record];
    const AFTER_HEAD: [&str; 10] =
        ["of", "on", "for", "and", "de", "do", "da", "dos", "das", "sobre"];
    let mut head = None;
    for word in spaced_words(name).split(' ') {
        if head.is_some() && (AFTER_HEAD.contains(&word) || !word.is_ascii()) {
            break;
        }
        if let Some(groups) = KIND_WORD.captures(word) {
            head = (1..).zip(KINDS).find(|&(group, _)| groups.get(group).is_some());
        }
    }
    head.map(|(_, kind)| kind)
}

pub(super) fn split_camel_case(stem: &str) -> String {
    let mut split = String::new();
    for letter in stem.chars() {
        if !letter.is_lowercase() && split.ends_with(char::is_lowercase) {
            split.push(' ');
        }
        split.push(letter);
    }
    split
}

struct Body {
    /// How often the prose says what is or must be, and how often what took place.
    rules: usize,
    happened: usize,
    prescribes: bool,
    is_table: bool,
    has_steps: bool,
}

impl Body {
    fn of(extraction: &Extraction) -> Self {
        static STEPS: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                "_(?:(?:following|these)_steps|step_1|seguintes_passos|passo_1|крок_1|такі_кроки)_",
            )
        });
        let blocks = &extraction.blocks;
        let is_entry =
            |role, text: &str| role == Role::TableRow || super::date::opens_with_date(text);
        let (entries, prose): (Vec<_>, Vec<_>) =
            blocks.iter().partition(|b| is_entry(b.role, &b.text));
        // A questionnaire asks what took place, and does not say.
        let statements = prose.iter().filter(|block| !block.text.contains('?'));
        let words: String = statements.map(|block| spaced_words(&block.text)).collect();
        let entry_bytes: usize = entries.iter().map(|block| block.text.len()).sum();
        // A table of requirements is design, however it is dated.
        let demands = entries.iter().filter(|entry| DEMAND.is_match(&spaced_words(&entry.text)));
        Self {
            rules: RULE.find_iter(&words).count(),
            happened: HAPPENED.find_iter(&words).count(),
            prescribes: DEMAND.is_match(&words),
            is_table: entry_bytes > words.len() && 4 * demands.count() < entries.len(),
            has_steps: STEPS.is_match(&words),
        }
    }
}

static DEMAND: LazyLock<Regex> = LazyLock::new(|| {
    pattern("_(?:must|shall|should|effective|devem?|deverá|vigor|verifique|повин[^_]*|чинності)_")
});
