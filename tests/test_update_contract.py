"""Every question of the contract, asked of the sample after random edits and their undoing."""

import random

import pytest
from test_contract import *  # noqa: F403
from test_contract import SAMPLE

from benchmarks.wiki_edits import contents
from sixhop.edit import update


@pytest.fixture(scope="module")
def kind():
    return "file"


@pytest.fixture(scope="module", params=["patched", "renumbered"])
def graph(request):
    rng, names = random.Random(request.param), sorted(SAMPLE)
    strangers = [f"Stranger {number}" for number in range(30)]
    links = sorted(SAMPLE.to_networkx("text").edges)
    # Strangers take the hubs' numbers, so that other nodes must move when they go.
    graph = SAMPLE.updated([(name, each) for each in strangers for name in rng.sample(names, 40)])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(update, "RENUMBER_AFTER", 1e9 if request.param == "patched" else 0)
        for leaving in (strangers[:1], strangers[1:12], strangers[12:]):
            cut, renamed = rng.sample(links, 40), rng.sample(names, 5)
            graph = graph.updated(remove=cut, remove_nodes=leaving).updated(add=cut)
            graph = graph.updated(rename={name: f"{name} 2" for name in renamed})
            graph = graph.updated(rename={f"{name} 2": name for name in renamed})
            graph = graph.updated(remove_nodes=[f"{name} 2" for name in renamed])  # Redirects now.
    return graph


def test_it_holds_what_the_sample_does(graph):
    assert contents(graph) == contents(SAMPLE)
