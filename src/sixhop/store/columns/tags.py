"""The tags of a graph file: which a node has, which nodes have one, and which lie under another.

Tags are numbered in the order of their folded names.
"""

import re
import unicodedata

import numpy as np

from sixhop.base.errors import InputError
from sixhop.kernels.search.links import count_neighbours
from sixhop.kernels.spans import indices
from sixhop.kernels.store.lists import list_members
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import TAGS, Column
from sixhop.store.links.link_set import map_lists
from sixhop.store.names.strings import SUGGESTIONS, UNKNOWN, Strings, caseless
from sixhop.store.sets import distinct

Numbers = np.ndarray | list[int]


def not_a_tag(tag: str, node: str, side: str) -> InputError:
    """A two-mode graph records each node's side as a tag, so no other node may have that one."""
    return InputError(
        f"{node!r} cannot have the tag {tag!r}. That is the name of a side of this graph, and the"
        f" node is of the other, {side!r}. Give the tag another name"
    )


class Lists:
    """For each of `owners` things, a sorted list of numbers below `bound`."""

    def __init__(self, file: GraphFile, prefix: str, owners: int, bound: int) -> None:
        self._packed, self._last = map_lists(file, prefix, owners), bound - 1

    def lengths(self, owners: Numbers) -> np.ndarray:
        lengths = np.zeros(len(owners), np.int64)
        if self._last >= 0:
            count_neighbours(self._packed, indices(owners), lengths)
        return lengths

    def of(self, owners: Numbers) -> np.ndarray:
        """Return the owners' lists, one after another."""
        members = np.empty(self.lengths(owners).sum(), np.int64)
        if len(members):
            list_members(self._packed, indices(owners), self._last, members)
        return members


class Tags:
    def __init__(self, file: GraphFile, column: Column = TAGS) -> None:
        if column not in file.info.columns:
            raise InputError(f"{file.info.origin.name} has no tags")
        self._file, self._column, prefix, nodes = file, column, column.section, file.info.nodes
        self.hidden = file.array(f"{prefix}.hidden", np.uint8) != 0
        count = len(self.hidden)
        self.names = Strings(file, f"{prefix}.names", count)
        self.by_node = Lists(file, f"{prefix}.of", nodes, count)
        self.by_tag = Lists(file, f"{prefix}.members", count, nodes)
        self.subtags = Lists(file, f"{prefix}.subtags", count, count)

    def __reduce__(self) -> tuple[object, ...]:
        return Tags, (self._file, self._column)

    def __len__(self) -> int:
        return len(self.names)

    def of(self, node: int, hidden: bool = False) -> list[str]:
        """Return a node's tags in alphabetical order. With `hidden`, the hidden ones too."""
        tags = self.by_node.of([node]).tolist()
        return [self.names[tag] for tag in tags if hidden or not self.hidden[tag]]

    def find(self, name: str) -> int:
        """Return the tag with just this name, or UNKNOWN."""
        return next(
            (tag for tag in self.names.folding_to(name) if self.names[tag] == name), UNKNOWN
        )

    def spellings(self, text: str) -> list[int]:
        """Return the tags that a user means by this text: those that have it in any case."""
        found = {
            tag
            for form in (text, self.normal_form(text))
            for tag in self.names.folding_to(form)
            if caseless(self.names[tag]) == caseless(form)
        }
        return sorted(found)

    def members(self, tags: list[int], depth: int = 0) -> np.ndarray:
        """Return in order the nodes with any of the tags, or with one up to `depth` levels down."""
        all_tags = self._with_subtags(tags, depth)
        nodes = self.by_tag.of(all_tags)
        if len(all_tags) == 1:
            return nodes
        is_member = np.zeros(self._file.info.nodes, bool)
        is_member[nodes] = True
        return np.flatnonzero(is_member)

    def complete(self, prefix: str, limit: int) -> list[tuple[str, int]]:
        """Return the largest tags that start so and are not hidden, with their numbers of nodes.

        If none starts so, a later word may.
        """
        normal = self.normal_form(prefix)
        tags = self._visible(self.names.starting_with(prefix))
        if not len(tags):
            tags = self._visible(self.names.starting_with(normal))
        if not len(tags):
            literal = re.escape(normal.encode(errors="replace").decode())
            tags = self._visible(self.names.matching(rf"(?i)[^\pL\pN]{literal}"))
        sizes = self.by_tag.lengths(tags)
        keys = -sizes * len(self) + tags
        if 0 < limit < len(keys):
            keys = np.partition(keys, limit)
        largest = (divmod(key, len(self)) for key in sorted(keys[: max(limit, 0)].tolist()))
        return [(self.names[tag], -size) for size, tag in largest]

    def similar(self, text: str) -> list[str]:
        """Return the tags that an unknown name may have been meant for."""
        text = self.normal_form(text)
        alike = [self.names[tag] for tag in self.names.resembling(text)[:SUGGESTIONS]]
        longer = [name for name, _ in self.complete(text, SUGGESTIONS)]
        # Tags may be paths, as subject.Science.Biology is. A pattern takes all under one.
        stems = (re.match(rf"(?i){re.escape(text)}[./>]", name) for name in longer)
        patterns = [f"{stem[0]}*" for stem in stems if stem]
        return [*dict.fromkeys(patterns + alike + longer)][:SUGGESTIONS]

    def _visible(self, tags: np.ndarray) -> np.ndarray:
        tags = tags.clip(0, max(len(self) - 1, 0))
        return tags[~self.hidden[tags]]

    def _with_subtags(self, tags: list[int], depth: int) -> np.ndarray:
        level = np.unique(indices(tags))
        if len(level) and not 0 <= level[0] <= level[-1] < len(self):
            raise IndexError(f"No such tags: {tags}")
        levels, is_reached = [level], np.zeros(len(self), bool)
        while len(level) and len(levels) <= depth:
            is_reached[level] = True
            below = self.subtags.of(level)
            level = distinct(below[~is_reached[below]])
            levels.append(level)
        return np.concatenate(levels)

    def normal_form(self, text: str) -> str:
        """On a wiki, a category may be written with its namespace, and as in a URL."""
        site = self._file.info.origin.site
        if not site:
            return unicodedata.normalize("NFC", text.strip())
        title = site.typed_title(text)
        return title.partition(":")[2].strip() if site.is_category(title) else title
