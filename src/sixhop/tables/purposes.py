"""What tables are read for."""

from dataclasses import replace
from functools import partial

from sixhop.tables.columns import Preview, Purpose
from sixhop.tables.ends import choose_ends
from sixhop.tables.values import Values
from sixhop.tables.words import is_node_column, link_columns, name_column


def _choose_names(preview: Preview) -> tuple[int, ...]:
    named = [at for at in preview.usable if is_node_column(preview.names[at])]
    if named[1:] and Values(preview.values[named[0]]).numbers_rows:  # `id,user_id,reason`
        named = [at for at in named if preview.names[at].casefold() != "id"]
    return name_column(preview.names) or (*named, *preview.usable)[:1]


NAMES = Purpose(1, name_column, _choose_names, "--columns NAME")
PAIRS = Purpose(2, link_columns, choose_ends, "--columns A,B")
LINKS = Purpose(2, link_columns, choose_ends, "--columns A,B", is_graph=True)


def of_titles(purpose: Purpose, titles: bool = True, two_mode: bool | None = None) -> Purpose:
    """Return PAIRS or LINKS for a wiki, where a table's titles count and not its page ids."""
    return replace(purpose, choose=partial(choose_ends, titles=titles, shared=not two_mode))
