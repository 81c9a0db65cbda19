# SPDX-License-Identifier: GPL-2.0-or-later
"""The sew simulation as a Gymnasium environment, registered as sew/Offloading-v0."""

import gymnasium

from ._core import VERSION as __version__
from ._core import Error
from .env import OffloadingEnv

__all__ = ["Error", "OffloadingEnv", "__version__"]

gymnasium.register("sew/Offloading-v0", entry_point="sew.env:OffloadingEnv")
