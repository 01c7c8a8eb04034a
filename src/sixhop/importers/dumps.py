"""What the files of one dump say together: its wiki, its date, its namespaces and its extent."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sixhop.base import progress, streams
from sixhop.base.errors import InputError
from sixhop.mediawiki import siteinfo
from sixhop.mediawiki.site import Site


def agreed(what: str, claims: Iterable[tuple[str, str | None]]) -> str | None:
    """Return the value of all the named files that have one. `what` is "wikis" or "dates"."""
    examples = {value: file for file, value in claims if value}
    if len(examples) > 1:
        listed = ", ".join(f"{value} ({file})" for value, file in examples.items())
        raise InputError(f"The files are from different {what}: {listed}. Give those of one dump")
    return next(iter(examples), None)


def say_partial(reason: str) -> None:
    progress.say(
        f"Answers will say partial, because {reason}."
        " If this is the whole wiki, import it with --whole"
    )


def with_namespaces(
    site: Site, siteinfo_files: Sequence[Path], listed: Mapping[int, str], more: Iterable[str | int]
) -> Site:
    """Give a wiki the content namespaces that its siteinfo marks, and the user's `more`.

    `listed` has the names that the XML gives to numbers.
    """
    for path in siteinfo_files:
        try:
            with streams.open_stream(path) as stream:
                query = json.load(stream)["query"]
            site, listed = siteinfo.with_namespaces(site, query), siteinfo.namespace_names(query)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is cut off or damaged: {error}. Fetch it again.") from error
    return site.with_content(more, listed)
