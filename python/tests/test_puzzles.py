"""Queens, Langford pairs and tilings."""

import pickle
from xml.etree import ElementTree

import pytest

from sudoku_dlx import Placement, Problem

MUTILATED = "board\n.***\n****\n****\n***.\npiece D any\n**\n"


def is_svg(shown):
    return ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("make", "count", "families"),
    [
        (lambda: Problem.queens(8), 92, 12),
        (lambda: Problem.langford(7), 52, 26),
        (lambda: Problem.pentominoes("3x20"), 8, 2),
        (lambda: Problem.tiling("board 4x4\npiece D any\n**".encode("utf-16")), 36, 9),
    ],
)
def test_counts_with_and_without_symmetry(make, count, families):
    for puzzle in (make(), pickle.loads(pickle.dumps(make()))):
        every = {tuple(it) for it in puzzle.solutions()}
        kept = [tuple(it) for it in puzzle.solutions(up_to_symmetry=True)]
        assert (puzzle.count(), puzzle.count(up_to_symmetry=True)) == (count, families)
        assert (len(every), len(kept), len(every & set(kept))) == (count, families, families)
        assert is_svg(puzzle.solve())
        assert str(pickle.loads(pickle.dumps(puzzle.solve()))) == str(puzzle.solve())
        assert Problem.from_text(puzzle.to_text()).count() == count


def test_options_are_placements():
    puzzle = Problem.queens(8)
    corner = Placement("Q", ((0, 0),))
    assert (puzzle.labels[0], puzzle.count(given=[corner])) == (corner, 4)
    assert corner in puzzle.sample(1, given=[corner])[0]
    assert Problem.queens(4).forced().never[0] == corner
    families = list(puzzle.solutions(given=[corner], up_to_symmetry=True))
    assert puzzle.count(given=[corner], up_to_symmetry=True) == len(families) == 2
    assert all(corner in solution for solution in families)


def test_a_tiling_draws_its_board_and_its_proof():
    board = Problem.tiling(MUTILATED)
    conflict = board.explain()
    assert (is_svg(board), is_svg(conflict), is_svg(conflict.proof)) == (True, True, True)
    assert Problem.langford(5).explain().proof.kind == "parity"


def test_bad_puzzles_name_their_cause():
    with pytest.warns(UserWarning, match="60"):
        assert Problem.pentominoes("8x8").count() == 0
    with pytest.raises(ValueError, match="line 2"):
        Problem.tiling("board 2x2\nnonsense")
    with pytest.raises(ValueError, match="from 1 to 1000"):
        Problem.queens(0)
