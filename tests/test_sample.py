import pytest
from test_xml import disambiguations, first_links, links, meanings, texts

from sixhop.store.graph_file import GraphFile
from tools import build_sample


@pytest.fixture(scope="module")
def sample():
    return GraphFile.open(build_sample.GRAPH)


def test_the_committed_graph_is_up_to_date(sample):
    def contents(built):
        flags = disambiguations(built)
        link_sets = links(built, "all"), links(built, "text")
        return built.info, meanings(built), link_sets, flags, texts(built), first_links(built)

    assert contents(sample) == contents(build_sample.build()), "run tools/build_sample.py"


def test_it_says_that_it_is_not_wikipedia(sample):
    assert str(sample.info.origin) == "sample (a model-written sample, not Wikipedia)"
    assert sample.info.origin.site.url("Philosophy") is None


def test_navigation_boxes_are_in_all_and_not_in_text(sample):
    assert links(sample, "text") < links(sample, "all")
    assert ("Mercury (planet)", "Neptune") in links(sample, "all") - links(sample, "text")
    assert "\nb\x01Mercury (planet)\x02Mercury\x03 · " in texts(sample)["Neptune"]


def test_it_has_the_articles_that_the_examples_use(sample):
    people = {"Chuck Norris", "Michael Jackson", "Dalai Lama", "Idris Elba", "Robert Downey Jr."}
    subjects = {"Computer programming", "Murder", "Philosophy"}
    assert people | subjects <= set(meanings(sample).values())
    assert disambiguations(sample)
