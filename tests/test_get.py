import gzip
import hashlib
import json
import shutil
from dataclasses import replace

import pytest
from filelock import FileLock
from servers import Reply, files_in, free_port, web_server

from sixhop import Graph, InputError, OutsideError
from sixhop.importers import install
from sixhop.mediawiki.network import client
from sixhop.store import catalog


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(client, "WIKIMEDIA_PER_MINUTE", 60_000)
    monkeypatch.setattr(client, "FIRST_PAUSE_SECONDS", 0.001)
    return tmp_path / "home"


@pytest.fixture
def site(sample_wiki, tmp_path):
    shutil.copytree(sample_wiki.dump, tmp_path / "site/enwiki/20270101")
    with web_server(files_in(tmp_path / "site")) as server:
        server.runs = tmp_path / "site/enwiki"
        yield server


def add_run(site, date, unfinished=None):
    (site.runs / date).mkdir()
    for old in (site.runs / "20270101").iterdir():
        shutil.copy(old, site.runs / date / old.name.replace("20270101", date))
    status = site.runs / date / "dumpstatus.json"
    jobs = json.loads(status.read_text().replace("20270101", date))["jobs"]
    if unfinished:
        jobs[unfinished] = {"status": "in-progress"}
    status.write_text(json.dumps({"jobs": jobs}))


def break_file(site, name, fault):
    healthy = site.respond
    site.respond = lambda request: (
        fault(healthy(request)) if name in request.path else healthy(request)
    )
    return healthy


def test_get_list_use_and_remove(run, site, home):
    assert "to download, about 1 s" in run("get", "en", "--mirror", site.url, "--text").stderr
    assert "enwiki (dump of 2027-01-01)" in run("list").stdout
    assert "3 links" in run("path", "Venus", "Neptune", "--links", "text").stdout
    assert "up to date" in run("get", "enwiki", "--mirror", site.url).stderr
    assert not list(home.glob("downloads/*/*"))
    run("remove", "en")
    assert [graph["name"] for graph in json.loads(run("list", "--json").stdout)] == [
        "sample",
        "people",
    ]


def test_the_sample_has_the_links_that_mediawiki_finds(site):
    got, sample = Graph.get("en", mirror=site.url).to_networkx(), Graph.open("sample").to_networkx()
    assert set(got.edges) == set(sample.edges)


def test_the_newest_run_with_the_needed_files_is_taken(site):
    add_run(site, "20270201", unfinished="articlesdump")
    add_run(site, "20270301", unfinished="linktargettable")
    (site.runs / "20270401").mkdir()
    assert Graph.get("en", mirror=site.url).info.origin.date == "2027-02-01"
    assert Graph.get("en", mirror=site.url, text=True).info.origin.date == "2027-01-01"
    with pytest.raises(OutsideError, match="20270301 lacks linktarget"):
        Graph.get("en", mirror=site.url, date="2027-03-01")


def test_an_update_keeps_the_text_and_the_old_graph_answers_until_it_is_whole(site):
    Graph.get("en", mirror=site.url, text=True)
    add_run(site, "20270201")
    healthy = break_file(site, "pagelinks", lambda reply: replace(reply, body=reply.body[::-1]))
    with pytest.raises(OutsideError, match="failed its sha1 checksum"):
        Graph.get("en", mirror=site.url)
    assert Graph.open("en").info.origin.date == "2027-01-01"
    site.respond = healthy
    info = Graph.get("en", mirror=site.url).info
    assert (info.origin.date, list(info.link_sets)) == ("2027-02-01", ["all", "text"])


def test_categories_are_taken_and_added_to_a_graph_that_lacks_them(site):
    tables = (site.runs / "20270101").glob("*.sql.gz")
    (path := catalog.installed_path("enwiki")).parent.mkdir(parents=True)
    Graph.from_files(*(table for table in tables if "category" not in table.name), output=path)
    for downloads in 1, 0:
        site.log.clear()
        Graph.get("en", mirror=site.url)
        assert sum("categorylinks" in request.path for request in site.log) == downloads


def test_content_namespaces_are_taken_from_the_run(site):
    run, name = site.runs / "20270101", "enwiki-20270101-siteinfo-namespaces.json.gz"
    spaces = {"0": {"id": 0, "*": ""}, "100": {"id": 100, "*": "Portal", "content": ""}}
    data = gzip.compress(json.dumps({"query": {"namespaces": spaces}}).encode())
    (run / name).write_bytes(data)
    status = json.loads((run / "dumpstatus.json").read_text())
    facts = {"size": len(data), "sha1": hashlib.sha1(data).hexdigest()}
    status["jobs"]["namespaces"] = {"status": "done", "files": {name: facts}}
    (run / "dumpstatus.json").write_text(json.dumps(status))
    assert Graph.get("en", mirror=site.url).origin.site.content_namespaces == ((100, "Portal"),)


def test_a_content_file_export_stands_in_for_the_old_xml_dump(site):
    add_run(site, "20270201", unfinished="articlesdump")
    folder = site.runs.parent / "other/mediawiki_content_current/enwiki/2027-02-01/xml/bzip2"
    folder.mkdir(parents=True)
    articles = next((site.runs / "20270101").glob("*.xml.bz2")).read_bytes()
    (folder / (name := "enwiki-2027-02-01-p2p999.xml.bz2")).write_bytes(articles)
    (folder / "SHA256SUMS").write_text(f"{hashlib.sha256(articles).hexdigest()}  {name}\n")
    graph = Graph.get("en", mirror=site.url, text=True)
    assert (graph.origin.date, graph.origin.partial) == ("2027-02-01", False)
    assert graph.why(["Venus", "Neptune"])


def test_another_graph_of_the_same_name_is_replaced_only_by_force(site, home):
    (home / "graphs").mkdir(parents=True)
    Graph.from_edges([1], [2]).save(home / "graphs/enwiki.hop")
    with pytest.raises(InputError, match="--force"):
        Graph.get("en", mirror=site.url)
    assert (len(Graph.open("en")), site.log) == (2, [])
    assert len(Graph.get("en", mirror=site.url, force=True)) == 172


def test_edits_are_lost_only_by_force(site, tmp_path):
    def edit(graph):
        return graph.updated(add_nodes=["Mine"], output=graph.file)

    edit(Graph.get("en", mirror=site.url))
    assert "Mine" in Graph.get("en", mirror=site.url)
    graph = Graph.get("en", mirror=site.url, force=True)
    assert "Mine" not in graph
    edit(graph)
    add_run(site, "20270201")
    with pytest.raises(InputError, match=r"edited from tables.*--force"):
        Graph.get("en", mirror=site.url)
    assert not [request for request in site.log if "20270201-page" in request.path]
    assert "Mine" in Graph.open("en")

    (table := tmp_path / "a.csv").write_text("source,target\nann,bob\n")
    options = {"directed": True, "output": tmp_path / "a.hop"}
    edit(Graph.from_files(table, **options))
    with pytest.raises(InputError, match=r"edited from tables.*--force"):
        Graph.from_files(table, **options)
    assert "Mine" in Graph.open(tmp_path / "a.hop")
    assert "Mine" not in Graph.from_files(table, **options, force=True)


def test_remove_takes_only_what_belongs_to_the_graph(home):
    (folder := home / "graphs").mkdir(parents=True)
    own, others = ["mine.hop", "mine.hop.map"], {"mine.hop.bak", "mine.hop.2026.hop"}
    for name in [*own, *others]:
        (folder / name).touch()
    assert [path.name for path in install.remove("mine")] == own
    assert {path.name for path in folder.iterdir()} == others


def test_dropped_connections_are_resumed(site):
    break_file(site, "pagelinks", lambda reply: replace(reply, cut_at=400))
    assert len(Graph.get("en", mirror=site.url)) == 172
    ranges = [request.headers.get("Range") for request in site.log if "pagelinks" in request.path]
    assert ranges[:3] == [None, "bytes=400-", "bytes=800-"]


def test_a_later_run_resumes_even_if_the_server_ignores_ranges(site):
    faults = iter([400])
    healthy = break_file(site, "pagelinks", lambda reply: replace(reply, cut_at=next(faults, 0)))
    with pytest.raises(OutsideError, match="is kept"):
        Graph.get("en", mirror=site.url)
    site.respond = lambda request: healthy(request._replace(headers={}))
    site.log.clear()
    assert len(Graph.get("en", mirror=site.url)) == 172
    assert [r.headers["Range"] for r in site.log if "pagelinks" in r.path] == ["bytes=400-"]


def test_retry_after_is_waited_out(site):
    refusals = iter([Reply(429, headers={"Retry-After": "1"})])
    break_file(site, "dumpstatus", lambda reply: next(refusals, reply))
    Graph.get("en", mirror=site.url, contact="me@example.org")
    first, second = (request for request in site.log if "dumpstatus" in request.path)
    assert second.time - first.time >= 1
    assert "(me@example.org)" in second.headers["User-Agent"]


def test_too_little_disk_is_found_before_downloading(site, monkeypatch):
    usage = shutil.disk_usage(site.runs)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage._replace(free=1000))
    with pytest.raises(OutsideError, match=r"needs .* of disk at the peak \(1.0 kB free\)"):
        Graph.get("en", mirror=site.url)
    assert not [request for request in site.log if ".sql" in request.path]


def test_a_disk_that_fills_up_is_an_outside_failure_that_loses_nothing(run, site, home):
    Graph.get("en", mirror=site.url)
    add_run(site, "20270201")
    (home / "downloads/enwiki").mkdir()
    (home / "downloads/enwiki/enwiki-20270201-page.sql.gz").symlink_to("/dev/full")
    assert "No space left" in run("get", "en", "--mirror", site.url, status=3).stderr
    Graph.open("en").verify()


def test_two_at_once_do_not_share_a_download(site, home):
    (home / "downloads").mkdir(parents=True)
    with FileLock(home / "downloads/enwiki.lock"), pytest.raises(OutsideError, match="Another"):
        Graph.get("en", mirror=site.url)


def test_unknown_wikis_and_dates_are_bad_input(site):
    with pytest.raises(InputError, match="no dumps of frwiki"):
        Graph.get("fr", mirror=site.url)
    with pytest.raises(InputError, match="no run of 20200101, only 20270101"):
        Graph.get("en", mirror=site.url, date="20200101")


def test_an_unreachable_mirror_is_one_clear_line(run):
    result = run("get", "en", "--mirror", f"http://127.0.0.1:{free_port()}", status=3)
    assert result.stderr.splitlines()[-1].startswith("Error: Cannot read http://127.0.0.1")


def test_a_host_that_requires_a_contact_is_not_asked_without_one(site, monkeypatch):
    monkeypatch.setattr(client, "is_wikimedia", lambda _url: True)
    with pytest.raises(InputError, match="--contact"):
        Graph.get("en", mirror=site.url)
    assert not site.log
