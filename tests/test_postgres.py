"""The recipe in docs/live.md, run as printed against a real PostgreSQL."""

import gzip
import os
import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import networkx as nx
import psycopg
import pytest
from conftest import require

import sixhop

PAGE = (Path(__file__).resolve().parents[1] / "docs" / "live.md").read_text(encoding="utf-8")


@pytest.fixture
def database():
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
    require(programs, "Debian's postgresql is not installed")
    user = "postgres" if os.geteuid() == 0 else None  # The server refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "--username=test")
        run("pg_ctl", "start", "-o", f"-k {folder} -h ''")
        try:
            with psycopg.connect(host=folder, user="test", dbname="postgres") as connection:
                yield connection
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def test_the_recipe_agrees_with_networkx_on_facebook(database, data):
    with gzip.open(data / "social/facebook_combined.txt.gz") as file:
        oracle = nx.read_edgelist(file, nodetype=int)
    database.execute(re.search(r"(?s)```sql\n(.*?)```", PAGE)[1])
    with database.cursor().copy("COPY friendships FROM STDIN") as copy:
        for edge in oracle.edges:
            copy.write_row(edge)
    recipe = {"sixhop": sixhop}
    exec(re.search(r"(?s)```python\n(def degrees_between.*?)```", PAGE)[1], recipe)
    rng = random.Random(1)
    for source, target in (rng.sample(sorted(oracle), 2) for _ in range(20)):
        path = recipe["degrees_between"](database, source, target)
        assert nx.is_path(oracle, path)
        assert path.distance == nx.shortest_path_length(oracle, source, target)
