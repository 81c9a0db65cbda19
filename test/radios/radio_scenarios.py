# SPDX-License-Identifier: GPL-2.0-or-later
"""Draws the scenarios in which burst-level radios are held to the packet level."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

TENSOR_BYTES = 1.2e6  # in configurations 2 and 3 of the paper's profile
CLOUD_MS = 6
BEACON_SHARE = 0.003  # of the time, for each access point

# The mean time on the hop in ms, for one wearer with these options who has the channel alone.
LoneTime = Callable[[list[str]], float]


@dataclass
class RadioScenario:
    options: list[str]
    runs: int  # RngRun 1 and those that follow


class Dice(random.Random):
    def spread(self, low: float, high: float) -> float:
        return float(f"{math.exp(self.uniform(math.log(low), math.log(high))):.3g}")

    def chance(self, share: float) -> bool:
        return self.random() < share


def draw_wifi(dice: Dice, lone: LoneTime) -> RadioScenario | None:
    users = round(dice.spread(0.8, 24.4))
    size = dice.spread(1e4, 6e6)
    distance = round(dice.uniform(1, 45) if dice.chance(0.6) else dice.spread(1, 45), 1)
    phone = dice.chance(0.75)
    options = [
        "--wifi=80211ax",
        f"--wifiWidth={dice.choice([20, 40, 80, 160, 160, 160])}MHz",
        f"--wifiStreams={dice.choice([1, 2, 2, 2, 3, 4])}",
        f"--wifiDistance={distance}m",
        f"--tensorScale={size / TENSOR_BYTES:.4g}",
        "--controller=fixed:2 --phoneSpeed=5" if phone else "--controller=fixed:3 --phone=false --cloudWorkers=24",
        "--cloudTime=constant",
    ]
    taken = BEACON_SHARE * (users if phone else 1)
    if dice.chance(0.25):
        neighbours, mbps = dice.randint(1, 8), dice.spread(1, 10)
        near = lone([*options, "--wifiDistance=4m --tensorScale=0.08 --resultSize=0B"])  # one of their bursts
        taken += neighbours * (BEACON_SHARE + mbps / 768 * (near + 0.1))
        options.append(f"--wifiNeighbours={neighbours} --wifiNeighbourLoad={mbps}Mbps")
    alone = lone(options)
    if distance > 5 and dice.chance(0.25):
        options.append("--wifiWalk=1.4m/s")
    # The load is the share of the time that frames, acknowledgments, beacons and neighbours would take if none met
    # another.
    fps = (dice.uniform(0.05, 0.85) - taken) / users / (alone + 0.4) * 1e3
    if not 2 <= fps <= 90:
        return None
    frames = 8e3 / (1 + 0.2 * users + 25e-6 * size * (1 + users / 10))  # about 8 s of CPU at packet level
    return finish(options, users, fps, CLOUD_MS + alone * dice.spread(1.2, 5), min(15, frames / users / fps), 2)


def draw_cell(dice: Dice, lone: LoneTime, street: bool) -> RadioScenario | None:
    users = round(dice.spread(0.7, 6.4 if street else 24.4))
    size = dice.spread(1e4, 6e6)
    millimetre = dice.chance(0.6)
    sight = dice.choice(["clear", "clear", "random"]) if street else "clear"
    reach = (400 if millimetre else 1000) if sight == "clear" else (60 if millimetre else 150)
    distance = round(dice.spread(20 if sight == "clear" else 40, reach))
    patterns = ["DL,F,UL,UL,UL", "DL,F,UL,UL,UL", "DL,DL,DL,S,UL", "DL,DL,S,UL,UL", "DL,DL,DL,DL,DL,DL,DL,S,UL,UL"]
    options = [
        "--cell=nr --controller=fixed:3 --wifi=1000Gbps --wifiDelay=0s --cloudTime=constant --cloudWorkers=24",
        f"--cellBand={dice.choice([26, 28, 39] if millimetre else [2.6, 3.5, 4.9])}GHz",
        f"--cellBandwidth={dice.choice([50, 100, 100, 200, 400] if millimetre else [20, 40, 100, 100])}MHz",
        f"--cellPattern={dice.choice(patterns)}",
        f"--cellDelay={dice.spread(0.5, 15)}ms",
        f"--cellDistance={distance}m",
        f"--tensorScale={size / TENSOR_BYTES:.4g}",
    ]
    worst = [*options, "--cellSight=" + ("clear" if sight == "clear" else "blocked")]
    alone, air = lone(worst), lone([*worst, "--cellDelay=0s"])
    if sight != "clear":
        options.append("--cellSight=random --cellSightPeriod=0.5s")
    if street and (sight == "clear" or dice.chance(0.5)):
        options.append(f"--cellWalk={dice.choice([1.4, 1.4, 14])}m/s")
    if street and dice.chance(0.5):
        options.append("--cellShadowing")
    fps = dice.uniform(0.05, 0.85) / users / air * 1e3
    if not 2 <= fps <= 90:
        return None
    # A run has one draw of each standing phone's fading, which the levels do not share. So there are many short ones.
    runs = 6 if street else max(6, 48 // users)
    seconds = 6 / (0.2 * users + 0.02 * users**2 + 6e-8 * size * users * fps)
    return finish(
        options, users, fps, CLOUD_MS + alone * dice.spread(1.1, 3), min(6, seconds) / (1 if street else 5), runs
    )


def finish(options: list[str], users: int, fps: float, deadline: float, seconds: float, runs: int) -> RadioScenario:
    options += [f"--users={users} --fps={fps:.3g} --deadline={deadline:.3g}ms"]
    options += [f"--duration={max(seconds, 0.5, 4 / fps):.2g}s"]
    return RadioScenario(" ".join(options).split(), runs)


def draw_scenario(kind: str, number: int, lone: LoneTime) -> RadioScenario:
    """Draws until the frame rate that gives the load is 2 to 90 a second.

    In a `cell` the phones stand in line of sight. In a `street` they move, or lose that sight.
    """
    dice = Dice(f"{kind} {number}")
    scenario = None
    while scenario is None:
        scenario = draw_wifi(dice, lone) if kind == "wifi" else draw_cell(dice, lone, kind == "street")
    return scenario
