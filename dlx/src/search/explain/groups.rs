//! Groups of requirements, each of which can be waived, and the problem that is left.
//!
//! A requirement holds while any of its groups is on. Those that are in the same groups share a
//! switch, so that a learned clause names a group once however many items it has.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use crate::engine::Job;
use crate::engine::learn::{Core, Learn, Switches};
use crate::{Item, Problem, Proof};

/// One thing that a problem or a question asks of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Requirement {
    /// The item is covered as often as its lower bound.
    Demand(Item),
    /// The item is covered no more often than its upper bound, or if secondary, in one colour.
    Limit(Item),
    /// The diagram at this position is obeyed, and so each of its variables has one value.
    Diagram(usize),
    /// The option is chosen.
    Given(usize),
    /// The option is not chosen.
    Without(usize),
}

pub(super) struct Groups {
    pub problem: Problem,
    /// The switch of each requirement that can be waived.
    switch_of: BTreeMap<Requirement, usize>,
    /// The groups of each switch.
    owners: IndexSet<Vec<usize>, foldhash::fast::RandomState>,
    switches: Switches,
    /// The choices of options that are in no group.
    fixed: Job,
}

impl Groups {
    pub fn new<'a>(
        problem: &Problem,
        groups: impl Iterator<Item = &'a [Requirement]>,
        fixed: Job,
    ) -> Self {
        let mut groups_of = BTreeMap::<Requirement, Vec<usize>>::new();
        for (group, requirements) in groups.enumerate() {
            requirements.iter().for_each(|&it| groups_of.entry(it).or_default().push(group));
        }
        for (at, diagram) in problem.diagrams().iter().enumerate().filter(|it| !it.1.is_implied()) {
            let owners = groups_of.get(&Requirement::Diagram(at)).cloned();
            let bounds = |&item: &Item| [Requirement::Demand(item), Requirement::Limit(item)];
            for bound in diagram.items().iter().flat_map(bounds) {
                match &owners {
                    Some(owners) => {
                        groups_of.get_mut(&bound).into_iter().for_each(|it| it.extend(owners))
                    }
                    None => _ = groups_of.remove(&bound),
                }
            }
        }
        let (mut owners, mut switch_of, mut switches): (IndexSet<_, _>, BTreeMap<_, _>, Switches) =
            Default::default();
        for (requirement, mut groups) in groups_of {
            groups.sort_unstable();
            groups.dedup();
            let switch = owners.insert_full(groups).0;
            switch_of.insert(requirement, switch);
            match requirement {
                Requirement::Demand(item) => _ = switches.demands.insert(item, switch),
                Requirement::Limit(item) => _ = switches.limits.insert(item, switch),
                _ => {}
            }
        }
        switches.count = owners.len();
        Self { problem: problem.clone(), switch_of, owners, switches, fixed }
    }

    /// A learner of the lowered problem. A diagram is off when the items that it added are optional.
    pub fn learner(&self, lowered: &Problem) -> Learn {
        let mut switches = self.switches.clone();
        for (at, items) in self.problem.lowered_items().enumerate() {
            if let Some(&switch) = self.switch_of.get(&Requirement::Diagram(at)) {
                switches.demands.extend(items.map(|item| (Item(item as u32), switch)));
            }
        }
        Learn::with_switches(lowered, switches)
    }

    pub fn is_on(&self, switch: usize, on: &[bool]) -> bool {
        self.owners[switch].iter().any(|&group| on[group])
    }

    pub fn holds(&self, requirement: Requirement, on: &[bool]) -> bool {
        self.switch_of.get(&requirement).is_none_or(|&switch| self.is_on(switch, on))
    }

    /// The one group on which a requirement hangs, if there is just one.
    pub fn sole_owner(&self, requirement: Requirement, on: &[bool]) -> Option<usize> {
        let mut owners =
            self.owners[*self.switch_of.get(&requirement)?].iter().filter(|&&it| on[it]);
        owners.next().copied().filter(|_| owners.next().is_none())
    }

    /// Whether nothing but demands and choices can be waived, and there are no diagrams to obey.
    pub fn is_plain(&self) -> bool {
        self.switches.limits.is_empty() && !self.problem.is_constrained()
    }

    /// The options that are chosen and barred. One may be both.
    pub fn choices(&self, on: &[bool]) -> Job {
        let mut job = self.fixed.clone();
        for (&requirement, &switch) in self.switch_of.range(Requirement::Given(0)..) {
            match requirement {
                _ if !self.is_on(switch, on) => {}
                Requirement::Given(option) => job.chosen.push(option),
                Requirement::Without(option) => job.barred.push(option),
                _ => {}
            }
        }
        job.barred.retain(|&option| option < self.problem.option_count());
        job
    }

    /// The problem without the bounds and diagrams that are off. Implied diagrams go too, since
    /// what implied them may be off.
    pub fn relaxed(&self, on: &[bool]) -> Problem {
        let mut builder = self.switches.relax(&self.problem, |switch| self.is_on(switch, on));
        for (at, diagram) in self.problem.diagrams().iter().enumerate() {
            if !diagram.is_implied() && self.holds(Requirement::Diagram(at), on) {
                builder.constrain(diagram.clone());
            }
        }
        builder.build().expect("a diagram that is on keeps the bounds of its items")
    }

    /// Some of the groups that are on, which among them hold all of a core.
    pub fn behind_core(&self, core: &Core, on: &[bool]) -> Vec<bool> {
        let choices =
            core.options.iter().flat_map(|&it| [Requirement::Given(it), Requirement::Without(it)]);
        let switches = choices.filter_map(|it| self.switch_of.get(&it)).chain(&core.switches);
        self.behind(switches.copied(), on)
    }

    /// Some of the groups that are on, for which a proof still holds.
    pub fn behind_proof(&self, proof: &Proof, on: &[bool]) -> Option<Vec<bool>> {
        let weights = proof.weights();
        weights.iter().all(|(item, _)| item.index() < self.problem.item_count()).then_some(())?;
        let demands = weights.iter().filter(|it| it.1 > 0).map(|it| Requirement::Demand(it.0));
        let used = demands.chain(weights.iter().map(|it| Requirement::Limit(it.0)));
        let choices = self.switch_of.range(Requirement::Given(0)..).map(|(_, switch)| switch);
        let kept =
            self.behind(used.filter_map(|it| self.switch_of.get(&it)).chain(choices).copied(), on);
        let Job { chosen, barred, .. } = self.choices(&kept);
        proof.holds(&self.relaxed(&kept), &chosen, &barred).then_some(kept)
    }

    fn behind(&self, switches: impl Iterator<Item = usize>, on: &[bool]) -> Vec<bool> {
        let mut owners = Vec::from_iter(switches.map(|switch| &self.owners[switch]));
        owners.sort_by_key(|groups| groups.len());
        let mut kept = vec![false; on.len()];
        for groups in owners {
            if !groups.iter().any(|&group| kept[group])
                && let Some(&group) = groups.iter().rfind(|&&group| on[group])
            {
                kept[group] = true;
            }
        }
        kept
    }
}
