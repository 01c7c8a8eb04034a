"""Read Pajek's networks: numbered vertices, then sections of arcs, edges, lists or matrices."""

import re
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.importers.formats.network import MUTUAL, ONE_WAY, Cells, Network, strings
from sixhop.importers.formats.text import pieces, unescaped
from sixhop.importers.links import TYPE
from sixhop.kernels.formats.pajek import split_words
from sixhop.kernels.parse.cursor import word
from sixhop.store.names.interner import MAX_NAMES
from sixhop.tables.cells import NUMBER
from sixhop.tables.text import count_lines

_ENTITY = r"&#\d+;"
_NUMBER = f"^(?:{NUMBER.pattern})$"
_NOT_FINITE = strings(["inf", "infinity", "nan"])
_SHAPES = strings(
    ["ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman"]
)
_LINKS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
# A project file has these beside its networks, each with a *Vertices line of its own.
_ABOUT_VERTICES = ("partition", "vector", "permutation", "cluster", "hierarchy")
_REST_OF_LINE = re.compile(rb"[^\r\n]*")


def read_pajek(network: Network) -> None:
    network.labels_are_names, network.links.defaults["weight"] = True, "1"
    reader, line, block = _Reader(network), 1, b""
    try:
        for following in network.text.blocks():
            line, block = line + count_lines(block), following
            reader.read(block)
        reader.end_section(len(block.rstrip()))
    except _LineError as error:
        problem, position = error.args
        before = count_lines(block, 0, position) or block.count(b"\r", 0, position)
        raise network.text.error(problem, line + before) from None


class _LineError(Exception):
    """What is wrong, and where in the block that is being read."""


class _Words(NamedTuple):
    """Those of some whole lines."""

    texts: pa.Array
    starts: np.ndarray
    places: np.ndarray  # In its line, from 0.

    @classmethod
    def of(cls, block: bytes) -> Self:
        bounds, places = np.empty(len(block) + 4, np.int64), np.empty(len(block) // 2 + 2, np.int64)
        count = split_words(word(block), bounds, places)
        texts = pieces(block, bounds[: 2 * count]).take(np.arange(0, 2 * count, 2))
        return cls(texts, bounds[: 2 * count : 2], places[:count])

    def between(self, first: int, end: int) -> Self:
        return type(self)(*(each[first:end] for each in self))

    def lines(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the first word of each line, and the one after its last."""
        firsts = np.flatnonzero(self.places == 0)
        return firsts, np.append(firsts, len(self.places))[1:]

    def pairs(self, firsts: np.ndarray, ends: np.ndarray) -> Cells:
        """Return the keys and values that alternate in a range of each line."""
        rows, offsets = _spread((ends - firsts).clip(0) // 2)
        keys = firsts[rows] + 2 * offsets
        return Cells(rows, self.texts.take(keys), self.texts.take(keys + 1))


class _Reader:
    def __init__(self, network: Network) -> None:
        self._network, self._relations = network, dict[str, str]()
        self._name = self._section = self._relation = ""
        self._count = self._first_side = self._cells = 0  # The last is of the matrix so far.
        self._is_aside = False

    def read(self, block: bytes) -> None:
        words, done = _Words.of(block), 0
        firsts, ends = words.lines()
        is_heading = word(block).take(words.starts[firsts], mode="clip") == ord("*")
        for first, end in zip(firsts[is_heading], ends[is_heading], strict=True):
            self._read_lines(words.between(done, first))
            position, done = words.starts[first], end
            self.end_section(position)
            heading = next(_REST_OF_LINE.finditer(block, position + 1))[0]
            self._start_section(heading, position)
        self._read_lines(words.between(done, len(words.places)))

    def end_section(self, position: int) -> None:
        rows, columns = self._shape
        if self._section == "matrix" and self._network.is_chosen and self._cells != rows * columns:
            problem = f"a matrix has {self._cells:,} cells, and needs {rows * columns:,}"
            raise _LineError(problem, position)

    @property
    def _shape(self) -> tuple[int, int]:
        return self._first_side or self._count, self._count - self._first_side

    def _start_section(self, heading: bytes, position: int) -> None:
        spaced = re.sub(rb"^(\w+)\s*:\s*", rb"\1 :", heading)
        section, *words = _Words.of(spaced).texts.to_pylist() or [""]
        network, self._section, self._cells = self._network, section.lower(), 0
        if self._section == "network":
            self._name, self._is_aside = heading[len("network") :].decode().strip(' \t"'), False
        elif self._section in _ABOUT_VERTICES:
            self._is_aside = True
            network.dropped["partitions or other sections on vertices"] += 1
        elif self._section == "vertices":
            if not self._is_aside and network.begin(self._name):
                self._declare(words, position)
            self._name = ""
        elif self._section not in _LINKS:
            raise _LineError(f"*{section} is not a section that is read", position)
        elif self._is_aside:
            raise _LineError(f"*{section} belongs to no network", position)
        elif network.is_chosen:
            self._relation = words[0][1:] if words and words[0].startswith(":") else ""
            if self._relation and words[1:]:
                self._relations[self._relation] = words[1]

    def _declare(self, words: list[str], position: int) -> None:
        sizes = [int(word) for word in words[:2] if word.isdecimal() and len(word) < 20]
        if not sizes or not sizes[-1] <= sizes[0] <= MAX_NAMES:
            problem = f"*Vertices takes a number up to {MAX_NAMES:,}, and perhaps a smaller one"
            raise _LineError(problem, position)
        self._count, self._first_side = sizes[0], sum(sizes[1:]) % (sizes[0] or 1)
        self._network.first_side = self._first_side
        self._network.reserve(_ids(np.arange(self._count)))

    def _read_lines(self, words: _Words) -> None:
        if not len(words.places) or self._is_aside or not self._network.is_chosen:
            return
        if self._section == "vertices":
            self._vertices(words)
        elif self._section == "matrix":
            self._matrix_cells(words)
        elif self._section in _LINKS:
            self._links(words)
        else:
            raise _LineError("it is in no section", words.starts[0])

    def _vertices(self, words: _Words) -> None:
        """After the label come coordinates, a shape, and then keys with their values."""
        firsts, ends = words.lines()
        labelled = np.flatnonzero(ends - firsts > 1)
        labels = unescaped(words.texts.take(firsts[labelled] + 1), _ENTITY)
        later = np.flatnonzero(words.places > 1)
        others = np.append(later[~_match(words.texts.take(later), _NUMBER)], ends[-1])
        starts = others[others.searchsorted(firsts)]
        shapes = pc.ascii_lower(words.texts.take(starts.clip(max=ends[-1] - 1)))
        starts += _flags(pc.is_in(shapes, _SHAPES))
        cells = [Cells(labelled, "label", labels), words.pairs(starts, ends)]
        self._network.add_nodes(_ids(self._entries(words, firsts)), cells)

    def _links(self, words: _Words) -> None:
        """A line may start with its relation, as in `2: 1 3`."""
        firsts, ends = words.lines()
        openers = words.texts.take(firsts)
        has_relation = _flags(pc.ends_with(openers, ":"))
        firsts, relations = firsts + has_relation, None
        if has_relation.any():
            relations = pc.if_else(has_relation, pc.utf8_rtrim(openers, ":"), self._relation)
        if self._section.endswith("list"):
            rows, offsets = _spread((ends - firsts - 1).clip(0))
            unsigned = words._replace(texts=pc.utf8_ltrim(words.texts, "-"))
            sources = self._entries(words, firsts[rows])
            targets = self._entries(unsigned, firsts[rows] + 1 + offsets)
            self._add(sources, targets, [], None if relations is None else relations.take(rows))
            return
        if (is_short := ends - firsts < 2).any():
            raise _LineError("a link needs two vertices", words.starts[ends[is_short][0] - 1])
        rows = np.flatnonzero(ends - firsts > 2)
        thirds, starts = words.texts.take(firsts[rows] + 2), firsts + 2
        is_weight = _are_weights(thirds)
        starts[rows[is_weight]] += 1
        cells = [Cells(rows[is_weight], "weight", thirds.filter(is_weight))]
        sources, targets = self._entries(words, np.column_stack((firsts, firsts + 1))).T
        self._add(sources, targets, [*cells, words.pairs(starts, ends)], relations)

    def _matrix_cells(self, words: _Words) -> None:
        """A row may be wrapped over several lines."""
        filled = np.flatnonzero(_flags(pc.not_equal(words.texts, "0")))
        cells = words.texts.take(filled)
        if not (is_number := _match(cells, _NUMBER)).all():
            at = filled[is_number.argmin()]
            raise _LineError(f"{words.texts[at].as_py()!r:.40} is not a number", words.starts[at])
        (rows, columns), places = self._shape, self._cells + filled
        is_link = _match(cells, "^[^eE]*[1-9]") & (places < rows * columns)
        sources, targets = np.divmod(places[is_link], columns or 1)
        weights = Cells(np.arange(len(sources)), "weight", cells.filter(is_link))
        self._add(sources, targets + self._first_side, [weights])
        self._cells += len(words.places)

    def _add(
        self,
        sources: np.ndarray,
        targets: np.ndarray,
        cells: list[Cells],
        relations: pa.Array | None = None,
    ) -> None:
        if relations is None and self._relation:
            relations = strings([self._relation]).take(np.zeros(len(sources), np.int8))
        if relations is not None and len(sources):
            self._network.keep_types()
            encoded = relations.dictionary_encode()
            names = strings(self._relations.get(r, r) for r in encoded.dictionary.to_pylist())
            cells = [Cells(np.arange(len(sources)), TYPE, names.take(encoded.indices)), *cells]
        is_two_mode = self._section == "matrix" and self._first_side
        way = MUTUAL if is_two_mode or self._section.startswith("edges") else ONE_WAY
        self._network.add_numbered(sources, targets, np.full(len(sources), way, np.int8), cells)

    def _entries(self, words: _Words, chosen: np.ndarray) -> np.ndarray:
        """Return the vertices that some words give, counted from 0."""
        texts = words.texts.take(chosen.ravel())
        is_whole = pc.and_(pc.ascii_is_decimal(texts), pc.less(pc.binary_length(texts), 19))
        numbers = texts if not is_whole.false_count else pc.if_else(is_whole, texts, "0")
        entries: np.ndarray = numbers.cast(pa.int64()).to_numpy() - 1
        if len(wrong := np.flatnonzero((entries < 0) | (entries >= self._count))):
            problem = f"{texts[wrong[0]].as_py()!r:.40} is not a vertex from 1 to {self._count:,}"
            raise _LineError(problem, words.starts[chosen.flat[wrong[0]]])
        return entries.reshape(chosen.shape)


def _ids(entries: np.ndarray) -> pa.Array:
    return pa.array(entries + 1).cast(pa.large_string())


def _are_weights(texts: pa.Array) -> np.ndarray:
    """What follows the ends of a link is its weight, unless it is a key."""
    is_word = _flags(pc.greater_equal(texts, "A"))
    is_word[is_word] = ~_flags(pc.is_in(pc.ascii_lower(texts.filter(is_word)), _NOT_FINITE))
    return ~is_word


def _spread(lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return for each item of some lists the number of its list, and its place in it."""
    rows = np.arange(len(lengths)).repeat(lengths)
    return rows, np.arange(len(rows)) - (lengths.cumsum() - lengths)[rows]


def _match(texts: pa.Array, pattern: str) -> np.ndarray:
    return _flags(pc.match_substring_regex(texts, pattern))


def _flags(flags: pa.Array) -> np.ndarray:
    return flags.to_numpy(zero_copy_only=False)
