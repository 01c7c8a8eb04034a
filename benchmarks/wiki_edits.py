"""Seeded edits of every kind on a local MediaWiki, and what a graph of it holds."""

import json
import random
import subprocess
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from sixhop import Graph
from sixhop.store.columns.tags import Tags
from sixhop.store.info import DESCRIPTION, DISAMBIGUATION, TAGS

LOCAL_WIKI = Path(__file__).parents[1] / "tools" / "local-wiki"
TEMPLATE = "Template:Box"
Edit = tuple[str, str, str]


def make_edits(folder: Path, edits: list[Edit]) -> None:
    """Make them on the wiki in `folder`, in one process, and run its job queue."""
    (file := folder / "edits.json").write_text(json.dumps(edits))
    script = f"$file = '{file}'; require '{Path(__file__).with_suffix('.php')}';"
    command = ["bash", str(LOCAL_WIKI), "maint", str(folder), "eval"]
    done = subprocess.run(command, input=script, text=True, capture_output=True)
    if done.stdout.splitlines().count("done") != len(edits):
        raise RuntimeError(done.stdout + done.stderr)


class Editor:
    """Draws edits that the wiki will accept, given the graph of what it holds at the start."""

    def __init__(self, graph: Graph, seed: int) -> None:
        self._random, self._serial = random.Random(seed), seed * 10**4
        names = graph.numbered.names.strings
        self._articles = sorted(map(str, graph))
        self._redirects = sorted(names[entry] for entry in range(len(graph), len(names)))
        self._red: list[str] = []
        self._edits = self._endless()

    def draw(self, count: int) -> list[Edit]:
        return [*islice(self._edits, count)]

    def _endless(self) -> Iterator[Edit]:
        articles, redirects = self._articles, self._redirects
        for move in cycle(("move", "move quietly")):
            yield "prepend", self._any(articles), f"{self._text()} {{{{{TEMPLATE}}}}}\n\n"
            yield "write", self._any(articles), self._text()
            yield "write", self._put(articles, self._take(self._red)), self._text()
            yield "delete", (deleted := self._take(articles)), ""
            yield "write", self._put(redirects, self._take(self._red)), self._redirect(articles)
            yield move, (moved := self._take(articles)), self._put(articles, self._new_title())
            (redirects if move == "move" else self._red).append(moved)
            yield "write", TEMPLATE, self._text()
            yield "write", self._any(redirects), self._redirect(articles + redirects)
            yield "write", self._put(articles, self._take(redirects)), self._text()
            yield "write", self._put(redirects, self._take(articles)), self._redirect(articles)
            yield "delete", self._take(redirects), ""
            yield "delete", self._put(self._red, self._take(articles)), ""
            hiding = self._any(["", "__HIDDENCAT__"])
            yield "write", self._category(), f"{hiding} [[{self._category()}]]"
            yield "undelete", self._put(articles, deleted), ""

    def _text(self) -> str:
        targets = [self._put(self._red, self._new_title()), self._any(self._redirects)]
        targets += (self._any(self._red), self._any(self._articles), self._any(self._articles))
        links = ", ".join(f"[[{title}]]" for title in self._random.sample(targets, len(targets)))
        return f"It is about {links}. [[{self._category()}]]"

    def _category(self) -> str:
        return f"Category:Subject {self._random.randrange(6)}"

    def _redirect(self, titles: list[str]) -> str:
        return f"#REDIRECT [[{self._any(titles)}]]"

    def _new_title(self) -> str:
        self._serial += 1
        return f"Lopa ā{self._serial}"

    def _any(self, titles: list[str]) -> str:
        return self._random.choice(titles)

    def _take(self, titles: list[str]) -> str:
        return titles.pop(self._random.randrange(len(titles)))

    def _put(self, titles: list[str], title: str) -> str:
        titles.append(title)
        return title


def contents(graph: Graph) -> dict[str, object]:
    """Return all that a graph holds, by name, so that two can be compared."""
    numbered, names = graph.numbered, [*graph]
    aliases = enumerate(numbered.names.alias_nodes.tolist(), len(names))
    found: dict[str, object] = {
        "nodes": set(names),
        "aliases": {numbered.names.strings[entry]: names[node] for entry, node in aliases},
    }
    for link_set in graph.info.link_sets:
        found[link_set] = {*graph.to_frame(link_set).itertuples(index=False, name=None)}
    for column in {TAGS, DESCRIPTION, DISAMBIGUATION} & {*graph.info.columns}:
        values = zip(names, numbered.column(column).to_pylist(), strict=True)
        if filled := {name: value for name, value in values if value}:
            found[column.name] = filled
    if TAGS in graph.info.columns:
        tags = Tags(numbered.links().file)
        found["subtags"] = {
            tags.names[tag]: (hidden, {tags.names[child] for child in tags.subtags.of([tag])})
            for tag, hidden in enumerate(tags.hidden.tolist())
        }
    if graph.info.has_text:
        found["texts"] = {name: numbered.texts[node] for node, name in enumerate(names)}
    if graph.info.has_first_links:
        first = numbered.first_links
        found["first"] = dict(zip(names, map(first.title, first.targets().tolist()), strict=True))
    return found
