"""Split a graph file. Its node numbers become the ids, and an alias goes with its node."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sixhop.cluster.manifest import ShardLayout
from sixhop.cluster.shard_writer import Written, write_shard
from sixhop.store.atomic import Permissions
from sixhop.store.columns.values import copy_column
from sixhop.store.container import ContainerWriter
from sixhop.store.links.link_set import LinkSet
from sixhop.store.names import name_writer
from sixhop.store.names.interner import Interner
from sixhop.store.names.strings import Strings

BLOCK_NODES = 1 << 14


def split_off(
    layout: ShardLayout, permissions: Permissions, whole: LinkSet, number: int
) -> Written:
    file, info = whole.file, whole.file.info
    ids = np.arange(number, info.nodes, layout.parts)
    alias_ids = file.array("aliases", np.uint32, info.aliases)
    aliases = np.flatnonzero(alias_ids % layout.parts == number)

    def write_names(output: ContainerWriter) -> None:
        names, strings = Interner(), Strings(file, "names", info.nodes + info.aliases)
        names.intern(strings.spans(np.concatenate((ids, info.nodes + aliases))))
        name_writer.write_names(output, names, ordered=not info.integer_names, nodes=len(ids))
        output.add("aliases", alias_ids[aliases] // layout.parts)
        for column in info.columns:
            copy_column(output, file, column, ids)

    def lists(link_set: str, side: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        links = LinkSet(file, link_set)
        for start in range(0, len(ids), BLOCK_NODES):
            some = ids[start : start + BLOCK_NODES]
            nodes = np.repeat(some // layout.parts, links.degrees(side, some))
            yield nodes, links.neighbours(side, some).astype(np.int64)

    own_info = replace(info.without_rows(), nodes=len(ids), aliases=len(aliases))
    return write_shard(layout, number, own_info, info.nodes - 1, write_names, lists, permissions)
