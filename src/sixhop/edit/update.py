"""Write the graph that results from edits, re-coding what they change and copying the rest.

New nodes take the last numbers, and a node keeps its number however many links it gains. Searches
are quickest with the hubs first, so once enough links have changed the nodes are numbered afresh.

Nothing stays of what was removed or replaced. Earlier releases left such bytes behind, and those
go too, unless the update is empty: that one keeps every section, so that maps and shards still fit.
"""

import errno
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from sixhop.base import progress
from sixhop.edit import articles
from sixhop.edit.columns import patch_columns
from sixhop.edit.edits import Edits, Places
from sixhop.edit.links import LinkChanges
from sixhop.edit.names import patch_names
from sixhop.edit.notes import origin_after
from sixhop.edit.parts import renumbered
from sixhop.edit.rows import RowChanges
from sixhop.edit.texts import patch_texts
from sixhop.store.atomic import Permissions
from sixhop.store.container import ContainerWriter, Section
from sixhop.store.description import describe
from sixhop.store.graph_file import GraphFile
from sixhop.store.writer import Writer

RENUMBER_AFTER = 0.05  # This share of the links has changed.
_NO_ROOM = errno.ENOSPC, errno.EFBIG, errno.EDQUOT


@dataclass(frozen=True)
class Changes:
    """What came and went. Links are those of the default set."""

    nodes_added: int = 0
    nodes_removed: int = 0
    links_added: int = 0
    links_removed: int = 0


class Update:
    """Edits, set against the file that they were made for."""

    def __init__(
        self, edits: Edits, rows: RowChanges | None = None, sources: Permissions = ()
    ) -> None:
        self._edits, self._file, self._sources = edits, edits.file, sources
        self._places = Places.after(edits)
        self._links = {name: LinkChanges(edits, name) for name in self._file.info.link_sets}
        links = next(iter(self._links.values()))
        self._rows = None
        if self._file.info.rows is not None:
            self._rows = RowChanges(self._file) if rows is None else rows
            self._rows.settle(self._links["all"])
        self.changes = Changes(
            len(edits.new_nodes), int(edits.gone.sum()), len(links.added), len(links.removed)
        )
        self.already_there, self.already_absent = links.already_there, links.already_absent
        self._edited = self._file.info.edited + len(links)
        self.renumbers = (
            self._edited > RENUMBER_AFTER * links.total
            or edits.integer_names != self._file.info.integer_names  # Words need more indexes.
        )

    @property
    def is_empty(self) -> bool:
        """Whether all but the origin would stay as it is."""
        return self._edits.keeps_contents and not any(self._links.values()) and not self._rows

    def build(self, scratch_folder: Path | None = None) -> GraphFile:
        """Write a temporary file, which lasts as long as the result."""
        with tempfile.TemporaryFile(dir=scratch_folder) as file:
            self._write(file, scratch_folder)
            built = GraphFile(file, self._edits.origin.name)
        built.basis, built.sources = self._file.basis, (*self._file.sources, *self._sources)
        if not self.renumbers:
            return built
        return renumbered(built, self._edits.integer_names, scratch_folder)

    def save(self, writer: Writer) -> GraphFile:
        try:
            if self.renumbers:
                return writer.copy(self.build(writer.folder))
            return writer.write(
                lambda file: self._write(file, writer.folder), self._file, self._sources
            )
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            need = f"The new {writer.path.name} takes about {progress.size(self._file.size)}"
            raise OSError(error.errno, f"{error.strerror}. Nothing has changed. {need}") from error

    def _write(self, file: IO[bytes], scratch_folder: Path | None) -> None:
        edits, info, places = self._edits, self._file.info, self._places
        old, output, aliases = self._file.container, ContainerWriter(file), info.aliases
        if info.has_text or (edits.texts and not info.origin.rendered):
            patch_texts(output, edits, places, tidy=not self.is_empty)
        if info.has_first_links:
            in_text = self._links["text" if "text" in self._links else info.link_set(None)]
            articles.patch_first_links(output, edits, places, in_text)
        if edits.changes_nodes or edits.aliases:
            aliases = patch_names(output, edits, places)
        else:
            output.copy(old, "aliases")
            output.copy(old, "names")
        for name, links in self._links.items():
            if edits.changes_nodes or links:
                links.patch(output, places)
            else:
                output.copy(old, f"links.{name}")
        if self._rows is not None and (self._rows or edits.changes_nodes):
            self._rows.patch(output, places, self._links["all"])
        else:
            output.copy(old, "rows")
        # These come last, as Arrow keeps the memory that it has used.
        columns = patch_columns(output, edits, places, scratch_folder, tidy=not self.is_empty)
        new = replace(
            info,
            origin=edits.origin if self.is_empty else origin_after(edits),
            nodes=len(places.source),
            aliases=aliases,
            link_sets={name: links.total for name, links in self._links.items()},
            columns=columns,
            edited=self._edited,
            rows=None if self._rows is None else self._rows.total,
        )
        is_same = _checksums(output.sections) == _checksums(old.sections)
        output.finish(describe(new) | ({"same_as": old.fingerprint} if is_same else {}))


def _checksums(sections: dict[str, Section]) -> dict[str, tuple[int, int]]:
    return {name: (section.size, section.checksum) for name, section in sections.items()}
