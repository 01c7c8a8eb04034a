"""Read packed lists whose members are of another kind than their owners, as a node's tags are."""

from sixhop.kernels.arrays import Int64s
from sixhop.kernels.jit import kernel
from sixhop.kernels.search.links import Links, degree, gap, locate


@kernel
def list_members(lists: Links, owners: Int64s, last: int, members: Int64s) -> None:
    """Write the owners' lists one after another. No member is above `last`, even if damaged."""
    count = 0
    for owner in owners:
        start, _, width = locate(lists, owner)
        member = 0
        for position in range(degree(lists, owner)):
            member = min(member + gap(lists, start + position * width, width), last)
            members[count] = member
            count += 1
