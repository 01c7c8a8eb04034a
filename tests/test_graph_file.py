import json
import os
import shutil
import struct
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest

from sixhop import Graph, GraphFileError, InputError, Rules, export_graph, shard
from sixhop.mediawiki.site import Site
from sixhop.store import atomic, checked
from sixhop.store.columns.values import read_column, write_column
from sixhop.store.container import Container, ContainerWriter
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import Column, Values
from sixhop.store.origin import Kind
from sixhop.store.writer import check_replaceable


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
            Graph.open(changed)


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
    saved.chmod(0o600)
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


@pytest.mark.parametrize(("before", "after"), [(0o600, 0o400), (0o664, 0o444), (0o440, 0o440)])
def test_a_graph_is_read_only_and_no_less_private_than_before(saved, before, after):
    assert not saved.stat().st_mode & 0o222
    saved.chmod(before)
    Graph.from_edges([1], [2]).save(saved)
    assert saved.stat().st_mode & 0o777 == after


def test_another_kind_of_file_keeps_its_permissions_from_the_first_byte(saved):
    saved.chmod(0o600)
    with atomic.replacing(saved) as file:
        assert os.fstat(file.fileno()).st_mode & 0o777 == 0o600
    assert saved.stat().st_mode & 0o777 == 0o600


@pytest.fixture
def checks(monkeypatch, tmp_path):
    """The labels of the files that were checked whole, in a home that remembers small ones too."""
    labels, verify = [], Container.verify
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(checked, "MIN_REMEMBERED_BYTES", 0)
    monkeypatch.setattr(Container, "verify", lambda self: labels.append(self.label) or verify(self))
    return labels


def damage(path):
    """Zero some of the data, and leave the size and the time of the file as they were."""
    before = path.stat()
    path.chmod(0o600)
    with path.open("r+b") as file:
        file.seek(128)
        file.write(bytes(64))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_copy_is_checked_once_and_what_sixhop_wrote_never(checks, saved):
    copy = shutil.copy(saved, saved.with_name("copy.hop"))
    for path in (saved, copy, saved, copy):
        Graph.open(path)
    assert checks == [str(copy)]


@pytest.mark.usefixtures("checks")
def test_a_file_damaged_after_its_check_is_refused_every_time(saved):
    Graph.open(saved)
    damage(saved)
    for _ in range(2):
        with pytest.raises(GraphFileError, match="is damaged"):
            Graph.open(saved)


@pytest.mark.usefixtures("checks")
def test_silent_damage_that_a_full_check_finds_is_not_forgotten(saved):
    damage(saved)
    checked.remember(saved, saved.stat())
    file = GraphFile.open(saved)
    for use in (file.verify, lambda: GraphFile.open(saved)):
        with pytest.raises(GraphFileError, match="is damaged"):
            use()


def test_with_nowhere_to_remember_a_file_is_checked_at_each_open(checks, saved, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOME", str(saved))
    Graph.open(saved), Graph.open(saved)
    assert len(checks) == 2


def test_only_a_graph_of_the_same_wiki_and_source_is_replaced_unforced(tmp_path):
    path = Path(shutil.copy(Path(__file__).parent / "stored" / "graph-1.hop", tmp_path))
    old = GraphFile.open(path).info.origin
    check_replaceable(path, replace(old, date="2030-01-01"))
    for other in (replace(old, kind=Kind.CRAWL), replace(old, site=Site.named("mt"))):
        with pytest.raises(InputError, match="--force"):
            check_replaceable(path, other)
        check_replaceable(path, other, force=True)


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


def test_of_two_writers_that_may_not_overwrite_only_one_succeeds(tmp_path):
    path = tmp_path / "table.csv"
    with pytest.raises(FileExistsError), atomic.replacing(path, overwrite=False):
        path.write_bytes(b"the quicker one")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"the quicker one"]
