"""The `sixhop` command. Commands import the library only when they run, to keep `--help` quick."""

import atexit
import gc
import io
import os
import signal
import sys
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
from sixhop.cli.progress_display import ProgressDisplay
from sixhop.cli.terminal import BAD_INPUT, INTERRUPTED, OUTSIDE_FAILURE, PIPE_CLOSED, tell
from sixhop.cli.usage import Commands

COLLECT_AFTER = 200_000, 20, 100
BAD_PATHS = (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError)
COMMANDS = [
    *(articles.first_link, articles.export),
    crawls.crawl,
    diffs.diff,
    *(graphs.import_, graphs.get, graphs.list_, graphs.remove, graphs.info, graphs.verify),
    *(groups.nearest, groups.among),
    maps.map_,
    mcp.mcp,
    *(nodes.links, nodes.common, nodes.node, nodes.nodes, nodes.tags),
    races.race,
    *(searches.path, searches.relate, searches.batch),
    serving.serve,
    shards.shard,
    statistics.stats,
    subgraphs.subgraph,
    updates.update,
]


class _Sixhop(Commands):
    def invoke(self, context: click.Context) -> object:
        try:
            return super().invoke(context)
        except BrokenPipeError:  # As under `| head`. Click's status for it would read as "no path".
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return PIPE_CLOSED


@click.group(
    cls=_Sixhop,
    commands=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="sixhop")
def sixhop() -> None:
    """How is A connected to B? Exact shortest paths on any Wikipedia and any social graph.

    \b
    Example:
      sixhop path "Chuck Norris" "Computer programming" -g sample

    Exit status: 0 done, 1 no path, 2 bad input or usage, 3 the outside world failed,
    130 interrupted, 141 the output's reader has gone.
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
