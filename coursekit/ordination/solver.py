"""The linear algebra under PCA and CA, and the rule that points each axis one way."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import linalg
from scipy.sparse.linalg import LinearOperator, aslinearoperator, eigsh

from coursekit.tables import one_thread

TIE = 1e-9  # values this close, relative to their size, differ only by rounding
SMALL = 150  # up to this many axes, finding them all is as quick as searching for a few
MOST_TIED = 10


class Axes(NamedTuple):
    """Eigenvalues from the largest down, and their unit eigenvectors as columns."""

    eigenvalues: np.ndarray
    vectors: np.ndarray


def by_cross_product(matrix: np.ndarray | LinearOperator, wanted: int | None = None) -> Axes:
    """The axes of matrix.T @ matrix, from whichever cross-product is the smaller.

    Fast, and exact enough for CA, whose eigenvalues lie between 0 and 1. If only a few axes are
    wanted, the rest may be missing.
    """
    tall = matrix.shape[0] >= matrix.shape[1]
    is_tight = min(matrix.shape) > max(1000, max(matrix.shape) / 4)
    eigenvalues, vectors = _eigen(
        matrix.T @ matrix if tall else matrix @ matrix.T, wanted, is_tight
    )
    real = np.count_nonzero(eigenvalues > max(1e-13 * eigenvalues[0], 1e-26))
    eigenvalues, vectors = eigenvalues[:real], vectors[:, :real]
    if not tall:
        vectors = (np.ascontiguousarray(vectors.T) @ matrix).T
        vectors /= np.sqrt(eigenvalues)
    return Axes(eigenvalues, vectors)


def _eigen(square: np.ndarray | LinearOperator, wanted: int | None, is_tight: bool) -> Axes:
    size = square.shape[0]
    if wanted and size > max(SMALL, 10 * wanted):
        return _leading(aslinearoperator(square), wanted)
    if isinstance(square, LinearOperator):
        square = np.array([square @ unit for unit in np.eye(size)])
    # NumPy's solver is quicker, but for a large, squarish table it would need four more copies.
    eigenvalues, vectors = (
        linalg.eigh(square.T, overwrite_a=True) if is_tight else np.linalg.eigh(square)
    )
    return Axes(eigenvalues[::-1], vectors[:, ::-1])


@one_thread()
def _leading(square: LinearOperator, wanted: int) -> Axes:
    """The first few axes by Lanczos's method, which only ever multiplies by the matrix."""
    starts = np.random.default_rng(0).normal(size=(MOST_TIED + 1, square.shape[0]))
    if np.linalg.norm(square @ starts[0]) < 1e-26:
        return Axes(np.zeros(1), starts[:1].T)
    eigenvalues, vectors = eigsh(square, wanted, which="LA", v0=starts[0], tol=1e-13)
    # One search can miss an axis that ties with another, so look again in what is left.
    for start in starts[1:]:
        last = np.sort(eigenvalues)[-wanted]
        rest = square - aslinearoperator(vectors * eigenvalues) @ aslinearoperator(vectors.T)
        if last < 1e-13 * eigenvalues.max():
            break
        rough, start = eigsh(rest, 1, which="LA", v0=start, ncv=10, tol=1e-2)
        if rough[0] < 0.95 * last:
            break
        value, vector = eigsh(rest, 1, which="LA", v0=start, tol=1e-13)
        if value[0] < last * (1 - TIE):
            break
        eigenvalues, vectors = np.append(eigenvalues, value), np.hstack([vectors, vector])
    order = np.argsort(-eigenvalues)
    return Axes(eigenvalues[order], vectors[:, order])


def by_svd(matrix: np.ndarray) -> Axes:
    """The same axes without squaring, for variables whose units may differ a millionfold."""
    _, singular, vectors = np.linalg.svd(matrix, full_matrices=False)
    real = singular > 1e-13 * singular[0]
    return Axes(singular[real] ** 2, vectors[real].T)


def oriented(axes: Axes, labels: pd.Index) -> Axes:
    """Point each axis towards the column that contributes most to it, changing it in place.

    If columns tie, the first label in alphabetical order wins. If eigenvalues tie, any rotation
    of their axes is as good as another, and the same rule picks one.
    """
    eigenvalues, vectors = axes
    if not len(eigenvalues):
        return axes

    def leader(shares: np.ndarray) -> int:
        tied = np.flatnonzero(shares >= shares.max() * (1 - TIE)).tolist()
        return tied[0] if len(tied) == 1 else min(tied, key=lambda column: str(labels[column]))

    drops = np.flatnonzero(eigenvalues[1:] < eigenvalues[:-1] * (1 - TIE)) + 1
    for first, end in pairwise([0, *drops, len(eigenvalues)]):
        if end - first == 1:
            vectors[:, first] *= np.sign(vectors[leader(vectors[:, first] ** 2), first])
            continue
        remaining = vectors[:, first:end].copy()
        for axis in range(first, end):
            direction = remaining[leader((remaining**2).sum(axis=1))]
            direction = direction / np.linalg.norm(direction)
            vectors[:, axis] = remaining @ direction
            remaining -= np.outer(vectors[:, axis], direction)
    return axes
