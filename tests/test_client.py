"""Who is told the contact, and what a silent host, a proxy or Fandom's layout leads to."""

import httpx2
import pytest
from servers import Reply, free_port, web_server

from sixhop import Graph, InputError, OutsideError, Wiki
from sixhop.base import progress
from sixhop.mediawiki.network import client, contact

MINE = "me@wiki.internal"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(client, "FIRST_PAUSE_SECONDS", 0.001)


def fetch(url, given=None):
    return client.Client(url, given, 6e5, "Advice").fetch(url, client.whole_body)


def test_a_contact_goes_only_where_it_was_given(monkeypatch):
    def agents(given=None):
        fetch(named.url, given)
        return [MINE in server.log[-1].headers["User-Agent"] for server in (named, other)]

    with (
        web_server(lambda _: Reply()) as other,
        web_server(lambda _: Reply(302, headers={"Location": other.url})) as named,
    ):
        assert agents(MINE) == [True, False]
        contact.remember_contact(MINE)
        assert agents() == [False, False]
        monkeypatch.setattr(client, "is_wikimedia", lambda url: url.startswith(named.url))
        assert agents() == [True, False]


@pytest.mark.parametrize("text", ["bob", "my bot", "me@home", "wiki.internal", "@bob"])
def test_a_contact_is_an_email_address_or_a_url(text):
    with pytest.raises(InputError, match="email address or a full URL"):
        contact.given_contact(text)


def test_wikimedia_is_given_no_example():
    for text in "me@example.org", "https://www.Example.com/bot", "Me (me@my.example)":
        assert contact.given_contact(text) == text
        with pytest.raises(InputError, match="is an example"):
            contact.wikimedia_contact(text)
    assert contact.wikimedia_contact("example@counterexample.internal")


def test_a_host_that_hangs_is_reported_and_given_up_on(monkeypatch):
    assert 2 * client.NOTICE_SECONDS < 10
    assert client.ATTEMPTS_IN_SILENCE * client.TIMEOUT_SECONDS < 60
    monkeypatch.setattr(client, "NOTICE_SECONDS", 0.05)
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.4)
    said = []
    monkeypatch.setattr(progress, "say", said.append)
    with (
        web_server(lambda _: Reply(delay=1)) as server,
        pytest.raises(OutsideError, match="no answer in"),
    ):
        Wiki(server.url, cache="off").resolve("A")
    assert said == ["Waiting for 127.0.0.1, which does not answer"] * 2


@pytest.mark.parametrize(
    ("scheme", "error"), [("socks5", OutsideError), ("socks4", InputError), ("socks", InputError)]
)
def test_a_socks_proxy_is_used_or_named_as_the_trouble(monkeypatch, scheme, error):
    for name in "http_proxy", "HTTP_PROXY", "no_proxy", "NO_PROXY", "all_proxy":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{free_port()}")
    with web_server(lambda _: Reply()) as server, pytest.raises(error):
        fetch(server.url)
    assert not server.log


@pytest.mark.parametrize(("root", "page"), [("", ""), ("", "/wiki/Rome"), ("/fr", "/wiki/Rome")])
def test_a_host_like_fandom_is_read_through_its_api(sample_wiki, root, page):
    def respond(request):
        if not request.path.startswith(f"{root}/api.php"):
            return Reply(403)
        return Reply(body=upstream.get("/w" + request.path.removeprefix(root)).content)

    sample = Graph.open("sample")
    path = sample.path("Murder", "Zebra")
    with httpx2.Client(base_url=sample_wiki.url) as upstream, web_server(respond) as server:
        hops = Wiki(server.url + root + page, per_minute=6e5, cache="off").why(path)
    assert [hop.sentence for hop in hops] == [hop.sentence for hop in sample.why(path)]
