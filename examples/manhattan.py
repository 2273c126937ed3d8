"""Manhattan distance, for: fbound compare --heuristic "exec:python3 examples/manhattan.py"."""

import os
import sys

cols: int = int(os.environ["FBOUND_COLS"])
goal: list[str] = os.environ["FBOUND_GOAL"].split()
for line in sys.stdin:
    trips = [(cell, goal.index(tile)) for cell, tile in enumerate(line.split()) if tile != "0"]
    print(sum(abs(a // cols - b // cols) + abs(a % cols - b % cols) for a, b in trips), flush=True)
