"""The tools that answer questions. Their docstrings are what the model reads."""

from dataclasses import asdict, replace
from typing import Annotated

from pydantic import Field

from sixhop.base.typedefs import Json
from sixhop.mcp.server import Tool
from sixhop.query.features import Feature
from sixhop.query.rules import Rules
from sixhop.query.searchable import Searchable

MAX_NAME_LENGTH, MAX_NAMES, MAX_PATHS, MAX_NODES = 1000, 200, 100, 1000
Title = Annotated[str, Field(max_length=MAX_NAME_LENGTH, coerce_numbers_to_str=True)]
Titles = Annotated[tuple[Title, ...], Field(max_length=MAX_NAMES)]


class Questions:
    def __init__(self, graph: Searchable, rules: Rules) -> None:
        self._graph, self._rules = graph, rules

    def tools(self) -> list[Tool]:
        """Leave out those that this source could never answer."""
        needing: dict[Feature, Tool] = {Feature.WHY: self.explain, Feature.SUGGEST: self.search}
        offered = [tool for need, tool in needing.items() if need not in self._graph.lacks]
        return [self.path, self.neighbours, self.describe, *offered]

    def path(
        self,
        source: Title,
        target: Title,
        limit: Annotated[int, Field(ge=1, le=MAX_PATHS)] = 1,
        via: Titles = (),
        avoid: Titles = (),
    ) -> Json:
        """Find the shortest paths from source to target: their length, their count, and the first
        `limit` of them. `via` lists required stops, and `avoid` pages to go around."""
        rules = replace(self._rules, avoid=(*self._rules.avoid, *avoid))
        return self._graph.answer(source, target, limit=limit, via=via, rules=rules).to_json()

    def explain(self, path: Annotated[Titles, Field(min_length=2)]) -> Json:
        """For each link of a path, quote the sentence that holds it, with its section and URL."""
        return {"hops": [*map(asdict, self._graph.why(path))]}

    def neighbours(
        self,
        name: Title,
        incoming: bool = False,
        limit: Annotated[int, Field(ge=1, le=MAX_NODES)] = 100,
        offset: Annotated[int, Field(ge=0)] = 0,
    ) -> Json:
        """List the pages that a page links to, or with `incoming` those that link to it."""
        return self._graph.list_within(
            name, incoming=incoming, rules=self._rules, offset=offset, limit=limit
        ).to_json()

    def describe(self, name: Title) -> Json:
        """Give a page's description, its tags and its numbers of links."""
        return self._graph.details(name).to_json()

    def search(self, prefix: Title) -> Json:
        """Find the best-known pages whose title, redirect or label starts with `prefix`."""
        found = self._graph.suggest(prefix)
        return {"suggestions": [{**each, "name": str(each["name"])} for each in found]}
