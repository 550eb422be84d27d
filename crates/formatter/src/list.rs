//! Problems as lists of men, in English or Russian.

use das_record::{
    Diagnostic, Game, Key, Language,
    list::{self, CASTLING, COUNTERS, EN_PASSANT, SOLUTION},
    opcode::is_placeholder,
    problem::{Claim, Intended},
};
use das_rules::{AnyPosition, Color, Coord, Man, Role, Setup, Variant};

use crate::{
    diagram::{self, unwritable},
    pgn::{self, Style},
};

const FORMAT: &str = "a list of men";
/// The order in which problemists list the men. The pawns come last.
const ORDER: &str = "KQRSTFMWVBACNEP";

struct List {
    language: Language,
    text: String,
}

/// Appends a problem with its printed solution, or a position, and a blank line. On an error it
/// appends nothing.
pub fn write(game: &Game, style: &Style, out: &mut Vec<u8>) -> Result<(), Box<Diagnostic>> {
    let start = diagram::start(game, FORMAT)?;
    let refuse = |why| Err(unwritable(game, Key::Fen, FORMAT, why));
    let language = match style.language.unwrap_or(game.language) {
        Language::Russian => Language::Russian,
        _ if style.language.is_none_or(|it| it == Language::English) => Language::English,
        _ => return refuse("lists are written in English and Russian only"),
    };
    let has_moves = game.has_moves();
    if has_moves && game.claim.is_none() {
        return refuse("it is a game, and no problem");
    } else if has_moves && game.is_verbatim {
        return refuse("its moves cannot be rewritten until its warnings are mended");
    }

    let (mut list, setup) = (List { language, text: String::new() }, start.setup());
    list.heading(game);
    Color::ALL.into_iter().for_each(|color| list.side(&setup, color));
    if let Some(claim) = &game.claim {
        list.claim(claim);
    }
    list.state(game, &start, &setup);
    if !game.items.is_empty() || !game.trailing.is_empty() {
        list.solution(game, style)?;
    }
    out.extend_from_slice(list.text.as_bytes());
    out.push(b'\n');
    Ok(())
}

impl List {
    fn line(&mut self, line: &str) {
        self.text.extend([line.replace(char::is_control, " ").trim(), "\n"]);
    }

    fn field(&mut self, name: &str, value: &str) {
        self.line(&format!("{}: {value}", list::label(name, self.language)));
    }

    fn say<'a>(&self, english: &'a str, russian: &'a str) -> &'a str {
        if self.language == Language::Russian { russian } else { english }
    }

    fn heading(&mut self, game: &Game) {
        let is_said = |(_, value): &(&str, &str)| !is_placeholder(value) && !value.is_empty();
        for (name, value) in diagram::metadata(game).filter(is_said) {
            self.field(name, value);
        }
    }

    fn side(&mut self, setup: &Setup, color: Color) {
        let mut men = Vec::from_iter(setup.men.iter().filter(|(_, man)| man.color() == color));
        men.sort_by_key(|(at, man)| (ORDER.find(man.role().letter()), at.file, at.rank));
        let pawns = men.iter().filter(|(_, man)| man.role() == Role::Pawn).count();
        let mark = self.say(
            if pawns == 1 { "pawn " } else { "pawns " },
            if pawns == 1 { "п. " } else { "пп. " },
        );
        let spell = |(index, &&(at, man)): (usize, &&(Coord, Man))| {
            let letters = |role| list::letters(role, self.language);
            match man.rider() {
                Some(rider) => format!("{}({}){at}", letters(man.role()), letters(rider)),
                None if index + pawns == men.len() => format!("{mark}{at}"),
                None => format!("{}{at}", letters(man.role())),
            }
        };
        let spelled = Vec::from_iter(men.iter().enumerate().map(spell)).join(", ");
        self.line(&format!("{}: {spelled} ({}).", list::side(color, self.language), men.len()));
    }

    fn claim(&mut self, claim: &Claim) {
        let aims = [
            ("#", "Mate", "Мат"),
            ("h#", "Helpmate", "Кооперативный мат"),
            ("s#", "Selfmate", "Обратный мат"),
            ("=", "Stalemate", "Пат"),
        ];
        let worded = aims.into_iter().find_map(|(sign, english, russian)| {
            let moves: u8 =
                claim.provable().and(claim.spelling.strip_prefix(sign))?.parse().ok()?;
            let unit = match (moves % 10, moves / 10 % 10) {
                (_, 1) | (0 | 5.., _) => "ходов",
                (1, _) => "ход",
                _ => "хода",
            };
            let (english, russian) =
                (format!("{english} in {moves}"), format!("{russian} в {moves} {unit}"));
            Some(self.say(&english, &russian).to_owned())
        });
        match worded {
            Some(words) => self.line(&words),
            None => self.field(Key::Stipulation.name(), &claim.spelling),
        }
        match claim.intended {
            Intended::Stated(number, _) => self.field(Key::Solutions.name(), &number.to_string()),
            Intended::Unstated => self.field(Key::Solutions.name(), "?"),
            Intended::Printed => {}
        }
        if claim.defender_starts {
            self.field("Starts", "defender");
        }
    }

    /// What a reader would not take for granted.
    fn state(&mut self, game: &Game, start: &AnyPosition, setup: &Setup) {
        let asked = game.claim.as_ref().and_then(|claim| claim.stipulation);
        if setup.turn != asked.map_or(Color::White, |asked| asked.conventional_starter()) {
            let english = setup.turn.pick("White to move", "Black to move");
            self.line(self.say(english, setup.turn.pick("Ход белых", "Ход чёрных")));
        }
        // An S alone could be a problemist's Knight.
        let shows_das = |(at, man): &(Coord, Man)| {
            at.file.max(at.rank) >= 8 || !man.role().is_orthodox() && man.role() != Role::Ship
        };
        if start.variant() != Variant::Chess && !setup.men.iter().any(shows_das) {
            self.field(Key::Variant.name(), start.variant().tag_value());
        }
        if let Some(rulings) = game.chosen_rulings() {
            self.field(Key::Rulings.name(), rulings.name());
        }
        if setup.castling != setup.conventional_castling(start.variant()) {
            self.field(CASTLING, if setup.castling.is_empty() { "-" } else { &setup.castling });
        }
        if !setup.passed.is_empty() {
            self.field(EN_PASSANT, &String::from_iter(setup.passed.iter().map(Coord::to_string)));
        }
        if (setup.halfmoves, setup.fullmoves) != (0, 1) {
            self.field(COUNTERS, &format!("{} {}", setup.halfmoves, setup.fullmoves));
        }
    }

    /// The solution is PGN's movetext, which alone holds all its lines and comments exactly.
    fn solution(&mut self, game: &Game, style: &Style) -> Result<(), Box<Diagnostic>> {
        let mut moves = Vec::new();
        pgn::solution(game, style, self.language, &mut moves)?;
        self.field(SOLUTION, "");
        self.text.extend([&indented(String::from_utf8_lossy(&moves).trim_end()), "\n"]);
        Ok(())
    }
}

/// Movetext with each variation on a line of its own, set in by its depth.
fn indented(movetext: &str) -> String {
    const DEEPEST: usize = 8;
    let (mut text, mut depth, mut comment_end) = (String::new(), 0, None);
    let mut signs = movetext.chars().peekable();
    while let Some(sign) = signs.next() {
        match (comment_end, sign) {
            (Some(end), _) => comment_end = comment_end.filter(|_| sign != end),
            (None, '{') => comment_end = Some('}'),
            (None, ';' | '%') => comment_end = Some('\n'),
            (None, '(') => depth += 1,
            (None, ')') => depth -= usize::from(depth > 0),
            (None, ' ') if signs.peek() == Some(&'(') || text.ends_with(')') => {
                let depth = depth + usize::from(signs.peek() == Some(&'('));
                text.extend(["\n", &"  ".repeat(depth.min(DEEPEST))]);
                continue;
            }
            _ => {}
        }
        text.push(sign);
    }
    text
}
