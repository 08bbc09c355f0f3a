"""Two reviewers on one draft, saves that fail, a stale approval, and an auditor."""

from typing import Any

from browser import DOCUMENTS, Person, attesta, chromium
from playwright.sync_api import Browser, expect


def at_the_gap_gate() -> str:
    sample = ["--catalog", "sample", "--framework", "sample-baseline"]
    status = attesta("assess", str(DOCUMENTS), *sample)
    draft = status["gate"]["draft"]
    attesta("approve", status["id"], "--draft", draft, "--reason", "Reviewed")
    return str(status["id"])


def joins(browser: Browser, name: str, role: str, path: str) -> Person:
    attesta("principal", "add", name, "--kind", "person", "--role", role)
    person = Person(browser, name).sign_in()
    person.page.goto(person.origin + path)
    return person


def findings(assessment: str) -> dict[str, Any]:
    return {row["id"]: row for row in attesta("show", assessment, "gaps")["controls"]}


def decide_side_by_side(first: Person, second: Person, rows: list[str]) -> None:
    for reviewer, row in [(first, rows[0]), (second, rows[1])]:
        reviewer.find(row)
    first.press("1")
    second.press("2")
    first.sees("2 of ")
    second.find(rows[0])
    second.press("3")
    second.sees("first has decided this row: Met")
    second.answer("The record contradicts the policy")
    expect(first.page.locator("#detail")).to_contain_text("The record contradicts")


def decide_unaware(first: Person, second: Person, row: str) -> None:
    """A decision that crosses another on its way is held back, not laid over it."""
    first.find(row)
    second.find(row)
    second.go_offline()
    second.press("2")
    second.sees("1 decision not saved yet")
    first.press("1")
    first.saved()
    second.go_online()
    second.sees("first decided Met")
    second.check()
    second.button("Replace with mine").click()
    second.saved()


def outlive_the_tab_and_the_session(reviewer: Person, row: str) -> None:
    reviewer.find(row)
    attesta("sign-out", "first")
    reviewer.press("3")
    reviewer.sees("1 decision not saved yet. You are signed out")
    review = reviewer.page.url
    reviewer.page.once("dialog", lambda leaving: leaving.accept())
    reviewer.page.goto(attesta("sign-in", "first")["url"])
    reviewer.sign_in().page.goto(review)
    reviewer.by_control()
    reviewer.sees("4 of ")
    reviewer.saved()


def approve_only_what_was_seen(editor: Person, client: Person, row: str) -> None:
    client.follow("Approval")
    client.fill("Reason", "Fine")
    editor.find(row)
    editor.press("1")
    client.sees("The assessment has moved on")
    client.button("Approve").click()
    client.sees("The draft has changed since")
    client.approve("Gap analysis")
    editor.sees("An edit voids these approvals")
    expect(editor.page.locator("#decide")).to_be_hidden()


def only_read(auditor: Person) -> None:
    auditor.by_control()
    auditor.sees("5 of ")
    auditor.press("1", "a", "b", "n", "f", "w", "y", "d")
    expect(auditor.page.locator("dialog[open]")).to_have_count(0)
    auditor.saved()
    auditor.check()
    for tab in auditor.page.locator(".tabs a").all_inner_texts():
        auditor.follow(tab)
        controls = auditor.page.locator("[data-send], [data-edits]")
        expect(controls.filter(visible=True)).to_have_count(0)


def main() -> None:
    assessment = at_the_gap_gate()
    gaps = f"/assessments/{assessment}/review/gaps"
    rows = [id for id, row in findings(assessment).items() if row["citations"]][:5]
    with chromium() as browser:
        first = joins(browser, "first", "assessor", gaps)
        second = joins(browser, "second", "approver", gaps)
        decide_side_by_side(first, second, rows)
        decide_unaware(first, second, rows[2])
        outlive_the_tab_and_the_session(first, rows[3])
        approve_only_what_was_seen(first, second, rows[4])
        first.check()
        only_read(joins(browser, "auditor", "auditor", gaps))
    stored = findings(assessment)
    assert [(stored[id]["status"], stored[id]["decision"]["by"]) for id in rows] == [
        ("not_met", "second"),
        ("partially_met", "second"),
        ("partially_met", "second"),
        ("not_met", "first"),
        ("met", "first"),
    ]


if __name__ == "__main__":
    main()
