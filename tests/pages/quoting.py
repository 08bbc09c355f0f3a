"""Each point has its quote, and one key accepts the status that they suggest."""

import json
from typing import Any

from browser import HERE, attesta
from company import Case, run
from playwright.sync_api import expect

BACKUPS = "A.8.13"


def start(case: Case, *framework: str) -> None:
    documents = str(HERE.parent / "quoting/documents")
    period = ["--from", "2026-01-01", "--to", "2026-12-31"]
    options = ["--catalog", "built-in", "--framework", *(framework or ["iso-27001"])]
    case.id = attesta("assess", documents, *period, *options)["id"]
    case.go_to("gaps")


def start_scripted(case: Case) -> None:
    """An outside agent gives fixed quotes, so that nothing rests on how search ranks."""
    start(case)
    given = json.loads((HERE.parent / "quoting/rows.json").read_text())
    ids = [row["id"] for row in case.do("show", "gaps")["controls"]]
    rows = [{"id": id, "status": "not_evidenced", **given.get(id, {})} for id in ids]
    roles = ["--kind", "agent", "--role", "gap_analyst"]
    agent = attesta("principal", "add", f"analyst-{case.id[-8:]}", *roles)
    api = attesta("sign-in")["url"].split("/sign-in")[0] + "/api/v1"
    http = case.browser.new_context().request

    def post(path: str, holder: Any, **body: Any) -> Any:
        headers = {"Authorization": f"Bearer {holder['token']}"}
        answer = http.post(f"{api}/{path}", headers=headers, data=body)
        assert answer.ok, answer.text()
        return answer.json()

    started = post(f"assessments/{case.id}/agent-runs", agent, agent_id="gap_analyst")
    path = f"agent-runs/{started['agent_run_id']}"
    draft = started["context"] | {"draft": {"artifact": "gaps", "controls": rows}}
    tool = {"tool_name": "artifact_draft_create", "action": "create"}
    post(f"{path}/tool-calls", started, **tool, input=draft)
    notes = {"assumptions": [], "limitations": [], "sources": [], "confidence_score": 1}
    post(f"{path}/complete", started, output=notes)


def one_key_accepts_a_suggestion_and_no_bulk_decision_does(case: Case) -> None:
    start_scripted(case)
    before = case.row("gaps", BACKUPS)
    me = case.open(f"/review/gaps#{BACKUPS}")
    detail = me.page.locator("#detail")
    expect(detail.locator(".points > li")).to_have_count(len(before["points"]))
    expect(detail.locator(".quote")).to_have_count(len(before["citations"]))
    expect(detail.locator(".suggestion")).to_contain_text(before["suggested_because"])
    expect(detail.locator(".chips .badge")).to_have_text("Requires validation")
    expect(me.page.locator("#rows [aria-selected=true]")).to_contain_text("suggests")
    me.check()
    me.press("a")
    expect(detail.locator("h2")).to_contain_text("A.8.14")
    me.saved()
    row = case.row("gaps", BACKUPS)
    assert row["status"] == before["suggested"] and row["decision"]["as_suggested"]

    me.page.get_by_label("Suggestion").select_option("not_met")
    me.page.locator('#rows [data-key="A.8.7"]').click()
    expect(me.page.locator(f'#rows [data-key="{BACKUPS}"]')).to_have_count(0)
    expect(detail.locator(".quote").first).to_contain_text("Against")
    me.check()
    me.press("b")
    expect(me.page.locator("#ask [name=value]")).to_have_attribute("required", "")
    me.press("Escape", "3")
    statement = case.row("gaps", "A.8.7")["suggested_because"]
    expect(me.page.locator("#finding [name=reason]")).to_have_value(statement)
    me.page.keyboard.type("Laptops are unprotected")
    me.press("Enter")
    me.saved()
    decision = case.row("gaps", "A.8.7")["decision"]
    assert decision["reason"] == "Laptops are unprotected"
    assert "as_suggested" not in decision
    for path in ["/evidence", "/why?id=A.8.7"]:
        case.visit(me, path)
        me.check()


def a_candidate_becomes_the_current_quote_and_no_key_falls_on_it_unseen(
    case: Case,
) -> None:
    start_scripted(case)
    me = case.open(f"/review/gaps#{BACKUPS}")
    current = me.page.locator("#detail .quote[aria-current]")
    quotes = len(case.row("gaps", BACKUPS)["citations"])
    me.go_offline()
    me.press(*["l"] * quotes, "d", "d", "y", "a")
    me.sees("look at the new suggestion first")
    expect(current).to_have_count(0)
    me.go_online()
    expect(current).to_contain_text("Next best, no evidence until kept")
    me.check()
    row = case.row("gaps", BACKUPS)
    assert len(row["dropped"]) == 1 and "decision" not in row
    [candidate] = [it for it in row["citations"] if it.get("came_up")]
    me.press("y")
    me.saved()
    kept = [it["quote"] for it in case.row("gaps", BACKUPS)["citations"] if "by" in it]
    assert kept == [candidate["quote"]]
    expect(me.page.locator("#detail .suggestion")).to_contain_text("Suggested:")
    me.press("a")
    me.sees("1 of 123 reviewed")
    me.saved()
    assert case.row("gaps", BACKUPS)["decision"]["as_suggested"]


def dropping_a_quote_passes_over_none_that_is_unread(case: Case) -> None:
    start_scripted(case)
    me = case.open(f"/review/gaps#{BACKUPS}")
    second = me.page.locator("#detail .quote blockquote").nth(1).inner_text()
    me.press("d")
    me.saved()
    expect(me.page.locator("#detail .quote[aria-current]")).to_contain_text(second)


def a_quote_is_cited_for_a_point_and_corrected(case: Case) -> None:
    start_scripted(case)
    points = len(case.row("gaps", "A.7.12")["points"])
    me = case.open("/review/gaps#A.7.12")
    detail = me.page.locator("#detail")
    expect(detail.get_by_text("Nothing found")).to_have_count(points)
    me.press("c")
    me.page.locator("#reader [name=words]").fill("clocks synchronized")
    me.press("Enter")
    me.sees("approved time source")
    me.page.get_by_label("What you cite").select_option("against")
    me.page.get_by_label("On the point").select_option("2")
    me.check()
    me.page.locator("#reader .passage", has_text="time source").get_by_role(
        "button"
    ).click()
    me.sees("Suggested: not met")
    expect(detail.locator(".points > li").nth(1)).to_contain_text(
        "See the evidence against"
    )

    me.press("l", "p")
    me.page.get_by_label("This quote").select_option("supports")
    me.page.locator("#marking [type=checkbox]").first.check()
    me.check()
    me.button("Save, and keep it").click()
    me.saved()
    expect(detail.locator(".quote")).to_have_count(1)
    expect(detail.locator(".points > li").nth(1)).to_contain_text("under point 1")
    [quote] = case.row("gaps", "A.7.12")["citations"]
    assert (quote["stance"], quote["points"]) == ("supports", [1, 2])


def in_a_type_2_the_key_concludes_only_design(case: Case) -> None:
    start(case, "soc2", "--soc2-type", "2")
    rows = case.do("show", "gaps")["controls"]
    row = next(it for it in rows if it["suggested"] in ["met", "partially_met"])
    me = case.open(f"/review/gaps#{row['id']}")
    me.sees(" in design.")
    me.press("a")
    me.sees("1 of ")
    me.saved()
    after = case.row("gaps", row["id"])
    assert after["design"] == row["suggested"] and after["status"] != "met"


if __name__ == "__main__":
    run(
        one_key_accepts_a_suggestion_and_no_bulk_decision_does,
        a_candidate_becomes_the_current_quote_and_no_key_falls_on_it_unseen,
        dropping_a_quote_passes_over_none_that_is_unread,
        a_quote_is_cited_for_a_point_and_corrected,
        in_a_type_2_the_key_concludes_only_design,
    )
