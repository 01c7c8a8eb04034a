"""Where sixhop keeps things. `SIXHOP_HOME` overrides the user's own folders."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    home = os.environ.get("SIXHOP_HOME")
    return Path(home) if home else platformdirs.user_data_path("sixhop", appauthor=False)


def cache_folder() -> Path:
    home = os.environ.get("SIXHOP_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("sixhop", appauthor=False)
