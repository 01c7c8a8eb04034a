"""Wikitext with about as much of each kind of markup as English Wikipedia's.

The links given to `Writer.article` appear in its infobox, captions, prose and lists. Every other
link is red, leaves the main namespace, or stands in a comment, `<ref>` or `<nowiki>`.
"""

import random
from collections.abc import Iterator

import numpy as np

from .words import VOCABULARY_SIZE, vocabulary, zipf_ranks

PROSE_FLATNESS = 1.7
WORDS_PER_DRAW = 1 << 16
PIPED_SHARE = 0.3
LOWER_CASE_SHARE = 0.25
FRAGMENT_SHARE = 0.02
INFOBOX_SHARE = 0.6
INFOBOX_FIELDS = ["name", "image", "caption", "type", "location", "country", "founded", "website"]
# What follows a sentence, and how often. Each {} is a few words.
ASIDES = {
    "": 20,
    "<ref>{{{{cite web |url=https://www.example.org/{number}?p={year}&lang=en |title={} "
    "|website={} |date={year} |access-date=1 May 2024}}}}</ref>": 16,
    '<ref name="r{year}">{{{{cite book |last={} |title={} |publisher=[[{hidden}]] '
    "|year={year} |isbn=978-{number}}}}}</ref>": 4,
    "<ref>{}, ''{}'' ({year}), pp. 12\N{EN DASH}14.</ref>": 4,
    '<ref name="r{year}" />': 6,
    "{{{{sfn|{}|{year}}}}}": 4,
    "{{{{citation needed|date=March {year}}}}}": 2,
    " ({{{{convert|{year}|km|mi|abbr=on}}}})": 3,
    " ''{}''&nbsp;\"{}\"": 5,
    " [[{red}]]": 3,
    "<!-- {} -->": 0.8,
    "<!-- {} [[{hidden}]] -->": 0.2,
    " <nowiki>[[{hidden}]]</nowiki>": 0.05,
    " <math>x^{{{year}}} < y</math>": 0.3,
    " [[wikt:{}]]": 0.2,
}


class Writer:
    def __init__(self, titles: list[str], red_titles: list[str], seed: int) -> None:
        self.titles = titles
        self.red_titles = red_titles
        self.rng = random.Random(seed)
        self.stream = _endless_words(seed)
        self.asides = [aside for aside, weight in ASIDES.items() for _ in range(round(20 * weight))]

    def words(self, fewest: int, most: int) -> str:
        return " ".join([next(self.stream) for _ in range(self.rng.randint(fewest, most))])

    def article(self, title: str, targets: list[str]) -> str:
        rng = self.rng
        links = [self._link(target) for target in targets]
        parts = [f"{{{{Short description|{self.words(2, 5)}}}}}"]
        if rng.random() < INFOBOX_SHARE:
            parts.append(self._infobox(_take(links, rng.randint(1, 6))))
        parts.append(f"'''{title}''' {self.words(5, 15)}. {self._paragraph(_take(links, 4))}")
        while links:
            parts.append(self._block(links))
        parts.append(f"\n== References ==\n{{{{Reflist}}}}\n\n{{{{{self.words(1, 3)}}}}}\n")
        parts += [f"[[Category:{rng.choice(self.red_titles)}]]" for _ in range(rng.randint(1, 6))]
        return "\n".join(parts)

    def _block(self, links: list[str]) -> str:
        """Return a paragraph, picture, list or table that uses up some of `links`."""
        rng = self.rng
        kind = rng.random()
        if kind < 0.15:
            caption = " ".join([self.words(2, 8), *_take(links, 1)])
            return f"[[File:{rng.choice(self.red_titles)}.jpg|thumb|{caption}]]"
        if kind < 0.22:
            return "\n".join(f"* {link} {self.words(0, 6)}" for link in _take(links, 6))
        if kind < 0.25:
            rows = [f"|-\n| {link} || {self.words(1, 4)}" for link in _take(links, 8)]
            return "\n".join(['{| class="wikitable"', *rows, "|}"])
        heading = f"\n== {self.words(1, 3).capitalize()} ==" if kind < 0.6 else ""
        return f"{heading}\n{self._paragraph(_take(links, rng.randint(1, 6)))}"

    def _infobox(self, links: list[str]) -> str:
        values = links + [self.words(0, 3) for _ in INFOBOX_FIELDS[len(links) :]]
        self.rng.shuffle(values)
        rows = [f"| {key:<9}= {value}" for key, value in zip(INFOBOX_FIELDS, values, strict=True)]
        return "\n".join([f"{{{{Infobox {self.words(1, 1)}", *rows, "}}"])

    def _paragraph(self, links: list[str]) -> str:
        return " ".join(self._sentence(link) for link in links)

    def _sentence(self, link: str) -> str:
        rng = self.rng
        aside = rng.choice(self.asides)
        aside = aside and aside.format(
            self.words(1, 6),
            self.words(1, 4),
            number=rng.getrandbits(32),
            year=rng.randint(1900, 2026),
            hidden=rng.choice(self.titles),
            red=rng.choice(self.red_titles),
        )
        return f"{self.words(2, 14).capitalize()} {link} {self.words(1, 12)}.{aside}"

    def _link(self, title: str) -> str:
        rng = self.rng
        if rng.random() < LOWER_CASE_SHARE:
            title = title[0].lower() + title[1:]
        if rng.random() < FRAGMENT_SHARE:
            title += f"#{self.words(1, 2).capitalize()}"
        return f"[[{title}|{self.words(1, 3)}]]" if rng.random() < PIPED_SHARE else f"[[{title}]]"


def _take(links: list[str], count: int) -> list[str]:
    return [links.pop() for _ in range(min(count, len(links)))]


def _endless_words(seed: int) -> Iterator[str]:
    words = np.array(vocabulary(seed), object)
    rng = np.random.default_rng(seed)
    while True:
        yield from words[zipf_ranks(rng.random(WORDS_PER_DRAW), VOCABULARY_SIZE, PROSE_FLATNESS)]
