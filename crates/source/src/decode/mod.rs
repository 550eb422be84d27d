//! Bytes to text.
//!
//! Text is UTF-8 until a byte says otherwise. Then the record around that byte is judged as one
//! stretch. Every decision looks at a fixed distance behind and ahead, so none depends on buffers.

mod cost;
mod guess;
mod legacy;
mod stretch;
mod utf16;
mod utf8;
mod window;

use crate::not_text::{self, NotText};
use crate::text::{Basis, floor_boundary};
use crate::{Encoding, Text};
pub(crate) use window::Window;

/// How far a stretch reaches before its first invalid byte. So much valid text is held back.
const BEHIND: usize = 4 << 10;
/// How far it reaches after that byte.
const AHEAD: usize = 16 << 10;
const LONGEST_CHARACTER: usize = 4;
/// Keeps the bytes in the cache between validating and copying them.
const LONGEST_STEP: usize = 128 << 10;

pub(crate) struct Decoder {
    given: Option<Encoding>,
    last_guess: Option<Encoding>,
    /// The byte order while inside UTF-16 text.
    utf16: Option<(Encoding, Basis)>,
}

impl Decoder {
    pub fn new(given: Option<Encoding>) -> Self {
        Self { given, last_guess: None, utf16: None }
    }

    /// Judges the start of a file or member.
    pub fn start(&mut self, window: &mut Window) -> Result<(), NotText> {
        let head = window.peek_exactly(not_text::HEAD_LEN);
        if let Some(format) = not_text::by_signature(head) {
            return Err(format);
        }
        let given = self.given.filter(|given| given.is_utf16() && !utf16::is_eight_bit(head, true));
        let marked = utf16::bom(head);
        let short = head.len() < not_text::HEAD_LEN;
        let head = utf16::before_joined(head);
        self.utf16 = match marked.or(given) {
            Some(order) => Some((order, Basis::Certain)),
            None => utf16::guess(head).map(|order| (order, self.guessed(order))),
        };
        // Damaged data unpacks to noise, and then the damage is what to report.
        if self.utf16.is_none() && not_text::is_binary(head) && !(short && window.is_broken_off()) {
            return Err(NotText::Binary);
        }
        Ok(())
    }

    /// Decodes some more, about `want` bytes at most. False at the member's end.
    pub fn step(&mut self, window: &mut Window, text: &mut Text, want: usize) -> bool {
        if window.peek(1).is_empty() {
            return false;
        }
        let want = want.clamp(LONGEST_CHARACTER, LONGEST_STEP);
        match self.utf16 {
            Some((order, basis)) => self.utf16 = utf16::decode(window, order, basis, text, want),
            None => self.step_utf8(window, text, want),
        }
        true
    }

    fn step_utf8(&mut self, window: &mut Window, text: &mut Text, want: usize) {
        let need = BEHIND + 2 * LONGEST_CHARACTER;
        let bytes = window.peek(need);
        let at_end = bytes.len() < need;
        let (valid, faulty) = utf8::valid_start(&bytes[..bytes.len().min(want + need)], at_end);
        let escape = self.given.filter(|it| it.has_escapes()).and_then(|_| valid.find('\u{1b}'));
        let (valid, faulty) = escape.map_or((valid, faulty), |at| (&valid[..at], true));
        let settled = match valid.len() {
            all if at_end && !faulty => all.min(want),
            len => len.saturating_sub(BEHIND).min(want),
        };
        let settled = floor_boundary(valid, settled);
        let invalid = valid.len();
        text.push_utf8(&valid[..settled]);
        window.consume(settled);
        if settled == 0 {
            self.step_invalid(window, text, invalid);
        }
    }

    /// Decodes through the stretch around the byte at `invalid`, at most [`BEHIND`] from here.
    fn step_invalid(&mut self, window: &mut Window, text: &mut Text, invalid: usize) {
        let at_end = window.peek(invalid + AHEAD).len() < invalid + AHEAD;
        let broken_off = at_end && window.is_broken_off();
        let bytes = window.peek_exactly(invalid + AHEAD);
        let end = if let Some(order) = utf16::joined(&bytes[invalid..]) {
            self.utf16 = Some((order, Basis::Certain));
            utf8::decode(&bytes[..invalid], text);
            invalid
        } else if broken_off && utf8::is_cut_character(&bytes[invalid..]) {
            utf8::decode(bytes, text);
            bytes.len()
        } else {
            let stretch = stretch::around(bytes, invalid, at_end);
            utf8::decode(&bytes[..stretch.start], text);
            self.decode_stretch(&bytes[stretch.clone()], text);
            stretch.end
        };
        window.consume(end);
    }

    fn decode_stretch(&mut self, stretch: &[u8], text: &mut Text) {
        let given = self.given.filter(|given| !given.is_utf16());
        if given == Some(Encoding::Utf8) {
            return utf8::decode(stretch, text);
        }
        let mostly_utf8 = utf8::is_likely(stretch);
        let (bom, stretch) =
            stretch.split_at(if stretch.starts_with(utf8::BOM) { utf8::BOM.len() } else { 0 });
        utf8::decode(bom, text);
        // ChessBase saves a record's names as UTF-8, and its comments as they were typed.
        let has_wide_characters =
            given.and_then(Encoding::web).is_some_and(|it| !it.is_single_byte());
        let is_utf8 = |field: &[u8]| {
            let is_valid = mostly_utf8 && str::from_utf8(field).is_ok();
            !field.is_ascii() && (is_valid || !has_wide_characters && utf8::is_likely(field))
        };
        let fields = stretch::lines(stretch).flat_map(|line| {
            let may_mix = !has_wide_characters && utf8::is_partly(line);
            line.split_inclusive(move |byte| may_mix && b"{}\"".contains(byte))
        });
        let fields = Vec::from_iter(fields.map(|field| (field, is_utf8(field))));
        let others = fields.iter().filter(|(it, utf8)| !utf8 && !it.is_ascii()).map(|&(it, _)| it);
        let (encoding, mut next_basis) = match given {
            Some(given) => (given, Basis::Certain),
            None => {
                let high = Vec::from_iter(
                    others.clone().flatten().copied().filter(|it| !it.is_ascii()).take(3),
                );
                if high.is_empty() || mostly_utf8 && utf8::may_be_remains(&high) {
                    return utf8::decode(stretch, text);
                }
                let guess = guess::encoding(others, self.last_guess);
                let basis = self.guessed(guess.encoding);
                // One stray byte in UTF-8 may also be damage.
                let is_doubtful =
                    guess.is_doubtful && basis == Basis::NewGuess || mostly_utf8 && high.len() == 1;
                (guess.encoding, if is_doubtful { Basis::Doubt } else { basis })
            }
        };
        // A guess starts at the first character that needed it.
        let mut basis = Basis::Certain;
        for (field, is_utf8) in fields {
            if is_utf8 {
                utf8::decode(field, text);
                continue;
            }
            let plain = if encoding.has_escapes() {
                0
            } else {
                encoding_rs::Encoding::ascii_valid_up_to(field)
            };
            let (ascii, rest) = field.split_at(plain);
            legacy::decode(ascii, encoding, basis, text);
            legacy::decode(rest, encoding, next_basis, text);
            if given.is_none() && !rest.is_empty() {
                (basis, next_basis) = (Basis::Guess, Basis::Guess);
            }
        }
    }

    fn guessed(&mut self, encoding: Encoding) -> Basis {
        let repeated = self.last_guess.replace(encoding) == Some(encoding);
        if repeated { Basis::Guess } else { Basis::NewGuess }
    }
}
