"""One assessment from upload to closed, and into the next year, through the pages alone."""

import json
import re
import shutil
from pathlib import Path

from browser import DOCUMENTS, HOSTILE, Person, chromium
from looking_back import look_back
from playwright.sync_api import expect

HOSTILE_FILE = "<img src=x class=hostile>.md"
MISSED = f"Zebrafish tokens were counted this quarter {HOSTILE}"


def create(me: Person) -> None:
    shutil.copytree(DOCUMENTS, "documents")
    Path("documents/notes.txt").write_text(f"Notes\n\n{MISSED}\n")
    Path("documents", HOSTILE_FILE).write_text("# Canteen\n\nLunch is served at noon.")
    Path("documents/.DS_Store").write_text("litter")
    me.check()
    me.follow("Catalogs")
    me.page.get_by_label("SCF workbook").set_input_files("documents/notes.txt")
    me.button("Import").click()
    expect(me.page.get_by_role("alert")).to_contain_text(re.compile("workbook|XLSX"))
    me.check()
    me.follow("Assessments")
    me.follow("New assessment")
    me.fill("Organization", f"Fictional {HOSTILE}")
    me.fill("first day", "2027-01-01")
    me.fill("last day", "2026-12-31")
    me.page.get_by_label("no offices").check()
    me.page.locator('[name="command.catalog"]').select_option("sample")
    me.page.get_by_label("Choose a folder").set_input_files("documents")
    me.sees("19 files")
    me.button("Create the assessment").click()
    me.sees("ends before it starts")
    me.check()
    me.fill("first day", "2026-01-01")
    me.submit("Create the assessment")
    me.sees("What the documents touch, by domain")
    me.check()
    me.page.locator('[value="sample-baseline"]').check()
    me.submit("Use these frameworks")
    me.sees("Statement of Applicability is ready for review")
    me.sees("19 in use")
    me.check()


def correct_a_document(me: Person) -> None:
    me.follow("Documents")
    me.sees(HOSTILE_FILE)
    me.check()
    me.follow("notes.txt")
    me.sees(MISSED)
    me.page.get_by_label("Kind").select_option("record")
    me.fill("Dated", "2026-06-30")
    me.fill("Reason", "Dated in the covering letter")
    me.submit("Save")
    me.sees("Record · 30 Jun 2026")
    me.check()


def review_the_scope(me: Person) -> None:
    me.follow("Applicability")
    me.sees("0 of ")
    me.check()
    me.press("a", "End", "2")
    me.answer("The company has no such process")
    me.sees("2 of ")
    me.saved()
    me.follow("Approval")
    me.sees("The company has no such process")
    me.check()
    me.fill("Reason", "Look at the scope again")
    me.submit("Reject")
    me.approve("Statement of Applicability")


def review_the_gaps(me: Person) -> None:
    page = me.page
    me.sees("Gap analysis is ready for review")
    me.follow("Evidence")
    me.check()
    me.follow("Gaps")
    me.sees("0 of ")
    me.by_control()
    page.get_by_label("Status").select_option("requires_validation")
    page.locator("#rows").focus()
    quote = page.locator("#detail blockquote").first.inner_text()
    me.press("o")
    expect(page.locator("#reader mark")).to_have_text(quote)
    expect(page.locator("#reader mark")).to_be_in_viewport()
    me.check()
    me.press("Escape", "1", "2", "3")
    me.sees("3 of ")
    me.press("k", "1")
    me.check()
    me.answer(f"An override needs its own reason {HOSTILE}")
    me.press("6")
    me.fill("Provider that", "The hosting provider")
    me.answer("Covered by the provider's report")
    me.press("n")
    me.answer(f"The security lead showed the console {HOSTILE}")
    me.press("c")
    page.locator("#reader").get_by_label("Words").fill("zebrafish")
    me.press("Enter")
    page.locator("#reader .passage", has_text="Zebrafish").get_by_role("button").click()
    expect(page.locator("#detail .quote").last).to_contain_text("shows operation")
    expect(page.locator("#detail .quote").last).to_contain_text(MISSED)
    me.press("3", "x", "x", "b")
    me.sees("Decide 2 rows that you marked")
    page.locator("#ask select").select_option("met")
    me.answer("Seen in the walkthrough")
    me.sees("7 of ")
    me.saved()
    me.check()


def bring_edits_back(me: Person) -> None:
    me.follow("Deliverables")
    gaps = json.loads(me.download("assessment.json").read_text())["gaps"]["controls"]
    decided = [row for row in gaps if "decision" in row]
    assert sorted((row["status"], row["decision"]["bulk"]) for row in decided) == [
        ("inherited", False),
        *[("met", False)] * 2,
        *[("met", True)] * 2,
        ("not_met", False),
        ("partially_met", False),
    ]
    row = next(row["id"] for row in gaps if row["status"] == "not_evidenced")
    Path("edits.csv").write_text(f"id,status,reason\n{row},not_met,Never done\n")
    me.page.get_by_label("XLSX, CSV or JSON").set_input_files("edits.csv")
    me.button("Preview the changes").click()
    me.sees("1 row would change")
    me.check()
    me.submit("Apply these changes")
    me.sees(" reviewed")
    me.by_control()
    me.sees("8 of ")
    me.follow("Approval")
    me.sees("6 one by one, 2 in bulk")
    me.sees("still unjudged")
    me.check()
    me.approve("Gap analysis")


def take_late_evidence(me: Person, name: str, verdict: str) -> None:
    text = (DOCUMENTS / "records/2026-10-06-access-review.md").read_text()
    me.follow("Documents")
    me.page.get_by_text("Add documents").click()
    dropped = me.page.evaluate_handle(
        """([text, name]) => {
            const dropped = new DataTransfer();
            dropped.items.add(new File([text], name));
            return dropped;
        }""",
        [text.replace("account", "user account"), name],
    )
    me.page.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})
    me.sees(f"1 file: {name}")
    me.submit("Add")
    me.sees("Late evidence holds back")
    me.check()
    me.fill("Reason", "It came from the client today")
    if verdict == "Admit":
        me.button("Admit").click()
        me.submit("Void 1 approval")
    else:
        me.submit(verdict)


def confirm_what_went_stale(me: Person) -> None:
    me.by_control()
    me.page.locator("[name=review]").select_option("stale")
    stale = me.page.locator("#rows li").count()
    me.sees(f"{8 - stale} of ")
    me.press("/", "Enter")
    me.press(*"a" * stale)
    me.sees("8 of ")
    me.saved()


def rate_maturity(me: Person) -> None:
    me.sees("Maturity assessment is ready for review")
    me.follow("Maturity")
    me.sees("0 of ")
    me.press("r")
    me.page.keyboard.type("Done by habit")
    me.press("Enter", "1")
    me.sees("1 of ")
    me.saved()
    me.page.get_by_role("link", name="Criteria and guidance").click()
    me.sees("Maturity criteria")
    me.press("Escape")
    me.check()
    me.approve("Maturity assessment")


def open_item(me: Person, index: int) -> None:
    me.follow("POA&M")
    with me.page.expect_navigation():
        me.page.locator("tbody th a").nth(index).click()


def plan_and_report(me: Person) -> None:
    me.sees("Plan of action and milestones is ready for review")
    open_item(me, 0)
    me.page.get_by_label("Status").select_option("risk_accepted")
    me.fill("Accepted until", "2099-01-01")
    me.fill("Reason", HOSTILE)
    me.submit("Save")
    me.sees("until 1 Jan 2099")
    me.follow("POA&M")
    me.check()
    me.approve("Plan of action and milestones")
    me.sees("Report is ready for review")
    me.follow("Report")
    me.page.locator("summary").first.click()
    me.fill("Text", f"In short. {HOSTILE}\n\n- One\n- Two")
    me.fill("Reason", "Shorter")
    me.submit("Save")
    me.sees("In short.")
    me.check()
    me.approve("Report")
    me.sees("This assessment is closed")
    me.sees("attested by the server (page)")
    me.check()


def work_after_the_close(me: Person) -> None:
    open_item(me, 1)
    me.page.get_by_label("Status").select_option("closed")
    me.fill("What shows that it was done", "The settings export")
    me.page.get_by_label("Choose files").set_input_files("edits.csv")
    me.fill("Reason", "Done")
    me.check()
    me.submit("Save")
    expect(me.page.locator("#progress")).to_contain_text("edits.csv")
    me.follow("Runs")
    me.check()
    me.follow("gap_analyst")
    me.sees("artifact_draft_create")
    me.check()
    me.follow("Deliverables")
    for link in ["Word", "Excel"]:
        assert me.download(link).read_bytes().startswith(b"PK")
    me.follow("Read it")
    me.sees("In short.")
    me.page.go_back()


def start_next_year(me: Person) -> None:
    me.follow("Overview")
    me.follow("Start next year's")
    me.page.get_by_label("Choose a folder").set_input_files("documents")
    me.submit("Create the assessment")
    me.approve("Statement of Applicability")
    me.sees("Gap analysis is ready for review")
    me.follow("Gaps")
    me.sees("0 of ")
    me.by_control()
    me.page.locator("[name=review]").select_option("earlier")
    me.sees("8 shown")
    me.sees("In the earlier assessment")
    me.check()
    me.fill("Why they still hold", "Confirmed in the kick-off")
    me.button("Confirm in bulk").click()
    me.saved()
    expect(me.page.locator("#tally")).to_have_text(re.compile("^[1-8] of "))


def main() -> None:
    with chromium() as browser:
        me = Person(browser)
        me.check()
        create(me.sign_in())
        correct_a_document(me)
        review_the_scope(me)
        review_the_gaps(me)
        bring_edits_back(me)
        take_late_evidence(me, "too-late.md", "Defer")
        take_late_evidence(me, "late.md", "Admit")
        me.sees("Gap analysis is ready for review")
        me.follow("Gaps")
        me.sees(" reviewed")
        expect(me.page.locator("[name=review]")).to_have_value("changed")
        confirm_what_went_stale(me)
        me.follow("Approval")
        me.sees("What changed since the approved version")
        me.approve("Gap analysis")
        rate_maturity(me)
        plan_and_report(me)
        work_after_the_close(me)
        look_back(me)
        start_next_year(me)
        me.page.goto(f"{me.origin}/nowhere")
        me.sees("There is no such page")
        me.check()


if __name__ == "__main__":
    main()
