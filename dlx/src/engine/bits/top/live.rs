//! The live options of each item.
//!
//! Near the root most options are live, so a flag for each option is quicker than links: hiding
//! one is a single write, and listing an item's options skips the dead ones. Only a list that has
//! become long and mostly dead is replaced by a shorter one.

use super::blocks::Blocks;
use crate::problem::Lists;
use crate::{Item, Problem};

/// An item's list: a part of the problem's own, or of `Live::copies`.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    is_copy: bool,
}

pub(super) struct Live {
    problem: Problem,
    /// The items of each usable option.
    items: Lists<u32>,
    /// The coloured items of each option, in order, with their colours. It ends at the last such.
    colours: Lists<(u32, u32)>,
    /// Whether each option is live, unless `blocks` have taken that over.
    flags: Vec<bool>,
    pub blocks: Option<Box<Blocks>>,
    /// The total length of the live options.
    pub entries: usize,
    spans: Vec<Span>,
    copies: Vec<u32>,
    /// For each list that was shortened: its item, its old span and the old length of `copies`.
    shortened: Vec<(usize, Span, usize)>,
}

impl Live {
    /// With no option read yet.
    pub fn new(problem: &Problem) -> Self {
        let whole =
            |item| Span { start: 0, end: problem.holders(item).len() as u32, is_copy: false };
        Self {
            problem: problem.clone(),
            items: Lists::with_capacity(problem.option_count(), problem.entry_count()),
            colours: Lists::default(),
            flags: Vec::with_capacity(problem.option_count()),
            blocks: None,
            entries: 0,
            spans: problem.items().map(whole).collect(),
            copies: Vec::new(),
            shortened: Vec::new(),
        }
    }

    /// Reads the problem's next option and gives its length, unless all have been read.
    #[inline]
    pub fn read_option(&mut self) -> Option<usize> {
        let option = Some(self.flags.len()).filter(|&next| next < self.problem.option_count())?;
        let is_usable = self.problem.is_usable(option);
        let entries = if is_usable { self.problem.option(option) } else { &[] };
        self.flags.push(is_usable);
        self.items.push(entries.iter().map(|entry| entry.item.0));
        self.entries += entries.len();
        if entries.iter().any(|entry| entry.colour.is_some()) {
            let coloured = entries.iter().filter_map(|entry| Some((entry.item.0, entry.colour?)));
            let mut coloured = Vec::from_iter(coloured);
            coloured.sort_unstable();
            (self.colours.len()..option).for_each(|_| self.colours.push([]));
            self.colours.push(coloured);
        }
        Some(self.problem.option(option).len())
    }

    /// Whether each option is live, while there are no blocks.
    #[inline]
    pub fn flags(&self) -> &[bool] {
        &self.flags
    }

    #[inline]
    pub fn is_live(&self, option: u32) -> bool {
        self.blocks.as_ref().map_or_else(|| self.flags[option as usize], |it| it.is_live(option))
    }

    /// The blocks, if an item is in no more of them than there are options on its list.
    #[inline]
    pub fn blocks_for(&mut self, item: usize) -> Option<&mut Blocks> {
        let Span { start, end, .. } = self.spans[item];
        self.blocks.as_deref_mut().filter(|blocks| blocks.count(item) <= (end - start) as usize)
    }

    /// Goes back to flags.
    pub fn forget_blocks(&mut self) {
        if let Some(blocks) = self.blocks.take() {
            self.flags
                .iter_mut()
                .zip(0..)
                .for_each(|(flag, option)| *flag = blocks.is_live(option));
        }
    }

    #[inline]
    pub fn items_of(&self, option: u32) -> &[u32] {
        &self.items[option as usize]
    }

    /// The colour that an option gives to one of its items.
    #[inline]
    pub fn colour(&self, option: u32, item: usize) -> Option<u32> {
        let option = Some(option as usize).filter(|&option| option < self.colours.len())?;
        let colours = &self.colours[option];
        let at = colours.binary_search_by_key(&(item as u32), |&(item, _)| item).ok()?;
        Some(colours[at].1)
    }

    /// An item's live options, in order, and some dead ones.
    #[inline]
    pub fn holders(&self, item: usize) -> &[u32] {
        let Span { start, end, is_copy } = self.spans[item];
        let list = if is_copy { &self.copies } else { self.problem.holders(Item(item as u32)) };
        &list[start as usize..end as usize]
    }

    /// The live options of an item, in order.
    #[inline]
    pub fn options_of(&self, item: usize) -> impl Iterator<Item = u32> {
        self.holders(item).iter().copied().filter(|&option| self.is_live(option))
    }

    /// Fills `list` with the same, with no branch on whether each option is live.
    #[inline]
    pub fn list(&self, item: usize, list: &mut Vec<u32>) {
        let (holders, mut length) = (self.holders(item), 0);
        list.resize(holders.len(), 0);
        let options = list.as_mut_slice();
        for &option in holders {
            options[length] = option;
            length += usize::from(self.is_live(option));
        }
        list.truncate(length);
    }

    /// Takes so many dead options off the front of an item's list.
    pub fn skip(&mut self, item: usize, dead: usize) {
        self.shortened.push((item, self.spans[item], self.copies.len()));
        self.spans[item].start += dead as u32;
    }

    /// Replaces an item's list by these, its live options.
    pub fn replace(&mut self, item: usize, options: &[u32]) {
        let start = self.copies.len();
        self.shortened.push((item, self.spans[item], start));
        self.copies.extend(options);
        self.spans[item] =
            Span { start: start as u32, end: self.copies.len() as u32, is_copy: true };
    }

    /// Undoes the latest `skip` or `replace`.
    pub fn lengthen(&mut self) {
        let (item, span, copies) = self.shortened.pop().expect("a list was shortened");
        self.spans[item] = span;
        self.copies.truncate(copies);
    }

    /// Hides a live option, and gives its items.
    #[inline(always)]
    pub fn hide(&mut self, option: u32) -> &[u32] {
        self.set(option, false);
        let items = &self.items[option as usize];
        self.entries -= items.len();
        items
    }

    /// Brings back a hidden option, and gives its items.
    #[inline(always)]
    pub fn unhide(&mut self, option: u32) -> &[u32] {
        self.set(option, true);
        let items = &self.items[option as usize];
        self.entries += items.len();
        items
    }

    /// Brings back the latest options that were hidden together, and adds them to `spare`.
    #[inline(always)]
    pub fn unhide_many(&mut self, spare: Option<&mut [i32]>) {
        self.entries += self.blocks.as_mut().expect("they were in a block").unhide(spare);
    }

    #[inline(always)]
    fn set(&mut self, option: u32, is_live: bool) {
        match &mut self.blocks {
            None => self.flags[option as usize] = is_live,
            Some(blocks) => blocks.flip(option),
        }
    }
}
