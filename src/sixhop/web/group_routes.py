"""Questions about more than a pair of pages."""

from typing import Annotated, Self

from fastapi import Query, Request, Response
from pydantic import Field

from sixhop.query.among import MAX_MEMBERS, MIN_MEMBERS, Among
from sixhop.query.features import Feature
from sixhop.query.independent import MAX_INDEPENDENT, IndependentPaths
from sixhop.query.linked import Linked
from sixhop.query.nearest import Nearest
from sixhop.query.searchable import Searchable
from sixhop.web import replies
from sixhop.web.pools import Pool, pools
from sixhop.web.questions import MAX_PAGE_LENGTH, Text, Title, WithRules
from sixhop.web.routing import api_router
from sixhop.web.search_routes import timed
from sixhop.web.shelf import Served, served
from sixhop.web.wording import with_notes_for_the_web

MAX_TAGS = 50
router = api_router("search")


class GroupQuestion(WithRules):
    """Its picture is asked for in the same words."""

    def pool(self, request: Request, chosen: Served) -> Pool:
        raise NotImplementedError

    def answer(self, graph: Searchable, why: bool) -> Linked:
        raise NotImplementedError

    def needing_lists(self, *, any_direction: bool) -> Self:
        """Return the rules whose lists are read. Only costs need both directions merged first."""
        merges = any_direction and bool(self.on_links.measure)
        return self.model_copy(update={"any_direction": merges})


class NearestTagged(GroupQuestion):
    name: Title
    tags: list[Text] = Field(min_length=1, max_length=MAX_TAGS, description="Any of these.")
    incoming: bool = Field(False, description="Find those from which `name` is closest.")
    limit: int = Field(5, ge=1, le=MAX_PAGE_LENGTH, description="How many to list.")

    def pool(self, request: Request, chosen: Served) -> Pool:
        """Like a ban, a tag may be a pattern or misspelt, and then all tags are read."""
        chosen.able_to(Feature.TAGS)
        ruled = self.needing_lists(any_direction=self.on_links.any_direction)
        pool = chosen.pool(request, [self.name], ruled)
        return pools(request).scan if pool is pools(request).search else pool

    def answer(self, graph: Searchable, why: bool) -> Nearest:
        rules = self.rules(graph)
        return graph.nearest(
            self.name, self.tags, limit=self.limit, incoming=self.incoming, rules=rules, why=why
        )


class Independent(GroupQuestion):
    source: Title
    target: Title
    limit: int = Field(3, ge=1, le=MAX_INDEPENDENT, description="The most paths to find.")

    def pool(self, request: Request, chosen: Served) -> Pool:
        return chosen.pool(request, [self.source, self.target], self)

    def answer(self, graph: Searchable, why: bool) -> IndependentPaths:
        return graph.independent_paths(
            self.source, self.target, limit=self.limit, rules=self.rules(graph), why=why
        )


class Group(GroupQuestion):
    names: list[Title] = Field(min_length=MIN_MEMBERS, max_length=MAX_MEMBERS)

    def pool(self, request: Request, chosen: Served) -> Pool:
        return chosen.pool(request, self.names, self.needing_lists(any_direction=True))

    def answer(self, graph: Searchable, why: bool) -> Among:
        return graph.among(self.names, rules=self.rules(graph), why=why)


class WithWhy(GroupQuestion):
    why: bool = Field(False, description="Add the sentence of each link.")


class NearestAsked(WithWhy, NearestTagged): ...


class IndependentAsked(WithWhy, Independent): ...


class GroupAsked(WithWhy, Group): ...


@router.get("/nearest", responses=replies.of(Nearest))
async def nearest(request: Request, ask: Annotated[NearestAsked, Query()]) -> Response:
    """The closest nodes with a tag, as `sixhop nearest --json` prints them."""
    return await _answered(request, ask)


@router.get("/independent", responses=replies.of(IndependentPaths))
async def independent(request: Request, ask: Annotated[IndependentAsked, Query()]) -> Response:
    """Paths that share no node but their ends, as `sixhop path --independent --json` prints."""
    return await _answered(request, ask)


@router.get("/among", responses=replies.of(Among))
async def among(request: Request, ask: Annotated[GroupAsked, Query()]) -> Response:
    """A small tree that joins the nodes, as `sixhop among --json` prints it."""
    return await _answered(request, ask)


async def _answered(request: Request, ask: WithWhy) -> Response:
    chosen = served(request, ask.graph)
    graph = chosen.able_to(Feature.WHY) if ask.why else chosen.searchable
    return await timed(
        ask.pool(request, chosen),
        lambda: with_notes_for_the_web(ask.answer(graph, ask.why).to_json()),
    )
