//! What every form reads a puzzle into: its cells, and apart from them its rules, which later
//! lines may still add to.

use super::quick::is_open;
use super::{Options, ReadError};
use crate::puzzle::{mark_of, unseen};
use crate::rules::SIDES;
use crate::{Alphabet, Grid, Position, Puzzle};

/// What one cell says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spot {
    Blank,
    Given(u8),
    /// Pencil marks that are part of the puzzle.
    Marks(u32),
    /// A value that a player entered, which may be wrong.
    Entry(u8),
    /// A given, and another value that a player has in its place.
    Miscopied {
        given: u8,
        entry: u8,
    },
    /// The candidates that a player has left.
    Notes(u32),
}

impl Spot {
    pub const fn given(value: u8) -> Self {
        if value == 0 { Self::Blank } else { Self::Given(value) }
    }

    /// The value that is given, or else 0.
    const fn given_value(&self) -> u8 {
        if let Self::Given(given) | Self::Miscopied { given, .. } = *self { given } else { 0 }
    }

    /// The value that is entered, or else 0.
    const fn entry(&self) -> u8 {
        if let Self::Entry(entry) | Self::Miscopied { entry, .. } = *self { entry } else { 0 }
    }

    /// The value that is entered or else given, or else 0.
    const fn filled(&self) -> u8 {
        if self.entry() > 0 { self.entry() } else { self.given_value() }
    }

    const fn is_plain(&self) -> bool {
        matches!(self, Self::Blank | Self::Given(_))
    }
}

/// A puzzle or the error in its place, as a form hands it on.
#[derive(Clone)]
pub(super) struct Found {
    /// How many lines of the form's text come before it.
    pub lead: u64,
    /// Each is within the range of its board.
    pub spots: Result<Vec<Spot>, ReadError>,
    pub options: Options,
    /// The height of a box, where a frame shows it.
    pub box_height: Option<usize>,
    /// The symbols that the cells were read in, if they were not numbers.
    pub alphabet: Option<Alphabet>,
    pub title: Option<String>,
    pub id: Option<String>,
    /// It is rules with no givens, in a form that could as well add them to a puzzle beside it.
    pub is_partial: bool,
    pub has_unclear_position: bool,
}

impl Found {
    pub fn new(spots: Result<Vec<Spot>, String>, options: Options) -> Self {
        let spots = spots.map_err(ReadError::new);
        let (lead, box_height, alphabet, title, id, is_partial, has_unclear_position) =
            Default::default();
        Self {
            lead,
            spots,
            options,
            box_height,
            alphabet,
            title,
            id,
            is_partial,
            has_unclear_position,
        }
    }

    pub fn error(cause: impl ToString) -> Self {
        Self::new(Err(cause.to_string()), Options::default())
    }

    /// The puzzle that 81 values make, unless they may be anything else: a solution, a map of
    /// regions, or a board of another size or alphabet.
    pub fn of_grid(grid: Option<Grid>, options: &Options) -> Option<Self> {
        let fits = options.side.is_none_or(|side| side == 9)
            && options.alphabet.is_none()
            && options.overlaps.is_empty();
        let spots = grid.filter(|grid| fits && is_open(grid))?.digits().map(Spot::given);
        Some(Self::new(Ok(spots.into()), options.clone()))
    }

    /// Takes the values of another board as a player's entries.
    pub fn enter(&mut self, values: &[u8]) {
        let spots = self.spots.iter_mut().filter(|spots| spots.len() == values.len()).flatten();
        for (spot, &value) in spots.zip(values).filter(|(_, value)| **value != 0) {
            *spot = match spot.given_value() {
                0 if *spot == Spot::Blank || self.options.is_attempt => Spot::Entry(value),
                0 => *spot,
                given if given == value => Spot::Given(given),
                given => Spot::Miscopied { given, entry: value },
            };
        }
    }

    /// Whether values fill the board, keep its givens and break none of its rules.
    pub fn is_solved_by(&self, values: &[u8]) -> bool {
        let full = || Self {
            spots: Ok(values.iter().copied().map(Spot::Given).collect()),
            ..self.clone()
        };
        completes(values, &self.givens())
            && full().build().is_ok_and(|it| it.contradiction().is_none())
    }

    /// Notes that more than one board may be the player's. A game is refused for it, but a puzzle
    /// can still be solved.
    pub fn doubt_attempt(&mut self) {
        if self.options.is_game {
            self.spots = Err(ReadError::new(Position::UNCLEAR));
        }
        self.has_unclear_position = true;
    }

    /// Whether it was read, and has only givens and blanks.
    pub fn is_plain(&self) -> bool {
        self.spots.as_ref().is_ok_and(|spots| spots.iter().all(Spot::is_plain))
    }

    /// A puzzle that is all rules, such as a killer with no givens.
    pub fn blank(options: Options) -> Self {
        let cells = options.overlap().map_or(options.side.unwrap_or(9).pow(2), |it| it.cells());
        Self::new(Ok(vec![Spot::Blank; cells]), options)
    }

    /// The givens, with 0 for any other cell. An error has none.
    pub fn givens(&self) -> Vec<u8> {
        self.spots.as_deref().unwrap_or_default().iter().map(Spot::given_value).collect()
    }

    /// The givens with the entries over them.
    pub fn filled(&self) -> Vec<u8> {
        self.spots.as_deref().unwrap_or_default().iter().map(Spot::filled).collect()
    }

    /// The grid, if that is all there is to the puzzle. It is far quicker than building one.
    pub fn grid(&self) -> Option<Grid> {
        let is_classic = self.options.allow_classic()
            && self.title.is_none()
            && !self.has_unclear_position
            && self.box_height.is_none_or(|height| height == 3)
            && self.alphabet.is_none_or(|it| it == Alphabet::starting_at(b'1', 9))
            && self.is_plain();
        is_classic.then(|| Grid::from_digits(&self.givens()).ok())?
    }

    pub fn build(&self) -> Result<Puzzle, ReadError> {
        self.options.check().map_err(ReadError::new)?;
        self.build_from(self.spots.as_ref().map_err(Clone::clone)?).map_err(ReadError::new)
    }

    fn build_from(&self, spots: &[Spot]) -> Result<Puzzle, String> {
        let options = &self.options;
        let side = options.overlap().map_or(spots.len().isqrt(), |board| board.side());
        let rules = options.rules(side, self.box_height)?;
        rules.check_cells(spots.len()).map_err(|error| error.to_string())?;
        let entries: Vec<_> = spots.iter().map(Spot::entry).collect();
        let given_or_entry =
            |spot: &Spot| if spot.given_value() > 0 { spot.given_value() } else { spot.entry() };
        let unseen = match spots.iter().all(Spot::is_plain) {
            true => vec![0; spots.len()],
            false => unseen(&rules, &spots.iter().map(given_or_entry).collect::<Vec<_>>()),
        };
        let struck_from = |(spot, unseen): (&Spot, &u32)| match spot {
            Spot::Marks(set) | Spot::Notes(set) => unseen & !set,
            _ => 0,
        };
        let mut struck: Vec<_> = spots.iter().zip(&unseen).map(struck_from).collect();
        // Marks are dropped if they only follow from the givens.
        let mut cells = spots.iter().zip(&struck);
        let keeps_marks = cells.any(|(spot, &set)| matches!(spot, Spot::Marks(_)) && set != 0);
        let marks = spots.iter().zip(&mut struck).map(|(&spot, struck)| match spot {
            Spot::Given(given) | Spot::Miscopied { given, .. } => mark_of(given, &rules),
            Spot::Marks(set) if keeps_marks => {
                *struck = 0;
                set
            }
            _ => rules.all_values(),
        });
        let marks = marks.collect();
        let is_played = entries.iter().any(|&it| it != 0) || struck.iter().any(|&it| it != 0);
        let position = is_played.then_some(Position { entries, struck });
        let puzzle = Puzzle::from_marks(rules, marks)
            .and_then(|it| position.into_iter().try_fold(it, Puzzle::with_position))
            .map(|it| if self.has_unclear_position { it.with_unclear_position() } else { it })
            .and_then(|it| {
                options.alphabet.or(self.alphabet).into_iter().try_fold(it, Puzzle::with_alphabet)
            });
        Ok(self.title.iter().fold(puzzle.map_err(|error| error.to_string())?, Puzzle::with_title))
    }
}

/// Beside a player's entries, which they may follow from, pencil marks are the player's too.
pub(super) fn marks_to_notes(spots: &mut [Spot]) {
    if spots.iter().any(|spot| matches!(spot, Spot::Entry(_))) {
        for spot in spots {
            if let Spot::Marks(set) = *spot {
                *spot = Spot::Notes(set);
            }
        }
    }
}

/// Whether labels are a map of regions: they fill a board, and repeat in its rows and columns far
/// more than values could by a slip. The default label is a blank.
pub(super) fn is_map<Label: PartialEq + Default>(labels: &[Label]) -> bool {
    let side = (labels.len() + labels.len().isqrt()).isqrt();
    if !SIDES.contains(&side) || labels.len().abs_diff(side * side) > 2 {
        return false;
    }
    // A symbol that is far commoner than a region's cells marks the blanks.
    let is_blank =
        |label: &Label| labels.iter().filter(|&it| it == label).count() > side + side / 3;
    let repeats = |&cell: &usize| {
        let before = (cell - cell % side..cell).chain((cell % side..cell).step_by(side));
        before.into_iter().any(|other| labels[other] == labels[cell])
    };
    // A hash may be as long as a board of another size than the usual, but it has more symbols.
    let kinds = || (0..labels.len()).filter(|&at| !labels[..at].contains(&labels[at])).count();
    !labels.contains(&Label::default())
        && !labels.iter().any(is_blank)
        && 3 * (0..labels.len()).filter(repeats).count() >= labels.len()
        && (side == 9 || kinds() <= side + 1)
}

/// Whether `full` has no blanks, and agrees with a puzzle that has some.
pub(super) fn completes(full: &[u8], puzzle: &[u8]) -> bool {
    full.len() == puzzle.len()
        && full != puzzle
        && full.iter().zip(puzzle).all(|(&value, &given)| value != 0 && [0, value].contains(&given))
}
