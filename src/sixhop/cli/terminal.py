"""Results go to stdout and messages to stderr. Names from the data stay text in both."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import IO, TYPE_CHECKING, Any, Protocol, TypeVar, cast

import click

from sixhop.base.typedefs import Json, Name
from sixhop.base.words import counted as counted

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

NOT_CONNECTED, BAD_INPUT, OUTSIDE_FAILURE, INTERRUPTED, PIPE_CLOSED = 1, 2, 3, 130, 141
BAR_WIDTH, MAX_BARS = 40, 40
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_CONTROL_IN_JSON = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class _HasJson(Protocol):
    def to_json(self) -> Json: ...


Shown = TypeVar("Shown", bound=_HasJson)


class Styled(str):
    """Text that is already safe to print, and may hold colour codes."""

    __slots__ = ()


def plain(text: object) -> str:
    r"""Spell out the characters that a terminal would obey.

    >>> print(plain("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    if isinstance(text, Styled):
        return text
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), str(text))


def styled(text: object, **style: Any) -> Styled:
    return Styled(click.style(plain(text), **style))


def line(*parts: object) -> Styled:
    return Styled("".join(map(plain, parts)))


def show(*lines: object) -> None:
    click.echo("\n".join(map(plain, lines)))


def tell(*lines: object) -> None:
    click.echo("\n".join(map(plain, lines)), err=True)


def show_json(result: object) -> None:
    text = json.dumps(result, ensure_ascii=False, indent=2)
    click.echo(_CONTROL_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def show_result(result: Shown, lines: Callable[[Shown], Iterable[str]], as_json: bool) -> None:
    if as_json:
        show_json(result.to_json())
    else:
        show(*lines(result))


class _Screen(io.RawIOBase):
    def write(self, data: "ReadableBuffer") -> int:
        rows = bytes(data).decode().split("\n")
        click.echo("\n".join(map(plain, rows)), nl=False)
        return memoryview(data).nbytes


def is_screen() -> bool:
    return sys.stdout.isatty()


def results() -> IO[bytes]:
    """Return stdout for a table: exact bytes for a pipe or a file, harmless ones for a terminal."""
    return cast(IO[bytes], _Screen()) if is_screen() else sys.stdout.buffer


def table(rows: Sequence[tuple[object, object]]) -> list[Styled]:
    width = max(len(str(name)) for name, _ in rows)
    return [line(styled(str(name).ljust(width), dim=True), "  ", value) for name, value in rows]


def labelled(name: Name, labels: Mapping[Name, str]) -> str:
    return f"{labels[name]} [{name}]" if name in labels else str(name)


def heading(text: str) -> tuple[str, str]:
    return "", styled(text, bold=True)


def source_note(origin: object, doubt: str = "shorter paths may exist") -> Styled:
    lack = "pages or links" if getattr(origin, "misses_other_script", False) else "pages"
    caveat = f" It lacks some {lack}, so {doubt}." * getattr(origin, "partial", False)
    return styled(f"From {origin}.{caveat}", dim=True)


def histogram(counts: Sequence[float], first: int = 0) -> Iterator[str]:
    """Draw `counts[n]` as a bar for each n from `first`, merging neighbours if there are many."""
    step = -(-(len(counts) - first) // MAX_BARS) or 1
    bars = {
        f"{low}-{low + step - 1}" if step > 1 else str(low): sum(counts[low : low + step])
        for low in range(first, len(counts), step)
    }
    yield from bar_chart(bars)


def bar_chart(bars: dict[str, float]) -> Iterator[str]:
    tallest, width = max(bars.values(), default=0) or 1, max(map(len, bars), default=0)
    for label, count in bars.items():
        yield f"{label:>{width}}  {'█' * round(BAR_WIDTH * count / tallest) or '▏'} {count:,.0f}"
