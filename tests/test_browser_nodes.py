"""Names, rules and the page of a node, on the sample and on small graphs with labels and tags."""

from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from browser import accessibility_faults, chromium, page, serving  # noqa: F401
from playwright.sync_api import expect

from sixhop import Graph, Rules, roads, statistics

# ruff: noqa: F811
SAMPLE = Graph.open("sample")
NAMESAKES = range(100, 125)
PEOPLE = {1: "Ann,artist", 2: "Bob,baker", 3: "Cy,cook", 4: "Di,cook", 5: "Ed,artist"}
FRIENDS = [(1, 2), (2, 5), (1, 3), (3, 4), (4, 5), *((3 + kim % 2, kim) for kim in NAMESAKES)]
expect.set_options(timeout=60_000)  # The first answer may wait for kernels to compile.


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    (home := tmp_path_factory.mktemp("home")).joinpath("graphs").mkdir()

    def table(name, *rows):
        (home / name).write_text("\n".join(rows))
        return home / name

    people = PEOPLE | dict.fromkeys(NAMESAKES, "Kim,singer")
    Graph.from_files(
        table("friends.csv", "source,target", *(f"{a},{b}" for a, b in FRIENDS)),
        directed=False,
        labels=table("people.csv", "id,name,job", *(f"{n},{row}" for n, row in people.items())),
        label_columns=["id", "name"],
        tag_columns=["job"],
        output=home / "graphs/friends.hop",
    )
    cast = table("cast.csv", "actor,film", "Ann,Up", "Bob,Up", "Bob,Jaws", "Cy,Jaws")
    Graph.from_files(cast, two_mode=True, output=home / "graphs/films.hop")
    with serving(home) as server:
        yield server


@pytest.fixture
def visit(page, server):
    return lambda graph, **state: page.goto(
        f"{server.url}/?{urlencode({'graph': graph, **state}, doseq=True)}"
    )


def first_path(page):
    return page.locator(".paths li").first.locator(".page")


def address(page):
    return parse_qs(urlsplit(page.url).query)


def test_labels_are_shown_and_names_are_kept(page, visit):
    visit("friends", source="ann", target="5")
    expect(first_path(page)).to_have_text(["Ann", "Bob", "Ed"])
    expect(page).to_have_title("Ann → Ed · sixhop")
    expect(page.locator("#target")).to_have_value("Ed")
    page.locator("#avoid").fill("bob")  # Not entered.
    page.get_by_role("button", name="Connect").click()
    expect(first_path(page)).to_have_text(["Ann", "Cy", "Di", "Ed"])
    expect(page.locator(".chip")).to_have_text(["not Bob"])
    assert address(page) == {"graph": ["friends"], "source": ["1"], "target": ["5"], "avoid": ["2"]}


def test_each_box_has_its_own_choice_among_all_namesakes(page, visit):
    visit("friends", source="Kim", target="Kim")
    choices = page.locator(".choices button")
    expect(choices).to_have_count(len(NAMESAKES))
    expect(choices.filter(has_text="101")).to_contain_text("singer1 link, to Di")
    expect(page.locator(".notice h2")).to_have_text("Which one is the start?")
    choices.filter(has_text="101").click()
    expect(page.locator(".notice h2")).to_have_text("Which one is the end?")
    assert (address(page)["source"], address(page)["target"]) == (["101"], ["Kim"])
    choices.filter(has_text="102").click()
    expect(first_path(page)).to_have_text(["Kim [101]", "Di", "Cy", "Kim [102]"])


def test_a_few_neighbours_are_not_given_as_all(page, visit):
    visit("friends", source="Cyy", target="Ed")
    expect(page.locator(".choices button").first).to_contain_text("15 links, such as ")


def test_a_ban_is_offered_only_where_one_is_possible(page, visit):
    visit("friends", source="Ann", target="Ed")
    expect(page.locator("figcaption")).to_contain_text("ban it")
    visit("friends", source="Ann", target="Ed", via="Bob")
    expect(page.locator("figcaption")).to_be_empty()


@pytest.mark.parametrize(
    ("time", "shown"), [("00:00", "dump of 2026-03-01"), ("08:15", "as of 2026-03-01 08:15 UTC")]
)
def test_the_header_gives_a_time_only_if_it_is_known(page, visit, time, shown):
    def dated(route):
        info = route.fetch().json()
        info["origin"] |= {"date": "2026-03-01", "as_of": f"2026-03-01T{time}:00Z"}
        route.fulfill(json=info)

    page.route("**/api/info?*", dated)
    visit("friends")
    expect(page.locator("#origin small")).to_have_text(f"friends.csv, {shown}")


def test_the_map_is_offered_only_for_a_path_that_it_can_draw(page, visit):
    for target, count in ("Ed", 1), ("Ann", 0):
        visit("friends", source="Ann", target=target)
        expect(page.locator(".summary")).to_be_visible()
        expect(page.get_by_text("See on the map")).to_have_count(count)


def test_the_view_outlasts_a_dropped_connection(page, visit):
    visit("friends", source="Ann", target="Ed")
    expect(first_path(page)).to_have_text(["Ann", "Bob", "Ed"])
    page.context.set_offline(True)
    page.get_by_label("Swap").click()
    expect(page.locator(".answer .notice h2")).to_have_text("No connection")
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect(first_path(page)).to_have_text(["Ed", "Bob", "Ann"])


def test_long_names_of_links_are_whole_on_a_phone(page, visit):
    page.set_viewport_size({"width": 320, "height": 600})
    visit("sample", view="node", name="Patrick Stewart")
    link = page.locator(".neighbours a", has_text="Star Trek: The Next Generation").first
    assert link.evaluate("(link) => link.scrollWidth <= link.clientWidth")


def test_tags_and_a_limit(page, visit):
    visit("friends", source="Ann", target="Ed", only_tags="cok")
    page.locator(".choices").get_by_text("cook").click()
    expect(first_path(page)).to_have_text(["Ann", "Cy", "Di", "Ed"])
    page.get_by_label("Remove: only tag cook").click()
    expect(first_path(page)).to_have_count(3)
    page.get_by_text("More rules").click()
    page.locator("#avoid_tags").fill("ba")
    page.get_by_role("option", name="baker").click()
    expect(first_path(page)).to_have_count(4)
    page.locator("#max_distance").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".notice h2")).to_have_text("More than 2 links from Ann to Ed")
    expect(page.locator(".chip")).to_have_text(["not tag baker", "at most 2 links"])


def test_degrees_on_a_two_mode_graph(page, visit):
    visit("films", source="Ann", target="Cy")
    expect(page.locator(".summary")).to_contain_text("2 degrees4 links")
    expect(page.locator(".steps li").first).to_have_text("Ann was in Up with Bob")


def test_an_answer_says_which_links_were_searched(page, visit):
    visit("sample", source="Zebra", target="Mars", links="text")
    note = SAMPLE.answer("Zebra", "Mars", rules=Rules(links="text")).note
    expect(page.locator(".answer > .aside")).to_contain_text(note)


def test_stops_and_rules_survive_a_swap_and_a_change_of_tab(page, visit):
    visit("sample", source="Zebra", target="Mars", via=["africa", "moon"], avoid="Moon", hubs=2)
    paths = SAMPLE.paths("Zebra", "Mars", via=["Africa", "Moon"], rules=Rules(hubs=2))
    expect(first_path(page)).to_have_text(next(paths.natural()))
    chips = ["via Africa", "via Moon", "cannot ban a stop: Moon", "not the 2 biggest hubs"]
    expect(page.locator(".chip")).to_have_text(chips)
    expect(page.get_by_label("Ban Africa")).to_have_count(0)
    page.get_by_label("Swap").click()
    expect(page.locator(".chip").first).to_have_text("via Moon")
    before = address(page)
    page.get_by_role("link", name="Look up").click()
    page.get_by_role("link", name="Search").click()
    assert address(page) == before
    page.get_by_label("Graph").select_option("friends")
    expect(page.locator(".notice")).to_contain_text("No node named 'Mars'")


def test_a_slow_reply_leaves_what_is_being_typed(page, visit):
    held = []
    page.route("**/api/name?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/name?*"):
        visit("sample", source="zebra", target="Mars")
    page.locator("#target").fill("Moo")
    held[0].continue_()
    expect(page.locator("#source")).to_have_value("Zebra")
    expect(page.locator("#target")).to_have_value("Moo")


def test_the_page_of_a_node(page, visit):
    visit("sample", source="Zebra", target="Mars")
    first_path(page).first.click()
    expect(page.locator(".about p")).to_have_text(SAMPLE.description("Zebra"))
    for side, names in enumerate([SAMPLE.links_from("Zebra"), SAMPLE.links_to("Zebra")]):
        expect(page.locator(".neighbours").nth(side).locator("li")).to_have_text(names)
    counts = SAMPLE.within("Zebra", len(SAMPLE)).counts
    expect(page.locator(".bars").first.locator("td")).to_have_text([*map(str, counts)])
    visit("friends", view="node", name="Cy")
    expect(page.locator(".tags")).to_have_text("cook")
    expect(page.locator(".neighbours h2")).to_have_text(["15 links"])


def test_reports_agree_with_the_library_and_can_be_tried_again(page, visit):
    page.route("**/api/roads?*", lambda route: route.fulfill(status=503, body="<h1>"), times=1)
    visit("sample", view="first-link", until="Science")
    expect(page.locator(".notice")).to_contain_text("status 503")
    page.get_by_role("button", name="Try again").click()
    endings = roads(SAMPLE, "Science").endings
    expect(page.locator(".endings strong")).to_have_text([*map(str, endings.values())])
    page.locator(".ranking a").last.click()
    expect(page.locator(".trail li").first).to_be_in_viewport()

    page.get_by_role("link", name="Statistics").click()
    central = page.locator(".chart", has_text="harmonic closeness").locator("a")
    expect(central).to_have_text([*statistics(SAMPLE).central])
    expect(page.locator(".bars").nth(1).locator("tbody th").nth(3)).to_have_text("4\u20137")


def test_a_limit_of_the_api_is_told_in_plain_words(page, visit):
    visit("sample", source="Zebra", target="Mars", via=["Moon"] * 11)
    expect(page.locator(".notice p")).to_have_text("There can be at most 10 required stops.")
    page.get_by_role("button", name="Clear the rules").click()
    expect(page.locator(".paths")).to_be_visible()


def test_the_picture_turns_with_the_screen(page, visit):
    visit("sample", source="Zebra", target="Mars")
    expect(page.locator(".drawing:not(.upright)")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator(".drawing.upright")).to_be_visible()


@pytest.mark.parametrize(
    ("graph", "state", "last_part"),
    [
        ("sample", {"source": "Zebra", "target": "Mars", "avoid": "Moon"}, ".paths"),
        ("friends", {"source": "Kim", "target": "Ann"}, ".choices"),
        ("sample", {"view": "node", "name": "Zebra"}, ".bars"),
        ("sample", {"view": "first-link", "start": "Zebra"}, ".ranking"),
        ("sample", {"view": "statistics"}, ".ranking"),
    ],
)
def test_views_are_accessible_and_fit_the_screen(page, visit, graph, state, last_part):
    for width, scheme in (320, "dark"), (1440, "light"):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        visit(graph, **state)
        expect(page.locator(last_part).first).to_be_visible()
        expect(page.locator("[aria-busy]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert accessibility_faults(page) == []
