//! The JSON of f-puzzles, whose cells are objects, and the compressed form that its links carry.

use serde_json::Value;

use super::record::Record;
use super::{decoration, json};
use crate::read::found::{Found, Spot};
use crate::read::prose::is_in;
use crate::read::remark::{self, Voice};
use crate::read::value::{is_set, text};
use crate::read::{Options, clue, rule};
use crate::rules::kinds::kropki::{ALL_WHITE_DOTS, BLACK_DOT, NON_CONSECUTIVE, WHITE_DOT};
use crate::rules::{Kind, Rule, check_length, usual_box_height};
use crate::{Cell, Rules};

/// How the data of every link starts: it stands for `{"`.
pub(super) const LINK_START: &str = "N4I";
/// The most characters in a link's data. Decompression can grow with the square of this.
const LONGEST_LINK: usize = 16 << 10;

/// The keys that do not bear on the solution.
const HARMLESS: &str =
    "size grid author solution disabledlogic truecandidatesoptions highlightConflicts";
const HARMLESS_IN_CELL: &str = "c cArray highlight cornerPencilMarks candidates pencilMarks";

/// Reads a line that is a link's data alone.
pub(super) fn bare(line: &str, options: &Options) -> Option<Found> {
    let data = line.strip_prefix("fpuzzles").or(line.strip_prefix("fpuz")).unwrap_or(line);
    let is_data = data.starts_with(LINK_START) && data.len() >= 40 && !data.contains('.');
    is_data
        .then(|| unpack(&percent_encoding::percent_decode_str(data).decode_utf8_lossy(), options))
}

/// Reads a link's data.
pub(super) fn unpack(data: &str, options: &Options) -> Found {
    if data.len() > LONGEST_LINK {
        return Found::error(format!("the link is over the limit of {} KiB", LONGEST_LINK >> 10));
    }
    let data = data.trim_end_matches('.').replace(' ', "+");
    let json = lz_str::decompress_from_base64(&data).filter(|json| !json.is_empty());
    let mut options = options.clone();
    // The JSON holds one puzzle, and no text that is worth reading further.
    options.depth = super::DEEPEST_TEXT;
    let found = json.and_then(|it| json::read(&String::from_utf16_lossy(&it), &options).pop());
    found.unwrap_or_else(|| Found::error("the link is cut off or damaged"))
}

/// Reads a record, if it is from f-puzzles. There, every key that is not known is a rule.
pub(super) fn read(record: &Record, options: &Options) -> Option<Found> {
    let rows = record.get("grid")?.as_array().filter(|_| record["grid"][0][0].is_object())?;
    let mut options = options.clone();
    // The places of clues outside the grid depend on the size.
    let side = record.get("size").and_then(Value::as_u64).map_or(rows.len(), |size| size as usize);
    if let Err(cause) = options.set_side(side) {
        return Some(Found::error(cause));
    }
    let members = || record.iter().filter(|(key, value)| !is_in!(HARMLESS, key) && is_set(value));
    for (key, value) in members().filter(|(key, _)| !decoration::KEYS.contains(&key.as_str())) {
        match (key.as_str(), value) {
            ("title", _) => remark::hear(&mut options, Voice::Complete, &text(value)),
            ("ruleset", _) => remark::hear(&mut options, Voice::Rules, &text(value)),
            ("negative", Value::Array(names)) => {
                names
                    .iter()
                    .for_each(|name| add(&mut options, &format!("negative:{}", text(name)), value));
            }
            _ => add(&mut options, key, value),
        }
    }
    settle_non_consecutive(&mut options);
    for (key, value) in members().filter(|(key, _)| decoration::KEYS.contains(&key.as_str())) {
        decoration::judge(&mut options, key, value);
    }
    Some(Found::new(spots(rows, side, &mut options), options))
}

/// Adds the rules under a key, which may also be one of our own.
fn add(options: &mut Options, key: &str, value: &Value) {
    let done = match (Kind::all().find(|kind| kind.fpuzzles.contains(&key)), value) {
        (Some(kind), _) if !kind.is_clue() => options.add_rule(Rule::new(kind, [], [])),
        (Some(kind), Value::Array(items)) => clue::from_list(options, kind, items, true),
        (None, _) if key.starts_with("negative:") => return options.refuse(key),
        _ => return rule::apply_strictly(options, key, value),
    };
    options.record(done);
}

/// Its key `nonconsecutive` spares the edges that have dots. With none, it is the plain rule.
fn settle_non_consecutive(options: &mut Options) {
    let has = |kind: &Kind| options.list.iter().any(|rule| rule.kind == kind);
    if has(&NON_CONSECUTIVE) || !has(&WHITE_DOT) && !has(&BLACK_DOT) {
        let spared = options.list.iter_mut().filter(|rule| *rule.kind == ALL_WHITE_DOTS);
        spared.for_each(|rule| rule.kind = &NON_CONSECUTIVE);
    }
}

fn spots(rows: &[Value], side: usize, options: &mut Options) -> Result<Vec<Spot>, String> {
    let mut cells = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let row: Vec<_> =
            row.as_array().into_iter().flatten().filter_map(Value::as_object).collect();
        if row.len() != side {
            return Err(format!("row {} has {} cells, {side} needed", index + 1, row.len()));
        }
        cells.extend(row);
    }
    check_length(cells.len(), side).map_err(|error| error.to_string())?;
    let height = usual_box_height(side);
    let boxes = Rules::boxes(height, side / height).map_err(|error| error.to_string())?;
    if cells.iter().all(|cell| cell.get("region").is_some_and(Value::is_null)) {
        options.is_latin = true;
    } else if height == 1 || cells.iter().any(|cell| cell.contains_key("region")) {
        let region = |(index, cell): (usize, &&Record)| {
            cell.get("region").map_or(Some(boxes.region(index) as u64), Value::as_u64)
        };
        let regions: Option<Vec<_>> = cells.iter().enumerate().map(region).collect();
        options
            .set_regions(Rules::jigsaw(&regions.ok_or("a cell in no region is not supported")?))?;
    }
    let spot = |(index, cell): (usize, &&Record)| {
        spot_of(cell, side, options)
            .map_err(|cause| format!("{cause}, in {}", Cell::at(index, side)))
    };
    let spots = cells.iter().enumerate().map(spot).collect::<Result<Vec<_>, _>>()?;
    let has_entries = spots.iter().any(|spot| matches!(spot, Spot::Entry(_)));
    let has_clues = spots.iter().any(|spot| matches!(spot, Spot::Given(_) | Spot::Marks(_)));
    if has_entries && !has_clues && !options.has_rules() {
        return Err("cells have values, but none is marked as \"given\"".into());
    }
    Ok(spots)
}

fn spot_of(cell: &Record, side: usize, options: &mut Options) -> Result<Spot, String> {
    let number = |value: &Value| {
        let number =
            text(value).parse::<u8>().ok().filter(|&number| (1..=side).contains(&number.into()));
        number.ok_or(format!("value {value} is outside 1-{side}"))
    };
    let set_of = |key: &str| {
        let marks = cell.get(key).and_then(Value::as_array).filter(|marks| !marks.is_empty());
        let add = |set: u32, mark| number(mark).map(|mark| set | 1 << (mark - 1));
        marks.map(|marks| marks.iter().try_fold(0, add)).transpose()
    };
    for (key, _) in cell.iter().filter(|(_, value)| is_set(value)) {
        let is_read = is_in!("value given region givenPencilMarks centerPencilMarks", key);
        if !is_read && !is_in!(HARMLESS_IN_CELL, key) {
            options.refuse(key);
        }
    }
    let value = cell.get("value").filter(|value| is_set(value));
    Ok(match (value, set_of("givenPencilMarks")?) {
        (Some(value), _) if cell.get("given").is_some_and(is_set) => Spot::Given(number(value)?),
        (_, Some(marks)) => Spot::Marks(marks),
        // What a player has typed may be anything, and is no fault of the puzzle.
        (Some(value), _) => number(value).map_or(Spot::Blank, Spot::Entry),
        _ => set_of("centerPencilMarks").ok().flatten().map_or(Spot::Blank, Spot::Notes),
    })
}
