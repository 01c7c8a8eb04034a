"""What a question needs from whatever supplies nodes and links.

Questions speak in node numbers. A file has its own, and any other backend numbers the nodes that
one question meets.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np

from sixhop.base.errors import OutsideError
from sixhop.base.typedefs import Name
from sixhop.base.workers import DaskClient
from sixhop.query.features import Feature
from sixhop.query.link_rules import RowRules
from sixhop.query.paths import Dag
from sixhop.query.rules import Rules
from sixhop.store.info import Column
from sixhop.store.links.link_set import LinkSet
from sixhop.store.names.index import Names, Suggestion
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import Origin

if TYPE_CHECKING:
    import pyarrow as pa

    from sixhop.mediawiki.markup.article import Article
    from sixhop.store.columns.texts import Texts
    from sixhop.store.links.first_links import FirstLinks


End = int | Sequence[int] | np.ndarray  # Where a search starts or ends: a node, or distinct nodes.


class MissingPageError(OutsideError):
    """The page should exist, but the backend lacks it."""


class Selection(Protocol):
    """The nodes with some tag."""

    @property
    def size(self) -> int | None:
        """How many they are, or None if the backend can only test the nodes that it meets."""

    @property
    def nodes(self) -> np.ndarray:
        """All of them, if their size is known."""

    def holds(self, nodes: np.ndarray) -> np.ndarray:
        """Tell for each node whether it is one of them."""


class Router(Protocol):
    """Finds the best routes under some rules. A ban never applies to the ends, or to a stop."""

    def route(self, source: End, target: End, spent: int = 0) -> list[int] | None:
        """Return the nodes of one shortest path from any source to any target.

        `spent` links of the limit are used already.
        """

    def routes(self, source: int, targets: Sequence[int]) -> list[list[int] | None]:
        """Return a shortest path to each of many targets."""

    def detour(self, route: list[int], fork: int, avoided: list[int]) -> list[int] | None:
        """Return a shortest route that leaves `route` at position `fork`, for no avoided node."""

    def bans(self, nodes: np.ndarray) -> np.ndarray:
        """Tell for each node whether it is banned."""


class CostSearch(Router, Protocol):
    """Under a cost or a strength, the shortest route is the cheapest with the fewest links."""

    @property
    def unmeasured(self) -> int:
        """How many links are not followed, for lack of a value or of a strength above 0."""

    def costs_along(self, route: Sequence[int]) -> list[float]:
        """Return the cost of each link."""

    @property
    def pairs_per_tree(self) -> int:
        """From how many pairs with one end in common a `tree` is quicker than a search for each."""

    def tree(self, side: int, node: int) -> Callable[[int], list[int] | None]:
        """Search once, and return what gives the route from `node` (FORWARD) to any, or back."""

    def detour_floors(self, target: int) -> Callable[[list[int]], list[float]]:
        """Return what tells, for each link of a route, the least that a detour there can cost."""

    def costs_from(self, side: int, node: int) -> np.ndarray:
        """Return the cost from `node` to each node (FORWARD) or back, with NO_PATH for none."""


class Search(Router, Protocol):
    """Searches that count links."""

    @property
    def links(self) -> LinkSet | None:
        """All links, if they are at hand. Then counting and ranking paths cost little."""

    def route_around(self, source: End, target: End, closed: Sequence[int]) -> list[int] | None:
        """Like `route`, through none of the `closed` nodes."""

    def dag(self, source: int, target: int, spent: int = 0) -> Dag | None:
        """Return all shortest paths."""

    def joins_somehow(self, source: int, target: int) -> bool:
        """Tell whether ignoring direction would give a path. False if that would take requests."""

    def distances(self, sources: np.ndarray, targets: np.ndarray, client: DaskClient) -> np.ndarray:
        """Return each pair's distance or NO_PATH."""

    def neighbours(self, side: int, node: int) -> list[int]:
        """Return the FORWARD or BACKWARD neighbours that are not known to break a rule."""

    def levels(self, side: int, node: int, depth: int) -> list[np.ndarray]:
        """Return the nodes at each distance from 1 to `depth`, as far as there are any."""

    def confirm(self, side: int, links: Iterable[tuple[int, int]]) -> bool:
        """Apply to links, followed from one side, the rules that are too costly for every link.

        Later searches go around what fails.
        """


class Sweeps(Protocol):
    """Quicker ways to what repeated calls of `Search.route` would find."""

    def nearest(
        self, rules: Rules, side: int, node: int, tags: Sequence[str], count: int
    ) -> list[list[int]]:
        """Return the routes to the closest nodes with the tags (FORWARD), or from them."""

    def route(self, rules: Rules, sources: list[int], targets: list[int]) -> list[int] | None:
        """Like `Search.route`, but `any_direction` needs no lists to be merged first."""


class Pages(Protocol):
    """The text of articles, by title."""

    @property
    def unseen_link(self) -> str:
        """What it means if a page does not show a link that it should have."""

    def title(self, name: Name) -> str:
        """Return the article that a name means, or raise UnknownNameError."""

    def find(self, title: str) -> str | None:
        """Return the article that a title leads to, if any."""

    def article(self, title: str) -> "Article":
        """Return an article, or raise MissingPageError."""

    def confirm(self, paths: Sequence[Sequence[str]]) -> bool:
        """Tell whether the pages still have these links. Later searches go around any gone."""

    def leads_to(self, page: "Article", target: str) -> Callable[[str], bool] | None:
        """Return a test of whether a link leads to `target`, if the page's links are marked."""

    def first_link(self, title: str) -> str | None:
        """Return where an article's first link leads, or raise MissingPageError."""


class Backend(Protocol):
    """A failure must be raised. It may never look like a node without links."""

    @property
    def origin(self) -> Origin: ...

    @property
    def requests(self) -> int | None:
        """How many requests the question has made, if it makes any."""

    @property
    def name(self) -> Callable[[int], Name]:
        """Names any node that the question has met, even after it has ended."""

    @property
    def names_of(self) -> Callable[[np.ndarray], list[Name]]:
        """The same for many nodes at once."""

    @property
    def pages(self) -> Pages:
        """Only for a backend that does not lack sentences or first links."""

    def lacks(self, feature: Feature) -> bool: ...

    def link_set(self, name: str | None) -> str:
        """Check that there is a link set `name`, or choose the default."""

    def resolve(self, names: Sequence[Name]) -> list[int]:
        """Return the node that each name means, or raise UnknownNameError."""

    def look_up(
        self, names: "Sequence[Name] | pa.ChunkedArray", ambiguous: int = UNKNOWN
    ) -> np.ndarray:
        """Return the node that each name means, UNKNOWN if none, or `ambiguous` if several."""

    def redirect(self, name: Name) -> str | None:
        """Return the alias through which a name reaches its node, if any."""

    def label(self, node: int) -> str | None: ...

    def description(self, node: int) -> str | None:
        """Return the short description that a node was given, if any."""

    def tags(self, node: int) -> list[str]: ...

    def suggest_tags(self, prefix: str, limit: int) -> list[tuple[str, int]]:
        """Return the tags that start so, each with its number of nodes, the largest first."""

    def suggest(self, prefix: str, limit: int, typed_first: bool) -> list[Suggestion]:
        """Return nodes whose name, redirect or label starts so, the best known first.

        With `typed_first`, one whose whole name is the prefix goes before them.
        """

    def tagged(self, tags: Sequence[str], depth: int = 0) -> Selection:
        """Select the nodes with any of the tags, or with one up to `depth` levels below."""

    def search(self, rules: Rules, stops: Sequence[int] = ()) -> Search:
        """For rules without a cost or a strength."""

    def cheapest(self, rules: Rules, stops: Sequence[int] = ()) -> CostSearch:
        """For rules with one."""

    def sweeps(self, rules: Rules) -> Sweeps | None:
        """None unless all links are at hand, and the rules count them."""

    def row_rules(self, rules: Rules) -> RowRules:
        """Only for a backend that does not lack link columns."""


class NumberedSearch(Search, Protocol):
    @property
    def links(self) -> LinkSet: ...

    @property
    def banned(self) -> np.ndarray:
        """The banned nodes, in order."""


class Numbered(Backend, Protocol):
    """A graph file by node number, for features that work on arrays of all its nodes.

    Numbers follow the order of `list(graph)`.
    """

    @property
    def names(self) -> Names: ...

    @property
    def texts(self) -> "Texts": ...

    @property
    def first_links(self) -> "FirstLinks": ...

    @property
    def path(self) -> Path | None:
        """Where the file is, as it was given."""

    @property
    def fingerprint(self) -> int:
        """Differs between files that differ."""

    def is_ready_for(self, rules: Rules) -> bool:
        """Whether a search can start without first working out links, which may take seconds."""

    def links(self, name: str | None = None) -> LinkSet: ...

    def column(self, column: Column, nodes: np.ndarray | None = None) -> "pa.Array": ...

    def of_kind(self, kind: str) -> np.ndarray:
        """Return the lists, the dates, the disambiguation pages or the main page."""

    def search(self, rules: Rules, stops: Sequence[int] = ()) -> NumberedSearch: ...


def labels_of(backend: Backend, nodes: Iterable[int]) -> dict[Name, str]:
    return {backend.name(node): label for node in nodes if (label := backend.label(node))}
