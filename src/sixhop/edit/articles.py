"""Write the first links of a graph's articles after edits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import pyarrow as pa

from sixhop.edit.edits import Edits, Places
from sixhop.edit.links import LinkChanges
from sixhop.edit.texts import stored_texts
from sixhop.kernels.spans import Spans
from sixhop.mediawiki import variants
from sixhop.mediawiki.markup import marked
from sixhop.store.container import ContainerWriter
from sixhop.store.links.first_links import NO_FIRST_LINK, FirstLinks
from sixhop.store.links.link_writer import ends_of, keys_of
from sixhop.store.names.name_writer import write_strings
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.sets import among, without


def patch_first_links(
    output: ContainerWriter, edits: Edits, places: Places, changes: LinkChanges
) -> None:
    """Choose again for each article whose text or links have changed so as to matter."""
    old, nodes = FirstLinks(edits.file), len(places.place) - 1
    first = np.full(nodes, NO_FIRST_LINK)
    first[: old.nodes] = old.targets()
    outside = np.flatnonzero(first >= old.nodes)
    absent = {node: str(old.title(first[node])) for node in outside.tolist()}
    first[outside] = NO_FIRST_LINK
    # Older files may keep the title of a page that has come since, and that may now be going.
    was_there = edits.names.exact_entries(Spans.of(absent.values())) >= 0
    leads_to = edits.nodes([*absent.values()])
    has_come = was_there | (leads_to >= 0)
    for node in outside[edits.gone[outside] | has_come].tolist():
        del absent[node]
    lost = among(keys_of(np.arange(nodes), first), changes.removed)
    arrived = outside[has_come]
    gainers = ends_of(changes.added)[0].tolist() if edits.file.info.has_text else []
    stale = np.array(sorted({*np.flatnonzero(lost), *arrived, *gainers, *edits.relinked}), np.int64)
    stale = stale[stale < old.nodes]
    stale = stale[~edits.gone[stale]]
    first[stale] = NO_FIRST_LINK
    is_link = has_come & changes.are_there(keys_of(outside, leads_to))
    first[outside[is_link]] = leads_to[is_link]  # For want of a text to choose from.
    known_absent = {title: title for title in absent.values()} | edits.absent
    for sources, pages in _texts_of(edits, without(stale, np.array([*edits.texts]))):
        first[sources] = NO_FIRST_LINK
        for source in sources.tolist():
            absent.pop(source, None)
        for source, target in _choose(edits, sources, pages, changes, known_absent).items():
            if isinstance(target, str):
                absent[source] = target
            else:
                first[source] = target
    first = places.place[first]
    titles, numbers = np.unique(np.array([*absent.values()], object), return_inverse=True)
    first[[*absent]] = len(places.source) + numbers
    output.add("first.links", first[places.source])
    write_strings(output, "first.absent", pa.array(titles, pa.large_string()), ordered=False)


def link_targets(edits: Edits, sources: np.ndarray, written: list[str]) -> np.ndarray:
    """Return the node that each link means, or UNKNOWN. Few are not spelt as a title is."""
    targets = edits.nodes(written)
    if not (site := edits.origin.site):
        return targets
    rows, readings = [], []
    for row in np.flatnonzero(targets == UNKNOWN).tolist():
        subpage = not site.is_wikipedia and site.subpage_title(
            written[row], edits.name(sources[row])
        )
        titles = [*filter(None, map(site.article_title, (subpage or "", written[row])))]
        titles += [convert(t) for convert in variants.converters(site.language) for t in titles]
        rows += [row] * len(titles)
        readings += titles
    for row, node in zip(rows, edits.nodes(readings).tolist(), strict=True):
        targets[row] = node if targets[row] == UNKNOWN else targets[row]
    origin = edits.origin
    if origin.text_only and origin.misses_other_script and (targets[rows] == UNKNOWN).any():
        edits.origin = replace(origin, partial=True)
    return targets


def _texts_of(edits: Edits, unedited: np.ndarray) -> Iterator[tuple[np.ndarray, Spans]]:
    edited = np.array([*edits.texts], np.int64), Spans.of(edits.texts.values())
    return chain([edited], stored_texts(edits.file, unedited))


def _choose(
    edits: Edits, nodes: np.ndarray, pages: Spans, changes: LinkChanges, absent: dict[str, str]
) -> dict[int, int | str]:
    """Return each article's first link, as a node or as the title of a page that is absent."""
    links = marked.links_in(pages)
    sources = nodes[links.articles[links.candidates]]
    written = links.targets.take(links.candidates).strings()
    targets, site = link_targets(edits, sources, written), edits.origin.site
    titles = [(site and site.article_title(target)) or target for target in written]
    linked = changes.are_there(keys_of(sources, targets))
    chosen: dict[int, int | str] = {}
    for source, title, target, is_link in zip(sources, titles, targets, linked, strict=True):
        if is_link or (target < 0 and title in absent):
            chosen.setdefault(int(source), int(target) if is_link else absent[title])
    return chosen
