import json
import random
import unicodedata
from dataclasses import replace

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixhop.base.errors import InputError
from sixhop.mediawiki.bulk_titles import article_titles, category_names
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
        ("yue", "zh_yuewiki", "https://zh-yue.wikipedia.org/wiki/"),
        ("yuewiktionary", "yuewiktionary", "https://yue.wiktionary.org/wiki/"),
        ("nbwiki", "nowiki", "https://no.wikipedia.org/wiki/"),
        ("be-tarask.wikipedia.org", "be_x_oldwiki", "https://be-tarask.wikipedia.org/wiki/"),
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
    site = site.with_content(["104=Annexe"], {})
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
        ("", ""),
    ],
)
def test_typed_title(typed, title):
    assert ENGLISH.typed_title(typed) == title


FANDOM = Site.named("https://films.fandom.com/wiki/")
MIRROR = Site("enwiki", article_url="http://127.0.0.1:8000/wiki/")


@pytest.mark.parametrize(
    ("site", "url"),
    [
        (Site.named("zh"), "https://zh.wikipedia.org/zh-tw/A"),
        (ENGLISH, "http://EN.m.wikipedia.org/wiki/A#b"),
        (FANDOM, "http://www.films.fandom.com/index.php?title=A"),
        (MIRROR, "https://en.wikipedia.org/wiki/A"),
        (MIRROR, "http://127.0.0.1:8000/w/index.php?title=A"),
    ],
)
def test_every_address_of_one_wiki_works(site, url):
    assert (site.typed_title(url), site.objection(url)) == ("A", None)


@pytest.mark.parametrize(
    ("site", "typed"),
    [
        *((ENGLISH, f"https://{host}.org/wiki/Chat") for host in ("fr.wikipedia", "en.wikibooks")),
        *((ENGLISH, text) for text in ("C#", "C%23", "F#m", "C# minor", "Symphony #5", "#MeToo")),
        (ENGLISH, "simple.wikipedia.org/wiki/Cat"),
        (ENGLISH, "https://en.wikipedia.org/wiki/C%23"),
        (FANDOM, "https://films.fandom.com/fr/wiki/A"),
        (MIRROR, "http://127.0.0.1:8001/wiki/A"),
    ],
)
def test_text_is_never_taken_for_a_different_page(site, typed):
    assert site.objection(typed)
    assert site.typed_title(typed) == typed


def test_content_namespaces_hold_articles():
    spanish = replace(Site.named("es"), namespaces=("Anexo", "Portal"))
    assert spanish.article_title("anexo: países") == spanish.typed_title("ANEXO:países")
    assert [spanish.article_title(t) for t in ("anexo:a", "Portal:A")] == ["Anexo:A", None]
    assert spanish.with_content([100], {100: "Portal"}).article_title("portal:a") == "Portal:A"
    with pytest.raises(InputError, match="Choose from Portal"):
        spanish.with_content(["Portl"], {100: "Portal"})
    with pytest.raises(InputError, match="104=Anexo"):
        spanish.with_content(["Portal"], {})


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


@pytest.mark.parametrize("wiki", ["en", "tr", "enwiktionary"])
def test_titles_in_bulk_equal_those_one_at_a_time(wiki):
    site, choose = Site.named(wiki), random.Random(1)
    pieces = [*"aAiIßéÉǄяЯ德 _:#%.&(-\u0301\u212b\uf900", "b c", "Category:", "%41", "x" * 130]
    texts = ["".join(choose.choices(pieces, k=choose.randrange(5))) for _ in range(20_000)]
    for many, one in ((article_titles, site.article_title), (category_names, site.category_name)):
        expected = [one(text) or "" for text in texts]
        assert many(pa.array(texts, pa.large_string()), site).to_pylist() == expected


@given(title_like | st.text())
def test_normalising_never_fails_and_a_title_survives_its_url(text):
    assert isinstance(ENGLISH.typed_title(text), str)
    if title := ENGLISH.article_title(text):
        assert ENGLISH.typed_title(title) == ENGLISH.typed_title(ENGLISH.url(title))
        assert ENGLISH.typed_title(title) == unicodedata.normalize("NFC", title)
