"""The public ShardedGraph: the questions that a Graph answers, asked of a Dask cluster."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from numbers import Integral
from typing import Any, NoReturn

import numpy as np

from sixhop import progress
from sixhop.budget import Budget
from sixhop.cluster import batch, storage
from sixhop.cluster.bans import ShardBans
from sixhop.cluster.directory import Directory
from sixhop.cluster.dispatch import Dispatcher
from sixhop.cluster.manifest import Manifest
from sixhop.cluster.source import ShardSource
from sixhop.errors import InputError
from sixhop.graph import FilePath
from sixhop.query.answer import Answer
from sixhop.query.batch import of_pairs
from sixhop.query.paths import Path
from sixhop.query.rules import NO_RULES, Rules, as_tuple
from sixhop.query.searchable import Explorer, LinkList
from sixhop.store.names import UNKNOWN, Name, as_text
from sixhop.tasks import DaskClient, map_on_cluster

NAMES_AT_ONCE = 1 << 14


class ShardedGraph(Explorer):
    """The shards in a folder or at an fsspec URL, served by the workers of a Dask `client`.

    Opening checks every shard, so that a missing or damaged one is an error at once. A `budget`
    limits each single query.
    """

    def __init__(self, folder: FilePath, client: DaskClient, budget: Budget | None = None) -> None:
        (self._manifest,) = map_on_cluster(client, Manifest.read, [storage.absolute(folder)])
        self.info = self._manifest.info
        self.dispatcher = Dispatcher(client, self._manifest.layout)
        self._directory = Directory(self.dispatcher, self._manifest)
        self._bans = ShardBans(self.dispatcher, self._directory, self.info.origin)
        with progress.task("Opening shards"):
            self.dispatcher.ask_all("check")
        super().__init__(self._source(NO_RULES), budget)

    def answer(self, source: Name, target: Name, **options: Any) -> Answer:
        """Return what `sixhop path` shows. The options are those of `Graph.answer`."""
        if options.pop("why", False):
            raise InputError("Shards hold no text, so --why needs the graph file")
        links = self.info.link_set((options.get("rules") or NO_RULES).links)
        answer = super().answer(source, target, **options)
        names = [answer.source, answer.target, *chain(*answer.paths)]
        return replace(answer, links=links, labels=self._labels(names))

    def distances(
        self, sources: Any, targets: Any, *, via: Sequence[Name] = (), rules: Rules | None = None
    ) -> np.ndarray:
        """Return the distance of each pair, many to a round trip. Either side may be one name.

        No path gives -1. An unknown name gives -2 and a warning.
        """
        starts, goals = (
            self.nodes(as_tuple(names)).squeeze()
            if isinstance(names, str | Integral)
            else self.nodes(as_tuple(names))
            for names in (sources, targets)
        )
        return of_pairs(starts, goals, partial(self.measure, via=via, rules=rules or NO_RULES))

    def resolve(self, name: Name) -> Name:
        """Return the node that a name, redirect, label or URL means, or raise UnknownNameError."""
        return self._directory.resolve([name])[0].name

    def complete(self, prefix: str, limit: int = 10) -> list[Name]:
        """Return nodes whose name, redirect or label starts so, in any case, best known first."""
        return self._directory.complete(prefix, limit)

    def first_link(self, start: Name, until: Name | None = None) -> NoReturn:
        raise InputError("Shards hold no first links. Follow them in the graph file")

    def nodes(self, names: Sequence[Name]) -> np.ndarray:
        """Return the id of each name, or UNKNOWN. Like `measure`, for sixhop's own features."""
        ids = []
        for start in range(0, len(names), NAMES_AT_ONCE):
            texts = [*map(as_text, names[start : start + NAMES_AT_ONCE])]
            found = self._directory.matches(texts)
            ids += [found[text][0].id if len(found[text]) == 1 else UNKNOWN for text in texts]
        return np.array(ids, np.int64)

    def measure(
        self, starts: np.ndarray, goals: np.ndarray, via: Sequence[Name], rules: Rules
    ) -> np.ndarray:
        known, stops = (starts != UNKNOWN) & (goals != UNKNOWN), self.source.resolve(as_tuple(via))
        pairs = zip(starts[known].tolist(), goals[known].tolist(), strict=True)
        distances = np.full(len(starts), UNKNOWN, np.int32)
        routes = [[start, *stops, goal] for start, goal in pairs]
        distances[known] = batch.measure(self._source(rules), routes, rules)
        return distances

    def __len__(self) -> int:
        return self.info.nodes

    def __repr__(self) -> str:
        return f"<ShardedGraph {self.info.origin}: {len(self):,} nodes, {self.info.links:,} links>"

    def _source(self, rules: Rules, every_path: bool = False) -> ShardSource:
        link_set = self.info.link_set(rules.links)
        return ShardSource(
            self.dispatcher, self._directory, self._bans, self._manifest, link_set, not every_path
        )

    def _legs(
        self, stops: list[Any], rules: Rules, *, every_path: bool
    ) -> list[tuple[int, LinkList]]:
        return Explorer(self._source(rules, every_path))._legs(stops, rules, every_path=every_path)

    def _relate(self, stops: list[Any], rules: Rules) -> Path | None:
        return Explorer(self._source(rules))._relate(stops, rules)

    def _labels(self, names: list[Name]) -> dict[Name, str]:
        if not self._manifest.labelled:
            return {}
        matches = self._directory.resolve([*dict.fromkeys(names)])
        return {match.name: match.label for match in matches if match.label}
