//! Links that carry a puzzle: f-puzzles, SudokuPad, SudokuWiki, SudokuExchange and any other
//! that has the cells in its address.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use url::Url;

use super::fpuzzles::{self, LINK_START};
use super::{Parser, games, iss};
use crate::read::found::{Found, is_map};
use crate::read::prose::{Words, is_in};
use crate::read::remark::{self, Voice};
use crate::read::{Options, rule, text};

/// The sites whose links are known with no `https://` before them.
const SITES: [&str; 5] = [
    "f-puzzles.com",
    "sudokupad.",
    "crackingthecryptic.com",
    "sudokuwiki.org",
    "sudokuexchange.com",
];
/// The sites that only forward to another.
const SHORTENERS: &str = "tinyurl.com bit.ly t.co goo.gl is.gd git.io youtu.be";

pub(in crate::read) const SHORT: &str = "this link holds no puzzle: a short link only points to \
    one, so open it and copy the full link or the puzzle";

/// Where the links of a line lie. Interactive Sudoku Solver's text, which is the data of its links,
/// counts as one up to the end of its field.
pub(in crate::read) fn find(line: &str) -> Vec<Range<usize>> {
    let (mut links, mut start) = (Vec::<Range<usize>>::new(), 0);
    let mut marks = memchr::memchr2_iter(b'/', b'~', line.as_bytes());
    // Slashes that only follow digits part ratings, rows or cages.
    if marks
        .all(|at| line.as_bytes()[at] == b'/' && line[..at].ends_with(|c: char| c.is_ascii_digit()))
    {
        return links;
    }
    for word in line.split([' ', '\t', ',', ';', '"', '\'', '<', '>', '(', ')', '[', ']', '|', '`'])
    {
        let is_address = word.contains('/') && word.contains(char::is_alphabetic);
        let scheme = || word.find("https://").or_else(|| word.find("http://"));
        let site = || SITES.iter().any(|site| word.contains(site)).then_some(0);
        let is_free = links.last().is_none_or(|last| last.end <= start);
        if is_free && word.contains('~') && iss::is_line(word) {
            let length = line[start..].find(['\t', ',', ';', '"']);
            links.push(start..length.map_or(line.len(), |length| start + length));
        } else if is_free
            && is_address
            && let Some(at) = scheme().or_else(site)
        {
            links.push(start + at..start + word.len());
        }
        start += word.len() + 1;
    }
    links
}

/// Reads a link, or gives nothing if it is only the address of some page.
pub(in crate::read) fn read(link: &str, options: &Options) -> Option<Found> {
    if iss::is_line(link) {
        return Some(iss::read(link, options));
    }
    let url = Url::parse(link).or_else(|_| Url::parse(&format!("https://{link}"))).ok()?;
    let (host, path) = (url.host_str()?, percent_decode_str(url.path()).decode_utf8_lossy());
    let fragment = url::form_urlencoded::parse(url.fragment().unwrap_or_default().as_bytes());
    let mut parameters: Vec<_> = url.query_pairs().chain(fragment).collect();
    let mut options = options.clone();
    // Beside compressed data, the other parameters only say how to show it.
    let places = parameters.iter().map(|(_, value)| &**value).chain([&*path]);
    if let Some((before, data)) =
        places.into_iter().find_map(|it| Some(it.split_at(it.find(LINK_START)?)))
    {
        return Some(match before.trim_start_matches('/').rsplit('/').next() {
            Some("" | "fpuzzles" | "fpuz") | None => fpuzzles::unpack(data, &options),
            _ => Found::error("of SudokuPad's links, only those that start with fpuzzles are read"),
        });
    }
    if let Some((_, text)) = parameters.iter().find(|(name, it)| name == "q" && iss::is_line(it)) {
        return Some(iss::read(text, &options));
    }
    let mut take = |name: &str| {
        let index = parameters.iter().position(|(known, _)| known == name)?;
        Some(parameters.remove(index).1.into_owned())
    };
    let cells = if host.ends_with("sudokuwiki.org") {
        let board = take("bd")?;
        rule::add(&mut options, &wiki_variant(&path));
        Some(board)
    } else if host.ends_with("sudokuexchange.com") {
        take("s").map(|cells| expand(cells.trim_end_matches('.')).unwrap_or(cells))
    } else {
        remark::hear(&mut options, Voice::Aside, &path);
        let named =
            parameters.iter().flat_map(|(name, value)| [("", &**name), (&**name, &**value)]);
        let mut boards = Vec::from_iter(named.chain(path.split('/').map(|part| ("", part))));
        boards.retain(|(_, part)| is_cells(part) && !is_map(part.as_bytes()));
        // The puzzle may come with its solution, or with a player's progress.
        let is_other = |(name, part): &(&str, &str)| rule::is_harmless(name) || text::is_full(part);
        if !boards.iter().all(is_other) {
            boards.retain(|board| !is_other(board));
        }
        if boards.windows(2).any(|pair| pair[0].1 != pair[1].1) {
            return Some(Found::error("this link holds several boards: give each on its own"));
        }
        boards.first().map(|(_, part)| String::from(*part))
    };
    let Some(cells) = cells else {
        let has_address = path.len() > 1 || !parameters.is_empty();
        let is_short = is_in!(SHORTENERS, host) || SITES[..3].iter().any(|it| host.contains(it));
        return (has_address && is_short).then(|| Found::error(SHORT));
    };
    for (name, value) in parameters.iter().filter(|(_, value)| *value != cells) {
        // A rule's name alone, as in `&diagonal`, turns it on.
        let value = if value.is_empty() && rule::is_rule(name) { "true" } else { value.as_ref() };
        rule::apply(&mut options, name, &value.into());
    }
    // A full stop may end the sentence that the link is in.
    let cells =
        cells.strip_suffix('.').filter(|it| matches!(it.len(), 81 | 162 | 165)).unwrap_or(&cells);
    let found =
        games::packed(cells, &options).or_else(|| Parser::read_inner(cells, &options).pop());
    Some(found.unwrap_or_else(|| Found::error("the link is cut off or damaged")))
}

/// Whether a part of an address is long enough to be a board, and is no hash or name of a page.
fn is_cells(part: &str) -> bool {
    let is_plain = part.bytes().all(|byte| byte.is_ascii_digit() || b"._-".contains(&byte));
    text::holds_puzzle(part) && (is_plain || part.len() > 72 && !part.contains('-'))
}

/// The rule that a page of SudokuWiki is for, from a path such as `/SudokuX.aspx`.
fn wiki_variant(path: &str) -> String {
    let page = Words::of(path.split('.').next().unwrap_or_default()).joined();
    let others = ["sudoku", "solver", "player", "mobile", "printable", "print"];
    others.iter().fold(page, |page, other| page.replace(other, ""))
}

/// Expands SudokuExchange's short form. A character's place in 0-9, A-Z, a-z has a digit as its
/// units, and as its tens the number of blanks that follow.
fn expand(short: &str) -> Option<String> {
    let run = |symbol: char| {
        let code = symbol.to_digit(36)? + if symbol.is_ascii_lowercase() { 26 } else { 0 };
        Some(format!("{}{}", code % 10, "0".repeat(code as usize / 10)))
    };
    short.chars().map(run).collect()
}
