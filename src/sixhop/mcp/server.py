"""Turn methods into the tools of a server."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from sixhop.base.errors import SixhopError
from sixhop.base.typedefs import Json
from sixhop.base.version import __version__
from sixhop.query.searchable import Searchable
from sixhop.sources.files import file_of

Tool = Callable[..., Json]


def new_server(instructions: str, questions: Iterable[Tool], moves: Iterable[Tool]) -> MCPServer:
    """A tool's name, description and parameters are those of its method."""
    server = MCPServer(
        "sixhop", instructions=instructions, version=__version__, log_level="WARNING"
    )
    for tools, reads_only in (questions, True), (moves, False):
        hints = ToolAnnotations(read_only_hint=reads_only, destructive_hint=False)
        for tool in tools:
            server.add_tool(_explaining(tool), description=inspect.getdoc(tool), annotations=hints)
    return server


def checked(graph: Searchable, tools: list[Tool]) -> list[Tool]:
    """Let the tools give no answer, and no other error, from a file that has been written into."""
    if not (file := file_of(graph)):
        return tools
    file.check_unchanged()

    def checking(tool: Tool) -> Tool:
        @wraps(tool)
        def call(**arguments: object) -> Json:
            file.check_unchanged()
            try:
                return tool(**arguments)
            finally:
                file.check_unchanged()

        return call

    return [*map(checking, tools)]


def _explaining(tool: Tool) -> Tool:
    """The SDK hides other errors from the model, which could act on "Did you mean ...?"."""

    @wraps(tool)
    def call(**arguments: object) -> Json:
        try:
            return tool(**arguments)
        except SixhopError as error:
            raise ToolError(str(error)) from error

    return call
