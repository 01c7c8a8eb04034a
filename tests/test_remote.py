import asyncio
import math
import random
import threading
import time
from contextlib import nullcontext
from itertools import pairwise, product

import networkx as nx
import pytest
from graphs import random_graphs, shortest_paths
from hypothesis import given
from hypothesis import strategies as st

from sixhop import Budget, BudgetError, Graph, InputError, Rules, Searchable, connect, connect_async
from sixhop.backends.functions import FunctionBackend
from sixhop.backends.link_source import LinkSource, Reply
from sixhop.base import budget


class Erratic(LinkSource):
    """Answers a link at a time, and lies about costs, so that the search switches and probes."""

    name = "a test"

    def check_types(self):
        pass

    def __init__(self, oracle, seed):
        self.oracle, self.random = oracle.to_directed(), random.Random(seed)
        self.has_incoming, self.asked = seed % 4 > 0, {}

    def links(self, side, nodes):
        for node in nodes:
            for neighbour in (self.oracle.succ, self.oracle.pred)[side][node]:
                yield Reply([(node, [neighbour])], self.random.randrange(9), 0)
            yield Reply([], 0, 1)

    def between(self, tails, heads):
        for tail, head in product(tails, heads):
            if self.oracle.has_edge(tail, head):
                yield Reply([(tail, [head])], 1, 0)

    def cost(self, side, nodes):
        return self.random.randrange(1, 9)

    def cost_between(self, tails, heads):
        return self.random.choice([0, math.inf, math.inf])


class ErraticGraph(Searchable):
    def __init__(self, source):
        self.source = source

    def question(self, batch=False):
        return nullcontext(FunctionBackend(self.source, budget.current()))


@given(random_graphs(16), st.integers(0, 999), st.lists(st.integers(0, 16), max_size=3))
def test_the_search_agrees_with_networkx_whatever_order_replies_come_in(oracle, seed, banned):
    graph, rules = ErraticGraph(Erratic(oracle, seed)), Rules(avoid=banned)
    for source, target in product(oracle, oracle):
        reduced = nx.restricted_view(oracle, set(banned) - {source, target}, [])
        expected = shortest_paths(reduced, source, target)
        assert sorted(graph.paths(source, target, rules=rules)) == expected
        assert graph.path(source, target, rules=rules) in (expected or [None])
        related = graph.relate(source, target, rules=rules)
        assert (related is None) == (not expected)
        assert not related or (nx.is_path(reduced, related) and related[-1] == target)


@given(random_graphs(12))
def test_connect_agrees_with_networkx_in_each_form(oracle):
    def in_batches(nodes):
        return {node: set(oracle[node]) for node in nodes if oracle[node]}

    async def slowly(node):
        await asyncio.sleep(0)
        return oracle[node]

    meet = {"incoming": oracle.predecessors} if oracle.is_directed() else {"mutual": True}
    for target in oracle:
        expected = shortest_paths(oracle, 0, target) or [None]
        assert connect(0, target, oracle.neighbors) in expected
        assert connect(0, target, oracle.neighbors, concurrency=3, **meet) in expected
        assert connect(0, target, in_batches, batch_size=3) in expected
        assert connect(0, target, slowly, **meet) in expected


def test_only_outgoing_links_are_followed_unless_they_are_said_to_be_mutual():
    follows = {"ann": ["star"], "bob": ["star"], "star": []}
    assert connect("ann", "bob", follows.get) is None


def test_meeting_in_the_middle_saves_calls_and_concurrency_is_bounded():
    oracle, calls, running = nx.random_regular_graph(6, 3000, seed=1), [], []

    def friends(node):
        running.append(node)
        calls.append(len(running))
        time.sleep(0.001)
        running.remove(node)
        return oracle[node]

    path = connect(0, 1, friends, mutual=True, concurrency=4)
    assert path.exact
    assert path.distance == nx.shortest_path_length(oracle, 0, 1)
    assert len(calls) < 100
    assert 1 < max(calls) <= 4


def test_a_plain_function_runs_on_the_calling_thread():
    threads = set()
    connect(0, 3, lambda node: threads.add(threading.current_thread()) or [node + 1])
    assert threads == {threading.current_thread()}


def test_async_functions_can_use_the_callers_loop():
    async def main():
        loop = asyncio.get_running_loop()

        async def friends(node):
            assert asyncio.get_running_loop() is loop
            yield node + 1

        return await connect_async(0, 3, friends, via=[1])

    assert asyncio.run(main()) == [0, 1, 2, 3]


def test_cancelling_stops_the_calls():
    calls = []

    async def endless(node):
        calls.append(node)
        return [node + 1]

    async def main():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(connect_async(0, -1, endless), 0.05)
        made = len(calls)
        await asyncio.sleep(0.1)
        return len(calls) - made

    assert asyncio.run(main()) <= 1


@pytest.mark.parametrize("limit", [Budget(requests=5), Budget(seconds=0.05)])
def test_a_spent_budget_is_never_no_path(limit):
    with pytest.raises(BudgetError, match="is spent") as error:
        connect(0, -1, lambda node: [node + 1], budget=limit)
    assert error.value.at_least >= 6


def test_a_failure_is_never_no_links():
    with pytest.raises(ZeroDivisionError):
        connect(0, 1, lambda node: 1 / node)
    for result in (None, "bob"):
        with pytest.raises(InputError, match="must return a list of names"):
            connect("ann", "cy", lambda _name, result=result: result)


def test_relate_on_a_graph_is_labelled_and_obeys_rules(run):
    sample = Graph.open("sample")
    path = sample.relate("Michael Jackson", "dalai lama", rules=Rules(avoid="United States"))
    assert not path.exact
    assert "United States" not in path
    assert all(head in sample.links_from(tail) for tail, head in pairwise(path))
    assert "not necessarily" in run("relate", "Murder", "Zebra", "-g", "sample", "--why").stdout


def test_names_of_another_type_are_an_error_and_never_no_path():
    friends = {1: [2], 2: [1, 3], 3: [2]}
    with pytest.raises(InputError, match="gives 3, not '3'"):
        connect(1, "3", friends.get)
    with pytest.raises(InputError, match=r"rows like \(2,\)"):
        connect(1, 3, lambda name: [(friend,) for friend in friends[name]])
    assert connect(1, "3", {1: [3], 3: ["3"]}.get) == [1, 3, "3"]
