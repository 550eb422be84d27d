//! A memo in front of the grammar. Real games spell the same few thousand words over and over.
//!
//! A word runs up to white space, or through a run of dots, so that `12.` parts from its move.

use das_record::Span;

use crate::{Kind, Token, comment::plain_comment, scan, symbols::LOST_FIGURINES};

const ENTRIES: usize = 1 << 15;

/// For each length, the bytes beyond a word. They are set in its key, since no text has such a
/// byte; a word of eight bytes or more has none, and is never stored.
static BEYOND: [u64; 64] = {
    let (mut table, mut len) = ([0; 64], 0);
    while len < 8 {
        table[len] = u64::MAX << (8 * len);
        len += 1;
    }
    table
};

#[inline(always)]
fn key(eight: &[u8; 8], len: usize) -> u64 {
    u64::from_le_bytes(*eight) | BEYOND[len % 64]
}

/// A word is in its slot or in the one beside it.
#[inline(always)]
fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - ENTRIES.ilog2())) as usize
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    kind: Kind,
}

/// What the grammar made of recent words.
pub(crate) struct Memo {
    /// Empty until it pays to fill, so that a short file is not slowed.
    entries: Vec<Entry>,
    /// How many more words are let pass before then.
    patience: usize,
}

impl Memo {
    pub(crate) fn new() -> Memo {
        Memo { entries: Vec::new(), patience: 200 }
    }

    /// Takes known words and plain comments from `at` on, and returns where it stopped.
    pub(crate) fn recall(&self, bytes: &[u8], at: usize, tokens: &mut Vec<Token>) -> usize {
        self.entries.first_chunk().map_or(at, |entries| recall(entries, bytes, at, tokens))
    }

    /// The length and the kind of a known move that has `!` or `?` glued to it.
    pub(crate) fn annotated_move(&self, bytes: &[u8]) -> Option<(usize, Kind)> {
        let eight = scan::chunk::<8>(bytes, 0)?;
        let len = eight.iter().position(|byte| matches!(byte, b'!' | b'?'))?;
        let &kind = look_up(self.entries.first_chunk()?, eight, len)?;
        matches!(kind, Kind::Move(_) | Kind::Castle { .. }).then_some((len, kind))
    }

    /// Remembers a token that is a whole word, and means the same wherever it stands.
    pub(crate) fn learn(&mut self, bytes: &[u8], at: usize, len: usize, kind: Kind) {
        let Some((word, [next, ..])) =
            scan::chunk::<8>(bytes, at).and_then(|eight| eight.split_at_checked(len))
        else {
            return;
        };
        let is_context_free = match kind {
            Kind::Move(_) | Kind::Castle { .. } | Kind::Null | Kind::Nag(_) => {
                // Whether `N` marks a novelty, and `?` a bad move, depends on its neighbours.
                let is_doubtful = |word: &str| word == "N" || word.starts_with(LOST_FIGURINES);
                matches!(next, b' ' | b'\n' | b'\r')
                    && !word.contains(&b'.')
                    && !str::from_utf8(word).is_ok_and(is_doubtful)
            }
            // `1.` may start another record, and `0.` or a bare number a result.
            Kind::Number { value, black } => {
                (value > 1 || black) && word.is_ascii() && word.ends_with(b".")
            }
            _ => false,
        };
        if self.patience > 0 {
            self.patience -= 1;
        } else if let Some(eight) = scan::chunk(bytes, at).filter(|_| is_context_free) {
            // The key of an empty word stands for none.
            self.entries.resize(ENTRIES, Entry { key: u64::MAX, kind: Kind::Unreadable });
            let key = key(eight, len);
            // Common words come early, so the first keeps the slot that is looked at first.
            let is_taken = ![u64::MAX, key].contains(&self.entries[slot(key)].key);
            self.entries[slot(key) ^ usize::from(is_taken)] = Entry { key, kind };
        }
    }
}

#[inline(always)]
fn look_up<'a>(entries: &'a [Entry; ENTRIES], eight: &[u8; 8], len: usize) -> Option<&'a Kind> {
    let key = key(eight, len);
    let mut entry = &entries[slot(key)];
    if entry.key != key {
        entry = Some(&entries[slot(key) ^ 1]).filter(|beside| beside.key == key)?;
    }
    Some(&entry.kind)
}

#[inline(never)]
fn recall(
    entries: &[Entry; ENTRIES],
    bytes: &[u8],
    mut at: usize,
    tokens: &mut Vec<Token>,
) -> usize {
    loop {
        let Some(block) = scan::chunk(bytes, at) else {
            return recall_last_words(entries, bytes, at, tokens);
        };
        at = match recall_block(entries, block, at, tokens) {
            Ok(next) => next,
            Err(stuck) => {
                let is_comment = bytes.get(stuck) == Some(&b'{');
                let Some(comment) = is_comment.then(|| plain_comment(bytes, stuck)).flatten()
                else {
                    return stuck;
                };
                tokens.push(comment);
                recall_commented_moves(entries, bytes, comment.span.end as usize + 1, tokens)
            }
        };
    }
}

/// Takes known words from the last bytes of a text. Dots fill the block, since they end no word.
#[inline(never)]
fn recall_last_words(
    entries: &[Entry; ENTRIES],
    bytes: &[u8],
    at: usize,
    tokens: &mut Vec<Token>,
) -> usize {
    let mut block = [b'.'; 72];
    block.iter_mut().zip(bytes.iter().skip(at)).for_each(|(own, byte)| *own = *byte);
    recall_block(entries, &block, at, tokens).unwrap_or_else(|stuck| stuck)
}

/// Takes ` 12. Nf3 {comment}` again and again, as games with clocks have it, and returns where
/// that ends.
#[inline(never)]
fn recall_commented_moves(
    entries: &[Entry; ENTRIES],
    bytes: &[u8],
    mut at: usize,
    tokens: &mut Vec<Token>,
) -> usize {
    while let Some(block) = scan::chunk(bytes, at)
        && let Some(end) = recall_commented_move(entries, block, at, tokens)
    {
        at = end;
    }
    at
}

#[inline(always)]
fn recall_commented_move(
    entries: &[Entry; ENTRIES],
    block: &[u8; 72],
    at: usize,
    tokens: &mut Vec<Token>,
) -> Option<usize> {
    let gaps = scan::spaces(scan::chunk(block, 0)?);
    // Without two gaps in a row no word is empty, which would match an empty slot.
    if gaps & 1 == 0 || gaps & gaps >> 1 != 0 {
        return None;
    }
    let later = gaps - 1;
    let (first, second) = (
        later.trailing_zeros() as usize,
        (later & later.wrapping_sub(1)).trailing_zeros() as usize,
    );
    if second >= 16 || block[second + 1] != b'{' {
        return None;
    }
    let inside = second + 2;
    let stops = scan::these_or_controls(scan::chunk(block, inside)?, b'}', b'{');
    let close = inside + stops.trailing_zeros() as usize;
    if stops == 0 || block[close] != b'}' {
        return None;
    }
    let token = |start, end, kind| Token { span: Span::new(at + start, at + end), kind };
    let word = |start: usize, end: usize| {
        look_up(entries, scan::chunk(block, start % 32)?, end.wrapping_sub(start))
    };
    let (number, played) = (word(1, first)?, word(first + 1, second)?);
    tokens.extend([
        token(1, first, *number),
        token(first + 1, second, *played),
        token(inside, close, Kind::Comment),
    ]);
    Some(at + close + 1)
}

/// Takes the words that end within 64 bytes, and returns the offset to go on from, or that of a
/// word that is not known.
#[inline(always)]
fn recall_block(
    entries: &[Entry; ENTRIES],
    block: &[u8; 72],
    at: usize,
    tokens: &mut Vec<Token>,
) -> Result<usize, usize> {
    let (spaces, dots) = scan::spaces_and_dots(block);
    let (after_word, after_dots) = (!spaces << 1, dots << 1 & !dots);
    let mut starts = !spaces & (!after_word | after_dots);
    let mut ends = after_word & (spaces | after_dots);
    let mut end = 0;
    while ends != 0 {
        let start = starts.trailing_zeros() as usize % 64;
        let Some(eight) = scan::chunk(block, start) else { break };
        end = ends.trailing_zeros() as usize;
        let &kind = look_up(entries, eight, end.wrapping_sub(start)).ok_or(at + start)?;
        tokens.push(Token { span: Span::new(at + start, at + end), kind });
        (starts, ends) = (starts & starts.wrapping_sub(1), ends & (ends - 1));
    }
    if end == 0 { Err(at) } else { Ok(at + end) }
}
