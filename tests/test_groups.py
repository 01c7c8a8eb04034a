"""The nearest with a tag, independent paths and trees, against NetworkX on random graphs."""

import json
import random
from itertools import pairwise, product

import networkx as nx
import pandas as pd
import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient
from networkx.algorithms.approximation import steiner_tree

from sixhop import FunctionGraph, Graph, InputError, Rules, cli
from sixhop.backends import sweeps
from sixhop.mcp.questions import Questions
from sixhop.query import independent
from sixhop.query.nearest import nearest
from sixhop.query.no_path import ONLY_DIRECTION
from sixhop.query.rules import NO_RULES
from sixhop.web.app import create_app
from sixhop.web.shelf import Shelf

PEOPLE = Graph.open("people")
SEEDS = range(6)


def made(seed):
    """Return a graph with tags and costs, and its oracle. Half are directed, and some are grids."""
    rng = random.Random(seed)
    directed, size = seed % 2 == 0, rng.choice([30, 80, 200])
    if seed % 3 == 2:
        grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(5, size // 5))
        grid = grid.to_directed() if directed else grid
        links = [link for link in grid.edges if rng.random() < 0.85]
    else:
        count = int(size * rng.choice([1.2, 2, 3]) * (1 + directed / 2))
        links = nx.gnm_random_graph(size, count, seed, directed).edges
    frame = pd.DataFrame([(a, b, rng.randrange(10)) for a, b in links], columns=[*"abw"])
    oracle = nx.from_pandas_edgelist(frame, "a", "b", "w", nx.DiGraph if directed else nx.Graph)
    shares = {"rare": 0.03, "some": 0.15, "most": 0.8}
    tags = {
        node: ["all", *(tag for tag, share in shares.items() if rng.random() < share or not at)]
        for at, node in enumerate(oracle)
    }
    nx.set_node_attributes(oracle, tags, "tags")
    graph = Graph.from_frame(frame, "a", "b", directed=directed, link_columns=["w"])
    return graph.updated(tags=tags), oracle, rng


@pytest.fixture(scope="module", params=SEEDS)
def case(request):
    return made(request.param)


def drawn_rules(oracle, rng, *choices):
    options = {
        "avoid": rng.sample(sorted(oracle), len(oracle) // 10),
        "only_tags": ["most"],
        "only_links": ["w<8"],
        "any_direction": True,
        "max_distance": rng.randrange(1, 5),
        "cost": "w",
    }
    return Rules(**{name: options[name] for name in choices if rng.random() < 0.3})


def allowed(oracle, rules, *spared):
    """Return the links that the rules leave, and the nodes that no path may pass through."""
    links = nx.DiGraph()
    links.add_nodes_from(oracle)
    for a, b, cost in oracle.edges(data="w"):
        ways = [(a, b), (b, a)] if rules.any_direction or not oracle.is_directed() else [(a, b)]
        for link in ways if cost < 8 or not rules.only_links else ():
            links.add_edge(*link, w=min(cost, links.get_edge_data(*link, {"w": cost})["w"]))
    others = [node for node, tags in oracle.nodes(data="tags") if "most" not in tags]
    return links, {*rules.avoid, *(others if rules.only_tags else ())} - {*spared}


def check_nearest(ask, oracle, rng, *choices):
    rules, name = drawn_rules(oracle, rng, *choices), rng.choice(sorted(oracle))
    tags = rng.sample(["rare", "rare", "some", "most"], rng.choice([1, 1, 2]))
    limit, incoming = rng.choice([1, 3, 5, 20]), rng.random() < 0.4
    if rules.cost and rules.max_distance:
        return
    links, banned = allowed(oracle, rules, name)
    links = links.reverse() if incoming else links
    links.remove_edges_from([*links.out_edges(banned)])
    weight = rules.cost or (lambda *_: 1)
    lengths = nx.single_source_dijkstra_path_length(links, name, rules.max_distance, weight)
    expected = {
        node: length
        for node, length in lengths.items()
        if node not in (name, *rules.avoid) and {*tags} & {*oracle.nodes[node]["tags"]}
    }
    found = ask(name, tags, limit=limit, incoming=incoming, rules=rules).nodes
    measured = [near.cost if rules.cost else near.distance for near in found]
    assert measured == sorted(expected.values())[:limit]
    assert measured == [expected[near.name] for near in found]
    assert len({near.name for near in found}) == len(found)
    for near in found:
        path = near.path[::-1] if incoming else near.path
        assert (path[0], path[-1], len(path) - 1) == (name, near.name, near.distance)
        assert nx.is_path(links, path)


def test_nearest_agrees_with_networkx(case):
    graph, oracle, rng = case
    choices = "avoid", "only_tags", "only_links", "any_direction", "max_distance", "cost"
    for _ in range(60):
        check_nearest(graph.nearest, oracle, rng, *choices)


class Unlisted:
    def __init__(self, listed):
        self.size, self.holds = None, listed.holds


@pytest.mark.parametrize("listed", [True, False])
def test_nearest_needs_only_searches_and_a_test_of_the_tag(case, listed, monkeypatch):
    graph, oracle, rng = case
    with graph.question() as backend:
        monkeypatch.setattr(backend, "sweeps", lambda _rules: None)
        if not listed:
            tagged = backend.tagged
            monkeypatch.setattr(backend, "tagged", lambda *asked: Unlisted(tagged(*asked)))

    def ask(name, tags, rules, **more):
        return nearest(backend, name, tags, rules, why=False, **more)

    for _ in range(15):
        check_nearest(ask, oracle, rng, "avoid", "only_tags", "max_distance")


def test_nearest_makes_room_for_long_paths(monkeypatch):
    monkeypatch.setattr(sweeps, "FIRST_ROOM", 4)
    graph = Graph.from_edges(range(99), range(1, 100)).updated(tags={50: ["x"], 99: ["x"]})
    for _ in range(2):
        paths = [near.path for near in graph.nearest(0, "x").nodes]
        assert paths == [[*range(51)], [*range(100)]]


def split(links, source, target):
    """Each node carries one unit of flow, and each link costs one."""
    network = nx.DiGraph()
    network.add_edges_from((((n, 0), (n, 1)) for n in links), capacity=1)
    network.add_edges_from((((a, 1), (b, 0)) for a, b in links.edges), capacity=1, weight=1)
    return network, (source, 1), (target, 0)


def test_independent_paths_are_as_many_as_exist_and_the_cut_separates(case):
    graph, oracle, rng = case
    directed = oracle.to_directed()
    function = FunctionGraph(directed.successors, incoming=directed.predecessors)
    for turn in range(24):
        ends = rng.sample(sorted(oracle), 2) if turn % 4 else rng.choice(sorted(oracle.edges))
        asked, limit = graph if turn % 3 else function, rng.choice([2, 3, 9])
        more = ("only_tags", "only_links") if asked is graph else ()
        rules = drawn_rules(oracle, rng, "avoid", "any_direction", *more)
        links, banned = allowed(oracle, rules, *ends)
        links.remove_nodes_from(banned)
        found = asked.independent_paths(*ends, limit=limit, rules=rules)
        assert len(found.paths) == min(limit, nx.maximum_flow_value(*split(links, *ends)))
        assert all(nx.is_path(links, p) and (p[0], p[-1]) == (*ends,) for p in found.paths)
        inner = [node for path in found.paths for node in path[1:-1]]
        assert len({*inner, *ends}) == len(inner) + 2
        assert len({*map(tuple, found.paths)}) == len(found.paths)
        assert (found.cut is None) == (len(found.paths) == limit)
        if found.cut is not None:
            assert len(found.cut) == len(found.paths) - links.has_edge(*ends)
            assert not nx.has_path(nx.restricted_view(links, found.cut, [(*ends,)]), *ends)


@pytest.mark.parametrize("seed", range(40))
def test_paths_are_rerouted_where_the_shortest_blocks_the_others(seed, monkeypatch):
    """Lanes with short cuts between them, which the first paths take."""
    monkeypatch.setattr(independent, "JUMP_REACH", seed % 4)
    rng, lanes = random.Random(seed), range(4)
    oracle = nx.DiGraph()
    for lane in lanes:
        nx.add_path(oracle, [0, *range(100 * lane + 1, 100 * lane + 13), 999])
    for extra in range(500, 510):
        ends = [100 * rng.choice(lanes) + rng.randrange(1, 13) for _ in range(4)]
        oracle.add_edges_from([(ends[0], extra), (ends[1], extra), (extra, ends[2])])
        oracle.add_edge(extra, ends[3])
    found = Graph.from_edges(*zip(*oracle.edges, strict=True)).independent_paths(0, 999, limit=5)
    inner = [node for path in found.paths for node in path[1:-1]]
    assert (len(found.paths), len(found.cut), len({*inner})) == (4, 4, len(inner))
    assert all(nx.is_path(oracle, path) for path in found.paths)


def test_independent_paths_are_within_5_percent_of_the_least_total():
    ratios = []
    for graph, oracle, rng in map(made, (0, 1, 2, 5)):
        for ends in (rng.sample(sorted(oracle), 2) for _ in range(15)):
            if paths := graph.independent_paths(*ends).paths:
                network, source, target = split(oracle.to_directed(), *ends)
                network.nodes[source]["demand"] = -len(paths)
                network.nodes[target]["demand"] = len(paths)
                ratios.append(sum(p.distance for p in paths) / nx.min_cost_flow_cost(network))
                assert not any(path.exact for path in paths)
    assert min(ratios) == 1
    assert sum(ratios) / len(ratios) < 1.05


def test_a_tree_joins_the_largest_group_and_names_the_rest(case):
    graph, oracle, rng = case
    for _ in range(20):
        names = rng.sample(sorted(oracle), rng.choice([2, 3, 5, 20]))
        rules = drawn_rules(oracle, rng, "avoid", "only_tags", "only_links", "cost")
        links, banned = allowed(oracle, rules, *names)
        links.remove_nodes_from(banned)
        found = graph.among(names, rules=rules)
        most = max(len(part & {*names}) for part in nx.weakly_connected_components(links))
        joined = {*names} - {*found.unjoined}
        assert len(joined) == (most if most > 1 else 0)
        tree = nx.MultiGraph((tie.source, tie.target) for tie in found.tree)
        assert not joined or nx.is_tree(tree)
        assert {node for node in tree if tree.degree[node] == 1} <= joined <= {*tree}
        for tie in found.tree:
            assert links.has_edge(tie.source, tie.target)
            assert (tie.direction == "both") == links.has_edge(tie.target, tie.source)
        assert found.cost == (sum(tie.cost for tie in found.tree) if rules.cost else None)


@pytest.mark.parametrize("cost", [None, "w"])
def test_trees_are_on_average_no_longer_than_those_of_networkx(cost):
    ours = theirs = 0
    for graph, oracle, rng in map(made, (1, 3, 5, 7)):
        part = oracle.subgraph(max(nx.connected_components(oracle), key=len)).copy()
        for names in (rng.sample(sorted(part), size) for size in (3, 5, 10) * 4):
            found = graph.among(names, rules=Rules(cost=cost))
            ours += found.cost if cost else len(found.tree)
            theirs += steiner_tree(part, names, weight=cost or "none").size(cost)
    assert ours <= theirs


def test_a_tree_without_rows_shows_direction_and_merges_no_lists():
    graph = Graph.from_edges([*"abcd"], [*"xxdc"]).updated(add=[("x", "c")])
    tree = graph.among([*"abd"]).tree
    assert [tie.source + tie.arrow + tie.target for tie in tree] == ["a→x", "b→x", "x→c", "c↔d"]
    with graph.question() as backend:
        assert not backend._ruled_links._made


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: PEOPLE.nearest("Ann", []), "at least one tag"),
        (lambda: PEOPLE.nearest("Ann", "Acne"), "Acme"),
        (lambda: PEOPLE.nearest("Ann", "Acme", limit=0), "1 or more"),
        (lambda: Graph.from_edges([1], [2]).nearest(1, "x"), "has no tags"),
        (lambda: PEOPLE.independent_paths("Ann", "ann"), "two different ends"),
        (lambda: PEOPLE.independent_paths("Ann", "Zoe", rules=Rules(cost="emails")), "cannot obey"),
        (lambda: PEOPLE.independent_paths("Ann", "Zoe", rules=Rules(max_distance=3)), "cannot"),
        (lambda: PEOPLE.among(["Ann", "ann"]), "at least 2 different"),
        (lambda: PEOPLE.among([*PEOPLE][:51]), "up to 50"),
        (lambda: PEOPLE.among(["Ann", "Zoe"], rules=Rules(max_distance=3)), "cannot obey"),
        (lambda: PEOPLE.among(["Ann", "Zoe"], why=True), "no article text"),
        (lambda: FunctionGraph({1: [2], 2: []}.get).among([1, 2]), "Give `mutual` or `incoming`"),
    ],
)
def test_what_cannot_be_answered_is_refused(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def run(line, status=0):
    result = CliRunner().invoke(cli.sixhop, line, catch_exceptions=False, standalone_mode=False)
    assert (result.return_value or 0) == status
    return result.output


def test_every_door_gives_the_same_json(tmp_path):
    tools = {tool.__name__: tool for tool in Questions(PEOPLE, NO_RULES).tools()}
    questions = [
        ("nearest Ann --tag Acme --in", {"name": "Ann", "tags": ["Acme"], "incoming": True}),
        ("path Ann Zoe --independent --limit 9", {"source": "Ann", "target": "Zoe", "limit": 9}),
        ("among Ann Bob Zoe", {"names": ["Ann", "Bob", "Zoe"]}),
    ]
    methods = "nearest", "independent_paths", "among"
    with TestClient(create_app(Shelf.of(PEOPLE), None, rooms_file=tmp_path / "rooms")) as api:
        for method, (line, asked) in zip(methods, questions, strict=True):
            expected = getattr(PEOPLE, method)(**asked).to_json()
            url = f"/api/{method.removesuffix('_paths')}"
            assert json.loads(run(f"{line} -g people --json")) == expected
            assert api.get(url, params=asked).json() == tools[method](**asked) == expected
            excess = {"names": ["Ann"] * 51} if method == "among" else {"limit": 101}
            assert api.get(url, params=asked | excess).is_client_error


def test_no_tool_goes_past_the_greatest_distance_of_its_server():
    tools = {tool.__name__: tool for tool in Questions(PEOPLE, Rules(max_distance=1)).tools()}
    assert tools["nearest"](name="Ann", tags=["Acme"])["nodes"] == []
    with pytest.raises(InputError, match="cannot obey"):
        tools["among"](names=["Ann", "Zoe"])
    with pytest.raises(InputError, match="cannot obey"):
        tools["independent_paths"](source="Ann", target="Zoe")


def test_the_commands_say_what_they_cannot_find(tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_GRAPH", str(tmp_path / "g.hop"))
    links = [*pairwise([1, 2, 3, 4]), (1, 5), (5, 3), (1, 4), (8, 9)]
    Graph.from_edges(*zip(*links, strict=True)).updated(tags={3: ["x"]}, output=tmp_path / "g.hop")
    assert "Every other route runs through 3." in run("path 1 4 --independent")
    assert json.loads(run("path 1 4 --independent --json"))["cut"] == ["3"]
    assert "no route but the direct link" in run("path 8 9 --independent")
    assert "No path from 4 to 1" in run("path 4 1 --independent", 1)
    assert "no more under these rules" in run("path 1 3 --independent --avoid 5")
    assert "8 cannot be joined" in (said := run("among 8 2 4 5", 1))
    assert "A smaller tree may exist" in said
    assert "No two of 1 and 8" in run("among 1 8", 1)
    assert "No node with the tag x can be reached from 4" in run("nearest 4 --tag x", 1)
    assert json.loads(run("nearest 2 --tag x --json"))["nodes"][0]["path"] == ["2", "3"]
    assert "sixhop nearest" in run("links 1 --within 6 --only-tag x")
    for line in "path 4 1 --independent", "nearest 4 --tag x", "nearest 1 --tag x --in":
        assert run(line, 1).endswith(f"{ONLY_DIRECTION}\n")
    for line in "path 4 8 --independent", "nearest 8 --tag x", "nearest 1 --tag x --max-distance 1":
        assert "direction" not in run(line, 1)


@pytest.mark.parametrize("seed", range(8))
def test_direction_is_blamed_just_where_ignoring_it_helps(seed):
    rng = random.Random(seed)
    rows = [(*rng.sample(range(7), 2), rng.choice([None, 0, 1, 2])) for _ in range(7)]
    graph = Graph.from_edges([*rows, (7, 8, 1)], nodes=range(7), link_columns=["km"])
    graph = graph.updated(tags={0: ["x"]})
    given = [{}, {"cost": "km"}, {"strength": "km"}, {"only_links": "km!=1"}, {"avoid": [6]}]
    for rule, start in product(given, range(1, 6)):
        rules = Rules(**rule)
        helps = graph.path(start, 0, rules=Rules(**rule, any_direction=True))
        note = ONLY_DIRECTION if helps and not graph.path(start, 0, rules=rules) else None
        assert graph.answer(start, 0, rules=rules).note == note
        assert graph.nearest(start, "x", rules=rules).note == note
        assert rules.measure or graph.independent_paths(start, 0, rules=rules).note == note


def test_direction_is_not_blamed_where_strengths_cancel_out():
    graph = Graph.from_edges([(2, 1, 5), (2, 1, -5)], link_columns=["trust"])
    assert graph.answer(1, 2, rules=Rules(strength="trust")).note is None
