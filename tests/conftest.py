import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from servers import MEDIAWIKI, mediawiki

import sixhop
from sixhop import Graph
from sixhop.base import home

SHARED = Path(__file__).resolve().parents[2] / "shared"

# Commands run with homes of their own, but share one set of compiled kernels.
os.environ.setdefault("NUMBA_CACHE_DIR", str(home.cache_folder()))
for name in ("SIXHOP_GRAPH", "SIXHOP_CONTACT"):
    os.environ.pop(name, None)

# A shell ignores Ctrl-C in background jobs, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The first example compiles kernels, so no deadline could hold.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def require(present, reason):
    """Skip a test that needs something from outside the project, except in CI."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def data():
    """The folder of real dumps and edge lists with known answers."""
    require((SHARED / "data").is_dir(), "the real data sets are not in ../shared/data")
    return SHARED / "data"


@pytest.fixture(scope="session")
def wikispeedia(data):
    return Graph.from_files(data / "wikispeedia/links.tsv", wiki="en")


@pytest.fixture(scope="session")
def start_wiki(tmp_path_factory):
    """Start real MediaWikis, loaded from XML files, that last until the tests end."""
    require(MEDIAWIKI.is_dir(), "MediaWiki is not installed; run `tools/local-wiki install`")
    with ExitStack() as wikis:
        yield lambda language, *files: wikis.enter_context(
            mediawiki(tmp_path_factory.mktemp("mediawiki"), language, *files)
        )


@pytest.fixture(scope="session")
def sample_wiki(start_wiki):
    return start_wiki("en", Path(sixhop.__file__).parent / "sample" / "sample.xml")


@pytest.fixture(scope="session")
def odd_wiki(start_wiki, data):
    """The Latgalian Wikipedia, with every odd kind of title and redirect added."""
    files = "smallwiki-latest-pages-articles.xml.bz2", "odd-titles.xml"
    return start_wiki("ltg", *(data / "xml" / file for file in files))


@pytest.fixture
def run(tmp_path):
    """Run the real command in a scratch folder with a home of its own, and check its status."""

    def run(*arguments, status=0, **environment):
        result = subprocess.run(
            [sys.executable, "-m", "sixhop", *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, "SIXHOP_HOME": str(tmp_path / "home"), **environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == status, result.stderr
        return result

    return run
