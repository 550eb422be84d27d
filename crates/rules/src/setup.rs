use crate::{AnyPosition, Bits, Color, Coord, Man, Position, Role, Rules, Rulings, Side, Variant};

/// Any arrangement of men, with the other fields of a FEN. Nothing about it has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The number of files and of ranks: 8 or 10.
    pub size: u8,
    /// The men, at most one to a square, outside pieces too.
    pub men: Vec<(Coord, Man)>,
    /// The side to move.
    pub turn: Color,
    /// The castling letters; empty for none.
    pub castling: String,
    /// The squares that a pawn has just passed.
    pub passed: Vec<Coord>,
    /// The plies since a capture, a pawn's move or Elva's.
    pub halfmoves: u32,
    /// The number of the move to be made.
    pub fullmoves: u32,
    /// Whether the FEN that it came from stopped before its en passant field.
    pub abridged: bool,
    /// How its rules are read, which no FEN says.
    pub rulings: Rulings,
}

impl Setup {
    /// An empty board with White to move.
    pub fn empty(size: u8) -> Setup {
        Setup {
            size,
            men: Vec::new(),
            turn: Color::White,
            castling: String::new(),
            passed: Vec::new(),
            halfmoves: 0,
            fullmoves: 1,
            abridged: false,
            rulings: Rulings::STEP,
        }
    }

    /// The man on a square.
    pub fn man_at(&self, coord: Coord) -> Option<Man> {
        self.men.iter().find(|(at, _)| *at == coord).map(|&(_, man)| man)
    }

    /// The castling letters by the problemists' convention: a King and a partner that stand at
    /// home may castle. There are none where the position cannot be played.
    pub fn conventional_castling(&self, variant: Variant) -> String {
        let castling = if variant == Variant::Das { "AFJLRafjlr" } else { "KQkq" }.to_owned();
        let position = AnyPosition::from_setup(&Setup { castling, ..self.clone() }, variant);
        position.map(|(position, _)| position.setup().castling).unwrap_or_default()
    }

    /// Changes what stands on a square, and returns what stood there.
    pub fn set(&mut self, coord: Coord, man: Option<Man>) -> Option<Man> {
        let before = self.man_at(coord);
        self.men.retain(|(at, _)| *at != coord);
        self.men.extend(man.map(|man| (coord, man)));
        before
    }
}

impl<R: Rules> Position<R> {
    /// Its men and rights, as its FEN gives them.
    pub fn setup(&self) -> Setup {
        let (squares, mut men) = (self.occupied().squares(), Vec::with_capacity(44));
        men.extend(squares.filter_map(|at| Some((R::coord(at), self.man_at(at)?))));
        let mut castling = String::new();
        for color in Color::ALL {
            let letters = if R::DAS { self.das_letters(color) } else { self.chess_letters(color) };
            castling.push_str(&color.pick(letters.to_ascii_uppercase(), letters));
        }
        Setup {
            size: R::SIZE,
            men,
            turn: self.turn,
            castling,
            passed: self.en_passant_targets().squares().map(R::coord).collect(),
            halfmoves: self.halfmoves,
            fullmoves: self.fullmoves,
            abridged: false,
            rulings: self.rulings(),
        }
    }

    /// Its FEN; X-FEN in Chess960.
    pub fn fen(&self) -> String {
        self.setup().to_string()
    }

    fn das_letters(&self, color: Color) -> String {
        let (unmoved, formed) = self.castling_state();
        let letters = [
            ('a', unmoved, 0),
            ('f', unmoved, 5),
            ('j', unmoved, 9),
            ('l', formed, 0),
            ('r', formed, 9),
        ];
        let holds =
            |&(_, set, file): &(char, R::Bits, u8)| set.has(R::at(file, R::home_rank(color)));
        letters.into_iter().filter(holds).map(|(letter, ..)| letter).collect()
    }

    /// X-FEN names a Rook by its file only when another stands further out.
    fn chess_letters(&self, color: Color) -> String {
        let (king, partners) = (self.king(color), self.castling_partners(color));
        let letter = |side| {
            let rook = partners.squares().find(|&rook| Side::of(king, rook) == side)?;
            Some(match side {
                _ if self.outermost_rook(color, side) != Some(rook) => {
                    Coord::file_letter(R::coord(rook).file)
                }
                Side::King => 'k',
                Side::Queen => 'q',
            })
        };
        Side::ALL.into_iter().filter_map(letter).collect()
    }

    pub(crate) fn outermost_rook(&self, color: Color, side: Side) -> Option<crate::Square> {
        let rooks = self.of_role(Role::Rook) & self.of_color(color) & R::rank(R::home_rank(color));
        let mut on_wing = rooks.squares().filter(|&rook| Side::of(self.king(color), rook) == side);
        if side == Side::King { on_wing.last() } else { on_wing.next() }
    }
}
