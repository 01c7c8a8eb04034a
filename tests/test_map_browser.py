"""The viewer in Chromium, as one offline file and as a page of the web app."""

import time
from urllib.parse import urlencode

import httpx2
import numpy as np
import pytest
from browser import accessibility_faults, chromium, page, serving  # noqa: F401
from playwright.sync_api import expect
from servers import Reply, web_server
from wikis import write_dump

from sixhop import Graph
from sixhop.atlas import cards
from sixhop.atlas.stored import open_map
from sixhop.web.map_page import offline_page
from sixhop.web.map_routes import MAX_DRAWN_ON_REQUEST

SAMPLE = Graph.open("sample")
MARKUP = '</script><img src=x onerror="document.title=1">'
SHOWN = "viewer.map.names.filter((_, node) => viewer.scene.isShown(node))"
NEXT_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
DASHED_STROKES = """() => {
  const { overlay, state } = viewer, dashed = [];
  overlay.pen.stroke = () => dashed.push(overlay.pen.getLineDash().length > 0);
  overlay.drawRoute(state);
  delete overlay.pen.stroke;
  return dashed;
}"""

expect.set_options(timeout=30_000)


def people(folder):
    (links := folder / "links.csv").write_text("source,target\njohn_doe,u2\nu2,u3\nu3,u4\nu5,u6\n")
    (labels := folder / "labels.csv").write_text("id,name\nu2,Barack Obama\nu3,Ann\nu4,Ann\n")
    return Graph.from_files(links, labels=labels, directed=False)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIXHOP_HOME", str(folder := tmp_path_factory.mktemp("home")))
        (folder / "graphs").mkdir()
        nodes = np.arange(MAX_DRAWN_ON_REQUEST)
        Graph.from_edges(nodes, nodes + 1).save(folder / "graphs/large.hop")
        people(folder).save(folder / "graphs/people.hop")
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
        settle(page)
        return page

    return visit


@pytest.fixture
def visit_file(visit, home, tmp_path):
    def visit_file(graph, **options):
        (tmp_path / "map.html").write_text(offline_page(open_map(graph, **options)), "utf-8")
        return visit((tmp_path / "map.html").as_uri())

    return visit_file


@pytest.fixture(params=["file", "server"])
def open_graph(request, visit, visit_file):
    if request.param == "file":
        return lambda name: visit_file(Graph.open(name))
    return lambda name: visit(f"{request.getfixturevalue('server')}/map?graph={name}")


def choose(tab, typed):
    tab.fill("#search", typed)
    tab.keyboard.press("Enter")
    settle(tab)


def settle(tab):
    expect(tab.locator("[aria-busy]")).to_have_count(0)


def stops(tab):
    settle(tab)
    return tab.locator("#stops li").all_inner_texts()


def spot(tab, name):
    settle(tab)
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


def test_levels_search_routes_hover_and_card(open_graph):
    tab = open_graph("sample")
    check_levels(tab, "Philosophy")

    tab.fill("#search", "usa")
    expect(tab.get_by_role("option").first).to_have_text("United States from USA")
    tab.fill("#search", "MERCÚRY")
    matches = {name for name in SAMPLE if "mercury" in name.lower()}
    assert set(tab.locator("[role=option] bdi").all_inner_texts()) == matches
    choose(tab, "zebra")
    assert stops(tab) in list(SAMPLE.paths("Philosophy", "Zebra"))
    if tab.url.startswith("http"):
        assert stops(tab) == SAMPLE.answer("Philosophy", "Zebra").paths[0]
    else:
        expect(tab.locator("#route-note")).to_contain_text("one of perhaps several")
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
    tab.locator(".choices").get_by_role("button", name=MARKUP).click()
    expect(tab.locator("#title")).to_have_text(MARKUP)
    expect(tab.locator("#make-root")).to_be_disabled()
    assert tab.locator("img").count() == 1
    tab.fill("#search", "京")
    tab.get_by_role("option").click()
    assert stops(tab) == [MARKUP, "東京"]


PART = 25
MAPPED = list(SAMPLE)[:PART]


def test_routes_in_a_file_of_a_part_are_whole(visit_file, visit, tmp_path):
    size = list(SAMPLE).index("Philosophy")
    assert visit_file(SAMPLE, limit=size).inner_text("#root") in list(SAMPLE)[:size]

    drawn, file = open_map(SAMPLE, limit=PART), tmp_path / "rooted.html"
    file.write_text(offline_page(drawn, root="Chuck Norris"), "utf-8")
    tab, far = visit(file.as_uri()), max(MAPPED, key=SAMPLE.distances_from("Chuck Norris").get)
    choose(tab, far)
    assert stops(tab) in list(SAMPLE.paths("Chuck Norris", far))
    expect(tab.locator("#route-note")).to_contain_text("not all of it on the map")
    tab.click("#root")
    expect(tab.locator("#region")).to_contain_text("not on the map")
    tab.click("#show-chain")
    assert stops(tab) == SAMPLE.first_link("Chuck Norris").chain


@pytest.mark.parametrize("served", [False, True])
def test_chains_on_a_part_are_whole(served, visit_file, visit, server):
    tab = visit_file(SAMPLE, limit=PART)
    if served:
        visit(f"{server}/map?graph=sample&limit={PART}")
    expect(tab.locator("#origin")).to_contain_text(f"the {PART} best known")
    chains = [SAMPLE.first_link(name).chain for name in MAPPED]
    chain = max(chains, key=lambda chain: len({*chain} - {*MAPPED}))
    assert {*chain} - {*MAPPED}
    choose(tab, chain[0])
    tab.click("#show-chain")
    assert stops(tab) == chain


@pytest.mark.parametrize("served", [False, True])
def test_namesakes_off_the_map_are_told_apart_and_the_line_is_dashed_there(
    served, home, visit, server, tmp_path
):
    leaves = "".join(f"{leaf}{hub},{hub}\n" for hub in "abc" for leaf in "wxyz")
    (links := tmp_path / "links.csv").write_text(f"source,target\nr,a\na,b\nb,m\nm,c\n{leaves}")
    (labels := tmp_path / "labels.csv").write_text("id,name\nr,Ann\na,Ann\nb,Bob\nm,Cy\nc,Cy\n")
    Graph.from_files(links, labels=labels, directed=True).save(file := home / "graphs/twins.hop")
    drawn = open_map(Graph.open(file), limit=3)
    (html := tmp_path / "map.html").write_text(offline_page(drawn, root="r"), "utf-8")
    wait_for_nodes(server, "twins", len(drawn.graph))
    tab = visit(f"{server}/map?graph=twins&limit=3&root=r" if served else html.as_uri())
    expect(tab.locator("#root")).to_have_text("Ann [r]")
    choose(tab, "c")
    assert stops(tab) == ["Ann [r]", "Ann [a]", "Bob", "Cy [m]", "Cy [c]"]
    tab.evaluate(NEXT_FRAMES)
    strokes = tab.evaluate(DASHED_STROKES)  # A line, and its arrowhead unless the line is short.
    assert strokes in ([False, False, True, False], [False, True, False], [False, False, True])
    tab.click("#root")
    expect(tab.locator("#title")).to_have_text("Ann [r]")


def test_a_click_on_a_name_opens_what_is_named(visit_file):
    tab = visit_file(SAMPLE)
    tab.evaluate(NEXT_FRAMES)
    targets = tab.evaluate("viewer.overlay.targets")
    pages = [each for each in targets if not each["members"]]
    area = next(each for each in targets if each["title"] not in SAMPLE)
    for name in *pages[:2], area:
        tab.keyboard.press("Escape")
        tab.click("#reset")
        tab.evaluate(NEXT_FRAMES)
        zoom = tab.evaluate("viewer.scene.camera.zoom")
        tab.mouse.click(name["left"] + 3, name["top"] + 5)
        if name is not area:
            expect(tab.locator("#title")).to_have_text(name["title"])
    tab.wait_for_function("zoom => viewer.scene.camera.zoom > zoom", arg=zoom)
    expect(tab.locator("#side")).to_be_hidden()


def test_a_large_dot_wins_over_a_small_one_upon_it(visit_file):
    tab = visit_file(SAMPLE)
    large, small = tab.evaluate(
        """() => {
          const { scene } = viewer, to = scene.to.slice(), sizes = scene.sizes.slice().fill(0.55);
          sizes[0] = 6;
          to.set(scene.shifted({ ...scene.camera, target: [...to.subarray(0, 3)] }, 8, 0), 3);
          scene.show({ from: to, to, sizes });
          const { x, y } = viewer.overlay.spotOf(1);
          const large = scene.pick(x, y);
          scene.show({ sizes: sizes.slice().fill(0.55) });
          return [large, scene.pick(x, y)];
        }"""
    )
    assert (large, small) == (0, 1)


def test_a_new_card_opens_at_its_top_and_back_undoes_a_view_choice(visit_file):
    tab = visit_file(SAMPLE)
    tab.click("#colour [value=level]")
    tab.click("#levels [value='2']")
    tab.go_back()
    expect(tab.locator("#levels [aria-pressed=false]")).to_have_count(0)
    tab.go_back()
    expect(tab.locator("#colour [aria-pressed=true]")).to_have_text("Region")

    tab.set_viewport_size({"width": 390, "height": 640})
    choose(tab, "Zebra")
    assert tab.evaluate("(side.scrollTop = 100, side.scrollTop)") == 100
    choose(tab, "Africa")
    assert tab.evaluate("side.scrollTop") == 0


def test_a_path_from_the_search_page_is_drawn(server, visit):
    path = list(SAMPLE.path("Chuck Norris", "Computer programming"))
    tab = visit(f"{server}/map?{urlencode({'graph': 'sample', 'path': path}, doseq=True)}")
    assert stops(tab) == path
    tab.reload()
    expect(tab.locator("#stops li")).to_have_text(path)


def test_what_is_not_a_path_is_refused(server, visit):
    tab = visit(f"{server}/map?graph=sample&path=Zebra&path=Chuck+Norris")
    expect(tab.locator(".notice")).to_contain_text("Zebra does not link to Chuck Norris")
    expect(tab.locator("#side")).to_be_hidden()
    tab.click("#dismiss")
    expect(tab.locator(".notice")).to_have_count(0)
    assert "path" not in tab.url


def test_the_address_holds_all_that_is_shown(open_graph):
    tab = open_graph("sample")
    choose(tab, "chuck_norris")
    tab.click("#show-chain")
    tab.click("#levels [value='2']")
    tab.click("#colour [value=level]")
    before = tab.inner_text("#side"), tab.evaluate(SHOWN)
    assert "from Chuck Norris" in before[0]
    tab.reload()
    expect(tab.locator("#stops li")).to_have_text(chain := SAMPLE.first_link("Chuck Norris").chain)
    assert (tab.inner_text("#side"), tab.evaluate(SHOWN)) == before
    expect(tab.locator("#levels [aria-pressed=false]")).to_have_text("2")

    tab.locator("#stops button").nth(1).click()  # Its card does not stand above another's chain.
    expect(tab.locator("#title")).to_have_text(chain[1])
    assert stops(tab) == SAMPLE.first_link(chain[1]).chain
    tab.go_back()
    expect(tab.locator("#stops li")).to_have_text(chain)


def test_ids_labels_typos_and_ambiguous_names(open_graph):
    tab = open_graph("people")
    for typed, title in ("john_doe", "john_doe"), ("u2", "Barack Obama"), ("u5", "u5"):
        choose(tab, typed)
        expect(tab.locator("#title")).to_have_text(title)
    tab.reload()
    expect(tab.locator("#route-note")).to_contain_text("No route from")
    tab.fill("#search", "obama")
    expect(tab.get_by_role("option")).to_have_text("Barack Obama u2")
    choose(tab, "Barack Obmaa")
    tab.locator(".choices").get_by_role("button", name="Barack Obama").click()
    expect(tab.locator("#search")).to_have_value("Barack Obama")
    choose(tab, "Ann")
    expect(tab.locator(".choices button")).to_have_count(2)
    tab.locator(".choices button").last.click()
    expect(tab).to_have_title("Ann [u4] · sixhop map")
    assert "card=u4" in tab.url


def test_a_bad_graph_or_root_and_a_failed_request_have_a_way_on(server, visit, page):  # noqa: F811
    assert page.goto(f"{server}/map?graph=gone&root=Zebr").status == 404
    page.get_by_role("button", name="sample").click()
    expect(page.locator("body.ready #root")).to_have_text("Philosophy")
    page.locator(".choices").get_by_role("button", name="Zebra").click()
    expect(page.locator("#root")).to_have_text("Zebra")
    page.route("**/api/map/card*", lambda route: route.fulfill(status=503), times=1)
    choose(page, "Africa")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#title")).to_have_text("Africa")


def test_an_open_map_says_when_its_graph_has_changed(server, home, visit):
    Graph.from_edges(["a"], ["b"]).save(file := home / "graphs/changing.hop")
    wait_for_nodes(server, "changing", 2)
    tab = visit(f"{server}/map?graph=changing")
    Graph.from_edges(["a", "b"], ["b", "c"]).save(file)
    wait_for_nodes(server, "changing", 3)
    choose(tab, "b")
    tab.get_by_role("button", name="Load the new map").click()
    expect(tab.locator("#origin")).to_contain_text("3 nodes")
    expect(tab.locator("#title")).to_have_text("b")


def wait_for_nodes(server, graph, count):
    for _ in range(300):
        if httpx2.get(f"{server}/api/info?graph={graph}", timeout=60).json().get("nodes") == count:
            return
        time.sleep(0.1)
    pytest.fail("The server did not pick the graph up")


def test_keys_work_at_once_and_escape_closes_one_thing(server, visit):
    tab = visit(f"{server}/map?graph=sample&card=Zebra&trace=route")
    for key, part in ("+", "zoom"), ("ArrowLeft", "target"), ("Shift+ArrowUp", "rotationX"):
        before = tab.evaluate(f"viewer.scene.camera.{part}")
        tab.keyboard.press(key)
        assert tab.evaluate(f"viewer.scene.camera.{part}") != before
    tab.click("#show-help")
    tab.keyboard.press("Escape")
    expect(tab.locator("#help")).to_be_hidden()
    tab.keyboard.type("/Af")
    expect(tab.get_by_role("option").first).to_be_visible()
    tab.keyboard.press("Escape")
    assert stops(tab)[-1] == "Zebra"
    tab.keyboard.press("Escape")
    expect(tab.locator("#side")).to_be_hidden()


def test_the_card_covers_neither_the_controls_nor_the_route(server, visit):
    tab = visit(f"{server}/map?graph=sample&card=Zebra&trace=route")
    on_top = "([x, y]) => document.elementFromPoint(x, y).id"
    for width, height in (320, 568), (568, 320), (390, 844), (1024, 600):
        tab.set_viewport_size({"width": width, "height": height})
        tab.wait_for_function("width => viewer.scene.viewport.width === width", arg=width)
        tab.evaluate(NEXT_FRAMES)
        assert {tab.evaluate(on_top, spot(tab, name)) for name in stops(tab)} == {"stars"}
        for control in ("#search", "summary", "#root", "#reset", "#show-help", "#close"):
            tab.click(control, trial=True, timeout=5000)
        assert tab.evaluate("document.documentElement.scrollWidth") == width


def test_axe_finds_no_fault(server, visit, page):  # noqa: F811
    tab = visit(f"{server}/map?graph=sample&card=Zebra&trace=route&hide=2")
    faults = accessibility_faults(tab)
    tab.set_viewport_size({"width": 320, "height": 568})
    choose(tab, "Zebr")
    faults += accessibility_faults(tab)
    tab.fill("#search", "a")
    faults += accessibility_faults(tab)
    tab.click("#show-help", force=True)
    assert faults + accessibility_faults(tab) == []


def test_a_url_opens_a_card_with_an_image_from_another_host(visit_file, tmp_path, monkeypatch):
    image = b'<svg xmlns="http://www.w3.org/2000/svg" width="330" height="200"/>'

    def redirect(request):
        moved = Reply(302, headers={"Location": f"{thumbnails.url}/330px-Zebra.svg"})
        return moved if request.path.endswith("FilePath/Zebra.svg?width=330") else Reply(404)

    with (
        web_server(lambda _: Reply(200, image, {"Content-Type": "image/svg+xml"})) as thumbnails,
        web_server(redirect) as site,
    ):
        monkeypatch.setattr(cards, "WIKIMEDIA_IMAGES", [thumbnails.url])
        pages = {
            "Plains zebra": "[[File:Zebra.svg|thumb]]\nIt is a [[horse]].",
            "Horse": "[[File:Gone.jpg|thumb]]\nIt is no [[plains zebra]].",
        }
        graph = Graph.from_files(write_dump(tmp_path / "dump.xml", pages), wiki=site.url)
        tab = visit_file(graph)
        choose(tab, f"{site.url}/wiki/Plains%5Fzebra#Stripes")
        expect(tab.locator("#image")).to_be_visible()
        with tab.expect_response("**/*Gone.jpg*"):
            choose(tab, "Horse")
        expect(tab.locator("#image")).to_be_hidden()
    assert not any("Referer" in request.headers for request in site.log + thumbnails.log)


def test_a_browser_without_webgl_is_told_so_and_stays_told(server, chromium):  # noqa: F811
    tab = chromium.new_page()  # Not `page`, since deck.gl also throws its error.
    tab.add_init_script(
        """const get = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind.startsWith("webgl") ? null : get.call(this, kind, ...rest);
        };"""
    )
    tab.goto(f"{server}/map?graph=sample")
    expect(tab.locator("#status")).to_contain_text("needs WebGL 2")
    choose(tab, "Zebra")
    expect(tab.locator("#status")).to_contain_text("needs WebGL 2")
    tab.close()


def test_a_request_does_not_draw_a_large_map(server, page):  # noqa: F811
    page.goto(f"{server}/map?graph=large")
    expect(page.locator("#status")).to_contain_text("Run sixhop map")
    reply = httpx2.get(f"{server}/api/map/levels?graph=sample&size=9&root=Zebr", timeout=60)
    assert (reply.status_code, reply.json()["suggestions"][0]) == (404, "Zebra")


def test_the_command_opens_the_web_app(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    with serving(tmp_path, "-g", "sample", command="map") as running:
        assert httpx2.get(f"{running.url}/api/map/points", timeout=60).is_success
