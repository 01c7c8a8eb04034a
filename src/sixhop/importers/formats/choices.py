"""Make links of a network that has been read, by choosing its names, labels, tags and columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base.errors import InputError
from sixhop.importers.formats.network import (
    LIST,
    MUTUAL,
    ONE_WAY,
    UNSAID,
    Network,
    firsts,
    listed,
    strings,
)
from sixhop.importers.links import (
    MATRIX_SIDES,
    TO_KEEP,
    TYPE,
    LinkBatch,
    Links,
    NodeValues,
    Reading,
    marks_among,
)
from sixhop.store.info import LABEL, TAGS, LinkKind, Values
from sixhop.tables.cells import composed
from sixhop.tables.nodes import split_tags


def links_of(network: Network) -> Links:
    ids, options = network.ids(), network.options
    titles = {column: _present(network, each) for column, each in network.columns.items()}
    # As for a node table, the first of --label-columns may be the id.
    chosen = [str(each) for each in options.label_columns]
    if len(chosen) > 1 and chosen[0].casefold() == "id":
        del chosen[0]
    names = _names(network, ids, titles[LABEL])
    titles[LABEL] = [*_asked(network, chosen, "--label-columns"), *titles[LABEL]]
    titles[TAGS] += _asked(network, options.tag_columns, "--tag-columns")
    kept = _link_columns(network)

    reading = Reading(network.text.path.name, network.text.form)
    taken = {title for each in titles.values() for title in each}
    reading.left = [
        *(f"{title} (nodes)" for title in network.nodes.found if title not in taken),
        *(f"{title} (links)" for title in network.links.found if title not in kept.values()),
    ]
    if any(title not in kept.values() for title in network.links.found):
        reading.advice = TO_KEEP
    directed, sides = _direction(network), _sides(network)
    is_mixed = bool(directed and network.link_counts[_is_mutual(network)].any())
    links = Links(reading, _batches(network, names, kept, is_mixed, sides), directed)
    links.is_presumed_mutual, links.keeps_rows = network.is_presumed_mutual, network.keeps_rows
    # A title such as "sent" would make dates of what is known to be numbers.
    is_number = {t for t, kind in network.links.kinds.items() if kind == LinkKind.NUMBER}
    links.titles = {name: "a number" if t in is_number else t for name, t in kept.items()}
    if sides.any():
        links.modes = network.sides or MATRIX_SIDES
        links.nodes = [(side, names.filter(sides == side)) for side in (0, 1)]
    else:
        links.dictionary, links.nodes = names, [(0, names)]
    if network.names is not None:
        differs = pc.not_equal(ids, names)
        links.aliases = ids.filter(differs), names.filter(differs)
    for column, each in titles.items():
        entries, values = _tags(network, each) if column == TAGS else _texts(network, each)
        if column == LABEL:
            entries, values = _labels(network, names, entries, values)
        elif column.values == Values.FLAG:
            values = pc.equal(values, "true")
        for side in (0, 1):
            if (rows := sides[entries] == side).any():
                lot = NodeValues(column, side, names.take(entries[rows]), values.filter(rows))
                links.node_values.append(lot)
    return links


def _present(network: Network, titles: Iterable[str]) -> list[str]:
    """Return the attributes of the nodes that have these titles, in any letter case."""
    return [
        found
        for title in titles
        for found in sorted(network.nodes.found, key=title.__ne__)
        if found.casefold() == title.casefold()
    ]


def _asked(network: Network, columns: Sequence[str | int], option: str) -> list[str]:
    for column in map(str, columns):
        if not _present(network, [column]):
            raise InputError(
                f"The nodes of {network.text.path} have no attribute {column!r}. "
                f"For {option} they have {listed(network.nodes.found)}"
            )
    return _present(network, map(str, columns))


def _texts(network: Network, titles: Sequence[str]) -> tuple[np.ndarray, pa.Array]:
    """Return the entries that have one of these attributes, and the first value of each."""
    count, parts = network.count, []
    for title in titles:
        parts += network.node_values[title]
        if default := network.nodes.defaults.get(title):
            parts.append((np.arange(count), pa.repeat(default, count).cast(pa.large_string())))
    values = firsts(parts, count)
    return np.flatnonzero(values.is_valid()), composed(values.drop_null())


def _tags(network: Network, titles: Sequence[str]) -> tuple[np.ndarray, pa.Array]:
    """An attribute may be repeated, or hold a list."""
    parts = [_texts(network, [])]
    for title in titles:
        found = [*network.node_values[title]]
        if title in network.nodes.defaults:
            found.append(_texts(network, [title]))
        parts += starmap(_listed, found) if network.nodes.kinds.get(title) == LIST else found
    rows, tags = split_tags(pa.concat_arrays([values for _, values in parts]))
    return np.concatenate([entries for entries, _ in parts])[rows], tags


def _listed(entries: np.ndarray, cells: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """A list is like `a|b` or `[a, b]`, or like Neo4j's `:a:b`."""
    is_neo4j = pc.starts_with(cells, ":")
    cells = pc.if_else(is_neo4j, pc.replace_substring(cells, ":", "|"), cells)
    lists = pc.split_pattern_regex(pc.utf8_trim(cells, "[]"), "[|,;]")
    items = pc.utf8_trim(lists.flatten(), " \"'")
    return entries[lists.value_parent_indices()], items


def _labels(
    network: Network, names: pa.Array, entries: np.ndarray, labels: pa.Array
) -> tuple[np.ndarray, pa.Array]:
    """A label that only repeats its node's name is none."""
    if network.last_labels is not None:
        parts = [(entries, labels), (np.arange(len(names)), network.last_labels)]
        entries, labels = np.arange(len(names)), firsts(parts, len(names))
    differs = pc.not_equal(labels, names.take(entries))
    return entries[np.flatnonzero(differs)], labels.filter(differs)


def _names(network: Network, ids: pa.Array, label_titles: Sequence[str]) -> pa.Array:
    """Ids that only number the nodes give way to names, if every node has one of its own."""
    if network.names is not None:
        return network.names
    name_titles = _present(network, ["name"])
    if network.labels_are_names:
        choices = [label_titles, name_titles]
    elif name_titles and ids.equals(strings(f"n{n}" for n in range(len(ids)))):  # As igraph's are.
        choices = [name_titles]
    else:
        return ids
    found = (_texts(network, titles)[1] for titles in choices)
    return next((names for names in found if pc.count_distinct(names).as_py() == len(ids)), ids)


def _link_columns(network: Network) -> dict[str, str]:
    """Return the attributes to keep, by the names of their columns."""
    asked, found = network.link_columns, network.links.found
    found |= {t: None for t in network.links.defaults if t.casefold() in network.links.wanted}
    names = {(name or column).casefold() for name, column in asked.named}
    if network.is_typed and TYPE not in names:
        asked, found[TYPE] = replace(asked, named=(("", TYPE), *asked.named)), None
    return asked.among([*found], network.text.path) | marks_among(found)


def _is_mutual(network: Network) -> np.ndarray:
    """Tell it for each direction that a link can have."""
    is_mutual = np.zeros(3, bool)
    is_mutual[MUTUAL], is_mutual[UNSAID] = True, network.directed is False
    return is_mutual


def _direction(network: Network) -> bool | None:
    counts = network.link_counts
    if not counts[ONE_WAY] and not counts[MUTUAL]:
        return network.directed
    return bool(network.directed or counts[~_is_mutual(network)].any())


def _sides(network: Network) -> np.ndarray:
    """Tell which entries are on a second side.

    A graph has two modes only if all its links are mutual, and join one side to the other.
    """
    sides, path = np.zeros(network.count, bool), network.text.path
    if network.sides:
        entries, tags = _tags(network, _present(network, [TAGS.name]))
        sides[entries[np.flatnonzero(pc.equal(tags, network.sides[1]))]] = True
    elif network.first_side:
        sides[network.first_side :] = True
    is_two_mode = (
        sides.any()
        and network.options.two_mode is not False
        and not _direction(network)
        and all((sides[b.sources] != sides[b.targets]).all() for b in network.link_batches())
    )
    if network.options.two_mode and not is_two_mode:
        raise InputError(
            f"{path} is {network.text.form}, and does not put its nodes on two sides. "
            "A two-mode graph, as with --two-mode, needs a table"
        )
    return sides if is_two_mode else np.zeros_like(sides)


def _batches(
    network: Network, names: pa.Array, kept: dict[str, str], is_mixed: bool, sides: np.ndarray
) -> Iterator[LinkBatch]:
    is_two_mode = sides.any()
    named = names.take if is_two_mode else partial(pa.DictionaryArray.from_arrays, dictionary=names)
    for sources, targets, ways, held in network.link_batches():
        if is_two_mode:
            sources, targets = np.where(sides[sources], (targets, sources), (sources, targets))
        values = {}
        for name, title in kept.items():
            cells = held[title] if title in held else pa.nulls(len(ways), pa.large_string())
            if title in network.links.defaults:
                cells = cells.fill_null(network.links.defaults[title])
            is_text = network.links.kinds.get(title) == LinkKind.TEXT
            values[name] = cells.dictionary_encode() if is_text else pc.utf8_trim_whitespace(cells)
        mutual = pa.array(_is_mutual(network)[ways]) if is_mixed else None
        yield LinkBatch(named(sources), named(targets), mutual=mutual).with_values(values)
