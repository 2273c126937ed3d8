import copy
import itertools
import pickle
from datetime import timedelta

import numpy
import pandas
import pytest
from support import EASY, HARD, as_arguments, distances, misplaced, repeatable, slides

import fbound

ROWS = [[4, 1, 3], [7, 2, 6], [0, 5, 8]]


@pytest.mark.parametrize(
    "options",
    [{}, {"algorithm": "astar", "heuristic": misplaced}, {"heuristic": fbound.walking_distance}],
)
def test_lengths_are_those_of_a_plain_breadth_first_search(options):
    known = distances((1, 2, 3, 4, 5, 0), 3)
    boards = list(itertools.permutations(range(6)))
    solutions = fbound.solve_many(boards, size=(2, 3), **options)
    assert [solution.length for solution in solutions] == [known.get(board) for board in boards]
    for board, solution in zip(boards, solutions):
        assert solution.status == ("solved" if board in known else "unsolvable")
        if solution.boards:
            assert [known[one] for one in solution.boards] == list(range(known[board], -1, -1))
            assert all(b in slides(a, 3) for a, b in itertools.pairwise(solution.boards))


@pytest.mark.parametrize(
    "board",
    [
        EASY,
        b"413726058",
        ROWS,
        tuple(map(tuple, ROWS)),
        (4, 1, 3, 7, 2, 6, 0, 5, 8),
        ["413", "726", "058"],
        [[4, 1, 3], [7, 2, 6], [None, 5, 8]],
        numpy.array(ROWS),
        numpy.array(ROWS, dtype=numpy.uint8).ravel(),
        numpy.array(ROWS, dtype=float),
        numpy.array(ROWS).T.copy().T,
        list(numpy.array(ROWS)),
        list(numpy.array(ROWS).ravel()),
        pandas.DataFrame(ROWS),
    ],
)
def test_a_board_may_take_many_forms(board):
    solution = fbound.solve(board)
    assert (solution.board.tolist(), solution.moves, solution.optimal) == (ROWS, "UURDDR", True)


@pytest.mark.parametrize(
    "rows", [[[1, 0, 2, 3, 4]], [[1], [0], [2], [3]], [[1, 2], [3, 4], [0, 5]]]
)
def test_rows_give_the_shape_and_a_board_keeps_it(rows):
    solution = fbound.solve(rows)
    assert solution.board.tolist() == rows
    for board in (solution.board, copy.deepcopy(solution.board)):
        assert fbound.solve(board).boards == solution.boards
    assert solution.boards[-1].tolist() == fbound.solve(solution.boards[-1]).board.tolist()


@pytest.mark.parametrize(
    "options",
    [
        {"heuristic": "manhattan", "goal": "snail"},
        {"heuristic": "manhattan", "goal": "rows:1", "notation": "words"},
        {"heuristic": "manhattan", "cost": "heavy", "threads": 1},
        {"heuristic": "manhattan", "weight": 3, "compact": True, "notation": "tile"},
        {"heuristic": "manhattan", "algorithm": "astar", "open_list": "heap"},
        {"heuristic": "manhattan", "canonical": True, "threads": 1},
        {"algorithm": "bidirectional"},
        {"algorithm": "bfs", "node_limit": 100},
        {"textbook": True},
        {"metric": "multi"},
    ],
)
def test_a_solution_is_the_commands(command, options):
    solution, arguments = fbound.solve(HARD, **options), ["solve", HARD, *as_arguments(options)]
    assert repeatable(solution.record) == repeatable(*command.records(*arguments))
    assert str(solution) == command.text(*arguments)


@pytest.mark.parametrize(
    "board, options",
    [
        ("1 2 3/4 5 6/7 8 8", {}),
        ("1 2 3 4 0 5", {}),
        (HARD, {"size": "4x4"}),
        (HARD, {"goal": "sideways"}),
        (HARD, {"goal": "1 2/3 0"}),
        (HARD, {"algorithm": "bfs", "weight": 2}),
        (HARD, {"approximate": True, "heuristic": "manhattan"}),
        (HARD, {"open_list": "heap"}),
        (HARD, {"heuristic": "pdb:7-8"}),
    ],
)
def test_bad_input_has_the_commands_message(command, board, options):
    with pytest.raises(ValueError) as raised:
        fbound.solve(board, **options)
    assert command.error("solve", board, *as_arguments(options)).endswith(str(raised.value))


@pytest.mark.parametrize(
    "name, value",
    [("heuristic", "x"), ("size", "3"), ("weight", 0.5), ("time_limit", "soon"), ("cost", "x")],
)
def test_a_bad_value_has_the_commands_reason(command, name, value):
    with pytest.raises(ValueError, match=f"invalid value '{value}' for {name}: ") as raised:
        fbound.solve(HARD, **{name: value})
    reason = str(raised.value).split(": ", 1)[1]
    assert reason in command.error("solve", HARD, *as_arguments({name: value}))


def test_what_is_no_board_is_refused():
    circular = []
    circular.append(circular)
    for board in ([], [[]], [[1, 2], [0]], [1.5, 2, 3, 0], [1, 2, 0, object()], circular, "\ud800"):
        with pytest.raises(ValueError):
            fbound.solve(board)
    for board in (None, 123456780, {1, 2, 3, 0}, itertools.count()):
        with pytest.raises(TypeError, match="a board is"):
            fbound.solve(board)
    # In a text, the 3 would be a size.
    with pytest.raises(ValueError, match="10 tiles"):
        fbound.solve([3, 1, 2, 3, 4, 5, 6, 7, 0, 8])
    with pytest.raises(ValueError, match="see solve_many"):
        fbound.solve(f"{EASY}\n{HARD}")
    with pytest.raises(ValueError, match="^board 2: .*twice"):
        fbound.solve_many([EASY, "1 1/2 0"])


def test_options_are_checked():
    with pytest.raises(TypeError, match="no option 'timelimit'.*time_limit"):
        fbound.solve(HARD, timelimit=1)
    with pytest.raises(TypeError, match="no option 'weight'"):
        fbound.hint(HARD, weight=2)
    with pytest.raises(ValueError, match="all cannot be used with tree"):
        fbound.solve(HARD, all=True, tree=True)
    for options in ({"threads": 0}, {"time_limit": float("nan")}, {"node_limit": -1}):
        with pytest.raises(ValueError, match="invalid value"):
            fbound.solve(HARD, **options)


def test_options_take_pythons_values():
    heavy = fbound.solve(EASY, cost="heavy").cost
    assert fbound.solve(EASY, cost=range(1, 9)).cost == heavy == 4 + 7 + 1 + 2 + 5 + 8
    assert fbound.solve(EASY, goal=numpy.array(ROWS)).length == 0
    assert fbound.solve([[1, 0, 2, 3]], goal=[[0, 1, 2, 3]]).moves == "L"
    assert fbound.solve(EASY, goal=[[1, 2, 3], ["*"] * 3, ["*"] * 3]).boards[-1][:3] == (1, 2, 3)
    assert fbound.solve("GRB/R_G", goal="RRG/GB_").boards[-1] == ("R", "R", "G", "G", "B", 0)
    limits = {"time_limit": timedelta(hours=1), "node_limit": 1e6, "memory_limit": 2**30}
    assert fbound.solve(EASY, heuristic=None, **limits).length == 6


def test_a_limit_is_a_result():
    stopped = fbound.solve(HARD, heuristic="manhattan", node_limit=50)
    assert (stopped.status, stopped.length, stopped.boards) == ("limit", None, None)
    assert 21 <= stopped.lower_bound < 31
    assert fbound.solve(HARD, algorithm="iddfs", time_limit=0.01).status == "limit"
    assert fbound.solve(HARD, algorithm="bfs", memory_limit="100K").status == "limit"


def test_a_big_board_gets_a_short_solution():
    [board] = fbound.scramble((7, 7), seed=1)
    solution = fbound.solve(board, approximate=True, node_limit=1000)
    assert not solution.optimal and solution.lower_bound < solution.length
    assert solution.boards[-1] == (*range(1, 49), 0)


def test_hints_and_all_solutions_begin_alike(command):
    listing = fbound.solve(HARD, all=True)
    assert listing.solutions == command.text("solve", HARD, "--all", "--format", "moves").split()
    assert str(listing) == command.text("solve", HARD, "--all")
    assert fbound.hint(HARD).hints == sorted({moves[0] for moves in listing.solutions})
    assert fbound.hint("2 1/3 0").hints is None
    assert fbound.solve("2 1/3 0", all=True).solutions == []


def test_a_file_gives_its_boards_with_their_names_and_goals(tmp_path):
    path = tmp_path / "boards.csv"
    path.write_text(
        "name,start,goal\nnear,123456708,123456780\nfar,123456780,123456078\n", "utf-16"
    )
    for file in (path, str(path)):
        solutions = fbound.solve_many(file, goal_from_input=True)
        assert [(it.name, it.moves) for it in solutions] == [("near", "R"), ("far", "LL")]
    assert solutions[1].boards[-1] == solutions[1].goal
    with pytest.raises(FileNotFoundError):
        fbound.solve("1230.txt")
    path.write_text("1 2/3 3")
    with pytest.raises(ValueError, match="boards.csv: line 1"):
        fbound.solve_many(path)


def test_many_boards_may_come_from_an_array_or_a_generator():
    boards = fbound.scramble((3, 3), depth=range(5, 8), seed=1)
    for many in (numpy.array(boards), numpy.array(boards).reshape(-1, 3, 3), iter(boards)):
        assert [solution.length for solution in fbound.solve_many(many)] == [5, 6, 7]
    assert fbound.solve_many([]) == []


def test_a_checkpoint_is_the_commands(command, tmp_path):
    path = tmp_path / "run.checkpoint"
    solutions = fbound.solve_many([EASY, HARD], checkpoint=path)
    assert [solution.length for solution in solutions] == [6, 31]
    assert "with 2 boards solved" in command.run("solve", EASY, HARD, "--checkpoint", path).stderr
    with pytest.raises(ValueError):
        fbound.solve_many([HARD, EASY], checkpoint=path)


def test_a_guess_of_the_reader_is_noted_and_nothing_is_printed(capfd, tmp_path):
    solution = fbound.solve("1 2 3/4 5 6/7 9 8", heuristic="pdb", cache_dir=tmp_path)
    assert "9 is read as the blank" in solution.notes[0]
    assert any("Building" in note for note in solution.notes)
    assert capfd.readouterr() == ("", "")


def test_tables_go_where_the_environment_says_at_the_time(monkeypatch, tmp_path):
    for folder in (tmp_path / "first", tmp_path / "second"):
        monkeypatch.setenv("FBOUND_CACHE_DIR", str(folder))
        fbound.solve(HARD, heuristic="pdb")
        assert list(folder.glob("*.fbt"))


def test_results_can_be_pickled():
    solution = fbound.solve(EASY, algorithm="astar", tree=True)
    again = pickle.loads(pickle.dumps(solution))
    assert (again.boards, again.tree.nodes) == (solution.boards, solution.tree.nodes)
    assert fbound.pdb(EASY) == pickle.loads(pickle.dumps(fbound.pdb))(EASY)


def test_tables_stay_loaded_between_calls_as_far_as_there_is_room(monkeypatch, tmp_path):
    def builds(pattern):
        for file in tmp_path.iterdir():
            file.unlink()
        notes = fbound.solve([*range(1, 15), 0, 15], heuristic=pattern, cache_dir=tmp_path).notes
        return any(note.startswith("Building table") for note in notes)

    one, other = "pdb:1,2,3,4", "pdb:5,6,7,9"
    assert [builds(it) for it in (one, other, one, other)] == [True, True, False, False]
    monkeypatch.setattr(fbound._engine, "MAX_IDLE_BYTES", 0)
    assert [builds(it) for it in (other, other, one)] == [False, False, True]


def test_a_data_frame_with_named_columns_is_read_as_a_table():
    flat = [*itertools.chain(*ROWS)]
    for cell in (flat, EASY, fbound.solve(EASY).board):
        [solution] = fbound.solve_many(pandas.DataFrame({"name": ["mine"], "board": [cell]}))
        assert (solution.name, solution.length) == ("mine", 6)
    frame = pandas.DataFrame({"goal": ["1 2 3/4 5 6/7 0 8"], "board": [EASY]})
    assert fbound.solve_many(frame, goal_from_input=True)[0].moves == "UURDD"
    assert fbound.solve_many(pandas.DataFrame([flat]))[0].length == fbound.solve([flat]).length == 6


@pytest.mark.parametrize(
    "board, options, cause",
    [
        (fbound.scramble((3, 3)), {}, "a list of them"),
        (numpy.array([ROWS, ROWS]), {}, "a list of them"),
        (numpy.array(ROWS) + 0.5, {}, "4.5 is no tile"),
        (-numpy.array(ROWS), {}, "-4 is no tile"),
        ([[True, 2], [3, False]], {}, "True is no tile"),
        (ROWS, {"goal": [[1, 2, 3], [4, 5, 6], [7, None, 0]]}, "stands for any tile"),
        (ROWS, {"heuristic": misplaced, "all": True}, "admissible=True"),
    ],
)
def test_a_likely_mistake_is_named(board, options, cause):
    with pytest.raises(ValueError, match=cause):
        fbound.solve(board, **options)


def test_a_comparison_can_be_pickled():
    comparison = fbound.compare([EASY], heuristics=[misplaced])
    other = pickle.loads(pickle.dumps(comparison))
    assert (other.records, other._repr_html_()) == (comparison.records, comparison._repr_html_())
    with pytest.raises(ValueError):
        other.svg("scatter")
