import bz2
import gzip
import json
import re
from xml.etree import ElementTree

import mwparserfromhell
import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks.generate import pagelinks
from benchmarks.generate.__main__ import main
from benchmarks.generate.graph import wikipedia_like

SMALLEST = {
    "edges": ["--nodes", "500", "--links", "5000"],
    "sql": ["--scale", "0.0002"],
    "xml": ["--articles", "250"],
}
VALUE = re.compile(r"'((?:[^'\\]|\\.)*)'|([^,]+)")


def generate(command, output, seed=1):
    arguments = [command, *SMALLEST[command], "--seed", str(seed), "-o", str(output)]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def read_table(folder, table):
    text = gzip.decompress((folder / f"genwiki-20270101-{table}.sql.gz").read_bytes()).decode()
    assert text.splitlines()[-1].startswith("-- Dump completed")
    width = len(re.findall(r"^  `", text, re.MULTILINE))
    rows = [
        tuple(
            int(bare) if bare.isdigit() else bare or quoted for quoted, bare in VALUE.findall(row)
        )
        for row in re.findall(r"^\((.*)\)[,;]$", text, re.MULTILINE)
    ]
    assert {len(row) for row in rows} == {width}
    return rows


def counts(articles, redirects, links):
    def resolve(name):
        return resolve(redirects[name]) if name in redirects else name

    resolved = {(source, resolve(target)) for source, target in links if source in articles}
    return {
        "nodes": len(articles),
        "links": sum(target in articles and target != source for source, target in resolved),
        "aliases": sum(resolve(name) in articles for name in redirects),
    }


@pytest.mark.parametrize("command", SMALLEST)
def test_the_seed_decides_the_data(command, tmp_path):
    def contents(name, seed):
        output = tmp_path / name
        generate(command, output, seed)
        return [file.read_bytes() for file in sorted(output.glob("*")) or [output]]

    assert contents("first", 1) == contents("again", 1) != contents("other", 2)


def test_links_are_distinct_and_join_two_nodes():
    sources, targets = wikipedia_like(2000, 50_000, seed=1)
    assert len(set(zip(sources, targets, strict=True))) == len(sources) == 50_000
    assert (sources != targets).all()
    assert np.isin([sources, targets], range(2000)).all()


def test_too_dense_a_graph_is_refused(tmp_path):
    result = CliRunner().invoke(main, ["edges", "--nodes", "100", "-o", str(tmp_path / "edges")])
    assert result.exit_code == 2
    assert "100 nodes need between 1 and 10 links each" in result.output


def test_sql_dumps_hold_the_expected_graph_in_wikimedias_order(tmp_path, monkeypatch):
    monkeypatch.setattr(pagelinks, "ROWS_PER_SORT", 20_000)
    generate("sql", tmp_path)
    pages = read_table(tmp_path, "page")
    name_of = {page[0]: page[1:3] for page in pages}
    targets = {row[0]: row[1:] for row in read_table(tmp_path, "linktarget")}
    links = read_table(tmp_path, "pagelinks")
    redirects = {name_of[row[0]]: row[1:3] for row in read_table(tmp_path, "redirect")}
    articles = {page[1:3] for page in pages if page[1] == 0 and not page[3]}

    assert counts(
        articles, redirects, [(name_of[source], targets[target]) for source, _, target in links]
    ) == json.loads((tmp_path / "expected.json").read_text())
    assert len(set(name_of.values())) == len(pages)
    assert redirects.keys() == {page[1:3] for page in pages if page[3]}
    assert links == sorted(set(links), key=lambda row: (row[1], row[2], row[0]))
    assert all(name_of[source][0] == namespace for source, namespace, _ in links)
    unescaped = [(namespace, title.replace("\\", "")) for namespace, title in targets.values()]
    assert unescaped == sorted(set(unescaped))
    for page, name, *_ in read_table(tmp_path, "page_props"):
        assert name_of[page][0] == 14 if name == "hiddencat" else name_of[page] in articles
    members = [(row[0], row[-1]) for row in read_table(tmp_path, "categorylinks")]
    assert members == sorted(set(members))
    assert {targets[category][0] for _, category in members} == {14}


def test_the_xml_dump_holds_the_printed_graph(tmp_path):
    dump = tmp_path / "gen.xml.bz2"
    expected = json.loads(generate("xml", dump))
    articles, redirects, links = set(), {}, []
    for page in ElementTree.fromstring(bz2.decompress(dump.read_bytes())).findall("{*}page"):
        title = page.findtext("{*}title")
        if (redirect := page.find("{*}redirect")) is not None:
            redirects[title] = redirect.get("title")
        elif page.findtext("{*}ns") == "0":
            articles.add(title)
            text = re.sub(r"<ref[^>/]*>.*?</ref>", "", page.findtext(".//{*}text"))
            for link in mwparserfromhell.parse(text).filter_wikilinks():
                target = str(link.title).partition("#")[0]
                links.append((title, target[0].upper() + target[1:]))
    assert counts(articles, redirects, links) == expected
