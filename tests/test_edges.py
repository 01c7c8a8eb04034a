import numpy as np
import pytest

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.sources.graph import Graph


def build(*paths, directed=True, **options):
    return Graph.from_files(*paths, directed=directed, **options)


@pytest.mark.parametrize(
    ("name", "directed", "nodes", "links"),
    [
        ("social/facebook_combined.txt.gz", False, 4_039, 88_234),
        ("social/Wiki-Vote.txt.gz", True, 7_115, 103_689),
        ("social/CA-GrQc.txt.gz", False, 5_242, 14_484),
        ("social/facebook_edges.csv.gz", False, 22_470, 170_823),
        ("wikispeedia/links.tsv", True, 4_592, 119_772),
    ],
)
def test_known_answers(data, name, directed, nodes, links):
    info = build(data / name, directed=directed).info
    assert (info.nodes, info.links) == (nodes, links)


def test_percent_encoded_titles_give_the_known_paths(data):
    built = build(data / "wikispeedia/links.tsv", wiki="en")
    assert (built.info.nodes, built.info.links) == (4_592, 119_772)
    assert built.paths("Zebra", "Computer programming").count == 36


def test_spellings_of_a_title_are_one_node(tmp_path):
    (tmp_path / "one").write_text("%C3%89ire\tnew_York\n", encoding="utf-8")
    (tmp_path / "two").write_text("New York\téire\néire\t_\n", encoding="utf-8")
    built = build(tmp_path / "one", tmp_path / "two", wiki="en")
    assert (built.info.links, built.info.aliases) == (2, 0)
    assert sorted(built) == ["New York", "Éire"]


def test_rows_that_lack_an_end_are_counted(tmp_path):
    (tmp_path / "edges").write_text("from,to,n\nann,bob,1\nTotal,,1\n")
    info = build(tmp_path / "edges").info
    assert (info.nodes, info.dropped["rows without a source or a target"]) == (2, 1)


@pytest.mark.parametrize("text", ["# nothing\n", "source,target\n", "id,user_id,friend_id\n"])
def test_a_table_without_links_is_refused(tmp_path, text):
    (tmp_path / "edges").write_text(text)
    with pytest.raises(InputError, match="no links"):
        build(tmp_path / "edges")


def test_labels_come_from_the_name_like_column(data):
    social = data / "social"
    built = build(social / "facebook_edges.csv.gz", labels=social / "facebook_target.csv.gz")
    assert built.info.nodes == 22_470
    assert built.distance("Mark Bailey MP - Labor for Miller", "4") == 0
    with pytest.raises(InputError, match="'ESET' matches 32 nodes"):
        built.resolve("ESET")


def test_labels_that_match_no_node_are_refused(tmp_path):
    (tmp_path / "edges").write_text("1,2\n")
    (tmp_path / "labels").write_text("id,name\n7,Ann\n")
    with pytest.raises(InputError, match="--label-columns"):
        build(tmp_path / "edges", labels=tmp_path / "labels")


def test_names_looked_up_while_others_are_added_give_the_same_graph(tmp_path, monkeypatch):
    pairs = np.random.default_rng(0).integers(np.arange(2, 60_002)[:, None], size=(60_000, 2))
    np.savetxt(path := tmp_path / "edges.csv", pairs, "%d", ",", header="from,to", comments="")
    monkeypatch.setattr(streams, "BLOCK_BYTES", 4096)
    links = build(path).to_networkx().edges
    assert set(links) == {(a, b) for a, b in pairs.tolist() if a != b}
