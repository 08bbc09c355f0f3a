use super::outline;
use super::samples::{FULL_PAGE_IMAGE, line, pdf, pdf_with_trailer};
use crate::{Limit, Unreadable, extract};

fn column(x: u32, top: u32, lines: &[&str]) -> Vec<String> {
    (0..).zip(lines).map(|(index, text)| line(x, top + 12 * index, 10, text)).collect()
}

fn sentence() -> String {
    line(50, 300, 10, "Backups are encrypted, and restored in a test every quarter.")
}

#[test]
fn lines_rejoin_under_their_heading() {
    let body = [
        "Every supplier and each \\256nance system uses strong authenti-",
        "cation, and the security team reviews all access by a third-",
        "party each quarter.",
        "Keys are rotated.",
        "\\267 Laptops are locked.",
    ];
    let page = line(50, 120, 18, "Access Policy") + &column(50, 150, &body).concat();
    assert_eq!(
        outline("a.pdf", pdf(&[page])),
        [
            "p1 # Access Policy",
            "p1 Every supplier and each finance system uses strong authentication, and the \
             security team reviews all access by a third-party each quarter.",
            "p1 Keys are rotated.",
            "p1 - Laptops are locked.",
        ]
    );
}

#[test]
fn columns_read_in_turn_in_whatever_order_they_were_drawn() {
    let left = [
        "Staff report each incident to the",
        "security team within one hour of",
        "finding it, by phone or by chat.",
    ];
    let right = [
        "Backups are kept for ninety days",
        "in a second region, and they are",
        "restored in a test every quarter.",
    ];
    let expected = [
        "p1 # One title across both of the columns".to_owned(),
        format!("p1 {}", left.join(" ")),
        format!("p1 {}", right.join(" ")),
    ];
    let title = line(50, 120, 18, "One title across both of the columns");
    let (left, right) = (column(50, 150, &left), column(230, 150, &right));
    let across: String = left.iter().zip(&right).map(|(a, b)| format!("{a}{b}")).collect();
    for body in [left.concat() + &right.concat(), right.concat() + &left.concat(), across] {
        assert_eq!(outline("a.pdf", pdf(&[body + &title])), expected);
    }
}

#[test]
fn a_table_reads_by_row_with_or_without_rules() {
    let cells = [
        column(55, 150, &["System"]),
        column(205, 150, &["Result"]),
        column(55, 175, &["Payroll"]),
        column(205, 175, &["Two accounts", "were removed"]),
        column(55, 210, &["Mail"]),
        column(205, 210, &["No change"]),
    ];
    let text = cells.concat().concat();
    let across = [665, 640, 605, 580].map(|y| format!("50 {y} m 350 {y} l S\n")).concat();
    let down = [50, 200, 350].map(|x| format!("{x} 580 m {x} 665 l S\n")).concat();
    let open_at_top = across.split_once('\n').unwrap().1;
    for page in [text.clone(), text.clone() + &across + &down, text + open_at_top + &down] {
        assert_eq!(
            outline("a.pdf", pdf(&[page])),
            [
                "p1 | System | Result",
                "p1 | Payroll | Two accounts were removed",
                "p1 | Mail | No change"
            ]
        );
    }
}

#[test]
fn the_wide_spaces_of_a_justified_line_are_not_gutters() {
    let lines = column(50, 150, &["Staff lock their own", "laptop when they go."]).concat();
    assert_eq!(
        outline("a.pdf", pdf(&[format!("20 Tw {lines}")])),
        ["p1 Staff lock their own laptop when they go."]
    );
}

#[test]
fn a_running_header_is_kept_once_and_page_numbers_never() {
    let page = |number| {
        line(50, 40, 10, "Internal, version 3")
            + &line(50, 90, 10, &format!("Rule {number} applies."))
            + &line(280, 770, 10, &format!("Page {number} of 3"))
    };
    assert_eq!(
        outline("a.pdf", pdf(&[page(1), page(2), page(3)])),
        [
            "p1 Internal, version 3",
            "p1 Rule 1 applies.",
            "p2 Rule 2 applies.",
            "p3 Rule 3 applies."
        ]
    );
}

#[test]
fn a_table_of_contents_is_left_out_but_a_forms_figures_are_not() {
    let page = |numbers: [u32; 5]| {
        let entry = |(at, number): (u32, u32)| {
            line(50, 150 + 20 * at, 10, &format!("Item ........ {number}"))
        };
        (0..).zip(numbers).map(entry).collect::<String>() + &sentence()
    };
    assert_eq!(outline("a.pdf", pdf(&[page([2, 2, 3, 5, 8])])).len(), 1);
    assert_eq!(outline("a.pdf", pdf(&[page([40, 2, 3, 0, 8])])).len(), 6);
}

#[test]
fn watermarks_shadows_and_a_turned_page_leave_the_text_whole() {
    let expected = outline("a.pdf", pdf(&[sentence()]));
    let watermark = "BT /F 60 Tf 0.7 0.7 -0.7 0.7 100 450 Tm (DRAFT) Tj ET\n";
    let shadow = format!("q 1 0 0 1 0.4 0.4 cm {} Q\n", sentence());
    let turned = format!("0 1 -1 0 700 0 cm {}", sentence());
    for page in [sentence() + watermark, shadow + &sentence(), turned] {
        assert_eq!(outline("a.pdf", pdf(&[page])), expected);
    }
}

#[test]
fn a_scan_says_so_even_with_a_stamp_on_it() {
    let stamped = FULL_PAGE_IMAGE.to_owned() + &line(50, 780, 8, "Scanned with a phone");
    for page in [FULL_PAGE_IMAGE.to_owned(), stamped] {
        assert_eq!(extract("a.pdf", &pdf(&[page])), Err(Unreadable::Scan));
    }
}

#[test]
fn scanned_pages_among_others_are_named() {
    let scan = || FULL_PAGE_IMAGE.to_owned();
    let with_ocr = scan() + "3 Tr " + &sentence();
    let read = extract("a.pdf", &pdf(&[with_ocr, scan(), scan(), sentence(), scan()])).unwrap();
    assert_eq!(read.pages, Some(5));
    assert!(read.warning.unwrap().starts_with("Pages 2-3, 5 are scanned"));
}

#[test]
fn each_refusal_has_its_cause() {
    let key = "ab".repeat(32);
    let lock = format!(
        "/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >>"
    );
    let cases = [
        (pdf_with_trailer(&[sentence()], &lock), Unreadable::Password),
        (pdf(&[sentence()])[..200].to_vec(), Unreadable::damaged("a PDF")),
        (b"not a PDF".to_vec(), Unreadable::damaged("a PDF")),
        (pdf(&[" ".to_owned()]), Unreadable::Empty),
        (pdf(&vec![String::new(); 5_001]), Unreadable::OverLimit(Limit::Pages)),
    ];
    for (bytes, cause) in cases {
        assert_eq!(extract("a.pdf", &bytes), Err(cause));
    }
}

#[test]
fn a_file_cut_short_is_not_passed_off_as_whole() {
    let whole = pdf(&[sentence(), sentence()]);
    let read = extract("a.pdf", &whole[..whole.len() - 20]).unwrap();
    assert!(read.warning.unwrap().contains("cut short"));
}
