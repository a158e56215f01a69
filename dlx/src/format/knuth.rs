//! Reading Knuth's format: a line of items, and then one line for each option.

use std::fmt::Display;

use super::declaration::Declarations;
use super::{Line, Named, ReadError, all_lines, lines};
use crate::{Cost, Error, Model, ModelBuilder, ModelError};

/// Options are labelled by their line numbers.
type Builder<'a> = ModelBuilder<&'a str, usize, &'a str>;

pub(super) fn read(text: &str) -> Result<Named, ReadError> {
    let mut lines = lines(text).filter(|line| !line.is_blank());
    super::check_encoding(text)?;
    let mut builder = Model::coloured_builder();
    let items = lines.next().ok_or(ReadError::whole("there are no items"))?;
    read_items(&mut builder, items)?;
    lines.try_for_each(|line| read_option(&mut builder, line)).map_err(|mut error| {
        // A title, or a list with commas, has often been taken for the items.
        if error.cause.ends_with("is not declared") {
            error.cause +=
                &format!(" on line {}, which lists the items between spaces", items.number);
            if items.text.trim_start().starts_with('#') {
                error.cause += " (a comment starts with `|`)";
            }
        }
        error
    })?;
    let named = Named::of_read(builder)?;
    if named.problem.costs().is_some() {
        check_comments(text, &named)?;
    }
    Ok(named)
}

/// Refuses a text that only happens to parse, since any words do as a line of items.
pub(super) fn check_is_meant(text: &str, named: &Named) -> Result<(), ReadError> {
    let (problem, Some(line)) = (named.problem(), lines(text).find(|line| !line.is_blank())) else {
        return Ok(());
    };
    let has_bounds = problem.items().any(|item| problem.bounds(item).is_some_and(|b| b != (1..=1)));
    if problem.option_count() == 0 && !has_bounds {
        let cause = "this is no matrix, and in Knuth's format it would be items with no options";
        return Err(line.error(line.text, cause));
    }
    // A `#` that opens a comment, or a `/` between two kinds of item, would make the answer zero.
    let mut names = super::bare_items(problem).map(|item| &named.items[item.index()]);
    match names.find(|name| !name.contains(char::is_alphanumeric)) {
        Some(name) => {
            let cause = "would be an item in no option: a comment starts with `|`, and secondary \
                items follow a `|`";
            Err(line.error(line.text, format_args!("{name:?} {cause}")))
        }
        None => Ok(()),
    }
}

fn read_items<'a>(builder: &mut Builder<'a>, line: Line<'a>) -> Result<(), ReadError> {
    let mut declarations = Declarations::default();
    for token in line.text.split_whitespace() {
        let fail = |cause| line.error(token, format_args!("{token:?} {cause}"));
        let Some((name, bounds)) = declarations.read(token).map_err(fail)? else { continue };
        if name.is_empty() || name.contains([':', '|']) {
            return Err(fail("is no item: a name is not empty, and holds no `:` or `|`"));
        }
        let declared = match bounds {
            Some(bounds) => builder.primary_between(name, bounds),
            None => builder.secondary(name),
        };
        declared.map_err(|error| line.error(token, error))?;
    }
    Ok(())
}

/// The sum of the words of an option's line that are costs, such as `|3`, if there are any.
fn read_cost(line: Line) -> Result<Option<Cost>, ReadError> {
    let Some(bar) = line.text.find('|') else { return Ok(None) };
    let start = line.text[..bar].trim_end_matches(|c: char| !c.is_whitespace()).len();
    let mut tokens = line.text[start..].split_whitespace().filter(|token| token.contains('|'));
    tokens.try_fold(None, |sum: Option<Cost>, token| {
        let fail =
            |cause: &dyn Display| line.error(token, format_args!("{token:?} is no cost: {cause}"));
        let number = token.strip_prefix('|').filter(|number| !number.is_empty());
        let number =
            number.ok_or_else(|| fail(&"write a space, `|` and a number, as in `a b |3`"))?;
        let cost: Cost = number.parse().map_err(|error| fail(&error))?;
        let sum = sum.map_or(Some(cost), |sum| sum.checked_add(cost));
        sum.map(Some).ok_or_else(|| fail(&Error::CostOverflow))
    })
}

/// Refuses a comment that may be meant as an option with its cost in front, such as `|3 a b`.
fn check_comments(text: &str, named: &Named) -> Result<(), ReadError> {
    let items: foldhash::HashSet<_> = named.items.iter().map(String::as_str).collect();
    for line in all_lines(text) {
        let Some(comment) = line.text.trim_start().strip_prefix('|') else { continue };
        let Some((first, rest)) = comment.trim_end().split_once(char::is_whitespace) else {
            continue;
        };
        let mut names = rest.split_whitespace().filter_map(|entry| entry.split(':').next());
        if first.parse::<Cost>().is_ok() && names.all(|name| items.contains(name)) {
            let cause = "a cost goes after an option's items, and a comment starts with `| `";
            return Err(line.error(line.text, cause));
        }
    }
    Ok(())
}

fn read_option<'a>(builder: &mut Builder<'a>, line: Line<'a>) -> Result<(), ReadError> {
    let cost = read_cost(line)?;
    let tokens = || line.text.split_whitespace().filter(|token| !token.starts_with('|'));
    let fail = |token, cause| Err(line.error(token, format_args!("{token:?} {cause}")));
    let added = if line.text.contains(':') {
        if let Some(token) = tokens().find(|token| token.ends_with(':')) {
            return fail(token, "has no colour after its `:`");
        }
        let entry = |token: &'a str| match token.split_once(':') {
            Some((name, colour)) => (name, Some(colour)),
            None => (token, None),
        };
        builder.coloured_option(line.number, tokens().map(entry))
    } else {
        builder.option(line.number, tokens())
    };
    let added = added.and_then(|option| cost.map_or(Ok(()), |cost| builder.cost(option, cost)));
    added.map_err(|error| {
        let token = match error {
            ModelError::BadItem { entry: Some(entry), .. } => tokens().nth(entry),
            _ => None,
        };
        line.error(token.unwrap_or(line.text), error)
    })
}
