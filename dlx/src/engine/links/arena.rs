//! The links, and their dance. Each move has an inverse, which must be called in reverse order.

use std::ops::Range;

use super::trace::{Event, Watcher};
use super::tuning::{LINK_WORK, UPDATE_WORK};
use crate::{Item, Problem};

/// A 1 of the matrix, or the head of an item's list.
#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    item: u32,
    option: u32,
}

/// An item, and its place in the item list. A secondary item is a list by itself.
#[derive(Clone, Copy)]
pub(super) struct Header {
    left: u32,
    right: u32,
    /// The options in its list.
    pub len: i32,
    /// How many more options it must have. This goes on falling below zero.
    pub need: i32,
    /// How many more it may have. A secondary item has room for one use or one colour.
    pub room: i32,
    /// How often it has had fewer options than it needs.
    pub failures: u32,
}

pub(super) struct Arena<W> {
    problem: Problem,
    /// Node `i` heads the list of item `i`. The options' nodes follow, in order.
    nodes: Vec<Node>,
    /// One for each item, and last the head of the item list.
    pub headers: Vec<Header>,
    /// The colour of each node, as far as the last that has one.
    colours: Vec<Option<u32>>,
    /// The nodes of option `k` are `starts[k]..starts[k + 1]`.
    starts: Vec<u32>,
    /// Items that `hide` has left with no option to spare, which saves looking for them.
    pub urgent: Vec<u32>,
    pub work: u64,
    pub watcher: W,
}

impl<W: Watcher> Arena<W> {
    /// The items, with no option linked yet.
    pub fn new(problem: &Problem, watcher: W) -> Self {
        let root = problem.item_count() as u32;
        let alone = |at| Header { left: at, right: at, len: 0, need: -1, room: 1, failures: 0 };
        let mut headers = Vec::from_iter((0..=root).map(alone));
        for item in problem.items() {
            let Some(bounds) = problem.bounds(item) else { continue };
            let too_many = problem.options_with(item).len() as u32 + 1;
            let [need, room] = [bounds.start(), bounds.end()].map(|&n| n.min(too_many) as i32);
            let left = std::mem::replace(&mut headers[root as usize].left, item.0);
            headers[left as usize].right = item.0;
            headers[item.index()] = Header { left, right: root, need, room, ..alone(item.0) };
        }
        let mut nodes = Vec::with_capacity(root as usize + problem.entry_count());
        nodes.extend((0..root).map(|item| Node { up: item, down: item, item, option: u32::MAX }));
        let (problem, starts, colours, urgent) = (problem.clone(), vec![root], vec![], vec![]);
        Self { problem, nodes, headers, colours, starts, urgent, work: 0, watcher }
    }

    /// Links the next option of the problem into its items' lists, unless all are in.
    pub fn link_next_option(&mut self) -> bool {
        let (option, start) = (self.starts.len() - 1, self.nodes.len() as u32);
        if option == self.problem.option_count() {
            return false;
        }
        let entries = self.problem.option(option);
        self.work += LINK_WORK * (1 + entries.len() as u64);
        if self.problem.is_usable(option) {
            for (entry, node) in entries.iter().zip(start..) {
                let Item(item) = entry.item;
                let up = std::mem::replace(&mut self.nodes[item as usize].up, node);
                self.nodes[up as usize].down = node;
                self.nodes.push(Node { up, down: item, item, option: option as u32 });
                self.headers[item as usize].len += 1;
                if entry.colour.is_some() {
                    self.colours.resize(node as usize, None);
                    self.colours.push(entry.colour);
                }
            }
        }
        self.starts.push(self.nodes.len() as u32);
        true
    }

    /// The item list: the primary items that are not covered.
    pub fn items(&self) -> impl Iterator<Item = (u32, &Header)> {
        let root = self.headers.len() as u32 - 1;
        let mut next = self.headers[root as usize].right;
        std::iter::from_fn(move || {
            let (item, header) = (next, &self.headers[next as usize]);
            next = header.right;
            (item != root).then_some((item, header))
        })
    }

    pub fn down(&self, node: u32) -> u32 {
        self.nodes[node as usize].down
    }

    fn up(&self, node: u32) -> u32 {
        self.nodes[node as usize].up
    }

    pub fn item(&self, node: u32) -> u32 {
        self.nodes[node as usize].item
    }

    pub fn option(&self, node: u32) -> usize {
        self.nodes[node as usize].option as usize
    }

    fn colour(&self, node: u32) -> Option<u32> {
        self.colours.get(node as usize).copied().flatten()
    }

    fn nodes_of(&self, option: usize) -> Range<u32> {
        self.starts[option]..self.starts[option + 1]
    }

    /// The other nodes of a node's option, going round from it.
    #[inline(always)]
    fn others(&self, node: u32) -> impl ExactSizeIterator<Item = u32> + use<W> {
        let Range { start, end } = self.nodes_of(self.option(node));
        (node + 1..node + end - start).map(move |at| if at < end { at } else { at - (end - start) })
    }

    /// The first node of an option, if there is such an option and it is not hidden.
    pub fn live_node(&self, option: usize) -> Option<u32> {
        let nodes = (option < self.problem.option_count()).then(|| self.nodes_of(option))?;
        let is_linked = nodes.clone().all(|node| self.down(self.up(node)) == node);
        // Hiding an option of one item changes no link.
        let has_room = |node| self.headers[self.item(node) as usize].room > 0;
        (is_linked && nodes.clone().any(has_room)).then_some(nodes.start)
    }

    /// Takes an item out of the item list, and hides its options. If `may_fail`, it gives up as
    /// soon as another item runs short, undoes what it did and returns false.
    #[inline(always)]
    pub fn cover(&mut self, item: u32, may_fail: bool) -> bool {
        self.watcher.see(|| Event::Cover(Item(item)));
        let Header { left, right, .. } = self.headers[item as usize];
        self.headers[left as usize].right = right;
        self.headers[right as usize].left = left;
        let mut node = self.down(item);
        while node != item {
            if let Some(short) = self.hide(node)
                && may_fail
            {
                self.blame(short);
                self.uncover_from(node, item);
                return false;
            }
            node = self.down(node);
        }
        true
    }

    #[inline]
    pub fn uncover(&mut self, item: u32) {
        self.uncover_from(self.up(item), item);
    }

    /// Undoes a `cover` that got as far as this node.
    #[inline(always)]
    fn uncover_from(&mut self, mut node: u32, item: u32) {
        while node != item {
            self.unhide(node);
            node = self.up(node);
        }
        let Header { left, right, .. } = self.headers[item as usize];
        self.headers[left as usize].right = item;
        self.headers[right as usize].left = item;
        self.watcher.see(|| Event::Uncover(Item(item)));
    }

    /// Takes the other nodes of an option out of their lists. They keep their own links.
    /// Gives an item that this leaves with fewer options than it needs.
    #[inline(always)]
    fn hide(&mut self, node: u32) -> Option<u32> {
        self.watcher.see(|| Event::Hide(self.nodes[node as usize].option as usize));
        let (others, mut short) = (self.others(node), None);
        self.work += UPDATE_WORK * (1 + others.len() as u64);
        let (nodes, headers) = (self.nodes.as_mut_slice(), self.headers.as_mut_slice());
        for other in others {
            let Node { up, down, item, .. } = nodes[other as usize];
            nodes[up as usize].down = down;
            nodes[down as usize].up = up;
            let header = &mut headers[item as usize];
            header.len -= 1;
            if header.len <= header.need {
                self.urgent.push(item);
                short = if header.len < header.need { Some(item) } else { short };
            }
        }
        short
    }

    #[inline(always)]
    fn unhide(&mut self, node: u32) {
        let others = self.others(node);
        self.work += 1 + others.len() as u64;
        let (nodes, headers) = (self.nodes.as_mut_slice(), self.headers.as_mut_slice());
        for other in others {
            let Node { up, down, item, .. } = nodes[other as usize];
            nodes[up as usize].down = other;
            nodes[down as usize].up = other;
            headers[item as usize].len += 1;
        }
        self.watcher.see(|| Event::Unhide(self.nodes[node as usize].option as usize));
    }

    /// Hides the options that do not give a secondary item this colour. It may fail like `cover`.
    fn purify(&mut self, item: u32, colour: u32) -> bool {
        self.work += self.headers[item as usize].len as u64;
        let mut node = self.down(item);
        while node != item {
            if self.colour(node) != Some(colour)
                && let Some(short) = self.hide(node)
            {
                self.blame(short);
                self.unpurify_from(node, item, colour);
                return false;
            }
            node = self.down(node);
        }
        true
    }

    /// Undoes a `purify` that got as far as this node.
    fn unpurify_from(&mut self, mut node: u32, item: u32, colour: u32) {
        while node != item {
            if self.colour(node) != Some(colour) {
                self.unhide(node);
            }
            node = self.up(node);
        }
    }

    /// Hides an option from all its items, that of this node too.
    pub fn tweak(&mut self, node: u32) {
        self.hide(node);
        let Node { up, down, item, .. } = self.nodes[node as usize];
        self.nodes[up as usize].down = down;
        self.nodes[down as usize].up = up;
        self.headers[item as usize].len -= 1;
    }

    pub fn untweak(&mut self, node: u32) {
        let Node { up, down, item, .. } = self.nodes[node as usize];
        self.nodes[up as usize].down = node;
        self.nodes[down as usize].up = node;
        self.headers[item as usize].len += 1;
        self.unhide(node);
    }

    /// Counts more uses of an item, or fewer.
    #[inline]
    pub fn add_uses(&mut self, item: u32, uses: i32) {
        let header = &mut self.headers[item as usize];
        header.need -= uses;
        header.room -= uses;
    }

    /// Takes a hidden option: uses its items, `except` one that the caller has dealt with, and
    /// covers or purifies those that are then full. If that leaves some item short of options,
    /// it undoes all this and returns false.
    #[inline]
    pub fn commit(&mut self, option: usize, except: Option<u32>) -> bool {
        self.watcher.see(|| Event::Try(option));
        let nodes = self.nodes_of(option).filter(|&node| Some(node) != except);
        // All the uses come first, or the option's own items would seem to run short.
        nodes.clone().for_each(|node| self.add_uses(self.item(node), 1));
        for node in nodes {
            let item = self.item(node);
            let is_viable = self.headers[item as usize].room != 0
                || match self.colour(node) {
                    None => self.cover(item, true),
                    Some(colour) => self.purify(item, colour),
                };
            if !is_viable {
                self.uncommit_before(node, option, except);
                return false;
            }
        }
        true
    }

    #[inline]
    pub fn uncommit(&mut self, option: usize, except: Option<u32>) {
        self.uncommit_before(self.starts[option + 1], option, except);
    }

    /// Undoes a `commit` that got as far as the node before `end`.
    fn uncommit_before(&mut self, end: u32, option: usize, except: Option<u32>) {
        for node in self.nodes_of(option).rev().filter(|&node| Some(node) != except) {
            let item = self.item(node);
            if node < end && self.headers[item as usize].room == 0 {
                match self.colour(node) {
                    None => self.uncover(item),
                    Some(colour) => self.unpurify_from(self.up(item), item, colour),
                }
            }
            self.add_uses(item, -1);
        }
        self.watcher.see(|| Event::Undo(option));
    }

    /// Notes that an item has fewer options than it needs.
    pub fn blame(&mut self, item: u32) {
        let failures = &mut self.headers[item as usize].failures;
        *failures = failures.saturating_add(1);
        self.watcher.see(|| Event::DeadEnd(Item(item)));
    }

    /// Whether the invariant holds for an item of the item list.
    pub fn is_sound(&self, item: u32) -> bool {
        let Header { left, right, len, room, .. } = self.headers[item as usize];
        let list = std::iter::successors(Some(self.down(item)), |&node| Some(self.down(node)));
        let mut list = list.take_while(|&node| node != item);
        let is_live = |node| self.item(node) == item && self.live_node(self.option(node)).is_some();
        room > 0
            && (self.headers[left as usize].right, self.headers[right as usize].left)
                == (item, item)
            && list.clone().count() == len as usize
            && list.all(is_live)
    }
}

impl Header {
    /// The ways to go on: the item's next option is any that leaves enough after it, or, if it
    /// needs no more, there may be none.
    #[inline]
    pub fn branches(&self) -> i32 {
        self.len + 1 - self.need.max(0)
    }
}
