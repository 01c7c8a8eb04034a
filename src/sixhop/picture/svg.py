"""Draw a diagram as SVG that needs no script, style sheet or font of its own.

Colours are attributes, so the web page's style sheet overrides them. The page reads the classes
and the `data-` attributes to light routes and to ban nodes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby, pairwise
from math import ceil
from operator import itemgetter
from urllib.parse import quote

from sixhop.picture.diagram import Diagram, Link, Node
from sixhop.picture.layout import MARGIN, NO_TEXT, SMALL_SIZE, TURN, USUAL_ROOM, Layout, lay_out
from sixhop.picture.ranks import Cell
from sixhop.picture.text import LINE_HEIGHT, Text, printable, reads_leftward, wrapped

FONTS = "Inter, Helvetica, Arial, sans-serif"
PAPER, INK, SOFT = "#ffffff", "#1b1c24", "#5d6070"
TONES = ((0, 118, 122), (93, 92, 180), (194, 48, 94))  # From the first layer to the last.
ARROW, PORT_GAP, CORNER, MOST_NOTE_LINES = 7, 12, 12, 12
Point = tuple[float, float]
Ports = dict[tuple[int, int], float]  # By the number of a link, and the side of the box.


def draw(diagrams: Iterable[Diagram], room: float = USUAL_ROOM) -> str:
    """Draw the first diagram that fits in `room` pixels. If none does, the last is drawn wider."""
    for diagram in diagrams:
        if (layout := lay_out(diagram, room)).width <= room:
            break
    line, told = layout.width - 2 * MARGIN, [*layout.left_out, *diagram.notes]
    notes = [wrapped(note, SMALL_SIZE, line, MOST_NOTE_LINES, line) for note in told]
    lines = Text([line for note in notes for line in note.lines], SMALL_SIZE)
    width, height = ceil(layout.width), ceil(layout.bottom + lines.height + MARGIN / 2)
    last, ports = max([1, *layout.layers]), _ports(diagram, layout)
    links = (_link(layout, link, number, ports, last) for number, link in enumerate(diagram.links))
    nodes = (
        _node(node, cell, layer, layer / last)
        for node, cell, layer in zip(diagram.nodes, layout.nodes, layout.layers, strict=True)
    )
    return _tag(
        "svg",
        _tag("title", _safe(diagram.title)),
        _tag("desc", _safe(" ".join(told))),
        _tag("rect", class_="paper", width=width, height=height, fill=PAPER),
        *links,
        *nodes,
        *(_tag("g", *_centred(cell), class_="more", fill=SOFT) for cell in layout.more),
        _tag(
            "g",
            *_lines(lines, MARGIN, layout.bottom, leftward=False),
            class_="notes",
            fill=SOFT,
            text_anchor="start",
        ),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        class_="drawing upright" if layout.upright else "drawing",
        font_family=FONTS,
        text_anchor="middle",
        data_left_out=" ".join(layout.left_out) or None,
        data_bottom=ceil(layout.bottom),
    )


def _tag(name: str, /, *content: str, **attributes: object) -> str:
    """`content` is markup. An underscore in an attribute's name stands for a hyphen."""
    values = {key: round(v, 2) if isinstance(v, float) else v for key, v in attributes.items()}
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in values.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(content)}</{name}>" + "\n" * (name in ("g", "svg"))


def _safe(text: str) -> str:
    return escape(printable(text), quote=False)


def _tone(along: float, strength: float = 1) -> str:
    """Return the colour of a place along the way, thinned with white."""
    half = along > 0.5
    mixed = (a + (b - a) * (2 * along - half) for a, b in zip(*TONES[half : half + 2], strict=True))
    return "#" + "".join(f"{round(255 + (part - 255) * strength):02x}" for part in mixed)


def _lines(text: Text, x: float, top: float, *, leftward: bool) -> Iterator[str]:
    for number, line in enumerate(text.lines):
        y = top + text.size * (LINE_HEIGHT * number + 1)
        direction = "rtl" if leftward else None
        yield _tag("text", _safe(line), x=x, y=y, font_size=text.size, direction=direction)


def _centred(cell: Cell) -> Iterator[str]:
    leftward = reads_leftward("".join(cell.text.lines))
    return _lines(cell.text, cell.x, cell.y - cell.text.height / 2, leftward=leftward)


def _tooltip(whole: str, shown: Text) -> str:
    is_shown = not whole or (shown.lines and not shown.lines[-1].endswith("…"))
    return "" if is_shown else _tag("title", _safe(whole))


def _box(cell: Cell, **looks: object) -> str:
    left, top = cell.x - cell.width / 2, cell.y - cell.height / 2
    return _tag("rect", x=left, y=top, width=cell.width, height=cell.height, **looks)


def _node(node: Node, cell: Cell, layer: int, along: float) -> str:
    fill, stroke = (_tone(along, 1 if node.marked else strength) for strength in (0.08, 0.4))
    return _tag(
        "g",
        _tooltip(node.text, cell.text),
        _box(cell, rx=CORNER, fill=fill, stroke=stroke),
        *_centred(cell),
        class_="box marked" if node.marked else "box",
        aria_label=printable(node.text),
        fill=PAPER if node.marked else INK,
        data_name=quote(node.name, safe=" "),
        data_layer=layer,
        data_along=along,
        data_share=None if node.share is None else repr(node.share),
    )


def _arrows(layout: Layout, link: Link) -> tuple[bool, bool]:
    """Whether the link has an arrowhead at its first cell, and at its last."""
    if link.direction == "both":
        return False, False
    onward = (link.direction == "forward") == (layout.layers[link.tail] < layout.layers[link.head])
    return not onward, onward


def _ports(diagram: Diagram, layout: Layout) -> Ports:
    """Where links meet a side of a box. Those that point at it keep apart from the others."""
    sides = defaultdict(list)
    for number, (link, cells) in enumerate(zip(diagram.links, layout.links, strict=True)):
        at_first, at_last = _arrows(layout, link)
        sides[cells[0], 1].append((cells[1].across, at_first, number))
        sides[cells[-1], -1].append((cells[-2].across, at_last, number))
    ports: Ports = {}
    for (cell, side), links in sides.items():
        runs = [[*run] for _, run in groupby(sorted(links), itemgetter(1))]
        gap = min(PORT_GAP, (cell.width if layout.upright else cell.height) / (len(runs) + 1))
        for place, run in enumerate(runs):
            ports |= {(link, side): gap * (place - (len(runs) - 1) / 2) for *_, link in run}
    return ports


def _link(layout: Layout, link: Link, number: int, ports: Ports, last_layer: int) -> str:
    def at(cell: Cell, side: int, out: float = 0, aside: float = 0) -> Point:
        """A point off the side by which links enter a cell, -1, or leave it, 1."""
        reach = (
            side * layout.flows[cell] * (out + (cell.height if layout.upright else cell.width) / 2)
        )
        if layout.upright:
            return cell.x + aside, cell.y + reach
        return cell.x + reach, cell.y + aside

    cells, ends, heads = layout.links[number], {}, ""
    for cell, side, arrow in zip(
        (cells[0], cells[-1]), (1, -1), _arrows(layout, link), strict=True
    ):
        port = ports[number, side]
        ends[cell] = at(cell, side, ARROW * arrow, port)
        if arrow:
            barbs = (at(cell, side, ARROW, port + way * ARROW / 2) for way in (-1, 1))
            heads += f"M{_points(at(cell, side, 0, port), *barbs)}Z"
    line = f"M{_points(ends[cells[0]])}"
    for before, after in pairwise(cells):
        start, end = ends.get(before, at(before, 1)), ends.get(after, at(after, -1))
        line += f"{'M' if before.text.lines else 'L'}{_points(start)}" * (before not in ends)
        line += f"C{_points(*_controls(layout, before, after, start, end), end)}"
    along = (layout.layers[link.tail] + layout.layers[link.head]) / 2 / last_layer
    tone, width = _tone(along), 3 if link.bold else 1.5
    # The more links there are to a node, the fainter each is.
    faint = min(0.25 + 0.6 * (len(layout.nodes) / len(layout.links)) ** 2, 0.85)
    return _tag(
        "g",
        _tooltip(link.text, cells[1].text if len(cells) > 2 else NO_TEXT),
        _tag("path", d=line, fill="none", stroke=tone, stroke_width=width, stroke_opacity=faint),
        _tag("path", class_="arrow", d=heads, fill=tone) if heads else "",
        *(text for cell in cells[1:-1] for text in _centred(cell)),
        class_="link bold" if link.bold else "link",
        fill=SOFT,
        data_tail=link.tail,
        data_head=link.head,
        data_along=along,
    )


def _controls(layout: Layout, before: Cell, after: Cell, start: Point, end: Point) -> list[Point]:
    (x1, y1), (x2, y2) = start, end
    if layout.upright:
        return [(x1, (y1 + y2) / 2), (x2, (y1 + y2) / 2)]
    flow, x = layout.flows[before], (x1 + x2) / 2
    if flow != layout.flows[after]:  # The turn at the end of a line.
        x = flow * (max(flow * x1, flow * x2) + TURN)
    return [(x, y1), (x, y2)]


def _points(*points: Point) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
