//! Problems as text: Knuth's format, miniexact's, OR-Library's, 0/1 matrices and lists of sets.
//!
//! ```
//! let named = dlx::format::read("a b | x\na x:red\nb x:red\nb x:blue\n")?;
//! assert_eq!(dlx::Search::new(named.problem()).first(), Ok(Some(vec![0, 1])));
//! assert_eq!(named.option(1).to_string(), "b x:red");
//! # Ok::<(), dlx::format::ReadError>(())
//! ```

mod declaration;
mod knuth;
mod line;
mod matrix;
mod miniexact;
mod orlib;
mod write;
mod xml;

use std::fmt::{self, Display};
use std::hash::Hash;

use crate::{Builder, Item, Model, ModelBuilder, Problem};
pub use line::ReadError;
use line::all_lines;
pub(crate) use line::{Line, check_encoding, lines};
pub use xml::escape_xml;

/// A problem with a name for each item and colour.
#[derive(Clone, Debug)]
pub struct Named {
    problem: Problem,
    items: Vec<String>,
    colours: Vec<String>,
    warnings: Vec<String>,
}

/// Reads Knuth's format, miniexact's, OR-Library's for set partitioning, a 0/1 matrix or lists of
/// sets, whichever the text holds.
///
/// A text that opens with one of Knuth's comments is in his format if it can be.
pub fn read(text: &str) -> Result<Named, ReadError> {
    let has_comment = text.trim_start_matches('\u{feff}').trim_start().starts_with('|');
    if has_comment && let Ok(named) = read_knuth(text) {
        return Ok(named);
    }
    if miniexact::is_named(text) {
        return miniexact::read_named(text);
    }
    if miniexact::is_numbered(text) {
        return miniexact::read_numbered(text);
    }
    match read_knuth(text).and_then(|named| knuth::check_is_meant(text, &named).map(|()| named)) {
        // A matrix may open with its size too.
        Err(_) if orlib::is_likely(text) && matrix::is_likely(text) => {
            read_matrix(text).or_else(|error| orlib::read(text).or(Err(error)))
        }
        Err(_) if orlib::is_likely(text) => orlib::read(text),
        Err(_) if matrix::is_likely(text) => read_matrix(text),
        // Rows of bits parse as options that all hold every item, which nobody means.
        Ok(named) if are_all_full(named.problem()) && matrix::may_open(text) => {
            match read_matrix(text) {
                Ok(_) if matrix::is_one_row_repeated(text) => Err(ReadError::whole(
                    "this is both a matrix and Knuth's format: put a heading above a matrix, or a \
                comment that starts with `|` above Knuth's items",
                )),
                matrix => matrix.or(Ok(named)),
            }
        }
        knuth => knuth,
    }
}

/// Finishes a problem whose options stand on these lines.
fn build(builder: Builder, option_lines: &[usize]) -> Result<Problem, ReadError> {
    let dearest = builder.dearest().map(|option| option_lines[option]);
    builder.build().map_err(|error| ReadError::unbuilt(error.into(), dearest))
}

fn are_all_full(problem: &Problem) -> bool {
    problem.options().all(|entries| entries.len() == problem.item_count())
}

/// Reads Knuth's format, with names and colours of any length.
pub fn read_knuth(text: &str) -> Result<Named, ReadError> {
    knuth::read(text)
}

/// Reads a 0/1 matrix, whose rows are options and whose columns are items, or lists of sets.
pub fn read_matrix(text: &str) -> Result<Named, ReadError> {
    matrix::read(text)
}

impl Named {
    /// Names the items of a problem. Its colours go by their numbers.
    pub fn new(problem: &Problem, name: impl FnMut(Item) -> String) -> Self {
        let items = problem.items().map(name).collect();
        Self { problem: problem.clone(), items, colours: Vec::new(), warnings: Vec::new() }
    }

    /// Names the colours, by [`Entry::colour`](crate::Entry::colour). Equal names must be of one colour.
    pub fn with_colours(self, colours: Vec<String>) -> Self {
        Self { colours, ..self }
    }

    /// The names of the colours, unless they go by their numbers.
    pub fn colours(&self) -> &[String] {
        &self.colours
    }

    /// Names the items of a model after their values.
    pub fn of_model<I, L, C>(model: &Model<I, L, C>, name: impl Fn(&I) -> String) -> Self {
        Self::new(model.problem(), |item| name(&model.items()[item.index()]))
    }

    /// Finishes a model whose options are labelled by their line numbers.
    fn of_read<I, C>(builder: ModelBuilder<I, usize, C>) -> Result<Self, ReadError>
    where
        I: Hash + Eq + fmt::Debug + Display,
        C: Hash + Eq + Display,
    {
        let dearest = builder.dearest().copied();
        let model = builder.build().map_err(|error| ReadError::unbuilt(error, dearest))?;
        let colours = model.colours().iter().map(C::to_string).collect();
        Ok(Self::of_model(&model, I::to_string).with_colours(colours).with_warnings(model.labels()))
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What the reader passed over, and any item that no option covers.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The name of an item.
    pub fn item(&self, item: Item) -> &str {
        &self.items[item.index()]
    }

    /// The option at a position, as `a b x:red`.
    ///
    /// # Panics
    /// If there is no such option.
    pub fn option(&self, option: usize) -> impl Display {
        let entries = self.problem.option(option);
        fmt::from_fn(move |f| {
            for (place, entry) in entries.iter().enumerate() {
                f.write_str(if place == 0 { "" } else { " " })?;
                f.write_str(&self.items[entry.item.index()])?;
                if let Some(colour) = entry.colour {
                    write!(f, ":{}", self.colour(colour))?;
                }
            }
            Ok(())
        })
    }

    fn colour(&self, colour: u32) -> String {
        self.colours.get(colour as usize).cloned().unwrap_or_else(|| colour.to_string())
    }

    /// Warns of options that can never be chosen, and of items that can never be covered.
    fn with_warnings(mut self, option_lines: &[usize]) -> Self {
        let problem = &self.problem;
        let dropped = (0..problem.option_count()).filter(|&option| !problem.is_usable(option));
        self.warnings.extend(first_of(dropped, |option| {
            let line = option_lines[option];
            format!("line {line}: option {option} has no primary item, so it is never chosen")
        }));
        let bare = first_of(bare_items(problem), |item| {
            format!("item {:?} is in no option, so there is no solution", self.items[item.index()])
        });
        self.warnings.extend(bare);
        self
    }
}

/// The items that must be covered, and are in no option. They are often a mistake.
pub fn bare_items(problem: &Problem) -> impl Iterator<Item = Item> {
    let is_needed = |&item: &Item| problem.bounds(item).is_some_and(|b| *b.start() > 0);
    problem.items().filter(is_needed).filter(|&item| problem.options_with(item).len() == 0)
}

/// Describes the first case, and says how many others there are.
fn first_of<T>(
    mut cases: impl Iterator<Item = T>,
    describe: impl Fn(T) -> String,
) -> Option<String> {
    let first = describe(cases.next()?);
    Some(match cases.count() {
        0 => first,
        others => format!("{first} (and {others} more like it)"),
    })
}
