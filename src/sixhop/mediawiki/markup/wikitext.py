"""Read wikitext: the links written in it, and its marked text. Templates are not fetched."""

import re
from collections.abc import Callable
from functools import cache
from html import unescape
from html.entities import name2codepoint
from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Bools, Int64s
from sixhop.kernels.parse import wikitext_blocks as blocks
from sixhop.kernels.parse import wikitext_links as links
from sixhop.kernels.parse import wikitext_templates as templates
from sixhop.kernels.parse.cursor import word
from sixhop.kernels.parse.html_tags import TAG_FIELDS
from sixhop.kernels.parse.wikitext_stream import Buffer, Lexicon
from sixhop.kernels.parse.wikitext_tidy import tidy_blocks
from sixhop.kernels.spans import Spans
from sixhop.mediawiki import site_names, variants
from sixhop.mediawiki.markup import wikitext_names
from sixhop.mediawiki.markup.html.rules import RULES
from sixhop.mediawiki.site import Site

# Only a page's title can make a text grow more. Room that is never written costs no memory.
_GROWTH = 5
_NOT_WORDS = re.compile(r"^\s*1\s*=|''+")
_EXACT = bytes(range(256))
_ANY_CASE = _EXACT.lower().replace(b"_", b" ")


class Listed(NamedTuple):
    """Texts in page order, and how many each page has."""

    texts: Spans
    counts: Int64s


class Scan(NamedTuple):
    """Link targets as they are spelled, without fragments, and what pages say of themselves."""

    targets: Spans
    counts: Int64s  # How many of the targets each page has.
    categories: Listed  # The targets of the links that put pages in categories.
    descriptions: Listed  # As they are written.
    is_disambiguation: Bools
    is_hidden: Bools  # As a category.
    pages: Spans  # With their links marked, for `render`.


def scan(pages: Spans, site: Site, titles: Spans | None = None) -> Scan:
    """Find the links to articles, outside footnotes. The work releases the GIL.

    The pages' `titles` stand in for `{{PAGENAME}}` and its relatives.

    >>> scan(Spans.of(["A [[cat#Food|cat]].<ref>[[Book]]</ref>"]), Site("wiki")).targets.strings()
    ['cat']
    """
    room = pages.total_bytes // links.SHORTEST_LINK
    lists = [_found(room, pages.size) for _ in range(3)]
    effects = np.zeros(pages.size, np.int64)
    found = links.Findings(lists[0], lists[1], lists[2], effects)
    titles = Spans.of([""] * pages.size) if titles is None else titles
    longest = min(int(titles.lengths.max(initial=0)), links.LONGEST_TITLE)
    growth = max(_GROWTH, longest // links.SHORTEST_VARIABLE + 1)
    pages = _rewrite(links.mark_links, pages, titles, _vocabulary(site), found, growth=growth)
    articles, categories, descriptions = (
        Listed(Spans.within(pages.data, starts[:size], ends[:size]), counts)
        for starts, ends, (size,), counts in lists
    )
    disambiguates, hides = effects & links.DISAMBIGUATES != 0, effects & links.HIDES != 0
    return Scan(*articles, categories, descriptions, disambiguates, hides, pages)


def description(written: str) -> str | None:
    """Return the words of a short description, or None if it says that the page needs none.

    >>> description(" 1= Film by ''AT&amp;T''"), description("none")
    ('Film by AT&T', None)
    """
    words = " ".join(unescape(_NOT_WORDS.sub("", written)).split())
    return words if words.lower() not in ("", "none") else None


def render(scanned: Scan, site: Site) -> Spans:
    r"""Return the marked text of each page. It has the same links. The work releases the GIL.

    >>> site = Site("wiki")
    >>> render(scan(Spans.of(["'''Lions''' ({{IPAc-en|l}}) are [[cat]]s."]), site), site).strings()
    ['pLions are \x01cat\x02cats\x03.\n']
    """
    pages, names = scanned.pages, _vocabulary(site).names
    scratch = templates.Scratch(
        side_lines=_buffer_for(pages),
        call=_buffer_for(pages),
        stack=np.empty(templates.MAX_DEPTH, np.int64),
        slots=np.empty((templates.SLOTS, 2), np.int64),
    )
    pages = _rewrite(templates.replace_templates, pages, names, _templates(site.language), scratch)
    state = np.empty(blocks.STATE_SIZE + TAG_FIELDS, np.int64)
    pages = _rewrite(blocks.write_blocks, pages, _markup(site), state)
    return _rewrite(tidy_blocks, pages)


def _rewrite(
    kernel: Callable[..., None], pages: Spans, *arguments: object, growth: int = _GROWTH
) -> Spans:
    out, offsets = _buffer_for(pages, growth), np.zeros(pages.size + 1, np.int64)
    kernel(pages, out, offsets[1:], *arguments)
    return Spans.within(out.data, offsets[:-1], offsets[1:])


def _found(room: int, pages: int) -> links.Found:
    starts, ends = np.empty((2, room), np.int64)
    return links.Found(starts, ends, np.zeros(1, np.int64), np.zeros(pages, np.int64))


def _buffer_for(pages: Spans, growth: int = _GROWTH) -> Buffer:
    return Buffer(np.empty(growth * pages.total_bytes, np.uint8), np.zeros(1, np.int64))


@cache
def _vocabulary(site: Site) -> links.Vocabulary:
    prefixes = {
        **dict.fromkeys(site_names.OTHER_WIKIS, links.MAYBE_ELSEWHERE),
        **dict.fromkeys(site.interwiki_prefixes, links.ELSEWHERE),
        **dict.fromkeys(site_names.LANGUAGES, links.LANGUAGE),
        **dict.fromkeys(site.namespace_prefixes, links.ELSEWHERE),
        **dict.fromkeys(("file", "image", site.file_namespace.lower()), links.FILE),
        **dict.fromkeys(("category", site.category_namespace.lower()), links.CATEGORY),
    }
    prefixes.pop(site.own_prefix, None)
    tags = [
        *enumerate(wikitext_names.VERBATIM_TAGS.split("|")),
        *enumerate(wikitext_names.HIDDEN_TAGS.split("|"), links.FIRST_HIDDEN_TAG),
    ]
    local = wikitext_names.LOCAL_DISAMBIGUATION.get(site.language or "")
    templates = {
        **dict.fromkeys(
            filter(None, (wikitext_names.ENGLISH_DISAMBIGUATION, local)), links.DISAMBIGUATES
        ),
        wikitext_names.HIDING_TEMPLATES: links.HIDES,
        wikitext_names.DESCRIPTION_TEMPLATES: links.DESCRIBES,
        "!": links.IS_PIPE,
        wikitext_names.FULL_PAGE_NAME: links.FULL_NAME,
        wikitext_names.PAGE_NAME: links.PAGE_NAME,
        wikitext_names.BASE_PAGE_NAME: links.PAGE_NAME if site.is_wikipedia else links.BASE_NAME,
        wikitext_names.ROOT_PAGE_NAME: links.PAGE_NAME if site.is_wikipedia else links.ROOT_NAME,
        wikitext_names.SUBPAGE_NAME: links.PAGE_NAME if site.is_wikipedia else links.SUBPAGE_NAME,
    }
    namespaces = "category", site.category_namespace.lower(), *site.content_prefixes
    switches = {
        wikitext_names.DISAMBIGUATION_SWITCHES: links.DISAMBIGUATES,
        wikitext_names.HIDING_SWITCHES: links.HIDES,
    }
    options = {
        wikitext_names.LINK_OPTIONS: links.IMAGE_LINK,
        wikitext_names.ALT_OPTIONS: links.IMAGE_ALT,
    }
    return links.Vocabulary(
        links.Names(_lexicon(prefixes), _lexicon({wikitext_names.IMAGE_EXTENSIONS: 0})),
        _lexicon({tag: bit for bit, tag in tags}),
        _lexicon(templates),
        _lexicon(switches),
        _lexicon(options),
        _lexicon(dict.fromkeys(namespaces, 0)),
    )


@cache
def _templates(language: str | None) -> templates.Templates:
    local = wikitext_names.LOCAL_TEMPLATES.get(language or "", {})
    patterns = [*wikitext_names.ENGLISH_TEMPLATES.items(), *local.items()]
    numbers = {names: number for number, (names, _) in enumerate(patterns, 1)}
    numbers[wikitext_names.INFOBOXES] = templates.INFOBOX
    numbers[wikitext_names.DESCRIPTION_TEMPLATES] = templates.DESCRIPTION
    return templates.Templates(
        _lexicon(numbers),
        Spans.of(["", *(pattern for _, pattern in patterns)]),
    )


@cache
def _markup(site: Site) -> blocks.Markup:
    tags = {
        wikitext_names.INLINE_TAGS: blocks.INLINE,
        wikitext_names.ITALIC_TAGS: blocks.ITALIC,
        wikitext_names.BREAK_TAGS: blocks.BREAK,
        wikitext_names.BLOCK_TAGS: blocks.BLOCK,
        wikitext_names.BOX_TAGS: blocks.BOX,
        wikitext_names.DIVISION_TAGS: blocks.DIVISION,
    }
    entities = _lexicon({**name2codepoint, "apos": ord("'")}, _EXACT)
    has_variants = site.language in variants.LANGUAGES
    return blocks.Markup(_vocabulary(site).names, _lexicon(tags), entities, RULES, has_variants)


def _lexicon(meanings: dict[str, int], fold: bytes = _ANY_CASE) -> Lexicon:
    """A key may hold several names, between bars. `fold` reaches ASCII letters only."""
    entries = {
        spelling.encode().translate(fold): meaning
        for names, meaning in meanings.items()
        for name in names.split("|")
        for spelling in ((name,) if name[0].isascii() else (name, name.capitalize()))
    }
    words = sorted(entries, key=lambda entry: (len(entry), entry))
    numbers = np.array([entries[entry] for entry in words], np.int64)
    return Lexicon(Spans.of(entry.decode() for entry in words), numbers, word(fold))
