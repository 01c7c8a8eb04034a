"""Turn a MediaWiki XML file into its header and its pages."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from lxml import etree

from sixhop.errors import InputError
from sixhop.sources import streams

# One revision is at most 2 MB, so only a page with its whole history comes near this.
MAX_PAGE_BYTES = 256 << 20

_PAGE_START, _PAGE_END, _DUMP_END = b"<page>", b"</page>", b"</mediawiki>"
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ROOT = re.compile(rb"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<mediawiki[\s>]", re.DOTALL)
_REDIRECT = re.compile(rb"\s*+#REDIRECT\s*+:?\s*+\[\[", re.IGNORECASE)
_FIRST_TARGET = re.compile(rb"\[\[([^\[\]|]*)")


class Page(NamedTuple):
    """Old schemas give no `namespace`. `redirect` is a link target, or None for other pages."""

    title: str
    namespace: str | None
    redirect: str | None
    text: bytes


def recognises(head: bytes) -> bool:
    """Tell whether a file that starts with these bytes is a MediaWiki XML dump."""
    return _ROOT.match(_as_utf8(head)) is not None


def read_header(path: Path) -> etree._Element:
    """Return the root element, with what comes before the first page."""
    head = streams.head(path)
    if not recognises(head):
        raise InputError(f"{path} is not a MediaWiki XML dump: it does not open with <mediawiki>.")
    header = _as_utf8(head).partition(_PAGE_START)[0].partition(_DUMP_END)[0]
    return _parse(header + _DUMP_END, path)


def page_blocks(path: Path) -> Iterator[bytes]:
    """Cut a file into runs of whole `<page>` elements, in UTF-8."""
    too_long = (
        f"{path} has a page of more than {MAX_PAGE_BYTES >> 20} MB. "
        "Use a dump without history, such as pages-articles."
    )
    is_utf16 = streams.head(path, len(codecs.BOM_UTF16)) in _UTF16_MARKS
    with streams.reading(path) as stream:
        recoded = codecs.EncodedFile(stream, "utf-8", "utf-16", "replace") if is_utf16 else stream
        blocks = streams.blocks(cast(BinaryIO, recoded), _PAGE_END, MAX_PAGE_BYTES, too_long)
        block = b""
        for index, block in enumerate(blocks):
            if block.endswith(_PAGE_END):
                yield block if index else block[block.find(_PAGE_START) :]
    if _DUMP_END not in block or _PAGE_START in block:
        raise InputError(f"{path} is cut off: it does not end with </mediawiki>. Fetch it again.")


def parse_pages(block: bytes, path: Path) -> list[Page]:
    """Parse one of the blocks of `path`. Most of the work releases the GIL."""
    root = _parse(b"".join((b"<pages>", block, b"</pages>")), path)
    return [_page(element, path) for element in root.iterchildren("page")]


def _page(element: etree._Element, path: Path) -> Page:
    # Of several revisions, the dictionary keeps the last.
    parts = {child.tag: child for child in element.iter("title", "ns", "redirect", "text")}
    title = parts["title"].text if "title" in parts else None
    if not title:
        raise InputError(f"{path} is damaged: it has a page without a title. Fetch it again.")
    text = _text(parts["text"]) if "text" in parts else b""
    namespace = parts["ns"].text if "ns" in parts else None
    return Page(title, namespace, _redirect_target(parts.get("redirect"), text), text)


def _text(element: etree._Element) -> bytes:
    return etree.tostring(element, method="text", encoding="utf-8", with_tail=False)


def _redirect_target(mark: etree._Element | None, text: bytes) -> str | None:
    """Old schemas mark a redirect without naming its target, and the oldest do not mark it."""
    if mark is None and not _REDIRECT.match(text):
        return None
    if mark is not None and (title := mark.get("title")):
        return title
    link = _FIRST_TARGET.search(text)
    return link[1].decode() if link else ""


def _as_utf8(head: bytes) -> bytes:
    encoding = "utf-16" if head.startswith(_UTF16_MARKS) else "utf-8-sig"
    return head.decode(encoding, "replace").encode()


def _parse(document: bytes, path: Path) -> etree._Element:
    # Threads that shared a parser would take turns.
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_blank_text=True)
    try:
        return etree.fromstring(document, parser)
    except etree.XMLSyntaxError as error:
        # Line numbers count from the start of the block, so they would mislead.
        cause = re.sub(r",? line \d+(, column \d+)?", "", error.msg).strip()
        raise InputError(f"{path} is cut off or damaged: {cause}. Fetch it again.") from error
