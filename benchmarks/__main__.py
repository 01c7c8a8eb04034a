import click

from benchmarks.imports import import_
from benchmarks.search import search
from benchmarks.startup import cold, startup

click.Group(commands=[search, import_, startup, cold], help="Run one benchmark.")()
