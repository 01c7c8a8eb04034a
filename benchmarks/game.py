"""What a step of a game costs, and what a game holds."""

import random
import tracemalloc
from pathlib import Path

import click
import numpy as np

from benchmarks.measure import each_microseconds, report
from sixhop import Game, Graph, Rules
from sixhop.race.draw.races import new_tasks

GAMES, CLICKS = 200, 10


def step(game: Game, page: str) -> None:
    game.click(page).left  # noqa: B018


def step_and_list(game: Game, page: str) -> None:
    step(game, page)
    game.links  # noqa: B018


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def game(file: Path) -> None:
    """Time the steps of random walks towards well-known goals in FILE, beside a plain search."""
    graph, chance = Graph.open(file), random.Random(1)
    for title, rules in {"no rules": None, "1,000 hubs banned": Rules(hubs=1000)}.items():
        walks = []
        for race in new_tasks(graph, GAMES, distance=[2, 3], seed=1, rules=rules):
            walker = Game(graph, race.source, race.target, rules=rules, max_clicks=CLICKS)
            while not walker.done and (links := walker.links):
                step(walker, chance.choice(links))
            walks.append((walker.start, walker.goal, walker.path[1:]))
        for work in step, step_and_list:
            games = [(Game(graph, start, goal, rules=rules), pages) for start, goal, pages in walks]
            calls = [(played, page) for played, pages in games for page in pages]
            _report(f"{title}: {work.__name__}", each_microseconds(work, calls))
        pairs = [(page, goal) for _, goal, pages in walks for page in pages]
        times = each_microseconds(lambda *pair, r=rules: graph.distance(*pair, rules=r), pairs)
        _report(f"{title}: distance alone", times)

    tracemalloc.start()
    games = [(Game(graph, start, goal), pages) for start, goal, pages in walks]
    for played, pages in games:
        for page in pages:
            step(played, page)
    report(f"a game of {CLICKS} clicks", kB=tracemalloc.get_traced_memory()[0] / GAMES / 1000)


def _report(what: str, times: np.ndarray) -> None:
    report(what, median_us=np.median(times), mean_us=times.mean(), p99_us=np.percentile(times, 99))
