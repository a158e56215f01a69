//! Free text about a puzzle, such as a title, and the rules that it mentions.

use std::cell::LazyCell;
use std::ops::Range;

use super::names::{self, Meaning, Name};
use super::prose::{Words, is_in};
use super::value::is_square;
use super::{Options, foreign, rule};
use crate::Puzzle;
use crate::rules::{Rule, SIDES, Shape, usual_box_height};

/// The words that may stand round a rule's name in a title that says nothing else.
pub(super) const FILLERS: &str = "sudoku puzzle grid game variant rule type no daily a an the and with of \
    easy medium hard expert evil";
/// The names of rules that may well be the whole title of a classic puzzle.
const MERE_TITLES: &str = "knight latin x";
/// More mentions than this add nothing to a refusal.
const MOST_MENTIONS: usize = 200;
/// What follows the X in the name of a technique.
const TECHNIQUES: &str = "wing chain cycle color colour";

/// Phrases in which the name of a rule is an ordinary word, with no spaces.
const IDIOMS: &str = "thermosflask thermosbottle thermosmug killerwhale killerbee killerapp \
    killerinstinct sandwichshop sandwichbar sandwichboard samuraisword samuraiwarrior";

/// Words that speak of rules in any sentence about digits or cells.
const PROSE: &str = "cage arrow diagonal knight consecutive shaded grey gray circled adjacent \
    orthogonally touching";
/// More words that the classic rules have no use for, though other text has.
const CLUES: &str = "circle line dot sum product marked colored coloured outside loop path snake";
/// What comes before "Sudoku" in the names of variants that mean several things.
const VAGUE: &str = "chess color colour chaos";

/// Where some text stands, which says how far it is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Voice {
    /// A title, or words beside the puzzle. Nothing but the names of rules sets those rules.
    Title,
    /// The value of a name such as `type`, where even a lone `x` sets its rule.
    Kind,
    /// Text that may be about something else, such as a heading further up. It sets no rule.
    Aside,
    /// The title in a form that has a place for every clue and region, so that none can be missing.
    Complete,
    /// A comment, which must plainly call the puzzle a variant to count.
    Comment,
    /// The rules in prose.
    Rules,
}

/// A rule that some text mentions. A puzzle that lacks the rule gets it, or is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mention {
    /// None if the text names a cell, or something else that may belong to a rule.
    rule: Option<&'static Name>,
    /// The words that named it.
    words: String,
    voice: Voice,
    sets_rule: bool,
}

/// The first cell that text names, as in `r1c2`.
fn named_cell(text: &str) -> Option<&str> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    memchr::memchr2_iter(b'r', b'R', text.as_bytes()).find_map(|at| {
        let row = digits(&text[at + 1..]);
        let column = digits(text[at + 1 + row..].strip_prefix(['c', 'C'])?);
        let starts_word = !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
        let is_cell = starts_word && [row, column].iter().all(|length| matches!(length, 1 | 2));
        is_cell.then(|| &text[at..at + row + column + 2])
    })
}

pub(super) fn names_cells(text: &str) -> bool {
    named_cell(text).is_some()
}

/// Notes in the options each rule that the text mentions.
pub(super) fn hear(options: &mut Options, voice: Voice, text: &str) {
    let words = Words::of(text);
    // A translation is too rough to set a rule.
    let (words, may_set) = foreign::translate(&words).map_or((words, true), |it| (it, false));
    let (word, cell) = (|at| words.get(at), named_cell(text));
    let is_of_cells = || cell.is_some() || words.any(|it| is_in!("digit cell repeat contain", it));
    let is_of_cells = LazyCell::new(is_of_cells);
    let (mut found, mut is_pure, mut at) = (Vec::new(), true, 0);
    while at < words.len() {
        let (this, is_prose) = (word(at), is_in!(PROSE, word(at)));
        let voice = if is_prose && *is_of_cells { Voice::Rules } else { voice };
        if let Some((rule, end)) = phrase(&words, at, voice) {
            found.push((rule, at..end, voice));
            at = end - 1;
        } else if !is_number(this) {
            let is_slip = voice != Voice::Comment
                && this.len() >= 7
                && names::find(this).is_none()
                && names::is_near_miss(this);
            let is_clue = voice == Voice::Rules && (is_prose || is_in!(CLUES, this));
            if is_slip || is_clue || word(at + 1) == "sudoku" && is_in!(VAGUE, this) {
                doubt(options, voice, this);
            }
            is_pure = is_pure && is_in!(FILLERS, this);
        }
        at += 1;
    }
    let is_of_rules = LazyCell::new(|| {
        *is_of_cells || words.any(|word| is_in!("rule constraint variant true yes", word))
    });
    for (rule, span, voice) in found {
        let name = Vec::from_iter(span.clone().map(word)).join(" ");
        let name = name
            .strip_suffix("sudoku")
            .filter(|it| names::find(it).is_some())
            .map_or(name.clone(), Into::into);
        let is_by_sudoku = is_by_sudoku(&words, &span);
        let counts = match voice {
            _ if rule.meaning == Meaning::Classic => false,
            Voice::Complete if rule.needs_cells() => false,
            _ if rule.is_common => is_pure,
            Voice::Rules => true,
            Voice::Kind if is_in!(PROSE, &name) => true,
            Voice::Comment => {
                let is_distinct = !rule.is_everyday && name != "killer";
                is_by_sudoku || is_pure && name != "x" || *is_of_rules && is_distinct
            }
            _ => is_by_sudoku || is_pure || !rule.is_everyday,
        };
        let is_title = voice == Voice::Title && (is_by_sudoku || !is_in!(MERE_TITLES, &name));
        let is_denied = word(span.start.wrapping_sub(1)) == "no";
        let sets_rule = is_pure && may_set && !is_denied && (voice == Voice::Kind || is_title);
        if counts {
            note(options, Mention { rule: Some(rule), words: name, voice, sets_rule });
        }
    }
    // Squares make a clue as in `A3<A4` or `A3+A4=10`. Many with no number may head columns.
    let is_clue = words.iter().all(|word| is_number(word) || is_square(word.as_bytes()))
        && (words.any(is_number) || words.len() < 4);
    let mut squares = words.iter().filter(|word| is_clue && !is_number(word));
    let cell = cell.or_else(|| squares.nth(1));
    if let Some(cell) = cell.filter(|_| voice != Voice::Comment) {
        doubt(options, voice, cell);
    }
    options.box_hint = unusual_box(&words).or(options.box_hint);
}

pub(super) fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

fn is_by_sudoku(words: &Words, span: &Range<usize>) -> bool {
    (span.start.saturating_sub(1)..=span.end).any(|at| words.get(at).contains("sudoku"))
}

/// The rule that the longest phrase from a word names, and where that phrase ends.
fn phrase(words: &Words, at: usize, voice: Voice) -> Option<(&'static Name, usize)> {
    let word = |at| words.get(at);
    let (rule, end) = (at + 1..=words.len().min(at + 3))
        .rev()
        .find_map(|end| Some((names::find(words.run(at..end))?, end)))
        .or_else(|| Some((names::find(word(at).strip_suffix("sudoku")?)?, at + 1)))?;
    let is_lone = !is_by_sudoku(words, &(at..end));
    let means_another = match word(end - 1) {
        _ if word(end).starts_with("symmetr") || word(end) == "false" => true,
        _ if word(at.wrapping_sub(1)).starts_with("symmetr")
            && rule.is_everyday
            && voice != Voice::Rules =>
        {
            true
        }
        _ if is_in!(IDIOMS, words.run(at..end + 1)) => true,
        // As in X-Wing, or 9 x 9.
        "x" => {
            is_in!(TECHNIQUES, word(end))
                || is_number(word(at.wrapping_sub(1))) && end == at + 1 && is_number(word(end))
        }
        // A technique, and the puzzles that have the fewest givens.
        "skyscraper" => voice != Voice::Rules && voice != Voice::Kind && is_lone,
        "minimum" => voice != Voice::Rules && voice != Voice::Kind,
        _ => rule.is_common && is_lone,
    };
    (!means_another).then_some((rule, end))
}

/// Two numbers, as in `3 2` or `3x2`, that would be a box of another shape than the usual.
fn unusual_box(words: &Words) -> Option<(usize, usize)> {
    let alone = (words.len() == 2).then(|| (words.get(0), words.get(1)));
    let crossed = words.iter().filter(|word| is_number(word) && word.len() > 2);
    let mut pairs = alone.into_iter().chain(crossed.filter_map(|word| word.split_once('x')));
    pairs.find_map(|(a, b)| {
        let (a, b) = (usize::from(a.parse::<u8>().ok()?), usize::from(b.parse::<u8>().ok()?));
        (a.min(b) > 1 && SIDES.contains(&(a * b)) && a != usual_box_height(a * b)).then_some((a, b))
    })
}

/// Whether a puzzle's own title names a rule that it lacks, so that it would not read back.
pub(crate) fn is_mistitled(puzzle: &Puzzle) -> bool {
    let mut options = Options::default();
    options.list = puzzle.rules().list().to_vec();
    puzzle.title().is_some_and(|title| {
        hear(&mut options, Voice::Complete, title);
        options.box_hint.is_some() || settle(&mut options).is_err()
    })
}

/// Notes words that may belong to some rule.
pub(super) fn doubt(options: &mut Options, voice: Voice, words: &str) {
    note(options, Mention { rule: None, words: words.into(), voice, sets_rule: false });
}

fn note(options: &mut Options, mention: Mention) {
    if options.mentions.len() < MOST_MENTIONS && !options.mentions.contains(&mention) {
        options.mentions.push(mention);
    }
}

/// Sets the rules that titles name, and checks that the puzzle has every other that is mentioned.
pub(super) fn settle(options: &mut Options) -> Result<(), String> {
    let mentions = std::mem::take(&mut options.mentions);
    if options.is_called_classic || mentions.is_empty() {
        return Ok(());
    }
    for mention in mentions.iter().filter(|mention| mention.sets_rule) {
        if mention.rule.is_some_and(|rule| !rule::holds(options, rule)) {
            rule::add(options, &mention.words);
        }
    }
    options.check()?;
    // Prose that explains rules which the puzzle has will use everyday words, and cells.
    let has_slant =
        |rule: &Rule| rule.kind.shape == Shape::Diagonal || rule.kind.name == "anti-king";
    let is_explained = |mention: &Mention| {
        mention.voice == Voice::Rules
            && options.has_rules()
            && mention.rule.is_none_or(|rule| rule.is_everyday && !is_in!("knight", &mention.words))
            && (!is_in!("diagonal", &mention.words) || options.list.iter().any(has_slant))
    };
    let is_held = |mention: &Mention| mention.rule.is_some_and(|rule| rule::holds(options, rule));
    let mut open = mentions.iter().filter(|it| !it.sets_rule && !is_held(it) && !is_explained(it));
    open.next().map_or(Ok(()), |Mention { rule, words, .. }| {
        let what = match rule {
            Some(_) => format!("names the rule {words:?}"),
            None if names_cells(words) || is_square(words.as_bytes()) => {
                format!("names the cell {words:?}")
            }
            None => format!("has {words:?}, which may be a rule"),
        };
        Err(format!(
            "the text with this puzzle {what}: give the rule as a tag or a flag, or give --variant \
             classic to pass over the text"
        ))
    })
}
