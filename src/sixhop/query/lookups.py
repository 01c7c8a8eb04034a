"""What a form is told: the names and tags that start so, what a name means, and link columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

import numpy as np

from sixhop.base.typedefs import Name
from sixhop.base.words import with_more
from sixhop.query.backend import labels_of
from sixhop.query.features import Feature, require
from sixhop.query.results import Result
from sixhop.query.rules import NO_RULES
from sixhop.query.searchable import Searchable
from sixhop.store.info import LinkColumn, LinkKind
from sixhop.store.links.rows import BLOCK_ROWS, NO_TEXT, Rows, Value

COMMONEST, MAX_OFFERED_LENGTH = 50, 200


@dataclass(frozen=True)
class Match:
    """`redirect` is the alias that matched, if the name itself did not."""

    name: Name
    label: str | None
    redirect: str | None


@dataclass(frozen=True)
class Suggestions(Result):
    suggestions: list[Match]

    @classmethod
    def of(cls, graph: Searchable, prefix: str, limit: int = 10) -> Self:
        return cls([Match(**each) for each in graph.suggest(prefix, limit)])


@dataclass(frozen=True)
class TagSize:
    name: str
    nodes: int


@dataclass(frozen=True)
class TagList(Result):
    tags: list[TagSize]

    @classmethod
    def of(cls, graph: Searchable, prefix: str, limit: int) -> Self:
        return cls([TagSize(*each) for each in graph.complete_tags(prefix, limit).items()])


@dataclass(frozen=True)
class Meaning(Result):
    name: Name
    labels: dict[Name, str]

    @classmethod
    def of(cls, graph: Searchable, typed: Name) -> Self:
        with graph.question() as backend:
            nodes = backend.resolve([typed])
            return cls(backend.name(nodes[0]), labels_of(backend, nodes))


@dataclass(frozen=True)
class Namesakes(Result):
    """Those of some nodes whose label, if typed, would not lead to them alone."""

    namesakes: list[str]

    @classmethod
    def of(cls, graph: Searchable, names: Sequence[Name]) -> Self:
        with graph.question(batch=True) as backend:
            known = (node for node in backend.look_up(names).tolist() if node >= 0)
            labels = {node: label for node in known if (label := backend.label(node))}
            meant = zip(labels, backend.look_up([*labels.values()]).tolist(), strict=True)
            return cls([str(backend.name(node)) for node, other in meant if other != node])


def shown_names(graph: Searchable, labels: Mapping[Name, str]) -> dict[str, str]:
    """Return these nodes' labels as the page shows them, with the name beside any namesake's."""
    shared = {*Namesakes.of(graph, [*labels]).namesakes} if labels else ()
    return {
        str(name): f"{label} [{name}]" if str(name) in shared else label
        for name, label in labels.items()
    }


@dataclass(frozen=True)
class TextCount:
    text: str
    rows: int


@dataclass(frozen=True)
class ColumnValues:
    """`rows` have a value. Numbers and dates run from `least` to `most`.

    Text has `distinct` values, and `commonest` lists at most 50 of them.
    """

    name: str
    kind: LinkKind
    rows: int
    least: Value | None = None
    most: Value | None = None
    distinct: int | None = None
    commonest: list[TextCount] | None = None

    def __str__(self) -> str:
        if self.commonest is None:
            ends = (x.date() if isinstance(x, datetime) else x for x in (self.least, self.most))
            span = ", {} to {}".format(*ends) * bool(self.rows)
            return f"{self.name} ({self.kind}{span})"
        texts = with_more([repr(each.text) for each in self.commonest], self.distinct or 0)
        return f"{self.name} (text: {', '.join(texts)})"


@dataclass(frozen=True)
class LinkValues(Result):
    """What the rows behind a graph's links hold, to write link rules with. It reads them all."""

    rows: int
    columns: list[ColumnValues]

    @classmethod
    def of(cls, graph: Searchable) -> Self:
        with graph.question(batch=True) as backend:
            require(backend, Feature.LINK_COLUMNS)
            rows = backend.row_rules(NO_RULES).rows
            return cls(len(rows), [_column_values(rows, column) for column in rows.columns])


def _column_values(rows: Rows, column: LinkColumn) -> ColumnValues:
    name, values = column.name, rows.values(column.name)
    blocks = (values[start : start + BLOCK_ROWS] for start in range(0, len(values), BLOCK_ROWS))
    if column.kind != LinkKind.TEXT:
        if not (count := sum(int((~np.isnan(block)).sum()) for block in blocks)):
            return ColumnValues(*column, 0)
        least, most = (
            rows.record(int((values == extreme.reduce(values)).argmax()))[name]
            for extreme in (np.fmin, np.fmax)
        )
        return ColumnValues(*column, count, least, most)
    texts = rows.strings(name)
    counts = np.zeros(len(texts), np.int64)
    for block in blocks:
        np.add.at(counts, block[block != NO_TEXT], 1)
    codes = np.argsort(-counts, kind="stable")[:COMMONEST].tolist()
    found = (TextCount(texts[code], int(counts[code])) for code in codes if counts[code])
    offered = [each for each in found if len(each.text) <= MAX_OFFERED_LENGTH]
    return ColumnValues(*column, int(counts.sum()), None, None, int((counts > 0).sum()), offered)
