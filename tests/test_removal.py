"""What an update removes or replaces is in no byte of the new file, compressed or not."""

import random

import pyarrow as pa
import pytest

from sixhop import Graph, InputError, Rules, open_map
from sixhop.atlas.stored import outdated_origin
from sixhop.edit import update
from sixhop.kernels.spans import Spans
from sixhop.store.builder import Builder
from sixhop.store.columns import texts
from sixhop.store.graph_file import GraphFile
from sixhop.store.origin import Kind, Origin
from sixhop.store.writer import save

NAMES = [f"person{number:03}" for number in range(60)]


@pytest.fixture(params=[0, float("inf")], ids=["renumbered", "patched"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(update, "RENUMBER_AFTER", request.param)
    monkeypatch.setattr(texts, "BLOCK_BYTES", 100)


def blocks_of(graph):
    if not graph.info.has_text:
        return []
    stored = texts.Texts(graph.numbered.links().file)
    return [(stored.data[at : at + n].tobytes(), size) for at, n, size in stored.blocks.tolist()]


def every_byte(graph):
    opened = (pa.decompress(*block, "zstd", asbytes=True) for block in blocks_of(graph))
    return b"".join([graph.numbered.links().file.container.data[:], *opened]).decode("latin-1")


def text_of(graph, name):
    return texts.Texts(graph.numbered.links().file)[graph.numbered.resolve([name])[0]].strip()


def people():
    return Graph.from_edges(NAMES, NAMES[1:] + NAMES[:1]).updated(
        aliases={f"alias-{name}": name for name in NAMES},
        labels={name: f"label-{name}" for name in NAMES},
        descriptions={name: f"description-{name}" for name in NAMES},
        tags={name: [f"tag-{name}", "everyone"] for name in NAMES},
        texts={name: f"text-{name}" for name in NAMES},
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_removed_node_leaves_nothing(either_way, seed):
    graph, left, rng = people(), {*NAMES}, random.Random(seed)
    for count in (1, 5, 20):
        left -= {*(gone := rng.sample(sorted(left), count))}
        graph = graph.updated(remove_nodes=gone)
        held = every_byte(graph)
        assert {name for name in NAMES if name in held} == left
        assert all(text_of(graph, name) == f"ptext-{name}" for name in left)
        assert all(graph.tags(name) == ["everyone", f"tag-{name}"] for name in left)


@pytest.mark.parametrize(
    ("edit", "old"),
    [
        ({"texts": {"person007": "new"}}, "text-person007"),
        ({"texts": {"person007": ""}}, "text-person007"),
        ({"labels": {"person007": ""}}, "label-person007"),
        ({"descriptions": {"person007": "new"}}, "description-person007"),
        ({"tags": {"person007": []}}, "tag-person007"),
        ({"remove_nodes": ["alias-person007"]}, "alias-person007"),
    ],
)
def test_a_replaced_value_leaves_nothing(either_way, edit, old):
    graph = people()
    assert old in every_byte(graph)
    assert old not in every_byte(graph.updated(**edit))


def test_only_the_block_that_held_a_text_is_packed_again(monkeypatch):
    monkeypatch.setattr(texts, "BLOCK_BYTES", 100)
    graph = people()
    assert len(before := {*blocks_of(graph)}) > 5
    assert len(before - {*blocks_of(graph.updated(remove_nodes=["person030"]))}) == 1


def built(path):
    """Ann's first link leaves the graph, her tag lies under another, and a text has no owner."""
    with Builder() as builder:
        entries = builder.names.intern(Spans.of(["Ann", "Bob", "Cy", "Elsewhere", "Nobody"]))
        builder.add_nodes(entries[:3])
        builder.add_absent(entries[3:4])
        builder.add_links("all", entries[:2], entries[1:3])
        builder.add_first_link_candidates(entries[:2], entries[[3, 2]])
        builder.add_tags(entries[:2], Spans.of(["Spies", "Cooks"]))
        builder.add_subtags(Spans.of(["Spies", "Cooks"]), Spans.of(["Secrets", "Trades"]))
        builder.add_texts(entries[[1, 4]], texts.pack(Spans.of(["pBob cooks", "pLeft behind"])))
        save(builder.finish(Origin("built", kind=Kind.PYTHON)), path)
    return Graph(GraphFile.open(path))


def test_tags_above_and_titles_of_first_links_go_with_their_last_node(either_way, tmp_path):
    graph = built(tmp_path / "built.hop")
    words = ["Ann", "Elsewhere", "Spies", "Secrets", "Cooks", "Trades"]
    assert all(word in every_byte(graph) for word in words)
    held = every_byte(graph.updated(remove_nodes=["Ann"]))
    assert [word for word in words if word in held] == ["Cooks", "Trades"]
    came = graph.updated(add_nodes=["Elsewhere"])
    assert "Elsewhere" not in every_byte(came.updated(remove_nodes=["Elsewhere"]))


def test_any_update_drops_what_an_older_file_holds_unused(either_way, tmp_path):
    graph = built(tmp_path / "built.hop")
    assert "Left behind" in every_byte(graph)
    assert "Left behind" not in every_byte(new := graph.updated(add=[("Cy", "Ann")]))
    assert text_of(new, "Bob") == "pBob cooks"


def test_a_subgraph_holds_nothing_of_the_other_nodes(either_way):
    held = every_byte(people().subgraph(NAMES[10:20]))
    assert [name for name in NAMES if name in held] == NAMES[10:20]


@pytest.mark.parametrize("note", ["around person001", "tagged TAG-person001"])
def test_the_origin_stops_naming_what_has_gone(either_way, note):
    part = people().subgraph(NAMES[:4], note=note)
    assert note in str(part.updated(remove_nodes=["person002"]).origin)
    new = part.updated(remove_nodes=["person001"])
    assert new.origin.note == "edited; a part"
    assert "person001" not in every_byte(new)


def test_the_map_of_an_earlier_version_keeps_no_name(tmp_path):
    pytest.importorskip("scipy")
    people().subgraph(NAMES, note="around person001").save(path := tmp_path / "people.hop")
    open_map(graph := Graph.open(path))
    assert b"person" in (tmp_path / "people.hop.map").read_bytes()
    new = graph.updated(remove_nodes=["person001"], output=path)
    assert b"person" not in (tmp_path / "people.hop.map").read_bytes()
    assert outdated_origin(new)
    assert len(open_map(new)) == len(NAMES) - 1


def test_a_tag_in_a_rule_means_every_spelling():
    graph = Graph.from_edges([*"aaabcd"], [*"bcdzzz"]).updated(
        tags={"b": ["Company"], "c": ["company"], "d": ["cómpany"]}
    )
    for tag in ("company", "Company", "COMPANY"):
        assert [*graph.paths("a", "z", rules=Rules(avoid_tags=[tag]))] == [["a", "d", "z"]]
        assert graph.paths("a", "z", rules=Rules(only_tags=[tag])).count == 2


@pytest.mark.parametrize("tag", ["club", "Club"])
def test_a_node_cannot_be_tagged_as_the_other_side(tag):
    rows = {"person": ["ann", "bob"], "club": ["chess", "chess"]}
    graph = Graph.from_frame(rows, "person", "club", two_mode=True)
    with pytest.raises(InputError, match="name of a side"):
        graph.updated(tags={"ann": [tag]})
    labels = {"person": ["ann"], "name": ["Ann"], "kind": [tag]}
    with pytest.raises(InputError, match="name of a side"):
        Graph.from_frame(rows, "person", "club", two_mode=True, labels=labels, tag_columns=["kind"])
    assert graph.updated(tags={"ann": ["person", "cook"]}).tags("ann") == ["cook", "person"]
    assert graph.updated(tags={"chess": []}).tags("chess") == ["club"]
