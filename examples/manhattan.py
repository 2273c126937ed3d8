"""Manhattan distance. Try it with --heuristic "exec:python3 examples/manhattan.py"."""

import os
import sys

cols: int = int(os.environ["FBOUND_COLS"])
goal: list[str] = os.environ["FBOUND_GOAL"].split()
for line in sys.stdin:
    trips = [(at, goal.index(t)) for at, t in enumerate(line.split()) if t != "0"]
    steps = [abs(a // cols - b // cols) + abs(a % cols - b % cols) for a, b in trips]
    print(sum(steps), flush=True)
