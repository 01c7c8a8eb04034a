"""From what people type to nodes, and from nodes back to names.

Nodes and aliases are entries of one table, the nodes first, so an entry below the number of nodes
is that node.
"""

import operator
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, SupportsIndex, TypedDict
from uuid import UUID

import numpy as np

from sixhop.base.errors import InputError, UnknownNameError, did_you_mean
from sixhop.base.typedefs import Name
from sixhop.kernels.jit import entry_point
from sixhop.kernels.spans import Spans
from sixhop.kernels.store import names as kernels
from sixhop.kernels.store.names import MISSING, NameTable
from sixhop.store.columns.tags import Tags
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import LABEL
from sixhop.store.names.completion import Completer
from sixhop.store.names.strings import SUGGESTIONS, UNKNOWN, Strings, caseless
from sixhop.store.origin import SAMPLE_NOTE, Origin

if TYPE_CHECKING:
    import pyarrow as pa

AMBIGUOUS = -3  # Only from `Names.identify`.
SUGGESTIONS_BY_WORD = 3  # The other places are left for misspellings.
MANY_NAMES = 100
MAX_INT64_DIGITS = 18
# A server leaves out the last sentence, since it names an option.
REAL_ARTICLES = (
    "The sample has only a few articles. `sixhop get simplewiki` downloads a real Wikipedia."
    " To search one without a download, use --live en, or in Python `sixhop.Wiki`"
)
MAX_LISTED_MATCHES = 20
MAX_SUGGESTED_LENGTH = 1000


class Suggestion(TypedDict):
    """`redirect` is the alias that matched, if the name itself did not."""

    name: Name
    label: str | None
    redirect: str | None


class Names:
    def __init__(self, file: GraphFile) -> None:
        self._info = info = file.info
        self._file, self._nodes, self.are_integers = file, info.nodes, info.integer_names
        self.strings = Strings(file, "names", info.nodes + info.aliases)
        self.label_strings = (
            Strings(file, LABEL.section, info.nodes) if LABEL in info.columns else None
        )
        self.alias_nodes = file.array("aliases", np.uint32, info.aliases)
        slots = file.array("names.slots", np.uint32)
        if not len(slots):
            raise file.container.damaged("it has no name index")
        self._table = NameTable(self.strings.text, self.strings.offsets, slots)
        self.name: Callable[[int], Name] = (
            self.strings.integer if info.integer_names else self.strings.__getitem__
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Names, (self._file,)

    @cached_property
    def _find_one(self) -> Callable[[NameTable, bytes], int]:
        return entry_point(kernels.find_one, self._table, b"")

    @cached_property
    def _find(self) -> Callable[[NameTable, Spans, np.ndarray], None]:
        return entry_point(kernels.find, self._table, Spans.of([""]), np.empty(0, np.uint32))

    @cached_property
    def _completer(self) -> Completer:
        return Completer(self._lists(), self._nodes, self.alias_nodes)

    def of(self, nodes: np.ndarray) -> list[Name]:
        """Return many names, several times as fast as `name` would."""
        if len(nodes) < MANY_NAMES:
            return [*map(self.name, nodes.tolist())]
        names = self._typed(self.strings.take(nodes))
        values = names.to_numpy(zero_copy_only=False).tolist()
        return [*map(int, values)] if self.are_integers and names.type != "int64" else values

    def as_text(self) -> "pa.Array":
        """Return the names of all nodes, as they are stored."""
        return self.strings.as_arrow(self._nodes)

    def as_arrow(self) -> "pa.Array":
        """Return the names of all nodes, as integers if they are that and fit in 64 bits."""
        return self._typed(self.as_text())

    def _typed(self, strings: "pa.Array") -> "pa.Array":
        import pyarrow.compute as pc

        fit = self.are_integers and pc.max(pc.binary_length(strings)).as_py() <= MAX_INT64_DIGITS
        return strings.cast("int64") if fit else strings

    def node(self, name: Name) -> int:
        """Return the node that a name means, or raise UnknownNameError."""
        entry = self.entry(name)
        return entry if entry < self._nodes else self._node_of(entry)

    def entry(self, name: Name) -> int:
        text = name if type(name) is str else str(name) if type(name) is int else as_text(name)
        entry = self._find_one(self._table, text.encode("utf-8", "surrogatepass"))
        if entry != MISSING:
            return entry
        matches = self._matches(text)
        if len(matches) != 1:
            options = [str(self.name(entry)) for entry in matches]
            raise unknown_name(self._info.origin, text, options, self.similar)
        return matches[0]

    def exact_node(self, name: str) -> int:
        """Return the node with just this name or alias, or UNKNOWN."""
        entry = self._find_one(self._table, name.encode("utf-8", "surrogatepass"))
        return UNKNOWN if entry == MISSING else self._node_of(entry)

    def exact_entries(self, names: Spans) -> np.ndarray:
        """Return the entry that is spelt just like each name, or UNKNOWN."""
        entries = np.empty(names.size, np.uint32)
        kernels.find(self._table, names, entries)
        return np.where(entries == MISSING, UNKNOWN, entries.astype(np.int64))

    def known_node(self, name: str) -> int:
        """Return the node that a name means, or UNKNOWN, without working out suggestions."""
        node = self.exact_node(name)
        return max(self._identify(name), UNKNOWN) if node == UNKNOWN else node

    def nodes(self, names: Spans) -> np.ndarray:
        """Return the node of each name, or UNKNOWN."""
        return self.identify(names).clip(min=UNKNOWN)

    def identify(self, names: Spans) -> np.ndarray:
        """Return the node of each name, UNKNOWN if it has none, or AMBIGUOUS if it has several."""
        entries = np.empty(names.size, np.uint32)
        self._find(self._table, Spans.within(*names), entries)
        nodes = entries.astype(np.int64)
        if entries.max(initial=0) < self._nodes:
            return nodes
        aliases = (entries >= self._nodes) & (entries != MISSING)
        alias_nodes = self.alias_nodes[nodes[aliases] - self._nodes]
        nodes[aliases] = np.minimum(alias_nodes, self._nodes - 1)
        inexact = entries == MISSING
        spellings = names.take(inexact).strings()
        node_of = {spelling: self._identify(spelling) for spelling in set(spellings)}
        nodes[inexact] = [node_of[spelling] for spelling in spellings]
        return nodes

    def redirect(self, name: Name) -> str | None:
        """Return the alias through which a name reaches its node, if any."""
        entry = self.entry(name) if len(self.alias_nodes) else 0
        return self.strings[entry] if entry >= self._nodes else None

    def labels(self, names: Iterable[Name]) -> dict[Name, str]:
        distinct = dict.fromkeys(names if self.label_strings else ())
        return {name: label for name in distinct if (label := self.label(self.node(name)))}

    def label(self, node: int) -> str | None:
        return (self.label_strings[node] or None) if self.label_strings else None

    def suggest(self, prefix: str, limit: int, typed_first: bool) -> list[tuple[int, Suggestion]]:
        """Return nodes with a name, alias or label that starts so, the most linked first.

        Each comes after its rank, which is its number. With `typed_first`, for a search box, the
        rank is -1 if the prefix is its name, and a later word of a name or label may match too.
        """
        found = self._completer.complete(prefix, limit, typed_first and len(prefix) > 1)
        typed = self.exact_node(prefix) if typed_first else UNKNOWN
        if typed != UNKNOWN:
            found = {typed: found.get(typed, typed)} | found
        return [
            (
                -1 if node == typed else node,
                {
                    "name": self.name(node),
                    "label": self.label(node),
                    "redirect": None if entry == node else self.strings[entry],
                },
            )
            for node, entry in [*found.items()][:limit]
        ]

    def _identify(self, text: str) -> int:
        matches = self._matches(text)
        if len(matches) == 1:
            return self._node_of(matches[0])
        return AMBIGUOUS if matches else UNKNOWN

    def _node_of(self, entry: int) -> int:
        if entry < self._nodes:
            return entry
        return min(self.alias_nodes.item(entry - self._nodes), self._nodes - 1)

    def _lists(self) -> list[Strings]:
        return [self.strings, self.label_strings] if self.label_strings else [self.strings]

    def _normal_form(self, text: str) -> str:
        site = self._info.origin.site
        return site.typed_title(text) if site else unicodedata.normalize("NFC", text.strip())

    def _matches(self, text: str) -> list[int]:
        """Return one entry for each node that matches at the first step where any does."""
        normal = self._normal_form(text)
        for spelling in (text, unicodedata.normalize("NFC", text), normal):
            entry = self._find_one(self._table, spelling.encode("utf-8", "surrogatepass"))
            if entry != MISSING:
                return [entry]
        if not normal:
            return []
        near = [(e, strings[e]) for strings in self._lists() for e in strings.folding_to(normal)]
        exact = [entry for entry, found in near if unicodedata.normalize("NFC", found) == normal]
        any_case = [entry for entry, found in near if caseless(found) == caseless(normal)]
        if not any_case and self._info.modes:
            return self._on_side(normal, self._info.modes)
        # Walking down, a node's own entry comes after its aliases and replaces them.
        by_node = {self._node_of(entry): entry for entry in sorted(exact or any_case, reverse=True)}
        return sorted(by_node.values())

    def _on_side(self, text: str, sides: tuple[str, str]) -> list[int]:
        """In a two-mode graph, `SIDE:name` picks a side even where the other lacks that name."""
        side, _, name = text.partition(":")
        if side not in sides or name.partition(":")[0] in sides:
            return []
        tags = Tags(self._file)
        return [entry for entry in self._matches(name) if side in tags.of(self._node_of(entry))]

    def similar(self, text: str) -> list[str]:
        """Return the names, aliases and labels that an unknown name may have been meant for."""
        self._file.container.read_ahead()
        text = self._normal_form(text)
        lists = self._lists()[self.are_integers :] if text else []
        spellings: dict[int, str] = {}
        for search in (
            lambda strings: islice(strings.folding_to(text), SUGGESTIONS),
            lambda strings: strings.with_words(text)[:SUGGESTIONS_BY_WORD].tolist(),
            lambda strings: strings.resembling(text),
            lambda strings: map(
                strings.in_range, np.sort(strings.starting_with(text))[:SUGGESTIONS]
            ),
        ):
            for strings in lists:
                for entry in search(strings):
                    spellings.setdefault(self._node_of(entry), strings[entry])
        return list(dict.fromkeys(spellings.values()))[:SUGGESTIONS]


def unknown_name(
    origin: Origin, text: str, matches: list[str], suggest: Callable[[str], list[str]]
) -> UnknownNameError:
    """Describe a name that matches several nodes, or none."""
    noun = "article" if origin.site else "node"
    if matches:
        options = matches[:MAX_LISTED_MATCHES]
        more = ", ..." if len(matches) > len(options) else ""
        problem = f"{text!r} matches {len(matches)} {noun}s. Choose one: "
        message = problem + ", ".join(map(repr, options)) + more
        return UnknownNameError(message, matches, text, ambiguous=True)
    if len(text) > MAX_SUGGESTED_LENGTH:
        return UnknownNameError(f"No {noun} has a name of {len(text):,} characters")
    objection = origin.site and origin.site.objection(text)
    options = [] if objection and "://" in text else suggest(text)
    reason = f": {objection}" if objection else ""
    message = f"No {noun} named {text!r} in {origin}{reason}{did_you_mean(options)}"
    if origin.note == SAMPLE_NOTE:
        message += f"{'' if options else '.'} {REAL_ARTICLES}"
    return UnknownNameError(message, options, text)


def as_text(name: SupportsIndex | str | UUID) -> str:
    try:
        return str(name if isinstance(name, str | UUID) else operator.index(name))
    except TypeError:
        raise InputError(f"A name is a string or an integer, not {name!r}") from None
