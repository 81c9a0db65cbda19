#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Holds the quality of `sew train` to scikit-learn's, and fails if it is too far behind.

Each side's figure is its worst of five seeds. sew runs with ample memory, and with an eighth of the
training file's size; a star marks where it refuses that, and has the least budget that it names.
Real data sets are looked for in SEW_DATA_DIR.
"""

import argparse
import hashlib
import json
import pickle
import re
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import sklearn
from quality_sets import GENERATED, REAL, Array, Labelled, Points
from sklearn.cluster import KMeans
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import accuracy_score, f1_score
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits

BUILD = Path(__file__).resolve().parents[2] / "build"
SEEDS = range(1, 6)
AMPLE = 2**30

# How far behind sew may be. The error's margin is a share of scikit-learn's error.
MARGINS = {"accuracy": 0.01, "macro_f1": 0.01, "error": 0.005, "log_likelihood": 0.02}

Scores = dict[str, float]


def worst(runs: list[Scores]) -> Scores:
    return {measure: (max if measure == "error" else min)(run[measure] for run in runs) for measure in runs[0]}


def behind(measure: str, ours: float, theirs: float) -> float:
    return ours / theirs - 1 if measure == "error" else theirs - ours


def label_scores(data: Labelled, predicted: list[Array]) -> Scores:
    truth, labels = np.concatenate([test[:, -1] for _, test in data.folds]), np.concatenate(predicted)
    return {"accuracy": accuracy_score(truth, labels), "macro_f1": f1_score(truth, labels, average="macro")}


def run_peer(data: Labelled | Points, family: str, seed: int) -> Scores:
    if isinstance(data, Labelled):
        forest = RandomForestClassifier(data.trees, random_state=seed)
        return label_scores(data, [forest.fit(a[:, :-1], a[:, -1]).predict(b[:, :-1]) for a, b in data.folds])
    if family == "kmeans":
        return {"error": KMeans(data.k, random_state=seed).fit(data.rows).inertia_ / len(data.rows)}
    mixture = GaussianMixture(data.k, covariance_type=data.covariance, random_state=seed)
    return {"log_likelihood": mixture.fit(data.rows).score(data.rows)}


def peer_scores(data: Labelled | Points, family: str, cache: Path) -> Scores:
    """scikit-learn takes most of the time, so its results are kept, by its version and the data."""
    path = cache / hashlib.sha256(pickle.dumps((sklearn.__version__, list(SEEDS), family, data))).hexdigest()
    if not path.exists():
        path.write_text(json.dumps([run_peer(data, family, seed) for seed in SEEDS]))
    return worst(json.loads(path.read_text()))


class Sew:
    """Trains on one data set, which it saves in a folder."""

    def __init__(self, arguments: argparse.Namespace, data: Labelled | Points, folder: Path) -> None:
        self.command, self.method, self.data = arguments.sew, arguments.method, data
        self.model = folder / "model"
        self.raised = False  # whether a budget was refused
        self.files = []
        for number, fold in enumerate(data.folds if isinstance(data, Labelled) else [(data.rows,)]):
            paths = [folder / f"{number}-{part}.npy" for part in range(len(fold))]
            for path, rows in zip(paths, fold, strict=True):
                np.save(path, np.ascontiguousarray(rows))
            self.files.append((paths[0], paths[-1]))

    def call(self, *words: object) -> str:
        command = [self.command, *map(str, words), "--threads=1"]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def train(self, options: list[str], path: Path, budget: int) -> None:
        try:
            self.call("train", *options, path, f"--out={self.model}", f"--method={self.method}", f"--memory={budget}B")
        except subprocess.CalledProcessError as refusal:
            least = re.search(r"least that would do is (\d+)KiB", refusal.stderr)
            if not least or 1024 * int(least[1]) <= budget:
                sys.exit(refusal.stderr)
            self.raised = True
            self.train(options, path, 1024 * int(least[1]))

    def run(self, family: str, seed: int, ample: bool) -> Scores:
        data, options = self.data, [family, f"--seed={seed}"]
        options += [f"--trees={data.trees}"] if isinstance(data, Labelled) else [f"--k={data.k}"]
        if isinstance(data, Points) and family == "gmm":
            options.append(f"--covariance={data.covariance}")
        printed = []
        for train, test in self.files:
            self.train(options, train, AMPLE if ample else train.stat().st_size // 8)
            printed.append(self.call("predict", self.model, test, *([] if family == "forest" else ["--score"])))
        if isinstance(data, Labelled):
            return label_scores(data, [np.array(labels.split(), float) for labels in printed])
        measure = "error" if family == "kmeans" else "log_likelihood"
        return {measure: json.loads(printed[0])[measure]}


def load(pattern: str, draw: int) -> Iterator[tuple[str, Labelled | Points]]:
    for name in filter(re.compile(pattern).search, [*REAL, *GENERATED]):
        random = np.random.default_rng([draw, zlib.crc32(name.encode())])
        try:
            yield name, REAL[name]() if name in REAL else GENERATED[name](random)
        except FileNotFoundError as missing:
            print(f"{name:22} left out: SEW_DATA_DIR has no {missing}")


def compare(name: str, sew: Sew, family: str, theirs: Scores) -> int:
    """Prints a line for each measure, and returns how many of them miss their margin."""
    ample = worst([sew.run(family, seed, ample=True) for seed in SEEDS])
    sew.raised = False
    eighth = worst([sew.run(family, seed, ample=False) for seed in SEEDS])
    misses = 0
    for measure, peer in theirs.items():
        gap = max(behind(measure, ours[measure], peer) for ours in (ample, eighth))
        missed = not gap <= MARGINS[measure]
        misses += missed
        figures = f"{peer:13.6g} {ample[measure]:13.6g} {eighth[measure]:13.6g}{'*' if sew.raised else ' '}"
        print(f"{name:22} {measure:15} {figures} {gap:8.4f}{'  MISS' if missed else ''}", flush=True)
    return misses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression for the data sets' names")
    parser.add_argument("--family", choices=["forest", "kmeans", "gmm"], help="only this family")
    parser.add_argument("--method", default="stream", help="another of the family's methods")
    parser.add_argument("--draw", type=int, default=0, help="another number gives other generated data")
    parser.add_argument("--cache", type=Path, default=BUILD / "quality", help="for scikit-learn's results")
    parser.add_argument("--sew", default=BUILD / "bin/sew", help="the command")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    print(f"{'data':22} {'measure':15} {'scikit-learn':>13} {'ample':>13} {'an eighth':>13}  {'behind':>8}")
    sets = misses = 0
    for name, data in load(arguments.pattern, arguments.draw):
        families = ["forest"] if isinstance(data, Labelled) else data.families
        families = [family for family in families if arguments.family in (None, family)]
        sets += bool(families)
        for family in families:
            with tempfile.TemporaryDirectory(dir=arguments.cache) as folder, threadpool_limits(1):
                theirs = peer_scores(data, family, arguments.cache)
                misses += compare(name, Sew(arguments, data, Path(folder)), family, theirs)
    print(f"{sets} data sets, {misses} misses")
    sys.exit(misses > 0 or sets == 0)


if __name__ == "__main__":
    main()
