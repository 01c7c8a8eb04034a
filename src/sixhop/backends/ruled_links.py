"""The links that rules on rows and on direction leave, worked out in memory and remembered.

Searches then run on them as on a file's own, so a rule costs nothing after its first use.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import partial
from threading import Lock
from typing import NamedTuple, TypeVar, cast

import numpy as np

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.threads import CORES, ordered_map
from sixhop.kernels.costs import lists as kernels
from sixhop.kernels.costs.lists import CostLists, Keyed
from sixhop.kernels.search.links import Links
from sixhop.query.link_rules import RowRules
from sixhop.query.rules import Rules
from sixhop.store.links.link_set import LinkSet, block_bounds
from sixhop.store.links.link_writer import Packer, keys_of
from sixhop.store.names.index import Names

REMEMBERED_BYTES = 2 << 30  # The lists last used stay even if they are larger.
REMEMBERED_LISTS = 64
MAX_COST = 1e290  # Any path of such links still has a total that a float can hold.
Result = TypeVar("Result")
Block = Callable[[int], Keyed]  # Gives the sorted rows of a block of nodes, by its number.


class Costs(NamedTuple):
    """`unmeasured` counts the links that have no value, or a strength of 0 or less."""

    directions: tuple[CostLists, CostLists]
    unmeasured: int


Made = TypeVar("Made", LinkSet, Costs)


class RuledLinks:
    """`forgotten` is called when lists are dropped, for whoever else holds them."""

    def __init__(self, names: Names, forgotten: Callable[[], None]) -> None:
        self._names, self._forgotten = names, forgotten
        self._making, self._keeping = Lock(), Lock()
        self._made: OrderedDict[Rules, LinkSet | Costs] = OrderedDict()

    def __contains__(self, rules: Rules) -> bool:
        return rules in self._made

    def chosen(self, links: LinkSet, rules: Rules, rows: RowRules | None) -> LinkSet:
        """`rules` has only those on links, and `rows` is given if they need it."""
        return self._remembered(rules, lambda: _Maker(links, rows, rules.any_direction).links())

    def measured(self, links: LinkSet, rules: Rules, rows: RowRules) -> Costs:
        def make() -> Costs:
            if rows.measure and rows.measure.name:
                _refuse_unusable(rows, self._names)
            return _Maker(links, rows, rules.any_direction).costs(rows)

        return self._remembered(rules, make)

    def _remembered(self, rules: Rules, make: Callable[[], Made]) -> Made:
        """One set of lists is worked out at a time, to bound memory. The others stay at hand."""
        if (made := self._made.get(rules)) is None:
            with self._making:
                if (made := self._made.get(rules)) is None:
                    with progress.task("Choosing links"):
                        return cast(Made, self._kept(rules, make()))
        return cast(Made, self._kept(rules, made))

    def _kept(self, rules: Rules, made: LinkSet | Costs) -> LinkSet | Costs:
        with self._keeping:
            self._made[rules] = made
            self._made.move_to_end(rules)
            while len(self._made) > REMEMBERED_LISTS or (
                len(self._made) > 1 and sum(map(_size, self._made.values())) > REMEMBERED_BYTES
            ):
                self._made.popitem(last=False)
                self._forgotten()
        return made


def _size(made: LinkSet | Costs) -> int:
    arrays = {id(array): array.nbytes for lists in made.directions for array in lists}
    return sum(arrays.values())


class _Maker:
    def __init__(self, links: LinkSet, rows: RowRules | None, any_direction: bool) -> None:
        self._links, self._rows = links, rows
        self._is_mutual = any_direction or not links.file.info.directed
        lengths = np.diff(rows.rows.starts) if rows else links.degrees(FORWARD)
        self._bounds = [*block_bounds(lengths + links.degrees(BACKWARD))]

    def links(self) -> LinkSet:
        packed = [self._packed(block) for block, _ in self._sides()]
        return LinkSet(self._links.file, self._links.name, (packed[0], packed[-1]))

    def costs(self, rows: RowRules) -> Costs:
        made = [self._measured(rows, *side) for side in self._sides()]
        return Costs((made[0][0], made[-1][0]), made[0][1] // (1 + self._is_mutual))

    def _each(self, work: Callable[[int], Result]) -> Iterator[Result]:
        return ordered_map(work, range(len(self._bounds)), CORES)

    def _sides(self) -> list[tuple[Block, np.ndarray]]:
        """Return the blocks of each side, or of both as one, and how many rows each block has."""
        outward, inward, sizes = self._of_rows(self._rows) if self._rows else self._of_links()
        if self._is_mutual:
            return [(lambda block: _merged(outward(block), inward(block)), sizes.sum(axis=0))]
        return [(outward, sizes[FORWARD]), (inward, sizes[BACKWARD])]

    def _of_links(self) -> tuple[Block, Block, np.ndarray]:
        def listed(side: int, block: int) -> Keyed:
            ends = self._links.ends(side, np.arange(*self._bounds[block], dtype=np.uint32))
            return Keyed(keys_of(ends[side], ends[1 - side]), np.empty(0, np.float32))

        return partial(listed, FORWARD), partial(listed, BACKWARD), np.empty((2, 0))

    def _of_rows(self, rules: RowRules) -> tuple[Block, Block, np.ndarray]:
        """Rows are stored by source. To sort them by target, first deal them to its block."""
        outward = partial(self._passing, rules)
        firsts, lasts = np.array(self._bounds).T
        block_of = np.arange(len(firsts), dtype=np.int32).repeat(lasts - firsts)
        place_in_block = (np.arange(self._links.nodes) - firsts[block_of]).astype(np.int32)
        dealt = [*self._each(lambda b: _grouped(outward(b), True, block_of, len(firsts)))]

        def inward(block: int) -> Keyed:
            pieces = [
                [part[ends[block] : ends[block + 1]] for part in rows] for rows, ends in dealt
            ]
            rows = Keyed(*map(np.concatenate, zip(*pieces, strict=True)))
            return _grouped(rows, False, place_in_block, lasts[block] - firsts[block])[0]

        sizes = np.diff([ends for _, ends in dealt])
        return outward, inward, np.array([sizes.sum(axis=1), sizes.sum(axis=0)])

    def _passing(self, rules: RowRules, block: int) -> Keyed:
        (first, last), stored = self._bounds[block], rules.rows
        rows = slice(*stored.starts[[first, last]])
        targets, values = stored.targets[rows], rules.values(rows)
        out = Keyed(np.empty(len(targets), np.int64), np.empty_like(values))
        passes = rules.passes(rows)
        count = kernels.key_rows(stored.starts, first, last, targets, passes, values, out)
        return Keyed(out.keys[:count], out.values[:count])

    def _packed(self, block: Block) -> Links:
        packer, bounds = Packer(self._links.nodes), np.array([0, *(b for _, b in self._bounds)])
        keys = (rows.keys for rows in self._each(block))
        words = packer.words(keys, bounds, lambda _done: None)
        bits = np.concatenate([np.frombuffer(part, np.uint8) for part in words])
        # Read-only like a file's, so that the same compiled searches serve.
        bits.flags.writeable = packer.index.flags.writeable = False
        return Links(packer.index, bits)

    def _measured(self, rules: RowRules, block: Block, sizes: np.ndarray) -> tuple[CostLists, int]:
        offsets = np.cumsum([0, *sizes])
        lists = CostLists(
            np.zeros((self._links.nodes, 2), np.int64),
            np.empty(offsets[-1], np.uint32),
            np.empty(
                offsets[-1], np.float64 if rules.by_strength else rules.values(slice(0)).dtype
            ),
        )

        def fill(number: int) -> int:
            rows = block(number)
            costs: np.ndarray = np.empty(len(rows.keys), lists.costs.dtype)
            count, unmeasured = kernels.measure(rows, rules.by_strength, Keyed(rows.keys, costs))
            ranks, places = np.zeros(kernels.CLASSES, np.int32), np.empty(kernels.CLASSES, np.int64)
            links = Keyed(rows.keys[:count], costs[:count])
            kernels.arrange(links, offsets[number], ranks, places, lists)
            return unmeasured

        return lists, sum(self._each(fill))


def _refuse_unusable(rules: RowRules, names: Names) -> None:
    """Refuse negative costs, and those so large that a path's total could overflow."""
    values, name = rules.values(slice(None)), rules.measure and rules.measure.name

    def refuse(is_faulty: np.ndarray, fault: str, way_out: str) -> None:
        if not is_faulty.any():
            return
        for row in np.flatnonzero(is_faulty & rules.passes(slice(None)))[:1].tolist():
            source = int(np.searchsorted(rules.rows.starts, row, "right")) - 1
            raise InputError(
                f"{fault}, and the row from {names.name(source)!r} to"
                f" {names.name(int(rules.rows.targets[row]))!r} has {name} {values[row]:g}."
                f" Leave such rows out with --only-links '{name}{way_out}'"
            )

    if not rules.by_strength:
        refuse(values < 0, "A cost cannot be negative", ">=0")
    if values.dtype != np.float64:  # Only these can be so extreme.
        return
    if rules.by_strength:
        least = 1 / MAX_COST
        fault = f"A strength above 0 must be at least {least:g}"
        refuse((values > 0) & (values < least), fault, f">{least:g}")
    else:
        refuse(values > MAX_COST, f"A cost can be at most {MAX_COST:g}", f"<{MAX_COST:g}")


def _grouped(rows: Keyed, turn: bool, group_of: np.ndarray, count: int) -> tuple[Keyed, np.ndarray]:
    """Return the rows in groups, and where each starts and the last ends."""
    out, ends = Keyed._make(map(np.empty_like, rows)), np.zeros(count + 1, np.int64)
    kernels.group(rows, turn, group_of, ends[1:], out)
    return out, ends


def _merged(first: Keyed, second: Keyed) -> Keyed:
    out = Keyed._make(
        np.empty(len(a) + len(b), a.dtype) for a, b in zip(first, second, strict=True)
    )
    kernels.merge(first, second, out)
    return out
