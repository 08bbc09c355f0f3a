"""The journey's part for an auditor: history, replay, why, erasure and proof."""

import json
import re
from pathlib import Path

from browser import Person


def look_back(me: Person) -> None:
    me.follow("Overview")
    receipt = me.download("Keep your receipt")
    me.follow("History")
    me.check()
    me.page.get_by_label("Events").first.select_option("approval")
    me.page.get_by_label("Artifact").select_option("gaps")
    me.submit("Filter")
    with me.page.expect_navigation():
        me.page.locator("tbody a").first.click()
    me.sees("An override needs its own reason")
    me.fill("Compared with", "1")
    me.submit("Replay")
    me.sees("Approvals given")
    me.check()
    me.follow("Replay")
    for stage in me.page.locator(".lifecycle a").all_inner_texts():
        me.page.locator(".lifecycle").get_by_text(stage, exact=True).click()
        me.sees(f"{stage}, version")
    me.follow("Gaps")
    me.by_control()
    me.page.locator("[name=review]").select_option("decided")
    me.page.get_by_label("Status").select_option("inherited")
    me.follow("Trace this finding")
    me.sees("Covered by the provider's report")
    me.sees("SHA-256 of its bytes")
    me.check()
    erase_and_verify(me, receipt)


def erase_and_verify(me: Person, receipt: Path) -> None:
    me.follow("Documents")
    me.follow("notes.txt")
    me.page.get_by_text("Erase this document").click()
    me.fill("Why it is erased", "Uploaded by mistake")
    me.page.get_by_label("cannot be undone").check()
    me.submit("Erase for good")
    me.sees("Uploaded by mistake")
    assert me.download("Download the bundle").read_bytes().startswith(b"PK")
    seal = json.loads(receipt.read_text())
    me.fill("The sealing key", seal["key"])
    me.page.get_by_label("Your latest receipt").set_input_files(receipt)
    me.button("Verify").click()
    me.sees("The history is intact")
    me.check()
    seal["head"]["hash"] = "0" * 64
    Path("forged.json").write_text(json.dumps(seal))
    me.page.get_by_label("Your latest receipt").set_input_files("forged.json")
    me.button("Verify").click()
    me.sees("The history is not intact")
    for tab in me.page.locator(".tabs a").all_inner_texts():
        me.follow(tab)
        assert not re.search("Zebrafish|notes.txt", me.page.content()), tab
