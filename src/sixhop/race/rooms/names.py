"""The names that players give themselves."""

import re
import unicodedata

from sixhop.base.errors import InputError

MAX_NAME_LENGTH = 24
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Unicode's default ignorable characters that are not of its category Cf, and symbols without ink.
_BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\ufff0-\ufffc\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)


def checked_name(typed: str) -> str:
    """Drop control characters, and those that would turn the name or the words after it around.

    >>> checked_name(" Ann\\n\\x00 \\u202eLee ")
    'Ann Lee'
    """
    name = " ".join(_CONTROLS.sub(" ", typed).split())
    is_seen = any(unicodedata.category(c) not in ("Mn", "Me", "Co") for c in looks(name))
    if len(name) > MAX_NAME_LENGTH or not is_seen:
        raise InputError(f"A name has 1 to {MAX_NAME_LENGTH} characters that can be seen")
    return name


def looks(name: str) -> str:
    """Names that differ only in case or in what cannot be seen are the same name.

    >>> looks("A\\u200bNN\\u3164") == looks("ann")
    True
    """
    folded = unicodedata.normalize("NFKC", _BLANKS.sub("", name)).casefold()
    return "".join(c for c in folded if unicodedata.category(c) not in ("Cf", "Zs"))
