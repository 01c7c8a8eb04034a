"""The one HTML reader: legacy and Parsoid pages, in any skin and language, online or saved."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote, urljoin

from sixhop.kernels.parse import marks
from sixhop.mediawiki.markup.html.document import (
    MAX_PAGE_BYTES,
    Document,
    NotAWikiPageError,
    PageError,
    PageLimitError,
)
from sixhop.mediawiki.markup.html.file_names import title_of_file
from sixhop.mediawiki.markup.html.rules import Fact
from sixhop.mediawiki.site import Site

__all__ = [
    "MAX_PAGE_BYTES",
    "Follow",
    "NotAWikiPageError",
    "Page",
    "PageError",
    "PageLimitError",
    "is_like_namespace",
    "read_page",
]

_OPEN, _ASIDE, _LABEL, _CLOSE = map(chr, (marks.OPEN, marks.OPEN_ASIDE, marks.LABEL, marks.CLOSE))
_WORDS = f"{_LABEL}(?P<words>[^{_CLOSE}]*){_CLOSE}"
_LINK = re.compile(f"[{_OPEN}{_ASIDE}](?P<target>[^{_LABEL}]*){_WORDS}")
_START = f"(?P<start>[^{_LABEL}:]*+:[^{_LABEL}]?+)"
_PREFIXED_LINK = re.compile(f"[{_OPEN}{_ASIDE}](?P<target>{_START}[^{_LABEL}]*+){_WORDS}")
_MARK = re.compile("[\x00-\x09]")
_EMPTY_LINE = re.compile(r"\n. *(?=\n)")
# An article's title seldom has a colon between two words with no space after it.
_LIKE_A_NAMESPACE = re.compile(r"(?P<prefix>[^\d:.]+):(?P<next>\S)")
_RETIRED_NAMESPACE = re.compile(r"Book:\S")  # Older English pages link to it.
_NAMESPACE_CLASS = re.compile(r"(?:^|\s)ns-(-?\d+)")
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_PAGE_NAME = re.compile(rb'"wgPageName": ?("(?:[^"\\]|\\.){1,2000}")')
_REDIRECTED_FROM = re.compile(rb'"wgRedirectedFrom": ?("(?:[^"\\]|\\.){1,2000}")')
_REFRESH_TARGET = re.compile(
    r"url=['\"]?(?P<up>(?:\.\.?/)*)(?P<path>[^#]*?)['\"]?(?:#|$)", re.IGNORECASE
)
_COMMONS_IN_STATIC_DUMPS = re.compile(r"^[./]*upload/shared/")
_COMMONS = "https://upload.wikimedia.org/wikipedia/commons/"


Follow = Callable[[str], str]  # From marked text with addresses for targets to that with titles.


class Page(NamedTuple):
    title: str  # The canonical one, which after a redirect is not the one asked for.
    marked: bytes  # See `kernels.parse.marks`. The images come last, led by the lead image.
    redirect: str | None = None
    is_disambiguation: bool = False
    in_main_namespace: bool = True
    redirected_from: str | None = None
    address: str | None = None  # A URL on the wiki that the page says it is from.
    language: str | None = None
    is_from_static_dump: bool = False
    redirects_to_no_article: bool = False  # But to a red link, or out of the main namespace.
    namespace: int | None = None  # If the page states it.


def read_page(
    html: bytes, site: Site, url: str | None = None, follow: Follow | None = None
) -> Page:
    """Read a page of `site`, or raise a PageError. `url` may also be the name of a saved file.

    A copy that knows the title at each of its addresses gives `follow`.

    >>> html = b'<title>Cat</title><div id=bodyContent><p>A <a href=/wiki/Pet>pet</a></div>'
    >>> read_page(html, Site.named("en"))[:2]
    ('Cat', b'pA \\x01Pet\\x02pet\\x03\\n')
    """
    name = url or "The page"
    document = Document(html, site.article_url, name, keeps_paths=bool(follow))
    text = follow(document.marked_text()) if follow else document.marked_text()
    redirect = _redirect(document, text, site, follow)
    if not (redirect or document.has_content):
        raise NotAWikiPageError(f"{name} is not a page of a MediaWiki site")
    title = _title(document, site, url)
    if not title:
        raise NotAWikiPageError(f"{name} does not say which article it is")
    address = _address(document)
    shows_no_link = document.has(Fact.REDIRECT_NOTICE) and not _LINK.search(text)
    if redirect:
        text = ""
    else:
        text = _only_article_links(text, title, site)
        text += _property_lines(document)
        text += _image_lines(document, address or site.article_url or url or "")
    namespace = _namespace(document)
    redirected_from = _setting(document, _REDIRECTED_FROM)
    return Page(
        title,
        text.encode(errors="replace"),
        redirect,
        document.has(Fact.DISAMBIGUATION),
        _is_content(namespace, title, site),
        site.normal_title(redirected_from) or None,
        address or None,
        document.attribute(Fact.HTML, "lang") or document.attribute(Fact.BODY, "lang") or None,
        document.has(Fact.ONLINE_VERSION),
        bool(redirect and (shows_no_link or _in_other_namespace(redirect, site))),
        namespace,
    )


def _title(document: Document, site: Site, url: str | None) -> str:
    return (
        site.normal_title(_setting(document, _PAGE_NAME))
        or site.title_in_url(document.attribute(Fact.CANONICAL, "href"))
        or site.normal_title(document.text(Fact.HEADING))
        or site.title_in_url(url or "")
        or site.normal_title(document.text(Fact.TITLE) or title_of_file(url or ""))
    )


def _setting(document: Document, pattern: re.Pattern[bytes]) -> str:
    """Return one of the values that a skin gives its scripts."""
    if found := pattern.search(document.html, 0, document.start(Fact.BODY)):
        with suppress(ValueError):
            return json.loads(found[1])
    return ""


def _address(document: Document) -> str:
    address = (
        document.attribute(Fact.CANONICAL, "href")
        or document.attribute(Fact.ONLINE_VERSION, "href", or_inside=True)
        or document.attribute(Fact.API, "href")
    )
    if address.startswith("//"):
        return f"https:{address}"
    return address if address.startswith(("http://", "https://")) else ""


def _redirect(document: Document, text: str, site: Site, follow: Follow | None) -> str | None:
    target = ""
    if document.has(Fact.REDIRECT):
        href = document.attribute(Fact.REDIRECT, "href")
        target = site.title_in_url(href) or unquote(href.removeprefix("./").partition("?")[0])
    elif document.has(Fact.REDIRECT_NOTICE):
        link = _LINK.search(text)
        target = link["target"] if link else document.text(Fact.REDIRECT_NOTICE)
    elif not document.has_content and (
        refresh := _REFRESH_TARGET.search(document.attribute(Fact.REFRESH, "content"))
    ):
        path = refresh["path"]
        if follow:
            return (
                follow(_OPEN + unquote(refresh["up"] + path).replace("_", " ") + _LABEL)[1:-1]
                or None
            )
        target = document.text(Fact.FIRST_LINK) if path.endswith(".html") else unquote(path)
    return site.normal_title(target) or None


def _namespace(document: Document) -> int | None:
    in_class = _NAMESPACE_CLASS.search(document.attribute(Fact.BODY, "class"))
    stated = in_class[1] if in_class else document.attribute(Fact.NAMESPACE, "content")
    return int(stated) if _NUMBER.fullmatch(stated) else None


def _is_content(namespace: int | None, title: str, site: Site) -> bool:
    if namespace is None:
        return not _in_other_namespace(title, site)
    return namespace == 0 or site.in_content_namespace(title)


def is_like_namespace(title: str) -> bool:
    """Tell whether a title has the shape of one in a namespace, as `Projet:Paris` has."""
    if not (found := _LIKE_A_NAMESPACE.match(title)):
        return False
    prefix = found["prefix"]
    return len(prefix.encode()) > 2 and not prefix.isupper() and not found["next"].islower()


def _in_other_namespace(title: str, site: Site) -> bool:
    """Pages do not list their wiki's namespaces, so unknown ones are told by their shape."""
    if site.in_other_namespace(title) or _RETIRED_NAMESPACE.match(title):
        return True
    if site.in_content_namespace(title):
        return False
    return not site.namespaces and site.language != "en" and is_like_namespace(title)


def _only_article_links(text: str, title: str, site: Site) -> str:
    """Turn links to other namespaces, and to the page itself, into plain words."""
    is_foreign: dict[str, bool] = {}  # The prefix and the letter after it decide.

    def unless_foreign(link: re.Match[str]) -> str:
        if (start := link["start"]) not in is_foreign:
            is_foreign[start] = _in_other_namespace(start, site)
        if is_foreign[start]:
            return link["words"]
        return link[0] if link["words"] else link[0][:-1] + link["target"] + _CLOSE

    text = _PREFIXED_LINK.sub(unless_foreign, text)
    for opening in (_OPEN, _ASIDE) if title + _LABEL in text else ():
        before, *self_links = text.split(opening + title + _LABEL)
        text = before + "".join(rest.replace(_CLOSE, "", 1) for rest in self_links)
    return _EMPTY_LINE.sub("", f"\n{text}")[1:]


def _property_lines(document: Document) -> str:
    lines = [
        f"{chr(marks.HIDDEN_CATEGORY if is_hidden else marks.CATEGORY)}{name}\n"
        for name, is_hidden in document.categories().items()
    ]
    if document.has(Fact.DESCRIPTION):
        lines.append(f"{marks.DESCRIPTION:c}{document.text(Fact.DESCRIPTION)}\n")
    return "".join(line for line in lines if len(line) > 2 and not _MARK.search(line))


def _image_lines(document: Document, base: str) -> str:
    urls = (_absolute(source, base) for source in document.images())
    return "".join(f"{marks.IMAGE:c}{url}\n" for url in urls if url.isprintable())


def _absolute(source: str, base: str) -> str:
    if source.startswith("//"):
        return ("http:" if base.startswith("http:") else "https:") + source
    if source.startswith("/"):
        with suppress(ValueError):
            return urljoin(base, source)
    return _COMMONS_IN_STATIC_DUMPS.sub(_COMMONS, source)
