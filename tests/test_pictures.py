"""Answers as pictures, files, data frames and notebook output."""

import json
import random
import re
import stat
from itertools import combinations, pairwise
from urllib.parse import unquote
from xml.etree import ElementTree

import nbformat
import networkx as nx
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

import sixhop
from sixhop import Graph, InputError, Rules, export_result
from sixhop.picture.diagram import Diagram, Link, Node
from sixhop.picture.layout import lay_out

MARKUP = "<script>alert('&\"')</script>"
STRONG = Rules(strength="emails")


@pytest.fixture(scope="module")
def people():
    return Graph.open("people")


@pytest.fixture(scope="module")
def sample():
    return Graph.open("sample")


class Picture:
    """What a reader of the SVG sees."""

    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.boxes = self.parts("box")
        self.names = [unquote(box.get("data-name")) for box in self.boxes]
        self.notes = self.root.find("{*}desc").text
        self.width = int(self.root.get("width"))

    def parts(self, kind):
        return [part for part in self.root if kind in part.get("class", "").split()]

    def links(self):
        """The text of each link, by the name that its arrow leaves and the one that it touches."""
        found = {}
        for link in self.parts("link"):
            ends = [int(link.get(f"data-{end}")) for end in ("tail", "head")]
            if (arrow := link.find("*[@class='arrow']")) is not None:
                tip = map(float, re.match(r"M(.*?),(.*?) ", arrow.get("d")).groups())
                ends = ends[::-1] if self.touches(ends[0], *tip) else ends
            key = (frozenset if arrow is None else tuple)(self.names[end] for end in ends)
            found[key] = " ".join(text.text for text in link.findall("{*}text"))
        return found

    def touches(self, node, x, y):
        box = self.boxes[node].find("{*}rect")
        left, top, width, height = (float(box.get(key)) for key in ("x", "y", "width", "height"))
        return left - 1 <= x <= left + width + 1 and top - 1 <= y <= top + height + 1


def expected_links(ties):
    ends = {"forward": tuple, "backward": lambda pair: pair[::-1], "both": frozenset}
    return {ends[tie.direction]((tie.source, tie.target)): tie.text for tie in ties}


@pytest.mark.parametrize("pixels", [320, 1100])
def test_links_carry_their_values_and_point_their_own_way(people, pixels):
    rng, both_ways = random.Random(1), Rules(any_direction=True)
    for _ in range(10):
        names = rng.sample(list(people), 6)
        tree, path = people.among(names), people.answer(*names[:2], rules=both_ways)
        near = people.nearest(names[0], "company", incoming=True, rules=both_ways)
        for found, ties in (
            (tree, tree.tree),
            (path, [tie for how in path.how for tie in how]),
            (near, [tie for node in near.nodes for tie in node.how]),
        ):
            drawn, expected = Picture(found.to_svg(pixels=pixels)).links(), expected_links(ties)
            assert drawn.keys() == expected.keys()
            assert all(expected[key].startswith(text.rstrip("…")) for key, text in drawn.items())


def test_a_picture_gives_its_costs_rules_and_origin(people):
    rules = Rules(strength="emails", avoid=["Bob", re.compile("^Q")], only_links="since>=2005")
    answer = people.answer("Ann", "Zoe", limit=2, rules=rules)
    picture, first = Picture(answer.to_svg()), answer.how[0][0]
    assert picture.links()[first.source, first.target].endswith(f"cost {first.cost:.4g}")
    assert len(picture.parts("bold")) == answer.distance
    assert "Rules: not Bob, ^Q; only links with since>=2005; strongest by emails." in picture.notes
    assert f"{answer.unmeasured} links" in picture.notes
    assert picture.notes.endswith(f"From {people.origin}.")


def test_it_counts_the_paths_that_it_leaves_out():
    layers = [["s"], *([f"{letter}{n}" for n in range(20)] for letter in "ab"), ["t"]]
    links = [(a, b) for before, after in pairwise(layers) for a in before for b in after]
    answer = Graph.from_edges(*zip(*links, strict=True)).answer("s", "t", limit=200)
    picture = Picture(answer.to_svg())
    drawn = len([*nx.all_simple_paths(nx.DiGraph([*picture.links()]), "s", "t")])
    assert 1 < drawn < 200
    assert f"The picture has {drawn} of 400 paths." in picture.notes
    assert "has 200 of 400" in Picture(answer.to_svg(width=20)).notes


@pytest.mark.parametrize("pixels", [320, 700, 1100])
def test_a_long_chain_fits(pixels):
    names = [f"Number {n}" for n in range(60)]
    answer = Graph.from_edges(names[:-1], names[1:]).answer(names[0], names[-1])
    picture = Picture(answer.to_svg(pixels=pixels))
    assert picture.width <= pixels
    assert [*picture.links()] == [*pairwise(names)]


def test_stops_loops_and_answers_without_links(sample):
    ring = Graph.from_edges(["a", "b", "c", "b", "x"], ["b", "c", "b", "d", "a"])
    assert Picture(ring.answer("a", "d", via=["c"]).to_svg()).names == [*"abcbd"]
    assert Picture(ring.answer("a", "a").to_svg()).names == ["a"]
    nothing = ring.answer("a", "x")
    assert "No path: nothing links to x" in Picture(nothing.to_svg()).notes
    assert [*nothing.to_frame()] == ["source", "target"]
    chain = sample.first_link("Zebra")
    assert Picture(chain.to_svg()).names == chain.chain


def test_an_undirected_graph_has_no_arrows():
    answer = Graph.from_edges(["a", "c"], ["b", "b"], directed=False).answer("a", "c")
    assert {*Picture(answer.to_svg()).links()} == {frozenset("ab"), frozenset("bc")}
    assert not answer.to_networkx().is_directed()
    rows = [("a", "b", "owns"), ("c", "b", "runs")]  # These are shown with arrows.
    typed = Graph.from_edges(rows, directed=False, link_columns=["role"]).answer("a", "c")
    assert nx.shortest_path(typed.to_networkx(), "a", "c") == typed.paths[0]


def test_nothing_overlaps():
    rng = random.Random(2)
    for _ in range(60):
        nodes = [Node(str(n), "word " * rng.randint(1, 8)) for n in range(rng.randint(2, 25))]
        pairs = [(rng.randrange(n), n) for n in range(1, len(nodes))]
        pairs += (rng.sample(range(len(nodes)), 2) for _ in range(rng.choice([0, 5])))
        links = [Link(*pair, "text " * rng.randint(0, 6)) for pair in pairs]
        layout = lay_out(Diagram("", nodes, links, []), rng.choice([320, 700, 1100]))
        cells = [cell for cell in layout.flows if cell.text.lines]
        for a, b in combinations(cells, 2):
            assert (
                2 * abs(a.x - b.x) >= a.width + b.width or 2 * abs(a.y - b.y) >= a.height + b.height
            )
        assert all(c.width / 2 <= c.x <= layout.width - c.width / 2 for c in cells)


def test_text_stays_text(tmp_path):
    names = [MARKUP, "=1+1", "a\x01b"]
    rows = {"source": names[:2], "target": names[1:], MARKUP: [MARKUP, "x"], "label": ["p", "q"]}
    graph = Graph.from_frame(rows, link_columns=[MARKUP, "label"])
    answer = graph.answer(names[0], names[2])
    assert Picture(answer.to_svg()).names == names
    export_result(graph, answer, page := tmp_path / "a.html")
    for html in (page.read_text(), graph.list_within(MARKUP)._repr_mimebundle_()["text/html"]):
        soup = BeautifulSoup(html, "html.parser")
        assert not soup("script")
        assert MARKUP in soup.table.text
    export_result(graph, answer, table := tmp_path / "a.csv")
    assert "=1+1" not in {*pd.read_csv(table).source}
    assert [*pd.read_csv(table).label_] == ["p", "q"]
    with pytest.raises(InputError, match="XML cannot hold"):
        export_result(graph, answer, tmp_path / "a.graphml")
    assert not (tmp_path / "a.graphml").exists()


def test_namesakes_are_told_apart():
    graph = Graph.from_edges([1, 2], [2, 3], labels={1: "Lee", 2: "Kim", 3: "Lee"})
    boxes = Picture(graph.answer(1, 3).to_svg()).boxes
    assert [box.get("aria-label") for box in boxes] == ["Lee [1]", "Kim", "Lee [3]"]
    assert dict(graph.answer(1, 3).to_networkx().nodes(data="label")) == graph.answer(1, 3).labels


READERS = {
    "csv": pd.read_csv,
    "tsv.gz": lambda file: pd.read_csv(file, sep="\t"),
    "json": pd.read_json,
    "jsonl": lambda file: pd.read_json(file, lines=True),
    "parquet": pd.read_parquet,
    "graphml": lambda file: nx.to_pandas_edgelist(nx.read_graphml(file)),
}


@pytest.mark.parametrize("ending", READERS)
def test_the_links_in_every_format(people, tmp_path, ending):
    tree = people.among(["Ann", "Acme", "Teapot Robotics", "Hugo"])
    export_result(people, tree, file := tmp_path / f"tree.{ending}")
    for table in (READERS[ending](file), tree.to_frame()):
        found = {(row.source, row.target): row.label for row in table.itertuples()}
        assert found == {(tie.source, tie.target): tie.text for tie in tree.tree}
    export_result(people, people.answer("Acme", "Acme"), file, overwrite=True)
    assert READERS[ending](file).empty


def test_frames_and_networkx(people, sample):
    answer = people.answer("Ann", "Zoe", limit=3, rules=STRONG)
    drawn = answer.to_networkx()
    assert nx.shortest_path(drawn, "Ann", "Zoe", weight="cost") == answer.paths[0]
    assert nx.path_weight(drawn, answer.paths[2], "cost") == pytest.approx(answer.costs[2])
    apart = people.independent_paths("Ann", "Zoe")
    assert nx.node_connectivity(apart.to_networkx(), "Ann", "Zoe") == len(apart.paths)
    assert nx.is_tree(people.among(["Ann", "Acme", "Hugo"]).to_networkx())
    near = people.nearest("Ann", "Acme")
    assert [*near.to_frame().path] == [node.path for node in near.nodes]
    assert [*sample.list_within("Zebra").to_frame().name] == sample.links_from("Zebra")
    figures = sixhop.statistics(sample).to_frame().loc[0]
    assert figures.outgoing_mean == pytest.approx(figures.links / len(sample))


@pytest.mark.parametrize(
    "question",
    [
        "path Ann Zoe --all",
        "path Ann Zoe --independent",
        "nearest Ann --tag Acme",
        "among Ann Hugo",
    ],
)
def test_the_commands_write_what_they_print(run, people, tmp_path, question):
    people.save(private := tmp_path / "private.hop")
    private.chmod(0o600)
    ask, file = [*question.split(), "-g", "private.hop", "--json"], tmp_path / "a.svg"
    printed = run(*ask, "-o", "a.svg").stdout
    assert {"Ann"} < {*Picture(file.read_text()).names} <= {*re.findall('"(.*?)"', printed)}
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_file_is_replaced_only_on_request(people, tmp_path):
    answer, file = people.answer("Ann", "Zoe"), tmp_path / "a.svg"
    file.write_text("mine")
    with pytest.raises(InputError, match="--force"):
        export_result(people, answer, file)
    with pytest.raises(InputError, match=r"\.svg, \.html"):
        export_result(people, answer, tmp_path / "a.png")
    assert file.read_text() == "mine"
    export_result(people, answer, file, overwrite=True)
    assert file.read_text() == answer.to_svg()


def test_a_page_has_the_sentences_and_no_path_replaces_no_file(run, sample, tmp_path):
    printed = run("path", "Zebra", "Mars", "-g", "sample", "-o", "a.html", "--json").stdout
    page = BeautifulSoup(written := (tmp_path / "a.html").read_text(), "html.parser")
    hops = sample.why(json.loads(printed)["paths"][0])
    assert [mark.parent.text for mark in page("mark")] == [hop.sentence for hop in hops]
    assert not page.select("[src], link, script")
    run("path", "Rome", "Okapi", "-g", "sample", "-o", "a.html", "--force", status=1)
    assert (tmp_path / "a.html").read_text() == written


def test_a_notebook_shows_pictures_and_tables():
    cells = [
        "import sixhop; graph = sixhop.Graph.open('people'); graph.answer('Ann', 'Zoe')",
        "graph.among(['Ann', 'Acme', 'Hugo'])",
        "graph.list_within('Ann')",
        "sixhop.statistics(graph)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    NotebookClient(notebook, timeout=300).execute()
    path, tree, listing, figures = (cell.outputs[-1].data for cell in notebook.cells)
    assert {"Ann", "Zoe"} <= {*Picture(path["image/svg+xml"]).names}
    assert {"Ann", "Acme", "Hugo"} <= {*Picture(tree["image/svg+xml"]).names}
    assert "Bob" in BeautifulSoup(listing["text/html"], "html.parser").table.text
    assert "pagerank" in BeautifulSoup(figures["text/html"], "html.parser").table.text
