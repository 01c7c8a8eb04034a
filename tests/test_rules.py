# ruff: noqa: E501
import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise, product

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest
from graphs import random_graphs, shortest_paths
from hypothesis import given
from hypothesis import strategies as st

from sixhop import Graph, InputError, Rules, UnknownNameError
from sixhop.mediawiki import kinds
from sixhop.mediawiki.site import Site
from sixhop.query import whole_graph
from sixhop.query.bans import matching


def without(oracle, banned, spared):
    return nx.restricted_view(oracle, set(banned) - set(spared), [])


def some_nodes(data, oracle, **sizes):
    return data.draw(st.lists(st.sampled_from(sorted(oracle)), **sizes))


@given(random_graphs(14), st.data())
def test_bans_agree_with_networkx_on_the_reduced_graph(oracle, data):
    banned = some_nodes(data, oracle, max_size=5)
    graph, rules, pairs = (
        Graph.from_networkx(oracle),
        Rules(avoid=banned),
        list(product(oracle, oracle)),
    )
    batch = graph.distances(*zip(*pairs, strict=True), rules=rules)
    to_goal = {goal: graph.distances_to(goal, rules=rules) for goal in oracle}
    for (source, target), in_batch in zip(pairs, batch, strict=True):
        expected = shortest_paths(without(oracle, banned, (source, target)), source, target)
        assert sorted(graph.paths(source, target, rules=rules)) == expected
        assert graph.path(source, target, rules=rules) in (expected or [None])
        assert (
            in_batch
            == to_goal[target].get(source, -1)
            == (len(expected[0]) - 1 if expected else -1)
        )


@given(random_graphs(12), st.data())
def test_each_leg_through_required_stops_is_shortest(oracle, data):
    banned, stops = (
        some_nodes(data, oracle, max_size=4),
        some_nodes(data, oracle, min_size=3, max_size=4),
    )
    graph, (source, *via, target) = Graph.from_networkx(oracle), stops
    legs = [shortest_paths(without(oracle, banned, stops), *leg) for leg in pairwise(stops)]
    expected = sorted(
        [source, *(node for leg in way for node in leg[1:])] for way in product(*legs)
    )
    ask = {"via": via, "rules": Rules(avoid=banned)}
    paths = graph.paths(source, target, **ask)
    assert sorted(paths) == sorted(paths.natural()) == expected
    assert graph.path(source, target, **ask) in (expected or [None])
    assert graph.distances([source], [target], **ask)[0] == (
        len(expected[0]) - 1 if expected else -1
    )


@given(random_graphs(8), st.data())
def test_longer_paths_are_all_the_loop_free_ones_by_length(oracle, data):
    banned, graph = some_nodes(data, oracle, max_size=2), Graph.from_networkx(oracle)
    for source, target in islice(product(oracle, oracle), 1, 12):
        expected = nx.all_simple_paths(without(oracle, banned, (source, target)), source, target)
        paths = graph.answer(
            source, target, limit=10_000, longer=True, rules=Rules(avoid=banned)
        ).paths
        assert sorted(paths) == sorted(expected)
        assert paths == sorted(paths, key=len)


@pytest.mark.parametrize(
    ("pushed", "scattered"), [(0, 1), (0, 14), (0, 10**9), (4, 14), (10**9, 1)]
)
def test_whole_graph_searches_agree_with_networkx_however_they_switch(
    monkeypatch, pushed, scattered
):
    monkeypatch.setattr(whole_graph, "PUSHED_BITS_PER_NODE", pushed)
    monkeypatch.setattr(whole_graph, "MIN_WEIGHT", 0)
    monkeypatch.setattr(whole_graph, "SCATTER_BELOW", scattered)
    monkeypatch.setattr(whole_graph, "MIN_WORDS_PER_TASK", 4)
    oracle = nx.gnm_random_graph(3000, 7000, seed=1, directed=True)
    graph, banned = Graph.from_networkx(oracle), np.arange(5, 3000, 7).tolist()
    for source in range(6):
        found = graph.distances_from(source, rules=Rules(avoid=banned))
        dead_ends = nx.restricted_view(oracle, [], oracle.out_edges(set(banned) - {source}))
        assert dict(found) == nx.single_source_shortest_path_length(dead_ends, source)


def banned_by(graph, **rules):
    return {
        graph.numbered.names.name(node) for node in graph.numbered.search(Rules(**rules)).banned
    }


def test_kinds_patterns_hubs_and_files_on_the_sample(tmp_path):
    sample = Graph.open("sample")
    assert banned_by(sample, no="dates") == {"1879", "1940", "1958", "1965", "1972", "20th century"}
    assert banned_by(sample, no="Lists") == banned_by(sample, avoid="list of *") != set()
    assert banned_by(sample, no=["disambiguation", "main page"]) == {"Mercury", "Main Page"}
    assert banned_by(sample, avoid=re.compile("^19.[02]$")) == {"1940", "1972"}
    assert banned_by(sample, hubs=1) == {max(sample, key=lambda name: len(sample.links_to(name)))}
    (tmp_path / "ban.txt").write_text("Title\r\nrome\r\n\r\nMoonwalk\r\n194*\r\n")
    assert banned_by(sample, avoid=tmp_path / "ban.txt") == {"Rome", "Michael Jackson", "1940"}


@pytest.mark.parametrize(
    "text",
    [
        "Paris, Texas\nRome\n",
        'Title,Reason\n"Paris, Texas",far\nRome,easy\n',
        "Reason;Name\nfar;Paris, Texas\neasy;Rome\n",
        '"title",\r\n"Paris, Texas",\r\n"Rome",\r\n',
        "Title\tReason\nParis, Texas\tfar\nRome\teasy\n",
    ],
)
def test_a_file_of_bans_may_have_other_columns_under_a_header(tmp_path, text):
    graph = Graph.from_edges(["Paris, Texas", "Paris"], ["Rome", "Title"])
    (tmp_path / "ban.csv").write_text(text)
    assert banned_by(graph, avoid=tmp_path / "ban.csv") == {"Paris, Texas", "Rome"}


def test_a_first_ban_that_resembles_a_header_is_a_name(tmp_path):
    graph = Graph.from_edges(["Title, The", "Paris"], ["Paris, Texas", "Title"])
    (tmp_path / "ban.txt").write_text("Title, The\nParis, Texas\n")
    assert banned_by(graph, avoid=tmp_path / "ban.txt") == {"Title, The", "Paris, Texas"}


def test_a_file_of_bans_is_read_when_the_rules_are_made_and_never_loses_a_line(tmp_path):
    graph, file = Graph.from_edges(["a", "Name"], ["Name", "b"]), tmp_path / "ban.txt"
    for text, expected in [("a", {"a"}), ("name\nb\n", {"b"}), ("b\nName\n", {"b", "Name"})]:
        file.write_text(text)
        assert banned_by(graph, avoid=file) == expected
    for text, cause in [("Name\nb\n", "a header or a page"), ("\n", "nothing to avoid")]:
        file.write_text(text)
        with pytest.raises(InputError, match=cause):
            banned_by(graph, avoid=file)


def test_a_title_with_stars_is_not_a_pattern():
    assert banned_by(Graph.from_edges(["M*A*S*H"], ["MARSH"]), avoid="M*A*S*H") == {"M*A*S*H"}


def test_rules_that_cannot_apply_are_errors():
    graph = Graph.from_edges(["ann"], ["bob"])
    for rules, cause in [
        ({"no": "lists"}, "lists can be told.*by a pattern"),
        ({"no": "disambiguation"}, "page_props"),
        ({"no": "cats"}, "Choose among"),
        ({"avoid": "x*"}, "matches nothing"),
        ({"avoid": re.compile("(?=a)")}, "cannot be used"),
        ({"hubs": -1}, "0 or more"),
    ]:
        with pytest.raises(InputError, match=cause):
            graph.path("ann", "bob", rules=Rules(**rules))
    with pytest.raises(UnknownNameError, match="Did you mean 'bob'"):
        graph.path("ann", "bob", rules=Rules(avoid="bobb"))


# Model-written examples: lists, dates, and neither.
TITLES = {
    "en": ("List of cats|Lists of lists", "1695|44 BC|1960s|May 4|May 2001|21st century|1999 in film", "Liszt|1984 (novel)|May Day|2001: A Space Odyssey|Mars|24 in Rome"),
    "fr": ("Liste des papes", "1695|1695 au théâtre|1er mai|XVIIe siècle|Années 1960|Mars 2001|52 av. J.-C.", "Listeria|Mars|Mai 68|1984 (roman)"),
    "de": ("Liste der Päpste", "1960er|3. Mai|18. Jahrhundert|Filmjahr 1999", "Listeriose|1. FC Köln"),
    "es": ("Anexo:Papas", "Siglo XX|4 de mayo|Años 1960", "Lista negra|Siglo de Oro"),
    "it": ("Lista dei papi", "XX secolo|1º maggio|Anni 1960", "Listeria|Maggiolino"),
    "pt": ("Lista de papas", "Século XX|4 de maio|Década de 1960|1999 no cinema", "Lisboa|Marco Polo"),
    "nl": ("Lijst van pausen", "20e eeuw|4 mei|1960-1969", "Lijster|Meikever"),
    "pl": ("Lista papieży", "XX wiek|4 maja|Lata 60. XX wieku|1999 w filmie", "Listek|Maja"),
    "sv": ("Lista över påvar", "1900-talet|4 maj|Filmåret 1999", "Listeria|Mars"),
    "ru": ("Список пап", "1695 год|XX век|4 мая|1960-е годы|1999 год в кино", "Москва|Майя"),
    "ja": ("教皇の一覧", "1695年|5月4日|20世紀|1999年の映画", "猫|2001年宇宙の旅"),
    "zh": ("教宗列表", "1695年|5月4日|20世纪|1960年代", "猫|五月天"),
}  # fmt: skip


@pytest.mark.parametrize("language", TITLES)
def test_lists_and_dates_in_each_language(language):
    lists, dates, others = (group.split("|") for group in TITLES[language])
    titles = pa.array(lists + dates + others)
    for kind, expected in ((kinds.LISTS, lists), (kinds.DATES, dates)):
        found = matching(titles, kinds.pattern(kind, Site.named(language)), typed=False)
        assert titles.filter(found).to_pylist() == expected


def test_the_command_takes_rules_and_says_when_they_block_the_way(run, tmp_path):
    ask = ["path", "Chuck Norris", "Computer programming", "-g", "sample"]
    (tmp_path / "ban.txt").write_text("Internet\n")
    rules = ["--avoid", "ban.txt", "--no", "lists,dates", "--via", "Rome"]
    (path,) = json.loads(run(*ask, *rules, "--json").stdout)["paths"]
    assert "Rome" in path
    assert "Internet" not in path
    assert "only the rules" in run(*ask, "--no-hubs", "172", status=1).stdout


def test_threads_that_take_turns_with_several_rules_keep_them_apart():
    graph = Graph.open("sample")
    names, whole = list(graph), graph.to_networkx()
    bans = [(), *(names[start:30:3] for start in range(3))]
    rules = [Rules(avoid=banned) for banned in bans]
    questions = list(product(names[30::20], names[31::10], range(len(bans))))
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda q: graph.distance(q[0], q[1], rules=rules[q[2]]), questions)
    for (source, target, number), distance in zip(questions, found, strict=True):
        allowed = without(whole, bans[number], ())
        assert distance == nx.single_source_shortest_path_length(allowed, source).get(target)
