"""Break text into lines without a font at hand.

The reader's fonts are unknown, so widths err on the wide side. They allow for DejaVu Sans, the
widest of the usual fonts, and for Noto in other scripts.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

LINE_HEIGHT = 1.3
MAX_LETTERS = 2000  # Marks have no width, so that alone would not limit a line.
_NOT_SHOWN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_EMS = {
    **dict.fromkeys("iljI.,:;'’! ", 0.34),
    **dict.fromkeys("frt()[]-/|", 0.42),
    **dict.fromkeys("mwMW@%&#+<=>^~æœжмфшщыюљњω", 1.0),
    **dict.fromkeys("ÆŒЖШЩЮЉЊسشصض", 1.25),
    "\ufdfd": 12.0,  # A whole phrase in one character.
}
# Each width holds up to a code point.
_SCRIPTS = (
    (0x0250, 0.65),  # Latin
    (0x0600, 0.72),  # Greek, Cyrillic, Armenian, Hebrew
    (0x0900, 0.75),  # Arabic
    (0x0B80, 1.0),  # The north of India
    (0x0E00, 1.4),  # The south of India, and Sinhala
    (0x1000, 0.8),  # Thai, Lao, Tibetan
    (0x1E00, 1.3),
    (0x2000, 0.65),  # More Latin and Greek
    (0x2300, 1.05),  # Punctuation, arrows and mathematics
    (0x2E80, 1.35),  # Symbols, which may show as emoji
    (0xFB00, 1.05),  # Chinese, Japanese, Korean
    (0x1F000, 2.0),  # Ligatures and ancient scripts
    (0x110000, 1.35),  # Emoji
)
_CAPITAL = 1.25


@dataclass(frozen=True)
class Text:
    """Lines in a font of `size` pixels."""

    lines: list[str]
    size: float

    @property
    def width(self) -> float:
        return max(map(ems, self.lines), default=0) * self.size

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE_HEIGHT


def printable(text: str) -> str:
    """Replace the characters that XML cannot hold, or that would not show."""
    return _NOT_SHOWN.sub("\ufffd", " ".join(text.split()))


def reads_leftward(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def ems(text: str) -> float:
    return sum(map(_ems, text))


@lru_cache(4096)
def _ems(letter: str) -> float:
    if letter in _EMS:
        return _EMS[letter]
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    usual = next(width for end, width in _SCRIPTS if ord(letter) < end)
    return usual * _CAPITAL if letter.isupper() else usual


def wrapped(text: str, size: float, width: float, most_lines: int, longest_word: float) -> Text:
    """Fill lines of `width` pixels. A word may stick out, and is broken only past `longest_word`.

    >>> wrapped("one two three four", 10, 50, 2, 50).lines
    ['one two', 'three…']
    """
    lines: list[str] = []
    for word in _words(printable(text[:MAX_LETTERS]), width / size):
        if lines and ems(f"{lines[-1]} {word}") * size <= width:
            lines[-1] += f" {word}"
        elif ems(word) * size <= longest_word and unicodedata.east_asian_width(word[0]) != "W":
            lines.append(word)
        else:
            lines += _pieces(word, width / size)
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [f"{lines[most_lines - 1]}…"]
    return Text(lines, size)


def _words(text: str, most: float) -> Iterator[str]:
    """What stands between commas stays together if it can."""
    for phrase in filter(None, re.split("(?<=,) ", text)):
        yield from [phrase] if ems(phrase) <= most else phrase.split()


def _pieces(word: str, most: float) -> list[str]:
    """A mark stays with its letter."""
    pieces, used = [""], 0.0
    for letter in word:
        if used and used + _ems(letter) > most and unicodedata.category(letter)[0] not in "MC":
            pieces.append("")
            used = 0
        pieces[-1] += letter
        used += _ems(letter)
    return pieces
