"""The rules of play: what a move is, how it is judged, and what the moves add up to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self, TypeVar, get_args

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Name
from sixhop.store.names.index import AMBIGUOUS
from sixhop.store.names.strings import UNKNOWN

Action = Literal["click", "back", "distance", "hint", "give-up"]
Back = Literal["counted", "free", "forbidden"]  # What going back costs.
Page = TypeVar("Page")

BACK_MARK = "<"  # A back click in a written route, as in Wikispeedia.

# Verdicts on legal moves, on illegal ones, and on those that are not taken at all.
CLOSER, WASTED, WENT_BACK = "closer", "wasted", "back"
NO_SUCH_LINK, BANNED = "no such link", "banned"
MISSES = {UNKNOWN: "unknown page", AMBIGUOUS: "ambiguous name"}
NO_WAY_BACK, NOT_STARTED, GAME_OVER = "no way back", "not started", "game over"

PERFECT, FINISHED, UNFINISHED, INVALID = "perfect", "finished", "unfinished", "invalid"
GAVE_UP, OUT_OF_CLICKS, OUT_OF_TIME = "gave up", "out of clicks", "out of time"
ARRIVED = PERFECT, FINISHED


class Move(NamedTuple):
    """What a player did, and how many `seconds` after the start.

    `action` is "click", with a `page`, or "back", "distance", "hint" or "give-up".

    >>> Move.parse("click:Star Trek: Voyager")
    Move(action='click', page='Star Trek: Voyager', seconds=0.0)
    """

    action: Action
    page: Name | None = None
    seconds: float = 0.0

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the form that `str` gives, which has no time."""
        typed, colon, page = text.partition(":")
        for action in get_args(Action):
            if typed == action and bool(colon) == (action == "click"):
                return cls(action, page if colon else None)
        raise InputError(f"A move is click:TITLE, back, distance, hint or give-up, not {text!r}")

    def __str__(self) -> str:
        return f"click:{self.page}" if self.action == "click" else self.action


@dataclass(frozen=True, slots=True)
class Step:
    """A click or a back click from `source` to `target`. `fault` says why it is illegal, if it is.

    Distances are looked up only when asked for, since on a live wiki each is a long search.
    """

    source: Name
    target: Name
    is_back: bool
    fault: str | None
    page: Name  # Where the player is afterwards.
    _left: Callable[[Name], int | None] = field(repr=False, compare=False)

    @property
    def legal(self) -> bool:
        """Whether the rules allow the step."""
        return self.fault is None

    @property
    def left(self) -> int | None:
        """The distance to the goal afterwards, or None if no route leads there."""
        return self._left(self.page)

    @property
    def verdict(self) -> str:
        """One of "closer", "wasted" and "back", or else the `fault`."""
        if self.fault or self.is_back:
            return self.fault or WENT_BACK
        return CLOSER if self._is_closer(self.target, self.source) else WASTED

    def waste(self, back: Back) -> int:
        """Count the clicks that this step wastes. Going back also wastes a good click it undoes."""
        if self.verdict == WENT_BACK:
            return self.cost(back) + self._is_closer(self.source, self.target)
        return self.verdict == WASTED

    def cost(self, back: Back) -> int:
        """Count the clicks that a legal step takes."""
        return not self.is_back or back != "free"

    def _is_closer(self, page: Name, other: Name) -> bool:
        near, far = self._left(page), self._left(other)
        return near is not None and far is not None and near < far


def check_back(back: Back) -> Back:
    if back not in get_args(Back):
        raise InputError(f"Going back is one of {', '.join(get_args(Back))}, not {back!r}")
    return back


def click_fault(is_linked: bool, is_banned: bool, is_an_end: bool) -> str | None:
    """A ban never applies to the start or the goal."""
    if not is_linked:
        return NO_SUCH_LINK
    return BANNED if is_banned and not is_an_end else None


def back_fault(trail: Sequence[object], back: Back) -> str | None:
    return NO_WAY_BACK if back == "forbidden" or len(trail) < 2 else None


def walk(route: Iterable[Page], mark: Page, back: Back) -> Iterator[tuple[Page, Page, str | None]]:
    """Yield the two ends of each step of a written route, and for a back click its verdict.

    >>> [*walk("ab<c", "<", "free")]
    [('a', 'b', None), ('b', 'a', 'back'), ('a', 'c', None)]
    """
    start, *rest = route
    trail = [start]
    for page in rest:
        here = trail[-1]
        if page != mark:
            trail.append(page)
            yield here, page, None
        else:
            verdict = back_fault(trail, back) or WENT_BACK
            trail = trail[:-1] or trail
            yield here, trail[-1], verdict


def arrival(steps: Sequence[Step], distance: int | None) -> str:
    """Give the status of a player who has reached the goal."""
    return PERFECT if len(steps) == distance else FINISHED
