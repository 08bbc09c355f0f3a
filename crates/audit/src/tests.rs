use attesta_domain::DocumentId;
use serde_json::json;

use crate::{Point, Traces};

fn payroll() -> Traces {
    let mut traces = Traces::default();
    traces.add_document(DocumentId(2), "hr/Payroll-Q3.xlsx");
    traces.spare_name("hr/old-payroll-q3.xlsx");
    for passage in [
        "The night porter earns 84,213.50 a year, as of 2026-09-30.",
        "Łukasz of Zürich",
        "Salary",
        "porter@example.com",
        "We follow ISO/IEC 42001.",
        "Call him on +1 415 555 0193 at 42 Plumtree Crescent, or see https://intra.example/people/p7 first.",
        "Access rights are reviewed by their owner every quarter under ISO 27001.",
    ] {
        traces.add_passage(passage);
    }
    traces.spare_passage(
        "All access rights are reviewed by their owner every quarter under ISO 27001",
    );
    traces
}

#[test]
fn names_passages_and_numbers_are_traces() {
    for (text, masked) in [
        ("See HR/payroll-q3.xlsx.", "See [erased]."),
        ("as payroll-q3 shows", "as [erased] shows"),
        ("“the NIGHT porter\nearns 84,213.50 a year”, it says", "“[erased]”, it says"),
        ("paid 84,213.50, too much", "paid [erased], too much"),
        ("ask łukasz of zürich", "ask [erased]"),
        ("phone 415 555 0193 now", "phone [erased] now"),
        ("lives at: 42 Plumtree Crescent", "lives at: [erased]"),
        ("per http://intra.example/people/p7", "per http://[erased]"),
        ("mail (porter@example.com)", "mail ([erased])"),
    ] {
        assert_eq!(payroll().mask(text), masked);
    }
}

#[test]
fn common_words_dates_and_what_stays_anyway_are_none() {
    for text in [
        "Salary reviews are done by the night porter",
        "Approved on 2026-09-30",
        "ISO 42001 needs it",
        "1 415 people, and intra.example",
        "Access rights are reviewed by their owner every quarter under ISO 27001.",
        "See hr/old-payroll-q3.xlsx",
    ] {
        assert!(!payroll().are_in(text), "{text}");
    }
}

#[test]
fn a_citation_goes_by_its_document_and_not_by_its_words() {
    let cite = |id, quote| json!({ "document_id": id, "quote": quote, "page": 3 });
    let mut row = json!([cite("d2", "Salary"), cite("d1", "Łukasz of Zürich")]);
    payroll().blank(&mut row);
    assert_eq!(row, json!([cite("d2", "[erased]"), cite("d1", "Łukasz of Zürich")]));
}

#[test]
fn a_point_in_time_is_the_end_of_what_it_names() {
    for (text, time) in [
        ("2026-06-30", "2026-06-30T23:59:59.999Z"),
        ("2026-06-30 14:05", "2026-06-30T14:05:59.999Z"),
        ("2026-06-30 14:05 UTC", "2026-06-30T14:05:59.999Z"),
        ("2026-06-30T14:05:07", "2026-06-30T14:05:07.999Z"),
        ("2026-06-30T16:05:07+02:00", "2026-06-30T14:05:07.999Z"),
        ("2026-06-30T14:05:07.250Z", "2026-06-30T14:05:07.250Z"),
    ] {
        assert_eq!(text.parse::<Point>().unwrap(), Point::Time(time.parse().unwrap()), "{text}");
    }
    assert_eq!(" 41".parse::<Point>().unwrap(), Point::Sequence(41));
    assert!("06/07/2026".parse::<Point>().is_err());
}
