"""The whole HTML read, beside lexbor, which applies none of a wiki's rules."""

import time
import timeit
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

import click
from selectolax.lexbor import LexborHTMLParser

from benchmarks.measure import report
from sixhop.importers import bundles
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.markup.html import MAX_PAGE_BYTES, PageError, read_page
from sixhop.mediawiki.site import Site

REPEATS = 5


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--wiki", default="en", show_default=True, help="The wiki that the pages are from.")
@click.option("--every", default=10, show_default=True, help="Read one file in this many.")
def pages(source: Path, wiki: str, every: int) -> None:
    """Time reading the saved pages in SOURCE on one core."""
    site = Site.named(wiki)
    files = islice(bundles.files(source, MAX_PAGE_BYTES), 0, None, every)
    saved = [(file.name, file.content(MAX_PAGE_BYTES)) for file in files]

    def read_whole(name: str, html: bytes) -> None:
        with suppress(PageError):
            text = Spans.of([read_page(html, site, name).marked.decode()])
            marked.links_in(text)
            marked.plain(text)

    def parse(_name: str, html: bytes) -> object:
        return LexborHTMLParser(html)

    def list_links(_name: str, html: bytes) -> object:
        return _links(LexborHTMLParser(html))

    def list_links_and_text(_name: str, html: bytes) -> object:
        tree = LexborHTMLParser(html)
        return _links(tree), tree.text()

    ours = _megabytes_per_second(read_whole, saved)
    report("sixhop, links, text and counts", pages=len(saved), MB_per_second=ours)
    peers = {"parsing only": parse, "links": list_links, "links and text": list_links_and_text}
    for what, read in peers.items():
        theirs = _megabytes_per_second(read, saved)
        report(f"lexbor, {what}", MB_per_second=theirs, sixhop_times_faster=ours / theirs)


def _links(tree: LexborHTMLParser) -> list[str | None]:
    return [link.attrs.get("href") for link in tree.tags("a")]


def _megabytes_per_second(
    read: Callable[[str, bytes], object], saved: list[tuple[str, bytes]]
) -> float:
    """Take the best of a few passes, of which the first loads the kernels."""

    def read_all() -> None:
        for name, html in saved:
            read(name, html)

    taken = min(timeit.repeat(read_all, timer=time.process_time, repeat=REPEATS, number=1))
    return sum(len(html) for _, html in saved) / 1e6 / taken
