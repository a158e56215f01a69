use std::collections::BTreeSet;
use std::ops::ControlFlow;

use dlx::Search;
use dlx::puzzles::{Puzzle, Tiling, svg};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{count, solutions, tiling};

/// The count and the count up to symmetry, by listing every solution and filtering. Each pruned
/// search must agree.
pub fn counts(puzzle: &dyn Puzzle) -> [usize; 2] {
    let (all, symmetries) = (solutions(puzzle.problem()), puzzle.symmetries());
    let family = |solution: &[usize]| symmetries.images_of(solution).min().unwrap();
    let families = BTreeSet::from_iter(all.iter().map(|solution| family(solution)));
    assert!(families.iter().all(|solution| all.binary_search(solution).is_ok()));

    let search = Search::new(puzzle.problem());
    assert_eq!(search.count_by_symmetry(&symmetries).to_string(), all.len().to_string());
    assert_eq!(search.count_up_to_symmetry(&symmetries).to_string(), families.len().to_string());
    let mut visited = Vec::new();
    search.visit_up_to_symmetry(&symmetries, |solution| {
        visited.push(family(solution));
        ControlFlow::Continue(())
    });
    assert!(search.solutions_up_to_symmetry(&symmetries).map(|it| family(&it)).eq(visited.clone()));
    visited.sort();
    assert_eq!(visited, Vec::from_iter(families));
    assert_eq!(all.iter().filter(|it| symmetries.is_representative(it)).count(), visited.len());
    [all.len(), visited.len()]
}

#[test]
fn squares() {
    for (text, expected) in [
        ("pentominoes\nboard 3x20", [8, 2]),
        ("board 4x4\npiece D any\n##", [36, 9]),
        ("board\n###\n#.#\n###\npiece D 4\n##", [2, 1]),
        ("board 2x2\npiece D any fixed\n##", [1, 1]),
        ("board 2x4\npiece L 2\n###\n#..", [2, 1]),
        ("board 2x4\npiece L 2 one-sided\n###\n#..", [1, 1]),
        ("board 2x4\npiece L 0-2 one-sided\n###\n#..\npiece J 0-2 one-sided\n###\n..#", [2, 1]),
        // Equal copies are not told apart, but pieces with their own names are.
        ("board 1x2\npiece A 2\n#", [1, 1]),
        ("board 1x2\npiece A\n#\npiece B\n#", [2, 1]),
        // A symmetry that moves several copies of a piece at once.
        ("board 3x3\npiece A 4\n#\npiece B 5\n#", [126, 23]),
    ] {
        assert_eq!(counts(&tiling(text)), expected, "{text}");
    }
}

#[test]
fn a_drawing_is_the_same_however_it_was_typed() {
    let same = |plain: &str, others: &[&str]| {
        for text in others {
            assert_eq!(tiling(text).problem(), tiling(plain).problem(), "{text}");
        }
    };
    let flat = [
        "BOARD: 2 x 3\r\n\r\nPiece L: x2\r\n  x .\r\n  x x\r\n",
        "board\n#\t#\t#\n#\t#\t#\npiece L 2\n\t#\n#\t#",
        "board,,\n1,1,1\n1,1,1\n\npiece L 2,,\n0,1,\n1,1,",
        "board\nXXX\nXXX\npiece X 2\nX\nXX",
        "board 2x3\npiece Long 2\nL\nll",
    ];
    same("board 2x3\npiece L 2\n#.\n##", &flat);
    let solid = [
        "board\n##\n##\nlayer\n##\n##\npiece P 2\n##\n#.\nLayer 2:\n#",
        "board 2x2x2\npiece P 2\n##\n#.\n\n#.\n..",
        "lattice cubic\nboard\n# #\n# #\n\n# #\n# #\npiece P 2\n# # | # .\n# . | . .",
    ];
    same("board 2x2x2\npiece P 2\n## | #.\n#. | ..", &solid);
    same("board 2x2\ndihexes 2", &["lattice hex\nboard\n   # #\n    # #\npiece D 2\n#\n #"]);
    same("board 2x2\ndiamonds 4", &["grid triangles\nboard\nv###\n ####\npiece D 4\n^\nv"]);
}

#[test]
fn other_lattices() {
    let screw = "\n## | #.\n.# | ..";
    for (text, expected) in [
        ("board 2x2x2\npiece D any\n##", [9, 2]),
        ("board 3x3x3\nsoma", [11520, 240]),
        ("board 2x3x10\npentominoes", [96, 12]),
        ("board 1x3x20\npentominoes", [8, 2]),
        // A screw does not fill its mirror image unless it may be mirrored.
        (&format!("board{screw}\npiece S\n## | .#\n#. | .."), [0, 0]),
        (&format!("board{screw}\npiece S mirrored\n## | .#\n#. | .."), [1, 1]),
        ("board 4x7\ntetrahexes", [18, 9]),
        ("board 6x6\nhexiamonds", [624, 156]),
        // MacMahon's count of the lozenges in a hexagon of side 2.
        ("board\n ^v^v^\n^v^v^v^\nv^v^v^v\n v^v^v\ndiamonds any", [20, 6]),
    ] {
        assert_eq!(counts(&tiling(text)), expected, "{text}");
    }
}

#[test]
fn placed_pieces_spare_cells_and_spare_pieces() {
    for (text, expected) in [
        ("board\nAA##\n####\npiece A\n##\npiece D any\n##", [2, 2]),
        ("board\nDD##\n##DD\npiece D any\n##", [1, 1]),
        ("board\n#D#\n#D#\npiece D 3\n##", [1, 1]),
        ("board\n#X#\nXXX\n#X#\npiece X\n.#.\n###\n.#.\nmonominoes 4", [1, 1]),
        ("board 2x2\npiece D\n##\nspare 2", [4, 1]),
        ("board 2x2\npiece D any\n##\nspare", [7, 3]),
        ("board\n??\n##\npiece D any\n##", [3, 3]),
        ("board\n??\n##\npiece D any\n##\nspare 2", [1, 1]),
        ("board 1x3\npolyominoes 1-3 optional", [3, 2]),
    ] {
        assert_eq!(counts(&tiling(text)), expected, "{text}");
    }
}

#[test]
fn areas_that_cannot_match_need_no_search_and_get_advice() {
    for (text, advice) in [
        ("pentominoes\nboard 8x8", "`spare 4`"),
        ("pentominoes\nboard 500x500", "`spare 249940`"),
        ("pentominoes\nboard 5x5", "`optional`"),
        ("board 99x99\npiece D any\n##\npiece I 0-9\n####", "`spare any`"),
    ] {
        let tiling = tiling(text);
        assert!(tiling.obstacle().unwrap().contains(advice), "{text}");
        assert_eq!((tiling.problem().option_count(), count(tiling.problem())), (0, "0".into()));
    }
}

#[test]
fn a_bad_tiling_gets_its_line_and_cause() {
    for (text, line, cause) in [
        ("pentominoes", 0, "no `board`"),
        ("board 2x2", 0, "no `piece`"),
        ("board 2x2\nboard 2x2", 2, "second board"),
        ("board 2by2", 1, "\"2by2\" is no size"),
        ("board 1 2x3", 1, "is no size"),
        ("board 9999x9999", 1, "more than 250000 cells"),
        ("board 500x500\npentominoes any", 0, "is over"),
        ("board 9x9\npolycubes 40", 2, "more than 2000 pieces"),
        ("board\n##\n#!", 3, "\"!\" is neither"),
        ("board\n##\n\n##", 4, "no heading"),
        ("board 2x2\npiece A twice\n#", 2, "\"twice\" is not a count"),
        ("board 2x2\npiece A\n..", 2, "no cell"),
        ("board 2x2\npiece A\nAB", 3, "nor this piece's letter"),
        ("pentominoes\npiece X\n#", 2, "second piece named \"X\""),
        ("board\nA#\n#A\npiece A\n##", 2, "not that piece's shape"),
        ("board\nA#A\npiece A\n#", 2, "more often than its count"),
        ("board\n # #\n# # #\ndominoes", 2, "lattice hexagonal"),
        ("board\n#  #\n#  #\ndominoes", 2, "gaps or padding"),
        ("board\n\t#\n#\ndominoes", 3, "number of tabs"),
        ("board\n## | #\nsoma", 2, "equally wide"),
        ("board\n##\n--\n##\nsoma", 3, "rule between layers"),
        ("board\n##\n##\ndihexes", 2, "out of step"),
        ("board\n##\n##\ndiamonds", 2, "up or down"),
        ("board\n^v\n^v\ndiamonds", 3, "out of step"),
        ("board 2x2x2\nhexiamonds", 2, "for a triangular lattice"),
    ] {
        let error = text.parse::<Tiling>().unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn pictures() {
    for (text, drawn) in [
        (
            "board\n##\n#.\npiece <& fixed\n##\npiece B\n#",
            "┌─────────┐\n│ <&   <& │\n├────┬────┘\n│ B  │\n└────┘\n",
        ),
        ("board\nA | ?\npiece A\n#", "┌───┐  ┌───┐\n│ A │  │ . │\n└───┘  └───┘\n"),
        ("board 1x2\ndihexes", " / \\ / \\\n| A   A |\n \\ / \\ /\n"),
        ("board\n^\nmoniamonds", "  /\\\n /A \\\n/____\\\n"),
    ] {
        let tiling = tiling(text);
        assert_eq!(tiling.draw(&solutions(tiling.problem())[0]).to_string(), drawn);
    }
    let odd = tiling("board 1x2\npiece <&\u{ffff}\n##");
    let drawn = svg(&[odd.draw(&[0])]).to_string();
    assert_eq!(drawn.matches(">&lt;&amp;\u{fffd}<").count(), 2);

    let start = tiling("board\nA#\npiece A\n#\npiece B\n#");
    assert_eq!(start.draw_start().to_string(), "┌───┬───┐\n│ A │ . │\n└───┴───┘\n");
    let items = Vec::from_iter(start.problem().items());
    let colouring = start.draw_weights(&[(items[1], 1), (items[2], -1)]).unwrap();
    assert_eq!(colouring.to_string(), "┌───┬───┐\n│ 0 │ 1 │\n└───┴───┘\nweight -1: B\n");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 150, ..ProptestConfig::default() })]

    #[test]
    fn pruning_agrees_with_filtering(
        (board, family) in prop::sample::select(&[
            (" 3x3", "polyominoes"),
            (" 2x4", "polyominoes"),
            ("\n?#?\n###\n?#?", "polyominoes"),
            (" 2x2x2", "polycubes"),
            ("\n?# | ##\n## | #?", "polycubes"),
            ("\n # #\n# # #\n # #", "polyhexes"),
            (" 3x3", "polyhexes"),
            ("\n  ^\n ^v^\n^v^v^", "polyiamonds"),
            (" 2x2", "polyiamonds"),
        ][..]),
        sets in prop::collection::vec(
            ("2|3|4", "1|1|1|2|optional", "free|free|one-sided|fixed|mirrored"),
            1..3,
        ),
        spare in "spare|spare|spare 0-2|",
    ) {
        let sets = sets.iter().map(|(size, count, freedom)| {
            // There is no room for every shape of four cells.
            format!("{family} {size} {} {freedom}\n", if size == "4" { "optional" } else { count })
        });
        let puzzle = tiling(&format!("board{board}\n{}{spare}", String::from_iter(sets)));
        let total = Search::new(puzzle.problem()).limit(3000).count().to_string();
        prop_assume!(!total.ends_with('+'));
        prop_assert_eq!(counts(&puzzle)[0].to_string(), total);
    }

    #[test]
    fn any_text_is_drawn_or_refused(
        lattice in "square|cubic|hex|triangular",
        [board, piece] in prop::array::uniform2("[#####A?.^v \t|,\n\n]{1,12}"),
    ) {
        if let Ok(puzzle) = format!("lattice {lattice}\nboard\n{board}\npiece A any\n{piece}\nspare").parse::<Tiling>() {
            prop_assert!(svg(&[puzzle.draw_start()]).to_string().contains("<polygon"));
            prop_assert!(puzzle.draw_start().to_string().contains(['.', 'A']));
            counts(&puzzle);
        }
    }
}
