"""The viewer in Chromium, as one offline file and as a page of the web app."""

from urllib.parse import urlencode

import httpx
import numpy as np
import pytest
from browser import chromium, page, serving  # noqa: F401
from playwright.sync_api import expect

from sixhop import Graph
from sixhop.atlas.stored import open_map
from sixhop.web.map_page import offline_page
from sixhop.web.map_routes import MAX_DRAWN_ON_REQUEST

SAMPLE = Graph.open("sample")
MARKUP = '</script><img src=x onerror="document.title=1">'
SHOWN = "viewer.map.names.filter((_, node) => viewer.scene.isShown(node))"
NEXT_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIXHOP_HOME", str(folder := tmp_path_factory.mktemp("home")))
        (folder / "graphs").mkdir()
        nodes = np.arange(MAX_DRAWN_ON_REQUEST)
        Graph.from_edges(nodes, nodes + 1).save(folder / "graphs/large.hop")
        yield folder


@pytest.fixture(scope="module")
def server(home):
    with serving(home) as running:
        yield running.url


@pytest.fixture
def visit(page):  # noqa: F811
    def visit(url):
        page.emulate_media(reduced_motion="reduce")
        page.set_viewport_size({"width": 1010, "height": 600})
        page.goto(url)
        expect(page.locator("body.ready")).to_be_attached()
        return page

    return visit


@pytest.fixture
def visit_file(visit, home, tmp_path):
    def visit_file(graph, **options):
        (tmp_path / "map.html").write_text(offline_page(open_map(graph, **options)), "utf-8")
        return visit((tmp_path / "map.html").as_uri())

    return visit_file


def choose(tab, typed):
    tab.fill("#search", typed)
    tab.keyboard.press("Enter")


def stops(tab):
    return tab.locator("#stops li").all_inner_texts()


def spot(tab, name):
    tab.evaluate(NEXT_FRAMES)
    found = tab.evaluate("name => viewer.overlay.spotOf(viewer.map.names.indexOf(name))", name)
    return found["x"], found["y"]


def check_levels(tab, root):
    """Hide level 2, and show it again."""
    expect(tab.locator("#root")).to_have_text(root)
    level = {name for name, distance in SAMPLE.distances_from(root).items() if distance == 2}
    button = tab.get_by_label(f"Level 2: {len(level)} pages")
    button.click()
    assert set(tab.evaluate(SHOWN)) == set(SAMPLE) - level
    button.click()
    assert len(tab.evaluate(SHOWN)) == len(SAMPLE)


@pytest.mark.parametrize("door", ["file", "server"])
def test_levels_search_routes_hover_and_card(door, request, visit, visit_file):
    if door == "file":
        tab = visit_file(SAMPLE)
    else:
        tab = visit(f"{request.getfixturevalue('server')}/map?graph=sample")
    check_levels(tab, "Philosophy")

    tab.fill("#search", "usa")
    expect(tab.get_by_role("option").first).to_have_text("United States")
    tab.fill("#search", "MERCÚRY")
    matches = {name for name in SAMPLE if "mercury" in name.lower()}
    assert set(tab.get_by_role("option").all_inner_texts()) == matches
    choose(tab, "zebra")
    assert stops(tab) in list(SAMPLE.paths("Philosophy", "Zebra"))
    opaque = "viewer.map.names.filter((_, node) => viewer.scene.colours[4 * node + 3] === 255)"
    assert set(tab.evaluate(opaque)) == set(stops(tab))
    tab.click("#show-chain")
    assert stops(tab) == SAMPLE.first_link("Zebra").chain

    tab.keyboard.press("Escape")
    expect(tab.locator("#side")).to_be_hidden()
    tab.evaluate("viewer.scene.flyTo([viewer.map.names.indexOf('Zebra')])")
    tab.mouse.move(*spot(tab, "Zebra"))
    expect(tab.locator("#tooltip")).to_have_text("Zebra")
    tab.mouse.click(*spot(tab, "Zebra"))
    article = SAMPLE.article("Zebra")
    expect(tab.locator("#opening")).to_have_text(article.opening)
    counts = [article.counts["words"], len(SAMPLE.links_to("Zebra"))]
    assert tab.locator("#counts dd").all_inner_texts()[:2] == [*map(str, counts)]

    tab.click("#make-root")
    check_levels(tab, "Zebra")


def test_the_camera_the_layouts_and_the_legend(visit_file):
    tab = visit_file(SAMPLE)

    def changed_by(gesture):
        before = tab.evaluate("viewer.scene.camera")
        tab.mouse.move(600, 300)
        gesture()
        tab.evaluate(NEXT_FRAMES)
        after = tab.evaluate("viewer.scene.camera")
        return {key for key in ("zoom", "target", "rotationOrbit") if after[key] != before[key]}

    def drag():
        tab.mouse.down()
        tab.mouse.move(660, 320, steps=3)
        tab.mouse.up()

    assert changed_by(drag) == {"rotationOrbit"}
    assert "zoom" in changed_by(lambda: tab.mouse.wheel(0, -200))
    tab.keyboard.down("Control")
    assert changed_by(drag) == {"target"}
    tab.keyboard.up("Control")

    tab.get_by_role("button", name="PCA").click()
    places = np.reshape(tab.evaluate("[...viewer.scene.to]"), (-1, 3))
    assert places == pytest.approx(open_map(SAMPLE).layouts["pca"], abs=1e-3)
    tab.get_by_role("button", name="Words").click()
    largest = list(SAMPLE)[np.argmax(tab.evaluate("[...viewer.scene.sizes]"))]
    assert largest == max(SAMPLE, key=lambda name: SAMPLE.article(name).counts["words"])
    tab.click("#colour [value=level]")
    expect(tab.locator("#legend li").first).to_have_text("0: 1 page")
    tab.click("#show-help")
    expect(tab.get_by_text("Ctrl-drag")).to_be_visible()


def test_a_finger_rotates_and_taps(visit_file):
    tab = visit_file(SAMPLE)
    session = tab.context.new_cdp_session(tab)

    def touch(*places):
        for kind, (x, y) in zip(["touchStart", *["touchMove"] * 9], places, strict=False):
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch((600, 300), (630, 300), (660, 300), (690, 300))
    tab.evaluate(NEXT_FRAMES)
    assert tab.evaluate("viewer.scene.camera.rotationOrbit") != 0
    tab.evaluate("viewer.scene.flyTo([viewer.map.names.indexOf('Zebra')])")
    touch(spot(tab, "Zebra"))
    expect(tab.locator("#title")).to_have_text("Zebra")


def test_titles_stay_text_and_a_part_of_a_graph_says_so(visit_file):
    graph = Graph.from_edges([MARKUP] * 3 + ["東京"], ["東京", "b", "c", "b"], directed=False)
    tab = visit_file(graph, limit=3)
    expect(tab.locator("#origin")).to_contain_text("the 3 best known of 4 nodes")
    choose(tab, "<img")
    expect(tab.locator("#title")).to_have_text(MARKUP)
    expect(tab.locator("#make-root")).to_be_disabled()
    assert tab.locator("img").count() == 1
    choose(tab, "京")
    assert stops(tab) == [MARKUP, "東京"]


def test_a_path_from_the_search_page_is_drawn(server, visit):
    path = list(SAMPLE.path("Chuck Norris", "Computer programming"))
    tab = visit(f"{server}/map?{urlencode({'graph': 'sample', 'path': path}, doseq=True)}")
    assert stops(tab) == path
    tab.reload()
    expect(tab.locator("#stops li")).to_have_text(path)


def test_a_request_does_not_draw_a_large_map(server, page):  # noqa: F811
    page.goto(f"{server}/map?graph=large")
    expect(page.locator("#status")).to_contain_text("Run `sixhop map`")
    reply = httpx.get(f"{server}/api/map/levels?graph=sample&root=Zebr", timeout=60)
    assert (reply.status_code, reply.json()["suggestions"][0]) == (404, "Zebra")


def test_the_command_opens_the_web_app(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    with serving(tmp_path, "-g", "sample", command="map") as running:
        assert httpx.get(f"{running.url}/api/map/points", timeout=60).is_success
