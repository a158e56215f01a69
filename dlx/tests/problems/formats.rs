use dlx::format::{Named, read};
use dlx::{Entry, Problem};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{count, solutions};

fn written(named: &Named) -> String {
    let mut text = Vec::new();
    named.write_knuth(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn knuths_rules() {
    for (text, expected) in [
        ("| note\n\n  | note\na b |x\na x\nb x\nb\n", vec![vec![0, 2]]),
        ("\u{feff}a\tb |\r\na\r\n\r\nb", vec![vec![0, 1]]),
        ("a b\ra b\r", vec![vec![0]]),
        ("a A\na\nA\n", vec![vec![0, 1]]),
        ("a\na\na\n", vec![vec![0], vec![1]]),
        ("0:1|a\na\n", vec![vec![], vec![0]]),
        ("2|a\na\na\na\n", vec![vec![0, 1], vec![0, 2], vec![1, 2]]),
        ("a b | x\nx\na x:rouge\nb x:rouge\nb x:rose\nb x\n", vec![vec![1, 2]]),
        (":2|a b\na\na\nb\n", vec![vec![0, 1, 2], vec![0, 2], vec![1, 2], vec![2]]),
        ("2:|a\na\na\na\n", vec![vec![0, 1], vec![0, 1, 2], vec![0, 2], vec![1, 2]]),
        ("a\u{a0}b\na\nb\n", vec![vec![0, 1]]),
        ("(0,0) (0,1)\n(0,0)\n(0,1)\n", vec![vec![0, 1]]),
        ("< >\n<\n>\n", vec![vec![0, 1]]),
        ("10 11 01\n10\n11\n01\n", vec![vec![0, 1, 2]]),
        ("1 2 3\n1 2\n3\n1\n", vec![vec![0, 1]]),
        ("0,0 0,1 1,0 1,1 1,2\n0,0 0,1\n1,0 1,1 1,2\n", vec![vec![0, 1]]),
    ] {
        assert_eq!(solutions(read(text).unwrap().problem()), expected, "{text:?}");
    }
}

#[test]
fn a_bad_file_gets_its_line_column_token_and_cause() {
    for (text, line, column, cause) in [
        ("", 0, 0, "no items"),
        ("[[]]", 0, 0, "no items"),
        ("a b a", 1, 5, r#""a" is declared twice"#),
        ("a | b | c", 1, 7, "second `|`"),
        ("a | 2|b", 1, 5, r#""2|b" is secondary"#),
        ("x|a", 1, 1, r#""x|a" has no multiplicity"#),
        ("b 3:2|a", 1, 3, "below its lower bound"),
        ("a:b", 1, 1, r#""a:b" is no item"#),
        ("é b\n| note\n\né c", 4, 3, r#""c" is not declared"#),
        ("My title\na\na", 2, 1, "not declared on line 1, which lists the items"),
        ("# My rota\nmon tue\nmon", 2, 1, "a comment starts with `|`"),
        ("#entries: 0, 1\n1,0,1", 2, 1, "a comment starts with `#` and a space"),
        ("a b\na b a", 2, 5, r#""a" is in this option twice"#),
        ("a b\nb a:1", 2, 3, r#""a" is primary"#),
        ("a | x\na x:", 2, 3, r#""x:" has no colour"#),
        ("a | x\na x:\u{fffd}", 2, 5, "not UTF-8"),
        ("hello world", 1, 1, "items with no options"),
        ("# a b\na\nb", 1, 1, r##""#" would be an item"##),
        ("0 1\n0 1", 0, 0, "both a matrix and Knuth's"),
        ("< a b >\na\nb", 3, 1, "`;` must follow"),
        ("< a > a $x;", 1, 10, "is no cost"),
        ("name,note,a,b,cost\nx,hi,1,0,3\ny,ho,0,1,2", 2, 3, r#""hi" is not 0 or 1"#),
        ("p xc 2 0\n1 3 0", 2, 5, "3 is not declared"),
        ("1,,0\n0,,1", 1, 1, "column 2 is blank"),
        ("1,,\n,1,", 1, 1, "column 3 is blank"),
        ("name,a,b,c\nAda,n/a,0,1\nBen,1,1,0\nCy,0,1,0", 2, 1, "is not 0 or 1"),
        ("x,,\n1,0,0\n0,1,1", 1, 1, r#""x" is not 0 or 1"#),
        ("x,,x\n1,0,0\n0,1,1", 1, 1, "repeats a name"),
        ("l 0\n1 0\n0 1", 1, 1, r#""l" is not 0 or 1"#),
        ("1OO\n100\n011", 1, 2, r#""O" is not 0 or 1"#),
        ("3 1\n1 1 0\n1 0 1\n0 1 0\n0 0 1", 1, 1, "nor the matrix's size"),
        ("a,b,c\n1,0\n0,1", 1, 1, "has 3 names"),
        ("last column is secondary\n1 0\n0 1", 1, 1, "may change the problem"),
        ("primary: 2\n1 0 1\n0 1 1", 1, 1, "may change the problem"),
        ("2 primary columns\n1 0 1\n0 1 1", 1, 1, "may change the problem"),
        ("a,b,c (optional)\n1,0,1\n0,1,1", 1, 1, "may change the problem"),
        ("a,b\nP,S\n1,0\n0,1", 1, 1, "a second heading"),
        ("price,a,b\n5,1,0\n7,0,1", 1, 1, "name it `cost`"),
        (",a,b\nx,1,0\ny,0,1\nSum,1,1", 1, 1, r#""Sum" may be no option"#),
        ("Items: a b c d\n[['a', 'b'], ['c']]", 1, 1, "may list the items"),
        ("# all: 1 2 3 4\n[[1, 2], [3]]", 1, 1, "may list the items"),
        ("a b | x\n[[1, 0, 1], [0, 1, 1]]", 1, 1, "is no title"),
        ("1,0,1\n2,1,0", 2, 1, r#""2" is not 0 or 1"#),
        ("x,1,0\nx,0,1", 1, 1, r#""x" is not 0 or 1"#),
        ("np.array([[1,0],[1,1]]).T", 1, 24, "outside the lists"),
        (r#"{"A": [1, 2], "B": [3]}"#, 1, 2, "outside the lists"),
        ("[[1,0],[0,1]", 1, 1, "before its lists are closed"),
        ("[[1,0,0],[0,2,0]]", 1, 13, r#""2" is not 0 or 1"#),
        ("[1, 2, 3]", 1, 2, "one list"),
        ("1 0 1\n0 1", 2, 1, "has 2 cells"),
        ("1,0,1\n0,1,0\n0,2,0", 3, 3, r#""2" is not 0 or 1"#),
        ("a,b,c\n1,0,1\n#N/A,1,0", 3, 1, r##""#N/A" is not 0 or 1"##),
        ("a,b,c,cost\n1,0,1,3\n#DIV/0!,1,0,4", 3, 1, r##""#DIV/0!" is not 0 or 1"##),
        ("1,0,1\n0,1,0\n0.5,0,0", 3, 1, r#""0.5" is not 0 or 1"#),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!((error.line, error.column), (line, column), "{text:?}: {error}");
        assert!(error.cause.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn what_is_passed_over_is_warned_of() {
    for (text, warning) in [
        ("a | x\na\nx\n", "line 3: option 1 has no primary item"),
        ("a b\na\n", r#"item "b" is in no option"#),
        ("My matrix of bits\n1 0\n0 1\n", "line 1: skipped as a title"),
        ("2 3\n0 1 1\n1 0 0\n", "line 1: skipped as a title"),
        ("7,1,0\n9,0,1\n", r#""7" and the cells below it are skipped as labels"#),
    ] {
        let named = read(text).unwrap();
        assert!(matches!(named.warnings(), [only] if only.contains(warning)), "{named:?}");
    }
}

#[test]
fn a_matrix_is_the_same_however_it_was_saved() {
    let plain = read("1 0 1\n0 1 0\n1 1 0\n0 0 1\n").unwrap();
    assert_eq!(solutions(plain.problem()), [[0, 1], [2, 3]]);
    for text in [
        "101\n010\n110\n001",
        "My matrix\n1 0 1\n0 1 0\n1 1 0\n0 0 1\n",
        "4 3\n1 0 1\n0 1 0\n1 1 0\n0 0 1\n",
        "  a b c\n0 1 0 1\n1 0 1 0\n2 1 1 0\n3 0 0 1\n",
        "a,b,c\r\n1,0,1\r\n0,1,0\r\n,,\r\n1,1,0\r\n0,0,1\r\n",
        "Title;;\n\"a\";\"b\";\"c\"\n1;;1\n;1;\n1;1;\n;;1\n",
        ",0,1,2\n0,1,0,1\n1,0,1,0\n2,1,1,0\n3,0,0,1\n",
        "id\ta\tb\tc\n#1\tTRUE\tFALSE\tTRUE\n#2\t0\t1\t0\n#3\t1\t1\t0\n#4\t0\t0\t1\n",
        "# numpy\n1.0e+00 0.0e+00 1.0e+00\n0. 1. 0.\n# 1 1 1\n1 1 0\n0 0 1\n",
        "1E+00,0,1\n0E+00,1,0\n1E+00,1,0\n0E+00,0,1\n",
        "[[1, 0, 1], [0, 1, 0],\n [1, 1, 0], [0, 0, 1]]",
        "int m[4][3] = {{1,0,1},\n{0,1,0}, // two\n{1,1,0},\n{0,0,1}};",
        "m = np.array([[1,0,1],[0,1,0],[1,1,0],[0,0,1]], dtype=np.int32)",
        "My matrix\n[[1 0 1]\n [0 1 0]\n [1 1 0]\n [0 0 1]]",
        "A = [1 0 1; 0 1 0\n1 1 0; 0 0 1];",
        "[\n  (True, False, True),\n  (0, 1, 0),\n  (1, 1, 0),\n  (0, 0, 1),\n]",
        "[\n [\n  1,\n  0,\n  1\n ],\n [0,\n1,0],[1,1,0],[0,0,1]]",
        "| a | b | c |\n|---|---|---|\n| 1 | 0 | 1 |\n| 0 | 1 | 0 |\n| 1 | 1 | 0 |\n| 0 | 0 | 1 |",
        "```csv\n1,0,1\n0,1,0\n1,1,0\n0,0,1\n```\n",
    ] {
        assert_eq!(read(text).unwrap().problem(), plain.problem(), "{text:?}");
    }
}

#[test]
fn other_forms_are_the_same_problem_as_knuths() {
    let (plain, bounded) = ("p q r\np q\nr\np\nq r", "a 2:|b | x\na x\nb\nb");
    let coloured = "a b | x\na x:red\nb x:red\nb x";
    for (text, knuth) in [
        ("< p q r >\np q;\nr;\np;\nq r;\n", plain),
        ("<p q\nr> p q;r;p;q\nr;", plain),
        ("[[1, 2], [3], [1], [2, 3]]", plain),
        ("Problem 1\n[[0, 1], [0, 2], [1, 2]]", "p q r\np q\np r\nq r"),
        ("sets = [{'p', 'q'}, {'r'},\n {'p'}, {'q', 'r'}]", plain),
        ("< a b > [ x ] a x:red; b x : red; b x;", coloured),
        ("c note\np xcc 2 1\n1 3 -7 0\n2 3 -7 0 2\n3 0\n", coloured),
        ("< a b > a $3; b $ 2.5;", "a b\na |3\nb |2.5"),
        ("< a:2 b : 1;3 > a b;", "2|a 1:3|b\na b"),
        ("a 2:|b | x\n1 0 1\n0 1 0\n0 1 0", bounded),
        ("a,2:|b,|x\n1,0,1\n0,1,0\n0,1,0", bounded),
        ("a,2:|b,|,x\n1,0,,1\n0,1,,0\n0,1,,0", bounded),
        ("id,a,b\n0,1,0\n1,0,1", "a b\na\nb"),
    ] {
        assert_eq!(read(text).unwrap().problem(), read(knuth).unwrap().problem(), "{text:?}");
    }
}

#[test]
fn bounds_are_written_in_seven_digits() {
    let named = read("1:|a 99999999|b\na b\na\n").unwrap();
    assert_eq!(written(&named), "1:2|a 2|b\na b\na\n");
}

#[test]
fn a_large_file_is_read_whether_it_is_long_or_wide() {
    let names = Vec::from_iter((0..100_000).map(|item| format!("item{item}")));
    let (wide, long) = (names.join(" "), names.join("\n"));
    let named = read(&format!("{wide}\n{wide}\n{long}")).unwrap();
    assert_eq!((named.problem().option_count(), named.problem().entry_count()), (100_001, 200_000));
}

/// Knuth's programs take names of eight bytes and colours of one.
fn assert_knuth_reads(text: &str) {
    let mut lines = text.lines().filter(|line| !line.starts_with('|'));
    let items = lines.next().unwrap().split(' ').filter(|&token| token != "|");
    for token in items.map(|token| token.rsplit('|').next().unwrap()) {
        assert!((1..=8).contains(&token.len()) && token.is_ascii(), "{token:?}");
    }
    for token in lines.flat_map(|line| line.split(' ')) {
        let (name, colour) = token.split_once(':').unwrap_or((token, "c"));
        assert!((1..=8).contains(&name.len()) && colour.len() == 1, "{token:?}");
    }
}

#[test]
fn names_that_look_like_bits_are_read_back_as_names() {
    for text in ["0 1\n1 0\n", ",,1,", "[]\n[]\n", "#a 1\n1\n1\n"] {
        let named = dlx::format::read_knuth(text).unwrap();
        assert_eq!(read(&written(&named)).unwrap().problem(), named.problem(), "{text:?}");
    }
}

#[test]
fn more_colours_than_there_are_symbols() {
    let options = (0..200).map(|colour| format!("a x:c{colour}\nb x:c{colour}\n"));
    let text = written(&read(&format!("a b | x\n{}b x\n", String::from_iter(options))).unwrap());
    assert_knuth_reads(&text);
    assert_eq!(count(read(&text).unwrap().problem()), "200");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn writing_keeps_the_solutions_and_their_positions(
        names in prop::array::uniform5("[ab_0é |:]{0,10}|[01,#\\[]{1,3}"),
        options in prop::collection::vec(prop::array::uniform5(0..6u32), 0..10),
    ) {
        let mut builder = Problem::builder();
        let primary = [1..=1, 0..=2, 1..=u32::MAX].map(|bounds| builder.primary_between(bounds));
        let items = [&primary[..], &[builder.secondary(), builder.secondary()]].concat();
        for uses in options {
            let held = items.iter().zip(uses).filter(|&(_, usage)| usage < 3);
            builder.option(held.map(|(&item, usage)| {
                Entry { item, colour: (item.index() >= 3 && usage > 0).then_some(usage * 7) }
            }));
        }
        let problem = builder.build().unwrap();
        let text = written(&Named::new(&problem, |item| names[item.index()].clone()));
        assert_knuth_reads(&text);
        prop_assert_eq!(solutions(read(&text).unwrap().problem()), solutions(&problem));
    }

    #[test]
    fn an_error_points_into_the_text(text in "([01aé#x2]{1,3}[ ,;:|\"\\[\\]\n\n\r\t.]{1,2}){0,12}") {
        let tiled = format!("piece {text}").parse::<dlx::puzzles::Tiling>();
        for error in read(&text).err().into_iter().chain(tiled.err()) {
            prop_assert!(error.line <= text.split(['\n', '\r']).count(), "{}", error);
        }
    }
}
