"""Turn a MediaWiki XML file into its header and its pages."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from lxml import etree

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.kernels.arrays import Bools, Int64s, Integers
from sixhop.kernels.parse.xml_pages import FIELDS, MALFORMED, MAX_DEPTH, SHORTEST_PAGE, split_pages
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.site import Site
from sixhop.mediawiki.site_names import CATEGORY_NAMESPACE

# One revision is at most 2 MB, so only a page with its whole history comes near this.
MAX_PAGE_BYTES = 256 << 20

_PAGE_START, _PAGE_END, _DUMP_END = b"<page>", b"</page>", b"</mediawiki>"
_STAMP_BYTES, _NUMBER_BYTES, _LAST_TIME = len("2001-01-15T00:00:00"), 6, (1 << 32) - 1
_CATEGORY = b"%d" % CATEGORY_NAMESPACE
# MediaWiki keeps these numbers for a site's own namespaces. The odd ones are for talk.
_CUSTOM = np.array([b"%d" % n for n in (*range(100, 200, 2), *range(3000, 5000, 2))])
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ROOT = re.compile(rb"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<mediawiki[\s>]", re.DOTALL)
_REDIRECT = re.compile(rb"\s*+#REDIRECT\s*+:?\s*+\[\[", re.IGNORECASE)
_FIRST_TARGET = re.compile(rb"\[\[([^\[\]|]*)")


class Pages(NamedTuple):
    """Columns with an item for each page. A `redirects` item is a link target, or empty."""

    titles: Spans
    texts: Spans
    redirects: Spans
    times: Int64s  # Of the newest revision, in seconds since 1970, or 0.
    is_article: Bools
    is_alias: Bools
    is_category: Bools
    is_detour: Bools  # A redirect in another namespace, by which a chain may come back.
    may_be_content: Bools  # Left out, but in a namespace of the wiki's own making.

    @property
    def is_content(self) -> Bools:
        return self.is_article | self.is_alias

    def take(self, selection: Bools | Integers) -> Self:
        texts = (column.take(selection) for column in self[:3])
        return type(self)(*texts, *(column[selection] for column in self[3:]))  # type: ignore[arg-type]


def recognises(head: bytes) -> bool:
    """Tell whether a file that starts with these bytes is a MediaWiki XML dump."""
    return _ROOT.match(_as_utf8(head)) is not None


def read_header(path: Path) -> etree._Element:
    """Return the root element, with what comes before the first page."""
    head = streams.head(path)
    if not recognises(head):
        raise InputError(f"{path} is not a MediaWiki XML dump: it does not open with <mediawiki>.")
    header = _as_utf8(head).partition(_PAGE_START)[0].partition(_DUMP_END)[0]
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False)
    try:
        return etree.fromstring(header + _DUMP_END, parser)
    except etree.XMLSyntaxError as error:
        raise _damaged(path, error.msg) from error


def page_blocks(path: Path) -> Iterator[bytes]:
    """Cut a file into runs of whole `<page>` elements, in UTF-8."""
    too_long = (
        f"{path} has a page of more than {MAX_PAGE_BYTES >> 20} MB. "
        "Use a dump without history, such as pages-articles."
    )
    is_utf16 = streams.head(path, len(codecs.BOM_UTF16)) in _UTF16_MARKS
    with streams.reading(path) as stream:
        recoded = codecs.EncodedFile(stream, "utf-8", "utf-16", "replace") if is_utf16 else stream
        blocks = streams.blocks(recoded, _PAGE_END, MAX_PAGE_BYTES, too_long)
        block = b""
        for index, block in enumerate(blocks):
            if block.endswith(_PAGE_END):
                yield block if index else block[block.find(_PAGE_START) :]
    if _DUMP_END not in block or _PAGE_START in block:
        raise InputError(f"{path} is cut off: it does not end with </mediawiki>. Fetch it again.")


def parse_pages(block: bytes, path: Path, site: Site) -> Pages:
    """Parse one of the blocks of `path`. Most of the work releases the GIL."""
    output = np.empty(len(block), np.uint8)
    bounds = np.empty((len(block) // SHORTEST_PAGE + 1, len(FIELDS), 2), np.int64)
    count = split_pages(np.frombuffer(block, np.uint8), output, bounds, np.empty(MAX_DEPTH, int))
    if count == MALFORMED:
        raise _damaged(path, "its XML is not well formed")
    titles, namespaces, redirects, texts, stamps = (
        Spans.within(output, *bounds[:count, field].T) for field in FIELDS
    )
    if any(not title or "\ufffd" in title for title in titles.strings()):
        raise _damaged(path, "a page has no title, or one that is not UTF-8")
    _complete_redirects(redirects, texts)
    try:
        times = _fixed_width(stamps, _STAMP_BYTES).astype("datetime64[s]").astype(np.int64)
    except ValueError as error:
        raise _damaged(path, "a revision has a malformed time") from error
    numbers, is_redirect = _namespace_numbers(namespaces, titles, site), redirects.starts > 0
    is_content = np.isin(numbers, [b"0", *(b"%d" % n for n, _ in site.content_namespaces)])
    return Pages(
        titles,
        texts,
        redirects,
        times.clip(0, _LAST_TIME),
        is_article=is_content & ~is_redirect,
        is_alias=is_content & is_redirect,
        is_category=numbers == _CATEGORY,
        is_detour=~is_content & is_redirect,
        may_be_content=_is_custom(numbers) & ~is_content,
    )


def _is_custom(numbers: np.ndarray) -> Bools:
    distinct, which = np.unique(numbers, return_inverse=True)
    return np.isin(distinct, _CUSTOM)[which]


def _fixed_width(fields: Spans, width: int) -> np.ndarray:
    """Return the first bytes of each field, as a NumPy string."""
    offsets = np.arange(width)
    letters = fields.data.take(fields.starts[:, None] + offsets, mode="clip")
    letters[offsets >= fields.lengths[:, None]] = 0
    return letters.view(f"S{width}").ravel()


def _namespace_numbers(namespaces: Spans, titles: Spans, site: Site) -> np.ndarray:
    """Old schemas have no `<ns>`, which leaves the title's prefix."""
    numbers, is_absent = _fixed_width(namespaces, _NUMBER_BYTES), namespaces.lengths == 0
    numbers[is_absent] = [
        _CATEGORY if site.is_category(title) else b"" if site.in_other_namespace(title) else b"0"
        for title in titles.take(is_absent).strings()
    ]
    return numbers


def _complete_redirects(redirects: Spans, texts: Spans) -> None:
    """Old schemas mark a redirect without naming its target, and the oldest do not mark it."""
    is_marked, is_named = redirects.starts > 0, redirects.ends > redirects.starts
    may_be_one = is_marked | (texts.data[texts.starts] <= ord("#"))
    for page in np.flatnonzero(may_be_one & ~is_named):
        text = (texts.data.data, texts.starts[page], texts.ends[page])
        if (is_marked[page] or _REDIRECT.match(*text)) and (link := _FIRST_TARGET.search(*text)):
            redirects.starts[page], redirects.ends[page] = link.span(1)


def _as_utf8(head: bytes) -> bytes:
    encoding = "utf-16" if head.startswith(_UTF16_MARKS) else "utf-8-sig"
    return head.decode(encoding, "replace").encode()


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(f"{path} is cut off or damaged: {cause}. Fetch it again.")
