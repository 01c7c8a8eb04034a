"""Rows, direction and cost as the command shows them."""

import json

import pyarrow as pa
import pytest
from click.testing import CliRunner

from sixhop import Graph
from sixhop.cli import sixhop


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SIXHOP_GRAPH", "people")

    def call(line, status=0):
        result = CliRunner().invoke(sixhop, line, standalone_mode=status == 2)
        assert (result.exit_code or result.return_value or 0) == status, result.output
        return result.output.splitlines()

    return call


def test_a_path_shows_its_rows_and_which_way_they_run(call):
    assert call("path Zoe Acme")[0] == "Zoe —director of, 2015-09-14→ Acme"
    assert call("path Acme Zoe --any-direction")[0] == "Acme ←director of, 2015-09-14— Zoe"
    assert call("path Acme Zoe", 1)[1].startswith("Only direction blocks the way. --any-direction")


def test_the_strongest_paths_have_costs_and_no_count(call):
    lines = call("path Ann Zoe --strength emails --limit 3")
    assert [line for line in lines if line.startswith("Ann")] == [
        f"Ann  (cost {cost})" for cost in (f"{1 / 84 + 1 / 140 + 1 / 75:.4g}", 0.0976, 0.1098)
    ]
    assert lines[2] == "  —colleague, emails 140, 2015-04-01→ Hana"
    assert lines[-2] == "22 links have no value above 0 for emails, and were not followed."
    assert lines[-1].startswith("The strongest path by emails costs 0.03238 over 3 links")
    assert "shortest" not in "".join(lines)
    within = call("path Ann Zoe --cost emails --max-distance 3")[-1]
    assert within.startswith("The cheapest path by emails, of at most 3 links, costs 2 over 2")


def test_what_cannot_be_measured_is_refused(call):
    assert "--limit N lists the N best" in call("path Ann Zoe --cost emails --all", 2)[-1]
    assert "--cost" not in "".join(call("relate --help"))


def test_neighbours_show_their_rows(call):
    assert "Max —founded, 1979-04-01→ Acme" in call("links Acme --in")
    assert "Acme ←founded, 1979-04-01— Max" in call("links Acme --any-direction")
    lines = call("common Zoe Hana")
    assert lines[lines.index("Acme") + 1 :][:2] == [
        "  Zoe —director of, 2015-09-14→ Acme",
        "  Hana —director of, 2018-05-24→ Acme",
    ]


def test_a_batch_has_costs(call, tmp_path):
    (tmp_path / "pairs.csv").write_text("source,target\nAnn,Zoe\nAnn,Otto\n")
    header, found, missing, *_ = call("batch pairs.csv --cost emails")
    assert header == "source,target,distance,cost,status"
    assert (found, missing) == ("Ann,Zoe,2,2,ok", "Ann,Otto,,,no path")


def test_the_sentence_of_a_backward_link_is_on_the_other_page(call):
    lines = call("path Television 'Chuck Norris' -g sample --any-direction --why")
    assert lines[0] == "Television ← Chuck Norris"
    assert lines[2].startswith("  Television ← Chuck Norris, on the page Chuck Norris, under")


def test_the_text_of_a_row_stays_text(call, tmp_path):
    rows = pa.table({"source": ["a"], "target": ["b"], "note": ["\x1b[2J\nhi\u202e"]})
    Graph.from_frame(rows, directed=True, link_columns="all").save(tmp_path / "odd.hop")
    for command in ("path a b", "links a"):
        assert call(f"{command} -g odd.hop")[0] == r"a —\x1b[2J\nhi\u202e→ b"
    (how,) = json.loads("".join(call("path a b -g odd.hop --json")))["how"]
    assert how[0]["rows"][0]["values"] == {"note": "\x1b[2J\nhi\u202e"}


@pytest.mark.parametrize("directed", [True, False])
def test_the_sentence_is_that_of_the_link_that_the_rules_allow(call, tmp_path, directed):
    rows = [("a", "b", "rival"), ("b", "a", "friend")]
    graph = Graph.from_edges(rows, directed=directed, link_columns=["kind"])
    graph.updated(texts={"a": "It fights b.", "b": "It likes a."}, output=tmp_path / "g.hop")
    lines = call("path a b -g g.hop --only-links kind=friend --any-direction --why")
    assert lines[:4] == [
        "a ←friend— b",
        "",
        "  a ← b, on the page b, in the lead",
        "    It likes [a].",
    ]


def test_a_sentence_is_not_turned_around_by_a_row_that_was_written_backwards(call, tmp_path):
    graph = Graph.from_edges([("b", "a", "friend")], directed=False, link_columns=["kind"])
    graph.updated(texts={"a": "It knows b."}, output=tmp_path / "g.hop")
    assert call("path a b -g g.hop --why")[:4] == [
        "a ←friend— b",
        "",
        "  a → b, in the lead",
        "    It knows [b].",
    ]


def test_direction_is_no_reason_where_it_is_ignored(call, tmp_path):
    Graph.from_edges([("c", "b"), ("b", "a"), ("x", "y")]).save(tmp_path / "g.hop")
    said = call("path a c -g g.hop --any-direction --avoid b", 1)[0]
    assert said == "No path from a to c: only the rules block the way."
    said = call("path a x -g g.hop --any-direction", 1)[0]
    assert said == "No path from a to x: no chain of links joins a and x, whichever way they run."


def test_the_texts_of_a_graph_made_in_python_are_searched_for_names():
    graph = Graph.from_edges([("ann", "bob")]).updated(texts={"ann": "Ann knows bob well."})
    assert graph.why(["ann", "bob"])[0].sentence == "Ann knows bob well."
