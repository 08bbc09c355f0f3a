"""Decisions whose basis changes, work after the close, and next year."""

import shutil

from browser import attesta
from company import FILES, Case, run
from playwright.sync_api import expect

ITEM = "/poam/item?id=FIX-BCD-11"


def with_a_gap(case: Case, gate: str) -> None:
    case.start("gaps")
    case.revise("gaps", "BCD-11", status="not_met")
    case.go_to(gate)


def a_stale_finding_stands_beside_its_new_quote_until_confirmed(case: Case) -> None:
    case.start("gaps")
    case.revise("gaps", "BCD-11.1", status="partially_met", reason="No drill on record")
    case.go_to("maturity")
    case.add_late("drill-minutes.md")
    case.do("admit", "--reason", "Came today")
    me = case.open("/approval")
    me.sees("1 decision is stale")
    me.follow("Review the stale decisions")
    me.sees("0 of 9 reviewed · 1 stale · 1 shown")
    me.sees("No drill on record")
    expect(me.page.locator(".changes")).to_contain_text("New “The restore drills were")
    expect(me.page.locator("#detail .chips")).to_contain_text("Requires validation")
    me.check()
    me.press("a")
    me.saved()
    assert case.row("gaps", "BCD-11.1")["status"] == "partially_met"


def a_stale_item_and_section_are_confirmed_on_their_pages(case: Case) -> None:
    with_a_gap(case, "poam")
    case.revise("poam", "FIX-BCD-11", owner="Operations")
    case.go_to("report")
    case.revise("report", "summary", text="A good year.")
    case.revise("gaps", "BCD-11.3", status="not_met")
    case.revise("gaps", "IAC-01", status="met")
    case.go_to("poam")
    me = case.open(ITEM)
    me.sees("New BCD-11.3: Not met")
    me.check()
    me.submit("Confirm the decision")
    assert case.row("poam", "FIX-BCD-11")["owner"] == "Operations"
    case.go_to("report")
    me.follow("Report")
    summary = me.page.locator("#section-summary")
    expect(summary.locator(".previous")).to_contain_text("A good year.")
    me.check()
    me.submit("Confirm the decision")
    expect(summary.locator(".figures")).to_contain_text("found 2 ")
    expect(summary.locator("textarea")).to_have_value("A good year.")
    summary.get_by_text("Take the decision back").click()
    me.fill("Why it is taken back", "It was not")
    me.submit("Return to the agent's proposal")
    expect(summary).not_to_contain_text("A good year.")


def progress_stands_apart_from_what_was_approved(case: Case) -> None:
    with_a_gap(case, "closed")
    me = case.open(ITEM)
    expect(me.page.locator("[name$=severity], [name$=action]")).to_have_count(0)
    me.page.get_by_label("Status").select_option("closed")
    me.fill("What shows that it was done", "The job's log")
    me.fill("Expected by", "2099-01-01")
    names = ["drill-minutes.md", "token-minutes.md"]
    for name in names:
        me.page.get_by_label("Choose files").set_input_files(FILES / "late" / name)
        me.fill("Reason", f"Shown by {name}")
        me.submit("Save")
    expect(me.page.locator("#progress dl").first.get_by_role("link")).to_have_text(
        names
    )
    expect(me.page.locator("#progress")).to_contain_text("1 Jan 2099")
    expect(me.page.locator("#approved")).not_to_contain_text("2099")
    expect(me.page.locator("#approved .badge")).to_have_text("Open")
    me.check()
    me.follow(names[0])
    me.sees("Download the file")
    me.follow("POA&M")
    me.sees("expected by 1 Jan 2099")
    me.check()
    me.follow("History")
    me.page.get_by_label("Events").first.select_option(label="Edits")
    me.submit("Filter")
    me.sees("Recorded progress")
    with me.page.expect_navigation():
        me.page.locator("tbody a").last.click()
    me.sees(f"Shown by {names[1]}")


def next_year_offers_the_next_period_and_keeps_an_accepted_risk(case: Case) -> None:
    with_a_gap(case, "poam")
    case.revise("poam", "FIX-BCD-11", status="risk_accepted", expires="2099-01-01")
    case.go_to("closed")
    me = case.open("")
    me.follow("Start next year's")
    assert me.page.get_by_label("first day").input_value() >= "2027-01-01"
    me.page.get_by_label("Choose a folder").set_input_files(FILES / "documents")
    me.submit("Create the assessment")
    case.id = me.page.url.rsplit("/", 1)[1]
    me.approve("Statement of Applicability")
    me.sees("Gap analysis is ready for review")
    case.visit(me, "/review/gaps#BCD-11")
    me.sees("In the earlier assessment")
    me.press("a")
    me.saved()
    case.go_to("poam")
    case.visit(me, ITEM)
    me.submit("Confirm the decision")
    me.sees("until 1 Jan 2099")


def last_years_decision_on_a_changed_basis_is_not_called_stale(case: Case) -> None:
    case.start("gaps")
    case.revise("gaps", "BCD-11.1", status="met")
    case.go_to("closed")
    shutil.copytree(FILES / "documents", "next")
    shutil.copy(FILES / "late/drill-minutes.md", "next")
    case.id = attesta("assess", "next", "--previous", case.id)["id"]
    case.go_to("gaps")
    me = case.open("/approval")
    me.sees("The basis of 1 decision from last year has changed")
    me.follow("Review them")
    me.sees("0 of 9 reviewed · 1 of last year's with a changed basis · 1 shown")
    me.sees("Basis changed since last year")
    expect(me.page.locator(".panes")).not_to_contain_text("Stale")


if __name__ == "__main__":
    run(
        a_stale_finding_stands_beside_its_new_quote_until_confirmed,
        a_stale_item_and_section_are_confirmed_on_their_pages,
        progress_stands_apart_from_what_was_approved,
        next_year_offers_the_next_period_and_keeps_an_accepted_risk,
        last_years_decision_on_a_changed_basis_is_not_called_stale,
    )
