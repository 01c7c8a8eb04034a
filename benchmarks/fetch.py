"""`sixhop get` and `sixhop crawl`, against servers on loopback."""

import hashlib
import json
import tempfile
from pathlib import Path

import click

from benchmarks.measure import SIXHOP, report, run
from sixhop import Graph
from tests.servers import files_in, mediawiki, web_server

EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("dumps", type=EXISTING)
def get(dumps: Path) -> None:
    """Time getting a folder of SQL dumps from a mirror, beside importing it."""
    files = sorted(dumps.resolve().glob("*.sql.gz"))
    wiki, date, _ = files[0].name.split("-")
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name, wiki, date)).mkdir(parents=True)
        listed = {}
        for file in files:
            (folder / file.name).symlink_to(file)
            digest = hashlib.sha1(file.read_bytes()).hexdigest()
            listed[file.name] = {"size": file.stat().st_size, "sha1": digest}
        jobs = {"tables": {"status": "done", "files": listed}}
        (folder / "dumpstatus.json").write_text(json.dumps({"jobs": jobs}))
        imported = run(*SIXHOP, "import", dumps, "-o", Path(name, "imported.hop"))
        with web_server(files_in(Path(name))) as mirror:
            got = run("env", f"SIXHOP_HOME={name}", *SIXHOP, "get", wiki, "--mirror", mirror.url)
    size = sum(file["size"] for file in listed.values())
    report("sixhop get", MB=size / 1e6, seconds=got.seconds, peak_GB=got.peak_gb)
    report("sixhop import", seconds=imported.seconds, peak_GB=imported.peak_gb)


@click.command()
@click.argument("xml", type=EXISTING)
@click.argument("language")
@click.argument("start")
def crawl(xml: Path, language: str, start: str) -> None:
    """Load XML into a real MediaWiki, and time crawls from START of 30 and 300 pages."""
    with tempfile.TemporaryDirectory() as name, mediawiki(Path(name), language, xml) as wiki:
        # In the first crawl, the wiki renders the pages.
        for number, pages in enumerate((300, 30, 300)):
            output, before = Path(name, f"{number}.hop"), len(wiki.requests())
            options = "--live", wiki.url, "--rate", 1e6, "--max-pages", pages, "-o", output
            timed = run(*SIXHOP, "crawl", start, *options)
            report(
                f"sixhop crawl --max-pages {pages}",
                nodes=len(Graph.open(output)),
                requests=len(wiki.requests()) - before,
                seconds=timed.seconds,
                peak_GB=timed.peak_gb,
            )
