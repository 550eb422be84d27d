//! The piece letters of problemists, to whom S is the Knight.

use das_record::{Glyph, Language};
use das_rules::{Role, Variant};

use super::tokens::{Kind, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alphabet {
    English,
    German,
    French,
    Russian,
    /// The letters of Das, in which S is the Ship.
    Das(Language),
}

const ROLES: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
const FIGURINES: [&str; 6] = ["♔ ♚", "♕ ♛", "♖ ♜", "♗ ♝", "♘ ♞", "♙ ♟"];

impl Alphabet {
    /// The one that has letters for most of the moves; of equals, the first.
    pub fn guess(tokens: &[Token<'_>], game: Variant) -> Alphabet {
        let unreadable = |alphabet: &Alphabet| {
            let is_unreadable = |token: &&Token<'_>| match &token.kind {
                Kind::Move(written) => written.spelling.pattern(*alphabet).is_none(),
                _ => false,
            };
            tokens.iter().filter(is_unreadable).count()
        };
        let all: &[Alphabet] = match game {
            Variant::Das => &[Alphabet::Das(Language::English), Alphabet::Das(Language::Russian)],
            _ => &[Alphabet::English, Alphabet::German, Alphabet::French, Alphabet::Russian],
        };
        all.iter().copied().min_by_key(unreadable).unwrap_or(Alphabet::English)
    }

    pub fn role(self, letters: &str) -> Option<Role> {
        let spellings = match self {
            Alphabet::English => ["K", "Q", "R", "B", "S N", "P"],
            Alphabet::German => ["K", "D", "T", "L", "S", "B"],
            Alphabet::French => ["R", "D", "T", "F", "C", "P"],
            // Each is also typed with the Latin letters that look the same.
            Alphabet::Russian => ["Кр Kp Кp Kр", "Ф", "Л", "С C", "К K", "П"],
            // The inventor's P is a Pirate, so it must not pass for a pawn.
            Alphabet::Das(_) if letters == "P" => return None,
            Alphabet::Das(language) => {
                let glyph = Glyph::of(letters)?;
                let lookalike = glyph.lookalike().filter(|_| language == Language::Russian);
                return language.role(glyph).or_else(|| language.role(lookalike?));
            }
        };
        let mut known = spellings.into_iter().zip(ROLES).chain(FIGURINES.into_iter().zip(ROLES));
        known.find(|(known, _)| known.split(' ').any(|known| known == letters)).map(|it| it.1)
    }
}
