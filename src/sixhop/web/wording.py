"""The library words its messages for the command. Those who ask a server have no command line."""

import re
from typing import Any

from sixhop.base.rule_table import RULES
from sixhop.base.typedefs import Json

_PARAMETERS = {rule.option: rule.name for rule in RULES}
# A user's own text stands in quotes, and stays as it is.
_QUOTED = r"""(?<!\w)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|“[^”]*”)"""
_SENTENCE = re.compile(rf"(?:{_QUOTED}|.)+?(?:\. |$)", re.DOTALL)
_JARGON = re.compile(
    rf"{_QUOTED}|(?P<number>\[(?:Errno|WinError) -?\d+\] )| \((?P<aside>--[a-z-]+)\)"
    r"|(?<![^\s`])`?(?P<option>--[a-z][a-z-]*)`?"
)


def for_the_web(message: str) -> str:
    """Name rules by their parameters, and leave out error numbers and advice on other options.

    >>> for_the_web("It has no such nodes. Take them in with --tag-depth")
    'It has no such nodes. Take them in with `tag_depth`'
    >>> for_the_web("Cannot read '--a': [Errno 111] Connection refused. Give --cache a file")
    "Cannot read '--a': Connection refused"
    """
    cause, *advice = _SENTENCE.findall(message) or [""]
    kept = "".join([cause, *filter(_can_be_followed, advice)])
    return _JARGON.sub(_reworded, kept).removesuffix(". ")


def with_notes_for_the_web(answer: Json) -> Json:
    """Reword the notes of an answer and of its sentences. A link column named `note` stays."""
    waiting: list[Any] = [answer]
    while waiting:
        if isinstance(part := waiting.pop(), list):
            waiting += part
        elif part:
            waiting += part.get("why"), part.get("nodes")
            if part.get("note"):
                part["note"] = for_the_web(part["note"])
    return answer


def _can_be_followed(advice: str) -> bool:
    options = (found["option"] for found in _JARGON.finditer(advice))
    return all(option in _PARAMETERS for option in options if option)


def _reworded(found: re.Match[str]) -> str:
    if found["number"] or found["aside"]:
        return ""
    return f"`{_PARAMETERS[found['option']]}`" if found["option"] in _PARAMETERS else found[0]
