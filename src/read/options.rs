//! What the cells do not say: set by flags for a whole input, or by tags for one puzzle.

use super::form::games;
use super::names::{self, Name};
use super::remark::Mention;
use super::{ReadError, Reader, clue, rule};
use crate::rules::kinds::cage::CAGE;
use crate::rules::{Arrangement, MOST_RULES, Rule, SIDES};
use crate::{Alphabet, Cell, Puzzle, PuzzleError, Rules};

/// What a reader is told about its puzzles. By default it is told nothing.
///
/// ```
/// let mut options = sudoku_dlx::read::Options::default();
/// options.set("variant", "diagonal")?;
/// options.set("alphabet", "0-F")?;
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(super) side: Option<usize>,
    pub(super) alphabet: Option<Alphabet>,
    /// The boxes or jigsaw pieces.
    pub(super) regions: Option<Rules>,
    /// Whether those only stand in for any that the text has.
    lends_regions: bool,
    pub(super) box_height: Option<usize>,
    pub(super) box_width: Option<usize>,
    /// Two numbers in a title that may be the shape of a box.
    pub(super) box_hint: Option<(usize, usize)>,
    pub(super) is_latin: bool,
    /// Each way that grids were said to overlap. They must agree.
    pub(super) overlaps: Vec<Overlap>,
    pub(super) windoku: bool,
    pub(super) list: Vec<Rule>,
    /// The puzzle was called a jigsaw, a killer or the like, so it is at fault if it lacks the parts.
    pub(super) needs_regions: bool,
    pub(super) needs_clues: Vec<&'static Name>,
    /// The drawings that may hide a rule, and whether to pass over them.
    decorations: Vec<String>,
    ignores_decorations: bool,
    /// The rules that titles and other text mention, which `variant=classic` passes over.
    pub(super) mentions: Vec<Mention>,
    pub(super) is_called_classic: bool,
    /// The names of the rules that cannot be solved.
    refused: Vec<String>,
    /// The first other fault in what the puzzle came with.
    fault: Option<String>,
    /// The player's entries matter, so it must be clear which board holds them.
    pub(super) is_game: bool,
    /// The text is a player's attempt, so a solution in it is the player's entries.
    pub(super) is_attempt: bool,
    /// How many forms the text lies inside.
    pub(super) depth: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Overlap {
    Named(Arrangement),
    /// The top left cell of each grid.
    Corners(Vec<Cell>),
}

/// The most rules that a refusal names.
const MOST_REFUSED: usize = 60;

impl Options {
    /// The main keys that [`set`](Self::set) takes.
    pub const KEYS: [&str; 6] = ["size", "box", "regions", "alphabet", "variant", "cages"];

    /// Sets one option, as the tag `key=value` does in a file.
    ///
    /// | Key | Value |
    /// |---|---|
    /// | `size` | the side, from 4 to 25 |
    /// | `box` | rows by columns, as in `2x3` |
    /// | `regions` | one letter or digit for each cell |
    /// | `alphabet` | as [`Alphabet`] parses it |
    /// | `variant` | names such as `diagonal`, `anti-knight` or `samurai`, joined by `+` or `,` |
    /// | `cages` | as in `12:r1c1r1c2/7:r1c3r2c3`, or a JSudoku string |
    /// | the name of any other [`Kind`](crate::rules::Kind) | its numbers and cells, as for cages |
    /// | `overlap` | the top left cell of each grid, as in `r1c1r7c7` |
    /// | `decorations` | `ignore`, to pass over drawings in f-puzzles that may hide a rule |
    ///
    /// # Errors
    /// With the cause, if the key or the value is not one of these or the sizes disagree.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let pair = value.split_once(['x', 'X']);
        let pair = pair.and_then(|(a, b)| a.parse::<usize>().ok().zip(b.parse::<usize>().ok()));
        match key {
            "size" => {
                let side =
                    pair.filter(|(a, b)| a == b).map(|(side, _)| side).or(value.parse().ok());
                self.set_side(side.ok_or("a size is a number from 4 to 25")?)
            }
            "box" => {
                let (height, width) = pair.ok_or("a box is rows by columns, as in 2x3")?;
                self.set_regions(Rules::boxes(height, width))
            }
            "regions" => {
                let labels: Vec<_> = value.chars().filter(|c| c.is_alphanumeric()).collect();
                self.set_regions(Rules::jigsaw(&labels))
            }
            "alphabet" => {
                let alphabet: Alphabet = value.parse()?;
                alphabet.side().map_or(Ok(()), |side| self.set_side(side))?;
                self.alphabet = Some(alphabet);
                Ok(())
            }
            "variant" => {
                let mut tried = self.clone();
                value.split(['+', ',']).for_each(|name| rule::add(&mut tried, name));
                tried.check().map(|()| *self = tried)
            }
            "cages" if games::is_jsudoku(value) => games::jsudoku(value, self),
            "overlap" => {
                let cell = |(row, column): (usize, usize)| {
                    Some(Cell { row: row.checked_sub(1)?, column: column.checked_sub(1)? })
                };
                let places = clue::places(&CAGE, value).ok();
                let corners = places.and_then(|places| places.into_iter().map(cell).collect());
                let cause = "an overlap is the top left cell of each grid, as in r1c1r7c7";
                self.overlaps.push(Overlap::Corners(corners.ok_or(cause)?));
                Ok(())
            }
            "decorations" if value == "ignore" => {
                self.ignores_decorations = true;
                Ok(())
            }
            _ => match names::find(&rule::key(key)).and_then(Name::clue) {
                Some(kind) => clue::from_text(self, kind, value),
                None => Err(format!("there is no option {key:?}")),
            },
        }
    }

    /// The same, for saved games that are to be checked or hinted. One is then refused if it is
    /// unclear which of its boards is the player's.
    #[must_use]
    pub fn for_games(self) -> Self {
        Self { is_game: true, ..self }
    }

    /// What the text of a player's attempt need not say, since its puzzle has. A solution beside
    /// a puzzle is then read as the player's entries.
    pub fn for_attempts(puzzle: &Puzzle) -> Self {
        let mut options = Self { is_attempt: true, ..Self::default() }.for_games();
        let side = puzzle.side();
        // An option that is refused leaves the text to speak for itself.
        if *puzzle.alphabet() != Alphabet::NUMBERS {
            _ = options.set("alphabet", &puzzle.alphabet().to_string());
        }
        if puzzle.rules().grids().len() == 1 {
            let rules = puzzle.rules();
            let labels = (0..side * side).map(|cell| char::from(b'A' + rules.region(cell) as u8));
            _ = options.set("regions", &labels.collect::<String>());
            // Each jigsaw of a file has its own.
            options.lends_regions = true;
        } else {
            options.box_height = puzzle.rules().box_shape().map(|(height, _)| height);
            options.side = Some(side);
            options.overlaps.push(Overlap::Corners(puzzle.rules().grids().to_vec()));
        }
        options
    }

    /// Reads text that holds exactly one puzzle.
    ///
    /// # Errors
    /// If the text is malformed, or holds a second puzzle.
    pub fn read_one(self, text: &[u8]) -> Result<Puzzle, ReadError> {
        let mut entries = Reader::new(text, self);
        let puzzle = entries.next().expect("every input has an entry").content.into_puzzle()?;
        let Some(second) = entries.next() else { return Ok(puzzle) };
        second.content.into_puzzle()?;
        Err(ReadError::at(second.line, "a second puzzle, where one was expected"))
    }

    /// Makes a puzzle from the value of each cell in row order, with 0 for a blank.
    ///
    /// # Errors
    /// If the cells make no board that fits these options, or a value is too large.
    pub fn puzzle(&self, givens: &[u8]) -> Result<Puzzle, ReadError> {
        let (found, overlap) = (givens.len(), self.overlap());
        let side = overlap.as_ref().map_or(found.isqrt(), Rules::side);
        if overlap.is_none() && (side * side != found || !SIDES.contains(&side)) {
            let needed = self.side.unwrap_or(9).pow(2);
            return Err(ReadError::new(PuzzleError::Length { found, needed }));
        }
        Puzzle::new(self.rules(side, None).map_err(ReadError::new)?, givens)
            .and_then(|puzzle| self.alphabet.into_iter().try_fold(puzzle, Puzzle::with_alphabet))
            .map_err(ReadError::new)
    }

    pub(super) fn set_side(&mut self, side: usize) -> Result<(), String> {
        match self.side {
            _ if !SIDES.contains(&side) => Err(PuzzleError::Side(side).to_string()),
            Some(other) if other != side => {
                Err(format!("the sizes {other}x{other} and {side}x{side} disagree"))
            }
            _ => {
                self.side = Some(side);
                Ok(())
            }
        }
    }

    pub(super) fn set_regions(
        &mut self,
        regions: Result<Rules, PuzzleError>,
    ) -> Result<(), String> {
        let regions = regions.map_err(|error| format!("in the regions, {error}"))?;
        self.set_side(regions.side())?;
        if std::mem::take(&mut self.lends_regions) {
            self.regions = None;
        }
        match self.regions.replace(regions) {
            other @ Some(_) if other != self.regions => Err("two sets of regions disagree".into()),
            _ => Ok(()),
        }
    }

    /// Notes a rule that cannot be solved.
    pub(super) fn refuse(&mut self, name: &str) {
        if self.refused.len() < MOST_REFUSED && !self.refused.iter().any(|known| known == name) {
            self.refused.push(name.into());
        }
    }

    /// Keeps a fault for [`check`](Self::check) to report.
    pub(super) fn record(&mut self, done: Result<(), String>) {
        self.fault = self.fault.take().or(done.err());
    }

    /// Notes a drawing that may hide a rule.
    pub(super) fn doubt_decoration(&mut self, name: &str) {
        if !self.decorations.iter().any(|known| known == name) {
            self.decorations.push(name.into());
        }
    }

    /// Names every rule and decoration that was refused, or else the first fault.
    pub(super) fn check(&self) -> Result<(), String> {
        let list =
            |names: &[String]| Vec::from_iter(names.iter().map(|it| format!("{it:?}"))).join(", ");
        let rules = match self.refused.len() {
            0 => None,
            1 => Some(format!("the rule {} is not supported", list(&self.refused))),
            _ => Some(format!("the rules {} are not supported", list(&self.refused))),
        };
        let drawings = (!self.decorations.is_empty() && !self.ignores_decorations).then(|| {
            let names = list(&self.decorations);
            format!(
                "what is drawn as {names} may be a rule: give --ignore-decorations if it is not"
            )
        });
        match Vec::from_iter(rules.into_iter().chain(drawings)).join(", and ") {
            cause if cause.is_empty() => self.fault.clone().map_or(Ok(()), Err),
            cause => Err(cause),
        }
    }

    pub(super) fn check_side(&self, side: usize) -> Result<(), String> {
        self.side.filter(|&asked| asked != side).map_or(Ok(()), |asked| {
            Err(format!("the board is {side}x{side}, where {asked}x{asked} was asked for"))
        })
    }

    pub(super) fn add_rule(&mut self, rule: Rule) -> Result<(), String> {
        if self.list.len() == MOST_RULES {
            return Err(PuzzleError::Rules.to_string());
        }
        self.list.push(rule);
        Ok(())
    }

    /// How many rules lie on cells. Such rules may make a puzzle with no givens.
    pub(super) fn clue_count(&self) -> usize {
        self.list.iter().filter(|rule| rule.kind.is_clue()).count()
    }

    /// Whether there is any rule beyond the classic ones.
    pub(super) fn has_rules(&self) -> bool {
        !self.list.is_empty() || self.windoku || self.is_latin || self.regions.is_some()
    }

    /// Whether 81 digits are a classic puzzle under these options.
    pub(super) fn allow_classic(&self) -> bool {
        self.side.is_none_or(|side| side == 9)
            && *self
                == Self {
                    side: self.side,
                    is_called_classic: self.is_called_classic,
                    ignores_decorations: self.ignores_decorations,
                    depth: self.depth,
                    ..Self::default()
                }
    }
}
