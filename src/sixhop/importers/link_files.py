"""Open links: an edge list, adjacency lists, a matrix, a graph format, or Python's rows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base import streams
from sixhop.base.comparisons import folded
from sixhop.base.errors import InputError
from sixhop.importers import formats
from sixhop.importers.links import (
    MATRIX_SIDES,
    TO_KEEP,
    TYPE,
    UNNAMED_SIDES,
    KnownNames,
    LinkBatch,
    Links,
    Reading,
)
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.store.links.rows import MIRROR_TITLE
from sixhop.store.names.interner import Interner
from sixhop.tables import LINKS, Table, TableOptions, as_file, of_titles, open_table, shapes, words
from sixhop.tables.adjacency import Matrix, Neighbours, listed_neighbours, text_rows, unless_headed
from sixhop.tables.cells import NameCleaner, as_text
from sixhop.tables.copies import attributes_as_columns
from sixhop.tables.objects import Source, name_column
from sixhop.tables.sample import ANY_SEPARATOR, Sample, take_sample
from sixhop.tables.table import MemoryTable, TextTable
from sixhop.tables.text import Row
from sixhop.tables.typed import is_typed

EDGE_LIST, EMPTY = "an edge list", "an empty table"
_LISTS_PER_BATCH = 1 << 12
_TEXT_TYPES = ("string", "type", "label")
_TOTALS = ("total", "grand total", "sum", "all")
# As KONECT, Network Repository and SNAP write it. SNAP also calls some mutual links "Directed".
_DECLARATION = re.compile(
    r"(?im)\A% *(?:MatrixMarket .* )?(sym|asym|bip)(?:metric)?\b|^# *(undirected) (?:graph|network)"
)
_DIRECTED = {"sym": False, "undirected": False, "asym": True}
# Gephi writes these in its user's language.
_ONE_WAY = {*map(folded, ["directed", "orienté", "gerichtet", "dirigida", "dirigido"])}
_MUTUAL = {
    *map(
        folded, ["undirected", "mutual", "non orienté", "ungerichtet", "no dirigida", "no dirigido"]
    )
}
_WHICH_MODE = (
    "Give --two-mode to keep the two apart, or --one-mode if the same name is the same node"
)


@contextmanager
def open_links(
    source: Source,
    options: TableOptions,
    tally: Counter[str],
    *,
    titles: bool = False,
    known: KnownNames | None = None,
) -> Iterator[Links]:
    """With `titles`, the names are those of a wiki's pages. `tally` counts what is dropped."""
    if options.adjacency and options.link_columns.required:
        raise InputError(
            f"--link-columns goes with edge lists, not --adjacency {options.adjacency}"
        )
    purpose = of_titles(LINKS, titles, options.two_mode)
    with as_file(source, options, LINKS.count) as (path, options):
        if not isinstance(path, Path):
            yield of_memory(MemoryTable(path, purpose, options, tally))
            return
        head, empty = streams.head(path), Links(Reading(path.name, EMPTY), ())
        formats.check_readable(path, form := formats.recognise(path, head), options)
        if form:
            with formats.open_graph_file(
                path, form, options, tally, known or KnownNames()
            ) as links:
                yield links
        elif is_typed(head):
            with open_table(path, purpose, options, tally) as table:
                yield _of_table(table, (), titles) if table else empty
        else:
            sample = take_sample(path, options, ANY_SEPARATOR)
            asked = options.link_columns
            if not sample.rows:
                yield empty
            elif sample.dialect.has_attributes and (asked.named or asked.everything):
                with attributes_as_columns(sample, options.header) as copy:
                    options = replace(options, encoding="utf-8", separator=",", header=True)
                    options = replace(options, columns=options.columns or (1, 2))
                    yield _of_text(take_sample(copy, options, ","), options, tally, titles)
            else:
                yield _of_text(sample, options, tally, titles)


def is_graph_file(source: Source) -> bool:
    return isinstance(source, Path) and bool(formats.recognise(source, streams.head(source)))


def of_memory(table: MemoryTable) -> Links:
    for at, role in zip(table.columns, ("sources", "targets"), strict=True):
        name_column(table.data[at], role)
    return _edge_list(table)


def _edge_list(table: Table) -> Links:
    preview, direction = table.preview, _direction_column(table)
    kept = _with_implied(table, table.link_columns(direction))
    # Only a dictionary says that `1` or `2020-01-31` is text.
    texts = [at for at in kept.values() if words.declared_type(preview.names[at]) in _TEXT_TYPES]
    extra = [*kept.values(), *direction]

    def batches() -> Iterator[LinkBatch]:
        for sources, targets, *more in table.batches(extra, keep_types=False):
            cells = dict(zip(extra, more, strict=True))
            cells |= {at: cells[at].dictionary_encode() for at in texts}
            mutual = _are_mutual(more[-1], table, direction[0]) if direction else None
            batch = LinkBatch(sources, targets, mutual=mutual)
            yield batch.with_values({name: cells[at] for name, at in kept.items()})

    reading = Reading(preview.path.name, EDGE_LIST, table.titles()[0], table.titles(extra)[1])
    if reading.left:
        reading.advice = TO_KEEP
    titles = {
        name: f"{name} ({preview.names[at]})"
        for name, at in kept.items()
        if preview.names[at] not in ("", name)
    }
    return Links(reading, batches(), True if MIRROR_TITLE in kept else None, titles=titles)


def _with_implied(table: Table, kept: dict[str, int]) -> dict[str, int]:
    """Add the columns that are read unasked: a database's type of link, and an export's marks.

    An update takes only the link columns that its graph has.
    """
    asked = table.options.link_columns
    named = [*map(table.preview.find, asked.columns)]
    for at in table.others:
        title = table.preview.names[at]
        if title == MIRROR_TITLE:
            kept = kept | {title: at}
        is_type = words.declared_type(title) in ("type", "label") and at not in named
        if is_type and not (asked.optional or TYPE in map(str.casefold, kept)):
            kept = {TYPE: at} | {name: other for name, other in kept.items() if other != at}
    return kept


def _direction_column(table: Table) -> list[int]:
    """Find any column in which each row says if it is mutual, as Gephi's `Type` does."""
    names, values = table.preview.names, table.preview.values
    is_gephi = words.are_source_and_target(*(names[at] for at in table.columns))
    for at in table.others:
        said = {*map(folded, set(values[at]))} - {""}
        is_telling = "undirected" in said or (is_gephi and folded(names[at]) == "type")
        if said and said <= _MUTUAL | _ONE_WAY and is_telling:
            return [at]
    return []


def _are_mutual(cells: pa.Array, table: Table, at: int) -> pa.Array:
    encoded = as_text(cells).dictionary_encode()
    said = [*map(folded, encoded.dictionary.to_pylist())]
    is_kept = at in map(table.preview.find, table.options.link_columns.columns)
    if not is_kept and (unknown := set(said) - _MUTUAL - _ONE_WAY - {""}):
        raise InputError(
            f"{table.preview.path}: {table.preview.title(at)} has {min(unknown)!r:.60} "
            "where other rows say Directed or Undirected. If such rows are one-way links, keep "
            "the column with --link-columns"
        )
    return pa.array([each in _MUTUAL for each in said]).take(encoded.indices)


def _of_text(sample: Sample, options: TableOptions, tally: Counter[str], titles: bool) -> Links:
    declared = (
        (match[1] or match[2]).lower() if (match := _DECLARATION.search(sample.opening)) else ""
    )
    if declared == "bip" and options.two_mode is None:
        options = replace(options, two_mode=True)
    is_free = not (options.columns or options.where)
    if options.adjacency == "list" and is_free:
        lists = listed_neighbours(text_rows(sample, options.header, tally))
        lists = unless_headed(lists, sample) if options.header is None else lists
        links = _of_lists(sample.path, "adjacency lists", lists, tally)
        links.modes = UNNAMED_SIDES if options.two_mode else None
    elif is_free and (options.adjacency == "matrix" or _is_matrix(sample, options)):
        links = _of_matrix(Matrix.of(sample), options, tally)
    else:
        if is_free:
            shapes.check_rows(sample)
        table = TextTable(sample, of_titles(LINKS, titles, options.two_mode), options, tally)
        links = _of_table(table, sample.rows, titles)
    links.directed = _DIRECTED.get(declared, links.directed)
    return links


def _is_matrix(sample: Sample, options: TableOptions) -> bool:
    return not options.link_columns.required and Matrix.of(sample).is_evident()


def _of_table(table: Table, first_rows: Sequence[Row], titles: bool) -> Links:
    options, preview, tally = table.options, table.preview, table.dropped
    if options.adjacency == "matrix":
        raise InputError(f"{preview.path}: a matrix is read whole, from text or a spreadsheet")
    if options.adjacency == "list":
        rows = (
            row
            for batch in table.batches()
            for row in zip(*(c.to_pylist() for c in batch), strict=True)
        )
        links = _of_lists(preview.path, "adjacency lists", listed_neighbours(rows), tally)
        links.reading.taken, links.reading.left = table.titles()
    else:
        shapes.check_table(table, first_rows, titles)
        links = _edge_list(table)
        links.batches = (_complete(batch, tally) for batch in links.batches)
    first, second = (preview.names[at] for at in table.columns)
    links.id_spaces = words.id_space(first), words.id_space(second)
    if options.two_mode:
        first, second = map(words.plain_name, (first, second))
        links.modes = (first, second) if first and second and first != second else UNNAMED_SIDES
    elif options.two_mode is None and shapes.may_be_two_kinds(table):
        links.batches = while_apart(table, links.batches)
    return links


def _of_matrix(matrix: Matrix, options: TableOptions, tally: Counter[str]) -> Links:
    path, last = matrix.sample.path, matrix.columns[-1]
    if last.casefold() in _TOTALS and not options.adjacency:
        raise InputError(
            f"{path} is a matrix with totals. Save it without them, "
            f"or give --adjacency matrix if {last!r} is a node"
        )
    matrix, two_mode = (matrix, True) if options.two_mode else matrix.with_sides()
    two_mode = two_mode if options.two_mode is None else options.two_mode
    if two_mode is None:
        raise InputError(
            f"{path} is a matrix whose rows and columns share some names. {_WHICH_MODE}"
        )
    lists = matrix.neighbours(tally, is_square=not two_mode)
    links = _of_lists(path, "an adjacency matrix", lists, tally)
    links.modes = MATRIX_SIDES if two_mode else None
    columns = pa.array(filter(None, matrix.columns), pa.string())
    links.nodes.append((1, NameCleaner(str(path)).clean(columns)))
    return links


def _of_lists(path: Path, form: str, lists: Iterator[Neighbours], tally: Counter[str]) -> Links:
    def batches() -> Iterator[LinkBatch]:
        cleaners = NameCleaner(str(path)), NameCleaner(str(path))
        while some := list(islice(lists, _LISTS_PER_BATCH)):
            names = [node for node, _ in some], [name for _, names in some for name in names]
            nodes, targets = (
                cleaner.clean(pa.array(each, pa.large_string()))
                for cleaner, each in zip(cleaners, names, strict=True)
            )
            links.nodes.append((0, nodes.filter(pc.not_equal(nodes, ""))))
            rows = np.repeat(np.arange(len(some)), [len(names) for _, names in some])
            yield _complete(LinkBatch(nodes.take(rows), targets), tally)

    links = Links(Reading(path.name, form), batches())
    return links


def _complete(batch: LinkBatch, tally: Counter[str]) -> LinkBatch:
    if all(pc.min(pc.binary_length(column)).as_py() != 0 for column in batch[:2]):
        return batch
    complete = pc.and_(*(pc.not_equal(column, "") for column in batch[:2]))
    tally["rows without a source or a target"] += complete.false_count
    return batch.filter(complete)


def while_apart(
    table: Table, batches: Iterable[LinkBatch], remedy: str = _WHICH_MODE
) -> Iterator[LinkBatch]:
    """Pass on the links of two kinds of thing, unless a name turns up in both columns."""
    seen = Interner(), Interner()
    for batch in batches:
        distinct = [Spans.from_arrow(column.unique()) for column in batch[:2]]
        for side, names in enumerate(distinct):
            seen[side].intern(names)
            if (shared := names.take(seen[1 - side].find(names) != MISSING)).size:
                first, second = table.titles()[0]
                raise table.preview.ask(
                    f"{first} and {second} may be two kinds of thing, and both have "
                    f"{shared.take(slice(1)).strings()[0]!r}",
                    remedy,
                )
        yield batch
