"""Find and add the nodes of a two-mode graph, whose two sides may use the same name."""

import numpy as np

from sixhop.base.errors import InputError
from sixhop.edit.edits import Edits
from sixhop.store.columns.tags import Tags, not_a_tag
from sixhop.store.info import TAGS
from sixhop.store.names.strings import UNKNOWN, caseless


class Modes:
    """A side is 0 or 1. Where both have a name, the second side's node is `TAG:name`."""

    def __init__(self, edits: Edits) -> None:
        assert edits.file.info.modes
        self._edits, self._tags, tags = edits, edits.file.info.modes, Tags(edits.file)
        self._sides = np.zeros(edits.file.info.nodes, np.int8)
        if (second := tags.find(self._tags[1])) != UNKNOWN:  # A side may have lost all its nodes.
            self._sides[tags.members([second])] = 1

    def tags(self, node: int, given: str) -> list[str]:
        """Return the tags of a node that is given one. It keeps that of its side."""
        own, other = self._tags[self._sides[node]], self._tags[1 - self._sides[node]]
        if given != own and caseless(given) == caseless(other):
            raise not_a_tag(given, self._edits.name(node), own)
        return [own, given]

    def nodes(self, names: list[str], side: int) -> np.ndarray:
        """Return the node of one side that each name stands for, or UNKNOWN."""
        nodes = self._edits.nodes(names)
        across = np.flatnonzero((nodes != UNKNOWN) & (self._sides.take(nodes, mode="clip") != side))
        nodes[across] = UNKNOWN
        if side:  # The prefix stays even if the first side has lost its node of that name.
            missing = np.flatnonzero(nodes == UNKNOWN)
            found = self._edits.nodes([self._prefixed(names[row]) for row in missing])
            nodes[missing] = np.where(self._sides.take(found, mode="clip") == side, found, UNKNOWN)
        return nodes

    def add(self, names: list[str], side: int) -> None:
        """Add nodes with names that their side lacks."""
        edits, names = self._edits, [*dict.fromkeys(names)]
        for row, other in enumerate(edits.own_nodes(names).tolist()):
            if other == UNKNOWN:
                continue
            edits.integer_names = False
            if side:
                names[row] = self._prefixed(names[row])
            else:
                edits.rename({other: self._prefixed(names[row])})
        if taken := [
            name for name, node in zip(names, edits.nodes(names), strict=True) if node >= 0
        ]:
            raise InputError(
                f"{taken[0]!r} cannot be added as {self._tags[side]}: the name is taken"
            )
        edits.add_nodes(names)
        self._sides = np.append(self._sides, np.full(len(names), side, np.int8))
        edits.values[TAGS] |= {node: [self._tags[side]] for node in edits.nodes(names).tolist()}

    def _prefixed(self, name: str) -> str:
        return f"{self._tags[1]}:{name}"
