"""What the viewer shows of an article beside its counts: its opening sentence and lead image."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np

from sixhop import progress
from sixhop.graph import Graph
from sixhop.kernels.parse import marks
from sixhop.mediawiki.markup.article import Article, lead_image
from sixhop.mediawiki.site import Site

OPENING_PARAGRAPHS, MAX_OPENING_LENGTH = 8, 400
THUMBNAIL_WIDTH = 330
WIKIMEDIA_IMAGES = "https://upload.wikimedia.org"
_PARAGRAPH = re.compile(f"(?m)^{marks.PARAGRAPH:c}.*")
_ORIGIN = re.compile(r"https?://[\w.-]+(:\d+)?(?=/)", re.ASCII)


class Card(NamedTuple):
    opening: str = ""
    image: str | None = None


def cards(graph: Graph, nodes: np.ndarray) -> dict[int, Card]:
    if not graph.info.has_text:
        return {}
    texts, site, found = graph.numbered.texts, graph.info.origin.site, {}
    with progress.task("Reading opening sentences", len(nodes)) as advance:
        for group in texts.groups(nodes):
            for node, text in zip(group.tolist(), texts.read(group).strings(), strict=True):
                found[node] = Card(_opening(text), thumbnail(text, site))
            advance(len(group))
    return found


def image_origins(site: Site | None) -> list[str]:
    """Return the only places from which the viewer may load an image."""
    own = _ORIGIN.match((site and site.article_url) or "")
    return [WIKIMEDIA_IMAGES, own[0]] if own else [WIKIMEDIA_IMAGES]


def _opening(text: str) -> str:
    lead = "\n".join(found[0] for found in islice(_PARAGRAPH.finditer(text), OPENING_PARAGRAPHS))
    opening = Article("", lead, None).opening
    return opening if len(opening) <= MAX_OPENING_LENGTH else f"{opening[:MAX_OPENING_LENGTH]}…"


def thumbnail(text: str, site: Site | None) -> str | None:
    url = lead_image(text, site) or ""
    if not url.startswith(tuple(f"{origin}/" for origin in image_origins(site))):
        return None
    return f"{url}?width={THUMBNAIL_WIDTH}" if "Special:FilePath/" in url else url
