import time

import pytest
from crawls import FAST, START, fetched
from servers import Reply

from sixhop import Wiki
from sixhop.base.errors import OutsideError
from sixhop.mediawiki.network.live_pages import PageFetcher


def with_robots(proxy, text):
    robots = Reply(body=text.encode())
    proxy.fault = lambda path, reply: robots if path == "/robots.txt" else reply


@pytest.mark.parametrize(
    ("rules", "title", "allowed"),
    [
        ("Allow: /w/load.php?\nDisallow: /w/\nDisallow: /wiki/Special:", "W/x", True),
        ("Disallow: /w/\n#\nDisallow: /wiki/Special%3A", "Special:Random", False),
        ("Disallow: /wiki/Användare", "Användare", False),
        ("Disallow: /wiki/Anv%C3%A4ndare", "Användare", False),
        ("Disallow: /w/\n\nDisallow: /wiki/Cat", "Cat", False),
        ("Disallow: /w/\nUser-agent: *\nDisallow: /wiki/Cat", "Cat", False),
        ("Disallow: /wiki/*/doc$", "Cat/doc", False),
        ("Disallow: /?", "Cat", True),
        ("Disallow: /\nAllow: /wiki/", "Cat", True),
        ("Disallow: /w/\nUser-agent: Zealbot\nUser-agent: bot\nDisallow: /", "Cat", True),
        ("Disallow: /w/\nUser-agent: sixhop-bot\nDisallow: /", "Cat", False),
    ],
)
def test_robots_rules(rules, title, allowed, proxy):
    with_robots(proxy, f"\ufeffUser-agent: *\n{rules}")
    with Wiki(proxy.url, per_minute=FAST, cache="off") as wiki:
        assert PageFetcher(wiki.api).may_fetch(title) == allowed


def test_a_crawl_obeys_robots(proxy, crawl, dump):
    with_robots(proxy, "User-agent: *\nDisallow: /")
    with pytest.raises(OutsideError, match=r"robots\.txt forbids"):
        crawl("Rome")
    forbidden = min(dump[START])
    rule = f"Disallow: /wiki/{forbidden.replace(' ', '_')}$"
    with_robots(proxy, f"User-agent: *\n{rule}\nCrawl-delay: 0.2")
    began = time.monotonic()
    result = crawl(depth=1)
    assert list(result.failed) == [forbidden]
    assert sorted(fetched(proxy)) == sorted({START, *dump[START]} - {forbidden})
    assert proxy.log[-1].time - began >= 0.2 * (len(result.graph) - 1)
