"""Add rendered pages to a graph, wherever they were kept."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.base.threads import ordered_map
from sixhop.base.words import tally_text
from sixhop.importers import articles
from sixhop.importers.bundles import File, batches
from sixhop.kernels.arrays import Int64s
from sixhop.kernels.parse import marks
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.markup.html import Page, PageError, PageLimitError
from sixhop.mediawiki.site_names import CATEGORY_NAMESPACE
from sixhop.store.builder import Builder
from sixhop.store.info import DESCRIPTION
from sixhop.store.names.interner import Interner

Outcome = Page | str  # A page, or the kind of page as which it is dropped.


def add_pages(builder: Builder, pages: list[Page], *, keep_text: bool) -> None:
    texts = _texts(pages)
    prepared = articles.prepare(Spans.of(page.title for page in pages), texts, keep_text=keep_text)
    entries = articles.add(builder, prepared, as_rendered=True)
    builder.add_nodes(entries)
    builder.mark_disambiguation(entries[[page.is_disambiguation for page in pages]])
    for names, owners in _categories(builder, texts):
        builder.add_tags(entries[owners], names)
    [(descriptions, owners)] = marked.lines_in(texts, marks.DESCRIPTION)
    if descriptions.size:
        values = pa.array(descriptions.strings(), pa.large_string())
        builder.add_values(DESCRIPTION, entries[owners], values)


def _add_category_pages(builder: Builder, pages: list[Page]) -> None:
    children = Spans.of(page.title.partition(":")[2] for page in pages)
    for parents, owners in _categories(builder, _texts(pages)):
        builder.add_subtags(children.take(owners), parents)


def _texts(pages: list[Page]) -> Spans:
    offsets = np.cumsum([0, *(len(page.marked) for page in pages)])
    return Spans.within(b"".join(page.marked for page in pages), offsets[:-1], offsets[1:])


def _categories(builder: Builder, texts: Spans) -> list[tuple[Spans, Int64s]]:
    """Return the categories of the texts, and note which of them are hidden."""
    shown, hidden = marked.lines_in(texts, marks.CATEGORY, marks.HIDDEN_CATEGORY)
    builder.hide_tags(hidden[0])
    return [shown, hidden]


class Collector:
    def __init__(self, builder: Builder, *, keep_text: bool) -> None:
        self.articles = 0
        self._builder, self._keep_text = builder, keep_text
        self._seen = Interner()
        self._detours: dict[str, str] = {}  # Redirects in other namespaces.
        self._leaving: list[Page] = []  # Those that lead there, or to a red link.

    def read(self, files: Iterable[File], read: Callable[[File], Outcome]) -> Iterator[Page]:
        """Read the files on all cores, and yield each page once it is added."""
        for outcomes in ordered_map(lambda batch: [*map(read, batch)], batches(files)):
            self._builder.tally.update(kind for kind in outcomes if isinstance(kind, str))
            pages = [page for page in outcomes if isinstance(page, Page)]
            if categories := [page for page in pages if page.namespace == CATEGORY_NAMESPACE]:
                _add_category_pages(self._builder, categories)
            pages = self._new_in_main_namespace(pages)
            self._add_articles([page for page in pages if not page.redirect])
            self._add_redirects([page for page in pages if page.redirect])
            yield from pages
        self._add_aliases({page.title: self._end_of(page) for page in self._leaving})

    @property
    def refused(self) -> int:
        return self._builder.tally[PageError.kind] + self._builder.tally[PageLimitError.kind]

    def check_any(self, source: Path) -> None:
        if not self.articles:
            found = (
                f"; found {tally_text(n, kind)}" for kind, n in self._builder.tally.items() if n
            )
            raise InputError(f"{source} holds no article of a MediaWiki site{''.join(found)}")

    def _new_in_main_namespace(self, pages: list[Page]) -> list[Page]:
        main = [page for page in pages if page.in_main_namespace]
        self._detours |= {
            page.title: page.redirect
            for page in pages
            if page.redirect and not page.in_main_namespace
        }
        # A page that was reached through a redirect is all that tells of that redirect.
        main += [
            page._replace(title=page.redirected_from, redirect=page.title)
            for page in main
            if page.redirected_from
        ]
        known = self._seen.count
        entries, firsts = np.unique(
            self._seen.intern(Spans.of(page.title for page in main)), return_index=True
        )
        new = [main[first] for first in firsts[entries >= known]]
        self._builder.tally["pages in other namespaces"] += sum(
            not page.in_main_namespace for page in pages
        )
        self._builder.tally["second copies of pages"] += len(main) - len(new)
        return new

    def _add_articles(self, pages: list[Page]) -> None:
        if pages:
            add_pages(self._builder, pages, keep_text=self._keep_text)
            self.articles += len(pages)

    def _add_redirects(self, pages: list[Page]) -> None:
        self._leaving += (page for page in pages if page.redirects_to_no_article)
        self._add_aliases(
            {p.title: str(p.redirect) for p in pages if not p.redirects_to_no_article}
        )

    def _add_aliases(self, targets: dict[str, str]) -> None:
        intern = self._builder.names.intern
        self._builder.add_aliases(intern(Spans.of(targets)), intern(Spans.of(targets.values())))

    def _end_of(self, redirect: Page) -> str:
        """Return the page at which a chain through other namespaces comes back."""
        title, passed = str(redirect.redirect), set()
        while title in self._detours and title not in passed:
            passed.add(title)
            title = self._detours[title]
        # A redirect to itself leads nowhere, and names no page that would then seem to be missing.
        return title if self._seen.find(Spans.of([title]))[0] != MISSING else redirect.title
