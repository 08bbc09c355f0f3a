"""An edited workbook coming back: the preview hides nothing, and applying does as it said."""

from pathlib import Path

from browser import Person
from company import Case, run
from openpyxl import load_workbook
from playwright.sync_api import expect


def edited(me: Person, *cells: tuple[str, str, str, str]) -> str:
    """Sets cells by their sheet, their row's id and their heading, and gives each row a reason."""
    workbook = load_workbook(me.download("Excel").open("rb"))
    for sheet, id, heading, value in cells:
        rows = list(workbook[sheet].iter_rows())
        lines = [[cell.value for cell in row] for row in rows]
        headings = next(line for line in lines if heading in line)
        row = next(row for row, line in zip(rows, lines, strict=True) if id in line[:2])
        row[headings.index(heading)].value = value
        row[headings.index("Reason for change")].value = "From the workbook"
    workbook.save("edited.xlsx")
    return "edited.xlsx"


def preview(me: Person, sheet: str, file: str) -> None:
    me.page.get_by_label("Sheet").select_option(sheet)
    me.page.get_by_label("XLSX, CSV or JSON").set_input_files(file)
    me.button("Preview the changes").click()


def every_sheet_is_offered_and_the_others_edits_are_named(case: Case) -> None:
    case.start("report")
    me = case.open("/deliverables")
    file = edited(
        me,
        ("Gaps", "BCD-11", "Status", "Met"),
        ("Report text", "summary", "Text", "Short."),
    )
    expect(me.page.locator("[name=artifact] option")).to_have_count(6)
    preview(me, "gaps", file)
    expect(me.page.locator("#preview .notice").first).to_contain_text("Report")
    me.sees("Maturity assessment, approved by")
    preview(me, "report", file)
    expect(me.page.locator("#preview .notice")).to_contain_text("Gaps")
    me.submit("Apply these changes")
    assert case.row("report", "summary")["text"] == "Short."


def a_clashing_row_is_left_out_unless_it_is_ticked(case: Case) -> None:
    case.start("gaps")
    me = case.open("/deliverables")
    rows = ["BCD-11", "IAC-01", "IAC-06"]
    file = edited(me, *(("Gaps", row, "Status", "Met") for row in rows))
    for row in rows[1:]:
        case.revise("gaps", row, status="not_met")
    preview(me, "gaps", file)
    me.sees("1 row would change, and 2 more")
    me.page.get_by_label("IAC-06 Hardware tokens").check()
    me.sees("decided Not met")
    me.check()
    me.submit("Apply these changes")
    assert [case.row("gaps", row)["status"] for row in rows] == [
        "met",
        "not_met",
        "met",
    ]


def a_plain_file_is_held_to_its_preview(case: Case) -> None:
    case.start("gaps")
    me = case.open("/deliverables")
    Path("edits.csv").write_text("id,status,reason\nBCD-11,inherited,Theirs\n")
    preview(me, "gaps", "edits.csv")
    me.sees("needs the provider")
    Path("edits.csv").write_text("id,status,reason,Colour\nBCD-11,met,Seen,Green\n")
    preview(me, "gaps", "edits.csv")
    expect(me.page.locator("#preview .notice")).to_contain_text("Colour")
    case.revise("gaps", "BCD-11", status="not_met")
    me.button("Apply these changes").click()
    me.sees("decided Not met")


if __name__ == "__main__":
    run(
        every_sheet_is_offered_and_the_others_edits_are_named,
        a_clashing_row_is_left_out_unless_it_is_ticked,
        a_plain_file_is_held_to_its_preview,
    )
