"""An answer, as lines for the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sixhop.cli.terminal import counted, line, styled

if TYPE_CHECKING:
    from sixhop.search.answer import Answer
    from sixhop.store.names import Name


def answer_lines(answer: "Answer") -> Iterator[str]:
    def shown(name: "Name") -> str:
        return f"{answer.labels[name]} [{name}]" if name in answer.labels else str(name)

    for alias, name in answer.redirects.items():
        yield styled(f"{alias} redirects to {name}.", dim=True)
    if answer.distance is None:
        verdict = "No path" if answer.exact else "Found no path"
        yield f"{verdict} from {shown(answer.source)} to {shown(answer.target)}: {answer.reason}."
    for path in answer.paths:
        yield styled(" → ".join(map(shown, path)), bold=len(answer.paths) == 1)
    yield line(_summary(answer), styled(f"From {answer.origin}.", dim=True))


def _summary(answer: "Answer") -> str:
    if answer.distance is None:
        return ""
    length = counted(answer.distance, "link")
    caveat = "" if answer.exact else ", not necessarily the shortest"
    if answer.count is None:
        return f"{length}{caveat}. "
    paths = counted(answer.count, "shortest path" if answer.exact else "path")
    listed = (
        f"; {len(answer.paths):,} shown (see --limit)" if len(answer.paths) < answer.count else ""
    )
    return f"{paths} of {length}{caveat}{listed}. "
