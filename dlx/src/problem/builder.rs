//! Building and validating a problem.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Cost, Costs, Diagram, Entry, Item, Lists, Parts, Problem, Variable};

/// The most items that a problem may have.
pub const MAX_ITEMS: usize = 1 << 22;
/// The most options that a problem may have.
pub const MAX_OPTIONS: usize = 1 << 24;
/// The most entries that a problem's options may have in all.
pub const MAX_ENTRIES: usize = 1 << 26;

/// Why a problem cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the fields are the option, item and diagram at fault")]
pub enum Error {
    /// There are more than [`MAX_ITEMS`] items.
    #[error("more than {MAX_ITEMS} items")]
    TooManyItems,
    /// There are more than [`MAX_OPTIONS`] options.
    #[error("more than {MAX_OPTIONS} options")]
    TooManyOptions,
    /// There are more than [`MAX_ENTRIES`] entries.
    #[error("more than {MAX_ENTRIES} entries in all the options")]
    TooManyEntries,
    /// An item's upper bound is zero, or below its lower bound.
    #[error("the upper bound of item {item} is zero or below its lower bound")]
    BadBounds { item: Item },
    /// An option holds an item that this builder did not make.
    #[error("option {option} holds item {item}, which belongs to another problem")]
    UnknownItem { option: usize, item: Item },
    /// An option holds an item twice.
    #[error("option {option} holds item {item} twice")]
    RepeatedItem { option: usize, item: Item },
    /// An option gives a colour to a primary item.
    #[error("option {option} colours item {item}, which is primary")]
    ColouredPrimary { option: usize, item: Item },
    /// A cost is given to an option that has not been added.
    #[error("there is no option {option}")]
    UnknownOption { option: usize },
    /// A solution's total cost might not fit in a [`Cost`].
    #[error("the total cost could overflow: it must fit in 64 bits, and 36 digits with decimals")]
    CostOverflow,
    /// A layer's item is not covered exactly once, or is missing from one of the layer's options.
    #[error("diagram {diagram} needs item {item} to be covered once, by the options that it names")]
    BadLayer { diagram: usize, item: Item },
    /// As items and options, the diagrams would take the problem past a limit on size.
    #[error("the diagrams are too large in all")]
    TooManyArcs,
}

/// Collects items and options, in any order. The first mistake is reported by [`Builder::build`].
///
/// ```
/// let mut builder = dlx::Problem::builder();
/// let shift = builder.primary_between(1..=2);
/// let room = builder.secondary();
/// for colour in [7, 7, 8] {
///     builder.option([shift.into(), room.coloured(colour)]);
/// }
/// // Each option alone, and the two that agree on the room.
/// assert_eq!(dlx::Search::new(&builder.build()?).count().to_string(), "4");
/// # Ok::<(), dlx::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    bounds: Vec<Option<RangeInclusive<u32>>>,
    options: Lists<Entry>,
    costs: Option<Costs>,
    diagrams: Vec<Diagram>,
    /// The arcs of all the diagrams.
    arcs: usize,
    /// For each item, the last option that held it.
    last_holder: Vec<usize>,
    /// Once this is set nothing more is stored, so an oversized problem takes no more memory.
    error: Option<Error>,
}

impl Builder {
    /// Adds an item that must be covered exactly once.
    pub fn primary(&mut self) -> Item {
        self.primary_between(1..=1)
    }

    /// Adds an item that must be covered a number of times within the bounds.
    pub fn primary_between(&mut self, bounds: RangeInclusive<u32>) -> Item {
        let is_bad = bounds.is_empty() || *bounds.end() == 0;
        let item = self.item(Some(bounds));
        if is_bad {
            self.error.get_or_insert(Error::BadBounds { item });
        }
        item
    }

    /// Adds an item that must be covered at least so many times, with no upper bound.
    pub fn primary_at_least(&mut self, times: u32) -> Item {
        self.primary_between(times..=u32::MAX)
    }

    /// Adds an item that may be covered once, or by any options that agree on its colour.
    pub fn secondary(&mut self) -> Item {
        self.item(None)
    }

    /// Adds an option of [`Item`]s or [`Entry`]s, and returns its position.
    pub fn option(&mut self, entries: impl IntoIterator<Item = impl Into<Entry>>) -> usize {
        let option = self.options.len();
        if self.error.is_none() {
            let room = MAX_ENTRIES - self.options.values().len();
            self.options.push(entries.into_iter().map(Into::into).take(room + 1));
            self.error = self.validate(option).err();
        }
        option
    }

    /// Sets the cost of the option at a position. An option that is given none costs nothing.
    pub fn cost(&mut self, option: usize, cost: impl Into<Cost>) {
        if option >= self.options.len() {
            self.error.get_or_insert(Error::UnknownOption { option });
        }
        if self.error.is_none() {
            let is_set = self.costs.get_or_insert_default().set(option, cost.into()).is_some();
            self.error = (!is_set).then_some(Error::CostOverflow);
        }
    }

    /// The option whose cost is furthest from zero.
    pub(crate) fn dearest(&self) -> Option<usize> {
        self.costs.as_ref()?.dearest()
    }

    /// Adds an item that must be covered exactly once, and an option for each of its values.
    /// `entries` gives what else the option of a value holds.
    pub fn variable<E: IntoIterator<Item = impl Into<Entry>>>(
        &mut self,
        values: impl IntoIterator<Item = i64>,
        mut entries: impl FnMut(i64) -> E,
    ) -> Variable {
        let item = self.primary();
        let options = values.into_iter().map_while(|value| {
            let others = entries(value).into_iter().map(Into::into);
            let option = self.option(std::iter::once(Entry::from(item)).chain(others));
            self.error.is_none().then_some((option, value))
        });
        Variable::new(item, options)
    }

    /// Keeps to the solutions that obey a diagram, and returns its position.
    pub fn constrain(&mut self, diagram: Diagram) -> usize {
        self.diagram(diagram.with_implied(false))
    }

    /// Adds a diagram that every solution obeys anyway, and returns its position.
    ///
    /// It can only speed a search up. A method may ignore it, and it is no part of the fingerprint
    /// of stored counts. If a solution does break it, answers will differ from method to method.
    pub fn imply(&mut self, diagram: Diagram) -> usize {
        self.diagram(diagram.with_implied(true))
    }

    /// The first mistake so far, for callers that want to give up at once.
    pub fn error(&self) -> Option<Error> {
        self.error
    }

    /// Finishes the problem.
    pub fn build(self) -> Result<Problem, Error> {
        let problem = Problem(Arc::new(self.parts()?));
        for (position, diagram) in problem.diagrams().iter().enumerate() {
            for (item, arcs) in diagram.layers() {
                let is_once = problem.0.bounds.get(item.index()) == Some(&Some(1..=1));
                let holds = |option| problem.holders(item).binary_search(option).is_ok();
                if !is_once || !arcs.iter().all(|arc| holds(&arc.option)) {
                    return Err(Error::BadLayer { diagram: position, item });
                }
            }
        }
        let [items, options, entries] = problem.lowered_size();
        let fits = items <= MAX_ITEMS && options <= MAX_OPTIONS && entries <= MAX_ENTRIES;
        if fits { Ok(problem) } else { Err(Error::TooManyArcs) }
    }

    pub(super) fn parts(self) -> Result<Parts, Error> {
        let Self { bounds, options, costs, diagrams, error, .. } = self;
        error.map_or(Ok(()), Err)?;
        if let Some(costs) = &costs {
            let uppers = bounds.iter().flatten().map(|bounds| *bounds.end() as usize);
            if !costs.can_sum(uppers.fold(0, usize::saturating_add)) {
                return Err(Error::CostOverflow);
            }
        }
        let is_primary = |entry: &Entry| bounds[entry.item.index()].is_some();
        let usable = options.iter().zip(0..).filter(|(entries, _)| entries.iter().any(is_primary));
        let uses = usable.flat_map(|(entries, option)| {
            entries.iter().map(move |entry| (entry.item.index(), option))
        });
        let holders = Lists::grouped(bounds.len(), uses);
        Ok(Parts { bounds, options, holders, costs, diagrams, has_options_in_fingerprint: true })
    }

    fn diagram(&mut self, diagram: Diagram) -> usize {
        let position = self.diagrams.len();
        self.arcs = self.arcs.saturating_add(diagram.arcs().len());
        if self.arcs > MAX_OPTIONS {
            self.error.get_or_insert(Error::TooManyArcs);
        }
        if self.error.is_none() {
            self.diagrams.push(diagram);
        }
        position
    }

    fn item(&mut self, bounds: Option<RangeInclusive<u32>>) -> Item {
        let item = Item(self.bounds.len() as u32);
        if item.index() == MAX_ITEMS {
            self.error.get_or_insert(Error::TooManyItems);
        } else {
            self.bounds.push(bounds);
            self.last_holder.push(usize::MAX);
        }
        item
    }

    fn validate(&mut self, option: usize) -> Result<(), Error> {
        if option == MAX_OPTIONS {
            return Err(Error::TooManyOptions);
        }
        if self.options.values().len() > MAX_ENTRIES {
            return Err(Error::TooManyEntries);
        }
        for &Entry { item, colour } in &self.options[option] {
            let bounds =
                self.bounds.get(item.index()).ok_or(Error::UnknownItem { option, item })?;
            if colour.is_some() && bounds.is_some() {
                return Err(Error::ColouredPrimary { option, item });
            }
            if std::mem::replace(&mut self.last_holder[item.index()], option) == option {
                return Err(Error::RepeatedItem { option, item });
            }
        }
        Ok(())
    }
}
