"""A wrong linear conflict, for tests: it adds 2 for each pair in conflict."""

import os
import sys
from functools import cache
from itertools import combinations

cols: int = int(os.environ["FBOUND_COLS"])
goal: list[str] = os.environ["FBOUND_GOAL"].split()


@cache
def cost(axis: int, line: int, tiles: tuple[str, ...]) -> int:
    """What one row (axis 0) or column adds."""
    homes = [divmod(goal.index(tile), cols) for tile in tiles if tile != "0"]
    residents = [home for home in homes if home[axis] == line]
    pairs = sum(first > second for first, second in combinations(residents, 2))
    return sum(abs(home[axis] - line) for home in homes) + 2 * pairs


for text in sys.stdin:
    board = tuple(text.split())
    rows = [board[at : at + cols] for at in range(0, len(board), cols)]
    vertical = sum(cost(0, number, row) for number, row in enumerate(rows))
    horizontal = sum(cost(1, col, board[col::cols]) for col in range(cols))
    print(vertical + horizontal, flush=True)
