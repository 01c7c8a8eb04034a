"""The files of a crawl: the graph of its processed pages, its plot, and where its state is."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa

from sixhop.base.errors import GraphFileError
from sixhop.crawl.plot import check_plot_path, write_plot
from sixhop.crawl.state import State
from sixhop.crawl.walk import Limits, Walk
from sixhop.importers.pages.collector import add_pages
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.store.builder import Builder
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import LEVEL, PARENT
from sixhop.store.origin import Origin
from sixhop.store.writer import check_replaceable, save

PAGES_AT_ONCE = 200
TITLES_AT_ONCE = 100_000
Item = TypeVar("Item")


class Outputs:
    def __init__(
        self, graph: Path, plot: Path | None, limits: Limits, *, force: bool = False
    ) -> None:
        check_replaceable(graph)
        if plot:
            check_plot_path(plot)
        self.graph, self._plot, self.limits = graph, plot, limits
        self.state = graph.with_name(f"{graph.name}.crawl")
        self._force = force
        self.written: GraphFile | None = None
        self.replaced: Origin | None = None
        self._basis = None
        with suppress(GraphFileError):  # Of a damaged file, nothing can be lost.
            if graph.exists() and graph.stat().st_size:
                old = GraphFile.open(graph, check=False)
                self.replaced, self._basis = old.info.origin, old.basis

    def write(self, state: State) -> Walk:
        """Write all that is stored within the limits, wherever the running walk has got to."""
        walk = Walk.over_stored_pages(state, self.limits)
        built = _build_graph(state, walk, self.graph.parent)
        built.basis = self._basis  # If another writer has replaced that version, the crawl stops.
        unchecked = None if self._basis else built.info.origin
        self.written = save(built, self.graph, unchecked, force=self._force)
        self._basis = self.written.basis
        if self._plot:
            title = f"Crawl of {walk.plan.site.name} from {walk.plan.start}"
            write_plot(title, walk.growth, self._plot)
        return walk


def _build_graph(state: State, walk: Walk, scratch_folder: Path) -> GraphFile:
    """The graph is partial unless every link of every page leads to a stored page or to none.

    Then no path from one of its nodes can leave it, so its distances are those of the whole wiki.
    """
    with Builder(scratch_folder) as builder:
        for titles in _batches(walk.processed, PAGES_AT_ONCE):
            add_pages(builder, [*filter(None, map(state.page, titles))], keep_text=True)
        _add_leads(builder, state, walk)
        _add_levels(builder, walk)
        builder.add_absent(absent := builder.without_role())
        return builder.finish(walk.plan.origin(partial=len(absent) > 0))


def _add_leads(builder: Builder, state: State, walk: Walk) -> None:
    """Keep the redirects to processed pages. Of the other titles, only those linked to matter."""
    names = builder.names
    for batch in _batches(state.leads(), TITLES_AT_ONCE):
        aliases = {title: article for title, article in batch if article in walk.processed}
        targets = names.find(Spans.of(map(str, aliases.values())))
        builder.add_aliases(names.intern(Spans.of(aliases)), targets)
        dead = names.find(Spans.of(title for title, article in batch if article is None))
        dead = dead[dead != MISSING]
        builder.add_spellings(dead, np.full_like(dead, MISSING))


def _add_levels(builder: Builder, walk: Walk) -> None:
    titles, levels, parents = zip(*walk.processed.values(), strict=True)
    entries = builder.names.find(Spans.of(titles))
    builder.add_values(LEVEL, entries, pa.array(levels))
    parent_entries = builder.names.find(Spans.of(parent or "" for parent in parents))
    builder.add_values(PARENT, entries, pa.array(parent_entries))


def _batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
