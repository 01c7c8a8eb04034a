"""Choose the nodes and links that a picture has room for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from operator import contains
from typing import TypeVar

from sixhop.base.typedefs import Name
from sixhop.base.words import counted
from sixhop.picture.diagram import Diagram, Direction, Link, Node
from sixhop.query.sketch import Sketch, Step, Walk

USUAL_WIDTH, LEAST_WIDTH, PATHS_CONSIDERED = 12, 3, 500
_OPPOSITE: dict[Direction, Direction] = {"forward": "backward", "backward": "forward"}
Visit = tuple[Name, int]  # A path with required stops may come to a node again.
Kept = TypeVar("Kept")  # A node's name or number.


def widths_from(width: int) -> Iterator[int]:
    """Yield ever fewer nodes a layer, to try until a picture fits."""
    yield width
    while width > LEAST_WIDTH:
        yield (width := max(width * 2 // 3, LEAST_WIDTH))


def diagrams_of(sketch: Sketch, width: int = USUAL_WIDTH) -> Iterator[Diagram]:
    """A tree is drawn whole."""
    widths = widths_from(width) if sketch.root is None else [width]
    return (_diagram(sketch, each) for each in widths)


def _diagram(sketch: Sketch, width: int) -> Diagram:
    """Keep the first paths that fit in `width` nodes a layer."""
    walks = sketch.walks if sketch.root is not None else _that_fit(sketch.walks, width)
    visits = [_visits(walk) for walk in walks]
    steps: dict[object, tuple[Visit, Visit, Step]] = {}
    for walk, visited in zip(walks, visits, strict=True):
        for (tail, head), step in zip(pairwise(visited), walk.steps(), strict=True):
            steps.setdefault((step.link, tail[1], head[1]), (tail, head, step))
    kept = [visit for visited in visits for visit in visited]
    if not kept:
        kept = [(name, 0) for name in sketch.marked]
    numbers = {visit: number for number, visit in enumerate(dict.fromkeys(kept))}
    nodes = [Node(str(name), sketch.shown(name), name in sketch.marked) for name, _ in numbers]
    is_ranked = sketch.root is None and len(walks) > 1 and walks[0].cost is not None
    best = {*pairwise(visits[0])} if is_ranked else set()
    links = [
        Link(numbers[tail], numbers[head], step.text, step.tie.direction, (tail, head) in best)
        for tail, head, step in steps.values()
    ]
    if sketch.root is not None and links:
        links = [*_away_from(numbers[sketch.root, 0], links)]
    notes = ["The best path is drawn in bold.", *sketch.notes] if is_ranked else [*sketch.notes]
    lacking = left_out(len(walks), max(sketch.total or 0, len(sketch.walks)))
    return Diagram(sketch.title, told_apart(nodes), links, notes, lacking)


def told_apart(nodes: Sequence[Node]) -> list[Node]:
    """Nodes with the same label also show their names."""
    uses = Counter({node.name: node.text for node in nodes}.values())
    return [
        replace(node, text=f"{node.text} [{node.name}]") if uses[node.text] > 1 else node
        for node in nodes
    ]


def left_out(drawn: int, total: int) -> list[str]:
    return [f"The picture has {drawn:,} of {counted(total, 'path')}."] if drawn < total else []


def root_of(links: Sequence[Sequence[Name]], members: Sequence[Name]) -> Name:
    """Return the first end of a chain, or else the centre, from which a tree is least deep."""
    degrees = Counter(chain(*links))
    if max(degrees.values(), default=0) <= 2:
        return min(members, key=lambda member: degrees[member] != 1)
    while inner := [link for link in links if min(map(degrees.__getitem__, link)) > 1]:
        links, degrees = inner, Counter(chain(*inner))
    return degrees.most_common(1)[0][0]


def kept_nodes(paths: Iterable[Sequence[Kept]], width: int) -> list[dict[Kept, int]]:
    """Return for each layer the position of each kept node. Whole paths are kept, or left out."""
    layers: list[dict[Kept, int]] = []
    for path in islice(paths, PATHS_CONSIDERED):
        layers += ({} for _ in path[len(layers) :])
        places = [*zip(layers, path, strict=False)]
        if all(node in layer or len(layer) < width for layer, node in places):
            for layer, node in places:
                layer.setdefault(node, len(layer))
    return layers


def _that_fit(walks: Sequence[Walk], width: int) -> list[Walk]:
    layers = kept_nodes((walk.names for walk in walks), width)
    return [
        walk
        for walk in walks
        if len(walk.names) <= len(layers) and all(map(contains, layers, walk.names))
    ]


def _visits(walk: Walk) -> list[Visit]:
    times, visits = Counter[Name](), []
    for name in walk.names:
        visits.append((name, times[name]))
        times[name] += 1
    return visits


def _away_from(root: int, links: Iterable[Link]) -> Iterator[Link]:
    """Turn the links so that the tree grows from its root. Their arrows stay as they were."""
    around = defaultdict(list)
    for link in links:
        around[link.tail].append(link)
        direction = _OPPOSITE.get(link.direction, link.direction)
        around[link.head].append(replace(link, tail=link.head, head=link.tail, direction=direction))
    reached, done = [root], set()
    for node in reached:
        if node not in done:
            done.add(node)
            onward = [link for link in around[node] if link.head not in done]
            reached += (link.head for link in onward)
            yield from onward
