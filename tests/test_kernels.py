"""What Numba does not check for us: that cached code is current, and that annotations are true."""

import ast
import gc
import pkgutil
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import UnionType
from typing import TypeVar, get_args, get_origin
from unittest.mock import patch

import numba
import numpy as np
import pytest
from clusters import running
from numba import types
from numba.core.registry import CPUDispatcher
from numba.np.numpy_support import as_dtype
from sql_writer import dump_text

import sixhop
from sixhop import Graph, Rules, ShardedGraph, UnknownNameError, kernels
from sixhop.analysis import betweenness, survey
from sixhop.atlas import levels
from sixhop.kernels import jit
from sixhop.kernels.arrays import Bytes, Int64s, UInt32s
from sixhop.kernels.search.links import Directions, Links
from sixhop.query import whole_graph

KERNELS = Path(jit.__file__).parent
SUBJECTS = sorted(file.parent.name for file in KERNELS.glob("*/__init__.py"))


def imported_files(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base = getattr(node, "module", "")
            for module in [base, *(f"{base}.{alias.name}".strip(".") for alias in node.names)]:
                file = KERNELS.parents[1] / f"{module.replace('.', '/')}.py"
                if file.is_relative_to(KERNELS) and file.exists():
                    yield file


@pytest.mark.parametrize("subject", SUBJECTS)
def test_the_cache_key_covers_every_file_that_a_subject_imports(subject):
    sources = jit.sources(subject)
    imported = {file for text in sources.values() for file in imported_files(text)}
    assert set(sources) == imported | set((KERNELS / subject).glob("*.py"))


def test_a_change_to_a_parser_leaves_the_searches_compiled():
    assert not any(file.parent.name == "parse" for file in jit.sources("search"))


def fits(given, annotation):
    """Whether a Numba type is what an annotation says, down to the dtypes inside tuples."""
    if isinstance(annotation, UnionType):
        return any(fits(given, choice) for choice in get_args(annotation))
    if isinstance(annotation, TypeVar):
        return True
    if isinstance(given, types.Function):
        return get_origin(annotation) is Callable
    if isinstance(given, types.Array):
        return annotation == np.typing.NDArray[as_dtype(given.dtype).type]
    if isinstance(given, types.BaseNamedTuple):
        fields = given.instance_class.__annotations__.values()
        return given.instance_class is annotation and all(map(fits, given, fields))
    if isinstance(given, types.BaseTuple):
        return get_origin(annotation) is tuple and all(map(fits, given, get_args(annotation)))
    scalars = {
        int: types.Integer,
        bool: types.Boolean,
        bytes: types.Bytes,
        np.float32: types.Float,
        float: types.Float,
    }
    return isinstance(given, scalars.get(annotation, ()))


def compiled_functions():
    for found in pkgutil.walk_packages(kernels.__path__, f"{kernels.__name__}."):
        import_module(found.name)
    for value in gc.get_objects():  # Only Numba refers to the compiled form of a step.
        if type(value) is CPUDispatcher and value.__module__.startswith(kernels.__name__):
            yield f"{value.__module__}.{value.__name__}", value


def audit():
    """Return the names of the functions compiled in this process, and their untrue annotations."""
    used, untrue = set(), []
    for name, function in compiled_functions():
        for signature in function.signatures:
            used.add(name)
            annotations = function.py_func.__annotations__.items()
            for given, (parameter, annotation) in zip(signature, annotations, strict=False):
                if not fits(given, annotation):
                    untrue.append(f"{name} is given {given} as {parameter}")
    return used, untrue


def import_every_format(folder):
    tables = {
        "page": (
            "page_id page_namespace page_title page_is_redirect",
            [(1, 0, "A", 0), (2, 0, "B", 0)],
        ),
        "pagelinks": ("pl_from pl_namespace pl_title", [(1, 0, "B")]),
        "redirect": ("rd_from rd_namespace rd_title", []),
    }
    for name, (columns, rows) in tables.items():
        (folder / f"{name}.sql").write_bytes(dump_text(name, columns.split(), rows))
    Graph.from_files(*folder.glob("*.sql"))
    for name, other in ("AB", "BA"):
        body = f'<div class="mw-parser-output"><p><a href="/wiki/{other}">{other}</a></p></div>'
        (folder / f"{name}.html").write_text(f"<html><body>{body}</body></html>")
    Graph.from_files(*folder.glob("*.html"), wiki="en")
    (folder / "a.graphml").write_text(
        '<graphml><graph><edge source="a" target="b"/></graph></graphml>'
    )
    (folder / "a.gml").write_text(
        "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]"
    )
    Graph.from_files(folder / "a.graphml")
    Graph.from_files(folder / "a.gml")
    (folder / "a.net").write_text("*Vertices 2\n*Arcs\n1 2\n")
    Graph.from_files(folder / "a.net")
    return Graph.from_files(Path(sixhop.__file__).parent / "sample" / "sample.xml")


def ask_every_question(graph, source, target):
    graph.path(source, target, rules=Rules(hubs=1))
    graph.answer(source, target, limit=20)
    graph.answer(source, target, limit=500, longer=True)
    graph.within(source, rules=Rules(avoid_tags="Countries"))
    graph.distances([source], [target])
    graph.nearest(source, "Countries")
    graph.independent_paths(source, target)
    graph.complete("c")
    with pytest.raises(UnknownNameError):
        graph.resolve("Phylosophy")
    sixhop.statistics(graph)
    sixhop.roads(graph)
    sixhop.diff(graph, graph.updated([(source, "A new page")], remove_nodes=[target]))
    with patch.object(survey, "ONE_BY_ONE_FROM", 0):
        sixhop.statistics(graph)
    for scatter_below in (0, len(graph)):
        with patch.multiple(whole_graph, MIN_WEIGHT=0, SCATTER_BELOW=scatter_below):
            graph.distances_from(source)
    sixhop.list_nodes(graph, sort="betweenness")
    betweenness._of_pairs(graph.numbered.search(Rules()), np.array([[100, 50], [101, 60]]))
    sixhop.open_map(graph)
    graph.answer(target, "Okapi")
    for size in (1, 0.1):  # Stored with single and with double precision.
        flights = {"source": [1, 2, 1], "target": [2, 3, 3], "size": [size, size, 5]}
        rules = Rules(cost="size", any_direction=True, max_distance=1)
        routes = Graph.from_frame(flights, link_columns="all")
        routes.path(1, 3, rules=rules)
        routes.updated(remove=[(1, 3)])
    levels.tree(graph, len(graph))


def test_every_kernel_is_given_the_types_that_it_declares(tmp_path):
    """So is every step, when its kernel is compiled and not loaded from the cache."""
    ask_every_question(import_every_format(tmp_path), "Earth", "London")
    (tmp_path / "edges.csv").write_text("source,target\nann,bob\nbob,cy\n")
    with running(1) as client:
        sixhop.shard(tmp_path / "edges.csv", tmp_path / "shards", 2, directed=True, client=client)
        ShardedGraph(tmp_path / "shards", client).path("ann", "cy")
        ((used_there, untrue_there),) = client.run(audit).values()
    used, untrue = audit()
    assert untrue + untrue_there == []
    called_from_python = {
        name
        for name, function in compiled_functions()
        if not function.targetoptions.get("no_cpython_wrapper")
    }
    assert called_from_python - used - used_there == set()


def test_a_wrong_dtype_does_not_fit():
    links = Links(np.zeros(1, np.int64), np.zeros(1, np.uint8))
    wrong = links._replace(starts=np.zeros(1, np.int32))
    assert fits(numba.typeof((links, links)), Directions)
    assert not fits(numba.typeof((links, wrong)), Directions)
    assert fits(numba.typeof(links.bits), Int64s | Bytes)
    assert not fits(numba.typeof(links.bits), UInt32s)
