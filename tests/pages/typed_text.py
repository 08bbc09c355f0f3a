"""What was typed, the row and the filters stay, whatever happens around them."""

from company import Case, run
from playwright.sync_api import expect


def a_rejection_leaves_the_reason_being_typed_alone(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#IAC-06")
    me.press("r")
    me.page.keyboard.type("Tokens for ")
    case.do("reject", "--draft", case.gate()["draft"], "--reason", "Look once more")
    case.revise("gaps", "PES-01", status="not_met")
    me.sees("Look once more")
    me.sees("1 of ")
    me.page.keyboard.type("123 staff")
    me.press("Enter", "1")
    me.sees("2 of ")
    me.saved()
    assert case.row("gaps", "IAC-06")["decision"]["reason"] == "Tokens for 123 staff"


def saving_one_section_keeps_the_text_of_another(case: Case) -> None:
    case.start("report")
    me = case.open("/report")
    one, other = (me.page.locator("#draft section").nth(it) for it in range(2))
    for section, text in [(other, "Not finished yet"), (one, "In short.")]:
        section.locator("summary").first.click()
        section.get_by_label("Text").fill(text)
    me.fill("Reason", "Shorter")
    with me.page.expect_navigation():
        one.get_by_role("button", name="Save").click()
    expect(other.get_by_label("Text")).to_be_visible()
    expect(other.get_by_label("Text")).to_have_value("Not finished yet")
    expect(one.get_by_label("Text")).to_be_hidden()


def coming_back_finds_the_row_the_filters_and_the_reason(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps")
    me.by_control()
    me.page.get_by_label("Group").select_option("Identity")
    me.page.locator('#rows [data-key="IAC-06"]').click()
    me.fill("Reason", "Half a thought")
    me.follow("Trace this finding")
    me.page.go_back()
    expect(me.page.locator("#detail h2")).to_contain_text("IAC-06")
    expect(me.page.get_by_label("Group")).to_have_value("Identity")
    expect(me.page.locator("#reason")).to_have_value("Half a thought")


def a_dialogs_text_outlives_a_reload_until_it_is_cancelled(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#house%20R1")
    text = me.page.locator("dialog[open] [name=reason]")
    for key in "n3w5b":
        me.press(key)
        text.fill(f"Typed after {key}")
        me.page.reload()
        me.sees(" reviewed")
        me.press(key)
        expect(text).to_have_value(f"Typed after {key}")
        me.button("Cancel").click()
    me.press("n")
    expect(text).to_have_value("")
    text.fill("For this row alone")
    me.press("Escape", "j", "n")
    expect(text).to_have_value("")
    me.press("Escape", "k", "n")
    expect(text).to_have_value("For this row alone")


def an_approvers_reason_outlives_the_draft(case: Case) -> None:
    case.start("gaps")
    me = case.open("/approval")
    me.fill("Reason", "Read in full")
    case.revise("gaps", "BCD-11", status="met")
    me.follow("Show it as it is now.")
    expect(me.page.get_by_label("Reason")).to_have_value("Read in full")
    me.submit("Approve")
    assert case.gate()["name"] == "maturity"


def a_lost_answer_to_create_leads_to_the_assessment(case: Case) -> None:
    case.start("soa")
    me = case.open("")
    me.page.goto(f"{me.origin}/new")
    me.fill("Organization", "Lost and found")
    me.page.route("**/commands", lambda route: (route.fetch(), route.abort()), times=1)
    me.button("Create the assessment").click()
    me.sees("See whether it was created")
    me.fill("Organization", "Found")
    me.button("Create the assessment").click()
    me.follow("Open it")
    me.sees("Lost and found")


if __name__ == "__main__":
    run(
        a_rejection_leaves_the_reason_being_typed_alone,
        saving_one_section_keeps_the_text_of_another,
        coming_back_finds_the_row_the_filters_and_the_reason,
        a_dialogs_text_outlives_a_reload_until_it_is_cancelled,
        an_approvers_reason_outlives_the_draft,
        a_lost_answer_to_create_leads_to_the_assessment,
    )
