import contextvars
import functools
import math
import threading
import traceback

import numpy
import pandas
import pytest
from support import EASY, HARD, as_arguments, distances, misplaced, repeatable

import fbound

USES = [
    lambda heuristic: fbound.solve(HARD, heuristic=heuristic),
    lambda heuristic: fbound.solve(HARD, heuristic=heuristic, algorithm="astar", tree=True),
    lambda heuristic: fbound.solve_many([EASY, HARD], heuristic=heuristic),
    lambda heuristic: fbound.hint(HARD, heuristic=heuristic, admissible=True),
    lambda heuristic: fbound.forecast(HARD, heuristic=heuristic),
    lambda heuristic: fbound.explain(HARD, heuristic=heuristic),
    lambda heuristic: fbound.check(heuristic, size=(3, 3)),
    lambda heuristic: fbound.compare([EASY], heuristics=["manhattan", heuristic, "zero"]),
]


@pytest.mark.parametrize("use", USES)
def test_an_exception_reaches_the_caller_with_its_traceback(use):
    calls, error = [], KeyError("mine")

    def faulty(tiles):
        calls.append(tiles)
        raise error

    with pytest.raises(KeyError) as raised:
        use(faulty)
    assert raised.value is error and len(calls) == 1
    assert traceback.extract_tb(error.__traceback__)[-1].name == "faulty"


@pytest.mark.parametrize("use", USES)
def test_a_function_runs_on_the_callers_thread_and_in_its_context(use):
    variable, seen = contextvars.ContextVar("variable"), []
    variable.set("set")

    def watching(tiles):
        seen.append((threading.get_ident(), variable.get(None), type(tiles)))
        if len(seen) == 3000:
            raise StopIteration
        return fbound.manhattan(tiles)

    try:
        use(watching)
    except StopIteration:
        pass
    assert set(seen) == {(threading.get_ident(), "set", tuple)}


@pytest.mark.parametrize(
    "value, error", [(-1, ValueError), (math.nan, ValueError), (1e10, ValueError), ("1", TypeError)]
)
def test_an_estimate_that_is_no_distance_is_refused(value, error):
    with pytest.raises(error, match=f"<lambda>, asked about {HARD}, gave"):
        fbound.solve(HARD, heuristic=lambda tiles: value)


def test_an_estimate_is_rounded_up_but_not_past_a_rounding_error():
    for value, whole in [(2.5, 3), (3 + 1e-9, 3), (numpy.float32(2), 2), (numpy.int8(4), 4)]:
        assert fbound.explain(HARD, heuristic=lambda _, value=value: value).estimate == whole


def test_only_a_function_that_is_declared_admissible_proves_an_optimum():
    assert not fbound.solve(EASY, heuristic=misplaced).optimal
    assert fbound.solve(EASY, heuristic=misplaced, admissible=True).optimal
    assert fbound.solve(EASY, heuristic=fbound.misplaced).optimal


def test_a_check_finds_what_true_distances_show():
    known = distances((1, 2, 3, 4, 5, 0), 3)
    perfect = fbound.check(known.__getitem__, size=(2, 3))
    assert perfect.admissible and perfect.consistent and perfect.exhaustive
    assert perfect.exact == perfect.states == 360 and perfect.counterexample is None

    doubled = fbound.check(lambda tiles: 2 * misplaced(tiles), size=(2, 3))
    assert doubled.admissible is False and doubled.counterexample["distance"] == 1
    assert doubled.overestimated == sum(2 * misplaced(it) > known[it] for it in known)


def test_a_check_is_the_commands(command):
    arguments = ["check", "--heuristic", "manhattan", "--size", "3x4", "--count", 3, "--seed", 5]
    check = fbound.check(fbound.manhattan, size=(3, 4), count=3, seed=5)
    assert [check.record] == command.records(*arguments) and not check.exhaustive
    assert str(check) == command.text(*arguments)
    assert fbound.check("zero", size=(2, 5), time_limit=0.01).stopped == "time"
    with pytest.raises(ValueError, match="size is unknown"):
        fbound.check(misplaced)
    with pytest.raises(ValueError, match="cannot use walking-distance"):
        fbound.check("walking-distance", size=(5, 5))


def test_a_function_does_the_work_of_its_built_in_twin():
    boards = fbound.scramble((3, 3), count=5, depth=14, seed=1)
    heuristics, algorithms = {"theirs": "misplaced", "mine": misplaced}, ["astar", "idastar"]
    table = pandas.DataFrame(
        fbound.compare(boards, heuristics=heuristics, algorithms=algorithms).records
    )
    work = table.groupby("name").generated.apply(list)
    assert len(table) == 20 and set(table.length) == {14}
    assert work["astar mine"] == work["astar theirs"]
    assert work["idastar mine"] == work["idastar theirs"]


def test_contenders_have_names_that_tell_them_apart():
    heuristics = [lambda _: 0, lambda _: 0, functools.partial(misplaced), fbound.pdb]
    names = [record["name"] for record in fbound.compare([EASY], heuristics=heuristics).records]
    assert names == ["<lambda>", "<lambda> 2", "misplaced", "pdb"]


@pytest.mark.parametrize("options", [{}, {"by_depth": True}, {"cost": "heavy"}])
def test_a_comparison_is_the_commands(command, options):
    options = {"size": "2x3", "count": 2, "depth": "4..8:2", **options}
    records = fbound.compare(**options).records
    theirs = command.records("compare", *as_arguments(options))
    assert list(map(repeatable, records)) == list(map(repeatable, theirs))


def test_a_comparison_shows_disagreements_and_unsolvable_boards():
    heuristics = {"right": "manhattan", "rash": lambda tiles: 5 * fbound.manhattan(tiles)}
    comparison = fbound.compare([HARD, "2 1 3/4 5 6/7 8 0"], heuristics=heuristics)
    assert "disagree" in str(comparison).lower() and "1 unsolvable board" in comparison.notes[-1]
    for boards, options in [([], {}), ([EASY], {"seed": 1}), ([EASY], {"heuristics": []})]:
        with pytest.raises(ValueError):
            fbound.compare(boards, **options)


@pytest.mark.parametrize(
    "heuristic",
    [
        fbound.misplaced,
        fbound.manhattan,
        fbound.linear_conflict,
        fbound.walking_distance,
        fbound.pdb,
    ],
)
def test_a_built_in_heuristic_gives_what_the_command_explains(command, heuristic):
    boards = [*fbound.scramble((3, 3), count=10, seed=2), fbound.solve("2 1 3/4 5 6/7 8 0").board]
    records = command.records("explain", *boards, "--heuristic", heuristic.name)
    for board, record in zip(boards, records, strict=True):
        assert fbound.explain(board, heuristic=heuristic).record == record
        for form in (board, tuple(board), board.tolist(), str(board)):
            assert heuristic(form) == record["estimate"] and type(heuristic(form)) is int


def test_a_built_in_heuristic_keeps_to_the_shape_and_the_goal():
    assert [fbound.manhattan(board) for board in [(1, 0, 2, 3)] * 2] == [3, 3]
    assert fbound.manhattan(fbound.solve([1, 0, 2, 3], size=(1, 4)).board) == 2
    first = fbound.Heuristic("manhattan", goal="first", size=(3, 2))
    assert [first((2, 1, 0, 3, 4, 5)) for _ in range(2)] == [1, 1]
    assert fbound.Heuristic("manhattan", cost="inverse")("1 2/0 3") == pytest.approx(1 / 3, 1e-3)
    for bad in [(1, 1, 2, 0), (1, 2, 3, 4, 0, 5)]:
        with pytest.raises(ValueError):
            fbound.manhattan(bad)
    with pytest.raises(ValueError, match="no heuristic"):
        fbound.Heuristic("euclid")


def test_a_functions_tiles_keep_their_shape_when_it_hands_them_on():
    board = (1, 2, 3, 13, 5, 15, 14, 7, 9, 10, 11, 4, 12, 6, 8, 0)
    own = fbound.explain(board, size=(2, 8), heuristic=lambda tiles: fbound.manhattan(tiles))
    assert own.estimate == fbound.manhattan([board[:8], board[8:]]) != fbound.manhattan(board)
