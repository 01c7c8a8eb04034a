"""The rows behind links, as the builder stores them."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta

import numpy as np
import pyarrow as pa
import pytest

from sixhop.base.errors import InputError
from sixhop.kernels.spans import Spans
from sixhop.store.builder import Builder
from sixhop.store.links import row_writer
from sixhop.store.links.rows import Rows
from sixhop.store.names.index import Names
from sixhop.store.origin import Kind, Origin

TYPES = {"n": pa.float64(), "when": pa.timestamp("ms"), "how": pa.string()}


def random_rows(rng, count, nodes=12):
    choices = {
        "n": [1, 2, -3, 0.5, rng.choice([7, 0.1])],
        "when": [datetime(1969, 12, 30, tzinfo=UTC) + timedelta(hours=h) for h in (0, 48, 1e5)],
        "how": ["knows", "Knows", "owns, in part", "é"],
    }
    return [
        (
            f"p{rng.randrange(nodes)}",
            f"p{rng.randrange(nodes)}",
            {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.7},
        )
        for _ in range(count)
    ]


def build(rows, *, directed=True, batch=7):
    with Builder() as builder:
        for start in range(0, len(rows), batch):
            sources, targets, records = zip(*rows[start : start + batch], strict=True)
            ends = [builder.names.intern(Spans.of(names)) for names in (sources, targets)]
            builder.add_nodes(np.concatenate(ends))
            present = [name for name in TYPES if any(name in record for record in records)]
            values = {n: pa.array([each.get(n) for each in records], TYPES[n]) for n in present}
            builder.add_rows(*ends, values)
        return builder.finish(Origin("rows", kind=Kind.TABLE), directed=directed)


def stored(file):
    rows, names = Rows(file), Names(file).strings
    return [
        (names[source], names[target], rows.record(row))
        for block, sources, targets in rows.blocks()
        for row, (source, target) in enumerate(zip(sources, targets, strict=True), block.start)
    ]


def counted(rows):
    return Counter((a, b, *sorted(record.items())) for a, b, record in rows if a != b)


@pytest.fixture(autouse=True)
def small_buckets(monkeypatch):
    monkeypatch.setattr(row_writer, "BLOCK_CELLS", 90)
    monkeypatch.setattr(row_writer, "BUCKET_CELLS", 70)
    monkeypatch.setattr("sixhop.store.links.rows.BLOCK_ROWS", 13)


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_each_link_has_its_rows_in_the_order_written(seed, directed):
    given = random_rows(random.Random(seed), 200)
    file = build(given, directed=directed, batch=seed * 9 + 1)
    rows, names = Rows(file), Names(file).strings
    assert counted(stored(file)) == counted(given)
    assert file.info.rows == len(rows) == rows.starts[-1] == counted(given).total()
    for source, target in np.ndindex(len(names), len(names)):
        wanted = [record for a, b, record in given if names[source] == a != b == names[target]]
        found = rows.between(source, target)
        assert [*map(rows.record, found)] == wanted
        for name, values in rows.take(found).items():
            assert values.cast(TYPES[name]) == pa.array([r.get(name) for r in wanted], TYPES[name])


@pytest.mark.parametrize("seed", range(5))
def test_a_row_and_its_mirror_count_once_where_they_make_the_graph_undirected(seed):
    rng = random.Random(seed)
    given = random_rows(rng, 80, nodes=6)
    given += [(b, a, record if rng.random() < 0.8 else {"n": 9}) for a, b, record in given]
    rng.shuffle(given)
    kept, unpaired = [], []
    for a, b, record in given:
        if (b, a, record) in unpaired:
            unpaired.remove((b, a, record))
        else:
            kept.append((a, b, record))
            unpaired.append((a, b, record))
    assert counted(stored(build(given, directed=None))) == counted(kept)


def test_columns_take_the_least_room_and_hold_nothing_of_a_dropped_row():
    file = build([("a", "b", {"n": 2.5, "how": "x"}), ("a", "a", {"n": 0.1, "how": "secret"})])
    rows = Rows(file)
    assert (rows.values("n").dtype, rows.values("how").dtype) == (np.float32, np.int8)
    assert rows.texts("how") == ["x"]
    assert b"secret" not in file.container.data[:]
    many = Rows(build([("a", "b", {"n": 0.1, "how": str(text)}) for text in range(200)]))
    assert many.record(199) == {"n": 0.1, "how": "199"}


def test_only_a_file_with_rows_has_the_new_version():
    assert build([("a", "b", {})]).container.version == 3
    assert stored(build([("a", "a", {"n": 1, "how": "x"})])) == []
    with Builder() as builder:
        ends = builder.names.intern(Spans.of(["a", "b"]))
        builder.add_nodes(ends)
        builder.add_links("all", ends[:1], ends[1:])
        plain = builder.finish(Origin("plain", kind=Kind.TABLE))
    assert (plain.container.version, plain.info.rows) == (2, None)
    with pytest.raises(InputError, match="keeps no rows"):
        Rows(plain)
