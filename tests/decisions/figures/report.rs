//! The report as text: its tiles, its tables and every sentence that gives a figure.

use serde_json::Value;

use super::{Score, outstanding};
use crate::decisions::{
    client::Shown,
    rows::{items, plain},
};

/// The figures must all be in the body. Only the approvals' tallies are in the annex.
pub fn agrees(format: &str, whole: &str, shown: &Shown) {
    let Some(gaps) = shown.drafts.get("gaps") else { return };
    let (report, annex) = whole.rsplit_once("Working paper 1. ").expect("the annex");
    let is_rolled_up = (items(&gaps["requirements"]).iter())
        .any(|row| row["by_controls"].is_null() && !items(&row["controls"]).is_empty());
    let says = |words: String| assert!(report.contains(&words), "{format} lacks {words:?}");
    let is_written = shown.drafts.contains_key("report");
    for (noun, list) in [("control", "controls"), ("requirement", "requirements")] {
        let score = Score::of(&gaps[list]);
        if noun == "requirement" || is_rolled_up {
            let (met, applicable) = (score.met(), score.applicable());
            says(format!("{met} of {applicable} applicable {noun}s met or inherited"));
        } else if score.percent().is_some() {
            let figure = match is_written {
                true if score.unjudged() == 0 => ". Of ".into(),
                true => {
                    let (judged, met) = (score.applicable() - score.unjudged(), score.met());
                    let met = if met == 0 { "none".into() } else { met.to_string() };
                    let were = if judged == 1 { "was" } else { "were" };
                    format!(
                        ", and judging them is optional. Of the {judged} that {were} judged, {met} "
                    )
                }
                false => format!(": {}", score.readiness()),
            };
            says(format!("The mapped controls are only an indication{figure}"));
            if score.unjudged() > 0 {
                continue;
            }
        }
        let sentences: Vec<_> = sentences_on(report, noun).collect();
        assert!(!is_written || score.percent().is_none() || !sentences.is_empty(), "{format}");
        for sentence in sentences {
            let mut expected = vec![score.applicable()];
            expected.extend(
                score
                    .percent()
                    .filter(|_| score.met() > 0)
                    .map_or(vec![], |percent| vec![score.met(), percent]),
            );
            let said = numbers(sentence.split(':').next().unwrap());
            assert_eq!(
                said,
                expected,
                "{format} says \"Of {sentence}\" beside {}",
                score.readiness()
            );
        }
    }
    let rows = &gaps[if is_rolled_up { "controls" } else { "requirements" }];
    let (open, awaiting) =
        (Score::of(rows), items(rows).iter().filter(|it| super::awaits_a_conclusion(it)).count());
    let on_cover = report.lines().find(|line| line.contains("so every score is a lower bound"));
    let expected = [awaiting, open.unjudged()]
        .into_iter()
        .find(|it| *it > 0)
        .map(|it| vec![it, open.applicable()]);
    assert_eq!(on_cover.map(numbers), expected, "{format}'s cover");
    findings(format, report, gaps, is_rolled_up);
    for approval in &shown.approvals {
        let hash = &plain(&approval["draft"])[..8];
        let row = annex.split_once(&format!(", hash {hash}")).expect("the approval").1;
        let tally = row.lines().map(str::trim).find(|line| line.contains(" of ")).unwrap();
        let expected = format!("{} of {}", approval["unjudged"], approval["rows"]);
        assert!(tally.starts_with(&expected), "{format} says {tally} for {approval}");
    }
    if let Some(ratings) = shown.rows.get("maturity") {
        maturity(format, report, ratings.values().map(|row| row["level"].as_f64()).collect());
    }
    if shown.rows.contains_key("poam") {
        plan(format, report, shown);
    }
}

/// Each row that falls short is a finding, but for a control under a requirement that is one.
fn findings(format: &str, report: &str, gaps: &Value, is_rolled_up: bool) {
    let falls_short = |row: &Value| row["status"] == "not_met" || row["status"] == "partially_met";
    let is_finding = |row: &&Value| falls_short(row) || row["grade"].is_string();
    let requirements = items(&gaps["requirements"]).iter().filter(is_finding);
    let requirements =
        requirements.filter(|row| !is_rolled_up || items(&row["controls"]).is_empty());
    let is_covered = |control: &Value| {
        let mut above = requirements.clone().filter(|row| falls_short(row) && falls_short(control));
        above.any(|row| items(&row["controls"]).contains(&control["id"]))
    };
    let controls = items(&gaps["controls"]).iter().filter(is_finding).filter(|it| !is_covered(it));
    let mut expected: Vec<_> =
        requirements.clone().chain(controls).map(|it| plain(&it["id"])).collect();
    let headings = report.split("Finding ").filter_map(|rest| {
        let (number, rest) = rest.split_once(": ")?;
        number.parse::<usize>().ok().and(rest.split_whitespace().next())
    });
    let mut listed: Vec<_> = headings.collect();
    listed.sort();
    expected.sort();
    assert_eq!(listed, expected, "{format}'s findings");
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
}

/// What follows "Of" in "Of 7 applicable controls, 2 are met (28%)."
fn sentences_on<'a>(report: &'a str, noun: &str) -> impl Iterator<Item = &'a str> {
    let sentences = report.split("Of ").skip(1).filter_map(|rest| rest.split('.').next());
    let subject = format!(" applicable {noun}");
    sentences.filter(move |it| it.trim_start_matches(char::is_numeric).starts_with(&subject))
}

fn maturity(format: &str, report: &str, levels: Vec<Option<f64>>) {
    let rated: Vec<_> = levels.iter().flatten().copied().collect();
    for lead in ["Maturity is rated for ", "Rated: "] {
        for said in report.split(lead).skip(1) {
            let expected = format!("{} of {} ", rated.len(), levels.len());
            assert!(said.starts_with(&expected), "{format}: {said:.60} and not {expected}");
        }
    }
    for said in report.split("with a mean of ").skip(1) {
        let mean = format!("{:.1}", rated.iter().sum::<f64>() / rated.len() as f64);
        assert!(said.starts_with(&mean), "{format} gives a mean of {said:.3} and not {mean}");
    }
}

/// Once work after the close has moved it, a figure of the plan must say its date.
fn plan(format: &str, report: &str, shown: &Shown) {
    let [approved, now] = outstanding(shown);
    let detail = format!("of {} in the plan", shown.rows["poam"].len());
    let tiles = report.match_indices(&detail).filter_map(|(at, _)| {
        // HTML gives a tile's label and then its value, and DOCX the other way round.
        let above = report[..at].trim_end();
        let value =
            if format == "HTML" { above.rsplit(' ').next() } else { above.lines().nth_back(1) };
        value?.trim().parse::<usize>().ok()
    });
    let tiles: Vec<_> = tiles.collect();
    let are_dated = report.contains("Outstanding as reported on ");
    assert_eq!(tiles, if are_dated { vec![approved, now] } else { vec![now] }, "{format}'s tiles");
    for said in report.split("The plan of action and milestones has ").skip(1) {
        let is_dated = said.lines().take(4).any(|line| line.contains("as it stood on "));
        let said = numbers(said)[0];
        assert!(
            said == now || (said == approved && is_dated),
            "{format}'s tile has {now} outstanding actions and its text {said}, with no date"
        );
    }
}
