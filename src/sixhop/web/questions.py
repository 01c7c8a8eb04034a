"""The parameters of requests, with their limits. A name is only ever a name."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from sixhop.base.rule_fields import field_of
from sixhop.base.rule_table import LINK_SET, MAX_NAME_LENGTH, RULES, Effect, Takes
from sixhop.query.rules import NO_RULES, Rules
from sixhop.query.searchable import Searchable

USUAL_SUGGESTIONS = 10
MAX_STOPS, MAX_PAGE_LENGTH, MAX_OFFSET, MAX_LONGER_OFFSET = 10, 100, 100_000, 1000
MAX_MEASURED = 100  # Each of the next cheapest paths takes a search for every link.
MAX_MEASURED_LEGS = 500  # In a batch. A cheapest path takes far longer to find than a shortest.
MAX_WIDTH, MAX_SUGGESTIONS, MAX_PAIRS, MAX_ROUTE = 50, 50, 10_000, 200

Text = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
Title = Annotated[Text, Field(examples=["Zebra", "Philosophy"])]


class OfGraph(BaseModel):
    # A misspelt rule that was ignored would give a wrong answer.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    graph: Text | None = Field(None, description="Default: the first that is served.")


class OfLinks(OfGraph):
    links: Literal["all", "text"] | None = Field(None, description=LINK_SET.help)


_FIELDS: dict[str, Any] = {rule.name: field_of(rule) for rule in RULES}
_NAMING = [rule.name for rule in RULES if rule.takes is Takes.NODES]
_BANNING = [rule.name for rule in RULES if rule.effect is Effect.BANS and not rule.qualifies]
_ON_LINKS = {rule.name for rule in RULES if rule.effect in (Effect.LINKS, Effect.COST)}
if TYPE_CHECKING:
    _RuleFields = OfLinks
else:
    _RuleFields = create_model("RuleFields", __base__=OfGraph, **_FIELDS)


class WithRules(_RuleFields):
    @property
    def named(self) -> list[str]:
        """The nodes that the rules name."""
        return [node for name in _NAMING for node in getattr(self, name)]

    @property
    def bans(self) -> bool:
        return any(getattr(self, name) for name in _BANNING)

    @property
    def on_links(self) -> Rules:
        """Only the rules that choose and measure links, which need no look at the graph."""
        given = {name: getattr(self, name) for name in self.model_fields_set & _ON_LINKS}
        return Rules(links=self.links, **given) if any(given.values()) else NO_RULES

    def rules(self, searchable: Searchable) -> Rules:
        given = {name: getattr(self, name) for name in self.model_fields_set if name in _FIELDS}
        if not given:
            return NO_RULES
        for name in filter(given.get, _NAMING):
            # Rules never take the name of a node that exists for a pattern.
            with searchable.question() as backend:
                given[name] = sorted({*map(backend.name, backend.resolve(given[name]))}, key=str)
        return Rules(**given)


class WithStops(WithRules):
    via: list[Title] = Field(
        default_factory=list, max_length=MAX_STOPS, description="Required stops, in order."
    )


class Between(WithStops):
    source: Title
    target: Title

    @property
    def stops(self) -> list[str]:
        return [self.source, *self.via, self.target]


class PathPage(Between):
    offset: int = Field(
        0,
        ge=0,
        le=MAX_OFFSET,
        description="How many paths to skip."
        f" With `cost` or `strength`, this and `limit` add up to at most {MAX_MEASURED}.",
    )
    limit: int = Field(1, ge=0, le=MAX_PAGE_LENGTH, description="How many to list.")
    why: bool = Field(False, description="Add the sentence of each link.")
    longer: bool = Field(False, description="Go on past the shortest paths to the next-shortest.")

    @model_validator(mode="after")
    def _few_longer_paths(self) -> Self:
        if self.longer and self.offset > MAX_LONGER_OFFSET:  # Each takes several searches.
            raise ValueError(f"With longer, the offset is at most {MAX_LONGER_OFFSET:,}")
        if self.offset + self.limit > MAX_MEASURED and self.on_links.measure:
            raise ValueError(f"With a cost or a strength, only the {MAX_MEASURED} best are listed")
        return self


class Layered(Between):
    width: int = Field(12, ge=1, le=MAX_WIDTH, description="The most nodes kept in a layer.")


class PairList(WithStops):
    pairs: list[tuple[Title, Title]] = Field(min_length=1, max_length=MAX_PAIRS)

    @model_validator(mode="after")
    def _few_measured_pairs(self) -> Self:
        most = MAX_MEASURED_LEGS // (len(self.via) + 1)
        if len(self.pairs) > most and self.on_links.measure:
            stops = " and these stops" if self.via else ""
            raise ValueError(f"With a cost or a strength{stops}, give at most {most:,} pairs")
        return self


class NameList(OfGraph):
    names: list[Title] = Field(min_length=1, max_length=MAX_PAIRS)


class OfName(OfGraph):
    name: Title


class OfPage(OfLinks):
    page: Title


class Prefix(OfGraph):
    prefix: str = Field(max_length=MAX_NAME_LENGTH)
    limit: int = Field(USUAL_SUGGESTIONS, ge=1, le=MAX_SUGGESTIONS)


class Until(OfGraph):
    until: Title | None = Field(None, description="Default: the article on philosophy.")


class FirstLink(Until):
    start: Title
