"""The puzzle's functions, one for each command."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._board import TEXTS, Board, BoardLike, Text, board_in, listed, source_of
from ._engine import Call
from ._options import (
    CheckOptions,
    CompareOptions,
    ExplainOptions,
    ForecastOptions,
    HeuristicLike,
    HintOptions,
    ScrambleOptions,
    Size,
    SolveOptions,
    VerifyOptions,
)
from ._results import Check, Comparison, Explanation, Forecast, Solution, Verification

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(board: BoardLike, **options: Unpack[SolveOptions]) -> Solution:
    """Solves a board: in the fewest moves, unless an option asks for less.

    >>> solve([[1, 2, 3], [4, 0, 6], [7, 5, 8]]).moves
    'DR'

    The board is nested lists, a tuple or an array, with 0 for the blank; or a text or a file in any
    form that the command reads. The options are those of `fbound solve`:

    goal: "last" (the default), "first", "snail", "rows:N", "fringe", or a board.
    size: (rows, cols), where the board does not show them.
    cost, metric: what a slide costs, and what counts as one move.
    algorithm: "auto", "astar", "idastar", "bfs", "dfs", "iddfs", "bidirectional" or "greedy".
    heuristic: a name such as "manhattan", or a function of a tuple of the tiles, row by row.
    admissible: True declares that this function never overestimates, so answers count as optimal.
    approximate, weight: ask for less than optimal.
    canonical, all, tree: give the first optimal solution, all of them, or the search tree too.
    notation, compact: how moves are written.
    time_limit, node_limit, memory_limit: seconds or "2h"; nodes; bytes or "4G".
    progress: a function that is given a `Progress` a few times a second.
    Also open_list, textbook, checkpoint, threads, cache_dir, exec_timeout, input_format, column,
    skip_lines and goal_from_input.
    """
    with Call("solve", options, SolveOptions) as call:
        return _solutions(call, [call.board(board)])[0]


def solve_many(
    boards: BoardLike | Iterable[BoardLike], **options: Unpack[SolveOptions]
) -> list[Solution]:
    """Solves boards on all cores, and gives their solutions in order.

    >>> [solution.length for solution in solve_many(["123406758", "123456708"])]
    [2, 1]

    `boards` has a board in each item, or is a text, a file or a data frame of them. The options are
    those of `solve`, and limits are for each board.
    """
    with Call("solve_many", options, SolveOptions) as call:
        return _solutions(call, call.boards(boards))


def hint(board: BoardLike, **options: Unpack[HintOptions]) -> Solution:
    """Solves a board, and finds every first move that keeps the solution optimal.

    >>> hint("1 2 3/4 0 6/7 5 8").hints
    ['D']

    The options are those of `solve`, as far as they leave the solution optimal.
    """
    with Call("hint", options, HintOptions, hint=True) as call:
        return _solutions(call, [call.board(board)])[0]


def _solutions(call: Call, entries: list[_native.Entry]) -> list[Solution]:
    solved, notes = call.engine.solve(entries, call.progress)
    spelling = [pair for pair in call.keywords if pair[0] in ("metric", "notation")]
    solutions = [Solution(one, spelling, entry.notes) for one, entry in zip(solved, entries)]
    if solutions:
        solutions[0].notes += notes
    return solutions


def verify(
    board: BoardLike, moves: Text | Iterable[Any], **options: Unpack[VerifyOptions]
) -> Verification:
    """Replays moves: are they legal, do they solve the board, how far are they from optimal?

    >>> verify("1 2 3/0 4 6/7 5 8", "RUDDR").excess
    2

    The moves are letters, words, the tiles' numbers, or the boards along the way: in a text, a file
    or a list. `notation="tile"` reads a letter as the way that the tile goes. `review=True` names
    the wasted moves. The search for the optimum has a `time_limit` of 3 seconds, or with a review
    of 10. The puzzle, the limits and the machine are set as in `solve`.
    """
    with Call("verify", options, VerifyOptions) as call:
        if not isinstance(moves, TEXTS):
            items = [it if isinstance(it, Board) else listed(it) for it in listed(moves)]
            are_boards = any(isinstance(it, (list, tuple)) or "/" in str(it) for it in items)
            lines = (
                source_of(it).text if type(it) in (list, tuple) else str(it).encode()
                for it in items
            )
            moves = (b"\n" if are_boards else b" ").join(lines)
        entry = call.board(board)
        told, notes = call.engine.verify(entry, source_of(moves).text, call.progress)
        return Verification(*told, entry.notes + notes)


def explain(board: BoardLike, **options: Unpack[ExplainOptions]) -> Explanation:
    """Takes a `heuristic`'s estimate of a board apart, with no search.

    >>> explain("8 6 7/2 5 4/3 0 1", heuristic="manhattan").parts[0]
    {'name': 'tile 1', 'tiles': [1], 'value': 4}

    By default that is linear conflict. The puzzle and the machine are set as in `solve`.
    """
    with Call("explain", options, ExplainOptions) as call:
        entry = call.board(board)
        told, notes = call.engine.explain(entry, call.progress)
        return Explanation(*told, entry.notes + notes)


def forecast(board: BoardLike, **options: Unpack[ForecastOptions]) -> Forecast:
    """Tells within a few seconds how long a board's solution and its search are likely to be.

    >>> forecast("8 6 7/2 5 4/3 0 1").length_low
    31

    With a `bound`, the work is that of IDA*'s one whole iteration for it. The puzzle, the search
    and the machine are set as in `solve`.
    """
    with Call("forecast", options, ForecastOptions) as call:
        entry = call.board(board)
        told, notes = call.engine.forecast(entry, call.progress)
        return Forecast(*told, entry.notes + notes)


def check(heuristic: HeuristicLike, **options: Unpack[CheckOptions]) -> Check:
    """Tests a heuristic for admissibility and consistency, on boards of a `size`.

    >>> check(lambda tiles: 2 * (tiles != (1, 2, 3, 0)), size=(2, 2)).counterexample["board"]
    [1, 0, 3, 2]

    Up to 10 cells, every board is tested. Beyond, `count` scrambles (200) from a `seed` (1) are
    solved, and every board on their way is tested. A `time_limit` ends the test with its findings
    so far. The puzzle and the machine are set as in `solve`.
    """
    if heuristic is None:
        raise TypeError("a heuristic is a name or a function, not None")
    with Call("check", options, CheckOptions, heuristic=heuristic) as call:
        told, notes = call.engine.check(call.progress)
        return Check(*told, notes)


def compare(
    boards: BoardLike | Iterable[BoardLike] | None = None, **options: Unpack[CompareOptions]
) -> Comparison:
    """Runs several heuristics or algorithms on the same boards, on equal terms.

    >>> records = compare(["413726058"], heuristics=["zero", "manhattan"]).records
    >>> [(record["name"], record["length"]) for record in records]
    [('zero', 6), ('manhattan', 6)]

    boards: as in `solve_many`. With none, they are made by `size`, `count`, `seed` and `depth`.
    heuristics: names and functions; or a dict, whose keys name them.
    algorithms, weights: each runs with every heuristic. By default, that is IDA* with no weight.
    by_depth: True gives the table and the records for each optimal length.
    The puzzle, the limits and the machine are set as in `solve`.
    """
    with Call("compare", options, CompareOptions) as call:
        making = [name for name in ("count", "seed", "depth") if options.get(name) is not None]
        if boards is not None and making:
            raise ValueError(f"{making[0]} is for making boards, and cannot be used with your own")
        entries = None if boards is None else call.boards(boards)
        (records, standings), notes = call.engine.compare(entries, call.progress)
        remarks = [note for entry in entries or [] for note in entry.notes]
        return Comparison(records, standings, list(dict.fromkeys(remarks + notes)))


def scramble(size: Size | None = None, **options: Unpack[ScrambleOptions]) -> list[Board]:
    """Makes a list of `count` solvable boards; by default, of one.

    >>> solve(scramble((3, 3), depth=20)[0]).length
    20

    A `seed` gives the same boards everywhere, as in `fbound scramble`. With a `depth`, boards take
    exactly that many moves; with a range of depths, there are `count` of each. A limit that comes
    before such a board is found raises `RuntimeError`.
    """
    with Call("scramble", options, ScrambleOptions, size=size) as call:
        return [board_in(json.loads(board)) for board in call.engine.scramble(call.progress)[0]]
