"""Paths and answers as lines for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import click

from sixhop.base.typedefs import Name
from sixhop.base.words import cost_text
from sixhop.cli.terminal import Styled, counted, labelled, line, source_note, styled

if TYPE_CHECKING:
    from sixhop.query.among import Among
    from sixhop.query.answer import Answer
    from sixhop.query.independent import IndependentPaths
    from sixhop.query.nearest import Nearest
    from sixhop.query.rules import Rules
    from sixhop.query.ties import Tie
    from sixhop.query.why import Hop

WIDTH = 100  # Fixed, so that a pipe gets the same lines as a terminal.


def answer_lines(answer: "Answer", rules: "Rules") -> Iterator[str]:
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
    yield from _listed_lines(answer)
    if answer.steps is not None:
        yield from (f"  {step}." for step in answer.steps)
        yield styled(f"{_degrees(answer)}.", bold=True)
    if answer.count_is_lower_bound:
        yield f"There may be more: {answer.reason}. See --max-requests and --max-seconds."
    if answer.note:
        yield styled(answer.note, dim=answer.distance is not None)
    yield from unmeasured_lines(answer.unmeasured, rules, dim=answer.distance is not None)
    summary = _measured(answer, rules) if rules.measure else _summary(answer)
    yield last_line(summary, answer, f"{better(rules, 'shorter')} paths may exist")


def last_line(
    summary: str, found: "Answer | Among | IndependentPaths | Nearest", if_partial: str
) -> Styled:
    """Sum an answer up, and say what it took and where it comes from."""
    requests = "" if found.requests is None else f"{counted(found.requests, 'request')}. "
    return line(summary, requests, source_note(found.origin, if_partial))


def path_lines(
    path: Sequence[Name],
    labels: Mapping[Name, str],
    how: Sequence["Tie"] | None = None,
    *,
    bold: bool = False,
    after: str = "",
) -> list[Styled]:
    """Give a path one line, or a line for each link if their rows would make it too long."""
    names = [labelled(name, labels) for name in path]
    first, *rest = (styled(name, bold=True) for name in names) if bold else names
    arrows = [tie.arrow for tie in how] if how else ["→"] * len(rest)
    links = [line(" ", arrow, " ", name) for arrow, name in zip(arrows, rest, strict=True)]
    end = styled(f"  ({after})", dim=True) if after else ""
    whole = line(first, *links, end)
    if len(links) < 2 or len(click.unstyle(whole)) <= WIDTH or not any(t.text for t in how or ()):
        return [whole]
    return [line(first, end), *(line(" ", link) for link in links)]


def _listed_lines(answer: "Answer") -> Iterator[str]:
    is_one = len(answer.paths) == 1
    for number, path in enumerate(answer.paths):
        how = answer.how[number] if answer.how else None
        cost = f"cost {cost_text(answer.costs[number])}" if answer.costs and not is_one else ""
        yield from path_lines(path, answer.labels, how, bold=is_one or bool(answer.why), after=cost)
        yield from why_lines(answer.why[number], how) if answer.why else ()


def why_lines(hops: Sequence["Hop"], how: Sequence["Tie"] | None = None) -> Iterator[str]:
    for place, hop in enumerate(hops):
        yield from _hop_lines(hop, points_back=bool(how and hop.source != str(how[place].source)))
    yield ""


def _degrees(answer: "Answer") -> str:
    """Such numbers are named after a surname, if the target seems to have one."""
    *given, surname = answer.labels.get(answer.target, str(answer.target)).split(" ")
    is_person = given and surname.isalpha() and all(" was in " in s for s in answer.steps or ())
    return (
        f"{surname} number {answer.degrees}"
        if is_person
        else counted(answer.degrees or 0, "degree")
    )


def _hop_lines(hop: "Hop", points_back: bool) -> Iterator[str]:
    link = f"{hop.target} ← {hop.source}" if points_back else f"{hop.source} → {hop.target}"
    where = [f"on the page {hop.source}" if points_back else None]
    where.append(f"in the {hop.place}" if hop.place not in (None, "body") else None)
    where.append(hop.section and f"under “{hop.section}”")
    where.append(hop.redirect and f"through the redirect {hop.redirect}")
    details = "".join(f", {detail}" for detail in where if detail)
    yield from ("", line(f"  {link}", styled(details, dim=True)))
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


def better(rules: "Rules", by_links: str) -> str:
    return "stronger" if rules.strength else "cheaper" if rules.cost else by_links


def _measured(answer: "Answer", rules: "Rules") -> str:
    if answer.cost is None or answer.distance is None:
        return ""
    best = f"The {'strongest' if rules.strength else 'cheapest'} path"
    best += f"{'' if answer.exact else ' found'} by {rules.measure}"
    if rules.max_distance is not None:
        best += f", of at most {counted(rules.max_distance, 'link')},"
    total = f"costs {cost_text(answer.cost)} over {counted(answer.distance, 'link')}"
    each = f", at 1 / {rules.strength} for each" if rules.strength else ""
    return f"{best} {total}{each}. "


def unmeasured_lines(count: int | None, rules: "Rules", *, dim: bool) -> Iterator[str]:
    if count:
        has, was = ("has", "was") if count == 1 else ("have", "were")
        value = f"no value {'above 0 ' if rules.strength else ''}for {rules.measure}"
        yield styled(f"{counted(count, 'link')} {has} {value}, and {was} not followed.", dim=dim)
