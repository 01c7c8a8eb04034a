import unicodedata

import pytest
from wikis import wiki

from sixhop import Graph, InputError, UnknownNameError

AWKWARD = ["AC/DC", "C++", "Star Trek: Voyager", '"Heroes"', "O'Brien", "100% Love", "😀", "What?"]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    titles = [*AWKWARD, "Red meat", "Red Meat", "Éclair", "New York City", "Dead end", "IPhone"]
    pages = {
        "Hub": " ".join(f"[[{title}]]" for title in titles),
        **dict.fromkeys(titles, "[[Hub]]"),
        "Dead end": "No links.",
        "NYC": "#REDIRECT [[New York City]]",
        "Big Apple": "#REDIRECT [[NYC]]",
        "New york city": "#REDIRECT [[New York City]]",
        "Harlem": "#REDIRECT [[New York City#Harlem]]",
        "Ping": "#REDIRECT [[Pong]]",
        "Pong": "#REDIRECT [[Ping]]",
    }
    return wiki(tmp_path_factory.mktemp("wiki"), pages)


@pytest.mark.parametrize("title", AWKWARD)
def test_awkward_titles_work_typed_and_as_urls(graph, title):
    assert graph.path(title, "Hub") == [title, "Hub"]
    assert graph.path("Hub", graph.info.origin.site.url(title)) == ["Hub", title]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("new_York_City", "New York City"),
        ("  NEW YORK CITY ", "New York City"),
        ("iphone", "IPhone"),
        ("Red meat", "Red meat"),
        ("red Meat", "Red Meat"),
        ("https://en.m.wikipedia.org/wiki/AC/DC#Members", "AC/DC"),
        ("en.wikipedia.org/wiki/%C3%89clair?oldid=1", "Éclair"),
        (unicodedata.normalize("NFD", "éclair"), "Éclair"),
        ("NYC", "New York City"),
        ("Big Apple", "New York City"),
        ("Harlem", "New York City"),
    ],
)
def test_what_people_type_resolves(graph, typed, title):
    assert graph.resolve(typed) == title
    assert graph.distances([typed], [title]).tolist() == [0]


def test_titles_that_differ_only_in_case_are_never_guessed(graph):
    with pytest.raises(UnknownNameError, match="matches 2 articles") as error:
        graph.resolve("RED MEAT")
    assert sorted(error.value.suggestions) == ["Red Meat", "Red meat"]


@pytest.mark.parametrize(
    ("typo", "title"),
    [("New Yrok City", "New York City"), ("Eclair", "Éclair"), ("Star Tr", "Star Trek: Voyager")],
)
def test_a_near_miss_gets_a_suggestion(graph, typo, title):
    with pytest.raises(UnknownNameError, match="Did you mean") as error:
        graph.resolve(typo)
    assert error.value.suggestions[0] == title


@pytest.mark.parametrize("name", ["Ping", "", " ", "\udcff", "x" * 100_000])
def test_looping_redirects_and_nonsense_are_unknown(graph, name):
    assert name not in graph
    with pytest.raises(UnknownNameError, match="No article"):
        graph.resolve(name)


def test_an_answer_shows_the_redirects_followed(graph):
    answer = graph.answer("big apple", "Hub")
    assert (answer.source, answer.redirects) == ("New York City", {"Big Apple": "New York City"})


def test_a_dead_end_is_not_reported_as_missing(graph):
    assert graph.answer("Dead end", "Hub").reason == "Dead end links nowhere"


def test_completion_ignores_case_and_accents_and_follows_redirects(graph):
    assert graph.complete("ecl") == ["Éclair"]
    assert graph.complete("H") == ["Hub", "New York City"]
    assert graph.complete("", 1) == ["Hub"]


def test_a_wiki_that_does_not_capitalise(tmp_path):
    pages = {"polish": "[[shine]]", "Polish": "[[polish]]", "shine": "[[Shine]]"}
    graph = wiki(tmp_path, pages, database="enwiktionary", case="case-sensitive")
    assert graph.path("Polish", "shine") == ["Polish", "polish", "shine"]
    assert graph.distance("polish_", "shine") == 1


def test_an_integer_is_a_name_and_never_an_index():
    graph = Graph.from_edges([10, 20], [20, 30])
    assert graph.path("10", 30) == [10, 20, 30]
    with pytest.raises(UnknownNameError):
        graph.path(0, 1)
    with pytest.raises(InputError, match="string or an integer"):
        graph.path(10.0, 30)
