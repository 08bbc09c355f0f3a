"""No approval is voided by accident, and an approver is told what they approve."""

from company import Case, run
from playwright.sync_api import expect

CONTROLS = ["BCD-11", "BCD-11.1", "BCD-11.3", "IAC-01", "IAC-06", "PES-01", "HRS-04"]


def the_same_frameworks_void_nothing_and_others_ask_first(case: Case) -> None:
    case.start("maturity", "--framework", "house", "--framework", "guest")
    me = case.open("/frameworks")
    me.submit("Use these frameworks")
    assert case.gate()["name"] == "maturity"
    case.visit(me, "/frameworks")
    me.page.locator("[value=house]").uncheck()
    me.page.locator("[value=guest]").uncheck()
    me.button("Use these frameworks").click()
    me.sees("Tick at least one framework")
    me.page.locator("[value=house]").check()
    me.button("Use these frameworks").click()
    me.sees("Gap analysis, approved by")
    assert case.gate()["name"] == "maturity"
    me.submit("Void 2 approvals")
    me.sees("Statement of Applicability is ready for review")


def saving_a_document_as_it_is_voids_nothing(case: Case) -> None:
    case.start("maturity")
    me = case.open("/documents")
    me.follow("site-walk.md")
    me.fill("Reason", "Looks right")
    me.button("Save").click()
    me.sees("This changes nothing")
    assert case.gate()["name"] == "maturity"


def late_evidence_is_admitted_only_on_purpose(case: Case) -> None:
    case.start("maturity")
    case.add_late("drill-minutes.md")
    me = case.open("")
    me.sees("voids approvals")
    sent = []
    me.page.on("request", lambda it: sent.append(it) if it.method == "POST" else None)
    me.fill("Reason", "Came today")
    me.press("Enter")
    me.button("Admit").click()
    me.sees("Gap analysis, approved by")
    assert len(sent) == 1
    case.do("defer", "--reason", "Next year")
    me.button("Void 1 approval").click()
    me.sees("Somebody has admitted or deferred this")
    assert case.gate()["name"] == "maturity"


def editing_an_approved_draft_names_the_approvals(case: Case) -> None:
    case.start("poam")
    me = case.open("/review/gaps#BCD-11")
    me.sees("Maturity assessment, approved by")
    me.press("1")
    me.sees("0 of ")
    me.sees("This is approved.")
    me.check()
    me.button("Edit, and void them").click()
    me.press("1")
    me.saved()
    assert case.gate()["name"] == "gaps"


def the_figures_lead_with_the_requirements(case: Case) -> None:
    case.start("gaps")
    for control in CONTROLS:
        case.revise("gaps", control, status="met")
    case.revise("gaps", "R6", status="not_met")
    me = case.open("/approval")
    for _ in ["gaps", "report"]:
        me.sees("6 of 14 rows still unjudged")
        me.sees("1 not met, 0 partially met")
        me.sees("0 of 7 applicable requirements")
        me.sees("7 of 7 met or inherited")
        me.check()
        case.go_to("report")
        me.page.reload()


def one_of_two_approvals_leaves_a_draft(case: Case) -> None:
    case.start("soa", "--framework", "house", "--workflow", "four-eyes")
    me = case.open("/approval")
    me.fill("Reason", "Fine")
    me.submit("Approve")
    me.sees("It stays a draft until 2 people have")
    me.follow("Applicability")
    me.sees("1 of 2 approvals so far")
    me.sees("Statement of Applicability, approved by first")
    expect(me.page.locator("main")).not_to_contain_text("has been approved")


if __name__ == "__main__":
    run(
        the_same_frameworks_void_nothing_and_others_ask_first,
        saving_a_document_as_it_is_voids_nothing,
        late_evidence_is_admitted_only_on_purpose,
        editing_an_approved_draft_names_the_approvals,
        the_figures_lead_with_the_requirements,
        one_of_two_approvals_leaves_a_draft,
    )
