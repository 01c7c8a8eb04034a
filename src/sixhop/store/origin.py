"""Where a graph came from."""

import math
import re
from dataclasses import dataclass, field, replace
from enum import StrEnum

from sixhop.base.typedefs import Json
from sixhop.mediawiki.site import Site
from sixhop.mediawiki.variants import UNCONVERTED

PART, EDITED = "a part", "edited"  # Notes on how a graph differs from its source.
SAMPLE_NOTE = "a model-written sample, not Wikipedia"
_NEXT_NOTE = re.compile(rf"; (?={PART}|{EDITED}(?:;|$))")  # A name may hold a semicolon.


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
    An update sees only the changes that a wiki records, so it also gives the time at which the
    graph was last `checked` whole.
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
    checked: str | None = None
    listed: str | None = None  # When a check was last tried.
    # Of RDF: which IRI each type and tag stands for, both as digests, so that updates agree.
    terms: dict[str, str] = field(default_factory=dict, compare=False)
    # When the oldest data that came from a cache was fetched, by this machine's clock.
    cached_at: float | None = field(default=None, compare=False)

    @property
    def notes(self) -> list[str]:
        """The parts of `note`."""
        return _NEXT_NOTE.split(self.note) if self.note else []

    @property
    def edited(self) -> bool:
        """Whether it was edited from tables, and so holds changes that its source lacks."""
        return EDITED in self.notes

    @property
    def rendered(self) -> bool:
        """Whether its articles were read as readers see them, and so show all their links."""
        return self.kind in (Kind.PAGES, Kind.ZIM, Kind.CRAWL, Kind.LIVE)

    @property
    def lacks_links_in(self) -> bool:
        """Whether it passes for whole, and yet lacks the pages that only link into it."""
        return self.kind == Kind.CRAWL and not self.partial

    @property
    def misses_other_script(self) -> bool:
        """Whether a link in its wikitext that matches no title may mean one in another script."""
        return self.kind == Kind.DUMP and bool(self.site and self.site.language in UNCONVERTED)

    def weaker(self, other: "Origin") -> "Origin":
        """Return what to cite for work that rests on two readings of one source."""

        def doubt(each: Origin) -> tuple[bool, float, bool]:
            return each.partial, -(each.cached_at or math.inf), each.as_of is not None

        if other is self or doubt(other) >= doubt(self):
            return other
        # An age that was worked out earlier no longer holds.
        return replace(self, note=self.note and re.sub(r"\bcached .*? ago", "cached", self.note))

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
        >>> str(Origin("w", as_of="2016-02-03T08:15:59Z", checked="2016-02-02T21:00:00Z"))
        'w (as of 2016-02-03 08:15 UTC, last checked whole 2016-02-02 21:00 UTC)'
        """
        dump = self.date and f"dump of {self.date}"
        moment = self.as_of != f"{self.date}T00:00:00Z" and self.as_of
        current = moment and f"as of {_minute(moment)}"
        earlier = self.checked != self.as_of and self.checked
        checked = earlier and f"last checked whole {_minute(earlier)}"
        links = self.text_only and "only the links written in the text"
        scripts = links and self.partial and self.misses_other_script and "none across scripts"
        details = [dump, self.note, current, checked, links, scripts, self.partial and "partial"]
        known = ", ".join(detail for detail in details if isinstance(detail, str))
        return f"{self.name} ({known})" if known else self.name

    def __repr__(self) -> str:
        return f"<Origin {self}>"

    def to_json(self) -> Json:
        fields = {key: value for key, value in vars(self).items() if key != "terms" or value}
        del fields["cached_at"]
        return {**fields, "site": self.site and self.site.to_json()}


def _minute(moment: str) -> str:
    return f"{moment[:10]} {moment[11:16]} UTC"
