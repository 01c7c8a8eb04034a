"""Which links a search may follow."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`links` chooses the link set: "all", or "text" to leave out navigation boxes."""

    links: str | None = None


NO_RULES = Rules()
