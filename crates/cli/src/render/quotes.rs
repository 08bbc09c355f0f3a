//! A row's quotes, point by point, and the status that they suggest.

use attesta_domain::{
    artifact::{Citation, GapRow},
    words::spaced,
};

use super::line;

pub fn citation(citation: &Citation) -> String {
    let Citation { document, location, quote, lead_in, .. } = citation;
    let lead_in = lead_in.as_ref().map(|it| line(it) + " ").unwrap_or_default();
    let (document, location, bearing) = (line(document), line(location), citation.bearing());
    format!("  {document} ({location}; {bearing})\n    {lead_in}\"{}\"\n", line(quote))
}

/// Nothing, once a person has concluded the row.
pub fn suggestion(row: &GapRow) -> Option<String> {
    let status = spaced(row.suggested.filter(|_| row.decision.is_none())?);
    Some(format!("Suggested, and not concluded: {status}. {}", row.suggested_because))
}

/// Evidence against comes first, and each quote stands under the first point that it answers.
pub fn quotes(points: &[String], citations: &[Citation]) -> String {
    let (against, others): (Vec<_>, Vec<_>) = citations.iter().partition(|it| it.is_against());
    let home = |it: &Citation| {
        it.points.iter().copied().filter(|it| (1..=points.len()).contains(&usize::from(*it))).min()
    };
    let under = |number: Option<u8>| -> String {
        others.iter().filter(|it| home(it) == number).map(|it| citation(it)).collect()
    };
    let mut text =
        headed("Evidence against", &against.iter().map(|it| citation(it)).collect::<String>());
    for (point, number) in points.iter().zip(1..=u8::MAX) {
        let answers = |it: &&&Citation| it.points.contains(&number);
        let body = match (under(Some(number)), others.iter().find(answers).and_then(|it| home(it)))
        {
            (own, _) if !own.is_empty() => own,
            (_, Some(earlier)) => format!("  See point {earlier}."),
            _ if against.iter().any(|it| answers(&it)) => "  See the evidence against.".into(),
            _ => "  Nothing found.".into(),
        };
        text += &headed(&format!("{number}. {}", line(point)), &body);
    }
    let rest = under(None);
    if text.is_empty() { rest } else { text + &headed("Other quotes", &rest) }
}

fn headed(heading: &str, body: &str) -> String {
    let lines: String = body.lines().map(|it| format!("  {it}\n")).collect();
    if lines.is_empty() { lines } else { format!("  {heading}\n{lines}") }
}
