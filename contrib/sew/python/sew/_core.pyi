# SPDX-License-Identifier: GPL-2.0-or-later

from typing import Any

import numpy as np
from numpy.typing import NDArray

LARGEST: float
VERSION: str

class Error(ValueError): ...

class Episode:
    def __init__(self, arguments: list[str]) -> None: ...
    @property
    def choices(self) -> list[tuple[float, bool]]: ...
    def observe(self) -> NDArray[np.float32]: ...
    def step(self, action: int) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]: ...
