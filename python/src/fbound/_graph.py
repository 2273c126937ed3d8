"""A* and IDA* for any problem."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from . import _native
from ._options import GraphOptions, check_names, on_progress, spelt

if TYPE_CHECKING:
    from typing_extensions import Unpack

State = TypeVar("State", bound=Hashable)


class Search(Generic[State]):
    """How a search of your own problem ended."""

    status: Literal["solved", "unsolvable", "limit"]
    path: list[State] | None
    """The states from the start to a goal, with both."""
    cost: float | None
    """The sum of the path's costs, in their own type."""
    lower_bound: float | None
    """No path costs less, if the heuristic never overestimates."""
    generated: int
    expanded: int
    seconds: float

    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)

    def __repr__(self) -> str:
        return f"Search(status={self.status!r}, cost={self.cost!r}, expanded={self.expanded})"


def astar(
    start: State,
    successors: Callable[[State], Iterable[tuple[State, float]]],
    heuristic: Callable[[State], float] | None,
    is_goal: Callable[[State], object],
    **options: Unpack[GraphOptions],
) -> Search[State]:
    """Finds a cheapest path with A*. States need only be hashable.

    >>> found = astar(1, lambda n: [(n + 1, 1), (n * 2, 2)], lambda n: 0, lambda n: n == 22)
    >>> found.cost, found.path[-3:]
    (9, [10, 11, 22])

    successors: yields (state, cost) for each step from a state. No cost is negative.
    heuristic: never overestimates the cost that remains. `math.inf` marks a dead end, and None
        stands for 0 everywhere, which makes this Dijkstra's algorithm.
    time_limit, node_limit, memory_limit, progress: as in `solve`.
    """
    return _search("astar", start, (successors, heuristic, is_goal), options)


def idastar(
    start: State,
    successors: Callable[[State], Iterable[tuple[State, float]]],
    heuristic: Callable[[State], float] | None,
    is_goal: Callable[[State], object],
    **options: Unpack[GraphOptions],
) -> Search[State]:
    """As `astar`, but with IDA*, which needs memory only for the path that it is on.

    >>> idastar(1, lambda n: [(n + 1, 0.5), (n * 2, 0.75)], None, lambda n: n == 9).cost
    2.5

    It suits problems in which few paths lead to the same state: puzzles, but not maps.
    """
    return _search("idastar", start, (successors, heuristic, is_goal), options)


def _search(
    name: str, start: State, functions: tuple[object, object, object], options: GraphOptions
) -> Search[State]:
    check_names(name, options, GraphOptions)
    is_astar = name == "astar"
    return Search(_native.search(is_astar, start, functions, spelt(options), on_progress(options)))
