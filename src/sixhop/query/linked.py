"""What the results that hold links have in common: a picture, a table and a NetworkX graph."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from sixhop.base import extras
from sixhop.base.rule_table import Takes
from sixhop.base.typedefs import Name
from sixhop.base.words import counted, with_more
from sixhop.picture.layout import USUAL_ROOM
from sixhop.picture.svg import draw
from sixhop.query.diagrams import USUAL_WIDTH, diagrams_of
from sixhop.query.results import Result
from sixhop.query.rules import NO_RULES, Rules, in_force, whole_number
from sixhop.query.sketch import Sketch
from sixhop.store.info import Info
from sixhop.store.origin import Origin

if TYPE_CHECKING:
    import networkx

VALUES_NAMED = 5
ABOUT_THE_ENDS = ("source", "target", "source_label", "target_label")


class Linked(Result):
    """A result that holds links. In Jupyter it shows as its picture."""

    origin: Origin
    _rules = NO_RULES
    _via = tuple[Name, ...]()
    _is_undirected = False

    def _sketch(self) -> Sketch:
        raise NotImplementedError

    def under(self, rules: Rules, via: Sequence[Name] = ()) -> Self:
        """Remember what was asked, which a picture must say and the JSON does not."""
        if via or rules is not NO_RULES:
            vars(self).update(_rules=rules, _via=via)
        return self

    def in_graph(self, info: Info | None) -> Self:
        """Remember that the links of an undirected graph have no arrows."""
        if info and not info.directed:
            vars(self).update(_is_undirected=True)
        return self

    def sketch(self) -> Sketch:
        """Return the links, with all that must be said of them."""
        own = self._sketch()
        notes = [*own.notes]
        if self._is_undirected:
            own = replace(own, walks=[walk.both_ways() for walk in own.walks])
        if unmeasured := getattr(self, "unmeasured", None):
            notes.append(f"Not followed for lack of a usable value: {counted(unmeasured, 'link')}.")
        notes += source_notes(self.origin, self._rules, [*map(own.shown, self._via)])
        return replace(own, marked=dict.fromkeys([*own.marked, *self._via]), notes=notes)

    def to_svg(self, *, width: int = USUAL_WIDTH, pixels: int = USUAL_ROOM) -> str:
        """Return the picture as SVG.

        - `width`: the most nodes side by side. Paths that need more are left out, and counted.
        - `pixels`: how wide the picture may be, if its nodes can be made to fit.
        """
        return draw(diagrams_of(self.sketch(), max(whole_number(width, "width"), 1)), pixels)

    def to_networkx(self) -> "networkx.Graph":
        """Return the links as a DiGraph, or as a Graph if all of them may be followed both ways.

        The columns of the links are attributes of the edges. Labels are the node attribute `label`.
        """
        networkx, sketch = extras.require("networkx", "formats", "to_networkx"), self.sketch()
        columns = sketch.columns()
        is_mutual = self._is_undirected or all(columns.get("both_ways", [False]))
        graph = networkx.Graph() if is_mutual else networkx.DiGraph()
        graph.add_nodes_from(sketch.names())
        networkx.set_node_attributes(graph, dict(sketch.labels), "label")
        for values in zip(*columns.values(), strict=True):
            own = zip(columns, values, strict=True)
            known = {key: v for key, v in own if v is not None and key not in ABOUT_THE_ENDS}
            graph.add_edges_from([(*values[:2], known)])
        return graph

    def _columns(self) -> dict[str, list[object]]:
        return self.sketch().columns()

    def _repr_mimebundle_(self, **_wanted: object) -> dict[str, str]:
        return {"image/svg+xml": self.to_svg()}


def source_notes(origin: Origin, rules: Rules, via: Sequence[str]) -> Iterator[str]:
    """Say under which rules and from where, in the words of the page's controls."""
    if worded := [*(f"via {stop}" for stop in via), *_worded(rules)]:
        yield f"Rules: {'; '.join(worded)}."
    yield f"From {origin}."


def _worded(rules: Rules) -> Iterator[str]:
    for rule, value in in_force(rules):
        wording, texts = rule.wording, {choice.value: choice.text for choice in rule.choices}
        if rule.takes is Takes.CHOICE and not texts[value]:
            continue
        values = value if rule.is_list else [value]
        named = [
            texts.get(each) or str(getattr(each, "pattern", getattr(each, "text", each)))
            for each in values[:VALUES_NAMED]
        ]
        text = wording.text_of_one if value == 1 and wording.text_of_one else wording.text
        yield f"{wording.word} {text.format(', '.join(with_more(named, len(values))))}"
