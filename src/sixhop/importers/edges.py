"""Read edge lists, and the tables that label their nodes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from sixhop.errors import InputError
from sixhop.importers.tables import LABELS, LINKS, Batch, TableOptions, read_columns
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.info import LABEL
from sixhop.store.interner import Interner
from sixhop.threads import ordered_map


def read_edges(
    paths: Sequence[Path], builder: Builder, options: TableOptions, site: Site | None
) -> None:
    """Add a link for each row. With a site, the names are its titles, percent-encoded or not."""
    names = _Titles(site, builder.names) if site else builder.names
    empty = [path for path in paths if not _read_file(path, builder, options, names)]
    if len(empty) == len(paths):
        raise InputError(f"{paths[0]} holds no links: no row has both a source and a target")
    builder.tally["files without links"] += len(empty)  # Spark and Hive write such parts.
    builder.add_nodes(builder.without_role())


def _read_file(
    path: Path, builder: Builder, options: TableOptions, names: "Interner | _Titles"
) -> int:
    def look_up(ends: Batch) -> tuple[np.ndarray, list[tuple[Spans, np.ndarray]]]:
        """Most files list a source's links together, so its name need be looked up only once."""
        runs = pc.run_end_encode(ends[0])
        columns = map(Spans.from_arrow, (runs.values, ends[1]))
        lengths = np.diff(runs.run_ends.to_numpy(), prepend=0)
        return lengths, [(column, names.find(column)) for column in columns]

    links = 0
    for run_lengths, found in ordered_map(look_up, complete_links(path, options, builder.tally)):
        sources, targets = (names.add_missing(*column) for column in found)
        builder.add_links("all", np.repeat(sources, run_lengths), targets)
        links += len(targets)
    return links


def complete_links(path: Path, options: TableOptions, tally: Counter[str]) -> Iterator[Batch]:
    """Yield the sources and targets of the rows that have both."""
    for batch in read_columns(path, LINKS, options, tally):
        yield _complete_rows(batch, tally, "rows without a source or a target")


def read_labels(path: Path, builder: Builder, options: TableOptions) -> None:
    """Give each node the first label that a table has for it. Labels never merge nodes."""
    labelled = np.zeros(builder.names.count, bool)
    for batch in read_columns(path, LABELS, options, builder.tally):
        ids, labels = _complete_rows(batch, builder.tally, "rows without an id or a label")
        entries = builder.names.find(Spans.from_arrow(ids))
        known = np.flatnonzero(entries != MISSING)
        firsts = known[np.unique(entries[known], return_index=True)[1]]
        new = firsts[~labelled[entries[firsts]]]
        labelled[entries[new]] = True
        builder.add_values(LABEL, entries[new], labels.take(new))
        builder.tally["labels of ids that are not in the graph"] += len(entries) - len(known)
        builder.tally["second labels of ids"] += len(known) - len(new)
    if not labelled.any():
        raise InputError(
            f"{path} labels no node of the graph. Pick its columns with {LABELS.option}"
        )


def _complete_rows(batch: Batch, tally: Counter[str], reason: str) -> Batch:
    if all(pc.min(pc.binary_length(column)).as_py() for column in batch):
        return batch
    complete = pc.and_(*(pc.not_equal(column, "") for column in batch))
    tally[reason] += complete.false_count
    return tuple(column.filter(complete) for column in batch)


class _Titles:
    """Interns the normal form of titles. Only distinct spellings pass through Python."""

    def __init__(self, site: Site, names: Interner) -> None:
        self._site, self._names = site, names
        self._spellings = Interner()
        self._entry_of = np.empty(0, np.uint32)

    def find(self, typed: Spans) -> np.ndarray:
        return self._spellings.find(typed)

    def add_missing(self, typed: Spans, found: np.ndarray) -> np.ndarray:
        known = self._spellings.count
        spellings = self._spellings.add_missing(typed, found)
        if self._spellings.count > len(self._entry_of):
            self._entry_of = np.resize(self._entry_of, 2 * self._spellings.count)
        new = np.arange(known, self._spellings.count)
        titles = Spans.of(map(self._site.typed_title, self._spellings.spans(new).strings()))
        filled = titles.ends > titles.starts
        self._entry_of[new] = MISSING
        self._entry_of[new[filled]] = self._names.intern(titles.take(filled))
        return self._entry_of[spellings]
