# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs generated scenarios through the command, and holds each to the rules."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rules import RULES
from runs import Broken, Runner, list_arguments
from worlds import THEMES, Generator, World

RADIOS = {"80211ax": "wifi", "80211be": "wifi", "nr": "cell"}


def find_radios(sew: Path) -> list[str]:
    def runs(radio: str) -> bool:
        command = [str(sew), "run", f"--{RADIOS[radio]}={radio}", "--duration=1ms", "--settle=0s"]
        return subprocess.run(command, capture_output=True, check=False).returncode != 2

    return [radio for radio in RADIOS if runs(radio)]


def list_forgotten(sew: Path) -> list[str]:
    """The options that the generator never draws, so that a new one cannot stay out of it."""
    usage = subprocess.run([str(sew), "run", "--help"], capture_output=True, text=True, check=True).stdout
    drawn = {"out", "frames"}
    for number in range(3000):
        world = Generator(number, list(RADIOS)).draw()
        drawn.update(world.options, world.later)
    return sorted(set(re.findall(r"^    --(\w+):", usage.split("General Arguments")[0], re.MULTILINE)) - drawn)


def check(world: World, sew: Path, folder: Path) -> tuple[list[str], list[str]]:
    """Returns the names of the rules that held, and a line for each that did not."""
    for name, text in world.files.items():
        (folder / name).write_text(text)
    runner = Runner(sew, folder)
    try:
        result = runner.run(world.options)
    except Broken as error:
        return [], [f"ends_normally: {error}"]
    held, broken = ["ends_normally"], []
    for rule in RULES:
        try:
            if rule(world, result, runner):
                held.append(rule.__name__)
        except Broken as error:
            broken.append(f"{rule.__name__}: {error}")
    return held, broken


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sew", type=Path, required=True, help="the built command")
    parser.add_argument("--first", type=int, default=1, help="the first scenario's number")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--theme", choices=THEMES)
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--keep", type=Path, help="leave each scenario's files in a folder under this one")
    arguments = parser.parse_args()
    sew = arguments.sew.resolve()
    radios = find_radios(sew)
    if forgotten := list_forgotten(sew):
        print(f"test/scenarios/worlds.py never draws {', '.join(forgotten)}")
        return 1

    def try_one(number: int) -> tuple[World, list[str], list[str]]:
        world = Generator(number, radios).draw(arguments.theme)
        with tempfile.TemporaryDirectory() as temporary:
            folder = arguments.keep / str(number) if arguments.keep else Path(temporary)
            folder.mkdir(parents=True, exist_ok=True)
            return (world, *check(world, sew, folder))

    tally: Counter[str] = Counter()
    failed = packets = 0
    numbers = range(arguments.first, arguments.first + arguments.count)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for number, (world, held, broken) in zip(numbers, pool.map(try_one, numbers)):
            tally.update(held)
            packets += world.has_packets()
            failed += bool(broken)
            if broken:
                command = " ".join(list_arguments(world.options))
                print(f"scenario {number} ({world.theme}): sew run {command}", *broken, sep="\n    ", flush=True)
    for rule, count in tally.most_common():
        print(f"{count:6} {rule}")
    print(f"{len(numbers)} scenarios, {packets} with packets or radios ({', '.join(radios)}); {failed} broke a rule")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
