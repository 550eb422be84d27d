//! EPD: a position a line.

mod play;

use das_record::{
    Diagnostic, Game, Key, escape,
    opcode::{self, FORMS_TAG, Form},
    problem::{Claim, Genre, Goal, Printed},
};
use das_rules::{AnyPosition, Rulings, Setup, Variant};

use self::play::Play;
use crate::diagram::{self, Held};

/// Appends a game's positions, or a problem's diagram and claim. A problem and a record without
/// moves keep their tags, as operations. `is_last_only` leaves out a game's earlier positions.
pub fn write(game: &Game, is_last_only: bool, out: &mut Vec<u8>) -> Result<Held, Box<Diagnostic>> {
    let mut position = diagram::start(game, "EPD")?;
    let (claim, mut lost_play) = (game.claim.as_ref(), None);
    if claim.is_some() || !game.has_moves() {
        let mut line = Line::of(&position);
        line.keep_rights(game);
        line.forms = Form::list(game.value_named(FORMS_TAG).unwrap_or_default()).collect();
        let printed = Printed::of(game);
        let mut play = Play::new(position, &printed, claim);
        for (name, value) in diagram::metadata(game) {
            if line.form(name, value).is_some_and(|form| !play.admits(&form.opcode, value)) {
                line.inert.push(name.to_owned());
            }
        }
        if let Some(claim) = claim {
            line.claim(claim, &printed, play.operations());
            lost_play = play.first_lost();
        }
        let has_id = game.value_named("Id").is_some();
        for (name, value) in diagram::metadata(game) {
            let is_id = Key::of(name) == Key::Event && !has_id && line.listed(name).is_none();
            line.tag(if is_id { "Id" } else { name }, value);
        }
        line.write(out);
    } else {
        for notated in game.main_line() {
            if !is_last_only {
                Line::of(&position).write(out);
            }
            position.play(notated.raw);
        }
        Line::of(&position).write(out);
    }
    Ok(Held::of(game, lost_play))
}

struct Line {
    setup: Setup,
    operations: Vec<(Form, String)>,
    /// The forms that the record asks for, each with the name of its tag.
    forms: Vec<(String, Form)>,
    /// The tags that as operations would say more about moves than the record does.
    inert: Vec<String>,
}

impl Line {
    fn of(position: &AnyPosition) -> Line {
        let (operations, forms, inert) = Default::default();
        let mut line = Line { setup: position.setup(), operations, forms, inert };
        if (line.setup.halfmoves, line.setup.fullmoves) != (0, 1) {
            line.bare("hmvc", line.setup.halfmoves.to_string());
            line.bare("fmvn", line.setup.fullmoves.to_string());
        }
        // The board's size tells the other two games apart.
        if position.variant() == Variant::Chess960 {
            line.tag("Variant", "Chess960");
        }
        if position.rulings() != Rulings::STEP {
            line.tag(Key::Rulings.name(), position.rulings().name());
        }
        line
    }

    /// Rights that chess had to drop stay as they were written, if Chess960 has them.
    fn keep_rights(&mut self, game: &Game) {
        let fen = game.value(Key::Fen).filter(|_| game.variant == Some(Variant::Chess));
        let shuffled = fen.and_then(|fen| AnyPosition::from_fen(fen, Some(Variant::Chess960)).ok());
        if let Some(rights) = shuffled.map(|(position, _)| position.setup().castling)
            && let Some(written) = fen.and_then(|fen| fen.split_whitespace().nth(2))
            && rights.len() > self.setup.castling.len()
            && game.tag(Key::Variant).is_none()
        {
            written.clone_into(&mut self.setup.castling);
        }
    }

    fn bare(&mut self, opcode: &str, operands: String) {
        self.operations.push((Form { opcode: opcode.to_owned(), is_string: false }, operands));
    }

    fn listed(&self, name: &str) -> Option<Form> {
        self.forms.iter().find(|(tag, _)| tag == name).map(|(_, form)| form.clone())
    }

    fn form(&self, name: &str, value: &str) -> Option<Form> {
        self.listed(name).or_else(|| Form::usual(name, value))
    }

    fn claim(&mut self, claim: &Claim, printed: &Printed, moves: Vec<(&str, String)>) {
        let mate = claim
            .provable()
            .filter(|it| (it.genre(), it.goal()) == (Genre::Direct, Goal::Mate) && !it.is_series());
        match mate.map(|mate| mate.moves()) {
            Some(moves) if claim.defender_starts => self.bare("bm", format!("#-{moves}")),
            Some(moves) => self.bare("dm", moves.to_string()),
            None => {
                self.claimed("Stipulation", claim.spelling.trim().to_lowercase());
                if claim.defender_starts {
                    self.claimed("Starts", "defender".to_owned());
                }
            }
        }
        moves.into_iter().for_each(|(opcode, moves)| self.bare(opcode, moves));
        // `dm` by itself claims a length only.
        match claim.solutions(printed) {
            Some(number) if !claim.defender_starts => self.claimed("Solutions", number.to_string()),
            None if mate.is_none() => self.claimed("Solutions", "?".to_owned()),
            _ => {}
        }
    }

    /// A part of the claim, which counts even where it is `?`.
    fn claimed(&mut self, name: &str, value: String) {
        let is_number = value.bytes().all(|byte| byte.is_ascii_digit());
        let usual = Form { opcode: name.to_ascii_lowercase(), is_string: true };
        self.operations.push((self.listed(name).filter(|_| is_number).unwrap_or(usual), value));
    }

    fn tag(&mut self, name: &str, value: &str) {
        let Some(mut form) = self.form(name, value) else { return };
        let value = value.replace(['\r', '\n'], " ");
        // These would change the position or the claim.
        let is_game = form.opcode == "moves" && (form.is_string || value.parse::<u64>().is_err());
        if is_game
            || self.inert.iter().any(|inert| inert == name)
            || matches!(&*form.opcode, "dm" | "hmvc" | "fmvn")
            || !opcode::is_opcode(&form.opcode)
        {
            form.opcode.insert_str(0, "tag_");
        }
        // A tag holds the operands of a repeated opcode with a semicolon between them.
        let is_closed = |operands: &str| {
            !operands.contains(';') && operands.matches('"').count().is_multiple_of(2)
        };
        if !form.is_string && value.split("; ").all(is_closed) {
            value.split("; ").for_each(|operands| self.bare(&form.opcode, operands.to_owned()));
        } else {
            self.operations.push((Form { is_string: true, ..form }, value));
        }
    }

    /// The standard has no way to put a quote in a string, so only a line with one has escapes.
    fn write(&self, out: &mut Vec<u8>) {
        let fen = self.setup.to_string();
        out.extend_from_slice(fen.rsplitn(3, ' ').last().unwrap_or_default().as_bytes());
        let has_escapes =
            self.operations.iter().any(|(form, it)| form.is_string && it.contains('"'));
        for (Form { opcode, is_string }, value) in &self.operations {
            let operation = match is_string {
                true if has_escapes => format!(" {opcode} \"{}\";", escape(value)),
                true => format!(" {opcode} \"{value}\";"),
                false if value.is_empty() => format!(" {opcode};"),
                false => format!(" {opcode} {value};"),
            };
            out.extend_from_slice(operation.as_bytes());
        }
        out.push(b'\n');
    }
}
