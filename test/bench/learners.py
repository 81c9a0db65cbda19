#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Times `sew train` beside scikit-learn, oneDAL, faiss and ranger, one thread each.

The peers use their default settings and have the data in memory. sew reads a .npy file with a
budget of one eighth of its size, and its time is that of the whole process. Times are CPU seconds,
user and system, and the median of three runs for `stream` and oneDAL.
"""

import argparse
import json
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from quality_sets import terrain
from sklearn.cluster import KMeans
from sklearn.ensemble import RandomForestClassifier
from sklearn.mixture import GaussianMixture
from sklearnex.ensemble import RandomForestClassifier as OneDalForest
from threadpoolctl import threadpool_limits

SEW = Path(__file__).resolve().parents[2] / "build/bin/sew"
PEERS = ["scikit-learn", "oneDAL", "faiss", "ranger"]
RANGER = """
a <- commandArgs(TRUE); n <- as.integer(a[3])
rows <- function(path) as.data.frame(matrix(readBin(path, "double", file.size(path) / 8), ncol = n, byrow = TRUE))
train <- rows(a[1]); test <- rows(a[2])
seconds <- sum(system.time(forest <- ranger::ranger(
    x = train[-n], y = factor(train[[n]]), num.trees = 25, num.threads = 1, verbose = FALSE))[1:2])
cat(seconds, mean(predict(forest, test[-n], verbose = FALSE)$predictions == test[[n]]))
"""


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(action: Callable[[], Any], runs: int = 1, clock: Callable[[], float] = cpu_seconds) -> tuple[float, Any]:
    seconds = []
    for _ in range(runs):
        start = clock()
        result = action()
        seconds.append(clock() - start)
    return sorted(seconds)[runs // 2], result


class Job:
    """One data set, and the table rows of all who train on it."""

    def __init__(self, name: str, train: Path, test: Path, measure: str, options: list[str]) -> None:
        self.name, self.train, self.test, self.measure, self.options = name, train, test, measure, options
        self.model = train.with_name("model")

    def report(self, who: str, seconds: float, quality: float, more: str = "") -> None:
        print(f"{self.name:28} {who:24} {seconds:8.3f} s  {self.measure} {quality:.5f}  {more}", flush=True)

    def sew(self, method: str, ample: bool = False, threads: int = 1) -> None:
        size = self.train.stat().st_size
        command = [SEW, "train", *self.options, self.train, f"--out={self.model}", f"--method={method}"]
        command += [f"--threads={threads}", f"--memory={8 * size if ample else size // 8}B"]
        clock = cpu_seconds if threads == 1 else time.perf_counter
        seconds, printed = timed(partial(output, *command), 3 if method == "stream" else 1, clock)
        quality = json.loads(output(SEW, "predict", self.model, self.test, "--score"))[self.measure]
        who = method + (", ample memory" if ample else "") + (f", {threads} threads, wall" if threads > 1 else "")
        self.report(who, seconds, quality, f"read {json.loads(printed)['bytes_read'] / size:.2f}x")

    def sew_on_threads(self, threads: int) -> None:
        if threads > 1:
            self.sew("stream", threads=threads)


def generate(folder: Path, rows: int, features: int, k: int, separation: float, *more: str) -> Path:
    path = folder / "clusters.npy"
    shape = [f"--rows={rows}", f"--features={features}", f"--k={k}", f"--separation={separation}"]
    output(SEW, "generate", f"--out={path}", *shape, *more)
    return path


def squared_error(data: Any, centres: Any) -> float:
    index = faiss.IndexFlatL2(data.shape[1])
    index.add(centres)
    labels = index.search(data.astype(np.float32), 1)[1][:, 0]
    return float(((data - centres[labels]) ** 2).sum() / len(data))


def time_kmeans(name: str, path: Path, k: int, arguments: argparse.Namespace) -> None:
    job = Job(name, path, path, "error", ["kmeans", f"--k={k}"])
    data = np.load(path)
    if "scikit-learn" in arguments.peers:
        seconds, fitted = timed(partial(KMeans(k, random_state=1).fit, data))
        job.report("scikit-learn", seconds, fitted.inertia_ / len(data))
    if "faiss" in arguments.peers:
        peer = faiss.Kmeans(data.shape[1], k, max_points_per_centroid=len(data))
        seconds, _ = timed(partial(peer.train, data.astype(np.float32)))
        job.report("faiss, all rows", seconds, squared_error(data, peer.centroids))
    job.sew("stream")
    job.sew_on_threads(arguments.threads)
    if arguments.published:
        job.sew("k-mlio")


def time_gmm(name: str, path: Path, k: int, arguments: argparse.Namespace) -> None:
    job = Job(name, path, path, "log_likelihood", ["gmm", f"--k={k}"])
    if "scikit-learn" in arguments.peers:
        data = np.load(path)
        seconds, fitted = timed(partial(GaussianMixture(k, random_state=1).fit, data))
        job.report("scikit-learn", seconds, fitted.score(data))
    job.sew("stream")
    job.sew_on_threads(arguments.threads)
    for method in ("pigmmalion", "partial", "incremental") if arguments.published else ():
        job.sew(method)


def kmeans(folder: Path, arguments: argparse.Namespace) -> None:
    for rows, features, k in (2_000_000, 10, 10), (500_000, 64, 64):
        for separation in -0.2, 0:
            path = generate(folder, rows, features, k, separation)
            time_kmeans(f"K-means {rows}x{features} {separation}", path, k, arguments)


def gmm(folder: Path, arguments: argparse.Namespace) -> None:
    for separation in -0.2, 0:
        path = generate(folder, 1_000_000, 10, 10, separation)
        time_gmm(f"GMM 1000000x10 {separation}", path, 10, arguments)


def real_clusters(folder: Path, arguments: argparse.Namespace) -> None:
    """Both families on Covertype's ten measurements, from SEW_DATA_DIR."""
    points, path = terrain(), folder / "terrain.npy"
    np.save(path, np.ascontiguousarray(points.rows))
    time_kmeans("K-means terrain", path, points.k, arguments)
    time_gmm("GMM terrain", path, points.k, arguments)


def forest(folder: Path, arguments: argparse.Namespace, table: Path | None = None) -> None:
    data = np.loadtxt(table, delimiter=",") if table else np.load(generate(folder, 250_000, 10, 10, 0, "--labels"))
    held_out = np.arange(len(data)) % 5 == 0
    train, test = data[~held_out], data[held_out]
    for name, part in ("train", train), ("test", test):
        np.save(folder / f"{name}.npy", part)
        part.tofile(folder / f"{name}.raw")
    name = table.name[:28] if table else "Forest 200000x10"
    job = Job(name, folder / "train.npy", folder / "test.npy", "accuracy", ["forest", "--trees=25"])
    x, y = np.ascontiguousarray(train[:, :-1]), train[:, -1].copy()
    for who, kind, runs in ("scikit-learn", RandomForestClassifier, 1), ("oneDAL", OneDalForest, 3):
        if who in arguments.peers:
            seconds, fitted = timed(partial(kind(25, random_state=1, n_jobs=1).fit, x, y), runs)
            job.report(who, seconds, fitted.score(test[:, :-1], test[:, -1]))
    if "ranger" in arguments.peers:
        printed = output("Rscript", "-e", RANGER, folder / "train.raw", folder / "test.raw", data.shape[1]).split()
        job.report("ranger", float(printed[0]), float(printed[1]))
    job.sew("stream")
    job.sew("stream", ample=True)
    job.sew_on_threads(arguments.threads)
    if arguments.published:
        job.sew("rafio")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="+", help="kmeans, gmm, terrain, forest, or a forest's CSV, label last")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS, help="only these")
    parser.add_argument("--published", action="store_true", help="also run the published methods")
    parser.add_argument("--threads", type=int, default=1, help="also run `stream` on so many")
    arguments = parser.parse_args()
    runs: dict[str, Callable[..., None]] = {"kmeans": kmeans, "gmm": gmm, "terrain": real_clusters, "forest": forest}
    with tempfile.TemporaryDirectory(dir=SEW.parents[1]) as name, threadpool_limits(1):
        for job in arguments.jobs:
            runs.get(job, partial(forest, table=Path(job)))(Path(name), arguments)


if __name__ == "__main__":
    main()
