"""Which article each title of a live wiki leads to, and which titles lead to each article."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from rapidfuzz import process, utils

from sixhop.base.errors import UnknownNameError, did_you_mean
from sixhop.base.typedefs import Json
from sixhop.mediawiki.network.api import Api, title_batches
from sixhop.mediawiki.titles import MAX_TITLE_BYTES

SUGGESTIONS = 10
LEAST_LIKENESS = 70
_UNASKABLE = re.compile(r"[|#\x00-\x1f\ud800-\udfff]")
Value = TypeVar("Value")
Articles = dict[str, str | None]  # From a title to its article, or None if it leads to none.


def articles_in(api: Api, parts: Iterable[Json], titles: Iterable[str] = ()) -> Articles:
    """Read an answer that was asked with `redirects`. A loop leads to no page at all."""
    steps: dict[str, str] = {}
    found: Articles = {}
    for part in parts:
        for step in (
            *part.get("normalized", ()),
            *part.get("converted", ()),
            *part.get("redirects", ()),
        ):
            steps[step["from"]] = "" if step.get("tointerwiki") else step["to"]
        for page in part.get("pages", ()):
            is_article = page.get("ns") in api.namespaces and "pageid" in page
            is_article &= not page.get("missing")
            found[page["title"]] = page["title"] if is_article else None
    for title in (*steps, *titles):
        end, seen = title, set()
        while end in steps and end not in seen:
            seen.add(end)
            end = steps[end]
        # A chain may pass through another namespace, but it cannot start there.
        is_lost = end in steps or api.site.in_other_namespace(title)
        found[title] = None if is_lost else found.get(end)
    return found


def cached_batches(
    api: Api, kind: str, titles: Sequence[str], fetch: Callable[[list[str]], dict[str, Value]]
) -> dict[str, Value]:
    """Return a value for each title, fetching in batches those that the cache lacks."""
    values = api.cache.get(kind, titles)
    for batch in title_batches([title for title in dict.fromkeys(titles) if title not in values]):
        fetched = fetch(batch)
        api.cache.put(kind, fetched)
        values |= fetched
    return values


def articles_of(api: Api, titles: Sequence[str]) -> Articles:
    def fetch(batch: list[str]) -> Articles:
        parts = api.query(titles="|".join(batch), redirects="1", converttitles="1")
        return articles_in(api, parts, batch)

    askable = [title for title in titles if _can_ask(title)]
    return dict.fromkeys(titles) | cached_batches(api, "article", askable, fetch)


def aliases_of(api: Api, articles: Sequence[str]) -> dict[str, list[str]]:
    """Return each article's redirects, those that go through other redirects included."""

    redirects = {"prop": "redirects", "rdprop": "title", "rdlimit": "max"}

    def fetch(batch: list[str]) -> dict[str, list[str]]:
        aliases: dict[str, list[str]] = {article: [] for article in batch}
        leads_to = {article: article for article in batch}
        asking = batch
        while asking:
            new = {
                alias: leads_to[title]
                for some in title_batches(asking)
                for part in api.query(titles="|".join(some), **redirects)
                for title, found in titles_under("redirects", part).items()
                for alias in found
                if alias not in leads_to
            }
            for alias, article in new.items():
                if not api.site.in_other_namespace(alias):
                    aliases[article].append(alias)
            leads_to |= new
            asking = list(new)
        return aliases

    return cached_batches(api, "aliases", articles, fetch)


def titles_under(prop: str, part: Json) -> dict[str, list[str]]:
    """Return what one part of an answer lists for each page, such as its "links"."""
    return {
        page["title"]: [item["title"] for item in page[prop]]
        for page in part.get("pages", ())
        if prop in page
    }


def disambiguation_pages(api: Api, articles: Sequence[str]) -> set[str]:
    def fetch(batch: list[str]) -> dict[str, bool]:
        parts = api.query(titles="|".join(batch), prop="pageprops", ppprop="disambiguation")
        marked = {
            page["title"] for part in parts for page in part.get("pages", ()) if "pageprops" in page
        }
        return {title: title in marked for title in batch}

    flags = cached_batches(api, "disambiguation", articles, fetch)
    return {title for title, is_one in flags.items() if is_one}


def resolve(api: Api, typed: Sequence[object]) -> list[tuple[str, str]]:
    """Return the title that each typed name means and its article, or raise UnknownNameError."""
    titles = [api.site.typed_title(str(name)) for name in typed]
    articles = articles_of(api, titles)
    return [
        (title, article) if (article := articles[title]) else _in_any_case(api, title)
        for title in titles
    ]


def look_up(api: Api, typed: Sequence[object]) -> list[str | None]:
    """Like `resolve`, with None for a name that means no article."""
    titles = [api.site.typed_title(str(name)) for name in typed]
    articles = articles_of(api, titles)
    for title in [title for title in dict.fromkeys(titles) if not articles[title]]:
        with suppress(UnknownNameError):
            articles[title] = _in_any_case(api, title)[1]
    return [articles[title] for title in titles]


def similar_titles(api: Api, text: str, limit: int | str = SUGGESTIONS) -> list[str]:
    if not _can_ask(text):
        return []
    parts = api.query(
        list="prefixsearch", pssearch=text, **api.of_articles("ps") | {"pslimit": str(limit)}
    )
    return [page["title"] for page in next(parts).get("prefixsearch", ())]


def closest(text: str, options: Iterable[str]) -> list[str]:
    """Return the options that the text may be a misspelling of, the likeliest first."""
    best = process.extract(
        text,
        sorted(options),
        processor=utils.default_process,
        limit=SUGGESTIONS,
        score_cutoff=LEAST_LIKENESS,
    )
    return [option for option, _, _ in best]


def _in_any_case(api: Api, title: str) -> tuple[str, str]:
    if objection := api.site.objection(title):
        raise UnknownNameError(
            f"No article named {title!r} on {api.site.name}: {objection}", [], title
        )
    # Without a search extension, MediaWiki's own suggestions mind the case.
    usual_cases = dict.fromkeys([title.capitalize(), title.title(), title.upper()])
    found = cached_batches(api, "similar", [title], lambda _: {title: similar_titles(api, title)})
    similar = list(dict.fromkeys([*found[title], *usual_cases]))
    articles = articles_of(api, similar)
    options = [option for option in similar if articles[option]]
    matches = {
        articles[option]: option for option in options if option.casefold() == title.casefold()
    }
    if len(matches) == 1:
        article, option = matches.popitem()
        return option, str(article)
    # Nor do they forgive a typo, so look among the titles that share less and less of its start.
    for length in sorted({len(title) // 2 + 1, min(len(title) // 4 + 1, 3), 1}, reverse=True):
        options = options or closest(title, similar_titles(api, title[:length], "max"))
    hint = did_you_mean(options[:5])
    raise UnknownNameError(
        f"No article named {title[:MAX_TITLE_BYTES]!r} on {api.site.name}{hint}", options, title
    )


def _can_ask(title: str) -> bool:
    """A bar would be read as two titles, and what follows a # would be dropped."""
    return not _UNASKABLE.search(title) and 0 < len(title.encode()) <= MAX_TITLE_BYTES
