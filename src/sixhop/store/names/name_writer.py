"""Write the names of a graph and other strings, with the order that finds them by folded prefix."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.kernels.spans import Spans
from sixhop.kernels.store.words import find_words
from sixhop.store.container import ContainerWriter
from sixhop.store.names.interner import BATCH, Interner
from sixhop.store.names.resemblance import as_mapped, signatures
from sixhop.store.names.strings import concatenated, fold

CANONICAL_INTEGER = r"^(0|-?[1-9][0-9]{0,38})$"


def as_arrow(names: Interner) -> pa.Array:
    offsets = names.table.offsets[: names.count + 1].astype(np.int64)
    buffers = pa.py_buffer(offsets), pa.py_buffer(names.table.text)
    return pa.LargeStringArray.from_buffers(names.count, *buffers)


def are_integers(names: Interner) -> bool:
    """Whether every name would come back the same from `str(int(name))`."""
    return bool(pc.all(pc.match_substring_regex(as_arrow(names), CANONICAL_INTEGER)).as_py())


def write_names(
    output: ContainerWriter, names: Interner, *, ordered: bool, nodes: int | None = None
) -> None:
    """The first so many names, by default all, are those of `nodes` and are found by any word."""
    output.add("names.slots", names.table.slots)
    worded = names.count if nodes is None else nodes
    write_strings(output, "names", as_arrow(names), ordered=ordered, worded=worded)


def write_strings(
    output: ContainerWriter,
    prefix: str,
    strings: pa.Array,
    *,
    ordered: bool = True,
    worded: int = 0,
) -> None:
    """Write a whole `large_string` array. If it is `ordered`, index its first `worded` by word."""
    _, offsets, text = strings.buffers()
    offsets = np.frombuffer(offsets, np.int64, len(strings) + 1).astype(np.uint32)
    text = np.frombuffer(text, np.uint8, offsets[-1])
    output.add(f"{prefix}.text", text)
    output.add(f"{prefix}.offsets", offsets)
    output.add(f"{prefix}.order", _folded_order(strings) if ordered else b"")
    if ordered:
        output.add(f"{prefix}.signatures", signatures(text, offsets))
    if ordered and worded:
        numbers, skips = sorted_words(text, offsets[: worded + 1])
        output.add(f"{prefix}.words", numbers)
        output.add(f"{prefix}.skips", skips)


def sorted_words(text: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the numbers and skips of the `Order` of these strings by their later words."""
    strings = as_mapped(text), as_mapped(offsets)
    count = find_words(*strings, np.empty(0, np.uint32), np.empty(0, np.uint8))
    numbers, skips = np.empty(count, np.uint32), np.empty(count, np.uint8)
    find_words(*strings, numbers, skips)

    def endings(start: int) -> pa.Array:
        part = slice(start, start + BATCH)
        spans = Spans.within(text, offsets[numbers[part]] + skips[part], offsets[1:][numbers[part]])
        ends, joined = concatenated(spans)
        return pa.LargeStringArray.from_buffers(spans.size, *map(pa.py_buffer, (ends, joined)))

    order = _order_of_parts(map(endings, range(0, count, BATCH)))
    return numbers[order], skips[order]


def alphabetical_order(strings: pa.Array) -> np.ndarray:
    """Sort by folded form, and strings that fold alike by their bytes."""
    by_bytes = pc.sort_indices(strings).to_numpy()
    return by_bytes[_folded_order(strings.take(by_bytes))]


def _folded_order(strings: pa.Array) -> np.ndarray:
    return _order_of_parts(strings[at : at + BATCH] for at in range(0, len(strings), BATCH))


def _order_of_parts(parts: Iterable[pa.Array]) -> np.ndarray:
    folded = pa.chunked_array([*map(_fold_all, parts)], pa.large_string()).combine_chunks()
    return pc.sort_indices(folded).to_numpy().astype(np.uint32)


class _FoldedLetters(dict[int, str]):
    """A table for `str.translate`. A letter folds the same wherever it stands."""

    def __missing__(self, code_point: int) -> str:
        return self.setdefault(code_point, fold(chr(code_point)))


def _fold_all(strings: pa.Array) -> pa.Array:
    """Apply `fold`, leaving to Python only the strings that are not ASCII."""
    special = pc.invert(pc.string_is_ascii(strings))
    encoded = strings.filter(special).cast(pa.large_binary()).to_pylist()
    letters = _FoldedLetters()
    folded = pa.array(
        [name.decode(errors="replace").translate(letters) for name in encoded], strings.type
    )
    return pc.replace_with_mask(pc.ascii_lower(strings), special, folded)
