"""The parameters of requests, with their limits. A name is only ever a name."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from sixhop.query.rules import NO_RULES, Rules
from sixhop.query.searchable import Searchable

USUAL_SUGGESTIONS = 10
MAX_NAME_LENGTH = 1000
MAX_STOPS, MAX_BANS, MAX_HUBS = 10, 200, 100_000
MAX_TAGS, MAX_TAG_DEPTH = 50, 100
MAX_PAGE_LENGTH, MAX_OFFSET = 100, 100_000
MAX_LONGER_OFFSET, MAX_DISTANCE = 1000, 1_000_000
MAX_WIDTH, MAX_SUGGESTIONS, MAX_PAIRS, MAX_ROUTE = 50, 50, 10_000, 200

Text = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
Title = Annotated[Text, Field(examples=["Zebra", "Philosophy"])]
Kind = Literal["lists", "dates", "disambiguation", "main-page"]


class OfGraph(BaseModel):
    # A misspelt rule that was ignored would give a wrong answer.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    graph: Text | None = Field(None, description="Default: the first that is served.")


class OfLinks(OfGraph):
    links: Literal["all", "text"] | None = Field(
        None, description="`text` has no navigation boxes."
    )


class WithRules(OfLinks):
    avoid: list[Title] = Field(
        default_factory=list, max_length=MAX_BANS, description="Pages to ban, by name."
    )
    no: list[Kind] = Field(default_factory=list, max_length=4, description="Kinds of page to ban.")
    hubs: int = Field(0, ge=0, le=MAX_HUBS, description="Ban this many of the most linked pages.")
    avoid_tags: list[Text] = Field(
        default_factory=list, max_length=MAX_TAGS, description="Ban the pages with any."
    )
    only_tags: list[Text] = Field(
        default_factory=list, max_length=MAX_TAGS, description="Ban the pages with none."
    )
    tag_depth: int = Field(0, ge=0, le=MAX_TAG_DEPTH, description="Levels of subcategories.")
    max_distance: int | None = Field(
        None, ge=0, le=MAX_DISTANCE, description="The most links that a path may have."
    )

    @property
    def bans(self) -> bool:
        return bool(self.avoid or self.no or self.hubs or self.avoid_tags or self.only_tags)

    def rules(self, searchable: Searchable) -> Rules:
        if self.model_fields_set.isdisjoint(_RULE_FIELDS):
            return NO_RULES
        avoided = []
        if self.avoid:  # Rules never take the name of a node that exists for a pattern.
            with searchable.question() as backend:
                avoided = sorted({*map(backend.name, backend.resolve(self.avoid))}, key=str)
        return Rules(
            avoid=avoided,
            no=self.no,
            hubs=self.hubs,
            links=self.links,
            max_distance=self.max_distance,
            avoid_tags=self.avoid_tags,
            only_tags=self.only_tags,
            tag_depth=self.tag_depth,
        )


_RULE_FIELDS = WithRules.model_fields.keys() - OfGraph.model_fields.keys()


class WithStops(WithRules):
    via: list[Title] = Field(
        default_factory=list, max_length=MAX_STOPS, description="Required stops, in order."
    )


class Search(WithStops):
    source: Title
    target: Title

    @property
    def stops(self) -> list[str]:
        return [self.source, *self.via, self.target]


class PathPage(Search):
    offset: int = Field(0, ge=0, le=MAX_OFFSET, description="How many paths to skip.")
    limit: int = Field(1, ge=0, le=MAX_PAGE_LENGTH, description="How many to list.")
    why: bool = Field(False, description="Add the sentence of each link.")
    longer: bool = Field(False, description="Go on past the shortest paths to the next-shortest.")

    @model_validator(mode="after")
    def _few_longer_paths(self) -> Self:
        if self.longer and self.offset > MAX_LONGER_OFFSET:  # Each takes several searches.
            raise ValueError(f"With longer, the offset is at most {MAX_LONGER_OFFSET:,}")
        return self


class Picture(Search):
    width: int = Field(12, ge=1, le=MAX_WIDTH, description="The most nodes kept in a layer.")


class Batch(WithStops):
    pairs: list[tuple[Title, Title]] = Field(min_length=1, max_length=MAX_PAIRS)


class Typed(OfGraph):
    name: Title


class OfPage(OfLinks):
    page: Title


class Prefix(OfGraph):
    prefix: str = Field(max_length=MAX_NAME_LENGTH)
    limit: int = Field(USUAL_SUGGESTIONS, ge=1, le=MAX_SUGGESTIONS)


class FirstLink(OfGraph):
    start: Title
    until: Title | None = Field(None, description="Default: the article on philosophy.")


class NewRace(WithRules):
    difficulty: Literal["easy", "medium", "hard"] = "medium"
    distance: int | None = Field(
        None, ge=1, le=MAX_DISTANCE, description="In place of `difficulty`."
    )
    seed: Text | None = Field(None, description="Any text, such as a date. Default: a random one.")


class RaceTurn(WithRules):
    page: Title
    goal: Title


class RaceRoute(WithRules):
    route: list[Title] = Field(min_length=1, max_length=MAX_ROUTE, description="The pages visited.")
    goal: Title | None = Field(None, description="Default: the last of them.")
