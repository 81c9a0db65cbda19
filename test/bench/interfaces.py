# SPDX-License-Identifier: GPL-2.0-or-later
"""Times each feature through each interface, with the output files on, and prints a Markdown table of seconds."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

import sew

BUILD = Path(__file__).resolve().parents[2] / "build"
RUNS = 4

CASES = {
    "One minute": "--duration=1min",
    "A day": "--duration=1d",
    "200 users, 5 min": "--users=200 --wifi=50Gbps --duration=5min",
    "A trace of 2M rows, 1 h": "--wifi=trace.csv --duration=1h",
    "YOLOv5x, 1 h": "--profile=yolov5x --deadline=500ms --fps=2 --duration=1h",
    "3,000 configurations, 1 h": "--profile=profile.csv --duration=1h",
    "802.11ax, 1 s": "--wifi=80211ax --duration=1s --controlPeriod=100ms",
    "K-means on 500,000 rows": "--train=kmeans --trainRows=500000 --duration=1min",
}


def seconds(*command: "str | Path") -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def episode(arguments: list[str]) -> float:
    """Making the environment, and an episode in which the agent offloads from 600 Mbit/s on."""
    start = time.perf_counter()
    with sew.OffloadingEnv(None, **dict(word[2:].split("=") for word in arguments), out="out", frames=True) as env:
        observation, info = env.reset(seed=1)
        while "summary" not in info:
            observation, _, _, _, info = env.step(2 if observation[0] > 0.6 else 1)
    return time.perf_counter() - start


def write_inputs() -> None:
    random = np.random.default_rng(2)
    rows = np.c_[np.arange(2_000_000) / 100, random.uniform(300, 1500, 2_000_000)]
    np.savetxt("trace.csv", rows, "%.2f", ",", header="time_s,rate_mbps", comments="")
    splits = random.uniform(0.05, 1, (3000, 6)) * [2, 0.3, 20, 8000, 15, 5]
    splits[0] = [0, 0, 40, 17382, 0, 0]
    header = "to_phone_mb,to_cloud_mb,glasses_ms,glasses_mflops,phone_ms,cloud_ms"
    np.savetxt("profile.csv", splits, "%.4f", ",", header=header, comments="")


def main() -> None:
    write_inputs()
    print("| | Command | Script | Sweep, a run | Python | `sew plot` |\n|---|---|---|---|---|---|")
    for index, (name, text) in enumerate(CASES.items()):
        words, command = text.split(), BUILD / "bin/sew"
        times = [
            seconds(command, "run", *words, "--out=out", "--frames"),
            seconds(BUILD / "examples/sew-example", *words, "--out=out", "--frames"),
            seconds(command, "sweep", f"--runs={RUNS}", "--jobs=1", f"--out=sweep{index}", "--", *words) / RUNS,
            episode(words),
            seconds(command, "plot", "out"),
        ]
        print(f"| {name} |", " | ".join(f"{value:.2f}" for value in times), "|", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
