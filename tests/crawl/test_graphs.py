"""Crawls of real MediaWikis, checked against their SQL dumps and their request logs."""

import csv
import json
from collections import Counter
from itertools import pairwise, product
from xml.etree import ElementTree

import networkx as nx
from crawls import FAST, START, assert_equals_dump, command, fetched, levels_of, pages_in

from sixhop import Graph, Rules, Wiki
from sixhop.crawl.coordinator import USUAL_MAX_PAGES, crawl_wiki


def test_a_finished_crawl_is_the_reachable_part_of_the_dump_and_is_exact(crawl, proxy, dump):
    result = crawl()
    assert_equals_dump(result.graph, dump)
    assert sorted(fetched(proxy)) == sorted(result.graph)
    assert (result.pending, result.growth[-1]) == ([], len(result.graph))
    for source, target in product(list(result.graph)[::17], repeat=2):
        answer = result.graph.answer(source, target)
        distances = nx.single_source_shortest_path_length(dump, source)
        assert (answer.distance, answer.exact) == (distances.get(target), True)


def test_odd_titles_and_redirects(start_wiki, data, crawl):
    wiki = start_wiki("en", data / "xml/odd-titles.xml")
    before = len(wiki.requests())
    graph = crawl("Double", url=wiki.url).graph
    dump = Graph.from_files(*wiki.dump.glob("*.sql.gz")).to_networkx()
    dump.remove_edge("Cat", "Philosophy")  # MediaWiki 1.43 records an #ifexist test as a link.
    assert_equals_dump(graph, dump)
    assert not graph.info.origin.partial
    assert graph.resolve("Double") == "Cat"
    asked = pages_in(word for line in wiki.requests()[before:] for word in line.split())
    assert sorted(asked) == sorted(graph)

    def crawled(name, rules):
        with Wiki(wiki.url, per_minute=FAST, cache="off") as live:
            return crawl_wiki(live, "Cat", wiki.folder / name, rules=rules).graph

    text = crawled("text.hop", Rules(links="text"))
    assert set(graph) - set(text) == {"Navonly", "Book", "Cat (Unix)"}
    assert text.info.origin.partial
    assert set(graph) - set(crawled("no.hop", Rules(no="disambiguation"))) == {"Mercury"}


def test_higher_limits_go_on_without_fetching_again(crawl, proxy, dump):
    assert list(crawl(depth=0).graph) == [START]
    assert len(crawl(max_pages=12).graph) == len(fetched(proxy)) == 12
    result = crawl(depth=2)
    assert_equals_dump(result.graph, dump, depth=2)
    assert sorted(fetched(proxy)) == sorted(result.graph)
    assert result.fetched == len(result.graph) - 12
    assert not result.graph.answer(START, result.processed[-1].title).exact
    assert {visit.level for visit in result.pending} == {3}
    assert {visit.parent for visit in result.pending} <= set(result.graph)
    lower = crawl(depth=1)
    assert_equals_dump(lower.graph, dump, depth=1)
    assert lower.fetched == 0


def test_banned_pages_are_not_fetched(crawl, proxy, dump):
    first, *_, last = sorted(dump[START])
    result = crawl(depth=3, rules=Rules(avoid=[START, first, f"{last[:-1]}*"]))
    allowed = [title for title in dump if title != first and not title.startswith(last[:-1])]
    assert_equals_dump(result.graph, dump.subgraph(allowed), depth=3)
    assert sorted(fetched(proxy)) == sorted(result.graph)
    assert result.graph.info.origin.partial


def test_the_command_its_plot_and_the_article_table(run, proxy, dump, tmp_path):
    arguments = command(proxy.url, "--depth", 2, "--plot", "growth.svg")
    result = json.loads(run(*arguments, "--json").stdout)
    levels = nx.single_source_shortest_path_length(dump, START, 2)
    assert [row["processed"] for row in result["levels"]] == [*Counter(levels.values()).values(), 0]
    assert f"{len(levels)} of {result['discovered']} pages discovered" in run(*arguments).stdout
    *_, curve = ElementTree.parse(tmp_path / "growth.svg").findall("{*}polyline")
    assert len(curve.get("points").split()) == len(levels) + 1
    run("export", "-g", "out.hop", "--articles", "pages.csv")
    rows = list(csv.DictReader((tmp_path / "pages.csv").read_text().splitlines()))
    assert {row["title"]: int(row["level"]) for row in rows} == levels
    assert [row["title"] for row in rows if not row["parent"]] == [START]
    for row in filter(lambda row: row["parent"], rows):
        assert dump.has_edge(row["parent"], row["title"])
        assert levels[row["parent"]] == levels[row["title"]] - 1
    assert f"Default: {USUAL_MAX_PAGES}." in run("crawl", "--help").stdout


def test_a_partial_crawl_saves_a_live_search_requests(crawl, proxy, dump):
    graph = crawl(depth=3).graph
    inner = [title for title, level in levels_of(graph).items() if level <= 1]
    outside = min(nx.descendants(dump, START) - set(graph))
    requests = []
    for held in None, graph:
        proxy.log.clear()
        for source, target in [*pairwise(inner), (START, outside), (START, max(graph))]:
            with Wiki(proxy.url, graph=held, per_minute=FAST, cache="off") as wiki:
                answer = wiki.answer(source, target)
            distances = nx.single_source_shortest_path_length(dump, source)
            assert (answer.distance, answer.exact) == (distances.get(target), True)
        requests.append(len(proxy.log))
    assert requests[1] < requests[0]
