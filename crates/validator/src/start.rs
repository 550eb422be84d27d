//! What a record's tags say about its game, its first position and its letters.

use das_parser::Record;
use das_record::{Code, Diagnostic, Key, Language, Span, quote};
use das_rules::{AnyPosition, Oddity, Rulings, Setup, Variant};

use crate::{Assumptions, odd_start};

#[rustfmt::skip]
const DAS_NAMES: &[&str] = &[
    "das", "daschess", "daso", "dasshakhmaty", "дас", "дасшахматы", "дасо", "udmurtchess", "udmurt",
    "удмуртскиешахматы",
];
#[rustfmt::skip]
const CHESS_NAMES: &[&str] = &[
    "chess", "standard", "standardchess", "normal", "orthodox", "orthodoxchess", "classical",
    "classic", "regular", "std", "schach", "шахматы",
];
#[rustfmt::skip]
const CHESS960_NAMES: &[&str] = &[
    "chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess", "fischerandomchess",
    "fischer", "fisherrandom", "frc", "dfrc", "doublefischerrandom", "freestyle", "freestylechess",
    "schach960", "wildfr", "chess9lx", "шахматы960", "шахматыфишера",
];
/// These say only that the game may start from a FEN.
const SILENT_NAMES: &[&str] =
    &["", "fromposition", "position", "setup", "custom", "oddschess", "odds"];
#[rustfmt::skip]
const UNSUPPORTED_NAMES: &[&str] = &[
    "3check", "threecheck", "5check", "fivecheck", "almost", "amazon", "antichess", "anti", "asean",
    "atomic", "berolina", "bughouse", "cambodian", "capablanca", "capahouse", "caparandom",
    "capablancarandom", "chaturanga", "checkless", "circe", "courier", "crazyhouse", "cylinder",
    "dark", "darkchess", "duck", "duckchess", "embassy", "extinction", "fogofwar", "fourplayer",
    "giveaway", "gothic", "grand", "grandchess", "grid", "horde", "janggi", "janus",
    "kingofthehill", "koth", "knightmate", "kriegspiel", "losalamos", "loser", "losers", "losing",
    "makruk", "minishogi", "nocastle", "nocastling", "placement", "progressive", "racingkings",
    "schess", "seirawan", "shako", "shatranj", "shogi", "sittuyin", "spartan", "suicide", "torpedo",
    "twokings", "wildcastle", "xiangqi", "zh",
];

/// What a tag says, or the diagnostic that keeps the record from being replayed.
pub(crate) type Read<T> = Result<T, Box<Diagnostic>>;

/// A first position that the record may have.
pub(crate) struct Start {
    pub(crate) position: AnyPosition,
    pub(crate) oddities: Vec<Oddity>,
}

/// The first positions to try, the likeliest first.
pub(crate) enum Starts {
    Usual(&'static [Variant], Rulings),
    Given(Vec<Start>),
}

impl Starts {
    pub(crate) fn get(&self, index: usize) -> Option<&AnyPosition> {
        match self {
            Starts::Usual(variants, rulings) => {
                variants.get(index).map(|&variant| AnyPosition::start_under(variant, *rulings))
            }
            Starts::Given(starts) => starts.get(index).map(|start| &start.position),
        }
    }

    pub(crate) fn oddities(&self, index: usize) -> &[Oddity] {
        match self {
            Starts::Usual(..) => &[],
            Starts::Given(starts) => starts.get(index).map_or(&[], |start| &start.oddities),
        }
    }
}

/// The game that the Variant tag names.
pub(crate) fn tagged_variant(text: &str, record: &Record) -> Read<Option<Variant>> {
    let Some((value, span)) = record.value(Key::Variant, text) else { return Ok(None) };
    if value == "Das" {
        return Ok(Some(Variant::Das));
    }
    let name: String = value
        .chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect();
    let known = [
        (DAS_NAMES, Variant::Das),
        (CHESS_NAMES, Variant::Chess),
        (CHESS960_NAMES, Variant::Chess960),
    ];
    if let Some((_, variant)) = known.into_iter().find(|(names, _)| names.contains(&name.as_str()))
    {
        return Ok(Some(variant));
    }
    if SILENT_NAMES.contains(&name.as_str()) {
        return Ok(None);
    }
    let stems = [Some(name.as_str()), name.strip_suffix("chess"), name.strip_suffix("960")];
    let is_wild = name.strip_prefix("wild").is_some_and(|kind| kind.starts_with(char::is_numeric));
    let value = quote(&value);
    if is_wild || stems.into_iter().flatten().any(|stem| UNSUPPORTED_NAMES.contains(&stem)) {
        let message = format!("the rules of {value} are not built in");
        let warning = Diagnostic::new(Code::UnsupportedVariant, span, message);
        return Err(warning.label("the record is not checked").into());
    }
    let message = format!("{value} is not a known variant");
    Err(refusal(Code::UnknownVariant, span, message, "write `Das`, `Standard` or `Chess960`"))
}

/// The reading that the Rulings tag chooses. Outside Das, a tag of that name may be about anything,
/// so there only what looks like a choice has to be one.
pub(crate) fn tagged_rulings(text: &str, record: &Record, is_das: bool) -> Read<Option<Rulings>> {
    let Some((value, span)) = record.value(Key::Rulings, text) else { return Ok(None) };
    match value.parse() {
        Ok(rulings) => Ok(Some(rulings)),
        Err(_) if !is_das && !value.contains('=') => Ok(None),
        Err(help) => {
            let message = format!("{} is not a known ruling", quote(&value));
            Err(refusal(Code::UnknownRuling, span, message, &help))
        }
    }
}

pub(crate) fn starts(
    text: &str,
    record: &Record,
    tagged: Option<Variant>,
    assumed: &Assumptions,
    warnings: &mut Vec<Diagnostic>,
) -> Read<Starts> {
    let Some((fen, span)) = record.value(Key::Fen, text).filter(|(fen, _)| !fen.trim().is_empty())
    else {
        let told = tagged.or(assumed.variant);
        let rulings = tagged_rulings(text, record, told == Some(Variant::Das))?;
        let variants: &[Variant] = match told {
            Some(Variant::Das) => &[Variant::Das],
            Some(Variant::Chess960) => &[Variant::Chess960],
            Some(_) => &[Variant::Chess],
            None if rulings == Some(Rulings::SLIDE) => &[Variant::Das],
            None => &[Variant::Chess, Variant::Das],
        };
        return Ok(Starts::Usual(variants, rulings.unwrap_or(assumed.rulings)));
    };
    let help = "mend the FEN; the moves are not replayed without it";
    let bad_fen = |message| refusal(Code::BadFen, span, message, help);
    let mut setup = fen.parse::<Setup>().or_else(|fault| {
        let (setup, warning) = odd_start::tidied(&fen, span)
            .ok_or_else(|| bad_fen(format!("the FEN cannot be read: {fault}")))?;
        warnings.push(warning);
        Read::Ok(setup)
    })?;
    if let Some(warning) =
        odd_start::mere_diagram(&setup, record, span).filter(|_| assumed.stipulation.is_none())
    {
        return Err(Box::new(warning));
    }
    let is_das = setup.size == Variant::Das.size();
    setup.rulings = tagged_rulings(text, record, is_das)?.unwrap_or(assumed.rulings);
    if let Some(variant) = tagged.filter(|variant| variant.size() != setup.size) {
        let size = setup.size;
        let fault =
            format!("the FEN has a board of {size}×{size}, but the Variant tag says {variant}");
        return Err(bad_fen(fault));
    }
    let start = |variant| match AnyPosition::from_setup(&setup, variant) {
        Ok((position, oddities)) => Ok(Start { position, oddities }),
        Err(fault) => Err(bad_fen(format!("the FEN's position cannot be played: {fault}"))),
    };
    let told = tagged.or(assumed.variant).filter(|variant| variant.size() == setup.size);
    if told.is_some() || setup.size != Variant::Chess.size() {
        return Ok(Starts::Given(vec![start(setup.variant(told))?]));
    }
    // Chess960 is worth trying only where it keeps castling rights that chess must drop.
    let (chess, shuffled) = (start(Variant::Chess)?, start(Variant::Chess960)?);
    let drops_rights =
        |start: &Start| start.oddities.iter().any(|odd| matches!(odd, Oddity::CastlingDropped(_)));
    Ok(Starts::Given(
        match (drops_rights(&chess) && !drops_rights(&shuffled), setup.variant(None)) {
            (false, _) => vec![chess],
            (true, Variant::Chess960) => vec![shuffled],
            (true, _) => vec![chess, shuffled],
        },
    ))
}

fn refusal(code: Code, span: Span, message: String, help: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(code, span, message).help(help))
}

/// The language that the PieceLetters tag names, or else the assumed.
pub(crate) fn language(
    text: &str,
    record: &Record,
    starts: &Starts,
    assumed: &Assumptions,
) -> Read<Option<Language>> {
    let covers =
        |language: Language| starts.get(0).is_none_or(|start| language.covers(start.variant()));
    let Some((value, span)) = record.value(Key::PieceLetters, text) else {
        return Ok(assumed.language.filter(|&language| covers(language)));
    };
    let (message, help) = match value.parse::<Language>() {
        Ok(language) if covers(language) => return Ok(Some(language)),
        Ok(language) => {
            (format!("Das chess has no {language} piece letters"), "write `en` or `ru`".to_owned())
        }
        Err(help) => (format!("{} names no known piece letters", quote(&value)), help),
    };
    Err(refusal(Code::UnknownLanguage, span, message, &help))
}
