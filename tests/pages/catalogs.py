"""The pages offer the built-in catalog, ask what SOC 2 covers, and import a checklist."""

from pathlib import Path

from browser import Person, attesta, chromium
from playwright.sync_api import expect


def create(me: Person, organization: str, catalog: str = "") -> None:
    me.follow("Assessments")
    me.follow("New assessment")
    me.fill("Organization", organization)
    choice = me.page.locator('[name="command.catalog"]')
    expect(choice).to_have_value("built-in")
    if catalog:
        choice.select_option(label=catalog)
    me.page.get_by_label("Choose a folder").set_input_files("documents")
    me.sees("1 file")
    me.check()
    me.submit("Create the assessment")


def soc2_asks_for_its_type_and_categories(me: Person) -> None:
    create(me, "First")
    report_type = me.page.get_by_label("Type of report")
    expect(report_type).to_be_hidden()
    me.page.locator('[value="soc2"]').check()
    report_type.select_option("2")
    for category in ["Processing Integrity", "Confidentiality", "Privacy"]:
        me.page.get_by_label(category).uncheck()
    me.check()
    me.submit("Use these frameworks")
    me.sees("SOC 2 Type 2 (Security, Availability)")
    me.sees("Attesta's built-in catalog")

    me.follow("SOC 2 Type 2 (Security, Availability)")
    expect(report_type).to_have_value("2")
    expect(me.page.get_by_label("Privacy")).not_to_be_checked()
    me.page.locator('[value="soc2"]').uncheck()
    me.page.locator('[value="iso-27001"]').check()
    me.submit("Use these frameworks")
    me.sees("ISO/IEC 27001:2022")


def a_checklist_is_imported_and_assessed(me: Person) -> None:
    Path("House rules.csv").write_text("id,title,status\nH-1,Backups are made,Open\n")
    me.follow("Catalogs")
    me.page.get_by_label("checklist").set_input_files("House rules.csv")
    me.submit("Import")
    me.sees("1 warning about House rules")
    me.check()
    assert attesta("catalog", "list")[0]["version"] == "House rules"
    create(me, "Second", "House rules")
    expect(me.page.locator('[value="house-rules"]')).to_be_checked()


Path("documents").mkdir()
Path("documents/policy.md").write_text("# Backups\n\nData is backed up daily.")
with chromium() as browser:
    owner = Person(browser).sign_in()
    soc2_asks_for_its_type_and_categories(owner)
    a_checklist_is_imported_and_assessed(owner)
    assert not owner.faults, owner.faults
