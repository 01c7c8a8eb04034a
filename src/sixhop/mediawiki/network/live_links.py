"""The links between the articles of a live wiki, through redirects, in few requests.

Each function yields after every request, so that a search can stop as soon as it knows enough.
"""

from collections.abc import Iterator

from sixhop.mediawiki.network.api import MAX_TITLES, Api, title_batches
from sixhop.mediawiki.network.live_titles import (
    Articles,
    aliases_of,
    articles_in,
    articles_of,
    titles_under,
)

Found = dict[str, list[str]]  # Some more of the neighbours of some articles.
_RESOLVED_LINKS = {"generator": "links", "redirects": "1"}
_SOURCES_AND_REDIRECTS = {
    "prop": "linkshere|redirects",
    "lhprop": "title",
    "lhshow": "!redirect",
    "rdprop": "title",
    "rdlimit": "max",  # Of any namespace, since a chain may pass through a user page.
}


def outgoing(api: Api, articles: list[str]) -> Iterator[Found]:
    """A list of links does not resolve them, and a generator does not say whose they are.

    So both are read, but for a single article the generator is enough.
    """
    known, titles = api.known, "|".join(articles)
    resolving = api.query(titles=titles, **_RESOLVED_LINKS, **api.of_articles("gpl"))
    if len(articles) == 1:
        for part in resolving:
            known |= (found := articles_in(api, [part]))
            pages = (page["title"] for page in part.get("pages", ()))
            yield {articles[0]: [title for title in pages if found[title]]}
        return
    for part in api.query(titles=titles, prop="links", **api.of_articles("pl")):
        written = titles_under("links", part)
        yield _resolved(written, known)
        unknown = {
            page: [title for title in links if title not in known]
            for page, links in written.items()
        }
        wanted = {title for links in unknown.values() for title in links}
        while len(wanted) > MAX_TITLES and (more := next(resolving, None)) is not None:
            known |= (found := articles_in(api, [more]))
            wanted -= found.keys()
        known |= articles_of(api, sorted(wanted))
        yield _resolved(unknown, known)


def incoming(api: Api, articles: list[str]) -> Iterator[Found]:
    """Pages that link through a redirect are listed under the redirect, so ask about those too."""
    known, leads_to = api.known, {article: article for article in articles}
    asking, parameters = articles, _SOURCES_AND_REDIRECTS | api.of_articles("lh")
    is_outside = api.site.in_other_namespace
    while asking:
        redirects: dict[str, str] = {}
        for batch in title_batches(asking):
            for part in api.query(titles="|".join(batch), **parameters):
                for title, aliases in titles_under("redirects", part).items():
                    redirects |= {
                        alias: leads_to[title] for alias in aliases if alias not in leads_to
                    }
                found: Found = {}
                for title, sources in titles_under("linkshere", part).items():
                    if not is_outside(title):
                        found.setdefault(leads_to[title], []).extend(sources)
                    known |= {source: source for source in sources}
                known |= {alias: end for alias, end in redirects.items() if not is_outside(alias)}
                yield found
        leads_to |= redirects
        asking = list(redirects)
    all_aliases = {
        article: [t for t, end in leads_to.items() if end == article != t and not is_outside(t)]
        for article in articles
    }
    api.cache.put("aliases", all_aliases)


def between(api: Api, tails: list[str], heads: list[str]) -> Iterator[Found]:
    """Test for particular links, however many others the tails have. Redirects are tried last."""
    yield from _test(api, tails, {head: head for head in heads})
    aliases = aliases_of(api, heads)
    yield from _test(api, tails, {alias: head for head in heads for alias in aliases[head]})


def _test(api: Api, tails: list[str], leads_to: Articles) -> Iterator[Found]:
    for targets in title_batches(list(leads_to)):
        for batch in title_batches(tails):
            for part in api.query(
                titles="|".join(batch), prop="links", pltitles="|".join(targets), pllimit="max"
            ):
                yield _resolved(titles_under("links", part), leads_to)


def linked_titles(api: Api, article: str) -> Articles:
    """Return where the titles that an article links to lead."""
    if not (stored := api.cache.get("linked", [article])):
        parts = api.query(titles=article, **_RESOLVED_LINKS, **api.of_articles("gpl"))
        api.cache.put("linked", stored := {article: articles_in(api, parts)})
    return stored[article]


def _resolved(written: Found, known: Articles) -> Found:
    return {
        page: [article for title in links if (article := known.get(title))]
        for page, links in written.items()
    }
