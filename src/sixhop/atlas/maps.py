"""A map, and the choices that it was drawn with."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Json
from sixhop.sources.graph import Graph
from sixhop.store.atomic import Permissions

LAYOUTS = ("neighbours", "pca", "tsne")
MAX_NODES, MAX_TSNE_NODES = 1_000_000, 20_000
MAX_SEED = 2**32 - 1
DISTRICTS_PER_REGION = 16
AreaNames = dict[int, str | int]  # For each area, a tag or the node that it is named after.


class Settings(NamedTuple):
    seed: int
    size: int  # How many nodes are on the map, the best known first.


@dataclass(frozen=True, eq=False)
class Map:
    """`layouts` has for each name a row of x, y and z per node, in the order of `list(graph)`."""

    graph: Graph
    settings: Settings
    layouts: dict[str, np.ndarray]
    counts: dict[str, np.ndarray]
    districts: np.ndarray
    region_names: AreaNames
    district_names: AreaNames

    def __len__(self) -> int:
        return self.settings.size

    @property
    def permissions(self) -> Permissions:
        """Those of the graph's file, which limit who may read a file of the map."""
        return self.graph.numbered.links().file.permissions

    @property
    def coverage(self) -> str:
        """How much of the graph is on the map, in words."""
        noun = "articles" if self.graph.info.origin.site else "nodes"
        if len(self) == len(self.graph):
            return f"{len(self):,} {noun}"
        return f"the {len(self):,} best known of {len(self.graph):,} {noun}"

    def coordinates(self, layout: str = LAYOUTS[0]) -> pa.RecordBatch:
        """Return a table with the columns title, x, y and z."""
        self.check_layout(layout)
        axes = dict(zip("xyz", self.layouts[layout].T, strict=True))
        return pa.record_batch({"title": self.graph.numbered.names.as_arrow()[: len(self)], **axes})

    def to_json(self) -> Json:
        names = self.graph.numbered.names
        return {
            "origin": str(self.graph.info.origin),
            "nodes": len(self.graph),
            "mapped": len(self),
            "seed": self.settings.seed,
            "layouts": [*self.layouts],
            "regions": [
                name if isinstance(name, str) else names.label(name) or names.name(name)
                for name in self.region_names.values()
            ],
        }

    def check_layout(self, layout: str) -> None:
        if layout not in self.layouts:
            raise InputError(f"This map has no layout {layout!r}; it has {', '.join(self.layouts)}")
