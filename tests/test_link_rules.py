"""Rules on links, costs and strengths, against NetworkX on random multigraphs."""

import math
import random
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from fractions import Fraction
from itertools import pairwise, product
from unittest.mock import patch

import networkx as nx
import pyarrow as pa
import pytest

from sixhop import Game, Graph, InputError, Rules, list_nodes, new_races, score_route
from sixhop.backends import cheapest_search, ruled_links
from sixhop.store.links import link_set

KINDS = ("friend", "Boss", "school", None)
# Each comparison, beside what it means.
FILTERS = [
    ((), lambda row: True),
    (("kind!=school",), lambda row: row["kind"] != "school"),
    (("kind=boss", "KIND = friend"), lambda row: row["kind"] in ("Boss", "friend")),
    (("size<4", "size!=1"), lambda row: row["size"] not in (None, 1) and row["size"] < 4),
    (("day>2020", "day<=2022-06"), lambda row: row["day"] and row["day"].year in (2021, 2022)),
]


def build(rows, directed=True):
    types = {"kind": pa.string(), "size": pa.float64(), "day": pa.timestamp("ms")}
    columns = {key: pa.array([row[key] for row in rows], types.get(key)) for key in rows[0]}
    return Graph.from_frame(pa.table(columns), directed=directed, link_columns="all")


def random_rows(chance, nodes):
    sizes = chance.choice([[0, 1, 2, 3, None], [0.1, 0.2, 0.3, 3], range(1, 300), [0, 0, 1]])
    return [
        {
            "source": a,
            "target": b,
            "kind": KINDS[number % 4],
            "size": chance.choice(sizes),
            "day": chance.choice(
                [None, *(datetime(year, 6, 30, 23) for year in range(2020, 2024))]
            ),
        }
        for number in range(chance.randint(nodes, 5 * nodes))
        for a, b in [chance.sample(range(nodes), 2)]
    ]


def oracle_of(rows, directed, rules, passes):
    """Return the links that may be followed, each with its exact cost, and how many have none."""
    graph = nx.DiGraph() if directed and not rules.any_direction else nx.Graph()
    graph.add_nodes_from(row[end] for row in rows for end in ("source", "target"))
    values = defaultdict(list)
    for row in filter(passes, rows):
        ends = row["source"], row["target"]
        size = 1 if rules.strength == "rows" or not rules.measure else row["size"]
        values[ends if graph.is_directed() else tuple(sorted(ends))] += [size] * (size is not None)
    for link, sizes in values.items():
        sizes = [Fraction(str(size)) for size in sizes]
        if rules.strength and sum(sizes) > 0:
            graph.add_edge(*link, weight=1 / sum(sizes))
        elif sizes and not rules.strength:
            graph.add_edge(*link, weight=min(sizes))
    return graph, len(values) - graph.number_of_edges()


def length(oracle, path):
    return nx.path_weight(oracle, path, "weight"), len(path)


def case(seed, **measure):
    chance = random.Random(seed)
    rows, directed = random_rows(chance, chance.randint(4, 8)), chance.random() < 0.7
    graph, (only_links, passes) = build(rows, directed), FILTERS[seed % len(FILTERS)]
    banned = chance.sample([*graph], chance.randint(0, 1))
    limit = chance.choice([None, None, 1, 2, 3])
    either = chance.random() < 0.3
    rules = Rules(only_links=only_links, any_direction=either, avoid=banned, max_distance=limit)
    rules = replace(rules, **measure)
    return graph, rules, *oracle_of(rows, directed, rules, passes)


def simple_paths(oracle, rules, source, target):
    allowed = nx.restricted_view(oracle, set(rules.avoid) - {source, target}, [])
    return [*nx.all_simple_paths(allowed, source, target, rules.max_distance)]


@pytest.fixture
def _little_room():
    with (
        patch.object(link_set, "BLOCK_LINKS", 7),
        patch.object(cheapest_search, "FIRST_ENTRIES", 4),
    ):
        yield


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.usefixtures("_little_room")
def test_shortest_paths_under_link_rules(seed):
    graph, rules, oracle, _ = case(seed)
    for source, target in product(graph, repeat=2):
        paths = simple_paths(oracle, rules, source, target)
        expected = sorted(path for path in paths if len(path) == min(map(len, paths)))
        assert sorted(graph.paths(source, target, rules=rules)) == expected
        assert graph.path(source, target, rules=rules) in (expected or [None])


@pytest.mark.parametrize("measure", [{"cost": "size"}, {"strength": "size"}, {"strength": "rows"}])
@pytest.mark.parametrize("seed", range(25))
@pytest.mark.usefixtures("_little_room")
def test_the_cheapest_paths_come_in_order_with_the_fewest_links_first(seed, measure):
    graph, rules, oracle, unmeasured = case(seed, **measure)
    for source, target in product(graph, repeat=2):
        expected = sorted(length(oracle, p) for p in simple_paths(oracle, rules, source, target))
        answer = graph.answer(source, target, rules=rules, limit=4)
        assert [length(oracle, path) for path in answer.paths] == expected[:4]
        assert len({*map(tuple, answer.paths)}) == len(answer.paths)
        assert answer.costs == pytest.approx([float(cost) for cost, _ in expected[:4]])
        assert (answer.count, answer.unmeasured) == (None, unmeasured)
        least = pytest.approx(float(expected[0][0])) if expected else None
        assert graph.distance(source, target, rules=rules) == answer.cost == least
        assert graph.distances_from(source, rules=rules).get(target) == least
        assert graph.distances_to(target, rules=rules).get(source) == least
        assert graph.distances([source], [target], rules=rules)[0] == (least if expected else -1)


@pytest.mark.parametrize("seed", range(4))
def test_cheapest_paths_in_a_larger_graph_with_hubs(seed):
    chance, oracle = random.Random(seed), nx.barabasi_albert_graph(400, 4, seed).to_directed()
    draw = [lambda: chance.randint(0, 9), lambda: int(chance.paretovariate(0.7))][seed % 2]
    rows = [{"source": a, "target": b, "size": draw()} for a, b in oracle.edges]
    graph, rules = build(rows), Rules(cost="size")
    for row in rows:  # Links decide between equal costs.
        oracle.edges[row["source"], row["target"]]["weight"] = 1000 * row["size"] + 1
    for source in chance.sample(range(400), 3):
        for target, weight in nx.single_source_dijkstra_path_length(oracle, source).items():
            path = graph.path(source, target, rules=rules)
            assert (path.cost, path.distance) == divmod(weight, 1000)


@pytest.mark.parametrize("name", ["dir", "undir"])
def test_the_costs_that_graphalytics_publishes(data, name):
    folder, directed = data / "links/graphalytics", name == "dir"
    graph = Graph.from_files(
        folder / f"{name}-input.e", directed=directed, link_columns=["weight=3"]
    )
    published = dict(map(str.split, (folder / f"{name}-output").read_text().splitlines()))
    (source,) = [node for node, cost in published.items() if float(cost) == 0]
    found = graph.distances_from(source, rules=Rules(cost="weight"))
    expected = {node: pytest.approx(float(cost)) for node, cost in published.items()}
    assert {node: found.get(node, math.inf) for node in published} == expected


def test_the_known_answers_on_real_graphs(data):
    messages = Graph.from_files(
        data / "links/CollegeMsg.txt.gz", directed=True, columns=[1, 2], link_columns=["rows"]
    )
    path = messages.path(1, 400, rules=Rules(strength="rows"))
    assert (path, round(path.cost, 5)) == ([1, 3, 32, 105, 474, 400], 0.27652)
    words = Graph.from_files(
        data / "links/wn18rr-train.tsv.gz", directed=True, link_columns=["type=2"]
    )
    rules, ends = Rules(only_links="type=_hypernym"), ("piano.n.01", "violin.n.01")
    assert "--any-direction" in words.answer(*ends, rules=rules).note
    assert words.distance(*ends, rules=replace(rules, any_direction=True)) == 3


@pytest.fixture(scope="module")
def firms():
    keys = "source", "target", "kind", "size", "day"
    rows = [
        ("Ann", "Acme", "director of", 2, datetime(2019, 5, 1)),
        ("Bob", "Acme", "founded", 1, datetime(2001, 1, 1)),
        ("Bob", "Acme", "director of", 5, datetime(2010, 2, 3)),
        ("Bob", "Cy", "knows", -1, None),
        ("Di", "Ed", None, None, None),
    ]
    return build([dict(zip(keys, row, strict=True)) for row in rows])


def test_each_link_shows_its_rows_and_its_direction(firms):
    answer = firms.answer("Ann", "Bob", rules=Rules(any_direction=True))
    assert [tie.arrow for tie in answer.how[0]] == [
        "—director of, size 2, 2019-05-01→",
        "←2 rows, founded, director of, size 1 to 5, 2001-01-01 to 2010-02-03—",
    ]
    values = {"kind": "director of", "size": 2, "day": datetime(2019, 5, 1, tzinfo=UTC)}
    assert answer.how[0][0].rows[0].values == values
    written = {"source": "Ann", "target": "Acme", "values": values | {"day": "2019-05-01"}}
    assert answer.to_json()["how"][0][0]["rows"] == [written]
    (tie,) = firms.how(["Bob", "Acme"], rules=Rules(only_links="day<2005"))
    assert (tie.count, tie.text) == (1, "founded, size 1, 2001-01-01")
    listed = firms.list_within("Acme", incoming=True).nodes
    assert {node.name: node.how[0].count for node in listed} == {"Ann": 1, "Bob": 2}
    with pytest.raises(InputError, match="No link"):
        firms.how(["Acme", "Bob"])


@pytest.mark.parametrize("link", [("Di", "Ed"), ("Bob", "Cy")])
def test_a_link_without_a_measure_is_not_described_as_followed(firms, link):
    with pytest.raises(InputError, match="No link"):
        firms.how(link, rules=Rules(strength="size"))


def test_no_path_says_when_direction_alone_blocks_the_way(firms):
    assert "--any-direction" in firms.answer("Ann", "Bob").note
    assert firms.answer("Ann", "Bob", rules=Rules(avoid="Acme")).note is None
    assert firms.answer("Ann", "Ed").note is None


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"only_links": "knid=knows"}, "no link column 'knid'.* Did you mean 'kind'"),
        ({"only_links": "kind=fuonded"}, "Did you mean 'founded'"),
        ({"only_links": "kind<knows"}, "holds text"),
        ({"only_links": "size>big"}, "holds numbers"),
        ({"only_links": "day>03/04/2020"}, "holds dates"),
        ({"only_links": "size"}, "COLUMN OP VALUE"),
        ({"cost": "size"}, "from 'Bob' to 'Cy' has size -1"),
        ({"cost": "kind"}, "holds text"),
        ({"strength": "day"}, "holds dates"),
        ({"cost": "rows"}, "--strength rows"),
        ({"cost": "size", "strength": "size"}, "not by both"),
    ],
)
def test_rules_that_cannot_hold_are_refused(firms, rules, message):
    with pytest.raises(InputError, match=message):
        firms.path("Ann", "Acme", rules=Rules(**rules))


def test_what_cannot_be_measured_is_refused(firms):
    rules = Rules(strength="size")
    for ask in firms.paths, firms.layers, firms.relate, firms.common:
        with pytest.raises(InputError, match="cannot obey the rule strength"):
            ask("Ann", "Acme", rules=rules)
    with pytest.raises(InputError, match="required stops and a greatest distance"):
        firms.path("Ann", "Acme", via=["Bob"], rules=replace(rules, max_distance=3))
    with pytest.raises(InputError, match="cannot obey the rule only_links"):
        list_nodes(firms, rules=Rules(only_links="size>1"))
    with pytest.raises(InputError, match="--link-columns"):
        Graph.open("sample").path("Moon", "Sun", rules=Rules(strength="rows"))


def test_stops_are_joined_by_their_cheapest_paths(firms):
    rules = Rules(cost="size", only_links="size>0", any_direction=True, avoid="Bob")
    answer = firms.answer("Ann", "Acme", via=["Bob"], rules=rules, limit=3)
    assert (answer.paths, answer.cost) == ([["Ann", "Acme", "Bob", "Acme"]], 4)
    assert [tie.cost for tie in answer.how[0]] == [2, 1, 1]
    with pytest.warns(UserWarning, match="unknown"):
        found = firms.distances("Ann", ["Acme", "Ed", "?"], via=["Bob"], rules=rules)
    assert found.tolist() == [4, -1, -2]


def test_a_race_keeps_to_the_rules_on_links(firms):
    rules = Rules(only_links="kind!=knows", any_direction=True)
    race = next(new_races(firms, distance=2, rules=rules, pool="all"))
    assert {race.source, race.target} == {"Ann", "Bob"}
    assert Game(firms, "Bob", "Ann", rules=rules).links == ["Acme"]
    assert score_route(firms, ["Bob", "Acme", "Ann"], rules=rules).status == "perfect"


def test_a_mutual_link_of_a_directed_graph_counts_once(tmp_path):
    (tmp_path / "a.csv").write_text("Source,Target,Type,mails\na,b,Undirected,4\nb,c,Directed,1\n")
    graph = Graph.from_files(tmp_path / "a.csv", link_columns=["mails"])
    for either in (False, True):
        assert graph.distance("b", "a", rules=Rules(strength="mails", any_direction=either)) == 0.25


def test_the_lists_of_old_rules_are_dropped(firms):
    with patch.object(ruled_links, "REMEMBERED_BYTES", 0):
        for size in range(4):
            path = firms.path("Bob", "Acme", rules=Rules(cost="size", only_links=f"size>{size}"))
            assert path.cost == (5 if size else 1)
    assert len(firms._backend._ruled_links._made) == 1


def test_a_link_against_its_direction_has_the_sentence_of_the_other_page():
    sample = Graph.open("sample")
    answer = sample.answer("Rome", "Okapi", rules=Rules(any_direction=True), why=True)
    oracle, (path,) = sample.to_networkx(), answer.paths
    assert answer.distance == nx.shortest_path_length(oracle.to_undirected(), "Rome", "Okapi")
    for link, hop, tie in zip(pairwise(path), answer.why[0], answer.how[0], strict=True):
        assert (tie.direction == "forward") == oracle.has_edge(*link)
        assert (hop.source, hop.target) == (link if oracle.has_edge(*link) else link[::-1])
    assert tie.arrow == "←"


@pytest.mark.parametrize(("measure", "extreme"), [("cost", 1e308), ("strength", 1e-308)])
def test_costs_whose_total_would_overflow_are_refused(measure, extreme):
    graph = Graph.from_edges([(1, 2, extreme), (2, 3, extreme), (3, 4, 2)], link_columns=["w"])
    with pytest.raises(InputError, match=r"the row from (1 to 2|2 to 3)") as refusal:
        graph.path(1, 3, rules=Rules(**{measure: "w"}))
    advised = Rules(**{measure: "w"}, only_links=str(refusal.value).split("'")[-2])
    assert graph.path(3, 4, rules=advised) == [3, 4]
