//! The one table of rule names: those of the kinds of rule, and a few more that are no one kind's.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::rules::{Arrangement, Kind};

/// A name that an input may use for a rule.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Name {
    pub meaning: Meaning,
    /// It is an everyday word, which a title may use with no rule in mind.
    pub is_everyday: bool,
    /// It is so common that prose which has it is not taken to mention the rule.
    pub is_common: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Classic,
    Jigsaw,
    Latin,
    Windoku,
    Overlap(Arrangement),
    /// All of some rules for the whole board, or else clues of any of these kinds.
    Kinds(Vec<&'static Kind>),
    /// A rule that cannot be solved.
    Unsupported,
}

/// Names that stand for several kinds, or for one in looser words.
const FAMILIES: [(&str, &str); 7] = [
    ("diagonal x diag sudokux xsudoku", "diagonal-down diagonal-up"),
    ("strictkropki negativekropki", "all-white-dots all-black-dots"),
    ("kropki", "white-dot black-dot"),
    ("oddeven evenodd", "odd even"),
    ("indexing", "column-index row-index box-index"),
    ("dutchwhisper", "whisper"),
    ("consecutive", "white-dot"),
];
const UNSUPPORTED: &str = "antiqueen antidiagonal argyle girandola centerdot centredot toroidal \
    kenken str8ts futoshiki gattai asterisk miracle";
const EVERYDAY: &str = "classic standard normal regular vanilla plain diagonal x diag hyper window \
    nrc cage knight arrow xv odd even quad quadruple clone zipper entropic modular indexing latin \
    consecutive inequality inequalities ratio difference minimum maximum asterisk miracle fortress \
    whitedot blackdot oddcell evencell greaterthan allwhitedots allblackdots allxv";
const COMMON: &str = "sum contain between king offset alldifferent samevalue butterfly flower";

/// The names by their bare spellings.
static NAMES: LazyLock<HashMap<String, Name>> = LazyLock::new(|| {
    let mut names = HashMap::default();
    let mut add = |spelling: &str, meaning: &Meaning| {
        let spelling = Kind::bare(spelling);
        let is_in = |list: &str| list.split(' ').any(|word| word.trim_end_matches('s') == spelling);
        let (is_common, is_everyday) = (is_in(COMMON), is_in(COMMON) || is_in(EVERYDAY));
        names.entry(spelling).or_insert(Name { meaning: meaning.clone(), is_everyday, is_common });
    };
    let families = FAMILIES.map(|(spellings, kinds)| {
        let is_listed = |kind: &&Kind| kinds.split(' ').any(|name| name == kind.name);
        (spellings, Meaning::Kinds(Kind::all().filter(is_listed).collect()))
    });
    let others = [
        ("classic standard normal regular vanilla plain", Meaning::Classic),
        ("jigsaw irregular squiggly nonomino", Meaning::Jigsaw),
        ("latin latinsquare", Meaning::Latin),
        ("windoku hypersudoku hyper window nrc", Meaning::Windoku),
        (UNSUPPORTED, Meaning::Unsupported),
    ];
    let layouts = Arrangement::ALL.map(|layout| (layout.name(), Meaning::Overlap(layout)));
    for (spellings, meaning) in families.iter().chain(&others).chain(&layouts) {
        spellings.split(' ').for_each(|spelling| add(spelling, meaning));
    }
    for kind in Kind::all() {
        let keys = kind.fpuzzles.iter().copied().filter(|key| !key.contains(':'));
        kind.names().chain(keys).for_each(|name| add(name, &Meaning::Kinds(vec![kind])));
    }
    names
});

/// The name with this spelling, which is in lower case with no punctuation.
pub(super) fn find(spelling: &str) -> Option<&'static Name> {
    NAMES.get(spelling.trim_end_matches('s'))
}

/// Whether a word is a slip or two from the name of a rule.
pub(super) fn is_near_miss(word: &str) -> bool {
    /// The names that are worth a guess, by their first letters.
    static TERMS: LazyLock<[Vec<&str>; 256]> = LazyLock::new(|| {
        let mut terms = [const { Vec::new() }; 256];
        let rare = NAMES.iter().filter(|(known, name)| !name.is_everyday || *known == "diagonal");
        rare.for_each(|(known, _)| terms[usize::from(known.as_bytes()[0])].push(known.as_str()));
        terms
    });
    let terms = word.bytes().next().map_or(&[][..], |first| &TERMS[usize::from(first)]);
    terms.iter().any(|known| nearly_spells(word, known))
}

pub(super) fn nearly_spells(word: &str, known: &str) -> bool {
    let slips = if word.len() < 9 { 1 } else { 2 };
    let strays = || word.chars().filter(|&letter| !known.chars().any(|it| it == letter)).count();
    known.len() >= 5
        && known.len().abs_diff(word.len()) <= slips
        && known.bytes().next() == word.bytes().next()
        && strays() <= slips
        && strsim::damerau_levenshtein(known, word) <= slips
}

impl Name {
    /// Whether it means nothing until clues, regions or further grids are given.
    pub fn needs_cells(&self) -> bool {
        match &self.meaning {
            Meaning::Kinds(kinds) => kinds[0].is_clue(),
            meaning => matches!(meaning, Meaning::Jigsaw | Meaning::Overlap(_)),
        }
    }

    /// The kind of clue that it names, if it names just one.
    pub fn clue(&self) -> Option<&'static Kind> {
        match &self.meaning {
            Meaning::Kinds(kinds) if kinds.len() == 1 => Some(kinds[0]).filter(|it| it.is_clue()),
            _ => None,
        }
    }
}
