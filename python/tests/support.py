"""Heuristics, and distances that owe nothing to fbound."""

from collections import deque

HARD = "8 6 7/2 5 4/3 0 1"
EASY = "4 1 3/7 2 6/0 5 8"


def misplaced(tiles):
    return sum(tile not in (0, cell + 1) for cell, tile in enumerate(tiles))


def slides(tiles, cols):
    blank = tiles.index(0)
    for cell in (blank - cols, blank + cols, blank - 1, blank + 1):
        if 0 <= cell < len(tiles) and (abs(cell - blank) == cols or cell // cols == blank // cols):
            after = list(tiles)
            after[blank], after[cell] = after[cell], 0
            yield tuple(after)


def distances(goal, cols):
    found, queue = {goal: 0}, deque([goal])
    while queue:
        tiles = queue.popleft()
        for after in slides(tiles, cols):
            if after not in found:
                found[after] = found[tiles] + 1
                queue.append(after)
    return found


def repeatable(record):
    """Without what differs from run to run."""
    varying = ("seconds", "table_seconds", "median_seconds", "peak_memory")
    return {name: value for name, value in record.items() if name not in varying}


def as_arguments(options):
    arguments = []
    for name, value in options.items():
        arguments += ["--" + name.replace("_", "-")] + ([] if value is True else [value])
    return arguments
