# SPDX-License-Identifier: GPL-2.0-or-later
"""Times `sew sweep`: short runs beside GNU parallel, long runs on one and two jobs, and resuming 100,000 runs."""

import subprocess
import tempfile
import time
from pathlib import Path

SEW = str(Path(__file__).parents[2] / "build/bin/sew")


def seconds(*command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def main(folder: str) -> None:
    for index, links in enumerate([[], ["--wifi=800Mbps", "--cell=80Mbps"]]):
        options = ["--duration=5s", *links]
        ours = seconds(SEW, "sweep", "--vary=fps=11..20", "--runs=100", f"--out={folder}/{index}", "--", *options)
        grid = [":::", *map(str, range(11, 21)), ":::", *map(str, range(1, 101))]
        peer = seconds("parallel", SEW, "run", *options, "--fps={1}", "--RngRun={2}", *grid)
        print(f"1,000 runs of {' '.join(options)}: sew {ours:.1f} s, parallel {peer:.1f} s, share {ours / peer:.2f}")

    long = ["sweep", "--runs=10", "--", "--duration=1d", "--users=2"]
    one, two = (seconds(SEW, long[0], f"--jobs={n}", f"--out={folder}/jobs{n}", *long[1:]) for n in (1, 2))
    print(f"10 long runs: one job {one:.1f} s, two {two:.1f} s, {one / two:.2f}x")

    large = [SEW, "sweep", "--vary=wifi=100..1099Mbps:1", "--runs=100", f"--out={folder}/large", "--"]
    large += ["--steps=2", "--cell=80Mbps"]
    print(f"100,000 runs: {seconds(*large):.0f} s; resuming them: {seconds(*large):.2f} s", end="")
    Path(folder, "large/runs.csv").unlink()
    print(f", or {seconds(*large):.2f} s if the tables and figures must be made again")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
