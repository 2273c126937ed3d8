"""Measures the package against the command, `slidingpuzzle` and a plain A*; see docs/python.md."""

import heapq
import itertools
import math
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import fbound

ROUNDS = 7
Tiles = tuple[int, ...]
Point = tuple[int, int]


def race(title: str, ours: Callable[[], object], name: str, theirs: Callable[[], object]) -> None:
    """Both take turns, and must give the same answer. The ratio is the median of the rounds'."""
    times: list[list[float]] = [[], []]
    for _ in range(ROUNDS):
        answers = []
        for spent, work in zip(times, (ours, theirs)):
            start = time.perf_counter()
            answers.append(work())
            spent.append(time.perf_counter() - start)
        assert answers[0] == answers[1], title
    ratio = statistics.median(other / own for own, other in zip(*times))
    own, other = map(statistics.median, times)
    print(f"{title}: {own:.3f} s; {name}: {other:.3f} s, which is {ratio:.2f} times as long")


def batch(program: str) -> None:
    boards = fbound.scramble((4, 4), count=2000, seed=1)
    subprocess.run([program, "tables", "build", "--size", "4x4"], check=True, capture_output=True)
    script = "import fbound, sys; print(*(it.length for it in fbound.solve_many(sys.argv[1])))"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.txt")
        path.write_text("".join(f"{board}\n" for board in boards))

        def lengths(*command: str | Path) -> list[int]:
            return list(map(int, subprocess.check_output(command).split()))

        def command() -> list[int]:
            return lengths(program, "solve", path, "--format", "count")

        def call() -> list[int | None]:
            return [solution.length for solution in fbound.solve_many(boards)]

        def process() -> list[int]:
            return lengths(sys.executable, "-c", script, path)

        race("2,000 4x4 boards, solve_many", call, "the command", command)
        race("The same, as a whole Python process", process, "the command", command)


def one_small_board() -> None:
    boards = fbound.scramble((3, 3), count=5000, seed=1)
    forms: list[Callable[[fbound.Board], Any]] = [str, tuple, fbound.Board.tolist]
    for name, form in zip(["text", "a tuple", "nested lists"], forms):
        times = []
        for board in map(form, boards):
            start = time.perf_counter()
            fbound.solve(board)
            times.append(time.perf_counter() - start)
        median, mean = statistics.median(times) * 1e6, statistics.mean(times) * 1e6
        print(f"One 3x3 solve, from {name}: median {median:.1f} µs, mean {mean:.1f} µs")


def manhattan(tiles: Iterable[int]) -> int:
    return sum(
        abs((tile - 1) // 3 - cell // 3) + abs((tile - 1) % 3 - cell % 3)
        for cell, tile in enumerate(tiles)
        if tile
    )


def misplaced(tiles: Iterable[int]) -> int:
    return sum(1 for home, tile in enumerate(tiles, 1) if tile and tile != home)


def python_heuristic(heuristic: Callable[[Iterable[int]], int], count: int) -> None:
    try:
        import slidingpuzzle
    except ImportError:
        return print("slidingpuzzle is not installed, so it is not raced")
    boards = fbound.scramble((3, 3), count=count, seed=1)

    def ours() -> list[int | None]:
        return [fbound.solve(it, algorithm="astar", heuristic=heuristic).length for it in boards]

    def theirs() -> list[int]:
        # Its boards are arrays, and a list is the quickest way to their tiles.
        options = {"heuristic": lambda array: heuristic(array.ravel().tolist())}
        arrays = (slidingpuzzle.from_rows(*board.tolist()) for board in boards)
        return [len(slidingpuzzle.search(array, "a*", **options).solution) for array in arrays]

    race(f"A* with {heuristic.__name__} in Python, {count} boards", ours, "slidingpuzzle", theirs)


def plain_astar(
    start: Any,
    successors: Callable[[Any], Iterable[tuple[Any, float]]],
    heuristic: Callable[[Any], float],
    is_goal: Callable[[Any], object],
) -> tuple[float, list[Any]]:
    """Like fbound's, it prefers the lower `h` and then the newer node, so both do the same work."""
    best: dict[Any, float] = {start: 0}
    parents, order = {start: None}, itertools.count(0, -1)
    heap: list[tuple[float, float, int, float, Any]] = [(0, 0, 0, 0, start)]
    while heap:
        _, _, _, g, state = heapq.heappop(heap)
        if g > best[state]:
            continue
        if is_goal(state):
            path = [state]
            while (state := parents[state]) is not None:
                path.append(state)
            return g, path[::-1]
        for child, cost in successors(state):
            child_g = g + cost
            if child_g < best.get(child, math.inf):
                best[child], parents[child], h = child_g, state, heuristic(child)
                heapq.heappush(heap, (child_g + h, h, next(order), child_g, child))
    return math.inf, []


def own_problem(title: str, starts: list[Any], *functions: Any) -> None:
    def ours() -> list[float | None]:
        return [fbound.astar(start, *functions).cost for start in starts]

    race(title, ours, "heapq", lambda: [plain_astar(start, *functions)[0] for start in starts])


def grid(side: int) -> None:
    dice, goal = random.Random(1), (side - 1, side - 1)
    costs = {(x, y): dice.randint(1, 9) for x in range(side) for y in range(side)}

    def steps(point: Point) -> Iterator[tuple[Point, int]]:
        x, y = point
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if near in costs:
                yield near, costs[near]

    def distance(point: Point) -> int:
        return goal[0] - point[0] + goal[1] - point[1]

    own_problem(f"astar on a {side}x{side} map", [(0, 0)], steps, distance, goal.__eq__)


def eight_puzzle() -> None:
    def is_beside(cell: int, other: int) -> bool:
        return abs(cell // 3 - other // 3) + abs(cell % 3 - other % 3) == 1

    neighbors = [[other for other in range(9) if is_beside(cell, other)] for cell in range(9)]

    def slides(tiles: Tiles) -> Iterator[tuple[Tiles, int]]:
        blank = tiles.index(0)
        for cell in neighbors[blank]:
            after = list(tiles)
            after[blank], after[cell] = after[cell], 0
            yield tuple(after), 1

    starts = list(map(tuple, fbound.scramble((3, 3), count=20, seed=1)))
    own_problem("astar on 20 8-puzzles", starts, slides, misplaced, (*range(1, 9), 0).__eq__)


def numbers() -> None:
    def steps(n: int) -> list[tuple[int, int]]:
        return [(n + 1, 1), (n - 1, 1), (n * 2, 3)]

    own_problem("astar on numbers", [1], steps, lambda n: 0, (100_003).__eq__)


if __name__ == "__main__":
    batch(sys.argv[1] if sys.argv[1:] else "fbound")
    one_small_board()
    python_heuristic(manhattan, 50)
    python_heuristic(misplaced, 5)
    grid(400)
    eight_puzzle()
    numbers()
