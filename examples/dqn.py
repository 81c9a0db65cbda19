# SPDX-License-Identifier: GPL-2.0-or-later
"""Trains a DQN from Stable-Baselines3 under the paper's preset, then scores it on runs that it has not seen.

Arguments are options of `sew run`, such as --wifi=trace.csv; --train=N sets the steps of training.
"""

import sys
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import DQN

import sew  # noqa: F401 (registers the environment)


def main() -> None:
    options: dict[str, Any] = {"preset": "paper", "steps": 50_000}
    options.update(dict(argument.removeprefix("--").split("=", 1) for argument in sys.argv[1:]))
    training_steps = int(options.pop("train", 100_000))
    env = gymnasium.make("sew/Offloading-v0", **options)

    torch.set_num_threads(1)
    agent = DQN("MlpPolicy", env, gamma=0.8, batch_size=128, target_update_interval=1000, learning_rate=5e-4, seed=100)
    agent.learn(training_steps)

    for run in range(1, 6):
        observation, info = env.reset(seed=run)
        while "summary" not in info:
            action, _ = agent.predict(np.asarray(observation), deterministic=True)
            observation, _, _, _, info = env.step(int(action))
        summary = info["summary"]
        print(
            f"RngRun {run}: {summary['violation_rate']:.2%} violations, "
            f"{summary['energy_mj_per_frame']:.1f} mJ a frame, cost {summary['mean_cost']:.4f}"
        )


if __name__ == "__main__":
    main()
