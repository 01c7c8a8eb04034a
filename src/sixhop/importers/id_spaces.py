"""Keep person 2 of one file of a database from becoming post 2 of another."""

import numpy as np
import pyarrow as pa

from sixhop.base.errors import InputError


class IdSpaces:
    """Remembers the kind of node that each entry was an id of."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._space_of = np.zeros(0, np.uint16)

    def add_side(self, space: str, file: str) -> None:
        """The ids of a two-mode graph are apart already, if there are only two kinds."""
        self._number(space)
        if len(self._numbers) > 2:
            raise InputError(
                f"With {file} there are ids of {', '.join(self._numbers)}, and --two-mode keeps "
                "only two kinds apart. Import fewer files"
            )

    def claim(self, space: str, file: str, entries: np.ndarray, names: pa.Array) -> None:
        if (needed := int(entries.max(initial=0)) + 1) > len(self._space_of):
            self._space_of = np.pad(self._space_of, (0, needed))
        known, own = self._space_of[entries], self._number(space)
        if len(clashes := np.flatnonzero((known != 0) & (known != own))):
            other = [*self._numbers][known[clashes[0]] - 1]
            raise InputError(
                f"{file}: {names[clashes[0]].as_py()!r} is an id of both {space} and {other}. Make "
                "the ids unique or import fewer files, or give --one-mode if the same id is the "
                "same node"
            )
        self._space_of[entries] = own

    def _number(self, space: str) -> int:
        return self._numbers.setdefault(space, len(self._numbers) + 1)
