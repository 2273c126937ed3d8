"""What the puzzle's functions return. Their fields are those of the command's `--format json`."""

from __future__ import annotations

import contextlib
import functools
import json
from typing import TYPE_CHECKING, Any, ClassVar, Literal, get_args

from . import _native, _notebook
from ._board import Board, board_in
from ._options import Keywords

if TYPE_CHECKING:
    from ._native import _Solved

# A longer animation would swell the notebook.
MAX_MOVES_SHOWN = 2000

TableFormat = Literal["text", "markdown", "html", "latex"]
ChartKind = Literal["depth", "cactus", "scatter"]


class Result:
    """It prints as the command's text."""

    record: dict[str, Any]
    """All of its fields, as the command's JSON has them."""
    notes: list[str]
    """What the command would have said on standard error, such as how it read the input."""
    _main_fields: ClassVar[tuple[str, ...]]

    def __init__(self, record: str, text: str, notes: list[str]) -> None:
        fields = json.loads(record)
        self.__dict__ = {**fields, "record": fields, "notes": notes, "_text": text}

    def __str__(self) -> str:
        text: str = self.__dict__["_text"]
        return text.rstrip("\n")

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r:.200}" for name in self._main_fields)
        return f"{type(self).__name__}({fields})"

    def _repr_html_(self) -> str:
        return _notebook.text(str(self)) + _notebook.notes(self.notes)


class _OfBoard(Result):
    rows: int
    cols: int
    name: str | None = None
    """This and `id` are there only where the input gives them."""
    id: str | int | None = None

    @property
    def goal(self) -> Board | None:
        """Under `goal_from_input=True`: the one that came with the board."""
        tiles = self.record.get("goal")
        return None if tiles is None else Board(tiles, self.rows, self.cols)

    @property
    def board(self) -> Board:
        """As it was read."""
        return board_in(self.record)


class Solution(_OfBoard):
    """How one board was solved, or why it was not."""

    status: Literal["solved", "unsolvable", "limit"]
    length: int | None
    moves: str | None
    """By default, a letter for each way that the blank goes: U, D, L or R."""
    optimal: bool
    """True only where that is proven."""
    lower_bound: int | None
    algorithm: str
    heuristic: str
    generated: int
    expanded: int
    seconds: float
    cost: float | None = None
    """This and `cost_bound` are there only under `cost`."""
    cost_bound: float | None = None
    hints: list[str] | None = None
    """From `hint`: every first move that keeps the solution optimal."""
    solutions: list[str] | None
    """Under `all=True`: the moves of every optimal solution."""
    tree: Tree | None
    """Under `tree=True`: the search's first 500 nodes."""
    _main_fields = ("status", "length", "moves", "optimal")

    def __init__(self, solved: _Solved, keywords: Keywords, notes: list[str]) -> None:
        record, text, played, solutions, tree = solved
        super().__init__(record, text, notes)
        self.solutions, self.tree = solutions, tree and Tree(*tree)
        self._played, self._spelling = played, keywords

    @functools.cached_property
    def boards(self) -> list[Board] | None:
        """The board before the first move and after each, if it was solved."""
        replay = self._replay()
        return replay and [board_in(json.loads(board)) for board in replay.boards()]

    def svg(self) -> str:
        """A picture that plays the solution, as `--svg` writes it."""
        if (replay := self._replay()) is None:
            raise ValueError(f"there is no solution to draw, as the status is {self.status!r}")
        return replay.animation()

    def _replay(self) -> _native.Replay | None:
        if self._played is None:
            return None
        board, goal, letters = self._played
        puzzle = [("goal", (goal, goal.encode())), ("size", f"{self.rows}x{self.cols}")]
        return _native.Replay(board, letters, [*self._spelling, *puzzle])

    def _repr_html_(self) -> str:
        html = super()._repr_html_()
        if self.length is not None and self.length <= MAX_MOVES_SHOWN and self.hints is None:
            html += _notebook.picture(self.svg(), "The solution, played move by move")
        return html + (self.tree._repr_html_() if self.tree else "")


class Tree:
    """The first nodes of a search, as `--tree` writes them."""

    nodes: list[dict[str, Any]]
    """In the order in which they were generated, each with its `board`, `parent`, `g`, `h`, `f`."""
    truncated: bool
    """Whether the search had more."""

    def __init__(self, record: str, svg: str, dot: str) -> None:
        fields = json.loads(record)
        self.nodes, self.truncated = fields["nodes"], fields["truncated"]
        self._svg, self._dot = svg, dot

    def svg(self) -> str:
        """A picture, with a little board for each node."""
        return self._svg

    def dot(self) -> str:
        """The same for Graphviz."""
        return self._dot

    def __repr__(self) -> str:
        return f"<Tree of {len(self.nodes)} nodes>"

    def _repr_html_(self) -> str:
        return _notebook.picture(self._svg, "The search tree")


class Verification(_OfBoard):
    """The verdict on someone's moves."""

    legal: bool
    solves: bool
    length: int
    notation: str
    illegal_move: int | None
    """The number of the first move that cannot be made, from 1."""
    works_with: dict[str, str] | None
    """Another `notation` and `goal`, under which wrong moves would be right."""
    optimal: bool
    lower_bound: int | None
    optimal_length: int | None
    excess: int | None
    cost: float | None = None
    cost_bound: float | None = None
    optimal_cost: float | None = None
    review: list[dict[str, Any]] | None = None
    """Under `review=True`: each move that led away from the goal, and the best in its place."""
    unreviewed: int | None = None
    _main_fields = ("legal", "solves", "length", "optimal")


class Explanation(_OfBoard):
    """A heuristic's estimate of a board, and where it comes from."""

    heuristic: str
    estimate: float | None
    parts: list[dict[str, Any]]
    """Each has a `name`, a `value` and `tiles`. The values add up to the estimate."""
    alternatives: list[dict[str, Any]]
    solvable: bool
    _main_fields = ("heuristic", "estimate")


class Forecast(_OfBoard):
    """A board's likely length, and the work of solving it. An unsolvable one has no figures."""

    solvable: bool
    length_low: int | None
    length_high: int | None
    generated: float | None
    seconds: float | None
    heuristic: str | None
    bytes_to_build: int | None
    seconds_to_build: float | None
    _main_fields = ("length_low", "length_high", "generated", "seconds")


class Check(Result):
    """How a heuristic fared against true distances."""

    heuristic: str
    rows: int
    cols: int
    admissible: bool | None
    """For the boards that were tested; None if there were none."""
    consistent: bool | None
    exhaustive: bool
    """Whether every board was tested, so that the verdicts are proofs."""
    stopped: Literal["time"] | None
    states: int
    total: int | None
    unsolved: int
    overestimated: int
    exact: int
    widest_gap: float
    farthest: float
    mean_estimate: float | None
    mean_distance: float | None
    counterexample: dict[str, Any] | None = None
    """The `board` nearest to the goal that shows a fault, with its `estimate` and `distance`."""
    inconsistency: dict[str, Any] | None = None
    _main_fields = ("heuristic", "admissible", "consistent", "exhaustive")


class _Drawn:
    """A comparison's tables and charts as texts, which unlike the engine's results can be pickled."""

    def __init__(self, standings: _native.Standings | _Drawn) -> None:
        self._texts: dict[str, str] = {it: standings.table(it) for it in get_args(TableFormat)}
        for kind in get_args(ChartKind):
            with contextlib.suppress(ValueError):
                self._texts[kind] = standings.chart(kind)

    def table(self, name: str) -> str:
        if name not in self._texts:
            raise ValueError(f"this comparison cannot be shown as {name!r}")
        return self._texts[name]

    chart = table


class Comparison:
    """How several heuristics or algorithms fared on the same boards. It prints as its table."""

    records: list[dict[str, Any]]
    """One for each contender and board; under `by_depth=True`, for each contender and length."""
    notes: list[str]
    """What the command would have said on standard error."""

    def __init__(self, records: list[str], standings: _native.Standings, notes: list[str]) -> None:
        self.records, self.notes = [json.loads(record) for record in records], notes
        self._standings: _native.Standings | _Drawn = standings

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_standings": _Drawn(self._standings)}

    def table(self, format: TableFormat = "text") -> str:
        """Means, medians and ratios."""
        return self._standings.table(format)

    def svg(self, kind: ChartKind = "depth") -> str:
        """A chart of nodes and time, as `--plot` and `--plot-kind` draw it."""
        return self._standings.chart(kind)

    def __str__(self) -> str:
        return self.table().rstrip("\n")

    __repr__ = __str__

    def _repr_html_(self) -> str:
        chart = _notebook.picture(self.svg(), "Nodes and time against the optimal length")
        return _notebook.plain(self.table("html")) + _notebook.notes(self.notes) + chart
