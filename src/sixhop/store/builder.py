"""The one builder behind every reader.

Each name that a reader meets becomes an entry. Readers give entries roles and add links between
them in any order; only `finish` decides what each entry leads to. Links wait on disk meanwhile.
"""

import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, Self

import numpy as np
import pyarrow as pa

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.store import numbering
from sixhop.store.columns.tag_writer import TagWriter
from sixhop.store.columns.texts import PackedTexts, TextWriter
from sixhop.store.columns.values import ColumnWriter
from sixhop.store.container import ContainerWriter
from sixhop.store.description import describe
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import DISAMBIGUATION, LINK_SETS, TAGS, Column, Info
from sixhop.store.links.cells import as_mirrors
from sixhop.store.links.first_links import write_first_links
from sixhop.store.links.link_writer import BLOCK_KEYS, LinkSetWriter, count_links, ends_of, keys_of
from sixhop.store.links.row_writer import RowWriter
from sixhop.store.links.rows import Rows
from sixhop.store.names import name_writer
from sixhop.store.names.interner import Interner
from sixhop.store.origin import Origin
from sixhop.store.spill import Spill

NO_ROLE, NODE, ABSENT, ALIAS, SPELLING = range(5)
ENTRY = np.dtype([("leads_to", np.uint32), ("role", np.uint8)])
FIRST = "first"  # The candidates for first links wait beside the link sets.


class Builder:
    def __init__(self, scratch_folder: Path | None = None) -> None:
        self.names = Interner()
        self.tally: Counter[str] = Counter()  # What was dropped, as plural nouns.
        self._scratch_folder = scratch_folder
        self._resources = ExitStack()
        self._entry_store = np.zeros(0, ENTRY)
        self._links: dict[str, Spill] = {}
        self.columns = self._resources.enter_context(ColumnWriter(scratch_folder))
        self._texts: TextWriter | None = None
        self._rows: RowWriter | None = None
        self._had_mirrors = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._resources.close()

    @property
    def _entries(self) -> np.ndarray:
        if len(self._entry_store) < self.names.count:
            grown = np.zeros(2 * self.names.count, ENTRY)
            grown[: len(self._entry_store)] = self._entry_store
            self._entry_store = grown
        return self._entry_store[: self.names.count]

    def scratch_file(self) -> BinaryIO:
        """Return a temporary file beside the output, which is closed with the builder."""
        return self._resources.enter_context(tempfile.TemporaryFile(dir=self._scratch_folder))

    def add_nodes(self, entries: np.ndarray) -> None:
        self._entries["role"][entries] = NODE

    def add_aliases(self, entries: np.ndarray, targets: np.ndarray) -> None:
        """Add redirects. A target may be another alias, have no role, or be MISSING."""
        self._entries["role"][entries] = ALIAS
        self._entries["leads_to"][entries] = targets

    def add_spellings(self, entries: np.ndarray, targets: np.ndarray) -> None:
        """Add other ways to write the targets, which resolve links but are not kept."""
        self._entries["role"][entries] = SPELLING
        self._entries["leads_to"][entries] = targets

    def add_absent(self, entries: np.ndarray) -> None:
        """Note pages that exist but were not read. A chain of first links stops at one."""
        self._entries["role"][entries] = ABSENT

    def without_role(self) -> np.ndarray:
        return self._with_role(NO_ROLE).astype(np.uint32)

    def mark_disambiguation(self, entries: np.ndarray) -> None:
        self.add_values(DISAMBIGUATION, entries, pa.repeat(True, len(entries)))

    def add_values(self, column: Column, entries: np.ndarray, values: pa.Array) -> None:
        """Give entries their values in a column. In one of nodes, the values are entries too."""
        self.columns.add(column, entries, values)

    def copy_columns(self, file: GraphFile, entry_of: np.ndarray) -> None:
        """Take over all columns of a file. `entry_of` has the entry of each node, or MISSING."""
        for column in file.info.columns:
            self.columns.copy(file, column, entry_of)

    @property
    def tags(self) -> TagWriter:
        """Takes tags by number, for a reader that meets each many times."""
        return self.columns.tags(TAGS)

    def add_tags(self, entries: np.ndarray, tags: Spans) -> None:
        """Give each entry one more tag. A redirect's tags do not pass to its target."""
        if len(entries):
            self.tags.add(entries, self.tags.number(tags))

    def add_subtags(self, children: Spans, parents: Spans) -> None:
        if children.size:
            self.tags.add_subtags(self.tags.number(children), self.tags.number(parents))

    def hide_tags(self, tags: Spans) -> None:
        """Mark tags that rules may use, but that are not shown or suggested."""
        if tags.size:
            self.tags.hide(self.tags.number(tags))

    def add_texts(self, entries: np.ndarray, texts: PackedTexts) -> None:
        self._texts = self._texts or self._resources.enter_context(TextWriter(self._scratch_folder))
        self._texts.add(entries, texts)

    def add_links(self, link_set: str, sources: np.ndarray, targets: np.ndarray) -> None:
        """Add links between entries. One with MISSING at either end is dropped."""
        if link_set not in self._links:
            spill = Spill(self._scratch_folder, np.int64)
            self._links[link_set] = self._resources.enter_context(spill)
        self._links[link_set].append(keys_of(sources, targets))

    def add_rows(
        self, sources: np.ndarray, targets: np.ndarray, values: Mapping[str, pa.Array]
    ) -> None:
        """Add links to the set `all`, and keep a row of values for each.

        The Arrow type of a column gives its kind: numbers, timestamps or strings. A null is a
        missing value. Once any row is kept, a link that `add_links` adds is a row without values.
        """
        self._rows = self._rows or self._resources.enter_context(RowWriter(self._scratch_folder))
        self.add_links("all", sources, targets)
        self._rows.add(self._links["all"].length - len(sources), values)

    def copy_rows(self, file: GraphFile, entry_of: np.ndarray) -> None:
        """Take over the set `all` with its rows. `entry_of` has each node's entry, or MISSING."""
        rows, self._had_mirrors = Rows(file), file.info.mirrored_rows
        self.add_rows(entry_of[:0], entry_of[:0], rows.take(slice(0)))  # The columns stay.
        with progress.task("Reading rows", len(rows)) as advance:
            for block, *ends in rows.blocks():
                sources, targets = (entry_of[end] for end in ends)
                kept = np.flatnonzero((sources != MISSING) & (targets != MISSING))
                values = as_mirrors(rows.take(block.start + kept), rows.mirrors(block)[kept])
                self.add_rows(sources[kept], targets[kept], values)
                advance(len(sources))

    def add_first_link_candidates(self, sources: np.ndarray, targets: np.ndarray) -> None:
        """Add each article's candidates together, the best first."""
        self.add_links(FIRST, sources, targets)

    def drop_links_from(self, entries: np.ndarray, link_sets: Iterable[str]) -> None:
        """Take back the links added so far from these entries, and their first-link candidates."""
        assert not self._rows, "the values would no longer be beside their links"
        for name in {*link_sets, FIRST} & self._links.keys():
            with self._links.pop(name) as links:
                for sources, targets in map(ends_of, links.blocks(BLOCK_KEYS)):
                    kept = np.isin(sources, entries, invert=True)
                    self.add_links(name, sources[kept], targets[kept])

    def finish(
        self,
        origin: Origin,
        *,
        directed: bool | None = True,
        integer_names: bool | None = False,
        modes: tuple[str, str] | None = None,
    ) -> GraphFile:
        """Build the graph in a temporary file, which lasts as long as the result.

        With `directed=None` every link must have its reverse, and the graph is undirected.
        With `integer_names=None` the names are integers if all of them look like one.
        `modes` has the tags of the two sides of a two-mode graph.
        """
        link_sets = {name: self._links[name] for name in LINK_SETS if name in self._links}
        if not link_sets:
            raise InputError(f"{origin.name} holds no links")
        leading_on = np.flatnonzero(self._entries["role"] >= ALIAS)
        ends = numbering.follow_redirects(
            leading_on, self._entries["leads_to"][leading_on], self.names.count
        )
        nodes = self._with_role(NODE)
        node_of = numbering.number(nodes, ends)
        counted = {
            name: count_links(links, node_of, len(nodes)) for name, links in link_sets.items()
        }
        # With hubs first, searches meet sooner, and the marks they touch most share cache lines.
        outgoing, _, citers, _ = next(iter(counted.values()))
        order = np.argsort(-(citers if directed else citers + outgoing), kind="stable")
        nodes = nodes[order]
        node_of = numbering.number(nodes, ends)

        file = self.scratch_file()
        output = ContainerWriter(file)
        columns = self.columns.write(output, node_of, len(nodes), self._with_role(ALIAS))
        self._write_articles(output, nodes, node_of, ends)
        aliases, integer_names = self._write_names(output, nodes, node_of, integer_names)
        counts, rows = {}, None
        for name, links in link_sets.items():
            writer = LinkSetWriter(output, self._scratch_folder, links, node_of)
            degrees = counted.pop(name).reordered(order)
            counts[name], dropped = writer.write(name, degrees, directed)
            if self._rows and name == "all":
                mirrored = directed is None
                rows = self._rows.write(output, links, node_of, degrees, drop_mirrors=mirrored)
                del dropped["repeated links"]  # They are kept, as rows.
            suffix = f" in {name}" if len(link_sets) > 1 else ""
            self.tally.update({what + suffix: count for what, count in dropped.items()})
        dropped = {what: int(count) for what, count in self.tally.items() if count}
        info = Info(
            origin,
            bool(directed),
            integer_names,
            len(nodes),
            aliases,
            counts,
            dropped,
            columns,
            modes=modes,
            link_columns=self._rows.columns if self._rows else (),
            rows=rows,
            mirrored_rows=rows is not None and (directed is None or self._had_mirrors),
        )
        output.finish(describe(info))
        return GraphFile(file, origin.name)

    def _with_role(self, role: int) -> np.ndarray:
        return np.flatnonzero(self._entries["role"] == role)

    def _write_articles(
        self, output: ContainerWriter, nodes: np.ndarray, node_of: np.ndarray, ends: np.ndarray
    ) -> None:
        if self._texts:
            self._texts.write(output, node_of, len(nodes))
        if FIRST in self._links:
            absent_end = np.where(np.isin(ends, self._with_role(ABSENT)), ends.view(np.int32), -1)
            write_first_links(
                output, self._links[FIRST], node_of, len(nodes), absent_end, self.names
            )

    def _write_names(
        self, output: ContainerWriter, nodes: np.ndarray, node_of: np.ndarray, integers: bool | None
    ) -> tuple[int, bool]:
        redirects = self._with_role(ALIAS)
        targets = numbering.look_up(node_of, redirects)
        aliases = redirects[targets >= 0]
        self.tally["redirects that loop or lead to no article"] += len(redirects) - len(aliases)
        output.add("aliases", targets[targets >= 0].astype(np.uint32))
        with progress.task("Indexing names"):
            self.names = self.names.select(np.concatenate((nodes, aliases)))
            if integers is None:
                integers = name_writer.are_integers(self.names)
            name_writer.write_names(output, self.names, ordered=not integers, nodes=len(nodes))
        return len(aliases), integers
