"""Ask every shard which of its nodes the rules ban."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import nsmallest
from itertools import chain

import numpy as np

from sixhop.backends.file import REMEMBERED_RULES
from sixhop.cluster.directory import Directory
from sixhop.cluster.dispatch import Dispatcher
from sixhop.query.bans import Bans
from sixhop.query.rules import Rules
from sixhop.store.names import Name
from sixhop.store.origin import Origin


class ShardBans(Bans):
    def __init__(self, dispatcher: Dispatcher, directory: Directory, origin: Origin) -> None:
        super().__init__(origin)
        self._dispatcher, self._directory = dispatcher, directory
        self.ids = lru_cache(REMEMBERED_RULES)(self._ids)

    def _ids(self, rules: Rules, link_set: str) -> frozenset[int]:
        return frozenset(self.nodes(rules, link_set).tolist())

    def _exists(self, name: str) -> bool:
        return len(self._directory.matches([name])[name]) == 1

    def _named(self, names: Sequence[Name]) -> list[int]:
        return [match.id for match in self._directory.resolve(names)]

    def _matching(self, pattern: str, labels: bool = False) -> np.ndarray:
        return np.concatenate(self._dispatcher.ask_all("matching", pattern, labels))

    def _disambiguation_pages(self) -> np.ndarray:
        return np.concatenate(self._dispatcher.ask_all("disambiguation_pages"))

    def _hubs(self, link_set: str, count: int) -> list[int]:
        hubs = chain(*self._dispatcher.ask_all("hubs", link_set, count))
        return [id_ for _, id_ in nsmallest(count, ((-links, id_) for links, id_ in hubs))]
