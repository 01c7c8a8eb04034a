"""Link columns are read as they were meant, from files and from Python."""

import json
import random
from datetime import UTC, date, datetime, timedelta
from math import inf

import networkx as nx
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from sixhop import Graph, InputError
from sixhop.export.files import export_graph
from sixhop.export.results import export_result
from sixhop.store.links.rows import Rows
from sixhop.tables import TableOptions, typed
from sixhop.tables.link_values import notation_of

NOON = datetime(2020, 1, 31, 12)
DAY = datetime(2020, 1, 31)


def rows_of(graph):
    rows, names = Rows(graph._file), list(graph)
    found = [
        (names[source], names[target], rows.record(row))
        for part, sources, targets in rows.blocks()
        for row, source, target in zip(range(part.start, part.stop), sources, targets, strict=True)
    ]
    return sorted(found, key=repr)


def read_values(cells, name, kind=None, options=None):
    return notation_of(lambda: [cells], name, kind, options or TableOptions()).read(cells)


def kinds(graph):
    return {name: str(kind) for name, kind in graph.info.link_columns}


@pytest.fixture
def read(tmp_path):
    def read(*texts, directed=True, **options):
        paths = [tmp_path / f"links{at}.csv" for at in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        return Graph.from_files(*paths, directed=directed, **options)

    return read


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("n", ["1", "-2.5", "1e3", "", "NA", "0", "0.5"], [1, -2.5, 1000, None, None, 0, 0.5]),
        ("n", ["1,5", "2", "1.234,25"], [1.5, 2, 1234.25]),
        ("n", ["1,5", "inf", "-Inf", "Infinity"], [1.5, inf, -inf, inf]),
        ("n", ["1,234.5", "inf"], [1234.5, inf]),
        ("n", ["0,125", "1,500"], [0.125, 1.5]),
        ("n", ["1,500", "1,234,567.5"], [1500, 1234567.5]),
        ("n", ["1 500", "20"], [1500, 20]),
        ("n", ["1580472000"], [1580472000]),
        ("n", ["1", "2", "many"], ["1", "2", "many"]),
        ("n", ["none", "some", "", "\\N"], ["none", "some", None, None]),
        ("zip", ["01234", "99999"], ["01234", "99999"]),
        ("id", ["12345678901234567", "1"], ["12345678901234567", "1"]),
        ("id", [12345678901234567, 1], ["12345678901234567", "1"]),
        ("flag", [True, None], ["true", None]),
        ("time", ["12", "340"], [12, 340]),
        ("date", ["43861", "43861.5", "#DIV/0!"], [DAY, NOON, None]),
        ("time", ["43861"], [43861]),
        ("start", ["150000000"], [150000000]),
        ("start", ["1580472000"], [NOON]),
        ("time", ["0"] * 300 + ["1580472000"], [datetime(1970, 1, 1)] * 300 + [NOON]),
        ("n", ["1.500", "2.250"], [1.5, 2.25]),
        ("n", ["1.500", "850", "0.5"], [1.5, 850, 0.5]),
        ("since", ["2019", "2020"], [2019, 2020]),
        ("since", ["2020", "2020-01-31"], [datetime(2020, 1, 1), DAY]),
        ("time", ["1580472000", "NULL"], [NOON, None]),
        ("createdAt", [1580472000000, None], [NOON, None]),
        ("time", ["1580472000000"] * 9000 + ["1580472000"], [NOON] * 9001),
        ("time", ["1580472000"] * 300 + ["1580472000000"], [NOON] * 301),
        ("time", [1580428800, 1580472000000], [DAY, NOON]),
        ("birthday", [864_000_000, 1580472000000], [datetime(1970, 1, 11), NOON]),
        (
            "birthday",
            [-864_000_000, 867_600_000, *[1580472000000] * 3],
            [datetime(1969, 12, 22), datetime(1970, 1, 11, 1), *[NOON] * 3],
        ),
        ("date", ["20200131"], [DAY]),
        ("n", ["2020-01-31", "2020-01-31 12:00:00"], [DAY, NOON]),
        ("n", ["2020-01-31T13:00+01:00", "2020-01-31T12:00:00.0000001Z"], [NOON, NOON]),
        ("n", ["2020-01-31T12:00Z", "2020-01-31", "2020-01-31 12:00:00 UTC"], [NOON, DAY, NOON]),
        ("n", ["31/01/2020", "1/2/20"], [DAY, datetime(2020, 2, 1)]),
        ("n", ["1/31/2020 12:00 PM", "1/31/2020 12:00:00 am"], [NOON, DAY]),
        ("n", ["1.2.2020", "31.01.20 12:00"], [datetime(2020, 2, 1), NOON]),
        ("n", ["1/1/2020"], [datetime(2020, 1, 1)]),
        ("n", ["31-Jan-20", "January 31, 2020", "2020/1/31"], [DAY] * 3),
        ("n", ["Fri, 31 Jan 2020 04:00:00 -0800 (PST)"], [NOON]),
        ("n", ["2020-02-30", "2020-02-01"], ["2020-02-30", "2020-02-01"]),
        ("n", ["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        ("n", [date(2020, 1, 31)], [DAY]),
        ("n", [timedelta(minutes=1)], [60]),
    ],
)
def test_cells_are_read_as_they_were_meant(name, cells, values):
    assert read_values(pa.array(cells), name).to_pylist() == values


@pytest.mark.parametrize(
    ("cell", "option", "yes", "no"),
    [
        ("1/2/2020", "day_first", datetime(2020, 2, 1), datetime(2020, 1, 2)),
        ("1,500", "decimal_comma", 1.5, 1500),
    ],
)
def test_what_cannot_be_told_asks_and_the_option_settles_it(cell, option, yes, no):
    with pytest.raises(InputError, match=f"{cell}.*--{option.replace('_', '-')}"):
        read_values(pa.array([cell]), "n")
    for choice, value in ((True, yes), (False, no)):
        options = TableOptions(**{option: choice})
        assert read_values(pa.array([cell]), "n", None, options).to_pylist() == [value]


def test_a_new_name_is_not_cut_at_an_equals_sign():
    with pytest.raises(InputError, match="cannot be called 'a=b'"):
        Graph.from_edges(["ann"], ["bob"], link_columns={"a=b": [1]})


def test_points_that_may_divide_thousands_ask():
    with pytest.raises(InputError, match="--decimal-comma"):
        read_values(pa.array(["850", "1.500"]), "n")


def test_a_given_kind_is_kept_or_the_cell_is_shown():
    assert read_values(pa.array(["1"]), "n", "text").to_pylist() == ["1"]
    assert read_values(pa.array([1580472000]), "n", "date").to_pylist() == [NOON]
    assert read_values(pa.array([None]), "n", "date").type == pa.timestamp("ms")
    with pytest.raises(InputError, match="miles holds numbers, and 'far'"):
        read_values(pa.array(["1", "2", "far"]), "miles", "number")


@pytest.mark.parametrize(
    ("usual", "last", "said"),
    [
        ("1", "unknown", "text, since it has 'unknown'"),
        ("1", "1,5", "number, with decimal commas"),
        ("1/2/2020", "13/2/2020", "date, day first"),
        ("1/2/2020", "2/13/2020", "date, month first"),
        ("", "3", "number"),
    ],
)
def test_the_last_cell_counts(usual, last, said):
    parts = [pa.array([usual] * 500), pa.array([usual] * 500 + [last])]
    assert str(notation_of(lambda: parts, "n")) == said


@pytest.mark.parametrize("form", ["%d/%m/%Y %H:%M:%S", "%m/%d/%y %I:%M:%S %p", "%d %B %Y %H:%M:%S"])
def test_dates_come_back_as_python_wrote_them(form):
    rng = random.Random(1)
    times = [datetime(1970, 1, 1) + timedelta(seconds=rng.randrange(2**31)) for _ in range(500)]
    assert read_values(pa.array([t.strftime(form) for t in times]), "n").to_pylist() == times


MAILS = "from,to,size,sent,rows\nann,bob,1.5,2020-01-31,x\nann,bob,,2020-01-31,y\nbob,cy,3,,\n"


def test_columns_are_kept_only_when_named(read):
    assert read(MAILS).info.rows is None
    counted = read(MAILS, link_columns="rows")
    assert (counted.info.rows, counted.info.links, kinds(counted)) == (3, 2, {})
    assert kinds(read(MAILS, link_columns="all")) == {
        "size": "number",
        "sent": "date",
        "input_rows": "text",
    }
    for asked in ("SIZE,when=4", ["size", "when=sent"], {"size": 3, "when": "sent"}):
        assert rows_of(read(MAILS, link_columns=asked)) == [
            ("ann", "bob", {"size": 1.5, "when": DAY.replace(tzinfo=UTC)}),
            ("ann", "bob", {"when": DAY.replace(tzinfo=UTC)}),
            ("bob", "cy", {"size": 3}),
        ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"link_columns": "weight"}, "no column 'weight'. Give --link-columns"),
        ({"link_columns": "rows=size"}, "cannot be called 'rows'"),
        ({"link_columns": "n=size,n=sent"}, "Two link columns"),
        ({"link_columns": "to", "columns": [1, 2]}, "is an end"),
        ({"link_columns": "size", "adjacency": "list"}, "goes with edge lists"),
    ],
)
def test_what_cannot_be_kept_is_refused(read, options, message):
    with pytest.raises(InputError, match=message):
        read(MAILS, **options)


def test_a_link_column_is_never_an_end(read):
    graph = read("ann\tknows\tbob\nbob\tlikes\tcy\n", link_columns="type=2")
    assert rows_of(graph) == [("ann", "bob", {"type": "knows"}), ("bob", "cy", {"type": "likes"})]


def test_all_files_decide_a_kind_together(read):
    graph = read("u,v,n\n1,2,5\n", "u,v,n\n2,3,few\n", link_columns="n")
    assert rows_of(graph) == [(1, 2, {"n": "5"}), (2, 3, {"n": "few"})]


@pytest.mark.parametrize(
    ("where", "sources"),
    [
        (["n<2"], "a"),
        (["n>=1.5", "n!=10"], "ab"),
        (["n=2", "n=1.5"], "ab"),
        (["n!=2"], "acd"),
        (["n="], "d"),
        (["sent=2020-02"], "ab"),
        (["sent<=2020-02-01"], "a"),
        (["sent=01/02/2020"], "a"),
        (["kind!=WORK", "sent>2019"], "bc"),
        (["kind=<b>"], "c"),
        (["age>18=yes"], "ac"),
    ],
)
def test_where_compares_as_link_rules_do(read, where, sources):
    text = "from;to;n;sent;kind;age>18\na;z;1,5;01/02/2020;work;yes\nb;z;2;02/02/2020;home;no\n"
    text += "c;z;10;13/03/2020;<b>;yes\nd;z;;;;\n"
    assert set(read(text, where=where)) == {"z", *sources}


def test_where_does_not_order_text(read):
    with pytest.raises(InputError, match="needs numbers or dates, and rows is text"):
        read(MAILS, where="rows<y")


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table])
def test_frames_keep_their_columns(frame):
    data = {"n": [1.5, None], "a": ["x", "y"], "b": ["y", "z"], "t": [NOON, None], "k": [None, "w"]}
    graph = Graph.from_frame(frame(data), "a", "b", link_columns="all")
    assert rows_of(graph) == [
        ("x", "y", {"n": 1.5, "t": NOON.replace(tzinfo=UTC)}),
        ("y", "z", {"k": "w"}),
    ]
    assert kinds(Graph.from_frame(frame(data), "a", "b", link_columns=["w=1"])) == {"w": "number"}
    with pytest.raises(InputError, match="no column 'm'"):
        Graph.from_frame(frame(data), "a", "b", link_columns=["m"])


@pytest.mark.parametrize(
    ("given", "asked"),
    [
        ([[("a", "b", 2), ("b", "c")]], ["n"]),
        ([[("a", "b", "x", 2), ("b", "c", "y", None)]], ["n=4"]),
        ([[("a", "b", {"n": 2, "m": 1}), ("b", "c", {})]], ["n"]),
        ([["a", "b"], ["b", "c"]], {"n": [2, None]}),
    ],
)
def test_edges_come_with_values_in_several_forms(given, asked):
    graph = Graph.from_edges(*given, link_columns=asked)
    assert rows_of(graph) == [("a", "b", {"n": 2}), ("b", "c", {})]


def test_a_day_among_times_does_not_cut_them():
    graph = Graph.from_edges([("a", "b", DAY.date()), ("b", "c", NOON)], link_columns=["t"])
    assert [row["t"].hour for *_, row in rows_of(graph)] == [0, 12]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_each_edge_of_networkx_is_one_row(kind):
    rng, graph = random.Random(2), kind()
    for _ in range(200):
        graph.add_edge(*rng.sample(range(12), 2), weight=rng.randrange(3), kind=rng.choice("ab"))
    expected = sorted(graph.edges(data=True), key=repr)
    assert rows_of(Graph.from_networkx(graph, link_columns="all")) == expected
    assert Graph.from_networkx(graph, link_columns="rows").info.rows == len(expected)


@pytest.mark.parametrize("delimiter", [" ", ","])
def test_an_edge_list_of_networkx_has_its_attributes_in_a_dict(read, delimiter):
    graph = nx.DiGraph([("a", "b", {"n": 1.5}), ("b", "c", {}), ("c", "d", {"k": "x, y"})])
    text = "\n".join(nx.generate_edgelist(graph, delimiter))
    assert rows_of(read(text, link_columns="all")) == [*graph.edges(data=True)]


def test_a_frame_asks_about_two_kinds_of_id():
    frame = {"org_id": [1, 2], "place_id": [2, 3]}
    with pytest.raises(InputError, match="two_mode=True"):
        Graph.from_frame(frame, *frame)
    assert [len(Graph.from_frame(frame, *frame, two_mode=m)) for m in (False, True)] == [3, 4]


@pytest.mark.parametrize(("first", "header"), [("source target", None), ("boss aide", True)])
def test_a_header_above_dicts_of_networkx_is_no_link(read, first, header):
    graph = read(f"{first}\nann bob {{'n': 1}}\n", link_columns="all", header=header)
    assert rows_of(graph) == [("ann", "bob", {"n": 1})]


@pytest.mark.parametrize("asked", ["all", "miles"])
def test_a_key_that_only_a_late_row_of_json_has(read, monkeypatch, asked):
    monkeypatch.setattr(typed, "BATCH_ROWS", 8)
    text = '{"source": "a", "target": "b"}\n' * 3 + '{"source": "b", "target": "c", "miles": 5}'
    assert rows_of(read(text, link_columns=asked))[-1] == ("b", "c", {"miles": 5})


def test_where_may_leave_out_all_rows_of_some_files(read):
    months = [f"source,target,day\n{a},b,2025-0{n}-09\n" for n, a in enumerate("xyz", 1)]
    graph = read(*months, where="day=2025-02")
    assert ({*graph}, graph.info.dropped["rows that --where leaves out"]) == ({"y", "b"}, 2)
    with pytest.raises(InputError, match="no row has the values"):
        read(*months, where="day=2024")
    empty = "source,target,day\n", "source,target,day\nv,w,\n"
    assert {*read(*empty, *months, where="day<2025-02")} == {"x", "b"}


@pytest.mark.parametrize("ending", ["csv", "tsv", "jsonl"])
def test_an_exported_link_column_may_be_called_like_a_name(read, tmp_path, ending):
    graph = read("source,target,title,best\na,b,2.0,1\nb,c,boss,2\n", link_columns="all")
    export_graph(graph, whole := tmp_path / f"whole.{ending}")
    export_result(graph, graph.answer("a", "c"), part := tmp_path / f"part.{ending}")
    for path in (whole, part):
        again = Graph.from_files(path, directed=True, link_columns="title,best")
        assert rows_of(again) == rows_of(graph)
        assert '"1"' not in path.read_text()


@pytest.mark.parametrize("asked", ["all", "miles"])
def test_files_may_write_a_title_in_different_letter_cases(read, asked):
    graph = read("source,target,Miles\na,b,1", "source,target,miles\nb,c,2", link_columns=asked)
    assert rows_of(graph) == [("a", "b", {"Miles": 1}), ("b", "c", {"Miles": 2})]


@pytest.mark.parametrize("name", ["links.json", "links.jsonl"])
def test_an_infinite_value_survives_json(tmp_path, name):
    values = {"ab": inf, "bc": -inf, "cd": 2.5}
    links = [(*link, {"n": value}) for link, value in values.items()]
    graph = Graph.from_edges(links, link_columns=["n"])
    export_graph(graph, tmp_path / name)
    frame = Graph.from_files(tmp_path / name, link_columns=["n"], directed=True).to_frame()
    assert {source + target: n for source, target, n in frame.values} == values
    how = json.loads(json.dumps(graph.answer("a", "d").to_json(), allow_nan=False))["how"]
    assert [tie["rows"][0]["values"]["n"] for tie in how[0]] == ["Infinity", "-Infinity", 2.5]
