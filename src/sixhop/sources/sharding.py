"""Make a folder of shards from a graph file or from edge lists."""

import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import TypeVar

from sixhop.base import home, progress
from sixhop.base.errors import InputError, SixhopError
from sixhop.base.typedefs import FilePath
from sixhop.base.workers import DaskClient, map_on_cluster
from sixhop.cluster import storage
from sixhop.cluster.edge_lists import Build
from sixhop.cluster.manifest import Manifest, ShardLayout, remove_unused_builds
from sixhop.cluster.shard_writer import summarise
from sixhop.cluster.splitting import split_off
from sixhop.query.replicas import map_on_replicas
from sixhop.sources.graph import Graph
from sixhop.store.atomic import alone, permissions_of
from sixhop.store.container import is_container
from sixhop.store.info import Info
from sixhop.store.origin import Kind, Origin
from sixhop.tables import DEFAULTS, TableOptions

Item = TypeVar("Item")
Result = TypeVar("Result")


def shard(
    source: Graph | FilePath | Sequence[FilePath],
    output: FilePath,
    parts: int,
    *,
    client: DaskClient = None,
    directed: bool | None = None,
    table: TableOptions = DEFAULTS,
) -> Manifest:
    """Write `parts` shards into a folder or fsspec URL, on the workers of a Dask `client` or here.

    - `source`: a saved graph or its path, or edge lists: files, folders of them, patterns or URLs.
      Shards hold links alone, without the rows and link columns of a graph.
    - `output`: shards that it held before are replaced at the end.
    - `directed`: whether the links of edge lists are one-way. They need it.
    - `table`: how to read them.
    """
    layout = ShardLayout.prepare(output, parts)
    lock = home.cache_folder() / "locks" / f"{zlib.crc32(layout.folder.encode()):08x}.lock"
    with alone(lock, f"Another sixhop is writing shards to {layout.folder}"):
        try:
            manifest = _write_shards(source, layout, client, directed, table)
            written = {f"{layout.build}/{name}" for name in storage.listing(layout.build)}
            if set(map(layout.shard, range(parts))) - written:
                raise InputError(
                    f"The workers wrote to another {layout.folder}. Choose a folder they share"
                )
            storage.remove(layout.scratch)
            manifest.write()
        finally:
            with suppress(SixhopError):  # After a failure, tasks may still be writing there.
                remove_unused_builds(layout)
    return manifest


def _write_shards(
    source: Graph | FilePath | Sequence[FilePath],
    layout: ShardLayout,
    client: DaskClient,
    directed: bool | None,
    table: TableOptions,
) -> Manifest:
    if not isinstance(source, Graph):
        sources = [source] if isinstance(source, str | os.PathLike) else source
        files = [*dict.fromkeys(file for each in sources for file in _files(each))]
        if not (graphs := [file for file in files if is_container(Path(file))]):
            if directed is None:
                raise InputError(
                    "Give --undirected if the links are mutual, like friendships,"
                    " or --directed if not"
                )
            permissions = permissions_of(*map(storage.absolute, sources), *files)
            return _build(files, Build(layout, directed, table, permissions), client)
        if len(files) > 1:
            raise InputError(f"{graphs[0]} is a graph file. Shard it alone, or only edge lists")
        source = Graph.open(graphs[0])
    if directed not in (None, source.info.directed):
        raise InputError("A graph file says itself whether its links are one-way")
    if table != DEFAULTS:
        raise InputError("The options for reading tables go with edge lists, not a graph file")
    return _split(source, layout, client)


def _split(graph: Graph, layout: ShardLayout, client: DaskClient) -> Manifest:
    links, shards = graph.numbered.links(), range(layout.parts)
    work = partial(split_off, layout, links.file.permissions)
    graph.verify()  # The shards' own checksums would vouch for any damage.
    results = (
        map_on_replicas(client, links, work, shards) if client else (work(links, n) for n in shards)
    )
    written = _collect("Writing shards", results, len(shards))
    file = links.file
    source = (str(file.path), file.container.fingerprint) if file.path else None
    return replace(summarise(layout, graph.info.without_rows(), written), source=source)


def _build(files: list[str], build: Build, client: DaskClient) -> Manifest:
    if not files:
        raise InputError("There is nothing to shard: give a graph file or edge lists")
    shards = range(build.layout.parts)
    read = _run(client, "Reading edge lists", build.cut, [*enumerate(files)])
    chunks = [chunk for own, _, _ in read for chunk in own]
    name = PurePath(files[0]).parts[-1 if len(files) == 1 else -2]
    if not (links := sum(count for _, count, _ in read)):
        rows = "no row that --where keeps" if build.options.where else "no row"
        raise InputError(f"{name} holds no links: {rows} has a source and another target")
    named = _run(client, "Numbering names", partial(build.number, chunks), shards)
    last_id = max(count for count, _ in named) * len(shards) - 1
    integers = all(are_integers for _, are_integers in named)
    _run(client, "Dealing links", build.deal, [*enumerate(chunks)])
    info = Info(Origin(name, kind=Kind.TABLE), build.directed, integers, 0, 0, {"all": links}, {})
    written = _run(client, "Writing shards", partial(build.pack, chunks, info, last_id), shards)
    manifest = summarise(build.layout, info, written)
    repeats = Counter({"repeated links": links - manifest.info.links})
    dropped = sum((tally for _, _, tally in read), Counter[str]()) + repeats
    return replace(manifest, info=replace(manifest.info, dropped=dict(dropped)))


def _run(
    client: DaskClient, description: str, work: Callable[[Item], Result], items: Sequence[Item]
) -> list[Result]:
    results = map_on_cluster(client, work, items) if client else map(work, items)
    return _collect(description, results, len(items))


def _collect(description: str, results: Iterable[Result], count: int) -> list[Result]:
    collected = []
    with progress.task(description, count) as advance:
        for result in results:
            collected.append(result)
            advance(1)
    return collected


def _files(source: FilePath) -> list[str]:
    """Return a file, those that match a pattern, or those anywhere under a folder."""
    location = storage.absolute(source)
    with storage.reaching(location) as (system, path):
        if system.isfile(path):
            return [location]
        if system.isdir(path):
            # Spark and Hive keep their own notes beside the parts, under such names.
            inside = (name.removeprefix(path) for name in system.find(path))
            found = [location + name for name in inside if "/_" not in name and "/." not in name]
        else:
            full = system.unstrip_protocol if storage.is_url(location) else str
            found = [*map(full, system.glob(path))]
    if not found:
        raise InputError(f"There are no files at {source}")
    return sorted(found)
