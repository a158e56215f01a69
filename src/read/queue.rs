//! Gives each tag, title and map of regions to its puzzle, and queues the entries.
//!
//! What stands below a puzzle can change it, so the last puzzle is held until the next one starts
//! or the input ends. Notes wait between the two. They go to the puzzle below, unless there is
//! none, or they touch the puzzle above and an empty line or a title follows them. Tags that touch
//! both puzzles are refused, until the input has shown that its tags stand above.

use std::collections::VecDeque;
use std::mem::take;

use serde_json::Value;

use super::found::{Found, Spot};
use super::prose::Words;
use super::remark::{self, Voice};
use super::{Content, Entry, Options, ReadError, id, rule};
use crate::{Grid, Rules};

/// The most notes that one puzzle may have: a line for each cage, and some to spare.
pub(super) const MOST_NOTES: usize = 1000;

/// Something that bears on a puzzle's rules.
#[derive(Clone)]
pub(super) enum Note {
    Tag(String, Value),
    Text(Voice, String),
    Fault(String),
}

impl Note {
    pub fn apply(&self, options: &mut Options) {
        match self {
            Self::Tag(name, value) => rule::apply(options, name, value),
            Self::Text(voice, text) => remark::hear(options, *voice, text),
            Self::Fault(cause) => options.record(Err(cause.clone())),
        }
    }

    pub fn too_many() -> Self {
        Self::Fault(format!("more tags than the limit of {MOST_NOTES}"))
    }

    const fn is_tag(&self) -> bool {
        matches!(self, Self::Tag(..))
    }

    pub fn matters(&self) -> bool {
        let mut options = Options::default();
        self.apply(&mut options);
        options != Options::default()
    }
}

/// The last puzzle, which the next lines may still change.
struct Held {
    line: u64,
    found: Found,
    /// Notes above it were its own, so those below it are likely to be the next puzzle's.
    has_notes_above: bool,
    /// The notes above it were no nearer to it than to the puzzle before.
    is_contested: bool,
    played: Played,
}

/// What has come with a puzzle that may be the player's grid.
enum Played {
    Nothing,
    /// In an attempt, a solution stands in for it. In a saved game it must be a right key.
    Solution(Vec<u8>),
    /// There are solutions that differ.
    Solutions,
    /// The state of the game, beside which a solution is only the key.
    Progress,
}

#[derive(Default)]
pub(super) struct Queue {
    /// The options of the whole input.
    base: Options,
    /// Those with the headings and the notes applied.
    next: Options,
    /// Titles that mention a rule, which cast doubt on every puzzle below them.
    headings: Vec<Note>,
    /// The headings are a whole collection's, since another title came before the first puzzle.
    has_outer_heading: bool,
    has_title: bool,
    /// The notes since the last puzzle, and the line of the first.
    notes: Vec<Note>,
    notes_line: u64,
    /// Whether a gap lies above the notes, and below them.
    notes_gaps: [bool; 2],
    /// Some puzzle's tags have plainly stood above it.
    tags_lead: bool,
    /// A map of regions that waits for its puzzle, and whether a gap lies above and below it.
    map: Option<(u64, Vec<u32>, [bool; 2])>,
    /// An empty line or a title has come since the last puzzle.
    has_gap: bool,
    held: Option<Held>,
    /// A puzzle was let go early, because the input paused.
    was_hurried: bool,
    pub ready: VecDeque<(u64, Found)>,
    /// How many entries there have been.
    pub entries: u64,
    pub keeps_ids: bool,
    /// The id of the next puzzle, if it has none of its own.
    pub next_id: Option<String>,
}

impl Queue {
    pub fn new(options: Options) -> Self {
        Self { next: options.clone(), base: options, ..Self::default() }
    }

    /// The options of the next puzzle.
    pub const fn options(&self) -> &Options {
        &self.next
    }

    /// Whether a classic puzzle that came next would be just that.
    pub fn is_idle(&self) -> bool {
        self.notes.is_empty() && self.map.is_none() && self.next.allow_classic()
    }

    pub fn note(&mut self, line: u64, note: Note) {
        if self.notes.is_empty() {
            (self.notes_line, self.notes_gaps) = (line, [self.has_gap, false]);
        }
        let note = match self.notes.len() {
            ..MOST_NOTES => note,
            MOST_NOTES => Note::too_many(),
            _ => return,
        };
        note.apply(&mut self.next);
        self.notes.push(note);
    }

    /// Takes note that the rows of the next puzzle have begun, so that notes from here on are its.
    pub const fn begin(&mut self) {
        self.has_gap = true;
    }

    /// Whether the notes start directly below the held puzzle, and are not the next one's title.
    fn notes_touch(&self) -> bool {
        let was_titled = self.held.as_ref().is_some_and(|held| held.has_notes_above);
        let may_trail = |note: &Note| note.is_tag() || !was_titled;
        self.entries > 0 && !self.notes_gaps[0] && self.notes.first().is_some_and(may_trail)
    }

    /// Takes a line of prose, or a comment on a line of its own.
    pub fn title(&mut self, line: u64, voice: Voice, text: &str) {
        if self.keeps_ids && voice == Voice::Title && text.contains(char::is_numeric) {
            self.next_id = Some(text.trim().into());
        }
        let note = Note::Text(voice, text.into());
        let matters = note.matters();
        let is_classic = || Words::of(text).any(|word| word == "classic");
        if self.has_title {
            self.has_outer_heading |= !self.headings.is_empty();
        } else if !self.headings.is_empty()
            && (matters || is_classic() || !self.has_outer_heading && voice == Voice::Title)
        {
            (self.headings, self.has_outer_heading) = (Vec::new(), false);
            self.refresh();
        }
        if matters {
            if !remark::names_cells(text) && self.headings.len() < MOST_NOTES {
                let voice = if voice == Voice::Title { Voice::Aside } else { voice };
                self.headings.push(Note::Text(voice, text.into()));
            }
            self.note(line, note);
        } else if !text.contains(':')
            && (self.notes.is_empty() || !self.tags_lead && self.notes_touch())
        {
            self.gap();
        }
        self.has_title = true;
    }

    /// Takes an empty line, or anything else that parts one puzzle from the next.
    pub fn gap(&mut self) {
        if self.notes_touch() {
            self.give_notes_to_held();
        }
        self.notes_gaps[1] = true;
        self.map.iter_mut().for_each(|(.., gaps)| gaps[1] = true);
        self.has_gap = true;
    }

    /// Takes a map of regions that stands apart from its puzzle.
    pub fn map(&mut self, line: u64, labels: Vec<u32>) {
        self.place_map(None);
        self.map = Some((line, labels, [self.has_gap, false]));
    }

    /// Queues the next puzzle, whose options started from [`options`](Self::options).
    pub fn push(&mut self, line: u64, mut found: Found) {
        found.id = found.id.or(self.next_id.take());
        self.place_map(Some(&mut found));
        let (has_notes, [gap_above, gap_below]) = (!self.notes.is_empty(), self.notes_gaps);
        let is_between = has_notes && self.entries > 0;
        let has_tags = self.notes.first().is_some_and(Note::is_tag);
        let is_squeezed = is_between && !gap_above && (gap_below || has_tags && !self.tags_lead);
        // What could not be read under a label such as `Cages:` may be part of the puzzle above.
        let is_label =
            |it: &Note| matches!(it, Note::Text(_, text) if text.trim().ends_with([':', ']']));
        let is_section = found.spots.is_err() && self.notes.iter().any(is_label);
        let is_rest = |held: &Held| !self.has_gap && (held.found.is_partial || found.is_partial);
        if is_squeezed || is_between && is_section || self.held.as_ref().is_some_and(is_rest) {
            let above = self.held.as_mut().map(|held| &mut held.found);
            let both = above.into_iter().chain([&mut found]);
            both.for_each(|found| found.options.record(Err(SQUEEZED.into())));
        } else {
            self.tags_lead |= self.notes.iter().any(Note::is_tag);
        }
        self.release();
        let (has_notes_above, is_contested) =
            (has_notes || self.has_title, is_between && has_tags && gap_above == gap_below);
        self.held =
            Some(Held { line, found, has_notes_above, is_contested, played: Played::Nothing });
        self.entries += 1;
        (self.has_gap, self.has_title, self.was_hurried) = (false, false, false);
        if has_notes {
            self.notes.clear();
            self.refresh();
        }
    }

    /// Looks for the held puzzle's id on the line that has just been read, if it stands there.
    pub fn name_held(&mut self, line: u64, text: &str) {
        if let Some(held) = self.held.as_mut().filter(|it| self.keeps_ids && it.line == line) {
            held.found.id = held.found.id.take().or_else(|| id::in_line(text));
        }
    }

    pub fn fail(&mut self, line: u64, cause: impl ToString) {
        self.push(line, Found::error(cause));
    }

    /// Whether a full board with no rules of its own is the solution of the puzzle above it.
    pub fn is_solution(&self, found: &Found) -> bool {
        let Some(held) = self.held.as_ref().filter(|_| self.notes.is_empty()) else { return false };
        let (full, puzzle) = (found.givens(), held.found.givens());
        (found.options == self.base || found.options == held.found.options)
            && puzzle.iter().filter(|&&given| given != 0).count() >= puzzle.len().isqrt()
            && held.found.is_solved_by(&full)
    }

    /// Takes the values of a board as the player's entries in the held puzzle.
    pub fn progress(&mut self, values: &[u8]) {
        if let Some(held) = &mut self.held {
            held.found.enter(values);
            held.played = Played::Progress;
        }
    }

    /// Takes a solution of the held puzzle, in a game.
    pub fn solution(&mut self, values: Vec<u8>) {
        let Some(Held { played, .. }) = &mut self.held else { return };
        match played {
            Played::Nothing => *played = Played::Solution(values),
            Played::Solution(first) if *first != values => *played = Played::Solutions,
            _ => {}
        }
    }

    /// Lets the held puzzle go, because the input has paused after it.
    pub fn hurry(&mut self) {
        if self.held.is_some() && self.notes.is_empty() && self.map.is_none() {
            self.release();
            self.was_hurried = true;
        }
    }

    /// Lets the held puzzle go, because a classic one with no notes comes next.
    pub fn release(&mut self) {
        let Some(Held { line, mut found, played, .. }) = self.held.take() else { return };
        match played {
            Played::Solution(values) if found.options.is_attempt => found.enter(&values),
            Played::Solution(key) if found.is_solved_by(&key) || found.spots.is_err() => {}
            Played::Solution(_) | Played::Solutions => found.doubt_attempt(),
            Played::Nothing | Played::Progress => {}
        }
        self.ready.push_back((line, found));
    }

    /// Holds the last of `count` puzzles that the short cut has read.
    pub fn resume(&mut self, line: u64, grid: &Grid, count: u64) {
        let spots = grid.digits().map(Spot::given).to_vec();
        self.has_title &= count == 1;
        self.push(line, Found::new(Ok(spots), self.next.clone()));
        self.entries += count - 1;
    }

    /// Ends the input.
    pub fn finish(&mut self) {
        self.place_map(None);
        let has_clues = self.held.as_ref().is_some_and(|held| held.found.options.clue_count() > 0);
        if self.notes.is_empty() {
            return self.release();
        } else if self.next.clue_count() > self.base.clue_count()
            && (self.entries == 0 || has_clues && !self.notes_touch())
        {
            self.push(self.notes_line, Found::blank(self.next.clone()));
        } else if self.entries > 0 {
            self.give_notes_to_held();
        } else if let Err(cause) = self.next.check() {
            self.fail(self.notes_line, cause);
        } else if self.notes.iter().any(Note::is_tag) {
            self.fail(self.notes_line, "no puzzle follows these tags");
        }
        self.release();
    }

    fn give_notes_to_held(&mut self) {
        let notes = take(&mut self.notes);
        self.headings.truncate(if self.has_outer_heading { usize::MAX } else { 0 });
        self.refresh();
        let Some(Held { found, is_contested, .. }) = &mut self.held else {
            return self.fail(self.notes_line, TOO_LATE);
        };
        let alphabet = found.options.alphabet;
        notes.iter().for_each(|note| note.apply(&mut found.options));
        if *is_contested {
            found.options.record(Err("tags stand both above and below this puzzle: put each \
                                      puzzle's on its line, or an empty line after them"
                .into()));
        } else if ![alphabet, found.alphabet].contains(&found.options.alphabet) {
            found.options.record(Err("an alphabet must stand above its puzzle".into()));
        }
    }

    /// Gives a waiting map to the puzzle above it or to the one `below`, whichever it is nearer.
    fn place_map(&mut self, below: Option<&mut Found>) {
        let Some((line, labels, gaps)) = self.map.take() else { return };
        let lacks_regions = |found: &&mut Found| {
            let fits = |spots: &Vec<Spot>| spots.len().isqrt().pow(2).abs_diff(labels.len()) <= 2;
            found.options.regions.is_none() && found.spots.as_ref().is_ok_and(fits)
        };
        let above = self.held.as_mut().map(|held| &mut held.found).filter(lacks_regions);
        let below = below.filter(|_| !self.was_hurried || gaps[0]).filter(lacks_regions);
        match if gaps == [true, false] { below.or(above) } else { above.or(below) } {
            Some(Found { options, .. }) => {
                let done = options.set_regions(Rules::jigsaw(&labels));
                options.record(done);
            }
            None => {
                let cause = "these look like jigsaw regions, but no puzzle that lacks them is \
                             beside them: put them on the line of their puzzle";
                self.release();
                self.ready.push_back((line, Found::error(cause)));
                self.entries += 1;
            }
        }
    }

    fn refresh(&mut self) {
        self.next = self.base.clone();
        self.headings.iter().chain(&self.notes).for_each(|note| note.apply(&mut self.next));
    }

    /// The next entry. A fault of the whole input is queued for line 0.
    pub fn pop(&mut self) -> Option<Entry> {
        let (line, mut found) = self.ready.pop_front()?;
        let id = found.id.take().filter(|_| self.keeps_ids).map(String::into_boxed_str);
        if let Some(grid) = found.grid() {
            return Some(Entry { line, content: Content::Grid(grid), id });
        }
        let locate = |error: ReadError| ReadError {
            line: error.line.or(Some(line).filter(|&it| it > 0)),
            ..error
        };
        Some(Entry { line: line.max(1), content: Content::from(found.build().map_err(locate)), id })
    }
}

const SQUEEZED: &str = "the rules beside this puzzle may be another's: put them on their puzzle's \
    line, or an empty line between them and the other";
const TOO_LATE: &str = "this came after its puzzle had been answered: put it above the puzzle";
