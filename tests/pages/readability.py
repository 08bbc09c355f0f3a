"""The pages speak the reviewer's language, and lead to what is looked for."""

import re

from browser import NARROW, attesta
from company import FILES, Case, run
from playwright.sync_api import expect

MACHINE_WORDS = re.compile(r"`|\bd\d+\b|requires_validation|not_met|not_applicable")


def no_page_shows_a_programs_words(case: Case) -> None:
    case.start("gaps")
    case.revise("gaps", "BCD-11", status="not_met")
    case.go_to("maturity")
    case.add_late("canteen-policy.md")
    case.do("defer", "--reason", "Not needed")
    case.do("erase", case.row("documents", "site-walk.md")["id"], "--reason", "Private")
    me = case.open("")
    for path in ["", "/documents", "/approval", "/history", "/proof", "/why?id=BCD-11"]:
        case.visit(me, path)
        text = me.page.locator("main").inner_text()
        assert not MACHINE_WORDS.search(text), text
    case.visit(me, "/history?after=soon")
    me.sees("Something that was entered cannot be read")
    me.page.goto(f"{me.origin}/new")
    me.fill("Organization", "Example")
    me.fill("last day", "20260-12-31")
    expect(me.page.locator("[type=date]:invalid")).to_have_count(1)
    me.page.locator("main form").evaluate("(form) => form.noValidate = true")
    me.button("Create the assessment").click()
    me.sees("check the dates")


def an_excluded_row_gives_its_requirement_and_reason(case: Case) -> None:
    case.start("soa")
    case.revise("soa", "R4", applicability="not_applicable", reason="Nobody visits")
    case.go_to("gaps")
    me = case.open("/review/gaps#PES-01")
    me.sees("R4 Visitors: Nobody visits")
    me.check()
    me.follow("R4 Visitors")
    expect(me.page.locator("#detail h2")).to_have_text("R4 Visitors")


def an_exact_id_is_found_first(case: Case) -> None:
    case.start("gaps")
    case.revise("gaps", "BCD-11", status="met")
    me = case.open("/review/gaps")
    me.fill("Find rows", "bcd-11")
    expect(me.page.locator("#rows li").first).to_have_attribute("data-key", "BCD-11")
    me.follow("Overview")
    case.visit(me, "/frameworks")
    me.fill("Find a framework", "aicpa")
    expect(me.page.locator("details [data-filtered]:visible")).to_have_count(1)


def find_is_not_held_to_a_filter_that_nobody_chose(case: Case) -> None:
    case.start("poam")
    case.revise("maturity", "BCD-11", level=1)
    me = case.open("/review/maturity")
    me.sees("1 shown")
    me.find("IAC-06")
    me.page.locator("[name=review]").select_option("changed")
    me.button("Clear them, to see 1 row").click()
    expect(me.page.locator("#detail h2")).to_contain_text("IAC-06")


def replay_takes_the_historys_times_and_survives_a_typo(case: Case) -> None:
    case.start("soa")
    me = case.open("/history")
    moment = me.page.locator("tbody tr").last.locator("td").first.inner_text()
    me.page.set_viewport_size({"width": NARROW, "height": 720})
    box = me.page.locator("td.main").first.bounding_box()
    assert box and box["x"] + box["width"] <= NARROW
    me.check()
    me.follow("Replay")
    for point, answer in [("soon", "A point is"), ("999", "There is no event 999")]:
        me.fill("At an event", point)
        me.submit("Replay")
        me.sees(answer)
        expect(me.page.get_by_label("At an event")).to_have_value(point)
    for point in [moment, moment.split(",")[0]]:
        me.fill("At an event", point)
        me.submit("Replay")
        me.sees("Statement of Applicability, version 1")


def a_trailing_slash_leads_to_the_page_and_never_off_the_site(case: Case) -> None:
    case.start("soa")
    me = case.open("/")
    me.sees("is ready for review")
    case.visit(me, "/history/?kind=run")
    assert me.page.url.endswith("/history?kind=run")
    case.visit(me, "/nowhere/at/all")
    me.sees("There is no such page")
    answer = me.page.request.get(f"{me.origin}//catalogs/", max_redirects=0)
    assert answer.headers["location"] == "/catalogs"


def the_list_gives_the_period_beside_a_long_name(case: Case) -> None:
    case.start("soa")
    attesta("assess", str(FILES / "documents"), "--organization", "Long" * 50)
    me = case.open("")
    me.follow("Assessments")
    me.sees("1 Jan 2026 to 31 Dec 2026")
    assert me.page.locator(".wide").evaluate("(it) => it.scrollWidth <= it.clientWidth")
    me.check()


if __name__ == "__main__":
    run(
        no_page_shows_a_programs_words,
        an_excluded_row_gives_its_requirement_and_reason,
        an_exact_id_is_found_first,
        find_is_not_held_to_a_filter_that_nobody_chose,
        replay_takes_the_historys_times_and_survives_a_typo,
        a_trailing_slash_leads_to_the_page_and_never_off_the_site,
        the_list_gives_the_period_beside_a_long_name,
    )
