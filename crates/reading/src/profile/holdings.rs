//! Which of the information that ISO 27001 requires a document is, or has as a section.
//!
//! A rule that something shall be done is no record that it was, so an "Internal Audit Policy" holds
//! no audit results, and neither does a section about audits.

use std::{collections::HashSet, sync::LazyLock};

use attesta_domain::artifact::{DocumentKind, Holding};
use regex::Regex;

use super::{folder_and_stem, kind::split_camel_case, pattern, spaced_words};
use crate::{Block, Extraction};

struct Sought {
    clause: &'static str,
    /// In a document's title or file name.
    name: Regex,
    /// A whole heading. Nothing, for a record.
    heading: Option<Regex>,
    fewest_words: usize,
}

const SCOPE: &str =
    "isms_scope|scope_of_(?:the_|our_)?(?:isms|information_security_management_system)
    |escopo_do_sgsi|(?:сфера|область)_(?:дії|застосування)_суіб";
const SOA: &str =
    "statement_of_applicability|declaração_de_aplicabilidade|(?:заява|положення)_про_застосовність";
const OBJECTIVES: &str =
    "(?:security|isms)_(?:objectives|goals)|objetivos_de_segurança|цілі_інформаційної_безпеки";
const RISK_METHOD: &str = "risk_(?:assessment|analysis|management)(?:_and_(?:risk_)?treatment)?
    _(?:polic(?:y|ies)|process|procedures?|method(?:ology)?|framework|standard)
    |(?:metodologia|política|processo)_de_(?:avaliação|gestão)_de_riscos|методика_оцін[^_]+_ризиків";

static SOUGHT: LazyLock<[Sought; 12]> = LazyLock::new(|| {
    let document = |clause, both: &str, name: &str, fewest_words| Sought {
        clause,
        name: pattern(&format!("_(?:{both})_|{name}")),
        heading: Some(pattern(&format!("^(?:_[0-9]+)*_(?:information_)?(?:{both})_$"))),
        fewest_words,
    };
    let record = |clause, name: &str| Sought {
        clause,
        name: pattern(&format!("_(?:{name})_")),
        heading: None,
        fewest_words: 25,
    };
    [
        document("4.3", SCOPE, "^(?:_[0-9]+)*_scope_(?:statement_)?$", 25),
        Sought {
            heading: None,
            ..document(
                "5.2",
                "(?:information_security|infosec|isms)_(?:management_)?policy
                |política_de_segurança_da_informação|політика_інформаційної_безпеки",
                "^(?:_[0-9]+)*_(?:cyber_?)?security_policy_$",
                80,
            )
        },
        document("6.1.2", RISK_METHOD, "^(?:_[0-9]+)*_risk_(?:policy|management)_$", 60),
        document("6.1.3", SOA, "_soa_", 200),
        document("6.2", OBJECTIVES, "_objectives_[0-9]{4}_", 20),
        record(
            "7.2",
            "(?:competenc[ey]|skills?)_(?:matrix|records?|register)|training_(?:records?|logs?|register|matrix|completion|report|attendance)|registros?_de_treinamentos?|журнал_навчання",
        ),
        record(
            "8.2",
            "risk_(?:register|log|assessment|analysis)|registro_de_riscos|реєстр_ризиків",
        ),
        record("8.3", "risk_treatment|plano_de_tratamento_de_riscos|план_обро[^_]+_ризиків"),
        record(
            "9.1",
            "(?:security|isms)_(?:metrics|kpis?|measurements?|performance|scorecard)|monitoring_and_measurement|kpi_(?:report|results)",
        ),
        record("9.2.2", "(?:internal|isms)_audits?|auditoria_interna|внутрішн[^_]+_аудит[^_]*"),
        record(
            "9.3.3",
            "management_reviews?|análise_crítica_pela_direção|аналіз[^_]*_(?:з_боку_)?керівництв[^_]*",
        ),
        record(
            "10.2",
            "non_?conformit(?:y|ies)|corrective_actions?|capa|não_conformidades?|невідповідност[^_]+",
        ),
    ]
});

static RULEBOOK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "_(?:polic(?:y|ies)|procedures?|process|method(?:ology)?|standard|guide|charter|política|procedimento|політика|процедура|порядок)_",
    )
});
/// Of a record, by its name alone.
static OUTCOME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "_(?:minutes|notes|reports?|results|records?|register|logs?|matrix|findings|treatment_plan|ata|relatório|протокол|звіт)_",
    )
});
static INTENTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern("_(?:template|blank|agenda|programme|program|schedule|audit_plan|modelo|шаблон)_")
});
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let blanks = r"\{\{[^{}]{1,60}\}\}|\[[^\[\]]{3,60}\](?:[^(\[]|$)|<[a-z][a-z ]{3,40}>|\b(?:todo|tbd|tbc|lorem ipsum|dd/mm/yyyy|yyyy-mm-dd)\b";
    Regex::new(blanks).expect("a valid pattern")
});

pub(super) fn holdings(name: &str, extraction: &Extraction, kind: DocumentKind) -> Vec<Holding> {
    let stem = split_camel_case(folder_and_stem(name).1);
    let names = [extraction.title.as_deref().unwrap_or_default(), &stem].map(spaced_words);
    let any = |pattern: &Regex| names.iter().any(|name| pattern.is_match(name));
    let blocks = &extraction.blocks;
    let headings = blocks.iter().enumerate().filter(|(_, block)| block.level().is_some());
    let headings: Vec<_> = headings.map(|(at, block)| (at, spaced_words(&block.text))).collect();
    let held = |sought: &Sought| {
        let is_stub = match &sought.heading {
            // A "Risk assessment" that prescribes is the method, and not its results.
            _ if sought.clause == "6.1.2"
                && kind != DocumentKind::Record
                && !any(&OUTCOME)
                && names.iter().any(|it| it.ends_with(" risk assessment ")) =>
            {
                is_thin(blocks, sought)
            }
            _ if !any(&sought.name) => {
                let (at, _) = headings.iter().find(|(_, words)| {
                    sought.heading.as_ref().is_some_and(|it| it.is_match(words))
                })?;
                let is_below =
                    |block: &&Block| block.level().is_none_or(|it| Some(it) > blocks[*at].level());
                let section =
                    &blocks[at + 1..][..blocks[at + 1..].iter().take_while(is_below).count()];
                // A manual's paragraph about the SoA is not one.
                Some(is_thin(section, sought))
                    .filter(|is_thin| !(*is_thin && sought.clause == "6.1.3"))?
            }
            None if sought.clause != "5.2" => {
                let is_outcome = any(&OUTCOME) || kind == DocumentKind::Record;
                if any(&RULEBOOK) || !(is_outcome || any(&INTENTION)) {
                    return None;
                }
                is_thin(blocks, sought)
                    || any(&INTENTION) && !is_outcome
                    || names.iter().any(|it| it.contains(" template "))
            }
            _ => is_thin(blocks, sought) || names.iter().any(|it| it.contains(" template ")),
        };
        Some(Holding { clause: sought.clause.into(), is_stub })
    };
    SOUGHT.iter().filter_map(held).collect()
}

fn is_thin(blocks: &[Block], sought: &Sought) -> bool {
    count_words(&body(blocks)) < sought.fewest_words || is_unfilled(blocks)
}

/// So many different blanks that nobody has filled it in.
pub fn is_unfilled(blocks: &[Block]) -> bool {
    let text = body(blocks);
    let blanks: Vec<_> = PLACEHOLDER.find_iter(&text).map(|it| it.as_str()).collect();
    HashSet::<_>::from_iter(&blanks).len() >= 3 && blanks.len() * 40 >= count_words(&text)
}

fn body(blocks: &[Block]) -> String {
    let body = blocks.iter().filter(|block| block.level().is_none());
    body.map(|block| block.text.to_lowercase()).collect::<Vec<_>>().join("\n")
}

fn count_words(text: &str) -> usize {
    text.split_whitespace().filter(|it| it.chars().any(char::is_alphanumeric)).count()
}
