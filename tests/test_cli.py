import json
import subprocess
import sys

import pytest

from sixhop import Graph

NORRIS = ["path", "Chuck Norris", "Computer programming", "-g", "sample"]


def test_path_prints_the_path_and_labels_the_sample(run):
    lines = run(*NORRIS).stdout.splitlines()
    assert lines[0] == "Chuck Norris → Internet → Computer → Computer programming"
    assert "model-written sample, not Wikipedia" in lines[1]


def test_path_as_json(run):
    answer = json.loads(run(*NORRIS, "--all", "--json").stdout)
    assert (answer["source"], answer["distance"], answer["exact"]) == ("Chuck Norris", 3, True)
    assert answer["count"] == len(answer["paths"]) >= 1


def test_text_links_leave_out_the_navigation_box(run):
    ask = ["path", "Venus", "Neptune", "-g", "sample", "--json"]
    assert json.loads(run(*ask).stdout)["distance"] == 1
    assert json.loads(run(*ask, "--links", "text").stdout)["distance"] == 3


def test_no_path_exits_with_1_and_says_why(run):
    assert "nothing links to Okapi" in run("path", "Rome", "Okapi", "-g", "sample", status=1).stdout


def test_a_redirect_is_shown(run):
    assert (
        "Moonwalk redirects to Michael Jackson"
        in run("path", "moonwalk", "Rome", "-g", "sample").stdout
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["path", "Chuk Norris", "Rome", "-g", "sample"], "Did you mean 'Chuck Norris'"),
        (["path", "A", "B"], "-g sample"),
        (["path", "A", "B", "-g", "absent.hop"], "no graph file"),
        (["path", "A"], "Missing argument"),
        (["import", "absent.csv", "-o", "g.hop"], "no file or folder absent.csv"),
        (["import", "absent.csv", "-o", "nowhere/g.hop"], "no folder nowhere"),
        (["batch", "absent.csv", "-g", "sample"], "absent.csv"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run, arguments, cause):
    result = run(*arguments, status=2)
    assert cause in result.stderr
    assert not result.stdout


def test_import_info_verify_and_the_default_graph(run, tmp_path):
    (tmp_path / "friends.csv").write_text("from;to\n007;NA\nNA;bob\nbob;bob\n")
    assert "1 self-link\n" in run("import", "friends.csv", "--undirected", "-o", "f.hop").stdout
    info = json.loads(run("info", "--json", SIXHOP_GRAPH="f.hop").stdout)
    assert (info["nodes"], info["links"], info["aliases"]) == (3, 2, 0)
    assert "intact" in run("verify", "f.hop").stdout
    (tmp_path / "home/graphs").mkdir(parents=True)
    (tmp_path / "f.hop").rename(tmp_path / "home/graphs/friends.hop")
    assert "bob → NA → 007" in run("path", "bob", "007").stdout


def test_batch_marks_bad_rows_and_keeps_formulas_as_text(run, tmp_path):
    (tmp_path / "pairs.csv").write_text(
        'source,target\nVenus,Neptune\n=1+1,Rome\nRome,Okapi\nRome,"a,b"\n'
    )
    assert run("batch", "pairs.csv", "-g", "sample").stdout.splitlines() == [
        "source,target,distance,status",
        "Venus,Neptune,1,ok",
        "'=1+1,Rome,,unknown source",
        "Rome,Okapi,,no path",
        'Rome,"a,b",,unknown target',
    ]
    rows = json.loads(run("batch", "pairs.csv", "-g", "sample", "--json").stdout)
    assert [row["distance"] for row in rows] == [1, None, None, None]
    assert (
        "--force" in run("batch", "pairs.csv", "-g", "sample", "-o", "pairs.csv", status=2).stderr
    )


def test_names_cannot_drive_the_terminal(run, tmp_path):
    Graph.from_edges(["a", "\x1b]0;x\x07\x9b"], ["\x1b]0;x\x07\x9b", "b"]).save(tmp_path / "g.hop")
    assert r"a → \x1b]0;x\x07\x9b → b" in run("path", "a", "b", "-g", "g.hop").stdout
    assert "\x9b" not in run("path", "a", "b", "-g", "g.hop", "--json").stdout


def test_the_first_run_says_that_it_compiles_and_needs_no_writable_folder(run, tmp_path):
    (tmp_path / "file").touch()
    blocked = str(tmp_path / "file" / "cache")
    assert "Compiling all paths search" in run(*NORRIS, NUMBA_CACHE_DIR=blocked).stderr


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numba", "numpy"}),
        (["info", "sample"], {"numba"}),
        (NORRIS, {"pyarrow", "rich"}),
    ],
)
def test_commands_import_only_what_they_need(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "sixhop", *arguments]
    log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & unwanted


def test_a_reader_that_stops_early_does_not_look_like_no_path():
    command = [sys.executable, "-m", "sixhop", "path", "Cat", "Dog", "-g", "sample"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"Broken" not in process.stderr.read()
    assert process.returncode == 141
