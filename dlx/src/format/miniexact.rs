//! Reading the two dialects of the solver miniexact, in which a line break is only a space.
//!
//! ```text
//! < a b:2 c:1;3 >        p xcc 2 1
//! [ x ]                  1 3 -7 0
//! a x:red;  b c $4;      2 $4 0
//! ```

use std::fmt::Debug;
use std::hash::Hash;
use std::iter::Peekable;

use super::{Line, Named, ReadError, lines};
use crate::{Cost, Model, ModelBuilder};

const MARKS: [char; 7] = ['<', '>', '[', ']', ':', ';', '$'];

#[derive(Clone, Copy)]
struct Token<'a> {
    line: Line<'a>,
    text: &'a str,
}

impl Token<'_> {
    fn error(self, cause: &str) -> ReadError {
        self.line.error(self.text, format_args!("{:?} {cause}", self.text))
    }

    fn number(self) -> Result<u32, ReadError> {
        self.text.parse().map_err(|_| self.error("is not a whole number"))
    }
}

/// The words and marks of a text.
struct Tokens<'a> {
    rest: Peekable<Box<dyn Iterator<Item = Token<'a>> + 'a>>,
    last: Token<'a>,
}

impl<'a> Tokens<'a> {
    fn new(lines: impl Iterator<Item = Line<'a>> + 'a) -> Self {
        let tokens = lines.flat_map(|line| {
            let parts = line.text.split_whitespace().flat_map(|word| word.split_inclusive(MARKS));
            let parts = parts.flat_map(|part| {
                let (word, mark) = part.split_at(part.trim_end_matches(MARKS).len());
                [word, mark]
            });
            parts.filter(|text| !text.is_empty()).map(move |text| Token { line, text })
        });
        let rest: Box<dyn Iterator<Item = _>> = Box::new(tokens);
        Self { rest: rest.peekable(), last: Token { line: Line { number: 1, text: "" }, text: "" } }
    }

    fn is_over(&mut self) -> bool {
        self.rest.peek().is_none()
    }

    /// Passes the next token if it is this one.
    fn skip(&mut self, text: &str) -> bool {
        self.rest.next_if(|token| token.text == text).map(|token| self.last = token).is_some()
    }

    /// The next token, which is no mark. `wanted` says what may stand here.
    fn word(&mut self, wanted: &str) -> Result<Token<'a>, ReadError> {
        let ended = || self.last.error(&format!("ends the text, but {wanted} must follow"));
        self.last = self.rest.next().ok_or_else(ended)?;
        match self.last.text {
            mark if mark.starts_with(MARKS) => {
                Err(self.last.error(&format!("stands where miniexact's format has {wanted}")))
            }
            _ => Ok(self.last),
        }
    }

    /// Reads an option up to its `end`, and adds it. A cost may stand among the entries, each of
    /// which `entry` reads.
    fn option<T: Hash + Eq + Debug>(
        &mut self,
        builder: &mut ModelBuilder<T, usize, T>,
        end: &str,
        entry: impl Fn(&mut Self) -> Result<(T, Option<T>), ReadError>,
    ) -> Result<(), ReadError> {
        let (mut entries, mut cost) = (Vec::new(), None);
        let first = self.rest.peek().map(|token| token.line.number);
        // The last option needs no `;`, but lines that have none are not taken for one option.
        while !(self.skip(end)
            || end == ";" && self.is_over() && first == Some(self.last.line.number))
        {
            if cost.is_none() && self.skip("$") {
                let token = self.word("a cost")?;
                let parsed = token.text.parse::<Cost>();
                cost = Some(parsed.map_err(|error| token.error(&format!("is no cost: {error}")))?);
            } else {
                entries.push(entry(self)?);
            }
        }
        let Token { line, text } = self.last;
        let added = builder.coloured_option(line.number, entries);
        let added = added.and_then(|option| cost.map_or(Ok(()), |cost| builder.cost(option, cost)));
        added.map_err(|error| line.error(text, error))
    }
}

/// Whether the text opens with `<`, and not as the name of one of Knuth's items.
pub(super) fn is_named(text: &str) -> bool {
    let mut words = lines(text).flat_map(|line| line.text.split_whitespace());
    words.next().is_some_and(|first| first.starts_with('<') && words.all(|word| word != first))
}

pub(super) fn read_named(text: &str) -> Result<Named, ReadError> {
    super::check_encoding(text)?;
    let (mut tokens, mut builder) = (Tokens::new(lines(text)), Model::coloured_builder());
    tokens.skip("<");
    while !tokens.skip(">") {
        let item = tokens.word("an item or `>`")?;
        let has_low = tokens.skip(":");
        let low = if has_low { tokens.word("a bound")?.number()? } else { 1 };
        let has_high = has_low && (tokens.skip(";") || tokens.skip(":"));
        let high = if has_high { tokens.word("a bound")?.number()? } else { low };
        builder
            .primary_between(item.text, low..=high)
            .map_err(|e| item.line.error(item.text, e))?;
    }
    if tokens.skip("[") {
        while !tokens.skip("]") {
            let item = tokens.word("an item or `]`")?;
            builder.secondary(item.text).map_err(|error| item.line.error(item.text, error))?;
        }
    }
    if tokens.is_over() {
        return Err(tokens.last.error("ends the text, so there are no options"));
    }
    while !tokens.is_over() {
        tokens.option(&mut builder, ";", |tokens| {
            let item = tokens.word("an item or `;`")?.text;
            let colour = tokens.skip(":").then(|| tokens.word("a colour")).transpose()?;
            Ok((item, colour.map(|colour| colour.text)))
        })?;
    }
    Named::of_read(builder)
}

/// The lines of a text but for those that start with `c`, which are comments as in DIMACS.
fn numbered_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| line.text.split_whitespace().next().is_some_and(|word| word != "c"))
}

/// Whether the text opens with `p xc` or `p xcc`.
pub(super) fn is_numbered(text: &str) -> bool {
    let first = numbered_lines(text).next().map_or("", |line| line.text);
    matches!(Vec::from_iter(first.split_whitespace().take(5))[..], ["p", "xc" | "xcc", _, _])
}

pub(super) fn read_numbered(text: &str) -> Result<Named, ReadError> {
    let (mut tokens, mut builder) = (Tokens::new(numbered_lines(text)), Model::coloured_builder());
    tokens.rest.nth(1);
    let primary = tokens.word("a number of items")?.number()?;
    let secondary = tokens.word("a number of items")?.number()?;
    for item in 1..=primary.saturating_add(secondary) {
        let added = if item <= primary { builder.primary(item) } else { builder.secondary(item) };
        added.map_err(ReadError::whole)?;
    }
    while !tokens.is_over() {
        tokens.option(&mut builder, "0", |tokens| {
            let item = tokens.word("an item or `0`")?.number()?;
            let colour = tokens.rest.next_if(|token| token.text.starts_with('-'));
            let number = |token: Token| Token { text: &token.text[1..], ..token }.number();
            Ok((item, colour.map(number).transpose()?))
        })?;
    }
    Named::of_read(builder)
}
