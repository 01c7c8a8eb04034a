"""Where a graph came from."""

from dataclasses import dataclass
from enum import StrEnum

from sixhop.base.typedefs import Json
from sixhop.mediawiki.site import Site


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
    """What every answer cites. A partial graph lacks some pages, so its answers are not exact.

    `as_of` is the time up to which the graph is current, in UTC, such as `2026-03-01T08:15:00Z`.
    With `text_only` it lacks the links that templates add, as a graph from XML alone does.
    """

    name: str
    date: str | None = None
    note: str | None = None
    site: Site | None = None
    partial: bool = False
    kind: Kind = Kind.UNKNOWN
    as_of: str | None = None
    text_only: bool = False
    wiki_state: str | None = None  # Of a crawl: a digest of the latest changes when it began.

    @property
    def rendered(self) -> bool:
        """Whether its articles were read as readers see them, and so show all their links."""
        return self.kind in (Kind.PAGES, Kind.ZIM, Kind.CRAWL, Kind.LIVE)

    def succeeds(self, old: "Origin") -> bool:
        """Whether this can be a later state of `old`: the same wiki and kind of source."""
        wikis = {each.site and each.site.name for each in (self, old)}
        return len(wikis) == 1 and old.kind in (self.kind, Kind.UNKNOWN)

    def __str__(self) -> str:
        """
        >>> str(Origin("mtwiki", date="2016-01-11"))
        'mtwiki (dump of 2016-01-11)'
        >>> str(Origin("mtwiki", date="2016-01-11", as_of="2016-02-03T08:15:59Z"))
        'mtwiki (dump of 2016-01-11, as of 2016-02-03 08:15 UTC)'
        """
        dump = self.date and f"dump of {self.date}"
        moment = self.as_of != f"{self.date}T00:00:00Z" and self.as_of
        current = moment and f"as of {moment[:10]} {moment[11:16]} UTC"
        links = self.text_only and "only the links written in the text"
        details = [dump, self.note, current, links, self.partial and "partial"]
        known = ", ".join(detail for detail in details if isinstance(detail, str))
        return f"{self.name} ({known})" if known else self.name

    def __repr__(self) -> str:
        return f"<Origin {self}>"

    def to_json(self) -> Json:
        return {**vars(self), "site": self.site and self.site.to_json()}
