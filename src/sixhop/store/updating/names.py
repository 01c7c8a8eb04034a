"""Write a graph's names after edits. The hash table is filled again, and the order is merged."""

from bisect import bisect

import numpy as np

from sixhop import progress
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.store.container import ContainerWriter
from sixhop.store.interner import BATCH, Interner
from sixhop.store.names import UNKNOWN
from sixhop.store.strings import fold
from sixhop.store.updating.edits import Edits, Places, exact_entries


def write_names(output: ContainerWriter, edits: Edits, places: Places) -> int:
    """Return the number of aliases."""
    info, old = edits.file.info, edits.names.strings
    aliases = {name: node for name, node in edits.aliases.items() if node != UNKNOWN}
    is_kept = ~edits.gone.take(edits.names.alias_nodes, mode="clip")
    edited = exact_entries(edits.file, edits.names, Spans.of(edits.aliases))
    is_kept[edited[edited >= info.nodes] - info.nodes] = False
    targets = np.append(edits.names.alias_nodes[is_kept], np.array([*aliases.values()], np.uint32))
    output.add("aliases", places.place.take(targets, mode="clip").view(np.uint32))

    # For each entry of the new file: an old entry, or past those a position in `fresh`.
    fresh = [*edits.new_nodes, *aliases, *edits.renamed.values()]
    sources = np.concatenate(
        (
            np.where(places.source < info.nodes, places.source, places.source + info.aliases),
            info.nodes + np.flatnonzero(is_kept),
            len(old) + len(edits.new_nodes) + np.arange(len(aliases)),
        ),
        dtype=np.int32,
    )
    renamed = places.place[[*edits.renamed]]
    sources[renamed] = len(old) + np.arange(len(fresh) - len(renamed), len(fresh))
    _write_table(output, edits, sources, Spans.of(fresh))
    output.add("names.order", b"" if info.integer_names else _order(edits, sources, fresh))
    return len(targets)


def _write_table(output: ContainerWriter, edits: Edits, sources: np.ndarray, fresh: Spans) -> None:
    old = edits.names.strings
    names = Interner(len(sources) + 1, len(old.text) + fresh.total_bytes)
    is_fresh = sources >= len(old)
    cuts = np.union1d(np.flatnonzero(np.diff(is_fresh)) + 1, np.arange(BATCH, len(sources), BATCH))
    with progress.task("Indexing names", len(sources)) as advance:
        for run in np.split(sources, cuts):
            spans = fresh.take(run - len(old)) if run[0] >= len(old) else old.spans(run)
            names.add_missing(spans, np.full(len(run), MISSING, np.uint32))
            advance(len(run))
    offsets = names.table.offsets[: names.count + 1]
    output.add("names.slots", names.table.slots)
    output.add("names.text", names.table.text[: offsets[-1]])
    output.add("names.offsets", offsets)


def _order(edits: Edits, sources: np.ndarray, fresh: list[str]) -> np.ndarray:
    old = edits.names.strings
    entry_of = np.full(len(old) + len(fresh), -1, np.int32)
    entry_of[sources] = np.arange(len(sources), dtype=np.int32)
    ranked = sorted((fold(name), number) for number, name in enumerate(fresh))
    old_order = edits.file.array("names.order", np.uint32)
    order = np.insert(
        entry_of.take(old_order, mode="clip"),
        [bisect(old_order.data, name, key=lambda entry: fold(old[entry])) for name, _ in ranked],
        entry_of[[len(old) + number for _, number in ranked]],
    )
    return order[order >= 0].view(np.uint32)
