"""A user's functions as a backend. A node is whatever they take and give."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from sixhop.backends.link_backend import OF_FILES, Leg, LinkBackend, LinkSearch, NameSelector
from sixhop.backends.link_source import Group, LinkSource, Replies, Reply, Restrictions
from sixhop.base import budget
from sixhop.base.errors import InputError
from sixhop.base.typedefs import Name
from sixhop.query.backend import Search
from sixhop.query.features import Feature, require
from sixhop.query.rules import Rules
from sixhop.store.origin import Kind, Origin

Function = Callable[[Any], object]
# Applies a function to each argument, perhaps many at once, and yields the results in order.
Mapper = Callable[[Function, Iterable[object]], Iterator[object]]

LACKING = OF_FILES | {
    *(Feature.WHY, Feature.FIRST_LINK, Feature.RANDOM, Feature.SUGGEST),
    *(Feature.TEXT_LINKS, Feature.HUBS, Feature.DISAMBIGUATION, Feature.TAGS),
}


class FunctionBackend(LinkBackend[Name]):
    def __init__(self, source: "FunctionSource", meter: budget.Meter) -> None:
        super().__init__(Origin(source.name, kind=Kind.FUNCTION), meter)
        self._source = source
        self._selector = NameSelector(self, lambda _name: False, _either_type)
        self.lacking = LACKING if source.has_incoming else LACKING | {Feature.INCOMING}

    def nodes_named(self, names: Sequence[Name]) -> list[Name]:
        self._source.asked.update(dict.fromkeys(names))
        return [*names]

    def describe(self, nodes: Sequence[Name]) -> list[tuple[Name, str | None]]:
        return [(node, None) for node in nodes]

    def search(self, rules: Rules, stops: Sequence[int] = ()) -> Search:
        if self.link_set(rules.links) == "text":
            require(self, Feature.TEXT_LINKS)
        bans = self._selector.selections(rules)
        self._source.lookalikes = _lookalikes([*self._source.asked])
        return _FunctionSearch(
            self._source,
            self,
            Restrictions([*bans], limit=rules.limit, any_direction=rules.any_direction),
            stops,
        )


class _FunctionSearch(LinkSearch[Name]):
    _source: "FunctionSource"

    def routes(self, source: int, targets: Sequence[int]) -> list[list[int] | None]:
        routes = super().routes(source, targets)
        if None in routes:
            self._source.check_types()
        return routes

    def _shortest(
        self, starts: list[Name], goals: list[Name], limit: int, *, every_path: bool
    ) -> Leg[Name] | None:
        if (leg := super()._shortest(starts, goals, limit, every_path=every_path)) is None:
            self._source.check_types()
        return leg


@dataclass
class FunctionSource(LinkSource[Name]):
    """A function takes one name or, with a `batch_size`, a list of names."""

    functions: Sequence[Function]  # For outgoing links and, if there are two, incoming ones.
    batch_size: int | None
    mapper: Mapper
    asked: dict[Name, None] = field(default_factory=dict)  # The names in the question.
    lookalikes: dict[Name, Name] = field(default_factory=dict)  # Those, by their other type.
    mistaken: tuple[Name, Name] | None = None  # A lookalike that a function gave, and its name.

    def __post_init__(self) -> None:
        self.name: str = getattr(self.functions[0], "__name__", "a function")
        self.has_incoming = len(self.functions) > 1
        # Nobody is fetched twice. Mutual links are the same on both sides.
        outgoing: dict[Name, Sequence[Name]] = {}
        self._fetched = outgoing, outgoing if self.functions[0] is self.functions[-1] else {}

    def check_types(self) -> None:
        if self.mistaken:
            given, asked = self.mistaken
            raise InputError(f"{self.name} gives {given!r}, not {asked!r}. Use one type of name")

    def cost(self, side: int, nodes: Sequence[Name]) -> float:
        return len(nodes) - len(self._fetched[side].keys() & nodes)

    def links(self, side: int, nodes: Sequence[Name]) -> Replies[Name]:
        size, meter = self.batch_size or 1, budget.current()
        fetched = self._fetched[side]
        if known := [(node, fetched[node]) for node in nodes if node in fetched]:
            nodes = [node for node in nodes if node not in fetched]
            yield Reply(known, 0, len(known))
        batches = [list(nodes[start : start + size]) for start in range(0, len(nodes), size)]

        def arguments() -> Iterator[object]:
            for batch in batches:
                meter.spend()
                yield batch if self.batch_size else batch[0]

        with closing(_generated(self.mapper(self.functions[side], arguments()))) as results:
            for batch, result in zip(batches, results, strict=True):
                groups = self._groups(batch, result if self.batch_size else [result])
                fetched.update(groups)
                yield Reply(groups, len(batch), len(batch))

    def _groups(self, batch: list[Name], result: object) -> list[Group[Name]]:
        if isinstance(result, Mapping):
            if strays := result.keys() - set(batch):
                raise InputError(
                    f"{self.name} returned {strays.pop()!r}, which it was not asked about"
                )
            lists = [result.get(node, ()) for node in batch]
        else:
            lists = list(result) if isinstance(result, Iterable) else []
        if len(lists) != len(batch):
            raise InputError(
                f"{self.name} must return a dict, or a list of links for each name in order"
            )
        return [(node, self._names(node, links)) for node, links in zip(batch, lists, strict=True)]

    def _names(self, node: Name, links: object) -> list[Name]:
        if isinstance(links, str | bytes) or not isinstance(links, Iterable):
            raise InputError(f"{self.name} must return a list of names for {node!r}, not {links!r}")
        # A set's order changes from run to run, and with it the path that is found.
        names = sorted(links, key=repr) if isinstance(links, set | frozenset) else list(links)
        if names and isinstance(node, str | int) and _is_row(names[0]):
            raise InputError(f"{self.name} returned rows like {names[0]!r}. Return just the names")
        for name in self.lookalikes.keys() & names:
            self.mistaken = name, self.lookalikes[name]
        return names


def _is_row(name: object) -> bool:
    return not isinstance(name, str | bytes) and isinstance(name, Sequence | Mapping)


def _lookalikes(names: Sequence[Name]) -> dict[Name, Name]:
    """
    >>> _lookalikes([7, "008"])
    {'7': 7}
    """
    by_text = {str(name): name for name in names if isinstance(name, str | int)}
    others = set(_either_type([*by_text])).difference(names)
    return {other: by_text[str(other)] for other in others if str(other) in by_text}


def _either_type(names: Sequence[Name]) -> list[Name]:
    """As in a graph file, 7 and "7" are one name."""
    texts = [*map(str, names)]
    return [*texts, *(int(text) for text in texts if text.removeprefix("-").isdecimal())]


def _generated(results: Iterator[object]) -> Generator[object, None, None]:
    """Closing this closes `results` too, if that is a generator."""
    yield from results
