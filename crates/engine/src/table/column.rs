use std::str::FromStr;

use das_record::quote;

/// What one column of a table holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the manual describes them under the same names")]
pub enum Column {
    Tag(String),
    File,
    Game,
    Status,
    Plies,
    Moves,
    End,
    Ply,
    San,
    Uci,
    Fen,
    Clk,
    Emt,
    Eval,
    EvalMate,
    Comment,
}

/// These are in lower case, so that `fen` is a move's position and `FEN` the tag.
static NAMED: [(&str, Column); 15] = [
    ("file", Column::File),
    ("game", Column::Game),
    ("status", Column::Status),
    ("plies", Column::Plies),
    ("moves", Column::Moves),
    ("end", Column::End),
    ("ply", Column::Ply),
    ("san", Column::San),
    ("uci", Column::Uci),
    ("fen", Column::Fen),
    ("clk", Column::Clk),
    ("emt", Column::Emt),
    ("eval", Column::Eval),
    ("eval_mate", Column::EvalMate),
    ("comment", Column::Comment),
];

impl Column {
    /// Its heading.
    pub fn name(&self) -> &str {
        match self {
            Column::Tag(name) => name,
            _ => NAMED.iter().find(|(_, column)| column == self).map_or("", |(name, _)| name),
        }
    }

    /// Whether it holds counts or ratings.
    pub fn holds_integers(&self) -> bool {
        use Column::*;
        matches!(self, Game | Plies | Ply | EvalMate)
            || matches!(self, Tag(name) if is_rating(name))
    }

    pub(super) fn is_of_move(&self) -> bool {
        use Column::*;
        !matches!(self, Tag(_) | File | Game | Status | Plies | Moves | End)
    }
}

pub(super) fn is_rating(tag: &str) -> bool {
    tag.as_bytes().last_chunk::<3>().is_some_and(|end| end.eq_ignore_ascii_case(b"elo"))
}

impl FromStr for Column {
    type Err = String;

    fn from_str(name: &str) -> Result<Column, String> {
        let name = name.trim();
        match NAMED.iter().find(|(known, _)| *known == name) {
            Some((_, column)) => Ok(column.clone()),
            None if crate::text::could_name_tag(name) => Ok(Column::Tag(name.to_owned())),
            None => {
                let names = Vec::from_iter(NAMED.iter().map(|(name, _)| *name)).join(", ");
                Err(format!("{} is no column; write a tag's name, or one of {names}", quote(name)))
            }
        }
    }
}
