"""Build the sample graph from its XML. Run this after changing the XML or the file format."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from sixhop.kernels.spans import Spans
from sixhop.sources.xml import XmlDump, read_xml
from sixhop.sources.xml.pages import page_blocks, parse_pages
from sixhop.store.builder import Builder
from sixhop.store.graph_file import GraphFile
from sixhop.store.origin import Origin
from sixhop.wiki import wikitext
from sixhop.wiki.site import Site

FOLDER = Path(__file__).resolve().parents[1] / "src" / "sixhop" / "sample"
XML, GRAPH = FOLDER / "sample.xml", FOLDER / "sample.hop"
NOTE = "a model-written sample, not Wikipedia"


def build() -> GraphFile:
    dump = XmlDump.of([XML])
    assert dump.site is not None
    site = replace(dump.site, main_page="Main Page")
    with Builder() as builder:
        read_xml(dump, builder, site)
        add_clickable_links(builder, site)
        return builder.finish(Origin(name="sample", note=NOTE, site=site))


def add_clickable_links(builder: Builder, site: Site) -> None:
    pages = parse_pages(b"".join(page_blocks(XML)), XML, site)
    texts = dict(zip(pages.titles.strings(), pages.texts.strings(), strict=True))
    articles = pages.titles.take(pages.is_article).strings()
    links = wikitext.scan(Spans.of(as_shown(texts[title], texts) for title in articles))
    titles = (site.article_title(target) or "" for target in links.targets.strings())
    sources = np.repeat(builder.names.find(Spans.of(articles)), links.counts)
    builder.add_links("all", sources, builder.names.find(Spans.of(titles)))


def as_shown(text: str, texts: dict[str, str]) -> str:
    """Expand the templates, which have no parameters in the sample, and unwrap the footnotes."""
    expanded = re.sub(r"\{\{(.*?)\}\}", lambda call: texts[f"Template:{call[1]}"], text)
    return re.sub(r"</?ref\b[^>]*>", "", expanded)


if __name__ == "__main__":
    build().save(GRAPH)
