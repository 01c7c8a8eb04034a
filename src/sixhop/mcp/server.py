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


def new_server(
    graph: Searchable, instructions: str, questions: Iterable[Tool], moves: Iterable[Tool]
) -> MCPServer:
    """A tool's name, description and parameters are those of its method."""
    check = file.check_unchanged if (file := file_of(graph)) else lambda: None
    check()
    server = MCPServer(
        "sixhop", instructions=instructions, version=__version__, log_level="WARNING"
    )
    for tools, reads_only in (questions, True), (moves, False):
        hints = ToolAnnotations(read_only_hint=reads_only, destructive_hint=False)
        for tool in tools:
            description = inspect.getdoc(tool)
            server.add_tool(_guarded(tool, check), description=description, annotations=hints)
    return server


def _guarded(tool: Tool, check: Callable[[], None]) -> Tool:
    """Give no answer, and no other error, from a file that has been written into."""

    @wraps(tool)
    def call(**arguments: object) -> Json:
        try:
            check()
            try:
                return tool(**arguments)
            finally:
                check()
        except SixhopError as error:
            # The SDK hides other errors from the model, which could act on "Did you mean ...?".
            raise ToolError(str(error)) from error

    return call
