# SPDX-License-Identifier: GPL-2.0-or-later
"""The data sets of quality.py. A generated one is a function of a random generator."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.model_selection import StratifiedKFold

Array = Any
Random = np.random.Generator

# Most forests have 25 trees, to save time. They have both sides' default where the seeds of so few
# differ by about the benchmark's margin, which would make its verdict a matter of luck.
STEADY_TREES = 100


@dataclass
class Labelled:
    """Rows for a forest, label last, as pairs of training and test rows."""

    folds: list[tuple[Array, Array]]
    trees: int = 25


@dataclass
class Points:
    """Rows for K-means and a mixture, which are scored on the rows that they were fitted to."""

    rows: Array
    k: int
    families: Sequence[str] = ("kmeans", "gmm")
    covariance: str = "full"


def real(name: str) -> Path:
    """Raises FileNotFoundError if SEW_DATA_DIR does not hold the file."""
    folder = os.environ.get("SEW_DATA_DIR")
    for path in Path(folder).rglob(name) if folder else ():
        return path
    raise FileNotFoundError(name)


def table(name: str) -> Array:
    return pd.read_csv(real(name), header=None).to_numpy(float)


def first(rows: int, x: Array, y: Array, order: int | None = None, trees: int = 25) -> Labelled:
    """Trains on the first rows, sorted by a column if one is given, and tests on the rest."""
    data = np.column_stack([x, y]).astype(float)
    train = data[:rows] if order is None else data[np.argsort(data[:rows, order], kind="stable")]
    return Labelled([(train, data[rows:])], trees)


def every_fifth(data: Array) -> Labelled:
    return Labelled([(np.delete(data, np.s_[::5], axis=0), data[::5])])


def bundled(load: Callable[..., Any]) -> Labelled:
    """These are so small that every row must be tested, in five folds."""
    x, y = load(return_X_y=True)
    data = np.column_stack([x, y]).astype(float)
    folds = StratifiedKFold(5, shuffle=True, random_state=0).split(x, y)
    return Labelled([(data[train], data[test]) for train, test in folds], STEADY_TREES)


def adult() -> Labelled:
    parts = [pd.read_csv(real(name), skipinitialspace=True) for name in ("adult.data", "adult.test")]
    both = pd.DataFrame(np.vstack(parts)).infer_objects()
    labels = both.pop(14).str.startswith(">")
    codes = both.apply(lambda column: column if column.dtype.kind in "if" else column.astype("category").cat.codes)
    return first(len(parts[0]), codes, labels)


def terrain() -> Points:
    return Points(table("covtype_7class_100000.csv.gz")[:, :10], 7)


def rare_tail(random: Random, rows: int, above: float) -> Labelled:
    x = random.normal(size=rows + 400_000)
    return first(rows, x, x > above)


def rare_band(random: Random) -> Labelled:
    x = random.uniform(size=(400_000, 4))
    return first(100_000, x, abs(x[:, 0] - 0.4) < 0.001)


def rare_classes(random: Random) -> Labelled:
    y = random.choice(5, size=340_000, p=[0.7, 0.28, 0.012, 0.005, 0.003])
    return first(40_000, 2.2 * np.eye(5, 8)[y] * (1 + (y[:, None] > 1)) + random.normal(size=(len(y), 8)), y, order=-1)


def stripes(random: Random) -> Labelled:
    x = random.uniform(size=60_000)
    return first(20_000, x, np.floor(500 * x) % 2)


def day_and_night(random: Random) -> Labelled:
    seconds = 1_700_000_000 + random.integers(60 * 86_400, size=60_000)
    x = np.column_stack([seconds, random.normal(size=len(seconds))])
    return first(20_000, x, seconds % 86_400 < 43_200, order=0, trees=STEADY_TREES)


def checkerboard(random: Random) -> Labelled:
    x = random.uniform(size=(100_000, 2))
    return first(50_000, x, (np.floor(x[:, 0] * 150) + np.floor(x[:, 1] * 2)) % 2, trees=STEADY_TREES)


def heavy_tails(random: Random) -> Labelled:
    x = np.exp(3 * random.normal(size=(80_000, 5))) * (random.uniform(size=(80_000, 5)) < 0.7)
    y = (x[:, 0] > 2000) + 2 * (x[:, 1] * x[:, 2] > 1)
    x[random.integers(len(x), size=20), random.integers(5, size=20)] = 1e30  # a sensor's error code
    return first(30_000, x, y, trees=STEADY_TREES)


def classes_by_threshold(random: Random) -> Labelled:
    x = random.uniform(size=(60_000, 6))
    return first(20_000, x, np.floor(200 * x[:, 0]))


def classes_as_blobs(random: Random) -> Labelled:
    y = random.integers(200, size=60_000)
    return first(20_000, 2.5 * random.normal(size=(200, 6))[y] + random.normal(size=(len(y), 6)), y, order=-1)


def many_categories(random: Random) -> Labelled:
    codes = random.integers([2000, 600, 5], size=(100_000, 3))
    y = random.integers(3, size=2000)[codes[:, 0]]
    return first(50_000, codes, y)


def noisy_categories(random: Random) -> Labelled:
    codes = np.minimum(random.zipf(1.3, size=(100_000, 4)), 1000) - 1
    effects = random.normal(size=(1000, 4))
    y = np.take_along_axis(effects, codes, axis=0).sum(axis=1) + random.logistic(size=len(codes)) > 1
    return first(30_000, codes, y)


def noisy_wide(random: Random) -> Labelled:
    x, y = datasets.make_classification(60_000, 40, n_informative=8, flip_y=0.1, random_state=random.integers(2**31))
    return first(15_000, x, y)


def gappy_prices(random: Random) -> Labelled:
    x = np.round(np.exp(random.normal(4, 1.5, size=(90_000, 3))), 2)
    y = (x[:, 0] > 999.99) + 2 * (x[:, 1] < 2.5)
    x[random.uniform(size=len(x)) < 0.2, 2] = np.nan
    return first(30_000, x, y, order=1)


def equal_rows(random: Random) -> Labelled:
    """Each of the 1,024 different rows has its own chances of the six classes."""
    x = random.integers(4, size=(220_000, 5))
    chances = random.dirichlet(np.ones(6), size=4**5)[x @ 4 ** np.arange(5)]
    return first(20_000, x, (random.uniform(size=(len(x), 1)) > chances.cumsum(axis=1)).sum(axis=1))


def gaps(random: Random, in_training: float, in_test: float) -> Labelled:
    """These shares of the cells are missing at random."""
    x, y = datasets.make_classification(80_000, 10, n_informative=6, n_classes=3, random_state=random.integers(2**31))
    x[random.uniform(size=x.shape) < np.where(np.arange(len(x)) < 20_000, in_training, in_test)[:, None]] = np.nan
    return first(20_000, x, y, trees=25 if in_training else STEADY_TREES)


def telling_gaps(random: Random) -> Labelled:
    """A sensor gives no value above its range."""
    x = random.normal(size=(70_000, 6))
    y = x[:, :4].sum(axis=1) + 0.3 * random.normal(size=len(x)) > 0
    return first(20_000, np.where(x > 0.5, np.nan, x), y)


def bursts(random: Random) -> Labelled:
    burst = random.integers(60, size=80_000)
    milliseconds = random.uniform(0, 400, len(burst))
    x = np.column_stack([600.0 * burst + milliseconds / 1000, random.normal(size=len(burst))])
    return first(30_000, x, milliseconds > 250, trees=STEADY_TREES)


def spirals(random: Random) -> Labelled:
    y, turn = random.integers(7, size=80_000), 3 * np.sqrt(random.uniform(size=80_000))
    angle = 2 * np.pi * (turn + y / 7) + 0.1 * random.normal(size=len(y))
    return first(30_000, np.column_stack([turn * np.cos(angle), turn * np.sin(angle)]), y, order=-1)


def zipf_classes(random: Random) -> Labelled:
    shares = 1 / np.arange(1, 61)
    y = random.choice(60, size=130_000, p=shares / shares.sum())
    x = 1.5 * random.normal(size=(60, 12))[y] + random.standard_t(5, size=(len(y), 12))
    return first(30_000, x.astype(np.float32), y)


def blobs(random: Random, sizes: Sequence[int], centres: Array, spreads: Array = 1.0) -> Array:
    """Normal clusters, one after the other."""
    which = np.repeat(np.arange(len(sizes)), sizes)
    scales = np.broadcast_to(spreads, len(sizes))[which, None]
    return np.asarray(centres, float)[which] + scales * random.normal(size=(len(which), len(centres[0])))


def far_clusters(random: Random, size: int, distance: float) -> Points:
    centres = [[0, 0], [20, 0], [0, 20], [distance, 0], [0, -distance], [-distance, distance]]
    return Points(random.permutation(blobs(random, [100_000] * 3 + [size] * 3, centres)), 6)


def many_far_clusters(random: Random) -> Points:
    centres = np.vstack([8 * random.normal(size=(5, 8)), 300 * random.normal(size=(12, 8))])
    return Points(blobs(random, [40_000] * 5 + list(random.integers(12, 60, size=12)), centres), 17)


def unequal_clusters(random: Random) -> Points:
    sizes = [200_000 // 3**i for i in range(9)]
    return Points(blobs(random, sizes, 25 * random.normal(size=(9, 4)), random.uniform(0.5, 2, 9)), 9)


def overlapping(random: Random, features: int, k: int, covariance: str) -> Points:
    centres = 4 / np.sqrt(features) * random.normal(size=(k, features))
    return Points(blobs(random, [100_000 // k] * k, centres, random.uniform(0.7, 1.3, k)), k, covariance=covariance)


def stretched(random: Random) -> Points:
    parts = [random.normal(size=(15_000, 5)) @ random.normal(size=(5, 5)) + 4 * random.normal(size=5) for _ in range(8)]
    rows = np.vstack(parts)
    return Points(rows[np.argsort(rows[:, 0])], 8)


def outliers(random: Random) -> Points:
    rows = 10 * random.normal(size=(6, 3))[random.integers(6, size=150_000)] + random.standard_t(2.5, (150_000, 3))
    return Points(rows, 10)


def dense_in_sparse(random: Random) -> Points:
    centres = np.vstack([30 * random.normal(size=(3, 3)), 30 * random.normal(size=(6, 3))])
    return Points(blobs(random, [30_000] * 3 + [600] * 6, centres, [8] * 3 + [0.2] * 6), 9)


def far_in_many_dimensions(random: Random) -> Points:
    centres = np.vstack([1.5 * random.normal(size=(12, 30)), 60 * random.normal(size=(4, 30))])
    return Points(blobs(random, [10_000] * 12 + [10] * 4, centres), 16, covariance="diag")


def mixed_units(random: Random) -> Points:
    rows = blobs(random, list(random.integers(2000, 30_000, size=7)), 3 * random.normal(size=(7, 4)))
    return Points(random.permutation(rows * [1, 10, 100, 1000]), 7)


def skewed(random: Random) -> Points:
    return Points(np.exp(0.8 * random.normal(size=(100_000, 3))), 12)


def walk(random: Random) -> Points:
    return Points(np.cumsum(random.normal(size=(80_000, 3)), axis=0), 12)


def needle(random: Random) -> Labelled:
    """Two rare classes within a billionth of the spread, near zero, where float32 keeps them apart."""
    rare = np.zeros(210_000, bool)
    rare[random.choice(200_000, 30, replace=False)] = True
    rare[-400:] = True
    x = random.normal(size=len(rare)) * np.where(rare, 1e-3, 1e6)
    return first(200_000, x, rare * (1 + (x > 0)))


REAL: dict[str, Callable[[], Labelled | Points]] = {
    "covertype-2": lambda: every_fifth(table("covtype_binary_581012.csv.gz")),
    "covertype-7": lambda: every_fifth(table("covtype_7class_100000.csv.gz")),
    "wearable": lambda: every_fifth(table("wearable.csv")),
    "adult": adult,
    "iris": partial(bundled, datasets.load_iris),
    "wine": partial(bundled, datasets.load_wine),
    "breast-cancer": partial(bundled, datasets.load_breast_cancer),
    "digits": partial(bundled, datasets.load_digits),
    "s1": lambda: Points(np.loadtxt(real("s1.data.gz")), 15),
    "unbalance": lambda: Points(np.loadtxt(real("unbalance.data.gz")), 8),
    "birch1": lambda: Points(np.loadtxt(real("birch1.data.gz")), 100),
    "wearable-motion": lambda: Points(table("wearable.csv")[:, 1:4], 8),
    "covertype-terrain": terrain,
    "digits-pixels": lambda: Points(datasets.load_digits().data, 10, ["kmeans"]),
    "iris-sizes": lambda: Points(datasets.load_iris().data, 3),
}

GENERATED: dict[str, Callable[[Random], Labelled | Points]] = {
    "rare-tail": partial(rare_tail, rows=20_000, above=3),
    "rare-tail-large": partial(rare_tail, rows=500_000, above=3.7),
    "rare-band": rare_band,
    "rare-classes": rare_classes,
    "stripes": stripes,
    "day-and-night": day_and_night,
    "checkerboard": checkerboard,
    "heavy-tails": heavy_tails,
    "classes-by-threshold": classes_by_threshold,
    "classes-as-blobs": classes_as_blobs,
    "many-categories": many_categories,
    "noisy-categories": noisy_categories,
    "noisy-wide": noisy_wide,
    "gappy-prices": gappy_prices,
    "equal-rows": equal_rows,
    "gaps": partial(gaps, in_training=0.4, in_test=0.4),
    "gaps-in-test": partial(gaps, in_training=0, in_test=0.3),
    "gaps-that-tell": telling_gaps,
    "bursts": bursts,
    "needle": needle,
    "spirals": spirals,
    "zipf-classes": zipf_classes,
    "far-clusters": partial(far_clusters, size=15, distance=300),
    "farther-clusters": partial(far_clusters, size=4, distance=3000),
    "nearer-clusters": partial(far_clusters, size=40, distance=70),
    "many-far-clusters": many_far_clusters,
    "unequal-clusters": unequal_clusters,
    "overlapping": partial(overlapping, features=10, k=10, covariance="full"),
    "overlapping-wide": partial(overlapping, features=40, k=25, covariance="diag"),
    "stretched": stretched,
    "outliers": outliers,
    "dense-in-sparse": dense_in_sparse,
    "far-in-many-dimensions": far_in_many_dimensions,
    "mixed-units": mixed_units,
    "skewed": skewed,
    "walk": walk,
}
