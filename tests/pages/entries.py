"""What a reviewer enters is recorded as they meant it, and can be taken back."""

from company import Case, run
from playwright.sync_api import expect

SELECT = """(passage, words) => {
    const text = passage.querySelector("p").firstChild;
    const start = text.data.indexOf(words);
    getSelection().setBaseAndExtent(text, start, text, start + words.length);
}"""


def a_decision_a_note_and_a_quote_can_be_taken_back(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#BCD-11")
    me.press("n")
    me.answer("Meant for another row")
    me.press("1", "k", "u")
    me.sees("0 of ")
    me.button("Take back").click()
    me.button("Drop").first.click()
    me.sees("Dropped quotes")
    me.check()
    row = case.row("gaps", "BCD-11")
    assert not {"decision", "notes"} & set(row) and len(row["dropped"]) == 1
    me.button("Restore").click()
    me.saved()
    assert "dropped" not in case.row("gaps", "BCD-11")


def the_selected_words_are_cited_at_their_place(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#PES-01")
    me.press("c")
    reader = me.page.locator("#reader")
    reader.get_by_label("Words").fill("cellar")
    me.press("Enter")
    reader.get_by_role("link", name="site-walk.md").first.click()
    passage = reader.locator(".document .passage", has_text="The caretaker").last
    passage.evaluate(SELECT, "signed the round")
    passage.get_by_role("button").click()
    me.sees("Kept by first")
    cited = case.row("gaps", "PES-01")["citations"][-1]
    assert cited["quote"] == "signed the round" and "Attic" in cited["location"], cited


def each_inherited_row_has_its_own_provider(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps")
    for row, provider in [("BCD-11", "Hosting"), ("IAC-06", "Identity")]:
        me.find(row)
        me.press("6")
        me.page.get_by_label("Provider that").press_sequentially(provider)
        me.answer("Their report covers it")
    me.saved()
    assert case.row("gaps", "IAC-06")["provider"] == "Identity"


def marks_outlast_the_search_that_found_their_rows(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps")
    for row in ["IAC-01", "PES-01"]:
        me.find(row)
        me.press("x")
    me.fill("Find rows", "nothing has these words")
    me.press("Enter", "b")
    me.sees("Decide 2 rows that you marked")
    me.sees("IAC-01, PES-01")


def the_keys_work_in_capitals(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#BCD-11")
    me.press("J", "K", "R")
    me.page.keyboard.type("3 JOBS FAILED")
    me.sees("0 of ")
    me.press("Enter", "2")
    me.saved()
    assert case.row("gaps", "BCD-11")["decision"]["reason"] == "3 JOBS FAILED"


def a_target_is_set_by_itself_or_in_bulk(case: Case) -> None:
    case.start("maturity")
    me = case.open("/review/maturity#BCD-11")
    me.press("t")
    me.page.locator("#ask [name=target]").select_option("4")
    me.press("Enter")
    me.sees("Criteria of level 4")
    assert "decision" not in case.row("maturity", "BCD-11")
    me.sees("0 of ")
    me.press("3")
    me.sees("The evidence supports level 2 at most")
    expect(me.page.locator("#detail h2")).to_contain_text("BCD-11 ")
    me.check()
    me.press("1", "b")
    me.page.locator("#ask [name=value]").select_option("target")
    me.page.locator("#ask [name=target]").select_option("2")
    me.button("Save").click()
    me.saved()
    row = case.row("maturity", "BCD-11")
    assert (row["level"], row["target"]) == (1, 4)
    assert case.row("maturity", "IAC-06")["target"] == 2


def a_wrong_date_is_cleared(case: Case) -> None:
    case.start("soa")
    me = case.open("/documents")
    me.follow("site-walk.md")
    me.fill("Dated", "")
    me.fill("Reason", "That is the day it was printed")
    me.submit("Save")
    assert case.row("documents", "site-walk.md")["date"] is None


def a_plan_takes_no_impossible_date_and_no_blank_action(case: Case) -> None:
    case.start("gaps")
    case.revise("gaps", "BCD-11", status="not_met")
    case.go_to("poam")
    planned = case.row("poam", "FIX-BCD-11")
    me = case.open("/poam/item?id=FIX-BCD-11")
    me.fill("Due", "0027-03-01")
    expect(me.page.locator("[type=date]:invalid:visible")).to_have_count(1)
    me.fill("Due", "2017-03-01")
    me.fill("Action", "  ")
    me.fill("Reason", "Agreed with the owner")
    me.button("Save").click()
    me.sees("“Action” needs more than spaces")
    me.fill("Action", planned["action"])
    me.submit("Save")
    me.fill("Due", planned["due"])
    me.fill("Reason", "The year was mistyped")
    me.submit("Save")
    assert case.row("poam", "FIX-BCD-11")["milestones"] == planned["milestones"]


if __name__ == "__main__":
    run(
        a_decision_a_note_and_a_quote_can_be_taken_back,
        the_selected_words_are_cited_at_their_place,
        each_inherited_row_has_its_own_provider,
        marks_outlast_the_search_that_found_their_rows,
        the_keys_work_in_capitals,
        a_target_is_set_by_itself_or_in_bulk,
        a_wrong_date_is_cleared,
        a_plan_takes_no_impossible_date_and_no_blank_action,
    )
