"""Results go to stdout and messages to stderr. Names from the data stay text in both."""

import io
import json
import re
import sys
from collections.abc import Sequence
from typing import IO, Any, cast

import click

NO_PATH, BAD_INPUT, OUTSIDE_FAILURE, INTERRUPTED = 1, 2, 3, 130
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_CONTROL_IN_JSON = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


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


class _Screen(io.RawIOBase):
    def write(self, data: Any) -> int:
        rows = bytes(data).decode().split("\n")
        click.echo("\n".join(map(plain, rows)), nl=False)
        return len(data)


def results() -> IO[bytes]:
    """Return stdout for a table: exact bytes for a pipe or a file, harmless ones for a terminal."""
    return cast(IO[bytes], _Screen()) if sys.stdout.isatty() else sys.stdout.buffer


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def table(rows: Sequence[tuple[object, object]]) -> list[Styled]:
    width = max(len(str(name)) for name, _ in rows)
    return [line(styled(str(name).ljust(width), dim=True), "  ", value) for name, value in rows]
