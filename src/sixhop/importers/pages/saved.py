"""Read saved pages: single files, or folders and archives of them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from sixhop.base.errors import InputError
from sixhop.importers import bundles
from sixhop.importers.bundles import File
from sixhop.importers.dumps import say_partial
from sixhop.importers.pages.collector import Collector, Outcome
from sixhop.mediawiki.markup.html import (
    MAX_PAGE_BYTES,
    NotAWikiPageError,
    Page,
    PageError,
    read_page,
)
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.origin import Kind, Origin

HEAD_BYTES = 4096
FILES_TO_SEARCH = 1000  # A folder with no page among this many files is not one of pages.
PAGES_TO_ASK = 64  # Which wiki they are from.
# A whole static dump lacks a few files that its pages link to. A part of one lacks far more.
LOST_FROM_A_WHOLE_DUMP = 0.01

_OPENING = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body|div)\b",
    re.IGNORECASE | re.DOTALL,
)


def is_page(head: bytes) -> bool:
    return bool(_OPENING.match(head, 0, HEAD_BYTES))


def holds_pages(path: Path) -> bool:
    for file in islice(bundles.files(path, HEAD_BYTES * 16), FILES_TO_SEARCH):
        with suppress(InputError):
            if is_page(file.content(HEAD_BYTES)):
                return True
    return False


def read_saved(
    paths: Sequence[Path],
    builder: Builder,
    given: Site | None,
    text: bool,
    namespaces: Sequence[str | int] = (),
    *,
    whole: bool = False,
) -> Origin:
    everything = (file for path in paths for file in bundles.files(path, MAX_PAGE_BYTES + 1))
    stated, files = _identify(everything, given)
    site = (stated or given or Site(paths[0].resolve().name)).with_content(namespaces, None)
    collector = Collector(builder, keep_text=text)
    static = sum(page.is_from_static_dump for page in collector.read(files, partial(_read, site)))
    collector.check_any(paths[0])
    missing = builder.without_role()
    is_whole = whole or 2 * static > collector.articles >= len(missing) / LOST_FROM_A_WHOLE_DUMP
    if not is_whole:
        builder.add_absent(missing)
        if len(missing):
            say_partial("the pages link to articles that were not saved")
    lacks_pages = collector.refused or (len(missing) and not is_whole)
    # A bare host gets the usual path, and its pages know better.
    if given and stated and given.name == stated.name and str(given.article_url).endswith("/wiki/"):
        given = replace(given, article_url=stated.article_url)
    site = replace(given or site, content_namespaces=site.content_namespaces)
    return Origin(
        site.name, note="saved pages", site=site, partial=bool(lacks_pages), kind=Kind.PAGES
    )


def _identify(files: Iterator[File], given: Site | None) -> tuple[Site | None, Iterator[File]]:
    """Return the wiki that most of the first pages name, and the files from the start again."""
    first = next(bundles.batches(files), [])
    outcomes = map(partial(_read, Site("")), first)
    pages = (page for page in outcomes if isinstance(page, Page) and page.address)
    sites = Counter(
        replace(site, language=site.language or page.language)
        for page in islice(pages, PAGES_TO_ASK)
        if (site := Site.of_page(str(page.address), page.title))
    )
    wanted = given and given.name
    best = max(sites, key=lambda site: (site.name == wanted, sites[site]), default=None)
    return best, chain(first, files)


def _read(site: Site, file: File) -> Outcome:
    try:
        html = file.content(MAX_PAGE_BYTES + 1)
        if not is_page(html):
            return NotAWikiPageError.kind
        page = read_page(html, site, file.name)
    except InputError as error:
        return (error if isinstance(error, PageError) else PageError).kind
    stated = site.article_url and page.address and Site.of_page(page.address)
    return "pages of other wikis" if stated and stated.name != site.name else page
