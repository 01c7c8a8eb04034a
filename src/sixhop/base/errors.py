"""Every error that sixhop raises on purpose. Each message names the cause and can stand alone."""

from collections.abc import Sequence


class SixhopError(Exception):
    """The base of all errors below."""


class InputError(SixhopError, ValueError):
    """A file, name or option that cannot be used as given."""


class GraphFileError(InputError):
    """A graph file that is foreign, damaged or too new."""


class UnknownNameError(InputError, LookupError):
    """A `name` that matches no node, or is `ambiguous`: then `suggestions` has all its matches."""

    def __init__(
        self,
        message: str,
        suggestions: Sequence[str] = (),
        name: str | None = None,
        ambiguous: bool = False,
    ) -> None:
        super().__init__(message)
        self.suggestions, self.name, self.ambiguous = list(suggestions), name, ambiguous


def did_you_mean(suggestions: Sequence[str]) -> str:
    """Return the end of an UnknownNameError's message."""
    return f". Did you mean {', '.join(map(repr, suggestions))}?" if suggestions else ""


class OutsideError(SixhopError):
    """The network, a server or the disk failed."""


class BudgetError(OutsideError):
    """A search stopped before it knew the answer. Any path has `at_least` this many links."""

    at_least = 0
