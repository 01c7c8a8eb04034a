"""The tools that answer questions. Their docstrings are what the model reads."""

import inspect
from dataclasses import asdict, replace
from functools import cached_property, partial, wraps
from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field

from sixhop.base.errors import InputError
from sixhop.base.rule_fields import field_of
from sixhop.base.rule_table import (
    AMONG,
    INDEPENDENT,
    MAX_NAME_LENGTH,
    NEIGHBOURHOOD,
    RULES,
    SEARCH,
    Effect,
    Work,
)
from sixhop.base.typedefs import Json
from sixhop.mcp.server import Tool
from sixhop.query.among import MAX_MEMBERS, MIN_MEMBERS
from sixhop.query.features import Feature, require
from sixhop.query.independent import MAX_INDEPENDENT
from sixhop.query.lookups import LinkValues, Suggestions
from sixhop.query.rules import Rules, checked, in_force
from sixhop.query.searchable import Searchable

MAX_NAMES, MAX_PATHS, MAX_NODES = 200, 100, 1000
ONE_LINK = Rules(max_distance=1)
Title = Annotated[str, Field(max_length=MAX_NAME_LENGTH, coerce_numbers_to_str=True)]
Titles = Annotated[tuple[Title, ...], Field(max_length=MAX_NAMES)]


class Questions:
    def __init__(self, graph: Searchable, rules: Rules) -> None:
        self._graph, self._rules = graph, rules
        if rules.only_links or rules.measure:  # No call could mend a misspelt column.
            with graph.question() as backend:
                require(backend, Feature.LINK_COLUMNS)
                backend.row_rules(rules)

    def tools(self) -> list[Tool]:
        """Leave out those that this source could never answer."""
        needing: dict[Feature, Tool] = {
            Feature.WHY: self.explain,
            Feature.SUGGEST: self.search,
            Feature.TAGS: self._ruled(self.nearest, SEARCH),
            Feature.INCOMING: self._ruled(self.among, AMONG),
        }
        offered = [tool for need, tool in needing.items() if need not in self._graph.lacks]
        ruled = self._ruled(self.path, SEARCH), self._ruled(self.neighbours, NEIGHBOURHOOD)
        return [*ruled, self._ruled(self.independent_paths, INDEPENDENT), self.describe, *offered]

    def _ruled(self, tool: Tool, work: Work) -> Tool:
        """In place of a tool's `rules`, give it a parameter for each rule that it obeys."""
        fields = {rule.name: field_of(rule) for rule in RULES if work.obeys(rule)}

        @wraps(tool)
        def call(**arguments: Any) -> Json:
            asked = Rules(**{name: arguments.pop(name) for name in fields if name in arguments})
            return tool(**arguments, rules=checked(self._with(asked, work), work))

        signature = inspect.signature(tool)
        *own, rules = signature.parameters.values()
        own += (
            rules.replace(name=name, annotation=kind, default=default)
            for name, (kind, default) in fields.items()
        )
        vars(call)["__signature__"] = signature.replace(parameters=own)
        call.__doc__ = f"{inspect.getdoc(tool)}{self._link_columns}"
        return call

    @cached_property
    def _link_columns(self) -> str:
        """Tell the model what it can write link rules with."""
        if Feature.LINK_COLUMNS in self._graph.lacks:
            return ""
        columns = "; ".join(map(str, LinkValues.of(self._graph).columns)) or "none, only `rows`"
        return f"\n`how` gives each link's direction and rows. The link columns are: {columns}."

    def _with(self, asked: Rules, work: Work) -> Rules:
        """Add a call's rules to the server's, which it may not change.

        The server's cost or strength is left out of work that measures nothing.
        """
        changes: dict[str, Any] = {
            rule.name: rule.unset
            for rule, _ in in_force(self._rules)
            if rule.effect is Effect.COST and not work.obeys(rule)
        }
        for rule, value in in_force(asked):
            fixed = getattr(self._rules, rule.name)
            # More levels of subcategories would let in pages that the server keeps out.
            is_set = fixed != rule.unset or (rule.qualifies and self._rules.only_tags)
            if not rule.narrows and is_set and fixed != value:
                raise InputError(f"This server has set {rule.name} to {fixed!r}. Leave it out")
            changes[rule.name] = fixed + value if rule.narrows else value
        return replace(self._rules, **changes) if changes else self._rules

    def path(
        self,
        source: Title,
        target: Title,
        limit: Annotated[int, Field(ge=1, le=MAX_PATHS)] = 1,
        via: Titles = (),
        *,
        rules: Rules,
    ) -> Json:
        """Find the shortest paths from source to target: their length, their count, and the first
        `limit` of them. `via` lists required stops, and the other parameters are rules. With
        `cost` or `strength` it lists the `limit` best with their `costs`, and counts none."""
        return self._graph.answer(source, target, limit=limit, via=via, rules=rules).to_json()

    def independent_paths(
        self,
        source: Title,
        target: Title,
        limit: Annotated[int, Field(ge=1, le=MAX_INDEPENDENT)] = 3,
        *,
        rules: Rules,
    ) -> Json:
        """Find up to `limit` short paths that share no page but their ends. If there are fewer,
        `cut` names the pages through which every route runs."""
        return self._graph.independent_paths(source, target, limit=limit, rules=rules).to_json()

    def nearest(
        self,
        name: Title,
        tags: Annotated[Titles, Field(min_length=1)],
        incoming: bool = False,
        limit: Annotated[int, Field(ge=1, le=MAX_PATHS)] = 5,
        *,
        rules: Rules,
    ) -> Json:
        """Find the pages with any of the tags or categories that are closest to a page, each with
        its path. With `incoming`, find those from which it is closest."""
        found = self._graph.nearest(name, tags, limit=limit, incoming=incoming, rules=rules)
        return found.to_json()

    def among(
        self,
        names: Annotated[tuple[Title, ...], Field(min_length=MIN_MEMBERS, max_length=MAX_MEMBERS)],
        *,
        rules: Rules,
    ) -> Json:
        """Find a small tree of links that joins several pages, whichever way the links run. It may
        not be the smallest."""
        return self._graph.among(names, rules=rules).to_json()

    def explain(self, path: Annotated[Titles, Field(min_length=2)]) -> Json:
        """For each link of a path, quote the sentence that holds it, with its section and URL."""
        leads = partial(self._graph.distance, rules=ONE_LINK)
        # A link that was followed against its direction is on the page that it led to.
        links = ((b, a) if not leads(a, b) and leads(b, a) else (a, b) for a, b in pairwise(path))
        return {"hops": [asdict(hop) for link in links for hop in self._graph.why(link)]}

    def neighbours(
        self,
        name: Title,
        incoming: bool = False,
        limit: Annotated[int, Field(ge=1, le=MAX_NODES)] = 100,
        offset: Annotated[int, Field(ge=0)] = 0,
        *,
        rules: Rules,
    ) -> Json:
        """List the pages that a page links to, or with `incoming` those that link to it."""
        return self._graph.list_within(
            name, incoming=incoming, rules=rules, offset=offset, limit=limit
        ).to_json()

    def describe(self, name: Title) -> Json:
        """Give a page's description, its tags and its numbers of links."""
        return self._graph.details(name).to_json()

    def search(self, prefix: Title) -> Json:
        """Find the best-known pages whose title, redirect or label starts with `prefix`."""
        return Suggestions.of(self._graph, prefix).to_json()
