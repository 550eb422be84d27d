//! Moves, annotations and the closing result.

use das_record::{Diagnostic, Game, Item, ItemKind, Key, Language, MOVE_GLYPHS};
use das_rules::{Color, Letters, Move, Notated, Role};

use super::{Notation, Style, as_comment, descriptive, lines::Lines};
use crate::digits;

struct Writer<'a> {
    game: &'a Game,
    style: &'a Style,
    letters: Letters,
    /// The moves that are still to come, in descriptive notation.
    described: std::vec::IntoIter<String>,
    lines: Lines<'a>,
    /// The number of the next move, as twice the move number and one more for Black.
    half_moves: u32,
    /// Whether Black's next move needs its number, having been parted from White's.
    is_interrupted: bool,
}

pub(super) fn write(
    game: &Game,
    style: &Style,
    language: Language,
    out: &mut Vec<u8>,
) -> Result<(), Box<Diagnostic>> {
    let mut letters = *language.letters();
    if style.notation == Notation::Figurine {
        letters[Role::Knight as usize..=Role::King as usize]
            .copy_from_slice(&["♘", "♗", "♖", "♕", "♔"]);
    }
    let half_moves = game
        .start
        .as_ref()
        .map_or(2, |start| start.fullmoves() * 2 + u32::from(start.turn() == Color::Black));
    let lines = Lines::new(out, if style.is_one_line { 0 } else { style.width });
    let described = match style.notation {
        Notation::Descriptive => {
            descriptive::moves(game, !style.omitted.variations, style.castling)
        }
        _ => Vec::new(),
    };
    let described = described.into_iter();
    let mut writer =
        Writer { game, style, letters, described, lines, half_moves, is_interrupted: true };
    writer.items()?;
    writer.ending()
}

impl Writer<'_> {
    fn items(&mut self) -> Result<(), Box<Diagnostic>> {
        let mut cursor = if self.style.has_fens { self.game.cursor() } else { None };
        let (mut enclosing, mut hidden, mut fen) = (Vec::new(), 0_usize, String::new());
        let mut owes_fen = false;
        let mut is_glued = false;
        let are_moves_bare = !self.style.has_fens && !self.style.has_suffixes;
        for (index, item) in self.game.items.iter().enumerate() {
            if let (ItemKind::Move(notated), true, 0) = (&item.kind, are_moves_bare, hidden) {
                self.one_move(notated, None);
                continue;
            }
            let is_fen = !fen.is_empty() && item.kind == ItemKind::Comment && self.says(item, &fen);
            // Some readers take a NAG only directly after its move.
            if owes_fen && !is_fen && !matches!(item.kind, ItemKind::Nag(_)) {
                self.fen(&fen);
                owes_fen = false;
            }
            if let Some(cursor) = &mut cursor {
                cursor.next();
            }
            match &item.kind {
                ItemKind::Open if self.style.omitted.variations => hidden += 1,
                ItemKind::Close if hidden > 0 => hidden -= 1,
                _ if hidden > 0 => {}
                ItemKind::Move(notated) => {
                    let suffix = self.suffix_after(index);
                    is_glued = suffix.is_some();
                    self.one_move(notated, suffix);
                }
                ItemKind::Nag(_) if is_glued => is_glued = false,
                ItemKind::Open => {
                    enclosing.push(self.half_moves);
                    (self.half_moves, self.is_interrupted) =
                        (self.half_moves.saturating_sub(1), true);
                    self.lines.open();
                }
                ItemKind::Close => {
                    (self.half_moves, self.is_interrupted) =
                        (enclosing.pop().unwrap_or(self.half_moves), true);
                    self.lines.close();
                }
                ItemKind::Nag(_) if self.style.omitted.nags => {}
                ItemKind::Nag(nag) => {
                    self.lines.begin();
                    self.lines.out.push(b'$');
                    digits::write((*nag).into(), self.lines.out);
                    self.lines.end();
                }
                ItemKind::Result(_) if self.style.omitted.results => {}
                ItemKind::Result(outcome) => self.lines.word(outcome.text()),
                ItemKind::Comment if is_fen => {}
                _ => self.note(item, false)?,
            }
            if let (Some(cursor), ItemKind::Move(_), 0) = (&cursor, item.kind, hidden) {
                (fen, owes_fen) = (cursor.position().fen(), true);
            }
        }
        if owes_fen {
            self.fen(&fen);
        }
        Ok(())
    }

    /// A FEN is of use only in one piece.
    fn fen(&mut self, fen: &str) {
        self.lines.word(&format!("{{{fen}}}"));
        self.is_interrupted = true;
    }

    fn says(&self, comment: &Item, words: &str) -> bool {
        self.game.text(comment.span).split_whitespace().eq(words.split(' '))
    }

    /// The NAG after the item with this index, if it is to be glued to it.
    #[inline(always)]
    fn suffix_after(&self, index: usize) -> Option<&'static str> {
        let is_wanted = self.style.has_suffixes && !self.style.omitted.nags;
        match is_wanted.then(|| self.game.items.get(index + 1))??.kind {
            ItemKind::Nag(nag @ 1..) => MOVE_GLYPHS.get(usize::from(nag) - 1).copied(),
            _ => None,
        }
    }

    #[inline(always)]
    fn one_move(&mut self, notated: &Notated, suffix: Option<&str>) {
        self.lines.begin();
        let is_white = self.half_moves & 1 == 0;
        if (is_white | self.is_interrupted)
            && (!self.style.omitted.numbers || self.opens_with(notated))
        {
            digits::write(self.half_moves / 2, self.lines.out);
            if is_white {
                self.lines.out.push(b'.')
            } else {
                self.lines.out.extend_from_slice(b"...")
            }
            self.lines.begin_tight();
        }
        match self.style.notation {
            Notation::Uci => notated.write_uci(self.lines.out),
            Notation::Descriptive | Notation::Iccf => self.not_algebraic(notated),
            notation => notated.write(
                &self.letters,
                notation == Notation::Lan,
                self.style.castling,
                self.lines.out,
            ),
        }
        if self.style.has_colons {
            self.use_colon();
        }
        if let Some(suffix) = suffix {
            self.lines.out.extend_from_slice(suffix.as_bytes());
        }
        self.lines.end();
        (self.half_moves, self.is_interrupted) = (self.half_moves + 1, false);
    }

    /// Respells the capture mark of the move just written.
    #[cold]
    fn use_colon(&mut self) {
        let mut word = self
            .lines
            .out
            .iter_mut()
            .rev()
            .take_while(|byte| byte.is_ascii_graphic() && **byte != b'.' || !byte.is_ascii());
        if let Some(mark) = word.find(|byte| **byte == b'x') {
            *mark = b':';
        }
    }

    #[cold]
    fn not_algebraic(&mut self, notated: &Notated) {
        let text = self.described.next().unwrap_or_else(|| notated.numeric());
        self.lines.out.extend_from_slice(text.as_bytes());
    }

    /// Whether nothing stands before this move, and it would be taken for a ruled line or a figure.
    #[cold]
    fn opens_with(&self, notated: &Notated) -> bool {
        let first = self.game.main_line().next();
        self.style.omitted.tags
            && (notated.raw == Move::NULL || self.style.notation == Notation::Iccf)
            && first.is_some_and(|first| std::ptr::eq(first, notated))
    }

    /// Whether the record would be read otherwise, or not at all, without its closing result.
    fn needs_result(&self) -> bool {
        let game = self.game;
        // Without moves, some readers take the next record's tags for more of this one's.
        let has_moves = game.has_moves();
        if self.style.omitted.tags || !has_moves {
            return !has_moves;
        }
        // A forfeit in the tag could claim a last `0-0` for its own.
        game.odd_result().is_none()
            && game.value(Key::Result).is_some_and(|tagged| tagged != game.result().text())
    }

    fn note(&mut self, note: &Item, follows_result: bool) -> Result<(), Box<Diagnostic>> {
        if self.style.omitted.comments {
            return Ok(());
        }
        let (text, has_lines) = (self.game.text(note.span), !self.style.is_one_line);
        match note.kind {
            ItemKind::LineComment if has_lines => self.lines.line_comment(text),
            ItemKind::Escape if has_lines => {
                self.lines.new_line();
                self.lines.out.push(b'%');
                self.lines.out.extend_from_slice(text.trim_ascii_end().as_bytes());
                self.lines.new_line();
            }
            ItemKind::Prose if has_lines && follows_result => {
                self.lines.begin_joined();
                self.lines.out.extend_from_slice(text.as_bytes());
            }
            _ => self.lines.comment(as_comment(self.game, note)?, follows_result, has_lines),
        }
        self.is_interrupted = true;
        Ok(())
    }

    /// What follows the result stays on its line, or it would be read as the next record's.
    fn ending(&mut self) -> Result<(), Box<Diagnostic>> {
        let (game, omitted) = (self.game, self.style.omitted);
        if let Some(odd) = game.odd_result().filter(|_| !omitted.comments && !omitted.tags) {
            let is_kept =
                |last: &Item| last.kind == ItemKind::Comment && game.text(last.span) == odd;
            if !game.items.last().is_some_and(is_kept) {
                self.lines.comment(odd, false, false);
            }
        }
        let has_result = !self.style.omitted.results || self.needs_result();
        if has_result {
            self.lines.word(self.game.result().text());
        }
        self.game.trailing.iter().try_for_each(|note| self.note(note, has_result))
    }
}
