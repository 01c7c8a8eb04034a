"""Tell from their names, and from the listings beside them, whether XML files are a whole dump.

Nothing inside them tells: an export of chosen pages looks like a dump, and no part says that it is
the last.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sixhop.base import streams
from sixhop.base.errors import InputError

# Each of these holds every article. The first is the quickest to read.
KINDS = (
    "pages-articles",
    "pages-articles-multistream",
    "pages-meta-current",
    "pages-meta-history",
)

# As Wikimedia and Fandom name a dump in one file.
_WHOLE = re.compile(
    rf"\w+-(?:latest|\d{{8}})-(?:{'|'.join(KINDS)})\.xml|.+_pages_(?:current|full)\.xml"
)
_SHARD = re.compile(r"\w+-\d{4}-\d\d-\d\d-p\d+")  # Of a Content File Export.
_PART_NAME = re.compile(r"[\w-]+\.xml(?:-p\d+p\d+)?")
_PART_NUMBER = re.compile(r"-pages-[a-z-]+(\d+)\.xml")
_STATUS = "dumpstatus.json"
_LISTINGS = ("SHA256SUMS", "*sums.txt", _STATUS)


def doubt(paths: Sequence[Path], *, whole: bool) -> str | None:
    """Say why the files may lack pages, if they may. `whole` is the user's word against it."""
    names = {streams.unpacked_name(path.name) for path in paths}
    if any(map(_WHOLE.fullmatch, names)):
        return None
    part = next((path for path in paths if _series(path.name)), None)
    listed = _listed_parts(part) if part else set()
    if missing := sorted(listed - names):
        lack = f"the listing beside the files also names {missing[0]}"
        lack += f" and {len(missing) - 1} more" * (len(missing) > 1)
        if whole:
            raise InputError(
                f"This is not the whole dump: {lack}. Add what is missing, or drop --whole"
            )
        return lack
    if whole:
        return None
    if not part:
        return f"{paths[0].name} is not named like a complete dump"
    if not listed:
        return f"no SHA256SUMS, sha1sums.txt or {_STATUS} beside the files lists all the parts"
    return f"{_STATUS} says that the dump is not finished" if _is_unfinished(part) else None


def _listed_parts(part: Path) -> set[str]:
    listings = (file for name in _LISTINGS for file in part.parent.glob(name))
    names = _PART_NAME.findall(" ".join(file.read_text(errors="replace") for file in listings))
    return {name for name in names if _series(name) == _series(part.name)}


def _is_unfinished(part: Path) -> bool:
    """While a job runs, the listings have only the parts that it has written."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        jobs = json.loads(part.with_name(_STATUS).read_bytes())["jobs"].values()
        return any(
            job["status"] != "done" and _series(part.name) in map(_series, job.get("files", ()))
            for job in jobs
        )
    return False


def _series(name: str) -> str | None:
    """Return what the names of all parts of a dump start with, if this is a part."""
    if _SHARD.match(name):
        return name[: name.index("-p")]
    return name[: number.start(1)] if (number := _PART_NUMBER.search(name)) else None
