"""One HTML file with a result's picture and the sentences or values of its links.

It has no script, and fetches nothing.
"""

from collections.abc import Iterator
from datetime import datetime
from html import escape

from sixhop.base.words import cost_text, counted
from sixhop.picture.svg import draw
from sixhop.query.diagrams import diagrams_of
from sixhop.query.results import iso_time
from sixhop.query.sketch import Sketch, Step, Walk
from sixhop.query.ties import Tie
from sixhop.query.why import Hop

_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="referrer" content="no-referrer">
<title>{title}</title>
<style>
body {{ max-width: 70rem; margin: 2rem auto; padding: 0 1rem; color: #1b1c24; background: #fff;
  font: 15px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere; }}
figure, .rows {{ margin: 0; overflow-x: auto; }}
svg {{ display: block; margin: auto; }}
h2 {{ margin: 2rem 0 0.5rem; font-size: 1.05rem; }}
section {{ margin: 0.75rem 0; padding-left: 0.85rem; border-left: 2px solid #5d5cb4; }}
p {{ margin: 0.2rem 0; }}
small, th {{ color: #5d6070; font-weight: 400; }}
th, td {{ padding-right: 1.2rem; text-align: left; overflow-wrap: normal; }}
mark {{ background: #e3e3f4; }}
</style>
<main>
<h1>{title}</h1>
<figure tabindex="0">{picture}</figure>
{walks}
</main>
</html>
"""


def page_of(sketch: Sketch) -> str:
    walks = "\n".join(part for walk in sketch.walks for part in _walk(sketch, walk))
    return _PAGE.format(title=escape(sketch.title), picture=draw(diagrams_of(sketch)), walks=walks)


def _text(value: object) -> str:
    """Text in any script keeps to itself."""
    text = iso_time(value) if isinstance(value, datetime) else "" if value is None else str(value)
    return f"<bdi>{escape(text)}</bdi>"


def _route(sketch: Sketch, walk: Walk) -> str:
    arrows = {"forward": "→", "backward": "←", "both": "—"}
    onward = (
        f" {arrows[step.tie.direction]} {_text(sketch.shown(step.tie.target))}"
        for step in walk.steps()
    )
    return _text(sketch.shown(walk.names[0])) + "".join(onward)


def _walk(sketch: Sketch, walk: Walk) -> Iterator[str]:
    cost = "" if walk.cost is None else f" <small>cost {cost_text(walk.cost)}</small>"
    yield f"<h2>{_route(sketch, walk)}{cost}</h2>"
    for step in walk.steps():
        if step.hop or step.tie.rows:
            yield f"<section>{''.join(_step(sketch, step))}</section>"


def _step(sketch: Sketch, step: Step) -> Iterator[str]:
    link = _route(sketch, Walk([step.tie.source, step.tie.target], [step.tie]))
    if step.hop and (url := step.hop.url or "").startswith(("https://", "http://")):
        link = f'<a href="{escape(url)}">{link}</a>'
    yield f"<p>{link} <small>{_text(step.text or (step.hop and step.hop.section))}</small></p>"
    if step.hop:
        yield from _sentence(step.hop)
    if any(row.values for row in step.tie.rows):
        yield from _rows(sketch, step.tie)


def _sentence(hop: Hop) -> Iterator[str]:
    if hop.sentence is not None and hop.words is not None and hop.start is not None:
        before, after = hop.sentence[: hop.start], hop.sentence[hop.start + len(hop.words) :]
        yield f'<p dir="auto">{escape(before)}<mark>{escape(hop.words)}</mark>{escape(after)}</p>'
    if hop.note:
        yield f"<p><small>{escape(hop.note)}</small></p>"


def _rows(sketch: Sketch, tie: Tie) -> Iterator[str]:
    keys = [*dict.fromkeys(key for row in tie.rows for key in row.values)]
    yield '<div class="rows" tabindex="0"><table><tr>'
    yield from (f"<th>{_text(key)}</th>" for key in ("from", "to", *keys))
    for row in tie.rows:
        cells = (sketch.shown(row.source), sketch.shown(row.target), *map(row.values.get, keys))
        yield f"</tr><tr>{''.join(f'<td>{_text(cell)}</td>' for cell in cells)}"
    yield "</tr></table></div>"
    if (more := (tie.count or 0) - len(tie.rows)) > 0:
        yield f"<p><small>And {counted(more, 'more row')}.</small></p>"
