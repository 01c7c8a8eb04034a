import json
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wikis import wiki

from sixhop import Graph, InputError, roads
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.markup.article import sentence_around

PAGES = {
    "Cat": "The '''cat''' ([[Latin]]: ''[[Felis]]'') is a [[red link|small]] [[cat|furry]]"
    " [[beast]]. Dr. Who keeps one.\n== In culture ==\n"
    "It purrs. St. Jerome had a [[lion|big cat]] too. It slept.",
    "Beast": "#REDIRECT [[Animal]]",
    "Animal": "An animal is studied in [[philosophy]].",
    "Philosophy": "It asks about [[Latin]].",
    "Latin": "A tongue of [[Rome]].",
    "Rome": "They spoke [[Latin]].",
    "Lion": "{{Infobox animal|family=[[Felis]]}}\nA lion.",
    "Felis": "",
}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return wiki(tmp_path_factory.mktemp("wiki"), PAGES)


def test_why_gives_the_sentence_the_section_and_a_url_that_scrolls(graph):
    to_lion, to_felis = graph.why(["Cat", "Lion", "Felis"])
    assert (to_lion.place, to_lion.section) == ("body", "In culture")
    assert to_lion.sentence == "St. Jerome had a big cat too."
    assert to_lion.sentence[to_lion.start :].startswith(to_lion.words)
    assert to_lion.url.endswith("/wiki/Cat#In_culture:~:text=Jerome%20had%20a-,big%20cat")
    assert to_felis.place == "infobox"


def test_why_names_the_redirect(graph):
    (hop,) = graph.why(["Cat", "Animal"])
    assert (hop.place, hop.words, hop.redirect) == ("lead", "beast", "Beast")


def test_why_refuses_pages_that_are_not_linked(graph):
    with pytest.raises(InputError, match="Cat does not link to Rome"):
        graph.why(["Cat", "Rome"])


def test_why_says_when_a_link_is_only_in_a_navigation_box(run):
    assert "navigation box" in run("path", "Venus", "Neptune", "--why", "-g", "sample").stdout
    answer = json.loads(run("path", "Murder", "Rome", "--why", "--json", "-g", "sample").stdout)
    assert [hop["target"] for hop in answer["why"][0]] == answer["paths"][0][1:]


def test_a_graph_without_text_says_which_source_has_it():
    graph = Graph.from_edges(["a"], ["b"])
    for ask in (lambda: graph.why(["a", "b"]), lambda: graph.first_link("a")):
        with pytest.raises(InputError, match="XML dumps or HTML"):
            ask()


def test_an_article_has_its_plain_text_and_counts(graph):
    article = graph.article("Animal")
    assert article.text == "An animal is studied in philosophy.\n"
    assert article.counts == {"characters": 36, "words": 6, "images": 0, "links": 1}
    assert graph.article("Cat").opening.endswith("is a small furry beast.")


@pytest.mark.parametrize(
    ("start", "until", "chain", "ending"),
    [
        ("Cat", None, ["Cat", "Animal", "Philosophy"], "arrived"),
        ("Cat", "beast", ["Cat", "Animal"], "arrived"),
        ("Latin", None, ["Latin", "Rome"], "loop"),
        ("Lion", None, ["Lion"], "dead end"),
    ],
)
def test_first_links_skip_asides_red_links_and_self_links(graph, start, until, chain, ending):
    found = graph.first_link(start, until)
    assert (found.chain, found.ending) == (chain, ending)


@given(st.lists(st.integers(0, 14), min_size=2, max_size=12).filter(lambda links: links[0] == 1))
def test_the_whole_wiki_report_equals_following_each_chain(tmp_path_factory, links):
    pages = {f"P{number}": f"See [[P{target}]]." for number, target in enumerate(links)}
    graph = wiki(tmp_path_factory.mktemp("wiki"), pages)
    chains, report = [graph.first_link(title, "P1") for title in pages], roads(graph, "P1", 99)
    assert +Counter(report.endings) == Counter(chain.ending for chain in chains)
    arrivals = [len(chain.chain) - 1 for chain in chains if chain.ending == "arrived"]
    assert report.lengths == np.bincount(arrivals).tolist()
    assert report.funnels == Counter(t for chain in chains for t in chain.chain[1:] if t != "P1")
    assert report.dead_ends == Counter(c.chain[-1] for c in chains if c.ending == "dead end")
    steps = nx.DiGraph([chain.chain[:2] for chain in chains if len(chain.chain) > 1])
    assert sorted(sorted(loop.members) for loop in report.loops) == sorted(
        map(sorted, nx.simple_cycles(steps))
    )


def test_first_link_exits_with_0_however_the_chain_ends(run):
    assert (
        json.loads(run("first-link", "Word", "-g", "sample", "--json").stdout)["ending"] == "loop"
    )
    assert "lead to Philosophy" in run("first-link", "-g", "sample").stdout


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("p(a (b) \1X\2x\3) \1Mercury (planet)\2m\3\n", "Mercury (planet)"),
        ("p猫（\1X\2x\3）は\1Y\2y\3\n", "Y"),
        ("n\1X\2x\3\nl\1L\2l\3\np\4I\2i\3 1) \1Y\2y\3\n", "Y"),
        ("p(never closed \1X\2x\3\nl\1L\2l\3\n", "L"),
    ],
)
def test_the_first_candidate(text, first):
    links = marked.links_in(Spans.of([text]))
    assert links.targets.take(links.candidates).strings()[0] == first


@pytest.mark.parametrize(
    "sentence",
    [
        "He met J. R. R. Tolkien in the U.S. in 1.5 days, e.g. at * noon.",
        "Il est né en 52 av. J.-C. à * Lutèce !",
        '"Was it * so?"',
        "猫は*である。",
    ],
)
def test_a_sentence_is_cut_from_its_neighbours(sentence):
    text = f"One before. {sentence} One after."
    assert "*".join(sentence_around(text, text.index("*"), text.index("*") + 1, [])) == sentence


def test_the_report_says_when_the_wiki_has_no_article_on_philosophy(run, tmp_path):
    pets = wiki(tmp_path, {"Cat": "A [[dog]] chases it.", "Dog": "It barks."})
    assert (roads(pets).has_goal, roads(pets, "Dog").has_goal) == (False, True)
    pets.save(tmp_path / "pets.hop")
    said = run("first-link", "-g", tmp_path / "pets.hop").stdout
    assert "no article “Philosophy”" in said
    assert "%" not in said
    assert "italics or parentheses" in said
