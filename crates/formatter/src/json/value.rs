//! Strings and numbers.

use das_record::{Game, Span};
use das_rules::Pen;
use serde::Serialize;

/// Appends text that is JSON already.
#[inline(always)]
pub(super) fn put(out: &mut Vec<u8>, json: &str) {
    out.extend_from_slice(json.as_bytes());
}

pub(super) fn serialize(value: &impl Serialize, out: &mut Vec<u8>) {
    // Only a map with odd keys can fail to be written to memory.
    let _ = serde_json::to_writer(out, value);
}

#[inline(always)]
fn needs_escape(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}

/// A string of a game. A short one is read with the text after it, so that its length, which no
/// processor can predict, takes no branch.
#[inline(always)]
pub(super) fn spanned(game: &Game, span: Span, out: &mut Vec<u8>) {
    let (range, source) = (span.range(), game.source().as_bytes());
    if let Some(block) = source.get(range.start..).and_then(<[u8]>::first_chunk::<32>)
        && let Some(mask) = 32_usize.checked_sub(range.len()).map(|start| &WITHIN[start..][..32])
        && !block.iter().zip(mask).fold(false, |found, (&it, own)| found | own & needs_escape(it))
    {
        return Pen::<48>::append(out, |pen| {
            pen.put(b"\"");
            pen.first(range.len(), block);
            pen.put(b"\"");
        });
    }
    string(game.text(span), out);
}

/// From `32 - n` on, this says which of 32 bytes are among the first `n`.
static WITHIN: [bool; 64] = {
    let mut within = [false; 64];
    within.split_at_mut(32).0.copy_from_slice(&[true; 32]);
    within
};

#[inline]
pub(super) fn string(text: &str, out: &mut Vec<u8>) {
    // Without an early exit, the search is vectorised.
    if text.bytes().fold(false, |found, byte| found | needs_escape(byte)) {
        return serialize(&text, out);
    }
    out.push(b'"');
    put(out, text);
    out.push(b'"');
}
