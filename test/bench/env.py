# SPDX-License-Identifier: GPL-2.0-or-later
"""Times env.step beside Gymnasium's CartPole, bare and with the wrappers of gymnasium.make."""

import time
from typing import Any

import gymnasium

import sew  # noqa: F401 (registers the environment)

STEPS = 100_000


def microseconds(env: "gymnasium.Env[Any, Any]") -> float:
    """The best of five. Resets are left out, since CartPole has many more."""
    times = []
    for _ in range(5):
        env.reset(seed=1)
        resetting = 0.0
        start = time.perf_counter()
        for step in range(STEPS):
            _, _, terminated, truncated, _ = env.step(step & 1)
            if terminated or truncated:
                before = time.perf_counter()
                env.reset()
                resetting += time.perf_counter() - before
        times.append((time.perf_counter() - start - resetting) / STEPS * 1e6)
    return min(times)


def main() -> None:
    peer = gymnasium.make("CartPole-v1")
    first = gymnasium.make("sew/Offloading-v0", preset="paper")
    second = gymnasium.make("sew/Offloading-v0", preset="paper")
    for name, ours, theirs in [
        ("bare", first.unwrapped, peer.unwrapped),
        ("wrapped", first, peer),
        ("wrapped, in a worker", second, peer),
    ]:
        a, b = microseconds(ours), microseconds(theirs)
        print(f"{name}: sew {a:.2f} us, CartPole {b:.2f} us, ratio {a / b:.2f}")


if __name__ == "__main__":
    main()
