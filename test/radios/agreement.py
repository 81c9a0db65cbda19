# SPDX-License-Identifier: GPL-2.0-or-later
"""Holds the burst level to a table of packet-level results, or makes such a table."""

import argparse
import csv
import math
import os
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from pathlib import Path

from radio_scenarios import RadioScenario, draw_scenario

COLUMNS = ["number", "mean_ms", "p95_ms", "violations_percent", "runs", "options"]

HOPS = {"wifi": "wifi", "cell": "cell", "street": "cell"}

# Of the mean and the 95th percentile in percent, and of violations in points.
TOLERANCES = {"wifi": (5, 10, 2), "cell": (10, 15, 3)}


@dataclass
class HopTimes:
    mean: float
    p95: float
    violations: float


def measure(sew: Path, hop: str, level: str, options: list[str], runs: int) -> HopTimes:
    """Over the frames of RngRun 1 to `runs`. Times are of those that completed."""
    times: list[float] = []
    late = ended = 0
    named = dict(option.partition("=")[::2] for option in options)  # the last of a name counts
    deadline = float(named.get("--deadline", "50ms").removesuffix("ms"))
    arguments = [f"{name}={value}" if value else name for name, value in named.items()]
    if hop == "wifi":  # as on ns-3.37, where the table was made
        arguments.append("--ns3::WifiRemoteStationManager::RtsCtsThreshold=65535")
    for run in range(1, runs + 1):
        with tempfile.TemporaryDirectory() as folder:
            command = [str(sew), "run", *arguments, f"--{hop}Link={level}", f"--RngRun={run}"]
            subprocess.run([*command, "--frames", f"--out={folder}"], check=True, capture_output=True, timeout=900)
            with open(Path(folder) / "frames.csv", newline="") as file:
                frames = [frame for frame in csv.DictReader(file) if frame["outcome"] != "in_flight"]
        done = [frame for frame in frames if frame["outcome"] == "completed"]
        times += [float(frame[f"{hop}_ms"]) for frame in done]
        late += len(frames) - sum(float(frame["latency_ms"]) <= deadline for frame in done)
        ended += len(frames)
    if len(times) < 2:
        return HopTimes(1e9, 1e9, 100)
    return HopTimes(statistics.fmean(times), statistics.quantiles(times, n=20)[-1], 100 * late / ended)


def choose_runs(sew: Path, hop: str, scenario: RadioScenario) -> int:
    """More where chance alone would use up the tolerances, as it does near saturation.

    Another --settle keeps the cameras' phases and moves the MAC's draws, so the burst level shows the scatter.
    """
    if hop == "cell":
        return scenario.runs
    trials = [
        measure(sew, hop, "burst", [*scenario.options, f"--settle={1 + 0.0137 * i:.4f}s"], scenario.runs)
        for i in range(8)
    ]
    means, tails, violations = zip(*map(astuple, trials), strict=True)
    scatters = [100 * statistics.stdev(values) / statistics.fmean(values) for values in (means, tails)]
    share: float = max(a / b for a, b in zip([*scatters, statistics.stdev(violations)], TOLERANCES[hop], strict=True))
    return scenario.runs * min(6, max(1, math.ceil((3 * share) ** 2)))


def make_row(sew: Path, kind: str, number: int) -> list[object]:
    hop = HOPS[kind]

    def lone(options: list[str]) -> float:
        return measure(sew, hop, "burst", [*" ".join(options).split(), "--fps=1", "--duration=10s"], 3).mean

    scenario = draw_scenario(kind, number, lone)
    runs = choose_runs(sew, hop, scenario)
    times = measure(sew, hop, "packet", scenario.options, runs)
    return [number, *(f"{value:.4g}" for value in astuple(times)), runs, " ".join(scenario.options)]


def check_row(sew: Path, hop: str, row: dict[str, str]) -> tuple[HopTimes, tuple[float, float, float]]:
    burst = measure(sew, hop, "burst", row["options"].split(), int(row["runs"]))
    return burst, (
        100 * (burst.mean / float(row["mean_ms"]) - 1),
        100 * (burst.p95 / float(row["p95_ms"]) - 1),
        burst.violations - float(row["violations_percent"]),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=HOPS)
    parser.add_argument("table", type=Path)
    parser.add_argument("--sew", type=Path, default=Path(__file__).parents[2] / "build/bin/sew")
    parser.add_argument("--make", type=int, nargs=2, metavar=("FIRST", "COUNT"), help="run these at packet level")
    parser.add_argument("--least", type=float, default=0.9, help="the share that must be within the tolerances")
    parser.add_argument("--worst", type=float, default=20, help="the most that a mean may be off, in percent")
    parser.add_argument("--out", type=Path, help="write both levels' figures to this file")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    sew, kind, hop = arguments.sew, arguments.kind, HOPS[arguments.kind]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        if arguments.make:
            first, count = arguments.make
            with open(arguments.table, "w", newline="", buffering=1) as file:
                writer = csv.writer(file, lineterminator="\n")
                writer.writerow(COLUMNS)
                writer.writerows(pool.map(lambda number: make_row(sew, kind, number), range(first, first + count)))
        with open(arguments.table, newline="") as file:
            rows = list(csv.DictReader(file))
        results = list(pool.map(lambda row: check_row(sew, hop, row), rows))
    within = 0
    lines = ["packet_mean_ms,burst_mean_ms,packet_p95_ms,burst_p95_ms,packet_violations,burst_violations"]
    for row, (burst, errors) in zip(rows, results, strict=True):
        good = all(abs(error) <= most for error, most in zip(errors, TOLERANCES[hop], strict=True))
        within += good
        print(
            f"{row['number']:>5} mean {errors[0]:+6.1f}%  p95 {errors[1]:+6.1f}%  violations {errors[2]:+5.1f}", end=""
        )
        print("" if good else f"  MISSED: {row['options']}")
        lines.append(
            ",".join(f"{row[key]},{value:.4g}" for key, value in zip(COLUMNS[1:4], astuple(burst), strict=True))
        )
    if arguments.out:
        arguments.out.write_text("\n".join(lines) + "\n")
    worst = max(abs(errors[0]) for _, errors in results)
    print(f"{within} of {len(rows)} are within the tolerances; the worst mean is off by {worst:.1f}%")
    return 0 if within >= arguments.least * len(rows) and worst < arguments.worst else 1


if __name__ == "__main__":
    sys.exit(main())
