"""Bring a graph file up to date with its wiki, once or again and again."""

import gc
import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sixhop.base import progress
from sixhop.base.budget import Meter, metered
from sixhop.base.errors import BudgetError, InputError, OutsideError
from sixhop.base.typedefs import FilePath, Json
from sixhop.edit.edits import Edits
from sixhop.edit.update import Update
from sixhop.mediawiki.network.api import MAX_TITLES, Api
from sixhop.mediawiki.site_names import CATEGORY_NAMESPACE
from sixhop.query.results import Result
from sixhop.sources.graph import Graph
from sixhop.sources.wiki import Wiki
from sixhop.store.graph_file import GraphFile
from sixhop.store.origin import Origin
from sixhop.store.writer import Writer, check_replaceable, writing
from sixhop.sync import history
from sixhop.sync.audit import Audit
from sixhop.sync.history import OVERLAP, Change
from sixhop.sync.pages import PageReader
from sixhop.sync.revision import Revision, is_selection

FIRST_WAIT, BACKOFF = timedelta(seconds=15), 4  # When `follow_wiki` looks at a change again.
TITLES_PER_SAVE, HTML_PAGES_PER_SAVE = 1000, 100
USUAL_SECONDS = 120
CHECK_EVERY = timedelta(days=1)
CHEAP_CHECK = 20  # One of so few requests is made at the start of every run too.
NOT_CHECKED, OVER_BUDGET = "The graph was not checked whole", "that takes a higher --max-requests"
_FIRST_WIKI = datetime(2001, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class WikiUpdate(Result):
    """What an update did. `titles` counts those that had changed, or took in one that had."""

    origin: Origin
    as_of: str
    titles: int
    requests: int
    nodes_added: int = 0
    nodes_removed: int = 0
    links_added: int = 0
    links_removed: int = 0


def update_from_wiki(
    graph: Graph,
    wiki: Wiki,
    *,
    since: str | datetime | None = None,
    output: FilePath | None = None,
    force: bool = False,
) -> WikiUpdate:
    """Bring a graph's file up to date, as `sixhop update --live` does. Open it again to see that.

    - `graph`: a graph of the wiki.
    - `wiki`: its `budget` limits the update, which changes nothing if it is estimated to pass it.
    - `since`: when the graph was made, in UTC, if it does not record that.
    - `output`: the file to write, if the graph's own is to stay as it is.
    - `force`: update a graph that was edited from tables, though that may undo those edits.
    """
    return _Updater(graph, wiki, output, force).update(since)


def follow_wiki(
    graph: Graph,
    wiki: Wiki,
    *,
    since: str | datetime | None = None,
    output: FilePath | None = None,
    force: bool = False,
    every: float = USUAL_SECONDS,
) -> Iterator[WikiUpdate]:
    """Like `update_from_wiki`, again and again, with a pause of `every` seconds between.

    Once it has begun, a wiki that cannot be reached is tried again at the next turn.
    """
    updater = _Updater(graph, wiki, output, force)
    del graph  # A version stays on disk for as long as it is open.
    yield updater.update(since)
    progress.say(f"Updating again every {progress.duration(every)}. Ctrl-C stops.")
    while True:
        time.sleep(every)
        try:
            update = updater.update(None)
        except BudgetError:
            raise
        except OutsideError as error:
            progress.say(f"Not updated this time: {error}")
        else:
            yield update


class _Updater:
    def __init__(self, graph: Graph, wiki: Wiki, output: FilePath | None, force: bool) -> None:
        if not (path := output or graph.file):
            raise InputError("This graph has no file to update. Give an output")
        check_replaceable(path := Path(path))
        self._overwrites = force or path.exists()  # Another may take a free name meanwhile.
        self._path, self._wiki, self._api = path, wiki, wiki.api
        self._force, self._is_first_turn = force, True
        self._check(graph)
        # Until there is an output, the graph stands in for it.
        self._first: GraphFile | None = graph.numbered.links().file
        self._header = self._first.container.header  # Of the version that was last seen.
        self._ages: dict[Change, timedelta] = {}  # How old each was when it was last applied.

    def _check(self, graph: Graph) -> None:
        self._wiki.check_same_wiki(graph)
        if not graph.info.directed:
            raise InputError(
                f"A wiki's links are one-way, and those of {graph.origin.name} are not"
            )
        if graph.origin.edited and not self._force:
            raise InputError(
                f"{graph.file or graph.origin.name} was edited from tables, and each page that is"
                " read from the wiki again would lose those edits. Give --force to update it anyway"
            )

    def _latest(self, writer: Writer) -> GraphFile:
        file = writer.latest(self._first) if self._first else GraphFile.open(self._path)
        if file.container.header != self._header:  # Another writer's may lack what was applied.
            self._check(Graph(file))
            self._ages = {}
        return file

    def update(self, since: str | datetime | None) -> WikiUpdate:
        with (
            writing(self._path, overwrite=self._overwrites or not self._first) as writer,
            metered(self._wiki.budget, "Requests to the wiki") as meter,
        ):
            file = self._latest(writer)
            start = _start(file.info.origin, since)
            now = _moment((status := self._api.check()).now)
            if start > now + OVERLAP:
                raise InputError(f"{_iso(start)} is in the future: the wiki's time is {_iso(now)}")
            reader = PageReader(self._api, file.info)
            namespaces = self._api.namespaces + [CATEGORY_NAMESPACE] * reader.reads_categories
            plan = _Plan(file, reader, meter, namespaces)
            ages: dict[Change, timedelta] = {}
            for changes in history.changes_since(self._api, _iso(start - OVERLAP)):
                ages |= {change: now - _moment(change.time) for change in changes}
                plan.add(change for change in changes if self._is_due(change, ages[change]))
            for changes in history.spread_by_redirects(
                self._api, plan.changes, self._api.namespaces
            ):
                plan.add(changes)
            if reader.reads_tables or reader.reads_html:
                for changes in history.spread_by_templates(self._api, plan.changes, namespaces):
                    plan.add(changes)
            origin = file.info.origin
            checked = min(start, _moment(origin.checked or origin.date or start))
            if since:
                checked = min(checked, _moment(since))
            turn = _Turn(self._api, writer, file, reader, meter, now, self._saw)
            del file
            turn.apply(plan, start, checked, {})
            self._ages = {
                change: age if self._is_due(change, age) else self._ages[change]
                for change, age in ages.items()
            }
            turn.check_whole(checked, status.jobs, eager=self._is_first_turn)
        self._is_first_turn = False
        titles = len(turn.titles)
        return WikiUpdate(turn.file.info.origin, _iso(now), titles, meter.requests, **turn.counts)

    def _saw(self, file: GraphFile) -> None:
        self._first, self._header = None, file.container.header

    def _is_due(self, change: Change, age: timedelta) -> bool:
        """A change is applied at once, at growing intervals, and as it leaves the overlap."""
        last = self._ages.get(change)
        return last is None or age >= min(BACKOFF * max(last, FIRST_WAIT), OVERLAP) > last


@dataclass
class _Turn:
    """The writing of one update: first the changes that the wiki records, and then the others."""

    api: Api
    writer: Writer
    file: GraphFile
    reader: PageReader
    meter: Meter
    now: datetime
    saved: Callable[[GraphFile], None]
    counts: Counter[str] = field(default_factory=Counter)
    titles: set[str] = field(default_factory=set)

    def apply(self, plan: "_Plan", start: datetime, checked: datetime, at_end: Json) -> None:
        """`at_end` has the fields of the origin that hold only once all the plan is saved."""
        for titles, reached, is_last in plan.steps(start, self.now):
            gc.collect()  # An earlier version is in a reference cycle, and so stays on disk.
            edits = Revision(self.api, self.file, self.reader, plan.afford).edits_for(titles)
            origin = replace(edits.origin, as_of=_iso(reached), checked=_iso(checked))
            edits.origin = replace(origin, wiki_state=None, **(at_end if is_last else {}))
            update = Update(edits)
            self.file = update.save(self.writer)
            self.saved(self.file)
            self.counts.update(asdict(update.changes))
            self.titles.update(titles)

    def check_whole(self, checked: datetime, jobs: int, *, eager: bool) -> None:
        """Do as much of an audit as the budget allows, if one is due."""
        audit, now = Audit(self.api, self.file, self.reader), self.now
        listed = max(checked, _moment(self.file.info.origin.listed or checked))
        if now - listed < CHECK_EVERY and not (eager and audit.requests <= CHEAP_CHECK):
            return
        if not _fits(self.meter, audit.requests):
            if eager:
                progress.say(f"{NOT_CHECKED}: that takes {audit.requests:,} requests or more.")
            return
        is_settled = not (jobs and self.reader.reads_tables)
        with suppress(BudgetError):
            audit.run(checked, now)
            for since in (checked, listed, None):  # Each asks less than the one before.
                doubtful = audit.doubtful(since, now) - self.titles if since else set()
                is_whole = since == checked and is_settled
                with suppress(BudgetError):
                    self._read(audit.wrong | doubtful, checked, now if is_whole else checked)
                    if not is_whole:
                        why = f"the wiki has jobs waiting ({jobs:,})"
                        progress.say(f"{NOT_CHECKED}: {why if since == checked else OVER_BUDGET}.")
                    return
        self._read(set(), checked, checked)
        progress.say(f"{NOT_CHECKED}: {OVER_BUDGET}.")

    def _read(self, titles: set[str], checked: datetime, checked_then: datetime) -> None:
        plan, now = _Plan(self.file, self.reader, self.meter, [0]), _iso(self.now)
        plan.add(Change(now, title, 0) for title in sorted(titles))
        self.apply(plan, self.now, checked, {"checked": _iso(checked_then), "listed": now})


class _Plan:
    """The titles to look at. It refuses to grow past what the budget allows."""

    def __init__(
        self, file: GraphFile, reader: PageReader, meter: Meter, namespaces: list[int]
    ) -> None:
        self._reader, self._meter, self._namespaces = reader, meter, namespaces
        self._selection = Edits(file) if is_selection(file.info.origin) else None
        self._pages = 0
        self.changes: list[Change] = []
        self.times: dict[str, str] = {}  # When each title first changed.

    def add(self, changes: Iterable[Change]) -> None:
        new = []
        for change in changes:
            self.changes.append(change)
            if change.namespace in self._namespaces:
                if change.title not in self.times:
                    new.append(change.title)
                self.times[change.title] = min(change.time, self.times.get(change.title, "~"))
        self._pages += int((self._selection.nodes(new) >= 0).sum()) if self._selection else len(new)
        self.afford(self._estimate)

    @property
    def _estimate(self) -> int:
        return math.ceil(len(self.times) / MAX_TITLES) + self._reader.requests_for(self._pages)

    def afford(self, requests: int) -> None:
        if not _fits(self._meter, requests):
            needed, limit = self._meter.requests + requests, self._meter.budget.requests
            raise BudgetError(
                f"At least {len(self.times):,} pages have changed, which takes {needed:,} requests"
                f" or more, and the budget is {limit:,}. If the wiki is large or the graph is old,"
                " a new dump is quicker (`sixhop get`)"
            )

    def steps(self, start: datetime, now: datetime) -> Iterator[tuple[list[str], datetime, bool]]:
        """Yield titles, earliest first, how current the graph then is, and if they are last."""
        titles = sorted(self.times, key=self.times.__getitem__)
        if titles:
            progress.say(f"Changed titles: {len(titles):,}. Requests: {self._estimate:,} or more.")
        step = HTML_PAGES_PER_SAVE if self._reader.reads_html else TITLES_PER_SAVE
        while len(titles) > step:
            some, titles = titles[:step], titles[step:]
            yield some, max(start, _moment(self.times[titles[0]])), False
        yield titles, now, True


def _fits(meter: Meter, requests: int) -> bool:
    return meter.budget.requests is None or meter.requests + requests <= meter.budget.requests


def _start(origin: Origin, since: str | datetime | None) -> datetime:
    """Take the earlier time, so that no change is passed over."""
    if not (known := [_moment(each) for each in (origin.as_of or origin.date, since) if each]):
        raise InputError(
            f"{origin.name} does not record when it was made. Give that time or an earlier one"
            " with --since, such as 2026-03-01"
        )
    return min(known)


def _moment(given: str | datetime) -> datetime:
    try:
        moment = given if isinstance(given, datetime) else datetime.fromisoformat(given)
    except (ValueError, TypeError):
        raise InputError(f"{given!r} is not a time like 2026-03-01 or 2026-03-01T08:15") from None
    return max(moment if moment.tzinfo else moment.replace(tzinfo=UTC), _FIRST_WIKI).astimezone(UTC)


def _iso(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")
