//! Sets of characters. One pass over a line tells which of the forms need look at it.

/// A set of ASCII characters, in which DEL stands for all the others.
#[derive(Clone, Copy, Default)]
pub(super) struct Bytes(u128);

static SINGLES: [u128; 256] = {
    let (mut singles, mut byte) = ([1 << 127; 256], 0);
    while byte < 127 {
        singles[byte] = 1 << byte;
        byte += 1;
    }
    singles
};

impl Bytes {
    /// With the stand-in for letters outside ASCII.
    pub const LETTERS: Self =
        Self::range(b'A', b'Z').and(Self::range(b'a', b'z')).and(Self::of("\x01é"));

    #[inline]
    pub const fn of(text: &str) -> Self {
        let (mut set, mut rest) = (0, text.as_bytes());
        while let [byte, after @ ..] = rest {
            (set, rest) = (set | SINGLES[*byte as usize], after);
        }
        Self(set)
    }

    pub const fn range(first: u8, last: u8) -> Self {
        Self((2 << last) - (1 << first))
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Whether it has each byte.
    pub const fn table(self) -> [bool; 256] {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 256 {
            table[byte] = self.meets(Self(SINGLES[byte]));
            byte += 1;
        }
        table
    }

    /// Whether it has any of these characters.
    #[inline]
    pub const fn has_any(self, characters: &str) -> bool {
        self.meets(Self::of(characters))
    }
}
