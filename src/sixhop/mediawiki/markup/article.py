"""One article, read from its marked text: its blocks, its links and the sentence around each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sixhop.kernels.parse import marks
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.site import Site

# In the order in which a reader would look for a link.
PLACES = {
    marks.PARAGRAPH: "body",
    marks.LIST_ITEM: "body",
    marks.OTHER_BODY: "body",
    marks.HEADING: "body",
    marks.INFOBOX: "infobox",
    marks.TEMPLATE: "template",
    marks.HATNOTE: "hatnote",
    marks.FOOTNOTE: "footnote",
    marks.NAVIGATION: "navigation box",
}
_LINK = re.compile(f"[{marks.OPEN:c}{marks.OPEN_ASIDE:c}](.*?){marks.LABEL:c}(.*?){marks.CLOSE:c}")
MIN_OPENING_LENGTH = 40  # Shorter paragraphs at the top are coordinates and the like.
SMALL_WORDS_OF_SENTENCE, SMALL_WORDS_OF_PROSE = 0.25, 0.6
CAPTION_START, STEM = 30, 4  # The characters by which a caption, and a word, are recognised.
MAX_CONTEXT = 220  # Characters on each side, beyond which a sentence is cut short.
_STOP = re.compile(r"""[.!?…]+(?:["'”’)\]]|\s?»)*\s+(?=\S)|[。！？।؟]+[」』）]*\s*""")
_HATNOTE = re.compile(
    r"This (?:article|page) is about|For .{1,80}, see |Not to be confused|See also"
    r"|.{1,80} For more information,? see "
)
_BRACKETED = re.compile(r"[(（][^()（）]*(?:\([^()]*\)[^()（）]*)*[)）]")
_MAY_OPEN = re.compile(f"(?m)^[{marks.PARAGRAPH:c}{marks.OTHER_BODY:c}{marks.HEADING:c}].*")
_STRUCTURE = re.compile(f"{marks.LABEL:c}|\\n[^{marks.PARAGRAPH:c}]")  # Plain text has none.
_ROW = re.compile(r"(?:\w+:)?(?:\W+\d+s?){4,}|(?:\d+s?\W+){4,}\d+s?")  # Of years.
_DEFINES = re.compile(r" (?:is|are|was|were|refers to) ")
_OPENERS = "\"'“‘«([¿¡ "
# An initial, letters with dots between, or a short form that seldom ends a sentence.
_SHORT_FORM = re.compile(
    r"(?:^|[\s(.\-])(?:[^\W\d]|Mrs?|Ms|Mme|Mlle|MM|Mgr|Dr|Prof|Rev|Rt|Hon|Gen|Col|Lt|Capt|Sgt|Gov|Sen|Ste?|Mt|Ft"
    r"|Jr|Sr|Bros|No|no|Nr|vs|ca|cf|pp|Vol|vol|Op|approx|lit|est|av|apr|env|ex|bzw|geb|sog|им|см)$"
)


class Block(NamedTuple):
    kind: int
    section: str | None
    text: str
    links: list[tuple[int, int]]  # Where the words of each link start and end.
    has_only_asides: bool = False  # It has links, and all are in italics or the like.


@dataclass(frozen=True)
class Link:
    """`target` is the title as it is linked, which may be a redirect."""

    target: str
    start: int
    end: int
    block: Block = field(repr=False)

    @property
    def words(self) -> str:
        return self.block.text[self.start : self.end]

    @property
    def section(self) -> str | None:
        return self.block.section

    @property
    def place(self) -> str:
        """lead, body, infobox, template, hatnote, footnote or navigation box."""
        place = PLACES[self.block.kind]
        return "lead" if place == "body" and self.section is None else place

    @property
    def context(self) -> tuple[str, str]:
        """The parts of the sentence before and after the words."""
        return sentence_around(self.block.text, self.start, self.end, self.block.links)


class Article:
    """The text and the links of one page.

    >>> from sixhop import Graph
    >>> link = Graph.open("sample").article("Zebra").links[0]
    >>> link.place, link.words in link.block.text
    ('lead', True)
    """

    def __init__(self, title: str, marked_text: str, site: Site | None) -> None:
        self.title, self.marked_text, self._site = title, marked_text, site
        self.blocks: list[Block] = []
        self.links: list[Link] = []
        lines = (line for line in marked_text.split("\n") if line and ord(line[0]) in PLACES)
        for block, targets in _blocks(lines):
            self.blocks.append(block)
            for target, (start, end) in zip(targets, block.links, strict=True):
                linked = site and (site.subpage_title(target, title) or site.article_title(target))
                self.links.append(Link(linked or target, start, end, block))

    @property
    def text(self) -> str:
        """The lead and the body as plain text, a block to a line."""
        return self._plain.texts.strings()[0]

    @property
    def counts(self) -> dict[str, int]:
        """The numbers of characters, words, images and links."""
        return {name: int(counts[0]) for name, counts in self._plain.counts().items()}

    @property
    def image(self) -> str | None:
        """The URL of the lead image."""
        return lead_image(self.marked_text, self._site)

    @property
    def categories(self) -> list[str]:
        """The categories that the page shows, without their prefix."""
        names = self._lines(marks.CATEGORY)
        if self._site:  # Wikitext has them as they are spelled.
            names = [self._site.category_name(f"Category:{name}") or name for name in names]
        return list(dict.fromkeys(names))

    @property
    def hidden_categories(self) -> list[str]:
        """The categories for maintenance. Only a rendered page tells them from the others."""
        return self._lines(marks.HIDDEN_CATEGORY)

    @property
    def description(self) -> str | None:
        """The wiki's short description, if it has one."""
        given = [line for line in self._lines(marks.DESCRIPTION) if line.lower() != "none"]
        return given[-1] if given else None

    @property
    def opening(self) -> str:
        """The first sentence about the subject, past any notes on other pages."""
        return opening(self.title, self.marked_text)

    @cached_property
    def _plain(self) -> marked.Plain:
        return marked.plain(Spans.of([self.marked_text]))

    def _lines(self, kind: int) -> list[str]:
        return list(dict.fromkeys(re.findall(f"(?m)^{kind:c}(.+)", self.marked_text)))


def _blocks(lines: Iterable[str]) -> Iterator[tuple[Block, list[str]]]:
    """Yield the block of each line, with the targets of its links."""
    section = None
    for line in lines:
        first, *rest = _LINK.split(line[1:])
        parts, size, bounds = [first], len(first), []
        for words, following in zip(rest[1::3], rest[2::3], strict=True):
            bounds.append((size, size + len(words)))
            parts += words, following
            size += len(words) + len(following)
        kind, text = ord(line[0]), "".join(parts)
        section = text if kind == marks.HEADING else section
        has_only_asides = bool(bounds) and chr(marks.OPEN) not in line
        yield Block(kind, section, text, bounds, has_only_asides), rest[::3]


def opening(title: str, marked_text: str) -> str:
    """Return the first sentence about the subject. Most pages are read no further than that.

    >>> opening("Zebra", "p#copyright\\npZebra\\npA zebra is a striped horse. It grazes.\\n")
    'A zebra is a striped horse.'
    """
    subject, is_plain = title.partition(" (")[0].casefold(), not _STRUCTURE.search(marked_text)
    best, least = "", None
    for block, _ in _blocks(line[0] for line in _MAY_OPEN.finditer(marked_text)):
        if not _is_prose(block, subject):
            continue
        sentence = sentence_around(block.text, 0, 0, block.links)[1]
        is_short = len(block.text) < MIN_OPENING_LENGTH and subject not in block.text.casefold()
        faults = (
            *(_faults_of_plain(block.text, sentence, subject) if is_plain else ()),
            *(is_short, block.section is not None, block.kind != marks.PARAGRAPH),
        )
        if least is None or faults < least:
            best, least = sentence, faults
        if not any(least) or (block.section is not None and not least[0]):
            break
    return best


def _is_prose(block: Block, subject: str) -> bool:
    """Notes on other pages and rows of links are not, even where no template marks them."""
    text = block.text.casefold()
    starts_with_subject = text.startswith((subject, f"the {subject}"))
    has_stop = bool(_STOP.search(f"{text} ."))
    if block.kind != marks.PARAGRAPH:  # Broken markup leaves a lead outside any paragraph.
        is_lead = block.kind == marks.OTHER_BODY and block.section is None
        return is_lead and starts_with_subject and has_stop
    linked = sum(end - start for start, end in block.links)
    is_row = (len(block.links) > 2 and linked > len(text) / 2) or bool(_ROW.fullmatch(text))
    is_label = len(text) < MIN_OPENING_LENGTH and text.endswith(":") and not starts_with_subject
    if text == subject or is_label or (is_row and not has_stop):
        return False
    is_like_hatnote = block.has_only_asides or bool(_HATNOTE.match(block.text))
    return starts_with_subject or not (is_like_hatnote and len(text) < MAX_CONTEXT)


def _faults_of_plain(text: str, sentence: str, subject: str) -> tuple[bool, ...]:
    """In plain text, banners, tables and captions are paragraphs too. Only their shape tells."""
    if not _STOP.search(f"{text} ."):
        return True, True, True
    # An image leaves its caption twice, once as the text that stands in for it.
    is_caption = text[:CAPTION_START] in text[CAPTION_START : 2 * MAX_CONTEXT + CAPTION_START]
    stems = [word[:STEM] for word in re.findall(r"\w+", subject)]
    stems = [stem for stem in stems if len(stem) == STEM] or stems
    is_about_subject = any(stem in sentence.casefold() for stem in stems)
    runs_on = len(text) >= MAX_CONTEXT / 2 and _share_of_small_words(text) >= SMALL_WORDS_OF_PROSE
    is_wordy = _share_of_small_words(sentence) >= SMALL_WORDS_OF_SENTENCE
    if is_wordy and _DEFINES.search(sentence) and (is_about_subject or runs_on):
        return False, False, False
    return is_caption or not (is_wordy and runs_on), False, not is_about_subject


def _share_of_small_words(text: str) -> float:
    """Most words of a table start with a capital or a digit."""
    words = _BRACKETED.sub("", text).split()
    return sum(word[0].isalpha() and not word[0].isupper() for word in words) / max(len(words), 1)


def lead_image(marked_text: str, site: Site | None) -> str | None:
    found = re.search(f"(?m)^{marks.IMAGE:c}(.+)", marked_text)
    if not found or found[1].startswith(("https://", "http://")):
        return found[1] if found else None
    return site.url(f"Special:FilePath/{found[1].rpartition('/')[2]}") if site else None


def sentence_around(
    text: str, start: int, end: int, links: Sequence[tuple[int, int]]
) -> tuple[str, str]:
    """Return the parts of a sentence before and after `text[start:end]`.

    >>> sentence_around("It rained. J. Smith fled to the U.S. Army base. So did I.", 32, 41, [])
    ('J. Smith fled to the ', ' base.')
    """
    offset = max(start - 2 * MAX_CONTEXT, 0)
    window = text[offset : end + 2 * MAX_CONTEXT]
    nearby = [(a - offset, b - offset) for a, b in links if offset < b and a < offset + len(window)]
    cuts = [offset + cut for cut in _sentence_starts(window, nearby)]
    before = text[max((cut for cut in cuts if cut <= start), default=0) : start]
    after = text[end : min((cut for cut in cuts if cut > end), default=len(text))].rstrip()
    if len(before) > MAX_CONTEXT:
        before = "… " + before[-MAX_CONTEXT:].split(" ", 1)[-1]
    if len(after) > MAX_CONTEXT:
        after = after[:MAX_CONTEXT].rsplit(" ", 1)[0] + " …"
    return before, after


def _sentence_starts(text: str, links: Sequence[tuple[int, int]]) -> Iterator[int]:
    """Yield where each sentence after the first begins. None begins in a link or in brackets."""
    unbroken = [*links, *(bracket.span() for bracket in _BRACKETED.finditer(text))]
    for stop in _STOP.finditer(text):
        following = text[stop.end() : stop.end() + 4].lstrip(_OPENERS)[:1]
        before = text[max(stop.start() - 12, 0) : stop.start()]
        if following.islower() or (stop[0].startswith(". ") and _SHORT_FORM.search(before)):
            continue
        if not any(start < stop.end() < end for start, end in unbroken):
            yield stop.end()
