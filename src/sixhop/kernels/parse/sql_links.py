"""Turn the ids in a link table into entries of the builder, and sort out the links to keep.

Ids resolve through a flat array. Where an id has no entry, the array holds a code that says why,
so one read both joins the tables and explains each dropped link.

The trick: the array is far larger than the cache, so its reads are prefetched.
"""

from sixhop.kernels.arrays import Int64s, UInt32s
from sixhop.kernels.jit import kernel
from sixhop.kernels.machine import prefetch
from sixhop.kernels.store.names import MISSING

# The codes, which are above every entry. MISSING is a title that has no page.
OTHER_NAMESPACE = MISSING - 2
UNKNOWN_ID = MISSING - 1
FIRST_CODE = OTHER_NAMESPACE
CODES = 3
FIRST_CATEGORY = 1 << 31  # Between the entries and the codes: this plus the number of a tag.

_LOOK_AHEAD = 32


@kernel
def look_up(table: UInt32s, ids: Int64s, entries: UInt32s) -> None:
    """Set `entries` to `table[ids]`, and to UNKNOWN_ID for ids outside the table."""
    for row, id_ in enumerate(ids):
        prefetch(table, ids[min(row + _LOOK_AHEAD, len(ids) - 1)])
        entries[row] = table[id_] if 0 <= id_ < len(table) else UNKNOWN_ID


@kernel
def keep_links(sources: UInt32s, targets: UInt32s, dropped: Int64s) -> int:
    """Move the links between two entries to the front, and return how many there are.

    The others are counted in `dropped[end, code - FIRST_CODE]`, by the first end that is a code.
    A category counts as OTHER_NAMESPACE.
    """
    kept = 0
    for row in range(len(sources)):
        source, target = sources[row], targets[row]
        if source >= FIRST_CATEGORY:
            dropped[0, max(source - FIRST_CODE, 0)] += 1
        elif target >= FIRST_CATEGORY:
            dropped[1, max(target - FIRST_CODE, 0)] += 1
        else:
            sources[kept], targets[kept] = source, target
            kept += 1
    return kept
