"""A user's functions as a link source."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from sixhop import budget
from sixhop.backends.link_source import Banned, Group, LinkSource, Replies, Reply
from sixhop.backends.name_bans import banned_by_name
from sixhop.errors import InputError
from sixhop.mediawiki.kinds import DISAMBIGUATION
from sixhop.query.rules import Rules
from sixhop.store.origin import Origin

Function = Callable[[Any], Any]
# Applies a function to each argument, perhaps many at once, and yields the results in order.
Mapper = Callable[[Function, Iterable[Any]], Iterator[Any]]


@dataclass
class FunctionSource(LinkSource):
    """A function takes one name or, with a `batch_size`, a list of names."""

    functions: Sequence[Function]  # For outgoing links and, if there are two, incoming ones.
    batch_size: int | None
    mapper: Mapper
    lookalikes: dict[Any, Any]  # The stops, by the other forms in which a function might give them.
    mistaken: tuple[Any, Any] | None = None  # One that it gave, and the stop.

    def __post_init__(self) -> None:
        self.origin = Origin(getattr(self.functions[0], "__name__", "a function"))
        self.has_incoming = len(self.functions) > 1

    def links(self, side: int, nodes: Sequence[Any]) -> Replies:
        size, meter = self.batch_size or 1, budget.current()
        batches = [list(nodes[start : start + size]) for start in range(0, len(nodes), size)]

        def arguments() -> Iterator[Any]:
            for batch in batches:
                meter.spend()
                yield batch if self.batch_size else batch[0]

        with closing(_generated(self.mapper(self.functions[side], arguments()))) as results:
            for batch, result in zip(batches, results, strict=True):
                groups = self._groups(batch, result if self.batch_size else [result])
                yield Reply(groups, len(batch), len(batch))

    def banned(self, rules: Rules) -> Banned | None:
        if rules.links or DISAMBIGUATION in rules.no:
            raise InputError("A function has no link sets and no disambiguation pages")
        return banned_by_name(rules, None, _either_type, lambda _name: False)

    def _groups(self, batch: list[Any], result: Any) -> list[Group]:
        if isinstance(result, Mapping):
            if strays := result.keys() - set(batch):
                raise InputError(
                    f"{self.origin.name} returned {strays.pop()!r}, which it was not asked about"
                )
            lists = [result.get(node, ()) for node in batch]
        else:
            lists = list(result) if isinstance(result, Iterable) else []
        if len(lists) != len(batch):
            raise InputError(
                f"{self.origin.name} must return a dict, or a list of links for each name in order"
            )
        return [(node, self._names(node, links)) for node, links in zip(batch, lists, strict=True)]

    def _names(self, node: Any, links: Any) -> list[Any]:
        if isinstance(links, str | bytes) or not isinstance(links, Iterable):
            raise InputError(
                f"{self.origin.name} must return a list of names for {node!r}, not {links!r}"
            )
        # A set's order changes from run to run, and with it the path that is found.
        names = sorted(links, key=repr) if isinstance(links, set | frozenset) else list(links)
        if names and isinstance(node, str | int) and _is_row_of_one(names[0]):
            raise InputError(
                f"{self.origin.name} returned rows like {names[0]!r}. Return the names in them"
            )
        for name in self.lookalikes.keys() & names:
            self.mistaken = name, self.lookalikes[name]
        return names


def _is_row_of_one(name: Any) -> bool:
    return not isinstance(name, str | bytes) and isinstance(name, Sequence) and len(name) == 1


def lookalikes_of(stops: Sequence[Any]) -> dict[Any, Any]:
    """
    >>> lookalikes_of([7, "008"])
    {'7': 7}
    """
    forms = (
        (form, stop)
        for stop in stops
        if isinstance(stop, str | int)
        for form in _either_type([stop])
    )
    return {form: stop for form, stop in forms if form not in stops and str(form) == str(stop)}


def _either_type(names: Sequence[Any]) -> list[Any]:
    """As in a graph file, 7 and "7" are one name."""
    texts = [*map(str, names)]
    return [*texts, *(int(text) for text in texts if text.removeprefix("-").isdecimal())]


def _generated(results: Iterator[Any]) -> Any:
    """Closing this closes `results` too, if that is a generator."""
    yield from results
