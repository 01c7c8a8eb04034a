"""Dense vectors: from sparse rows by SVD, and their principal axes, clusters and neighbours."""

from functools import partial

import numpy as np
from scipy import sparse

from sixhop.atlas.features import Matrix
from sixhop.base import progress
from sixhop.base.threads import ordered_map
from sixhop.kernels.analysis import map_layout

DIMENSIONS = 96
SVD_ROUNDS = 3
NEGLIGIBLE = 1e-6  # As a share of the largest eigenvalue.
NOISE = 1e-5  # Parts nodes that have the same features, or none.
CLUSTER_ROUNDS, SAMPLE_PER_CLUSTER = 8, 100
CELL_SIZE, CELLS_PER_POINT = 1000, 6
MAX_CANDIDATES = 4 * CELL_SIZE * CELLS_PER_POINT
BATCH_SCORES = 1 << 21


def reduce(blocks: list[Matrix], rng: np.random.Generator) -> np.ndarray:
    """Return a unit vector for each row, by randomised SVD (Halko, Martinsson and Tropp, 2011).

    Each round is one pass over all the blocks, and keeps only a vector for each column.
    """
    basis = rng.standard_normal((blocks[0].shape[1], DIMENSIONS), np.float32)
    with progress.task("Finding topics", SVD_ROUNDS * len(blocks)) as advance:
        for _ in range(SVD_ROUNDS):
            total = np.zeros_like(basis)
            for product in ordered_map(partial(_gram_product, basis), blocks):
                total += product
                advance(1)
            variances, axes = _axes(total)
            basis = total @ (axes / np.sqrt(np.maximum(variances, NEGLIGIBLE * variances[0])))
    vectors = np.concatenate([*ordered_map(lambda block: block @ basis, blocks)])
    vectors += NOISE * rng.standard_normal(vectors.shape, np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def principal_components(vectors: np.ndarray) -> np.ndarray:
    """Return the three coordinates along which the vectors differ most."""
    centred = vectors - vectors.mean(axis=0, dtype=float).astype(np.float32)
    return centred @ _axes(centred)[1][:, :3]


def cluster_centres(points: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Run k-means on a sample."""
    sample = points[rng.permutation(len(points))[: count * SAMPLE_PER_CLUSTER]]
    centres, rows = sample[:count].copy(), np.arange(len(sample))
    for _ in range(CLUSTER_ROUNDS):
        owners = nearest(sample, centres, 1)[:, 0]
        members = sparse.csr_array((np.ones(len(rows)), (owners, rows)), (len(centres), len(rows)))
        sizes = members.sum(axis=1)
        centres[sizes > 0] = (members @ sample)[sizes > 0] / sizes[sizes > 0, None]
    return centres


def nearest(points: np.ndarray, candidates: np.ndarray, count: int) -> np.ndarray:
    """Return the `count` candidates that lie nearest to each point, the nearest first."""
    found = np.zeros((len(points), min(count, len(candidates))), np.int32)
    # With one more coordinate, a single matrix product ranks the candidates by distance.
    lifted = np.vstack((candidates.T, -0.5 * np.einsum("ij,ij->i", candidates, candidates)))
    rows = BATCH_SCORES // len(candidates) + 1
    for first in range(0, len(points), rows):
        batch, columns = points[first : first + rows], found[first : first + rows]
        scores = np.pad(batch, ((0, 0), (0, 1)), constant_values=1) @ lifted
        map_layout.keep_highest(scores, np.full(columns.shape, -np.inf, np.float32), columns)
    return found


def neighbours(vectors: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Return about the `count` nearest others of each vector. A row may repeat or hold itself.

    A vector is filed under its nearest few cells, and looks only into the very nearest.
    """
    centres = cluster_centres(vectors, -(-len(vectors) // CELL_SIZE), rng)
    parts = np.array_split(vectors, len(centres))
    cells = np.concatenate([*ordered_map(lambda x: nearest(x, centres, CELLS_PER_POINT), parts)])
    residents = _members(cells[:, 0], len(centres))
    filed = _members(cells.T.ravel(), len(centres))  # Residents come first.
    found = np.empty((len(vectors), count), np.int32)

    def search(cell: int) -> int:
        points, candidates = residents[cell], filed[cell][:MAX_CANDIDATES] % len(vectors)
        if len(points):
            ranked = candidates[nearest(vectors[points], vectors[candidates], count + 1)]
            found[points] = ranked[:, np.arange(1, count + 1).clip(max=ranked.shape[1] - 1)]
        return len(points)

    with progress.task("Finding neighbours", len(vectors)) as advance:
        for done in ordered_map(search, range(len(centres))):
            advance(done)
    return found


def _members(owners: np.ndarray, groups: int) -> list[np.ndarray]:
    ends = np.bincount(owners, minlength=groups).cumsum()
    return np.split(np.argsort(owners, kind="stable"), ends[:-1])


def _gram_product(basis: np.ndarray, block: Matrix) -> np.ndarray:
    return block.T @ (block @ basis)


def _axes(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the sums of squares along the principal axes, the largest first, and the axes."""
    variances, axes = np.linalg.eigh((points.T @ points).astype(float))
    return variances[::-1].astype(np.float32), axes[:, ::-1].astype(np.float32)
