"""Write docs/commands.md and docs/api.md from the code. A test fails when they are stale."""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import click

import sixhop
from sixhop import cli

DOCS = Path(__file__).resolve().parents[1] / "docs"
NOTICE = "Generated from the code by `python tools/write_reference.py`.\n"
MADE_BY_USERS = ("Budget", "Rules", "ShardedGraph", "Wiki")
INTERNAL = ("live", "measure", "nodes", "reader", "source")


def commands(command: click.Command, parent: click.Context | None = None) -> Iterator[str]:
    context = click.Context(command, parent, command.name, terminal_width=96)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    for _, subcommand in sorted(getattr(command, "commands", {}).items()):
        yield from commands(subcommand, context)


def signature(function: object) -> str:
    """Leave out the annotations, which Python versions print differently."""
    parameters = inspect.signature(function).parameters.values()  # type: ignore[arg-type]
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name not in ("self", "cls")]
    return str(inspect.Signature(bare))


def description(member: object) -> str:
    text = inspect.cleandoc(member.__doc__ or "")
    return re.sub(r"(?ms)^>>>.*?(?=\n\n|\Z)", r"```pycon\n\g<0>\n\n```", text)


def api(name: str) -> Iterator[str]:
    public = getattr(sixhop, name)
    if not inspect.isclass(public):
        yield f"## `{name}{signature(public)}`\n\n{description(public)}\n"
        return
    made_by = signature(public.__init__) if name in MADE_BY_USERS else ""
    yield f"## `{name}{made_by}`\n\n{description(public)}\n"
    if fields := getattr(public, "__dataclass_fields__", None):
        yield f"Fields: {', '.join(f'`{field}`' for field in fields)}.\n"
    own_classes = [cls for cls in reversed(public.__mro__) if cls.__module__.startswith("sixhop")]
    members = {attribute: member for cls in own_classes for attribute, member in vars(cls).items()}
    for attribute, member in members.items():
        function = getattr(member, "__func__", member)
        if attribute.startswith("_") or attribute in (*(fields or ()), *INTERNAL):
            continue
        if isinstance(member, property | cached_property):
            yield f"### `{name}.{attribute}`\n\n{description(member)}".rstrip() + "\n"
        elif inspect.isfunction(function):
            heading = f"### `{name}.{attribute}{signature(function)}`"
            yield f"{heading}\n\n{description(function)}".rstrip() + "\n"


def pages() -> dict[Path, str]:
    sections = [section for name in sixhop.__all__ if name[0] != "_" for section in api(name)]
    return {
        DOCS / "commands.md": "\n".join(["# Commands\n", NOTICE, *commands(cli.sixhop)]),
        DOCS / "api.md": "\n".join(["# Python API\n", NOTICE, *sections]),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
