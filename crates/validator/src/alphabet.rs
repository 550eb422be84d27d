//! What the piece letters of a record name.

use std::sync::OnceLock;

use das_parser::{Flags, Kind, Spelled};
use das_record::{Glyph, Language};
use das_rules::{Role, San, Variant, Written};

/// How letters that look alike in Latin and Cyrillic are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scripts {
    /// The record keeps to its language.
    Unmixed,
    /// English, with the S that problemists write for the Knight.
    Problemist,
    /// Each letter in its own script, and as its look-alike where that gives no legal move.
    OwnFirst,
    /// Latin letters stand for the Cyrillic ones that they look like.
    AsCyrillic,
    /// The other way round.
    AsLatin,
}

impl Scripts {
    const COUNT: usize = 5;

    pub(crate) fn is_mixed(self) -> bool {
        !matches!(self, Scripts::Unmixed | Scripts::Problemist)
    }
}

type Roles = [Option<Role>; Glyph::COUNT];

pub(crate) struct Alphabet {
    pub(crate) language: Language,
    pub(crate) scripts: Scripts,
    /// The mover for each letter that has only one reading; a pawn for no letter.
    pub(crate) certain: Roles,
    first: Roles,
    second: Roles,
}

impl Alphabet {
    pub(crate) fn get(language: Language, scripts: Scripts) -> &'static Alphabet {
        static MADE: [[OnceLock<Alphabet>; Scripts::COUNT]; Language::ALL.len()] =
            [const { [const { OnceLock::new() }; Scripts::COUNT] }; Language::ALL.len()];
        MADE[language as usize][scripts as usize].get_or_init(|| Alphabet::new(language, scripts))
    }

    fn new(language: Language, scripts: Scripts) -> Alphabet {
        let (latin, cyrillic) = match language.is_cyrillic() {
            true => (Language::English, language),
            false => (language, Language::Russian),
        };
        let own = |glyph: Glyph| if glyph.is_cyrillic() { cyrillic } else { latin }.role(glyph);
        let lookalike = |glyph: Glyph| glyph.lookalike().and_then(own);
        let none = [None; Glyph::COUNT];
        let mut alphabet = Alphabet { language, scripts, certain: none, first: none, second: none };
        for glyph in Glyph::all() {
            let first = match scripts {
                Scripts::Problemist if glyph.text() == "S" => Some(Role::Knight),
                Scripts::Unmixed | Scripts::Problemist => language.role(glyph),
                Scripts::AsCyrillic if glyph.is_latin() => lookalike(glyph).or(own(glyph)),
                Scripts::AsLatin if glyph.is_cyrillic() => lookalike(glyph).or(own(glyph)),
                _ => own(glyph).or(lookalike(glyph)),
            };
            let second = lookalike(glyph)
                .filter(|&role| scripts == Scripts::OwnFirst && Some(role) != first);
            let may_be_pirate = glyph.text() == "P" && language.covers(Variant::Das);
            alphabet.first[glyph.index()] = first;
            alphabet.second[glyph.index()] = second;
            alphabet.certain[glyph.index()] = first.filter(|_| second.is_none() && !may_be_pirate);
        }
        alphabet.certain[Glyph::NONE.index()] = Some(Role::Pawn);
        alphabet
    }

    /// The man that a letter names first.
    pub(crate) fn role(&self, glyph: Glyph) -> Option<Role> {
        self.first[glyph.index()]
    }

    /// What a move says, or its letter that names no man. Any other token passes the turn.
    pub(crate) fn san(&self, kind: Kind) -> Result<San, Glyph> {
        match kind {
            Kind::Move(spelled) => interpret(spelled, |glyph| self.role(glyph)),
            Kind::Castle { side, partner, .. } => Ok(San::Castle { side, partner }),
            _ => Ok(San::Null),
        }
    }

    /// What a move says if its letters are their look-alikes, where that is something else.
    pub(crate) fn lookalike_san(&self, kind: Kind) -> Option<San> {
        let Kind::Move(spelled) = kind else { return None };
        let second = |glyph: Glyph| self.second[glyph.index()];
        second(spelled.letter).or(second(spelled.last))?;
        let san = interpret(spelled, |glyph| second(glyph).or(self.role(glyph))).ok();
        san.filter(|&san| Ok(san) != self.san(kind))
    }
}

fn interpret(spelled: Spelled, role: impl Fn(Glyph) -> Option<Role>) -> Result<San, Glyph> {
    let Spelled { letter, from_file, from_rank, to, last, flags } = spelled;
    let named = |glyph, role: Option<Role>| {
        if glyph == Glyph::NONE { Ok(None) } else { role.map(Some).ok_or(glyph) }
    };
    // Coordinates are English in every language (N6).
    let english = Language::English
        .role(last)
        .filter(|role| flags.has(Flags::LOWER_CASE) && !role.is_loaded());
    let last = named(last, english.or_else(|| role(last)))?;
    let pair = last.filter(|role| role.is_loaded() && !flags.has(Flags::PROMOTES));
    Ok(San::Move(Written {
        role: named(letter, role(letter))?,
        from_file,
        from_rank,
        to,
        capture: flags.has(Flags::CAPTURE),
        promotion: last.filter(|_| pair.is_none()),
        pair,
    }))
}

/// What a text that is one move says in a language.
pub fn read_san(text: &str, language: Language) -> Option<San> {
    Alphabet::get(language, Scripts::Unmixed).san(das_parser::read_move(text)?).ok()
}
