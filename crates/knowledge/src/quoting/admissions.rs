//! Tells a sentence that admits a gap ("no restore was ever tested") from one that only sounds
//! negative ("passwords must not be shared").
//!
//! The patterns are held against lower-case words with one space around each, so "don't" is
//! `don t`. In them `_` is that space, and a name in capitals stands for one of the lists.

use std::sync::LazyLock;

use attesta_reading::spaced_words;
use regex::Regex;

const LISTS: [(&str, &str); 6] = [
    // What it is good to do.
    (
        "GOOD",
        "test(?:ed|ing)?|review(?:ed|s|ing)?|enforce[ds]?|document(?:ed)?|implement(?:ed)?|encrypt(?:ed)?
        |perform(?:ed)?|conduct(?:ed)?|approved|defined?|establish(?:ed)?|configured|monitor(?:ed)?
        |logged|tracked|recorded|maintain(?:ed)?|updated?|rotated?|patch(?:ed)?|scan(?:ned)?|train(?:ed)?
        |assess(?:ed)?|audit(?:ed)?|completed?|start(?:ed)?|begun|done|written|carr(?:y|ied)_out|in_place
        |follow(?:ed)?|verif(?:y|ied)|validated?|check(?:ed)?|segregated|segmented|back(?:ed)?_up
        |rolled_out|renewed|formali[sz]ed|measured?|classif(?:y|ied)|inventoried|appointed|exists?
        |owns|remediated|addressed|revoked|protected|restrict(?:ed)?|screen(?:ed)?|vet(?:ted)?|working
        |know_(?:how|which|what|who)|looks?_at|collected|labell?ed|assigned_an?|considered_in|up_to_date|effective|consistently|enabled_(?:for|on_all)|evidenced",
    ),
    // What it is good to have.
    (
        "PRACTICE",
        "polic(?:y|ies)|procedures?|process(?:es)?|plans?|program(?:me)?s?|inventory|register|reviews?
        |training|tests?|testing|assessments?|audits?|backups?|monitoring|logging|encryption|mfa|2fa
        |controls?|owner|documentation|records?|agreements?|checks?|scans?|scanning|baselines?|schedule
        |runbooks?|playbooks?|alert(?:s|ing)|approvals?|oversight|reporting|analysis|mechanism|tooling
        |officer|ciso|segregation|separation|segmentation|screening|protection|authentication|budget
        |postmortem|visibility|progress|ndas?|dpas?|dpia|criteria|objectives|drills?|exercises?|diagram
        |patching|diligence|siem|antivirus|anti_?malware|firewall|edr|mdm|sso|strategy|scheme|copy|rotation|meetings?|job",
    ),
    // What it is good not to have, or not to do.
    (
        "HARM",
        "exceptions?|deviations?|findings?|issues?|incidents|breach(?:es|ed)?|nonconformit[a-z]+|failures?
        |concerns?|gaps?|weakness(?:es)?|violations?|complaints?|instances?|cases?|errors?|outages?|signs?
        |indications?|unauthori[sz]ed|compromised?|affect(?:ed)?|impact(?:ed)?|loss|lost|shared?|sell|sold
        |disclosed?|exposed?|suffered|experienced|accessed|misused?|need(?:ed)?|had_to|have_to|found|noted
        |reveal(?:ed)?|identif(?:y|ied)_any|rights?|penalty|retaliation|obligation|changes?_since|material",
    ),
    (
        "ENDED",
        "stopped|lapsed|expired|paused|suspended|discontinued|abandoned|cancell?ed|postponed|deferred
        |shelved|skipped|missed|stalled|failed|slipped|delayed|ignored|ceased|halted|mothballed
        |deprioriti[sz]ed|overlooked|forgotten|neglected|(?:turned|switched)_off|left_out|pushed_back",
    ),
    (
        "WANTING",
        "overdue|missing|absent|outstanding|incomplete|ineffective|inadequate|insufficient|inconsistent
        |outdated|out_of_(?:date|order|support)|obsolete|aspirational|stale|broken|vacant|failing|past_(?:[a-z]+_)?(?:due|deadline)|on_hold
        |behind_schedule|ad_hoc|informal(?:ly)?|lacking|(?:in|a)_draft|non_?existent|unaware|patchy
        |unsuccessful|un(?:encrypt|patch|test|document|defin|assign|monitor|review|restrict|resolv|fix
        |scann|rotat|approv|support|manag|protect|sign|address|answer|train|check|govern|finish|fund)ed",
    ),
    ("WORD", "[^_]+"),
];

fn pattern(source: &str) -> Regex {
    let named =
        |source: String, (name, list): &(&str, &str)| source.replace(name, &format!("(?:{list})"));
    attesta_reading::pattern(&LISTS.iter().fold(source.to_owned(), named))
}

static GAP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "_(?:(?:not|[a-z]+n_t)_(?:WORD_){0,4}?yet|not_(?:currently|at_present|at_this_time|all_WORD_(?:have|are))
        |(?:ha(?:s|ve)|ve|is|are)_yet_to|still_(?:to_be|needs?_to|not|no|[a-z]+n_t)|no_longer_(?:being_)?GOOD
        |(?:is|are|was|were|do|does|did|could)(?:n_t|_(?:[a-z]+ly_)?(?:not|never|neither|rarely|seldom))
            (?:_(?:be|being|always|[a-z]+ly))*_GOOD
        |(?:we_don_t|never|rarely|nobody|no_one)(?:_(?:is|[a-z]+ly))*_GOOD
        |(?:ha(?:s|ve|d)|ve)(?:n_t|_(?:still_)?(?:not|never))_WORD
        |(?:nobody|no_one)_(?:ha[sd]_|s_)?(?:ever_[a-z]+|been|[a-z]+ed)|(?:was|were|but|and)_never_[a-z]+ed
        |(?:was|were)(?:n_t|_not|_never)_(?:[a-z]+ly_)?(?:[a-z]+ed|told|held|kept|set_up|built|taken|sent|run)
        |(?:(?:do|does|did)(?:n_t|_not)_(?:[a-z]+ly_)?(?:have|keep|run|use)|lack(?:s|ed)?|(?:ha(?:s|ve|d)|receives?)_(?:[a-z]+ly_)?no
            |(?:there_(?:is|are|was|were|s|has_been))_(?:WORD_)?no)_(?:WORD_){0,4}?PRACTICE
        |no_(?:WORD_){0,4}?PRACTICE_(?:WORD_){0,6}?(?:(?:is|are|was|were|been)_(?:[a-z]+ly_)?(?:GOOD|kept|held|run|taken|made|installed)|exists?|in_place|covers|took_place)
        |no_evidence_(?:that|was|could|of_(?:WORD_){0,2}PRACTICE)|unable_to_(?:obtain|provide|produce|show|locate)
        |could(?:n_t|_not)_(?:be_)?(?:produce|provide|locate|show|tell)[dn]?
        |(?:was|were|has|have|been|got)_(?:[a-z]+ly_|since_|then_)?ENDED|we_(?:stopped|paused|skipped)_(?:WORD_){0,3}(?:GOOD|PRACTICE)
        |PRACTICE_(?:in_[a-z]+_|[a-z]+ly_)?(?:stopped|lapsed|ceased|stalled|halted|failed_(?:$|(?:in|on|last|because|and|for|to)))
        |(?:stopped|lapsed|expired)_(?:in|on|last|since|WORD_ago|WORD_WORD_ago)
        |(?:is|are|was|were|been|remains?|remained|still|goes|go|gone|went|happens?|rated|stored|left|found_to_be)
            _(?:(?:[a-z]+ly|still|now|long|well|also|all)_)*WANTING
        |(?:months?|weeks?|days?|years?)_(?:overdue|late|behind|out_of_date)
        |(?:we|organi[sz]ation|company|team|management)_(?:plans?|intends?|hopes?|expects?|would_like|are_planning|is_planning)_to
        |(?:is|are)_planned_for|on_(?:the|our)_(?:WORD_)?(?:roadmap|backlog|to_do_list|wish_?list)|coming_soon
        |will_be_(?:introduced|implemented|rolled_out|written|added)_(?:WORD_){0,2}(?:next|later|future|q[1-4])
        |(?:is|are)_(?:[a-z]+_)?being_(?:evaluated|considered|drafted|developed)|under_construction|a_placeholder
        |known_(?:gap|weakness)|as_a_gap|exceptions?_noted|contrary_to_(?:the|our|policy)|(?:falls?|fell|far|well)_short
        |(?:are|is|was|were)_still_(?:[a-z]+ly_)?(?:active|open|shared|using|being|enabled|pending|on|in_use)
        |(?:can|we)_still_WORD|still_(?:had|shares?|uses?|runs?)|currently_shares?
        |(?:only|just)_(?:[0-9]+|half|a_third)_(?:of|out_of)|hardly_any|working_on_(?:one|it|this)
        |last_(?:WORD_){1,6}(?:years|over_a_year|(?:[a-z]+teen|1[3-9]|[2-9][0-9])_months)_ago|remains?_(?:off|disabled)|no_progress
        |(?:is|are)_(?:(?:routinely|widely|often|usually)_(?:ignored|skipped)|suspended_until_further)
        |ainda_não|não_(?:existe|há|possui|temos|foi|foram|está|estão)_(?:WORD_){0,2}?
            (?:polític|proced|process|plano|test|revis|implement|realiz|defin|document|inici)[^_]*
        |interrompid[ao]s?|em_atraso|ще_не|не_(?:існує|впровадж|проводи|розпочат|затвердж|перевіря)[^_]*
        |припинено|прострочен[^_]*)(?:_|$)",
    )
});

/// What follows one of these is a rule, a condition or a generality, and no report.
static SUPPOSES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "^_(?:do_not|don_t|never|any)_|_(?:must|shall|should|may|might|if_(?:[b-z]|a[^t])[^_]*|when|whenever|where|unless|until|before|in_the_event|in_case|whether
        |either|ensures?|confirms?|verif(?:y|ies)|so_that|means|such_as|e_g|for_example|considered|anyone|often
        |typically|commonly|generally|many|to_the_extent|required_to|responsible_for|which|who|whose|those|whatever
        |what|why|checks?_that|to_determine|that_(?:ha(?:s|ve|sn|ven)|is|are|was|were|do(?:es)?|we|you|lacks?)
        |(?:everything|anything|people|traffic)_(?:we|you)|se|caso|dev(?:e|em)|якщо|повин[^_]*)_",
    )
});
/// These reach back too: "nothing is deployed that is not tested", "access is not approved until…".
static CONDITION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "_(?:if_(?:[b-z]|a[^t])[^_]*|unless|whenever|by_default|(?:must|shall|will)_be)_
        |_(?:is|are|do|does)_(?:not|never)_.*(?:until|without|before)_|_(?:no|nothing)_.*_without_",
    )
});
static CLEAN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "_(?:no|none|nothing|nobody|never|[a-z]+n_t|not|zero)_(?:WORD_){0,5}?(?:HARM|ENDED|WANTING|lacked)_",
    )
});
static MENDED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "_(?:(?:was|were|been|is|are|and)_(?:[a-z]+ly_|since_|now_|all_|then_)?
            (?:fixed|resolved|remediated|corrected|closed|repaired|replaced|cleared|rewritten|reinstated|rerun|migrated)
        |(?:is|are|has|have|all|and|we)_now|now_(?:has|have|that)|previously|originally|ha(?:s|ve)_since|in_favou?r_of)_",
    )
});
static VERDICT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "^_(?:not_(?:yet_)?(?:GOOD|met|compliant|enabled|live|deployed)|WANTING|ENDED|fail|non_?compliant|planned
        |in_progress|partial|partially_WORD|gap|blocked_on_WORD|draft|tbd|to_do|yet_to_WORD|backlog
        |não_(?:implementado|iniciado)|не_(?:впроваджено|розпочато))_$",
    )
});
static MENDED_CELL: LazyLock<Regex> = LazyLock::new(|| {
    pattern("^_(?:closed|done|fixed|resolved|remediated|complete|completed|passed|0|none|nil)_")
});
static ASKS_FOR_GOOD: LazyLock<Regex> = LazyLock::new(|| pattern("_(?:GOOD|PRACTICE)_"));
static ASKS_FOR_HARM: LazyLock<Regex> = LazyLock::new(|| {
    pattern("_(?:HARM|WANTING|ENDED|any|ever|without|alone|allowed|production_data)_")
});
static DENIES: LazyLock<Regex> = LazyLock::new(|| {
    pattern("^_(?:a_|answer_|response_)?(?:no|not|none|never|partially|partly|sometimes|only)_")
});
static GAP_LIST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "^_(?:[0-9]+_)*(?:(?:known|open|current|remaining|identified)_(?:WORD_)?(?:gaps|weaknesses|deficiencies)|gaps|to_?do
        |not_(?:yet_)?(?:implemented|started|in_place|done)|future_work|planned_(?:work|controls|improvements)
        |(?:the_)?following_(?:WORD_){0,3}not_(?:yet_|been_)*(?:implemented|in_place|started))_$",
    )
});

pub(crate) fn admits_gap(sentence: &str) -> bool {
    let (question, said) = sentence.split_once('?').unwrap_or(("", sentence));
    let (question, whole) = (spaced_words(question), spaced_words(said));
    let fields = || said.split(['|', ':', '·']).skip(1).map(spaced_words);
    let is_mended = MENDED.find(&whole).is_some_and(|it| !whole[..it.start()].ends_with(" not"));
    if is_mended || fields().last().is_some_and(|it| MENDED_CELL.is_match(&it)) {
        return false;
    }
    if DENIES.is_match(&whole) && question != " " {
        return ASKS_FOR_GOOD.is_match(&question) && !ASKS_FOR_HARM.is_match(&question);
    }
    // What is supposed goes on to the sentence's end, but a clean result covers its own clause.
    let reported = &whole[..SUPPOSES.find(&whole).map_or(whole.len(), |it| it.start() + 1)];
    let mut clauses = reported.split_inclusive(" but").flat_map(|it| it.split_inclusive(" so "));
    let reports_one = clauses.any(|it| GAP.is_match(it) && !CLEAN.is_match(it));
    whole.starts_with(" todo ")
        || fields().any(|it| VERDICT.is_match(&it))
        || reports_one && !CONDITION.is_match(&whole)
}

/// Of a heading or a lead-in: all under it is still to be done.
pub(super) fn lists_gaps(heading: &str) -> bool {
    GAP_LIST.is_match(&spaced_words(heading))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of each list's sentences are taken to admit a gap, and how many it has.
    fn taken(file: &str) -> Vec<(usize, usize)> {
        let lists = file.split("## ").skip(1).map(|list| {
            let sentences: Vec<_> = list.lines().filter_map(|it| it.strip_prefix("- ")).collect();
            (sentences.iter().filter(|it| admits_gap(it)).count(), sentences.len())
        });
        lists.collect()
    }

    /// These were written apart from the rules, which have not been fitted to them.
    #[test]
    fn most_admissions_are_found_and_few_near_misses() {
        assert_eq!(taken(include_str!("../../testdata/against.txt")), [(55, 100), (3, 100)]);
    }

    #[test]
    fn a_gap_is_told_from_a_rule_a_clean_result_and_a_mended_fault() {
        let gaps = [
            "No break-glass procedure exists.",
            "Backups stopped in June.",
            "No anti-malware software is installed on the laptops.",
            "TODO: write the retention schedule, if we find the time.",
            "Access review | Q2 | Not started",
            "Is MFA enforced? No.",
            "Backups run nightly, but nobody has ever tried a restore.",
            "Ainda não existe um plano de resposta a incidentes.",
            "Резервне копіювання припинено в червні.",
        ];
        let others = [
            "Passwords must not be shared.",
            "Accounts that have not been used for 90 days are disabled.",
            "No exceptions were noted.",
            "Have you suffered a breach? No.",
            "The review was overdue, and has since been held.",
            "If a backup has failed, the engineer on call is paged.",
            "Overdue reviews: 0",
        ];
        assert_eq!(gaps.iter().find(|it| !admits_gap(it)), None);
        assert_eq!(others.iter().find(|it| admits_gap(it)), None);
        assert!(lists_gaps("4. Known gaps") && !lists_gaps("Closing gaps after an audit"));
    }
}
