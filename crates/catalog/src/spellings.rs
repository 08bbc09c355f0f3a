//! Finds a requirement by an id as a person types it.

use attesta_domain::catalog::Requirement;

use crate::ids;

/// Tries the id as spelled, then with other punctuation, then without a lead such as `Article`.
pub fn position(rows: &[Requirement], id: &str) -> Option<usize> {
    let spellings: [fn(&str) -> Vec<String>; 3] = [|id| vec![ids::key(id)], ids::segments, unled];
    spellings.into_iter().find_map(|spelling| {
        let wanted = spelling(id);
        let mut fitting = (0..rows.len()).filter(|&at| spelling(&rows[at].id) == wanted);
        fitting.next().filter(|_| fitting.next().is_none())
    })
}

fn unled(id: &str) -> Vec<String> {
    let is_lead = |word: &String| ["art", "article", "clause", "sec", "section"].contains(&&**word);
    ids::segments(id).into_iter().skip_while(is_lead).collect()
}

/// The ids that end as `id` does, like `A.5.10` for `5.10`, or else share the longest start.
pub fn nearest(rows: &[Requirement], id: &str) -> Vec<String> {
    let wanted = unled(id);
    let closeness = |row: &Requirement| {
        let own = unled(&row.id);
        (own.ends_with(&wanted), own.iter().zip(&wanted).take_while(|(a, b)| a == b).count())
    };
    let best = rows.iter().map(closeness).max();
    rows.iter().filter(|row| Some(closeness(row)) == best).map(|row| row.id.clone()).collect()
}
