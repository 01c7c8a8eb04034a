"""One pass over a page's HTML, within limits, and what it found."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from html import unescape
from urllib.parse import unquote, urlsplit

import numpy as np
from selectolax.lexbor import LexborHTMLParser

from sixhop.base.errors import InputError
from sixhop.kernels.jit import entry_point
from sixhop.kernels.parse import html_output, html_tags, html_text
from sixhop.kernels.parse.cursor import word
from sixhop.kernels.parse.html_links import Address
from sixhop.mediawiki.markup.html.rules import RULES, Fact

MAX_PAGE_BYTES = 32 << 20  # The longest articles come to about 10 MB.

_DECLARED, _HIDDEN = int(html_tags.CATEGORY), int(html_tags.HIDDEN_CATEGORIES)
_ENTITY = re.compile(r"&#?\w{1,32};")
_TAG = re.compile(rb"<[^<>]*>")
# What follows an attribute of a link in a list. The link before the list, to help, is in no item.
_LISTED_WORDS = re.compile(rb"[^<>]*>([^<]+)</a>\s*</(?:li|span)")
_PAGE_END = re.compile(rb"</(?:body|html)", re.IGNORECASE)


class PageError(InputError):
    """A page that is not read. `kind` names all such pages, for a tally."""

    kind = "pages that are cut off or damaged"


class PageLimitError(PageError):
    kind = "pages that are too large or too deeply nested"


class NotAWikiPageError(PageError):
    kind = "files that are not wiki pages"


class Document:
    def __init__(
        self, html: bytes, article_url: str | None, name: str, *, keeps_paths: bool = False
    ) -> None:
        if len(html) > MAX_PAGE_BYTES:
            raise PageLimitError(f"{name} is larger than {MAX_PAGE_BYTES >> 20} MB")
        self._address, self._name = _address(article_url or "/wiki/", keeps_paths), name
        status = self._read(html)
        if status == html_text.UNCLOSED and self.has_content and not _PAGE_END.search(html):
            raise PageError(f"{name} is cut off. Save it again")
        if status != html_text.DONE:
            # Only now that its depth is known to be modest is the page safe to build a tree of.
            self._read((LexborHTMLParser(html).html or "").encode())

    def _read(self, html: bytes) -> int:
        self.html, self._out = html, html_output.output_for(len(html))
        status = _mark_up()(np.frombuffer(html, np.uint8), RULES, self._address, self._out)
        if status == html_text.TOO_COMPLEX:
            raise PageLimitError(
                f"{self._name} nests elements more than {html_output.MAX_DEPTH} deep, or gives one"
                f" more than {html_text.MAX_ATTRIBUTES} attributes"
            )
        self._facts, self._state = self._out.facts.tolist(), self._out.state.tolist()
        return status

    @property
    def has_content(self) -> bool:
        return bool(self._state[html_output.CONTENT_FOUND])

    def marked_text(self) -> str:
        return _decode(self._out.text[: self._state[html_output.SIZE]].tobytes())

    def images(self) -> list[str]:
        places = self._out.images[: self._state[html_output.IMAGES]].tolist()
        return [_decode(self.html[start:end]) for start, end in places]

    def categories(self) -> dict[str, bool]:
        """Tell for each category whether it is hidden, which only a skin's list of them knows."""
        listed, declared = {}, {}
        rows = self._out.categories[: self._state[html_output.CATEGORY_LINKS]]
        for start, end, traits in rows.tolist():
            if traits & _DECLARED:
                declared[_category_at(self.html[start:end])] = False
            elif end and (words := _LISTED_WORDS.match(self.html, end)):
                listed[" ".join(_decode(words[1]).split())] = bool(traits & _HIDDEN)
        return listed or declared

    def has(self, fact: Fact) -> bool:
        return bool(self._facts[fact][html_text.END])

    def start(self, fact: Fact) -> int:
        return self._facts[fact][html_text.START]

    def text(self, fact: Fact) -> str:
        _, inside, end = self._facts[fact]
        return " ".join(_decode(_TAG.sub(b"", self.html[inside:end])).split())

    def attribute(self, fact: Fact, name: str, *, or_inside: bool = False) -> str:
        start, inside, end = self._facts[fact]
        if not inside:
            return ""
        found = _attribute_pattern(name).search(self.html, start, end if or_inside else inside)
        return _decode(found[found.lastindex or 0]) if found else ""


@cache
def _mark_up() -> Callable[..., int]:
    """Checking the types of the arguments would take as long as reading a short page."""
    example = np.frombuffer(b"<p>", np.uint8), RULES, _address("/"), html_output.output_for(0)
    return entry_point(html_text.mark_up, *example)


@lru_cache
def _address(article_url: str, keeps_paths: bool = False) -> Address:
    host = f"//{urlsplit(article_url).netloc}/"
    path = article_url.partition(host[:-1])[2] or article_url
    return Address(word(host.lower().encode()), word(path.lower().encode()), keeps_paths)


@lru_cache
def _attribute_pattern(name: str) -> re.Pattern[bytes]:
    return re.compile(rb"""\s%s=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""" % name.encode(), re.IGNORECASE)


@lru_cache(4096)  # Categories for maintenance come on most pages.
def _category_at(address: bytes) -> str:
    title = unquote(_decode(address).partition("#")[0])
    return " ".join(title.partition(":")[2].replace("_", " ").split())


def _decode(text: bytes) -> str:
    words = text.decode("utf-8", "replace")
    return _ENTITY.sub(lambda entity: _character(entity[0]), words) if "&" in words else words


@lru_cache(4096)
def _character(entity: str) -> str:
    character = unescape(entity)
    return character if character >= " " else " "
