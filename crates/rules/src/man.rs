use std::{fmt, num::NonZeroU8, str::Chars};

use crate::{Color, Role};

/// What stands on one square: a piece, a pawn, or a Ship with its rider.
// Four bits of role, one of colour, two of rider.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Man(NonZeroU8);

const RIDERS: [Role; 4] = [Role::Knight, Role::Amazon, Role::Centurion, Role::Knight];

impl Man {
    /// A man by itself. A Transport or Frigate made this way carries a Knight.
    #[inline]
    pub const fn new(color: Color, role: Role) -> Man {
        Man::pack(color, role, 0)
    }

    /// The pair that a horse of `color` forms with a Ship of the colour `hull` (S2).
    #[inline]
    pub const fn loaded(color: Color, rider: Role, hull: Color) -> Man {
        let role = if color as u8 == hull as u8 { Role::Transport } else { Role::Frigate };
        let rider = match rider {
            Role::Amazon => 1,
            Role::Centurion => 2,
            _ => 0,
        };
        Man::pack(color, role, rider)
    }

    /// Every man there is: the ones that stand alone, then the loaded ships.
    pub fn all() -> impl Iterator<Item = Man> {
        let alone = Role::ALL.into_iter().filter(|role| !role.is_loaded());
        let alone = alone.flat_map(|role| Color::ALL.map(|color| Man::new(color, role)));
        let riders = alone.clone().filter(|man| man.role().is_horse());
        alone.chain(riders.flat_map(|rider| {
            Color::ALL.map(|hull| Man::loaded(rider.color(), rider.role(), hull))
        }))
    }

    #[inline]
    const fn pack(color: Color, role: Role, rider: u8) -> Man {
        match NonZeroU8::new(role as u8 | (color as u8) << 4 | rider << 5) {
            Some(bits) => Man(bits),
            None => Man(NonZeroU8::MIN),
        }
    }

    /// A number below 128 that tells all men apart, and is 0 for none.
    #[inline]
    pub const fn code(man: Option<Man>) -> u8 {
        match man {
            Some(man) => man.0.get(),
            None => 0,
        }
    }

    /// The side that moves it.
    #[inline]
    pub const fn color(self) -> Color {
        if self.0.get() & 16 == 0 { Color::White } else { Color::Black }
    }

    /// Its kind.
    #[inline]
    pub const fn role(self) -> Role {
        let index = (self.0.get() & 15).saturating_sub(1);
        Role::ALL[index as usize]
    }

    /// The horse aboard, if this is a loaded ship.
    #[inline]
    pub const fn rider(self) -> Option<Role> {
        if self.role().is_loaded() { Some(RIDERS[(self.0.get() >> 5 & 3) as usize]) } else { None }
    }

    /// The Ship's own colour, if this is a Ship, empty or loaded.
    #[inline]
    pub const fn hull(self) -> Option<Color> {
        match self.role() {
            Role::Ship | Role::Transport => Some(self.color()),
            Role::Frigate => Some(Color::ALL[1 - self.color() as usize]),
            _ => None,
        }
    }

    /// The man that one letter of a FEN stands for.
    pub(crate) fn of_letter(letter: char) -> Option<Man> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Role::from_letter(letter).filter(|role| !role.is_loaded()).map(|role| Man::new(color, role))
    }

    /// Reads its FEN from the first sign on. A loaded ship takes three more from `rest`.
    pub fn read(first: char, rest: &mut Chars<'_>) -> Option<Man> {
        if first != '(' {
            return Man::of_letter(first);
        }
        let rider = Man::of_letter(rest.next()?).filter(|man| man.role().is_horse())?;
        let ship = Man::of_letter(rest.next()?).filter(|man| man.role() == Role::Ship)?;
        (rest.next()? == ')').then(|| Man::loaded(rider.color(), rider.role(), ship.color()))
    }

    /// The FEN of a man or of none, and its length: a letter, or rider and Ship in parentheses.
    #[inline]
    pub(crate) fn fen(man: Option<Man>) -> &'static ([u8; 4], usize) {
        const fn letter(color: Color, role: Role) -> u8 {
            role.letter() as u8 | (color as u8) << 5
        }
        static FENS: [([u8; 4], usize); 128] = {
            let (mut fens, mut code) = ([([0; 4], 0); 128], NonZeroU8::MIN);
            while code.get() < 128 {
                let man = Man(code);
                fens[code.get() as usize] = match (man.rider(), man.hull()) {
                    (Some(rider), Some(hull)) => {
                        ([b'(', letter(man.color(), rider), letter(hull, Role::Ship), b')'], 4)
                    }
                    _ => ([letter(man.color(), man.role()); 4], 1),
                };
                code = code.saturating_add(1);
            }
            fens
        };
        &FENS[usize::from(Man::code(man) & 127)]
    }
}

impl fmt::Display for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fen, len) = Man::fen(Some(*self));
        f.write_str(&String::from_utf8_lossy(&fen[..*len]))
    }
}

impl fmt::Debug for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
