"""Type aliases that all layers share."""

import os
from typing import Any

Name = str | int
FilePath = str | os.PathLike[str]
Json = dict[str, Any]  # An object as `json` reads or writes it.
