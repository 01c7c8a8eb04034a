"""Write the names of a graph and other strings, with the order that finds them by folded prefix."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.store.container import ContainerWriter
from sixhop.store.interner import BATCH, Interner
from sixhop.store.strings import fold

CANONICAL_INTEGER = r"^(0|-?[1-9][0-9]{0,38})$"


def as_arrow(names: Interner) -> pa.Array:
    offsets = names.table.offsets[: names.count + 1].astype(np.int64)
    buffers = pa.py_buffer(offsets), pa.py_buffer(names.table.text)
    return pa.LargeStringArray.from_buffers(names.count, *buffers)


def are_integers(names: Interner) -> bool:
    """Whether every name would come back the same from `str(int(name))`."""
    return bool(pc.all(pc.match_substring_regex(as_arrow(names), CANONICAL_INTEGER)).as_py())


def write_names(output: ContainerWriter, names: Interner, *, ordered: bool) -> None:
    output.add("names.slots", names.table.slots)
    write_strings(output, "names", as_arrow(names), ordered=ordered)


def write_strings(
    output: ContainerWriter, prefix: str, strings: pa.Array, *, ordered: bool = True
) -> None:
    """Write a whole `large_string` array."""
    _, offsets, text = strings.buffers()
    offsets = np.frombuffer(offsets, np.int64, len(strings) + 1)
    output.add(f"{prefix}.text", np.frombuffer(text, np.uint8, offsets[-1]))
    output.add(f"{prefix}.offsets", offsets.astype(np.uint32))
    output.add(f"{prefix}.order", _folded_order(strings) if ordered else b"")


def alphabetical_order(strings: pa.Array) -> np.ndarray:
    """Sort by folded form, and strings that fold alike by their bytes."""
    by_bytes = pc.sort_indices(strings).to_numpy()
    return by_bytes[_folded_order(strings.take(by_bytes))]


def _folded_order(strings: pa.Array) -> np.ndarray:
    parts = [_fold_all(strings[start : start + BATCH]) for start in range(0, len(strings), BATCH)]
    folded = pa.chunked_array(parts, pa.large_string()).combine_chunks()
    del parts
    return pc.sort_indices(folded).to_numpy().astype(np.uint32)


def _fold_all(strings: pa.Array) -> pa.Array:
    """Apply `fold`, leaving to Python only the strings that are not ASCII."""
    special = pc.invert(pc.string_is_ascii(strings))
    encoded = strings.filter(special).cast(pa.large_binary()).to_pylist()
    folded = pa.array([fold(name.decode(errors="replace")) for name in encoded], strings.type)
    return pc.replace_with_mask(pc.ascii_lower(strings), special, folded)
