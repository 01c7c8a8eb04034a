"""A cluster on several hosts, with TLS as docs/cluster.md sets it up, and shards on S3."""

import json
import random
import shutil
import subprocess
import sys
import uuid
from contextlib import ExitStack
from importlib.util import find_spec

import dask
import fsspec
import pytest
from conftest import require
from networks import new_host  # noqa: F401
from servers import certificate, doc_block, started

from sixhop import Graph, ShardedGraph
from sixhop.cluster.connection import joined

# ruff: noqa: F811
pytestmark = pytest.mark.slow
SAMPLE = Graph.open("sample")
ENDS = "Chuck Norris", "Computer programming"
DASK = sys.executable, "-m", "dask"
S3_PORT, S3_KEY, S3_SECRET = 7480, "sixhop", "only for this test"


def test_tls_between_hosts_and_a_cut_link(new_host, run, tmp_path, monkeypatch):
    certificate(authority := tmp_path / "ca", "authority")
    for role in "scheduler", "worker", "client":
        certificate(tmp_path / role, role, authority)
    settings = doc_block("cluster.md", "yaml").replace("/etc/dask", str(tmp_path))
    (tmp_path / "tls.yaml").write_text(settings)
    monkeypatch.setenv("DASK_CONFIG", str(tmp_path / "tls.yaml"))
    scheduler, coordinator, *workers = (new_host() for _ in range(4))
    address = f"tls://{scheduler.address}:8786"
    with ExitStack() as stack:
        with scheduler.entered():
            options = "--protocol", "tls", "--host", scheduler.address, "--no-dashboard"
            stack.enter_context(started([*DASK, "scheduler", *options], 8786, scheduler.address))
        for worker in workers:
            with worker.entered():
                options = "--host", worker.address, "--no-dashboard", "--no-nanny"
                stack.enter_context(started([*DASK, "worker", address, *options]))
        stack.enter_context(coordinator.entered())
        stack.callback(dask.config.refresh)
        dask.config.refresh(paths=[str(tmp_path / "tls.yaml")])
        client = stack.enter_context(joined(address))
        client.wait_for_workers(len(workers), timeout=120)

        run("shard", "-g", "sample", "--parts", 4, "-o", tmp_path / "shards", "--cluster", address)
        question = "path", *ENDS, "-g", tmp_path / "shards", "--cluster", address, "--json"
        assert json.loads(run(*question).stdout)["distance"] == SAMPLE.distance(*ENDS)

        sharded, seeded = ShardedGraph(tmp_path / "shards", client), random.Random(0)
        pairs = [seeded.choices(list(SAMPLE), k=300) for _ in range(2)]
        expected = SAMPLE.distances(*pairs).tolist()
        assert sharded.distances(*pairs).tolist() == expected
        with workers[0].cut_off():
            assert sharded.distances(*pairs).tolist() == expected
            assert [workers[1].address in worker for worker in client.nthreads()] == [True]

        certificate(tmp_path / "client", "signed by nobody")
        assert "Traceback" not in (said := run(*question, status=3).stderr)
        assert address in said


@pytest.fixture
def bucket(new_host, tmp_path, monkeypatch):
    """Ceph's S3 gateway on loopback, over one monitor and one store in memory."""
    programs = "ceph-mon", "ceph-osd", "radosgw"
    require(all(map(shutil.which, programs)) and find_spec("s3fs"), "Ceph or s3fs is missing")
    (folder := tmp_path / "ceph").mkdir()
    (folder / "osd").mkdir()
    (folder / "ceph.conf").write_text(f"""[global]
fsid = {uuid.uuid4()}
mon host = v2:127.0.0.1:3300
public addr = 127.0.0.1
cluster addr = 127.0.0.1
auth cluster required = none
auth service required = none
auth client required = none
ms mon client mode = crc
admin socket =
log file = {folder}/$name.log
mon cluster log file = {folder}/cluster.log
run dir = {folder}
mon data = {folder}/mon
mon data avail crit = 0
osd data = {folder}/osd
osd objectstore = memstore
osd pool default size = 1
osd pool default pg num = 1
osd pool default pgp num = 1
osd crush chooseleaf type = 0
rgw data = {folder}
rgw frontends = beast endpoint=127.0.0.1:{S3_PORT}
rgw thread pool size = 8
""")
    environment = {
        "CEPH_CONF": str(folder / "ceph.conf"),
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{S3_PORT}",
        "AWS_ACCESS_KEY_ID": S3_KEY,
        "AWS_SECRET_ACCESS_KEY": S3_SECRET,
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, value)

    def call(*command):
        subprocess.run(command, check=True, timeout=120)

    with new_host().entered(), ExitStack() as daemons:
        call("ceph-mon", "-i", "a", "--mkfs")
        daemons.enter_context(started(["ceph-mon", "-i", "a", "-f"], 3300))
        call("ceph", "osd", "create")
        call("ceph-osd", "-i", "0", "--mkfs")
        daemons.enter_context(started(["ceph-osd", "-i", "0", "-f"]))
        daemons.enter_context(started(["radosgw", "-f"], S3_PORT))
        user = "--uid=sixhop", "--display-name=sixhop"
        call(
            "radosgw-admin", "user", "create", *user, "--access-key", S3_KEY, "--secret", S3_SECRET
        )
        fsspec.filesystem("s3", skip_instance_cache=True).mkdir("graphs")
        yield "s3://graphs"


def test_shards_on_s3(bucket, run, monkeypatch):
    shards, cluster = f"{bucket}/shards", ("--cluster", "local")
    run("shard", "-g", "sample", "--parts", 3, "-o", shards)
    answer = json.loads(run("path", *ENDS, "--all", "-g", shards, *cluster, "--json").stdout)
    assert sorted(answer["paths"]) == sorted(map(list, SAMPLE.paths(*ENDS)))

    with fsspec.open(f"{bucket}/links/part-0.csv", "w") as file:
        file.write("source,target\nann,bob\nbob,cy\n")
    rebuild = "shard", f"{bucket}/links", "--directed", "--parts", 2, "-o", shards, *cluster
    assert "--force" in run(*rebuild, status=2).stderr
    run(*rebuild, "--force")
    question = "path", "ann", "cy", "-g", shards, *cluster, "--json"
    assert json.loads(run(*question).stdout)["paths"] == [["ann", "bob", "cy"]]

    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    assert f"Cannot use {shards}" in run(*question, status=3).stderr
