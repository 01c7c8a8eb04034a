"""The row scanner, against a slow and obvious writer and parser, and the id map."""

import os
import random
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sql_writer import dump_text, literal

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.importers.sql import table as sql_table
from sixhop.importers.sql.id_map import IdMap
from sixhop.importers.sql.table import Table
from sixhop.kernels.parse.sql_links import UNKNOWN_ID
from sixhop.kernels.parse.sql_rows import INTEGER, NULL, SKIP, TEXT
from sixhop.kernels.spans import Spans


def read(path, wanted):
    """Return the wanted columns of each row, as integers and bytes."""

    def plain(column):
        if isinstance(column, Spans):
            bounds = zip(column.starts, column.ends, strict=True)
            return [column.data[start:end].tobytes() for start, end in bounds]
        return column.tolist()

    def columns(rows):
        return [plain((rows.integers | rows.texts)[name]) for name in wanted]

    batches = Table.of(path).read(wanted, columns)
    return [row for batch in batches for row in zip(*batch, strict=True)]


def as_scanned(value, action):
    if action == TEXT:
        return (value or b"").replace(b"_", b" ")
    return NULL if value is None else (value + 2**63) % 2**64 - 2**63


AWKWARD = [b"'", b'"', b"\\", b"),(", b");", b"\n", b"\r", b"\0", b"\x1a", b"_", b"NULL", b"n"]
INTEGERS = st.none() | st.integers(-(2**63), 2**64 - 1) | st.integers(0, 10**9)
STRINGS = st.none() | st.lists(st.sampled_from(AWKWARD) | st.binary(max_size=9)).map(b"".join)
FIELDS = {
    INTEGER: INTEGERS,
    TEXT: STRINGS,
    SKIP: INTEGERS | STRINGS | st.floats(allow_nan=False, allow_infinity=False),
}


@given(
    draws=st.data(),
    plan=st.lists(st.sampled_from(list(FIELDS)), min_size=1, max_size=6),
    per_statement=st.integers(1, 5),
    row_break=st.sampled_from([b"", b"\n", b"\n  ", b"\r\n"]),
    block_bytes=st.sampled_from([1, 50, 1 << 16]),
)
def test_reads_what_was_written(
    tmp_path_factory, draws, plan, per_statement, row_break, block_bytes
):
    rows = draws.draw(st.lists(st.tuples(*(FIELDS[action] for action in plan)), max_size=12))
    columns = [f"c{place}" for place in range(len(plan))]
    path = tmp_path_factory.getbasetemp() / "written.sql"
    path.write_bytes(dump_text("t", columns, rows, per_statement, row_break))
    kept = [place for place, action in enumerate(plan) if action != SKIP]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "BLOCK_BYTES", block_bytes)
        scanned = read(path, {columns[place]: plan[place] for place in kept})
    expected = [tuple(as_scanned(row[place], plan[place]) for place in kept) for row in rows]
    assert scanned == (expected if kept else [])


def with_lines(folder, lines):
    path = folder / "t.sql"
    header, _, footer = dump_text("t", ["a", "b", "c"], []).rpartition(b"\n-- Dump")
    path.write_bytes(header + b"\n" + lines + b"\n-- Dump" + footer)
    return path


@pytest.mark.parametrize(
    "line",
    [
        b"(1,'x');",
        b"(1,'x',2,3);",
        b"(1,'x',2)",
        b"(1,'x,2);",
        b"(1,'x\\",
        b"(,'x',2);",
        b"(-,'x',2);",
        b"(1,'x',);",
        b"(1.5,'x',2);",
        b"('1','x',2);",
        b"(1,7,2);",
        b"(18446744073709551616,'x',2);",
        b"(100000000000000000000,'x',2);",
        b"1,'x',2),",
        b"(1,'x',2),oops",
        b"XNSERT INTO `t` VALUES (1,'x',2);",
        b"INSERT INTO `other` VALUES (1,'x',2);",
    ],
)
def test_a_malformed_row_is_an_error(tmp_path, line):
    with pytest.raises(InputError, match=r"t\.sql is damaged"):
        read(with_lines(tmp_path, line), {"a": INTEGER, "b": TEXT})


def test_comments_and_other_statements_are_passed(tmp_path):
    lines = b"LOCK TABLES `t` WRITE;\n-- (a note)\nINSERT INTO `t` VALUES (1,'x',2);\ncommit;"
    assert read(with_lines(tmp_path, lines), {"a": INTEGER, "b": TEXT}) == [(1, b"x")]


def test_a_file_cut_anywhere_is_an_error(tmp_path):
    whole = dump_text("t", ["a", "b"], [(1, b"-- Dump completed"), (2, b"y")], row_break=b"\n")
    path = tmp_path / "t.sql"
    for size in range(whole.rindex(b" on ")):
        path.write_bytes(whole[:size])
        with pytest.raises(InputError, match=r"is cut off|whole CREATE TABLE"):
            read(path, {"a": INTEGER})


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 100)
    monkeypatch.setattr(sql_table, "MAX_LINE_BYTES", 1000)
    with pytest.raises(InputError, match="a line of more than"):
        read(with_lines(tmp_path, b"(1,'x',2)," * 1000), {"a": INTEGER})


ROW = re.compile(
    rb"\((-?\d+|NULL),('(?:[^'\\\n]|\\.)*'|NULL),(?:[-+.eE\d]+|NULL|'(?:[^'\\\n]|\\.)*')\)[,;]"
)
ESCAPES = {b"0": b"\0", b"b": b"\b", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"Z": b"\x1a"}


def parse_slowly(lines):
    """Return the first two fields of everything that looks like a row outside comments."""
    rows = []
    for number, string in ROW.findall(re.sub(rb"(?m)^(--|/\*).*", b"", lines)):
        quoted = b"" if string == b"NULL" else string[1:-1]
        text = re.sub(rb"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), quoted)
        integer = None if number == b"NULL" else int(number)
        rows.append((as_scanned(integer, INTEGER), as_scanned(text, TEXT)))
    return rows


def fuzz(folder, rounds):
    """Damaged rows are refused, or else read as the slow parser reads them."""
    chance = random.Random(1)
    rows = [(1, b"it's", 0.5), (-20, b"a\\", None), (None, None, b"),("), (12345678901, b"", 7)]
    whole = b"INSERT INTO `t` VALUES\n" + b",".join(map(literal, rows)) + b";"
    accepted = 0
    for _ in range(rounds):
        lines = bytearray(whole[: chance.choice([len(whole), chance.randrange(len(whole))])])
        for _ in range(chance.randrange(3)):
            at = chance.randrange(len(lines) + 1)
            noise = chance.choices(b"'\\(),;\n-09N\xff", k=chance.randrange(3))
            lines[at : at + chance.randrange(3)] = noise
        path = with_lines(folder, lines)
        try:
            scanned = read(path, {"a": INTEGER, "b": TEXT})
        except InputError:
            continue
        accepted += 1
        assert scanned == parse_slowly(bytes(lines)), lines
    assert 0 < accepted < rounds


def test_damaged_bytes_with_bounds_checked(tmp_path):
    checked = {**os.environ, "NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, __file__, tmp_path, "2000"], env=checked, check=True)


IDS = st.integers(0, 50) | st.integers(2**20 - 9, 2**20 + 200) | st.integers(-(2**63), 2**63 - 1)


@given(st.dictionaries(IDS, st.integers(0, 1000)), st.lists(IDS), st.integers(1, 9))
def test_id_map_agrees_with_a_dict(known, others, batch):
    ids, entries = np.array(list(known), np.int64), np.array(list(known.values()), np.uint32)
    starts = range(0, len(ids), batch)
    id_map = IdMap((ids[at : at + batch], entries[at : at + batch]) for at in starts)
    asked = [*known, *others]
    assert id_map[np.array(asked, np.int64)].tolist() == [known.get(i, UNKNOWN_ID) for i in asked]


def test_a_huge_id_costs_no_memory():
    tracemalloc.start()
    IdMap([(np.array([1, 4_000_000_000]), np.array([0, 1], np.uint32))])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1 << 20


if __name__ == "__main__":
    fuzz(Path(sys.argv[1]), int(sys.argv[2]))
