//! A move as a short row of symbols, the same in every language, in which a slip is one edit.

use das_parser::{Flags, Kind, Token};
use das_record::Glyph;
use das_rules::{Coord, Notated, Role, San, Side, Written};

use crate::check::Case;

/// Stands for whatever is no part of a move.
const JUNK: u8 = b'?';
const CAPTURE: u8 = b'x';

/// Letters, files, ranks and the capture sign, without other punctuation. Rank 10 is one symbol.
#[derive(Clone, Copy, Default)]
pub(super) struct Symbols {
    /// One more than the longest move has, so that a longer word is near to none.
    row: [u8; 10],
    len: usize,
}

/// How a written move differs from a legal one, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slip {
    /// Only the origin is missing.
    Origin,
    /// One symbol is wrong, missing or extra, or two neighbours have changed places.
    One,
    /// Two whole moves have changed places.
    Swap,
    /// One symbol, and the capture sign besides.
    OneAndCapture,
}

impl Symbols {
    pub fn written(case: &Case<'_>, token: Token) -> Symbols {
        let mut symbols = Symbols::default();
        let letter = |glyph| {
            let role = case.reading.alphabet.role(glyph);
            (glyph != Glyph::NONE).then(|| role.map_or(JUNK, role_symbol))
        };
        match token.kind {
            Kind::Move(spelled) => {
                symbols.extend(letter(spelled.letter).filter(|&letter| letter != b'P'));
                symbols.place(spelled.from_file, spelled.from_rank);
                let is_short = spelled.to.rank == Written::ANY;
                let has_sign = !is_short || token.span.of(case.text).chars().count() > 2;
                symbols.extend((spelled.flags.has(Flags::CAPTURE) && has_sign).then_some(CAPTURE));
                symbols.place(spelled.to.file, spelled.to.rank);
                symbols.extend(letter(spelled.last));
            }
            Kind::Castle { side, partner, .. } => symbols.castling(side, partner),
            Kind::Unreadable => symbols.word(token.span.of(case.text), letter),
            _ => {}
        }
        symbols
    }

    fn word(&mut self, word: &str, letter: impl Fn(Glyph) -> Option<u8>) {
        let mut rest = word.trim_end_matches(['+', '#', '!', '?']);
        while let Some(first) = rest.chars().next().filter(|_| self.len < self.row.len()) {
            // Two digits are one symbol if they are rank 10, or may be a slip for it.
            let digits = match rest.as_bytes() {
                [b'1', b'0'..=b'9', ..] | [b'1'..=b'9', b'0', ..] => 2,
                _ => 0,
            };
            let pair = rest.get(..4).filter(|pair| Glyph::of(pair).is_some()).map_or(0, str::len);
            let Some((head, tail)) = rest.split_at_checked(first.len_utf8().max(digits).max(pair))
            else {
                break;
            };
            rest = tail;
            self.extend(match head.as_bytes() {
                b"-" | b"=" => None,
                b"O" | b"0" => Some(b'O'),
                b":" => Some(CAPTURE),
                b"10" => Some(b'1' + 9),
                &[symbol @ (b'1'..=b'9' | b'a'..=b'z')] => Some(symbol),
                _ => Glyph::of(head).and_then(&letter).or(Some(JUNK)),
            });
        }
    }

    fn of(san: San) -> Symbols {
        let mut symbols = Symbols::default();
        match san {
            San::Move(written) => {
                symbols.extend(written.role.map(role_symbol));
                symbols.place(written.from_file, written.from_rank);
                symbols.extend(written.capture.then_some(CAPTURE));
                symbols.place(written.to.file, written.to.rank);
                symbols.extend(written.promotion.or(written.pair).map(role_symbol));
            }
            San::Castle { side, partner } => symbols.castling(side, partner),
            San::Null => {}
        }
        symbols
    }

    fn castling(&mut self, side: Option<Side>, partner: Option<Role>) {
        match (side, partner) {
            (Some(Side::King), _) => self.extend(*b"OO"),
            (Some(Side::Queen), _) => self.extend(*b"OOO"),
            (None, _) => self.extend([b'K', partner.map_or(JUNK, role_symbol)]),
        }
    }

    fn place(&mut self, file: u8, rank: u8) {
        self.extend((file != Written::ANY).then(|| Coord::file_letter(file) as u8));
        self.extend((rank != Written::ANY).then(|| b'1' + rank));
    }

    fn extend(&mut self, symbols: impl IntoIterator<Item = u8>) {
        for (slot, symbol) in self.row.iter_mut().skip(self.len).zip(symbols) {
            *slot = symbol;
            self.len += 1;
        }
    }

    fn as_slice(&self) -> &[u8] {
        self.row.get(..self.len).unwrap_or_default()
    }

    fn without_capture(&self) -> Symbols {
        let mut symbols = Symbols::default();
        symbols.extend(self.as_slice().iter().copied().filter(|&symbol| symbol != CAPTURE));
        symbols
    }

    /// A quick test that nearly all moves fail: one slip leaves two of letter, file and rank.
    pub fn may_be_near(&self, role: Role, to: Coord) -> bool {
        let has = |symbol| u8::from(self.as_slice().contains(&symbol));
        let letter = if role == Role::Pawn { 1 } else { has(role_symbol(role)) };
        letter + has(Coord::file_letter(to.file) as u8) + has(b'1' + to.rank) >= 2
    }

    /// The slip by which a legal move could have been written so. `said` shows the writer's style.
    pub fn slip_from(&self, legal: &Notated, said: Option<San>) -> Option<Slip> {
        let standard = legal.san();
        if let (San::Move(written), Some(said)) = (standard, said) {
            let (from_file, from_rank) = (Written::ANY, Written::ANY);
            // A missing origin is one slip even where it takes two symbols.
            if said == San::Move(Written { from_file, from_rank, ..written }) {
                return Some(Slip::Origin);
            }
        }
        let in_style = match (standard, said, legal.castled) {
            (_, _, Some(castled)) if castled.by_partner => {
                Some(San::Castle { side: Some(castled.side), partner: None })
            }
            (_, _, Some(castled)) => {
                Some(San::Castle { side: None, partner: Some(castled.partner) })
            }
            (San::Move(written), Some(San::Move(said)), _) if said.from().is_some() => {
                let role = written.role.filter(|_| said.role.is_some());
                let (from_file, from_rank) = (legal.from.file, legal.from.rank);
                let capture = written.capture && (said.capture || said.role.is_some());
                Some(San::Move(Written { role, from_file, from_rank, capture, ..written }))
            }
            _ => None,
        };
        let slip = |meant: Symbols| {
            if is_one_edit(self.as_slice(), meant.as_slice()) {
                return Some(Slip::One);
            }
            let [written, meant] = [self, &meant].map(Symbols::without_capture);
            is_one_edit(written.as_slice(), meant.as_slice()).then_some(Slip::OneAndCapture)
        };
        [standard].into_iter().chain(in_style).map(Symbols::of).filter_map(slip).min()
    }
}

fn role_symbol(role: Role) -> u8 {
    (if role == Role::InvertedMagister { Role::Magister } else { role }).letter() as u8
}

/// Whether two rows differ by at most one symbol, or by the order of two neighbours.
pub(super) fn is_one_edit(mut a: &[u8], mut b: &[u8]) -> bool {
    while let ([x, rest_a @ ..], [y, rest_b @ ..]) = (a, b)
        && x == y
    {
        (a, b) = (rest_a, rest_b);
    }
    while let ([rest_a @ .., x], [rest_b @ .., y]) = (a, b)
        && x == y
    {
        (a, b) = (rest_a, rest_b);
    }
    match (a, b) {
        ([w, x], [y, z]) => (w, x) == (z, y),
        _ => a.len().max(b.len()) <= 1,
    }
}
