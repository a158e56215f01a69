//! Reading OR-Library's set-partitioning files.
//!
//! The first line has the numbers of rows and columns. Then each column has its cost, how many rows
//! it covers, and those rows, from 1. Lines may break anywhere. A row is an item, a column an option.

use super::{Line, Named, ReadError, lines};
use crate::{Cost, Error, Problem};

/// Whether the text opens with two whole numbers on a line, and goes on with a number.
pub(super) fn is_likely(text: &str) -> bool {
    let mut lines = lines(text).filter(|line| !line.is_blank());
    let mut words =
        |count| lines.next().map(|it| Vec::from_iter(it.text.split_whitespace().take(count)));
    let is_size =
        |words: Vec<&str>| words.len() == 2 && words.iter().all(|it| it.parse::<u64>().is_ok());
    words(3).is_some_and(is_size) && words(1).is_some_and(|words| words[0].parse::<f64>().is_ok())
}

pub(super) fn read(text: &str) -> Result<Named, ReadError> {
    let rest = lines(text).flat_map(|line| line.text.split_whitespace().map(move |it| (line, it)));
    let mut words = Words { rest, last: (Line { number: 1, text }, &text[..0]) };
    let (rows, columns) =
        (words.number("the number of rows")?, words.number("the number of columns")?);
    let mut builder = Problem::builder();
    let items = Vec::from_iter((0..rows.min(crate::MAX_ITEMS + 1)).map(|_| builder.primary()));
    builder.error().map_or(Ok(()), |error| Err(ReadError::whole(error)))?;
    let (mut option, mut option_lines) = (Vec::new(), Vec::new());
    for _ in 0..columns {
        let cost = words.next("the cost of a column")?.parse::<Cost>();
        let cost = cost.map_err(|error| words.error(format_args!("is no cost: {error}")))?;
        option_lines.push(words.last.0.number);
        for _ in 0..words.number("how many rows a column covers")? {
            let item = items.get(words.number("a row")?.wrapping_sub(1));
            option.push(
                *item.ok_or_else(|| words.error(format_args!("is no row from 1 to {rows}")))?,
            );
        }
        let position = builder.option(option.drain(..));
        builder.cost(position, cost);
        match builder.error() {
            None => {}
            Some(Error::RepeatedItem { item, .. }) => {
                let row = item.index() + 1;
                return Err(words.error(format_args!("ends a column that has row {row} twice")));
            }
            Some(error) => return Err(words.last.0.error(words.last.1, error)),
        }
    }
    if words.next("").is_ok() {
        return Err(words.error(format_args!("comes after the last of {columns} columns")));
    }
    let problem = super::build(builder, &option_lines)?;
    Ok(Named::new(&problem, |item| (item.index() + 1).to_string()).with_warnings(&option_lines))
}

struct Words<'a, I> {
    rest: I,
    last: (Line<'a>, &'a str),
}

impl<'a, I: Iterator<Item = (Line<'a>, &'a str)>> Words<'a, I> {
    fn next(&mut self, what: &str) -> Result<&'a str, ReadError> {
        let next = self.rest.next();
        self.last = next.ok_or_else(|| self.error(format_args!("ends the text, before {what}")))?;
        Ok(self.last.1)
    }

    fn number(&mut self, what: &str) -> Result<usize, ReadError> {
        self.next(what)?.parse().map_err(|_| self.error(format_args!("is not {what}")))
    }

    /// An error at the latest word.
    fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        let (line, word) = self.last;
        line.error(word, format_args!("in OR-Library's format, {word:?} {cause}"))
    }
}
