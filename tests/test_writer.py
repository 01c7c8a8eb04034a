"""Writers that meet, the permissions of copies, and replacing a file under Windows' rules."""

import errno
import gc
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from sixhop import Graph, InputError, OutsideError, cli, export_graph, open_map, shard, write_map
from sixhop.cluster import storage
from sixhop.edit import update
from sixhop.importers import install
from sixhop.store import atomic, catalog, writer
from sixhop.store.writer import writing
from sixhop.web.shelf import Shelf

PATIENCE = 120
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "graphs").mkdir()
    Graph.from_edges(["a", "b"], ["b", "c"]).save(path := tmp_path / "graphs/g.hop")
    return path


@pytest.fixture(params=["patched", "renumbered"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(update, "RENUMBER_AFTER", 1e9 if request.param == "patched" else 0)


def names(path):
    return "".join(sorted(Graph.open(path)))


@contextmanager
def running_update(path):
    """An update in another thread, which has read the graph, and goes on when the block ends."""
    has_read, go_on = threading.Event(), threading.Event()

    def links():
        has_read.set()
        go_on.wait(PATIENCE)
        yield "c", "d"

    with ThreadPoolExecutor(2) as pool:
        done = pool.submit(Graph.open(path).updated, add=links(), output=path)
        try:
            assert has_read.wait(PATIENCE)
            yield pool, done
        finally:
            go_on.set()


def imported(path, force=True):
    (table := path.parents[1] / "links.csv").write_text("source,target\nx,y\n")
    return Graph.from_files(table, directed=True, output=path, force=force)


@pytest.mark.parametrize(
    "write", [imported, lambda path: Graph.from_edges(["x"], ["y"]).save(path)]
)
def test_a_graph_that_is_finished_during_an_update_is_not_overwritten(path, write):
    write(path.with_name("warm.hop"))
    with running_update(path) as (pool, updated):
        written = pool.submit(write, path)
        assert not wait([written], 0.5).done
    written.result()
    assert ("d" in updated.result(), names(path)) == (True, "xy")


def test_an_import_checks_again_what_it_replaces(path):
    imported(path)
    with ThreadPoolExecutor() as pool, writing(path) as writer:
        waiting = pool.submit(imported, path, force=False)
        assert not wait([waiting], 0.5).done
        writer.copy(Graph.open("sample").numbered.file)
    with pytest.raises(InputError, match="holds another graph"):
        waiting.result()


def test_an_update_fails_if_the_file_is_moved_over(path, either_way):
    Graph.from_edges(["x"], ["y"]).save(other := path.with_name("other.hop"))
    with running_update(path) as (_, updated):
        other.replace(path)
    with pytest.raises(OutsideError, match="has changed since it was read"):
        updated.result()
    assert (names(path), [*path.parent.iterdir()]) == ("xy", [path])


def test_edits_of_an_earlier_version_are_not_saved_over_a_later_one(path, either_way):
    old = Graph.open(path)
    (mine := old.updated(add=[("c", "d")])).save(path)
    mine.updated(add=[("d", "e")]).save(path)
    for stale in (old, mine, old.updated(add=[("c", "z")]), old.subgraph(["a", "b"])):
        with pytest.raises(OutsideError, match="has changed since it was read"):
            stale.save(path)
    assert names(path) == "abcde"
    path.unlink()
    old.save(path)
    assert names(path) == "abc"


COUNT_UP = """
import sys
from pathlib import Path
from sixhop.store.atomic import alone

count = Path(sys.argv[1])
for _ in range(150):
    with alone(count.with_suffix(".lock"), "Busy", wait=True):
        count.write_text(str(int(count.read_text()) + 1))
"""


def test_a_lock_keeps_processes_apart_although_its_file_comes_and_goes(tmp_path):
    (count := tmp_path / "count").write_text("0")
    processes = [subprocess.Popen([sys.executable, "-c", COUNT_UP, count]) for _ in range(4)]
    assert [process.wait(PATIENCE) for process in processes] == [0] * 4
    assert (count.read_text(), [*tmp_path.iterdir()]) == ("600", [count])


def test_a_killed_writer_frees_the_lock(path):
    hold = f"with writing(Path({str(path)!r})): print(flush=True); input()"
    code = f"from pathlib import Path\nfrom sixhop.store.writer import writing\n{hold}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        ThreadPoolExecutor() as pool,
        subprocess.Popen([sys.executable, "-c", code], **pipes) as it,
    ):
        assert it.stdout.readline()
        updated = pool.submit(Graph.open(path).updated, add=[("c", "d")], output=path)
        assert not wait([updated], 0.5).done
        it.kill()
    assert (len(updated.result()), [*path.parent.iterdir()]) == (4, [path])


COPIES = {
    "save": lambda graph, to: graph.save(to),
    "update": lambda graph, to: graph.updated(add=[("c", "d")], output=to),
    "empty update": lambda graph, to: graph.updated(output=to),
    "two updates": lambda graph, to: graph.updated([("c", "d")]).updated([("d", "e")]).save(to),
    "subgraph": lambda graph, to: graph.subgraph(["a", "b"]).save(to),
}


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return path.stat().st_mode & 0o777


@posix
@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("source", [0o400, 0o640, 0o444])
def test_a_copy_is_as_private_as_its_source(usual_umask, path, either_way, copy, source):
    Graph.from_edges([1], [2]).save(public := path.with_name("public.hop"))
    graph = Graph.open(path)
    path.chmod(source)
    for to in (path.with_name("new.hop"), public):
        COPIES[copy](graph, to)
        assert mode(to) == source & 0o444


@posix
@pytest.mark.parametrize(("source", "expected"), [(0o400, 0o600), (0o440, 0o640), (0o444, 0o644)])
def test_what_is_made_of_a_graph_is_as_private(usual_umask, path, source, expected):
    path.chmod(source)
    graph, folder = Graph.open(path), path.parent
    write_map(open_map(graph), folder / "map.html")
    for name in ("links.csv.gz", "links.graphml"):
        export_graph(graph, folder / name)
    layout = shard(graph, folder / "shards", 2).layout
    made = [*folder.glob("*map*"), *folder.glob("links.*"), *Path(layout.build).glob("*.shard")]
    made.append(folder / "shards/manifest")
    assert len(made) == 7
    assert {file.name: mode(file) for file in made} == {file.name: expected for file in made}


@posix
@pytest.mark.parametrize("private", ["lists", "lists/2.csv", None])
def test_shards_are_as_private_as_their_edge_lists(usual_umask, tmp_path, monkeypatch, private):
    (tmp_path / "lists").mkdir()
    for name in ("1.csv", "2.csv"):
        (tmp_path / "lists" / name).write_text("source,target\na,b\n")
    if private:
        (tmp_path / private).chmod(0o700)
    monkeypatch.setattr(storage, "remove", lambda _location: None)  # To see the scratch files too.
    shard(tmp_path / "lists", tmp_path / "shards", 2, directed=True)
    made = [file for file in (tmp_path / "shards").rglob("*") if file.is_file()]
    assert len(made) > 3
    assert {*map(mode, made)} == {0o600 if private else 0o644}


@posix
@pytest.mark.parametrize("private", ["links.csv", "labels.csv", None])
def test_an_import_is_as_private_as_its_tables(usual_umask, tmp_path, private):
    (links := tmp_path / "links.csv").write_text("source,target\na,b\n")
    (labels := tmp_path / "labels.csv").write_text("id,label\na,Ann\n")
    if private:
        (tmp_path / private).chmod(0o600)
    Graph.from_files(links, labels=labels, directed=True, output=tmp_path / "1.hop")
    unsaved = Graph.from_files(links, labels=labels, directed=True)
    unsaved.updated(add=[("b", "c")]).subgraph(["a", "b"]).save(tmp_path / "2.hop")
    assert {*map(mode, tmp_path.glob("*.hop"))} == {0o400 if private else 0o444}


@posix
@pytest.mark.parametrize("renumber_after", [0, 1e9])
@pytest.mark.parametrize(
    ("edit", "text", "expected"),
    [
        ("add", "source,target\nb,secret\n", 0o400),
        ("labels", "id,label\na,Secret\n", 0o400),
        ("remove_nodes", "name\na\n", 0o444),
    ],
)
def test_an_update_is_as_private_as_the_tables_that_add_to_it(
    usual_umask, path, monkeypatch, renumber_after, edit, text, expected
):
    monkeypatch.setattr(update, "RENUMBER_AFTER", renumber_after)
    (table := path.with_name("table.csv")).write_text(text)
    table.chmod(0o600)
    path.chmod(0o444)
    graph, edits = Graph.open(path), {edit: table}
    graph.updated(**edits, output=(direct := path.with_name("direct.hop")))
    graph.updated(**edits).updated(add=[("b", "z")]).save(later := path.with_name("later.hop"))
    graph.save(unedited := path.with_name("unedited.hop"))
    graph.updated(**edits, output=path)
    assert [*map(mode, (direct, later, path, unedited))] == [expected] * 3 + [0o444]


@posix
@pytest.mark.parametrize(
    "line",
    [
        "nodes -g g.hop",
        "batch pairs.csv -g g.hop",
        "diff g.hop g.hop",
        "diff g.hop g.hop --pairs pairs.csv",
    ],
)
def test_a_table_of_answers_is_as_private_as_its_graph(usual_umask, path, monkeypatch, line):
    monkeypatch.chdir(path.parent)
    Path("pairs.csv").write_text("source,target\na,c\n")
    for source, expected in ((0o444, 0o644), (0o400, 0o600)):
        path.chmod(source)
        result = CliRunner().invoke(cli.sixhop, [*line.split(), "-o", f"{source}.csv"])
        assert (result.exit_code, mode(Path(f"{source}.csv"))) == (0, expected)


@pytest.mark.parametrize("line", ["subgraph a b", "update --add links.csv"])
def test_an_output_that_appears_during_the_wait_is_kept(path, monkeypatch, line):
    monkeypatch.chdir(path.parent)
    Path("links.csv").write_text("source,target\nc,d\n")
    turn = writer.turn

    def after_another_writer(output):
        monkeypatch.setattr(writer, "turn", turn)
        Graph.from_edges(["x"], ["y"]).save(output)
        return turn(output)

    monkeypatch.setattr(writer, "turn", after_another_writer)
    result = CliRunner().invoke(cli.sixhop, [*line.split(), "-g", "g.hop", "-o", "new.hop"])
    assert "new.hop exists" in str(result.exception)
    assert names("new.hop") == "xy"


def test_removing_a_graph_waits_for_its_writer(tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path))
    (path := catalog.installed_path("mine")).parent.mkdir(parents=True)
    (graph := Graph.from_edges(["a"], ["b"])).save(path)
    with ThreadPoolExecutor() as pool, writing(path) as held:
        removal = pool.submit(install.remove, "mine")
        assert not wait([removal], 0.3).done
        held.copy(graph.numbered.links().file)
    assert removal.result() == [path]
    assert not path.exists()


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="only root can give a file away")
def test_what_a_group_may_read_is_not_opened_to_another(usual_umask, path, monkeypatch):
    def refuse(*_arguments):
        raise PermissionError

    os.chown(path, 1234, 5678)
    path.chmod(0o440)
    Graph.open(path).updated(add=[("c", "d")], output=path).save(copy := path.with_name("1.hop"))
    assert (path.stat().st_uid, path.stat().st_gid, mode(path)) == (1234, 5678, 0o440)
    assert (copy.stat().st_gid, mode(copy)) == (5678, 0o440)
    monkeypatch.setattr(os, "fchown", refuse)
    Graph.open(path).save(copy := path.with_name("2.hop"))
    assert mode(copy) == 0o400


@pytest.fixture
def windows(monkeypatch):
    """A file that this process has mapped can be renamed, but not renamed over or deleted."""
    if not (maps := Path("/proc/self/maps")).exists():
        pytest.skip("needs the list of mapped files that Linux keeps")

    def guarded(act):
        def call(*paths):
            if f" {Path(paths[-1]).resolve()}\n" in maps.read_text():
                raise PermissionError(errno.EACCES, "Access is denied", str(paths[-1]))
            return act(*paths)

        return call

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    monkeypatch.setattr(atomic, "_open_without_name", lambda _folder: None)


def test_on_windows_a_graph_that_is_open_can_be_replaced(path, either_way, windows):
    old = Graph.open(path)
    with pytest.raises(PermissionError):
        path.unlink()
    new = old.updated(add=[("a", "c")], output=path)
    newer = new.updated(add=[("c", "d")], output=path)
    assert (old.distance("a", "c"), new.distance("a", "c"), newer.distance("a", "d")) == (2, 1, 2)
    assert (len(imported(path)), names(path)) == (2, "xy")
    del old, new, newer
    gc.collect()
    Graph.from_edges(["p"], ["q"]).save(path)
    assert [*path.parent.iterdir()] == [path]


def test_on_windows_a_server_moves_to_the_new_version(path, windows):
    shelf = Shelf(lambda: [path]).refresh()
    before = shelf.get("g").file
    Graph.open(path).updated(add=[("a", "c")], output=path)
    assert (before.distance("a", "c"), shelf.refresh().get("g").file.distance("a", "c")) == (2, 1)


def test_on_windows_a_graph_that_was_moved_aside_in_vain_is_put_back(path, windows, monkeypatch):
    def refuse(*_paths):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(PermissionError):
        Graph.open(path).updated(add=[("c", "d")], output=path)
    assert (names(path), [*path.parent.iterdir()]) == ("abc", [path])
