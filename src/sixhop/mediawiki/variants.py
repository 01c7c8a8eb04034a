"""Wikis in several scripts, where a link in one script reaches a title in another."""

import re
from collections.abc import Callable
from functools import cache

from sixhop.base import extras

# MediaWiki converts these, and sixhop does not.
UNCONVERTED = frozenset(("ban", "crh", "iu", "kk", "ku", "mni", "shi", "tg", "tly", "uz", "zgh"))
LANGUAGES = UNCONVERTED | {"gan", "sh", "sr", "wuu", "zh"}

_CHINESE = (
    "t2s",
    "s2tw",
    "s2t",
    "s2hk",
    "tw2sp",
    "s2twp",
)  # OpenCC's conversions, the plainest first.
_SERBIAN = dict(
    zip(
        "абвгдђежзијклљмнњопрстћуфхцчџш",
        [*"abvgdđežzijkl", "lj", *"mn", "nj", *"oprstćufhcč", "dž", "š"],
        strict=True,
    )
)


@cache
def converters(language: str | None) -> list[Callable[[str], str]]:
    """Return functions that write text in each of a language's scripts.

    >>> [convert("Љубав Njiva") for convert in converters("sr")]
    ['Ljubav Njiva', 'Љубав Њива']
    """
    if language in ("zh", "gan", "wuu"):
        opencc = extras.require("opencc", "chinese", "Following links between Chinese scripts")
        return [opencc.OpenCC(conversion).convert for conversion in _CHINESE]
    if language in ("sr", "sh"):
        to_cyrillic = {latin: cyrillic for cyrillic, latin in _SERBIAN.items()}
        return [_replacer(_SERBIAN), _replacer(to_cyrillic)]
    return []


def _replacer(small: dict[str, str]) -> Callable[[str], str]:
    letters = small | {old.capitalize(): new.capitalize() for old, new in small.items()}
    pattern = re.compile("|".join(sorted(letters, key=len, reverse=True)))
    return lambda text: pattern.sub(lambda found: letters[found[0]], text)
