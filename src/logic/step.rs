//! One step of an explanation, as data, as a sentence and as JSON.

use std::fmt;

use serde_core::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::board::Action;
use super::scale::Difficulty;
use super::technique::{Grade, Technique};
use crate::Cell;

/// One digit in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    pub(super) cell: Cell,
    pub(super) digit: u8,
}

impl Candidate {
    /// The cell.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    /// The digit's value, from 1.
    pub const fn digit(self) -> u8 {
        self.digit
    }
}

impl Serialize for Candidate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Cell { row, column } = self.cell;
        let digit = usize::from(self.digit);
        serializer.collect_map([("row", row + 1), ("column", column + 1), ("digit", digit)])
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.digit, self.cell)
    }
}

/// A cell as an object with `row` and `column`, each from 1.
struct Place(Cell);

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("row", self.0.row + 1), ("column", self.0.column + 1)])
    }
}

pub(super) fn cell_json(cell: &Cell) -> Value {
    json!(Place(*cell))
}

/// A link of a chain, between two groups of a step's [pattern](Step::pattern).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The position of the group that it leaves.
    pub from: usize,
    /// The position of the group that it reaches.
    pub to: usize,
    /// What it says of the two.
    pub kind: LinkKind,
}

/// What a [`Link`] says of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// At least one is true.
    Strong,
    /// At most one is true.
    Weak,
    /// The first helps to force the second.
    Forces,
}

/// One deduction, which either places a digit or removes candidates.
///
/// It prints as a sentence: `Naked pair 3, 7 in r4c1 and r4c6: remove 3 from r4c8`. The steps
/// inside a trial follow on indented lines.
#[derive(Clone, Debug)]
pub struct Step {
    pub(super) grade: Grade,
    pub(super) action: Action,
    pub(super) candidates: Vec<Candidate>,
    pub(super) sentence: String,
    pub(super) pattern: Vec<Vec<Candidate>>,
    pub(super) links: Vec<Link>,
    pub(super) look: String,
    pub(super) area: Vec<Cell>,
    pub(super) blockers: Vec<Cell>,
    pub(super) trial: Vec<Step>,
    pub(super) values: Vec<u8>,
    pub(super) marks: Vec<u32>,
}

impl Step {
    /// The technique used.
    pub fn technique(&self) -> Technique {
        self.grade.technique
    }

    /// How hard this use of it is.
    pub fn difficulty(&self) -> Difficulty {
        self.grade.difficulty
    }

    /// The digit that the step places, if it places one.
    pub fn placed(&self) -> Option<Candidate> {
        (self.action == Action::Place).then(|| self.candidates[0])
    }

    /// The candidates that the step removes. A placement lists none.
    pub fn removed(&self) -> &[Candidate] {
        if self.action == Action::Remove { &self.candidates } else { &[] }
    }

    /// The candidates that the reason speaks of, in groups. For a chain, they are its nodes in order.
    pub fn pattern(&self) -> &[Vec<Candidate>] {
        &self.pattern
    }

    /// The links of a chain.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The cells to look at: a house, a rule's cells, or where a pattern starts.
    pub fn area(&self) -> &[Cell] {
        &self.area
    }

    /// The cells whose digits keep the pattern's digits out of their other places.
    pub fn blockers(&self) -> &[Cell] {
        &self.blockers
    }

    /// The steps that lead from a trial's assumption to its contradiction.
    pub fn trial(&self) -> &[Step] {
        &self.trial
    }

    /// The value of each cell before this step, with 0 for a blank.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The candidates of each cell before this step. Bit `v - 1` allows value `v`, and a placed cell
    /// has its value alone.
    pub fn marks(&self) -> &[u32] {
        &self.marks
    }

    /// The sentence, without the steps inside a trial.
    pub fn sentence(&self) -> String {
        self.sentence.clone()
    }

    /// Only where to look, as in `Look at box 2.`
    pub fn nudge(&self) -> String {
        format!("Look at {}.", self.look)
    }

    /// The step as an object with `technique`, `difficulty`, `text`, `place`, `remove`, `pattern`,
    /// `trial`, `area` and `blockers`. A candidate has a `row`, a `column` and a `digit`, each from 1.
    pub fn to_json(&self) -> Value {
        json!(self)
    }
}

/// The object of [`Step::to_json`]. Writing it straight out is several times as fast.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let places = |cells: &[Cell]| Vec::from_iter(cells.iter().copied().map(Place));
        let mut object = serializer.serialize_map(Some(9))?;
        object.serialize_entry("technique", self.technique().name())?;
        object.serialize_entry("difficulty", &self.difficulty().value())?;
        object.serialize_entry("text", &self.sentence)?;
        object.serialize_entry("place", self.placed().as_slice())?;
        object.serialize_entry("remove", self.removed())?;
        object.serialize_entry("pattern", &self.pattern)?;
        object.serialize_entry("trial", &self.trial)?;
        object.serialize_entry("area", &places(&self.area))?;
        object.serialize_entry("blockers", &places(&self.blockers))?;
        object.end()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)?;
        self.trial.iter().try_for_each(|step| write!(f, "\n        {step}"))
    }
}
