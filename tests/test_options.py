"""No command drops an option in silence."""

import csv
import io
import json
import re

import click
import pytest
from click.testing import CliRunner

from sixhop import Graph
from sixhop.base.errors import InputError
from sixhop.cli import sixhop
from sixhop.cli.help import HEADINGS
from sixhop.race.draw.task_files import pairs_in, read_tasks
from sixhop.tables import TableOptions
from sixhop.web import server


def options_under(command, words=()):
    for option in command.params:
        if isinstance(option, click.Option):
            yield words, option
    for name, inner in getattr(command, "commands", {}).items():
        yield from options_under(inner, (*words, name))


OPTIONS = [*options_under(sixhop)]
# The paths that are not tables to read. A new one must be named here, or else add up.
OTHER_PATHS = {"--output", "--coordinates", "--plot", "--rooms-file", "--texts"}


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SIXHOP_GRAPH", "sample")

    def call(line, status=0, **tables):
        for name, text in tables.items():
            (tmp_path / f"{name}.csv").write_text(text)
        result = CliRunner().invoke(sixhop, line, catch_exceptions=False)
        assert result.exit_code == status, (line, result.output)
        return result.stderr if status else result.stdout

    return call


def test_an_option_given_twice_adds_up_or_is_refused(call):
    assert len(OPTIONS) > 300
    for words, option in OPTIONS:
        if option.secondary_opts:
            twice = [option.opts[0], option.secondary_opts[0]]
        elif option.is_flag or option.multiple:
            continue
        else:
            twice = [option.opts[0], "1", option.opts[-1], "2"]
        assert f"{option.opts[-1]}" in (said := call([*words, *twice], status=2))
        assert "can be given only once" in said


def test_every_option_that_names_a_table_adds_up():
    single = {o.opts[-1] for _, o in OPTIONS if isinstance(o.type, click.Path) and not o.multiple}
    assert single <= OTHER_PATHS


def test_a_value_that_looks_like_an_option_is_not_a_repeat(call):
    assert "Seed --seed" in call("race new --seed --seed")


def test_tables_of_edits_and_of_names_add_up(call):
    Graph.from_edges(["ann", "bob", "cy", "di"], ["bob", "cy", "di", "ann"]).save("g.hop")
    call("subgraph -g g.hop --names a.csv --names b.csv -o part.hop", a="ann\n", b="bob\n")
    assert set(Graph.open("part.hop")) == {"ann", "bob"}
    call("update -g g.hop --remove-nodes a.csv --remove-nodes b.csv")
    assert set(Graph.open("g.hop")) == {"cy", "di"}


def test_tables_of_pairs_add_up(call):
    Graph.from_edges(["a", "b"], ["b", "c"]).save("old.hop")
    Graph.from_edges(["a", "c"], ["c", "b"]).save("new.hop")
    tables = {"a": "source,target\na,b\n", "b": "source,target\na,c\n"}
    rows = json.loads(call("diff old.hop new.hop --pairs a.csv --pairs b.csv --json", **tables))
    assert [row["target"] for row in rows] == ["b", "c"]
    with pytest.raises(InputError, match=r"b\.csv holds no pairs"):
        call("diff old.hop new.hop --pairs a.csv --pairs b.csv", b="source,target\n")


def test_files_of_routes_add_up_and_keep_all_their_columns(call):
    tables = {"a": "path,who\nVenus;Earth,ann\n", "b": "day,path\nmon,Earth;Mars\n"}
    rows = csv.DictReader(io.StringIO(call("race score --file a.csv --file b.csv", **tables)))
    assert [(row["source"], row["who"], row["day"]) for row in rows] == [
        ("Venus", "ann", ""),
        ("Earth", "", "mon"),
    ]
    with pytest.raises(InputError, match=r"b\.csv holds no routes"):
        call("race score --file a.csv --file b.csv", b="path\n")


def test_tables_of_tasks_add_up(tmp_path):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    paths[0].write_text("source,target,id\nVenus,Earth,7\n")
    paths[1].write_text("source,target\nEarth,Mars\n")
    records = read_tasks(Graph.open("sample"), paths, TableOptions())
    assert pairs_in(records) == [("Venus", "Earth"), ("Earth", "Mars")]
    assert [each.others["id"].to_pylist() for each in records] == [["7"], [None]]


def test_pools_add_up(call):
    line = "race new --pool a.csv --pool b.csv --distance 1 --json"
    race = json.loads(call(line, a="Venus\n", b="Earth\n"))
    assert {race["source"], race["target"]} == {"Venus", "Earth"}


def test_served_graphs_add_up(call, monkeypatch):
    shelves = []
    monkeypatch.setattr(server, "serve", lambda shelf, **_: shelves.append(shelf))
    Graph.from_edges([1], [2]).save("b.hop")
    call("serve -g b.hop -g sample")
    assert [*shelves[0].served] == ["b", "sample"]
    Graph.from_edges([1], [2]).save("sample.hop")
    with pytest.raises(InputError, match="Two graphs would be served as 'sample'"):
        call("serve -g sample.hop -g sample")


def test_json_beside_an_output_file_says_what_was_written(call):
    said = json.loads(call("batch a.csv -o out.csv --json", a="source,target\nVenus,Earth\n"))
    assert (said["file"], said["counts"]["ok"]) == ("out.csv", 1)


TABLE = ["--columns 1,2", "--where a=b", "--encoding cp1252", "--separator ,", "--no-header"]
TABLE += ["--sheet s"]
WIKI = ["--same-wiki", "--contact me", "--max-requests 5", "--max-seconds 5", "--rate 5"]
LIVE = [*WIKI, "--cache off", "--cache-hours 1"]
NOWHERE = "--live http://127.0.0.1:1/"
IDLE = {
    **dict.fromkeys(["path A B", "relate A B", "links A", "common A B", "node A", "tags"], LIVE),
    **dict.fromkeys(["first-link", "first-link A", "serve"], LIVE),
    **dict.fromkeys(["nearest A --tag T", "among A B"], LIVE),
    "path A B --independent": ["--all", "--longer", "--via C"],
    f"path A B {NOWHERE}": ["--same-wiki"],
    f"path A B {NOWHERE} --cache off": ["--cache-hours 1"],
    "serve -g a -g b": [NOWHERE],
    "first-link -g shards": ["--cluster local"],
    "mcp": [*LIVE, "--force", "-o out.csv", "--seed 1", "--distance 2"],
    "batch a.csv": ["--force"],
    "nodes": ["--exact", "--force"],
    "info sample": ["-g sample"],
    "verify sample": ["-g sample"],
    "stats Moon": ["--cluster local", "--seconds 1", "--top 1"],
    "diff a b": [*TABLE, "--force"],
    "diff a b --all": ["--limit 1"],
    "diff a b --pairs a.csv": ["--all", "--limit 1"],
    "map": ["--force"],
    "map --coordinates a.csv": ["--port 1", "--root Moon"],
    "subgraph Moon -o a.hop": ["--within 2", "--in"],
    "update --add a.csv": [*WIKI, "--since 2027", "--follow", "--every 5", "--force"],
    "update --rename a.csv": ["--adjacency list"],
    f"update {NOWHERE}": [*TABLE, "--adjacency list", "--every 5"],
    "race new --distance 2 --date today": ["--difficulty easy", "--seed 1", "--force"],
    "race new --start A --goal B": ["--pool all"],
    "race score A B": [*TABLE, "-o a.csv", "--force"],
    "race run a.csv --agent random": ["--force"],
    "race run a.csv --agent http://127.0.0.1:1/ --model m": ["--seed 1"],
}


@pytest.mark.parametrize("line", IDLE)
def test_an_option_with_nothing_to_do_is_refused(call, line):
    for option in IDLE[line]:
        assert option.split()[0] in call(f"{line} {option}", status=2).split("Error:")[1]


def test_options_for_tables_are_refused_with_other_sources(call, tmp_path):
    (tmp_path / "page.html").write_text("<!DOCTYPE html><html><body><p>A page</p></body></html>")
    for option in [*TABLE, "--one-mode"]:
        for line in ("import page.html -o a.hop", "shard --parts 2 -o shards"):
            with pytest.raises(InputError, match=r"goes with tables|go with edge lists"):
                call(f"{line} {option}")
    with pytest.raises(InputError, match="--namespace goes with --wiki"):
        call("import a.csv --namespace Quest -o a.hop", a="source,target\na,b\n")


def test_help_lists_every_command_and_option_under_a_heading(call):
    helps = {words: call([*words, "--help"]) for words in {words for words, _ in OPTIONS}}
    for words, option in OPTIONS:
        rows = re.findall(rf"(?m)^  (?:-\w, )?{max(option.opts, key=len)}[ ,\n]", helps[words])
        assert len(rows) >= (not option.hidden), (words, option)
    flags = {flag for _, option in OPTIONS for flag in option.opts} | {"--help"}
    assert {flag for listed in HEADINGS.values() for flag in listed.split()} <= flags
    headings = re.findall(r"(?m)^(\w.*):$", helps["path",])
    assert headings == ["The question", "Rules", "The source", "Live wikis", "Output"]
    assert re.findall(r"(?m)^(\w.*):$", helps["info",]) == ["Options"]
    assert all(f"\n  {name} " in helps[()] for name in sixhop.commands)
    assert "[x>" not in "".join(helps.values())
