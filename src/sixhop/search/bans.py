"""Work out which nodes a set of rules bans."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from sixhop.errors import InputError
from sixhop.kernels.links import BACKWARD
from sixhop.search.rules import Header, Rules
from sixhop.store.graph_file import DISAMBIGUATION, GraphFile
from sixhop.store.link_set import LinkSet
from sixhop.store.names import UNKNOWN, Name, Names
from sixhop.store.ranking import top
from sixhop.threads import CORES, ordered_map
from sixhop.wiki import kinds

if TYPE_CHECKING:
    import pyarrow as pa

MATCH_BATCH = 1 << 18
FLAGS = {re.IGNORECASE: "i", re.MULTILINE: "m", re.DOTALL: "s", re.VERBOSE: "x"}


def banned_nodes(file: GraphFile, names: Names, links: LinkSet, rules: Rules) -> np.ndarray:
    avoided, patterns = split_avoided(rules, lambda name: names.known_node(name) != UNKNOWN)
    parts = [np.array([names.node(name) for name in avoided], np.int64)]
    for typed, pattern in patterns.items():
        parts.append(_nodes_matching(file, pattern))
        if not len(parts[-1]):
            raise InputError(f"The pattern {typed!r} matches nothing in {file.info.origin.name}")
    for kind in rules.no:
        if kind == kinds.DISAMBIGUATION:
            parts.append(_disambiguation_pages(file))
        else:
            parts.append(_nodes_matching(file, kinds.pattern(kind, file.info.origin.site)))
    if rules.hubs:
        parts.append(np.array(top(links.degrees(BACKWARD), rules.hubs), np.int64))
    return np.unique(np.concatenate(parts))


def split_avoided(rules: Rules, exists: Callable[[str], bool]) -> tuple[list[Name], dict[str, str]]:
    """Return the names, and an expression for each pattern. `M*A*S*H` is a name if it exists."""
    names: list[Name] = []
    patterns = {}
    for item in rules.avoid:
        if isinstance(item, Header):
            if not item.text.islower() and exists(item.text):
                raise InputError(
                    f"The first line of {item.file}, {item.text!r}, could be a header or a page."
                    " Remove it if it is a header; move it down to ban it"
                )
        elif isinstance(item, re.Pattern):
            flags = "".join(f"(?{letter})" for flag, letter in FLAGS.items() if item.flags & flag)
            patterns[item.pattern] = flags + item.pattern
        elif isinstance(item, str) and "*" in item and not exists(item):
            parts = (re.escape(part).replace("_", "[_ ]") for part in item.split("*"))
            patterns[item] = f"(?is)^{'.*'.join(parts)}$"
        else:
            names.append(item)
    return names, patterns


def matching(titles: "pa.Array", pattern: str) -> np.ndarray:
    """Search with RE2, which takes linear time whatever the pattern, and frees the GIL."""
    import pyarrow as pa
    import pyarrow.compute as pc

    try:
        return pc.match_substring_regex(titles, pattern).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid as error:
        raise InputError(f"The pattern {pattern!r} cannot be used: {error}") from None


def _nodes_matching(file: GraphFile, pattern: str) -> np.ndarray:
    from sixhop.store.conversions import node_strings

    titles = node_strings(file)
    batches = (titles[start : start + MATCH_BATCH] for start in range(0, len(titles), MATCH_BATCH))
    found = ordered_map(lambda batch: matching(batch, pattern), batches, CORES)
    return np.flatnonzero(np.concatenate([*found]))


def flagged_disambiguation(file: GraphFile) -> np.ndarray:
    return np.flatnonzero(file.array("flags", np.uint8, file.info.nodes) & DISAMBIGUATION)


def _disambiguation_pages(file: GraphFile) -> np.ndarray:
    if not len(pages := flagged_disambiguation(file)):
        raise InputError(
            f"{file.info.origin.name} marks no disambiguation pages. Import it with the page_props"
            " table, or give --avoid a pattern such as '* (disambiguation)'"
        )
    return pages
