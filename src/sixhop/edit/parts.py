"""Build a graph from some of the nodes of another. From all of them, it is numbered afresh."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.base.sides import FORWARD
from sixhop.edit.notes import with_note
from sixhop.edit.texts import repacked, stored_texts
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.store.builder import Builder
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import Info
from sixhop.store.links.first_links import NO_FIRST_LINK, FirstLinks
from sixhop.store.links.link_set import LinkSet, block_bounds
from sixhop.store.names.index import Names
from sixhop.store.names.interner import BATCH
from sixhop.store.origin import PART
from sixhop.store.sets import distinct


def renumbered(file: GraphFile, integer_names: bool, scratch_folder: Path | None) -> GraphFile:
    with Builder(scratch_folder) as builder:
        builder.tally.update(file.info.dropped)
        info = replace(file.info, integer_names=integer_names)
        return _build(builder, file, np.arange(info.nodes), info)


def part_of(
    file: GraphFile,
    nodes: Sequence[int] | np.ndarray,
    what: str | None,
    scratch_folder: Path | None = None,
) -> GraphFile:
    """Return these nodes with the links among them. `what` describes them in the origin."""
    if not len(nodes):
        raise InputError("A subgraph needs at least one node")
    origin = replace(with_note(file.info.origin, f"{PART} {what}" if what else PART), partial=True)
    with Builder(scratch_folder) as builder:
        return _build(builder, file, distinct(np.asarray(nodes)), replace(file.info, origin=origin))


def _build(builder: Builder, file: GraphFile, nodes: np.ndarray, info: Info) -> GraphFile:
    entry_of = np.full(info.nodes, MISSING, np.uint32)
    entry_of[nodes] = entries = _add_names(builder, file, nodes)
    builder.add_nodes(entries)
    targets = entry_of.take(Names(file).alias_nodes, mode="clip")
    aliases = np.flatnonzero(targets != MISSING)
    builder.add_aliases(_add_names(builder, file, info.nodes + aliases), targets[aliases])
    for name in info.link_sets:
        if name == "all" and info.rows is not None:
            builder.copy_rows(file, entry_of)
        else:
            _add_links(builder, LinkSet(file, name), nodes, entry_of)
    builder.copy_columns(file, entry_of)
    for group, packed in map(repacked, stored_texts(file, nodes)):
        builder.add_texts(entry_of[group], packed)
    if info.has_first_links:
        _add_first_links(builder, FirstLinks(file), nodes, entry_of)
    built = builder.finish(
        info.origin, directed=info.directed, integer_names=info.integer_names, modes=info.modes
    )
    built.basis, built.sources = file.basis, file.sources
    return built


def _add_names(builder: Builder, file: GraphFile, entries: np.ndarray) -> np.ndarray:
    batches = np.split(entries, np.arange(BATCH, len(entries), BATCH))
    return np.concatenate([*map(builder.names.intern, map(Names(file).strings.spans, batches))])


def _add_links(builder: Builder, links: LinkSet, nodes: np.ndarray, entry_of: np.ndarray) -> None:
    degrees = links.degrees(FORWARD, nodes)
    with progress.task("Reading links", int(degrees.sum())) as advance:
        for first, last in block_bounds(degrees):
            sources, targets = (entry_of[end] for end in links.ends(FORWARD, nodes[first:last]))
            kept = targets != MISSING if links.file.info.directed else targets < sources
            builder.add_links(links.name, sources[kept], targets[kept])
            advance(len(targets))


def _add_first_links(
    builder: Builder, first_links: FirstLinks, nodes: np.ndarray, entry_of: np.ndarray
) -> None:
    """A first link that leaves the part is kept by its title."""
    nodes = nodes[first_links.targets(nodes) != NO_FIRST_LINK]
    targets = first_links.targets(nodes)
    entries = np.where(targets < len(entry_of), entry_of.take(targets, mode="clip"), MISSING)
    outside = entries == MISSING
    titles = (str(first_links.title(target)) for target in targets[outside].tolist())
    entries[outside] = builder.names.intern(Spans.of(titles))
    builder.add_absent(builder.without_role())
    builder.add_first_link_candidates(entry_of[nodes], entries)
