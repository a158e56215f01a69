//! Solving puzzles of any size and rules as people do: [`explain`] gives the steps, and [`rate`] the
//! hardest. From a player's position, [`check`] finds the mistakes and [`hint`] the next steps.

mod board;
mod check;
mod doomed;
mod draw;
mod explain;
mod find;
mod hint;
mod ladder;
mod matrix;
mod pencil;
mod rate;
mod reason;
mod scale;
mod sets;
mod solving;
mod step;
mod technique;
mod trail;
mod verdict;
mod words;

pub use check::{Check, Mistake, Slip, attempted, check};
pub use explain::{Explanation, explain};
pub use hint::{Hint, hint};
pub use pencil::pencil_marks;
pub use rate::{Rating, Unrated, rate};
pub use scale::{Difficulty, Level, UnknownDifficulty};
pub use step::{Candidate, Link, LinkKind, Step};
pub use technique::Technique;
pub use verdict::Verdict;
