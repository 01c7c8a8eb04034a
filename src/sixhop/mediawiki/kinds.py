"""Kinds of page that wikiraces often ban, as regular expressions over titles."""

import re
import tomllib
from functools import cache
from pathlib import Path

from sixhop.base.typedefs import Json
from sixhop.mediawiki.site import Site

LISTS, DATES, DISAMBIGUATION, MAIN_PAGE = KINDS = ("lists", "dates", "disambiguation", "main-page")
_YEAR = r"(?:1\d{3}|20\d\d|[3-9]\d\d)"


@cache
def _languages() -> dict[str, Json]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _rules(site: Site | None) -> Json:
    return _languages().get((site and site.language) or "", {})


def has_pattern(kind: str, site: Site | None) -> bool:
    return kind == MAIN_PAGE or kind in _rules(site)


def main_page(site: Site | None) -> str:
    return (site and site.main_page) or _rules(site).get("main_page", "Main Page")


def pattern(kind: str, site: Site | None) -> str:
    """Return an expression, valid in RE2, that is found in the titles of this kind."""
    rules = _rules(site)
    if kind == MAIN_PAGE:
        return f"^{re.escape(main_page(site))}$"
    either = "|".join(f"(?:{option})" for option in rules[kind])
    either = either.replace("{month}", f"(?:{rules.get('months')})").replace("{year}", _YEAR)
    return f"^(?:{either})" if kind == LISTS else rf"^(?:\d{{1,4}}|{either})$"
