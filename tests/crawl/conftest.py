from functools import cache

import httpx2
import pytest
from crawls import FAST, START
from servers import Reply, web_server

from sixhop import Graph, Wiki
from sixhop.crawl.coordinator import crawl_wiki
from sixhop.mediawiki.network import client


@pytest.fixture(scope="session")
def dump(sample_wiki):
    return Graph.from_files(*sample_wiki.dump.glob("*.sql.gz")).to_networkx()


@pytest.fixture(scope="session")
def real_reply(sample_wiki):
    """MediaWiki's reply to a path. It is asked once, as it is slow to render a page."""
    with httpx2.Client(base_url=sample_wiki.url, timeout=60) as upstream:
        get = cache(upstream.get)
        yield lambda path: Reply(get(path).status_code, get(path).content)


@pytest.fixture
def proxy(real_reply, monkeypatch):
    """Stands before MediaWiki. `fault(path, reply)` may change a reply."""
    monkeypatch.setattr(client, "FIRST_PAUSE_SECONDS", 0.001)
    with web_server(lambda asked: server.fault(asked.path, real_reply(asked.path))) as server:
        server.fault = lambda _path, reply: reply
        yield server


@pytest.fixture
def crawl(proxy, tmp_path):
    def crawl(start=START, url=proxy.url, rate=FAST, **options):
        with Wiki(url, per_minute=rate, cache="off") as wiki:
            return crawl_wiki(wiki, start, tmp_path / "out.hop", **options)

    return crawl
