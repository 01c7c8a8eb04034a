"""Turn titles that have changed on a wiki into edits of its graph.

It does not matter what happened to a title. The wiki is asked where it leads now and what its
article holds, so moves, deletions and redirects are one case, and doing it twice does no harm.
A title that has come to mean another node changes the pages that link to it, and its redirects.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import compress, filterfalse

import numpy as np

from sixhop.base.sides import BACKWARD
from sixhop.edit.articles import link_targets
from sixhop.edit.edits import Edits
from sixhop.edit.notes import is_subgraph
from sixhop.edit.texts import stored_texts
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.network.api import Api
from sixhop.mediawiki.network.live_titles import Articles, articles_of
from sixhop.store.columns.tags import Tags
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import DESCRIPTION, DISAMBIGUATION, TAGS
from sixhop.store.links.link_set import LinkSet
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import Kind, Origin
from sixhop.sync import history
from sixhop.sync.pages import Content, PageReader


def is_selection(origin: Origin) -> bool:
    """Whether a graph holds chosen pages, and so does not take in the wiki's other pages."""
    chosen = origin.kind in (Kind.CRAWL, Kind.TABLE, Kind.PYTHON) or is_subgraph(origin)
    return chosen or (origin.partial and origin.kind == Kind.PAGES)


class Revision:
    """`afford` is told the requests that reading the pages will take, and may refuse."""

    def __init__(
        self, api: Api, file: GraphFile, reader: PageReader, afford: Callable[[int], None]
    ) -> None:
        self._api, self._info, self._reader, self._afford = api, file.info, reader, afford
        self._before, self._edits = Edits(file), Edits(file)
        self._is_selection = is_selection(file.info.origin)
        held = dict((file.info.origin.site or api.site).content_namespaces)
        self._not_held = tuple(
            f"{name}:" for n, name in api.site.content_namespaces if n not in held
        )

    def edits_for(self, titles: list[str]) -> Edits:
        prefix = f"{self._api.site.category_namespace}:"
        edits, leads = self._edits, self._leads([t for t in titles if not t.startswith(prefix)])
        ends = [*{end: None for end in leads.values() if end and end not in leads}]
        leads |= {end: end for end in compress(ends, edits.own_nodes(ends) == UNKNOWN)}
        self._edit_nodes(leads)
        self._edit_aliases(leads)
        articles = [title for title, end in leads.items() if title == end]
        to_read = set(self._held(articles)) | self._edit_citers(leads)
        self._afford(self._reader.requests_for(len(to_read)))
        contents = self._reader.read(map(edits.name, to_read))
        if self._is_selection:
            self._look_outside(contents.values())
        self._edit_contents(dict(zip(self._held(contents), contents.values(), strict=True)))
        if self._reader.reads_categories:
            changed = (title.removeprefix(prefix) for title in titles if title.startswith(prefix))
            self._edit_categories(prefix, changed, contents.values())
        return edits

    def _leads(self, titles: list[str]) -> Articles:
        found = articles_of(self._api, [*filter(self._may_hold, titles)])
        return {
            title: end if end and self._may_hold(end) else None
            for title, end in found.items()
            if self._may_hold(title)
        }

    def _may_hold(self, title: str) -> bool:
        """Whether it is outside the content namespaces that the import left out."""
        return not title.startswith(self._not_held)

    def _held(self, titles: Iterable[str]) -> list[int]:
        nodes = self._edits.own_nodes([*titles])
        return nodes[nodes != UNKNOWN].tolist()

    def _edit_nodes(self, leads: Articles) -> None:
        """An article that now leads to a new one has moved, and so keeps its number and links."""
        edits = self._edits
        nodes = dict(zip(leads, edits.own_nodes([*leads]).tolist(), strict=True))
        new = {title: None for title, end in leads.items() if title == end and nodes[end] < 0}
        for title, end in leads.items():
            if nodes[title] == UNKNOWN or title == end:
                continue
            if end and end in new:
                edits.rename({nodes[title]: end})
                del new[end]
            else:
                edits.remove_nodes(np.array([nodes[title]]))
        if not self._is_selection:
            edits.add_nodes(new)

    def _edit_aliases(self, leads: Articles) -> None:
        edits = self._edits
        titles = [*compress(leads, edits.own_nodes([*leads]) == UNKNOWN)]
        nodes = edits.own_nodes([leads[title] or "" for title in titles])
        differing = np.flatnonzero(nodes != edits.nodes(titles))
        edits.set_aliases([titles[row] for row in differing], nodes[differing])
        for title, node in zip(titles, nodes, strict=True):
            if node == UNKNOWN and (end := leads[title]):
                edits.absent[title] = end

    def _edit_citers(self, leads: Articles) -> set[int]:
        """Edit the links of pages that cite a title with a new meaning. Return those to fetch."""
        edits, reader = self._edits, self._reader
        citers, doubtful = set[int](), set[int]()
        for title, sources in self._citers(leads).items():
            was, now = (each.nodes([title])[0] for each in (self._before, edits))
            citers.update(sources)
            if title in edits.absent and sources:
                edits.origin = replace(edits.origin, partial=True)
            if was != UNKNOWN and not edits.gone[was]:  # They may have another link to that.
                doubtful.update(sources)
            elif reader.reads_tables:
                edits.add_links("all", np.array(sources, int), np.full(len(sources), now))
            if reader.reads_wikitext and was != UNKNOWN:  # Some written links are never shown.
                citers.update(LinkSet(edits.file, "text").neighbours(BACKWARD, [was]).tolist())
        citers -= {*np.flatnonzero(edits.gone).tolist()}
        if reader.reads_html or (reader.reads_wikitext and not self._info.has_text):
            return citers
        if reader.reads_wikitext:
            edits.relinked |= {node for node in citers if node < self._info.nodes}
        return doubtful if reader.reads_tables else set()

    def _citers(self, leads: Articles) -> dict[str, list[int]]:
        """Return each title whose meaning has changed, with the nodes that link to it."""
        found: dict[str, list[int]] = {}
        while asking := [title for title in self._changed([*leads]) if title not in found]:
            found |= {title: [] for title in asking}
            redirects: Articles = {}
            for title, citers, aliases in history.references(self._api, asking):
                found[title] += self._held(citers)
                redirects |= dict.fromkeys(aliases, leads[title])
            leads = {t: end for t, end in redirects.items() if self._may_hold(t)}
            self._edit_aliases(leads)
        return found

    def _changed(self, titles: list[str]) -> list[str]:
        edits = self._edits
        differs = self._before.nodes(titles) != edits.nodes(titles)
        closed = not edits.origin.partial  # Then a link to a page outside it is news.
        return [t for row, t in enumerate(titles) if differs[row] or (closed and t in edits.absent)]

    def _look_outside(self, contents: Iterable[Content]) -> None:
        """In a selection, an unknown title may be a redirect to one of its pages, or leave it."""
        edits = self._edits
        site = edits.origin.site or self._api.site
        written = {t for content in contents for links in content.links.values() for t in links}
        titles = sorted({*filter(None, map(site.article_title, written))})
        unknown = [*compress(titles, edits.nodes(titles) == UNKNOWN)]
        self._edit_aliases(self._leads(unknown))
        if not edits.absent.keys().isdisjoint(unknown):
            edits.origin = replace(edits.origin, partial=True)

    def _edit_contents(self, contents: dict[int, Content]) -> None:
        edits, columns = self._edits, self._info.columns
        links: dict[str, dict[int, list[str]]] = defaultdict(dict)
        unread = np.array([*edits.relinked - contents.keys()], int)
        for nodes, texts in stored_texts(edits.file, unread):
            for row, node in enumerate(nodes.tolist()):
                links["text"][node] = marked.links_in(texts.take(slice(row, row + 1)))[0].strings()
        for node, content in contents.items():
            for link_set, targets in content.links.items():
                links[link_set][node] = targets
            if content.marked_text is not None:
                edits.texts[node] = content.marked_text
            # A column that the import did not fill would be right for these pages alone.
            if DISAMBIGUATION in columns or not self._reader.reads_tables:
                edits.values[DISAMBIGUATION][node] = content.is_disambiguation
            if DESCRIPTION in columns:
                edits.values[DESCRIPTION][node] = content.description or ""
            if TAGS in columns:
                edits.values[TAGS][node] = content.tags
                edits.hidden_tags.update(content.hidden_tags)
        self._keep_unchanged_texts()
        for link_set in self._info.link_sets:
            pages = links[link_set]
            sources = np.array([node for node, targets in pages.items() for _ in targets], int)
            written = [target for targets in pages.values() for target in targets]
            edits.clear_links(link_set, np.array([*pages], int))
            edits.add_links(link_set, sources, link_targets(edits, sources, written))

    def _keep_unchanged_texts(self) -> None:
        """Updates overlap, so most pages are read several times."""
        edits = self._edits
        old = np.array([node for node in edits.texts if node < self._info.nodes], int)
        for nodes, texts in stored_texts(edits.file, old):
            for node, text in zip(nodes.tolist(), texts.strings(), strict=True):
                if text == edits.texts[node]:
                    del edits.texts[node]
                    edits.relinked.add(node)

    def _edit_categories(
        self, prefix: str, changed: Iterable[str], members: Iterable[Content]
    ) -> None:
        """Read the graph's categories that have changed, and those above that are new to it."""
        edits, tags = self._edits, Tags(self._edits.file)

        def is_known(name: str) -> bool:
            return tags.find(name) != UNKNOWN

        def new_in(contents: Iterable[Content]) -> set[str]:
            return {*filterfalse(is_known, {tag for page in contents for tag in page.tags})}

        asking = {*filter(is_known, changed)} | new_in(members)
        while asking:
            pages = self._reader.read(prefix + name for name in asking)
            for name in asking:
                page = pages.get(prefix + name, Content())
                edits.tag_parents[name] = page.tags
                edits.hidden_tags.update([name] * page.is_hidden)
            asking = new_in(pages.values()) - edits.tag_parents.keys()
