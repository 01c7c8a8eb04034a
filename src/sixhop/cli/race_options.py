"""Options of the commands that draw or play races."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.cli.options import gathered

if TYPE_CHECKING:
    from sixhop.race.play.moves import Back

MAX_DISTANCES = 100


def _distances(_context: object, _option: object, text: str | None) -> range | None:
    if text is None:
        return None
    ends = re.fullmatch(r"\s*(\d{1,9})(?:-(\d{1,9}))?\s*", text)
    distances = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
    if not distances or distances[0] < 1:
        raise click.BadParameter(f"{text!r} is not a number from 1 up, or a range like 3-5")
    if len(distances) > MAX_DISTANCES:
        raise click.BadParameter(f"A range has at most {MAX_DISTANCES} distances")
    return distances


distance_option = click.option(
    "--distance",
    metavar="N|N-M",
    callback=_distances,
    help="Draw races of exactly N links. A range is drawn in equal shares.",
)
back_option = click.option(
    "--back",
    type=click.Choice(["counted", "free", "forbidden"], case_sensitive=False),
    default="counted",
    help="Say what going back costs. Default: counted, as a click.",
)
rooms_file_option = click.option(
    "--rooms-file",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Keep rooms in this file. Default: rooms.sqlite in the data folder.",
)


def _terms(
    back: "Back", max_clicks: int, time_limit: float | None, max_links: int | None
) -> object:
    from sixhop.race.agents.run import Terms

    return Terms(back=back, max_clicks=max_clicks, max_seconds=time_limit, max_links=max_links)


terms_options = gathered(
    "terms",
    _terms,
    back_option,
    click.option(
        "--max-clicks",
        type=click.IntRange(1),
        default=30,
        metavar="N",
        help="End a game after N clicks, legal or not. Default: 30.",
    ),
    click.option(
        "--time-limit",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        help="End a game after this long.",
    ),
    click.option(
        "--max-links",
        type=click.IntRange(1),
        metavar="N",
        help="Show only the N best-known links of a page. The others stay legal.",
    ),
)
