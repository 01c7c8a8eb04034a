"""Give the nodes and links of a diagram their places, within a width if they can be made to fit.

Layers run from left to right. If they do not fit, a chain winds on in further lines, and anything
broader runs from top to bottom. The texts of links have ranks of their own, so nothing overlaps.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sixhop.picture.diagram import Diagram
from sixhop.picture.ranks import Cell, arrange, layers_of
from sixhop.picture.text import Text, wrapped

USUAL_ROOM, MIN_ROOM, MIN_ROOM_TO_WIND = 1100, 280, 600
NAME_SIZE, SMALL_SIZE, NAME_WIDTHS, MOST_LINES = 14, 11.5, (180, 120, 80), 6
MARGIN, PADDING, GAP, TURN, LINE_GAP = 16, 8, 9, 40, 44
STEP, TEXT_STEP, BROADEST_STEP = 40, 22, 130  # Between ranks.
MOST_TEXTS = 24  # In a rank.
NO_TEXT = Text([], SMALL_SIZE)


@dataclass(frozen=True)
class Layout:
    """`nodes` and `links` are in the order of the diagram. A link is the cells that it runs by.

    `flows` has 1 for a cell that links cross rightwards or downwards, and -1 for leftwards.
    What is `left_out` is told below `bottom`.
    """

    width: float
    bottom: float
    upright: bool
    layers: list[int]
    nodes: list[Cell]
    links: list[list[Cell]]
    more: list[Cell]
    flows: dict[Cell, int]
    left_out: list[str]


def lay_out(diagram: Diagram, room: float = USUAL_ROOM) -> Layout:
    """Return the first layout that fits in `room` pixels, or else the narrowest."""
    tried = []
    for layout in _layouts(diagram, room):
        if layout.width <= room:
            return layout
        tried.append(layout)
    return min(tried, key=lambda layout: layout.width)


def _layouts(diagram: Diagram, room: float) -> Iterator[Layout]:
    layers = layers_of(len(diagram.nodes), [(link.tail, link.head) for link in diagram.links])
    wide, *narrower = NAME_WIDTHS
    for name_width in (wide, narrower[0]):
        yield _layout(diagram, layers, name_width, room)
    if room >= MIN_ROOM_TO_WIND and len({*layers}) == len(layers) == len(diagram.links) + 1:
        yield _layout(diagram, layers, wide, room, winds=True)
    for name_width in NAME_WIDTHS:
        yield _layout(diagram, layers, name_width, room, upright=True)
    yield _layout(diagram, layers, narrower[-1], room)


def _layout(
    diagram: Diagram,
    layers: list[int],
    name_width: float,
    room: float,
    *,
    upright: bool = False,
    winds: bool = False,
) -> Layout:
    nodes = [_cell(node.text, NAME_SIZE, name_width, PADDING) for node in diagram.nodes]
    ranks: list[list[Cell]] = [[] for _ in range(2 * max(layers, default=0) + 1)]
    for cell, layer in zip(nodes, layers, strict=True):
        ranks[2 * layer].append(cell)
    links, untold = _thread(diagram, layers, nodes, ranks, name_width)
    filled = [rank for rank in ranks if rank]
    if filled:
        arrange(filled, upright, GAP)
    more = [
        _count_more(rank, count, upright)
        for rank, count in zip(ranks[::2], diagram.more, strict=False)
        if count
    ]
    if not upright:  # Boxes of one width make a column, which no link cuts through.
        for rank in ranks[::2]:
            widest = max((cell.width for cell in rank), default=0)
            for cell in rank:
                cell.width = widest
    flows = _spread(filled, set(nodes), upright, room, winds)
    width, bottom = _frame([*flows], TURN * (-1 in flows.values()))
    left_out = [f"The values of {untold:,} links are left out for lack of room."] * bool(untold)
    return Layout(
        width, bottom, upright, layers, nodes, links, more, flows, [*diagram.left_out, *left_out]
    )


def _cell(words: str, size: float, width: float, padding: float) -> Cell:
    text = wrapped(words, size, width, MOST_LINES, NAME_WIDTHS[0])
    return Cell(text, text.width + 2 * padding, max(text.height, size) + 1.5 * padding)


def _thread(
    diagram: Diagram, layers: list[int], nodes: list[Cell], ranks: list[list[Cell]], width: float
) -> tuple[list[list[Cell]], int]:
    """Give each link a cell in the ranks that it passes. Also count the texts that find no room."""
    spans = [sorted((2 * layers[link.tail], 2 * layers[link.head])) for link in diagram.links]
    texts = Counter(
        first + 1 for link, (first, _) in zip(diagram.links, spans, strict=True) if link.text
    )
    is_tree = len(diagram.links) < len(nodes)  # Then there are no more texts than boxes.
    told = {rank for rank, count in texts.items() if is_tree or count <= MOST_TEXTS}
    links = []
    for link, (first, last) in zip(diagram.links, spans, strict=True):
        start, end = sorted((link.tail, link.head), key=layers.__getitem__)
        cells = [nodes[start]]
        for rank in range(first + 1, last):
            if rank % 2 == 0 or rank in told:
                has_text = link.text and rank == first + 1
                cells.append(_cell(link.text, SMALL_SIZE, width, 2) if has_text else Cell(NO_TEXT))
                ranks[rank].append(cells[-1])
        cells.append(nodes[end])
        for before, after in pairwise(cells):
            before.after.append(after)
            after.before.append(before)
        links.append(cells)
    return links, sum(count for rank, count in texts.items() if rank not in told)


def _count_more(rank: list[Cell], count: int, upright: bool) -> Cell:
    cell, last = _cell(f"+{count:,} more", SMALL_SIZE, 0 if upright else USUAL_ROOM, 0), rank[-1]
    sizes = cell.width + last.width if upright else cell.height + last.height
    cell.across = last.across + sizes / 2 + GAP
    rank.append(cell)
    return cell


def _spread(
    ranks: list[list[Cell]], nodes: set[Cell], upright: bool, room: float, winds: bool
) -> dict[Cell, int]:
    """Set the ranks one after another, as far apart as their links need and the room allows."""
    depths = [max(cell.height if upright else cell.width for cell in rank) for rank in ranks]
    least = [STEP if all(map(nodes.intersection, pair)) else TEXT_STEP for pair in pairwise(ranks)]
    # A link that goes far aside needs a longer step, or it would run along the boxes.
    extra = [
        min(max(abs(cell.across - to.across) for cell in rank for to in cell.after or [cell]) / 3,
            BROADEST_STEP - STEP) / (2 if upright else 1)
        for rank in ranks[:-1]
    ]  # fmt: skip
    spare = room - 2 * MARGIN - sum(depths) - sum(least) - 1
    share = 1 if upright or winds else min(max(spare / (sum(extra) or 1), 0.3), 1)
    steps = [step + share * more for step, more in zip(least, extra, strict=True)]
    lines: list[list[Cell]] = [[]]
    edge, flow, flows, line_length = 0.0, 1, {}, room - 2 * (MARGIN + TURN) - 1
    for rank, depth, step in zip(ranks, depths, [0, *steps], strict=False):
        if winds and not 0 <= edge + flow * (step + depth) <= line_length:
            edge, flow = line_length * (flow > 0), -flow
            lines.append([])
        else:
            edge += flow * step
        for cell in rank:
            along = edge + flow * depth / 2
            cell.x, cell.y = (cell.across, along) if upright else (along, cell.across)
            flows[cell] = flow
        lines[-1] += rank
        edge += flow * depth
    for above, below in pairwise(lines):
        drop = max(c.y + c.height / 2 for c in above) - min(c.y - c.height / 2 for c in below)
        for cell in below:
            cell.y += drop + LINE_GAP
    return flows


def _frame(cells: list[Cell], turn: float) -> tuple[float, float]:
    """Move the cells to the middle of a frame, and return its width and height."""
    if not cells:
        return MIN_ROOM, MARGIN
    left, right = min(c.x - c.width / 2 for c in cells), max(c.x + c.width / 2 for c in cells)
    top, bottom = min(c.y - c.height / 2 for c in cells), max(c.y + c.height / 2 for c in cells)
    width = max(right - left + 2 * (MARGIN + turn), MIN_ROOM)
    for cell in cells:
        cell.x += (width - left - right) / 2
        cell.y += MARGIN - top
    return width, bottom - top + 2 * MARGIN
