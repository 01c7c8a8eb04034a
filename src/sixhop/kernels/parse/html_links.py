"""Find the title that a link leads to, if it stays on this wiki.

The title is taken from the address where that is possible. Offline copies link to files, whose
names may be mangled, and there the `title` attribute has it.
"""

from typing import NamedTuple

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import step
from sixhop.kernels.parse.cursor import matches, word
from sixhop.kernels.parse.html_tags import HREF, SLASH, TITLE

_HTTP, _HTTPS, _HOST = word(b"http://"), word(b"https://"), word(b"//")
_WIKI, _HERE, _UP, _FILE = word(b"/wiki/"), word(b"./"), word(b"../"), word(b".html")
_FRAGMENT, _QUERY, _AMPERSAND = b"#?&"


class Address(NamedTuple):
    """Where a wiki's articles are, in lower case."""

    host: Bytes  # Such as "//en.wikipedia.org/".
    path: Bytes  # Such as "/wiki/" or "/index.php?title=".
    keeps_paths: bool  # Give a relative address as it is written, for the caller to follow.


@step
def _find(html: Bytes, start: int, end: int, byte: int) -> int:
    while start < end and html[start] != byte:
        start += 1
    return start


@step
def _skip_host(html: Bytes, start: int, host: Bytes) -> int:
    """Return the start of an address's path, or -1 if it is on another host."""
    if matches(html, start, _HTTP) or matches(html, start, _HTTPS):
        start = _find(html, start, len(html), SLASH)
    if not matches(html, start, _HOST):
        return start
    return start + len(host) - 1 if matches(html, start, host) else -1


@step
def _skip_article_path(html: Bytes, start: int, end: int, path: Bytes) -> int:
    if matches(html, start, path):
        return start + len(path)
    if matches(html, start, _WIKI):
        return start + len(_WIKI)
    is_file = end - start > len(_FILE) and matches(html, end - len(_FILE), _FILE)
    return start + len(_HERE) if matches(html, start, _HERE) and not is_file else start


@step
def find_target(html: Bytes, tag: Int64s, address: Address) -> tuple[int, int, bool]:
    """Return the title's start and end, and whether it is percent-encoded. It may be empty."""
    start = _skip_host(html, tag[HREF], address.host)
    end = _find(html, tag[HREF], tag[HREF + 1], _FRAGMENT)
    # An address with several parameters edits a page or lists its history.
    if not 0 <= start < end or _find(html, _find(html, start, end, _QUERY), end, _AMPERSAND) < end:
        return 0, 0, False
    title = _skip_article_path(html, start, end, address.path)
    if not (address.keeps_paths and start == tag[HREF]):
        if title == start and tag[TITLE + 1] > tag[TITLE]:
            return tag[TITLE], tag[TITLE + 1], False
        while title < end and matches(html, title, _UP):
            title += len(_UP)
        if title == start and html[start] == SLASH:
            return 0, 0, False
    is_page = title < end and _find(html, title, end, _QUERY) == end
    return (title, end, True) if is_page else (0, 0, False)
