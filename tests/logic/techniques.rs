//! For each technique, a board on which it is the step taken.

use sudoku_dlx::logic::{self, Technique};
use sudoku_dlx::{Candidates, Puzzle, Stop};

use crate::samples::{ESCARGOT, grid, houses, rating, steps};

/// Boards that are empty but for one pattern, each with its hint. `r1c2=37` gives a cell's
/// candidates, and `5r1=14` says that 5 has only the first and fourth places of row 1.
const PATTERNS: &[(&str, &str)] = &[
    ("5r1=4", "Hidden single in row 1, which has one place for 5: place 5 in r1c4"),
    ("r1c1=12 r1c9=2", "Naked single in r1c1, which has one candidate left: place 1 in r1c1"),
    (
        "5b1=12 5b2=15",
        "Direct pointing 5 in r1c1 and r1c2, its only places in box 1, leaving one place for 5 in box 2: place 5 in r2c5",
    ),
    (
        "1r1=14 2r1=14 3r1=17",
        "Direct hidden pair 1, 2 in r1c1 and r1c4, their only places in row 1, leaving one place for 3 in row 1: place 3 in r1c7",
    ),
    (
        "1r1=147 2r1=147 3r1=147 4r1=19",
        "Direct hidden triple 1, 2, 3 in r1c1, r1c4 and r1c7, their only places in row 1, leaving one place for 4 in row 1: place 4 in r1c9",
    ),
    (
        "5b1=12 5r1=124",
        "Locked candidates (pointing) 5 in r1c1 and r1c2, its only places in box 1: remove 5 from r1c4",
    ),
    (
        "5r1=12 5b1=129",
        "Locked candidates (claiming) 5 in r1c1 and r1c2, its only places in row 1: remove 5 from r3c3",
    ),
    ("r4c1=37 r4c6=37 3r4=168 7r4=16", "Naked pair 3, 7 in r4c1 and r4c6: remove 3 from r4c8"),
    (
        "5r1=14 5r4=14 5c1=147 5c4=14",
        "X-wing on 5, which in rows 1, 4 lies only in columns 1, 4: remove 5 from r7c1",
    ),
    (
        "1r1=14 2r1=14 r1c1=123 r1c4=1234",
        "Hidden pair 1, 2 in r1c1 and r1c4, their only places in row 1: remove 3 from r1c1 and r1c4; 4 from r1c4",
    ),
    (
        "r1c1=12 r1c4=23 r1c7=13",
        "Naked triple 1, 2, 3 in r1c1, r1c4 and r1c7: remove 1, 2, 3 from r1c2, r1c3, r1c5, r1c6, r1c8 and r1c9",
    ),
    (
        "5r1=14 5r4=47 5r7=17 5c1=1278 5c4=1458 5c7=3479",
        "Swordfish on 5, which in rows 1, 4, 7 lies only in columns 1, 4, 7: remove 5 from r2c1, r3c7, r5c4, r8c1, r8c4 and r9c7",
    ),
    (
        "1r1=14 2r1=47 3r1=17",
        "Hidden triple 1, 2, 3 in r1c1, r1c4 and r1c7, their only places in row 1: remove 4, 5, 6, 7, 8, 9 from r1c1, r1c4 and r1c7",
    ),
    (
        "5r1=14 5r5=15",
        "Skyscraper (5)r5c5 = (5)r5c1 - (5)r1c1 = (5)r1c4, so one of its ends is true: remove 5 from r2c5, r3c5, r4c4 and r6c4",
    ),
    (
        "5r1=27 5c1=27",
        "Turbot fish (5)r1c7 = (5)r1c2 - (5)r2c1 = (5)r7c1, so one of its ends is true: remove 5 from r7c7",
    ),
    (
        "r1c1=12 r1c5=13 r5c1=23",
        "XY-wing in r1c1 (12), r1c5 (13) and r5c1 (23), which must hold 3: remove 3 from r5c5",
    ),
    (
        "5r1=237 5c1=27",
        "Grouped turbot fish (5)r7c1 = (5)r2c1 - (5)r1c2,r1c3 = (5)r1c7, so one of its ends is true: remove 5 from r7c7",
    ),
    (
        "r1c1=123 r1c5=13 r2c2=23",
        "XYZ-wing in r1c1 (123), r1c5 (13) and r2c2 (23), which must hold 3: remove 3 from r1c2 and r1c3",
    ),
    (
        "r1c1=12 r1c2=23 r1c4=34 r1c7=14",
        "Naked quad 1, 2, 3, 4 in r1c1, r1c2, r1c4 and r1c7: remove 1, 2, 3, 4 from r1c3, r1c5, r1c6, r1c8 and r1c9",
    ),
    (
        "5r1=1257 5r2=1257 5r4=1257 5r7=1257",
        "Jellyfish on 5, which in rows 1, 2, 4, 7 lies only in columns 1, 2, 5, 7: remove 5 from r3c1, r3c2, r3c5, r3c7, r5c1, r5c2, r5c5, r5c7, r6c1, r6c2, r6c5, r6c7, r8c1, r8c2, r8c5, r8c7, r9c1, r9c2, r9c5 and r9c7",
    ),
    (
        "1r1=1247 2r1=1247 3r1=1247 4r1=1247",
        "Hidden quad 1, 2, 3, 4 in r1c1, r1c2, r1c4 and r1c7, their only places in row 1: remove 5, 6, 7, 8, 9 from r1c1, r1c2, r1c4 and r1c7",
    ),
    (
        "5r1=14 5r4=47 5r8=27",
        "X-chain (5)r8c2 = (5)r8c7 - (5)r4c7 = (5)r4c4 - (5)r1c4 = (5)r1c1, so one of its ends is true: remove 5 from r2c2, r3c2, r7c1 and r9c1",
    ),
    (
        "r1c1=124 r1c4=24 r1c7=234 r5c1=13",
        "WXYZ-wing in r1c1 (124), r1c4 (24), r1c7 (234) and r5c1 (13), which must hold 3: remove 3 from r5c7",
    ),
    (
        "r1c1=12 r1c5=23 r5c5=34 r5c8=45 r8c8=15",
        "XY-chain (1)r8c8 = (5)r8c8 - (5)r5c8 = (4)r5c8 - (4)r5c5 = (3)r5c5 - (3)r1c5 = (2)r1c5 - (2)r1c1 = (1)r1c1, so one of its ends is true: remove 1 from r1c8 and r8c1",
    ),
    (
        "1r1=15 r1c5=123 2c5=15 r5c5=234 3r5=58 r8c8=13",
        "Alternating chain (1)r8c8 = (3)r8c8 - (3)r5c8 = (3)r5c5 - (2)r5c5 = (2)r1c5 - (1)r1c5 = (1)r1c1, so one of its ends is true: remove 1 from r8c1",
    ),
];

/// Proper puzzles, each with its rating. Sukaku Explainer gives the same numbers.
const PUZZLES: &[(&str, &str)] = &[
    (
        ".....6...2.8.3....5.....2.9..4...5.13521..4........8...7.92...6..13...2....4.....",
        "4.5 hard Unique rectangle",
    ),
    (
        ".....2....4...591...3.....465..9.2...17............14.5..621.8....3...9.......4..",
        "4.6 hard Unique loop",
    ),
    (
        "8.172.5........3..4..8..9..14.....9..93.468.......2..3.2.1.8.....4....6......5...",
        "5.6 expert Bivalue universal grave",
    ),
    (
        "8..1....76.47..5.8....3.2.........4...1.6..79..34....5.2..8...3.5...6.....6.5..8.",
        "6.3 expert VWXYZ-wing",
    ),
    (
        "..3....824.....5.....3.......4...7...8...9..51.95.6..4.2..1......68........45.2.3",
        "6.6 expert UVWXYZ-wing",
    ),
    (
        "..6.7.5...8...6.4....3....23.....9...6...5......689.........79..7.5.3..8.9876..5.",
        "7.7 extreme Nishio",
    ),
    (
        "...3...98.....6.5.6....2.......2....183.7.2..92.48.3....7....3..4.9.......9.478..",
        "8.3 extreme Forcing chain",
    ),
    (
        ".1....6.53.7.......4...9.2.6.8.34.....1...3.7...2.....9...8.....5.6....4...14..5.",
        "8.9 extreme Dynamic forcing chain",
    ),
];

fn board(pattern: &str) -> Candidates {
    let mut masks = [0x1ff; 81];
    for (name, kept) in pattern.split(' ').filter_map(|rule| rule.split_once('=')) {
        let index = |symbol: u8| usize::from(symbol - b'1');
        let kept: u16 = kept.bytes().map(|symbol| 1 << index(symbol)).sum();
        match *name.as_bytes() {
            [b'r', row, b'c', column] => masks[9 * index(row) + index(column)] &= kept,
            [digit, kind, number] => {
                let house = 9 * "rcb".find(char::from(kind)).unwrap() + index(number);
                for (slot, cell) in houses().nth(house).unwrap().into_iter().enumerate() {
                    masks[cell] &= !((!kept >> slot & 1) << index(digit));
                }
            }
            _ => panic!("{name} names no cell or house"),
        }
    }
    Candidates::from_masks(masks)
}

/// A chain is told from the end that is true in some solution, and these boards have many.
fn from_the_other_end(sentence: &str) -> Option<String> {
    let (told, effect) = sentence.split_once(", so one of its ends")?;
    let (name, chain) = told.split_at(told.find('(')?);
    let chain = Vec::from_iter(chain.rsplit(' ')).join(" ");
    Some(format!("{name}{chain}, so one of its ends{effect}"))
}

#[test]
fn each_pattern_is_the_hint_on_its_board() {
    let hint = |pattern| logic::explain(&board(pattern), &Stop::new()).unwrap().next().unwrap();
    for &(pattern, sentence) in PATTERNS {
        let told = hint(pattern).unwrap().to_string();
        if from_the_other_end(&told).as_deref() != Some(sentence) {
            assert_eq!(told, sentence);
        }
    }
}

#[test]
fn each_puzzle_needs_its_technique() {
    for &(puzzle, expected) in PUZZLES {
        let rating = rating(&grid(puzzle));
        assert_eq!(rating.to_string(), expected);
        let hardest = steps(&grid(puzzle)).into_iter().max_by_key(logic::Step::difficulty);
        assert_eq!(hardest.map(|step| step.technique()), rating.technique, "{puzzle}");
    }
}

#[test]
fn where_logic_runs_out_a_trial_is_called_a_trial() {
    let mut steps = logic::explain(&grid(ESCARGOT), &Stop::new()).unwrap().map(Result::unwrap);
    let trial = steps.find(|step| step.technique() == Technique::Trial).unwrap();
    assert!(trial.sentence().starts_with(&format!("Trial of {}, ", trial.removed()[0])));
    assert_eq!(trial.to_string().lines().count(), 1 + trial.trial().len());
    assert!(!trial.trial().is_empty());
}

#[test]
fn where_trials_run_out_a_full_search_is_called_one() {
    let marks = "\
        167 13478 234568 3578 1234678 1245678 124 1345689 23456789
        9 2678 234578 124568 345678 13457 1234568 23456 1357
        1235 1234678 23458 9 1234567 13478 13567 34 23468
        1234 2345789 3478 135678 1345679 123689 34679 59 234678
        1268 4679 234589 345678 2345789 13456 12456789 1246 1345679
        23468 125 23457 1236 258 123789 134689 123456789 1456789
        23567 245678 147 245678 4679 13578 23489 23789 123579
        245678 26 145679 123458 13479 13456789 1348 1234789 357
        23478 234589 1235789 2578 3789 12458 2345689 2379 2356789";
    let marks = marks.parse::<Puzzle>().unwrap().candidates().unwrap();
    let step = logic::explain(&marks, &Stop::new()).unwrap().next().unwrap().unwrap();
    let sentence = "Trial of 3 in r3c8 by full search, which finds no solution: place 4 in r3c8";
    assert_eq!((step.to_string().as_str(), step.difficulty().value()), (sentence, 11.9));
}

#[test]
fn no_technique_goes_untested() {
    use Technique::{ImpliedSum, RequiredDigit, RuleExclusion, Trial};
    let elsewhere = [Trial, RuleExclusion, ImpliedSum, RequiredDigit];
    for &technique in Technique::ALL.iter().filter(|it| !elsewhere.contains(it)) {
        let name = technique.name();
        let is_tested = PATTERNS.iter().any(|(_, sentence)| sentence.starts_with(name))
            || PUZZLES.iter().any(|(_, rating)| rating.splitn(3, ' ').last() == Some(name));
        assert!(is_tested, "{name}");
    }
}
