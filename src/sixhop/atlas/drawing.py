"""Draw a map: features, vectors, layouts and regions, in that order."""

from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from sixhop.atlas import features, layouts, regions, vectors
from sixhop.atlas.maps import Map, Settings
from sixhop.query.neighbours import tags_of
from sixhop.sources.graph import Graph

MIN_TSNE_NODES = 4


def draw(graph: Graph, settings: Settings, *, with_tsne: bool) -> Map:
    rng = np.random.default_rng(settings.seed)
    # Our own threads do the products, which keeps their sums the same on any number of cores.
    with threadpool_limits(1, "blas"):
        blocks, counts = features.describe(graph, settings.size)
        topics = vectors.reduce(blocks, rng)
        del blocks
        pca = vectors.principal_components(topics)
        neighbours = vectors.neighbours(topics, layouts.NEIGHBOURS, rng)
        gathered = layouts.by_neighbours(neighbours, pca, rng)
        # Turned to its principal axes, a layout shows the viewer its broadest side.
        found = {"neighbours": vectors.principal_components(gathered), "pca": pca}
        if with_tsne:
            too_few = settings.size < MIN_TSNE_NODES
            found["tsne"] = pca if too_few else layouts.by_tsne(topics, settings.seed)
        places = {name: layouts.normalised(layout) for name, layout in found.items()}
        links, tags = features.topical_links(graph), partial(tags_of, graph.numbered)
        areas = regions.divide(places["neighbours"], links, tags, rng)
    return Map(graph, settings, places, counts, *areas)
