//! The one replay: a function of tokens, a start, an alphabet and a sink.

use das_parser::{Flags, Kind, Marked, Record, Spelled, Token};
use das_record::{Glyph, cap};
use das_rules::{
    AnyPosition, Bits, Color, Kind as MoveKind, Mark, Move, Position, Role, Rules, San, Unresolved,
    Watch, Written,
};

use crate::{
    alphabet::Alphabet,
    loose::{self, Chooser},
    notice::{About, Notice},
    riders,
};

/// Four returns to a position take at least this many plies.
pub(crate) const SHORTEST_FIVEFOLD: u32 = 16;

/// Receives what is replayed. The unit sink builds nothing.
pub(crate) trait Sink {
    /// A legal move is about to be played.
    fn legal_move<R: Rules>(&mut self, _before: &Position<R>, _legal: Move, _token: &Token) {}
    /// The last move gave check or mate.
    fn mark(&mut self, _mark: Mark) {}
    /// Anything but a move or a number.
    fn other(&mut self, _token: &Token) {}
    /// Every notice, also past the limit on those that are kept.
    fn notice(&mut self, _notice: &Notice) {}
}

impl Sink for () {}

/// What a replay found. Its buffers are reused.
#[derive(Clone, Debug, Default)]
pub(crate) struct Replayed {
    /// The legal moves of the main line.
    pub(crate) line: Vec<Move>,
    pub(crate) notices: Vec<Notice>,
    /// What each loose move was read as, with the index of its token.
    pub(crate) settled: Vec<(usize, Move)>,
    /// The legal moves of all lines.
    pub(crate) moves: u32,
    /// Whether a move failed, as it might not in another game or language.
    pub(crate) has_failed_move: bool,
    pub(crate) has_error: bool,
    /// Whether the main line was replayed to its end.
    pub(crate) is_complete: bool,
    /// Whether rewriting the record would destroy evidence.
    pub(crate) forbids_rewriting: bool,
    /// The first and the last ply at which the halfmove count allowed a draw by repetition.
    pub(crate) quiet: Option<(usize, usize)>,
}

/// How a record is read.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub(crate) start: &'a AnyPosition,
    pub(crate) alphabet: &'static Alphabet,
    /// Problemists number their moves in their own way, and pass the turn to show a threat.
    pub(crate) is_problem: bool,
}

/// Replays a record into `out`, and returns the position after the main line's last legal move.
pub(crate) fn replay(
    record: &Record,
    reading: Reading<'_>,
    sink: &mut impl Sink,
    out: &mut Replayed,
) -> AnyPosition {
    out.line.clear();
    out.notices.clear();
    *out = Replayed {
        line: std::mem::take(&mut out.line),
        notices: std::mem::take(&mut out.notices),
        ..Replayed::default()
    };
    match reading.start {
        AnyPosition::Chess(start) => AnyPosition::Chess(run(start, record, reading, sink, out)),
        AnyPosition::Das(start) => AnyPosition::Das(run(start, record, reading, sink, out)),
    }
}

/// A line that waits for a variation to end.
struct Enclosing<R: Rules> {
    position: Position<R>,
    previous: Position<R>,
    last: Move,
    len: usize,
    first_ply: usize,
    checks_numbers: bool,
    open: usize,
}

struct Replay<'a, R: Rules, S> {
    position: Position<R>,
    /// The position before the last move, kept only in a record with variations.
    previous: Position<R>,
    /// The length of the line before the current variation's first move.
    first_ply: usize,
    /// One warning a line is enough: after a skip, every later number is off too.
    checks_numbers: bool,
    has_null_move: bool,
    is_problem: bool,
    has_tags: bool,
    enclosing: Vec<Enclosing<R>>,
    /// How many more plies may be tried to settle loose moves.
    budget: usize,
    record: &'a Record,
    tokens: &'a [Token],
    reading: Reading<'a>,
    sink: &'a mut S,
    out: &'a mut Replayed,
}

fn run<R: Rules>(
    start: &Position<R>,
    record: &Record,
    reading: Reading<'_>,
    sink: &mut impl Sink,
    out: &mut Replayed,
) -> Position<R> {
    let mut replay = Replay {
        position: *start,
        previous: *start,
        first_ply: 0,
        checks_numbers: !reading.is_problem,
        has_null_move: reading.is_problem,
        is_problem: reading.is_problem,
        has_tags: !record.tags.is_empty(),
        enclosing: Vec::new(),
        budget: loose::BUDGET,
        record,
        tokens: &record.tokens,
        reading,
        sink,
        out,
    };
    let mut index = 0;
    replay.out.is_complete = loop {
        index = match record.has_variations {
            true => replay.common_tokens::<true>(index),
            false => replay.common_tokens::<false>(index),
        };
        let Some(token) = record.tokens.get(index) else { break true };
        let goes_on = replay.rare_token(token, &mut index);
        if !goes_on {
            if replay.enclosing.is_empty() {
                break false;
            }
            index = replay.end_of_variation(index + 1) - 1;
        }
        index += 1;
    };
    if let Some(open) = replay.enclosing.first().map(|outermost| outermost.open) {
        replay.notice(open, About::UnclosedVariation);
        while replay.close(&Token { kind: Kind::Close, span: Default::default() }) {}
        replay.out.is_complete = false;
    }
    replay.position
}

impl<R: Rules, S: Sink> Replay<'_, R, S> {
    /// Takes plain moves, right numbers and comments from `start` on, and returns the index of the
    /// first token that needs more.
    #[inline(never)]
    fn common_tokens<const HAS_VARIATIONS: bool>(&mut self, start: usize) -> usize {
        let (roles, plies) = (&self.reading.alphabet.certain, self.out.line.len());
        let mut watch = Watch::of(&self.position);
        let mut line = std::mem::take(&mut self.out.line);
        let mut tokens = self.tokens.get(start..).unwrap_or_default();
        // A legal reply shows that a check is no mate, so only one without it needs a search.
        let mut unanswered = None;
        while let [token, rest @ ..] = tokens {
            if let Kind::Move(spelled) = &token.kind {
                let Some(legal) = plain_move(&self.position, spelled, roles) else { break };
                if !watch.admits(&self.position, legal) {
                    break;
                }
                if HAS_VARIATIONS {
                    self.previous = self.position;
                }
                self.sink.legal_move(&self.position, legal, token);
                self.position.play_plain(legal);
                line.push(legal);
                self.note_quiet(line.len());
                let (gives_check, written) =
                    (watch.follow(legal, &self.position), spelled.flags.mark());
                unanswered = None;
                if gives_check | (written != Marked::None) {
                    let index = self.tokens.len() - tokens.len();
                    if gives_check && written == Marked::Check {
                        self.sink.mark(Mark::Check);
                        unanswered = Some(index);
                    } else {
                        self.compare_marks(written, gives_check, index, line.len());
                    }
                }
            } else if let Kind::Number { black, value } = token.kind {
                if value != self.position.fullmoves()
                    || black && self.position.turn() == Color::White
                {
                    break;
                }
            } else if matches!(token.kind, Kind::Comment) {
                if let Some(index) = unanswered.take() {
                    self.compare_marks(Marked::Check, true, index, line.len());
                }
                self.sink.other(token);
            } else {
                break;
            }
            tokens = rest;
        }
        if let Some(index) = unanswered {
            self.compare_marks(Marked::Check, true, index, line.len());
        }
        self.out.moves += (line.len() - plies) as u32;
        self.out.line = line;
        self.tokens.len() - tokens.len()
    }

    #[inline(always)]
    fn note_quiet(&mut self, ply: usize) {
        if self.position.halfmoves() >= SHORTEST_FIVEFOLD {
            let (first, last) = self.out.quiet.unwrap_or((ply, ply));
            self.out.quiet = Some((first.min(ply), last.max(ply)));
        }
    }

    #[inline(never)]
    fn compare_marks(&mut self, written: Marked, gives_check: bool, index: usize, ply: usize) {
        let actual = if gives_check { self.position.mark_of_check() } else { Mark::None };
        self.sink.mark(actual);
        let is_right = match (written, actual) {
            (Marked::Check, Mark::Check) | (Marked::Mate | Marked::Double, Mark::Mate) => true,
            (Marked::Double, Mark::Check) => self.position.checkers().count() > 1,
            (Marked::None, _) => self.is_coordinates(index),
            _ => false,
        };
        if !is_right {
            self.out.forbids_rewriting |= written == Marked::None && self.may_hide_check(index);
            self.out.forbids_rewriting |= written == Marked::Mate && self.claims_mate(index);
            let ruling = self.position.ruling_against(match written {
                Marked::None => Mark::None,
                Marked::Mate => Mark::Mate,
                _ => Mark::Check,
            });
            self.out.forbids_rewriting |= ruling.is_some() && written != Marked::None;
            self.notice_at_ply(index, ply, About::CheckMark(actual, ruling));
        }
    }

    /// In a problem a `#` is a claim that the verdict rests on, unless the move is a try.
    fn claims_mate(&self, index: usize) -> bool {
        let next = self.tokens.get(index + 1).map(|token| token.kind);
        self.is_problem && !matches!(next, Some(Kind::Nag(2 | 4 | 6)))
    }

    /// `Bb5+=` is read with the evaluation `+=`, but may be a check and `=`.
    fn may_hide_check(&self, index: usize) -> bool {
        matches!(self.tokens.get(index..), Some([own, Token { kind: Kind::Nag(14), span }, ..])
            if span.start == own.span.end && span.range().len() == "+=".len())
    }

    /// Coordinates have no marks and no suffix to miss.
    fn is_coordinates(&self, index: usize) -> bool {
        matches!(self.tokens.get(index), Some(Token { kind: Kind::Move(spelled), .. })
            if spelled.letter == Glyph::NONE
                && spelled.from_file.max(spelled.from_rank) != Written::ANY
                && !spelled.flags.has(Flags::CAPTURE.with(Flags::DASH)))
    }

    #[inline(never)]
    fn any_move(&mut self, token: &Token, index: usize) -> bool {
        let (san, legal) = match self.resolve(token.kind, index) {
            Ok(found) => found,
            Err(fault) => {
                self.out.has_failed_move = true;
                self.notice(index, fault);
                return false;
            }
        };
        let flags = token.kind.flags();
        match san {
            San::Move(written) if legal.kind != MoveKind::Castle => {
                let (captures, is_bare) =
                    (self.position.captured_by(legal).is_some(), self.is_coordinates(index));
                let is_false_en_passant =
                    flags.has(Flags::EN_PASSANT) && legal.kind != MoveKind::EnPassant;
                if written.capture != captures && !is_bare || is_false_en_passant {
                    let notated = self.position.notate(legal);
                    // Its writer may have taken the Ship off the board.
                    self.out.forbids_rewriting |= notated.seizes_ship() && written.pair.is_none();
                    self.notice(index, About::CaptureMark(notated));
                }
                if legal.boards() && written.pair.is_none() && !is_bare {
                    self.notice(index, About::MissingSuffix(self.position.notate(legal)));
                }
            }
            San::Null if self.enclosing.is_empty() && !self.has_null_move => {
                self.has_null_move = true;
                self.notice(index, About::NullMove);
            }
            _ => {}
        }
        self.sink.legal_move(&self.position, legal, token);
        self.position.play(legal);
        self.out.line.push(legal);
        self.out.moves += 1;
        self.note_quiet(self.out.line.len());
        let gives_check = self.position.is_check();
        if gives_check || flags.mark() != Marked::None {
            self.compare_marks(flags.mark(), gives_check, index, self.out.line.len());
        }
        true
    }

    fn resolve(&mut self, kind: Kind, index: usize) -> Result<(San, Move), About> {
        let alphabet = self.reading.alphabet;
        if matches!(kind, Kind::Loose { .. }) {
            return self.resolve_loose(kind, index);
        }
        let (san, found) = match riders::resolve(&self.position, alphabet, kind) {
            Some(found) => found,
            None => {
                let san = alphabet.san(kind).map_err(About::UnknownLetter)?;
                (san, self.position.resolve(&san))
            }
        };
        let other = alphabet
            .lookalike_san(kind)
            .and_then(|san| Some((san, self.position.resolve(&san).ok()?)));
        match (found, other) {
            (Ok(own), Some((_, other))) if own != other => {
                let [own_move, other] = [own, other].map(|legal| self.position.notate(legal));
                self.out.forbids_rewriting = true;
                self.notice(index, About::TwoReadings { own: own_move, other });
                Ok((san, own))
            }
            (Ok(own), _) => Ok((san, own)),
            (Err(_), Some(other)) => Ok(other),
            (Err(fault), None) => {
                let line = if self.has_room(true) { self.out.line.clone() } else { Vec::new() };
                Err(About::Unresolved { line, san, fault })
            }
        }
    }

    #[cold]
    fn resolve_loose(&mut self, kind: Kind, index: usize) -> Result<(San, Move), About> {
        let Replay { record, position, reading: Reading { alphabet, .. }, .. } = *self;
        let (chooser, line) = (Chooser { record, alphabet }, &self.out.line);
        let mut fits = chooser.fits(kind, &position, line);
        let survivors = (fits.len() > 1)
            .then(|| chooser.survivors(index, &fits, (&position, line), &mut self.budget));
        let &[legal] = survivors.as_deref().unwrap_or(&fits) else {
            let said = record.loose(kind).map(|loose| loose::readings(loose, alphabet));
            let san = said.into_iter().flatten().flatten().last().unwrap_or(San::Null);
            let fault = survivors.map_or(Unresolved::Illegal, Unresolved::Ambiguous);
            let line = if self.has_room(true) { line.clone() } else { Vec::new() };
            return Err(About::Unresolved { line, san, fault });
        };
        if fits.len() > 1 && self.has_room(false) {
            fits.sort_by_key(|&fit| fit != legal);
            self.notice(index, About::Settled { line: line.clone(), fits });
        }
        self.out.settled.push((index, legal));
        let san = match position.notate_unmarked(legal).san() {
            San::Move(own) => {
                San::Move(Written { capture: kind.flags().has(Flags::CAPTURE), ..own })
            }
            other => other,
        };
        Ok((san, legal))
    }

    /// Handles the token at `index`, may skip further ones, and says whether the line goes on.
    #[inline(never)]
    fn rare_token(&mut self, token: &Token, index: &mut usize) -> bool {
        match token.kind {
            Kind::Number { .. } => return self.wrong_number(*index),
            Kind::Move(_) | Kind::Castle { .. } | Kind::Loose { .. } | Kind::Null => {
                if self.record.has_variations {
                    self.previous = self.position;
                }
                return self.any_move(token, *index);
            }
            Kind::Unreadable => {
                self.notice(*index, About::Unreadable);
                return false;
            }
            Kind::Result(_) if self.enclosing.is_empty() => {
                self.notice(*index, About::MoveAfterResult);
                return false;
            }
            Kind::Open if !self.open(token, *index) => {
                self.notice(*index, About::VariationWithoutMove);
                *index = self.end_of_variation(*index + 1);
            }
            Kind::Close if !self.close(token) => {
                self.notice(*index, About::UnopenedVariation);
                return false;
            }
            Kind::Open | Kind::Close => {}
            _ => self.sink.other(token),
        }
        true
    }

    fn open(&mut self, token: &Token, open: usize) -> bool {
        let len = self.out.line.len();
        let Some(last) = self.out.line.pop_if(|_| len > self.first_ply) else { return false };
        let Replay { position, previous, first_ply, checks_numbers, .. } = *self;
        self.enclosing.push(Enclosing {
            position,
            previous,
            last,
            len,
            first_ply,
            checks_numbers,
            open,
        });
        (self.position, self.first_ply) = (previous, len - 1);
        self.sink.other(token);
        true
    }

    fn close(&mut self, token: &Token) -> bool {
        let Some(line) = self.enclosing.pop() else { return false };
        self.out.line.truncate(line.len - 1);
        self.out.line.push(line.last);
        (self.position, self.previous) = (line.position, line.previous);
        (self.first_ply, self.checks_numbers) = (line.first_ply, line.checks_numbers);
        self.sink.other(token);
        true
    }

    /// The index of the `)` that closes the variation in which `index` lies, or the end.
    fn end_of_variation(&self, index: usize) -> usize {
        let mut depth = 1_usize;
        let closes = |token: &Token| {
            depth = depth + usize::from(token.kind == Kind::Open)
                - usize::from(token.kind == Kind::Close);
            depth == 0
        };
        self.tokens
            .iter()
            .skip(index)
            .position(closes)
            .map_or(self.tokens.len(), |offset| index + offset)
    }

    /// Handles a number that is not the next move's, and says whether the line goes on.
    #[cold]
    fn wrong_number(&mut self, index: usize) -> bool {
        let mut ahead = self.tokens.iter().skip(index + 1).map(|token| token.kind);
        let next = ahead.find(|kind| !matches!(kind, Kind::Comment | Kind::Nag(_)));
        if next == Some(Kind::Unreadable) {
            return true;
        }
        let numbers_a_move = next.is_some_and(|kind| kind.is_move());
        if !numbers_a_move && !self.out.forbids_rewriting {
            self.notice(index, About::Unreadable);
            return false;
        }
        if self.checks_numbers && !self.has_tags && self.out.moves == 0 {
            self.notice(index, About::Fragment);
            return false;
        }
        if self.checks_numbers {
            (self.checks_numbers, self.out.forbids_rewriting) = (false, true);
            let is_black = self.position.turn() == Color::Black;
            self.notice(index, About::Number { number: self.position.fullmoves(), is_black });
        }
        true
    }

    fn has_room(&self, is_error: bool) -> bool {
        cap::has_room(self.out.notices.len(), is_error)
    }

    /// Notes something about the move that is to be played.
    fn notice(&mut self, token: usize, about: About) {
        self.notice_at_ply(token, self.out.line.len() + 1, about);
    }

    #[cold]
    fn notice_at_ply(&mut self, token: usize, ply: usize, about: About) {
        let is_error = about.is_error();
        self.out.has_error |= is_error;
        let notice = Notice { token, ply: ply as u32, about };
        self.sink.notice(&notice);
        if self.has_room(is_error) {
            self.out.notices.push(notice);
        }
    }
}

/// The move of the commonest kind that a token names, if its King allows it.
#[inline(always)]
fn plain_move<R: Rules>(
    position: &Position<R>,
    spelled: &Spelled,
    roles: &[Option<Role>; Glyph::COUNT],
) -> Option<Move> {
    let &Spelled { letter, from_file, from_rank, to, last, flags } = spelled;
    let role = roles[letter.index()].filter(|role| R::DAS || role.is_orthodox())?;
    if last != Glyph::NONE
        || flags.has(Flags::EN_PASSANT)
        || to.file >= R::SIZE
        || to.rank >= R::SIZE
    {
        return None;
    }
    let origins = R::file(from_file) & R::rank(from_rank);
    position.only_plain(role, origins, R::at(to.file, to.rank), flags.has(Flags::CAPTURE))
}
