"""Ask a wiki which titles have changed since some time.

Revisions and logs are read, and not the list of recent changes: that is cut off after some weeks,
and these reach back to the wiki's first day.
"""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import NamedTuple

from sixhop.base.typedefs import Json
from sixhop.mediawiki.network.api import Api, title_batches
from sixhop.mediawiki.network.live_titles import titles_under

OVERLAP = timedelta(hours=1)  # A wiki's link tables follow its edits, by way of a queue of jobs.
_LOGS_OF_PAGES = ("delete", "move", "import", "merge")


class Change(NamedTuple):
    time: str  # In ISO form, by the wiki's clock.
    title: str
    namespace: int


def changes_since(api: Api, start: str) -> Iterator[list[Change]]:
    """Yield some more after each request. A move is a change of both its titles."""
    for part in api.query(
        list="allrevisions|logevents",
        arvprop="timestamp",
        arvstart=start,
        arvdir="newer",
        arvlimit="max",
        leprop="type|title|timestamp|details",
        lestart=start,
        ledir="newer",
        lelimit="max",
    ):
        changes = [
            Change(revision["timestamp"], page["title"], page["ns"])
            for page in part.get("allrevisions", ())
            for revision in page["revisions"]
        ]
        for event in part.get("logevents", ()):
            if event.get("type") in _LOGS_OF_PAGES:
                details = event | dict(event.get("params") or ())
                changes += (
                    Change(event["timestamp"], details[f"{end}title"], details[f"{end}ns"])
                    for end in ("", "target_", "dest_")
                    if f"{end}title" in details
                )
        yield changes


def spread_by_templates(
    api: Api, changes: Iterable[Change], namespaces: list[int]
) -> Iterator[list[Change]]:
    """Yield the pages that take in a changed page, as changed at the same time."""
    times = {change.title: change.time for change in sorted(changes, reverse=True)}
    asked = {"prop": "transcludedin", "tiprop": "title", "tilimit": "max"}
    asked["tinamespace"] = "|".join(map(str, namespaces))
    for batch in title_batches([*times]):
        for part in api.query(titles="|".join(batch), **asked):
            yield [
                Change(times.get(page["title"], min(times.values())), user["title"], user["ns"])
                for page in part.get("pages", ())
                for user in page.get("transcludedin", ())
            ]


def spread_by_redirects(
    api: Api, changes: Iterable[Change], namespaces: list[int]
) -> Iterator[list[Change]]:
    """Yield the redirects that lead through a changed page of another namespace."""
    others = (change for change in changes if change.namespace not in namespaces)
    times = {change.title: change.time for change in sorted(others, reverse=True)}
    for title, redirect in _redirects_through(api, [*times]):
        yield [Change(times[title], redirect["title"], redirect["ns"])]


def _redirects_through(api: Api, titles: list[str]) -> Iterator[tuple[str, Json]]:
    """Yield pages of other namespaces, each with a redirect among the articles that leads to it."""
    leads_to = {title: title for title in titles}
    while titles:
        asking, titles = titles, []
        for batch in title_batches(asking):
            for part in api.query(titles="|".join(batch), prop="redirects", rdlimit="max"):
                for page in part.get("pages", ()):
                    for redirect in page.get("redirects", ()) if page["title"] in leads_to else ():
                        if redirect["ns"] in api.namespaces:
                            yield leads_to[page["title"]], redirect
                        elif redirect["title"] not in leads_to:
                            leads_to[redirect["title"]] = leads_to[page["title"]]
                            titles.append(redirect["title"])


def references(api: Api, titles: list[str]) -> Iterator[tuple[str, list[str], list[str]]]:
    """Yield titles with some of the articles that link to them, and some of their redirects."""
    asked = {"prop": "linkshere|redirects", "lhshow": "!redirect", "rdlimit": "max"}
    asked |= api.of_articles("lh")
    outside: dict[str, str] = {}
    for batch in title_batches(titles):
        for part in api.query(titles="|".join(batch), lhprop="title", rdprop="title", **asked):
            citers, redirects = titles_under("linkshere", part), titles_under("redirects", part)
            for title in citers | redirects:
                aliases = redirects.get(title, [])
                outside |= dict.fromkeys(filter(api.site.in_other_namespace, aliases), title)
                yield title, citers.get(title, []), [a for a in aliases if a not in outside]
    for title, redirect in _redirects_through(api, [*outside]):
        yield outside[title], [], [redirect["title"]]
