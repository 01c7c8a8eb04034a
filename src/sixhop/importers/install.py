"""Download a wiki's dump, import it, and install it under the wiki's name."""

import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sixhop.base import home, progress
from sixhop.base.errors import GraphFileError, InputError, OutsideError
from sixhop.importers.importer import ImportOptions, import_graph
from sixhop.mediawiki.network import downloads
from sixhop.mediawiki.network.client import Client
from sixhop.mediawiki.network.dump_runs import DumpRun, choose_run
from sixhop.mediawiki.site import Site
from sixhop.store import catalog, maps
from sixhop.store.atomic import alone
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import TAGS
from sixhop.store.origin import Kind, Origin
from sixhop.store.writer import check_replaceable, turn

# Scratch files and the graph together, per byte of compressed dump.
DISK_PER_DUMP_BYTE = 2
ADVICE = "What was downloaded is kept: try again, or choose a --mirror"


def install(
    wiki: str,
    mirror: str,
    date: str | None,
    text: bool,
    contact: str | None,
    *,
    force: bool = False,
) -> GraphFile:
    """Return the installed graph. One that was there before answers until the new one is whole."""
    name = (site := Site.named(wiki)).name
    if not re.fullmatch(r"\w+", name) or name == catalog.SAMPLE:
        raise InputError(f"{wiki!r} has no dumps. Give a language (fr) or a database name (frwiki)")
    if date and not re.fullmatch(r"\d{4}-?\d\d-?\d\d", date):
        raise InputError(f"{date!r} is not a date like 20270101 or 2027-01-01")
    path = catalog.installed_path(name)
    with _own_folder(name) as folder, closing(Client(mirror, contact, None, ADVICE)) as client:
        path.parent.mkdir(parents=True, exist_ok=True)
        origin = Origin(name, site=site, kind=Kind.DUMP)
        if not (old := _installed(path, origin)):
            check_replaceable(path, origin, force=force)
        had_text = bool(old and "text" in old.info.link_sets)
        run = choose_run(client, mirror, name, date and date.replace("-", ""), text or had_text)
        had_tags = bool(old and TAGS in old.info.columns)
        if old and (had_text or not text) and not (force and old.info.origin.edited):
            old_date = (old.info.origin.date or "").replace("-", "")
            is_same = old_date == run.date and (had_tags or not run.has_categories)
            if is_same or (old_date > run.date and not date):
                progress.say(f"{old.info.origin} is up to date")
                return old
        del old  # A version stays on disk for as long as it is open.
        check_replaceable(path, origin, force=force)  # One that is up to date keeps its edits.
        _drop_other_downloads(folder, run)
        _check_space(name, run, folder)
        downloads.download(client, run.files, folder)
        options = ImportOptions(force=force, whole=True)
        graph = import_graph([folder / file.name for file in run.files], path, options)
        shutil.rmtree(folder)
        return graph


def remove(name: str) -> list[Path]:
    """Remove an installed graph, its map and any unfinished download of it. Return the files."""
    for candidate in catalog.spellings(name):
        if candidate in catalog.installed() or _download_folder(candidate).is_dir():
            if candidate == catalog.SAMPLE:
                break
            path = catalog.installed_path(candidate)
            with _own_folder(candidate) as folder, turn(path):  # An update would bring it back.
                own = path, maps.beside(path), *sorted(folder.iterdir())
                files = [file for file in own if file.is_file() or file.is_symlink()]
                for file in files:
                    file.unlink()
            return files
    raise InputError(
        f"{name!r} is not installed. Installed: {', '.join(catalog.installed()) or 'none'}"
    )


def _download_folder(name: str) -> Path:
    return home.data_folder() / "downloads" / name


@contextmanager
def _own_folder(name: str) -> Iterator[Path]:
    """Give the wiki's download folder to one process at a time."""
    folder = _download_folder(name)
    with alone(folder.with_name(f"{name}.lock"), f"Another sixhop is getting {name}"):
        folder.mkdir(exist_ok=True)
        try:
            yield folder
        finally:
            with suppress(OSError):
                folder.rmdir()  # Only if it is empty.


def _installed(path: Path, origin: Origin) -> GraphFile | None:
    """Return the earlier dump that is there, unless it is damaged and so needs getting again."""
    with suppress(FileNotFoundError, GraphFileError):
        graph = GraphFile.open(path, check=False)
        graph.verify()
        return graph if origin.succeeds(graph.info.origin) else None
    return None


def _drop_other_downloads(folder: Path, run: DumpRun) -> None:
    for path in folder.iterdir():
        if run.date not in path.name.replace("-", ""):
            path.unlink()


def _check_space(name: str, run: DumpRun, folder: Path) -> None:
    to_go = downloads.bytes_to_go(run.files, folder)
    needed = to_go + DISK_PER_DUMP_BYTE * sum(file.size for file in run.files)
    free = shutil.disk_usage(folder).free
    sizes = f"{progress.size(needed)} of disk at the peak ({progress.size(free)} free)"
    if needed > free:
        raise OutsideError(
            f"{name} needs {sizes}. Make room in {home.data_folder()}, or set SIXHOP_HOME"
        )
    duration = progress.duration(downloads.likely_seconds(run.files, folder))
    progress.say(
        f"{name}, run of {run.date}: {progress.size(to_go)} to download, about {duration} at"
        f" Wikimedia's speed, and about {sizes}"
    )
