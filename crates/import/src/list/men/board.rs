//! Which men the letters of a list stand for, and so which game it is.

use das_record::{
    Code, Diagnostic, Glyph, Language, Span,
    list::{RUSSIAN_WING, folded},
    quote,
};
use das_rules::{Color, Coord, Man, Role, Setup, Variant};

use super::{Side, Sides, Written, is_pawns};
use crate::problem::{Read, fault};

/// The names that are not a role's own English one.
const NAMES: &[(Role, &[&str])] = &[
    (Role::King, &["король"]),
    (Role::Queen, &["ферзь", "ферзи"]),
    (Role::Rook, &["ладья", "ладьи"]),
    (Role::Bishop, &["слон", "слоны"]),
    (Role::Knight, &["конь", "кони"]),
    (Role::Ship, &["корабль", "корабли"]),
    (Role::Valkyrie, &["валькирия", "валькирии"]),
    (Role::Amazon, &["амазонка", "амазонки"]),
    (Role::Centurion, &["центурион", "центурионы"]),
    (Role::Magister, &["магистр", "магистры"]),
    (Role::Elva, &["эльва"]),
];
const LEGATES: &[&str] = &["l", "legate", "legates", "легат", "легаты"];

impl Sides<'_> {
    /// The men on their board, with White to move and no rights.
    pub fn setup(
        &self,
        told: Option<Variant>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Read<(Setup, Variant)> {
        let all = || self.sides.iter().flat_map(|side| &side.men);
        let has_knight = all().any(|man| man.letters == "N");
        let needs_das = |man: &Written<'_>| {
            let role = self.role(man.letters, false);
            man.at.file.max(man.at.rank) >= 8
                || role.is_some_and(|role| !role.is_orthodox())
                || man.letters == "S" && has_knight
                || is_legate(man.letters)
        };
        let variant = match all().any(needs_das) {
            true => Variant::Das,
            false => told.unwrap_or(Variant::Chess),
        };
        let marks_pawns = |side: &Side<'_>| side.men.iter().any(|man| is_pawns(man.letters));
        let either_marks_pawns = self.sides.iter().any(marks_pawns);
        let mut setup = Setup::empty(variant.size());
        for (side, color) in self.sides.iter().zip(Color::ALL) {
            let mut last = Man::new(color, Role::King);
            for (index, written) in side.men.iter().enumerate() {
                let span = Span::of_slice(written.text, self.entry);
                if !written.letters.is_empty() {
                    last = self.man(written, color, variant == Variant::Das)?;
                    warnings.extend(self.mixed_scripts(written, variant == Variant::Das));
                } else if last.role() != Role::Pawn {
                    // Pawns come last, and never stand on the first or the last rank.
                    let is_piece = marks_pawns(side)
                        || side.men.iter().skip(index).any(|it| !it.letters.is_empty())
                        || (variant != Variant::Das || either_marks_pawns)
                            && [0, setup.size - 1].contains(&written.at.rank);
                    if last.role() == Role::King {
                        last = Man::new(color, Role::Pawn);
                    } else if !is_piece {
                        let is_pair = last.role() != Role::Queen
                            && matches!(&side.men[..], [.., first, _] if !first.letters.is_empty());
                        if !(either_marks_pawns && is_pair) {
                            last = Man::new(color, Role::Pawn);
                        }
                        if either_marks_pawns || self.language == Language::Russian {
                            warnings.push(self.bare_square(written, last.role()));
                        }
                    }
                }
                if setup.set(written.at, Some(last)).is_some() {
                    let message = format!("two men stand on {}", written.at);
                    return Err(fault(span, message, "mend one of the squares"));
                }
                let outside = [(Coord::LEFT, Role::Amazon), (Coord::RIGHT, Role::Centurion)];
                let is_at_home = outside.contains(&(written.at.file, last.role()))
                    && written.at.rank == color.relative_rank(0, setup.size);
                if written.at.is_outside() && !is_at_home {
                    let message = format!("this man cannot stand on {}", written.at);
                    let help = "only the Amazon on l1 or l10 and the Centurion on r1 or r10 do";
                    return Err(fault(span, message, help));
                }
            }
        }
        Ok((setup, variant))
    }

    /// The warning that a square without a letter could be a pawn's or a piece's.
    fn bare_square(&self, written: &Written<'_>, role: Role) -> Diagnostic {
        let man =
            if role == Role::Pawn { "pawn".into() } else { format!("second {}", role.name()) };
        let help = match self.language {
            Language::Russian => "write `пп.` before the pawns, or repeat the piece's letter",
            _ => "write `pawns` before the pawns, or repeat the piece's letter",
        };
        let message = format!("{} is read as a {man}", quote(written.text));
        fault(Span::of_slice(written.text, self.entry), message, help).warning()
    }

    /// The warning that a man has a letter of the other script. On the orthodox board a Latin one
    /// among Russian ones has only one meaning.
    fn mixed_scripts(&self, written: &Written<'_>, is_das: bool) -> Option<Diagnostic> {
        [written.letters].into_iter().chain(written.rider).find_map(|letters| {
            let glyph = Glyph::of(letters).filter(|_| !is_pawns(letters) && !is_legate(letters))?;
            let script = match self.language {
                Language::Russian => (is_das && glyph.is_latin()).then_some("Latin"),
                _ => glyph.is_cyrillic().then_some("Cyrillic"),
            }?;
            let message =
                format!("a list read as {} has the {script} letter {letters}", self.language);
            let warning =
                Diagnostic::new(Code::MixedScripts, Span::of_slice(letters, self.entry), message)
                    .label(format!("read as the {}", self.role(letters, is_das)?.name()));
            Some(warning.help("retype the piece letters in one script"))
        })
    }

    /// The FEN with an L for each Legate. A setup cannot hold one, so a Knight stands in for it,
    /// and its letters are those that change when a Bishop does.
    pub fn with_legates(&self, setup: Setup, fen: impl Fn(Setup) -> String) -> String {
        let mut other = setup.clone();
        for (side, color) in self.sides.iter().zip(Color::ALL) {
            let mut is_named = false;
            for Written { letters, at, .. } in &side.men {
                is_named = is_legate(letters) || is_named && letters.is_empty();
                if is_named && setup.man_at(*at) == Some(Man::new(color, Role::Knight)) {
                    other.set(*at, Some(Man::new(color, Role::Bishop)));
                }
            }
        }
        let letter = |pair| match pair {
            ('N', 'B') => 'L',
            ('n', 'b') => 'l',
            (own, _) => own,
        };
        fen(setup).chars().zip(fen(other).chars()).map(letter).collect()
    }

    fn man(&self, written: &Written<'_>, color: Color, is_das: bool) -> Read<Man> {
        let refuse = |why: &str, help| {
            let span = Span::of_slice(written.text, self.entry);
            fault(span, format!("{} {why}", quote(written.text)), help)
        };
        let letters = match self.language {
            Language::Russian => "the letters are Кр Ф Л С К п, and in Das Кб В А Ц М Мп Э Т Фр",
            _ => "the letters are K Q R B N P, and in Das S V A C M W E T F",
        };
        let rider =
            written.rider.map(|letters| self.role(letters, is_das).filter(|it| it.is_horse()));
        match (self.role(written.letters, is_das), rider) {
            (Some(Role::Transport), Some(Some(horse))) => Ok(Man::loaded(color, horse, color)),
            (Some(Role::Frigate), Some(Some(horse))) => Ok(Man::loaded(color, horse, !color)),
            (None, None) if is_legate(written.letters) => Ok(Man::new(color, Role::Knight)),
            (Some(role), None) if !role.is_loaded() => Ok(Man::new(color, role)),
            (None, _) => Err(refuse("names no known piece", letters)),
            _ => Err(refuse(
                "is no loaded ship with its horse",
                "write the pair's letter and then the horse's: `T(N)e5`, `F(A)b8`, `Т(К)e5` or `Фр(А)b8`",
            )),
        }
    }

    fn role(&self, letters: &str, is_das: bool) -> Option<Role> {
        let word = folded(letters);
        let is_called = |role: &Role| role.name().eq_ignore_ascii_case(word.trim_end_matches('s'));
        let named = NAMES.iter().find(|(_, names)| names.contains(&word.as_str())).map(|it| it.0);
        let glyph = match letters {
            _ if is_pawns(letters) => return Some(Role::Pawn),
            RUSSIAN_WING | "W" => return Some(Role::InvertedMagister),
            "Kp" | "Кp" | "Kр" | "КР" => return Some(Role::King),
            // To a problemist, S is the Knight.
            "S" if !is_das && self.language == Language::English => return Some(Role::Knight),
            _ => Glyph::of(&String::from_iter(letters.chars().map(white_figurine))),
        };
        // A Latin B among Russian letters must not turn the game into Das by passing for В.
        let lookalike = glyph.and_then(Glyph::lookalike).and_then(|it| self.language.role(it));
        let lookalike = lookalike.filter(|it| is_das || it.is_orthodox());
        let russian = glyph.and_then(|glyph| Language::Russian.role(glyph));
        let own = glyph.and_then(|glyph| self.language.role(glyph));
        own.or(lookalike).or(russian).or(named).or_else(|| Role::ALL.into_iter().find(is_called))
    }
}

fn is_legate(letters: &str) -> bool {
    LEGATES.contains(&folded(letters).as_str())
}

fn white_figurine(letter: char) -> char {
    ('♚'..='♟').zip('♔'..).find(|pair| pair.0 == letter).map_or(letter, |pair| pair.1)
}
