"""Choose a finished dump run on Wikimedia's site or a mirror.

A run's folder appears while it is still being written, and `latest/` mixes dates for days. So the
choice is made from each dated run's own status file.
"""

import json
import re
from typing import NamedTuple

from sixhop.errors import InputError, OutsideError
from sixhop.mediawiki.network.client import Client, NotFoundError, whole_body
from sixhop.typedefs import Json

WIKIMEDIA_DUMPS = "https://dumps.wikimedia.org"
TABLES = ("page", "pagelinks", "redirect")
TABLES_IF_PLANNED = ("linktarget", "page_props")  # Old runs and small sites have no job for them.
# Each holds all articles. The first is the smallest; the last is the first in parts.
ARTICLE_FILES = (
    r"pages-articles\.xml\.bz2",
    r"pages-articles-multistream\.xml\.bz2",
    r"pages-articles\d+\.xml-p\d+p\d+\.bz2",
)


class RemoteFile(NamedTuple):
    url: str
    name: str
    size: int
    algorithm: str
    checksum: str


class Run(NamedTuple):
    date: str  # As YYYYMMDD.
    files: list[RemoteFile]


class _UnfinishedError(Exception):
    pass


def choose_run(client: Client, mirror: str, wiki: str, date: str | None, text: bool) -> Run:
    """Return the run of `date`, or else the newest in which every file needed is done."""
    folder = f"{mirror.rstrip('/')}/{wiki}"
    dates = _dates(client, folder, wiki)
    if date and date not in dates:
        raise InputError(f"{folder}/ has no run of {date}, only {', '.join(dates)}")
    obstacles = []
    for candidate in [date] if date else dates:
        try:
            return _read_run(
                client, f"{folder}/{candidate}", f"{wiki}-{candidate}-", candidate, text
            )
        except _UnfinishedError as lacking:
            obstacles.append(f"{candidate} lacks {lacking}")
    raise OutsideError(f"No run at {folder}/ is complete: {'; '.join(obstacles)}")


def _dates(client: Client, folder: str, wiki: str) -> list[str]:
    try:
        listing = client.fetch(f"{folder}/", whole_body)
    except NotFoundError:
        listing = b""
    dates = {
        date.decode() for date in re.findall(rb"href=[\"'](?:[^\"']*/)?(\d{8})/?[\"']", listing)
    }
    if not dates:
        raise InputError(
            f"There are no dumps of {wiki} at {folder}/. Check the name and any mirror"
        )
    return sorted(dates, reverse=True)


def _read_run(client: Client, folder: str, prefix: str, date: str, text: bool) -> Run:
    try:
        jobs = json.loads(client.fetch(f"{folder}/dumpstatus.json", whole_body))["jobs"]
        done = {
            name: _remote_file(f"{folder}/{name}", name, facts)
            for job in jobs.values()
            if job["status"] == "done"
            for name, facts in job.get("files", {}).items()
            if facts.get("sha1") or facts.get("md5")
        }
    except InputError:
        raise
    except (NotFoundError, ValueError, LookupError, TypeError, AttributeError):
        raise _UnfinishedError("a readable dumpstatus.json") from None

    def pick(what: str, *patterns: str) -> list[RemoteFile]:
        for pattern in patterns:
            if names := [name for name in done if re.fullmatch(re.escape(prefix) + pattern, name)]:
                return [done[name] for name in names]
        raise _UnfinishedError(what)

    planned = [
        table
        for table in TABLES_IF_PLANNED
        if f"{prefix}{table}.sql.gz" in done or f"{table.replace('_', '')}table" in jobs
    ]
    files = [file for table in (*TABLES, *planned) for file in pick(table, rf"{table}\.sql\.gz")]
    return Run(date, files + (pick("the articles", *ARTICLE_FILES) if text else []))


def _remote_file(url: str, name: str, facts: Json) -> RemoteFile:
    algorithm = "sha1" if facts.get("sha1") else "md5"
    return RemoteFile(url, name, int(facts["size"]), algorithm, facts[algorithm].lower())
