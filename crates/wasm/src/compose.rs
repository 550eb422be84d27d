//! Setting up a position, and solving it.

use das::{Checker, Color, Position, Setup, Variant, page_parts};
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use crate::{Fault, outline};

#[derive(Deserialize)]
pub struct Changes {
    from: Origin,
    #[serde(default)]
    put: Vec<(String, Option<String>)>,
    black: Option<bool>,
    castling: Option<String>,
}

/// A board is that of Das chess if `das` is true, and otherwise the orthodox one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Origin {
    Fen(String),
    Empty { das: bool },
    Start { das: bool },
}

impl Changes {
    pub fn apply(self) -> Result<Value, Fault> {
        let variant = |is_das| if is_das { Variant::Das } else { Variant::Chess };
        let mut setup: Setup = match self.from {
            Origin::Fen(fen) => fen.parse()?,
            Origin::Empty { das } => Setup::empty(variant(das)),
            Origin::Start { das } => Position::start(variant(das)).fen().parse()?,
        };
        for (square, man) in self.put {
            setup.put(square.parse()?, man.map(|man| man.parse()).transpose()?)?;
        }
        if let Some(is_black) = self.black {
            setup.set_turn(if is_black { Color::Black } else { Color::White });
        }
        setup.set_castling(&self.castling.unwrap_or_else(|| setup.castling().to_owned()));
        let men = setup.pieces().map(|(square, man)| [square.to_string(), man.to_string()]);
        Ok(json!({
            "das": setup.variant() == Variant::Das,
            "men": Vec::from_iter(men),
            "black": setup.turn() == Color::Black,
            "castling": setup.castling(),
            "possible": setup.possible_castling(),
            "fault": setup.fault().map(Fault::from),
            "fen": setup.to_string(),
        }))
    }
}

/// What proving a problem showed, and its record with the solutions if it has any.
pub fn solve(checker: &Checker, text: &str) -> Result<Value, Fault> {
    let records = checker.clone().solutions(true).check_str(text);
    let problem = records.first().ok_or("there is no problem to solve")?;
    let solved = problem.solution().map(|game| game.to_record()).transpose()?;
    let body = page_parts::solution(problem).map(RawValue::from_string).transpose()?;
    let solved = solved.map(
        |record| json!({ "body": body, "text": record.text(), "meant": record.tag("Solutions") }),
    );
    Ok(json!({ "proved": outline::of(text, &records)?.first(), "solved": solved }))
}
