"""Rows, link rules and measures in a real browser, on the `people` sample."""

from urllib.parse import parse_qs, urlencode, urlsplit

import pyarrow as pa
import pytest
from browser import PHONE, chromium, follow, is_sound, new_browser, page, serving  # noqa: F401
from playwright.sync_api import expect

from sixhop import Graph

# ruff: noqa: F811
MARKUP = "<img src=x onerror=fail()>"
expect.set_options(timeout=60_000)  # The first answer may wait for kernels to compile.


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    (graphs := tmp_path_factory.mktemp("home") / "graphs").mkdir()
    rows = pa.table({"source": [1, 1, 2, 3], "target": [2, 3, 4, 4], "note": [MARKUP] * 4})
    for name, labels in (
        ("twins", ["Ann", "Kim", "Kim", "Zoe"]),
        ("other", ["Zoe", "Al", "Bo", "Ann"]),
    ):
        labelled = dict(enumerate(labels, 1))
        graph = Graph.from_frame(rows, directed=False, labels=labelled, link_columns="all")
        graph.save(graphs / f"{name}.hop")
    with serving(graphs.parent) as server:
        yield server


@pytest.fixture
def visit(page, server):
    return lambda graph, tab=page, **state: tab.goto(
        f"{server.url}/?{urlencode({'graph': graph, **state}, doseq=True)}"
    )


def paths(page):
    return page.locator(".paths li")


def address(page):
    return parse_qs(urlsplit(page.url).query)


def test_links_are_chosen_by_the_columns_and_values_on_offer(page, visit):
    visit("people", source="Ann", target="Zoe")
    expect(page.locator(".tie p").first).to_have_text("conference, emails 1, 2023-05-11")
    expect(page.locator("datalist option").first).to_have_attribute("value", "colleague")
    page.get_by_label("Comparison").select_option("!=")
    page.get_by_label("Only links with").fill("conference")
    page.keyboard.press("Enter")
    expect(paths(page).first.locator(".page")).to_have_text(["Ann", "Gus", "Hana", "Zoe"])
    page.get_by_label("Link column").select_option("emails")
    expect(page.locator("#only_links")).to_have_attribute("placeholder", "1 to 365")
    page.locator("#only_links").fill("10")  # Not entered.
    page.get_by_role("button", name="Connect").click()
    expect(page.locator(".chip bdi")).to_have_text(["relation!=conference", "emails>=10"])


def test_the_strongest_paths(page, visit, new_browser):
    visit("people", source="Ann", target="Zoe", cost="emails")
    expect(page.locator(".figure").first).to_have_text("2 cost, cheapest by emails")
    page.get_by_label("Strongest by", exact=True).select_option("emails")
    expect(page.locator(".figure").first).to_have_text("0.03238 cost, strongest by emails")
    assert "cost" not in address(page)
    expect(page.locator(".drawing .bold")).to_have_count(3)
    expect(page.locator(".answer")).to_contain_text("22 links with no value above 0 for emails")
    expect(page.locator(".answer")).not_to_contain_text("shortest")
    page.locator(".tie summary").first.click()
    expect(page.locator(".tie tbody").first.locator("tr")).to_have_count(2)
    is_sound(page)
    page.get_by_role("button", name="List more").click()
    expect(paths(page)).to_have_count(20)
    (phone := new_browser(**PHONE)).goto(page.url)
    phone.locator(".tie summary").first.click()
    is_sound(phone)


def test_a_link_that_is_followed_backwards_points_back(page, visit):
    visit("people", source="Acme", target="Zoe")
    page.get_by_role("button", name="Follow links both ways").click()
    expect(page.locator(".tie .source")).to_have_text("Acme ← Zoe")
    expect(page.locator(".step").last).to_have_attribute("data-arrow", "←")
    expect(page.get_by_role("link", name="See on the map")).to_have_count(0)
    visit("sample", source="Television", target="Chuck Norris", any_direction=1)
    expect(page.locator(".hop .source")).to_contain_text("Chuck Norrislinks back to Television")
    expect(page.locator("#only_links, #cost")).to_have_count(0)
    expect(page.locator(".lacks")).to_contain_text("keeps no values on its links")


def test_look_up_shows_rows_as_text(page, visit):
    visit("people", view="node", name="Acme")
    expect(page.locator(".neighbours li", has_text="Max")).to_contain_text("founded, 1979-04-01")
    visit("twins", view="node", name="Ann")
    expect(page.locator(".neighbours li")).to_have_text([f"Kim [{n}]→ {MARKUP}" for n in (2, 3)])


def test_look_up_obeys_link_rules_and_names_the_others(page, visit):
    visit("people", view="node", name="Acme", only_links="relation=founded", avoid="Max")
    expect(page.locator(".neighbours li a")).to_have_text(["Max"])
    expect(page.locator(".in-force p")).to_have_text("Look up does not obey: not Max.")
    expect(page.get_by_role("heading", name="Reached from")).to_contain_text("by any link")
    is_sound(page)
    page.locator(".chip").click()
    expect(page.locator(".neighbours h2")).to_have_text(["1 link out", "5 links in"])


def test_a_group_question_offers_to_ignore_direction(page, visit):
    visit("people", view="independent", source="Acme", target="Zoe")
    page.get_by_role("button", name="Follow links both ways").click()
    expect(paths(page).first.locator(".page")).to_have_text(["Acme", "Zoe"])


def test_namesakes_are_told_apart_and_labels_go_to_another_graph(page, visit):
    visit("twins", source="1", target="4", avoid="2")
    expect(paths(page).locator(".page")).to_have_text(["Ann", "Kim [3]", "Zoe"])
    expect(page.locator(".chip")).to_have_text("not Kim [2]")
    page.locator(".chip").click()
    page.locator("#graph").select_option("other")
    expect(page).to_have_url(page.url.split("?")[0] + "?graph=other&source=4&target=1")
    visit("twins", view="play", route="2", goal="3")
    expect(page.locator("#goal")).to_have_text("Kim [3]")
    expect(page.locator("article h2")).to_have_text("Kim [2]")


def test_a_room_tells_namesakes_apart_under_link_rules(page, visit, new_browser):
    visit("twins", view="play", only_links=f"note=={MARKUP}")
    page.get_by_role("button", name="Host a room").click()
    expect(page.locator("#start")).to_be_visible()
    visit("twins", guest := new_browser(), view="play", room=address(page)["room"])
    guest.get_by_role("textbox").first.fill("Sam")
    guest.keyboard.press("Enter")
    page.fill("#source", "2")
    page.fill("#target", "3")
    page.locator("#start").click()
    expect(page.locator("main")).to_contain_text("Kim [3]")
    expect(guest.locator("#goal")).to_have_text("Kim [3]")
    expect(guest.locator(".terms")).to_contain_text(f"only links with note=={MARKUP}")
    follow(guest, "Ann")
    expect(guest.locator("article h2")).to_have_text("Ann")


def test_an_invalid_number_in_the_folded_rules_is_shown(page, visit):
    for state, button in ({}, "Connect"), ({"view": "play"}, "Random race"):
        visit("sample", **state)
        page.get_by_text("More rules").click()
        page.locator("#hubs").fill("-1")
        page.get_by_text("More rules").click()
        page.evaluate("document.querySelector('.rules details').open = false")
        page.get_by_role("button", name=button).click()
        expect(page.locator(".notice" if state else "#hubs:focus")).to_be_visible()


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ({"links": "text"}, "does not tell their links from others"),
        ({"cost": "emails"}, "each click counts as one"),
        ({"only_links": "relation=fiend"}, "No link has the relation 'fiend'"),
    ],
)
def test_a_rule_that_cannot_be_applied_fails_in_the_lobby(page, visit, rule, reason):
    visit("people", view="play", **rule)
    page.get_by_role("button", name="Random race").click()
    expect(page.locator(".trouble")).to_contain_text(reason)
    page.locator(".chip").click()
    expect(page.locator(".trouble")).to_be_empty()
    page.get_by_role("button", name="Random race").click()
    expect(page.locator("#goal")).to_be_visible()
