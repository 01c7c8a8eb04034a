import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixhop.errors import InputError
from sixhop.mediawiki.site import Site

ENGLISH = Site.named("en")
AWKWARD_TITLES = [
    "100% Love",
    "C++",
    "AC/DC",
    "What?",
    "Star Trek: Voyager",
    'O\'Brien "Q"',
    "A&B",
    "Back\\slash",
    "Amazon.com",
    "Last.fm/Radio",
    "//Hus",
    "Éclair",
    "東京",
    "🎸",
    "ß",
]
title_like = st.text(st.sampled_from("aAiß _:#%/.&;[41é\u0301\u200e\u00a0\ud800"), max_size=12)


@pytest.mark.parametrize(
    ("given_name", "name", "article_url"),
    [
        ("fr", "frwiki", "https://fr.wikipedia.org/wiki/"),
        ("frwiki", "frwiki", "https://fr.wikipedia.org/wiki/"),
        ("simple", "simplewiki", "https://simple.wikipedia.org/wiki/"),
        ("enwiktionary", "enwiktionary", "https://en.wiktionary.org/wiki/"),
        ("zh-min-nan", "zh_min_nanwiki", "https://zh-min-nan.wikipedia.org/wiki/"),
        ("zh_min_nanwiki", "zh_min_nanwiki", "https://zh-min-nan.wikipedia.org/wiki/"),
        ("commonswiki", "commonswiki", "https://commons.wikimedia.org/wiki/"),
        ("http://de.m.wikipedia.org/wiki/Köln", "dewiki", "https://de.wikipedia.org/wiki/"),
        ("http://127.0.0.1:8000/w/api.php", "127.0.0.1:8000", "http://127.0.0.1:8000/wiki/"),
        ("https://example.org/index.php/Home", "example.org", "https://example.org/index.php/"),
        (
            "example.org/w/index.php?title=A",
            "example.org",
            "https://example.org/w/index.php?title=",
        ),
        ("genwiki", "genwiki", None),
        ("my_wiki", "my_wiki", None),
    ],
)
def test_named(given_name, name, article_url):
    site = Site.named(given_name)
    assert (site.name, site.article_url) == (name, article_url)


@pytest.mark.parametrize("name", ["", "my wiki", "ftp://example.org"])
def test_a_name_that_is_no_wiki_is_refused(name):
    with pytest.raises(InputError, match="is not a wiki"):
        Site.named(name)


def test_json_round_trip():
    site = Site("a", "fr", "https://example.org/wiki/", False, "Accueil", ("Modèle",))
    assert Site.from_json(json.loads(json.dumps(site.to_json()))) == site


@pytest.mark.parametrize("title", AWKWARD_TITLES)
def test_awkward_titles_stay_whole(title):
    assert ENGLISH.typed_title(title) == title
    assert ENGLISH.article_title(title) == title
    assert ENGLISH.typed_title(ENGLISH.url(title)) == title


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        (" new__York\u00a0City\u200e\n", "New York City"),
        (unicodedata.normalize("NFD", "éclair"), "Éclair"),
        ("Mammal#Life", "Mammal"),
        ("%C3%89clair", "Éclair"),
        ("A%2526B", "A%26B"),
        ("https://en.m.wikipedia.org/wiki/C++#History", "C++"),
        ("https://en.wikipedia.org/wiki/What%3F?wprov=sfla1", "What?"),
        ("en.wikipedia.org/wiki/AC/DC", "AC/DC"),
        ("https://en.wikipedia.org/w/index.php?oldid=1&title=C%2B%2B+Builder#a", "C++ Builder"),
        ("https://zh.wikipedia.org/zh-tw/%E6%9D%B1%E4%BA%AC", "東京"),
        ("", ""),
    ],
)
def test_typed_title(typed, title):
    assert ENGLISH.typed_title(typed) == title


@pytest.mark.parametrize(
    ("wiki", "target", "title"),
    [
        ("en", ": cat _", "Cat"),
        ("en", "en:cat", "Cat"),
        ("en", "AT&amp;T&#39;s&nbsp;logo", "AT&T's logo"),
        ("en", "R&copy", "R&copy"),
        ("en", "caf%C3%A9", "Café"),
        ("en", "ǆungla", "ǅungla"),
        ("ka", "ანა", "ანა"),
        ("tr", "istanbul", "İstanbul"),
        ("enwiktionary", "cat", "cat"),
        ("jbo", "lojban", "lojban"),
    ],
)
def test_article_title(wiki, target, title):
    assert Site.named(wiki).article_title(target) == title


@pytest.mark.parametrize(
    "target",
    [
        *("", "#Top", "::Cat", "a{b", "A%2526B", "~~~", "../Cat", "\ufffd", "é" * 128),
        *("category : Pets", ":File:Cat.jpg", "Portal:Cats", "fr:Chat", ":fr:Chat", "wikt:cat"),
    ],
)
def test_targets_that_are_no_article(target):
    assert ENGLISH.article_title(target) is None


def test_local_and_english_namespaces_are_both_known():
    site = Site("frwiki", namespaces=("Modèle",))
    titles = [site.article_title(target) for target in ("MODÈLE:A", "Template:A", "Portal:A")]
    assert titles == [None, None, "Portal:A"]


@given(title_like | st.text())
def test_normalising_never_fails_and_a_title_survives_its_url(text):
    assert isinstance(ENGLISH.typed_title(text), str)
    if title := ENGLISH.article_title(text):
        assert ENGLISH.typed_title(title) == ENGLISH.typed_title(ENGLISH.url(title))
        assert ENGLISH.typed_title(title) == unicodedata.normalize("NFC", title)
