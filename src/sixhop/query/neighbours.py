"""Around one node: what lies within some links of it, what it shares, and what it is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.typedefs import Name
from sixhop.base.words import counted
from sixhop.query.backend import Backend, labels_of
from sixhop.query.features import Feature
from sixhop.query.results import Cited, Result
from sixhop.query.rules import NO_RULES, Rules, whole_number
from sixhop.query.ties import Tie, tells_how, tie_between
from sixhop.store.origin import Origin

NEIGHBOURS_READ, NEIGHBOURS_SHOWN, TAGS_SHOWN = 50, 3, 5
MAX_DESCRIPTION_LENGTH = 200
TRY_NEAREST = (
    "--only-tag also bans the nodes between. `sixhop nearest` with --tag finds the closest that"
    " have a tag."
)


@dataclass(frozen=True)
class Neighbour:
    """`how` has its link with each node that the listing is around, if there is more to say."""

    name: Name
    label: str | None
    distance: int
    how: list[Tie] | None = None


@dataclass(frozen=True)
class Listing(Cited):
    """What `sixhop links` and `sixhop common` show: some of the nodes around those in `around`.

    `counts[n]` is the number of nodes n + 1 links away, and `count` their sum.
    """

    origin: Origin
    around: list[Name]
    count: int
    counts: list[int]
    nodes: list[Neighbour]
    labels: dict[Name, str]
    note: str | None = None


class Neighbourhood(Mapping[Name, int]):
    """A mapping from name to distance, nearest first. Names are read only as they are needed."""

    def __init__(
        self, levels: Sequence[np.ndarray], names_of: Callable[[np.ndarray], list[Name]]
    ) -> None:
        self._levels, self._names_of = levels, names_of

    @property
    def counts(self) -> list[int]:
        """How many nodes lie at each distance, from 1."""
        return [*map(len, self._levels)]

    def numbered(self) -> Iterator[tuple[int, int]]:
        for distance, level in enumerate(self._levels, 1):
            yield from ((node, distance) for node in np.sort(level).tolist())

    def shared_with(self, other: "Neighbourhood") -> "Neighbourhood":
        levels = zip(self._levels, other._levels, strict=False)
        return Neighbourhood(
            [np.intersect1d(*both, assume_unique=True) for both in levels], self._names_of
        )

    @cached_property
    def _distances(self) -> dict[Name, int]:
        distances = np.arange(1, len(self._levels) + 1).repeat(self.counts)
        return dict(zip(self, distances.tolist(), strict=True))

    def __getitem__(self, name: Name) -> int:
        return self._distances[name]

    def __iter__(self) -> Iterator[Name]:
        return chain.from_iterable(map(self._names_of, map(np.sort, self._levels)))

    def __len__(self) -> int:
        return sum(self.counts)

    def __repr__(self) -> str:
        return repr(self._distances)


def listing(
    backend: Backend,
    around: list[int],
    found: Neighbourhood,
    offset: int,
    limit: int | None,
    rules: Rules,
    incoming: bool,
) -> Listing:
    stop = None if limit is None else offset + whole_number(limit, "limit")
    page = range(len(found))[whole_number(offset, "offset") : stop]
    name, label = backend.name, backend.label
    tie = tie_between(backend, rules) if tells_how(backend, rules) else None

    def how(node: int) -> list[Tie] | None:
        return [tie(node, own) if incoming else tie(own, node) for own in around] if tie else None

    nodes = [
        Neighbour(name(node), label(node), distance, how(node) if distance == 1 else None)
        for node, distance in islice(found.numbered(), page.start, page.stop)
    ]
    note = TRY_NEAREST if rules.only_tags and len(around) == 1 and not found else None
    names, labels = [*map(name, around)], labels_of(backend, around)
    return Listing(backend.origin, names, len(found), found.counts, nodes, labels, note)


@dataclass(frozen=True)
class Details(Result):
    """What helps to tell a node from others. Only a graph file counts and names its links."""

    name: Name
    label: str | None
    description: str | None
    tags: list[str]
    links_out: int | None = None
    links_in: int | None = None
    neighbours: list[str] | None = None  # The best known, each by its label if it has one.

    def __str__(self) -> str:
        title = f"{self.label} [{self.name}]" if self.label else str(self.name)
        links = None if self.links_out is None else counted(self.links_out, "link")
        if self.neighbours:
            links = f"{links}, to {', '.join(self.neighbours)}"
        return f"{title}: {'; '.join(filter(None, [self.description, links]))}".rstrip(": ")


def tags_of(backend: Backend, node: int) -> list[str]:
    return [] if backend.lacks(Feature.TAGS) else backend.tags(node)


def description_of(backend: Backend, node: int) -> str | None:
    """Return the wiki's short description, else the opening sentence, else the tags."""
    text = backend.description(node)
    if not text and not backend.lacks(Feature.WHY):
        article = backend.pages.article(str(backend.name(node)))
        text = article.description or article.opening
    text = text or ", ".join(tags_of(backend, node)[:TAGS_SHOWN])
    return (
        f"{text[:MAX_DESCRIPTION_LENGTH]}…" if len(text) > MAX_DESCRIPTION_LENGTH else text or None
    )


def details_of(backend: Backend, node: int) -> Details:
    about = (
        backend.name(node),
        backend.label(node),
        description_of(backend, node),
        tags_of(backend, node),
    )
    if (links := backend.search(NO_RULES).links) is None:
        return Details(*about)
    outgoing, incoming = links.neighbours(FORWARD, [node]), links.degrees(BACKWARD, [node])
    # Namesakes often link to each other, which would tell none of them apart.
    shown = (
        backend.label(near) or str(backend.name(near))
        for near in outgoing[:NEIGHBOURS_READ].tolist()
    )
    names = [name for name in dict.fromkeys(shown) if name != about[1]][:NEIGHBOURS_SHOWN]
    return Details(*about, len(outgoing), int(incoming[0]), names)
