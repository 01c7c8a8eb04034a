"""Read a table with a node in each row: names, labels, tags, aliases or new names.

It may have a single row, which is too little to tell its header or its columns by. The names that
the graph has tell instead.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.tables import NAMES, as_file, open_table, read_columns, rereadable, words
from sixhop.tables.cells import MISSING_WORDS, NUMBER, as_list, as_text, composed
from sixhop.tables.columns import Column, Holds, Preview, Purpose, TableOptions, Values
from sixhop.tables.layout import unsure
from sixhop.tables.objects import Source
from sixhop.tables.sample import ANY_SEPARATOR, take_sample
from sixhop.tables.table import Table
from sixhop.tables.text import Row
from sixhop.tables.typed import is_typed

TAG_OPTION = "--tag-columns A,B"
_NODE_WORDS = words.NODE_WORDS | {"old", "from", "before", "username"}


class Contents(NamedTuple):
    """What a table has beside its column of nodes."""

    titles: tuple[str, ...] = ()  # What a header may call the values. Without any, there are none.
    value_first: bool = False

    @property
    def width(self) -> int:
        return 2 if self.titles else 1


NODES = Contents()
RENAMES = Contents(("new", "to", "after"))
ALIASES = Contents(("alias", "aliases", "redirect"), value_first=True)
LABELS = Contents(words.LABEL_WORDS)
DESCRIPTIONS, TEXTS = Contents(("description",)), Contents(("text",))
TAGS = Contents(("tag", "tags", "category", "categories"))


@dataclass(frozen=True)
class Known:
    """What a graph tells about the tables that speak of it."""

    count: Callable[[list[str]], int]  # How many of these names are nodes.
    are_integers: bool = False
    titles: Collection[str] = ()  # Of the columns that its links came from.
    spell: Callable[[str], str] = str  # Gives a name the form that the graph's have.

    def among(self, cells: Sequence[str]) -> int:
        return self.count([*map(self.spell, _names(cells))])

    def has_any(self, cells: Sequence[str]) -> bool:
        """Take the cells as they are, since a wiki has a page for any word of a header."""
        return self.count(_names(cells)) > 0


@contextmanager
def open_nodes(
    source: Source,
    contents: Contents,
    options: TableOptions,
    known: Known,
    dropped: Counter[str],
    option: str,
    tags: Sequence[Column] = (),
) -> Iterator[Table | None]:
    """Take the column of nodes, and then any of values. The user picks others with `option`."""
    by_name = words.label_columns if contents == LABELS else lambda _: ()
    choose = partial(_choose, contents, known, tags, option)
    purpose = Purpose(contents.width, by_name, choose, option)
    with as_file(source, options, contents.width) as (source, options):
        options = replace(options, columns=options.columns[:: -1 if contents.value_first else 1])
        if isinstance(source, Path):
            options = _with_layout(source, contents, options, known)
        elif contents.value_first and not any(source.column_names):
            source = source.select([1, 0])
        with open_table(source, purpose, options, dropped) as table:
            yield table


def read_names(path: Path) -> tuple[str | None, list[str]]:
    """Return any first line that reads like a header but could be a name, and the names."""
    with rereadable(path) as path:
        if path.is_file() and (separator := _separator_in_header(path, TableOptions())):
            return None, _names_in(path, TableOptions(separator=separator, header=True))
        names, lines = _names_in(path, TableOptions()), _names_in(path, TableOptions(header=False))
    return lines[0] if names and lines[1:] == names else None, names


def _names_in(path: Path, options: TableOptions) -> list[str]:
    batches = read_columns(path, NAMES, options)
    return [name for (column,) in batches for name in column.to_pylist() if name]


def split_tags(cells: pa.Array, title: str = "") -> tuple[np.ndarray, pa.Array]:
    """Return the row of each tag, and the tags. A cell holds one, none or a list."""
    encoded = as_text(cells).dictionary_encode()
    lists = [
        [] if cell in MISSING_WORDS else [cell] if (listed := as_list(cell)) is None else listed
        for cell in encoded.dictionary.to_pylist()
    ]
    if words.is_kind(title) or (words.declared_type(title) and "[]" in title):
        lists = [[tag for cell in each for tag in cell.split(";") if tag] for each in lists]
    tags = pa.array(lists, pa.list_(pa.large_string())).take(encoded.indices)
    return tags.value_parent_indices().to_numpy(), composed(tags.flatten())


def side_named(modes: Sequence[str], *titles: str) -> int | None:
    """Return the side of a two-mode graph that the first telling title is named after."""
    for title in titles:
        alike = [mode in (title, words.id_space(title)) for mode in modes]
        alike = alike if any(alike) else [words.same_thing(title, mode) for mode in modes]
        if sum(alike) == 1:
            return alike.index(True)
    return None


def first_rows(path: Path, options: TableOptions, separators: str = ANY_SEPARATOR) -> list[Row]:
    """A file that is no text table has none. Reading it tells of anything that is wrong with it."""
    with suppress(InputError):
        if not is_typed(streams.head(path)):
            return take_sample(path, options, separators).rows
    return []


def _names(cells: Sequence[str]) -> list[str]:
    return composed(
        pa.array({cell.removesuffix(".0") for cell in cells} - {""}, pa.string())
    ).to_pylist()


def _with_layout(
    path: Path, contents: Contents, options: TableOptions, known: Known
) -> TableOptions:
    """In a list of names a comma is part of a name, unless something shows otherwise."""
    is_list = contents == NODES and not (options.columns or options.where or known.are_integers)
    if not (rows := first_rows(path, options, "\t" if is_list else ANY_SEPARATOR)):
        return options
    if contents == NODES and options.separator is None:
        if is_list:
            separator = _separator_in_header(path, options)
        else:
            separator = take_sample(path, options, ANY_SEPARATOR).dialect.separator
        options = replace(options, separator=separator)
        rows = first_rows(path, options, "\t") or rows
    if options.header is None and not options.column_names:
        return replace(options, header=_is_header(path, rows, contents, known))
    return options


def _separator_in_header(path: Path, options: TableOptions) -> str | None:
    for mark in ",;|\t":
        for row in first_rows(path, replace(options, separator=mark), mark)[:1]:
            # With a blank after the mark it may be a name, like `Title, The`.
            is_divided = len(row.cells) > 1 and f"{mark} " not in row.text
            is_named = any(map(words.is_node_column, row.cells)) or _is_wordy(row, NODES)
            # A data frame has no name above its index.
            if is_divided and (options.header or is_named or not row.cells[0]):
                return mark
    return None


def _is_header(path: Path, rows: list[Row], contents: Contents, known: Known) -> bool | None:
    """None leaves it to the evidence that any table has."""
    first, *below = rows
    if len(first.cells) > 1 and not first.cells[0]:  # It stands above a data frame's index.
        return True
    if known.has_any(first.cells):
        if not words.are_column_names(first.cells):
            return False
        if contents != LABELS:  # Any wiki has the pages Title and Label.
            raise unsure(path, first)
    if known.are_integers and below:
        return not any(map(NUMBER.fullmatch, first.cells))
    return _is_wordy(first, contents) or (None if contents == LABELS else False)


def _is_wordy(row: Row, contents: Contents) -> bool:
    """Tell whether a row has words that a header would."""
    said, usual = filter(None, map(words.words, row.cells)), _NODE_WORDS.union(contents.titles)
    return words.are_column_names(row.cells) or any(map(usual.issuperset, said))


def _choose(
    contents: Contents, known: Known, tag_columns: Sequence[Column], option: str, preview: Preview
) -> tuple[int, ...]:
    """The nodes are the column whose values the graph has. The values are named as such."""
    if contents != LABELS and len(preview.names) == contents.width and not preview.has_header:
        return tuple(range(contents.width))[:: -1 if contents.value_first else 1]
    tags = [preview.position(tag, TAG_OPTION) for tag in tag_columns]
    kinds = [at for at in preview.usable if words.is_kind(preview.names[at])]
    kinds *= contents in (LABELS, TAGS)
    free = [at for at in preview.usable if at not in tags + kinds]
    nodes = _node_columns(preview, free, contents, known)
    if len(nodes) == 1 and contents == NODES:
        return (*nodes,)
    ranks = {
        at: (len(said), place, -len({*preview.values[at]}))  # `name` comes before `first_name`.
        for place, title in reversed([*enumerate(contents.titles)])
        for at in preview.usable
        if at not in nodes[:1] and title in (said := words.words(preview.names[at]))
    }
    rest = [at for at in free if at not in nodes[:1]]
    if contents == LABELS and len(rest) > 1:
        rest = [at for at in rest if Values(preview.values[at]).holds == Holds.WORDS]
    if kinds:  # A database exports all properties, so even a lone one need be no label.
        rest = kinds[:1] if contents == TAGS or len(free) == 1 else []
    values = sorted(ranks, key=ranks.__getitem__)[:1] or tags[:1] or rest
    if len(nodes) == len(values) == 1:
        # Where an id has many labels it is a department's, say, and the nodes are elsewhere.
        rows = {*zip(preview.values[nodes[0]], preview.values[values[0]], strict=True)}
        is_elsewhere = contents == LABELS and len(rows) >= 2 * len(dict(rows)) > 0
        if tags or len(preview.names) == 2 or not is_elsewhere:
            return nodes[0], values[0]
    wanted = "are the id and the label" if contents == LABELS else "to read"
    raise preview.ask(f"cannot tell which columns {wanted}", f"Pick them with {option}")


def _node_columns(preview: Preview, free: list[int], contents: Contents, known: Known) -> list[int]:
    counts = {at: known.among(preview.values[at]) for at in free}
    said = {at: words.words(preview.names[at]) for at in free}
    # Both columns of a swap or of aliases may hold nodes.
    of_values = set(contents.titles) - words.NODE_WORDS
    nodes = [at for at in free if of_values.isdisjoint(said[at])]
    nodes = nodes if any(counts[at] for at in nodes) else free
    most, cells = max((counts[at] for at in nodes), default=0), preview.values
    is_labels = contents == LABELS
    for is_likelier in (
        lambda at: 2 * counts[at] >= most,
        lambda at: words.declared_type(preview.names[at]) == "id",
        lambda at: known.are_integers and all(map(NUMBER.fullmatch, filter(None, cells[at]))),
        lambda at: preview.names[at] in known.titles,
        lambda at: is_labels and len({*cells[at]}) == len(cells[at]),  # No foreign key.
        lambda at: is_labels and not words.ID_WORDS.isdisjoint(said[at]),
        lambda at: not is_labels and not _NODE_WORDS.isdisjoint(said[at]),
        lambda at: at == free[0] and (len(free) == contents.width or (is_labels and not most)),
    ):
        nodes = [*filter(is_likelier, nodes)] or nodes
    return nodes
