"""A real `sixhop serve` on loopback, and Chromium to look at it.

A test module imports the fixtures that it uses: `from browser import chromium, page`.
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from conftest import require
from playwright.sync_api import expect, sync_playwright

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # It can reach nothing else.
    "--enable-unsafe-swiftshader",  # WebGL without a graphics card.
]


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def serving(home, *arguments, command="serve", stdout=None):
    """Run the command on a free port, with a home of its own. It may log no traceback."""
    port = () if "--port" in arguments else ("--port", "0")
    with subprocess.Popen(
        [sys.executable, "-m", "sixhop", command, *port, *map(str, arguments)],
        env=os.environ | {"SIXHOP_HOME": str(home)},
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        said = ""
        try:
            while not (found := re.search(r"Serving .* at (http://[\d.]+:\d+)", said)):
                said += (line := process.stderr.readline())
                assert line, said
            yield Server(found[1], process)
        finally:
            process.terminate()
            said += process.stderr.read()
    assert "Traceback" not in said, said


@pytest.fixture(scope="module")
def chromium():
    """Playwright runs an event loop on this thread, so it must not outlast the module."""
    program = shutil.which("chromium")
    require(program, "Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture
def page(chromium):
    """A tab in which no script may fail, break the security policy or ask another host."""
    faults = []

    def check_request(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(request.url)

    def check_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with chromium.new_context(viewport=DESKTOP, locale="en-GB") as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", check_request)
        page.on("console", check_message)
        yield page
    assert faults == []


def accessibility_faults(page):
    """What axe-core finds wrong with the page as it is now. AXE_CORE names its axe.min.js."""
    script = os.environ.get("AXE_CORE")
    require(script, "AXE_CORE does not name axe-core's script")
    page.evaluate(Path(script).read_text("utf-8"))
    violations = page.evaluate("axe.run().then((found) => found.violations)")
    return [(rule["id"], node["html"]) for rule in violations for node in rule["nodes"]]


@pytest.fixture
def new_browser(chromium):
    """Each has its own storage, as another person's would, and no clipboard API."""
    faults = []
    with ExitStack() as contexts:

        def new_browser(**device):
            tab = contexts.enter_context(chromium.new_context(**device)).new_page()
            tab.add_init_script("delete Navigator.prototype.clipboard")
            tab.on("pageerror", faults.append)
            tab.on("dialog", lambda dialog: dialog.accept())
            return tab

        yield new_browser
    assert faults == []


def follow(tab, *names):
    for name in names:
        tab.fill("#filter", name)
        tab.keyboard.press("Enter")
        expect(
            tab.locator("article h2").filter(has_not_text=re.compile(f"^{name}$"))
        ).to_have_count(0)


def copied(tab, button):
    tab.evaluate("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    tab.get_by_role("button", name=button).click()
    return tab.evaluate("window.copied")


def is_sound(tab):
    assert tab.evaluate("document.documentElement.scrollWidth") == tab.viewport_size["width"]
    assert accessibility_faults(tab) == []
