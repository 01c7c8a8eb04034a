import json
import os
import struct
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest

from sixhop import Graph, GraphFileError, InputError, Rules, export_graph, shard
from sixhop.store import atomic
from sixhop.store.columns import read_column, write_column
from sixhop.store.container import ContainerWriter
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import Column, Values


@pytest.fixture
def saved(tmp_path):
    karate = nx.relabel_nodes(nx.karate_club_graph(), "member {}".format).to_directed()
    Graph.from_networkx(karate).save(tmp_path / "club.hop")
    return tmp_path / "club.hop"


def test_a_stored_file_of_version_1_opens_whole():
    graph = Graph.open(Path(__file__).parent / "stored" / "graph-1.hop")
    graph.verify()
    assert (graph.info.nodes, graph.info.aliases, graph.info.link_sets) == (3, 1, {"text": 3})
    assert graph.path("éclair", "Philosophy") == ["Éclair", "Cake", "Philosophy"]
    assert graph.why(["Éclair", "Cake"])[0].sentence == "An éclair is a small gâteau."
    assert graph.first_link("Gâteau").chain == ["Cake", "Philosophy"]
    assert graph.answer("Cake", "Cake").labels == {"Cake": "Sweet"}
    assert graph.numbered.search(Rules(no="disambiguation")).banned.size == 1


def test_equal_input_gives_an_equal_file(tmp_path):
    for name in "ab":
        Graph.from_networkx(nx.les_miserables_graph()).save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_a_change_to_any_byte_is_found(saved):
    whole = saved.read_bytes()
    Graph.open(saved).verify()
    for position in range(len(whole)):
        changed = saved.with_name("changed.hop")
        changed.unlink(missing_ok=True)
        changed.write_bytes(whole[:position] + bytes([whole[position] ^ 1]) + whole[position + 1 :])
        with pytest.raises(GraphFileError):
            Graph.open(changed).verify()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda whole: b"", "not a sixhop graph"),
        (lambda whole: b"source,target\n" * 10, "not a sixhop graph"),
        (lambda whole: whole[:20], "cut off"),
        (lambda whole: whole[:-1], "cut off"),
        (lambda whole: whole + b"\n", "checksum"),
        (lambda whole: whole[:8] + struct.pack("<I", 99) + whole[12:], "version 99.*upgrade"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(saved, change, cause):
    saved.write_bytes(change(saved.read_bytes()))
    with pytest.raises(GraphFileError, match=cause):
        Graph.open(saved)


def test_kernels_stay_in_bounds_on_damaged_files(tmp_path_factory):
    cache = tmp_path_factory.mktemp("checked-kernels")
    environment = {**os.environ, "NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(cache)}
    script = Path(__file__).with_name("fuzz_graph_file.py")
    result = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_saving_replaces_a_graph_while_the_old_one_still_answers(saved):
    old = Graph.open(saved)
    Graph.from_edges([1], [2]).save(saved)
    assert old.distance("member 0", "member 33") == 2
    assert len(Graph.open(saved)) == 2


def test_saving_never_replaces_another_kind_of_file(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not a sixhop graph"):
        Graph.from_edges([1], [2]).save(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_failed_save_leaves_the_old_file_and_no_draft(saved, monkeypatch):
    def fail(_descriptor):
        raise OSError("No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        Graph.from_edges([1], [2]).save(saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_saving_keeps_the_files_permissions(saved):
    saved.chmod(0o600)
    Graph.from_edges([1], [2]).save(saved)
    assert saved.stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can name a file once it is whole")
def test_a_write_in_progress_has_nothing_to_leave_behind(saved):
    with atomic.replacing(saved) as file:
        file.write(b"new")
        assert list(saved.parent.iterdir()) == [saved]
    assert saved.read_bytes() == b"new"


def test_the_draft_of_a_killed_process_is_removed_but_not_a_live_one(saved):
    abandoned, live = (saved.with_name(f".club.hop.0000000{n}.draft") for n in (1, 2))
    abandoned.touch(), live.touch()
    os.utime(abandoned, (0, live.stat().st_mtime - 2 * atomic.ABANDONED_SECONDS))
    Graph.from_edges([1], [2]).save(saved)
    assert set(saved.parent.iterdir()) == {saved, live}


def rewritten(path, change):
    """Copy a graph file as a later release might have written it."""
    old = Graph.open(path).numbered.file.container
    with path.with_name("later.hop").open("wb") as file:
        output = ContainerWriter(file)
        for name in old.sections:
            output.add(name, old.array(name, np.uint8))
        change(output, old.description)
        output.finish(old.description)
    return Graph.open(file.name)


def test_unknown_keys_and_sections_are_ignored_and_missing_keys_have_defaults(saved):
    def change(output, description):
        output.add("future", b"anything")
        description["origin"] = {"name": "club", "kind": "telepathy", "mood": "fine"}
        description |= {"colour": "red", "columns": [{"name": "x", "values": "tensor"}]}
        del description["dropped"]

    graph = rewritten(saved, change)
    assert (str(graph.origin), graph.info.dropped, graph.info.columns) == ("club", {}, ())
    assert graph.distance("member 0", "member 33") == 2


def test_a_column_that_no_code_knows_is_exported_and_sharded(saved, tmp_path):
    age = Column("age", Values.NUMBER, "ages")

    def change(output, description):
        write_column(output, age, pa.array([None, *range(1, 34)]))
        description["columns"].append(age._asdict())

    export_graph(graph := rewritten(saved, change), tmp_path / "nodes.json", articles=True)
    rows = json.loads((tmp_path / "nodes.json").read_text())
    assert [row["age"] for row in rows] == [None, *range(1, 34)]
    odd = GraphFile.open(Path(shard(graph, tmp_path / "shards", 2).layout.shard(1)))
    assert read_column(odd, age).to_pylist() == [*range(1, 34, 2)]


def test_the_kind_and_the_columns_of_a_version_1_file_are_worked_out():
    stored = Path(__file__).parent / "stored"
    dump, crawl = (Graph.open(stored / name).info for name in ("graph-1.hop", "crawl-1.hop"))
    assert (dump.origin.kind, dump.to_json()["columns"]) == ("dump", ["label", "disambiguation"])
    assert (crawl.origin.kind, crawl.to_json()["columns"][-2:]) == ("crawl", ["level", "parent"])
