"""An answer, as lines for the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sixhop.cli.terminal import counted, labelled, line, source_note, styled
from sixhop.typedefs import Name

if TYPE_CHECKING:
    from sixhop.query.answer import Answer
    from sixhop.query.why import Hop


def answer_lines(answer: "Answer") -> Iterator[str]:
    def shown(name: Name) -> str:
        return labelled(name, answer.labels)

    for alias, name in answer.redirects.items():
        yield styled(f"{alias} redirects to {name}.", dim=True)
    if answer.at_least is not None:
        bound = (
            f" Any path has at least {counted(answer.at_least, 'link')}." if answer.at_least else ""
        )
        yield f"No answer yet: {answer.reason}.{bound} See --max-requests and --max-seconds."
    elif answer.distance is None:
        verdict = "No path" if answer.exact else "Found no path"
        yield f"{verdict} from {shown(answer.source)} to {shown(answer.target)}: {answer.reason}."
    for number, path in enumerate(answer.paths):
        yield styled(" → ".join(map(shown, path)), bold=len(answer.paths) == 1 or bool(answer.why))
        if answer.why:
            for hop in answer.why[number]:
                yield from _hop_lines(hop)
            yield ""
    requests = "" if answer.requests is None else f"{counted(answer.requests, 'request')}. "
    yield line(_summary(answer), requests, source_note(answer.origin))


def _hop_lines(hop: "Hop") -> Iterator[str]:
    where = [f"in the {hop.place}" if hop.place not in (None, "body") else None]
    where.append(hop.section and f"under “{hop.section}”")
    where.append(hop.redirect and f"through the redirect {hop.redirect}")
    details = "".join(f", {detail}" for detail in where if detail)
    yield from ("", line(f"  {hop.source} → {hop.target}", styled(details, dim=True)))
    if hop.sentence is not None and hop.words is not None and hop.start is not None:
        before, after = hop.sentence[: hop.start], hop.sentence[hop.start + len(hop.words) :]
        yield line("    ", before, styled(f"[{hop.words}]", fg="cyan", bold=True), after)
    yield from (styled(f"    {extra}", dim=True) for extra in (hop.note, hop.url) if extra)


def _summary(answer: "Answer") -> str:
    if answer.distance is None:
        return ""
    summary = counted(answer.distance, "link") + (
        "" if answer.exact else ", not necessarily the shortest"
    )
    if answer.count is None:
        return f"{summary}. "
    shown, paths = (
        len(answer.paths),
        counted(answer.count, "shortest path" if answer.exact else "such path"),
    )
    if shown > answer.count:
        return f"{summary}; {paths} and {shown - answer.count:,} longer. "
    if shown < answer.count:
        return f"{summary}; {shown:,} of {paths} (see {'--all' if shown == 1 else '--limit'}). "
    return f"{summary}; {paths}. "
