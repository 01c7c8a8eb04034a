import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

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
