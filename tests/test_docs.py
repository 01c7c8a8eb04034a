"""The examples in the README and under docs/ work as printed."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import sixhop
from tools import write_reference

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def sessions():
    for page in PAGES:
        for block in blocks(page, "console"):
            for command, output in re.findall(r"(?ms)^\$ sixhop ([^\n]*)\n(.*?)(?=^\$|\Z)", block):
                yield pytest.param(command, output, id=f"{page.name}: {command}")


@pytest.mark.parametrize(("command", "output"), list(sessions()))
def test_console_examples(run, command, output):
    printed = run(*shlex.split(command), status=int(output.startswith("No path"))).stdout
    assert doctest.OutputChecker().check_output(output, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A page imports what it uses, so that it can be pasted. The reference shows docstrings.
    given = sixhop.__all__ if page.name == "api.md" else []
    names = {name: getattr(sixhop, name) for name in given}
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, names, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
    return anchor in {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize(
    "page",
    [*PAGES, *sorted(ROOT.glob("docs/guides/*.md")), ROOT / "CHANGELOG.md"],
    ids=lambda page: page.name,
)
def test_links_between_pages(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_references_are_up_to_date():
    for path, text in write_reference.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run python tools/write_reference.py"
