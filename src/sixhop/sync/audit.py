"""Check a whole graph against its wiki, for the changes that leave no revision and no log entry.

A suppressed deletion shows only in that a title is gone. A change from Wikidata, like a template's
late job, shows only in the time at which a page was touched. So all titles are listed with that.
"""

import math
from collections.abc import Iterator
from datetime import datetime

import numpy as np

from sixhop.base import progress
from sixhop.base.typedefs import Json
from sixhop.edit.articles import link_targets
from sixhop.edit.edits import Edits
from sixhop.edit.texts import stored_texts
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.network.api import MAX_TITLES, Api, title_batches
from sixhop.mediawiki.network.status import JOBS_TAKE
from sixhop.mediawiki.site_names import CATEGORY_NAMESPACE
from sixhop.store.columns.tags import Tags
from sixhop.store.graph_file import GraphFile
from sixhop.store.links.link_set import LinkSet
from sixhop.store.names.index import Names
from sixhop.store.names.strings import UNKNOWN
from sixhop.sync.history import OVERLAP
from sixhop.sync.pages import ROWS_PER_REQUEST, PageReader
from sixhop.sync.revision import is_selection


class Audit:
    """After `run`, `wrong` has the titles that the graph and the wiki are known to differ on."""

    def __init__(self, api: Api, file: GraphFile, reader: PageReader) -> None:
        self._api, self._file, self._reader, self._names = api, file, reader, Names(file)
        self._info, origin = file.info, file.info.origin
        self._is_part = origin.partial or is_selection(origin)
        self._tags = Tags(file) if reader.reads_categories else None
        self._titles = len(self._names.strings) + len(self._tags or ())
        held = dict((origin.site or api.site).content_namespaces)
        self._namespaces = [n for n in api.namespaces if n == 0 or n in held]
        self._not_followed = tuple(f"{held[n]}:" for n in held.keys() - {*api.namespaces})
        self._touched: dict[str, datetime] = {}
        self.wrong: set[str] = set()

    @property
    def requests(self) -> int:
        """Estimate the least that a check takes."""
        listing = math.ceil(self._titles / (MAX_TITLES if self._is_part else ROWS_PER_REQUEST))
        return listing + self._reader.requests_for(self._info.nodes * self._lacks_written_links)

    def run(self, last: datetime, now: datetime) -> None:
        """`last` is when the graph was last checked whole."""
        with progress.task("Checking all titles", self._titles) as advance:
            self._check_articles(last, now, advance)
            self._check_categories(last, now, advance)
        if self._touched and self._reader.reads_wikitext and self._info.has_text:
            self._check_written_links()

    def doubtful(self, last: datetime, now: datetime) -> set[str]:
        """Return the titles that may have changed since `last`."""
        titles = {title for title, at in self._touched.items() if self._is_due(at, last, now)}
        if titles and self._lacks_written_links:
            titles.update(self._followed(np.arange(self._info.nodes)))
        return titles

    @property
    def _lacks_written_links(self) -> bool:
        """Then only reading every page shows what `_check_written_links` does."""
        return self._reader.reads_wikitext and not self._info.has_text

    def _is_due(self, touched: datetime, last: datetime, now: datetime) -> bool:
        """One job touches a page, and another rewrites its link tables, unseen and maybe far later.

        So those are read until a day has passed, and again whenever the time has doubled.
        """
        if not self._reader.reads_tables:
            return touched >= last - OVERLAP
        then, since = (max((end - touched) // JOBS_TAKE, 0) for end in (last, now))
        return then == 0 or since.bit_length() > then.bit_length()

    def _note(self, pages: list[Json], last: datetime, now: datetime) -> None:
        times = {page["title"]: datetime.fromisoformat(page["touched"]) for page in pages}
        self._touched |= {t: at for t, at in times.items() if self._is_due(at, last, now)}

    def _check_articles(self, last: datetime, now: datetime, advance: progress.Advance) -> None:
        entries = np.arange(len(self._names.strings))
        is_listed = np.zeros(len(entries), bool)
        for pages in self._listing(self._namespaces, self._followed(entries)):
            found = self._names.exact_entries(Spans.of(page["title"] for page in pages))
            is_listed[found[found != UNKNOWN]] = True
            for page, entry in zip(pages, found.tolist(), strict=True):
                if (0 <= entry < self._info.nodes) == bool(page.get("redirect")):
                    self.wrong.add(page["title"])
            self._note(pages, last, now)
            advance(len(pages))
        self.wrong.update(self._followed(entries[~is_listed]))

    def _check_categories(self, last: datetime, now: datetime, advance: progress.Advance) -> None:
        if not self._tags:
            return
        prefix, tags = f"{self._api.site.category_namespace}:", self._tags
        numbers = {prefix + name: tag for tag, name in enumerate(tags.names.as_arrow().to_pylist())}
        # A category needs no page. Without one, it is not hidden and is in no other.
        needs_page = tags.hidden.copy()
        needs_page[tags.subtags.of(np.arange(len(tags)))] = True
        for listed in self._listing([CATEGORY_NAMESPACE], iter(numbers)):
            pages = [page for page in listed if page["title"] in numbers]
            needs_page[[numbers[page["title"]] for page in pages]] = False
            self._note(pages, last, now)
            advance(len(pages))
        self.wrong.update(title for title, tag in numbers.items() if needs_page[tag])

    def _check_written_links(self) -> None:
        """The wiki does not say who cites a new title in text that it never shows."""
        edits, links = Edits(self._file), LinkSet(self._file, "text")
        with progress.task("Checking red links", self._info.nodes) as advance:
            for nodes, texts in stored_texts(self._file, np.arange(self._info.nodes)):
                written = marked.links_in(texts)
                sources = nodes[written.articles]
                targets = link_targets(edits, sources, written.targets.strings())
                pairs = np.column_stack([sources, targets])[(targets >= 0) & (targets != sources)]
                self.wrong.update(self._followed(np.unique(pairs[~links.has_links(pairs), 0])))
                advance(len(nodes))

    def _listing(self, namespaces: list[int], held: Iterator[str]) -> Iterator[list[Json]]:
        """Yield the pages that exist. For a part of a wiki, only the titles `held` are asked."""
        everything = {"generator": "allpages", "gaplimit": "max"}
        if self._is_part:
            questions = [{"titles": "|".join(batch)} for batch in title_batches([*held])]
        else:
            questions = [everything | {"gapnamespace": str(number)} for number in namespaces]
        for question in questions:
            for part in self._api.query(prop="info", **question):
                yield [page for page in part.get("pages", ()) if "touched" in page]

    def _followed(self, entries: np.ndarray) -> Iterator[str]:
        """Yield titles, but for those of namespaces that only the import took for articles."""
        titles = map(self._names.strings.__getitem__, entries.tolist())
        yield from (title for title in titles if not title.startswith(self._not_followed))
