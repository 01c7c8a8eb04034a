"""The compiled searches on one link set, safe to call from many threads."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sixhop.base import progress
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.threads import CORES, ordered_map
from sixhop.base.workers import DaskClient
from sixhop.kernels.jit import entry_point
from sixhop.kernels.search.all_paths_search import find_all_paths, new_dag_memory
from sixhop.kernels.search.batch_search import find_distances
from sixhop.kernels.search.either_way import are_joined
from sixhop.kernels.search.frontier import (
    BANNED,
    NO_PATH,
    UNSEEN,
    Workspace,
    keep_unbanned,
    mark_all,
    new_marks,
    new_workspace,
)
from sixhop.kernels.search.neighbourhood import find_levels
from sixhop.kernels.search.path_search import find_path
from sixhop.kernels.spans import indices
from sixhop.query.backend import End
from sixhop.query.bans import Listed
from sixhop.query.paths import Dag
from sixhop.query.replicas import map_on_replicas
from sixhop.query.rules import NO_LIMIT
from sixhop.store.links.link_set import NO_NODES, LinkSet

FIRST_DAG_LINKS = 1 << 20
NO_MARKS = np.empty(0, np.uint8)
PAIRS_PER_WORKER = 1 << 13
MIN_PAIRS_PER_TASK, MAX_PAIRS_PER_TASK, TASKS_PER_CORE = 64, 4096, 16


class Memory:
    """What one search at a time may scribble on. Only the marks depend on the rules."""

    def __init__(self, nodes: int) -> None:
        self.work = new_workspace(nodes)
        self.per_node = np.empty(nodes + 1, np.uint32)
        self.dag = new_dag_memory(nodes, FIRST_DAG_LINKS)
        self._queues = [queue.data for queue in self.work.queues]

    def start(self, side: int, end: End) -> int:
        """Put an end's nodes into a side's queue, and return how many they are."""
        if isinstance(end, int):
            self._queues[side][0] = end
            return 1
        self.work.queues[side, : np.size(end)] = end
        return np.size(end)


class _Groups(NamedTuple):
    """Pairs in groups that share their first node, searched from the given side."""

    side: int
    pairs: np.ndarray
    starts: np.ndarray
    distances: np.ndarray


class CompiledSearch:
    """Searches never pass through a node that is BANNED in `marks`, but may start or end at one.

    A search takes a memory out of `idle` and puts it back. If interrupted, it drops the dirty one.
    The searches of a graph share that list, so that many sets of rules cost little more than one.
    """

    def __init__(
        self,
        links: LinkSet,
        idle: list[Memory],
        marks: np.ndarray | None = None,
        limit: int = NO_LIMIT,
    ) -> None:
        self.links, self.marks, self.limit = links, marks, limit
        self._graph, self._idle = links.directions, idle
        self._workspaces: dict[Memory, Workspace] = {}

    @cached_property
    def banned(self) -> np.ndarray:
        if self.marks is None:
            return NO_NODES
        return np.flatnonzero(
            np.unpackbits(self.marks, bitorder="little")[: 2 * self.links.nodes : 2]
        )

    @cached_property
    def ban_marks(self) -> np.ndarray:
        """The marks for a kernel that only reads them. They are empty if nothing is banned."""
        return NO_MARKS if self.marks is None else self.marks

    def sparing(self, nodes: Sequence[int]) -> "CompiledSearch":
        """Return a search that may pass through these nodes, even if they are banned."""
        spared = np.array(nodes, np.int64)
        if self.marks is None or not self.bans(spared).any():
            return self
        mark_all(marks := self.marks.copy(), spared, UNSEEN)
        return CompiledSearch(self.links, self._idle, marks, self.limit)

    def _take_memory(self) -> tuple[Memory, Workspace]:
        try:
            memory = self._idle.pop()
        except IndexError:
            memory = Memory(self.links.nodes)
        return memory, self._workspaces.get(memory) or self._add_workspace(memory)

    def _add_workspace(self, memory: Memory) -> Workspace:
        work = memory.work if self.marks is None else memory.work._replace(marks=self.marks.copy())
        return self._workspaces.setdefault(memory, work)

    @cached_property
    def _find_path(self) -> Callable[..., int]:
        example = Memory(0)
        return entry_point(find_path, self._graph, example.work, 0, 0, 0, example.per_node)

    @cached_property
    def _find_all_paths(self) -> Callable[..., tuple[int, int, float]]:
        example = Memory(0)
        return entry_point(find_all_paths, self._graph, example.work, 0, 0, 0, example.dag)

    def route(self, source: End, target: End, spent: int = 0) -> list[int] | None:
        memory, work = self._take_memory()
        sources, targets = memory.start(FORWARD, source), memory.start(BACKWARD, target)
        distance = self._find_path(
            self._graph, work, sources, targets, self.limit - spent, memory.per_node
        )
        route = memory.per_node[: distance + 1].tolist()
        self._idle.append(memory)
        return route or None

    def route_around(self, source: End, target: End, closed: Sequence[int]) -> list[int] | None:
        (memory, work), nodes = self._take_memory(), np.array(closed, np.int64)
        nodes = nodes if self.marks is None else nodes[~self.bans(nodes)]
        mark_all(work.marks, nodes, BANNED)
        sources, targets = memory.start(FORWARD, source), memory.start(BACKWARD, target)
        distance = self._find_path(self._graph, work, sources, targets, self.limit, memory.per_node)
        mark_all(work.marks, nodes, UNSEEN)
        route = memory.per_node[: distance + 1].tolist()
        self._idle.append(memory)
        return route or None

    def routes(self, source: int, targets: Sequence[int]) -> list[list[int] | None]:
        return [self.route(source, target) for target in targets]

    @cached_property
    def _find_levels(self) -> Callable[..., int]:
        return entry_point(find_levels, self._graph[FORWARD], Memory(0).work, 0, 0)

    def levels(self, side: int, node: int, depth: int) -> list[np.ndarray]:
        memory, work = self._take_memory()
        depth = self._find_levels(self._graph[side], work, node, min(depth, self.limit))
        starts = work.level_starts[FORWARD, 1 : depth + 2].tolist()
        found = work.queues[FORWARD, : starts[-1]].copy()
        self._idle.append(memory)
        return [found[start:end] for start, end in pairwise(starts) if start < end]

    def joins_somehow(self, source: int, target: int) -> bool:
        if not self.links.file.info.directed:
            return self.route(source, target) is not None
        memory, work = self._take_memory()
        is_joined = are_joined(self._graph, work, source, target)
        self._idle.append(memory)
        return is_joined

    def bans(self, nodes: np.ndarray) -> np.ndarray:
        if self.marks is None:
            return np.zeros(len(nodes), bool)
        return self.marks[nodes >> 2] >> 2 * (nodes & 3) & BANNED != 0

    def neighbours(self, side: int, node: int) -> list[int]:
        nodes = self.links.neighbours(side, [node])
        return nodes[~self.bans(nodes)].tolist()

    def confirm(self, side: int, links: Iterable[tuple[int, int]]) -> bool:
        return True

    def detour(self, route: list[int], fork: int, avoided: list[int]) -> list[int] | None:
        """Return a shortest route that leaves `route` at position `fork`, for no avoided node."""
        closed = [*avoided, route[max(fork - 1, 0)]]
        seeds = np.setdiff1d(self.links.neighbours(FORWARD, [route[fork]]), closed, True)
        # Going on without seeds would cost the length of the route, at each link of a chain.
        if not len(seeds) or fork >= self.limit:
            return None
        start, target = route[: fork + 1], route[-1]
        if target in seeds:
            return [*start, target]
        (memory, work), behind = self._take_memory(), np.array(start)
        mark_all(work.marks, behind, BANNED)
        sources = memory.start(FORWARD, seeds[: keep_unbanned(work.marks, seeds)])
        targets, limit = memory.start(BACKWARD, target), self.limit - fork - 1
        distance = self._find_path(self._graph, work, sources, targets, limit, memory.per_node)
        mark_all(work.marks, behind[int(self.bans(behind[:1])[0]) :], UNSEEN)
        rest = memory.per_node[: distance + 1].tolist()
        self._idle.append(memory)
        return start + rest if rest else None

    def dag(self, source: int, target: int, spent: int = 0) -> Dag | None:
        memory, work = self._take_memory()
        while True:
            distance, size, paths = self._find_all_paths(
                self._graph, work, source, target, self.limit - spent, memory.dag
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
            work = partial(_distances_on_worker, self.marks, self.limit)
            return np.concatenate([*map_on_replicas(client, self.links, work, tasks)])
        distances = np.empty(len(sources), np.int32)
        if len(sources) <= MIN_PAIRS_PER_TASK:  # Sorting and threads would take longer.
            side = BACKWARD if len(targets) and targets[0] == targets[-1] else FORWARD
            pairs = np.empty((len(sources), 2), np.int64)
            pairs[:, side], pairs[:, 1 - side] = sources, targets
            self._solve(groups := self._group(side, pairs))
            return groups.distances
        # Each pair joins the larger of its two groups: those with its source, or with its target.
        by_target = _group_sizes(targets) > _group_sizes(sources)
        with progress.task("Searching", len(sources)) as advance:
            for side, rows, columns in (
                (FORWARD, np.flatnonzero(~by_target), (sources, targets)),
                (BACKWARD, np.flatnonzero(by_target), (targets, sources)),
            ):
                rows = rows[np.argsort(columns[0][rows], kind="stable")]
                groups = self._group(side, np.column_stack(columns).astype(np.int64)[rows])
                for done in ordered_map(self._solve, _split(groups), CORES):
                    advance(done)
                distances[rows] = groups.distances
        return distances

    def _group(self, side: int, pairs: np.ndarray) -> _Groups:
        alone = self.bans(pairs[:, 1])
        opens = np.ones(len(pairs) + 1, bool)
        opens[1:-1] = (pairs[1:, 0] != pairs[:-1, 0]) | alone[1:] | alone[:-1]
        return _Groups(side, pairs, np.flatnonzero(opens), np.empty(len(pairs), np.int32))

    @cached_property
    def _find_distances(self) -> Callable[..., None]:
        example, pairs, found = Memory(0), np.empty((0, 2), np.int64), np.empty(0, np.int32)
        return entry_point(
            find_distances, self._graph, example.work, pairs, NO_NODES, 0, example.per_node, found
        )

    def _solve(self, groups: _Groups) -> int:
        side, pairs, starts, distances = groups
        graph, (memory, work) = (self._graph[side], self._graph[1 - side]), self._take_memory()
        self._find_distances(graph, work, pairs, starts, self.limit, memory.per_node, distances)
        self._idle.append(memory)
        return int(starts[-1] - starts[0])


def marks_of(selections: Iterable[Listed], nodes: int) -> np.ndarray:
    """Return the marks of a search that is banned from all the selected nodes."""
    marks = new_marks(nodes)
    for listed, but in selections:
        if but:
            mark_all(others := ~new_marks(nodes), indices(listed), UNSEEN)
            marks |= others
        else:
            mark_all(marks, indices(listed), BANNED)
    return marks


def _distances_on_worker(
    marks: np.ndarray | None, limit: int, links: LinkSet, pairs: np.ndarray
) -> np.ndarray:
    return CompiledSearch(links, [], marks, limit).distances(pairs[0], pairs[1])


def _group_sizes(nodes: np.ndarray) -> np.ndarray:
    _, group, sizes = np.unique(nodes, return_inverse=True, return_counts=True)
    return sizes[group]


def _split(groups: _Groups) -> list[_Groups]:
    """Cut between groups, into tasks short enough to balance the cores and to let Ctrl-C in."""
    total = len(groups.pairs)
    size = np.clip(total // (CORES * TASKS_PER_CORE), MIN_PAIRS_PER_TASK, MAX_PAIRS_PER_TASK)
    cuts = np.unique(np.searchsorted(groups.starts, [*range(0, total, size), total]))
    return [groups._replace(starts=groups.starts[a : b + 1]) for a, b in pairwise(cuts)]
