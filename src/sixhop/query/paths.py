"""One path, and all the shortest paths."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import overload

from sixhop.errors import InputError
from sixhop.query.dag import Dag
from sixhop.query.ranking import natural_routes
from sixhop.store.link_set import LinkSet
from sixhop.store.names import Name
from sixhop.store.origin import Origin


class Path(list[Name]):
    """The names along a path. `exact` says that no shorter one exists."""

    __slots__ = ("exact", "origin")

    def __init__(self, names: Iterable[Name], origin: Origin, exact: bool) -> None:
        self[:] = names
        self.origin, self.exact = origin, exact

    @property
    def distance(self) -> int:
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
        if self._slice is None:
            return self._total
        return self._slice.index(self._slice[-1]) + 1 if self._slice else 0

    @property
    def _indices(self) -> range:
        return range(self._total) if self._slice is None else self._slice

    @property
    def distance(self) -> int | None:
        return sum(leg.distance for leg in self.legs) if self.legs else None

    @property
    def exact(self) -> bool:
        return not self.origin.partial

    def natural(self) -> Iterator[Path]:
        """Yield the paths, those that a person would most likely take first."""
        if self.count != self._total:
            raise InputError("A slice cannot be ranked. Use itertools.islice(paths.natural(), n)")
        if self._links is None or not self.legs:
            return iter(self)  # Ranking needs the links of every page, and so a graph file.
        routes = natural_routes(self._links, self.legs)
        return (Path(map(self.name, route), self.origin, self.exact) for route in routes)

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return bool(self._indices)

    def __iter__(self) -> Iterator[Path]:
        return map(self._path, self._indices)

    @overload
    def __getitem__(self, index: int) -> Path: ...
    @overload
    def __getitem__(self, index: slice) -> "Paths": ...
    def __getitem__(self, index: int | slice) -> "Path | Paths":
        if isinstance(index, slice):
            return Paths(self.legs, self.name, self.origin, self._links, self._indices[index])
        if not -self.count <= index < self.count:
            raise IndexError(f"There is no path number {index} among {self.count}")
        return self._path(self._indices[index])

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

    def _path(self, index: int) -> Path:
        routes = []
        for leg in reversed(self.legs):
            index, within_leg = divmod(index, leg.count)
            routes.append(leg.route(within_leg))
        return Path(map(self.name, join(routes[::-1])), self.origin, self.exact)


def join(routes: Sequence[list[int]]) -> list[int]:
    """Chain routes of which each starts where the one before ends."""
    return routes[0] + [node for route in routes[1:] for node in route[1:]]
