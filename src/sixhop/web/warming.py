"""Work that the first requests would otherwise wait for."""

import time
from itertools import islice
from threading import Thread

from sixhop.analysis.first_links import roads
from sixhop.analysis.statistics import statistics
from sixhop.race.play.score import score_route
from sixhop.sources.graph import Graph
from sixhop.store import catalog
from sixhop.web.questions import USUAL_SUGGESTIONS

BEST_KNOWN = 1000
PAUSE_SECONDS = 0.05


def start_warming() -> None:
    """Load or compile the kernels on a thread, the most wanted first, while requests are served.

    They depend on types only, so the sample serves for all graphs.
    """
    Thread(target=_warm_kernels, daemon=True).start()


def _warm_kernels() -> None:
    graph = Graph.open(catalog.installed_path(catalog.SAMPLE))
    ends = "Zebra", "Computer programming"
    for ask in (
        lambda: graph.answer(*ends),
        lambda: graph.answer(*ends, why=True),
        lambda: graph.suggest("zebr"),
        lambda: score_route(graph, ends),
        lambda: graph.within(ends[0]),
        lambda: graph.numbered.names.similar("zebr"),
        lambda: roads(graph),
        lambda: statistics(graph),
    ):
        ask()
        time.sleep(PAUSE_SECONDS)  # Numba compiles one kernel at a time. Let a request in.


def warm_suggestions(graph: Graph) -> None:
    """Rank what starts with each common letter, as that is a large share of all names."""
    for letter in {str(name)[:1] for name in islice(graph, BEST_KNOWN)}:
        graph.complete(letter, USUAL_SUGGESTIONS)
