"""Work out which nodes a set of rules bans."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from sixhop.errors import InputError
from sixhop.kernels.search.links import BACKWARD
from sixhop.mediawiki import kinds
from sixhop.query.rules import Header, Rules
from sixhop.store.graph_file import GraphFile
from sixhop.store.link_set import LinkSet
from sixhop.store.names import UNKNOWN, Name, Names
from sixhop.store.origin import Origin
from sixhop.store.ranking import top
from sixhop.threads import CORES, ordered_map

if TYPE_CHECKING:
    import pyarrow as pa

MATCH_BATCH = 1 << 18
FLAGS = {re.IGNORECASE: "i", re.MULTILINE: "m", re.DOTALL: "s", re.VERBOSE: "x"}


class Bans(ABC):
    """For a source that can go through all its nodes: a graph file, or shards."""

    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        # Finding a kind means reading every title, and rules mostly differ in single bans.
        self.of_kind = cache(self._of_kind)

    def nodes(self, rules: Rules, link_set: str) -> np.ndarray:
        """Return the banned nodes in order."""
        avoided, patterns = split_avoided(rules, self._exists)
        parts = [np.array(self._named(avoided), np.int64)]
        for typed, pattern in patterns.items():
            parts.append(self._matching(pattern, labels=True))
            if not len(parts[-1]):
                raise InputError(f"The pattern {typed!r} matches nothing in {self._origin.name}")
        parts += map(self.of_kind, rules.no)
        if rules.hubs:
            parts.append(np.array(self._hubs(link_set, rules.hubs), np.int64))
        nodes = np.sort(np.concatenate(parts))  # Many times quicker than `np.unique`, which hashes.
        return nodes[np.diff(nodes, prepend=-1) != 0]

    def _of_kind(self, kind: str) -> np.ndarray:
        if kind != kinds.DISAMBIGUATION:
            return self._matching(kinds.pattern(kind, self._origin.site))
        if not len(pages := self._disambiguation_pages()):
            raise InputError(
                f"{self._origin.name} marks no disambiguation pages. Import it with the page_props"
                " table, or give --avoid a pattern such as '* (disambiguation)'"
            )
        return pages

    @abstractmethod
    def _exists(self, name: str) -> bool: ...

    @abstractmethod
    def _named(self, names: Sequence[Name]) -> list[int]: ...

    @abstractmethod
    def _matching(self, pattern: str, labels: bool = False) -> np.ndarray: ...

    @abstractmethod
    def _disambiguation_pages(self) -> np.ndarray: ...

    @abstractmethod
    def _hubs(self, link_set: str, count: int) -> list[int]: ...


class FileBans(Bans):
    def __init__(self, file: GraphFile, names: Names) -> None:
        super().__init__(file.info.origin)
        self._file, self._names = file, names

    def _exists(self, name: str) -> bool:
        return self._names.known_node(name) != UNKNOWN

    def _named(self, names: Sequence[Name]) -> list[int]:
        return [*map(self._names.node, names)]

    def _of_kind(self, kind: str) -> np.ndarray:
        if kind != kinds.MAIN_PAGE:
            return super()._of_kind(kind)
        title = kinds.main_page(self._origin.site)  # One lookup, where a pattern reads every title.
        node = self._names.exact_node(title)
        return np.array(
            [node] if node != UNKNOWN and self._names.strings[node] == title else [], np.int64
        )

    def _matching(self, pattern: str, labels: bool = False) -> np.ndarray:
        return nodes_matching(self._file, pattern, labels)

    def _disambiguation_pages(self) -> np.ndarray:
        return self._file.disambiguation_pages()

    def _hubs(self, link_set: str, count: int) -> list[int]:
        return top(LinkSet(self._file, link_set).degrees(BACKWARD), count)


def split_avoided(rules: Rules, exists: Callable[[str], bool]) -> tuple[list[Name], dict[str, str]]:
    """Return the names, and an expression for each pattern. `M*A*S*H` is a name if it exists."""
    names: list[Name] = []
    patterns = {}
    for item in rules.avoid:
        if isinstance(item, Header):
            if not item.text.islower() and exists(item.text):
                raise InputError(
                    f"The first line of {item.file}, {item.text!r}, could be a header or a page."
                    " Remove it if it is a header; move it down to ban it"
                )
        elif isinstance(item, re.Pattern):
            flags = "".join(f"(?{letter})" for flag, letter in FLAGS.items() if item.flags & flag)
            patterns[item.pattern] = flags + item.pattern
        elif isinstance(item, str) and "*" in item and not exists(item):
            parts = (re.escape(part).replace("_", "[_ ]") for part in item.split("*"))
            patterns[item] = f"(?is)^{'.*'.join(parts)}$"
        else:
            names.append(item)
    return names, patterns


def matching(titles: "pa.Array", pattern: str) -> np.ndarray:
    """Search with RE2, which takes linear time whatever the pattern, and frees the GIL."""
    import pyarrow as pa
    import pyarrow.compute as pc

    try:
        return pc.match_substring_regex(titles, pattern).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid as error:
        raise InputError(f"The pattern {pattern!r} cannot be used: {error}") from None


def nodes_matching(file: GraphFile, pattern: str, labels: bool) -> np.ndarray:
    """Return the nodes in whose name, or with `labels` also label, the pattern is found."""
    import pyarrow.compute as pc

    from sixhop.store.conversions import node_strings

    def search(titles: "pa.Array") -> np.ndarray:
        starts = range(0, len(titles) or 1, MATCH_BATCH)  # A shard may have no nodes.
        batches = (titles[start : start + MATCH_BATCH] for start in starts)
        return np.concatenate([*ordered_map(partial(matching, pattern=pattern), batches, CORES)])

    found = search(node_strings(file))
    if labels and file.has("labels.text"):
        texts = node_strings(file, "labels")
        found |= search(texts) & (pc.binary_length(texts).to_numpy() > 0)
    return np.flatnonzero(found)
