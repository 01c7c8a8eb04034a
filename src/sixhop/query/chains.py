"""Follow first links from one article."""

from dataclasses import dataclass

from sixhop.base.typedefs import Name
from sixhop.mediawiki.philosophy import philosophy
from sixhop.query.backend import Backend, MissingPageError
from sixhop.query.linked import Linked
from sixhop.query.sketch import Sketch, Walk
from sixhop.store.origin import Origin

ARRIVED, LOOP, DEAD_END, MISSING_PAGE = "arrived", "loop", "dead end", "missing page"


@dataclass(frozen=True)
class Chain(Linked):
    """`ending` is "arrived", "loop", "dead end" or "missing page". No title is in `chain` twice."""

    origin: Origin
    goal: str
    chain: list[str]
    ending: str
    loops_to: str | None = None

    def _sketch(self) -> Sketch:
        start, walk = self.chain[0], Walk([*self.chain, *filter(None, [self.loops_to])])
        marked = [start, *[self.goal] * (self.ending == ARRIVED)]
        return Sketch(f"First links from {start}", [walk], marked, [f"Ending: {self.ending}."])


def chain_goal(backend: Backend, until: Name | None) -> str:
    """A wiki need not have an article on philosophy."""
    if until is not None:
        return backend.pages.title(until)
    usual = philosophy(backend.origin.site)
    return backend.pages.find(usual) or usual


def follow_first_links(backend: Backend, start: Name, until: Name | None) -> Chain:
    title, goal = backend.pages.title(start), chain_goal(backend, until)
    chain = {title: None}
    while title != goal:
        try:
            following = backend.pages.first_link(title)
        except MissingPageError:
            return Chain(backend.origin, goal, list(chain), MISSING_PAGE)
        if following is None or following in chain:
            ending = LOOP if following else DEAD_END
            return Chain(backend.origin, goal, list(chain), ending, following)
        chain[title := following] = None
    return Chain(backend.origin, goal, list(chain), ARRIVED)
