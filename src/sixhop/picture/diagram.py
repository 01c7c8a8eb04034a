"""What a picture shows, before anything has a place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Direction = Literal["forward", "backward", "both"]


@dataclass(frozen=True)
class Node:
    """A node that is `marked` was asked for, or found. `share` of all paths run through it."""

    name: str
    text: str
    marked: bool = False
    share: float | None = None


@dataclass(frozen=True)
class Link:
    """It is laid out from node number `tail` to `head`, whichever way it points."""

    tail: int
    head: int
    text: str = ""
    direction: Direction = "forward"
    bold: bool = False


@dataclass(frozen=True)
class Diagram:
    """Under the picture stands what is `left_out`, and then the `notes`.

    `more` counts the nodes that each layer lacks.
    """

    title: str
    nodes: Sequence[Node]
    links: Sequence[Link]
    notes: Sequence[str]
    left_out: Sequence[str] = ()
    more: Sequence[int] = ()
