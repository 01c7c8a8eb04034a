"""A graph to time, and the questions to ask about it."""

import csv
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sixhop import Graph
from sixhop.store import catalog

WELL_KNOWN, BATCH_PAIRS, EDITS = 10_000, 10_000, 100
KINDS = ["lists", "dates"]


class Question(NamedTuple):
    """Two well-known pages that a path joins, and a third to ban or misspell."""

    source: str
    target: str
    other: str

    @property
    def typo(self) -> str:
        return f"{self.other[:2]}q{self.other[2:]}"


class Subject:
    def __init__(self, name: str, seed: int) -> None:
        self.path, self.random = catalog.locate(name), np.random.default_rng(seed)
        self.graph = Graph.open(self.path)
        self.lacks = self.graph.lacks
        self.tag = None if "tags" in self.lacks else next(iter(self.graph.complete_tags()))
        self.kinds = [kind for kind in KINDS if kind not in self.lacks]
        self.pairs = [self.names(2, len(self.graph)) for _ in range(BATCH_PAIRS)]

    def names(self, count: int, among: int) -> list[str]:
        nodes = self.random.choice(min(among, len(self.graph)), count, replace=False)
        return [self.graph.numbered.names.strings[node] for node in nodes]

    def questions(self) -> Iterator[Question]:
        drawn = (Question(*self.names(3, WELL_KNOWN)) for _ in itertools.count())
        return (ask for ask in drawn if self.graph.distance(ask.source, ask.target))

    def can(self, job: str) -> bool:
        """A job whose last word is a feature needs that feature."""
        return job.rpartition(" ")[2].lstrip("-") not in self.lacks


def write_pairs(path: Path, pairs: Iterable[list[str]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("source", "target"), *pairs])
    return path
