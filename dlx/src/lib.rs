//! Exact cover: choose options so that every item is covered exactly once.
//!
//! Describe a [`Problem`] with a [`Builder`], then ask a [`Search`] for the first solution, all of
//! them, or their number. Options are named by the order in which they were added, from 0.
//!
//! ```
//! use dlx::{Problem, Search};
//!
//! let mut builder = Problem::builder();
//! let [a, b, c] = [(); 3].map(|()| builder.primary());
//! builder.option([a, b]);
//! builder.option([b, c]);
//! builder.option([c]);
//! let problem = builder.build()?;
//!
//! let mut search = Search::new(&problem);
//! assert_eq!(search.first(), Ok(Some(vec![0, 2])));
//! assert_eq!(search.count().to_string(), "1");
//! # Ok::<(), dlx::Error>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod check;
mod cut;
mod engine;
pub mod format;
pub mod long;
mod model;
mod problem;
pub mod puzzles;
mod search;
pub mod simd;
mod stop;
mod strategy;

pub use check::Flaw;
use cut::{Cursor, Subtree};
pub use engine::{Event, Trace};
pub use model::{LabelError, Model, ModelBuilder, ModelError, Question};
pub use num_bigint::BigUint;
pub use problem::{Argument, Cost, CostError, Costs, Proof, in_words};
pub use problem::{Builder, Entry, Error, Item, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Problem};
pub use problem::{Diagram, DiagramArc, DiagramError, DiagramFault, MAX_ARCS, Variable};
pub use search::{Blame, Conflict, Forced, Requirement, TooLargeToExplain};
pub use search::{Case, Verdict};
pub use search::{Cheapest, Cover};
pub use search::{Count, End, Families, Progress, Search, Solutions, Symmetries, sort_options};
pub use search::{Estimate, Interval, MAX_SAMPLES, Magnitude, Probing, SampleError};
pub use stop::{Stop, Stopped};
pub use strategy::Engine;
