import random
import re
import unicodedata
from pathlib import Path

import pyarrow as pa
import pytest
from rapidfuzz.distance import OSA
from wikis import wiki

from sixhop import Graph, InputError, UnknownNameError
from sixhop.kernels.spans import Spans
from sixhop.store.names.index import AMBIGUOUS
from sixhop.store.names.name_writer import alphabetical_order
from sixhop.store.names.strings import UNKNOWN, fold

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


def ring(names):
    return Graph.from_edges(names, [*names[1:], names[0]])


def labelled(folder, labels):
    (folder / "links.csv").write_text(
        "source,target\n" + "".join(f"{n},{n + 1}\n" for n in range(len(labels) - 1))
    )
    rows = "".join(f"{number},{label}\n" for number, label in enumerate(labels))
    (folder / "labels.csv").write_text("id,label\n" + rows, encoding="utf-8")
    return Graph.from_files(folder / "links.csv", directed=True, labels=folder / "labels.csv")


def suggested(graph, prefix):
    return [found["name"] for found in graph.suggest(prefix, 1000)]


def test_a_surname_finds_the_person_before_a_name_spelt_alike(tmp_path):
    names = ["JOMA", "Barack Obama", "Chicago"]
    for graph, barack in ((ring(names), "Barack Obama"), (labelled(tmp_path, names), 1)):
        assert suggested(graph, "obam") == [barack]
        with pytest.raises(UnknownNameError) as error:
            graph.resolve("Obama")
        assert error.value.suggestions[:2] == ["Barack Obama", "JOMA"]


def test_suggestions_match_from_the_start_of_any_word_also_after_an_update():
    rng = random.Random(1)
    words = ["ab", "Abc", "ÁB", "b", "Ба", "ба", "cß", "7"]
    marks = [" ", " (", "-", "\N{EN DASH}", ", "]
    pieces = ([rng.choice(words) + rng.choice(marks) for _ in range(3)] for _ in range(200))
    names = [*{"".join(each) + rng.choice(words): None for each in pieces}]
    added = [(name, names[0]) for name in names[150:]]
    for graph in (ring(names), ring(names[:150]).updated(add=added)):
        for prefix in ("ab", "ABC", "ба", "css", "b a", "ab (b", "7-", "bc"):
            pattern = re.compile(rf"\b{re.escape(fold(prefix))}")
            expected = [name for name in graph if pattern.search(fold(name))]
            assert suggested(graph, prefix) == expected


def test_a_file_without_the_newer_indexes_suggests_by_prefix_and_for_typos():
    graph = Graph.open(Path(__file__).parent / "stored" / "graph-1.hop")
    assert suggested(graph, "phil") == ["Philosophy"]
    with pytest.raises(UnknownNameError, match="Did you mean 'Philosophy'"):
        graph.resolve("Philosphy")


@pytest.mark.parametrize(
    "letters", ["abcdefghijklmnop ", "абвгдежзиклмнопр ", "日本語中文字漢東京大学山川"]
)
def test_a_typo_is_put_right_among_many_names(letters):
    rng = random.Random(1)
    names = [*{f"x{''.join(rng.choices(letters, k=rng.randint(6, 30)))}x": 0 for _ in range(5000)}]
    similar = ring(names).numbered.names.similar
    for name in names[:40]:
        at = rng.randrange(len(name) - 1)
        typo = name[:at] + name[at + 1] + name[at] + name[at + 2 :]
        assert min(OSA.distance(typo, found) for found in similar(typo)) <= 1


def test_an_ambiguous_name_says_so_and_lists_every_match(tmp_path):
    graph = labelled(tmp_path, ["Ann"] * 48 + ["Bob"])
    with pytest.raises(UnknownNameError, match="matches 48 nodes") as error:
        graph.resolve("Ann")
    assert error.value.ambiguous
    assert sorted(map(int, error.value.suggestions)) == [*range(48)]
    names, typed = graph.numbered.names, Spans.of(["Ann", "Zed", "Bob"])
    assert names.identify(typed).tolist() == [AMBIGUOUS, UNKNOWN, names.node(48)]
    assert names.nodes(typed).tolist() == [UNKNOWN, UNKNOWN, names.node(48)]


@pytest.mark.parametrize("stored", ["NFC", "NFD"])
@pytest.mark.parametrize("typed", ["NFC", "NFD"])
def test_composed_and_decomposed_spellings_are_one_name(stored, typed):
    graph = ring([unicodedata.normalize(stored, name) for name in ("Zoë", "zoë", "Zoe")])
    assert unicodedata.normalize("NFC", graph.resolve(unicodedata.normalize(typed, "zoë"))) == "zoë"


def test_names_are_stored_in_the_order_of_their_folded_forms():
    choose, letters = random.Random(0), "aZßΣςİıǅﬁ½한ᾳé\u0301\u0345\u0323😀"
    names = ["".join(choose.choices(letters, k=4)) for _ in range(2000)]
    order = alphabetical_order(pa.array(names, pa.large_string()))
    assert [names[n] for n in order] == sorted(names, key=lambda name: (fold(name), name))


def test_two_letters_swapped_are_one_slip():
    graph = Graph.from_edges(["Furnace", "Paris", "Lyon"], ["France"] * 3)
    with pytest.raises(UnknownNameError, match="Did you mean 'France'"):
        graph.resolve("Frnace")
