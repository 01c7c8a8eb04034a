"""Read XML of any size as a series of small trees, whose elements are picked many at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np
import pyarrow as pa

from sixhop.base import streams
from sixhop.base.threads import ordered_map
from sixhop.importers.formats.text import Text, pieces
from sixhop.kernels.formats import xml as kernels
from sixhop.kernels.formats.xml import MAX_DEPTH, NO_PARENT, Elements, Fields
from sixhop.kernels.parse.cursor import word
from sixhop.tables.text import count_lines

MAX_ELEMENT_BYTES = 64 << 20
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["'](?!(?i:utf))([\w.-]+)""")
_PROBLEMS = {
    kernels.UNFINISHED: "it is cut off",
    kernels.BAD_TAG: "a tag is malformed or out of place",
    kernels.BAD_END: "an end tag does not match its start",
    kernels.BAD_ENTITY: "it has an & that starts none of XML's own entities. Write it as &amp;",
    kernels.DECLARATIONS: "its DOCTYPE declares entities or defaults, which are not read",
    kernels.TOO_DEEP: f"it nests more than {MAX_DEPTH:,} elements deep",
}


class Tree:
    """Elements are numbered in the order of the file, from the root's 0.

    The first `repeated` are those that were still open at the end of the tree before.
    """

    def __init__(self, elements: Elements, fields: Fields, repeated: int) -> None:
        self.parents, self.repeated = elements.parents, repeated
        self._names, self._fields = elements.names, fields
        self._values = pieces(fields.text, fields.offsets)

    def named(self, name: str) -> np.ndarray:
        return np.flatnonzero(self._names == _hash(name))

    def children(self, parents: np.ndarray | Sequence[int], name: str) -> np.ndarray:
        if not len(parents) or not len(found := self.named(name)):
            return np.empty(0, np.int64)
        return found[np.isin(self.parents[found], parents, kind="table")]

    def new(self, elements: np.ndarray) -> np.ndarray:
        return elements[elements >= self.repeated]

    def get(self, elements: np.ndarray, attribute: str | None = None) -> pa.Array:
        """Return an attribute of each element, or else its text, with nulls where it has none."""
        key = _hash(attribute) if attribute else kernels.TEXT
        if not len(elements) or not len(fields := np.flatnonzero(self._fields.keys == key)):
            return pa.nulls(len(elements), pa.large_string())
        if np.array_equal(self._fields.owners[fields], elements):
            return self._values.take(fields)
        field_of = np.full(len(self._names), -1)
        field_of[self._fields.owners[fields]] = fields
        fields = field_of[elements]
        return self._values.take(pa.array(fields, mask=fields < 0))

    def records(self, elements: np.ndarray, *attributes: str | None) -> Iterator[tuple[str, ...]]:
        columns = (self.get(elements, each).fill_null("").to_pylist() for each in attributes)
        return zip(*columns, strict=True)

    def enclosing(self, elements: np.ndarray, among: np.ndarray) -> np.ndarray:
        """Return the nearest ancestor of each element that is `among` these, or else the root."""
        found = self.parents[elements].clip(0)
        is_end = np.zeros(len(self._names), bool)
        is_end[among] = is_end[0] = True
        rising = np.arange(len(found))
        while len(rising := rising[~is_end[found[rising]]]):
            found[rising] = self.parents[found[rising]]
        return found


def for_each_tree(text: Text, items: Sequence[str], read: Callable[[Tree], None]) -> None:
    """Each tree is read on another thread, while the next is cut."""
    for _ in ordered_map(read, _trees(text, items), threads=1):
        pass


def _trees(text: Text, items: Sequence[str]) -> Iterator[Tree]:
    """Each tree ends before an element named in `items`, and the next starts with its ancestors."""
    declared = _DECLARED_ENCODING.match(streams.head(text.path))
    if declared and text.encoding == "utf-8":
        text = replace(text, encoding=declared[1].decode())
    opening, rest, repeated, line = b"", b"", 0, 1
    for block in chain(text.blocks(b">"), [b""]):
        xml = opening + rest + (block.replace(b"\r\n", b"\n") if b"\r" in block else block)
        outcome, position, elements, fields = _split(xml)
        if outcome > kernels.UNFINISHED or (outcome and not block):
            raise text.error(_PROBLEMS[outcome], line + count_lines(xml, len(opening), position))
        if not block:
            yield Tree(elements, fields, repeated)
            return
        cuts = np.flatnonzero(np.isin(elements.names, [*map(_hash, items)]))
        if not len(cuts) or (last := int(cuts[-1])) <= repeated:
            if len(xml) > MAX_ELEMENT_BYTES:
                raise text.error(f"an element is over {MAX_ELEMENT_BYTES >> 20} MB long", line)
            rest = xml[len(opening) :]
            continue
        kept = int(np.searchsorted(fields.owners, last))
        yield Tree(*_first(elements, last, fields, kept), repeated)
        line += count_lines(xml, len(opening), elements.starts[last])
        rest, tags = xml[elements.starts[last] :], []
        while (last := elements.parents[last]) != NO_PARENT:
            tags.append(xml[elements.starts[last] : elements.ends[last]])
        opening, repeated = b"".join(reversed(tags)), len(tags)


def _split(xml: bytes) -> tuple[int, int, Elements, Fields]:
    room = np.empty((7, len(xml) // kernels.SHORTEST + 2), np.int64)
    elements = Elements(*room[:4])
    fields = Fields(room[4], room[5], room[6], np.empty(len(xml), np.uint8))
    outcome, position, count, filled = kernels.split_elements(word(xml), elements, fields)
    return outcome, position, *_first(elements, count, fields, filled)


def _first(elements: Elements, count: int, fields: Fields, filled: int) -> tuple[Elements, Fields]:
    keys, owners, offsets = fields.keys[:filled], fields.owners[:filled], fields.offsets
    fields = Fields(keys, owners, offsets[: filled + 1], fields.text)
    return Elements(*(each[:count] for each in elements)), fields


@cache
def _hash(name: str) -> int:
    return kernels.hash_name(word(name.encode()), 0, False)[1]
