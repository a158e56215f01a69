//! Chains on one digit, from the skyscraper up: one breadth-first search over different links.
//!
//! A strong link says that one of its two nodes is true, and a weak link that not both are. Along
//! a chain that starts and ends with strong links, the first node or the last is true, so a mark
//! that clashes with both is false. A node may be a group of cells that two houses share.

use super::{LENGTHS, length_tenths};
use crate::logic::board::Board;
use crate::logic::ladder::{Finds, Memory};
use crate::logic::matrix::{Kind, Mark};
use crate::logic::reason::Reason;
use crate::logic::sets::{Cells, count};
use crate::logic::step::{self, LinkKind};
use crate::logic::technique::Grade;
use crate::logic::technique::Technique::*;
use crate::logic::words;

/// The claim that the digit is in one of some cells.
#[derive(Clone, Copy)]
struct Claim<C> {
    cells: C,
    /// The cells that see all of them.
    seen: C,
}

/// A strong link, read one way: if `from` is false, `to` is true.
struct Link<C> {
    from: Claim<C>,
    to: Claim<C>,
    house: Kind,
    is_grouped: bool,
}

pub(super) fn find<C: Cells>(board: &Board<C>, finds: &mut Finds<C>, memory: &mut Memory<C>) {
    for digit in 0..board.side() {
        let is_changed = !finds.changed[digit].is_empty();
        let doomed = if is_changed { memory.doomed.of(board, digit) } else { C::NONE };
        if doomed.is_empty() {
            continue;
        }
        let price = |shortest: Grade, tenths| {
            move |links| match links {
                2 => Some(shortest),
                3 => Some(XChain.plus(tenths)),
                4 => Some(XChain.plus(4 + tenths)),
                _ if shortest.technique == GroupedTurbotFish => None,
                _ => Some(XChain.plus(12 + length_tenths(&LENGTHS, 2 * links + 2))),
            }
        };
        let mut search = Search { board, digit, doomed, links: links(board, digit), queue: vec![] };
        for lines in [Kind::Row, Kind::Column] {
            let is_parallel = |link: &Link<C>| !link.is_grouped && link.house == lines;
            search.run(finds, &is_parallel, price(Skyscraper.plain(), 0));
        }
        search.run(finds, &|link| !link.is_grouped, price(TurbotFish.plain(), 1));
        search.run(finds, &|_| true, price(GroupedTurbotFish.plain(), 3));
    }
}

fn links<C: Cells>(board: &Board<C>, digit: usize) -> Vec<Link<C>> {
    let (matrix, mut links) = (&*board.matrix, Vec::with_capacity(32));
    for house in matrix.each_house() {
        let places = board.places[digit] & house.cells;
        let mut add = |one: C, other: C, is_grouped| {
            let [one, other] =
                [one, other].map(|cells| Claim { cells, seen: matrix.seeing(cells) });
            links.push(Link { from: one, to: other, house: house.kind, is_grouped });
            links.push(Link { from: other, to: one, house: house.kind, is_grouped });
        };
        match count(board[house.item(digit)]) {
            0 | 1 => {}
            2 => {
                let first = C::of(places.each().take(1));
                add(first, places ^ first, false);
            }
            _ => {
                let parts = house.crossing.iter().map(|&other| places & matrix.houses[other].cells);
                let mut parts = parts.filter(|&part| !part.is_empty() && part != places);
                while let Some(part) = parts.next() {
                    let rests = parts.clone().filter(|&rest| part | rest == places);
                    rests.for_each(|rest| add(part, rest, true));
                }
            }
        }
    }
    links
}

struct Search<'a, C> {
    board: &'a Board<C>,
    digit: usize,
    doomed: C,
    links: Vec<Link<C>>,
    /// The links reached from the first, in order, each with the position here of the one before it.
    queue: Vec<(usize, usize)>,
}

impl<C: Cells> Search<'_, C> {
    /// Offers the shortest chain between each two of the usable links. `price` grades one by its
    /// number of strong links, or refuses it.
    fn run(
        &mut self,
        finds: &mut Finds<C>,
        is_usable: &dyn Fn(&Link<C>) -> bool,
        price: impl Fn(u32) -> Option<Grade>,
    ) {
        let Self { board, digit, doomed, ref links, ref mut queue } = *self;
        let wanted = |finds: &Finds<C>, length| price(length).filter(|&grade| finds.wants(grade));
        if wanted(finds, 2).is_none() {
            return;
        }
        let usable: Vec<_> = (0..links.len()).filter(|&link| is_usable(&links[link])).collect();
        let mut unreached = Vec::new();
        for &first in &usable {
            // One end of a chain is true and its reverse proves the same, so start from that end.
            let (start, victims) = (links[first].from, doomed & links[first].from.seen);
            if !start.cells.meets(board.truth[digit]) || victims.is_empty() {
                continue;
            }
            unreached.clone_from(&usable);
            queue.clear();
            queue.push((first, 0));
            let (mut done, mut length) = (0, 2);
            while let Some(grade) = wanted(finds, length).filter(|_| done < queue.len()) {
                let level = done..queue.len();
                (done, length) = (level.end, length + 1);
                for position in level {
                    let seen = links[queue[position].0].to.seen;
                    let follows = |next: &mut usize| links[*next].from.cells.is_within(seen);
                    queue.extend(unreached.extract_if(.., follows).map(|next| (next, position)));
                }
                for (last, &(link, _)) in queue.iter().enumerate().skip(done) {
                    finds.remove(grade, Mark::across(victims & links[link].to.seen, digit), || {
                        let before = |&position: &usize| (position > 0).then(|| queue[position].1);
                        let path = std::iter::successors(Some(last), before);
                        let nodes =
                            path.map(|it| &links[queue[it].0]).flat_map(|it| [it.to, it.from]);
                        reason(board, nodes.map(|node| Mark::across(node.cells, digit).collect()))
                    });
                }
            }
        }
    }
}

/// A chain in Eureka notation, with `=` for a strong link and `-` for a weak one. Its nodes come
/// from the last to the first.
pub(super) fn reason<C: Cells>(board: &Board<C>, nodes: impl Iterator<Item = Vec<Mark>>) -> Reason {
    let mut nodes: Vec<_> = nodes.collect();
    nodes.reverse();
    let name = |node: &Vec<Mark>| {
        let cells = words::join(node.iter().map(|mark| board.at(mark.cell())), ",");
        format!("({}){cells}", board.say_digit(node[0].digit()))
    };
    let chain =
        words::join(nodes.chunks(2).map(|it| words::join(it.iter().map(name), " = ")), " - ");
    let kinds = [LinkKind::Strong, LinkKind::Weak];
    let link = |to: usize| step::Link { from: to - 1, to, kind: kinds[(to - 1) % 2] };
    let links = (1..nodes.len()).map(link).collect();
    // A strong link is an item that has no marks but those of its two nodes.
    let item_of = |pair: &[Vec<Mark>]| {
        let is_in_pair = |mark| pair.iter().any(|node| node.contains(&mark));
        let mut items = board.matrix.items(pair[0][0]).iter().map(|&(item, _)| item);
        items.find(|&item| board.marks(item).all(is_in_pair))
    };
    let premises = nodes.chunks(2).filter_map(item_of).collect();
    Reason { links, premises, ..Reason::new(format!("{chain}, so one of its ends is true"), nodes) }
}
