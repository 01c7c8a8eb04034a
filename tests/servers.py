"""Real servers on loopback: MediaWiki, and a web server that misbehaves on demand."""

import os
import re
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import NamedTuple

LOCAL_WIKI = Path(__file__).resolve().parents[1] / "tools" / "local-wiki"
MEDIAWIKI = Path(os.environ.get("LOCAL_WIKI_HOME", "/opt/local-wiki"), "trixie")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def doc_block(page, language):
    """Return the first block of code in this language from a page under docs/."""
    text = (Path(__file__).resolve().parents[1] / "docs" / page).read_text("utf-8")
    return re.search(rf"(?ms)^```{language}\n(.*?)^```", text)[1]


def certificate(stem, name, authority=None):
    """Write STEM.pem and STEM.key. They sign themselves, unless another stem is the `authority`."""
    files = stem.with_suffix(".pem"), stem.with_suffix(".key")
    command = ["openssl", "req", "-x509", "-nodes", "-days", "2", "-subj", f"/CN={name}"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-addext", "keyUsage=digitalSignature,keyCertSign"]
    if authority:
        command += ["-CA", authority.with_suffix(".pem"), "-CAkey", authority.with_suffix(".key")]
    subprocess.run(
        [*command, "-out", files[0], "-keyout", files[1]], check=True, capture_output=True
    )
    return files


@contextmanager
def started(command, port=None, address="127.0.0.1", **options):
    """Run a program, and wait until it listens if it has a `port`."""
    with subprocess.Popen([*map(str, command)], stdin=subprocess.DEVNULL, **options) as process:
        try:
            deadline = time.monotonic() + 90
            while port and not _listens(address, port):
                assert process.poll() is None, f"{command} ended"
                assert time.monotonic() < deadline, f"{command} does not listen"
                time.sleep(0.1)
            yield process
        finally:
            process.kill()


def _listens(address, port):
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex((address, port)) == 0


def local_wiki(*arguments, text="", **environment):
    command = ["bash", LOCAL_WIKI, *map(str, arguments)]
    result = subprocess.run(
        command, env=os.environ | environment, input=text, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


class MediaWiki(NamedTuple):
    folder: Path
    url: str
    dump: Path  # Of the wiki as it was loaded, in a folder laid out like Wikimedia's.

    def requests(self):
        return (self.folder / "log/access.log").read_text().splitlines()

    def edit(self, title, text):
        """Make a real edit, and run the jobs that it leaves."""
        local_wiki("maint", self.folder, "edit", title, text=text)


@contextmanager
def mediawiki(folder, language, *xml_files):
    wiki, port = folder / "wiki", free_port()
    try:
        local_wiki("start", wiki, port, language)
        for file in xml_files:
            local_wiki("import", wiki, file)
        dump = local_wiki("dump", wiki, folder / "dumps", LOCAL_WIKI_DATE="20270101")
        yield MediaWiki(wiki, f"http://127.0.0.1:{port}", Path(dump))
    finally:
        local_wiki("stop", wiki)


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None  # Drop the connection after this much of the body.
    delay: float = 0


class Request(NamedTuple):
    time: float
    path: str
    headers: dict


@contextmanager
def web_server(respond):
    """Serve `respond(request) -> Reply`. The server has a `url` and a `log` of requests."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            request = Request(time.monotonic(), self.path, dict(self.headers))
            server.log.append(request)
            reply = server.respond(request)
            time.sleep(reply.delay)
            self.send_response(reply.status)
            for name, value in {**reply.headers, "Content-Length": len(reply.body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body[: reply.cut_at])

        def log_message(self, *_arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.log, server.respond = (
            f"http://127.0.0.1:{server.server_port}",
            [],
            respond,
        )
        server.handle_error = lambda *_: None  # Clients hang up on purpose.
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def files_in(root):
    """Respond as a dump site does, with folder listings and ranges."""

    def respond(request):
        path = root / request.path.lstrip("/")
        if path.is_dir():
            links = (f'<a href="{child.name}/">{child.name}/</a>' for child in path.iterdir())
            return Reply(body="\n".join(links).encode())
        if not path.is_file():
            return Reply(404)
        if wanted := request.headers.get("Range"):
            return Reply(206, path.read_bytes()[int(wanted.removeprefix("bytes=").rstrip("-")) :])
        return Reply(body=path.read_bytes())

    return respond
