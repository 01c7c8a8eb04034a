"""What tables are read for."""

from dataclasses import replace
from functools import partial

from sixhop.errors import InputError
from sixhop.importers.tables.columns import Preview, Purpose
from sixhop.importers.tables.evidence import choose_ends
from sixhop.importers.tables.values import Values
from sixhop.importers.tables.words import is_node_column, label_columns, link_columns, name_column


def _choose_names(preview: Preview) -> tuple[int, ...]:
    named = [at for at in preview.usable if is_node_column(preview.names[at])]
    if named[1:] and Values(preview.values[named[0]]).numbers_rows:  # `id,user_id,reason`
        named = [at for at in named if preview.names[at].casefold() != "id"]
    return name_column(preview.names) or (*named, *preview.usable)[:1]


def _choose_labels(preview: Preview) -> tuple[int, ...]:
    if named := label_columns(preview.names):
        return named
    if len(preview.usable) > 2:
        raise unclear_labels(preview)
    return tuple(preview.usable)


def unclear_labels(preview: Preview) -> InputError:
    problem = "cannot tell which columns are the id and the label"
    return preview.ask(problem, f"Pick them with {LABELS.option}")


NAMES = Purpose(1, name_column, _choose_names, "--columns NAME")
PAIRS = Purpose(2, link_columns, choose_ends, "--columns A,B")
LINKS = Purpose(2, link_columns, choose_ends, "--columns A,B", is_graph=True)
LABELS = Purpose(2, label_columns, _choose_labels, "--label-columns ID,LABEL")


def of_titles(purpose: Purpose) -> Purpose:
    """Return PAIRS or LINKS for a wiki, where a table's titles count and not its page ids."""
    return replace(purpose, choose=partial(choose_ends, titles=True))
