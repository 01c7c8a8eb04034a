"""The whole HTML read, beside BeautifulSoup merely listing links."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

import click

from benchmarks.measure import report
from sixhop.importers import bundles
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.markup.html import MAX_PAGE_BYTES, PageError, read_page
from sixhop.mediawiki.site import Site


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--wiki", default="en", show_default=True, help="The wiki that the pages are from.")
@click.option("--every", default=10, show_default=True, help="Read one file in this many.")
def pages(source: Path, wiki: str, every: int) -> None:
    """Time reading the saved pages in SOURCE on one core."""
    from bs4 import BeautifulSoup

    site = Site.named(wiki)
    files = islice(bundles.files(source, MAX_PAGE_BYTES), 0, None, every)
    saved = [(file.name, file.content(MAX_PAGE_BYTES)) for file in files]

    def read_whole(name: str, html: bytes) -> None:
        with suppress(PageError):
            text = Spans.of([read_page(html, site, name).marked.decode()])
            marked.links_in(text)
            marked.plain(text)

    def list_links(_name: str, html: bytes) -> list[object]:
        return [link.get("href") for link in BeautifulSoup(html, "lxml").find_all("a")]

    ours, theirs = (_megabytes_per_second(read, saved) for read in (read_whole, list_links))
    report("BeautifulSoup with lxml, links only", pages=len(saved), MB_per_second=theirs)
    report("sixhop, links, text and counts", MB_per_second=ours, times_faster=ours / theirs)


def _megabytes_per_second(
    read: Callable[[str, bytes], object], saved: list[tuple[str, bytes]]
) -> float:
    read(*max(saved, key=lambda page: len(page[1])))  # Loads the kernels.
    start = time.process_time()
    for name, html in saved:
        read(name, html)
    return sum(len(html) for _, html in saved) / 1e6 / (time.process_time() - start)
