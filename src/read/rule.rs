//! What a named value means for the rules.
//!
//! Tags, columns, JSON members, XML attributes and the parameters of links all come to [`apply`].
//! Each is honoured, or refused in the [`Options`], or harmless.

use serde_json::Value;

use super::found::is_map;
use super::names::{Meaning, Name, find, is_near_miss, nearly_spells};
use super::options::Overlap;
use super::prose::{Words, is_in};
use super::remark::{self, FILLERS, Voice, is_number, names_cells};
use super::value::{is_coordinates, is_set, is_shape, labels, names_squares, text};
use super::{Options, clue};
use crate::Rules;
use crate::rules::kinds::cage::CAGE;
use crate::rules::{Kind, Rule};

/// The words of names that are no rule's. A rule may still stand inside such a value.
const HARMLESS: &str = "id uuid uid hash key index idx nr number num author setter creator source \
    url link date time created updated timestamp played year page case difficulty level rating \
    rated grade score star rank clue seed version status license copyright checksum sha md5 digest \
    target filled complete completed current progress attempt state user player mask fixed";
/// The words of names whose values tell of solving, and so may well name cells and techniques.
const SOLVING: &str = "solution answer solved result output hint step move history stack technique \
    strategy strategies method guess guesses backtrack entry entries given candidate selected empty blank \
    symmetry symmetries symmetric symmetrical";
/// The words of names that may be true of a puzzle without being a rule.
const STATES: &str = "minimal unique valid solvable success ok correct finished done started new \
    active public published verified featured premium free locked favorite favourite daily \
    generated checked enabled visible deleted paused debug verbose logic logical show more \
    approved archived saved share shared reviewed tested printed easy medium hard expert train \
    test auto autoplay dark sound timer default";
/// The words of names whose 1 is a number, and turns nothing on.
const QUANTITIES: &str = "count total amount size length width height depth row col column order \
    position line item record serial seq sequence sample batch fold split set class group part \
    volume vol issue book pack round stage day week month second sec minute duration elapsed rate \
    weight value point vote like view play win attempt mistake error node call iteration branch \
    branches backdoor single pair triple intersection naked hidden pointing wing fish swordfish chain diff tier code \
    unnamed limit min max chapter exercise example task rowid ordinal counter ranking priority section \
    edition revision format schema sheet slot hardness complexity toughness strength skill cost \
    runtime millis ms frequency usage nclues missing hole zero uniq decision conflict recursion tries \
    trial epoch shard bucket cluster worker thread live streak lang nummer numero número numéro niveau \
    nivel nível livello stufe schwierigkeit schwierigkeitsgrad difficulte difficulté dificultad \
    dificuldade difficolta difficoltà moeilijkheid";
/// More words that a `type` may have without naming a rule.
const PLAIN_TYPES: &str = "anti non simple basic beginner novice gentle mild moderate \
    intermediate normal advanced tough tricky difficult very super extreme master fiendish \
    diabolical insane nightmare random custom original traditional ordinary practice challenge \
    weekly weekend mini kid junior large giant hex hexadoku digit string text array list json \
    object board data problem question matrix response easiest hardest impossible unsolved symmetric \
    sample example tutorial training validation newspaper play edit solve note pencil timed zen \
    single light bold leicht einfach mittel schwer facile moyen difficile facil fácil medio dificil \
    difícil";
/// A rule that prose may seem to name, as in "an X sums to 10", and the rule that it is about.
const TWINS: [[&str; 2]; 5] = [
    ["x-sum", "xv"],
    ["non-consecutive", "all-white-dots"],
    ["cages", "little-killer"],
    ["diagonal-down", "diagonal-up"],
    ["diagonal-up", "diagonal-down"],
];
/// The names of values that are free text about the puzzle.
const TEXTS: &str = "title name label caption description desc note comment remark tag text";

/// A name in the spelling of the table, less the words that only say that it is a rule's.
pub(super) fn key(name: &str) -> String {
    let words = Words::of(name);
    let is_telling = |word: &&str| !is_in!("is has use sudoku puzzle constraint rule", word);
    let key =
        if words.len() > 1 { words.iter().filter(is_telling).collect() } else { words.joined() };
    let sign = match name.trim_end().as_bytes() {
        [.., b'l' | b'L', b'+'] => "up",
        [.., b'l' | b'L', b'-'] => "down",
        _ => "",
    };
    key + sign
}

/// Whether a name alone says that its value is no rule.
pub(super) fn is_harmless(name: &str) -> bool {
    let words = Words::of(name);
    let is_plain = |word: &str| is_in!(HARMLESS, word) || is_in!(SOLVING, word);
    let is_telling =
        |word: &str| is_in!("type region extra row column col", word) || find(word).is_some();
    words.any(|word| word.starts_with("symmetr"))
        || words.any(is_plain) && (words.len() == 1 || !words.any(is_telling) && !is_rule(name))
}

/// Whether the value 1 under a name that is not known may turn a rule on.
pub(super) fn may_be_flag(name: &str) -> bool {
    let is_known = |word: &str| is_in!(QUANTITIES, word) || is_ordinary(word);
    name.bytes().filter(u8::is_ascii_alphabetic).count() > 3 && !Words::of(name).any(is_known)
}

/// Whether a name is that of a rule or a setting, or nearly spells one.
pub(super) fn is_rule(name: &str) -> bool {
    let key = key(name);
    is_in!("variant variation rule constraint ruleset alphabet box region overlap", &key)
        || find(&key).is_some()
        || resembles_rule(name, &key)
}

fn resembles_rule(name: &str, key: &str) -> bool {
    let is_telling = |word: &str| {
        is_in!("anti variant diagonal cage arrow touch", word)
            || find(word).is_some_and(|rule| !rule.is_everyday)
    };
    let is_setting = Options::KEYS.iter().any(|known| nearly_spells(key, known));
    !is_in!(HARMLESS, key)
        && !is_in!(SOLVING, key)
        && !["region", "sudoku"].contains(&key)
        && (key.starts_with("anti")
            || Words::of(name).any(is_telling)
            || is_setting
            || is_near_miss(key))
}

/// Turns on the rule that `variant=NAME` names, or refuses it.
pub(super) fn add(options: &mut Options, name: &str) {
    let is_no_rule = |name: &str| match &*key(name) {
        // A dash stands for nothing, but a sign such as `×` may stand for a rule.
        "" => name.chars().all(|c| c.is_ascii() || c.is_whitespace() || "–—−".contains(c)),
        key => is_in!("sudoku none 9x9 row column box boxes", key),
    };
    let is_known = |word: &str| find(&key(word)).is_some() || is_no_rule(word);
    let known = find(&key(name));
    match known.map(|name| &name.meaning) {
        Some(Meaning::Classic) => options.is_called_classic = true,
        Some(Meaning::Jigsaw) => options.needs_regions = true,
        Some(Meaning::Latin) => options.is_latin = true,
        Some(Meaning::Windoku) => options.windoku = true,
        Some(&Meaning::Overlap(layout)) => options.overlaps.push(Overlap::Named(layout)),
        Some(Meaning::Kinds(kinds)) if kinds[0].is_clue() => options.needs_clues.extend(known),
        Some(Meaning::Kinds(kinds)) => {
            let done = kinds.iter().try_for_each(|kind| options.add_rule(Rule::new(kind, [], [])));
            options.record(done);
        }
        _ if is_no_rule(name) => {}
        None if name.trim().contains(' ') && name.split(' ').all(is_known) => {
            name.split(' ').for_each(|name| add(options, name));
        }
        _ => options.refuse(name.trim()),
    }
}

/// Whether the options hold a rule, or a near twin of it, so that a mention of it adds nothing.
pub(super) fn holds(options: &Options, name: &Name) -> bool {
    // A slow thermometer is a thermometer too.
    let is_twin = |named: &Kind, held: &Kind| {
        held.name.contains(named.name) || TWINS.contains(&[named.name, held.name])
    };
    match &name.meaning {
        Meaning::Classic => true,
        Meaning::Jigsaw => options.regions.is_some(),
        Meaning::Latin => options.is_latin || options.regions.as_ref().is_some_and(Rules::is_latin),
        Meaning::Windoku => {
            options.windoku
                || options.list.iter().any(|it| *it.kind == CAGE && it.numbers.is_empty())
        }
        Meaning::Overlap(_) => !options.overlaps.is_empty(),
        Meaning::Kinds(kinds) => {
            kinds.iter().any(|named| options.list.iter().any(|rule| is_twin(named, rule.kind)))
        }
        Meaning::Unsupported => false,
    }
}

/// Accounts for a named value that is not the puzzle's cells.
pub(super) fn apply(options: &mut Options, name: &str, value: &Value) {
    if !is_set(value) {
        return;
    } else if is_harmless(name) {
        return search(options, name, value);
    }
    let key = key(name);
    let clue = find(&key).and_then(Name::clue);
    if let (Some(kind), Value::Array(items)) = (clue, value) {
        let done = clue::from_list(options, kind, items, key == "killercage");
        return options.record(done);
    }
    let text = text(value);
    let is_on = text.len() < 5 && is_in!("true yes y on 1 1.0 x", &text.to_ascii_lowercase());
    let done = match (key.as_str(), clue, value) {
        (_, Some(kind), Value::String(_)) if names_cells(&text) || *kind == CAGE && !is_on => {
            options.set(kind.name, &text)
        }
        ("overlap", ..) if names_cells(&text) => options.set("overlap", &text),
        ("alphabet", ..) => options.set("alphabet", &text),
        ("regions", ..) => options.set_regions(Rules::jigsaw(&labels(value))),
        // These names have other uses, so only a value of the right shape counts.
        ("box" | "boxes" | "boxsize" | "boxshape", ..) if is_shape(&text) => {
            options.set("box", &text.replace(' ', ""))
        }
        ("size", ..) if Options::default().set("size", &text).is_ok() => options.set("size", &text),
        _ if text.len() < 14 || is_in!(TEXTS, &key) || !is_map(&labels(value)) => {
            return apply_other(options, name, &key, value, is_on);
        }
        // Such a map adds to the boxes, where a jigsaw's takes their place.
        _ if Words::of(name).any(|word| is_in!("cage killer extra color colour", word)) => {
            return options.refuse(name);
        }
        _ => options.set_regions(Rules::jigsaw(&labels(value))),
    };
    options.record(done);
}

/// Looks under a harmless name for a rule, as in `"state": {"diagonal": true}`.
fn search(options: &mut Options, name: &str, value: &Value) {
    match value {
        Value::Number(_) | Value::Bool(_) | Value::Null => {}
        _ if Words::of(name).any(|word| is_in!(SOLVING, word)) => {}
        _ if holds_map(value) => options.record(Err(format!(
            "{name:?} looks like a map of regions or cages: name it \"regions\", or remove it"
        ))),
        Value::Array(items) => items.iter().for_each(|item| search(options, name, item)),
        Value::Object(members) => members.iter().for_each(|(name, value)| match is_rule(name) {
            true => apply(options, name, value),
            false => search(options, name, value),
        }),
        Value::String(text) if names_cells(text) => remark::hear(options, Voice::Aside, text),
        Value::String(text) if text.contains('=') => remark::hear(options, Voice::Comment, text),
        _ => {}
    }
}

/// Whether a value is a map that no id or hash would be by chance.
fn holds_map(value: &Value) -> bool {
    let labels =
        if value.as_str().is_some_and(|it| it.len() < 16) { Vec::new() } else { labels(value) };
    is_map(&labels) && (labels.len() == 81 || Rules::jigsaw(&labels).is_ok())
}

/// Accounts for a value that holds no clues, regions or other setting.
fn apply_other(options: &mut Options, name: &str, key: &str, value: &Value, is_on: bool) {
    let text = text(value);
    let (number, is_diagonal) = (text.parse::<f64>().ok(), find(key) == find("diagonal"));
    // A name as common as `offset` is a rule's only if it is plainly turned on.
    let is_list = value.is_array() || value.is_object();
    let is_meant = is_list || is_on && (number.is_none() || key == "king");
    let known = find(key).filter(|known| !known.is_common || is_meant);
    match (key, known, value) {
        ("boxheight" | "boxrows" | "blockheight", ..) => options.box_height = text.parse().ok(),
        ("boxwidth" | "boxcols" | "blockwidth", ..) => options.box_width = text.parse().ok(),
        ("variant" | "variants" | "variation" | "variantname" | "varianttype", ..) => {
            apply_list(options, value, &|options, text| {
                text.split(['+', ',', ';', '|', '/', '&']).for_each(|name| add(options, name));
            });
        }
        ("rule" | "rules" | "constraint" | "constraints", ..) => {
            apply_list(options, value, &|options, text| {
                // One word is a name, and more are a sentence.
                for part in text.split(['+', ',', ';']) {
                    match text.split(['+', ',', ';']).all(|it| !it.trim().contains(' ')) {
                        true => add(options, part),
                        false => remark::hear(options, Voice::Rules, part),
                    }
                }
            });
        }
        ("ruleset", ..) => remark::hear(options, Voice::Rules, &text),
        ("category", _, Value::String(_)) => remark::hear(options, Voice::Kind, &text),
        ("type" | "gametype" | "kind" | "mode" | "gamemode" | "style", _, Value::String(_)) => {
            remark::hear(options, Voice::Kind, &text);
            if find(&self::key(&text)).is_none() && !Words::of(&text).iter().all(is_ordinary) {
                remark::doubt(options, Voice::Aside, &text);
            }
        }
        ("x", ..) if name.len() == 1 && (number.is_some() || !is_on) => {}
        (_, Some(Name { meaning: Meaning::Classic, .. }), _) => {}
        (_, Some(_), _) if is_on => add(options, name),
        (_, Some(_), _) if is_diagonal && text == "both" => add(options, name),
        (_, Some(known), _) if known.is_everyday && number.is_some() && !is_diagonal => {}
        (_, Some(known), Value::Object(members))
            if known.meaning == Meaning::Jigsaw || known.clue() == Some(&CAGE) =>
        {
            add(options, name);
            members.iter().for_each(|(name, value)| apply(options, name, value));
        }
        (_, Some(known), _) if known.meaning != Meaning::Unsupported => {
            let takes = match (&known.meaning, known.clue()) {
                (_, Some(_)) => "cells, as in r1c1r1c2".into(),
                (Meaning::Kinds(kinds), _) if kinds[0].is_clue() => {
                    format!("a tag such as {}", kinds[0].name)
                }
                _ => "true or false".to_owned(),
            };
            options.record(Err(format!("the rule {name:?} takes {takes}")));
        }
        (_, Some(_), _) => options.refuse(name),
        _ if resembles_rule(name, key) => options.record(Err(format!(
            "{name:?} is like the name of a rule or a setting, but is none: mend or remove it"
        ))),
        ("comment" | "comments", ..) => remark::hear(options, Voice::Comment, &text),
        _ if is_in!(TEXTS, key) => remark::hear(options, Voice::Aside, &text),
        _ if names_cells(&text)
            || names_squares(&text)
            || text.contains(":k:")
            || value.is_array() && Words::of(name).any(|word| is_in!("extra group clue", word))
            || is_coordinates(value) =>
        {
            options.refuse(name);
        }
        _ if is_on
            && !text.eq_ignore_ascii_case("x")
            && (number.is_none() || text == "1" && may_be_flag(name)) =>
        {
            if !Words::of(name).any(|word| is_in!(STATES, word)) {
                remark::doubt(options, Voice::Aside, name);
            }
        }
        (.., Value::Object(members)) => members.iter().for_each(|(n, it)| apply(options, n, it)),
        (.., Value::Array(items)) => {
            items.iter().filter(|it| !it.is_number()).for_each(|item| apply(options, name, item));
        }
        _ => remark::hear(options, Voice::Aside, &text),
    }
}

/// Whether a word is known, and so is no name of a rule that we have never heard of.
fn is_ordinary(word: &str) -> bool {
    is_in!(PLAIN_TYPES, word)
        || find(word).is_some()
        || is_number(word)
        || is_in!(FILLERS, word)
        || is_in!(STATES, word)
        || is_in!(HARMLESS, word)
}

/// Applies a list of rules: text, an array, or an object of which every member is a rule.
fn apply_list(options: &mut Options, list: &Value, on_text: &dyn Fn(&mut Options, &str)) {
    match list {
        Value::Array(items) => items.iter().for_each(|item| apply_list(options, item, on_text)),
        Value::Object(members) => match members.get("type").or(members.get("name")) {
            Some(name) if members.len() == 1 => add(options, &text(name)),
            Some(name) => options.refuse(&text(name)),
            None => members.iter().for_each(|(name, value)| apply_strictly(options, name, value)),
        },
        _ => on_text(options, &text(list)),
    }
}

/// Like [`apply`], in a place where a name that is not known can only be a rule's.
pub(super) fn apply_strictly(options: &mut Options, name: &str, value: &Value) {
    if find(&key(name)).is_some() || is_in!("region alphabet", &key(name)) {
        apply(options, name, value);
    } else if is_set(value) {
        options.refuse(name);
    }
}
