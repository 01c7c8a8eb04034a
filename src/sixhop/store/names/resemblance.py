"""The signatures of strings, and the strings whose signatures are nearest to a text's."""

import numpy as np

from sixhop.kernels.spans import Spans

MIN_SHORTLIST = 500
STRINGS_PER_PLACE = 30_000  # Among more strings, more are near by chance.


def signatures(text: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    from sixhop.kernels.store import spelling

    signed = np.empty(len(offsets) - 1, np.int64)
    spelling.sign(as_mapped(text), as_mapped(offsets), signed)
    return as_mapped(signed)


def shortlist(among: np.ndarray, text: str) -> list[int]:
    from sixhop.kernels.store import spelling

    data = Spans.of([text]).data
    query = signatures(data, np.array([0, len(data)], np.uint32)).item()
    wanted = MIN_SHORTLIST + len(among) // STRINGS_PER_PLACE
    keys = np.empty(wanted * spelling.DISTANCES, np.int64)
    count = spelling.shortlist(among, query, wanted, np.zeros(spelling.DISTANCES, np.int64), keys)
    numbers: list[int] = np.sort(keys[:count])[:wanted].astype(np.uint32).tolist()
    return numbers


def as_mapped(array: np.ndarray) -> np.ndarray:
    """Return a read-only view, so that a kernel is compiled once for memory and for files."""
    view = array.view()
    view.flags.writeable = False
    return view
