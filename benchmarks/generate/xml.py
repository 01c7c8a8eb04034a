"""A pages-articles dump, as bz2 streams: the site's header, each 100 pages, the closing tag."""

import bz2
import hashlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np

from .graph import Groups, adjacency, in_degrees, offsets_of
from .schema import DATABASE
from .titles import titles
from .wiki import ARTICLE_REDIRECTS, ARTICLES, MAIN, MEAN_ID_GAP, alias_counts
from .wikitext import Writer

PAGES_PER_STREAM = 100
LINKS_PER_ARTICLE = 23
REPEAT_SHARE = 0.2  # Of an article's links, the ones written twice.
THROUGH_REDIRECT_SHARE = 0.2
NAMESPACES = {4: "Wikipedia", 6: "File", 10: "Template", 14: "Category"}
OTHER_PAGES_PER_ARTICLE = 0.8
OTHER_PAGE_LINKS = 2

NAMESPACE_LINES = "\n".join(
    f'      <namespace key="{key}" case="first-letter">{name}</namespace>'
    for key, name in {MAIN: "", **NAMESPACES}.items()
)
HEADER = f"""\
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>{DATABASE}</dbname>
    <base>https://gen.example.org/wiki/</base>
    <generator>MediaWiki 1.47.0</generator>
    <case>first-letter</case>
    <namespaces>
{NAMESPACE_LINES}
    </namespaces>
  </siteinfo>
"""
PAGE = """\
  <page>
    <title>{title}</title>
    <ns>{namespace}</ns>
    <id>{page_id}</id>{redirect}
    <revision>
      <id>{revision}</id>
      <parentid>{parent}</parentid>
      <timestamp>2026-12-{day:02}T12:00:00Z</timestamp>
      <contributor>
        <username>{user}</username>
        <id>{user_id}</id>
      </contributor>
      <comment>{comment}</comment>
      <origin>{revision}</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="{size}" sha1="{digest}" xml:space="preserve">{text}</text>
      <sha1>{digest}</sha1>
    </revision>
  </page>
"""
FOOTER = "</mediawiki>\n"


def write_xml(path: Path, articles: int, seed: int) -> dict[str, int]:
    """Write the dump, and return the counts that an import must find."""
    graph = adjacency(articles, LINKS_PER_ARTICLE * articles, seed)
    redirects = round(articles * ARTICLE_REDIRECTS / ARTICLES)
    pages = _pages(graph, redirects, seed)
    with path.open("wb") as file:
        file.write(bz2.compress(HEADER.encode()))
        while stream := "".join(islice(pages, PAGES_PER_STREAM)):
            file.write(bz2.compress(stream.encode()))
        file.write(bz2.compress(FOOTER.encode()))
    return {"nodes": articles, "links": len(graph.members), "aliases": redirects}


def _pages(graph: Groups, redirects: int, seed: int) -> Iterator[str]:
    """Yield pages in random order. By number, articles come first, then redirects, then others."""
    articles = len(graph.offsets) - 1
    main_pages = articles + redirects
    pages = main_pages + round(OTHER_PAGES_PER_ARTICLE * articles)
    rng = np.random.default_rng([seed, 1])
    names = titles(pages + articles, seed).take(rng.permutation(pages + articles)).to_pylist()
    writer = Writer(names[:articles], names[main_pages:], seed)
    counts = alias_counts(in_degrees(graph), redirects, rng)
    redirect_to = np.repeat(np.arange(articles), counts)
    first_alias = articles + offsets_of(counts)
    page_ids = np.cumsum(rng.geometric(1 / MEAN_ID_GAP, pages))
    for page_id, page in zip(page_ids, rng.permutation(pages), strict=True):
        title = names[page]
        if page < articles:
            targets = graph.members[graph.offsets[page] : graph.offsets[page + 1]]
            written = [names[name] for name in _as_written(targets, first_alias, rng)]
            yield _page(writer, page_id, MAIN, title, writer.article(title, written))
        elif page < main_pages:
            target = names[redirect_to[page - articles]]
            text = f"#REDIRECT [[{target}]]\n\n{{{{R from {writer.words(1, 2)}}}}}"
            yield _page(writer, page_id, MAIN, title, text, target)
        else:
            namespace, prefix = writer.rng.choice(list(NAMESPACES.items()))
            text = writer.article(title, writer.rng.choices(writer.titles, k=OTHER_PAGE_LINKS))
            yield _page(writer, page_id, namespace, f"{prefix}:{title}", text)


def _as_written(
    targets: np.ndarray, first_alias: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Repeat some links, and send some through a redirect."""
    targets = rng.permutation(np.repeat(targets, 1 + (rng.random(len(targets)) < REPEAT_SHARE)))
    first, last = first_alias[targets], first_alias[targets + 1]
    redirected = (first < last) & (rng.random(len(targets)) < THROUGH_REDIRECT_SHARE)
    return np.where(redirected, first, targets)


def _page(
    writer: Writer, page_id: int, namespace: int, title: str, text: str, redirect: str = ""
) -> str:
    revision = writer.rng.randrange(10**9, 13 * 10**8)
    encoded = text.encode()
    return PAGE.format(
        title=_escape(title),
        namespace=namespace,
        page_id=page_id,
        redirect=redirect and f'\n    <redirect title="{_escape(redirect)}" />',
        revision=revision,
        parent=writer.rng.randrange(revision),
        day=writer.rng.randint(1, 31),
        user=writer.words(1, 2).capitalize(),
        user_id=writer.rng.getrandbits(25),
        comment=writer.words(1, 10),
        size=len(encoded),
        digest=hashlib.sha1(encoded).hexdigest()[:31],
        text=_escape(text),
    )


def _escape(text: str) -> str:
    return escape(text, {'"': "&quot;"})
