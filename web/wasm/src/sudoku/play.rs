//! Help for a player: checks, hints and ratings.

use serde::Serialize;
use sudoku_dlx::logic::{self, Check, Mistake};
use sudoku_dlx::{Puzzle, Stop};

use super::{Game, position, with_position};
use crate::Result;
use crate::answer::{Answer, Tone};

pub fn rate(game: Game) -> Result<Answer> {
    let rating = logic::rate(&game.read()?, &Stop::new())?;
    let headline = format!("{}, {}", rating.level().name(), rating.difficulty);
    let hardest = rating.technique.map(|it| format!("its hardest step: {it}."));
    Ok(hardest.into_iter().fold(Answer::new(headline), Answer::with))
}

pub fn check(game: Game) -> Result<Answer> {
    let puzzle = game.read()?;
    Ok(match logic::check(&puzzle, &Stop::new())? {
        Check::Solved => Answer::new("solved").toned(Tone::Good),
        Check::Correct => Answer::new("correct so far").toned(Tone::Good),
        Check::Wrong(mistakes) => wrong(&puzzle, &mistakes),
        Check::Unclear => Answer::new(sudoku_dlx::Position::UNCLEAR).toned(Tone::Bad),
        Check::Unsolvable => Answer::new("the puzzle itself has no solution").toned(Tone::Bad),
    })
}

#[derive(Serialize)]
pub struct Hint {
    steps: Vec<Answer>,
    /// The game with the last step's digit entered.
    after: Option<Game>,
}

pub fn hint(game: Game) -> Result<Hint> {
    let puzzle = game.read()?;
    let hint = logic::hint(&puzzle, &Stop::new())?;
    let only = |answer| Ok(Hint { steps: vec![answer], after: None });
    if !hint.mistakes.is_empty() {
        return only(wrong(&puzzle, &hint.mistakes));
    }
    let Some(last) = hint.steps.last() else { return only(Answer::new("no hint").with(&hint)) };

    let steps = hint.steps.iter().zip(1..).map(|(step, number)| {
        let answer = Answer::new(format_args!("step {number} of {}", hint.steps.len()));
        Answer { svg: Some(step.svg(&puzzle)), ..answer.with(step.sentence()) }
    });
    let mut after = None;
    if let Some(placed) = last.placed() {
        let mut position = position(&puzzle);
        position.entries
            [puzzle.rules().cell_at(placed.cell()).ok_or("a step is off the board")?] =
            placed.digit();
        after = Some(Game::of(&with_position(puzzle.clone(), position)?));
    }
    Ok(Hint { steps: steps.collect(), after })
}

fn wrong(puzzle: &Puzzle, mistakes: &[Mistake]) -> Answer {
    let names = Vec::from_iter(mistakes.iter().map(|it| it.cell.to_string()));
    let answer = Answer::new(format_args!("wrong: {}", sudoku_dlx::dlx::in_words(&names)));
    let answer = mistakes.iter().take(3).fold(answer, Answer::with);
    let wrong = mistakes.iter().filter_map(|it| puzzle.rules().cell_at(it.cell)).collect();
    Answer { wrong, ..answer.toned(Tone::Bad) }
}
