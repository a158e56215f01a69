//! Costs as users give them: in files, and by label.

use dlx::format::read;
use dlx::{End, Model, Search, Stop};

/// The options and the cost of each solution, cheapest first.
fn ranking(text: &str) -> Vec<(Vec<usize>, String)> {
    let named = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let covers = Search::new(named.problem()).limit(100).cheapest().covers;
    covers.into_iter().map(|cover| (cover.options, cover.cost.to_string())).collect()
}

#[test]
fn every_format_gives_the_same_costs() {
    let expected = [(vec![1, 2], "4.5".into()), (vec![0], "7".into())];
    for text in [
        "a b\na b |7\na |-2\nb |6.5\n",
        "| A comment.\na b\na |3 b |4\na |-2\n|1 b |9\nb |6 |.5\n",
        "2 3\n7 2 1 2\n-2 1 1\n6.5 1 2\n",
        "  2 3\r\n 7 2\r\n 1 2 -2 1 1 6.5\r\n 1 2\r\n\r\n",
        "a,b,cost\n1,1,7\n1,0,-2\n0,1,6.5\n",
        "Cost,a,b\n7,1,1\n-2,1,\n6.50,,1\n",
        "Crews\n\nname;a;b;Cost (EUR)\nAda;1;1;7\nBen;1;0;-2\nCy;0;1;6,5\n",
        ",0,1,cost\n0,1,1,7.0\n1,1,0,-2.0\n2,0,1,6.5\n",
        "cost\tid\ta\tb\n7\t1\t1\t1\n-2\t2\t1\t0\n6.5\t3\t0\t1\n",
        "cost,a,b,name\n7,1,1,Ada\n-2,1,0,Ben\n6.5,0,1,Cy\n",
        "name,a,b,cost\n,1,1,7\n,1,0,-2\n,0,1,6.5\n",
        "a b | cost x\n1 1 7 1\n1 0 -2 0\n0 1 6.5 0\n",
        "| a | b | cost |\n|---|---|---|\n| 1 | 1 | 7 |\n| 1 | 0 | -2 |\n| 0 | 1 | 6.5 |\n",
    ] {
        assert_eq!(ranking(text), expected, "{text:?}");
        let mut written = Vec::new();
        read(text).unwrap().write_knuth(&mut written).unwrap();
        assert_eq!(ranking(str::from_utf8(&written).unwrap()), expected, "{text:?}");
    }
    assert_eq!(ranking("a,cost\n1,1\n1,0\n"), [(vec![1], "0".into()), (vec![0], "1".into())]);
    assert_eq!(ranking("2 2\n1 1 1\n1 1 2\n"), [(vec![0, 1], "2".into())]);
}

#[test]
fn a_bad_cost_is_named() {
    for (text, line, cause) in [
        ("a\na |x", 2, r#""|x" is no cost: a cost must be a number"#),
        ("a\na |NaN", 2, "must be a number"),
        ("a\na|3", 2, "write a space, `|` and a number"),
        ("a\na | 3", 2, "write a space, `|` and a number"),
        ("a b\na |1\n|2 b", 3, "a cost goes after an option's items"),
        ("a\na |1e19", 2, "could overflow"),
        ("a\na |9e18 |9e18", 2, "could overflow"),
        ("a b\na |1e18\nb |-9e18\nb |2", 3, "the largest, the total cost could overflow"),
        ("< a b >\na $9e18;\nb $1e18;", 2, "could overflow"),
        ("a,b,cost\n1,0,1e18\n0,1,9e18", 3, "could overflow"),
        ("3 2\n1e18 2 2 3\n9e18 2 2 3", 3, "could overflow"),
        ("a,b,cost\n1,0,3\n0,1,", 3, r#""" is no cost"#),
        ("a,b,cost\n1,0,$3\n0,1,4", 2, r#""$3" is no cost"#),
        ("a,b,cost\n1,0,\"1,200\"\n0,1,4", 2, "thousands or decimals"),
        ("a;b;cost\n1;0;2,5\n0;1;1.200", 3, "thousands or decimals"),
        ("a,b,c,cost,Costs\n1,0,0,3,4\n0,1,1,5,6", 1, "two columns of costs"),
        ("2 2\n5 1 3\n4 1 2", 2, r#""3" is no row from 1 to 2"#),
        ("2 2\n5 2 2 2\n4 1 2", 2, "has row 2 twice"),
        ("3 2\n5 2 2 3\n4 2 3", 3, "ends the text, before a row"),
        ("3 1\n5 2 2 3\n4 2 2 3", 3, "comes after the last of 1 columns"),
    ] {
        let error = read(text).expect_err(text);
        assert!(error.line == line && error.cause.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_model_answers_by_label() -> Result<(), dlx::ModelError> {
    let mut builder = Model::builder();
    builder.primary_at_least("shift", 2)?;
    for (nurse, cost) in [("Ada", 3), ("Ben", -1), ("Cy", 2)] {
        let option = builder.option(nurse, ["shift"])?;
        builder.cost(option, cost)?;
    }
    let model = builder.build()?;
    assert_eq!(model.cheapest().unwrap().options, [&"Ben", &"Cy"]);
    let costs =
        model.ask().cheapest(9).covers.into_iter().map(|cover| cover.cost.to_i64().unwrap());
    assert_eq!(Vec::from_iter(costs), [1, 2, 4, 5]);
    let without = model.ask().without([&"Cy"]).unwrap().cheapest(1);
    assert_eq!(without.covers[0].options, [&"Ada", &"Ben"]);
    Ok(())
}

#[test]
fn without_costs_any_solution_is_cheapest() {
    let mut search = Search::new(read("a\na\na").unwrap().problem());
    assert_eq!(search.cheapest().covers[0].cost, 0.into());
    let all = search.limit(5).cheapest();
    assert_eq!((all.covers.len(), all.bound, all.end), (2, None, End::Complete));
    let stop = Stop::new();
    stop.request();
    assert_eq!(search.stop(&stop).cheapest().end, End::Stopped);
}

#[test]
fn both_of_miniexacts_dialects_have_costs() {
    for text in ["< a b > [ x ] a x:7 $4; b; a b $12", "p xcc 2 1\n1 3 -7 $4 0\n2 0\n$12 1 2 0\n"] {
        let named = read(text).unwrap();
        let costs = named.problem().costs().unwrap();
        assert_eq!([0, 1, 2].map(|option| costs.of(option).to_string()), ["4", "0", "12"]);
    }
}
