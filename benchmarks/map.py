"""How well and how fast the map keeps articles on one subject together."""

import os
import re
import shutil
import tarfile
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import click
import numpy as np
from scipy.spatial import KDTree
from threadpoolctl import threadpool_limits

from benchmarks.generate.words import VOCABULARY_SIZE, vocabulary, zipf_ranks
from benchmarks.measure import SIXHOP, report, run, seconds
from sixhop import Graph
from sixhop.atlas import features, layouts, vectors
from sixhop.atlas.stored import open_map
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.store.builder import Builder
from sixhop.store.columns import texts as stored_texts
from sixhop.store.origin import Origin

Subjects = dict[str, set[str]]
NEAREST = 10
BANNER = re.compile(rb"2007 Schools Wikipedia Selection\. Related subjects:.*?\n\s*\n", re.DOTALL)
CATEGORY = re.compile(r'title="Category:([^"]+)"')
UPKEEP = re.compile("(?i)stub|pages|articles|cleanup|basic english|disambiguation")
HEADING = re.compile(r'<h1 class="firstHeading">(.*?)</h1>')
TOPICS, TOPICS_PER_FIELD, TOPIC_WORDS = 400, 20, 300
WORDS, LINKS, BATCH = 300, 20, 10_000
SEEDS = range(3)
# The best of 17 settings tried on both wikis. Its defaults are slower, and score lower.
TUNED_UMAP = {
    "compatibility_layout": False,
    "n_neighbors": 10,
    "min_dist": 0,
    "repulsion_strength": 4,
}
FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND", "--enable-unsafe-swiftshader"]
SEARCH_AND_PICK = """async () => {
  const { map, scene, overlay, source, state } = viewer, last = map.size - 1;
  const now = () => performance.now();
  const ms = (work, start = now()) => (work(), now() - start);
  const { finder } = source;
  const search_ms = ms(() => finder.suggest(map.titles[last]));
  const card = finder.suggest(map.titles[last])[0].name;
  await viewer.show({ card, trace: "route", path: [], hide: [] }, new AbortController().signal);
  if (state.card.node !== last) throw new Error("The search chose another page");
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const { x, y } = overlay.spotOf(last);
  if (scene.pick(x, y) !== last) throw new Error("Picking chose another page");
  const arrays = map.arrays.filter(([name]) => !/^(names|labels|link[ST])/.test(name));
  const bytes = arrays.reduce((sum, [, type, size]) => sum + (size * type.match(/\\d+/)) / 8, 0);
  return { search_ms, pick_ms: ms(() => scene.pick(x, y)), bytes_per_point: bytes / map.size };
}"""


def agreement(names: list[str], places: np.ndarray, subjects: Subjects) -> float:
    """The mean share of an article's nearest that have a subject in common with it."""
    known = [number for number, name in enumerate(names) if subjects.get(name)]
    sets = [subjects[names[number]] for number in known]
    nearest = KDTree(places[known]).query(places[known], NEAREST + 1)[1]
    others = ([other for other in row if other != own][:NEAREST] for own, row in enumerate(nearest))
    return np.mean(
        [[bool(own & sets[i]) for i in row] for own, row in zip(sets, others, strict=True)]
    )


def wikispeedia(folder: Path, scratch: Path) -> tuple[Graph, Subjects]:
    """Import the texts without the banner that names their subject."""
    (scratch / "texts").mkdir()
    for name, text in _files(folder / "plaintext_articles.tar.xz"):
        (scratch / "texts" / name).write_bytes(BANNER.sub(b"", text))
    graph = Graph.from_files(folder / "links.tsv", wiki="en", texts=scratch / "texts")
    subjects = defaultdict(set)
    for name, subject in re.findall(
        r"(?m)^(\S+)\tsubject\.(\w+)", (folder / "categories.tsv").read_text()
    ):
        subjects[unquote(name).replace("_", " ")].add(subject)
    return graph, subjects


def categories(archive: Path) -> Subjects:
    """Read the categories of saved pages, without those for stubs and other upkeep."""
    subjects = {}
    for _, content in _files(archive):
        page = content.decode(errors="replace")
        if title := HEADING.search(page):
            names = CATEGORY.findall(page.partition('id="catlinks"')[2])
            subjects[title[1]] = {n for n in names if not UPKEEP.search(n)}
    return subjects


def baseline(graph: Graph) -> np.ndarray:
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.manifold import TSNE
    from sklearn.preprocessing import normalize

    texts = marked.plain(graph.numbered.texts.read(np.arange(len(graph)))).texts.strings()
    weights = TfidfVectorizer(sublinear_tf=True, min_df=2, max_df=0.5).fit_transform(texts)
    topics = normalize(TruncatedSVD(100, random_state=0).fit_transform(weights))
    return TSNE(3, random_state=0).fit_transform(topics)


def generated(size: int) -> tuple[Graph, Subjects]:
    """Make articles whose words and links lean towards one of many topics, in a few fields."""
    rng, words = np.random.default_rng(0), vocabulary(0)
    titles = [f"{words[n % 1000 + 100].title()} {words[n // 1000 + 1100]}" for n in range(size)]
    pieces = Spans.of([*(f"{word} " for word in words), "p", "\n"])
    jargon = rng.integers(1000, VOCABULARY_SIZE, (TOPICS, TOPIC_WORDS))
    with Builder() as builder:
        builder.add_nodes(entries := builder.names.intern(Spans.of(titles)))
        for first in range(0, size, BATCH):
            nodes = np.arange(first, min(first + BATCH, size))
            drawn = zipf_ranks(rng.random((len(nodes), WORDS)), VOCABULARY_SIZE, 2.7)
            topics = _nearby_topics(nodes, WORDS // 3, rng)
            drawn[:, ::3] = jargon[topics, zipf_ranks(rng.random(topics.shape), TOPIC_WORDS, 1.0)]
            drawn[:, 0], drawn[:, -1] = VOCABULARY_SIZE, VOCABULARY_SIZE + 1
            builder.add_texts(entries[nodes], stored_texts.pack(_joined(pieces, drawn)))
            ranks = zipf_ranks(rng.random((len(nodes), LINKS)), max(size // TOPICS, 1), 2.7)
            targets = (ranks * TOPICS + _nearby_topics(nodes, LINKS, rng)) % size
            targets[:, 0] = zipf_ranks(rng.random(len(nodes)), size, 2.7)
            builder.add_links("text", entries[nodes].repeat(LINKS), entries[targets.ravel()])
        graph = Graph(builder.finish(Origin("generated articles")))
    return graph, {title: {str(number % TOPICS)} for number, title in enumerate(titles)}


def _nearby_topics(nodes: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Half of the time the node's own topic, and otherwise any in its field."""
    own, shape = (nodes % TOPICS)[:, None], (len(nodes), count)
    in_field = own - own % TOPICS_PER_FIELD + rng.integers(TOPICS_PER_FIELD, size=shape)
    return np.where(rng.random(shape) < 0.5, own, in_field)


def _joined(pieces: Spans, rows: np.ndarray) -> Spans:
    import pyarrow as pa

    offsets = pa.py_buffer(np.append(pieces.starts, pieces.ends[-1]))
    column = pa.LargeStringArray.from_buffers(pieces.size, offsets, pa.py_buffer(pieces.data))
    taken, width = Spans.from_arrow(column.take(rows.ravel())), rows.shape[1]
    return Spans.within(taken.data, taken.starts[::width], taken.ends[width - 1 :: width])


def _files(archive: Path) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(archive, "r|*") as tar:
        for member in tar:
            if member.isfile():
                yield Path(member.name).name, tar.extractfile(member).read()


def _cpu_seconds() -> float:
    return sum(os.times()[:4])


def _measure(what: str, graph: Graph, subjects: Subjects, scratch: Path) -> None:
    """Time the whole command, from a graph that has no stored map to the coordinates."""
    graph.save(file := scratch / f"{what}.hop")
    table, names = scratch / f"{what}.csv", list(graph)
    Graph.open("sample").save(sample := scratch / f"sample for {what}.hop")
    run(*SIXHOP, "map", "-g", sample, "--coordinates", table, "--force")  # Compiles the kernels.
    start = _cpu_seconds()
    measured = run(*SIXHOP, "map", "-g", file, "--coordinates", table, "--force")
    cpu = _cpu_seconds() - start
    drawn = open_map(Graph.open(file)).layouts
    scores = {name: agreement(names, places, subjects) for name, places in drawn.items()}
    report(what, **measured._asdict(), cpu_seconds=cpu, **scores)


def _by_sixhop(topics: np.ndarray, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    neighbours = vectors.neighbours(topics, layouts.NEIGHBOURS, rng)
    return layouts.by_neighbours(neighbours, vectors.principal_components(topics), rng)


def _by_umap(topics: np.ndarray, seed: int, **settings: float) -> np.ndarray:
    from umap import UMAP

    return UMAP(n_components=3, random_state=seed, n_jobs=1, **settings).fit_transform(topics)


def _compare_with_umap(graph: Graph, subjects: Subjects) -> None:
    """Find the neighbours and lay them out, from the same vectors.

    A first run imports, and compiles or loads the kernels. What that adds is reported apart.
    """
    topics = vectors.reduce(features.describe(graph, len(graph)).blocks, np.random.default_rng(0))
    methods: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
        "sixhop": _by_sixhop,
        "umap-learn, tuned, 50 epochs": partial(_by_umap, n_epochs=50, **TUNED_UMAP),
        "umap-learn, tuned, 200 epochs": partial(_by_umap, n_epochs=200, **TUNED_UMAP),
        "umap-learn, defaults": partial(_by_umap, compatibility_layout=True),
    }
    for name, lay_out in methods.items():
        taken, scores = [], []
        for seed in (0, *SEEDS):
            with threadpool_limits(1):  # Idle threads spin, which would count as work.
                start = time.process_time()
                places = lay_out(topics, seed)
                taken.append(time.process_time() - start)
            scores.append(agreement(list(graph), places, subjects))
        cpu, score = np.mean(taken[1:]), np.mean(scores[1:])
        report(f"  {name}", cpu_seconds=cpu, score=score, first_run_adds=taken[0] - cpu)


@click.command("map")
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--tsne", is_flag=True, help="Also run scikit-learn's TF-IDF, SVD and t-SNE.")
@click.option("--umap", is_flag=True, help="Also lay out the same vectors with umap-learn.")
def map_(data: Path, tsne: bool, umap: bool) -> None:
    """Map Wikispeedia and Simple English 2007 from the folder DATA."""
    with tempfile.TemporaryDirectory() as folder:
        graph, subjects = wikispeedia(data / "wikispeedia", scratch := Path(folder))
        _measure("Wikispeedia", graph, subjects, scratch)
        if umap:
            _compare_with_umap(graph, subjects)
        if tsne:
            start, cpu = time.perf_counter(), _cpu_seconds()
            places = baseline(graph)
            taken, cpu = time.perf_counter() - start, _cpu_seconds() - cpu
            score = agreement(list(graph), places, subjects)
            report("scikit-learn", seconds=taken, cpu_seconds=cpu, tsne=score)
        links_alone = Graph.from_files(data / "wikispeedia/links.tsv", wiki="en")
        _measure("Wikispeedia without text", links_alone, subjects, scratch)
        archive = data / "simplewiki-2007/simplewiki-2007-04-html.tar.xz"
        graph, subjects = Graph.from_files(archive), categories(archive)
        _measure("Simple English 2007", graph, subjects, scratch)
        if umap:
            _compare_with_umap(graph, subjects)


@click.command("map-scale")
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--articles", "size", default=1_000_000)
def map_scale(folder: Path, size: int) -> None:
    """Map generated articles, and leave the graph and its map in FOLDER."""
    _measure("generated", *generated(size), folder)


@click.command("map-viewer")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def map_viewer(file: Path) -> None:
    """Load the offline page FILE in headless Chromium, search for its last title, and pick it."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(reduced_motion="reduce")
        page.set_default_timeout(300_000)
        load = seconds(
            lambda: (page.goto(file.resolve().as_uri()), page.wait_for_selector(".ready"))
        )
        figures = page.evaluate(SEARCH_AND_PICK)
    report(file.name, load_seconds=load, **figures)
