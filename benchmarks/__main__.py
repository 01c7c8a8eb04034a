import click

from benchmarks.imports import import_
from benchmarks.natural import natural
from benchmarks.search import search
from benchmarks.startup import cold, startup
from benchmarks.whole_graph import histogram, rules, sweep

COMMANDS = [search, import_, startup, cold, rules, natural, sweep, histogram]
click.Group(commands=COMMANDS, help="Run one benchmark.")()
