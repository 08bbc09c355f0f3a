"""Nobody's decision replaces one that they have not seen, or is sent under another name."""

import re

from browser import attesta
from company import Case, run
from playwright.sync_api import expect


def of_two_decisions_at_one_moment_one_is_held(case: Case) -> None:
    case.start("gaps")
    both = [case.open("/review/gaps#BCD-11", name) for name in ["first", "second"]]
    held = []
    for person, key in zip(both, "13", strict=True):
        person.page.route("**/commands", lambda route: held.append(route))
        person.press(key)
        person.sees("1 not yet saved")
    for route in held:
        route.continue_()
    for person in both:
        person.sees(re.compile("All saved|Not saved: BCD-11"))
    winner = case.row("gaps", "BCD-11")["decision"]["by"]
    loser = both[winner == "first"]
    loser.sees(f"{winner} decided")
    loser.button("Discard mine").click()
    loser.saved()
    assert case.row("gaps", "BCD-11")["decision"]["by"] == winner


def a_bulk_holds_only_its_clashes_and_asks_again_for_a_newer_one(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps")
    me.by_control()
    me.go_offline()
    me.press("b")
    me.page.locator("#ask select").select_option("met")
    me.answer("Seen in the walkthrough")
    case.revise("gaps", "IAC-01", status="not_met", reason="Leavers kept access")
    me.go_online()
    me.sees("decided Not met")
    me.sees("Leavers kept access")
    expect(me.page.locator("#saving")).to_have_text("1 not yet saved")
    me.check()
    assert case.row("gaps", "BCD-11")["status"] == "met"
    case.revise("gaps", "IAC-01", status="partially_met", reason="One was removed")
    me.button("Replace with mine").click()
    me.sees("One was removed”")
    assert case.row("gaps", "IAC-01")["status"] == "partially_met"
    me.button("Replace with mine").click()
    me.saved()
    assert case.row("gaps", "IAC-01")["status"] == "met"


def replacing_a_decision_is_no_consent_to_void_approvals(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#BCD-11")
    me.go_offline()
    me.press("3")
    case.revise("gaps", "BCD-11", status="met")
    me.go_online()
    me.sees("Not saved: BCD-11")
    case.go_to("report")
    me.button("Replace with mine").click()
    expect(me.page.locator("#unsaved")).to_contain_text(
        "Maturity assessment, approved by"
    )
    me.check()
    assert case.gate()["name"] == "report"
    me.button("Void 3 approvals and go on").click()
    me.saved()
    assert case.gate()["name"] == "gaps"


def one_tabs_decisions_follow_each_other(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#BCD-11")
    me.go_offline()
    me.press("1", "k", "n")
    me.answer("Heard from the operator")
    me.press("2")
    me.answer("On second thoughts")
    me.go_online()
    me.press("k", "3")
    me.answer("On third thoughts")
    me.press("k", "u", "2")
    me.saved()
    row = case.row("gaps", "BCD-11")
    assert (row["status"], len(row["notes"])) == ("partially_met", 1)


def one_persons_older_decision_from_another_browser_is_held(case: Case) -> None:
    case.start("gaps")
    older, newer = (case.open("/review/gaps#BCD-11") for _ in range(2))
    older.go_offline()
    older.press("1")
    newer.press("3")
    newer.saved()
    older.go_online()
    older.sees("first decided Not met")
    assert case.row("gaps", "BCD-11")["status"] == "not_met"


def an_older_tab_does_not_reopen_an_item(case: Case) -> None:
    case.start("gaps")
    case.revise("gaps", "BCD-11", status="not_met")
    case.go_to("poam")
    me = case.open("/poam/item?id=FIX-BCD-11")
    case.revise("poam", "FIX-BCD-11", status="closed", evidence="The job's log")
    me.fill("Owner", "Operations")
    me.fill("Reason", "Handed over")
    me.button("Save").click()
    me.sees("decided Closed")
    me.check()
    me.submit("Replace with mine")
    item = case.row("poam", "FIX-BCD-11")
    assert (item["owner"], item["closing_evidence"]) == ("Operations", "The job's log")


def a_clash_on_a_section_says_who_wrote_what(case: Case) -> None:
    case.start("report")
    me = case.open("/report")
    me.page.locator("#section-summary summary").first.click()
    me.fill("Text", "Mine.")
    me.fill("Reason", "Shorter")
    case.revise("report", "summary", text="Theirs.")
    me.button("Save").first.click()
    title = case.row("report", "summary")["title"]
    me.sees(re.compile(rf"^{title}: \S+ wrote “Theirs.”\sReason: “Seen on site”$"))


def a_decision_waits_for_the_person_who_made_it(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#BCD-11")
    attesta("sign-out", "first")
    me.press("1")
    me.sees("You are signed out")
    me.sign_in_elsewhere("second")
    me.sees("Somebody else has signed in")
    assert "decision" not in case.row("gaps", "BCD-11")
    me.sign_in_elsewhere("first")
    me.saved()
    assert case.row("gaps", "BCD-11")["decision"]["by"] == "first"


def any_page_names_and_sends_what_a_closed_tab_left(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#BCD-11")
    me.go_offline()
    me.press("1")
    me.sees("BCD-11 (Met)")
    closed, me.page = me.page, me.page.context.new_page()
    closed.close()
    case.visit(me, "/approval")
    me.sees("BCD-11 (Met)")
    me.go_online()
    me.sees("The assessment has moved on")
    assert case.row("gaps", "BCD-11")["status"] == "met"


def a_decision_waits_for_the_new_draft(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#BCD-11")
    case.revise("soa", "R5", applicability="not_applicable")
    me.sees("These rows are to be drafted again")
    me.press("1")
    me.sees("A new draft is on its way")
    case.go_to("gaps")
    me.saved()
    assert case.row("gaps", "BCD-11")["status"] == "met"


if __name__ == "__main__":
    run(
        of_two_decisions_at_one_moment_one_is_held,
        a_bulk_holds_only_its_clashes_and_asks_again_for_a_newer_one,
        replacing_a_decision_is_no_consent_to_void_approvals,
        one_tabs_decisions_follow_each_other,
        one_persons_older_decision_from_another_browser_is_held,
        an_older_tab_does_not_reopen_an_item,
        a_clash_on_a_section_says_who_wrote_what,
        a_decision_waits_for_the_person_who_made_it,
        any_page_names_and_sends_what_a_closed_tab_left,
        a_decision_waits_for_the_new_draft,
    )
