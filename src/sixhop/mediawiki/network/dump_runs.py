"""Choose a finished dump run on Wikimedia's site or a mirror.

A run's folder appears while it is still being written, and `latest/` mixes dates for days. So the
choice is made from each dated run's own status file.
"""

import json
import re
from typing import NamedTuple

from sixhop.base.errors import InputError, OutsideError
from sixhop.base.typedefs import Json
from sixhop.mediawiki.network.client import Client, NotFoundError, whole_body

WIKIMEDIA_DUMPS = "https://dumps.wikimedia.org"
UNCOMPRESSED = {"Accept-Encoding": "identity"}  # So that sizes and ranges are the file's own.
TABLES = ("page", "pagelinks", "redirect")
# Old runs and small sites have no job for these.
TABLES_IF_PLANNED = ("linktarget", "page_props", "categorylinks")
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


class DumpRun(NamedTuple):
    date: str  # As YYYYMMDD.
    files: list[RemoteFile]

    @property
    def has_categories(self) -> bool:
        return any(file.name.endswith("-categorylinks.sql.gz") for file in self.files)


class _UnfinishedError(Exception):
    pass


def choose_run(client: Client, mirror: str, wiki: str, date: str | None, text: bool) -> DumpRun:
    """Return the run of `date`, or else the newest in which every file needed is done."""
    folder = f"{mirror.rstrip('/')}/{wiki}"
    dates = _dates(client, folder, wiki)
    if date and date not in dates:
        raise InputError(f"{folder}/ has no run of {date}, only {', '.join(dates)}")
    obstacles = []
    for candidate in [date] if date else dates:
        try:
            return _read_run(client, mirror.rstrip("/"), wiki, candidate, text)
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


def _read_run(client: Client, mirror: str, wiki: str, date: str, text: bool) -> DumpRun:
    folder, prefix = f"{mirror}/{wiki}/{date}", f"{wiki}-{date}-"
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
    if namespaces := done.get(f"{prefix}siteinfo-namespaces.json.gz"):  # It marks content ones.
        files.append(namespaces)
    if text:
        try:
            files += pick("the articles", *ARTICLE_FILES)
        except _UnfinishedError:
            files += _content_export(client, mirror, wiki, date)
    return DumpRun(date, files)


def _content_export(client: Client, mirror: str, wiki: str, date: str) -> list[RemoteFile]:
    """Return the Content File Export of the same day, which succeeds the runs' own XML dumps.

    Its list of checksums is written last.
    """
    day = f"{date[:4]}-{date[4:6]}-{date[6:]}"
    folder = f"{mirror}/other/mediawiki_content_current/{wiki}/{day}/xml/bzip2"
    line = rf"(?m)^([0-9a-f]{{64}}) [ *](?:\./)?({wiki}-{day}[\w-]*\.xml\.bz2)\s*$"
    try:
        listing = client.fetch(f"{folder}/SHA256SUMS", whole_body).decode(errors="replace")
        files = [
            RemoteFile(url := f"{folder}/{name}", name, _size(client, url), "sha256", checksum)
            for checksum, name in re.findall(line, listing)
        ]
    except NotFoundError:
        files = []
    if not files:
        raise _UnfinishedError("the articles")
    return files


def _size(client: Client, url: str) -> int:
    headers = client.fetch(url, lambda reply: reply.headers, headers=UNCOMPRESSED)
    if not headers.get("Content-Length", "").isdecimal():
        raise client.failure(url, "the server does not state its size")
    return int(headers["Content-Length"])


def _remote_file(url: str, name: str, facts: Json) -> RemoteFile:
    algorithm = "sha1" if facts.get("sha1") else "md5"
    return RemoteFile(url, name, int(facts["size"]), algorithm, facts[algorithm].lower())
