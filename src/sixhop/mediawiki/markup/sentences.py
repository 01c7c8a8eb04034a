"""Find the sentence around some words."""

import re
from collections.abc import Iterator, Sequence

MAX_CONTEXT = 220  # Characters on each side, beyond which a sentence is cut short.
_STOP = re.compile(r"""[.!?…]+(?:["'”’)\]]|\s?»)*\s+(?=\S)|[。！？।؟]+[」』）]*\s*""")
_OPENERS = "\"'“‘«([¿¡ "
# An initial, letters with dots between, or a short form that seldom ends a sentence.
_SHORT_FORM = re.compile(
    r"(?:^|[\s(.\-])(?:[^\W\d]|Mrs?|Ms|Mme|Mlle|MM|Mgr|Dr|Prof|Rev|Gen|Col|Lt|Capt|Sgt|Gov|Sen|Ste?|Mt|Ft"
    r"|Jr|Sr|Bros|No|no|Nr|vs|ca|cf|pp|Vol|vol|Op|approx|lit|est|av|apr|env|ex|bzw|geb|sog|им|см)$"
)


def _boundaries(text: str, links: Sequence[tuple[int, int]]) -> Iterator[int]:
    """Yield where each sentence after the first begins. None begins inside a link's words."""
    for stop in _STOP.finditer(text):
        following = text[stop.end() : stop.end() + 4].lstrip(_OPENERS)[:1]
        before = text[max(stop.start() - 12, 0) : stop.start()]
        if following.islower() or (stop[0].startswith(". ") and _SHORT_FORM.search(before)):
            continue
        if not any(start < stop.end() < end for start, end in links):
            yield stop.end()


def around(text: str, start: int, end: int, links: Sequence[tuple[int, int]]) -> tuple[str, str]:
    """Return the parts of a sentence before and after `text[start:end]`.

    >>> around("It rained. J. Smith fled to the U.S. Army base. So did I.", 32, 41, [])
    ('J. Smith fled to the ', ' base.')
    """
    offset = max(start - 2 * MAX_CONTEXT, 0)
    window = text[offset : end + 2 * MAX_CONTEXT]
    nearby = [(a - offset, b - offset) for a, b in links if offset < b and a < offset + len(window)]
    cuts = [offset + cut for cut in _boundaries(window, nearby)]
    before = text[max((cut for cut in cuts if cut <= start), default=0) : start]
    after = text[end : min((cut for cut in cuts if cut > end), default=len(text))].rstrip()
    if len(before) > MAX_CONTEXT:
        before = "… " + before[-MAX_CONTEXT:].split(" ", 1)[-1]
    if len(after) > MAX_CONTEXT:
        after = after[:MAX_CONTEXT].rsplit(" ", 1)[0] + " …"
    return before, after
