use std::str::FromStr;

use das_rules::{AnyPosition, Color, Coord, Das, Man, Rules, Setup, Variant};

/// A position as far as a FEN gives it: the board, and perhaps the turn, castling and en passant.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// As each game reads it, since they spell castling rights differently.
    readings: Vec<(AnyPosition, Setup)>,
    fields: usize,
    /// A board alone, without brackets, says nothing of the men outside it.
    ignores_outside: bool,
}

impl Pattern {
    #[inline]
    pub(super) fn is_in(&self, position: &AnyPosition) -> bool {
        self.readings.iter().any(|(target, setup)| {
            occupies_the_same(position, target)
                && target.variant() == position.variant()
                && self.fits(&position.setup(), setup)
        })
    }

    fn fits(&self, a: &Setup, b: &Setup) -> bool {
        let counts = |(at, _): &&(Coord, Man)| !self.ignores_outside || at.file < Coord::LEFT;
        let has_same_men = a.men.iter().filter(counts).eq(b.men.iter().filter(counts));
        let agreements =
            [has_same_men, a.turn == b.turn, a.castling == b.castling, a.passed == b.passed];
        agreements.into_iter().take(self.fields).all(|agrees| agrees)
    }
}

fn occupies_the_same(a: &AnyPosition, b: &AnyPosition) -> bool {
    match (a, b) {
        (AnyPosition::Chess(a), AnyPosition::Chess(b)) => a.occupied() == b.occupied(),
        (AnyPosition::Das(a), AnyPosition::Das(b)) => {
            (a.occupied() ^ b.occupied()) & Das::BOARD == 0
        }
        _ => false,
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(fen: &str) -> Result<Pattern, String> {
        let setup = fen.parse::<Setup>().map_err(|fault| fault.to_string())?;
        let fields = fen.split_whitespace().count();
        let read = |variant| {
            // A board alone may have Black in check.
            let position = AnyPosition::from_setup(&setup, variant).or_else(|fault| match fields {
                1 => {
                    AnyPosition::from_setup(&Setup { turn: Color::Black, ..setup.clone() }, variant)
                }
                _ => Err(fault),
            });
            position.map(|(position, _)| (position, position.setup()))
        };
        let variants = [Variant::Das, Variant::Chess, Variant::Chess960];
        let readings = variants.into_iter().filter(|own| own.size() == setup.size).map(read);
        let readings = readings.collect::<Result<_, _>>().map_err(|fault| fault.to_string())?;
        Ok(Pattern { readings, fields, ignores_outside: fields == 1 && !fen.contains('[') })
    }
}
