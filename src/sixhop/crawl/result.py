"""How far a crawl has come."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from sixhop.base.typedefs import Json
from sixhop.crawl.walk import Visit
from sixhop.sources.graph import Graph


@dataclass(frozen=True, kw_only=True)
class Crawl:
    """`graph` holds the processed pages. `fetched` counts those that this run added."""

    graph: Graph
    state: Path
    fetched: int
    failed: dict[str, str]  # The reason for each pending page that could not be had.
    processed: list[Visit] = field(repr=False)
    pending: list[Visit] = field(repr=False)
    growth: list[int] = field(repr=False)  # The pages discovered, after each that was processed.

    @property
    def start(self) -> str:
        """The article at level 0."""
        return self.processed[0].title

    @property
    def discovered(self) -> int:
        """The number of pages that are processed or pending."""
        return len(self.processed) + len(self.pending)

    def levels(self) -> list[dict[str, int]]:
        """Return the numbers of processed and pending pages at each level."""
        processed = Counter(visit.level for visit in self.processed)
        pending = Counter(visit.level for visit in self.pending)
        return [
            {"level": level, "processed": processed[level], "pending": pending[level]}
            for level in sorted(processed | pending)
        ]

    def to_json(self) -> Json:
        info = self.graph.info
        return {
            "origin": str(info.origin),
            "start": self.start,
            "file": str(self.graph.file),
            "state": str(self.state),
            "exact": not info.origin.partial,
            "nodes": info.nodes,
            "links": info.links,
            "processed": len(self.processed),
            "pending": len(self.pending),
            "discovered": self.discovered,
            "fetched": self.fetched,
            "levels": self.levels(),
            "failed": self.failed,
        }
