"""A served file that another program writes into gives no answer, and does not end the server."""

import asyncio
import os
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient
from mcp import Client, StdioServerParameters

from sixhop import Graph
from sixhop.web import app as web_app
from sixhop.web.shelf import Shelf

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows locks a mapped file")
ENDS = {"source": "Zebra", "target": "Moon"}
WHOLE = Graph.open("sample").file.read_bytes()


def overwrite(path):
    with path.open("r+b") as file:
        file.seek(len(WHOLE) // 2)
        file.write(bytes(len(WHOLE) // 4))


def overwrite_and_keep_the_time(path):
    before = path.stat()
    overwrite(path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def truncate(path):
    os.truncate(path, 0)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "g.hop").write_bytes(WHOLE)
    return path


@pytest.fixture
def shelf(path):
    return Shelf.of(Graph.open(path), Graph.open("sample"))


@pytest.fixture
def api(shelf, tmp_path):
    app = web_app.create_app(shelf, None, rooms_file=tmp_path / "rooms.sqlite")
    yield TestClient(app, base_url="http://localhost/api/")
    app.state.rooms.house.store.close()


def assert_refused(reply):
    assert reply.status_code == 424, reply.text
    assert "g.hop is damaged" in reply.json()["message"]


@pytest.mark.parametrize("damage", [overwrite, overwrite_and_keep_the_time, truncate])
def test_a_damaged_graph_is_refused_until_it_is_whole(api, shelf, path, damage):
    right = api.get("path", params=ENDS).json()["distance"]
    damage(path)
    for _ in range(2):
        assert_refused(api.get("path", params=ENDS))
        assert_refused(api.get("info"))
        assert_refused(api.get("links", params={"name": "Moon"}))
        assert api.get("path", params=ENDS | {"graph": "sample"}).json()["distance"] == right
        shelf.refresh()
    path.write_bytes(WHOLE)
    shelf.refresh()
    assert api.get("path", params=ENDS).json()["distance"] == right


@pytest.mark.parametrize("damage", [overwrite, truncate])
def test_an_answer_is_withheld_if_the_damage_comes_during_its_search(
    api, path, monkeypatch, damage
):
    answer = Graph.answer

    def interrupted(*arguments, **options):
        damage(path)
        return answer(*arguments, **options)

    monkeypatch.setattr(Graph, "answer", interrupted)
    assert_refused(api.get("path", params=ENDS))


def test_a_passing_failure_of_the_system_loses_no_graph(path, monkeypatch):
    def fail(*_, **__):
        raise OSError("Too many open files")

    opened, said = Graph.open(path), []
    monkeypatch.setattr("sixhop.base.progress.say", said.append)
    monkeypatch.setattr("sixhop.web.shelf.warm_suggestions", fail)
    with monkeypatch.context() as patch:
        patch.setattr("sixhop.web.shelf.GraphFile.open", fail)
        watching = Shelf(lambda: [path]).refresh().refresh()
        assert (watching.served, said) == ({}, ["Skipped a graph: Too many open files"])
        assert Shelf.of(opened).get("g").file is opened
    assert [*watching.refresh().served] == ["g"]


def test_what_leaves_the_bytes_alone_is_no_damage(api, path):
    for harmless in (path.touch, lambda: path.chmod(0o400), path.unlink):
        harmless()
        assert api.get("path", params=ENDS).status_code == 200


def test_a_room_waits_for_its_graph(api, shelf, path):
    room = api.post("rooms", json={}).json()
    here, host = f"rooms/{room['code']}", {"Sixhop-Secret": room["secret"]}
    assert api.post(f"{here}/players", json={"name": "Ann"}).is_success
    assert api.post(f"{here}/round", json=ENDS, headers=host).is_success
    before = api.get(here).json()["round"]
    overwrite(path)
    for _ in range(2):
        assert_refused(api.get(here))
        assert_refused(api.delete(f"{here}/round", headers=host))
    path.write_bytes(WHOLE)
    shelf.refresh()
    assert api.get(here).json()["round"] == before


def test_an_mcp_server_says_that_its_graph_is_damaged(path):
    async def session():
        command = ["-m", "sixhop", "mcp", "-g", str(path)]
        server = StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))
        async with Client(server) as client:
            assert not (await client.call_tool("path", ENDS)).is_error
            truncate(path)
            for tool, arguments in (("path", ENDS), ("new_game", {})):
                result = await client.call_tool(tool, arguments)
                assert result.is_error
                assert "g.hop is damaged" in result.content[0].text

    asyncio.run(session())


def test_a_bus_error_of_another_cause_still_ends_the_process(path):
    script = (
        "import os, sys; from pathlib import Path; from sixhop.store.graph_file import GraphFile;"
        "path = Path(sys.argv[1]); other = path.with_name('other.hop');"
        "other.write_bytes(path.read_bytes()); watched = GraphFile.open(path, watch=True);"
        "file = GraphFile.open(other); os.truncate(other, 0); file.container.data[:]"
    )
    assert subprocess.run([sys.executable, "-c", script, path], timeout=120).returncode < 0
