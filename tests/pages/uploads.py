"""No file is dropped without a word, and neither is a person's text."""

from pathlib import Path

from company import Case, run


def write(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def every_file_of_two_folders_is_kept_or_named(case: Case) -> None:
    for site in ["north", "south"]:
        write(f"{site}/keys.md", f"The keys of the {site} site are counted.")
    write("north/.github/SECURITY.md", "Faults are reported to the security team.")
    write("north/.git/config", "[core]")
    with Path("south/huge.txt").open("wb") as huge:
        huge.truncate((200 << 20) + 1)
    case.start("soa")
    me = case.open("/documents")
    me.page.get_by_text("Add documents").click()
    for folder in ["north", "south"]:
        me.page.get_by_label("Choose a folder").set_input_files(folder)
    me.sees("4 files")
    me.sees("Left out 1 file")
    with me.page.expect_navigation():
        me.page.locator("[data-needs-files]").click()
    for name in ["keys.md", "south/keys.md", ".github/SECURITY.md"]:
        assert case.row("documents", name)["status"] == "read"
    assert "over the limit" in case.row("documents", "huge.txt")["reason"]


def a_person_is_told_when_their_words_are_masked(case: Case) -> None:
    case.start("gaps")
    me = case.open("/review/gaps#BCD-11")
    me.find("BCD-11")
    me.press("n")
    me.answer("The restore worked with password=q7Zt91xLw0")
    me.sees("looked like a secret")
    me.follow("Approval")
    me.fill("Reason", "Tried password=q7Zt91xLw0")
    me.submit("Approve")
    me.sees("looked like a secret")
    me.check()


def the_erasing_form_names_the_copies_that_stay(case: Case) -> None:
    case.start("soa", "--framework", "house", "--organization", "Other Client")
    case.start("soa")
    me = case.open(f"/documents/{case.row('documents', 'site-walk.md')['id']}")
    me.page.get_by_text("Erase this document").click()
    me.sees("Other Client")
    me.check()


if __name__ == "__main__":
    run(
        every_file_of_two_folders_is_kept_or_named,
        a_person_is_told_when_their_words_are_masked,
        the_erasing_form_names_the_copies_that_stay,
    )
