"""What a backend may lack, and the one place that says which source would provide it."""

from enum import StrEnum
from typing import Protocol

from sixhop.base.errors import InputError
from sixhop.mediawiki import kinds
from sixhop.store.info import LINK_SETS
from sixhop.store.origin import Origin


class Feature(StrEnum):
    """The values are the keys of `lacks` in the HTTP API."""

    WHY = "why"
    FIRST_LINK = "first-link"
    ROADS = "roads"
    NATURAL = "natural"
    MAP = "map"
    RACE = "race"
    RANDOM = "random"
    STATISTICS = "statistics"
    SUGGEST = "suggest"
    INCOMING = "incoming"
    TEXT_LINKS = "text"
    HUBS = "hubs"
    TAGS = "tags"
    LINK_COLUMNS = "link-columns"
    LISTS = "lists"
    DATES = "dates"
    DISAMBIGUATION = "disambiguation"


def _needs_a_file(work: str) -> str:
    return f"is not a graph file, which {work} needs. `sixhop get` or `sixhop import` makes one"


def _needs_a_language(kind: str) -> str:
    return (
        f"is not in a language whose {kind} can be told by their titles."
        " Ban them by a pattern such as 'List of *', or by a file of titles"
    )


_FIRST_LINKS = (
    "A graph file imported from XML dumps or HTML with their text has them, as does one from"
    " `sixhop get --text`"
)
_REASONS = {
    Feature.WHY: (
        "has no article text. A graph file has it if imported from XML dumps or HTML, from"
        " `sixhop get --text`, or from an edge list with --texts"
    ),
    Feature.FIRST_LINK: f"has no first links. {_FIRST_LINKS}",
    Feature.ROADS: f"has no first links for all its articles. {_FIRST_LINKS}",
    Feature.NATURAL: _needs_a_file("ranking paths"),
    Feature.MAP: _needs_a_file("a map"),
    Feature.RACE: _needs_a_file("a race"),
    Feature.RANDOM: _needs_a_file("a random pair"),
    Feature.STATISTICS: _needs_a_file("measuring every page"),
    Feature.SUGGEST: _needs_a_file("suggesting names"),
    Feature.INCOMING: "lists only outgoing links. Give `mutual` or `incoming`",
    Feature.TEXT_LINKS: f"lacks the link set text: {LINK_SETS['text']}",
    Feature.HUBS: _needs_a_file("finding the biggest hubs") + ", or ban them by name",
    Feature.TAGS: (
        "has no tags. A graph file has them if made by `sixhop get`, or imported from a"
        " categorylinks table, XML or HTML, or with --labels and --tag-columns."
        " `sixhop update` adds them with --tags"
    ),
    Feature.LINK_COLUMNS: (
        "keeps no values on its links. A graph file has them if imported with --link-columns,"
        " which with `rows` keeps just the number of rows"
    ),
    Feature.LISTS: _needs_a_language("lists"),
    Feature.DATES: _needs_a_language("dates"),
    Feature.DISAMBIGUATION: (
        "marks no disambiguation pages. Import a wiki with its page_props table, or ban a"
        " pattern such as '* (disambiguation)'"
    ),
}


class Limited(Protocol):
    @property
    def origin(self) -> Origin: ...

    def lacks(self, feature: Feature) -> bool: ...


def reason(origin: Origin, feature: Feature) -> str:
    return f"{origin.name} {_REASONS[feature]}"


def require(backend: Limited, feature: Feature) -> None:
    if backend.lacks(feature):
        raise InputError(reason(backend.origin, feature))


def lacks_by_language(origin: Origin, feature: Feature) -> bool:
    """On any backend, lists and dates are told by their titles."""
    return feature in (Feature.LISTS, Feature.DATES) and not kinds.has_pattern(feature, origin.site)
