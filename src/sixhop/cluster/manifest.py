"""What a folder of shards holds. docs/cluster.md has the layout.

Node `id` belongs to shard `id % parts`, where it is number `id // parts`. Hubs have the lowest ids.
"""

import re
import uuid
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple, Self

from sixhop.base.errors import GraphFileError, InputError
from sixhop.base.typedefs import Json
from sixhop.cluster import storage
from sixhop.store.atomic import permissions_of
from sixhop.store.container import MAGIC, ContainerWriter
from sixhop.store.description import describe
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import Info
from sixhop.store.origin import Origin

VERSION = 1
MANIFEST = "manifest"
MAX_PARTS = 4096
BAND_BITS = 32  # Packed lists hold this much of an id. Each band of ids has lists of its own.
BUILD_OR_DRAFT = re.compile(rf"build\.[0-9a-f]{{32}}|\.{MANIFEST}\.\w+\.draft")


class ShardLayout(NamedTuple):
    """`graph` is drawn at random for each build, and every file of the build names it."""

    folder: str
    graph: str
    parts: int
    band_bits: int

    @classmethod
    def prepare(cls, output: object, parts: int) -> Self:
        """Refuse a folder that holds anything but shards."""
        if not 1 <= parts <= MAX_PARTS:
            raise InputError(f"A graph has 1 to {MAX_PARTS:,} parts, not {parts:,}")
        folder = storage.absolute(output)
        for name in filterfalse(BUILD_OR_DRAFT.fullmatch, storage.listing(folder)):
            if name != MANIFEST or not storage.starts_with(f"{folder}/{name}", MAGIC):
                raise InputError(f"{folder} holds {name}, which is no shard. Choose a new folder")
        return cls(folder, uuid.uuid4().hex, parts, BAND_BITS)

    @property
    def build(self) -> str:
        """Each build has its own folder, so writing the manifest replaces all shards at once."""
        return f"{self.folder}/build.{self.graph}"

    def shard(self, number: int) -> str:
        return f"{self.build}/{number:04}.shard"

    @property
    def scratch(self) -> str:
        return f"{self.build}/scratch"

    def stamp(self, **details: object) -> Json:
        shared = {"graph": self.graph, "parts": self.parts, "band_bits": self.band_bits}
        return {"shards": {"version": VERSION, **shared, **details}}


def stamp_of(file: GraphFile) -> Json:
    stamp, label = file.container.description.get("shards"), file.container.label
    if not stamp:
        raise GraphFileError(f"{label} is a whole graph, not a part of a sharded one")
    if stamp["version"] > VERSION:
        raise GraphFileError(f"{label} was sharded by a newer sixhop; upgrade sixhop")
    return stamp


@dataclass(frozen=True)
class Manifest:
    """`degrees[link set][side][n]` is the mean degree of the nodes whose ids have n bits.

    `source` has the path and the fingerprint of the graph file that was split, if one was.
    """

    layout: ShardLayout
    info: Info
    degrees: dict[str, list[list[float]]]
    size: int  # Of all shards, in bytes.
    source: tuple[str, int] | None = None

    def write(self) -> None:
        """It is as private as the shards, since the origin may name a node."""
        permissions = permissions_of(self.layout.shard(0))
        with storage.writing(f"{self.layout.folder}/{MANIFEST}", permissions) as file:
            stamp = self.layout.stamp(degrees=self.degrees, size=self.size, source=self.source)
            ContainerWriter(file).finish(describe(self.info) | stamp)

    @classmethod
    def read(cls, folder: str) -> Self:
        if MANIFEST not in storage.listing(folder):
            raise InputError(
                f"The workers find no finished shards in {folder}. `sixhop shard` makes them"
            )
        location = f"{folder}/{MANIFEST}"
        with storage.as_local(location) as path, path.open("rb") as opened:
            file = GraphFile(opened, location)
        if "degrees" not in (stamp := stamp_of(file)):
            raise GraphFileError(f"{location} is a shard, not a manifest")
        if not re.fullmatch("[0-9a-f]{32}", str(stamp["graph"])):  # It names a folder in the cache.
            raise GraphFileError(f"{location} is damaged: it has no valid build id")
        layout = ShardLayout(folder, stamp["graph"], stamp["parts"], stamp["band_bits"])
        source = tuple(stamp["source"]) if stamp.get("source") else None
        info = _noting_changes(file.info, *source) if source else file.info
        return cls(layout, info, stamp["degrees"], stamp["size"], source)


def _noting_changes(info: Info, source: str, fingerprint: int) -> Info:
    """Have every answer say so if the file that was split is here, and has changed since."""
    path = Path(source)
    with suppress(OSError, GraphFileError):
        if (
            path.is_file()
            and GraphFile.open(path, check=False).container.fingerprint != fingerprint
        ):
            notes = info.origin.note, f"older than {path.name}: run `sixhop shard` again"
            return replace(info, origin=replace(info.origin, note=", ".join(filter(None, notes))))
    return info


def check_replaceable(output: object, origin: Origin) -> None:
    """Refuse to replace the shards of another wiki or kind of source, as for a graph file."""
    folder = storage.absolute(output)
    if MANIFEST in storage.listing(folder):
        with suppress(GraphFileError):  # Damaged shards are there to be made again.
            if not origin.succeeds(old := Manifest.read(folder).info.origin):
                raise InputError(
                    f"{output} holds the shards of another graph, {old}."
                    " Choose another folder, or give --force to replace them"
                )


def remove_unused_builds(layout: ShardLayout) -> None:
    """Remove all the others if the manifest names this build. If not, it failed: remove it."""
    names = storage.listing(layout.folder)
    if MANIFEST not in names or Manifest.read(layout.folder).layout != layout:
        storage.remove(layout.build)
        return
    for name in filter(BUILD_OR_DRAFT.fullmatch, names):
        if layout.graph not in name:
            storage.remove(f"{layout.folder}/{name}")
