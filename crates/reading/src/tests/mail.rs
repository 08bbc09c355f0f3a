use super::outline;
use crate::extract;

#[test]
fn an_e_mail_is_decoded_and_its_attachment_is_not_passed_over_in_silence() {
    let mail = "From: Security <security@example.com>\r\nTo: it@example.com\r\n\
        Date: Mon, 1 Jun 2026 10:00:00 +0000\r\nSubject: =?UTF-8?Q?Revis=C3=A3o?=\r\n\
        MIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n\
        --b\r\nContent-Type: text/plain\r\nContent-Transfer-Encoding: base64\r\n\r\n\
        S2V5cyByb3RhdGUu\r\n\
        --b\r\nContent-Type: application/pdf\r\nContent-Disposition: attachment\r\n\r\n%PDF-\r\n\
        --b--\r\n";
    assert_eq!(
        outline("review.eml", mail),
        [
            "From: Security security@example.com",
            "To: it@example.com",
            "Date: 2026-06-01",
            "Subject: Revisão",
            "Keys rotate."
        ]
    );
    let warning = extract("review.eml", mail.as_bytes()).unwrap().warning.unwrap();
    assert!(warning.contains("attachments were not read"));
}

#[test]
fn a_page_saved_as_one_file_reads_as_the_page() {
    let saved = "Date: Mon, 1 Jun 2026 10:00:00 +0000\r\nSubject: Exported From Confluence\r\n\
        MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n\
        --b\r\nContent-Type: text/html; charset=UTF-8\r\n\
        Content-Transfer-Encoding: quoted-printable\r\n\r\n\
        <html><h1>Keys</h1><p class=3D\"a\">They rot=\r\nate.</p></html>\r\n--b--\r\n";
    for name in ["keys.doc", "keys.mhtml"] {
        assert_eq!(outline(name, saved), ["# Keys", "They rotate."]);
    }
}
