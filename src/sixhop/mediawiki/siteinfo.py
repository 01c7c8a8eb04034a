"""What a wiki says of its namespaces, through its API or in a dump's `siteinfo-namespaces` file."""

import re
from dataclasses import replace

from sixhop.base.typedefs import Json
from sixhop.mediawiki.site import Site
from sixhop.mediawiki.site_names import CATEGORY_NAMESPACE, FILE_NAMESPACE

_OPENING = re.compile(rb'\s*\{.{0,500}"query"\s*:\s*\{.*"namespaces"\s*:\s*\{', re.DOTALL)


def recognises(head: bytes) -> bool:
    """Tell whether a file that starts with these bytes is a saved reply to `meta=siteinfo`."""
    return _OPENING.match(head) is not None


def namespace_names(query: Json) -> dict[int, str]:
    """Return the local name of each namespace but the main one, in either format version."""
    names = {int(key): _name(space) for key, space in query["namespaces"].items()}
    return {number: name for number, name in names.items() if name}


def with_namespaces(site: Site, query: Json) -> Site:
    """Return the wiki with the namespaces that the `query` of a siteinfo reply lists.

    >>> spaces = {"0": {"name": "", "content": True}, "112": {"name": "Quest", "content": True}}
    >>> with_namespaces(Site("wiki"), {"namespaces": spaces}).content_namespaces
    ((112, 'Quest'),)
    """
    names, spaces = namespace_names(query), query["namespaces"]
    # Version 1 writes true as an empty string. Links to files and categories mean something else.
    content = [
        (number, name)
        for number, name in names.items()
        if spaces[str(number)].get("content", False) is not False
        and number not in (FILE_NAMESPACE, CATEGORY_NAMESPACE)
    ]
    return replace(
        site,
        namespaces=(*names.values(), *map(_name, query.get("namespacealiases", ()))),
        file_namespace=names.get(FILE_NAMESPACE, site.file_namespace),
        category_namespace=names.get(CATEGORY_NAMESPACE, site.category_namespace),
        content_namespaces=tuple(content),
    )


def _name(item: Json) -> str:
    return str(item.get("name") or item.get("alias") or item.get("*") or "")
