"""An assessor works a standard by its requirements, from the keyboard, and shapes the plan."""

from typing import Any

from company import Case, run
from playwright.sync_api import expect

ISO = ("--catalog", "built-in", "--framework", "iso-27001")


def requirement(case: Case, id: str, artifact: str = "gaps") -> Any:
    rows = case.do("show", artifact)["requirements"]
    return next(row for row in rows if row["id"] == id)


def a_standard_is_worked_in_its_order_with_each_row_once(case: Case) -> None:
    case.start("gaps", *ISO)
    me = case.open("")
    expect(me.page.locator("#required tbody tr").first).to_contain_text(
        "Statement of ApplicabilityNot found"
    )
    me.sees("0 of 123 applicable requirements")
    me.check()
    me.follow("6.1.3")
    me.sees("0 of 123 reviewed")
    detail = me.page.locator("#detail")
    expect(detail.locator("h2")).to_contain_text("6.1.3")
    for heading in ["What it asks", "Look for", "Usually shown by"]:
        expect(detail).to_contain_text(heading)
    expect(detail).not_to_contain_text("Mapped")
    expect(me.page.get_by_label("View", exact=True)).to_be_hidden()
    expect(me.button("Not applicable")).to_be_hidden()
    me.press("5", "3")
    expect(me.page.locator("[name=grade] :checked")).to_have_text(
        "Major nonconformity (the default)"
    )
    me.page.keyboard.type("There is no SoA")
    me.press("Tab", "Tab")
    me.page.keyboard.type("Nobody owns the ISMS")
    me.button("Start from it").click()
    me.check()
    me.press("Enter", "k", "e")
    me.page.locator("[name=documented]").select_option("stub")
    me.press("Enter")
    me.saved()
    row = requirement(case, "6.1.3")
    assert (row["status"], row["documented"]) == ("not_met", "stub")
    assert row["decision"]["reason"] == "There is no SoA" and "grade" not in row
    assert row["root_cause"] == "Nobody owns the ISMS" and row["corrective_action"]
    me.press("Home")
    expect(detail.locator("h2")).to_contain_text("4.1 ")
    expect(me.page.locator("#rows li").first).to_have_attribute(
        "data-heading", case.row("gaps", "4.1")["domain"]
    )
    for path in ["/why?id=6.1.3", "/replay"]:
        case.visit(me, path)
        me.sees("Nobody owns the ISMS")
        expect(me.page.locator("main .badge.major")).to_have_count(1)
        me.check()
    me.follow("Approval")
    me.sees("1 major, 0 minor")
    me.sees("122 of 123 rows still unjudged")


def one_key_keeps_a_quote_and_one_drops_it(case: Case) -> None:
    case.start("gaps")
    first, second = requirement(case, "R3")["citations"][:2]
    me = case.open("/review/gaps#house%20R3")
    me.press("l", "o")
    expect(me.page.locator("#reader mark")).to_have_text(second["quote"])
    me.press("Escape", "h", "y", "d")
    me.sees("Kept by first")
    me.saved()
    me.check()
    row = requirement(case, "R3")
    assert row["citations"][0] == {**first, "by": "first"}
    assert row["dropped"] == [second] and "notes" not in row


def an_indication_is_adopted_singly_or_in_bulk(case: Case) -> None:
    case.start("gaps")
    for control in ["BCD-11", "PES-01"]:
        case.revise("gaps", control, status="met")
    me = case.open("/review/gaps")
    me.sees("0 of 7 reviewed")
    me.press("j", "j", "i")
    me.sees("Not all are concluded")
    me.press("v", "1", "r")
    me.page.keyboard.type("Half have no token")
    me.press("Enter", "2", "v")
    me.sees("They indicate Partially met")
    me.sees("0 of 7 reviewed")
    me.check()
    me.press("i")
    me.button("Adopt 2 indications in bulk").click()
    me.answer("They cover the rules")
    me.sees("3 of 7 reviewed")
    me.saved()
    rows = [requirement(case, id) for id in ["R1", "R2", "R3"]]
    assert (rows[0]["status"], rows[0]["decision"]["bulk"]) == ("met", True)
    assert "decision" not in rows[1] and rows[2]["status"] == "partially_met"
    assert "Hardware tokens: Half have no token" in rows[2]["decision"]["reason"]
    me.follow("Overview")
    me.follow("Gaps")
    expect(me.page.locator("#detail h2")).to_have_text("R2 Recovery")


def design_operation_and_fieldwork_are_recorded(case: Case) -> None:
    case.start(
        "gaps", "--catalog", "built-in", "--framework", "soc2", "--soc2-type", "2"
    )
    me = case.open("/review/gaps#CC6.2")
    me.press("w")
    me.page.get_by_label("Method").select_option("test")
    me.fill("With (a role)", "Head of IT")
    me.fill("Sample size", "25")
    me.fill("Exceptions", "2")
    me.fill("What you heard or saw", "Two leavers kept access")
    me.check()
    me.press("Enter")
    me.sees("sample of 25, 2 exceptions")
    me.press("3", "m", "Tab", "p", "Tab")
    me.page.keyboard.type("Leavers keep access")
    me.press("Enter", "n")
    me.answer("Saw the roles")
    me.press("1", "Enter")
    me.sees("2 of ")
    me.saved()
    short, met = (requirement(case, id) for id in ["CC6.2", "CC6.3"])
    sides = [(it["status"], it["design"], it["operation"]) for it in [short, met]]
    assert sides == [("partially_met", "met", "partially_met"), ("met",) * 3], sides
    assert short["notes"][0]["fieldwork"]["exceptions"] == 2
    case.visit(me, "/why?id=CC6.2")
    me.sees("Test with Head of IT")


def the_soa_takes_an_owner_and_controls_and_excludes_no_clause(case: Case) -> None:
    case.start("soa", *ISO)
    me = case.open("/review/soa#iso-27001%209.2.1")
    me.sees("Look for")
    expect(me.button("Not applicable")).to_be_hidden()
    case.start("soa")
    case.visit(me, "/review/soa#house%20R6")
    me.press("e")
    me.page.keyboard.type("Head of IT")
    me.fill("Add one from the catalog", "IAC-06")
    me.check()
    me.press("Enter")
    me.sees("Added by the assessor")
    me.sees("0 of 7 reviewed")
    row = requirement(case, "R6", "soa")
    assert (row["owner"], row["added_controls"]) == ("Head of IT", ["IAC-06"])
    case.go_to("gaps")
    case.visit(me, "/review/gaps#house%20R6")
    me.sees("Added by the assessor")


def items_are_added_merged_dropped_and_brought_back(case: Case) -> None:
    case.start("gaps")
    case.revise("gaps", "R6", status="not_met", grade="major")
    case.go_to("poam")
    planned = case.do("show", "poam")["items"][0]
    me = case.open("/poam")
    expect(me.page.locator("tbody tr")).to_contain_text("Major nonconformityR6")
    me.page.get_by_text("Add an item").click()
    for label in ["Title", "Action", "Owner", "Reason"]:
        me.fill(label, "Train staff")
    me.page.get_by_label("Due", exact=True).fill("2099-06-30")
    me.check()
    me.submit("Add the item")
    me.follow(planned["title"])
    me.page.get_by_text("Merge it into another item").click()
    me.page.get_by_label("takes over").select_option(index=1)
    me.fill("Why they belong together", "One course")
    me.check()
    me.submit("Merge")
    me.follow("Train staff")
    me.fill("Title", "Teach the rules")
    me.fill("Weakness", "Nobody knows them")
    me.fill("Milestones", "2020-01-31 Write the course\n2020-02-28 Hold it")
    me.fill("Reason", "Agreed")
    me.submit("Save")
    [item] = case.do("show", "poam")["items"]
    assert (item["title"], item["weakness"]) == ("Teach the rules", "Nobody knows them")
    assert len(item["milestones"]) == 2 and item["requirements"][0]["id"] == "R6"
    me.follow(planned["title"])
    me.fill("Why it comes back", "It needs more than a course")
    me.submit("Bring it back")
    me.page.get_by_text("Drop it from the plan").click()
    me.fill("Why it is dropped", "Done during the audit")
    me.submit("Drop the item")
    expect(me.page.locator("#dropped")).to_contain_text("Done during the audit")
    me.check()


if __name__ == "__main__":
    run(
        a_standard_is_worked_in_its_order_with_each_row_once,
        one_key_keeps_a_quote_and_one_drops_it,
        an_indication_is_adopted_singly_or_in_bulk,
        design_operation_and_fieldwork_are_recorded,
        the_soa_takes_an_owner_and_controls_and_excludes_no_clause,
        items_are_added_merged_dropped_and_brought_back,
    )
