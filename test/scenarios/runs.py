# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs the command, and reads what it wrote."""

import csv
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from worlds import Options


class Broken(Exception):
    """A rule does not hold."""


@dataclass
class Result:
    summary: dict[str, Any]
    frames: list[dict[str, str]]
    errors: str

    def __getitem__(self, key: str) -> Any:
        return self.summary[key]

    def get_figures(self) -> dict[str, Any]:
        return {key: value for key, value in self.summary.items() if key != "run"}

    def get_attribute(self, role: str, name: str) -> float:
        return float(self["run"]["attributes"][role][name].removesuffix("s"))


def list_arguments(options: Options) -> list[str]:
    return [f"--{name}={value}" for name, value in options.items()]


@dataclass
class Runner:
    sew: Path
    folder: Path

    def run(self, options: Options) -> Result:
        """Every run must end by itself, with no signal, abort or refusal."""
        arguments = list_arguments(options)
        command = [str(self.sew), "run", *arguments, "--frames", "--out=out"]
        try:
            done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=600, check=False)
        except subprocess.TimeoutExpired:
            raise Broken(f"no end in ten minutes: {' '.join(arguments)}") from None
        if done.returncode != 0:
            raise Broken(f"exit status {done.returncode}, {done.stderr.strip()[:300]}: {' '.join(arguments)}")
        with open(self.folder / "out" / "frames.csv", newline="") as file:
            return Result(json.loads(done.stdout), list(csv.DictReader(file)), done.stderr)
