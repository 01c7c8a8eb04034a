"""Choose the tables of one MediaWiki SQL dump from a set of files, by their first bytes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Self

from sixhop.base.errors import InputError
from sixhop.importers.dumps import agreed
from sixhop.importers.sql.table import Table

_ALWAYS_NEEDED = ("page", "pagelinks", "redirect")
_SIGNATURE = re.compile(rb"^(?:-- (?:MySQL|MariaDB) dump |CREATE TABLE `\w+` \()", re.MULTILINE)
_LONGEST_RUN = timedelta(days=8)  # Wikimedia starts its runs at least 9 days apart.
_FILE_NAME = re.compile(r"(?P<wiki>\w+)-(?:(?P<date>\d{8})|latest)-")


def recognises(head: bytes) -> bool:
    """Whether a file that starts with these bytes is the output of mysqldump."""
    # An XML dump may quote SQL in an article.
    return not head.lstrip().startswith(b"<") and _SIGNATURE.search(head) is not None


@dataclass(frozen=True)
class SqlDump:
    tables: Mapping[str, Table]
    wiki: str | None  # The database's name, like "frwiki".
    date: str | None  # Like "2027-01-01".

    @classmethod
    def of(cls, paths: Sequence[Path]) -> Self:
        """Keep the tables that make a graph, and check that they are one whole dump."""
        tables = _useful([Table.of(path) for path in paths])
        names = [(table.path, _FILE_NAME.match(table.path.name)) for table in tables]
        wiki = agreed("wikis", ((path.name, name and name["wiki"]) for path, name in names))
        database = agreed("wikis", ((table.path.name, table.database) for table in tables))
        date = agreed("dates", ((path.name, name and name["date"]) for path, name in names))
        by_name = _by_name(tables)
        _check_complete(by_name)
        return cls(by_name, wiki or database, date and f"{date[:4]}-{date[4:6]}-{date[6:]}")

    def check_one_run(self) -> None:
        """Refuse tables that have no date in their names and ended far apart. Ask after reading."""
        ends = sorted((t.completed, t.path.name) for t in self.tables.values() if t.completed)
        is_dated = all(self.date and self.date.replace("-", "") in name for _, name in ends)
        if not is_dated and ends[-1][0] - ends[0][0] > _LONGEST_RUN:
            agreed("dates", ((name, str(day)) for day, name in (ends[0], ends[-1])))

    @property
    def as_of(self) -> str | None:
        """The earliest moment at which a table may have been read. Ask after reading them.

        A run starts on the day in its files' names. Failing that, a file says only when it ended,
        in an unknown time zone, so the day before is the safe bound.
        """
        ends = [table.completed for table in self.tables.values() if table.completed]
        if self.date and all(self.date <= end.isoformat() for end in ends):
            return f"{self.date}T00:00:00Z"
        return f"{min(ends) - timedelta(days=1)}T00:00:00Z" if ends else None


def _useful(tables: list[Table]) -> list[Table]:
    wanted = {*_ALWAYS_NEEDED, "page_props", "categorylinks"}
    if any({"pl_target_id", "cl_target_id"} & {*table.columns} for table in tables):
        wanted.add("linktarget")
    return [table for table in tables if table.name in wanted]


def _by_name(tables: list[Table]) -> dict[str, Table]:
    by_name: dict[str, Table] = {}
    for table in tables:
        first = by_name.setdefault(table.name, table)
        if first is not table:
            raise InputError(
                f"The {table.name} table is given twice, in {first.path} and {table.path}. "
                "Give only one of them."
            )
    return by_name


def _check_complete(tables: Mapping[str, Table]) -> None:
    needed = list(_ALWAYS_NEEDED)
    link_columns = tables["pagelinks"].columns if "pagelinks" in tables else ()
    if "pl_target_id" in link_columns and "pl_title" not in link_columns:
        needed.append("linktarget")
    if missing := [name for name in needed if name not in tables]:
        files = ", ".join(f"*-{name}.sql.gz" for name in missing)
        raise InputError(
            f"The SQL dump is missing the table{'s' * (len(missing) > 1)} {', '.join(missing)}. "
            f"Add {files} from the same wiki and date."
        )
