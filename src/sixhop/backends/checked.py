"""A graph file and its live wiki together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from sixhop.backends.file import Engine
from sixhop.backends.file_pages import Reader
from sixhop.backends.link_source import Banned, Corrections
from sixhop.backends.live import LiveSource
from sixhop.backends.local import LocalSource
from sixhop.kernels.search.links import FORWARD
from sixhop.query.rules import Rules
from sixhop.store.graph_file import check_link_set_name
from sixhop.store.names import UNKNOWN


class CheckedSource(LocalSource):
    """A whole graph's links. If it has no text, `links="text"` is checked on the live pages."""

    def __init__(self, engine: Engine, live: LiveSource) -> None:
        super().__init__(engine, None)
        self._has_text = "text" in engine.file.info.link_sets
        self.origin, self._live = replace(engine.origin, note="with its live pages"), live

    def banned(self, rules: Rules) -> Banned | None:
        check_link_set_name(rules.links)
        return super().banned(replace(rules, links=None))

    def correct(self, links: Sequence[tuple[Any, Any]], rules: Rules, known: Corrections) -> None:
        if not (rules.links == "text" and self._has_text):
            self._live.correct(links, Rules(links=rules.links), known)
            return
        names, text = self._engine.names, self._engine.links("text")
        for tail, _ in links:
            known.only[tail] = {
                *map(names.name, text.neighbours(FORWARD, [names.node(tail)]).tolist())
            }


def held_links(engine: Engine, reader: Reader) -> Callable[[str], list[str] | None]:
    """Return a function for the links of the pages that a partial graph holds in full."""
    names = engine.names
    as_rendered = engine.file.has("text.data") and "all" in engine.file.info.link_sets

    def held(title: str) -> list[str] | None:
        if not as_rendered or (node := names.exact_node(title)) == UNKNOWN:
            return None
        targets = [names.exact_node(link.target) for link in reader.article(node).links]
        return None if UNKNOWN in targets else [names.strings[target] for target in targets]

    return held
