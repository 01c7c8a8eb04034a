"""Write a graph's names after edits. The hash table is filled again, and the orders are merged."""

import numpy as np

from sixhop.base import progress
from sixhop.edit.edits import Edits, Places
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.store.container import ContainerWriter
from sixhop.store.names.interner import BATCH, Interner
from sixhop.store.names.name_writer import sorted_words
from sixhop.store.names.resemblance import signatures
from sixhop.store.names.strings import NO_SKIPS, UNKNOWN, Order, concatenated, fold
from sixhop.store.sets import distinct


def patch_names(output: ContainerWriter, edits: Edits, places: Places) -> int:
    """Return the number of aliases."""
    info, old = edits.file.info, edits.names.strings
    aliases = {name: node for name, node in edits.aliases.items() if node != UNKNOWN}
    is_kept = ~edits.gone.take(edits.names.alias_nodes, mode="clip")
    edited = edits.names.exact_entries(Spans.of(edits.aliases))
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
    if info.integer_names:
        output.add("names.order", b"")
    else:
        _write_orders(output, edits, sources, Spans.of(fresh), len(places.source))
    return len(targets)


def _write_table(output: ContainerWriter, edits: Edits, sources: np.ndarray, fresh: Spans) -> None:
    old = edits.names.strings
    names = Interner(len(sources) + 1, len(old.text) + fresh.total_bytes)
    is_fresh = sources >= len(old)
    cuts = distinct(np.flatnonzero(np.diff(is_fresh)) + 1, np.arange(BATCH, len(sources), BATCH))
    with progress.task("Indexing names", len(sources)) as advance:
        for run in np.split(sources, cuts):
            spans = fresh.take(run - len(old)) if run[0] >= len(old) else old.spans(run)
            names.add_missing(spans, np.full(len(run), MISSING, np.uint32))
            advance(len(run))
    offsets = names.table.offsets[: names.count + 1]
    output.add("names.slots", names.table.slots)
    output.add("names.text", names.table.text[: offsets[-1]])
    output.add("names.offsets", offsets)
    if not edits.file.info.integer_names:
        parts = (offsets[start : start + BATCH + 1] for start in range(0, names.count, BATCH))
        output.add_stream("names.signatures", (signatures(names.table.text, at) for at in parts))


def _write_orders(
    output: ContainerWriter, edits: Edits, sources: np.ndarray, fresh: Spans, nodes: int
) -> None:
    old = edits.names.strings
    entry_of = np.full(len(old) + fresh.size, -1, np.int32)
    entry_of[sources] = np.arange(len(sources), dtype=np.int32)
    offsets, text = concatenated(fresh)
    strings = text, offsets.astype(np.uint32)

    def merged(kept: Order, new: Order) -> tuple[np.ndarray, np.ndarray]:
        """Return the entries of both in order, or -1, and where the new ones went."""
        places = np.array([kept.position(new.folded(at)) for at in range(len(new.numbers))], int)
        entries = entry_of.take(kept.numbers, mode="clip")
        return np.insert(entries, places, entry_of[len(old) :][new.numbers]), places

    ranks = np.argsort(np.array([*map(fold, fresh.strings())], object), kind="stable")
    entries, _ = merged(old.order, Order(*strings, ranks, NO_SKIPS))
    output.add("names.order", entries[entries >= 0])
    if "names.words" in edits.file.container.sections:
        words = Order(*strings, *sorted_words(*strings))
        entries, places = merged(old.words, words)
        of_nodes = (entries >= 0) & (entries < nodes)
        output.add("names.words", entries[of_nodes])
        output.add("names.skips", np.insert(old.words.skips, places, words.skips)[of_nodes])
