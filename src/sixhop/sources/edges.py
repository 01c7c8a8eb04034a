"""Read edge lists, and the tables that label their nodes."""

from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from sixhop.errors import InputError
from sixhop.kernels.names import MISSING
from sixhop.kernels.spans import Spans
from sixhop.sources.tables import LABELS, LINKS, Batch, TableOptions, read_columns
from sixhop.store.builder import Builder
from sixhop.wiki.site import Site

TITLES_PER_BATCH = 1 << 16


def read_edges(
    path: Path, builder: Builder, options: TableOptions, site: Site | None = None
) -> None:
    """Add a link for each row. With a site, the names are its titles, percent-encoded or not."""
    links = 0
    for batch in read_columns(path, LINKS, options, builder.tally):
        ends = _complete_rows(batch, builder.tally, "rows without a source or a target")
        builder.add_links("all", *(builder.names.intern(Spans.from_arrow(end)) for end in ends))
        links += len(ends[0])
    if not links:
        raise InputError(f"{path} holds no links: no row has both a source and a target")
    if site:
        _add_titles(builder, site)
    else:
        builder.add_nodes(builder.without_role())


def read_labels(path: Path, builder: Builder, options: TableOptions) -> None:
    """Label the nodes that a table names. Labels may repeat, and never merge nodes."""
    labelled = 0
    for batch in read_columns(path, LABELS, options, builder.tally):
        ids, labels = _complete_rows(batch, builder.tally, "rows without an id or a label")
        entries = builder.names.find(Spans.from_arrow(ids))
        known = np.flatnonzero(entries != MISSING)
        builder.add_labels(entries[known], Spans.from_arrow(labels).take(known))
        builder.tally["labels of ids that are not in the graph"] += len(entries) - len(known)
        labelled += len(known)
    if not labelled:
        raise InputError(
            f"{path} labels no node of the graph. Pick its columns with {LABELS.option}"
        )


def _complete_rows(batch: Batch, tally: Counter[str], reason: str) -> Batch:
    if all(pc.min(pc.binary_length(column)).as_py() for column in batch):
        return batch
    complete = pc.and_(*(pc.not_equal(column, "") for column in batch))
    tally[reason] += complete.false_count
    return tuple(column.filter(complete) for column in batch)


def _add_titles(builder: Builder, site: Site) -> None:
    """Make a node of each new name's normal form. Only distinct names pass through Python."""
    typed = builder.without_role()
    normal = np.full(len(typed), MISSING, np.uint32)
    for start in range(0, len(typed), TITLES_PER_BATCH):
        part = slice(start, start + TITLES_PER_BATCH)
        titles = Spans.of(map(site.typed_title, builder.names.spans(typed[part]).strings()))
        filled = titles.ends > titles.starts
        normal[part][filled] = builder.names.intern(titles.take(filled))
    builder.add_spellings(typed, normal)
    builder.add_nodes(normal[normal != MISSING])
