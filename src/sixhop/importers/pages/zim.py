"""Read a Kiwix ZIM file. The old scheme keeps articles under `A/`, the new one has no prefix."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from sixhop.base import extras, progress
from sixhop.base.errors import InputError
from sixhop.importers.bundles import File
from sixhop.importers.pages.collector import Collector, Outcome
from sixhop.kernels.parse import marks
from sixhop.mediawiki import site_names
from sixhop.mediawiki.markup.html import MAX_PAGE_BYTES, Page, PageError, read_page
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.origin import Kind, Origin

MAGIC = b"ZIM\x04"
ENTRIES_TO_ASK = 20  # How the entries are named, and which wiki they are from.

_NAME = re.compile(r"(?:kiwix\.)?(?P<project>[a-z.]+)_(?P<language>[a-z-]+)(?:_(?P<rest>.*))?")
# What follows the language in the name of a whole wiki: `all`, its flavour and its month.
_WHOLE = re.compile(r"(?:simple_)?all(?:_(?:maxi|nopic|novid))*(?:_\d{4}-\d\d\w?)?")
_ONLY_LEADS = re.compile("mini|nodet|_details:no")
_AFTER_TARGET = bytes([marks.LABEL])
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
        site = zim.with_namespaces(site.with_content(namespaces, None))
        for _ in collector.read(zim.files(), partial(zim.read, site)):
            pass
        has_only_leads = _ONLY_LEADS.search(zim.metadata("Flavour") + zim.metadata("Tags"))
    except RuntimeError as error:
        raise InputError(f"{path} is cut off or damaged: {error}") from error
    collector.check_any(path)
    # Kiwix removes the links to articles that it leaves out, so only the name tells of those.
    parts = _NAME.fullmatch(name or path.stem)
    is_whole = (whole or (parts and _WHOLE.fullmatch(parts["rest"] or ""))) and not has_only_leads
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
        self._suffix = _SUFFIX if 2 * suffixed > len(self._first) else ""

    def metadata(self, key: str) -> str:
        is_there = key in self._archive.metadata_keys
        return self._archive.get_metadata(key).decode(errors="replace") if is_there else ""

    def site(self) -> Site | None:
        """Return the wiki that the pages say they are from."""
        for page in map(partial(_page, Site("")), self._first):
            if isinstance(page, Page) and page.address:
                with suppress(InputError):
                    site = Site.named(page.address)
                    return replace(site, language=site.language or page.language)
        return None

    def with_namespaces(self, site: Site) -> Site:
        """Add the namespaces that have pages here. One page tells whether a prefix is one."""
        usual = site_names.WIKIPEDIA_NAMESPACES | site_names.CATEGORIES_AND_PORTALS
        site, asked = replace(site, namespaces=site.namespaces or tuple(sorted(usual))), set()
        for entry in self._entries():
            prefix, colon, rest = entry.path.removeprefix(self._prefix).partition(":")
            is_new = colon and prefix not in asked and not rest.startswith(("_", " "))
            if is_new and not entry.is_redirect and (file := self._file(entry)):
                asked.add(prefix)
                if isinstance(page := _page(site, file), Page) and page.namespace:
                    prefix = prefix.replace("_", " ")
                    site = replace(site, namespaces=(*site.namespaces, prefix))
        return site

    def files(self) -> Iterator[File]:
        with progress.task(f"Reading {self._path.name}", self._archive.entry_count) as advance:
            for entry in self._entries():
                advance(1)
                if file := self._file(entry):
                    yield file

    def read(self, site: Site, file: File) -> Outcome:
        page = _page(site, file)
        if isinstance(page, str):
            return page
        title = site.normal_title(file.name.removesuffix(self._suffix))
        if self._suffix:
            marked = page.marked.replace(_SUFFIX.encode() + _AFTER_TARGET, _AFTER_TARGET)
            redirect = page.redirect and page.redirect.removesuffix(_SUFFIX)
            page = page._replace(marked=marked, redirect=redirect)
        return page._replace(title=title, in_main_namespace=not site.in_other_namespace(title))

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


def _page(site: Site, file: File) -> Outcome:
    if file.link_to:
        return Page(file.name, b"", site.normal_title(file.link_to))
    try:
        return read_page(file.stored, site, file.name)
    except PageError as error:
        return error.kind
