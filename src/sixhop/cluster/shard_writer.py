"""Write one shard: a graph file's sections for its own nodes' names, and lists of global ids."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.cluster import storage
from sixhop.cluster.manifest import Manifest, ShardLayout
from sixhop.kernels.search.links import Links, count_neighbours
from sixhop.store.atomic import Permissions
from sixhop.store.container import ContainerWriter
from sixhop.store.description import describe
from sixhop.store.info import Info
from sixhop.store.links.link_writer import Packer, keys_of

ID_LENGTHS = 64
# For a link set and a side: blocks of the shard's own node numbers, and of their neighbours' ids.
Lists = Callable[[str, int], Iterable[tuple[np.ndarray, np.ndarray]]]


class Written(NamedTuple):
    """The nodes, and the links of each set and side, by the number of bits in the node's id."""

    nodes: np.ndarray
    links: dict[str, np.ndarray]
    size: int


def section(link_set: str, side: int, band: int) -> str:
    """Unlike a graph file's, so that no shard can be searched as if it were a whole graph."""
    return f"ids.{link_set}.{'out' if side == FORWARD else 'in'}.{band}"


def write_shard(
    layout: ShardLayout,
    number: int,
    info: Info,
    last_id: int,
    write_names: Callable[[ContainerWriter], None],
    lists: Lists,
    permissions: Permissions,
) -> Written:
    """`info` counts this shard's own nodes and aliases. No id in the graph is above `last_id`."""
    id_lengths = np.frexp(np.arange(info.nodes) * layout.parts + number)[1]
    links, bands = {}, (last_id >> layout.band_bits) + 1
    with storage.writing(layout.shard(number), permissions) as file:
        output = ContainerWriter(file)
        write_names(output)
        for name in info.link_sets:
            links[name] = np.zeros((2, ID_LENGTHS))
            for side in (FORWARD, BACKWARD) if info.directed else (FORWARD,):
                for band, blocks in enumerate(_by_band(lists(name, side), layout.band_bits, bands)):
                    degrees = _pack(output, section(name, side, band), blocks, info.nodes)
                    links[name][side] += np.bincount(id_lengths, degrees, ID_LENGTHS)
            if not info.directed:
                links[name][BACKWARD] = links[name][FORWARD]
        output.finish(describe(info) | layout.stamp(number=number, bands=bands))
        size = file.seek(0, 2)
    return Written(np.bincount(id_lengths, minlength=ID_LENGTHS), links, size)


def summarise(layout: ShardLayout, info: Info, shards: Sequence[Written]) -> Manifest:
    """Return the manifest, with the counts of nodes and links that the shards really hold."""
    nodes = np.sum([shard.nodes for shard in shards], axis=0)
    links = {name: np.sum([s.links[name] for s in shards], axis=0) for name in info.link_sets}
    ends = 1 if info.directed else 2
    counts = {name: int(sides[FORWARD].sum()) // ends for name, sides in links.items()}
    return Manifest(
        layout,
        replace(
            info, nodes=int(nodes.sum()), link_sets=counts, has_text=False, has_first_links=False
        ),
        {name: (sides / np.maximum(nodes, 1)).round(2).tolist() for name, sides in links.items()},
        sum(shard.size for shard in shards),
    )


def _by_band(
    blocks: Iterable[tuple[np.ndarray, np.ndarray]], bits: int, count: int
) -> list[list[np.ndarray]]:
    bands: list[list[np.ndarray]] = [[] for _ in range(count)]
    for nodes, ids in blocks:
        keys = keys_of(nodes, ids & ((1 << bits) - 1))
        for band, parts in enumerate(bands):
            parts.append(keys if count == 1 else keys[ids >> bits == band])
    return bands


def _pack(output: ContainerWriter, prefix: str, blocks: list[np.ndarray], nodes: int) -> np.ndarray:
    """Write the lists, freeing `blocks`, and return their lengths."""
    keys = np.concatenate([np.empty(0, np.int64), *blocks])
    blocks.clear()
    keys.sort()
    packer, degrees = Packer(nodes), np.empty(nodes, np.int64)
    words = packer.words(iter([keys]), np.array([0, nodes]), lambda _amount: None)
    bits = b"".join(map(bytes, words))
    output.add(f"{prefix}.bits", bits)
    output.add(f"{prefix}.index", packer.index)
    packer.index.flags.writeable = False  # As in a mapped file, for which the kernel is compiled.
    count_neighbours(Links(packer.index, np.frombuffer(bits, np.uint8)), np.arange(nodes), degrees)
    return degrees
