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
RESULTS = (
    "The examples leave out their imports, such as `from sixhop import Graph`.\n"
    "A result's `to_json()` returns what the command prints with `--json`.\n"
)
MADE_BY_USERS = ("Budget", "FunctionGraph", "Game", "Rules", "ShardedGraph", "Wiki")
INTERNAL = (
    "along",
    "bans",
    "check_layout",
    "limit",
    "measure",
    "natural_routes",
    "numbered",
    "shared_with",
    "question",
)
# Each task with the modules of its names, in the order in which they are listed.
TASKS = {
    "Open or build a graph": (
        "sources.graph",
        "sources.wiki",
        "sources.friends",
        "sources.sharded_graph",
    ),
    "Ask how nodes are connected": ("query.searchable", "query.rules", "base.budget"),
    "Read the results": ("query", "mediawiki"),
    "Race": ("race",),
    "Measure a whole graph": ("analysis",),
    "Keep a graph current": ("compare", "sync"),
    "Draw the map": ("atlas", "web"),
    "Crawl, export and shard": ("crawl", "export", "sources.sharding"),
    "Handle errors": ("base.errors",),
}


def commands(command: click.Command, parent: click.Context | None = None) -> Iterator[str]:
    # Click keeps the help option that it makes first, so every context must name it alike.
    settings = command.context_settings | {"terminal_width": 96}
    context = click.Context(command, parent, command.name, **settings)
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
        yield f"### `{name}{signature(public)}`\n\n{description(public)}\n"
        return
    made_by = signature(public.__init__) if name in MADE_BY_USERS else ""
    yield f"### `{name}{made_by}`\n\n{description(public)}\n"
    if fields := getattr(public, "__dataclass_fields__", None):
        yield f"Fields: {', '.join(f'`{field}`' for field in fields)}.\n"
    derived = {each: getattr(public, each) for each in getattr(public, "derived", ())}
    for attribute, member in {**vars(public), **derived}.items():
        function = getattr(member, "__func__", member)
        bases = () if attribute in derived else public.__mro__[1:]
        inherited = any(attribute in vars(base) for base in bases)
        if inherited or attribute.startswith("_") or attribute in (*(fields or ()), *INTERNAL):
            continue
        if isinstance(member, property | cached_property):
            yield f"#### `{name}.{attribute}`\n\n{description(member)}".rstrip() + "\n"
        elif inspect.isfunction(function):
            heading = f"#### `{name}.{attribute}{signature(function)}`"
            yield f"{heading}\n\n{description(function)}".rstrip() + "\n"


def tasks() -> Iterator[str]:
    modules = {name: getattr(sixhop, name).__module__ for name in sixhop.__all__ if name[0] != "_"}
    for task, prefixes in TASKS.items():
        yield f"## {task}\n"
        for prefix in prefixes:
            for name in [
                n for n, at in modules.items() if f"{at}.".startswith(f"sixhop.{prefix}.")
            ]:
                del modules[name]
                yield from api(name)
    assert not modules, f"These names belong to no task: {modules}"


def pages() -> dict[Path, str]:
    return {
        DOCS / "commands.md": "\n".join(["# Commands\n", NOTICE, *commands(cli.sixhop)]),
        DOCS / "api.md": "\n".join(["# Python API\n", NOTICE, RESULTS, *tasks()]),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
