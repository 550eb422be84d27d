//! The bounds that keep time and memory in proportion, whatever the input.

/// The most bytes of decoded text in one record.
pub const RECORD_BYTES: usize = 16 << 20;
/// The most tokens in one record: moves, numbers, symbols, comments, parentheses and lines of prose.
pub const TOKENS: usize = 500_000;
/// The most unreadable words in one record. Each is slow, since every spelling is tried on it.
pub const UNREADABLE_WORDS: usize = 10_000;
/// How deep variations may nest.
pub const VARIATION_DEPTH: usize = 250;
/// The most tags in one record.
pub const TAGS: usize = 1_000;
