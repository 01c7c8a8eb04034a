"""Read GML: lists in brackets, of keys and their values."""

import html
import re
from collections.abc import Iterator

from sixhop.importers.formats.network import ONE_WAY, Network, direction
from sixhop.importers.formats.text import Text

MAX_DEPTH = 1000
MAX_VALUE = 16 << 20
# A key with its value or its "[", a "]", a comment, or else what may be the start of a pair.
_PAIR = re.compile(
    r'\s*+(?:([^\s\[\]"#]++)\s*+(?:"([^"]*+)"|(\[)|([^\s\[\]"]++))|(\])|#[^\r\n]*+|(\S))'
)
_ENTITY = re.compile(r"&#?\w+;")
_STRUCTURE = ("id", "source", "target", "directed")
_LIST_START = "_networkx_list_start"  # It comes before the item of a list of one.
_Fields = list[tuple[str, str]]


def read_gml(network: Network) -> None:
    """A graph's name may come anywhere in it, but is known only if it comes before its nodes."""
    network.labels_are_names = True
    stack: list[tuple[str, _Fields]] = [("", [])]
    has_begun = False
    for key, value in _pairs(network.text):
        if value == _LIST_START:
            continue
        if value is not None:
            stack[-1][1].append((key, value))
        elif key:
            is_part = stack[-1][0] in ("graph", "node") or (len(stack) == 1 and key == "graph")
            stack.append((key if is_part else "", []))
        else:
            kind, fields = stack[-1]
            if not has_begun and kind in ("graph", "node", "edge"):
                about, has_begun = dict(stack[1][1]), True
                network.begin(about.get("name") or about.get("label") or about.get("id", ""))
            stack.pop()
            own = dict(fields)
            others = [field for field in fields if field[0] not in _STRUCTURE]
            if kind == "graph" and len(stack) == 1:
                has_begun = False
                if network.is_chosen:
                    network.directed = direction(own.get("directed", "")) == ONE_WAY
            elif kind == "node" and network.is_chosen:
                network.add_node(own.get("id") or own.get("label", ""), others)
            elif kind == "edge" and network.is_chosen:
                way = direction(own.get("directed", ""))
                network.add_link(own.get("source", ""), own.get("target", ""), way, others)


def _pairs(text: Text) -> Iterator[tuple[str, str | None]]:
    """Yield keys with their values, with None where a list opens, and ("", None) at its end."""
    rest, line, depth = "", 1, 0
    for block in text.blocks(b"]"):
        source, rest = rest + block.decode(), ""
        for match in _PAIR.finditer(source.rstrip()):
            key, quoted, opens, bare, closes, stray = match.groups()
            depth += bool(opens) - bool(closes)
            if stray or (not key and not closes and match.end() == len(source)):
                rest = source[match.start() :]  # The block may end within quotes or a comment.
                break
            if not 0 <= depth <= MAX_DEPTH:
                problem = "a ] closes nothing" if closes else f"it nests over {MAX_DEPTH:,} deep"
                raise text.error(problem, line + source.count("\n", 0, match.end()))
            if quoted and "&" in quoted:
                quoted = _ENTITY.sub(lambda entity: html.unescape(entity[0]), quoted)
            if key or closes:
                yield key or "", bare or quoted
        line += source.count("\n", 0, len(source) - len(rest.lstrip()))
        if len(rest := rest.lstrip()) > MAX_VALUE:
            break
    if rest and not rest.startswith("#"):
        raise text.error(f"{rest.splitlines()[0][:40]!r} is not a key and its value", line)
    if depth:
        raise text.error("it is cut off", line)
