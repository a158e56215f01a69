//! Many more forms, good and bad, from `files/wild.txt`.

use serde_json::{Value, json};

use crate::{P, Q, S, lines};

/// Each form's name, its expected entries and its text.
pub fn forms() -> impl Iterator<Item = (&'static str, Vec<&'static str>, &'static str)> {
    include_str!("files/wild.txt").split("@@ ").skip(2).map(|form| {
        let (head, text) = form.split_once('\n').unwrap();
        let (name, entries) = head.split_once(" => ").unwrap();
        let spelt = |entry| match entry {
            "P" => P,
            "Q" => Q,
            "S" => S,
            _ => entry,
        };
        (name, entries.split(" | ").map(spelt).collect(), text)
    })
}

#[test]
fn each_form_gives_its_entries_with_any_line_ends() {
    let fits = |(found, expected): (&String, &&str)| match expected.strip_prefix("error") {
        Some(cause) => found.starts_with("error") && found.contains(cause.trim_start_matches(": ")),
        None => found == expected,
    };
    assert!(forms().count() > 200);
    let mut wrong = Vec::new();
    for (name, expected, text) in forms() {
        for ending in ["\n", "\r\n", "\r"] {
            let found = lines(text.replace('\n', ending));
            let is_right = found.len() == expected.len() && found.iter().zip(&expected).all(fits);
            wrong.extend((!is_right).then(|| format!("{name}, {ending:?}: {found:?}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn f_puzzle(rules: &[(&str, Value)]) -> String {
    let cell = |byte: &u8| match byte {
        b'.' => json!({}),
        _ => json!({"value": byte - b'0', "given": true}),
    };
    let rows = P.as_bytes().chunks(9).map(|row| Value::from_iter(row.iter().map(cell)));
    let mut object = json!({"size": 9, "grid": Value::from_iter(rows)});
    rules.iter().for_each(|(key, value)| object[key] = value.clone());
    object.to_string()
}

#[test]
fn f_puzzles_links_carry_their_rules() {
    let cage = json!([{"cells": ["R1C3", "R1C4"], "value": "10"}]);
    let json = f_puzzle(&[("diagonal+", true.into()), ("killercage", cage)]);
    let data = lz_str::compress_to_base64(json.as_str());
    let escaped = data.replace('+', "%2B").replace('/', "%2F");
    for text in [
        json,
        format!("https://www.f-puzzles.com/?load={data}"),
        format!("Try https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
    ] {
        assert_eq!(lines(&text), [format!("{P} variant=diagonal-up cages=10:r1c3r1c4")], "{text}");
    }
    let cut = lines(format!("https://www.f-puzzles.com/?load={}", &data[..100]));
    assert!(matches!(&cut[..], [error] if error.starts_with("error")), "{cut:?}");
}

#[test]
fn other_rules_are_refused_by_name() {
    let line = json!([{"lines": [["R1C1", "R1C2"]]}]);
    for rule in [("sumline", line), ("antiqueen", true.into()), ("new", true.into())] {
        let expected = format!("the rule {:?} is not supported", rule.0);
        assert!(lines(f_puzzle(&[rule]))[0].contains(&expected), "{expected}");
    }
}

#[test]
fn an_f_puzzles_title_may_name_a_rule_for_the_whole_board() {
    let title = ("title", Value::from("Anti-Knight Killer"));
    assert!(lines(f_puzzle(std::slice::from_ref(&title)))[0].contains("the rule \"anti knight\""));
    let ruled = f_puzzle(&[title, ("antiknight", true.into())]);
    assert_eq!(lines(ruled), [format!("{P} variant=anti-knight")]);
}

#[test]
fn json_strings_may_be_in_any_script() {
    for letter in ["é", "я", "数", "🧩"] {
        for note in (1..=24).map(|length| letter.repeat(length)) {
            assert_eq!(lines(json!({"name": note, "data": P}).to_string()), [P], "{note}");
            assert_eq!(lines(json!({"tags": [note], "data": P}).to_string()), [P], "{note}");
        }
    }
    let full_width: String =
        P.chars().filter_map(|it| char::from_u32(it as u32 + 0xfee0)).collect();
    assert_eq!(lines(json!({"data": full_width}).to_string()), [P]);
}

#[test]
fn a_rule_is_kept_however_it_is_typed() {
    for text in [
        format!("{P} Variant=Diagonal"),
        format!("{P} variant = diagonal"),
        format!("variant: diagonal-up, diagonal-down size=9 {P}"),
        format!("variant=classic + x, {P}"),
        format!("VARIANT: x\n{P}"),
        format!("size=9\t\t\t\tvariant=x\t\t\t\t\n{P}"),
        format!(r#"{{"Puzzle": "{P}", "Variant": "diagonal"}}"#),
    ] {
        // Later copies may take a short cut.
        let found = lines(format!("{text}\n").repeat(20));
        assert_eq!(found, vec![format!("{P} variant=diagonal"); 20], "{text}");
    }
}

#[test]
fn tags_of_any_length_are_no_blank_cells() {
    let full = "1234341221434321";
    for width in 0..90 {
        let tags = format!("variant=diagonal{:width$} cages=3:r1c1r1c2", "");
        let expected = [format!("{full} box=2x2 variant=diagonal cages=3:r1c1r1c2")];
        for text in [format!("{tags}\n{full}"), format!("{tags} {full}"), format!("{full} {tags}")]
        {
            assert_eq!(lines(&text), expected, "{text}");
        }
    }
}
