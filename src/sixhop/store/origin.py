"""Where a graph came from."""

from dataclasses import dataclass
from enum import StrEnum

from sixhop.mediawiki.site import Site
from sixhop.typedefs import Json


class Kind(StrEnum):
    """What the nodes and links were read from."""

    DUMP = "dump"  # SQL tables, XML or both.
    PAGES = "pages"
    ZIM = "zim"
    CRAWL = "crawl"
    TABLE = "table"
    PYTHON = "python"
    LIVE = "live"
    FUNCTION = "function"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Origin:
    """What every answer cites. A partial graph lacks some pages, so its answers are not exact."""

    name: str
    date: str | None = None
    note: str | None = None
    site: Site | None = None
    partial: bool = False
    kind: Kind = Kind.UNKNOWN

    @property
    def rendered(self) -> bool:
        """Whether its articles were read as readers see them, and so show all their links."""
        return self.kind in (Kind.PAGES, Kind.ZIM, Kind.CRAWL, Kind.LIVE)

    def __str__(self) -> str:
        """
        >>> str(Origin("mtwiki", date="2016-01-11"))
        'mtwiki (dump of 2016-01-11)'
        """
        details = [self.date and f"dump of {self.date}", self.note, self.partial and "partial"]
        known = ", ".join(detail for detail in details if isinstance(detail, str))
        return f"{self.name} ({known})" if known else self.name

    def to_json(self) -> Json:
        return {**vars(self), "site": self.site and self.site.to_json()}
