"""Questions about more than a pair of pages."""

from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import Field

from sixhop.base.typedefs import Json
from sixhop.query.among import MAX_MEMBERS, MIN_MEMBERS, Among
from sixhop.query.features import Feature
from sixhop.query.independent import IndependentPaths
from sixhop.query.nearest import Nearest
from sixhop.query.searchable import Searchable
from sixhop.web import replies
from sixhop.web.pools import pools
from sixhop.web.questions import MAX_PAGE_LENGTH, Text, Title, WithRules
from sixhop.web.routing import api_router
from sixhop.web.search_routes import _timed as timed
from sixhop.web.shelf import Served, served

MAX_TAGS, MAX_INDEPENDENT = 50, 20
router = api_router("search")


class WithWhy(WithRules):
    why: bool = Field(False, description="Add the sentence of each link.")

    def able(self, chosen: Served) -> Searchable:
        return chosen.able_to(Feature.WHY) if self.why else chosen.searchable


class NearestTagged(WithWhy):
    name: Title
    tags: list[Text] = Field(min_length=1, max_length=MAX_TAGS, description="Any of these.")
    incoming: bool = Field(False, description="Find those from which `name` is closest.")
    limit: int = Field(5, ge=1, le=MAX_PAGE_LENGTH, description="How many to list.")


class Independent(WithWhy):
    source: Title
    target: Title
    limit: int = Field(3, ge=1, le=MAX_INDEPENDENT, description="The most paths to find.")


class Group(WithWhy):
    names: list[Title] = Field(min_length=MIN_MEMBERS, max_length=MAX_MEMBERS)


@router.get("/nearest", responses=replies.of(Nearest))
async def nearest(request: Request, ask: Annotated[NearestTagged, Query()]) -> Response:
    """The closest nodes with a tag, as `sixhop nearest --json` prints them."""
    chosen = served(request, ask.graph)
    chosen.able_to(Feature.TAGS)
    graph = ask.able(chosen)

    def search() -> Json:
        rules = ask.rules(graph)
        return graph.nearest(
            ask.name, ask.tags, limit=ask.limit, incoming=ask.incoming, rules=rules, why=ask.why
        ).to_json()

    pool = chosen.pool(request, [ask.name], ask)
    # Like a ban, a tag may be a pattern or misspelt, and then all tags are read.
    return await timed(pools(request).scan if pool is pools(request).search else pool, search)


@router.get("/independent", responses=replies.of(IndependentPaths))
async def independent(request: Request, ask: Annotated[Independent, Query()]) -> Response:
    """Paths that share no node but their ends, as `sixhop path --independent --json` prints."""
    graph = ask.able(chosen := served(request, ask.graph))

    def search() -> Json:
        return graph.independent_paths(
            ask.source, ask.target, limit=ask.limit, rules=ask.rules(graph), why=ask.why
        ).to_json()

    return await timed(chosen.pool(request, [ask.source, ask.target], ask), search)


@router.get("/among", responses=replies.of(Among))
async def among(request: Request, ask: Annotated[Group, Query()]) -> Response:
    """A small tree that joins the nodes, as `sixhop among --json` prints it."""
    graph = ask.able(chosen := served(request, ask.graph))

    def search() -> Json:
        return graph.among(ask.names, rules=ask.rules(graph), why=ask.why).to_json()

    return await timed(chosen.pool(request, ask.names, ask), search)
