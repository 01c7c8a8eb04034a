"""The files of one dump must be of one wiki and one date."""

from collections.abc import Iterable

from sixhop.errors import InputError


def agreed(what: str, claims: Iterable[tuple[str, str | None]]) -> str | None:
    """Return the value of all the named files that have one. `what` is "wikis" or "dates"."""
    examples = {value: file for file, value in claims if value}
    if len(examples) > 1:
        listed = ", ".join(f"{value} ({file})" for value, file in examples.items())
        raise InputError(f"The files are from different {what}: {listed}. Give those of one dump")
    return next(iter(examples), None)
