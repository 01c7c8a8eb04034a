"""Where a graph came from."""

from dataclasses import dataclass
from typing import Any, Self

from sixhop.mediawiki.site import Site


@dataclass(frozen=True)
class Origin:
    """What every answer cites. A partial graph lacks some pages, so its answers are not exact."""

    name: str
    date: str | None = None
    note: str | None = None
    site: Site | None = None
    partial: bool = False

    def __str__(self) -> str:
        """
        >>> str(Origin("mtwiki", date="2016-01-11"))
        'mtwiki (dump of 2016-01-11)'
        """
        details = [self.date and f"dump of {self.date}", self.note, self.partial and "partial"]
        known = ", ".join(detail for detail in details if isinstance(detail, str))
        return f"{self.name} ({known})" if known else self.name

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "site": self.site and self.site.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**{**stored, "site": stored["site"] and Site.from_json(stored["site"])})
