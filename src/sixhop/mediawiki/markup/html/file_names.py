"""The title of a page that does not state one, from the name of its file."""

import re
from collections.abc import Iterator
from hashlib import md5
from itertools import combinations, product
from urllib.parse import unquote

_EXTENSIONS = re.compile(r"\.x?html?(?:\.\w+)?$", re.IGNORECASE)
_CHECKED = re.compile(r"(?P<name>.{1,255})_(?P<checksum>[0-9a-f]{4})")
_REPLACED = '/?"*~\\'
_MOST_REPLACED, _MOST_BLANKS = 2, 16


def title_of_file(path: str) -> str:
    """Undo what MediaWiki's static dumps do to a title, if it was done.

    They write `~` for a colon and `_` for what else a file name cannot hold, and then add a
    checksum of the title, which tells what each `_` was.

    >>> title_of_file("w/h/a/What's_in_salt__f00a.html"), title_of_file("Euro_2004.html.gz")
    ("What's_in_salt?", 'Euro_2004')
    """
    stem = _EXTENSIONS.sub("", path.rpartition("/")[2])
    if checked := _CHECKED.fullmatch(stem):
        for title in _originals(checked["name"].replace("~", ":")):
            digest = md5(title.encode(errors="replace"), usedforsecurity=False).hexdigest()
            if digest.startswith(checked["checksum"]):
                return title
    return unquote(stem.replace("~", ":"))


def _originals(name: str) -> Iterator[str]:
    blanks = [index for index, letter in enumerate(name) if letter == "_"][:_MOST_BLANKS]
    for count in range(_MOST_REPLACED + 1):
        for places, letters in product(
            combinations(blanks, count), product(_REPLACED, repeat=count)
        ):
            title = list(name)
            for place, letter in zip(places, letters, strict=True):
                title[place] = letter
            yield "".join(title)
