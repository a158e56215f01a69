//! Trials, for boards on which no pattern or chain applies: assume a mark, and solve on from it
//! until the board breaks. A trial is as hard as the steps that it needs inside.

use crate::logic::board::{Board, Contradiction};
use crate::logic::ladder::{Finds, Ladder, Memory, Rung};
use crate::logic::matrix::{Item, Mark};
use crate::logic::reason::Reason;
use crate::logic::scale::Difficulty;
use crate::logic::sets::{Cells, count};
use crate::logic::technique::Grade;
use crate::logic::technique::Technique::Trial;
use crate::logic::trail::Trail;

/// The hardest step allowed inside a trial, and the trial's own difficulty, in tenths. The second
/// column is a rough guide: it puts most puzzles that are published as 11 or more at 11 or more.
const TIERS: [(u8, u8); 8] =
    [(34, 95), (85, 104), (86, 110), (87, 111), (88, 113), (89, 116), (90, 118), (95, 119)];

fn grade(tenths: u8) -> Grade {
    Grade { difficulty: Difficulty(tenths), technique: Trial }
}

pub(super) fn find<C: Cells>(board: &Board<C>, finds: &mut Finds<C>, _: &mut Memory<C>) {
    let stop = finds.stop;
    let inside = |limit| Ladder { rungs: Rung::INSIDE, limit, stop };
    let mut trials: Vec<_> = board.suspects().map(|mark| (mark, None)).collect();
    // Of equally hard trials, those that assume the most tend to be the shortest.
    trials.sort_by_key(|it| {
        board.matrix.items(it.0).iter().map(|&(item, _)| count(board[item])).min()
    });
    // Chains inside trials take minutes on the fuller boards of other puzzles.
    let tiers = if C::IS_CLASSIC { &TIERS[..] } else { &TIERS[..1] };
    let hardest_accepted = tiers.iter().rposition(|tier| finds.accepts_all(grade(tier.1)));
    for &(limit, tenths) in &tiers[hardest_accepted.unwrap_or(0)..] {
        let ladder = inside(Difficulty(limit));
        for (mark, so_far) in &mut trials {
            if !finds.wants(grade(tenths)) {
                return;
            }
            let begin = || Box::new((board.assuming(*mark), Memory::stuck(&ladder, board)));
            let mut trial = so_far.take().unwrap_or_else(begin);
            let (assumed, memory) = &mut *trial;
            ladder.climb(assumed, ladder.limit, memory);
            if assumed.contradiction.is_some() {
                finds.remove(grade(tenths), [*mark], || {
                    reason(board, *mark, inside(Difficulty::MAX))
                });
            }
            *so_far = (tiers.len() > 1).then_some(trial);
        }
    }
    by_search(board, finds);
}

/// Replays a failed trial a step at a time, and keeps the steps that its contradiction rests on.
fn reason<C: Cells>(board: &Board<C>, assumed: Mark, inside: Ladder<C>) -> Reason {
    let mut memory = Memory::stuck(&inside, board);
    let (mut board, mut trail) = (board.assuming(assumed), Trail::default());
    while board.contradiction.is_none()
        && let Some(deduction) = inside.step(&board, &mut memory)
    {
        trail.follow(deduction, &mut board);
    }
    // The replay ends early only when it is stopped, and then nobody sees the step.
    let Some(contradiction) = board.contradiction else { return Reason::default() };
    let mut premises = match contradiction {
        Contradiction::Emptied(item) => vec![item],
        Contradiction::Broken(clue) => board.matrix.clues[clue].1.each().map(Item::at).collect(),
    };
    let trial = trail.behind(&mut premises);
    let (mark, lack) = (board.say_mark(assumed), board.say_lack(contradiction));
    let how = if trial.is_empty() { "" } else { " by the steps below" };
    let words = format!("of {mark}, which{how} leaves {lack}");
    Reason { trial, premises, ..Reason::new(words, vec![vec![assumed]]) }
}

/// The last resort, which takes the solver's word for a cell with the fewest candidates.
fn by_search<C: Cells>(board: &Board<C>, finds: &mut Finds<C>) {
    let mut cells: Vec<_> = board.open.each().map(Item::at).collect();
    cells.sort_by_key(|&cell| count(board[cell]));
    for cell in cells {
        for mark in board.marks(cell).filter(|&mark| board.is_true(mark)) {
            finds.place(grade(Difficulty::MAX.0), mark, || {
                let others: Vec<_> = board.marks(cell).filter(|&other| other != mark).collect();
                let tried = board.say_marks(&others);
                Reason::new(
                    format!("of {tried} by full search, which finds no solution"),
                    vec![others],
                )
                .resting_on([cell])
            });
        }
    }
}
