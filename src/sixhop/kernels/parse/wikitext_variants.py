"""On a wiki in several scripts, show one choice of `-{zh-hans:联邦州; zh-hant:邦}-`."""

from sixhop.kernels.arrays import Bytes
from sixhop.kernels.jit import step
from sixhop.kernels.parse.cursor import at, byte_set, seek, skip_spaces
from sixhop.kernels.parse.marks import CLOSE, LABEL, OPEN
from sixhop.kernels.parse.wikitext_stream import NONE, Buffer, extend

_DASH, _END_BRACE, _COLON = b"-}:"
_ENDS_RULE = byte_set(b"{}" + bytes([OPEN, LABEL, CLOSE]))
_IS_PIPE, _IS_SEMICOLON = byte_set(b"|"), byte_set(b";")
_ENDS_CODE = ~byte_set(b"abcdefghijklmnopqrstuvwxyzH-")
_SHOWS_NOTHING = byte_set(b"HT-")  # The flags of rules for the rest of the page, or its title.


@step
def one_variant(line: Bytes, brace: int, out: Buffer) -> int:
    """Return where to go on after a brace, or NONE if it is only a character."""
    if line[brace] == _END_BRACE:
        return brace + 2 if at(line, brace + 1) == _DASH else NONE
    if not brace or line[brace - 1] != _DASH or out.data[out.size[0] - 1] != _DASH:
        return NONE
    out.size[0] -= 1
    end = seek(line, brace + 1, _ENDS_RULE)
    if at(line, end) != _END_BRACE:  # It holds links, which must all stay.
        return brace + 1
    rule = line[brace + 1 : end]
    pipe = seek(rule, 0, _IS_PIPE)
    if pipe == len(rule) or not _SHOWS_NOTHING[rule[0]]:
        start = pipe + 1 if pipe < len(rule) else 0
        colon = seek(rule, skip_spaces(rule, start), _ENDS_CODE)
        if at(rule, colon) == _COLON:
            extend(out, rule[colon + 1 : seek(rule, colon, _IS_SEMICOLON)])
        else:
            extend(out, rule[start:])
    return end
