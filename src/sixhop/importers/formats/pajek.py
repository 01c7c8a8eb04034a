"""Read Pajek's networks: numbered vertices, then sections of arcs, edges, lists or matrices."""

import html
import re

import numpy as np
import pyarrow as pa

from sixhop.importers.formats.network import MUTUAL, ONE_WAY, TYPE, Network
from sixhop.store.names.interner import MAX_NAMES
from sixhop.tables.cells import NUMBER

_WORD = re.compile(r'"((?:[^"]|"(?=\S))*+)"?|\[[-\d\s,*]*\]|(\S+)')
_ENTITY = re.compile(r"&#\d+;")
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_LINKS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
# A project file has these beside its networks, each with a *Vertices line of its own.
_ABOUT_VERTICES = ("partition", "vector", "permutation", "cluster", "hierarchy")


def read_pajek(network: Network) -> None:
    network.labels_are_names, network.links.defaults["weight"] = True, "1"
    reader = _Reader(network)
    number = 0
    try:
        for number, line in network.text.lines():  # noqa: B007
            reader.read(line.strip())
        reader.end_section()
    except _LineError as error:
        raise network.text.error(str(error), number) from None


class _LineError(Exception):
    """What is wrong with the line that is being read."""


class _Reader:
    def __init__(self, network: Network) -> None:
        self._network, self._relations = network, dict[str, str]()
        self._name = self._section = self._relation = ""
        self._count = self._cells = 0  # Of the vertices, and of the matrix so far.
        self._is_aside = False

    def read(self, line: str) -> None:
        if line.startswith("*"):
            self.end_section()
            self._start_section(
                *_words(re.sub(r"^(\w+)\s*:\s*", r"\1 :", line[1:])) or [""], line=line
            )
        elif line.startswith("%") or self._is_aside or not self._network.is_chosen:
            return
        elif self._section == "vertices":
            self._vertex(*_words(line))
        elif self._section == "matrix":
            self._matrix_cells(line.split())
        elif self._section in _LINKS:
            self._links(_words(line))
        else:
            raise _LineError("it is in no section")

    def end_section(self) -> None:
        rows, columns = self._shape
        if self._section == "matrix" and self._network.is_chosen and self._cells != rows * columns:
            raise _LineError(f"a matrix has {self._cells:,} cells, and needs {rows * columns:,}")

    @property
    def _shape(self) -> tuple[int, int]:
        first = self._network.first_side
        return first or self._count, self._count - first

    def _start_section(self, section: str, *words: str, line: str) -> None:
        network, self._section, self._cells = self._network, section.lower(), 0
        if self._section == "network":
            self._name, self._is_aside = line[len("*network") :].strip(' \t"'), False
        elif self._section in _ABOUT_VERTICES:
            self._is_aside = True
            network.dropped["partitions, vectors and the like"] += 1
        elif self._section == "vertices":
            if not self._is_aside and network.begin(self._name):
                self._declare(words)
            self._name = ""
        elif self._section not in _LINKS:
            raise _LineError(f"*{section} is not a section that is read")
        elif self._is_aside:
            raise _LineError(f"*{section} belongs to no network")
        elif network.is_chosen:
            self._relation = words[0][1:] if words and words[0].startswith(":") else ""
            if self._relation and words[1:]:
                self._relations[self._relation] = words[1]

    def _declare(self, words: tuple[str, ...]) -> None:
        sizes = [int(word) for word in words[:2] if word.isdecimal() and len(word) < 20]
        if not sizes or not sizes[-1] <= sizes[0] <= MAX_NAMES:
            raise _LineError(
                f"*Vertices takes a number up to {MAX_NAMES:,}, and perhaps a smaller one"
            )
        self._count, self._network.first_side = sizes[0], sum(sizes[1:]) % (sizes[0] or 1)
        self._network.reserve(pa.array(np.arange(1, sizes[0] + 1)).cast(pa.large_string()))

    def _vertex(self, vertex: str = "", label: str = "", *more: str) -> None:
        """After the label come coordinates, a shape, and then keys with their values."""
        start = next((at for at, word in enumerate(more) if not NUMBER.fullmatch(word)), len(more))
        start += "".join(more[start : start + 1]).lower() in _SHAPES
        label = _ENTITY.sub(lambda entity: html.unescape(entity[0]), label)
        pairs = zip(more[start::2], more[start + 1 :: 2], strict=False)
        self._network.add_node(self._id(vertex), [("label", label), *pairs])

    def _links(self, words: list[str]) -> None:
        relation = words.pop(0)[:-1] if words and words[0].endswith(":") else self._relation
        way = MUTUAL if self._section.startswith("edges") else ONE_WAY
        if self._section.endswith("list"):
            for target in words[1:]:
                self._add(words[0], target.removeprefix("-"), way, relation, [])
            return
        if len(words) < 2:
            raise _LineError("a link needs two vertices")
        more = ["weight", *words[2:]] if words[2:] and not words[2][:1].isalpha() else words[2:]
        self._add(words[0], words[1], way, relation, [*zip(more[::2], more[1::2], strict=False)])

    def _matrix_cells(self, cells: list[str]) -> None:
        """A row may be wrapped over several lines."""
        first, columns = self._network.first_side, self._shape[1] or 1
        for at, cell in enumerate(cells, self._cells):
            if not NUMBER.fullmatch(cell):
                raise _LineError(f"{cell!r:.40} is not a number")
            if float(cell.replace(",", ".")):
                ends = str(at // columns + 1), str(first + at % columns + 1)
                self._add(*ends, MUTUAL if first else ONE_WAY, self._relation, [("weight", cell)])
        self._cells += len(cells)

    def _add(
        self, source: str, target: str, way: int, relation: str, fields: list[tuple[str, str]]
    ) -> None:
        if relation:
            self._network.keep_types()
            fields.insert(0, (TYPE, self._relations.get(relation, relation)))
        self._network.add_link(self._id(source), self._id(target), way, fields)

    def _id(self, word: str) -> str:
        if not (word.isdecimal() and len(word) < 20 and 1 <= int(word) <= self._count):
            raise _LineError(f"{word!r:.40} is not a vertex from 1 to {self._count:,}")
        return str(int(word))


def _words(line: str) -> list[str]:
    """Spans of time, such as `[1-5]`, are left out."""
    if '"' not in line and "[" not in line:
        return line.split()
    return [match[match.lastindex] for match in _WORD.finditer(line) if match.lastindex]
