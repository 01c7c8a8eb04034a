"""Recognise what files hold, and read them into one graph."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.base.words import tally_text
from sixhop.importers import bundles, formats, pages, plain_texts, sql, xml
from sixhop.importers.dumps import agreed, with_namespaces
from sixhop.importers.edges import Edges
from sixhop.importers.links import Reading
from sixhop.importers.node_tables import NodeTable, read_node_tables
from sixhop.mediawiki import siteinfo
from sixhop.mediawiki.site import Site
from sixhop.store.atomic import permissions_of
from sixhop.store.builder import Builder
from sixhop.store.container import MAGIC
from sixhop.store.graph_file import GraphFile
from sixhop.store.origin import Kind, Origin
from sixhop.store.writer import check_replaceable, save
from sixhop.tables import TableOptions, rereadable
from sixhop.tables.copies import is_spreadsheet

SQL, XML, TABLE = "SQL dump", "XML dump", "edge list"
PAGES, ZIM = "saved pages", "ZIM file"
SITEINFO = "list of namespaces"
# A folder may hold millions of these, which need not each be opened to see if they are a dump.
_PAGE_NAME = re.compile(r"\.html?(?:\.gz)?$")


@dataclass(frozen=True)
class ImportOptions:
    """How to read the sources. `directed=None` is enough for a wiki or for mutual links."""

    wiki: str | None = None
    directed: bool | None = None
    table: TableOptions = field(default_factory=TableOptions)
    labels: Sequence[NodeTable] = ()
    texts: Path | None = None
    text: bool = True
    namespaces: Sequence[str | int] = ()
    force: bool = False  # Replace even an edited graph, or one of another wiki or kind of source.
    whole: bool = False  # The sources are known to hold every page of their wiki.


def import_graph(
    sources: Sequence[Path],
    output: Path | None,
    options: ImportOptions,
    readings: list[Reading] | None = None,
) -> GraphFile:
    """Build a graph, and save it as `output` if that is given.

    `readings` is filled with how each table was read.
    """

    def check(origin: Origin | None) -> None:
        if output:
            check_replaceable(output, origin, force=options.force)

    check(None)
    site = Site.named(options.wiki) if options.wiki else None
    with ExitStack() as stack:
        files = _sort_by_kind([stack.enter_context(rereadable(path)) for path in sources])
        inside = (path for path in chain(*files.values()) if path.parent in sources)
        tables = (table.source for table in options.labels)
        permissions = permissions_of(*sources, *inside, *tables, options.texts)
        _check_options(options, are_tables=TABLE in files)
        builder = stack.enter_context(Builder(output and output.parent))
        edges = Edges(builder)
        if TABLE in files:
            check(origin := _origin_of_tables(files[TABLE], site, options))
            edges = Edges(builder, origin.site, options.table)
            edges.read(files[TABLE])
            origin = replace(origin, terms=edges.terms)
            if options.texts:
                plain_texts.read_texts(options.texts, builder, origin.site)
        elif PAGES in files:
            origin = pages.read_saved(
                files[PAGES], builder, site, options.text, options.namespaces, whole=options.whole
            )
        elif ZIM in files:
            origin = pages.read_zim(
                files[ZIM][0], builder, site, options.text, options.namespaces, whole=options.whole
            )
        else:
            origin = _read_dumps(files, builder, site, options, check)
        check(origin)
        read_node_tables(options.labels, edges, options.table.encoding)
        directed = edges.finish(options.directed)
        built = builder.finish(
            origin,
            directed=True if origin.site and directed is None else directed,
            integer_names=False if origin.site else None,
            modes=edges.modes,
        )
    built.sources = permissions
    # A few pages are worth having for their text, even if none links to another.
    if not built.info.links and PAGES not in files and not origin.partial:
        dropped = "".join(
            f"; dropped {tally_text(n, what)}" for what, n in built.info.dropped.items()
        )
        raise InputError(f"No links are left among the {built.info.nodes:,} nodes read{dropped}")
    if readings is not None:
        readings += edges.readings
    return save(built, output, origin, force=options.force) if output else built


def _check_options(options: ImportOptions, *, are_tables: bool) -> None:
    if options.texts and not (are_tables and options.text):
        raise InputError("--texts goes with an edge list, and not with --no-text")
    if are_tables and options.whole:
        raise InputError("--whole goes with a wiki's dump, saved pages or ZIM file")
    if are_tables and options.namespaces and not options.wiki:
        raise InputError("With tables, --namespace goes with --wiki")
    if are_tables:
        return
    for name, unset in vars(TableOptions()).items():
        value = getattr(options.table, name)
        is_for_labels = name == "encoding" and options.labels
        if value not in (unset, [], ()) and not is_for_labels:
            raise InputError(f"The option {name.replace('_', '-')} goes with tables")


def _origin_of_tables(paths: list[Path], site: Site | None, options: ImportOptions) -> Origin:
    name = paths[0].name if len(paths) == 1 else paths[0].resolve().parent.name
    return Origin(name, site=site and site.with_content(options.namespaces, None), kind=Kind.TABLE)


def _read_dumps(
    files: dict[str, list[Path]],
    builder: Builder,
    site: Site | None,
    options: ImportOptions,
    check: Callable[[Origin], None],
) -> Origin:
    tables = sql.SqlDump.of(files[SQL]) if SQL in files else None
    export = xml.XmlDump.of(files[XML], whole=options.whole) if XML in files else None
    dumps = [(kind, dump) for kind, dump in ((SQL, tables), (XML, export)) if dump]
    if not dumps:
        raise InputError(f"{files[SITEINFO][0]} only lists namespaces. Give the wiki's dump too")
    wiki = agreed("wikis", ((kind, dump.wiki) for kind, dump in dumps))
    date = agreed("dates", ((kind, dump.date) for kind, dump in dumps))
    described = export and export.site
    if site and described:
        site = described.at(str(options.wiki))
    site = site or described or (Site.named(wiki) if wiki else Site("wiki"))
    listed = export.namespaces if export else {}
    site = with_namespaces(site, files.get(SITEINFO, []), listed, options.namespaces)
    check(origin := Origin(wiki or site.name, date, site=site, kind=Kind.DUMP))
    covered = xml.Coverage()
    if tables:
        sql.read_sql(tables, builder, site)
    if export:
        covered = xml.read_xml(export, builder, site, pages=not tables, text=options.text)
    # A dated dump holds for its day, though a quiet wiki's newest revision may be years older.
    times = [tables.as_of if tables else None, None if tables and tables.date else covered.as_of]
    as_of = min(filter(None, times), default=None)
    return replace(origin, partial=covered.partial, as_of=as_of)


def _sort_by_kind(sources: Sequence[Path]) -> dict[str, list[Path]]:
    if not sources:
        raise InputError("There is nothing to import: give a file or a folder")
    if all(source.is_file() and not source.stat().st_size for source in sources):
        raise InputError(f"{sources[0]} is empty")
    files: dict[str, list[Path]] = defaultdict(list)
    for source in dict.fromkeys(sources):
        found = _folder_contents(source) if source.is_dir() else {source: _kind(source)}
        for path, kind in found.items():
            files[kind].append(path)
    if len(files.get(ZIM, ())) > 1:
        raise InputError(f"Import one ZIM file at a time, such as {files[ZIM][0]}")
    if len(files) > 1 and (alone := [kind for kind in (TABLE, PAGES, ZIM) if kind in files]):
        other = next(kind for kind in files if kind != alone[0])
        raise InputError(
            f"{files[alone[0]][0]} is not part of a wiki dump, and cannot be imported together with"
            f" the {other} {files[other][0]}"
        )
    return dict(files)


def _folder_contents(folder: Path) -> dict[Path, str]:
    """Return a folder's dump files, the parts of a partitioned edge list, or itself as pages."""
    visible = (path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "_")))
    files = (path for path in visible if path.is_file() and path.suffix != ".hop")
    kinds = {path: _kind(path) for path in files if not _PAGE_NAME.search(path.name)}
    if dumps := {path: kind for path, kind in kinds.items() if kind in (SQL, XML, ZIM, SITEINFO)}:
        return dumps
    if kinds and all(path.suffix == ".parquet" or path.name.startswith("part") for path in kinds):
        return kinds
    if pages.holds_pages(folder):
        return {folder: PAGES}
    examples = f", such as {next(iter(kinds))}" if kinds else ""
    raise InputError(
        f"{folder} holds no wiki dump or pages. For edge lists, name the files{examples}"
    )


def _kind(path: Path) -> str:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}")
    if not path.is_file():
        raise InputError(f"{path} is a device. Save the data as a file first")
    head = streams.head(path)
    if head.startswith(MAGIC):
        raise InputError(f"{path} is a sixhop graph already. Use it with -g")
    if formats.recognise(path, head) or is_spreadsheet(path, head):
        return TABLE
    if siteinfo.recognises(head):
        return SITEINFO
    if pages.is_zim(head):
        return ZIM
    if pages.is_page(head) or (bundles.is_archive(head) and pages.holds_pages(path)):
        return PAGES
    return XML if xml.recognises(head) else SQL if sql.recognises(head) else TABLE
