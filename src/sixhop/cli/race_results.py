"""The command that takes results out of the rooms file."""

from collections import Counter
from pathlib import Path

import click

from sixhop.base.errors import InputError
from sixhop.cli import terminal
from sixhop.cli.help import command
from sixhop.cli.race_options import rooms_file_option
from sixhop.cli.tables import TableOutput, table_output
from sixhop.cli.usage import only_with


@command()
@click.argument("code", required=False)
@click.option("--routes", is_flag=True, help="Give every round's routes instead of the table.")
@rooms_file_option
@table_output
def results(code: str | None, routes: bool, rooms_file: Path | None, output: TableOutput) -> None:
    """Give the table of the room CODE, or its routes. Without a code, list the rooms.

    The server may be running.

    \b
    Examples:
      sixhop race results K7MP2X -o table.csv
      sixhop race results K7MP2X --routes -o routes.csv
    """
    from sixhop.race.rooms.house import tidied_code
    from sixhop.race.rooms.results import overview
    from sixhop.race.rooms.store import reading, usual_file

    only_with("a room's code", code, "--routes")
    file = rooms_file or usual_file()
    with reading(file) as store:
        if not code:
            if not (records := store.records()):
                raise InputError(f"{file} holds no rooms")
            output.write([overview(records)], Counter({"kept": len(records)}), file, file)
            return
        if not (found := store.results(tidied_code(code))):
            raise InputError(f"{file} has no room {code!r}. Without a code, this lists its rooms")
    if (last := found.record.round) and last.is_open:
        terminal.tell(f"Round {last.number} is left out, as the server has not scored it yet.")
    rows, noun = (found.routes(), "route") if routes else (found.table(), "player")
    tally = Counter({noun + "s" * (len(rows) != 1): len(rows)})
    output.write([rows], tally, f"room {found.record.code} on {found.record.graph}", file)
