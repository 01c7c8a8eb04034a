"""One shard, mapped on a worker, and what the coordinator may ask of it."""

import mmap
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from sixhop.base.errors import GraphFileError
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.typedefs import Name
from sixhop.cluster.manifest import ShardLayout, stamp_of
from sixhop.cluster.shard_writer import section
from sixhop.kernels.search import shard_links
from sixhop.kernels.search.links import Directions, count_neighbours
from sixhop.kernels.search.shard_links import Questions, Rows
from sixhop.query.bans import biggest_hubs, scan_names, tagged_nodes
from sixhop.store.columns.tags import Tags
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import DESCRIPTION, Column
from sixhop.store.links.link_set import packed_lists
from sixhop.store.names.index import Names, Suggestion
from sixhop.store.names.strings import UNKNOWN, Strings

EXACT, NORMAL_FORM, LABEL, ANY_CASE = range(4)
Numbers = TypeVar("Numbers", int, np.ndarray)


class Match(NamedTuple):
    """What a typed name may mean. Over all shards, only the matches of the lowest `step` count."""

    step: int
    id: int
    name: Name
    label: str | None
    alias: str | None


class Expansion(NamedTuple):
    link_set: str
    distinct: bool
    questions: Questions
    rows: Rows


class Shard(Names):
    """A shard stores its names as a graph file does. Its public methods speak in ids."""

    def __init__(self, layout: ShardLayout, number: int, path: Path) -> None:
        with path.open("rb") as opened:
            file = GraphFile(opened, layout.shard(number))
        stamp = stamp_of(file)
        if (stamp["graph"], stamp.get("number")) != (layout.graph, number):
            raise GraphFileError(
                f"{layout.shard(number)} is not shard {number} of the graph in its folder's"
                " manifest. Copy the whole folder again, or run `sixhop shard` again"
            )
        file.container.verify()
        super().__init__(file)
        self.release_pages()
        self._layout, self._number = layout, number
        self._bands = {
            name: [self._directions(name, band) for band in range(stamp["bands"])]
            for name in file.info.link_sets
        }

    def release_pages(self) -> None:
        """Leave what was read to the page cache. Dask counts mapped pages against a worker."""
        if hasattr(mmap, "MADV_DONTNEED"):
            self._file.container.data.madvise(mmap.MADV_DONTNEED)

    def check(self) -> None:
        """Opening has checked everything."""

    def expand(self, task: Expansion) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Return for each band the rows that have neighbours, where theirs end, and the ids."""
        link_set, distinct, questions, rows = task
        if rows.nodes.max() >= self._nodes:
            raise self._file.container.damaged("another shard links to a node that it lacks")
        replies, hints = [], np.full(shard_links.HINTS, 0xFF, np.uint8)
        for band, directions in enumerate(self._bands[link_set]):
            total, most = shard_links.measure(directions, questions, rows)
            slots = np.zeros(2 << most.bit_length() if distinct else 0, np.int64)
            found, ends = np.empty(total, np.int64), np.empty(len(rows.nodes), np.int64)
            base = band << self._layout.band_bits
            shard_links.expand(directions, base, questions, rows, hints, slots, found, ends)
            filled, ids = np.flatnonzero(np.diff(ends, prepend=0)), found[: ends[-1]]
            replies.append((filled, ends[filled], ids if base else ids.astype(np.uint32)))
        return replies

    def look_up(self, texts: Sequence[str], exact: bool) -> list[tuple[str, Match]]:
        if exact:
            texts = [text for text in texts if self.exact_node(text) != UNKNOWN]
        return [(text, self._match(text, e)) for text in texts for e in self._matches(text)]

    def starting_with(
        self, prefix: str, limit: int, typed_first: bool
    ) -> list[tuple[int, Suggestion]]:
        return [(self._id(rank), found) for rank, found in self.suggest(prefix, limit, typed_first)]

    def describe(self, ids: Sequence[int]) -> dict[int, tuple[Name, str | None]]:
        nodes = (id_ // self._layout.parts for id_ in ids)
        return {self._id(node): (self.name(node), self.label(node)) for node in nodes}

    def scan(self, pattern: str, typed: bool) -> np.ndarray:
        return self._id(scan_names(self, pattern, typed))

    def flagged(self, column: Column) -> np.ndarray:
        return self._id(self._file.flagged(column))

    def hubs(self, link_set: str, count: int) -> list[tuple[int, str, int]]:
        """Return the most linked nodes, each after what ranks it: its links negated, and name."""
        nodes, bands = np.arange(self._nodes), self._bands[link_set]
        by_band = np.empty((len(bands), self._nodes), np.int64)
        for directions, row in zip(bands, by_band, strict=True):
            count_neighbours(directions[BACKWARD], nodes, row)
        degrees = by_band.sum(axis=0)
        hubs = biggest_hubs(self, degrees, count).tolist()
        return [(-int(degrees[node]), self.strings[node], self._id(node)) for node in hubs]

    @cached_property
    def _tags(self) -> Tags:
        return Tags(self._file)

    def description(self, node: int) -> str | None:
        if DESCRIPTION not in self._file.info.columns:
            return None
        return Strings(self._file, DESCRIPTION.section, self._nodes)[node]

    def tags_of(self, node: int) -> list[str]:
        return self._tags.of(node)

    def tagged(self, tags: Sequence[str], depth: int) -> np.ndarray:
        return self._id(tagged_nodes(self._file.info.origin, self._tags, tags, depth))

    def tag_sizes(self, tags: Sequence[str]) -> np.ndarray:
        """Every shard knows all the tags of its graph."""
        return self._tags.by_tag.lengths([*map(self._tags.find, tags)])

    def largest_tags(self, prefix: str, limit: int) -> list[tuple[str, int]]:
        return self._tags.complete(prefix, limit)

    def _id(self, nodes: Numbers) -> Numbers:
        return nodes * self._layout.parts + self._number

    def _match(self, text: str, entry: int) -> Match:
        node, spelling = self._node_of(entry), self.strings[entry]
        label, step = self.label(node), EXACT
        if spelling != text:
            normal = self._normal_form(text)
            step = NORMAL_FORM if spelling == normal else LABEL if label == normal else ANY_CASE
        alias = spelling if entry != node else None
        return Match(step, self._id(node), self.name(node), label, alias)

    def _directions(self, link_set: str, band: int) -> Directions:
        outward, inward = (section(link_set, side, band) for side in (FORWARD, BACKWARD))
        return packed_lists(self._file, outward, inward)
