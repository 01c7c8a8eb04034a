"""The app under a prefix, for other origins, and behind nginx as docs/deploy.md sets it up."""

import io
import json
import re
import shlex
import shutil
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager
from threading import Thread

import httpx2
import pytest
import uvicorn
from browser import chromium, page, serving  # noqa: F401
from conftest import require
from fastapi import FastAPI
from fastapi.testclient import TestClient
from playwright.sync_api import expect
from servers import Reply, certificate, doc_block, free_port, started, web_server

from sixhop import Graph
from sixhop.base.errors import InputError
from sixhop.web.app import create_app
from sixhop.web.shelf import Shelf

# ruff: noqa: F811
SAMPLE = Graph.open("sample")
FRONT, NAME, USER = "https://app.example.org", "wiki.example.org", ("ann", "open sesame")
CROSS_SITE = {"Sec-Fetch-Site": "cross-site"}
expect.set_options(timeout=30_000)


@pytest.fixture
def new_app(tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path))
    return lambda graph=SAMPLE, **options: create_app(Shelf.of(graph), None, **options)


def mounted(app, prefix):
    (outer := FastAPI()).mount(prefix, app)
    return outer


@contextmanager
def running(app):
    server = uvicorn.Server(uvicorn.Config(app, port=free_port(), log_level="error", ws="none"))
    (thread := Thread(target=server.run)).start()
    while thread.is_alive() and not server.started:
        time.sleep(0.02)
    try:
        yield f"http://127.0.0.1:{server.config.port}"
    finally:
        server.should_exit = server.force_exit = True
        thread.join()


@pytest.mark.parametrize("prefix", ["", "/hop", "/api", "/a/api/b"])
def test_the_guard_holds_under_a_prefix(new_app, prefix):
    told = TestClient(new_app(), root_path=prefix)
    for client in TestClient(mounted(new_app(), prefix)), told:
        assert client.get(f"{prefix}/api/health").status_code == 200
        for route in "api/health", "%61pi/health":
            assert client.get(f"{prefix}/{route}", headers=CROSS_SITE).status_code == 403
        assert client.get(f"{prefix}/", headers=CROSS_SITE).status_code == 200  # A link to it.


def test_a_mounted_app_takes_up_a_replaced_graph(new_app, tmp_path):
    Graph.from_edges(["a"], ["b"]).save(file := tmp_path / "g.hop")
    with TestClient(mounted(new_app(Graph.open(file)), "/hop")) as client:
        Graph.from_edges(["a", "b"], ["b", "c"]).save(file)
        deadline = time.monotonic() + 30
        while client.get("/hop/api/info").json()["nodes"] != 3:
            assert time.monotonic() < deadline
            time.sleep(0.1)


def test_only_allowed_origins_get_through(new_app):
    client = TestClient(new_app(origins=["HTTPS://App.example.org:443/"]))
    reply = client.get("/api/name?name=Zebr", headers=CROSS_SITE | {"Origin": FRONT})
    assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (404, FRONT)
    for origin in f"{FRONT}.example", "http://app.example.org", "null", "":
        reply = client.get("/api/health", headers=CROSS_SITE | {"Origin": origin})
        assert reply.status_code == 403
        assert "access-control-allow-origin" not in reply.headers
    reply = TestClient(new_app(origins="*")).get("/api/health", headers=CROSS_SITE)
    assert reply.status_code == 200


@pytest.mark.parametrize(
    "origin", ["", "null", "example.org", f"{FRONT}/app", "https://*.example.org", f"{FRONT},x"]
)
def test_what_is_no_origin_is_refused(new_app, origin):
    with pytest.raises(InputError, match="not an origin"):
        new_app(origins=[origin])


def test_a_page_of_an_allowed_origin_opens_a_room(page, tmp_path):
    call = """async (api) => {
      const headers = { "Content-Type": "application/json", "Sixhop-Secret": "" };
      const reply = await fetch(`${api}/api/rooms`, { method: "POST", headers, body: "{}" });
      return Object.keys(await reply.json());
    }"""

    def site():
        return web_server(lambda _: Reply(body=b"Hello", headers={"Content-Type": "text/html"}))

    with (
        site() as own,
        site() as other,
        serving(tmp_path, "-g", "sample", "--allow-origin", own.url) as server,
    ):
        page.goto(own.url)
        assert page.evaluate(call, server.url) == ["code", "secret"]
        page.goto(other.url)
        assert page.evaluate(f"(api) => ({call})(api).catch(() => null)", server.url) is None


def test_the_access_log_holds_no_secret(new_app):
    with TestClient(new_app(access_log=(log := io.StringIO()), host_key="KEY")) as client:
        code, secret = (
            client.post("/api/rooms", json={}, headers={"Sixhop-Secret": "KEY"}).json().values()
        )
        client.get(f"/api/rooms/{code}", headers={"Sixhop-Secret": secret})
        client.get(f"/room/{code}%23host={secret}", follow_redirects=False)
        client.get(f"/?room={code}&key=KEY")
        client.get(f"/api/room/{code}/%0A%1B[31m")
        client.get("/api/name?name=Zebra", headers=CROSS_SITE)
    lines = [line.split(" ") for line in log.getvalue().splitlines()]
    assert [" ".join(line[1:-1]) for line in lines] == [
        "testclient POST /api/rooms 200",
        "testclient GET /api/rooms/{code} 200",
        "testclient GET /{typed:invitation} 307",
        "testclient GET / 200",
        "testclient GET - 404",
        "testclient GET - 403",
    ]
    assert all(re.fullmatch(r"[\d:T-]+Z[\d.]+ms", line[0] + line[-1]) for line in lines)


def use_everything(tab, base):
    """Search, the map and a room. Nothing is asked for outside the prefix, or in vain."""
    strays = []
    tab.on("request", lambda to: to.url.startswith((base, "data:")) or strays.append(to.url))
    tab.on("response", lambda reply: reply.status <= 401 or strays.append(reply.url))
    tab.emulate_media(reduced_motion="reduce")
    tab.goto(f"{base}?source=Zebra&target=Computer")
    tab.get_by_role("link", name="See on the map").click()
    expect(tab.locator("#stops li").last).to_have_text("Computer")
    tab.goto(f"{base}/map/?card=Zebra")
    expect(tab.locator("body.ready #title")).to_have_text("Zebra")
    tab.click("#home")
    tab.get_by_role("link", name="Play").click()
    tab.get_by_role("button", name="Host a room").click()
    expect(tab.locator(".invitation")).to_contain_text(f"{base.partition('//')[2]}/room/")
    code = re.search(r"room=(\w+)", tab.url)[1]
    tab.request.post(f"{base}/api/rooms/{code}/players", data={"name": "Zoë"})
    expect(tab.locator(".standings li")).to_contain_text(["Zoë"])
    tab.goto(f"{base}/Room/{code.lower()}")
    expect(tab.locator(".standings li")).to_contain_text(["Zoë"])
    assert [url for url in strays if not url.endswith("favicon.ico")] == []


def test_the_pages_work_mounted_in_another_app(new_app, page):
    with running(mounted(new_app(), "/tools/hop")) as url:
        use_everything(page, f"{url}/tools/hop")
        page.goto("about:blank")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The recipe, with only its folders and ports changed. Gives a client of the site."""
    require(nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx is missing")
    folder, port = tmp_path_factory.mktemp("site"), free_port()
    SAMPLE.save(folder / "wiki.hop")
    trusted, _ = certificate(folder / "sixhop", NAME)
    hashed = subprocess.check_output(["openssl", "passwd", "-6", USER[1]], text=True)
    (folder / "sixhop.passwords").write_text(f"{USER[0]}:{hashed}")
    command = re.search(r"ExecStart=\S+ serve (.*)", doc_block("deploy.md", "ini"))[1]
    arguments = shlex.split(command.replace("/var/lib/sixhop", str(folder)).replace("%i", "0"))
    recipe = doc_block("deploy.md", "nginx").replace("/etc/nginx", str(folder))
    recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}")
    with ExitStack() as stack:
        for address in sorted({*re.findall(r"127\.0\.0\.1:800\d\b", recipe)}):
            log = stack.enter_context((folder / f"{address[-4:]}.log").open("w"))
            server = stack.enter_context(serving(folder, *arguments, stdout=log))
            recipe = recipe.replace(address, server.url.removeprefix("http://"))
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; error_log stderr;"
            f" events {{}} http {{ access_log off; {scratch}\n{recipe} }}"
        )
        stack.enter_context(started([nginx, "-e", "stderr", "-c", folder / "nginx.conf"], port))
        (trust := ssl.create_default_context(cafile=trusted)).check_hostname = False
        base = f"https://127.0.0.1:{port}/sixhop"
        with httpx2.Client(
            base_url=base, auth=USER, verify=trust, headers={"Host": NAME}, timeout=60
        ) as client:
            client.logs = sorted(folder.glob("*.log"))
            yield client


def test_nginx_asks_for_the_password_and_shares_the_work(site):
    for route in "", "api/health", "api/rooms/BBBBBB":
        assert site.get(route, auth=("ann", "wrong")).status_code == 401
    assert site.get("api/health", headers=CROSS_SITE).json()["code"] == "cross-site"
    assert site.get("api/health", headers={"Host": "other.example"}).status_code == 400
    for _ in range(4):
        reply = site.get("api/distance", params={"source": "Zebra", "target": "Computer"})
        assert reply.json()["distance"] == SAMPLE.distance("Zebra", "Computer")
    large = json.dumps({"pairs": [["Zebra", "Mars"]]}).ljust(1_500_000)
    assert site.post(
        "api/batch", content=large, headers={"Content-Type": "application/json"}
    ).is_success
    logs = [log.read_text() for log in site.logs]
    assert ["GET /api/distance 200" in log for log in logs] == [True, True]
    assert "Zebra" not in "".join(logs)


def test_nginx_passes_each_event_of_a_room_at_once(site):
    code = site.post("api/rooms", json={}).json()["code"]
    with site.stream("GET", f"api/rooms/{code}/events", timeout=20) as stream:
        events = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        assert next(events)["room"]["players"] == []
        for name in "Ann", "Bob", "Cy":
            assert site.post(f"api/rooms/{code}/players", json={"name": name}).is_success
            assert name in [player["name"] for player in next(events)["room"]["players"]]


def test_the_pages_work_behind_nginx(site, chromium):
    user = dict(zip(["username", "password"], USER, strict=True))
    with chromium.new_context(ignore_https_errors=True, http_credentials=user) as context:
        use_everything(context.new_page(), str(site.base_url).rstrip("/"))
