"""No option is dropped in silence: one that a command would not obey is refused."""

from collections import Counter
from collections.abc import Iterator

import click
from click.core import ParameterSource

from sixhop.cli.options import Command


class Commands(click.Group):
    """Refuses an option given twice, of which click keeps the last. One with `multiple` adds up."""

    def resolve_command(
        self, context: click.Context, arguments: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(context, arguments)
        if command and not context.resilient_parsing:
            inner = click.Context(command, context, name)
            for option, times in Counter(command.make_parser(inner).parse_args([*rest])[2]).items():
                if times > 1 and isinstance(option, click.Option) and _takes_one(option):
                    raise click.UsageError(f"{_spelt(option)} can be given only once", inner)
        return name, command, rest


def only_with(what: str, is_there: object, *options: str | Command) -> None:
    """Refuse the `options` that were typed, unless `what` they work on is there.

    Each is a flag, or a decorator that adds options.
    """
    if not is_there and (typed := next(_typed(options), None)):
        raise click.UsageError(f"{typed} goes with {what}")


def not_with(what: str, is_there: object, *options: str | Command) -> None:
    """Refuse the `options` that were typed, if `what` is there and leaves them nothing to do."""
    if is_there and (typed := next(_typed(options), None)):
        raise click.UsageError(f"{typed} does not go with {what}")


def was_typed(option: str) -> bool:
    """Tell an option that was given its default value from one that was left out."""
    return any(_typed((option,)))


def _typed(options: tuple[str | Command, ...]) -> Iterator[str]:
    context = click.get_current_context()
    known = {flag: option for option in context.command.params for flag in option.opts}
    for each in options:
        for flag in [each] if isinstance(each, str) else _flags(each):
            if context.get_parameter_source(str(known[flag].name)) is ParameterSource.COMMANDLINE:
                yield _spelt(known[flag])


def _flags(decorator: Command) -> list[str]:
    return [option.opts[0] for option in click.command("")(decorator(lambda: None)).params]


def _takes_one(option: click.Option) -> bool:
    """A plain flag says the same each time, but --directed and --undirected do not."""
    return not option.multiple and (not option.is_flag or bool(option.secondary_opts))


def _spelt(option: click.Parameter) -> str:
    return "/".join([*option.opts, *option.secondary_opts])
