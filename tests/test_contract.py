"""Every question, asked of the sample as a file, a real MediaWiki, both, a function and shards."""

import random
from dataclasses import replace
from itertools import islice, pairwise

import networkx as nx
import numpy as np
import pytest
from clusters import running
from graphs import shortest_paths

import sixhop
from sixhop import (
    FunctionGraph,
    Graph,
    InputError,
    Rules,
    ShardedGraph,
    UnknownNameError,
    Wiki,
    shard,
)

SAMPLE = Graph.open("sample")
ORACLE = SAMPLE.to_networkx()
PAIRS = [("Venus", "Venus"), *(random.Random(n).sample(sorted(SAMPLE), 2) for n in range(3))]
BANNED = {"Rome", "United States", "United Kingdom"}
RULES = Rules(avoid=["Rome", "United S*", "United K*"])


OF_FILES = {"map", "race", "roads", "statistics", "link-columns"}
OF_LINK_SOURCES = OF_FILES | {"natural"}
WITHOUT_PAGES = OF_LINK_SOURCES | {"why", "first-link", "random"}
LACKS = {
    "file": {"link-columns"},
    "wiki": OF_LINK_SOURCES | {"hubs"},
    "wiki and file": OF_FILES,
    "function": WITHOUT_PAGES
    | {"suggest", "text", "hubs", "tags", "lists", "dates", "disambiguation"},
    "shards": WITHOUT_PAGES,
}


@pytest.fixture(scope="module", params=LACKS)
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def graph(kind, request, tmp_path_factory):
    if kind == "file":
        yield SAMPLE
    elif kind == "function":
        yield FunctionGraph(ORACLE.successors, incoming=ORACLE.predecessors)
    elif kind == "shards":
        shard(SAMPLE, folder := tmp_path_factory.mktemp("shards"), 3)
        with running(1, processes=False, protocol="tcp://") as client:
            yield ShardedGraph(folder, client)
    else:
        site = request.getfixturevalue("sample_wiki")
        file = Graph.from_files(*site.dump.glob("*.sql.gz")) if "file" in kind else None
        with Wiki(site.url, graph=file, per_minute=6e5, cache="off") as wiki:
            yield wiki


def without_banned(*stops):
    return nx.restricted_view(ORACLE, BANNED - set(stops), [])


def test_a_source_lacks_just_what_it_should(graph, kind):
    assert set(graph.lacks) == LACKS[kind]


@pytest.mark.parametrize("seed", range(4))
def test_the_ends_of_a_search_are_sets(graph, seed):
    names = random.Random(seed).sample(sorted(SAMPLE), 6)
    sources, targets = [*names[:3], "Rome"], names[3 - seed // 3 :]
    lengths = nx.multi_source_dijkstra_path_length(without_banned(*sources, *targets), sources)
    with graph.question() as backend:
        search = backend.search(RULES)
        route = [*map(backend.name, search.route(*map(backend.resolve, (sources, targets))))]
        assert search.bans(np.array(backend.resolve(["Rome", "Venus"]))).tolist() == [True, False]
    assert (route[0] in sources, route[-1] in targets) == (True, True)
    assert nx.is_path(without_banned(*sources, *targets), route)
    assert len(route) - 1 == min(lengths[target] for target in targets if target in lengths)


def test_nodes_are_selected_by_tag(graph):
    with graph.question() as backend:
        nodes = np.array(backend.resolve(["Italy", "United States", "Venus"]))
        if "tags" not in graph.lacks:
            countries = backend.tagged(["Countries"])
            expected = sorted(name for name in SAMPLE if "Countries" in SAMPLE.tags(name))
            assert sorted(backend.names_of(countries.nodes)) == expected
            assert countries.size == len(expected)
            assert countries.holds(nodes).tolist() == [True, True, False]


@pytest.mark.parametrize("ruled", [False, True])
def test_all_ways_of_asking_for_paths_agree_with_networkx(graph, ruled):
    rules = RULES if ruled else None
    for pair in PAIRS:
        expected = shortest_paths(without_banned(*pair) if ruled else ORACLE, *pair)
        distance = len(expected[0]) - 1 if expected else None
        paths, answer = graph.paths(*pair, rules=rules), graph.answer(*pair, limit=999, rules=rules)
        assert (sorted(paths), answer.count, answer.exact) == (expected, len(expected), True)
        assert answer.paths == list(paths.natural())
        assert graph.answer(*pair, offset=1, limit=2, rules=rules).paths == answer.paths[1:3]
        assert graph.path(*pair, rules=rules) in (expected or [None])
        assert graph.distance(*pair, rules=rules) == answer.distance == distance
        sizes = [layer.size for layer in graph.layers(*pair, rules=rules).layers]
        assert sizes == [len({*layer}) for layer in zip(*expected, strict=True)]


def test_stops_are_open_to_every_leg_even_if_banned(graph):
    stops = ["United States", "Zebra", "Rome", "Venus"]
    legs = [shortest_paths(without_banned(*stops), *leg) for leg in pairwise(stops)]
    distance, options = sum(len(leg[0]) - 1 for leg in legs), {"via": stops[1:3], "rules": RULES}
    paths = graph.paths(stops[0], stops[3], **options)
    assert (paths.distance, paths.count) == (distance, len(legs[0]) * len(legs[1]) * len(legs[2]))
    assert graph.path(stops[0], stops[3], **options) in list(paths)
    assert graph.distances([stops[0]], stops[3], **options).tolist() == [distance]


def test_the_nearest_with_a_tag(graph):
    if "tags" in graph.lacks:
        with pytest.raises(InputError, match="has no tags"):
            graph.nearest("Zebra", "Countries")
        return
    for incoming, oracle in enumerate((without_banned(), nx.reverse_view(without_banned()))):
        lengths = nx.shortest_path_length(oracle, "Zebra")
        expected = sorted(n for name, n in lengths.items() if "Countries" in SAMPLE.tags(name))
        found = graph.nearest("Zebra", "Countries", limit=3, incoming=bool(incoming), rules=RULES)
        assert [near.distance for near in found.nodes] == expected[:3]
        assert [lengths[near.name] for near in found.nodes] == expected[:3]
        assert all(nx.is_path(without_banned(), near.path) for near in found.nodes)


def test_independent_paths(graph):
    for pair in ("Zebra", "Venus"), ("Venus", "Earth"):
        oracle, why = nx.DiGraph(without_banned()), "why" not in graph.lacks
        found = graph.independent_paths(*pair, limit=20, rules=RULES, why=why)
        assert len(found.paths) == len([*nx.node_disjoint_paths(oracle, *pair)])
        assert all(nx.is_path(oracle, path) for path in found.paths)
        assert not nx.has_path(nx.restricted_view(oracle, found.cut, [pair]), *pair)
        assert not why or [*map(len, found.why)] == [path.distance for path in found.paths]


def test_a_tree_among_several(graph):
    names = ["Zebra", "Rome", "Venus"]
    found = graph.among(names, rules=RULES, why="why" not in graph.lacks)
    links = [(tie.source, tie.target) for tie in found.tree]
    assert nx.is_tree(tree := nx.Graph(links))
    assert ({*names} - {*tree}, found.unjoined, found.exact) == (set(), [], False)
    assert all(without_banned("Rome").has_edge(*link) for link in links)
    ways = [ORACLE.has_edge(target, source) for source, target in links]
    assert [tie.direction == "both" for tie in found.tree] == ways
    assert not found.why or [(hop.source, hop.target) for hop in found.why] == links


def test_any_direction(graph):
    rules = replace(RULES, any_direction=True)
    for pair in [*PAIRS[:3], ("Rome", "Okapi")]:
        oracle = nx.DiGraph(without_banned(*pair)).to_undirected()
        expected = shortest_paths(oracle, *pair)
        assert sorted(graph.paths(*pair, rules=rules)) == expected
        assert graph.distances(*pair, rules=rules).tolist() == [len(expected[0]) - 1]
        answer = graph.answer(*pair, rules=rules, why="why" not in graph.lacks)
        assert answer.paths[0] in expected
        ways = [ORACLE.has_edge(*link) for link in pairwise(answer.paths[0])]
        assert [tie.direction == "forward" for tie in answer.how[0]] == ways
        assert all(ORACLE.has_edge(hop.source, hop.target) for hop in (answer.why or [[]])[0])
    assert sorted(graph.links_from("Okapi", rules=rules)) == sorted(oracle["Okapi"])
    longer = graph.answer("Zebra", "Okapi", rules=rules, limit=4, longer=True).paths
    expected = islice(nx.shortest_simple_paths(oracle, "Zebra", "Okapi"), 4)
    assert [*map(len, longer)] == [*map(len, expected)]
    if "text" not in graph.lacks:
        in_text = Rules(links="text", any_direction=True)
        found = graph.paths("Neptune", "Venus", rules=in_text)
        assert sorted(found) == sorted(SAMPLE.paths("Neptune", "Venus", rules=in_text))


@pytest.mark.parametrize("rule", [{"only_links": "a=1"}, {"cost": "a"}, {"strength": "rows"}])
def test_rules_on_rows_say_what_has_them(graph, rule):
    for ask in graph.path, graph.answer, graph.distances:
        with pytest.raises(InputError, match="keeps no values on its links"):
            ask("Venus", "Mars", rules=Rules(**rule))


def test_distances(graph):
    expected = [len(next(iter(shortest_paths(ORACLE, *pair)), ())) - 1 for pair in PAIRS]
    assert graph.distances(*zip(*PAIRS, strict=True)).tolist() == expected


def test_longer_paths(graph):
    expected = [*map(len, islice(nx.shortest_simple_paths(ORACLE, "Venus", "Mars"), 5))]
    paths = graph.answer("Venus", "Mars", limit=5, longer=True).paths
    assert [*map(len, paths)] == expected
    assert len({*map(tuple, paths)}) == 5
    assert all(nx.is_simple_path(ORACLE, path) for path in paths)
    assert [path.exact for path in paths] == [length == expected[0] for length in expected]


def test_relate(graph):
    path = graph.relate("Murder", "Zebra", rules=RULES)
    assert nx.is_path(without_banned(), path)
    assert (path[0], path[-1], path.exact) == ("Murder", "Zebra", False)
    assert graph.answer("Murder", "Zebra", rules=RULES, best_first=True).paths == [path]
    with pytest.raises(InputError, match="cannot list longer"):
        graph.answer("Murder", "Zebra", best_first=True, longer=True)


def test_links(graph):
    for name in ("Europe", "Venus"):
        assert sorted(graph.links_from(name)) == sorted(ORACLE.succ[name])
        assert sorted(graph.links_to(name, rules=RULES)) == sorted(without_banned().pred[name])


def test_names(graph):
    if isinstance(graph, FunctionGraph):
        assert (graph.resolve("usa"), graph.label("usa")) == ("usa", None)
        return
    assert graph.answer("USA", "rome").redirects == {"USA": "United States"}
    with pytest.raises(UnknownNameError, match="Did you mean 'Chuck Norris'"):
        graph.path("Chuck Norri", "Rome")
    with pytest.warns(UserWarning, match="unknown"):
        assert graph.distances("Nowhere at all", ["Rome", "Venus"]).tolist() == [-2, -2]


def sentences(graph):
    return [replace(hop, url=None) for hop in graph.why(["Chuck Norris", "Internet", "Computer"])]


@pytest.mark.parametrize(
    ("feature", "ask"),
    [
        ("why", sentences),
        ("why", lambda graph: graph.article("Zebra").opening),
        ("first-link", lambda graph: graph.first_link("Zebra").chain),
        ("suggest", lambda graph: graph.complete("Chuck")),
        ("text", lambda graph: sorted(graph.paths("Venus", "Neptune", rules=Rules(links="text")))),
        ("text", lambda graph: sorted(graph.links_to("Neptune", "text"))),
        ("tags", lambda graph: sorted(graph.tags("Italy"))),
        (
            "tags",
            lambda graph: sorted(graph.links_from("Europe", rules=Rules(only_tags="countries"))),
        ),
        (
            "tags",
            lambda graph: sorted(
                graph.links_from("Europe", rules=Rules(avoid_tags="Places", tag_depth=2))
            ),
        ),
        ("tags", lambda graph: graph.complete_tags("Count")),
        ("hubs", lambda graph: graph.distance("Murder", "Zebra", rules=Rules(hubs=1))),
        ("dates", lambda graph: sorted(graph.links_from("Chuck Norris", rules=Rules(no="dates")))),
    ],
)
def test_a_source_gives_the_files_answer_or_says_what_would(graph, feature, ask):
    if feature not in graph.lacks:
        assert ask(graph) == ask(SAMPLE)
        return
    with pytest.raises(InputError) as error:
        ask(graph)
    assert str(error.value) == graph.lacks[feature]


def test_within_and_common(graph):
    allowed = without_banned("Venus")
    for incoming, oracle in ((False, allowed), (True, nx.reverse_view(allowed))):
        expected = nx.single_source_shortest_path_length(oracle, "Venus", 2)
        del expected["Venus"]
        assert graph.within("Venus", 2, incoming=incoming, rules=RULES) == expected
        shared = graph.common("Venus", "Mars", incoming=incoming, rules=RULES)
        assert sorted(shared) == sorted({*oracle["Venus"]} & {*oracle["Mars"]})


def test_the_limit_counts_the_whole_path(graph):
    stops = "Chuck Norris", "Computer", "Computer programming"
    for limit, distance in ((2, None), (3, 3)):
        options = {"via": [stops[1]], "rules": Rules(max_distance=limit)}
        assert (
            graph.distance(*stops[::2], **options)
            == graph.paths(*stops[::2], **options).distance
            == distance
        )
        assert graph.distances(stops[0], [stops[2]], **options).tolist() == [distance or -1]
    answer = graph.answer(*stops[::2], rules=Rules(max_distance=2))
    assert (answer.distance, answer.at_least, answer.reason) == (None, 3, "more than 2 links")


def test_one_search_to_many(graph):
    targets = ["Venus", "Mars", "Rome", "Zebra", "Europe"]
    found = graph.path_to_each("Venus", targets, rules=replace(RULES, max_distance=3))
    for target in targets:
        expected = shortest_paths(without_banned(target), "Venus", target)
        assert found[target] in ([path for path in expected if len(path) <= 4] or [None])


@pytest.mark.parametrize("graph", [FunctionGraph(list), "sample"])
@pytest.mark.parametrize(
    "work",
    [
        sixhop.statistics,
        sixhop.roads,
        sixhop.list_nodes,
        sixhop.open_map,
        lambda graph: sixhop.diff(SAMPLE, graph),
        lambda graph: sixhop.page_statistics(graph, "Moon"),
        lambda graph: sixhop.export_graph(graph, "links.csv"),
    ],
)
def test_work_on_every_node_says_that_it_needs_a_file(work, graph):
    with pytest.raises(InputError, match="needs a graph file"):
        work(graph)
