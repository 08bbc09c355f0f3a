//! Whether a passage reports something as done, rather than as required, usual or planned.

use std::sync::LazyLock;

use attesta_domain::scope::Period;
use regex::Regex;

use super::{
    calendar::{self, Order},
    claim::is_foreign,
    pattern, spaced_words,
};

/// Words of a rule, a habit or an intention, each with the participle that it may govern.
static UNDONE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "_(?:(?:must|shall|should|will|may|to)_(?:[^_]+_){0,1}?be|is|are|must|shall|should|will
          |planned|scheduled|pending|proposed|todo|to_do|not_started
          |dev(?:e|em|erá|erão)(?:_ser)?|serão|será|é|são|pendente|previst[ao]s?|planejad[ao]s?
          |повин[^_]+|ма(?:є|ють)|мусить|буде|будуть|слід|заплановано)
          (?:_[a-z]+ly)?(?:_[^_]+(?:ed|[ai]d[ao]s?))?_",
    )
});

static DONE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "_(?:was|were|had|did|been|done|ran|took|taken|held|found|sent|met|made|gave|given|went|left
          |[a-z]{2,}[a-df-z]ed|agreed|ok|pass|success|successful|complete|resolved
          |foi|foram|[^_]{3,}(?:ou|[aei]ram|[ai]d[ao]s?)
          |бул[аои]|був|[^_]{3,}(?:[еа]но|[аиія]л[аои]|[аи]в|шл[аои]|шов|ито))_",
    )
});

/// In a rule, and after an article, a participle only describes: "must use an approved source".
static DESCRIBING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "_(?:(?:must|shall|should)_(?:[^_]+_){0,12}|(?:a|an|the|only|of|with|by|for)_)[a-z]+ed_",
    )
});

/// A passage that dates itself must do so within the period. Otherwise its document's date holds.
pub fn reports_done(passage: &str, period: Period) -> bool {
    let (lower, mut since) = (passage.to_lowercase(), 0);
    let own = calendar::dates(&lower).filter(|it| {
        !is_foreign(&lower[std::mem::replace(&mut since, it.place.end)..it.place.start])
    });
    let within: Vec<_> = own
        .map(|it| {
            [Order::DayFirst, Order::MonthFirst].iter().any(|&by| period.contains(it.read(by)))
        })
        .collect();
    if !within.is_empty() && !within.contains(&true) {
        return false;
    }
    let words = spaced_words(passage);
    let rest = UNDONE.replace_all(&words, " ");
    // An entry of a register or a log needs no verb.
    let is_entry = passage.contains('|') || !within.is_empty();
    let undescribed = DESCRIBING.replace_all(&words, " ");
    DONE.is_match(&UNDONE.replace_all(&undescribed, " ")) || is_entry && rest == words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_deed_of_the_period_is_reported_done() {
        let day = |text: &str| text.parse().unwrap();
        let period = Period { start: day("2026-01-01"), end: day("2026-12-31") };
        let done = [
            "The restore was tested on 3 March 2026, and the next test is due on 3 March 2027.",
            "The team removed four accounts.",
            "All 42 staff have completed the course.",
            "admin-1 | Finance | keep",
            "2026-05-02 02:00 nightly backup 14 GB",
            "A restauração foi testada com sucesso.",
            "Відновлення перевірено успішно.",
        ];
        let undone = [
            "Backups must be tested every quarter.",
            "Staff must use approved software.",
            "Clocks are synchronized with an approved time source.",
            "Access is regularly reviewed by the owner.",
            "The team reviews access every quarter.",
            "A restore test is planned for 3 March 2026.",
            "The last restore was performed on 3 March 2024.",
            "Restore test | 2026-03-03 | pending",
            "Attendees: the CEO and the security lead",
            "Os acessos devem ser revisados a cada trimestre.",
            "Доступ має переглядатися щокварталу.",
        ];
        assert_eq!(done.iter().find(|it| !reports_done(it, period)), None);
        assert_eq!(undone.iter().find(|it| reports_done(it, period)), None);
    }
}
