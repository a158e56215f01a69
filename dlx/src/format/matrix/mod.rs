//! Reading 0/1 matrices, as text, as CSV or as nested lists.
//!
//! The first line that is mostly bits is the first row, and settles the separator.

mod costs;
mod lists;
mod margins;
mod row;

use bitvec::prelude::*;

use super::declaration::Declarations;
use super::{Named, ReadError};
use crate::{Builder, Item, Problem};
use margins::Body;
use row::{Row, Separator, bit, rows};

/// How far into a text a matrix must show itself, in lines.
const LOOKAHEAD: usize = 32;

/// Whether the text opens with lists, or with enough rows of bits to be meant as a matrix.
pub(super) fn is_likely(text: &str) -> bool {
    let rows = rows(text).take(LOOKAHEAD);
    let of_bits = rows.clone().filter(|row| row.separator().is_some()).count();
    let has_costs = costs::first_row(rows.clone()).is_some();
    lists::start(text).is_some() || has_costs || of_bits > 0 && 3 * of_bits >= rows.count()
}

/// Whether a matrix with no title or heading could begin with this text.
pub(super) fn may_open(text: &str) -> bool {
    rows(text).next().is_none_or(|row| row.separator().is_some()) || lists::start(text) == Some(0)
}

/// Whether the text is one row of bits between spaces, over and over, as `0 1` above `0 1`.
pub(super) fn is_one_row_repeated(text: &str) -> bool {
    let cells = rows(text).map(|row| row.cells(Separator::Space));
    let first = cells.clone().next().unwrap_or_default();
    first.iter().all(|cell| cell.len() == 1) && cells.skip(1).all(|cells| cells == first)
}

pub(super) fn read(text: &str) -> Result<Named, ReadError> {
    match lists::start(text) {
        Some(start) => lists::read(text, start),
        None => read_table(rows(text)),
    }
}

fn read_table<'a>(rows: impl Iterator<Item = Row<'a>> + Clone) -> Result<Named, ReadError> {
    let mut found =
        rows.clone().enumerate().filter_map(|(at, row)| Some((at, row, row.separator()?)));
    let (start, first, separator) = costs::first_row(rows.clone())
        .or_else(|| found.next())
        .ok_or(ReadError::whole("there is no row of 0s and 1s"))?;
    let (mut titles, rows) = (Vec::from_iter(rows.clone().take(start)), rows.skip(start));
    let mut body = Body { separator, width: first.cells(separator).len(), firsts: Vec::new() };
    let (mut has_text, mut has_blank) = (bitvec![0; body.width], bitvec![0; body.width]);
    for row in rows.clone() {
        let cells = row.cells(separator);
        if cells.len() != body.width {
            let (found, line, width) = (cells.len(), first.line.number, body.width);
            let noun = if found == 1 { "cell" } else { "cells" };
            let mut cause =
                format!("this row has {found} {noun}, but the one on line {line} has {width}");
            if [first, row].iter().any(|row| row.text.trim_start().starts_with('#')) {
                cause += " (a comment starts with `#` and a space)";
            }
            return Err(row.error(cause));
        }
        for (column, cell) in cells.iter().enumerate() {
            if cell.is_empty() { &mut has_blank } else { &mut has_text }.set(column, true);
        }
        body.firsts.push(cells[0]);
    }

    let heading = titles.last().map(|&row| body.heading(row)).transpose()?.flatten();
    let heading_row = titles.pop_if(|_| heading.is_some()).unwrap_or(first);
    titles.iter().rev().try_for_each(|&title| body.check_title(title))?;
    let mut warnings = Vec::from_iter(super::first_of(titles.iter(), |title| {
        format!("line {}: skipped as a title", title.line.number)
    }));

    let (names, mut bar) = split_bar(heading.as_deref().unwrap_or_default(), body.width);
    let name = |column: usize| names.get(column).copied().unwrap_or_default();
    let mut columns =
        Vec::from_iter((0..body.width).filter(|&at| has_text[at] || !name(at).is_empty()));
    // With no name above it, a blank column is a spreadsheet's margin or an item in no option.
    let is_margin = columns.windows(2).all(|pair| pair[0] + 1 == pair[1])
        && columns.iter().all(|&column| !has_blank[column]);
    if let Some(blank) = has_text.first_zero().filter(|_| heading.is_none() && !is_margin) {
        let cause = "is blank in every row: fill it with 0s if it is an item, or else remove it";
        return Err(first.error(format_args!("column {} {cause}", blank + 1)));
    }
    let cost_columns = Vec::from_iter(columns.extract_if(.., |at| costs::is_heading(name(*at))));
    if let [_, second, ..] = cost_columns[..] {
        return Err(heading_row.line.error(name(second), "there are two columns of costs"));
    }
    if columns.len() > 1 && separator != Separator::Nothing {
        // Labels come first, unless they are words under a heading such as `name`.
        let firsts = first.cells(separator);
        let is_named = |&at: &usize| margins::has_corner(&[name(at)]) && bit(firsts[at]).is_none();
        let labels = columns.iter().position(|at| !name(*at).is_empty() && is_named(at));
        let labels = labels.unwrap_or(0);
        let cells = Vec::from_iter(rows.clone().map(|row| row.cells(separator)[columns[labels]]));
        let corner = heading.as_ref().map(|_| name(columns[labels]));
        if margins::are_labels(corner, &cells) {
            margins::check_labels(corner, &cells).map_err(|cause| heading_row.error(cause))?;
            columns.remove(labels);
            let (line, label) = (first.line.number, cells[0]);
            let warning =
                || format!("line {line}: {label:?} and the cells below it are skipped as labels");
            warnings.extend((corner != Some("")).then(warning));
        } else if corner == Some("") {
            let cause = "the first column has no name, and repeats itself too much to be labels";
            return Err(heading_row.error(cause));
        }
    }

    let (mut builder, mut declarations) = (Problem::builder(), Declarations::default());
    let (mut items, mut item_names) = (Vec::new(), Vec::new());
    for column in columns {
        let token = name(column);
        let fail = |cause| heading_row.line.error(token, format_args!("{token:?} {cause}"));
        if bar.take_if(|bar| *bar <= column).is_some() {
            declarations.read("|").map_err(fail)?;
        }
        let Some((name, bounds)) = declarations.read(token).map_err(fail)? else {
            if has_text[column] {
                return Err(fail("heads a column that is not blank"));
            }
            continue;
        };
        let item = match bounds {
            Some(bounds) => builder.primary_between(bounds),
            None => builder.secondary(),
        };
        builder.error().map_or(Ok(()), |error| Err(heading_row.line.error(token, error)))?;
        items.push((column, item));
        item_names.push(if name.is_empty() { format!("c{item}") } else { name.to_owned() });
    }
    let (problem, option_lines) =
        read_options(builder, rows, separator, &items, cost_columns.first().copied())?;
    let named = Named { problem, items: item_names, colours: Vec::new(), warnings };
    Ok(named.with_warnings(&option_lines))
}

/// Takes from a heading a lone `|` that has no column under it, and says which column follows it.
fn split_bar<'a>(heading: &[&'a str], width: usize) -> (Vec<&'a str>, Option<usize>) {
    let mut names = heading.to_vec();
    let bar = names.iter().position(|&name| name == "|").filter(|_| names.len() > width);
    bar.map(|bar| names.remove(bar));
    (names, bar)
}

/// Adds an option for each row, given the item of each column. Also returns the options' lines.
fn read_options<'a>(
    mut builder: Builder,
    rows: impl Iterator<Item = Row<'a>>,
    separator: Separator,
    items: &[(usize, Item)],
    cost_column: Option<usize>,
) -> Result<(Problem, Vec<usize>), ReadError> {
    let (mut option, mut option_lines) = (Vec::new(), Vec::new());
    for row in rows {
        let cells = row.cells(separator);
        for &(column, item) in items {
            let cell = cells[column];
            let not_a_bit = || row.line.error(cell, format_args!("{cell:?} is not 0 or 1"));
            option.extend(bit(cell).ok_or_else(not_a_bit)?.then_some(item));
        }
        let position = builder.option(option.drain(..));
        if let Some(column) = cost_column {
            builder.cost(position, costs::read(row, cells[column], separator)?);
        }
        option_lines.push(row.line.number);
        builder.error().map_or(Ok(()), |error| Err(row.error(error)))?;
    }
    Ok((super::build(builder, &option_lines)?, option_lines))
}
