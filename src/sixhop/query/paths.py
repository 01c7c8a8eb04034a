"""One path, and all the shortest paths."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import accumulate
from typing import overload

import numpy as np

from sixhop.base.errors import BudgetError, InputError
from sixhop.base.typedefs import Name
from sixhop.kernels.search.all_paths_search import count_ways
from sixhop.query.ranking import natural_routes
from sixhop.store.links.link_set import LinkSet
from sixhop.store.origin import Origin

LARGEST_EXACT_FLOAT = 2**53


class Dag:
    """`links` has a row of tail and head for each link, layer by layer from the source."""

    def __init__(
        self, source: int, target: int, distance: int, links: np.ndarray, estimate: float
    ) -> None:
        self.source, self.target, self.distance, self.links = source, target, distance, links
        self.count = int(estimate) if estimate < LARGEST_EXACT_FLOAT else self.ways[source]

    @cached_property
    def ways(self) -> dict[int, int]:
        """For each node, the number of paths from it to the target."""
        ways: dict[int, int] = defaultdict(int)
        count_ways(self.links.tolist(), self.target, ways)
        return ways

    @cached_property
    def _branches(self) -> dict[int, tuple[list[int], list[int]]]:
        """For each node: its successors, and how many paths leave through earlier ones."""
        successors = defaultdict(list)
        for tail, head in sorted(self.links.tolist()):
            successors[tail].append(head)
        return {
            tail: (heads, [0, *accumulate(self.ways[head] for head in heads)])
            for tail, heads in successors.items()
        }

    def route(self, index: int) -> list[int]:
        """Return the nodes of path number `index`, without visiting the paths before it."""
        route = [self.source]
        for _ in range(self.distance):
            heads, earlier = self._branches[route[-1]]
            branch = bisect_right(earlier, index) - 1
            index -= earlier[branch]
            route.append(heads[branch])
        return route


class UnfinishedError(BudgetError):
    """The budget ended after some paths were found. `legs` has those."""

    legs: Sequence[Dag] = ()


class Path(list[Name]):
    """The names along a path. `exact` says that no shorter one exists.

    Under a cost or a strength, `cost` is the path's total, and `exact` says that none is cheaper.
    """

    __slots__ = ("cost", "exact", "origin")

    def __init__(
        self, names: Iterable[Name], origin: Origin, exact: bool, cost: float | None = None
    ) -> None:
        self[:] = names
        self.origin, self.exact, self.cost = origin, exact, cost

    @property
    def distance(self) -> int:
        """The number of links."""
        return len(self) - 1


class Paths:
    """All shortest paths between two nodes. A path is worked out only when it is asked for.

    Iterate, index or slice. `count` may be too large for `len`.
    """

    def __init__(
        self,
        legs: Sequence[Dag],
        name: Callable[[int], Name],
        origin: Origin,
        links: LinkSet | None,
        indices: range | None = None,
    ) -> None:
        """`legs` join the start, any required stops and the goal. With no path there are none."""
        self.legs, self.name, self.origin, self._links = legs, name, origin, links
        self._slice, self._total = indices, 1 if legs else 0
        for leg in legs:
            self._total *= leg.count

    @property
    def count(self) -> int:
        """The exact number of paths."""
        if self._slice is None:
            return self._total
        return self._slice.index(self._slice[-1]) + 1 if self._slice else 0

    @property
    def _indices(self) -> range:
        return range(self._total) if self._slice is None else self._slice

    @property
    def distance(self) -> int | None:
        """The number of links on each path, or None if there is no path."""
        return sum([leg.distance for leg in self.legs]) if self.legs else None

    @property
    def exact(self) -> bool:
        """Whether the graph has all its pages, so that no shorter path exists."""
        return not self.origin.partial

    def natural(self) -> Iterator[Path]:
        """Yield the paths, those that a person would most likely take first."""
        if self.count != self._total:
            raise InputError("A slice cannot be ranked. Use itertools.islice(paths.natural(), n)")
        return map(self._named, self.natural_routes())

    def natural_routes(self) -> Iterator[list[int]]:
        if self._links is None or not self.legs:  # Ranking needs the links of every page.
            return map(self._route, self._indices)
        return natural_routes(self._links, self.legs)

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return bool(self._indices)

    def __iter__(self) -> Iterator[Path]:
        return map(self._named, map(self._route, self._indices))

    @overload
    def __getitem__(self, index: int) -> Path: ...
    @overload
    def __getitem__(self, index: slice) -> "Paths": ...
    def __getitem__(self, index: int | slice) -> "Path | Paths":
        if isinstance(index, slice):
            return Paths(self.legs, self.name, self.origin, self._links, self._indices[index])
        if not -self.count <= index < self.count:
            raise IndexError(f"There is no path number {index} among {self.count}")
        return self._named(self._route(self._indices[index]))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Paths | list):
            return NotImplemented
        count = other.count if isinstance(other, Paths) else len(other)
        return self.count == count and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        return (
            f"<{Decimal(self.count):,.15g} paths of length {self.distance}>"
            if self
            else "<no paths>"
        )

    def _named(self, route: list[int]) -> Path:
        return Path(map(self.name, route), self.origin, self.exact)

    def _route(self, index: int) -> list[int]:
        routes = []
        for leg in reversed(self.legs):
            index, within_leg = divmod(index, leg.count)
            routes.append(leg.route(within_leg))
        return join(routes[::-1])


def join(routes: Sequence[list[int]]) -> list[int]:
    """Chain routes of which each starts where the one before ends."""
    return routes[0] + [node for route in routes[1:] for node in route[1:]]
