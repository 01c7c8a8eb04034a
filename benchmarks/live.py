"""How much a search asks of a source: requests to a real MediaWiki, and pages opened."""

import heapq
import random
import tempfile
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import click
import numpy as np

from benchmarks.measure import report
from sixhop import FunctionGraph, Graph, Wiki
from tests.servers import local_wiki, mediawiki

ROWS_PER_INSERT = 5000
graph_argument = click.argument("file", type=click.Path(exists=True, path_type=Path))


def random_pairs(graph: Graph, seed: int) -> Iterator[list[str]]:
    rng, titles = random.Random(seed), sorted(map(str, graph))
    while True:
        yield rng.sample(titles, 2)


def link_tables(graph: Graph) -> Iterator[str]:
    """Yield SQL that fills MediaWiki's tables, with each link to the title that its page names."""
    names = graph.numbered.names
    titles = [names.strings[entry] for entry in range(len(names.strings))]
    number = {title: 100 + entry for entry, title in enumerate(titles)}

    def key(title: object) -> str:
        return f"x'{str(title).replace(' ', '_').encode().hex()}'"

    redirects = {title: str(graph.resolve(title)) for title in titles[len(graph) :]}
    links = {
        (title, link.target)
        for title in titles[: len(graph)]
        for link in graph.article(title).links
    }
    tables = {
        "page (page_id, page_namespace, page_title, page_is_redirect, page_random, page_touched,"
        " page_latest, page_len)": (
            f"{number[title]}, 0, {key(title)}, {title in redirects}, 0, '20270101000000', 0, 0"
            for title in titles
        ),
        "linktarget (lt_id, lt_namespace, lt_title)": (f"{number[t]}, 0, {key(t)}" for t in titles),
        "redirect (rd_from, rd_namespace, rd_title, rd_interwiki, rd_fragment)": (
            f"{number[alias]}, 0, {key(target)}, '', ''" for alias, target in redirects.items()
        ),
        "pagelinks (pl_from, pl_from_namespace, pl_target_id)": (
            f"{number[a]}, 0, {number[b]}"
            for a, b in links | redirects.items()
            if b in number and a != b
        ),
    }
    yield "DELETE FROM pagelinks; DELETE FROM linktarget;"
    for table, rows in tables.items():
        while some := list(islice(rows, ROWS_PER_INSERT)):
            yield f"INSERT INTO {table} VALUES ({'), ('.join(some)});"
    yield "ANALYZE TABLE page, linktarget, redirect, pagelinks;"


@click.command()
@graph_argument
@click.option("--pairs", default=100, show_default=True)
def live(file: Path, pairs: int) -> None:
    """Load FILE's links into a real MediaWiki, and count requests from an empty cache."""
    graph, requests = Graph.open(file), []
    with tempfile.TemporaryDirectory() as folder, mediawiki(Path(folder), "en") as server:
        local_wiki("sql", server.folder, text="\n".join(link_tables(graph)))
        for pair in islice(random_pairs(graph, 1), pairs):
            before = len(server.requests())
            with Wiki(server.url, per_minute=1e6, cache="off") as wiki:
                if wiki.distance(*pair) != graph.distance(*pair):
                    raise click.ClickException(f"The wiki and the file disagree on {pair}")
            requests.append(len(server.requests()) - before)
    report(
        "requests", median=np.median(requests), p90=np.percentile(requests, 90), most=max(requests)
    )


def plain_heuristic(links: dict[str, list[str]], source: str, target: str) -> tuple[int, int]:
    """Fetch every page found, to rank it by shared links. Return the pages and the length."""
    goal, depth_of, queue = set(links[target]), {source: 0}, [(0, source)]
    while target not in links[page := heapq.heappop(queue)[1]]:
        for link in links[page]:
            if link not in depth_of:
                depth_of[link] = depth_of[page] + 1
                heapq.heappush(queue, (-len(goal.intersection(links[link])), link))
    return len(depth_of) + 1, depth_of[page] + 1


@click.command()
@graph_argument
@click.option("--pairs", default=300, show_default=True)
@click.option("--seed", default=2, show_default=True)
def relate(file: Path, pairs: int, seed: int) -> None:
    """Count the pages that searches by outgoing links open, on connected pairs of FILE."""
    graph = Graph.open(file)
    links = {str(title): [*map(str, graph.links_from(title))] for title in graph}
    results: dict[str, list[tuple[int, int]]] = {
        "relate": [],
        "plain heuristic": [],
        "one-way search": [],
    }
    for pair in islice((pair for pair in random_pairs(graph, seed) if graph.path(*pair)), pairs):
        results["plain heuristic"].append(plain_heuristic(links, *pair))
        for name, search in (
            ("relate", FunctionGraph.relate),
            ("one-way search", FunctionGraph.path),
        ):
            opened = cache(links.__getitem__)
            path = search(FunctionGraph(opened), *pair)
            results[name].append((opened.cache_info().misses, len(path or ()) - 1))
    for name, rows in results.items():
        pages, lengths = np.transpose(rows)
        report(name, median_pages=np.median(pages), mean_length=lengths.mean())
