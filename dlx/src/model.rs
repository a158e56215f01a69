//! Problems whose items, options and colours are the user's own values.

mod question;

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

pub use question::{LabelError, Question};

use crate::{Builder, Cost, Costs, Diagram, Entry, Error, Item, Problem, Search, Variable};

/// A [`Problem`] with items of type `I`, options labelled by `L` and colours of type `C`.
///
/// ```
/// let mut builder = dlx::Model::builder();
/// for day in ["Mon", "Tue", "Wed"] {
///     builder.primary(day)?;
/// }
/// builder.option("Ada", ["Mon", "Wed"])?;
/// builder.option("Ben", ["Mon", "Tue"])?;
/// builder.option("Cy", ["Tue"])?;
/// let model = builder.build()?;
///
/// assert_eq!(model.solutions().collect::<Vec<_>>(), [[&"Ada", &"Cy"]]);
/// assert_eq!(model.search().count().to_string(), "1");
/// # Ok::<(), dlx::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model<I, L, C = ()> {
    problem: Problem,
    items: Vec<I>,
    labels: Vec<L>,
    colours: Vec<C>,
}

/// Why a model cannot be built. Items are named as `Debug` prints them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    /// An item is declared twice, has impossible bounds, or is misused by an option.
    #[error("item {item} {fault}")]
    BadItem {
        /// The item.
        item: String,
        /// What is wrong with it.
        fault: &'static str,
        /// Its place in the option at fault, from 0, if an option is at fault.
        entry: Option<usize>,
    },
    /// The problem is past one of the limits on size.
    #[error(transparent)]
    TooLarge(#[from] Error),
}

/// Collects the items of a [`Model`], and then the options that hold them.
///
/// After an error the builder is of no more use, and [`build`](Self::build) fails too.
#[derive(Clone, Debug)]
pub struct ModelBuilder<I, L, C = ()> {
    builder: Builder,
    items: IndexSet<I, RandomState>,
    colours: IndexSet<C, RandomState>,
    labels: Vec<L>,
    /// The latest option.
    entries: Vec<Entry>,
    error: Option<ModelError>,
}

impl<I, L> Model<I, L> {
    /// Starts a model without colours.
    pub fn builder() -> ModelBuilder<I, L> {
        Self::coloured_builder()
    }
}

impl<I, L, C> Model<I, L, C> {
    /// Starts a model whose options may colour secondary items.
    pub fn coloured_builder() -> ModelBuilder<I, L, C> {
        let (builder, items, colours, labels, entries, error) = Default::default();
        ModelBuilder { builder, items, colours, labels, entries, error }
    }

    /// The problem, in which items, options and colours are numbered as they came.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(crate) fn problem_mut(&mut self) -> &mut Problem {
        &mut self.problem
    }

    /// The items, by [`Item::index`].
    pub fn items(&self) -> &[I] {
        &self.items
    }

    /// The options' labels, by position.
    pub fn labels(&self) -> &[L] {
        &self.labels
    }

    /// The colours, by [`Entry::colour`].
    pub fn colours(&self) -> &[C] {
        &self.colours
    }

    /// The options' costs, by position, if any option was given one.
    pub fn costs(&self) -> Option<&Costs> {
        self.problem.costs()
    }

    /// A new search of the problem. [`decode`](Self::decode) reads its solutions.
    pub fn search(&self) -> Search {
        Search::new(&self.problem)
    }

    /// The labels of the options at these positions.
    ///
    /// # Panics
    /// If there is no such option.
    pub fn decode(&self, solution: &[usize]) -> Vec<&L> {
        solution.iter().map(|&option| &self.labels[option]).collect()
    }

    /// A lazy iterator over the solutions, each as the labels of its options.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<&L>> {
        self.search().into_iter().map(|solution| self.decode(&solution))
    }
}

impl<I: Hash + Eq + Debug, L, C: Hash + Eq> ModelBuilder<I, L, C> {
    /// Adds an item that must be covered exactly once.
    pub fn primary(&mut self, item: I) -> Result<(), ModelError> {
        self.primary_between(item, 1..=1)
    }

    /// Adds an item that must be covered a number of times within the bounds.
    pub fn primary_between(
        &mut self,
        item: I,
        bounds: RangeInclusive<u32>,
    ) -> Result<(), ModelError> {
        self.declare(item)?;
        self.builder.primary_between(bounds);
        self.check()
    }

    /// Adds an item that must be covered at least so many times, with no upper bound.
    pub fn primary_at_least(&mut self, item: I, times: u32) -> Result<(), ModelError> {
        self.primary_between(item, times..=u32::MAX)
    }

    /// Adds an item that may be covered once, or by any options that agree on its colour.
    pub fn secondary(&mut self, item: I) -> Result<(), ModelError> {
        self.declare(item)?;
        self.builder.secondary();
        self.check()
    }

    /// Adds an option, and returns its position. Labels need not differ.
    pub fn option(
        &mut self,
        label: L,
        items: impl IntoIterator<Item = I>,
    ) -> Result<usize, ModelError> {
        self.coloured_option(label, items.into_iter().map(|item| (item, None)))
    }

    /// Adds an option that may give colours to its secondary items, and returns its position.
    pub fn coloured_option(
        &mut self,
        label: L,
        entries: impl IntoIterator<Item = (I, Option<C>)>,
    ) -> Result<usize, ModelError> {
        self.entries.clear();
        for (item, colour) in entries {
            let Some(index) = self.items.get_index_of(&item) else {
                return self.fail(bad_item(&item, "is not declared", Some(self.entries.len())));
            };
            let colour = colour.map(|colour| self.colours.insert_full(colour).0 as u32);
            self.entries.push(Entry { item: Item(index as u32), colour });
        }
        self.labels.push(label);
        let position = self.builder.option(self.entries.iter().copied());
        self.check().map(|()| position)
    }

    /// Sets the cost of the option at a position. An option that is given none costs nothing.
    pub fn cost(&mut self, option: usize, cost: impl Into<Cost>) -> Result<(), ModelError> {
        self.builder.cost(option, cost);
        self.check()
    }

    /// Adds an item that must be covered exactly once, and an option for each of its values.
    /// `option` gives the label of a value's option, and what else it holds.
    pub fn variable<E: IntoIterator<Item = I>>(
        &mut self,
        item: I,
        values: impl IntoIterator<Item = i64>,
        mut option: impl FnMut(i64) -> (L, E),
    ) -> Result<Variable, ModelError>
    where
        I: Clone,
    {
        self.primary(item.clone())?;
        let own = Item(self.items.len() as u32 - 1);
        let options = values.into_iter().map(|value| {
            let (label, others) = option(value);
            Ok((self.option(label, std::iter::once(item.clone()).chain(others))?, value))
        });
        Ok(Variable::new(own, options.collect::<Result<Vec<_>, ModelError>>()?))
    }

    /// The number of an item that has been declared, for [`Variable::new`].
    pub fn item(&self, item: &I) -> Option<Item> {
        self.items.get_index_of(item).map(|index| Item(index as u32))
    }

    /// Keeps to the solutions that obey a diagram, and returns its position.
    pub fn constrain(&mut self, diagram: Diagram) -> Result<usize, ModelError> {
        let position = self.builder.constrain(diagram);
        self.check().map(|()| position)
    }

    /// Adds a diagram that every solution obeys anyway, as [`Builder::imply`] does.
    pub fn imply(&mut self, diagram: Diagram) -> Result<usize, ModelError> {
        let position = self.builder.imply(diagram);
        self.check().map(|()| position)
    }

    /// The label of the option whose cost is furthest from zero.
    pub(crate) fn dearest(&self) -> Option<&L> {
        self.labels.get(self.builder.dearest()?)
    }

    /// Finishes the model.
    pub fn build(self) -> Result<Model<I, L, C>, ModelError> {
        self.error.map_or(Ok(()), Err)?;
        Ok(Model {
            problem: self.builder.build()?,
            items: self.items.into_iter().collect(),
            labels: self.labels,
            colours: self.colours.into_iter().collect(),
        })
    }

    fn declare(&mut self, item: I) -> Result<(), ModelError> {
        match self.items.insert_full(item) {
            (_, true) => Ok(()),
            (index, false) => self.fail(bad_item(&self.items[index], "is declared twice", None)),
        }
    }

    /// Puts the inner builder's error, if it has one, in the user's terms.
    fn check(&mut self) -> Result<(), ModelError> {
        let (item, fault) = match self.builder.error() {
            None => return Ok(()),
            Some(Error::BadBounds { item }) => {
                let fault = "has an upper bound of zero, or one below its lower bound";
                return self.fail(bad_item(&self.items[item.index()], fault, None));
            }
            Some(Error::RepeatedItem { item, .. }) => (item, "is in this option twice"),
            Some(Error::ColouredPrimary { item, .. }) => (item, "is primary, so has no colour"),
            Some(error) => return self.fail(error.into()),
        };
        let entry = self.entries.iter().rposition(|entry| entry.item == item);
        self.fail(bad_item(&self.items[item.index()], fault, entry))
    }

    fn fail<T>(&mut self, error: ModelError) -> Result<T, ModelError> {
        Err(self.error.get_or_insert(error).clone())
    }
}

fn bad_item(item: &impl Debug, fault: &'static str, entry: Option<usize>) -> ModelError {
    ModelError::BadItem { item: format!("{item:?}"), fault, entry }
}
