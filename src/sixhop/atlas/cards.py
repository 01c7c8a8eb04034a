"""What the viewer shows of an article beside its counts: opening sentence, image and tags."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from sixhop.base import progress
from sixhop.kernels.parse import marks
from sixhop.mediawiki.markup.article import Article, lead_image
from sixhop.mediawiki.site import Site
from sixhop.query.features import Feature
from sixhop.sources.graph import Graph

OPENING_PARAGRAPHS, MAX_OPENING_LENGTH = 8, 400
TAGS_SHOWN = 6
THUMBNAIL_WIDTH = 330  # One of the few widths that Wikimedia serves.
WIKIMEDIA_IMAGES = ("https://thumb.wikimedia.org", "https://upload.wikimedia.org")
_PARAGRAPH = re.compile(f"(?m)^{marks.PARAGRAPH:c}.*")
_ORIGIN = re.compile(r"https?://[\w.-]+(:\d+)?(?=/)", re.ASCII)


class Card(NamedTuple):
    opening: str = ""
    image: str | None = None
    tags: Sequence[str] = ()


def cards(graph: Graph, nodes: np.ndarray) -> dict[int, Card]:
    """A node without text has its description in place of an opening sentence."""
    numbered, site, found = graph.numbered, graph.info.origin.site, {}
    if graph.info.has_text:
        with progress.task("Reading opening sentences", len(nodes)) as advance:
            for group in numbered.texts.groups(nodes):
                texts = numbered.texts.read(group).strings()
                for node, text in zip(group.tolist(), texts, strict=True):
                    found[node] = Card(_opening(text), thumbnail(text, site))
                advance(len(group))
    tags_of = tag_reader(graph)
    for node in nodes.tolist():
        opening, image, _ = found.get(node, Card())
        opening, tags = opening or numbered.description(node) or "", tags_of(node)
        if opening or tags:
            found[node] = Card(opening, image, tags[:TAGS_SHOWN])
    return found


def tag_reader(graph: Graph) -> Callable[[int], list[str]]:
    return (lambda _: []) if graph.numbered.lacks(Feature.TAGS) else graph.numbered.tags


def image_origins(site: Site | None) -> list[str]:
    """Return the only places from which the viewer may load an image."""
    own = _ORIGIN.match((site and site.article_url) or "")
    return [*WIKIMEDIA_IMAGES, own[0]] if own else [*WIKIMEDIA_IMAGES]


def _opening(text: str) -> str:
    lead = "\n".join(found[0] for found in islice(_PARAGRAPH.finditer(text), OPENING_PARAGRAPHS))
    opening = Article("", lead, None).opening
    return opening if len(opening) <= MAX_OPENING_LENGTH else f"{opening[:MAX_OPENING_LENGTH]}…"


def thumbnail(text: str, site: Site | None) -> str | None:
    url = lead_image(text, site) or ""
    if not url.startswith(tuple(f"{origin}/" for origin in image_origins(site))):
        return None
    return f"{url}?width={THUMBNAIL_WIDTH}" if "Special:FilePath/" in url else url
