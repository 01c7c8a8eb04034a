"""Work that the first requests would otherwise wait for."""

from itertools import islice

from sixhop.analysis.first_links import roads
from sixhop.analysis.statistics import statistics
from sixhop.graph import Graph
from sixhop.race.course import race_rules
from sixhop.race.draw import new_races
from sixhop.race.score import score_route
from sixhop.store import catalog
from sixhop.web.questions import USUAL_SUGGESTIONS

BEST_KNOWN = 1000


def warm_kernels() -> None:
    """Load or compile the kernels. They depend on types only, so the sample serves for all."""
    graph = Graph.open(catalog.installed_path(catalog.SAMPLE))
    race = next(new_races(graph, seed=0))
    ends = [race.source, race.target]
    graph.answer(race.source, race.target, limit=10, rules=race_rules(graph, None), why=True)
    score_route(graph, ends)
    graph.distances(ends, ends)
    graph.numbered.names.strings.resembling("zebr")
    roads(graph)
    statistics(graph)


def warm_suggestions(graph: Graph) -> None:
    """Rank what starts with each common letter, as that is a large share of all names."""
    for letter in {str(name)[:1] for name in islice(graph, BEST_KNOWN)}:
        graph.complete(letter, USUAL_SUGGESTIONS)
