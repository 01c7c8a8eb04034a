"""An answer, as lines for the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sixhop.base.typedefs import Name
from sixhop.cli.terminal import counted, labelled, line, source_note, styled

if TYPE_CHECKING:
    from sixhop.query.answer import Answer
    from sixhop.query.why import Hop


def answer_lines(answer: "Answer") -> Iterator[str]:
    def shown(name: Name) -> str:
        return labelled(name, answer.labels)

    for alias, name in answer.redirects.items():
        yield styled(f"{alias} redirects to {name}.", dim=True)
    if answer.budget_spent and answer.distance is None:
        bound = (
            f" Any path has at least {counted(answer.at_least, 'link')}." if answer.at_least else ""
        )
        yield f"No answer yet: {answer.reason}.{bound} See --max-requests and --max-seconds."
    elif answer.distance is None and answer.at_least:
        yield f"From {shown(answer.source)} to {shown(answer.target)} is {answer.reason}."
    elif answer.distance is None:
        verdict = "No path" if answer.exact else "Found no path"
        yield f"{verdict} from {shown(answer.source)} to {shown(answer.target)}: {answer.reason}."
    for number, path in enumerate(answer.paths):
        yield styled(" → ".join(map(shown, path)), bold=len(answer.paths) == 1 or bool(answer.why))
        if answer.why:
            for hop in answer.why[number]:
                yield from _hop_lines(hop)
            yield ""
    if answer.steps is not None:
        yield from (f"  {step}." for step in answer.steps)
        yield styled(f"{_degrees(answer)}.", bold=True)
    if answer.count_is_lower_bound:
        yield f"There may be more: {answer.reason}. See --max-requests and --max-seconds."
    if answer.note:
        yield styled(answer.note, dim=answer.distance is not None)
    requests = "" if answer.requests is None else f"{counted(answer.requests, 'request')}. "
    yield line(_summary(answer), requests, source_note(answer.origin))


def _degrees(answer: "Answer") -> str:
    """Such numbers are named after a surname, if the target seems to have one."""
    *given, surname = answer.labels.get(answer.target, str(answer.target)).split(" ")
    is_person = given and surname.isalpha() and all(" was in " in s for s in answer.steps or ())
    return (
        f"{surname} number {answer.degrees}"
        if is_person
        else counted(answer.degrees or 0, "degree")
    )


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
    if answer.count_is_lower_bound:
        paths = f"at least {paths}"
    if shown > answer.count:
        return f"{summary}; {paths} and {shown - answer.count:,} longer. "
    if shown < answer.count:
        return f"{summary}; {shown:,} of {paths} (see {'--all' if shown == 1 else '--limit'}). "
    return f"{summary}; {paths}. "
