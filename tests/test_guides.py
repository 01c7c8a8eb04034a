"""Each guide works from top to bottom in an empty folder, and prints what it shows."""

import doctest
import re
import shlex
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.request import urlopen

import click
import pytest
from browser import serving
from click.testing import CliRunner

from sixhop import Graph, UnknownNameError, cli
from sixhop.web.wording import for_the_web

GUIDES = sorted((Path(__file__).parents[1] / "docs/guides").glob("*.md"))
BLOCK = re.compile(r"(?ms)(?:as `([^`]+)`:\n\n)?^```(\w+)\n(.*?)^```")
EXAMPLE = re.compile(r"(?ms)^\$ ([^\n]*)\n(.*?)(?=^\$|\Z)")
ADDRESS = "http://127.0.0.1:8000"
RELOAD_SECONDS = 20


class Terminal(ExitStack):
    """Runs commands in this process, but a server in its own and on any free port."""

    def printed(self, line):
        program, *words = shlex.split(line)
        if program == "curl":
            with urlopen(words[0].replace(ADDRESS, self.url)) as reply:
                return reply.read().decode() + "\n"
        if words[0] == "serve":
            self.url = self.enter_context(serving("home", *words[1:])).url
            return None
        result = CliRunner().invoke(cli.sixhop, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    def check(self, line, shown):
        """A request is repeated, since a server takes a moment to see a new graph."""
        deadline = time.monotonic() + RELOAD_SECONDS * line.startswith("curl")
        while (printed := self.printed(line)) is not None:
            if doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
                break
            assert time.monotonic() < deadline, f"$ {line}\n{printed}"
            time.sleep(0.1)


def check_usage(line):
    """Only parse a command that needs Wikipedia, a browser or a room."""
    command, words = cli.sixhop, shlex.split(line, comments=True)[1:]
    while isinstance(command, click.Group):
        command = command.commands[words.pop(0)]
    # Click keeps the help option that it makes first, so every context must name it alike.
    command.make_context(command.name, words, **cli.sixhop.context_settings)


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.stem)
def test_guide(guide, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(sys, "path", [*sys.path])  # An agent is imported from the current folder.
    names = {}
    with Terminal() as terminal:
        for file, language, text in BLOCK.findall(guide.read_text(encoding="utf-8")):
            if file:
                Path(file).write_text(text, encoding="utf-8")
            elif language == "console":
                for line, shown in EXAMPLE.findall(text):
                    terminal.check(line, shown)
            elif language == "pycon":
                examples = doctest.DocTestParser().get_doctest(text, names, guide.name, None, 0)
                assert not doctest.DocTestRunner().run(examples, clear_globs=False).failed
                names = examples.globs
            else:
                assert language == "sh"
                for line in re.findall(r"(?m)^sixhop .*", text):
                    check_usage(line)


@pytest.mark.parametrize("name", ["Taylor Swift", "Chuk Norris"])
def test_a_name_that_the_sample_lacks_says_how_to_get_real_articles(name):
    with pytest.raises(UnknownNameError, match=r"`sixhop get simplewiki`.*--live en") as error:
        Graph.open("sample").path(name, "Rome")
    served = for_the_web(str(error.value))
    assert served.endswith("`sixhop get simplewiki` downloads a real Wikipedia")
    assert ("Did you mean 'Chuck Norris'" in served) == (name == "Chuk Norris")
    with pytest.raises(UnknownNameError) as error:
        Graph.open("people").path(name, "Ann")
    assert "simplewiki" not in str(error.value)
