"""Work out which nodes a set of rules bans, over any backend's way of selecting nodes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Generic, TypeVar

import numpy as np

from sixhop.errors import InputError
from sixhop.mediawiki import kinds
from sixhop.query.features import Feature, Limited, require
from sixhop.query.rules import Header, Rules
from sixhop.store.names import Names
from sixhop.threads import CORES, ordered_map
from sixhop.typedefs import Name

if TYPE_CHECKING:
    import pyarrow as pa

MATCH_BATCH = 1 << 18
REMEMBERED_RULES = 16
FLAGS = {re.IGNORECASE: "i", re.MULTILINE: "m", re.DOTALL: "s", re.VERBOSE: "x"}

Selection = TypeVar("Selection")


class Selector(ABC, Generic[Selection]):
    """Picks out nodes: as a list where all are known, and otherwise as a test for those met."""

    def __init__(self, backend: Limited) -> None:
        self._backend = backend

    def selections(self, rules: Rules) -> Iterator[Selection]:
        """Yield what each of the rules bans."""
        names, patterns = split_avoided(rules, self.exists)
        if names:
            yield self.named(names)
        for typed, pattern in patterns.items():
            yield self.matching(pattern, typed)
        for kind in rules.no:
            if kind != kinds.MAIN_PAGE:
                require(self._backend, Feature(kind))
            yield self.of_kind(kind)
        if rules.hubs:
            require(self._backend, Feature.HUBS)
            yield self.hubs(rules.links, rules.hubs)

    def of_kind(self, kind: str) -> Selection:
        if kind == kinds.DISAMBIGUATION:
            return self.disambiguation_pages()
        return self.titled(kinds.pattern(kind, self._backend.origin.site))

    @abstractmethod
    def exists(self, name: str) -> bool: ...

    @abstractmethod
    def named(self, names: Sequence[Name]) -> Selection: ...

    @abstractmethod
    def titled(self, pattern: str) -> Selection:
        """Select the nodes in whose name the pattern is found."""

    def matching(self, pattern: str, typed: str) -> Selection:
        """Select the nodes in whose name or label a user's pattern is found."""
        return self.titled(pattern)

    def disambiguation_pages(self) -> Selection:
        raise NotImplementedError

    def hubs(self, link_set: str | None, count: int) -> Selection:
        raise NotImplementedError


class ListSelector(Selector[np.ndarray]):
    """For a backend that can go through all its nodes: a graph file, or shards."""

    def __init__(self, backend: Limited) -> None:
        super().__init__(backend)
        # Finding a kind means reading every title, and rules mostly differ in single bans.
        self._titled = cache(partial(self.scan, labels=False))

    def banned(self, rules: Rules) -> np.ndarray:
        """Return the banned nodes in order."""
        nodes = np.concatenate([np.empty(0, np.int64), *self.selections(rules)])
        nodes.sort()  # Many times quicker than `np.unique`, which hashes.
        return nodes[np.diff(nodes, prepend=-1) != 0]

    def titled(self, pattern: str) -> np.ndarray:
        return self._titled(pattern)

    def matching(self, pattern: str, typed: str) -> np.ndarray:
        if not len(nodes := self.scan(pattern, labels=True)):
            raise InputError(
                f"The pattern {typed!r} matches nothing in {self._backend.origin.name}"
            )
        return nodes

    @abstractmethod
    def scan(self, pattern: str, labels: bool) -> np.ndarray:
        """Return the nodes in whose name, or with `labels` also label, the pattern is found."""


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


def scan_names(names: Names, pattern: str, labels: bool) -> np.ndarray:
    """Do `ListSelector.scan` on the names of a file or of one shard."""
    import pyarrow.compute as pc

    from sixhop.store.conversions import node_strings

    def search(titles: "pa.Array") -> np.ndarray:
        starts = range(0, len(titles) or 1, MATCH_BATCH)  # A shard may have no nodes.
        batches = (titles[start : start + MATCH_BATCH] for start in starts)
        return np.concatenate([*ordered_map(partial(matching, pattern=pattern), batches, CORES)])

    found = search(node_strings(names))
    if labels and names.label_strings:
        texts = names.label_strings.as_arrow()
        found |= search(texts) & (pc.binary_length(texts).to_numpy() > 0)
    return np.flatnonzero(found)
