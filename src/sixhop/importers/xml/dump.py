"""Work out from names and headers which XML files make up a dump, and of which wiki."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from lxml import etree

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.importers.dumps import agreed
from sixhop.importers.xml.completeness import KINDS
from sixhop.importers.xml.pages import read_header
from sixhop.mediawiki.site import Site
from sixhop.mediawiki.site_names import CATEGORY_NAMESPACE, FILE_NAMESPACE

_KIND = re.compile(rf"-({'|'.join(KINDS)})\d*\.xml")
_PART = re.compile(r"\d\.xml|p\d+p\d+")
_WITHOUT_TEXT = re.compile(r"-(?:multistream-index|stub-(?:articles|meta)|pages-logging)")
_WIKI_AND_DATE = re.compile(r"(\w+)-(?:latest|(\d{4})-?(\d\d)-?(\d\d))-")
_LANGUAGE_ATTRIBUTE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True)
class XmlDump:
    """The files to read. `site` is None without `<siteinfo>`, and `date` is in ISO form."""

    paths: tuple[Path, ...]
    site: Site | None
    wiki: str | None
    date: str | None
    whole: bool = False  # The user says so, or sixhop downloaded them.

    @classmethod
    def of(cls, paths: Iterable[Path], *, whole: bool = False) -> Self:
        """Describe a dump from the heads of its files. Of several copies, one is kept."""
        paths = sorted(paths)
        sites = {path: _site(path) for path in paths if not _WITHOUT_TEXT.search(path.name)}
        if not sites:
            names = ", ".join(map(str, paths))
            raise InputError(f"There is no article text in {names}. Use the pages-articles file.")
        wikis = (
            (path.name, site.name if site else _wiki_in_name(path)) for path, site in sites.items()
        )
        wiki = agreed("wikis", wikis)
        date = agreed("dates", ((path.name, _date_in_name(path)) for path in sites))
        site = next(filter(None, sites.values()), None)
        return cls(_one_copy(sites), site, wiki, date, whole)

    @property
    def namespaces(self) -> dict[int, str]:
        return _namespaces(read_header(self.paths[0]))


def _site(path: Path) -> Site | None:
    root = read_header(path)
    info = root.find("{*}siteinfo")
    if info is None:
        return None
    database, base = (info.findtext(tag, "").strip() for tag in ("{*}dbname", "{*}base"))
    home = Site.of_page(base)
    name = database or _wiki_in_name(path) or (home.name if home else "wiki")
    usual = Site.named(name) if name.isidentifier() else Site(name)
    namespaces = _namespaces(root)
    site = Site(
        name,
        language=usual.language or root.get(_LANGUAGE_ATTRIBUTE),
        article_url=(home or usual).article_url,
        capitalises=info.findtext("{*}case") != "case-sensitive",
        namespaces=tuple(namespaces.values()),
        file_namespace=namespaces.get(FILE_NAMESPACE, usual.file_namespace),
        category_namespace=namespaces.get(CATEGORY_NAMESPACE, usual.category_namespace),
        content_namespaces=usual.content_namespaces,
    )
    # The path of a broken address still names the main page.
    return replace(site, main_page=site.title_in_url(base if home else f"//host/{base}"))


def _namespaces(root: etree._Element) -> dict[int, str]:
    names = ((item.get("key", ""), item.text) for item in root.iter("{*}namespace"))
    return {int(key): name for key, name in names if name and re.fullmatch(r"-?\d{1,9}", key)}


def _wiki_in_name(path: Path) -> str | None:
    match = _WIKI_AND_DATE.match(path.name)
    return match[1] if match else None


def _date_in_name(path: Path) -> str | None:
    match = _WIKI_AND_DATE.match(path.name)
    return "-".join(match.group(2, 3, 4)) if match and match[2] else None


def _one_copy(paths: Iterable[Path]) -> tuple[Path, ...]:
    """Keep the best form of the dump, whole before parts, and any file with a name of its own."""
    unpacked: dict[str, Path] = {}
    for path in paths:
        unpacked.setdefault(streams.unpacked_name(str(path.resolve())), path)
    ranks = {path: _rank(path) for path in unpacked.values()}
    best = min(filter(None, ranks.values()), default=None)
    return tuple(path for path, rank in ranks.items() if rank in (best, None))


def _rank(path: Path) -> tuple[bool, int] | None:
    kind = _KIND.search(path.name)
    return (_PART.search(path.name) is not None, KINDS.index(kind[1])) if kind else None
