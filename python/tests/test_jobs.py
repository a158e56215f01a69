"""What a player, a setter, a researcher, a publisher and a dataset builder each need."""

import csv
import io
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from samples import CLASH, HARD, PUZZLE, SOLUTION, TWO, array

import sudoku_dlx as sd

WRONG = "531" + PUZZLE[3:]
SAVED = "53+1" + PUZZLE[3:]
MALFORMED = [PUZZLE, PUZZLE[1:], None, TWO]


@pytest.fixture(scope="module")
def samurai():
    return sd.solve(sd.Grid(np.zeros((21, 21), int), variant="samurai"), unique=False)


def test_check_names_the_entry_and_never_a_given():
    attempts = [SOLUTION, PUZZLE, WRONG]
    assert [str(sd.check(PUZZLE, it)) for it in attempts] == ["solved", "correct", "wrong r1c3"]
    assert [bool(sd.check(PUZZLE, array(it))) for it in attempts] == [True, True, False]
    for game in (
        SAVED,
        pickle.loads(pickle.dumps(sd.Grid(SAVED))),
        sd.Grid(sd.Grid(SAVED), size=9),
    ):
        [mistake] = sd.check(game).mistakes
        assert (mistake.row, mistake.column, mistake.digit, mistake.slip) == (0, 2, 1, "entered")
        assert sd.hint(game).mistakes == [mistake]
    status, wrong = sd.check_batch(
        [PUZZLE] * 3 + [CLASH], np.array([array(it) for it in [*attempts, CLASH]])
    )
    assert status.tolist() == ["solved", "correct", "wrong", "none"]
    assert np.argwhere(wrong).tolist() == [[2, 0, 2]]
    unclear = f'{{"puzzle": "{PUZZLE}", "state": "{WRONG}"}}'
    grid = sd.Grid(unclear)
    for check in (sd.check, sd.hint, lambda game: sd.check_batch([game])):
        for game in (unclear, grid, pickle.loads(pickle.dumps(grid)), sd.Grid(grid, size=9)):
            with pytest.raises(ValueError, match="may be the player's"):
                check(game)
    with pytest.raises(ValueError, match="may be the player's"):
        sd.check(PUZZLE, grid)
    assert sd.check(grid, SOLUTION).status == "solved"
    assert sd.solve(grid) == SOLUTION
    assert sd.check(SAVED)._repr_svg_().startswith("<svg")
    with pytest.raises(ValueError, match=r"attempt: .*16 cells found, 81 needed"):
        sd.check(PUZZLE, "." * 16)
    with pytest.raises(ValueError, match="1 puzzles, but 2 attempts"):
        sd.check_batch([PUZZLE], [PUZZLE] * 2)


@pytest.mark.parametrize(
    "request_", [{}, {"variant": "killer", "size": 6}, {"variant": "jigsaw", "size": 5}]
)
def test_hints_lead_to_the_solution(request_):
    puzzle = sd.generate(seed=3, **request_)
    progress = np.array(puzzle)
    while placed := sd.hint(puzzle, progress=progress).placed:
        assert progress[placed[:2]] == 0
        progress[placed[:2]] = placed[2]
    assert sd.check(puzzle, progress).status == "solved"
    assert sum(bool(step.placed) for step in sd.explain(puzzle).steps) == str(puzzle).count(".")
    assert float(sd.rate(puzzle)) >= 1
    assert sd.hint(puzzle, progress=puzzle)._repr_svg_().startswith("<svg")


@pytest.mark.parametrize("puzzle", [TWO, PUZZLE, sd.Grid("1" + "." * 15, thermo="r2c1r2c2r2c3")])
def test_candidates_are_those_of_all_solutions(puzzle):
    solutions = np.array(list(sd.solutions(puzzle)))
    digits = np.arange(1, solutions.shape[1] + 1)
    expected = (solutions[..., None] == digits).any(axis=0)
    assert (sd.candidates_batch([puzzle]) == [expected]).all()
    marked = sd.candidates(puzzle)
    assert marked.marks == [[digits[cell].tolist() for cell in row] for row in expected]
    assert sd.count(str(marked)) == len(solutions)


def test_reduce_leaves_no_spare_clue():
    assert "r1c1=5" in sd.spare_clues(SOLUTION)
    reduced = sd.reduce(PUZZLE)
    assert (sd.solve(reduced), sd.spare_clues(reduced)) == (SOLUTION, [])
    with pytest.raises(sd.MultipleSolutionsError):
        sd.reduce(TWO)


def test_a_broken_variant_says_why():
    broken = sd.Grid("." * 16, cages="3:r1c1r1c2/4:r1c3r1c4")
    for call in (sd.solve, sd.candidates, sd.rate):
        with pytest.raises(sd.NoSolutionError, match="the cage at r1c1 and the cage at r1c3"):
            call(broken)
    assert (sd.conflict(PUZZLE), sd.candidates_batch([broken]).any()) == (None, False)


def test_rules_survive_links_and_pickles():
    grid = sd.Grid("." * 16, little_killer="3:r1c2r2c1", variant="anti-knight")
    assert sd.Grid(format(grid, "link")) == pickle.loads(pickle.dumps(grid)) == grid
    assert sd.Problem.from_text(format(grid, "dlx")).count() == sd.count(grid) < 24


def test_every_keyword_in_the_stub_is_known():
    stub = Path(sd.__file__).with_name("_native.pyi").read_text(encoding="utf-8")
    block = stub.partition("class _Rules")[2].partition("\n\n")[0]
    for keyword in re.findall(r"(\w+): str", block):
        with pytest.raises(ValueError, match=keyword):
            sd.Grid(PUZZLE, **{keyword: "?z?"})


def test_a_samurai_has_gaps(samurai):
    board = np.array(samurai)
    assert (board.shape, samurai.size, len(samurai), np.count_nonzero(board)) == (
        (21, 21),
        9,
        21,
        369,
    )
    board[20, 20] = 0
    for form in (
        board,
        board.tolist(),
        str(sd.Grid(board)),
        pickle.loads(pickle.dumps(sd.Grid(board))),
    ):
        assert sd.solve(form) == samurai
    outcomes = sd.solve_batch(board[None])
    assert (outcomes.lines(), outcomes.solutions.tolist()) == ([samurai], [samurai.tolist()])
    assert sd.hint(board).placed == (20, 20, samurai[20, 20])
    for attempt in (np.array(samurai), str(samurai), format(samurai, "grid")):
        assert sd.check(board, attempt).status == "solved"
    assert sd.candidates_batch([board]).sum() == 369
    with pytest.raises(ValueError, match="f-puzzles"):
        format(samurai, "link")
    with pytest.raises(ValueError, match="do not lie"):
        sd.solve_batch([PUZZLE, samurai])


def test_shuffles_share_a_canonical_form():
    puzzles, solutions = (sd.shuffle_batch([it] * 50, seed=1) for it in (PUZZLE, SOLUTION))
    assert (sd.solve_batch(puzzles).solutions == solutions).all()
    assert (len(np.unique(puzzles, axis=0)), sd.shuffle(PUZZLE, seed=1)) == (
        50,
        puzzles[0].tolist(),
    )
    assert (sd.canonical_batch(puzzles) == sd.canonical(PUZZLE)).all()
    firsts = sd.canonical_batch([HARD, *puzzles, HARD], unique=True)
    assert firsts.tolist() == [sd.canonical(HARD), sd.canonical(PUZZLE)]
    with pytest.raises(ValueError, match="only the givens of a classic"):
        sd.canonical(sd.Grid(PUZZLE, variant="diagonal"))


def test_generate_by_clues_and_pattern():
    for clues in (30, (30, 30), "30-30"):
        assert np.count_nonzero(sd.generate(seed=1, clues=clues)) == 30
    for pattern in (PUZZLE, sd.Grid(PUZZLE), array(PUZZLE) > 0):
        assert ((np.array(sd.generate(seed=1, pattern=pattern)) > 0) == (array(PUZZLE) > 0)).all()


def test_books():
    page = sd.book([PUZZLE], format="html", title="<Mine>", first_number=4217).decode()
    assert ("&lt;Mine" in page, "<Mine" in page, "4217" in page) == (True, False, True)
    errors = {}
    assert (
        sd.book([PUZZLE, TWO], errors=errors)
        == sd.book([PUZZLE])
        != sd.book([PUZZLE], solutions=False)
    )
    assert errors == {1: "the puzzle has several solutions"}
    with pytest.raises(ValueError, match="page_size"):
        sd.book([PUZZLE], page_size="large")


def test_a_table_keeps_ids_as_text(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(f"id,puzzle\n=1+1,{PUZZLE}\nb,{PUZZLE[1:]}\nc,{TWO}\n")
    errors = {}
    puzzles = sd.read(path, errors=errors)
    assert (puzzles, list(errors)) == ([PUZZLE, None, TWO], [1])
    outcomes, ratings = (
        sd.solve_batch(puzzles, errors={}),
        sd.rate_batch(puzzles, columns=True, errors={}),
    )
    rows = list(
        csv.reader(
            io.StringIO(sd.table(puzzles, solution=outcomes.solutions, rating=ratings["rating"]))
        )
    )
    assert rows[:2] == [["id", "puzzle", "solution", "rating"], ["'=1+1", PUZZLE, SOLUTION, "1.2"]]
    assert (rows[3][0], rows[3][3]) == ("c", "")
    with pytest.raises(ValueError, match="level has 1 values"):
        sd.table(puzzles, level=["easy"])


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda *a, **k: sd.solve_batch(*a, **k).status, ["unique", "error", "error", "multiple"]),
        (lambda *a, **k: sd.check_batch(*a, **k).status, ["correct", "error", "error", "correct"]),
        (lambda *a, **k: sd.rate_batch(*a, columns=True, **k)["level"], ["easy", "", "", ""]),
        (lambda *a, **k: sd.canonical_batch(*a, **k).any(axis=(1, 2)), [1, 0, 0, 1]),
        (lambda *a, **k: sd.shuffle_batch(*a, **k).any(axis=(1, 2)), [1, 0, 0, 1]),
        (lambda *a, **k: sd.candidates_batch(*a, **k).sum(axis=(1, 2, 3)), [81, 0, 0, 85]),
        (sd.count_batch, [1, None, None, 2]),
    ],
)
def test_malformed_puzzles_can_be_marked(call, expected):
    errors = {}
    assert list(call(MALFORMED * 100, errors=errors, threads=3)) == expected * 100
    assert list(errors) == [index for index in range(400) if index % 4 in (1, 2)]
    assert ("80" in errors[1], "not NoneType" in errors[2]) == (True, True)
    with pytest.raises(TypeError, match="must be a dict"):
        call([PUZZLE], errors="ignore")


@pytest.mark.parametrize("engine", ["simd", "links", "bits", "learn", "backtrack"])
def test_engines_agree_and_report(engine):
    stats = sd.Stats()
    assert sd.solve(PUZZLE, engine=engine, stats=stats) == SOLUTION
    assert (
        sd.count_batch([TWO], engine=engine, stats=stats) == [sd.count(TWO, engine=engine)] == [2]
    )
    assert (stats.engines, len(list(sd.solutions(TWO, engine=engine)))) == ([engine], 2)


def test_an_engine_refuses_what_it_cannot_search():
    with pytest.raises(ValueError, match="only classic"):
        sd.solve("." * 16, engine="simd")
