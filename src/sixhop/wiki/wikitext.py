"""Read the links that are written in wikitext. Templates are not expanded."""

from functools import cache
from typing import NamedTuple

import numpy as np

from sixhop.kernels.spans import Spans
from sixhop.kernels.wikitext import SHORTEST_LINK, Found, Vocabulary, scan_pages

# Footnotes, and tags whose content is not wikitext or is not shown on the page itself.
_HIDDEN_TAGS = (
    "ref|nowiki|pre|math|chem|ce|syntaxhighlight|source|score|hiero|timeline|graph|mapframe"
    "|maplink|templatedata|includeonly"
)

# Templates that hold `__DISAMBIG__`. The English ones are tried on every wiki.
_ENGLISH_DISAMBIGUATION = (
    "disambiguation|disambig|disamb|dab|hndis|geodis|numberdis|mathdab|disambiguation cleanup"
    "|human name disambiguation|place name disambiguation|number disambiguation"
    "|letter-number combination disambiguation|school disambiguation|hospital disambiguation"
    "|airport disambiguation|station disambiguation|road disambiguation|call sign disambiguation"
    "|mathematical disambiguation|genus disambiguation|species latin name disambiguation"
)
_LOCAL_DISAMBIGUATION = {
    "ar": "توضيح",
    "bg": "пояснение",
    "ca": "desambiguació",
    "cs": "rozcestník",
    "de": "begriffsklärung",
    "es": "desambiguación|desambig|des",
    "fa": "ابهام\u200cزدایی",
    "fi": "täsmennyssivu",
    "fr": "homonymie|patronymie|toponymie|sigle",
    "he": "פירושונים",
    "hu": "egyért",
    "it": "disambigua",
    "ja": "aimai|曖昧さ回避|人名の曖昧さ回避|地名の曖昧さ回避",
    "ko": "동음이의",
    "nl": "dp|dpintro",
    "pl": "ujednoznacznienie",
    "pt": "desambiguação|desambig",
    "ru": "неоднозначность|многозначность",
    "sv": "förgrening|gren",
    "tr": "anlam ayrımı",
    "uk": "неоднозначність",
    "vi": "trang định hướng|định hướng",
    "zh": "消歧义|消歧義",
}


class Scan(NamedTuple):
    """All link targets as they are spelled, without fragments, in order; and two items a page."""

    targets: Spans
    counts: np.ndarray
    is_disambiguation: np.ndarray


def scan(pages: Spans, language: str | None = None) -> Scan:
    """Find the links outside footnotes. The work releases the GIL.

    >>> scan(Spans.of(["A [[cat#Food|cat]].<ref>[[Book]]</ref>"])).targets.strings()
    ['cat']
    """
    room = int((pages.ends - pages.starts).sum()) // SHORTEST_LINK
    found = Found(
        starts=np.empty(room, np.int64),
        ends=np.empty(room, np.int64),
        counts=np.empty(pages.size, np.int64),
        is_disambiguation=np.empty(pages.size, np.bool_),
    )
    total = scan_pages(pages, _vocabulary(language), found)
    targets = Spans.within(pages.data, found.starts[:total], found.ends[:total])
    return Scan(targets, found.counts, found.is_disambiguation)


@cache
def _vocabulary(language: str | None) -> Vocabulary:
    templates = _ENGLISH_DISAMBIGUATION.split("|")
    if language in _LOCAL_DISAMBIGUATION:
        local = _LOCAL_DISAMBIGUATION[language].split("|")
        # The kernel ignores the case of ASCII letters only.
        templates += local + [name.capitalize() for name in local if not name[0].isascii()]
    return Vocabulary(Spans.of(_HIDDEN_TAGS.split("|")), Spans.of(templates))
