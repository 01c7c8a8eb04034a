"""Select nodes by name, pattern, kind or tag on any backend, and so work out what rules ban."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from heapq import nsmallest
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

import numpy as np

from sixhop.base.errors import InputError, UnknownNameError, did_you_mean
from sixhop.base.threads import CORES, ordered_map
from sixhop.base.top import top
from sixhop.base.typedefs import Name
from sixhop.mediawiki import kinds
from sixhop.query.features import Feature, Limited, require
from sixhop.query.rules import Header, Rules, needs
from sixhop.store.columns.tags import Tags
from sixhop.store.names.index import Names
from sixhop.store.origin import Origin

if TYPE_CHECKING:
    import pyarrow as pa

MATCH_BATCH = 1 << 18
REMEMBERED_RULES = 16
_UNICODE_CLASS = re.compile(r"\\[bBdDsSwW]")
FLAGS = {re.ASCII: "a", re.IGNORECASE: "i", re.MULTILINE: "m", re.DOTALL: "s", re.VERBOSE: "x"}

Picked = TypeVar("Picked")


class Selector(ABC, Generic[Picked]):
    """Picks out nodes: as a list where all are known, and otherwise as a test for those met."""

    def __init__(self, backend: Limited) -> None:
        self._backend = backend

    def selections(self, rules: Rules) -> Iterator[Picked]:
        """Yield what each of the rules bans. Refuse one that needs what the backend lacks."""
        for feature in needs(rules):
            require(self._backend, Feature(feature))
        names, patterns = split_avoided(rules, self.exists)
        if names:
            yield self.named(names)
        for typed, pattern in patterns.items():
            yield self.matching(pattern, typed)
        for kind in rules.no:
            yield self.of_kind(kind)
        if rules.hubs:
            yield self.hubs(rules.links, rules.hubs)
        if rules.avoid_tags:
            yield self.with_tags(rules.avoid_tags, rules.tag_depth)
        if rules.only_tags:
            yield self.all_but(self.with_tags(rules.only_tags, rules.tag_depth))

    def with_tags(self, tags: Sequence[str], depth: int) -> Picked:
        """Like `tagged`, for tags that a user gave."""
        require(self._backend, Feature.TAGS)
        self.check_tags(tags, depth)
        return self.tagged(tags, depth)

    def of_kind(self, kind: str) -> Picked:
        if kind == kinds.DISAMBIGUATION:
            return self.disambiguation_pages()
        return self.titled(kinds.pattern(kind, self._backend.origin.site))

    @abstractmethod
    def exists(self, name: str) -> bool: ...

    @abstractmethod
    def named(self, names: Sequence[Name]) -> Picked: ...

    @abstractmethod
    def titled(self, pattern: str) -> Picked:
        """Select the nodes in whose name the pattern is found."""

    @abstractmethod
    def matching(self, pattern: str, typed: str) -> Picked:
        """Select the nodes in whose name or label a user's pattern is found."""

    @abstractmethod
    def all_but(self, selection: Picked) -> Picked: ...

    def tagged(self, tags: Sequence[str], depth: int) -> Picked:
        """Select the nodes with any of the tags or their subtags. An unknown tag is an error."""
        raise NotImplementedError

    def check_tags(self, tags: Sequence[str], depth: int) -> None:
        """Refuse a tag that selects nothing, if finding that out costs little."""
        return

    def disambiguation_pages(self) -> Picked:
        raise NotImplementedError

    def hubs(self, link_set: str | None, count: int) -> Picked:
        raise NotImplementedError


class Listed(NamedTuple):
    """Some nodes, or with `but` all the others, which would take long to list."""

    nodes: np.ndarray
    but: bool = False

    @property
    def size(self) -> int:
        return len(self.nodes)

    def holds(self, nodes: np.ndarray) -> np.ndarray:
        return np.isin(nodes, self.nodes, invert=self.but)


class ListSelector(Selector[Listed]):
    """For a backend that can go through all its nodes: a graph file, or shards."""

    def __init__(self, backend: Limited) -> None:
        super().__init__(backend)
        # Finding a kind means reading every title, and rules mostly differ in single bans.
        self._titled = cache(partial(self.scan, typed=False))

    def all_but(self, selection: Listed) -> Listed:
        return Listed(selection.nodes, but=True)

    def titled(self, pattern: str) -> Listed:
        return Listed(self._titled(pattern))

    def matching(self, pattern: str, typed: str) -> Listed:
        if not len(nodes := self.scan(pattern, typed=True)):
            raise InputError(
                f"The pattern {typed!r} matches nothing in {self._backend.origin.name}"
            )
        return Listed(nodes)

    def check_tags(self, tags: Sequence[str], depth: int) -> None:
        for tag in tags:
            if not any(len(self.tagged([tag], levels).nodes) for levels in sorted({0, depth})):
                raise InputError(
                    f"In {self._backend.origin.name}, {tag!r} holds only subcategories"
                    f"{f' down to depth {depth}' * bool(depth)}. Take them in with --tag-depth"
                )

    @abstractmethod
    def scan(self, pattern: str, typed: bool) -> np.ndarray:
        """Return the nodes in whose name the pattern is found, or label if a user `typed` it."""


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
            patterns[item] = _as_expression(item)
        else:
            names.append(item)
    return names, patterns


def _as_expression(pattern: str) -> str:
    text = pattern.encode(errors="replace").decode()  # A terminal may give bytes that are no text.
    parts = (re.escape(part).replace("_", "[_ ]") for part in text.split("*"))
    return f"(?is)^{'.*'.join(parts)}$"


def matching(titles: "pa.Array", pattern: str, typed: bool) -> np.ndarray:
    r"""Search with RE2, which takes linear time whatever the pattern, and frees the GIL.

    To RE2, \w and its kin are ASCII. If a user `typed` one, Python decides on the other titles.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    try:
        found = pc.match_substring_regex(titles, pattern.removeprefix("(?a)"))
    except (pa.ArrowInvalid, UnicodeEncodeError) as error:
        raise InputError(f"The pattern {pattern!r} cannot be used: {error}") from None
    if typed and _UNICODE_CLASS.search(pattern):
        search, others = re.compile(pattern).search, pc.invert(pc.string_is_ascii(titles))
        decided = [search(title) is not None for title in titles.filter(others).to_pylist()]
        found = pc.replace_with_mask(found, others, pa.array(decided, pa.bool_()))
    return found.to_numpy(zero_copy_only=False)


def biggest_hubs(names: Names, degrees: np.ndarray, count: int) -> np.ndarray:
    """Return the most linked nodes. A tie goes by name, since numbers follow the input's order."""
    hubs = np.array(top(degrees, count), np.int64)
    if not len(hubs):
        return hubs
    above = hubs[degrees[hubs] > degrees[hubs[-1]]]
    tied = np.flatnonzero(degrees == degrees[hubs[-1]]).tolist()
    return np.append(above, nsmallest(len(hubs) - len(above), tied, names.strings.__getitem__))


def tagged_nodes(origin: Origin, index: Tags, tags: Sequence[str], depth: int) -> np.ndarray:
    """Do `Selector.tagged` on the tags of a file or of one shard. A tag may be a pattern."""
    if depth and origin.rendered and not index.subtags.lengths(np.arange(len(index))).any():
        raise InputError(
            f"{origin.name} has each page's categories, but not their subcategories."
            " A dump has those, and so has the live wiki"
        )
    numbers: list[int] = []
    for tag in tags:
        if spellings := index.spellings(tag):
            numbers += spellings
        elif "*" in tag and len(found := _tags_matching(index, tag)):
            numbers += found.tolist()
        else:
            raise unknown_tag(origin, tag, index.similar(tag))
    return index.members(numbers, depth)


def _tags_matching(index: Tags, pattern: str) -> np.ndarray:
    spellings = dict.fromkeys((pattern, index.normal_form(pattern)))
    return index.names.matching("|".join(map(_as_expression, spellings)))


def unknown_tag(origin: Origin, tag: str, similar: Sequence[str]) -> InputError:
    return UnknownNameError(
        f"No tag named {tag!r} in {origin}{did_you_mean(similar)}", similar, tag
    )


def scan_names(names: Names, pattern: str, typed: bool) -> np.ndarray:
    """Do `ListSelector.scan` on the names of a file or of one shard."""
    import pyarrow.compute as pc

    def search(titles: "pa.Array") -> np.ndarray:
        starts = range(0, len(titles) or 1, MATCH_BATCH)  # A shard may have no nodes.
        batches = (titles[start : start + MATCH_BATCH] for start in starts)
        return np.concatenate(
            [*ordered_map(partial(matching, pattern=pattern, typed=typed), batches, CORES)]
        )

    found = search(names.as_text())
    if typed and names.label_strings:
        texts = names.label_strings.as_arrow()
        found |= search(texts) & (pc.binary_length(texts).to_numpy() > 0)
    return np.flatnonzero(found)
