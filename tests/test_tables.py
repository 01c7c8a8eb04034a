import csv
import gzip
import io
from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from sixhop import tables
from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.tables import LINKS, TableOptions, read_columns, read_rows
from sixhop.tables import blocks as table_blocks

NAMES = [("ann", "bob"), ("bob", "007"), ("NA", "ann")]
IDS = [("1", "2"), ("2", "30"), ("30", "1")]


@pytest.fixture
def write(tmp_path):
    def write(content):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def read(path, wanted=LINKS, dropped=None, **options):
    batches = read_columns(path, wanted, TableOptions(**options), dropped)
    return [row for batch in batches for row in zip(*(c.to_pylist() for c in batch), strict=True)]


@pytest.mark.parametrize("rows", [NAMES, IDS])
@pytest.mark.parametrize("separator", [",", "\t", ";", "|", " ", "   ", ", "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("header", [[], [("Source", "Target")], [("id_1", "id_2")]])
def test_dialects(write, rows, separator, line_end, header):
    assert read(write(line_end.join(map(separator.join, header + rows)))) == rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("weight,to,from\n1,bob,ann\n2,007,bob\n3,ann,NA\n", NAMES),
        ("Report,,\n,,\nsource,target,w\nann,bob,1\nbob,007,\n,,\nNA,ann\n", NAMES),
        ("sep=;\nann;bob\nbob;007\nNA;ann\n", NAMES),
        (",,ann,bob\n,,bob,007\n,,NA,ann\n", NAMES),
        (",0,1\n0,ann,bob\n1,bob,007\n2,NA,ann\n", NAMES),
        ('"from" "to"\n"1" "ann" "bob"\n"2" "bob" "007"\n"3" "NA" "ann"\n', NAMES),
        ("from,to\nann,bob\nfrom,to\nbob,007\nNA,ann\n", NAMES),
        ("wer,wen,wie stark\nann,bob,1.5\nbob,007,2\nNA,ann,3\n", NAMES),
        ("My little network\nwer wen\n1 2\n2 30\n30 1\n", IDS),
        ("% a comment\n#another one\n1 2\n#5 6\n2\t30\n30 1 {'a': 1}\n", IDS),
        ("3 3\n1 2\n2 30\n30 1\n", IDS),
        ("user1,user2\nuser3,user4\n", [("user1", "user2"), ("user3", "user4")]),
        ("# tags\n#a,#b\n%C3%89,#a\n", [("#a", "#b"), ("%C3%89", "#a")]),
        ('"Weird Al" Y\tb\nb\t"Heroes"\n', [('"Weird Al" Y', "b"), ("b", '"Heroes"')]),
        (
            "Paris,_Texas b\nb Rome,_Ohio\nb c\n",
            [("Paris,_Texas", "b"), ("b", "Rome,_Ohio"), ("b", "c")],
        ),
        ("Lee, Ann\tKim, Bo\n", [("Lee, Ann", "Kim, Bo")]),
    ],
)
def test_layouts(write, text, expected):
    assert read(write(text)) == expected


def test_lines_set_aside_are_reported(write):
    dropped = Counter()
    read(write("Friends\nfrom,to\nann,bob\n# checked\n"), dropped=dropped)
    assert dropped == {
        "title line (table, line 1, 'Friends')": 1,
        "header line (table, line 2, 'from,to')": 1,
        "comment lines": 1,
    }


@pytest.mark.parametrize(
    "text", ["wer,wen\na,b\nb,c\nc,d\nd,e\n", "3 2\n1 2\n2 3\n", "x,7\n1,2\n2,3\n"]
)
def test_an_ambiguous_first_line_needs_an_option(write, text):
    path = write(text)
    with pytest.raises(InputError, match=r"line 1.*--header.*--no-header"):
        read(path)
    assert read(path, header=False)[1:] == read(path, header=True)
    assert len(read(path, header=False)) == text.count("\n")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("a,b\nb,c\nd\n", {}, "line 3.*no column 2"),
        ("a,b\nb,c\nc,Paris, Texas\n", {}, "line 3.*quotes"),
        ('a,b\nb,c\nc,"d\ne,f\n', {}, "line 3.*quote"),
        (b"a,b\nb,zo\xeb\n", {}, "line 2.*--encoding"),
        ("a,b\n", {"encoding": "rot13"}, "--encoding rot13"),
        ("a,b\n", {"separator": "::"}, "--separator"),
        ("a,b;c\nd,e;f\n", {}, "--separator"),
        ("from,to\na,b\n", {"columns": ("from", "whom")}, "no column 'whom'.*from, to"),
        ("a,b\n", {"columns": (1, 1)}, "2 different"),
        ("ann\nbob\n", {}, "1 column"),
        (b"PK\x03\x04", {}, "zip archive"),
        ('{"a": 1, "b": 2}\n{"a": ', {}, "line 2 is not valid JSON"),
        (b"\x89PNG\0\0", {}, "not a text table"),
        (b"PAR1\x15\x04", {}, "Parquet"),
    ],
)
def test_refusals(write, content, options, message):
    with pytest.raises(InputError, match=message):
        read(write(content), **options)


@pytest.mark.parametrize("columns", [("WEN", "wer"), (3, 2), ("3", "2")])
def test_chosen_columns(write, columns):
    assert read(write("n,wer,wen\n1,a,b\n2,b,c\n"), columns=columns) == [("b", "a"), ("c", "b")]


@pytest.mark.parametrize(
    ("encoding", "named"),
    [("utf-8-sig", "cp1252"), ("utf-16", "utf-8"), ("utf-32", "utf-8"), ("cp1252", "cp1252")],
)
def test_encodings(write, encoding, named):
    path = write(gzip.compress("from,to\r\nzoë,bob\r\n".encode(encoding)))
    assert read(path, encoding=named) == [("zoë", "bob")]


def test_line_numbers_survive_the_fast_path(write, monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 64)
    with pytest.raises(InputError, match="line 502,"):
        read(write("from,to\r\n" + "1,2\r\n" * 500 + "3\r\n"))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_parquet(write, pack):
    file = io.BytesIO()
    table = {"w": [0.5] * 3, "to": [2.0, float("nan"), None], "from": [1, 2, None]}
    parquet.write_table(pa.table(table), file)
    path = write(pack(file.getvalue()))
    assert read(path) == [("1", "2"), ("2", "")]
    with pytest.raises(InputError, match="column 'w'"):
        read(path, columns=(1, 2))


def test_a_list_keeps_its_names_whole(write):
    path = write('title\nParis, Texas\nNew York\n\n"Rome, Ohio"\n1990\n')
    assert read(path, tables.NAMES) == [
        ("Paris, Texas",),
        ("New York",),
        ("Rome, Ohio",),
        ("1990",),
    ]


def test_ragged_rows(write):
    path = write('# routes\nNew York,"Paris, Texas",Rome\nCat,Dog,,\n')
    assert list(read_rows(path)) == [["New York", "Paris, Texas", "Rome"], ["Cat", "Dog"]]


cells = st.text('aé1 ,;"#%\n', max_size=5).map(lambda text: f"x{text}y")


@given(
    rows=st.lists(st.tuples(cells, cells), min_size=1, max_size=12),
    separator=st.sampled_from(",; "),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_reads_what_the_csv_module_writes(tmp_path, monkeypatch, rows, separator, quoting):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 24)
    with (tmp_path / "table").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator, quoting=quoting).writerows([("from", "to"), *rows])
    assert read(tmp_path / "table", separator=separator) == rows


@given(
    rows=st.lists(st.tuples(*[st.text('aaa1 \t,"#%\xa0', max_size=3)] * 2), max_size=4),
    separator=st.sampled_from(",\t "),
)
def test_the_fast_path_changes_nothing(write, monkeypatch, rows, separator):
    def outcome():
        try:
            return read(path, separator=separator)
        except InputError as error:
            return str(error)

    path = write("\n".join(map(separator.join, [("from", "to"), *NAMES, *rows])))
    fast = outcome()
    with monkeypatch.context() as patch:
        patch.setattr(table_blocks, "_parse_regular", lambda *_: None)
        assert outcome() == fast
