//! Writes moves in descriptive notation.

use std::fmt::{self, Write};

use super::{Described, Named, Place, Scene, Target, seen_by};
use crate::{CastlingStyle, ENGLISH, Kind, Mark, Move, Position, Role, Rules, Side, Square};

const FILES: [&str; 8] = ["QR", "QN", "QB", "Q", "K", "KB", "KN", "KR"];

impl<R: Rules> Position<R> {
    /// A legal move of orthodox chess in the shortest descriptive form that fits no other. `line`
    /// led to the position.
    pub fn describe(&self, legal: Move, line: &[Move], castling: CastlingStyle) -> String {
        let scene = Scene { position: self, line };
        let (rivals, mark) =
            (scene.moves_of(legal.role, legal.promotion()), self.after(legal).mark());
        let is_clear = |form: &Described| {
            scene.narrow(&Described { check: mark != Mark::None, ..*form }, &rivals) == [legal]
        };
        let mut forms = scene.forms(legal);
        // The first is the shortest of all, and nearly always will do.
        let plainest = forms.next();
        let shortest = plainest
            .filter(is_clear)
            .or_else(|| forms.filter(is_clear).min_by_key(|form| form.to_string().len()));
        let mut text = shortest.map(|form| form.to_string()).unwrap_or_else(|| {
            let mut bytes = Vec::new();
            self.notate_unmarked(legal).write(&ENGLISH, false, castling, &mut bytes);
            String::from_utf8_lossy(&bytes).into_owned()
        });
        let is_en_passant = legal.kind == Kind::EnPassant;
        text += if is_en_passant { " e.p." } else { "" };
        text += match mark {
            Mark::None => "",
            Mark::Check if is_en_passant => " ch",
            Mark::Check => "ch",
            Mark::Mate => " mate",
        };
        text
    }

    /// Every way to describe a legal move, the ambiguous ones too. A castling has none.
    pub fn descriptions(&self, legal: Move) -> Vec<Described> {
        Scene { position: self, line: &[] }.forms(legal).collect()
    }
}

impl<R: Rules> Scene<'_, R> {
    /// Among forms of one length, books prefer `N-KB3` to `KN-B3`, and `BPxP` to `PxQP`.
    fn forms(&self, legal: Move) -> impl Iterator<Item = Described> {
        let is_described = !R::DAS && !matches!(legal.kind, Kind::Castle | Kind::Null);
        let victim = self.victim(legal);
        let form = move |mover, target| Described {
            mover,
            target,
            capture: victim.is_some(),
            promotion: legal.promotion(),
            en_passant: legal.kind == Kind::EnPassant,
            check: false,
        };
        let movers = move || self.names_of(legal.from).filter(move |_| is_described);
        let quiet = movers().filter(move |_| victim.is_none()).flat_map(move |mover| {
            let [.., either_wing, exact] = self.places_of(legal.to);
            [either_wing, exact].map(|square| form(mover, Target::Square(square)))
        });
        // After a capture `(Q)` is a promotion, so the man's place needs its rank.
        let can_follow = |man: &Named| {
            man.role == Role::Pawn || man.place.rank.is_some() || man.place.files == u8::MAX
        };
        let victims = victim.into_iter().flat_map(|at| self.names_of(at)).filter(can_follow);
        quiet.chain(
            victims.flat_map(move |man| movers().map(move |mover| form(mover, Target::Man(man)))),
        )
    }

    fn names_of(&self, square: Square) -> impl Iterator<Item = Named> {
        let role = self.position.man_at(square).map_or(Role::Pawn, |man| man.role());
        let bare = Named { role, wing: None, place: Place::ANYWHERE };
        let has_wing = move |wing: &Side| {
            matches!(role, Role::Rook | Role::Knight | Role::Bishop)
                && self.is_of_wing(square, *wing)
        };
        let winged = Side::ALL
            .into_iter()
            .filter(has_wing)
            .map(move |wing| Named { wing: Some(wing), ..bare });
        let placed = self.places_of(square).map(|place| Named { place, ..bare });
        [bare].into_iter().chain(winged).chain(placed)
    }

    /// `4`, `B`, `KB`, `B4` and `KB4`.
    fn places_of(&self, square: Square) -> [Place; 5] {
        let at = R::coord(square);
        let rank = Some(seen_by(self.position.turn(), at.rank));
        let file = 1_u8 << (at.file % 8);
        let pair = if matches!(at.file, 3 | 4) { file } else { file | file.reverse_bits() };
        [(u8::MAX, rank), (pair, None), (file, None), (pair, rank), (file, rank)]
            .map(|(files, rank)| Place { files, rank })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = FILES[self.files.trailing_zeros() as usize % 8];
        f.write_str(match self.files.count_ones() {
            1 => name,
            2 => name.trim_start_matches('Q'),
            _ => "",
        })?;
        self.rank.map_or(Ok(()), |rank| f.write_char(char::from(b'1' + rank)))
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, place) = (self.role.letter(), self.place);
        if let Some(wing) = self.wing {
            f.write_char(if wing == Side::King { 'K' } else { 'Q' })?;
        }
        match place {
            Place::ANYWHERE => f.write_char(letter),
            Place { rank: None, .. } if self.role == Role::Pawn => write!(f, "{place}{letter}"),
            _ => write!(f, "{letter}({place})"),
        }
    }
}

/// Without its marks.
impl fmt::Display for Described {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mover.fmt(f)?;
        f.write_char(if self.capture { 'x' } else { '-' })?;
        match self.target {
            Target::Square(square) => square.fmt(f)?,
            Target::Man(man) => man.fmt(f)?,
        }
        self.promotion.map_or(Ok(()), |role| write!(f, "({})", role.letter()))
    }
}
