"""The rules for titles that are the same on every wiki."""

import html
import re
import unicodedata
from urllib.parse import unquote

MAX_TITLE_BYTES = 255

_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_SPACES = re.compile("[ \u00a0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_ENTITY = re.compile(r"&#?\w+;")
_ILLEGAL = re.compile(r"[<>\[\]{}|\x00-\x1f\x7f\ufffd\ud800-\udfff]")
_ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
_DOT_PATH = re.compile(r"(?:^|/)\.\.?(?:/|$)")


def decoded(link_target: str) -> str:
    if "%" in link_target or "&" in link_target:
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), unquote(link_target))
    return link_target


def tidy(text: str) -> str:
    """Normalise accents and spaces, and drop the fragment and a leading colon."""
    text = unicodedata.normalize("NFC", text.partition("#")[0]).replace("_", " ")
    # An import brings millions of titles here, and few have anything for the patterns to find.
    if "  " in text or not text.isprintable():
        text = _SPACES.sub(" ", _DIRECTION_MARKS.sub("", text))
    return text.strip(" ").removeprefix(":").lstrip(" ")


def prefix_of(title: str) -> str | None:
    prefix, colon, _ = title.partition(":")
    return prefix.rstrip().lower() if colon else None


def is_legal(title: str) -> bool:
    return not (
        title[:1] in ("", ":")
        or _ILLEGAL.search(title)
        or "~~~" in title
        or ("%" in title and _ESCAPE.search(title))
        or ("." in title and _DOT_PATH.search(title))
        or len(title.encode()) > MAX_TITLE_BYTES
    )
