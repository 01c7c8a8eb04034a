"""Read the links and the plain text out of many marked texts at once.

A link may be its article's first link if it stands in prose, upright, outside all parentheses.
Parentheses are counted in the visible words only, so `Mercury (planet)` as a target opens none.
"""

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.parse import marks
from sixhop.kernels.spans import Spans

ARTICLE, START, END, BLOCK, MAY_BE_FIRST = range(5)  # The rows that `find_links` writes.
CHARACTERS, WORDS, IMAGES, LINKS = range(4)  # The rows that `strip_marks` writes.
LEFT, RIGHT, SPACE = b"() "
FULL_WIDTH_LEAD, FULL_WIDTH_PAGE, FULL_WIDTH_LEFT = "（".encode()
# The lead bytes of kana and Chinese characters, which count as a word each.
FIRST_IDEOGRAPH_LEAD, LAST_IDEOGRAPH_LEAD = "あ".encode()[0], "龥".encode()[0]


@step
def _nesting(data: Bytes, position: int, end: int) -> int:
    """Return 1 at an opening parenthesis, -1 at a closing one, and otherwise 0."""
    byte = data[position]
    if byte == FULL_WIDTH_LEAD and position + 2 < end and data[position + 1] == FULL_WIDTH_PAGE:
        last = data[position + 2]
        return int(last == FULL_WIDTH_LEFT) - int(last == FULL_WIDTH_LEFT + 1)
    return int(byte == LEFT) - int(byte == RIGHT)


@step
def _is_prose(block: int) -> bool:
    return block == marks.PARAGRAPH or block == marks.LIST_ITEM


@kernel
def find_links(texts: Spans, links: Int64s) -> int:
    """Fill a column of `links` for each link while there is room, and return how many there are."""
    data, count = texts.data, 0
    for article in range(len(texts.starts)):
        position, end = texts.starts[article], texts.ends[article]
        block, depth = marks.NEWLINE, 0
        while position < end:
            byte = data[position]
            if block == marks.NEWLINE or byte == marks.NEWLINE:
                block, depth = byte, 0
            elif byte == marks.OPEN or byte == marks.OPEN_ASIDE:
                start = position + 1
                while position < end and data[position] != marks.LABEL:
                    position += 1
                if count < links.shape[1]:
                    links[ARTICLE, count], links[BLOCK, count] = article, block
                    links[START, count], links[END, count] = start, position
                    links[MAY_BE_FIRST, count] = (
                        byte == marks.OPEN and not depth and _is_prose(block)
                    )
                count += 1
            elif byte | 1 == RIGHT or byte == FULL_WIDTH_LEAD:
                depth = max(depth + _nesting(data, position, end), 0)
            position += 1
    return count


@kernel
def strip_marks(texts: Spans, plain: Bytes, ends: Int64s, counts: Int64s) -> None:
    """Write each article's lead and body to `plain`, which is as long as all texts together."""
    size = 0
    for article in range(len(texts.starts)):
        block, in_target, previous = marks.NEWLINE, False, marks.NEWLINE
        counts[:, article] = 0
        for byte in texts.data[texts.starts[article] : texts.ends[article]]:
            if block == marks.NEWLINE:
                block = byte
                counts[IMAGES, article] += block == marks.IMAGE
                continue
            if byte <= marks.OPEN_ASIDE:
                in_target = byte == marks.OPEN or byte == marks.OPEN_ASIDE
                counts[LINKS, article] += in_target
            elif not in_target and (_is_prose(block) or block in (marks.HEADING, marks.OTHER_BODY)):
                plain[size] = byte
                size += 1
                is_ideograph = FIRST_IDEOGRAPH_LEAD <= byte <= LAST_IDEOGRAPH_LEAD
                counts[CHARACTERS, article] += byte & 0xC0 != 0x80
                counts[WORDS, article] += is_ideograph or previous <= SPACE < byte
                previous = byte
            if byte == marks.NEWLINE:
                block, in_target = byte, False
        ends[article] = size
