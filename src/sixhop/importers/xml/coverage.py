"""Tell from a dump's pages whether it is the whole wiki, and up to what time."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sixhop.importers.dumps import say_partial
from sixhop.importers.xml.completeness import doubt
from sixhop.importers.xml.dump import XmlDump
from sixhop.importers.xml.pages import Pages
from sixhop.mediawiki.site import Site

_EARLY_PAGES = 1000


class Coverage(NamedTuple):
    """Whether a dump lacks some of the wiki's pages, and the time up to which it is current."""

    partial: bool = False
    as_of: str | None = None


class Survey:
    """A dump is whole if its names show it and it has the main page, or if the user says so."""

    def __init__(self, dump: XmlDump, site: Site) -> None:
        self._dump, self._doubt = dump, doubt(dump.paths, whole=dump.whole)
        self._awaited = None if str(site.main_page).startswith("Special:") else site.main_page
        self._newest = 0
        self._early: dict[Path, list[int]] = {}

    def add(self, path: Path, pages: Pages) -> None:
        if self._awaited:
            alike = pages.titles.take(pages.titles.lengths == len(self._awaited.encode()))
            if self._awaited in alike.strings():
                self._awaited = None
        self._newest = max(self._newest, int(pages.times.max(initial=0)))
        early = self._early.setdefault(path, [])
        early += pages.times[: _EARLY_PAGES - len(early)].tolist()

    def coverage(self) -> Coverage:
        reason = self._doubt
        if not reason and self._awaited and not self._dump.whole:
            reason = f"the dump lacks the main page, {self._awaited}"
        if reason:
            say_partial(reason)
        return Coverage(bool(reason), self._as_of())

    def _as_of(self) -> str | None:
        """A dump takes days, and misses later edits to its first pages. So take its beginning."""
        if not self._newest:
            return None
        if not self._dump.date:
            return _iso(self._newest)
        early = min(max(times, default=0) for times in self._early.values())
        return max(_iso(early), f"{self._dump.date}T00:00:00Z")


def _iso(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
