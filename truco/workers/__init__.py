"""Thinking happens in other processes, so that it never holds up the event loop.

Each kind of work has a pool of its own. The operating system then gives the cores to the
computers' moves first, to hints next, and to reviews last.
"""

import os
import sys
from typing import Final

from truco.workers.pool import BusyError, Pool
from truco.workers.process import WorkerError

__all__ = ["HINTS", "MOVES", "REVIEWS", "BusyError", "WorkerError"]

# A container or `taskset` may allow fewer cores than the machine has.
CORES: Final = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
_HALF: Final = max(1, CORES // 2)


def _load_players() -> None:
    """Runs in a worker, since the server itself never loads NumPy."""
    import engine.ai.levels.player  # noqa: F401
    from engine.ai.master.network import shipped

    shipped()


MOVES: Final = Pool(size=CORES, max_waiting=1000, niceness=1, warm_up=_load_players)
HINTS: Final = Pool(size=_HALF, max_waiting=250, niceness=8)
REVIEWS: Final = Pool(size=_HALF, max_waiting=32, niceness=12)
