"""Numbers as people read them."""

import re
from decimal import Decimal

_PLURAL = re.compile(r"\b([a-z]+?)(ies|(?<![su])s)\b")
# What must agree with the noun, in the phrases that tallies have.
_AFTER_ONE = {
    " of ids": " of an id",
    " of names": " of a name",
    " of pages": " of a page",
    " that are ": " that is ",
    " that disagree ": " that disagrees ",
    " that lead ": " that leads ",
    " that loop or lead ": " that loops or leads ",
}


def counted(count: int, noun: str) -> str:
    return f"{Decimal(count):,.30g} {noun}{'s' * (count != 1)}"


def with_more(shown: list[str], total: int) -> list[str]:
    """End a list that has been cut short with the number of the rest.

    >>> with_more(["a", "b"], 5), with_more(["a"], 1)
    (['a', 'b', '3 more'], ['a'])
    """
    return [*shown, f"{total - len(shown):,} more"] if total > len(shown) else shown


def tally_text(count: int, things: str) -> str:
    """Word one entry of a tally. Its key has a plural, or no noun at all, before any brackets.

    >>> tally_text(1, "repeated links"), tally_text(2, "repeated links"), tally_text(1, "changed")
    ('1 repeated link', '2 repeated links', '1 changed')
    >>> tally_text(1, "second copies of pages"), tally_text(1, "header line (links.csv, line 1)")
    ('1 second copy of a page', '1 header line (links.csv, line 1)')
    >>> tally_text(1, "links that lead to no article")
    '1 link that leads to no article'
    """
    if count != 1:
        return f"{count:,} {things}"
    phrase, bracket, details = things.partition("(")
    phrase = _PLURAL.sub(lambda noun: noun[1] + ("y" if noun[2] == "ies" else ""), phrase, count=1)
    for plural, singular in _AFTER_ONE.items():
        phrase = phrase.replace(plural, singular)
    return f"1 {phrase}{bracket}{details}"


def cost_text(cost: float) -> str:
    """Keep whole numbers whole, and four digits or two decimals of the others.

    >>> [cost_text(cost) for cost in (12_345_678.0, 1234.5678, 0.1 + 0.2, 1 / 300)]
    ['12,345,678', '1,234.57', '0.3', '0.003333']
    """
    return f"{round(cost, 2):,.15g}" if cost >= 100 else f"{cost:.4g}"
