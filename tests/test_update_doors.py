"""The commands update, subgraph and diff, and a server whose graph is updated."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import httpx2
import pytest
from browser import serving
from click.testing import CliRunner

from sixhop import Graph, InputError
from sixhop.cli import diffs, subgraphs, updates


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Graph.from_edges(["ann", "bob", "cy"], ["bob", "cy", "di"], directed=False).save("old.hop")


def call(command, words, status=0):
    result = CliRunner().invoke(command, words.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def test_the_summary_counts_what_changed_and_what_was_already_so():
    Path("add.csv").write_text("to,from\ndi,ann\nbob,ann\ned,di\n")
    Path("remove.tsv").write_text("cy\tbob\ncy\tann\nzed\tann\n")
    edits = "--add add.csv --remove remove.tsv"
    summary = json.loads(call(updates.update, f"-g old.hop -o new.hop {edits} --json"))
    counts = {"nodes_added": 1, "nodes_removed": 0, "links_added": 2, "links_removed": 1}
    assert (
        summary.items() > (counts | {"links_already_there": 1, "links_already_absent": 2}).items()
    )
    assert json.loads(call(diffs.diff, "old.hop new.hop --json")).items() > counts.items()
    assert "link removed,bob,cy" in call(diffs.diff, "old.hop new.hop --all")

    stored = Path("new.hop").stat()
    assert "Already there     3 links" in call(updates.update, f"-g new.hop {edits}")
    assert Path("new.hop").stat().st_ino == stored.st_ino


def test_what_would_be_lost_or_ignored_is_refused():
    Path("add.csv").write_text("ann,di\n")
    for words in ("", "--add add.csv --live fr", "--add add.csv --follow"):
        call(updates.update, f"-g old.hop {words}", status=2)
    with pytest.raises(InputError, match="sample cannot be changed"):
        call(updates.update, "-g sample --add add.csv")
    with pytest.raises(InputError, match="--force"):
        call(subgraphs.subgraph, "-g sample Moon -o old.hop")


def test_subgraphs_by_distance_tag_and_name():
    Graph.open("old.hop").updated(tags={"ann": "cook", "di": "cook"}, output="old.hop")
    Path("names.txt").write_text("bob\ncy\n")
    for words, names in {
        "--around ann --within 2": "ann bob cy",
        "--around bob --avoid cy": "ann bob",
        "--tag cook": "ann di",
        "--only-tag cook": "ann di",
        "di --names names.txt": "bob cy di",
    }.items():
        call(subgraphs.subgraph, f"-g old.hop -o part.hop --force {words}")
        assert sorted(Graph.open("part.hop")) == names.split()
    assert Graph.open("part.hop").tags("di") == ["cook"]


def test_a_busy_server_fails_no_request_and_lets_old_versions_go(tmp_path):
    path, done = tmp_path / "home/graphs/friends.hop", Event()
    path.parent.mkdir(parents=True)
    Graph.open("old.hop").save(path)
    with (
        serving(tmp_path / "home") as server,
        httpx2.Client(base_url=f"{server.url}/api", timeout=120, trust_env=False) as client,
        ThreadPoolExecutor(1) as pool,
    ):

        def ask():
            while not done.wait(0.01):
                assert client.get("path?source=ann&target=di").json()["distance"] == 3
                client.get("suggest?prefix=a").raise_for_status()

        def until(condition):
            deadline = time.monotonic() + 60
            while not condition():
                assert time.monotonic() < deadline
                time.sleep(0.05)

        asking, maps = pool.submit(ask), Path(f"/proc/{server.process.pid}/maps")
        try:
            for name in "wxyz":
                Graph.open(path).updated([("ann", name)], output=path)
                until(lambda name=name: client.get("name", params={"name": name}).is_success)
            until(lambda: not maps.exists() or "friends.hop (deleted)" not in maps.read_text())
        finally:
            done.set()
        asking.result()
        assert client.get("diff?old=friends&new=friends").json()["links_added"] == 0
        assert client.get("diff", params={"old": str(path), "new": "friends"}).status_code == 404
