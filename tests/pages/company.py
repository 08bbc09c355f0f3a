"""The small fictional company of the decisions' tests, and a way to try the pages on it."""

import json
import os
import shutil
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from browser import HERE, Person, attesta, chromium
from openpyxl import Workbook
from playwright.sync_api import Browser

FILES = HERE.parent / "decisions/company"
REVIEWERS = ["first", "second"]


def import_catalog() -> None:
    workbook = Workbook()
    sheet = workbook.create_sheet("SCF 2022.3")
    for number, line in enumerate((FILES / "catalog.txt").read_text().splitlines()):
        cells, lead = line.split("|"), "Criteria of level" if number else "SP-CMM"
        sheet.append([*cells[:5], *(f"{lead} {it}" for it in range(6)), *cells[5:]])
    workbook.save("scf.xlsx")
    shutil.copy(FILES / "frameworks.yml", Path(os.environ["ATTESTA_HOME"], "config"))
    attesta("catalog", "import", "scf.xlsx")


class Case:
    """One assessment, driven from the command line where the pages are not the subject."""

    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        self.people: list[Person] = []
        self.id = ""

    def start(self, gate: str, *more: str) -> None:
        period = ["--from", "2026-01-01", "--to", "2026-12-31"]
        documents = str(FILES / "documents")
        options = more or ("--framework", "house")
        self.id = attesta("assess", documents, *period, *options)["id"]
        self.go_to(gate)

    def do(self, command: str, *arguments: str) -> Any:
        return attesta(command, self.id, *arguments)

    def gate(self) -> Any:
        return self.do("status")["gate"]

    def go_to(self, wanted: str) -> None:
        """Approves until that gate is open, or the assessment is closed."""
        gate = self.gate()
        while gate and gate["name"] != wanted:
            status = self.do("approve", "--draft", gate["draft"], "--reason", "Fine")
            gate = status["gate"]

    def revise(self, artifact: str, id: str, **fields: Any) -> None:
        row = {"id": id, "reason": "Seen on site", **fields}
        Path("edits.json").write_text(json.dumps([row]))
        self.do("revise", artifact, "edits.json")

    def add_late(self, name: str) -> None:
        self.do("add", str(FILES / "late" / name))

    def row(self, artifact: str, id: str) -> Any:
        shown = self.do("show", artifact)
        lists = ["controls", "requirements", "items", "sections", "documents"]
        rows = (row for name in lists for row in shown.get(name, []))
        return next(row for row in rows if id in (row["id"], row.get("name")))

    def open(self, path: str, name: str = "first") -> Person:
        """In a browser of its own."""
        person = Person(self.browser, name).sign_in()
        self.people.append(person)
        self.visit(person, path)
        return person

    def visit(self, person: Person, path: str) -> None:
        person.page.goto(f"{person.origin}/assessments/{self.id}{path}")
        if path.startswith("/review/"):
            person.sees(" reviewed")


def run(*behaviours: Callable[[Case], None]) -> None:
    """Tries each of them, or those that are named after the binary."""
    import_catalog()
    for name in REVIEWERS:
        roles = ["--role", "assessor,approver"]
        attesta("principal", "add", name, "--kind", "person", *roles)
    names, failed = sys.argv[2:], []
    with chromium() as browser:
        for behaviour in (it for it in behaviours if not names or it.__name__ in names):
            case = Case(browser)
            try:
                behaviour(case)
                assert not [fault for it in case.people for fault in it.faults]
            except Exception:  # noqa: BLE001 - one failure must not hide the others
                traceback.print_exc()
                failed.append(behaviour.__name__)
            for context in browser.contexts:
                context.close()
    assert not failed, failed
