"""A result's JSON as HTML tables, for a notebook."""

from html import escape
from typing import TypeGuard

MOST_ROWS = 60


def as_html(value: object) -> str:
    """A list of objects has a column for each key, and an object has a row for each."""
    if _is_link(value):  # Its rows would be tables within tables.
        return " ".join(as_html(value[key]) for key in ("source", "arrow", "target"))
    if isinstance(value, dict):
        return _table([[f"<th>{escape(key)}</th>", _cell(item)] for key, item in _known(value)])
    if isinstance(value, list) and value and isinstance(value[0], dict) and not _is_link(value[0]):
        keys = dict.fromkeys(key for item in value for key, _ in _known(item))
        rows = [[_cell(item.get(key)) for key in keys] for item in value[:MOST_ROWS]]
        return _table([[f"<th>{escape(key)}</th>" for key in keys], *rows], len(value) - MOST_ROWS)
    if isinstance(value, list):
        more = [f"and {len(value) - MOST_ROWS:,} more"] * (len(value) > MOST_ROWS)
        return ", ".join([*map(as_html, value[:MOST_ROWS]), *more])
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else f"<bdi>{escape(str(value))}</bdi>"


def _is_link(value: object) -> TypeGuard[dict[str, object]]:
    return isinstance(value, dict) and value.keys() >= {"source", "arrow", "target"}


def _known(record: dict[str, object]) -> list[tuple[str, object]]:
    return [(key, item) for key, item in record.items() if item not in (None, [], {})]


def _cell(value: object) -> str:
    # Jupyter would take the text between two dollar signs for mathematics.
    return f'<td class="tex2jax_ignore mathjax_ignore">{as_html(value)}</td>'


def _table(rows: list[list[str]], more: int = 0) -> str:
    rest = f"<p>And {more:,} more. <code>to_frame()</code> has them all.</p>" * (more > 0)
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f"<table>{body}</table>{rest}"
