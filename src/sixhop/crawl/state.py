"""What a crawl has learnt from the wiki, in SQLite.

It holds facts only: where titles lead, and what pages say. The frontier, levels and parents follow
from them (see `walk`), so there is nothing that a crash could leave half updated.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from sixhop.base.errors import InputError, OutsideError
from sixhop.mediawiki.markup.html import Page
from sixhop.mediawiki.site import Site
from sixhop.store.origin import Kind, Origin

APPLICATION_ID = int.from_bytes(b"hopc")
VERSION = 1
_SCHEMA = f"""
    BEGIN;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {VERSION};
    CREATE TABLE plan (json TEXT NOT NULL);
    CREATE TABLE titles (title TEXT PRIMARY KEY, article TEXT, banned INT NOT NULL) WITHOUT ROWID;
    CREATE TABLE pages (title TEXT PRIMARY KEY, disambiguation INT NOT NULL, marked BLOB NOT NULL);
    CREATE TABLE failures (title TEXT PRIMARY KEY, reason TEXT NOT NULL);
    COMMIT;
"""
_AFRESH = "Remove it to start afresh, or choose another output"


class Plan(NamedTuple):
    """What must stay the same for a crawl to be resumed, and how things stood at its first page."""

    site: Site
    start: str
    links: str
    bans: list[str]
    as_of: str | None = None
    wiki_state: str | None = None
    through_api: bool = False

    def origin(self, *, partial: bool) -> Origin:
        return Origin(
            self.site.name,
            note=f"crawl from {self.start}",
            site=self.site,
            partial=partial,
            kind=Kind.CRAWL,
            as_of=self.as_of,
            wiki_state=self.wiki_state,
        )

    def difference(self, other: "Plan") -> str | None:
        """Describe this plan by what sets it apart from the other, if anything does."""
        if self.site.article_url != other.site.article_url:
            return f"of {self.site.article_url}"
        if self.start != other.start:
            return f"from {self.start!r}"
        if (self.links, self.bans) != (other.links, other.bans):
            return "with other rules"
        return None


class Lead(NamedTuple):
    """Where a title leads. A red link, or a redirect to no article, leads to None."""

    article: str | None
    banned: bool = False


class State:
    """Locked for as long as it is open. The system frees the lock however the process ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explained():
            self._database = sqlite3.connect(path, timeout=0)
            try:
                self._open()
            except BaseException:
                self._database.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._database.close()

    @property
    def plan(self) -> Plan:
        stored = json.loads(self._rows("SELECT json FROM plan")[0][0])
        return Plan(**stored | {"site": Site.from_json(stored["site"])})

    def begin(self, plan: Plan, *, force: bool) -> None:
        """Start or resume. A page that failed may have been moved, so its titles are forgotten."""
        difference = self.count_pages() and self.plan.difference(plan)
        if difference and not force:
            raise InputError(
                f"{self.path} holds a crawl {difference}."
                " Choose another output, or give --force to start afresh"
            )
        with self._explained(), self._database as database:
            if difference or not self.count_pages():
                for table in ("pages", "titles", "failures"):
                    database.execute(f"DELETE FROM {table}")
            else:
                plan = self.plan._replace(site=plan.site)
            database.execute("DELETE FROM titles WHERE article IN (SELECT title FROM failures)")
            database.execute("REPLACE INTO titles VALUES (?, ?, 0)", [plan.start, plan.start])
            self.set_plan(plan)

    def set_plan(self, plan: Plan) -> None:
        stored = json.dumps(plan._asdict() | {"site": plan.site.to_json()})
        self._change("REPLACE INTO plan (rowid, json) VALUES (1, ?)", [(stored,)])

    def lead(self, title: str) -> Lead | None:
        """Return None if the wiki has not been asked about this title."""
        rows = self._rows("SELECT article, banned FROM titles WHERE title = ?", title)
        return Lead(*rows[0]) if rows else None

    def leads(self) -> Iterator[tuple[str, str | None]]:
        """Yield each known title that is not an article's own, and its article."""
        with self._explained():
            yield from self._database.execute(
                "SELECT title, article FROM titles WHERE article IS NOT title ORDER BY title"
            )

    def add_leads(self, leads: Mapping[str, Lead]) -> None:
        """The first answer stands, so that edits to the wiki cannot orphan a stored page."""
        rows = ((title, *lead) for title, lead in leads.items())
        self._change("INSERT OR IGNORE INTO titles VALUES (?, ?, ?)", rows)

    def has_page(self, title: str) -> bool:
        return bool(self._rows("SELECT 1 FROM pages WHERE title = ?", title))

    def count_pages(self) -> int:
        return self._rows("SELECT count(*) FROM pages")[0][0]

    def page(self, title: str) -> Page | None:
        rows = self._rows("SELECT marked, disambiguation FROM pages WHERE title = ?", title)
        if not rows:
            return None
        with self._explained():
            return Page(title, zlib.decompress(rows[0][0]), is_disambiguation=bool(rows[0][1]))

    def add_page(self, title: str, page: Page) -> None:
        row = title, page.is_disambiguation, zlib.compress(page.marked)
        with self._explained(), self._database as database:
            database.execute("INSERT INTO pages VALUES (?, ?, ?)", row)
            database.execute("DELETE FROM failures WHERE title = ?", [title])

    def failures(self) -> dict[str, str]:
        return dict(self._rows("SELECT title, reason FROM failures ORDER BY title"))

    def add_failure(self, title: str, reason: str) -> None:
        self._change("REPLACE INTO failures VALUES (?, ?)", [(title, reason)])

    def _open(self) -> None:
        database = self._database
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        if not self._rows("SELECT 1 FROM sqlite_master"):
            database.executescript(_SCHEMA)
        if self._rows("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise InputError(f"{self.path} is not the state of a crawl. Choose another output")
        if self._rows("PRAGMA user_version")[0][0] > VERSION:
            raise InputError(f"{self.path} is from a newer sixhop. Upgrade to resume it")
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")

    def _rows(self, query: str, *parameters: str) -> list[Any]:
        with self._explained():
            return self._database.execute(query, parameters).fetchall()

    def _change(self, statement: str, rows: Iterable[tuple[Any, ...]]) -> None:
        with self._explained(), self._database as database:
            database.executemany(statement, rows)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InputError(f"Another crawl is using {self.path}. Stop it first") from None
            raise OutsideError(f"Cannot use {self.path}: {error}") from error
        except (sqlite3.DatabaseError, zlib.error) as error:
            raise InputError(
                f"{self.path} is damaged, or is not the state of a crawl ({error}). {_AFRESH}"
            ) from error
