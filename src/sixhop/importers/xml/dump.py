"""Work out from names and headers which XML files make up a dump, and of which wiki."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Self

from lxml import etree

from sixhop.base.errors import InputError
from sixhop.importers.dumps import agreed
from sixhop.importers.xml.pages import read_header
from sixhop.mediawiki.site import Site
from sixhop.mediawiki.site_names import CATEGORY_NAMESPACE, FILE_NAMESPACE

# Each of these holds every article. The first is the quickest to read.
_KINDS = (
    "pages-articles",
    "pages-articles-multistream",
    "pages-meta-current",
    "pages-meta-history",
)
_KIND = re.compile(rf"-({'|'.join(_KINDS)})\d*\.xml")
_PART = re.compile(r"\d\.xml|p\d+p\d+")
_PAGE_IDS = re.compile(r"p(\d+)p(\d+)")
_SHARD = re.compile(r"\w+-\d{4}-\d\d-\d\d-p\d+")  # Of a Content File Export.
_PART_NAME = re.compile(r"[\w-]+\.xml(?:-p\d+p\d+)?")
_PART_NUMBER = re.compile(r"-pages-[a-z-]+(\d+)\.xml")
_LISTINGS = ("SHA256SUMS", "*sums.txt", "dumpstatus.json")
_LONGEST_DELETED_RUN = 10_000  # Of page ids. A longer gap between shards is a missing shard.
_WITHOUT_TEXT = re.compile(r"-(?:multistream-index|stub-(?:articles|meta)|pages-logging)")
_WIKI_AND_DATE = re.compile(r"(\w+)-(?:latest|(\d{4})-?(\d\d)-?(\d\d))-")
_COMPRESSION = re.compile(r"\.(?:bz2|gz|xz|zst|7z)$")
_LANGUAGE_ATTRIBUTE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True)
class XmlDump:
    """The files to read. `site` is None without `<siteinfo>`, and `date` is in ISO form."""

    paths: tuple[Path, ...]
    site: Site | None
    wiki: str | None
    date: str | None
    whole: bool = False  # Known, as when sixhop downloaded them.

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

    @property
    def listed_parts(self) -> set[str]:
        """The parts of this dump that the checksums or the status beside it name."""
        if self.whole:
            return {name for path in self.paths for name in _PART_NAME.findall(path.name)}
        first = self.paths[0]
        listings = (file for name in _LISTINGS for file in first.parent.glob(name))
        names = _PART_NAME.findall(" ".join(file.read_text(errors="replace") for file in listings))
        series = _series(first.name)
        return {name for name in names if series and _series(name) == series}

    @property
    def may_lack_last_part(self) -> bool:
        """No name or page tells that a part is the last."""
        return bool(_series(self.paths[0].name)) and not self.listed_parts and not self.lacks_parts

    @property
    def lacks_parts(self) -> bool:
        """Whether a listing or the file names show that some of the dump is missing.

        The ranges of a dump's parts meet. A shard of a Content File Export is named by the first
        and last page that it has, so there gaps are normal, and so is a single shard.
        """
        names = " ".join(path.name for path in self.paths)
        if listed := self.listed_parts:
            return not listed <= set(_PART_NAME.findall(names))
        ranges = sorted((int(first), int(last)) for first, last in _PAGE_IDS.findall(names))
        gaps = [first - last - 1 for (_, last), (first, _) in pairwise([(0, 0), *ranges])]
        if all(_SHARD.match(path.name) for path in self.paths):
            return max(gaps, default=0) > _LONGEST_DELETED_RUN
        if ranges:
            return max(gaps) > 0 or len(ranges) == 1
        numbers = {*map(int, _PART_NUMBER.findall(names))}
        return len(numbers) == 1 or len(numbers) < max(numbers, default=0)


def _series(name: str) -> str | None:
    """Return what the names of all parts of a dump start with, if this is a part."""
    if _SHARD.match(name):
        return name[: name.index("-p")]
    return name[: number.start(1)] if (number := _PART_NUMBER.search(name)) else None


def _site(path: Path) -> Site | None:
    root = read_header(path)
    info = root.find("{*}siteinfo")
    if info is None:
        return None
    database, base = (info.findtext(tag, "").strip() for tag in ("{*}dbname", "{*}base"))
    home = Site.named(base) if base.startswith(("http://", "https://", "//")) else None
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
    return replace(site, main_page=site.title_in_url(base))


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
        unpacked.setdefault(_COMPRESSION.sub("", str(path.resolve())), path)
    ranks = {path: _rank(path) for path in unpacked.values()}
    best = min(filter(None, ranks.values()), default=None)
    return tuple(path for path, rank in ranks.items() if rank in (best, None))


def _rank(path: Path) -> tuple[bool, int] | None:
    kind = _KIND.search(path.name)
    return (_PART.search(path.name) is not None, _KINDS.index(kind[1])) if kind else None
