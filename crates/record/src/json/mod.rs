//! The JSON form of a record. `grammar/record.schema.json` is generated from these types, and their
//! comments are its descriptions. The schema says what is written; a reader asks for less.

mod piece;
mod readings;
mod schema;
mod text;

pub use piece::Piece;
pub use readings::{Readings, Units};
pub use schema::schema_of;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
pub use text::{Tags, Text};

/// The `version` that is written, and the only one that is read.
pub const VERSION: u32 = 1;

/// One game or problem of Das chess or orthodox chess, as `das convert` writes it.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(bound(deserialize = "'de: 'a"))]
#[schemars(deny_unknown_fields)]
#[serde(expecting = "a record such as {\"moves\":[…]}")]
pub struct Record<'a> {
    /// The version of this format.
    #[schemars(required, extend("const" = VERSION))]
    pub version: Option<u32>,
    /// What replaying showed.
    #[schemars(required, extend("enum" = ["valid", "invalid", "not-checked"]))]
    pub status: Option<Text<'a>>,
    /// The file that it was converted from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Text<'a>>,
    /// Its number there, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<u64>,
    /// The game that it was replayed as.
    #[schemars(extend("enum" = ["das", "chess", "chess960", null]))]
    pub variant: Option<Text<'a>>,
    /// The reading of the Das rules that it was replayed under, unless that is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rulings: Option<Text<'a>>,
    /// What stands before the tags.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    pub before: Vec<Note<'a>>,
    /// The first tag of each name, in the record's order.
    #[schemars(required)]
    pub tags: Option<Tags<'a>>,
    /// The tags whose name came before, in any case.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    pub repeated_tags: Vec<RepeatedTag<'a>>,
    /// What stands among the tags.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    pub tag_notes: Vec<TagNote<'a>>,
    /// The FEN of the first position, if it is playable.
    pub start: Option<Text<'a>>,
    /// What stands before the first move.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    pub intro: Vec<Note<'a>>,
    /// The main line, as far as it is legal.
    #[schemars(required)]
    pub moves: Option<Vec<Move<'a>>>,
    /// The result after the moves, or else the Result tag's.
    #[schemars(required, extend("enum" = ["1-0", "0-1", "1/2-1/2", "*"]))]
    pub result: Option<Text<'a>>,
    /// The FEN of the position after `moves`.
    pub end: Option<Text<'a>>,
    /// What follows the result on its line.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    pub trailing: Vec<Note<'a>>,
    /// What follows the last record of a file.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    pub after: Vec<Note<'a>>,
    /// Why it is invalid.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    pub errors: Vec<Fault<'a>>,
    /// The whole record as PGN, if it is not valid or the other keys cannot hold all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Text<'a>>,
}

/// A legal move, or a null move.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(bound(deserialize = "'de: 'a"))]
#[schemars(deny_unknown_fields)]
#[serde(expecting = "a move such as {\"san\":\"e4\"}")]
pub struct Move<'a> {
    /// In standard algebraic notation with English letters; `--` for a null move.
    #[schemars(required)]
    pub san: Option<Text<'a>>,
    /// In coordinates; `0000` for a null move. In Chess960 a castling is King takes Rook.
    #[schemars(required)]
    pub uci: Option<Text<'a>>,
    /// The man that moves: the King in a castling, the horse in a rider's move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Piece>,
    /// The square that it leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Text<'a>>,
    /// The square that it lands on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Text<'a>>,
    /// What leaves the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<Piece>,
    /// What the mover becomes on the far rank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub promotion: Option<Piece>,
    /// The King's partner in a castling.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub castling: Option<Piece>,
    /// The pair that is formed by boarding a Ship.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boarding: Option<Piece>,
    /// The position after the move, with `--fens`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<Text<'a>>,
    /// What follows the move, in the record's order.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    pub notes: Vec<Note<'a>>,
    /// The seconds left on the clock, from `[%clk]` or an engine's report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clk: Option<f64>,
    /// The seconds that the move took, from `[%emt]` or an engine's report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emt: Option<f64>,
    /// White's advantage in pawns, from `[%eval]` or an engine's report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eval: Option<f64>,
    /// The moves until White mates, negative if Black does, from `[%eval #…]` or an engine's report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eval_mate: Option<i32>,
}

/// Anything that is neither a tag nor a move. It has exactly one key.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(bound(deserialize = "'de: 'a"))]
#[schemars(deny_unknown_fields)]
#[serde(expecting = "a note such as {\"comment\":\"…\"}")]
#[schemars(extend("minProperties" = 1, "maxProperties" = 1))]
pub struct Note<'a> {
    /// The text between `{` and `}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<Text<'a>>,
    /// The text after `;`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_comment: Option<Text<'a>>,
    /// The text of a line that starts with `%`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escape: Option<Text<'a>>,
    /// A line of text between records; an empty one stands for blank lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Text<'a>>,
    /// A NAG: 1 for `!`, 2 for `?`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nag: Option<u8>,
    /// A line that is played in place of the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variation: Option<Variation<'a>>,
    /// A result that does not end the record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Text<'a>>,
}

/// A line beside the main line.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(bound(deserialize = "'de: 'a"))]
#[schemars(deny_unknown_fields)]
#[serde(expecting = "a variation such as {\"moves\":[…]}")]
pub struct Variation<'a> {
    /// What stands before its first move.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    pub intro: Vec<Note<'a>>,
    /// Its moves, as far as they are legal.
    #[serde(default)]
    pub moves: Vec<Move<'a>>,
}

/// A tag whose name came before.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(bound(deserialize = "'de: 'a"))]
#[schemars(deny_unknown_fields)]
pub struct RepeatedTag<'a> {
    /// How many tags stand before it, repeated ones too.
    pub at: usize,
    /// Its name.
    pub name: Text<'a>,
    /// Its value.
    pub value: Text<'a>,
}

/// A comment or a `%` line among the tags.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(bound(deserialize = "'de: 'a"))]
#[schemars(deny_unknown_fields)]
pub struct TagNote<'a> {
    /// How many tags stand before it, repeated ones too.
    pub at: usize,
    /// The note.
    pub note: Note<'a>,
}

/// An error in a record.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(bound(deserialize = "'de: 'a"))]
#[schemars(deny_unknown_fields)]
pub struct Fault<'a> {
    /// Its kind, which `das explain` describes.
    pub code: Text<'a>,
    /// What is wrong.
    pub message: Text<'a>,
    /// The line in the file that was converted, from 1.
    pub line: u64,
    /// The column, from 1, in characters.
    pub column: u64,
    /// The move that it is about, from 1 at the record's start.
    pub ply: Option<u32>,
}

/// Databases write `null` for a list that a record lacks.
fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(json: D) -> Result<Vec<T>, D::Error> {
    Option::deserialize(json).map(Option::unwrap_or_default)
}
