use std::str::FromStr;

use das_record::quote;
use das_rules::{AnyPosition, Color, Coord, Man};

/// Some men on their squares, whatever else is on the board. It is written as a FEN's board, in
/// which a digit or `?` is any square and `_` an empty one, perhaps with the side to move.
#[derive(Clone, Debug)]
pub struct PartialPosition {
    size: usize,
    squares: Vec<(Coord, Option<Man>)>,
    turn: Option<Color>,
}

impl PartialPosition {
    #[inline]
    pub(super) fn is_in(&self, position: &AnyPosition) -> bool {
        self.squares.iter().all(|&(at, man)| position.man_on(at) == man)
            && usize::from(position.variant().size()) == self.size
            && self.turn.is_none_or(|turn| turn == position.turn())
    }
}

/// What each square of a rank must hold, where that is said.
fn read_rank(rank: &str) -> Option<Vec<Option<Option<Man>>>> {
    let (mut squares, mut letters) = (Vec::new(), rank.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '1' if letters.as_str().starts_with('0') => {
                squares.extend(letters.next().map(|_| [None; 10])?)
            }
            '1'..='9' => squares.extend((0..letter.to_digit(10)?).map(|_| None)),
            '?' => squares.push(None),
            '_' => squares.push(Some(None)),
            _ => squares.push(Some(Some(Man::read(letter, &mut letters)?))),
        }
    }
    Some(squares)
}

impl FromStr for PartialPosition {
    type Err = String;

    fn from_str(text: &str) -> Result<PartialPosition, String> {
        let mut fields = text.split_whitespace();
        let ranks: Vec<&str> = fields.next().unwrap_or_default().split('/').collect();
        let (size, mut squares) = (ranks.len(), Vec::new());
        if !matches!(size, 8 | 10) {
            return Err(format!("a board has 8 or 10 ranks, and this has {size}"));
        }
        for (rank, text) in (0..).zip(ranks.into_iter().rev()) {
            let own = read_rank(text).filter(|own| own.len() == size).ok_or_else(|| {
                format!(
                    "{} is no rank of {size} squares; write men, digits, `?` and `_`",
                    quote(text)
                )
            })?;
            squares.extend(
                (0..).zip(own).filter_map(|(file, man)| Some((Coord::new(file, rank), man?))),
            );
        }
        if let Some(man) = squares
            .iter()
            .filter_map(|(_, man)| *man)
            .find(|man| size == 8 && !man.role().is_orthodox())
        {
            return Err(format!("orthodox chess has no {}", man.role()));
        }
        let turn = match fields.next() {
            None | Some("-" | "?") => None,
            Some("w") => Some(Color::White),
            Some("b") => Some(Color::Black),
            Some(other) => {
                return Err(format!("{} is no side to move; write `w` or `b`", quote(other)));
            }
        };
        match fields.find(|field| *field != "-" && field.parse::<u32>().is_err()) {
            Some(_) => {
                Err("a pattern has no castling rights and no en passant square; write `-`"
                    .to_owned())
            }
            None => Ok(PartialPosition { size, squares, turn }),
        }
    }
}
