"""Write the graph that results from edits, re-coding what they change and copying the rest.

New nodes take the last numbers, and a node keeps its number however many links it gains. Searches
are quickest with the hubs first, so once enough links have changed the nodes are numbered afresh.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa

from sixhop import progress
from sixhop.errors import InputError
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.packing import NOWHERE
from sixhop.store import catalog
from sixhop.store.atomic import check_folder
from sixhop.store.columns import ColumnWriter
from sixhop.store.container import CHUNK_BYTES, ContainerWriter
from sixhop.store.description import describe
from sixhop.store.graph_file import GraphFile, writing
from sixhop.store.info import TAGS, Column
from sixhop.store.tag_writer import TagWriter
from sixhop.store.updating import articles
from sixhop.store.updating.edits import Edits, Places
from sixhop.store.updating.links import LinkChanges
from sixhop.store.updating.names import write_names
from sixhop.store.updating.parts import renumbered

RENUMBER_AFTER = 0.05  # This share of the links has changed.
MAX_UNUSED_TEXT = 0.5


@dataclass(frozen=True)
class Changes:
    """What came and went. Links are those of the default set."""

    nodes_added: int = 0
    nodes_removed: int = 0
    links_added: int = 0
    links_removed: int = 0


class Update:
    """Edits, set against the file that they were made for."""

    def __init__(self, edits: Edits) -> None:
        self._edits, self._file = edits, edits.file
        self._places = Places.after(edits)
        self._links = {name: LinkChanges(edits, name) for name in self._file.info.link_sets}
        links = next(iter(self._links.values()))
        self.changes = Changes(
            len(edits.new_nodes), int(edits.gone.sum()), len(links.added), len(links.removed)
        )
        self.already_there, self.already_absent = links.already_there, links.already_absent
        self._nodes_change = bool(self.changes.nodes_added or self.changes.nodes_removed)
        self._edited = self._file.info.edited + len(links)
        self.renumbers = self._edited > RENUMBER_AFTER * links.total or (
            self._file.info.has_text and articles.unused_share_of_text(self._file) > MAX_UNUSED_TEXT
        )

    @property
    def is_empty(self) -> bool:
        """Whether all but the origin would stay as it is."""
        edits = self._edits
        others = edits.aliases, edits.texts, *edits.values.values(), *self._links.values()
        return not self._nodes_change and not any(others)

    def build(self, scratch_folder: Path | None = None) -> GraphFile:
        """Write a temporary file, which lasts as long as the result."""
        with tempfile.TemporaryFile(dir=scratch_folder) as file:
            self._write(file, scratch_folder)
            built = GraphFile(file, self._edits.origin.name)
        return renumbered(built, scratch_folder) if self.renumbers else built

    def save(self, path: Path) -> GraphFile:
        if self.renumbers:
            self.build(path.resolve().parent).save(path)
        else:
            with writing(path) as file:
                self._write(file, path.resolve().parent)
        return GraphFile.open(path)

    def _write(self, file: IO[bytes], scratch_folder: Path | None) -> None:
        edits, info, places = self._edits, self._file.info, self._places
        output, aliases = ContainerWriter(file), info.aliases
        wanted = dict.fromkeys([*info.columns, *filter(edits.values.get, edits.values)])
        columns = tuple(each for each in wanted if self._write_column(output, each, scratch_folder))
        if info.has_text or (edits.texts and not info.origin.rendered):
            articles.write_texts(output, edits, places)
        if info.has_first_links:
            in_text = self._links["text" if "text" in self._links else info.link_set(None)]
            articles.write_first_links(output, edits, places, in_text)
        if self._nodes_change or edits.aliases:
            aliases = write_names(output, edits, places)
        else:
            self._copy(output, "aliases")
            self._copy(output, "names")
        for name, links in self._links.items():
            if self._nodes_change or links:
                links.write(output, places)
            else:
                self._copy(output, f"links.{name}")
        new = replace(
            info,
            origin=edits.origin,
            nodes=len(places.source),
            aliases=aliases,
            link_sets={name: links.total for name, links in self._links.items()},
            columns=columns,
            edited=self._edited,
        )
        output.finish(describe(new))

    def _copy(self, output: ContainerWriter, prefix: str) -> None:
        for name in self._file.container.sections:
            if f"{name}.".startswith(f"{prefix}."):
                data = self._file.array(name, np.uint8)
                starts = range(0, len(data), CHUNK_BYTES)
                output.add_stream(name, (data[start : start + CHUNK_BYTES] for start in starts))

    def _write_column(self, output: ContainerWriter, column: Column, scratch: Path | None) -> bool:
        """Tell whether the column is there afterwards."""
        edits, place = self._edits, self._places.place
        tags_change = column == TAGS and edits.tag_parents
        if not (self._nodes_change or edits.values[column] or tags_change):
            self._copy(output, column.section)
            return True
        given = edits.values[column]
        nodes = np.array([*given], np.int64)
        with ColumnWriter(scratch) as writer:
            if column in self._file.info.columns:
                is_kept = ~edits.gone
                is_kept[nodes[nodes < len(is_kept)]] = False
                writer.copy(self._file, column, np.arange(len(is_kept)), np.flatnonzero(is_kept))
            if column == TAGS:
                self._relate_tags(writer.tags(column))
                writer.add(column, nodes, pa.array(given.values(), pa.list_(pa.string())))
            else:
                writer.add(column, nodes, pa.array(given.values()))
            node_of = np.where(place < 0, NOWHERE, place)
            return bool(writer.write(output, node_of, len(self._places.source)))

    def _relate_tags(self, tags: TagWriter) -> None:
        parents = self._edits.tag_parents
        children = tags.number(Spans.of(parents))
        tags.forget(children)
        above = tags.number(Spans.of(chain.from_iterable(parents.values())))
        tags.add_subtags(children.repeat(np.array([*map(len, parents.values())], int)), above)
        tags.hide(tags.number(Spans.of(self._edits.hidden_tags)))


@contextmanager
def locked(path: Path) -> Iterator[GraphFile]:
    """Open a graph's latest version, and keep other updates of it waiting until the block ends.

    The system frees the lock however the process ends.
    """
    from filelock import FileLock, Timeout

    real = path.resolve()
    if real == catalog.installed_path(catalog.SAMPLE).resolve():
        raise InputError("The built-in sample cannot be changed. Write the result to another file")
    check_folder(real)
    lock = FileLock(real.with_name(f".{real.name}.lock"))
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        with progress.task(f"Waiting for another update of {path.name}"):
            held = lock.acquire()
    with held:
        yield GraphFile.open(path)
