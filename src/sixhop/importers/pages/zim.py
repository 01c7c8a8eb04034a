"""Read a Kiwix ZIM file. The old scheme keeps articles under `A/`, the new one has no prefix."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sixhop import extras, progress
from sixhop.errors import InputError
from sixhop.importers.bundles import File
from sixhop.importers.pages.collector import Collector, Outcome
from sixhop.mediawiki import site_names
from sixhop.mediawiki.markup.html import MAX_PAGE_BYTES, Page, PageError, read_page
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.origin import Kind, Origin

MAGIC = b"ZIM\x04"
_NAME = re.compile(r"(?P<project>[a-z]+)_(?P<language>[a-z-]+)(?:_(?P<selection>.*))?")


def is_zim(head: bytes) -> bool:
    return head.startswith(MAGIC)


def read_zim(
    path: Path,
    builder: Builder,
    given: Site | None,
    text: bool,
    namespaces: Sequence[str | int] = (),
) -> Origin:
    reader = extras.require("libzim.reader", "zim", "Reading a ZIM file")
    collector = Collector(builder, keep_text=text)
    try:
        archive = reader.Archive(path)
        name, date, flavour = (_metadata(archive, key) for key in ("Name", "Date", "Flavour"))
        site = (given or _site(name or path.stem)).with_content(namespaces, None)
        # Kiwix has removed the links to other namespaces, so none need be guessed at.
        known = replace(site, namespaces=site.namespaces or tuple(site_names.WIKIPEDIA_NAMESPACES))
        for _ in collector.read(_entries(archive, path), partial(_read, known)):
            pass
    except RuntimeError as error:
        raise InputError(f"{path} is cut off or damaged: {error}") from error
    collector.check_any(path)
    # It also removes the links to articles that it leaves out, so only the name tells of those.
    parts = _NAME.fullmatch(name)
    is_selection = (
        bool(parts and parts["selection"] not in (None, "all", "simple_all")) or flavour == "mini"
    )
    if is_partial := is_selection or bool(collector.refused):
        builder.add_absent(builder.without_role())
    return Origin(site.name, date or None, name or None, site, is_partial, Kind.ZIM)


def _metadata(archive: Any, key: str) -> str:
    return (
        archive.get_metadata(key).decode(errors="replace") if key in archive.metadata_keys else ""
    )


def _site(name: str) -> Site:
    parts = _NAME.fullmatch(name)
    if parts and parts["project"] in site_names.PROJECTS.values():
        is_simple = parts["language"] == "en" and (parts["selection"] or "").startswith("simple")
        return Site.named(f"{'simple' if is_simple else parts['language']}.{parts['project']}.org")
    return Site(name)


def _entries(archive: Any, path: Path) -> Iterator[File]:
    prefix = "" if archive.has_new_namespace_scheme else "A/"
    with progress.task(f"Reading {path.name}", archive.entry_count) as advance:
        for number in range(archive.entry_count):
            entry = archive._get_entry_by_id(number)  # The only way to list them.
            advance(1)
            if not entry.path.startswith(prefix):
                continue
            item, name = entry.get_item(), entry.path.removeprefix(prefix)
            if not item.mimetype.startswith("text/html"):
                continue
            if entry.is_redirect:
                yield File(name, b"", item.path.removeprefix(prefix))
            else:
                yield File(name, bytes(item.content[: MAX_PAGE_BYTES + 1]))


def _read(site: Site, file: File) -> Outcome:
    title = site.normal_title(file.name)
    try:
        page = (
            Page(title, b"", site.normal_title(file.link_to))
            if file.link_to
            else read_page(file.stored, site, file.name)
        )
    except PageError as error:
        return error.kind
    return page._replace(title=title, in_main_namespace=not site.in_other_namespace(title))
