"""Match the links that are not spelled as any title to the pages that they mean."""

from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from sixhop.base import progress
from sixhop.kernels.arrays import UInt32s
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.mediawiki import variants
from sixhop.mediawiki.bulk_titles import article_titles
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.names.interner import Interner
from sixhop.store.names.name_writer import as_arrow

_SPELLINGS_AT_ONCE = 1 << 16
_OR = "|"  # Between two readings of one link. No title holds it.
_SECOND_READING = r"(?s)\|.*"


def intern_targets(names: Interner, site: Site, sources: UInt32s, targets: Spans) -> UInt32s:
    """Return the entry of each link's target, which for `[[/Part]]` depends on its source.

    A dump does not say whether the wiki has subpages, so both readings are kept until the end.
    """
    entries = names.intern(targets)
    if not site.is_wikipedia:
        odd = np.flatnonzero(np.isin(targets.data[targets.starts], list(b"/.")))
        links, pages = targets.take(odd).strings(), names.spans(sources[odd]).strings()
        readings = {
            index: f"{subpage}{_OR}{link}"
            for index, link, page in zip(odd, links, pages, strict=True)
            if (subpage := site.subpage_title(link, page))
        }
        entries[list(readings)] = names.intern(Spans.of(readings.values()))
    return entries


def resolve_spellings(builder: Builder, site: Site, *, partial: bool = False) -> None:
    """In a `partial` dump, a link to a page that is not there is taken to lead outside it."""
    unknown = builder.without_role()
    is_page = np.ones(builder.names.count, np.bool_)
    is_page[unknown] = False

    def find(titles: Spans) -> UInt32s:
        found = builder.names.find(titles)
        known = found < len(is_page)
        known[known] = is_page[found[known]]
        return np.where(known, found, MISSING).astype(np.uint32)

    with progress.task("Matching links to titles", len(unknown)) as advance:
        for start in range(0, len(unknown), _SPELLINGS_AT_ONCE):
            entries = unknown[start : start + _SPELLINGS_AT_ONCE]
            _resolve(builder, site, entries, find, partial)
            advance(len(entries))


def _resolve(
    builder: Builder, site: Site, entries: UInt32s, find: Callable[[Spans], UInt32s], partial: bool
) -> None:
    spellings = as_arrow(builder.names.select(entries))
    first = pc.replace_substring_regex(spellings, _SECOND_READING, "")
    titles = Spans.from_arrow(article_titles(first, site))
    found = find(titles)
    has_two = Spans.from_arrow(first).lengths < Spans.from_arrow(spellings).lengths
    rest = np.flatnonzero(has_two & (found == MISSING))
    others = (text.partition(_OR)[2] for text in builder.names.spans(entries[rest]).strings())
    found[rest] = find(Spans.of(site.article_title(other) or "" for other in others))
    rest = np.flatnonzero(titles.lengths == 0)  # Old dumps have a redirect's target as written.
    found[rest] = find(
        Spans.of(map(site.namespaced_title, Spans.from_arrow(first).take(rest).strings()))
    )
    for convert in variants.converters(site.language):
        rest = np.flatnonzero((found == MISSING) & (titles.lengths > 0))
        found[rest] = find(Spans.of(map(convert, titles.take(rest).strings())))
        # As on the wiki, the title in the other script works when it is typed too.
        matched = rest[found[rest] != MISSING]
        aliases = builder.names.intern(titles.take(matched))
        builder.add_aliases(aliases, found[matched])
        found[matched] = aliases
    if partial:
        rest = np.flatnonzero((found == MISSING) & (titles.lengths > 0))
        found[rest] = builder.names.intern(titles.take(rest))
        builder.add_absent(found[rest])
    respelled = (found != MISSING) & (found != entries)
    builder.add_spellings(entries[respelled], found[respelled])
