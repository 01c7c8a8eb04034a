"""Read a Kiwix ZIM file. The old scheme keeps articles under `A/`, the new one has no prefix."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from sixhop.base import extras, progress
from sixhop.base.errors import InputError
from sixhop.importers.bundles import File
from sixhop.importers.dumps import say_partial
from sixhop.importers.pages.collector import Collector, Outcome
from sixhop.importers.pages.zim_paths import Paths
from sixhop.mediawiki import site_names
from sixhop.mediawiki.markup.html import (
    MAX_PAGE_BYTES,
    Follow,
    Page,
    PageError,
    is_like_namespace,
    read_page,
)
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.origin import Kind, Origin

MAGIC = b"ZIM\x04"
ENTRIES_TO_ASK = 20  # How the entries are named, and which wiki they are from.
PAGES_OF_A_NAMESPACE = 5  # Fewer with one prefix are more likely articles, like `Code:Breaker`.

_NAME = re.compile(r"(?:kiwix\.)?(?P<project>[a-z.]+)_(?P<language>[a-z-]+)(?:_(?P<rest>.*))?")
# What follows the language in the name of a whole wiki: `all`, its flavour and its month.
_WHOLE = re.compile(r"(?:simple_)?all(?:_(?:maxi|nopic|novid))*(?:_\d{4}-\d\d\w?)?")
_ONLY_LEADS = re.compile("mini|nodet|_details:no")
_SUFFIX = ".html"  # Until 2017, every entry's name had it.


def is_zim(head: bytes) -> bool:
    return head.startswith(MAGIC)


def read_zim(
    path: Path,
    builder: Builder,
    given: Site | None,
    text: bool,
    namespaces: Sequence[str | int] = (),
    *,
    whole: bool = False,
) -> Origin:
    reader = extras.require("libzim.reader", "zim", "Reading a ZIM file")
    collector = Collector(builder, keep_text=text)
    try:
        zim = _Zim(reader.Archive(path), path)
        name, date = zim.metadata("Name"), zim.metadata("Date")
        site = given or zim.site() or _site_named(name or path.stem)
        site = zim.survey(site.with_content(namespaces, None))
        for _ in collector.read(zim.files(), partial(zim.read, site)):
            pass
        has_only_leads = _ONLY_LEADS.search(zim.metadata("Flavour") + zim.metadata("Tags"))
    except RuntimeError as error:
        raise InputError(f"{path} is cut off or damaged: {error}") from error
    collector.check_any(path)
    # Kiwix removes the links to articles that it leaves out, so only the name tells of those.
    parts = _NAME.fullmatch(name or path.stem)
    is_whole = (whole or (parts and _WHOLE.fullmatch(parts["rest"] or ""))) and not has_only_leads
    if has_only_leads and whole:
        raise InputError(f"{path} has only the lead of each article. Drop --whole")
    if not is_whole and not has_only_leads:
        say_partial(f"its name, {name or path.stem}, does not say `all`")
    if is_partial := not is_whole or bool(collector.refused):
        builder.add_absent(builder.without_role())
    return Origin(site.name, date or None, name or None, site, is_partial, Kind.ZIM)


def _site_named(name: str) -> Site:
    parts = _NAME.fullmatch(name)
    if parts and parts["project"] in site_names.PROJECTS.values():
        is_simple = re.match("en[-_]simple", name[parts.start("language") :])
        return Site.named(f"{'simple' if is_simple else parts['language']}.{parts['project']}.org")
    return Site(name)


class _Zim:
    def __init__(self, archive: Any, path: Path) -> None:
        self._archive, self._path = archive, path
        self._prefix = "" if archive.has_new_namespace_scheme else "A/"
        self._first = list(islice(filter(None, map(self._file, self._entries())), ENTRIES_TO_ASK))
        suffixed = sum(file.name.endswith(_SUFFIX) for file in self._first)
        suffix = _SUFFIX if 2 * suffixed > len(self._first) else ""
        self._paths = Paths(self._prefix, suffix, self._has)

    def metadata(self, key: str) -> str:
        is_there = key in self._archive.metadata_keys
        return self._archive.get_metadata(key).decode(errors="replace") if is_there else ""

    def site(self) -> Site | None:
        """Return the wiki that the pages say they are from."""
        for page in map(partial(_page, Site("")), self._first):
            if isinstance(page, Page) and (site := Site.of_page(page.address or "", page.title)):
                return replace(site, language=site.language or page.language)
        return None

    def survey(self, site: Site) -> Site:
        """Name the entries, and return the wiki with the namespaces that have pages here."""
        usual = site_names.WIKIPEDIA_NAMESPACES | site_names.CATEGORIES_AND_PORTALS
        site = replace(site, namespaces=site.namespaces or tuple(sorted(usual)))
        examples: dict[str, Any] = {}
        alike: Counter[str] = Counter()

        def titled() -> Iterator[tuple[str, str, str | None]]:
            for entry in self._entries():
                if (path := entry.path).startswith(self._prefix):
                    title, target = entry.title, None
                    prefix, colon, rest = (
                        title.replace("_", " ").removeprefix(self._prefix).partition(":")
                    )
                    if entry.is_redirect:
                        target = entry.get_redirect_entry().path.removeprefix(self._prefix)
                    elif colon and not rest.startswith(" "):
                        examples.setdefault(prefix, entry)
                        alike[prefix] += is_like_namespace(f"{prefix}:{rest}")
                    yield path.removeprefix(self._prefix), title, target

        self._paths.name(titled(), site)
        found = (p for p, entry in examples.items() if self._is_namespace(site, p, entry, alike[p]))
        return replace(site, namespaces=(*site.namespaces, *found))

    def _is_namespace(self, site: Site, prefix: str, example: Any, alike: int) -> bool:
        """Many files do not state a page's namespace, and many state 0 for every page."""
        if not (file := self._file(example)) or not isinstance(page := _page(site, file), Page):
            return False
        if page.namespace or prefix.lower() in site_names.LOCAL_NAMESPACES:
            return True
        return page.namespace is None and alike >= PAGES_OF_A_NAMESPACE

    def files(self) -> Iterator[File]:
        with progress.task(f"Reading {self._path.name}", self._archive.entry_count) as advance:
            for entry in self._entries():
                advance(1)
                if file := self._file(entry):
                    yield file

    def read(self, site: Site, file: File) -> Outcome:
        title = self._paths.title(file.name)
        if not file.link_to:
            page = _page(site, file, partial(self._paths.follow, file.name))
        elif (target := self._paths.title(file.link_to)) == title:
            return "second copies of pages"
        else:
            page = Page(title, b"", target, redirects_to_no_article=site.in_other_namespace(target))
        if isinstance(page, str):
            return page
        return page._replace(title=title, in_main_namespace=not site.in_other_namespace(title))

    def _has(self, path: str) -> bool:
        # Asked for `A/Cat`, libzim also finds `Cat`.
        is_found = self._archive.has_entry_by_path(path)
        return bool(is_found and self._archive.get_entry_by_path(path).path == path)

    def _entries(self) -> Iterator[Any]:
        # This is the only way to list them.
        return map(self._archive._get_entry_by_id, range(self._archive.entry_count))

    def _file(self, entry: Any) -> File | None:
        if not entry.path.startswith(self._prefix):
            return None
        item, name = entry.get_item(), entry.path.removeprefix(self._prefix)
        if not item.mimetype.startswith("text/html"):
            return None
        if entry.is_redirect:
            return File(name, b"", item.path.removeprefix(self._prefix))
        return File(name, bytes(item.content[: MAX_PAGE_BYTES + 1]))


def _page(site: Site, file: File, follow: Follow | None = None) -> Outcome:
    try:
        return read_page(file.stored, site, file.name, follow)
    except PageError as error:
        return error.kind
