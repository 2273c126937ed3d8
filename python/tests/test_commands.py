"""The other functions, and the `fbound` program itself."""

import os
import signal
import subprocess
import sys

import pytest
from support import EASY, HARD, as_arguments, repeatable

import fbound


@pytest.mark.parametrize(
    "moves, options",
    [
        ("UURDDR", {}),
        ("UDUURDDR", {"review": True}),
        ("UUU", {}),
        ("DDLUUL", {"notation": "tile", "cost": "heavy"}),
        ("U2RD2R", {"metric": "multi"}),
    ],
)
def test_a_verification_is_the_commands(command, moves, options):
    arguments = ["verify", EASY, "--moves", moves, *as_arguments(options)]
    verification = fbound.verify(EASY, moves, **options)
    assert [verification.record] == command.records(*arguments)
    assert str(verification) == command.text(*arguments)


def test_moves_may_come_as_a_list():
    words = ["up", "up", "right", "down", "down", "right"]
    boards = fbound.solve(EASY).boards
    for moves in (list("UURDDR"), words, [7, 4, 1, 2, 5, 8], boards, [*map(str, boards)]):
        assert fbound.verify(EASY, moves).optimal
    with pytest.raises(ValueError, match="^moves: "):
        fbound.verify(EASY, "UXR")


def test_a_forecast_is_the_commands(command):
    forecast = fbound.forecast(HARD, textbook=True, bound=29)
    [record] = command.records("forecast", HARD, "--textbook", "--bound", 29)
    assert repeatable(forecast.record) == repeatable(record)
    assert fbound.forecast("2 1/3 0").solvable is False
    with pytest.raises(ValueError, match="forecast cannot be used with --algorithm bfs"):
        fbound.forecast(HARD, algorithm="bfs")


def test_a_seed_gives_the_commands_boards(command):
    for options, depth in [({}, []), ({"depth": range(2, 9, 3)}, ["--depth", "2..8:3"])]:
        boards = fbound.scramble((2, 4), count=3, seed=7, **options)
        theirs = command.text("scramble", "--size", "2x4", "--count", 3, "--seed", 7, *depth)
        assert list(map(str, boards)) == theirs.splitlines()
    assert fbound.scramble((5, 5)) != fbound.scramble((5, 5))
    for options in ({"depth": 40}, {"count": 10**12}):
        with pytest.raises(ValueError):
            fbound.scramble((2, 2), **options)


def test_the_program_has_the_commands_exit_codes_and_reads_its_input(command):
    assert command.text("--version") == f"fbound {fbound.__version__}"
    ended = command.run("solve", "--format", "count", input=f"{EASY}\n2 1/3 0\n")
    assert (ended.stdout, ended.returncode) == ("6\n-1\n", 1)
    assert "no such file" in command.error("solve", os.fsdecode(b"caf\xe9.txt"))
    module = [sys.executable, "-m", "fbound", "solve", EASY, "--format", "count"]
    assert subprocess.check_output(module) == b"6\n"


def test_ctrl_c_ends_the_program_as_it_ends_the_command(command):
    words = [command.program, "solve", EASY, HARD, "--algorithm", "iddfs", "--format", "count"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"6\n"
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate()
    # The second board has a line only if its search had begun.
    assert process.returncode == 130 and output in (b"?\n", b"")
    assert b"Traceback" not in errors
