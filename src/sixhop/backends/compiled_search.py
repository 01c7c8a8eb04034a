"""The compiled searches on one link set, safe to call from many threads."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sixhop import progress
from sixhop.kernels.jit import entry_point
from sixhop.kernels.search.all_paths_search import find_all_paths, new_dag_memory
from sixhop.kernels.search.batch_search import find_distances
from sixhop.kernels.search.frontier import (
    BANNED,
    NO_PATH,
    UNSEEN,
    Workspace,
    mark_all,
    new_workspace,
)
from sixhop.kernels.search.links import BACKWARD, FORWARD
from sixhop.kernels.search.path_search import find_path, find_path_from_any
from sixhop.query.paths import Dag
from sixhop.query.replicas import map_on_replicas
from sixhop.store.link_set import NO_NODES, LinkSet
from sixhop.tasks import DaskClient
from sixhop.threads import CORES, ordered_map

FIRST_DAG_LINKS = 1 << 20
PAIRS_PER_WORKER = 1 << 13
MIN_PAIRS_PER_TASK, MAX_PAIRS_PER_TASK, TASKS_PER_CORE = 64, 4096, 16


class Memory:
    """What one search at a time may scribble on. Only the marks depend on the rules."""

    def __init__(self, nodes: int) -> None:
        self.work = new_workspace(nodes)
        self.per_node = np.empty(nodes + 1, np.uint32)
        self.dag = new_dag_memory(nodes, FIRST_DAG_LINKS)


class _Groups(NamedTuple):
    """Pairs in groups that share their first node, searched from the given side."""

    side: int
    pairs: np.ndarray
    starts: np.ndarray
    distances: np.ndarray


class CompiledSearch:
    """Searches never pass through a node of the sorted `banned`, but may start or end at one.

    A search takes a memory out of `idle` and puts it back. If interrupted, it drops the dirty one.
    The searches of a graph share that list, so that many sets of rules cost little more than one.
    """

    def __init__(self, links: LinkSet, idle: list[Memory], banned: np.ndarray = NO_NODES) -> None:
        self.links, self.banned = links, banned
        self._graph, self._idle = links.directions, idle
        self._workspaces: dict[Memory, Workspace] = {}

    def _take_memory(self) -> tuple[Memory, Workspace]:
        try:
            memory = self._idle.pop()
        except IndexError:
            memory = Memory(self.links.nodes)
        return memory, self._workspaces.get(memory) or self._add_workspace(memory)

    def _add_workspace(self, memory: Memory) -> Workspace:
        marks = np.zeros(len(memory.work.marks), np.uint8)
        if len(self.banned):
            mark_all(marks, self.banned, BANNED)
        return self._workspaces.setdefault(memory, memory.work._replace(marks=marks))

    @cached_property
    def _find_path(self) -> Callable[..., int]:
        example = Memory(0)
        return entry_point(find_path, self._graph, example.work, 0, 0, example.per_node)

    @cached_property
    def _find_all_paths(self) -> Callable[..., tuple[int, int, float]]:
        example = Memory(0)
        return entry_point(find_all_paths, self._graph, example.work, 0, 0, example.dag)

    def route(self, source: int, target: int) -> list[int] | None:
        memory, work = self._take_memory()
        distance = self._find_path(self._graph, work, source, target, memory.per_node)
        route = memory.per_node[: distance + 1].tolist()
        self._idle.append(memory)
        return route or None

    def bans(self, nodes: np.ndarray) -> np.ndarray:
        return self.banned.searchsorted(nodes, "right") > self.banned.searchsorted(nodes)

    def neighbours(self, side: int, node: int) -> list[int]:
        nodes = self.links.neighbours(side, [node])
        return (nodes[~self.bans(nodes)] if len(self.banned) else nodes).tolist()

    def confirm(self, side: int, links: Iterable[tuple[int, int]]) -> bool:
        return True

    def detour(self, route: list[int], fork: int, avoided: list[int]) -> list[int] | None:
        """Return a shortest route that leaves `route` at position `fork`, for no avoided node."""
        closed = [*avoided, route[max(fork - 1, 0)]]
        seeds = np.setdiff1d(self.links.neighbours(FORWARD, [route[fork]]), closed, True)
        if not len(seeds):  # Going on would cost the length of the route, at each link of a chain.
            return None
        start, target = route[: fork + 1], route[-1]
        if target in seeds:
            return [*start, target]
        (memory, work), behind = self._take_memory(), np.array(start)
        mark_all(work.marks, behind, BANNED)
        distance = find_path_from_any(self._graph, work, seeds, target, memory.per_node)
        mark_all(work.marks, behind[int(self.bans(behind[:1])[0]) :], UNSEEN)
        rest = memory.per_node[: distance + 1].tolist()
        self._idle.append(memory)
        return start + rest if rest else None

    def dag(self, source: int, target: int) -> Dag | None:
        memory, work = self._take_memory()
        while True:
            distance, size, paths = self._find_all_paths(
                self._graph, work, source, target, memory.dag
            )
            if size < len(memory.dag.links):
                break
            memory.dag = new_dag_memory(self.links.nodes, 8 * size)
        links = memory.dag.links[:size].copy()
        self._idle.append(memory)
        if distance != NO_PATH and not paths:
            raise self.links.file.container.damaged("its outgoing and incoming links disagree")
        return None if distance == NO_PATH else Dag(source, target, distance, links, paths)

    def distances(
        self, sources: np.ndarray, targets: np.ndarray, client: DaskClient = None
    ) -> np.ndarray:
        """Return each pair's distance or NO_PATH, using all cores, or the workers of a cluster."""
        if client:
            tasks = np.array_split(
                np.stack((sources, targets)), len(sources) // PAIRS_PER_WORKER + 1, 1
            )
            work = partial(_distances_on_worker, self.banned)
            return np.concatenate([*map_on_replicas(client, self.links, work, tasks)])
        distances = np.empty(len(sources), np.int32)
        # Each pair joins the larger of its two groups: those with its source, or with its target.
        by_target = _group_sizes(targets) > _group_sizes(sources)
        with progress.task("Searching", len(sources)) as advance:
            for side, rows, pairs in (
                (FORWARD, np.flatnonzero(~by_target), (sources, targets)),
                (BACKWARD, np.flatnonzero(by_target), (targets, sources)),
            ):
                rows = rows[np.argsort(pairs[0][rows], kind="stable")]
                groups = self._group(side, np.column_stack(pairs).astype(np.int64)[rows])
                for done in ordered_map(self._solve, _split(groups), CORES):
                    advance(done)
                distances[rows] = groups.distances
        return distances

    def _group(self, side: int, pairs: np.ndarray) -> _Groups:
        alone = np.isin(pairs[:, 1], self.banned)
        opens = np.ones(len(pairs) + 1, bool)
        opens[1:-1] = (pairs[1:, 0] != pairs[:-1, 0]) | alone[1:] | alone[:-1]
        return _Groups(side, pairs, np.flatnonzero(opens), np.empty(len(pairs), np.int32))

    def _solve(self, groups: _Groups) -> int:
        side, pairs, starts, distances = groups
        graph, (memory, work) = (self._graph[side], self._graph[1 - side]), self._take_memory()
        find_distances(graph, work, pairs, starts, memory.per_node, distances)
        self._idle.append(memory)
        return int(starts[-1] - starts[0])


def _distances_on_worker(banned: np.ndarray, links: LinkSet, pairs: np.ndarray) -> np.ndarray:
    return CompiledSearch(links, [], banned).distances(pairs[0], pairs[1])


def _group_sizes(nodes: np.ndarray) -> np.ndarray:
    _, group, sizes = np.unique(nodes, return_inverse=True, return_counts=True)
    return sizes[group]


def _split(groups: _Groups) -> list[_Groups]:
    """Cut between groups, into tasks short enough to balance the cores and to let Ctrl-C in."""
    total = len(groups.pairs)
    size = np.clip(total // (CORES * TASKS_PER_CORE), MIN_PAIRS_PER_TASK, MAX_PAIRS_PER_TASK)
    cuts = np.unique(np.searchsorted(groups.starts, [*range(0, total, size), total]))
    return [groups._replace(starts=groups.starts[a : b + 1]) for a, b in pairwise(cuts)]
