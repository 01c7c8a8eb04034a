"""Updates, against a fresh build of the same graph and against NetworkX."""

import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from graphs import random_graphs, shortest_paths
from hypothesis import given, settings
from hypothesis import strategies as st
from wikis import wiki

from benchmarks.wiki_edits import contents
from sixhop import Graph, Rules
from sixhop.base.errors import GraphFileError, InputError, UnknownNameError
from sixhop.compare.difference import diff, diff_distances, diff_rows
from sixhop.edit import update
from sixhop.edit.edits import Edits
from sixhop.store.links import link_set


@pytest.fixture(params=["patched", "renumbered"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(update, "RENUMBER_AFTER", 1e9 if request.param == "patched" else 0)


def friends():
    return Graph.from_edges(["ann", "bob", "cy"], ["bob", "cy", "di"], directed=False)


def random_edits(oracle, rng):
    """Edit a NetworkX graph, and return the same edits as keywords."""
    names = [f"{letter}{number}" for letter in "nNé" for number in range(12)]
    edits = {"remove_nodes": rng.sample(sorted(oracle), min(rng.randrange(4), len(oracle) - 2))}
    oracle.remove_nodes_from(edits["remove_nodes"])
    unused = [name for name in names if name not in oracle]
    edits["rename"] = dict(zip(rng.sample(sorted(oracle), rng.randrange(2)), unused, strict=False))
    nx.relabel_nodes(oracle, edits["rename"], copy=False)
    present = sorted(oracle.edges)
    edits["remove"] = [*rng.sample(present, min(len(present), 3)), rng.sample(names, 2)]
    oracle.remove_edges_from(edits["remove"])
    edits["add_nodes"] = rng.sample(names, rng.randrange(2))
    edits["add"] = [rng.sample(names, 2) for _ in range(rng.randrange(12))] + present[:1]
    oracle.update(edits["add"], edits["add_nodes"])
    values = [("labels", f"label {rng.random()}"), ("tags", rng.sample("xyz", 2))]
    for what, value in values[
        : 1 + (rng.random() < 0.5 or not nx.get_node_attributes(oracle, "tags"))
    ]:
        edits[what] = {rng.choice(sorted(oracle)): value}
        nx.set_node_attributes(oracle, edits[what], what)
    return edits


def assert_same_answers(graph, oracle, rng):
    fresh, names = Graph.from_networkx(oracle), sorted(oracle)
    graph.verify()
    assert sorted(graph) == names
    assert graph.info.link_sets == fresh.info.link_sets
    labels = nx.get_node_attributes(graph.to_networkx(), "label")
    assert labels == nx.get_node_attributes(oracle, "labels")
    for name in names:
        assert graph.tags(name) == sorted(oracle.nodes[name].get("tags", ()))
        assert sorted(graph.links_from(name)) == sorted(fresh.links_from(name))
        assert sorted(graph.links_to(name)) == sorted(fresh.links_to(name))
    for prefix in ("n", "e1", "N3"):
        found, expected = ({s["name"] for s in each.suggest(prefix, 99)} for each in (graph, fresh))
        assert found == expected
    degrees = sorted((len(fresh.links_to(name)) for name in names), reverse=True)
    hubs = next((count for count in range(1, len(names)) if degrees[count - 1] > degrees[count]), 0)
    for source, target, other in (rng.choices(names, k=3) for _ in range(4)):
        assert sorted(graph.paths(source, target)) == shortest_paths(oracle, source, target)
        for tag in graph.tags(other):
            tagged = {name for name in names if tag in graph.tags(name)}
            assert {*graph.links_from(source, rules=Rules(only_tags=[tag]))} == tagged & {
                *oracle[source]
            }
            assert graph.complete_tags(tag) == {tag: len(tagged)}
        assert graph.within(source, 2) == fresh.within(source, 2)
        assert sorted(graph.common(source, other)) == sorted(fresh.common(source, other))
        assert dict(graph.distances_to(target)) == dict(fresh.distances_to(target))
        for options in (
            {"rules": Rules(hubs=hubs)},
            {"rules": Rules(avoid=[other])},
            {"via": [other]},
        ):
            ours, theirs = (each.paths(source, target, **options) for each in (graph, fresh))
            assert (ours.count, sorted(ours)) == (theirs.count, sorted(theirs))


def assert_difference(old, new, before, after):
    pair = tuple if before.is_directed() else frozenset
    expected = set()
    for word, ours, theirs in (("added", after, before), ("removed", before, after)):
        expected |= {(f"node {word}", pair([node, None])) for node in ours if node not in theirs}
        expected |= {
            (f"link {word}", pair(ends)) for ends in ours.edges if ends not in theirs.edges
        }
    rows = [row for batch in diff_rows(old, new) for row in batch.to_pylist()]
    assert {(row["change"], pair([row["source"], row["target"]])) for row in rows} == expected
    found, counts = diff(old, new, limit=2), Counter(change for change, _ in expected)
    for change in ("node added", "node removed", "link added", "link removed"):
        assert getattr(found, change.replace(" ", "s_")) == counts[change]
    assert len(found.examples) == sum(min(count, 2) for count in counts.values())
    assert len(rows) == len(expected)


@settings(max_examples=15)
@given(random_graphs(), st.integers(0, 2**32))
def test_random_edits_give_the_answers_of_a_fresh_build(either_way, monkeypatch, start, seed):
    monkeypatch.setattr(link_set, "BLOCK_LINKS", 7)
    oracle, rng = nx.relabel_nodes(start, "n{}".format), random.Random(seed)
    graph = Graph.from_networkx(oracle)
    for _ in range(3):
        before, old = oracle.copy(), graph
        graph = graph.updated(**random_edits(oracle, rng))
        assert_difference(old, graph, before, oracle)
        assert_same_answers(graph, oracle, rng)


@pytest.mark.parametrize("directed", [True, False])
def test_a_link_that_goes_for_several_reasons_counts_once(either_way, directed):
    graph = Graph.from_edges([*"abcd"], [*"bcde"], directed=directed)
    edits = Edits(graph.numbered.file)
    a, b, c = edits.nodes([*"abc"])[:, None]
    edits.remove_nodes(np.append(a, b))
    edits.remove_links("all", b, c)
    change = update.Update(edits)
    assert change.changes.links_removed == 2
    assert change.build().info.link_sets == {"all": 2}


def test_the_old_graph_is_unchanged():
    old = friends()
    new = old.updated(add=[("ann", "di")], remove=[("bob", "ann")])
    assert (old.distance("ann", "di"), new.distance("ann", "bob")) == (3, 3)
    assert "edited" in str(new.origin)


def test_nodes_are_numbered_afresh_once_enough_links_have_changed():
    ring = Graph.from_edges(range(200), [*range(1, 200), 0])
    patched = ring.updated(add=[(source, 999) for source in range(8)])
    assert (patched.info.edited, [*patched][-1]) == (8, 999)
    renumbered = patched.updated(add=[(source, 999) for source in range(8, 12)])
    assert (renumbered.info.edited, next(iter(renumbered))) == (0, 999)


PAGES = {
    "Moon": "The moon goes round [[Earth]] near the [[Sun]].",
    "Earth": "Earth goes round the [[Sun]]. It has a [[Luna|moon]].",
    "Sun": "The sun lights the [[Earth]].",
    "Luna": "#REDIRECT [[Moon]]",
    "Terra": "#REDIRECT [[Earth]]",
}


def test_text_redirects_and_first_links_follow_their_articles(either_way, tmp_path):
    graph = wiki(tmp_path, PAGES).updated(
        add=[("mars", "luna")], remove_nodes=["Earth"], aliases={"Sol": "Sun"}
    )
    assert graph.path("Mars", "Sol") == ["Mars", "Moon", "Sun"]
    assert "Terra" not in graph
    assert "near the Sun" in graph.why(["Moon", "Sun"])[0].sentence
    assert graph.first_link("Moon").chain == ["Moon", "Sun"]
    assert "Luna" not in graph.updated(remove_nodes=["Luna"])


def test_texts_still_link_to_a_renamed_article(either_way, tmp_path):
    graph = wiki(tmp_path, PAGES).updated(rename={"Earth": "World"})
    assert "round Earth" in graph.why(["Moon", "World"])[0].sentence
    assert graph.updated(add=[("Moon", "Mars")]).first_link("Moon").chain[1] == "World"
    with pytest.raises(InputError, match="stays as a redirect"):
        graph.updated(rename={"Sun": "Moon", "Moon": "Sun"})


def test_a_subgraph_is_a_whole_graph_that_says_it_is_a_part(tmp_path):
    part = wiki(tmp_path, PAGES).subgraph(["luna", "Sun"])
    assert (part.info.links, part.info.aliases, part.path("Luna", "Sun")) == (1, 1, ["Moon", "Sun"])
    assert "a part" in str(part.origin)
    assert part.origin.partial
    assert "near the Sun" in part.why(["Moon", "Sun"])[0].sentence
    assert part.first_link("Moon").chain == ["Moon", "Earth"]


@settings(max_examples=15)
@given(random_graphs(), st.randoms())
def test_a_subgraph_has_the_links_among_its_nodes(oracle, rng):
    names = rng.sample(sorted(oracle), rng.randint(1, len(oracle)))
    part = Graph.from_networkx(oracle).subgraph(names).to_networkx()
    assert (set(part), part.adj) == (set(names), oracle.subgraph(names).adj)


@pytest.mark.parametrize(
    ("edits", "error", "message"),
    [
        ({"add": ("ann", "bob")}, InputError, "Give pairs"),
        ({"add": [("ann", None)]}, InputError, "string or an integer"),
        ({"labels": {"anne": "Ann"}}, UnknownNameError, "Did you mean 'ann'"),
        ({"aliases": {"ann": "bob"}}, InputError, "is a node"),
        ({"rename": {"ann": "bob"}}, InputError, "there is a node 'bob'"),
        ({"remove_nodes": ["ann", "bob", "cy", "di"]}, InputError, "without any node"),
        ({"add": "missing.csv"}, InputError, "does not exist"),
    ],
)
def test_bad_edits_are_refused(edits, error, message):
    with pytest.raises(error, match=message):
        friends().updated(**edits)


def test_only_the_pairs_whose_distance_changed_are_listed():
    new = friends().updated(add=[("ann", "cy"), ("di", "ed")])
    changed = diff_distances(friends(), new, ["ann"] * 4, ["bob", "di", "ed", "nobody"])
    assert [(*row.values(),) for row in changed.to_pylist()] == [
        ("ann", "di", 3, 2),
        ("ann", "ed", None, 3),
    ]


def test_texts_and_descriptions_can_be_given(either_way):
    graph = friends().updated(texts={"ann": "Ann knows bob well."}, descriptions={"cy": "A cook"})
    graph = graph.updated(add=[("ed", "ann")], remove_nodes=["bob"], texts={"ed": "Ed is new."})
    assert [graph.article(name).text.strip() for name in ("ann", "ed")] == [
        "Ann knows bob well.",
        "Ed is new.",
    ]
    assert graph.description("cy") == "A cook"


def test_a_two_mode_graph_keeps_its_sides_apart(either_way, tmp_path):
    rows = ["person,film", "Ed Wood,Plan 9", "Depp,Ed Wood"]
    more = ["Depp,Chaplin", "Chaplin,Plan 9", "Plan 9,Depp", "Landau,Ed Wood"]
    (tmp_path / "old.csv").write_text("\n".join(rows))
    (tmp_path / "all.csv").write_text("\n".join(rows + more))
    swapped = (",".join(reversed(row.split(","))) for row in rows[:1] + more)
    (tmp_path / "more.csv").write_text("\n".join(swapped))
    old, fresh = (Graph.from_files(tmp_path / f"{n}.csv", two_mode=True) for n in ("old", "all"))
    new = old.updated(add=tmp_path / "more.csv")
    assert new.to_networkx().adj == fresh.to_networkx().adj
    assert {name: new.tags(name) for name in new} == {name: fresh.tags(name) for name in fresh}
    assert new.updated(remove=[("Depp", "Ed Wood")]).links_from("film:Ed Wood") == ["Landau"]


@pytest.mark.parametrize("name", ["graph-1.hop", "crawl-1.hop"])
def test_a_file_of_the_first_release_can_be_updated(either_way, name):
    old = Graph.open(Path(__file__).parent / "stored" / name)
    first, *_, last = old
    new = old.updated(add=[(first, "9")], remove_nodes=[last]).updated(remove_nodes=["9"])
    ours, theirs = contents(new), contents(old.subgraph([*old][:-1]))
    assert ours | {"first": None} == theirs | {"first": None}
    assert (new.origin.kind, new.info.columns) == (old.origin.kind, old.info.columns)


def test_integer_names_stay_integers():
    graph = Graph.from_edges([1], [2])
    assert graph.updated(add=[(2, "3")]).path(1, 3) == [1, 2, 3]
    with pytest.raises(InputError, match="are integers"):
        graph.updated(add=[(2, "bob")])


def test_updates_at_once_lose_no_edit(tmp_path):
    friends().save(path := tmp_path / "friends.hop")
    stale = Graph.open(path)
    with ThreadPoolExecutor(4) as pool:
        [*pool.map(lambda name: stale.updated([("ann", name)], output=path), "wxyz")]
    assert sorted(Graph.open(path).links_from("ann")) == ["bob", *"wxyz"]
    assert stale.links_from("ann") == ["bob"]


FAULTS = {
    "a kill": "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)",
    "a full disk": "resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))",
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_leaves_the_old_graph_and_frees_the_lock(tmp_path, fault):
    Graph.from_edges(range(999), range(1, 1000)).save(path := tmp_path / "line.hop")
    before = path.read_bytes()
    Graph.open(path).updated([(0, 1000)])  # Compiles the kernels while that can be stored.
    script = (
        f"import os, resource, signal, sixhop; graph = sixhop.Graph.open({str(path)!r});"
        f"{FAULTS[fault]}; graph.updated([(0, 1000)], output=graph.file)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == -9 or "File too large. Nothing has changed" in result.stderr
    assert path.read_bytes() == before
    assert not [*tmp_path.glob("*.draft")]
    assert Graph.open(path).updated([(0, 1000)], output=path).distance(0, 1000) == 1


def test_damage_is_not_copied_under_a_new_checksum(tmp_path):
    friends().save(path := tmp_path / "friends.hop")
    path.chmod(0o644)
    path.write_bytes(path.read_bytes().replace(b"ann", b"anm"))
    with pytest.raises(GraphFileError, match="damaged"):
        Graph.open(path).updated([("bob", "di")])
