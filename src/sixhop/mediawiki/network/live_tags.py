"""The categories of a live wiki. They are named here without their prefix."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sixhop.base.typedefs import Json
from sixhop.mediawiki.network.api import Api
from sixhop.mediawiki.network.live_titles import cached_batches, closest
from sixhop.mediawiki.site_names import CATEGORY_NAMESPACE

PREFIX = "Category:"  # It works in every language.
MEMBERS_PER_REQUEST = LISTED_PER_REQUEST = 500
MOST_REQUESTS_TO_LIST = 30


class Category(NamedTuple):
    name: str
    pages: int
    subcategories: int
    hidden: bool


def categories_of(api: Api, titles: Sequence[str]) -> dict[str, dict[str, bool]]:
    """Return the categories that each page is in, and whether each of those is hidden."""

    def fetch(batch: list[str]) -> dict[str, dict[str, bool]]:
        found: dict[str, dict[str, bool]] = {title: {} for title in batch}
        asked = {"prop": "categories", "clprop": "hidden", "cllimit": "max"}
        for part in api.query(titles="|".join(batch), **asked):
            given_as = {step["to"]: step["from"] for step in part.get("normalized", ())}
            for page in part.get("pages", ()):
                found.setdefault(given_as.get(page["title"], page["title"]), {}).update(
                    (_name(item), bool(item.get("hidden"))) for item in page.get("categories", ())
                )
        return found

    return cached_batches(api, "categories", titles, fetch)


def spellings(api: Api, typed: str) -> list[Category]:
    """Return the categories that have this name in any case."""
    if not (name := _normal_form(api, typed)):
        return []
    if not (stored := api.cache.get("spellings", [name])):
        api.cache.put("spellings", stored := {name: [*_list_spellings(api, name)]})
    return [Category(*fields) for fields in stored[name]]


def _list_spellings(api: Api, name: str) -> Iterator[Category]:
    """A wiki sorts its categories by their bytes. Skip to each place where a spelling could be."""
    cases = ({letter, letter.lower(), letter.upper()} for letter in name.replace(" ", "_"))
    letters = [sorted(case for case in each if len(case) == 1) for each in cases]
    letters[0] = sorted({_normal_form(api, first + name[1:])[:1] or first for first in letters[0]})
    start = _spelling_after("", letters)
    while start:
        found = _listed(api, acfrom=start, aclimit=str(LISTED_PER_REQUEST))
        yield from (each for each in found if each.name.casefold() == name.casefold())
        if len(found) < LISTED_PER_REQUEST:
            return
        start = _spelling_after(found[-1].name.replace(" ", "_"), letters)


def _spelling_after(text: str, letters: list[list[str]]) -> str | None:
    """Return the first word after `text` that takes each of its letters from these.

    >>> [_spelling_after(text, [["A", "a"], ["B", "b"]]) for text in ("", "AB", "Ac", "ab")]
    ['AB', 'Ab', 'aB', None]
    """
    found = None
    for at, choices in enumerate(letters):
        if later := [letter for letter in choices if letter > text[at : at + 1]]:
            found = text[:at] + later[0] + "".join(rest[0] for rest in letters[at + 1 :])
        if text[at : at + 1] not in choices:
            break
    return found


def _listed(api: Api, **asked: str) -> list[Category]:
    part = next(api.query(list="allcategories", acprop="size|hidden", **asked))
    return [
        Category(item["category"], item["pages"], item["subcats"], bool(item.get("hidden")))
        for item in part.get("allcategories", ())
    ]


def starting_with(api: Api, prefix: str) -> list[Category]:
    """Return the first 500 by name, without the hidden ones, the largest first."""
    if not (start := _normal_form(api, prefix)) and prefix.strip():
        return []
    found = _listed(api, acprefix=start, acmin="1", aclimit="max")
    return sorted((each for each in found if not each.hidden), key=lambda each: -each.pages)


def similar(api: Api, text: str) -> list[str]:
    """Return what an unknown name may have been meant for. Only some wikis' search forgives."""
    if not (name := _normal_form(api, text)):
        return []
    searched = api.query(list="prefixsearch", pssearch=name, psnamespace=str(CATEGORY_NAMESPACE))
    options = {*map(_name, next(searched).get("prefixsearch", ()))}
    options |= {each.name for each in starting_with(api, name[: len(name) // 3 + 1])}
    return closest(name, options)


def members(api: Api, categories: Sequence[Category], depth: int) -> list[str] | None:
    """Return the articles in the categories or their subcategories, or None if they are many."""
    key = "|".join([str(depth), *sorted(each.name for each in categories)])
    if not (stored := api.cache.get("members", [key])):
        api.cache.put("members", stored := {key: _list_members(api, categories, depth)})
    return stored[key]


def in_any(api: Api, categories: Sequence[Category], depth: int, titles: list[str]) -> set[str]:
    """Tell the same as `members` of a few articles, by going up from them."""
    wanted = {each.name for each in categories}
    level = {title: {*names} for title, names in categories_of(api, titles).items()}
    reached = {title: {*level[title]} for title in titles}
    for _ in range(depth):
        undecided = [title for title in titles if wanted.isdisjoint(reached[title])]
        asking = sorted({PREFIX + name for title in undecided for name in level[title]})
        if not asking:
            break
        parents = categories_of(api, asking)
        for title in undecided:
            level[title] = {up for name in level[title] for up in parents[PREFIX + name]}
            level[title] -= reached[title]
            reached[title] |= level[title]
    return {title for title in titles if not wanted.isdisjoint(reached[title])}


def _list_members(api: Api, categories: Sequence[Category], depth: int) -> list[str] | None:
    level, seen, articles, requests = categories, {*categories}, list[str](), 0
    while level:
        level = [each for each in level if each.pages or (depth and each.subcategories)]
        requests += sum(1 + (c.pages + c.subcategories) // MEMBERS_PER_REQUEST for c in level)
        if requests > MOST_REQUESTS_TO_LIST:
            return None
        spaces = [*api.namespaces, CATEGORY_NAMESPACE] if depth else api.namespaces
        pages = [
            page
            for each in level
            for part in api.query(
                generator="categorymembers",
                gcmtitle=PREFIX + each.name,
                gcmnamespace="|".join(map(str, spaces)),
                gcmlimit="max",
                prop="categoryinfo",
            )
            for page in part.get("pages", ())
        ]
        articles += (page["title"] for page in pages if page["ns"] != CATEGORY_NAMESPACE)
        level = sorted({_category(page) for page in pages if "categoryinfo" in page} - seen)
        seen.update(level)
        depth -= 1
    return articles


def _normal_form(api: Api, text: str) -> str:
    """A category may be written with its namespace, and as in a URL. An illegal name gives ""."""
    title = api.site.typed_title(text)
    return api.site.category_name(title if api.site.is_category(title) else PREFIX + title) or ""


def _category(page: Json) -> Category:
    info = page.get("categoryinfo", {})
    return Category(
        _name(page), info.get("pages", 0), info.get("subcats", 0), bool(info.get("hidden"))
    )


def _name(page: Json) -> str:
    return str(page["title"]).partition(":")[2]
