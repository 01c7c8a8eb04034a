"""What came and went between two graphs. Nodes are matched by name, a block of lists at a time."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pyarrow as pa

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.base.sides import FORWARD
from sixhop.base.typedefs import Json, Name
from sixhop.base.words import counted
from sixhop.compare.values import changed_rows
from sixhop.kernels.store.packing import LOW_HALF
from sixhop.kernels.store.patching import find_unmatched
from sixhop.query.results import Result
from sixhop.query.routes import distances_through
from sixhop.query.rules import Rules, checked
from sixhop.sources.graph import Graph, require_file
from sixhop.store.links.conversions import rows_behind
from sixhop.store.links.link_set import block_bounds
from sixhop.store.links.link_writer import ends_of
from sixhop.store.links.rows import Rows
from sixhop.store.names.interner import BATCH
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import Origin
from sixhop.store.sets import distinct
from sixhop.tables import PAIRS, TableOptions, name_column, of_titles, read_columns

ROWS = pa.schema({name: pa.large_string() for name in ("change", "source", "target")})
ROWS_WITH_VALUES = pa.schema({name: pa.large_string() for name in (*ROWS.names, "old", "new")})
LINK_CHANGED = "link changed"


@dataclass(frozen=True)
class Row:
    """`change` is "node added", "node removed", "link added", "link removed" or "link changed".

    For a changed link, `old` has the values of its rows that went, and `new` of those that came.
    """

    change: str
    source: str
    target: str | None
    old: list[Json] | None = None
    new: list[Json] | None = None


@dataclass(frozen=True)
class Difference(Result):
    """`examples` has the first few of each kind of change, those of the best-known nodes.

    `links_changed` counts the links that stayed, but with other rows or values. It is None unless
    both graphs keep rows.
    """

    old: Origin
    new: Origin
    nodes_added: int
    nodes_removed: int
    links_added: int
    links_removed: int
    examples: list[Row]
    links_changed: int | None = None


def diff(old: Graph, new: Graph, *, links: str | None = None, limit: int = 10) -> Difference:
    """Count the nodes and links that came and went, as `sixhop diff` does.

    - `links`: the link set to compare. By default it is the first that both graphs have.
    - `limit`: the most examples of each kind. `diff_rows` lists all changes.
    """
    came, went = _sides(old, new, links)
    removed = sum(map(len, went.links()))
    added = came.total - went.total + removed
    examples = [
        Row(**row)
        for rows, count in (
            *((side.node_rows(), len(side.nodes)) for side in (came, went)),
            (came.link_rows(), added),
            (went.link_rows(), removed),
        )
        for row in islice(
            chain.from_iterable(batch[:limit].to_pylist() for batch in rows), min(count, limit)
        )
    ]
    counts = len(came.nodes), len(went.nodes), added, removed
    changed, room = 0 if went.has_rows else None, limit
    for count, changes in went.changed_links():
        examples += islice(changes, room)
        changed, room = (changed or 0) + count, max(room - count, 0)
    return Difference(old.origin, new.origin, *counts, examples, changed)


def diff_rows(old: Graph, new: Graph, *, links: str | None = None) -> Iterator[pa.RecordBatch]:
    """Yield every change, in Arrow batches with the columns change, source and target.

    If both graphs keep rows, the columns old and new have those of a changed link as JSON.
    """
    came, went = _sides(old, new, links)
    yield pa.RecordBatch.from_pylist([], went.schema)
    for rows in (came.node_rows(), went.node_rows(), came.link_rows(), went.link_rows()):
        yield from rows
    for _, changes in went.changed_links():
        while some := [*islice(changes, BATCH)]:
            texts = [
                vars(row) | {"old": _as_json(row.old), "new": _as_json(row.new)} for row in some
            ]
            yield pa.RecordBatch.from_pylist(texts, went.schema)


def diff_distances(
    old: Graph,
    new: Graph,
    sources: Iterable[Name],
    targets: Iterable[Name],
    *,
    rules: Rules | None = None,
) -> pa.RecordBatch:
    """Return the pairs whose distance differs, with the columns source, target, old and new.

    A distance is null where there is no path, or the graph lacks one of the two names.
    """
    ends = name_column(sources, "sources"), name_column(targets, "targets")
    if len(ends[0]) != len(ends[1]):
        raise InputError(
            f"Got {counted(len(ends[0]), 'source')} but {counted(len(ends[1]), 'target')}"
        )
    distances = []
    for graph in (old, new):
        with graph.question(batch=True) as backend:
            tails, heads = map(backend.look_up, ends)
            found = distances_through(backend, tails, heads, [], checked(rules), None)
        distances.append(found.clip(-1))
    columns = [end.cast(pa.large_string()).combine_chunks() for end in ends]
    columns += (pa.array(each, mask=each < 0) for each in distances)
    batch = pa.record_batch(columns, ["source", "target", "old", "new"])
    return batch.filter(distances[0] != distances[1])


class _Side:
    """What one graph has and the other lacks."""

    def __init__(self, ours: Graph, theirs: Graph, link_set: str, word: str) -> None:
        self._ours, self._theirs = (graph.numbered.links(link_set) for graph in (ours, theirs))
        self._names, self._word = ours.numbered.names.strings, word
        self._twins = np.empty(len(ours), np.int32)
        for start in range(0, len(ours), BATCH):
            names = self._names.spans(np.arange(start, min(start + BATCH, len(ours))))
            entries = theirs.numbered.names.exact_entries(names)
            is_node = (entries != UNKNOWN) & (entries < len(theirs))
            self._twins[start : start + BATCH] = np.where(is_node, entries, -1)
        self.nodes = np.flatnonzero(self._twins < 0)
        self.total = ours.info.link_sets[link_set]
        self.has_rows = all(rows_behind(each) is not None for each in (self._ours, self._theirs))
        self.schema = ROWS_WITH_VALUES if self.has_rows else ROWS

    def links(self) -> Iterator[np.ndarray]:
        """Yield keys. A mutual link comes once."""
        degrees = self._ours.degrees(FORWARD)
        lists = self._ours.directions[FORWARD], self._theirs.directions[FORWARD]
        marks = np.full(self._theirs.nodes + 1, -1, np.int32)
        with progress.task(f"Finding the links {self._word}", int(degrees.sum())) as advance:
            for first, last in block_bounds(degrees):
                keys = np.empty(degrees[first:last].sum(), np.int64)
                advance(len(keys))
                keys = keys[
                    : find_unmatched(*lists, self._twins, np.arange(first, last), marks, keys)
                ]
                yield keys if self._ours.file.info.directed else keys[np.less(*ends_of(keys))]

    def changed_links(self) -> Iterator[tuple[int, Iterator[Row]]]:
        """Yield in lots the links with other rows in the other graph, each lot with its size."""
        if not self.has_rows:
            return
        sides = Rows(self._ours.file), Rows(self._theirs.file)
        for lone in changed_rows(self._ours, *sides, self._twins):
            keys = distinct(lone[0].links, lone[1].links)
            changes = (
                Row(
                    LINK_CHANGED,
                    self._names[key >> 32],
                    self._names[key & LOW_HALF],
                    *(_records(rows, each.of(key)) for rows, each in zip(sides, lone, strict=True)),
                )
                for key in keys.tolist()
            )
            yield len(keys), changes

    def node_rows(self) -> Iterator[pa.RecordBatch]:
        for start in range(0, len(self.nodes), BATCH):
            names = self._names.take(self.nodes[start : start + BATCH])
            yield self._rows("node", names, pa.nulls(len(names), names.type))

    def link_rows(self) -> Iterator[pa.RecordBatch]:
        for keys in filter(len, self.links()):
            yield self._rows("link", *map(self._names.take, ends_of(keys)))

    def _rows(self, kind: str, *names: pa.Array) -> pa.RecordBatch:
        change = pa.scalar(f"{kind} {self._word}", pa.large_string())
        values = [pa.nulls(len(names[0]), change.type)] * (len(self.schema) - len(ROWS))
        columns = [pa.repeat(change, len(names[0])), *names, *values]
        return pa.record_batch(columns, schema=self.schema)


def _records(rows: Rows, chosen: np.ndarray) -> list[Json]:
    return [
        {name: v.isoformat() if isinstance(v, datetime) else v for name, v in record.items()}
        for record in rows.records(chosen)
    ]


def _as_json(records: list[Json] | None) -> str:
    return json.dumps(records, ensure_ascii=False)


def _sides(old: Graph, new: Graph, links: str | None) -> tuple[_Side, _Side]:
    for graph in (old, new):
        require_file(graph, "diff")
    if old.info.directed != new.info.directed:
        raise InputError(
            "One graph is directed and the other is not, so their links do not compare"
        )
    if not (shared := [name for name in old.info.link_sets if name in new.info.link_sets]):
        raise InputError(
            "One graph has all links and the other only those in the text, so they do not compare"
        )
    link_set = new.info.link_set(old.info.link_set(links or shared[0]))
    return _Side(new, old, link_set, "added"), _Side(old, new, link_set, "removed")


def diff_pairs(
    old: Graph,
    new: Graph,
    path: Path,
    options: TableOptions,
    links: str | None,
    tally: Counter[str],
) -> Iterator[pa.RecordBatch]:
    """Like `diff_distances`, for a table of pairs. `tally` counts them."""
    purpose = of_titles(PAIRS) if new.origin.site else PAIRS
    before = tally["changed"] + tally["unchanged"]
    for sources, targets in read_columns(path, purpose, options, tally):
        changed = diff_distances(old, new, sources, targets, rules=Rules(links=links))
        tally.update(changed=len(changed), unchanged=len(sources) - len(changed))
        yield changed
    if tally["changed"] + tally["unchanged"] == before:
        raise InputError(f"{path} holds no pairs")


def tallied(rows: Iterable[pa.RecordBatch], tally: Counter[str]) -> Iterator[pa.RecordBatch]:
    """Pass on the batches of `diff_rows`, and count each kind of change."""
    tally.update(
        {f"{kind} {word}": 0 for kind in ("nodes", "links") for word in ("added", "removed")}
    )
    for batch in rows:
        if batch.schema == ROWS_WITH_VALUES:
            tally["links changed"] += 0
        if len(batch):
            tally[batch["change"][0].as_py().replace(" ", "s ")] += len(batch)
        yield batch
