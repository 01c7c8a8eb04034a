"""Read `categorylinks`: an article's categories are its tags, and a category's are its parents."""

import numpy as np

from sixhop.importers.sql.id_map import IdMap
from sixhop.importers.sql.table import Rows, Table
from sixhop.importers.sql.titles import Titles
from sixhop.kernels.arrays import Int64s, UInt32s
from sixhop.kernels.parse.sql_links import FIRST_CATEGORY, FIRST_CODE
from sixhop.kernels.parse.sql_rows import INTEGER, TEXT
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.store.columns.tag_writer import TagWriter


def read_categories(table: Table, tags: TagWriter, pages: IdMap, titles: Titles) -> None:
    columns = {"cl_from": INTEGER}
    if "cl_to" in table.columns:
        columns["cl_to"] = TEXT
    if "cl_target_id" in table.columns or "cl_to" not in table.columns:
        columns["cl_target_id"] = INTEGER

    def by_id(rows: Rows, chosen: Int64s) -> UInt32s:
        return tags_of(titles.by_id(rows.integers["cl_target_id"][chosen], table))

    def resolve(rows: Rows) -> tuple[UInt32s, UInt32s, Spans | None]:
        members = pages[rows.integers["cl_from"]]
        wanted = np.flatnonzero(members < FIRST_CODE)
        if "cl_to" not in rows.texts:
            return members[wanted], by_id(rows, wanted), None
        names = rows.texts["cl_to"].take(wanted)
        categories = tags.names.find(names)
        # While wikis moved from names to ids, old rows had no id and the newest had no name.
        if "cl_target_id" in rows.integers and (unnamed := names.lengths == 0).any():
            categories[unnamed] = by_id(rows, wanted[unnamed])
        return members[wanted], categories, names

    for members, categories, names in table.read(columns, resolve):
        if names is not None:
            new = categories == MISSING
            categories[new] = tags.number(names.take(new))
        is_article = members < FIRST_CATEGORY
        tags.add(members[is_article], categories[is_article])
        tags.add_subtags(tags_of(members[~is_article]), categories[~is_article])


def tags_of(codes: UInt32s) -> UInt32s:
    """Return the tag for the code of a category, and MISSING for anything else."""
    is_category = (codes >= FIRST_CATEGORY) & (codes < FIRST_CODE)
    return np.where(is_category, codes - FIRST_CATEGORY, MISSING)
