"""The page on a real MediaWiki, behind a relay that can hang or fail."""

from threading import Event

import httpx2
import pytest
from browser import chromium, page, serving  # noqa: F401
from playwright.sync_api import expect
from servers import Reply, web_server

from sixhop import Graph

# ruff: noqa: F811
SAMPLE = Graph.open("sample")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def wiki(sample_wiki):
    def relay(request):
        server.awake.wait(60)
        if server.is_down:
            return Reply(503, headers={"Retry-After": "3600"})
        real = httpx2.get(sample_wiki.url + request.path, trust_env=False)
        return Reply(real.status_code, real.content, {"Content-Type": real.headers["content-type"]})

    with web_server(relay) as server:
        server.awake, server.is_down = Event(), False
        server.awake.set()
        yield server


@pytest.fixture(scope="module")
def url(wiki, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home"), "--live", wiki.url, "--rate", 60_000) as server:
        yield server.url


def test_first_links_from_a_pasted_url_that_is_cut_short(page, url, wiki):
    page.goto(f"{url}/?view=first-link")
    page.locator("#start").fill(f"{wiki.url}/wiki/Zebr")
    page.keyboard.press("Enter")
    page.locator(".choices").get_by_text("Zebra", exact=True).click()
    expect(page.locator(".trail bdi")).to_have_text(SAMPLE.first_link("Zebra").chain)


def test_a_search_of_a_hanging_wiki_shows_its_wait_and_can_be_stopped(page, url, wiki):
    page.goto(url)
    page.locator("#source").fill("Okapi")
    page.locator("#target").fill("Africa")
    wiki.awake.clear()
    page.keyboard.press("Enter")
    expect(page.locator(".waiting")).to_contain_text("seconds")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".notice h2")).to_have_text("Stopped")
    wiki.awake.set()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".figure strong").first).to_have_text(
        str(SAMPLE.distance("Okapi", "Africa"))
    )


def test_a_count_that_the_budget_cut_short_is_marked(page, url):
    def cut_short(route):
        spent = {"budget_spent": True, "count_is_lower_bound": True, "reason": "time is up"}
        route.fulfill(response=(reply := route.fetch()), json=reply.json() | spent)

    page.route("**/api/path?*", cut_short)
    page.goto(f"{url}/?source=Zebra&target=Mars&all=1")
    count = SAMPLE.paths("Zebra", "Mars").count
    expect(page.locator(".summary")).to_contain_text(f"≥ {count} shortest paths")
    expect(page.locator(".answer > .aside")).to_contain_text("there may be more paths")


def test_a_wiki_that_answers_503_is_tried_again(page, url, wiki):
    wiki.is_down = True
    page.goto(f"{url}/?view=node&name=Horse")
    expect(page.locator(".notice")).to_contain_text("503")
    wiki.is_down = False
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".about h2")).to_have_text("Horse")
    expect(page.locator(".neighbours h2").first).to_have_text(
        f"{len(SAMPLE.links_from('Horse'))} links out"
    )


def test_abandoned_suggestions_are_not_sent_to_a_wiki_that_hung(url, wiki):
    httpx2.get(f"{url}/api/suggest?prefix=Awake", trust_env=False, timeout=60)
    wiki.awake.clear()
    for number in range(8):
        with pytest.raises(httpx2.ReadTimeout):
            httpx2.get(f"{url}/api/suggest?prefix=Gone{number}", trust_env=False, timeout=0.2)
    wiki.awake.set()
    assert httpx2.get(f"{url}/api/suggest?prefix=Ok", trust_env=False, timeout=60).is_success
    asked = {request.path for request in wiki.log if "Gone" in request.path}
    assert len(asked) <= 2  # The first was under way, and the last may have been left too late.
