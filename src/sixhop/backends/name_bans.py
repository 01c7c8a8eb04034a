"""Apply bans to a source whose nodes are known only by their names."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sixhop.backends.link_source import Banned
from sixhop.errors import InputError
from sixhop.mediawiki import kinds
from sixhop.mediawiki.site import Site
from sixhop.query.bans import matching, split_avoided
from sixhop.query.rules import Rules


def banned_by_name(
    rules: Rules,
    site: Site | None,
    resolve: Callable[[Sequence[Any]], list[Any]],
    exists: Callable[[str], bool],
) -> Banned | None:
    """Disambiguation pages are left to the caller, since a title does not show them."""
    if rules.hubs:
        raise InputError("The biggest hubs are known only in a graph file. Name them with --avoid")
    names, typed_patterns = split_avoided(rules, exists)
    by_title = (kinds.pattern(kind, site) for kind in rules.no if kind != kinds.DISAMBIGUATION)
    avoided, patterns = set(resolve(names)), [*typed_patterns.values(), *by_title]

    def banned(nodes: list[Any]) -> set[Any]:
        if not patterns:
            return avoided
        import pyarrow as pa

        titles = pa.array(map(str, nodes), pa.string())
        found = np.any([matching(titles, pattern) for pattern in patterns], axis=0)
        return avoided.union(nodes[position] for position in np.flatnonzero(found))

    return banned if avoided or patterns else None
