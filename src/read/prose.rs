//! The words of names and sentences, and lists to look them up in.

use std::ops::Range;

use smallvec::SmallVec;

/// Whether a word, or its singular, is in a constant list that spaces set apart.
macro_rules! is_in {
    ($list:expr, $word:expr) => {{
        static SET: std::sync::LazyLock<foldhash::HashSet<String>> =
            std::sync::LazyLock::new(|| crate::read::prose::with_plurals($list).collect());
        SET.contains::<str>($word)
    }};
}
pub(super) use is_in;

pub(super) fn with_plurals(list: &str) -> impl Iterator<Item = String> {
    list.split(' ').flat_map(|word| [word.to_owned(), word.to_owned() + "s"])
}

/// Words in lower case, end to end.
#[derive(Default)]
pub(super) struct Words {
    letters: String,
    starts: SmallVec<[usize; 12]>,
}

impl Words {
    /// A capital after a small letter starts a word, and so does a change to or from the scripts of
    /// East Asia.
    pub fn of(text: &str) -> Self {
        let mut words = Self { letters: String::with_capacity(text.len()), ..Self::default() };
        let (mut last, is_eastern) = (' ', |letter| letter >= '⺀');
        for next in text.chars().filter(|c| !matches!(c, '\'' | '’')) {
            if next.is_alphanumeric() {
                let is_hump = last.is_lowercase() && next.is_uppercase();
                if !last.is_alphanumeric() || is_hump || is_eastern(last) != is_eastern(next) {
                    words.starts.push(words.letters.len());
                }
                match next.is_ascii() {
                    true => words.letters.push(next.to_ascii_lowercase()),
                    false => words.letters.extend(next.to_lowercase()),
                }
            }
            last = next;
        }
        words
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Some of the words as one.
    pub fn run(&self, words: Range<usize>) -> &str {
        let start = |word| self.starts.get(word).copied().unwrap_or(self.letters.len());
        &self.letters[start(words.start)..start(words.end)]
    }

    /// A word, or nothing past the end.
    pub fn get(&self, at: usize) -> &str {
        self.run(at..at.saturating_add(1))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|at| self.get(at))
    }

    pub fn any(&self, test: impl FnMut(&str) -> bool) -> bool {
        self.iter().any(test)
    }

    pub fn joined(self) -> String {
        self.letters
    }
}
