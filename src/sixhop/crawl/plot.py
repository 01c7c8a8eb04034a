"""Draw discovered against processed pages, as SVG. A crawl is over when the two lines meet."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from sixhop.base.errors import InputError
from sixhop.store.atomic import check_folder, replacing

WIDTH, HEIGHT = 720, 440
LEFT, RIGHT, TOP, BOTTOM = 84, 690, 70, 384
MAX_POINTS = 600
MAX_TICKS = 6
DISCOVERED, PROCESSED, GRID = "#0072b2", "#d55e00", "#ddd"  # Distinct to the colour-blind too.
OPENING = '<svg xmlns="http://www.w3.org/2000/svg" class="sixhop-crawl"'


def check_plot_path(path: Path) -> None:
    """Refuse to write a plot where it cannot go, or over anything but an earlier one."""
    if path.suffix.lower() != ".svg":
        raise InputError(f"Cannot write {path}: the plot is SVG, so end its name in .svg")
    check_folder(path)
    if path.exists():
        with path.open("rb") as file:
            if file.read(len(OPENING)) not in (OPENING.encode(), b""):
                raise InputError(f"{path} exists and is not a crawl's plot; choose another name")


def write_plot(title: str, growth: Sequence[int], path: Path) -> None:
    with replacing(path) as file:
        file.write("\n".join(_elements(title, [1, *growth])).encode())


def _elements(title: str, discovered: list[int]) -> Iterator[str]:
    last = len(discovered) - 1
    across, up = _ticks(last), _ticks(max(discovered))

    def x(pages: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * pages / across[-1], 1)

    def y(pages: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * pages / up[-1], 1)

    def line(colour: str, *points: tuple[int, int], width: int = 2) -> str:
        path = " ".join(f"{x(first)},{y(second)}" for first, second in points)
        return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'

    yield f'{OPENING} viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">'
    yield f'<title>{escape(title)}</title><rect width="100%" height="100%" fill="white"/>'
    yield _text(LEFT, 28, title, "start", 'font-size="17"')
    yield _text(LEFT, 52, f"{discovered[-1]:,} discovered", "start", f'fill="{DISCOVERED}"')
    yield _text(LEFT + 160, 52, f"{last:,} processed", "start", f'fill="{PROCESSED}"')
    for tick in up:
        yield line(GRID, (0, tick), (across[-1], tick), width=1)
        yield _text(LEFT - 8, y(tick) + 4, f"{tick:,}", "end")
    for tick in across:
        yield _text(x(tick), BOTTOM + 20, f"{tick:,}", "middle")
    yield _text((LEFT + RIGHT) / 2, BOTTOM + 42, "Pages processed", "middle")
    shown = [*range(0, last, math.ceil(last / MAX_POINTS)), last]
    yield line(PROCESSED, (0, 0), (last, last))
    yield line(DISCOVERED, *((pages, discovered[pages]) for pages in shown))
    yield "</svg>\n"


def _text(x: float, y: float, words: str, anchor: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" {style}>{escape(words)}</text>'


def _ticks(highest: int) -> range:
    """
    >>> list(_ticks(1)), list(_ticks(931))
    ([0, 1], [0, 200, 400, 600, 800, 1000])
    """
    steps = (digit * 10**power for power in range(len(str(highest))) for digit in (1, 2, 5))
    step = next(step for step in steps if step * MAX_TICKS >= highest)
    return range(0, highest + step, step)
