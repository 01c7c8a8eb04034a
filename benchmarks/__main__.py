import click

from benchmarks.beside import beside, beside_commands
from benchmarks.cluster import cluster, cluster_memory, cluster_trips
from benchmarks.costs import costs
from benchmarks.doors import doors
from benchmarks.fetch import crawl, get
from benchmarks.game import game
from benchmarks.graphml import graphml
from benchmarks.groups import groups, trees
from benchmarks.imports import import_, import_values
from benchmarks.live import live, relate
from benchmarks.map import map_, map_scale, map_viewer
from benchmarks.natural import natural
from benchmarks.nodes import betweenness, within
from benchmarks.pages import pages
from benchmarks.rooms import rooms
from benchmarks.search import search
from benchmarks.serve import serve
from benchmarks.shapes import shapes
from benchmarks.startup import cold, startup
from benchmarks.update import update, update_drift, update_serve, update_wiki
from benchmarks.whole_graph import histogram, rules, whole

COMMANDS = [
    search,
    beside,
    beside_commands,
    import_,
    import_values,
    graphml,
    get,
    crawl,
    startup,
    cold,
    rules,
    costs,
    groups,
    trees,
    natural,
    whole,
    histogram,
    within,
    betweenness,
    pages,
    live,
    relate,
    map_,
    map_scale,
    map_viewer,
    serve,
    rooms,
    shapes,
    doors,
    game,
    update,
    update_drift,
    update_wiki,
    update_serve,
    cluster,
    cluster_trips,
    cluster_memory,
]
click.Group(commands=COMMANDS, help="Run one benchmark.")()
