"""MediaWiki SQL dumps: real ones with known answers, and one small wiki in every schema."""

import gzip
import random
import re
import shutil

import pytest
from sql_writer import dump_text

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.importers.sql import SqlDump, read_sql, recognises
from sixhop.importers.sql.table import Table
from sixhop.kernels.parse.sql_rows import INTEGER, TEXT
from sixhop.mediawiki.site import Site
from sixhop.sources.graph import Graph
from sixhop.store.builder import Builder
from sixhop.store.columns.tags import Tags
from sixhop.store.columns.values import read_column
from sixhop.store.info import DESCRIPTION, DISAMBIGUATION
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import Origin
from sixhop.store.writer import save


def files(folder):
    return sorted(folder.glob("*.sql*"))


def build(paths, site=None):
    with Builder(None) as builder:
        read_sql(SqlDump.of(paths), builder, site)
        return builder.finish(Origin("test"))


@pytest.mark.parametrize(
    ("wiki", "date", "counts"),
    [("mtwiki", "2016-01-11", (3170, 72586, 1808)), ("ltgwiki", "2027-01-01", (931, 7880, 141))],
)
def test_known_answers(data, wiki, date, counts):
    paths = files(data / "sql" / wiki)
    dump, info = SqlDump.of(paths), build(paths).info
    assert (dump.wiki, dump.date) == (wiki, date)
    assert (info.nodes, info.links, info.aliases) == counts


def test_known_paths(data):
    graph = Graph(build(files(data / "sql/mtwiki")))
    assert graph.distance("Futbol", "Ġappun") == 2
    assert graph.paths("Futbol", "Ġappun").count == 6


def test_both_column_orders_give_the_same_file(data, tmp_path):
    fresh = files(data / "sql/ltgwiki")
    others = [path for path in fresh if "-pagelinks." not in path.name]
    save(build(fresh), tmp_path / "fresh.hop")
    save(build(others + files(data / "sql/ltgwiki-wikimedia-order")), tmp_path / "wikimedia.hop")
    assert (tmp_path / "fresh.hop").read_bytes() == (tmp_path / "wikimedia.hop").read_bytes()


def test_plain_files_read_like_compressed_ones(data, tmp_path):
    for path in files(data / "sql/vewiki"):
        (tmp_path / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes()))
    assert build(files(data / "sql/vewiki")).info == build(files(tmp_path)).info


def test_recognises_every_sql_file_and_nothing_else(data):
    for folder in ("sql", "xml", "social"):
        for path in (data / folder).rglob("*.*"):
            assert recognises(streams.head(path)) == (".sql" in path.suffixes), path
    assert not recognises(b"<mediawiki><text>\nCREATE TABLE `page` (\n")


def test_real_fragments(data):
    def count(name, wanted):
        table = Table.of(data / "sql" / name)
        return sum(table.read(wanted, lambda rows: len(rows.integers[next(iter(wanted))])))

    assert count("fragments/loginwiki-20240501-page_props.sql.gz", {"pp_page": INTEGER}) == 0
    links = "aawiki/aawiki-20260101-pagelinks.sql.gz"
    rows = gzip.decompress((data / "sql" / links).read_bytes()).count(b"),(") + 1
    assert count(links, {"pl_target_id": INTEGER}) == rows
    for name, wanted in {
        "dewiki-20240901-linktarget-small.sql": {"lt_id": INTEGER, "lt_title": TEXT},
        "dewiki-20240901-pagelinks-small.sql": {"pl_from": INTEGER},
        "rmwiki-20240301-page.sql.gz": {"page_id": INTEGER, "page_title": TEXT},
    }.items():
        with pytest.raises(InputError, match=f"{name} is cut off"):
            count(f"fragments/{name}", wanted)


def test_incomplete_and_mixed_sets(data, tmp_path):
    maltese, latgalian = files(data / "sql/mtwiki"), files(data / "sql/ltgwiki")
    later = shutil.copy(maltese[0], tmp_path / "mtwiki-20160203-page.sql.gz")
    renamed = shutil.copy(data / "sql/vewiki/vewiki-20160111-page.sql", tmp_path / "page.sql")
    for paths, cause in [
        (files(data / "sql/aawiki"), "missing the tables page, redirect, linktarget"),
        (maltese[:2], "missing the table redirect"),
        (latgalian + files(data / "sql/ltgwiki-wikimedia-order"), "pagelinks table is given twice"),
        (maltese + latgalian, "different wikis.*mtwiki.*ltgwiki"),
        ([renamed, *maltese[1:]], "different wikis.*vewiki.*mtwiki"),
        ([later, *maltese[1:]], "different dates.*20160203.*20160111"),
    ]:
        with pytest.raises(InputError, match=cause):
            SqlDump.of(paths)


# id, namespace, title, is_redirect
PAGES = [
    (1, 0, "Ann's_(a),(b);", 0),
    (2, 0, "Bob", 0),
    (4_000_000_000, 0, "Ċat", 0),
    (4, 0, "Robert", 1),
    (5, 0, "Bobby", 1),
    (6, 0, "Abroad", 1),
    (7, 0, "To_talk", 1),
    (8, 0, "Flag_only", 1),
    (9, 0, "Row_only", 0),
    (10, 1, "Bob", 0),
]
# from, namespace, title, interwiki
REDIRECTS = [
    (4, 0, "Bobby", None),
    (5, 0, "Bob", ""),
    (6, 0, "Ċat", "fr"),
    (7, 1, "Bob", ""),
    (9, 0, "Bob", ""),
    (99, 0, "Bob", ""),
]
# from, namespace, title
LINKS = [
    (1, 0, "Robert"),
    (2, 0, "Ċat"),
    (4_000_000_000, 0, "Row_only"),
    (9, 0, "Ann's_(a),(b);"),
    (1, 0, "Abroad"),
    (1, 0, "Red"),
    (9, 1, "Bob"),
    (10, 0, "Ċat"),
    (99, 0, "Bob"),
    (5, 0, "Ċat"),
]
RING = ["Ann's (a),(b);", "Bob", "Ċat", "Row only"]
TARGET_IDS = {
    target: 2 ** (7 * place) + place
    for place, target in enumerate(sorted({link[1:] for link in LINKS}))
} | {(0, "Ċat"): 2**64 - 2}
BY_ID = "pl_from pl_from_namespace pl_target_id"
BY_BOTH = "pl_from pl_namespace pl_title pl_from_namespace pl_target_id"


def write_table(folder, name, columns, rows):
    """Write the named columns of rows given as dicts, in a shuffled order."""
    rows = [tuple(row.get(column, 0) for column in columns.split()) for row in rows]
    random.Random(1).shuffle(rows)
    (folder / f"{name}.sql").write_bytes(dump_text(name, columns.split(), rows))


def write_tuples(folder, name, columns, rows):
    write_table(
        folder, name, columns, [dict(zip(columns.split(), row, strict=False)) for row in rows]
    )


def write_wiki(folder, link_columns, adjust=lambda _place, row: row):
    write_tuples(folder, "page", "page_id page_namespace page_title page_is_redirect", PAGES)
    write_tuples(folder, "redirect", "rd_from rd_namespace rd_title rd_interwiki", REDIRECTS)
    targets = [(id_, *target) for target, id_ in TARGET_IDS.items()]
    write_tuples(folder, "linktarget", "lt_id lt_namespace lt_title", targets)
    properties = [
        (2, "disambiguation", ""),
        (1, "disambiguatiox", b"\xff"),
        (10, "disambiguation", ""),
    ]
    write_tuples(folder, "page_props", "pp_page pp_propname pp_value", properties)
    links = [
        {"pl_from": source, "pl_namespace": namespace, "pl_title": title}
        | {"pl_target_id": TARGET_IDS[namespace, title]}
        for source, namespace, title in LINKS
    ]
    write_table(folder, "pagelinks", link_columns, [adjust(*link) for link in enumerate(links)])


def migrating(place, row):
    return row | [{"pl_target_id": None}, {"pl_namespace": 0, "pl_title": ""}, {}][place % 3]


def without_ids(_place, row):
    return row | {"pl_target_id": None}


@pytest.mark.parametrize(
    "schema",
    [
        [BY_ID],
        ["pl_from pl_target_id pl_from_namespace"],
        ["pl_from pl_namespace pl_title pl_from_namespace"],
        ["pl_from pl_namespace pl_title"],
        [BY_BOTH, without_ids],
        [BY_BOTH, migrating],
    ],
)
def test_every_schema_gives_the_same_wiki(tmp_path, schema):
    write_wiki(tmp_path, *schema)
    built = build(files(tmp_path))
    graph = Graph(built)
    assert (built.info.nodes, built.info.links, built.info.aliases) == (4, 4, 2)
    assert list(graph.path(RING[0], RING[-1])) == RING
    assert graph.distance(RING[-1], "Robert") == 2
    assert len(built.flagged(DISAMBIGUATION)) == 1
    expected = {
        "pages outside the main namespace": 1,
        "redirects from unknown pages": 1,
        "redirect flags that disagree with the redirect table": 2,
        "redirects to other wikis": 1,
        "redirects to other namespaces": 1,
        "links outside the main namespace": 2,
        "links from unknown pages": 1,
        "red links": 1,
    }
    assert {reason: built.info.dropped.get(reason) for reason in expected} == expected


def test_linktarget_is_needed_only_for_rows_without_titles(tmp_path):
    write_wiki(tmp_path, BY_BOTH)
    paths = [path for path in files(tmp_path) if path.stem != "linktarget"]
    assert build(paths).info.links == 4
    write_wiki(tmp_path, BY_BOTH, migrating)
    with pytest.raises(InputError, match="missing the table linktarget"):
        build(paths)


def test_unknown_target_ids_are_counted(tmp_path):
    write_wiki(tmp_path, BY_ID, lambda place, row: row if place else row | {"pl_target_id": 777})
    info = build(files(tmp_path)).info
    assert (info.links, info.dropped["links to unknown target ids"]) == (3, 1)


@pytest.mark.parametrize(("redirects", "aliases"), [([], 0), (REDIRECTS[:2], 2)])
def test_redirects_without_an_interwiki_column(tmp_path, redirects, aliases):
    write_wiki(tmp_path, BY_ID)
    write_tuples(tmp_path, "redirect", "rd_from rd_namespace rd_title", redirects)
    assert build(files(tmp_path)).info.aliases == aliases


def test_the_header_names_the_wiki_of_renamed_files(tmp_path):
    write_wiki(tmp_path, BY_ID)
    dump = SqlDump.of(files(tmp_path))
    assert (dump.wiki, dump.date) == ("testwiki", None)


def test_an_unknown_schema_names_the_column(tmp_path):
    write_wiki(tmp_path, "pl_from pl_to")
    with pytest.raises(InputError, match="no column pl_target_id"):
        build(files(tmp_path))


# Cats and Pets lie under each other, and Red has no page.
CATEGORY_PAGES = [(20, 14, "Cats", 0), (21, 14, "Pets", 0), (22, 14, "Needs_work", 0)]
MEMBERS = [
    (4_000_000_000, "Cats"),
    (4_000_000_000, "Needs_work"),
    (2, "Pets"),
    (2, "Red"),
    (20, "Pets"),
    (21, "Cats"),
    (4, "Of_a_redirect"),
    (10, "Of_a_talk_page"),
    (99, "Of_no_page"),
]


def write_categories(folder, columns, adjust=lambda _place, row: row):
    write_wiki(folder, BY_ID)
    ids = {name: 500 + place for place, (_, name) in enumerate(MEMBERS)}
    targets = [(id_, *target) for target, id_ in TARGET_IDS.items()]
    targets += [(id_, 14, name) for name, id_ in ids.items()]
    properties = [(22, "hiddencat", ""), (2, "wikibase-shortdesc", "Writes snake_case")]
    pages = PAGES + CATEGORY_PAGES
    write_tuples(folder, "page", "page_id page_namespace page_title page_is_redirect", pages)
    write_tuples(folder, "linktarget", "lt_id lt_namespace lt_title", targets)
    write_tuples(folder, "page_props", "pp_page pp_propname pp_value", properties)
    rows = [
        {"cl_from": page, "cl_to": name, "cl_target_id": ids[name], "cl_sortkey": b"\xff\n'"}
        for page, name in MEMBERS
    ]
    write_table(folder, "categorylinks", columns, [adjust(*row) for row in enumerate(rows)])


@pytest.mark.parametrize(
    "schema",
    [
        ["cl_from cl_sortkey cl_timestamp cl_sortkey_prefix cl_type cl_collation_id cl_target_id"],
        ["cl_from cl_to cl_sortkey cl_timestamp cl_sortkey_prefix cl_collation cl_type"],
        [
            "cl_from cl_to cl_sortkey cl_type cl_collation_id cl_target_id",
            lambda place, row: row | [{"cl_target_id": None}, {"cl_to": ""}, {}][place % 3],
        ],
    ],
)
def test_every_schema_gives_the_same_categories(tmp_path, schema):
    write_categories(tmp_path, *schema)
    built = build(files(tmp_path))
    tags, names = Tags(built), Graph(built).numbered.names
    cat, bob = names.node("Ċat"), names.node("Bob")
    assert (tags.of(bob), tags.of(cat)) == (["Pets", "Red"], ["Cats"])
    assert tags.of(cat, hidden=True) == ["Cats", "Needs work"]
    assert tags.members([tags.find("Pets")], 0).tolist() == [bob]
    assert tags.members([tags.find("Pets")], 5).tolist() == sorted([bob, cat])
    assert len(tags) == 4
    assert tags.find("Of a redirect") == UNKNOWN
    assert read_column(built, DESCRIPTION).drop_null().to_pylist() == ["Writes snake_case"]
    assert (built.info.nodes, built.info.links, built.info.aliases) == (4, 4, 2)


def test_real_categories_are_those_in_the_dumps_rows(data):
    def rows(table, pattern):
        path = data / f"sql/ltgwiki/ltgwiki-20270101-{table}.sql.gz"
        text = gzip.decompress(path.read_bytes()).decode().replace("_", " ").replace("\\", "")
        return re.findall(pattern, text, re.MULTILINE)

    articles = dict(rows("page", r"^\((\d+),0,'(.*?)',0,"))
    members = rows("categorylinks", r"^\((\d+),'(.*?)','")
    built = build(files(data / "sql/ltgwiki"))
    tags, graph = Tags(built), Graph(built)
    found = {(title, tag) for node, title in enumerate(graph) for tag in tags.of(node, hidden=True)}
    assert found == {(articles[page], name) for page, name in members if page in articles}
    assert len(found) > 1000


@pytest.mark.parametrize("columns", [BY_ID, "pl_from pl_namespace pl_title"])
def test_pages_of_a_content_namespace_are_articles(tmp_path, columns):
    write_wiki(tmp_path, columns)
    graph = Graph(build(files(tmp_path), Site("wiki", content_namespaces=((1, "Lore"),))))
    assert graph.path("Row only", "Ċat") == ["Row only", "Lore:Bob", "Ċat"]
    assert graph.resolve("To talk") == "Lore:Bob"


@pytest.mark.parametrize(
    ("prefix", "day"),
    [("w-20270101-", "2027-01-01"), ("w-latest-", "2027-01-02"), ("w-20270104-", "2027-01-02")],
)
def test_a_dump_is_current_up_to_before_its_first_table_was_read(tmp_path, prefix, day):
    write_wiki(tmp_path, BY_ID)  # Each table says that it was completed on 2027-01-03.
    dump = SqlDump.of([path.rename(path.with_name(prefix + path.name)) for path in files(tmp_path)])
    with Builder() as builder:
        read_sql(dump, builder)
    assert dump.as_of == f"{day}T00:00:00Z"


def test_latest_tables_of_different_runs_are_refused(data, tmp_path):
    for path in files(data / "sql/ltgwiki"):
        name = path.name.replace("20270101", "latest").removesuffix(".gz")
        (tmp_path / name).write_bytes(gzip.decompress(path.read_bytes()))
    assert build(files(tmp_path)).info.nodes == 931
    old = tmp_path / "ltgwiki-latest-page.sql"
    old.write_bytes(re.sub(rb"(Dump completed on )\d{4}", rb"\g<1>2019", old.read_bytes()))
    with pytest.raises(InputError, match=r"different dates: 2019.*latest-page\.sql"):
        build(files(tmp_path))
