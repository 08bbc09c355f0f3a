"""A person at Chromium. The first argument of a script is the `attesta` binary."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import (
    Browser,
    ConsoleMessage,
    Locator,
    expect,
    sync_playwright,
)

HERE = Path(__file__).parent
DOCUMENTS = HERE.parent.parent / "examples/sample/documents"
AXE = (HERE / "node_modules/axe-core/axe.min.js").read_text()
HOSTILE = """<img src=x class=hostile onerror=alert(1)>"'{{7*7}}"""
WIDE, NARROW = 1280, 360

# The limit only keeps a broken test from hanging.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


def attesta(*arguments: str) -> Any:
    command = [sys.argv[1], *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@contextmanager
def chromium() -> Iterator[Browser]:
    path = shutil.which("chromium")
    assert path, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class Person:
    """Signs in with a link, and notes whatever a page should never do."""

    def __init__(self, browser: Browser, *name: str) -> None:
        self.link: str = attesta("sign-in", *name)["url"]
        self.origin = self.link.split("/sign-in")[0]
        self.faults: list[str] = []
        self.page = browser.new_context().new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("console", self._on_console)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self._on_request(request.url))
        self.page.goto(self.link)

    def _on_console(self, message: ConsoleMessage) -> None:
        # A refusal is logged as a failed load. A CSP violation is any other error.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def _on_request(self, url: str) -> None:
        if not url.startswith(self.origin):
            self.faults.append(f"loaded {url}")

    def sign_in(self) -> "Person":
        self.submit("Sign in as")
        return self

    def sign_in_elsewhere(self, name: str) -> None:
        """In another tab of the same browser."""
        tab = self.page.context.new_page()
        tab.goto(attesta("sign-in", name)["url"])
        with tab.expect_navigation():
            tab.get_by_role("button", name="Sign in as").click()
        tab.close()

    def go_offline(self) -> None:
        """No command gets through, from any tab of this browser."""
        self.page.context.route("**/commands", lambda route: route.abort())

    def go_online(self) -> None:
        self.page.context.unroute("**/commands")

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name)

    def submit(self, name: str) -> None:
        """Presses a button that leads to a new page."""
        with self.page.expect_navigation():
            self.button(name).click()

    def follow(self, name: str) -> None:
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=name, exact=True).first.click()

    def download(self, link: str) -> Path:
        with self.page.expect_download() as started:
            self.page.get_by_role("link", name=link, exact=True).first.click()
        return Path(started.value.path())

    def fill(self, label: str, text: str) -> None:
        self.page.get_by_label(label).filter(visible=True).first.fill(text)

    def sees(self, text: str | re.Pattern[str]) -> None:
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)

    def answer(self, reason: str) -> None:
        """Gives the reason that the review page asks for."""
        self.page.locator("#ask[open] textarea").fill(reason)
        self.press("Enter")

    def find(self, row: str) -> None:
        self.fill("Find rows", row)
        self.page.locator(f'#rows [data-key="{row}"]').click()

    def by_control(self) -> None:
        self.page.locator("[name=view]").select_option("control")
        self.page.locator("#rows").focus()

    def saved(self) -> None:
        expect(self.page.locator("#saving")).to_have_text("All saved")

    def approve(self, gate: str) -> None:
        self.follow("Overview")
        self.sees(f"{gate} is ready for review")
        self.follow("Approval")
        self.fill("Reason", f"Reviewed. {HOSTILE}")
        self.submit("Approve")

    def check(self) -> None:
        """The page passes axe, fits a phone, and has let no text become markup."""
        page = self.page
        page.evaluate(AXE)
        for violation in page.evaluate("axe.run().then((it) => it.violations)"):
            self.faults.append(f"axe: {violation['id']} {violation['nodes'][0]}")
        page.set_viewport_size({"width": NARROW, "height": 720})
        if page.evaluate("document.documentElement.scrollWidth") > NARROW:
            self.faults.append("it is wider than a phone")
        page.set_viewport_size({"width": WIDE, "height": 720})
        if page.locator(".hostile").count():
            self.faults.append("text became markup")
        assert not self.faults, f"{page.url}: {self.faults}"
