"""One way to turn results into JSON, data frames and tables for a notebook."""

import math
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from html import escape
from typing import TYPE_CHECKING, ClassVar, TypeGuard, get_args, get_origin

from sixhop.base import extras
from sixhop.base.typedefs import Json
from sixhop.store.origin import Origin

if TYPE_CHECKING:
    import pandas as pd

NAME_FIELDS = {
    *("source", "target", "name", "title", "parent", "best", "longest"),
    *("best_path", "paths", "diameter_path", "members", "around"),
    *("path", "cut", "unjoined", "redirects"),
}
INFINITIES: dict[object, str] = {math.inf: "Infinity", -math.inf: "-Infinity"}  # JSON lacks them.
MOST_ROWS = 60  # Of a table in a notebook.
_SCALARS, _LISTS = (str, bool, int, float), (list, tuple)


class Result:
    """The base of the dataclasses that a command prints with `--json` and a route returns."""

    derived: ClassVar[tuple[str, ...]] = ()  # The properties that the JSON has too.

    def to_json(self) -> Json:
        """Return what the command prints with `--json`. Names are strings there, even integers."""
        return _fields(self)

    def to_frame(self) -> "pd.DataFrame":
        """Return a pandas data frame, with a row for each link or other item that is listed.

        A result that lists none, such as statistics, gives one row of its figures.
        """
        return extras.require("pandas", "pandas", "to_frame").DataFrame(self._columns())

    def _columns(self) -> dict[str, list[object]]:
        for field in fields(self):  # type: ignore[arg-type]
            if get_origin(field.type) is list and is_dataclass(get_args(field.type)[0]):
                kind, items = get_args(field.type)[0], getattr(self, field.name)
                return {key: [getattr(item, key) for item in items] for key, _ in _keys(kind)}
        return {key: [value] for key, value in _flat(self)}

    def _repr_mimebundle_(self, **_wanted: object) -> dict[str, str]:
        return {"text/html": _as_html(self.to_json())}


class Cited(Result):
    """A result that is exact whenever its source is whole."""

    origin: Origin
    derived: ClassVar[tuple[str, ...]] = ("exact",)

    @property
    def exact(self) -> bool:
        """Whether the graph has all its pages."""
        return not self.origin.partial


@cache
def _keys(kind: type) -> list[tuple[str, bool]]:
    """Return the keys of a dataclass, and whether each holds names."""
    names = [*(field.name for field in fields(kind)), *getattr(kind, "derived", ())]
    return [(name, name in NAME_FIELDS) for name in names]


def _fields(result: object) -> Json:
    kind: type = type(result)
    return {
        key: value
        if (value := getattr(result, key)) is None or (not holds_names and type(value) in _SCALARS)
        else _as_json(value, holds_names)
        for key, holds_names in _keys(kind)
    }


def _flat(result: object, prefix: str = "") -> Iterator[tuple[str, object]]:
    kind: type = type(result)
    for key, _ in _keys(kind):
        if isinstance(value := getattr(result, key), Origin):
            yield prefix + key, str(value)
        elif is_dataclass(value):
            yield from _flat(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value


def _as_json(value: object, holds_names: bool) -> object:
    """Names become strings because JSON readers round large numbers."""
    if isinstance(value, _LISTS):
        if value and isinstance(value[0], _SCALARS):
            return [*map(str, value)] if holds_names else [*value]
        return [_as_json(item, holds_names) for item in value]
    if isinstance(value, _SCALARS):
        return str(value) if holds_names else INFINITIES.get(value, value)
    if isinstance(value, dict):
        return {str(key): _as_json(item, holds_names) for key, item in value.items()}
    if isinstance(value, datetime):
        return iso_time(value)
    if isinstance(value, Origin):
        return str(value)
    if is_dataclass(value):
        return _fields(value)
    return str(value) if holds_names and value is not None else value


def iso_time(moment: datetime) -> str:
    return moment.isoformat().replace("+00:00", "Z").removesuffix("T00:00:00Z")


def _as_html(value: object) -> str:
    """A list of objects has a column for each key, and an object has a row for each."""
    if _is_link(value):  # Its rows would be tables within tables.
        return " ".join(_as_html(value[key]) for key in ("source", "arrow", "target"))
    if isinstance(value, dict):
        return _table([[f"<th>{escape(key)}</th>", _cell(item)] for key, item in _known(value)])
    if isinstance(value, list) and value and isinstance(value[0], dict) and not _is_link(value[0]):
        keys = dict.fromkeys(key for item in value for key, _ in _known(item))
        rows = [[_cell(item.get(key)) for key in keys] for item in value[:MOST_ROWS]]
        return _table([[f"<th>{escape(key)}</th>" for key in keys], *rows], len(value) - MOST_ROWS)
    if isinstance(value, list):
        more = [f"and {len(value) - MOST_ROWS:,} more"] * (len(value) > MOST_ROWS)
        return ", ".join([*map(_as_html, value[:MOST_ROWS]), *more])
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else f"<bdi>{escape(str(value))}</bdi>"


def _is_link(value: object) -> TypeGuard[dict[str, object]]:
    return isinstance(value, dict) and value.keys() >= {"source", "arrow", "target"}


def _known(record: dict[str, object]) -> list[tuple[str, object]]:
    return [(key, item) for key, item in record.items() if item not in (None, [], {})]


def _cell(value: object) -> str:
    # Jupyter would take the text between two dollar signs for mathematics.
    return f'<td class="tex2jax_ignore mathjax_ignore">{_as_html(value)}</td>'


def _table(rows: list[list[str]], more: int = 0) -> str:
    rest = f"<p>And {more:,} more. <code>to_frame()</code> has them all.</p>" * (more > 0)
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f"<table>{body}</table>{rest}"
