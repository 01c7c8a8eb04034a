"""A whole set of SQL dumps. Scale 1 is English Wikipedia."""

import json
import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator

from . import categorylinks
from .graph import adjacency, in_degrees
from .mysqldump import Rows, write_table
from .pagelinks import ROWS_PER_BATCH, pagelinks_rows
from .wiki import ARTICLES, MAIN, NONE, Wiki, make_wiki

ARTICLE_LINKS = 695e6
FRAGMENT_SHARE = 0.12
NEW_PAGE_SHARE = 0.3
# Each pattern takes a page id, then a title or a number. Sorted by name, with shares of articles.
PROPERTIES = {
    "#,'defaultsort','@',NULL": 0.35,
    "#,'disambiguation','',NULL": 0.05,
    "#,'page_image_free','$.jpg',NULL": 0.45,
    "#,'wikibase-shortdesc','@',NULL": 0.85,
    "#,'wikibase_item','Q#',NULL": 0.99,
}
PATTERNS = {
    "pagelinks": ["#,#,#"],
    "linktarget": ["#,#,'$'"],
    "page": ["#,#,'$',#,#,0.#,'#','#',#,#,'wikitext',NULL"],
    "redirect": ["#,#,'$','',''", "#,#,'$','','@'"],
    "page_props": [*PROPERTIES, "#,'hiddencat','',NULL"],
    "categorylinks": categorylinks.PATTERNS,
}
log = logging.getLogger(__name__)


def write_sql(folder: Path, scale: float, seed: int) -> None:
    """Write the six tables, then `expected.json` with the counts that an import must find."""
    graph = adjacency(round(ARTICLES * scale), round(ARTICLE_LINKS * scale), seed)
    degrees = in_degrees(graph)
    log.info("Drew %s links between %s articles", f"{len(graph.members):,}", f"{len(degrees):,}")
    rng = np.random.default_rng([seed, 1])
    wiki = make_wiki(degrees, scale, seed, rng)
    # Rows of linktarget outlive their links, so every red name has one.
    is_target = np.zeros(wiki.target_id.max() + 1, bool)
    is_target[wiki.target_id[wiki.page_id == 0]] = True
    links = pagelinks_rows(wiki, graph, np.argsort(-degrees, kind="stable"), scale, rng)
    expected = {
        "nodes": len(wiki.articles),
        "links": len(graph.members),
        "aliases": len(wiki.aliases.members),
    }
    del graph
    categories = categorylinks.Categories(wiki, np.random.default_rng([seed, 2]))
    tables = {
        "pagelinks": _noting_targets(links, is_target),
        "categorylinks": _noting_targets(categories.rows(), is_target),
        "linktarget": _linktarget_rows(wiki, is_target),
        "page": _page_rows(wiki, rng),
        "redirect": _redirect_rows(wiki, rng),
        "page_props": _page_props_rows(wiki, categories.hidden, rng),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for table, batches in tables.items():
        rows = write_table(folder, table, PATTERNS[table], wiki.titles, batches)
        log.info("Wrote %s rows of %s", f"{rows:,}", table)
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


def _noting_targets(batches: Iterator[Rows], is_target: np.ndarray) -> Iterator[Rows]:
    for rows in batches:
        is_target[rows.columns[-1]] = True
        yield rows


def _linktarget_rows(wiki: Wiki, is_target: np.ndarray) -> Iterator[Rows]:
    for names in _batches(np.flatnonzero(is_target[wiki.target_id])):
        yield Rows(0, (wiki.target_id[names], wiki.namespace[names], wiki.title[names]))


def _page_rows(wiki: Wiki, rng: Generator) -> Iterator[Rows]:
    for names in _by_page_id(wiki, np.flatnonzero(wiki.page_id)):
        count = len(names)
        is_redirect = wiki.redirect_to[names] != NONE
        is_new = rng.random(count) < NEW_PAGE_SHARE
        random = rng.integers(10**11, 10**12, count)
        touched = _timestamps(count, rng)
        latest = rng.integers(10**8, 13 * 10**8, count)
        length = rng.lognormal(np.where(is_redirect, 4, 7.5), 1).astype(np.int64)
        identity = wiki.page_id[names], wiki.namespace[names], wiki.title[names]
        yield Rows(0, (*identity, is_redirect, is_new, random, touched, touched, latest, length))


def _redirect_rows(wiki: Wiki, rng: Generator) -> Iterator[Rows]:
    for names in _by_page_id(wiki, np.flatnonzero(wiki.redirect_to != NONE)):
        targets = wiki.redirect_to[names]
        has_fragment = (wiki.namespace[targets] == MAIN) & (rng.random(len(names)) < FRAGMENT_SHARE)
        target = wiki.namespace[targets], wiki.title[targets]
        yield Rows(has_fragment, (wiki.page_id[names], *target, wiki.title[names]))


def _page_props_rows(wiki: Wiki, hidden: np.ndarray, rng: Generator) -> Iterator[Rows]:
    shares = np.array(list(PROPERTIES.values()))
    for names in _by_page_id(wiki, wiki.articles):
        page, pattern = np.nonzero(rng.random((len(names), len(shares))) < shares)
        yield Rows(pattern, (wiki.page_id[names[page]], rng.choice(wiki.title, len(page))))
    yield Rows(len(PROPERTIES), (np.sort(wiki.page_id[hidden]),))


def _timestamps(count: int, rng: Generator) -> np.ndarray:
    """Return numbers that read as YYYYMMDDhhmmss."""
    stamps = np.zeros(count, np.int64)
    for low, high in (2025, 2027), (1, 13), (1, 29), (0, 24), (0, 60), (0, 60):
        stamps = 100 * stamps + rng.integers(low, high, count)
    return stamps


def _by_page_id(wiki: Wiki, names: np.ndarray) -> list[np.ndarray]:
    return _batches(names[np.argsort(wiki.page_id[names])])


def _batches(names: np.ndarray) -> list[np.ndarray]:
    return np.array_split(names, len(names) // ROWS_PER_BATCH + 1)
