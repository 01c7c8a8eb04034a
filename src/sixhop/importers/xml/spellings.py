"""Match the links that are not spelled as any title to the pages that they mean."""

import numpy as np

from sixhop import progress
from sixhop.kernels.arrays import UInt32s
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.mediawiki import variants
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.interner import Interner

_SPELLINGS_AT_ONCE = 1 << 16
_OR = "|"  # Between two readings of one link. No title holds it.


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

    def find(titles: list[str]) -> UInt32s:
        found = builder.names.find(Spans.of(titles))
        known = found < len(is_page)
        known[known] = is_page[found[known]]
        return np.where(known, found, MISSING).astype(np.uint32)

    with progress.task("Matching links to titles", len(unknown)) as advance:
        for start in range(0, len(unknown), _SPELLINGS_AT_ONCE):
            entries = unknown[start : start + _SPELLINGS_AT_ONCE]
            spellings = builder.names.spans(entries).strings()
            titles = [site.article_title(text.partition(_OR)[0]) or "" for text in spellings]
            found = find(titles)
            if not site.is_wikipedia:
                rest = [i for i in np.flatnonzero(found == MISSING) if _OR in spellings[i]]
                plain = (site.article_title(spellings[i].partition(_OR)[2]) for i in rest)
                found[rest] = find([title or "" for title in plain])
            builder.add_spellings(entries[found != MISSING], found[found != MISSING])
            for convert in variants.converters(site.language):
                rest = [i for i in np.flatnonzero(found == MISSING) if titles[i]]
                found[rest] = find([convert(titles[i]) for i in rest])
                # As on the wiki, the title in the other script works when it is typed too.
                matched = [i for i in rest if found[i] != MISSING]
                builder.add_spellings(entries[matched], found[matched])
                builder.add_aliases(_intern(builder, titles, matched), found[matched])
            if partial:
                rest = [i for i in np.flatnonzero(found == MISSING) if titles[i]]
                outside = _intern(builder, titles, rest)
                builder.add_spellings(entries[rest], outside)
                builder.add_absent(outside)
            advance(len(entries))


def _intern(builder: Builder, titles: list[str], chosen: list[np.intp]) -> UInt32s:
    return builder.names.intern(Spans.of(titles[index] for index in chosen))
