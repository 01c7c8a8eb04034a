"""Making shards, and reading one, with no cluster."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sixhop import Graph, GraphFileError, InputError, OutsideError
from sixhop.cluster import manifest
from sixhop.cluster.manifest import Manifest, ShardLayout
from sixhop.cluster.shard import Expansion, Shard
from sixhop.cluster.shard_writer import summarise, write_shard
from sixhop.kernels.search.shard_links import Questions, Rows
from sixhop.kernels.spans import Spans
from sixhop.sources.sharding import shard
from sixhop.store import catalog
from sixhop.store.names import name_writer
from sixhop.store.names.interner import Interner
from sixhop.tables import TableOptions

SAMPLE = Graph.open("sample")
SAMPLE_FILE = catalog.installed_path("sample")
LARGEST_ID = 2**34
ids = st.lists(st.integers(0, 40) | st.integers(2**32 - 9, 2**32 + 9) | st.integers(0, LARGEST_ID))


def names_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


@settings(max_examples=40)
@given(st.lists(ids, min_size=3, max_size=3), ids, st.booleans())
def test_lists_hold_ids_beyond_32_bits(tmp_path_factory, lists, extra, distinct):
    layout = ShardLayout.prepare(tmp_path_factory.mktemp("wide"), 1)

    def write_names(output):
        (names := Interner()).intern(Spans.of("abc"))
        name_writer.write_names(output, names, ordered=True)
        output.add("aliases")

    info = replace(SAMPLE.info, nodes=3, aliases=0, link_sets={"all": 0})
    blocks = [(np.full(len(own), node), np.array(own, np.int64)) for node, own in enumerate(lists)]
    write_shard(layout, 0, info, LARGEST_ID, write_names, lambda _set, _side: blocks, ())

    wanted = sorted({*extra, *lists[0][::2], 7})
    questions = Questions(np.array([0, 1]), np.array([0, 0, len(wanted)]), np.array(wanted))
    rows = Rows(np.array([0, 1, 2, 0, 1, 2]), np.array([0, 0, 0, 1, 1, 1]))
    found = [[] for _ in rows.nodes]
    opened = Shard(layout, 0, Path(layout.shard(0)))
    for filled, ends, neighbours in opened.expand(Expansion("all", distinct, questions, rows)):
        for row, own in zip(filled, np.split(neighbours, ends[:-1]), strict=False):
            found[row] += own.tolist()
    expected = []
    for allowed in ({id_ for own in lists for id_ in own}, set(wanted)):
        for own in lists:
            expected.append(sorted(allowed.intersection(own)))
            allowed -= set(own) if distinct else set()
    assert found == expected


def test_the_command_shards_a_graph_or_edge_lists(run, tmp_path):
    made = json.loads(run("shard", "-g", "sample", "--parts", 3, "-o", "out", "--json").stdout)
    assert (made["nodes"], made["links"], made["parts"]) == (len(SAMPLE), SAMPLE.info.links, 3)
    assert "add --cluster" in run("path", "Cat", "Dog", "-g", "out", status=2).stderr
    one = next(tmp_path.glob("out/*/0000.shard"))
    assert "malformed" in run("path", "Earth", "London", "-g", one, status=2).stderr

    (tmp_path / "a.csv").write_text("source,target\nann,bob\nbob,ann\nbob,cy\ncy,cy\ndee,\n")
    other = "shard", "a.csv", "--undirected", "--parts", 2, "-o", "out"
    assert "shards of another graph" in run(*other, status=2).stderr
    shown = run(*other, "--force").stdout
    for fact in ("2 undirected", "1 repeated link\n", "1 self-link\n", "1 row without a source"):
        assert fact in shown
    assert names_in(tmp_path / "out") == ["0000.shard", "0001.shard", "manifest"]


@pytest.mark.parametrize(
    ("source", "options", "complaint"),
    [
        ("edges.csv", {}, "--undirected"),
        ("edges.csv", {"directed": True, "parts": 0}, "1 to 4,096 parts"),
        ("edges.csv", {"directed": True, "output": "."}, "is no shard"),
        ("edges.csv", {"directed": True, "output": "edges.csv"}, "is a file"),
        ("edges.csv", {"directed": True, "output": "nonsense://out"}, "Cannot use"),
        ("absent*.csv", {"directed": True}, "no files"),
        ("absent.hop", {}, "no files at"),
        ([SAMPLE_FILE], {"directed": False}, "says itself"),
        ([SAMPLE_FILE, "edges.csv"], {"directed": True}, "Shard it alone"),
        ("loops.csv", {"directed": True}, "holds no links"),
        ([], {"directed": True}, "nothing to shard"),
        (SAMPLE, {"directed": False}, "says itself"),
    ],
)
def test_bad_input_leaves_earlier_shards_alone(tmp_path, monkeypatch, source, options, complaint):
    monkeypatch.chdir(tmp_path)
    Path("edges.csv").write_text("source,target\na,b\n")
    Path("loops.csv").write_text("source,target\na,a\n")
    earlier = shard(SAMPLE, "out", 1)
    with pytest.raises(InputError, match=complaint):
        shard(source, **{"output": "out", "parts": 2, **options})
    assert Manifest.read(earlier.layout.folder) == earlier
    assert names_in(Path("out")) == ["0000.shard", "manifest"]


@pytest.mark.parametrize("name", ["2024.shard", "manifest/thesis.txt"])
def test_a_file_that_is_only_named_like_a_shard_is_kept(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="which is no shard"):
        shard(Graph.open("sample"), tmp_path, 2)
    assert (tmp_path / name).read_text() == "mine"


def test_a_build_that_fails_half_way_spares_the_earlier_shards(tmp_path, monkeypatch):
    def fail(*_arguments):
        raise OSError("No space left on device")

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    shard(Graph.open("sample"), tmp_path, 2)
    before = contents()
    monkeypatch.setattr("sixhop.sources.sharding.summarise", fail)
    with pytest.raises(OSError, match="No space"):
        shard(Graph.open("sample"), tmp_path, 3)
    assert contents() == before


def test_a_second_build_in_the_same_folder_does_no_harm(tmp_path, tmp_path_factory, monkeypatch):
    def build_again(*arguments):
        with pytest.raises(OutsideError, match="Another sixhop"):
            shard(SAMPLE, tmp_path, 3)
        monkeypatch.setenv("SIXHOP_HOME", str(tmp_path_factory.mktemp("another user")))
        with pytest.raises(InputError, match="says itself"):
            shard(SAMPLE, tmp_path, 3, directed=False)
        return summarise(*arguments)

    monkeypatch.setattr("sixhop.sources.sharding.summarise", build_again)
    shard(SAMPLE, tmp_path, 2)
    assert names_in(tmp_path) == ["0000.shard", "0001.shard", "manifest"]


def test_a_damaged_graph_is_not_sharded(tmp_path):
    data = bytearray(SAMPLE.file.read_bytes())
    data[SAMPLE.numbered.file.container.sections["links.all.out.bits"].start] ^= 1
    (tmp_path / "bad.hop").write_bytes(data)
    with pytest.raises(GraphFileError, match="checksum"):
        shard(Graph.open(tmp_path / "bad.hop"), tmp_path / "out", 2)


def test_newer_shards_are_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(manifest, "VERSION", manifest.VERSION + 1)
        shard(SAMPLE, tmp_path, 1)
    with pytest.raises(GraphFileError, match="upgrade"):
        Manifest.read(str(tmp_path))


def test_nothing_imports_dask_without_a_cluster(tmp_path):
    (tmp_path / "pairs.csv").write_text("source,target\nCat,Dog\n")
    script = """if True:
        import sys, sixhop
        from sixhop.cli import sixhop as command
        for line in ("shard --parts 2 -o out", "path Cat Dog", "batch pairs.csv", "stats Cat"):
            command.main(line.split(), standalone_mode=False)
        assert sixhop.connect(1, 2, lambda _: [2])
        assert not {"dask", "distributed"} & sys.modules.keys()
    """
    environment = os.environ | {"SIXHOP_GRAPH": "sample"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)


def test_shards_say_when_the_file_that_was_split_has_changed(tmp_path):
    path = tmp_path / "club.hop"
    Graph.from_edges([1, 2], [2, 3]).save(path)
    folder = shard(Graph.open(path), tmp_path / "shards", 2).layout.folder
    assert Manifest.read(folder).info.origin.note is None
    Graph.from_edges([1, 2], [2, 4]).save(path)
    assert "older than club.hop" in str(Manifest.read(folder).info.origin)
    path.unlink()
    assert Manifest.read(folder).info.origin.note is None


def test_where_may_leave_out_all_rows_of_some_files(tmp_path):
    for at in range(2):
        (tmp_path / f"{at}.csv").write_text(f"source,target,n\na,b,{at}\n")
    files, out = sorted(tmp_path.glob("*.csv")), tmp_path / "out"
    with pytest.raises(InputError, match="no row that --where keeps"):
        shard(files, out, 1, directed=True, table=TableOptions(where="n>1"))
    assert shard(files, out, 1, directed=True, table=TableOptions(where="n>0")).info.links == 1
