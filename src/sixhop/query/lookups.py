"""What a search box is told: the names and tags that start so, and what a name means."""

from dataclasses import dataclass
from typing import Self

from sixhop.base.typedefs import Name
from sixhop.query.backend import labels_of
from sixhop.query.results import Result
from sixhop.query.searchable import Searchable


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
