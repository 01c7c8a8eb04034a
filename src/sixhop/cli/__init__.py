"""The `sixhop` command. Commands import the library only when they run, to keep `--help` quick."""

import atexit
import gc
import io
import os
import signal
import sys
from itertools import chain
from typing import NoReturn

import click

from sixhop.base import progress
from sixhop.base.errors import BudgetError, InputError, OutsideError
from sixhop.base.version import __version__
from sixhop.cli import (
    articles,
    crawls,
    diffs,
    graphs,
    groups,
    maps,
    mcp,
    nodes,
    races,
    searches,
    serving,
    shards,
    statistics,
    subgraphs,
    updates,
)
from sixhop.cli.help import list_commands
from sixhop.cli.progress_display import ProgressDisplay
from sixhop.cli.terminal import BAD_INPUT, INTERRUPTED, OUTSIDE_FAILURE, PIPE_CLOSED, tell
from sixhop.cli.usage import Commands

COLLECT_AFTER = 200_000, 20, 100
BAD_PATHS = (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError)
COMMANDS = {
    "Ask how nodes are connected": (
        *(searches.path, groups.nearest, groups.among),
        *(searches.batch, searches.relate, articles.first_link),
    ),
    "Look at a graph": (
        *(nodes.node, nodes.links, nodes.common, nodes.nodes, nodes.tags),
        *(statistics.stats, maps.map_),
    ),
    "Get a graph": (graphs.get, graphs.import_, crawls.crawl),
    "Change or copy a graph": (
        *(updates.update, diffs.diff, subgraphs.subgraph),
        *(articles.export, shards.shard),
    ),
    "Manage graph files": (graphs.list_, graphs.info, graphs.verify, graphs.remove),
    "Serve and play": (serving.serve, mcp.mcp, races.race),
}


class _Sixhop(Commands):
    def invoke(self, context: click.Context) -> object:
        try:
            return super().invoke(context)
        except BrokenPipeError:  # As under `| head`. Click's status for it would read as "no path".
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return PIPE_CLOSED

    def format_commands(self, _context: click.Context, formatter: click.HelpFormatter) -> None:
        list_commands(COMMANDS, formatter)


@click.group(
    cls=_Sixhop,
    commands=[*chain(*COMMANDS.values())],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Exit status:
    0  The command is done.
    1  There is no path.
    2  The input or the options are wrong.
    3  The network, a server or the disk failed.
  130  The command was interrupted.
  141  The reader of the output has gone.""",
)
@click.version_option(__version__, prog_name="sixhop")
def sixhop() -> None:
    """How is A connected to B? Exact shortest paths on any Wikipedia and any social graph.

    \b
    Examples:
      sixhop path "Chuck Norris" "Computer programming" -g sample
      sixhop path Ann Zoe -g people --strength emails

    A graph has nodes and links. On a wiki the nodes are its articles. Run `sixhop COMMAND --help`
    to see a command's options.
    """


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.set_int_max_str_digits(0)  # A count of paths can have any number of digits.
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwind and clean up, as on Ctrl-C.
    # Imports make many objects and no garbage, and at the end nothing need be collected.
    gc.set_threshold(*COLLECT_AFTER)
    atexit.register(gc.freeze)
    try:
        with progress.reporting(ProgressDisplay()):
            sys.exit(sixhop.main(prog_name="sixhop", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(BAD_INPUT)
    except (click.Abort, KeyboardInterrupt):
        _fail("Interrupted", INTERRUPTED)
    except InputError as error:
        _fail("\n".join([f"Error: {error}", *getattr(error, "__notes__", ())]), BAD_INPUT)
    except BudgetError as error:
        _fail(f"Error: {error}. Raise --max-requests or --max-seconds", OUTSIDE_FAILURE)
    except OutsideError as error:
        _fail(f"Error: {error}", OUTSIDE_FAILURE)
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        status = BAD_INPUT if isinstance(error, BAD_PATHS) else OUTSIDE_FAILURE
        _fail(f"Error: {error.strerror or error}{where}", status)
    except MemoryError:
        _fail("Error: out of memory", OUTSIDE_FAILURE)


def _fail(message: str, status: int) -> NoReturn:
    tell(*message.split("\n"))
    sys.exit(status)
