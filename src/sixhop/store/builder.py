"""The one builder behind every reader.

Each name that a reader meets becomes an entry. Readers give entries roles and add links between
them in any order; only `finish` decides what each entry leads to. Links wait on disk meanwhile.
"""

import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import numpy as np

from sixhop import progress
from sixhop.errors import InputError
from sixhop.kernels import packing
from sixhop.kernels.packing import NOWHERE
from sixhop.kernels.spans import Spans
from sixhop.store import name_writer
from sixhop.store.container import ContainerWriter
from sixhop.store.graph_file import DISAMBIGUATION, LINK_SETS, GraphFile, Info
from sixhop.store.interner import Interner
from sixhop.store.link_writer import Census, ListWriter, keys_of, take_census
from sixhop.store.origin import Origin
from sixhop.store.spill import Spill

NO_ROLE, NODE, ALIAS, SPELLING = range(4)
ENTRY = np.dtype([("leads_to", np.uint32), ("role", np.uint8), ("flags", np.uint8)])
DROPPED_LINKS = {
    packing.FROM_NO_NODE: "links from redirects or unknown pages",
    packing.TO_NO_NODE: "links that lead to no article",
    packing.TO_ITSELF: "self-links",
}


class Builder:
    def __init__(self, scratch_folder: Path | None = None) -> None:
        self.names = Interner()
        self.tally: Counter[str] = Counter()
        self._scratch_folder = scratch_folder
        self._resources = ExitStack()
        self._entry_store = np.zeros(0, ENTRY)
        self._links: dict[str, Spill] = {}
        self._labels = Interner()
        self._labelled: list[tuple[np.ndarray, np.ndarray]] = []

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

    def without_role(self) -> np.ndarray:
        return np.flatnonzero(self._entries["role"] == NO_ROLE).astype(np.uint32)

    def mark_disambiguation(self, entries: np.ndarray) -> None:
        self._entries["flags"][entries] |= DISAMBIGUATION

    def add_labels(self, entries: np.ndarray, labels: Spans) -> None:
        self._labelled.append((entries, self._labels.intern(labels)))

    def add_links(self, link_set: str, sources: np.ndarray, targets: np.ndarray) -> None:
        """Add links between entries. One with MISSING at either end is dropped."""
        if link_set not in self._links:
            spill = Spill(self._scratch_folder, np.int64)
            self._links[link_set] = self._resources.enter_context(spill)
        self._links[link_set].append(keys_of(sources, targets))

    def finish(
        self, origin: Origin, *, directed: bool | None = True, integer_names: bool | None = False
    ) -> GraphFile:
        """Build the graph in a temporary file, which lasts as long as the result.

        With `directed=None` every link must have its reverse, and the graph is undirected.
        With `integer_names=None` the names are integers if all of them look like one.
        """
        nodes = np.flatnonzero(self._entries["role"] == NODE)
        ends = self._follow_redirects()
        node_of = _number(nodes, ends)
        censuses = {
            name: take_census(self._links[name], node_of, len(nodes))
            for name in LINK_SETS
            if name in self._links
        }
        if not censuses:
            raise InputError(f"{origin.name} holds no links")
        # With hubs first, searches meet sooner, and the marks they touch most share cache lines.
        outgoing, incoming, _ = next(iter(censuses.values()))
        order = np.argsort(-(incoming if directed else incoming + outgoing), kind="stable")
        nodes = nodes[order]
        node_of = _number(nodes, ends)

        output_file = self._resources.enter_context(
            tempfile.TemporaryFile(dir=self._scratch_folder)
        )
        output = ContainerWriter(output_file)
        output.add("flags", self._entries["flags"][nodes])
        self._write_labels(output, node_of, len(nodes))
        aliases, integer_names = self._write_names(output, nodes, node_of, integer_names)
        link_sets = {}
        for name, (outgoing, incoming, dropped) in censuses.items():
            census = Census(outgoing[order], incoming[order], dropped)
            link_sets[name] = self._write_links(output, name, node_of, census, directed)
        dropped_counts = {reason: int(count) for reason, count in self.tally.items() if count}
        info = Info(
            origin, bool(directed), integer_names, len(nodes), aliases, link_sets, dropped_counts
        )
        output.finish(info.to_json())
        return GraphFile(output_file, origin.name)

    def _follow_redirects(self) -> np.ndarray:
        """Return where each entry's chain ends. An extra, last entry stands for nowhere."""
        roles, nowhere = self._entries["role"], self.names.count
        ends = np.arange(nowhere + 1, dtype=np.uint32)
        leading_on = np.flatnonzero(roles >= ALIAS)
        ends[leading_on] = np.minimum(self._entries["leads_to"][leading_on], nowhere)
        # Each round doubles the hops followed. A loop never reaches a node, so it leads nowhere.
        for _ in range(nowhere.bit_length()):
            further = ends[ends[leading_on]]
            moved = further != ends[leading_on]
            ends[leading_on] = further
            leading_on = leading_on[moved]
        return ends

    def _write_names(
        self, output: ContainerWriter, nodes: np.ndarray, node_of: np.ndarray, integers: bool | None
    ) -> tuple[int, bool]:
        redirects = np.flatnonzero(self._entries["role"] == ALIAS)
        aliases = redirects[node_of[redirects] != NOWHERE]
        self.tally["redirects that loop or lead to no article"] += len(redirects) - len(aliases)
        output.add("aliases", (~node_of[aliases]).astype(np.uint32))
        with progress.task("Indexing names"):
            self.names = self.names.select(np.concatenate((nodes, aliases)))
            if integers is None:
                integers = name_writer.are_integers(self.names)
            name_writer.write_names(output, self.names, ordered=not integers)
        return len(aliases), integers

    def _write_labels(self, output: ContainerWriter, node_of: np.ndarray, nodes: int) -> None:
        if not self._labelled:
            return
        label_of = np.full(nodes, self._labels.intern(Spans.of([""]))[0])
        for entries, labels in self._labelled:
            labelled = node_of[np.minimum(entries, len(node_of) - 1)]
            found = labelled != NOWHERE
            label_of[np.maximum(labelled, ~labelled)[found]] = labels[found]
        labels = name_writer.as_arrow(self._labels).take(label_of)
        name_writer.write_strings(output, "labels", labels)

    def _write_links(
        self,
        output: ContainerWriter,
        name: str,
        node_of: np.ndarray,
        census: Census,
        directed: bool | None,
    ) -> int:
        writer = ListWriter(output, self._scratch_folder, self._links[name], node_of)
        outward, inward = f"links.{name}.out", f"links.{name}.in"
        if directed is False:
            degrees = census.outgoing + census.incoming
            links = kept = writer.write(outward, degrees, forward=True, backward=True) // 2
        else:
            links = kept = writer.write(outward, census.outgoing, forward=True, backward=False)
            writer.write(inward, census.incoming, forward=False, backward=True)
        if directed is None:
            _drop_mirror_image(output, outward, inward)
            links //= 2

        suffix = f" in {name}" if len(self._links) > 1 else ""
        for reason, description in DROPPED_LINKS.items():
            self.tally[description + suffix] += census.dropped[reason]
        self.tally[f"repeated links{suffix}"] += census.outgoing.sum() - kept
        return links


def _number(nodes: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Number the entries in `nodes`, and return the `node_of` that `packing.resolve` takes."""
    as_alias = np.full(len(ends), NOWHERE, np.int32)
    as_alias[nodes] = ~np.arange(len(nodes))
    node_of = as_alias[ends]
    node_of[nodes] = np.arange(len(nodes))
    return node_of


def _drop_mirror_image(output: ContainerWriter, outward: str, inward: str) -> None:
    """Remove the incoming lists, which equal the outgoing ones if every link has its reverse."""
    for part in ("index", "bits"):
        if output.sections[f"{outward}.{part}"][1:] != output.sections[f"{inward}.{part}"][1:]:
            raise InputError(
                "The file cannot say whether its links are mutual. Give --undirected if they are,"
                " like friendships, or --directed if not, like follows"
            )
        output.remove_last()
