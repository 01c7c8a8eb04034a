"""What the viewer shows of an article beside its counts: opening sentence, image and tags."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sixhop.base import progress
from sixhop.mediawiki.markup.article import lead_image, opening
from sixhop.mediawiki.site import Site
from sixhop.query.neighbours import tags_of
from sixhop.sources.graph import Graph

TAGS_SHOWN = 6
THUMBNAIL_WIDTH = 330  # One of the few widths that Wikimedia serves.
WIKIMEDIA_IMAGES = ("https://thumb.wikimedia.org", "https://upload.wikimedia.org")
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
                    sentence = opening(str(numbered.name(node)), text)
                    found[node] = Card(sentence, thumbnail(text, site))
                advance(len(group))
    for node in nodes.tolist():
        sentence, image, _ = found.get(node, Card())
        sentence, tags = sentence or numbered.description(node) or "", tags_of(numbered, node)
        if sentence or tags:
            found[node] = Card(sentence, image, tags[:TAGS_SHOWN])
    return found


def image_origins(site: Site | None) -> list[str]:
    """Return the only places from which the viewer may load an image."""
    own = _ORIGIN.match((site and site.article_url) or "")
    return [*WIKIMEDIA_IMAGES, own[0]] if own else [*WIKIMEDIA_IMAGES]


def thumbnail(text: str, site: Site | None) -> str | None:
    url = lead_image(text, site) or ""
    if not url.startswith(tuple(f"{origin}/" for origin in image_origins(site))):
        return None
    return f"{url}?width={THUMBNAIL_WIDTH}" if "Special:FilePath/" in url else url
