"""Build the two sample graphs. Run this after changing their sources or the file format."""

import csv
import re
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from sixhop.importers import articles
from sixhop.importers.edges import Edges
from sixhop.importers.node_tables import node_tables, read_node_tables
from sixhop.importers.xml import XmlDump, add_roles
from sixhop.importers.xml.pages import page_blocks, parse_pages
from sixhop.importers.xml.properties import Properties
from sixhop.importers.xml.spellings import resolve_spellings
from sixhop.kernels.parse import marks
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import wikitext
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import DESCRIPTION
from sixhop.store.origin import SAMPLE_NOTE, Kind, Origin
from sixhop.store.writer import save
from sixhop.tables import LinkColumns, TableOptions

FOLDER = Path(__file__).resolve().parents[1] / "src" / "sixhop" / "sample"
XML, GRAPH = FOLDER / "sample.xml", FOLDER / "sample.hop"
PEOPLE, PEOPLE_NOTE = FOLDER / "people.hop", "a model-written sample; everyone in it is invented"


def build() -> GraphFile:
    dump = XmlDump.of([XML])
    assert dump.site is not None
    site = replace(dump.site, main_page="Main Page")
    pages = parse_pages(b"".join(page_blocks(XML)), XML, site)
    sources = dict(zip(pages.titles.strings(), pages.texts.strings(), strict=True))
    titles = pages.titles.take(pages.is_article)
    texts = Spans.of(as_shown(sources[title], sources, site) for title in titles.strings())
    scanned = wikitext.scan(pages.texts.take(pages.is_article), site, titles)
    with Builder() as builder:
        prepared = articles.prepare(titles, texts, keep_text=True)
        entries = articles.add(builder, prepared, as_rendered=True)
        add_roles(builder, pages, builder.names.intern(pages.titles.take(pages.is_content)))
        properties = Properties(site)
        properties.add(pages, entries, scanned)
        properties.write(builder, flags=True)
        resolve_spellings(builder, site)
        return builder.finish(Origin(name="sample", note=SAMPLE_NOTE, site=site, kind=Kind.PAGES))


def as_shown(source: str, sources: dict[str, str], site: Site) -> str:
    """Add to an article its footnotes and its templates, which without values are boxes."""
    footnotes = re.findall(r"<ref>(.*?)</ref>", source)
    boxes = [sources[f"Template:{name}"] for name in re.findall(r"\{\{([^|]*?)\}\}", source)]
    scanned = wikitext.scan(Spans.of([source, *footnotes, *boxes]), site)
    body, *lines = wikitext.render(scanned, site).strings()
    for title in sources:
        if site.is_category(title) and "__HIDDENCAT__" in sources[title]:
            name = f"{site.category_name(title)}\n"
            body = body.replace(f"{marks.CATEGORY:c}{name}", f"{marks.HIDDEN_CATEGORY:c}{name}")
    kinds = [marks.FOOTNOTE] * len(footnotes) + [marks.NAVIGATION] * len(boxes)
    return body + "".join(chr(kind) + line[1:] for kind, line in zip(kinds, lines, strict=True))


def build_people() -> GraphFile:
    nodes = FOLDER / "people.csv"
    with Builder() as builder, nodes.open(encoding="utf-8") as file:
        edges = Edges(builder, options=TableOptions(link_columns=LinkColumns.parse("all")))
        edges.read([FOLDER / "people-links.csv"])
        read_node_tables(node_tables(nodes, ["name", "kind"], ["kind", "employer"]), edges)
        rows = pa.Table.from_pylist([*csv.DictReader(file)]).to_batches()[0]
        builder.add_values(DESCRIPTION, edges.find(rows["name"]), rows["description"])
        builder.tally.clear()  # It has only the header lines.
        origin = Origin(name="people", note=PEOPLE_NOTE, kind=Kind.TABLE)
        return builder.finish(origin, directed=edges.finish(directed=True))


if __name__ == "__main__":
    save(build(), GRAPH)
    save(build_people(), PEOPLE)
