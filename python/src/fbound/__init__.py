"""A fast optimal solver for sliding-tile puzzles, and A* and IDA* for any problem.

>>> import fbound
>>> fbound.solve("8 6 7/2 5 4/3 0 1").length
31

The puzzle's functions are the `fbound` command's, and take its options as keywords: `--time-limit
10s` is `time_limit="10s"`, or `time_limit=10`. Bad input raises `ValueError`, with the command's
message. A board that cannot be solved, or a limit, gives a result with that `status`.
"""

from ._board import Board
from ._commands import check, compare, explain, forecast, hint, scramble, solve, solve_many, verify
from ._graph import Search, astar, idastar
from ._heuristics import Heuristic, linear_conflict, manhattan, misplaced, pdb, walking_distance
from ._native import VERSION as __version__
from ._options import Progress
from ._results import Check, Comparison, Explanation, Forecast, Solution, Tree, Verification

__all__ = [
    "Board",
    "Check",
    "Comparison",
    "Explanation",
    "Forecast",
    "Heuristic",
    "Progress",
    "Search",
    "Solution",
    "Tree",
    "Verification",
    "__version__",
    "astar",
    "check",
    "compare",
    "explain",
    "forecast",
    "hint",
    "idastar",
    "linear_conflict",
    "manhattan",
    "misplaced",
    "pdb",
    "scramble",
    "solve",
    "solve_many",
    "verify",
    "walking_distance",
]
