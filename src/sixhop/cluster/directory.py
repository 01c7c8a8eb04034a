"""Between names and ids. No process holds all names, so every shard is asked about its own."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import nsmallest
from itertools import chain

from rapidfuzz import fuzz

from sixhop import budget
from sixhop.cluster.dispatch import Dispatcher
from sixhop.cluster.manifest import Manifest
from sixhop.cluster.shard import Match
from sixhop.store.folding import fold
from sixhop.store.names import SUGGESTIONS, Name, as_text, unknown_name


class Directory:
    """What one query learns is kept in its meter, so that it never asks twice."""

    def __init__(self, dispatcher: Dispatcher, manifest: Manifest) -> None:
        self._dispatcher, self._origin, self._parts = (
            dispatcher,
            manifest.info.origin,
            manifest.layout.parts,
        )

    def matches(self, texts: Iterable[str]) -> dict[str, list[Match]]:
        """Return the best matches of each text. It means a node if it has just one."""
        found: dict[str, list[Match]] = {text: [] for text in texts}
        for exact in (True, False):
            if open_texts := [text for text, matches in found.items() if not matches]:
                for text, match in chain(*self._dispatcher.ask_all("look_up", open_texts, exact)):
                    found[text].append(match)
        return {
            text: sorted(match for match in matches if match.step == min(matches).step)
            for text, matches in found.items()
        }

    def resolve(self, names: Sequence[Name]) -> list[Match]:
        """Return the node that each name means, or raise UnknownNameError."""
        texts, known = [*map(as_text, names)], budget.current().memo
        for text, matches in self.matches(text for text in texts if text not in known).items():
            if len(matches) != 1:
                options = [match.alias or str(match.name) for match in matches]
                raise unknown_name(self._origin, text, options, self._suggestions)
            known[text] = match = matches[0]
            known[match.id] = match.name, match.label
        return [known[text] for text in texts]

    def describe(self, ids: Sequence[int]) -> list[tuple[Name, str | None]]:
        """Return the name and the label of each node."""
        known, unknown = budget.current().memo, defaultdict(list)
        for id_ in ids:
            if id_ not in known:
                unknown[id_ % self._parts].append(id_)
        if unknown:
            arguments = {number: (own,) for number, own in unknown.items()}
            for described in self._dispatcher.ask("describe", arguments).values():
                known.update(described)
        return [known[id_] for id_ in ids]

    def complete(self, prefix: str, limit: int) -> list[Name]:
        found = chain(*self._dispatcher.ask_all("starting_with", prefix, limit))
        return [name for _, name in nsmallest(limit, found)]

    def _suggestions(self, text: str) -> list[str]:
        found = chain(*self._dispatcher.ask_all("suggest", text))
        return nsmallest(SUGGESTIONS, found, key=lambda name: -fuzz.ratio(fold(text), fold(name)))
