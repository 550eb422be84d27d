//! Which game and which letters, where a record doesn't say: the reading that replays.

use das_parser::{Flags, Kind, Record, Spelled, Token};
use das_record::{Glyph, Language};
use das_rules::{AnyPosition, Move, Position, Rules, Variant, Written};

use crate::{
    alphabet::{Alphabet, Scripts},
    replay::{Reading, Replayed, Sink, replay},
    start::Starts,
};

/// A start, by its index, and an alphabet.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) start: usize,
    pub(crate) alphabet: &'static Alphabet,
}

pub(crate) struct Guess {
    pub(crate) choice: Choice,
    /// Another alphabet that replays whole, as another game.
    pub(crate) rival: Option<&'static Alphabet>,
    /// Other languages that give the very same moves.
    pub(crate) equals: Vec<Language>,
    /// A language in which the record replays whole, but on too little evidence to be taken.
    pub(crate) doubtful: Option<Language>,
}

impl Guess {
    pub(crate) fn only(choice: Choice) -> Guess {
        Guess { choice, rival: None, equals: Vec::new(), doubtful: None }
    }
}

/// The alphabet to try first, which nearly always is the right one.
pub(crate) fn usual_alphabet(
    language: Option<Language>,
    start: &AnyPosition,
    is_problem: bool,
) -> &'static Alphabet {
    let language = language.unwrap_or_default();
    let has_free_s = is_problem && language == Language::English && start.variant() != Variant::Das;
    Alphabet::get(language, if has_free_s { Scripts::Problemist } else { Scripts::Unmixed })
}

/// The piece letters of a token; those of coordinates belong to no language.
pub(crate) fn letters_of(kind: Kind) -> impl Iterator<Item = Glyph> {
    let letters = match kind {
        Kind::Move(spelled) if spelled.flags.has(Flags::LOWER_CASE) => {
            [spelled.letter, Glyph::NONE]
        }
        Kind::Move(spelled) => [spelled.letter, spelled.last],
        _ => [Glyph::NONE; 2],
    };
    letters.into_iter().filter(|&glyph| glyph != Glyph::NONE)
}

pub(crate) struct Guesser<'a> {
    pub(crate) record: &'a Record,
    pub(crate) starts: &'a Starts,
    pub(crate) told: Option<Language>,
    pub(crate) is_problem: bool,
}

impl Guesser<'_> {
    /// Looks for a better reading than the usual one, which has failed after `usual` legal moves.
    pub(crate) fn guess(&self, usual: Choice, usual_moves: u32, scratch: &mut Replayed) -> Guess {
        let letters = self.letters();
        let (mut best, mut best_rank) = (usual, (usual_moves, self.fits(usual, &letters)));
        let mut doubtful = None;
        for tier in 0..2 {
            for (index, start) in (0..).map_while(|index| Some((index, self.starts.get(index)?))) {
                let mut whole: Vec<(Choice, Vec<Move>)> = Vec::new();
                for alphabet in self.alphabets(tier, start, &letters) {
                    let choice = Choice { start: index, alphabet };
                    let is_usual = index == usual.start && std::ptr::eq(alphabet, usual.alphabet);
                    if is_usual || !alphabet.language.covers(start.variant()) {
                        continue;
                    }
                    let reading = Reading { start, alphabet, is_problem: self.is_problem };
                    let mut moves = Vec::new();
                    replay(self.record, reading, &mut moves, scratch);
                    let rank = (scratch.moves, self.fits(choice, &letters));
                    if !scratch.has_failed_move {
                        whole.push((choice, moves));
                    } else if rank > best_rank
                        && (tier == 0 || !self.fits(usual, &letters))
                        && self.is_shown(alphabet.language)
                    {
                        (best, best_rank) = (choice, rank);
                    }
                }
                if !whole.iter().any(|(choice, _)| self.is_shown(choice.alphabet.language)) {
                    doubtful = doubtful.or(whole.first().map(|it| it.0.alphabet.language));
                } else if let Some(((choice, moves), others)) = whole.split_first() {
                    let (equals, rivals): (Vec<_>, Vec<_>) =
                        others.iter().partition(|other| other.1 == *moves);
                    let equals = equals.iter().map(|other| other.0.alphabet.language);
                    return Guess {
                        choice: *choice,
                        rival: rivals.first().map(|other| other.0.alphabet),
                        equals: equals
                            .filter(|&language| language != choice.alphabet.language)
                            .collect(),
                        doubtful: None,
                    };
                }
            }
        }
        Guess { doubtful, ..Guess::only(best) }
    }

    /// Whether more speaks for a language than one slip in an English record could. `2. Nc4` for
    /// `2. Bc4` is good Romanian.
    fn is_shown(&self, language: Language) -> bool {
        let letters = self.record.tokens.iter().flat_map(|token| letters_of(token.kind));
        let foreign =
            letters.filter(|&glyph| language.role(glyph) != Language::English.role(glyph));
        language.is_original()
            || self.told == Some(language)
            || foreign.map(|glyph| if glyph.is_latin() { 1 } else { 2 }).sum::<usize>() > 1
    }

    fn letters(&self) -> Vec<Glyph> {
        let mut used = [false; Glyph::COUNT];
        for glyph in self.record.tokens.iter().flat_map(|token| letters_of(token.kind)) {
            used[glyph.index()] = true;
        }
        Glyph::all().filter(|glyph| used[glyph.index()]).collect()
    }

    /// Whether every letter names a man of that game.
    fn fits(&self, choice: Choice, letters: &[Glyph]) -> bool {
        let start = self.starts.get(choice.start);
        start.is_some_and(|start| names_all(choice.alphabet, start, letters))
    }

    /// The alphabets to try for a start. A later tier counts only if no earlier one replays whole.
    fn alphabets(
        &self,
        tier: u8,
        start: &AnyPosition,
        letters: &[Glyph],
    ) -> Vec<&'static Alphabet> {
        let has_cyrillic = letters.iter().any(|glyph| glyph.is_cyrillic());
        let has_latin = letters.iter().any(|glyph| glyph.is_latin());
        if !(has_cyrillic || has_latin && self.told.is_some_and(Language::is_cyrillic)) {
            if tier == 0 {
                return vec![usual_alphabet(self.told, start, self.is_problem)];
            }
            let foreign = Language::ALL.into_iter().skip(1).filter(|_| self.told.is_none());
            let foreign = foreign.map(|language| Alphabet::get(language, Scripts::Unmixed));
            return foreign.filter(|alphabet| names_all(alphabet, start, letters)).collect();
        }
        let is_only = |is_script: fn(Glyph) -> bool| {
            letters.iter().filter(|glyph| is_script(**glyph) && glyph.lookalike().is_none()).count()
        };
        let looks_english = is_only(Glyph::is_latin) > is_only(Glyph::is_cyrillic);
        // Orthodox chess has no Transport, so there Т can only be the Ukrainian Rook.
        let has = |letter| letters.iter().any(|glyph| glyph.text() == letter);
        let language = self.told.unwrap_or(match () {
            () if looks_english => Language::English,
            () if has("Т") && !has("Л") && start.variant() != Variant::Das => Language::Ukrainian,
            () => Language::Russian,
        });
        let is_pure = !has_latin && language.is_cyrillic();
        let scripts: &[Scripts] = match tier {
            0 if is_pure => &[Scripts::Unmixed],
            0 => &[Scripts::OwnFirst],
            1 if !is_pure => &[Scripts::AsCyrillic, Scripts::AsLatin],
            // Orthodox chess has no В, so there it can only be an English Bishop.
            1 if self.told.is_none()
                && is_only(Glyph::is_cyrillic) == 0
                && start.variant() != Variant::Das
                && has("В") =>
            {
                return vec![Alphabet::get(Language::English, Scripts::OwnFirst)];
            }
            _ => &[],
        };
        scripts.iter().map(|&scripts| Alphabet::get(language, scripts)).collect()
    }
}

fn names_all(alphabet: &Alphabet, start: &AnyPosition, letters: &[Glyph]) -> bool {
    let is_das = start.variant() == Variant::Das;
    letters
        .iter()
        .all(|&glyph| alphabet.role(glyph).is_some_and(|role| is_das || role.is_orthodox()))
}

/// Whether a record names a man, a square or a castling that only Das has.
pub(crate) fn shows_das(record: &Record, alphabet: &Alphabet) -> bool {
    let is_beyond = |line: u8| line >= Variant::Chess.size() && line != Written::ANY;
    record.tokens.iter().any(|token| match token.kind {
        Kind::Castle { partner, .. } => partner.is_some(),
        Kind::Move(Spelled { from_file, from_rank, to, .. }) => {
            let mut roles = letters_of(token.kind).filter_map(|glyph| alphabet.role(glyph));
            [from_file, from_rank, to.file, to.rank].into_iter().any(is_beyond)
                || roles.any(|role| !role.is_orthodox())
        }
        _ => false,
    })
}

/// Collects the moves of all lines, to tell whether two readings are the same game.
impl Sink for Vec<Move> {
    fn legal_move<R: Rules>(&mut self, _: &Position<R>, legal: Move, _: &Token) {
        self.push(legal);
    }
}
