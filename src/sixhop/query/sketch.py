"""The links that a result holds, in one form for its picture, its table and its page."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from sixhop.base.typedefs import Json, Name
from sixhop.base.words import cost_text
from sixhop.query.paths import Path
from sixhop.query.ties import Tie
from sixhop.query.why import Hop


@dataclass(frozen=True)
class Step:
    """A link as it was followed, with its sentence if that was asked for."""

    tie: Tie
    hop: Hop | None = None

    @property
    def ends(self) -> tuple[Name, Name]:
        """The ends in the link's own direction."""
        ends = self.tie.source, self.tie.target
        return ends[::-1] if self.tie.direction == "backward" else ends

    @property
    def link(self) -> Collection[Name]:
        """What is equal for one link, whichever way it was followed."""
        return frozenset(self.ends) if self.tie.direction == "both" else self.ends

    @property
    def text(self) -> str:
        """The link's values, and its cost unless that is one of them."""
        text, cost = self.tie.text, self.tie.cost
        if cost is None or any(part.endswith(f" {cost:.15g}") for part in text.split(", ")):
            return text
        return f"{text}, cost {cost_text(cost)}"

    @property
    def values(self) -> Json:
        """The values on which all the link's rows agree."""
        if not (rows := self.tie.rows) or len(rows) != self.tie.count:
            return {}
        firsts = rows[0].values.items()
        return {key: v for key, v in firsts if all(row.values.get(key) == v for row in rows)}


@dataclass(frozen=True)
class Walk:
    """A path, or one link of a tree."""

    names: Sequence[Name]
    how: Sequence[Tie] | None = None
    why: Sequence[Hop] | None = None
    cost: float | None = None

    def both_ways(self) -> "Walk":
        """Rows know best which way their link runs."""
        if self.how and self.how[0].count is not None:
            return self
        return replace(self, how=[Tie(*link, "both") for link in pairwise(self.names)])

    def steps(self) -> Iterator[Step]:
        for place, link in enumerate(pairwise(self.names)):
            tie = self.how[place] if self.how else Tie(*link, "forward")
            yield Step(tie, self.why[place] if self.why else None)


def walks_of(
    paths: Sequence[Path], how: Sequence[list[Tie]] | None, why: Sequence[list[Hop]] | None
) -> list[Walk]:
    return [
        Walk(path, how[place] if how else None, why[place] if why else None, path.cost)
        for place, path in enumerate(paths)
    ]


@dataclass(frozen=True)
class Sketch:
    """`walks` are paths between two nodes, or with a `root` the branches of a tree.

    The nodes that are `marked` were asked for, or found. There are `total` paths, if that is known.
    """

    title: str
    walks: Sequence[Walk]
    marked: Collection[Name]
    notes: Sequence[str]
    labels: Mapping[Name, str] = field(default_factory=dict)
    root: Name | None = None
    total: int | None = None

    def shown(self, name: Name) -> str:
        return self.labels.get(name) or str(name)

    def names(self) -> list[Name]:
        walked = (name for walk in self.walks for name in walk.names)
        return [*dict.fromkeys([*walked, *self.marked])]

    def steps(self) -> list[Step]:
        """Return each link once."""
        return [*{step.link: step for walk in self.walks for step in walk.steps()}.values()]

    def columns(self) -> dict[str, list[object]]:
        """Return a table of the links. A column that would be empty is left out."""
        steps = self.steps()
        values = [step.values for step in steps]
        keys = dict.fromkeys(key for row in values for key in row)
        theirs = {key: [row.get(key) for row in values] for key in keys}
        ours: dict[str, list[object]] = defaultdict(list, source=[], target=[])
        for step in steps:
            for key, value in self._record(step).items():
                ours[key].append(value)
        table = {
            key: column
            for key, column in ours.items()
            if not steps or any(value is not None for value in column)
        }
        for key, column in theirs.items():
            while table.get(key, column) != column:
                key += "_"
            table[key] = column
        return table

    def _record(self, step: Step) -> Json:
        (source, target), tie, hop = step.ends, step.tie, step.hop
        return {
            "source": source,
            "target": target,
            "source_label": self.labels.get(source),
            "target_label": self.labels.get(target),
            "both_ways": tie.direction == "both" or None,
            "label": tie.text or None,
            "rows": tie.count,
            "cost": tie.cost,
            "sentence": hop and hop.sentence,
            "url": hop and hop.url,
        }
