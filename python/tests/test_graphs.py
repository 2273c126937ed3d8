import gc
import math
import random
import traceback
import weakref
from fractions import Fraction

import numpy
import pytest

import fbound

both = pytest.mark.parametrize("search", [fbound.astar, fbound.idastar])


def steps(n):
    return [(n + 1, 1), (n * 2, 2)]


def distances_to(goal, edges):
    """By Bellman and Ford's method."""
    known = {state: math.inf for state in edges} | {goal: 0}
    for _ in edges:
        for state, arcs in edges.items():
            known[state] = min([known[state], *(cost + known[to] for to, cost in arcs.items())])
    return known


@both
@pytest.mark.parametrize("unit", [1, 0.25, Fraction(1, 3)])
def test_paths_are_cheapest_on_random_graphs_with_inconsistent_heuristics(search, unit):
    dice = random.Random(1)
    for _ in range(200):
        states = range(dice.randint(1, 9))
        edges = {
            a: {b: dice.randint(0, 9) * unit for b in states if dice.random() < 0.3} for a in states
        }
        known = distances_to(states[-1], edges)
        guesses = {
            state: distance * dice.choice([0.01, 0.5, 0.99]) for state, distance in known.items()
        }
        found = search(0, lambda at, edges=edges: edges[at].items(), guesses.get, states[-1].__eq__)
        if known[0] == math.inf:
            assert (found.status, found.cost, found.path) == ("unsolvable", None, None)
            continue
        path = found.path
        assert (found.status, found.cost, path[0], path[-1]) == ("solved", known[0], 0, states[-1])
        assert sum(edges[a][b] for a, b in zip(path, path[1:])) == found.cost  # noqa: RUF007
        assert type(found.cost) is (type(unit) if path[1:] else int)


class Colliding:
    def __init__(self, number):
        self.number = number

    def __hash__(self):
        return 7

    def __eq__(self, other):
        return self.number == other.number


@both
def test_states_are_told_apart_as_a_dict_would(search):
    def ring(state):
        for step in (1, -1):
            yield [Colliding((state.number + step) % 9), 1]

    assert search(Colliding(0), ring, None, lambda state: state.number == 5).cost == 4
    assert search(Colliding(0), ring, None, lambda state: False).status == "unsolvable"
    assert search(1, lambda n: [(1.0, 1), (True, 1)], None, lambda n: False).expanded <= 2


@both
def test_limits_and_dead_ends(search):
    stopped = search(1, steps, None, lambda n: False, node_limit=100)
    assert stopped.status == "limit" and stopped.lower_bound > 0 and stopped.path is None
    assert search(1, steps, None, lambda n: False, time_limit=0.01).status == "limit"
    walled = search(1, steps, lambda n: math.inf if n > 9 else 0, lambda n: n == 11)
    assert walled.status == "unsolvable"
    line = search(0, lambda n: [(n + 1, 1)], lambda n: 1e9 - n, lambda n: False, memory_limit="1M")
    assert line.status == "limit"


@both
@pytest.mark.parametrize("faulty", ["successors", "yielding", "heuristic", "is_goal", "hash", "eq"])
def test_an_exception_ends_the_search_and_keeps_its_traceback(search, faulty):
    calls = []

    def called(name):
        calls.append(name)
        if name == faulty and calls.count(name) == 5:
            raise LookupError(name)

    class State(int):
        def __hash__(self):
            return called("hash") or 0

        def __eq__(self, other):
            return called("eq") or int(self) == int(other)

    def successors(n):
        called("successors")
        return (called("yielding") or (State(to), cost) for to, cost in steps(n))

    with pytest.raises(LookupError, match=faulty) as raised:
        search(
            State(1), successors, lambda n: called("heuristic") or 0, lambda n: called("is_goal")
        )
    assert calls[-1] == faulty and calls.count(faulty) == 5
    assert traceback.extract_tb(raised.value.__traceback__)[-1].name == "called"


@both
@pytest.mark.parametrize(
    "successors, estimate, error, message",
    [
        ([2], 0, TypeError, "not a pair"),
        ([(2, 1, "right")], 0, TypeError, "not a pair"),
        ({(2, 3): 1}, 0, TypeError, "items"),
        (None, 0, TypeError, "not iterable"),
        ([([2], 1)], 0, TypeError, "unhashable"),
        ([(2, "1")], 0, TypeError, "not a number"),
        ([(2, -1)], 0, ValueError, "negative"),
        ([(2, math.nan)], 0, ValueError, "NaN"),
        ([(2, 2**53 + 1)], 0, OverflowError, "exactly"),
        ([(2, 1)], None, TypeError, "not a number"),
        ([(2, 1)], -1, ValueError, "negative"),
    ],
)
def test_a_faulty_problem_is_refused(search, successors, estimate, error, message):
    with pytest.raises(error, match=message):
        search(1, lambda n: successors, lambda n: estimate, lambda n: n == 2)


@both
def test_a_long_path_is_no_deep_recursion(search):
    found = search(0, lambda n: [(n + 1, 1)], lambda n: 50_000 - n, lambda n: n == 50_000)
    assert found.path == list(range(50_001))


@both
def test_no_state_outlives_its_search(search):
    made = []

    def successors(state):
        for number, cost in steps(state.number):
            made.append(weakref.ref(child := Colliding(number)))
            yield child, cost

    assert search(Colliding(1), successors, None, lambda state: state.number == 22).cost == 9
    gc.collect()
    assert made and not any(state() for state in made)


@both
def test_numpys_costs_do_not_wrap_around_and_an_infinite_one_is_a_wall(search):
    def steps(n):
        return [(n + 1, numpy.uint8(40)), (9, math.inf)]

    assert search(0, steps, None, lambda n: n == 9).cost == 360
