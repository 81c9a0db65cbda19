# SPDX-License-Identifier: GPL-2.0-or-later
"""Times `sew trace` beside pandas.read_csv on ten million rows, and `sew split` on graphs of 1,000 layers."""

import json
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

SEW = Path(__file__).parents[2] / "build/bin/sew"


def best(action: Callable[[], object]) -> float:
    return min(timeit.repeat(action, number=1, repeat=3))


def time_sew(*arguments: "str | Path") -> float:
    return best(partial(subprocess.run, [SEW, *arguments], check=True, stdout=subprocess.DEVNULL))


def traces(folder: Path, random: np.random.Generator) -> None:
    rows = 10_000_000
    table = pd.DataFrame({"time_s": np.arange(rows) / 10, "rate_mbps": random.uniform(0, 1500, rows).round(3)})
    wide = table.assign(rsrp=random.integers(-120, -60, rows), state="CONNECTED", exact=random.random(rows))
    dated = pd.DataFrame({"when": pd.date_range("2025-01-05", periods=rows, freq="100ms"), "mbps": table["rate_mbps"]})
    frames = {"one column": table[["rate_mbps"]], "time and rate": table, "five columns": wide, "dates": dated}
    for name, frame in frames.items():
        frame.to_csv(path := folder / "trace.csv", index=False)
        ours, peer = (
            time_sew("trace", path),
            best(partial(pd.read_csv, path, parse_dates=[0] if frame is dated else [])),
        )
        print(f"{name}: sew {ours:.2f} s, pandas {peer:.2f} s, {peer / ours:.1f}x")


def graphs(folder: Path, random: np.random.Generator) -> None:
    noise, layer = random.uniform(1e5, 1e6, 1001), np.arange(1001)
    shapes = {
        "random sizes": noise,
        "sizes that halve every 100 layers": noise * 0.5 ** (layer // 100),
        "sizes that rise, then fall": 1e6 - 1999 * abs(layer - 500),
        "sizes that fall at every layer": 1e6 - 999 * layer,
    }
    for name, sizes in shapes.items():
        layers = [
            {
                "name": str(i),
                "flops": int(random.integers(10**8)),
                "inputs": [str(i - 1), str(max(0, i - 3))],
                "outputs": [{"name": str(i), "shape": [int(sizes[i])]}],
            }
            for i in range(1, 1001)
        ]
        graph = {"format": "sew-graph", "version": 1, "inputs": [{"name": "0", "shape": [10**7]}], "layers": layers}
        (path := folder / "graph.json").write_text(json.dumps(graph))
        seconds = time_sew("split", path, f"--out={folder}/profile.csv")
        print(f"{name}: {seconds:.2f} s, {len(pd.read_csv(folder / 'profile.csv', comment='#'))} configurations")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        graphs(Path(scratch), np.random.default_rng(1))
        traces(Path(scratch), np.random.default_rng(1))
