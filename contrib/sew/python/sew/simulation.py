# SPDX-License-Identifier: GPL-2.0-or-later
"""Where episodes run. ns-3 allows one simulation in a process, so all but the first get a worker."""

import os
import subprocess
import sys
import threading
import weakref
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import Episode, Error

Observation = NDArray[np.float32]
Start = tuple[Observation, list[tuple[float, bool]]]
Step = tuple[Observation, float, bool, bool, dict[str, Any]]

_own_process = threading.Lock()


class Local:
    """Runs episodes in this process. The caller has taken `_own_process`."""

    def __init__(self) -> None:
        # In a list, so that the finalizer can end the episode before it frees the process.
        self._episodes: list[Episode] = []
        self.close = weakref.finalize(self, self._release, self._episodes)

    @staticmethod
    def _release(episodes: list[Episode]) -> None:
        episodes.clear()
        _own_process.release()

    def start(self, arguments: list[str]) -> Start:
        """Returns the first observation and, for each configuration, its accuracy and whether it is allowed."""
        self._episodes.clear()
        self._episodes.append(Episode(arguments))
        return self._episodes[0].observe(), self._episodes[0].choices

    def step(self, action: int) -> Step:
        if not self._episodes:
            raise Error("there is no episode; call reset")
        return self._episodes[0].step(action)


class Worker:
    """Runs episodes in a process of its own."""

    def __init__(self) -> None:
        self._connection, theirs = Pipe()
        # Not multiprocessing's: the workers of a vector environment may not have such children.
        code = f"import sys; sys.path[0] = sys.argv[1]; from {__name__} import serve; serve(int(sys.argv[2]))"
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-c", code, Path(__file__).parents[1], str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self.close = weakref.finalize(self, self._stop, self._connection, process, os.getpid())

    @staticmethod
    def _stop(connection: Connection, process: "subprocess.Popen[bytes]", owner: int) -> None:
        if os.getpid() == owner and process.poll() is None:
            connection.send(None)  # a forked child may hold the pipe open
            process.wait()
        connection.close()

    def _call(self, method: str, argument: object) -> Any:
        try:
            self._connection.send((method, argument))
            answer = self._connection.recv()
        except (EOFError, OSError):
            raise RuntimeError("the simulation's worker process has ended") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def start(self, arguments: list[str]) -> Start:
        answer: Start = self._call("start", arguments)
        return answer

    def step(self, action: int) -> Step:
        answer: Step = self._call("step", action)
        return answer


def open_simulation() -> "Local | Worker":
    return Local() if _own_process.acquire(blocking=False) else Worker()


def serve(descriptor: int) -> None:
    """A worker's life: it answers calls until it is told to stop, or its parent is gone."""
    connection = Connection(descriptor)
    simulation = open_simulation()
    try:
        for method, argument in iter(connection.recv, None):
            try:
                answer = getattr(simulation, method)(argument)
            except Exception as error:
                answer = error
            connection.send(answer)
    except (EOFError, OSError):
        pass
