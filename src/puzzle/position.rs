//! How far a player has got with a puzzle.

/// A player's entries and struck candidates. They may be wrong, so solving ignores them.
///
/// ```
/// use sudoku_dlx::Puzzle;
///
/// // A plus sign marks a digit that the player entered.
/// let puzzle: Puzzle = format!("1+2{}", ".".repeat(79)).parse()?;
/// assert_eq!(puzzle.givens()[..2], [1, 0]);
/// assert_eq!(puzzle.position().unwrap().entries[..2], [0, 2]);
/// # Ok::<(), sudoku_dlx::read::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The value entered in each cell in row order, with 0 for none.
    pub entries: Vec<u8>,
    /// The values struck from each cell in row order, beyond those that a filled cell rules out.
    /// Bit `v - 1` stands for value `v`.
    pub struck: Vec<u32>,
}

impl Position {
    /// Why an [unclear position](crate::Puzzle::has_unclear_position) is refused.
    pub const UNCLEAR: &str = "several parts of it may be the player's, or the entries are not a whole grid: give their grid alone, or name it \"attempt\"";
}
