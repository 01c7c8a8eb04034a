"""Recognise what files hold, and read them into one graph."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sixhop.errors import InputError
from sixhop.sources import edges, sql, streams, xml
from sixhop.sources.agreement import agreed
from sixhop.sources.tables import TableOptions
from sixhop.store.builder import Builder
from sixhop.store.container import MAGIC
from sixhop.store.graph_file import GraphFile, check_replaceable
from sixhop.store.origin import Origin
from sixhop.wiki.site import Site

SQL, XML, TABLE = "SQL dump", "XML dump", "edge list"


@dataclass(frozen=True)
class ImportOptions:
    """How to read the sources. `directed=None` is enough for a wiki or for mutual links."""

    wiki: str | None = None
    directed: bool | None = None
    table: TableOptions = field(default_factory=TableOptions)
    labels: Path | None = None
    label_table: TableOptions = field(default_factory=TableOptions)


def import_graph(sources: Sequence[Path], output: Path | None, options: ImportOptions) -> GraphFile:
    """Build a graph, and save it as `output` if that is given."""
    if output:
        check_replaceable(output)
    files = _sort_by_kind(sources)
    site = Site.named(options.wiki) if options.wiki else None
    with Builder(output and output.parent) as builder:
        if TABLE in files:
            origin = _read_edge_lists(files[TABLE], builder, site, options)
        else:
            origin = _read_dumps(files, builder, site)
        if options.labels:
            edges.read_labels(options.labels, builder, options.label_table)
        directed = True if origin.site and options.directed is None else options.directed
        built = builder.finish(
            origin, directed=directed, integer_names=False if origin.site else None
        )
    if not built.info.links:
        dropped = "".join(f"; dropped {n:,} {what}" for what, n in built.info.dropped.items())
        raise InputError(f"No links are left among the {built.info.nodes:,} nodes read{dropped}")
    if not output:
        return built
    built.save(output)
    return GraphFile.open(output)


def _read_edge_lists(
    paths: list[Path], builder: Builder, site: Site | None, options: ImportOptions
) -> Origin:
    for path in paths:
        edges.read_edges(path, builder, options.table, site)
    name = paths[0].name if len(paths) == 1 else paths[0].resolve().parent.name
    return Origin(name, site=site)


def _read_dumps(files: dict[str, list[Path]], builder: Builder, site: Site | None) -> Origin:
    tables = sql.SqlDump.of(files[SQL]) if SQL in files else None
    pages = xml.XmlDump.of(files[XML]) if XML in files else None
    dumps = [(kind, dump) for kind, dump in ((SQL, tables), (XML, pages)) if dump]
    wiki = agreed("wikis", ((kind, dump.wiki) for kind, dump in dumps))
    date = agreed("dates", ((kind, dump.date) for kind, dump in dumps))
    described = pages and pages.site
    if site and described:
        site = replace(described, article_url=site.article_url or described.article_url)
    site = site or described or (Site.named(wiki) if wiki else Site("wiki"))
    if tables:
        sql.read_sql(tables, builder)
    if pages:
        xml.read_xml(pages, builder, site, pages=not tables)
    return Origin(wiki or site.name, date, site=site, partial=bool(pages and pages.lacks_parts))


def _sort_by_kind(sources: Sequence[Path]) -> dict[str, list[Path]]:
    if not sources:
        raise InputError("There is nothing to import: give a file or a folder")
    files: dict[str, list[Path]] = defaultdict(list)
    for source in dict.fromkeys(sources):
        found = _folder_contents(source) if source.is_dir() else {source: _kind(source)}
        for path, kind in found.items():
            files[kind].append(path)
    if TABLE in files and len(files) > 1:
        dump = SQL if SQL in files else XML
        raise InputError(
            f"{files[TABLE][0]} is not part of a wiki dump, and cannot be imported together with"
            f" the {dump} {files[dump][0]}"
        )
    return dict(files)


def _folder_contents(folder: Path) -> dict[Path, str]:
    """Return a folder's dump files, or else the parts of a partitioned edge list."""
    visible = (path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "_")))
    kinds = {path: _kind(path) for path in visible if path.is_file() and path.suffix != ".hop"}
    if dumps := {path: kind for path, kind in kinds.items() if kind != TABLE}:
        return dumps
    if kinds and all(path.suffix == ".parquet" or path.name.startswith("part") for path in kinds):
        return kinds
    examples = f", such as {next(iter(kinds))}" if kinds else ""
    raise InputError(f"{folder} holds no wiki dump. For edge lists, name the files{examples}")


def _kind(path: Path) -> str:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}")
    if not path.is_file():
        raise InputError(f"{path} is a pipe or a device. Save the data as a file first")
    head = streams.head(path)
    if head.startswith(MAGIC):
        raise InputError(f"{path} is a sixhop graph already. Use it with -g")
    return XML if xml.recognises(head) else SQL if sql.recognises(head) else TABLE
