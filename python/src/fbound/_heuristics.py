"""The built-in heuristics, as functions of a board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from ._board import Board, BoardLike
from ._engine import Call
from ._options import BuiltIn, HeuristicOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Heuristic(BuiltIn):
    """A built-in heuristic, by any name that `--heuristic` takes. Call it for a board's estimate.

    >>> manhattan((8, 6, 7, 2, 5, 4, 3, 0, 1))
    21
    >>> Heuristic("manhattan", goal="first", size=(2, 3))((1, 0, 2, 3, 4, 5))
    1

    Its `goal`, `size` and `cost` are for such calls. Given to a search, it is only its name: it
    runs at full speed, for that search's puzzle.
    """

    def __init__(self, name: str, **options: Unpack[HeuristicOptions]) -> None:
        self.name, self._options = name, options
        self._latest: _native.Engine | None = None
        with self._call():
            pass

    def _call(self) -> Call:
        return Call("Heuristic", self._options, HeuristicOptions, heuristic=self.name)

    def __call__(self, board: BoardLike) -> float:
        # A `Board` may have another shape than the engine would take its tiles for.
        is_plain = type(board) is tuple or isinstance(board, Board) and board.rows == board.cols
        estimate = self._latest.quick_estimate(board) if self._latest and is_plain else None
        if estimate is None:
            with self._call() as call:
                estimate, _ = call.engine.estimate(call.board(board), call.progress)
                self._latest = call.engine
        if estimate is None:
            raise ValueError(f"{self.name} has no estimate for a board that cannot be solved")
        # Only `cost="inverse"` gives fractions.
        return int(estimate) if estimate.is_integer() else estimate

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_latest": None}

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._options.items())
        return f"Heuristic({self.name!r}{options})"


misplaced = Heuristic("misplaced")
manhattan = Heuristic("manhattan")
linear_conflict = Heuristic("linear-conflict")
walking_distance = Heuristic("walking-distance")
pdb = Heuristic("pdb")
