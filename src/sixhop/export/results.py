"""Write a result that holds links: its picture, a page about it, or the links themselves."""

from datetime import datetime
from pathlib import Path

import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.base.typedefs import FilePath
from sixhop.export import tables
from sixhop.export.files import GRAPHML
from sixhop.export.graphml import write_few_links
from sixhop.export.result_page import page_of
from sixhop.query.linked import Linked
from sixhop.query.results import iso_time
from sixhop.query.searchable import Searchable
from sixhop.query.sketch import Sketch
from sixhop.sources.files import permissions

SVG, HTML = ".svg", ".html"


def check_result_file(path: Path, *, overwrite: bool) -> None:
    tables.check_table(path, overwrite=overwrite, also=[GRAPHML, SVG, HTML])


def export_result(
    graph: Searchable, result: Linked, file: FilePath, *, overwrite: bool = False
) -> None:
    """Write the picture of a result, a page with its sentences or values, or its links.

    - `graph`: what gave the result. The file is no more readable than the graph's own.
    - `result`: from `answer`, `nearest`, `independent_paths`, `among` or `first_link`.
    - `file`: ends in .svg, in .html, or as for `export_graph`.
    - `overwrite`: replace a file that exists.
    """
    if not (isinstance(graph, Searchable) and isinstance(result, Linked)):
        raise InputError(
            "export_result takes a graph and a result that holds links, such as graph.answer(a, b)"
        )
    check_result_file(path := Path(file), overwrite=overwrite)
    kind, sketch = tables.format_of(path), result.sketch()
    with tables.creating(path, overwrite=overwrite, permissions=permissions(graph)) as output:
        if kind == SVG:
            output.write(result.to_svg().encode())
        elif kind == HTML:
            output.write(page_of(sketch).encode())
        elif kind == GRAPHML:
            labels = {str(name): sketch.shown(name) for name in sketch.names()}
            links = _table(sketch, kind)
            links = links.drop_columns([*{"source_label", "target_label"} & {*links.schema.names}])
            directed = graph.info is None or graph.info.directed
            write_few_links(labels, links, output, about=" ".join(sketch.notes), directed=directed)
        else:
            links = _table(sketch, kind)
            texts = [column.combine_chunks() for column in links.columns]
            for at, end in enumerate(("source", "target")):
                links = links.set_column(at, end, tables.as_written(texts[at], path, texts))
            batches = links.to_batches() or [pa.RecordBatch.from_pylist([], links.schema)]
            tables.WRITERS[kind](batches, output)


def _table(sketch: Sketch, kind: str) -> pa.Table:
    """Only Parquet has dates. A user's function may mix numbers and strings in its names."""
    columns = sketch.columns()
    if len({*map(type, sketch.names())}) > 1:
        columns |= {end: [*map(str, columns[end])] for end in ("source", "target")}
    if kind != tables.PARQUET:
        columns = {
            key: [iso_time(value) if isinstance(value, datetime) else value for value in column]
            for key, column in columns.items()
        }
    return pa.table({key: pa.array(v, None if v else pa.string()) for key, v in columns.items()})
