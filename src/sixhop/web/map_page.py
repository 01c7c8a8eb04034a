"""The map's page: served with its scripts beside it, or as one file that holds everything."""

import gzip
import hashlib
import re
from base64 import b64encode
from importlib.util import find_spec
from pathlib import Path

from sixhop.atlas.bundle import points_bundle
from sixhop.atlas.cards import image_origins
from sixhop.atlas.maps import LAYOUTS, Map
from sixhop.base import extras
from sixhop.base.typedefs import FilePath, Name
from sixhop.export.tables import creating
from sixhop.mediawiki.site import Site
from sixhop.web import rule_script

VIEWER = Path(__file__).with_name("static") / "map"
PAGE = VIEWER / "page.html"
STYLES = VIEWER.parent / "css/shared.css", VIEWER / "map.css"
COMPRESSION_LEVEL = 4
_IMPORT = re.compile(r'(?m)^import (\{[^}]*\}) from "([./\w]+)";')
_EXPORT = re.compile(r"(?m)^export (?=(?:async )?(?:function|const|class) (\w+))")
_SERVED_PARTS = re.compile(r"<!-- served -->.*<!-- /served -->", re.DOTALL)


def deck_script() -> Path:
    """Find the build of deck.gl inside pydeck, without the slow import of pydeck itself."""
    package = find_spec("pydeck") or extras.require("pydeck", "map", "The map's viewer").__spec__
    return Path(str(package and package.origin)).parent / "nbextension/static/index.js"


def image_policy(site: Site | None) -> str:
    """deck.gl tries out image formats on data: URLs."""
    return " ".join(["img-src data:", *image_origins(site)])


def write_map(
    drawn: Map,
    file: FilePath,
    layout: str = LAYOUTS[0],
    *,
    root: Name | None = None,
    overwrite: bool = False,
) -> None:
    """Write a map to `file` as one HTML page that works offline, as `sixhop map -o` does.

    - `layout`: the one that the page opens with.
    - `root`: the node from which it counts levels.
    - `overwrite`: replace a file that exists.
    """
    with creating(Path(file), overwrite=overwrite, permissions=drawn.permissions) as output:
        output.write(offline_page(drawn, layout, root).encode())


def offline_page(drawn: Map, layout: str = LAYOUTS[0], root: Name | None = None) -> str:
    """Return the map as one page. The data is in Base64, so no title can be taken for markup."""
    data = gzip.compress(
        points_bundle(drawn, layout, root, offline=True), COMPRESSION_LEVEL, mtime=0
    )
    deck, style = _text(deck_script()), "".join(map(_text, STYLES))
    viewer = "".join(_modules(VIEWER / "main.js", {}).values())
    policy = (
        f"default-src 'none'; script-src {_digest(deck)} {_digest(viewer)};"
        f" style-src {_digest(style)}; {image_policy(drawn.graph.info.origin.site)}"
    )
    parts = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"<style>{style}</style>\n"
        f'<script id="bundle" type="application/gzip">{b64encode(data).decode()}</script>\n'
        f'<script>{deck}</script>\n<script type="module">{viewer}</script>'
    )
    return _SERVED_PARTS.sub(lambda _: parts, _text(PAGE))


def _modules(path: Path, found: dict[Path, str]) -> dict[Path, str]:
    """Add a module after those that it imports. Each becomes a function that is run once."""

    def bound(statement: re.Match[str]) -> str:
        imported = (path.parent / statement[2]).resolve()
        _modules(imported, found)
        return f"const {statement[1].replace(' as ', ': ')} = {_variable(imported)};"

    if path not in found:
        source = _IMPORT.sub(bound, rule_script.SOURCE if path == rule_script.FILE else _text(path))
        body = f"{_EXPORT.sub('', source)}return {{ {', '.join(_EXPORT.findall(source))} }};"
        found[path] = f"const {_variable(path)} = (() => {{\n{body}\n}})();\n"
    return found


def _variable(module: Path) -> str:
    return f"{module.parent.name}_{module.stem}"


def _text(path: Path) -> str:
    return path.read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
