"""Links for plain text, in which the best guess at a link is the name of its target."""

import re
from collections.abc import Iterator, Mapping

from sixhop.mediawiki.markup.article import Article, Link

SHORTEST_STEM = 4  # India is named by "Indian", but War is not by "warm".


def mentions(article: Article, names: Mapping[str, str]) -> Iterator[Link]:
    """Yield in order where the text first names each target. `names` maps targets to their names.

    Of two names that start at one place the longer wins. A name that targets share leads to none.

    >>> page = Article("Tea", "pWarm Indian tea came by the Indian Ocean to India.", None)
    >>> names = {"1": "India", "2": "Indian_Ocean", "3": "War", "4": "Tea (drink)", "5": "Tea"}
    >>> [(link.words, link.target) for link in mentions(page, names)]
    [('Indian', '1'), ('Indian Ocean', '2')]
    """
    text = "\n".join(block.text for block in article.blocks).lower().replace("_", " ")
    targets: dict[str, list[str]] = {}
    for target, name in names.items():
        if (words := name.lower().replace("_", " ").partition(" (")[0]) and words in text:
            targets.setdefault(words, []).append(target)
    if not targets:
        return
    named = sorted(targets, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(_with_endings, named))})(?!\w)", re.IGNORECASE)
    for block in article.blocks:
        for found in pattern.finditer(block.text):
            if found.lastindex and len(meant := targets.pop(named[found.lastindex - 1], [])) == 1:
                yield Link(meant[0], *found.span(), block)


def _with_endings(words: str) -> str:
    """The group, which tells what matched, comes last: the search is faster so."""
    either_space = "[ _]".join(map(re.escape, words.split(" ")))
    return either_space + (r"(\w{0,2})" if len(words) >= SHORTEST_STEM else "(s?)")
