//! Stipulations in words, as books and puzzles have them: "Mate in two", "Мат в 2 хода".

use das_rules::Color;

/// The words that name an aim, and the stipulation that each begins.
const AIMS: &[(&str, &[&str])] = &[
    ("#", &["mate", "mates", "checkmate", "checkmates", "matt", "mat", "matto", "мат", "матуют"]),
    ("h#", &["helpmate", "hilfsmatt", "aiutomatto", "коопмат"]),
    ("s#", &["selfmate", "suimate", "selbstmatt", "automatto"]),
    ("r#", &["reflexmate", "reflexmatt"]),
    ("=", &["stalemate", "stalemates", "patt", "pat", "пат"]),
    ("h=", &["helpstalemate", "hilfspatt"]),
    ("s=", &["selfstalemate", "selbstpatt"]),
    ("r=", &["reflexstalemate", "reflexpatt"]),
    ("hs#", &["helpselfmate", "hilfsselbstmatt"]),
    ("hs=", &["helpselfstalemate", "hilfsselbstpatt"]),
    ("ser-#", &["seriesmate", "serienzugmatt"]),
    ("ser-h#", &["serieshelpmate", "serienzughilfsmatt", "serienhilfsmatt"]),
    ("ser-h=", &["serieshelpstalemate", "serienzughilfspatt"]),
    ("ser-s#", &["seriesselfmate", "serienzugselbstmatt"]),
    ("ser-r#", &["seriesreflexmate", "serienzugreflexmatt"]),
];
/// The words beside an aim that change the kind of play, in the order of their signs.
const KINDS: &[(&str, &[&str])] = &[
    ("ser-", &["series", "serial", "serienzug", "серийный"]),
    ("h", &["help", "кооперативный", "кооперативно", "aidé", "aide", "ayudado"]),
    ("s", &["self", "sui", "обратный", "inverse", "inverso"]),
    ("r", &["reflex", "réflexe", "рефлексный"]),
];
const LINKS: &[&str] = &["in", "en", "в", "за"];
const NUMBERS: &[(&str, &[&str])] = &[
    ("1", &["one", "einem", "eins", "un", "uno", "una", "один"]),
    ("2", &["two", "zwei", "deux", "dos", "due", "два"]),
    ("3", &["three", "drei", "trois", "tres", "tre", "три"]),
    ("4", &["four", "vier", "quatre", "cuatro", "quattro", "четыре"]),
    ("5", &["five", "fünf", "cinq", "cinco", "cinque", "пять"]),
    ("6", &["six", "sechs", "seis", "sei", "шесть"]),
    ("7", &["seven", "sieben", "sept", "siete", "sette", "семь"]),
    ("8", &["eight", "acht", "huit", "ocho", "otto", "восемь"]),
    ("9", &["nine", "neun", "neuf", "nueve", "nove", "девять"]),
    ("10", &["ten", "zehn", "dix", "diez", "dieci", "десять"]),
];
/// After a number, these make it one end of a range.
const RANGES: &[&str] = &["or", "to", "oder", "bis", "ou", "или"];
/// The same, if another number follows.
const LISTS: &[&str] = &["and", "und", "et", "и"];
const DENIALS: &[&str] = &["no", "not", "kein", "нет"];
/// These make a title speak of a mate that is not there to be played.
#[rustfmt::skip]
const HEDGES: &[&str] = &[
    "threat", "threats", "threaten", "threatens", "threatened", "threatening", "avoid", "avoids",
    "avoiding", "prevent", "prevents", "preventing", "stop", "stops", "stopping", "parry", "defend",
    "defending", "against", "escape", "allow", "allows", "allowing", "not", "never", "whether",
    "droht", "verhindern", "menace", "éviter", "угроза", "грозит", "защита",
];
/// What a stipulation in words may hold besides.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "white", "black", "to", "play", "plays", "move", "moves", "and", "gives", "forces", "weiß",
    "weiss", "schwarz", "zieht", "setzt", "und", "zug", "züge", "zügen", "les", "blancs", "noirs",
    "jouent", "et", "font", "coup", "coups", "mossa", "mosse", "jugada", "jugadas", "белые",
    "чёрные", "черные", "начинают", "и", "дают", "ставят", "ход", "хода", "ходов",
];

/// Whether a text is in words, none of which could add a condition: "Mate in 2, Circe" is no `#2`.
pub(super) fn is_only_a_stipulation(text: &str) -> bool {
    let is_known = |word: &str| {
        [AIMS, KINDS, NUMBERS].iter().any(|table| find(table, word).is_some())
            || [LINKS, FILLERS].iter().any(|words| words.contains(&word))
            || word.chars().all(char::is_numeric)
    };
    !text.contains('#') && lowered(text).split(|c: char| !c.is_alphanumeric()).all(is_known)
}

/// The same as [`stipulation`], for a text that says nothing else.
pub(super) fn whole(text: &str) -> Option<(String, Option<Color>)> {
    is_only_a_stipulation(text).then(|| stipulation(text)).flatten()
}

/// A stipulation without the words that say who starts, as in `#2 by Black` or `+ (black to move)`,
/// and that side.
pub fn without_starter(text: &str) -> (&str, Option<Color>) {
    const SIDES: [(Color, &[&str]); 2] = [
        (Color::White, &["white", "weiß", "weiss", "blancs", "белых", "белые", "wtm"]),
        (Color::Black, &["black", "schwarz", "noirs", "чёрных", "черных", "чёрные", "btm"]),
    ];
    #[rustfmt::skip]
    const BESIDE: &[&str] = &[
        "by", "for", "to", "move", "moves", "play", "plays", "starts", "begins", "first", "am",
        "zug", "zieht", "trait", "aux", "ход", "начинают",
    ];
    let is_gap = |sign: char| sign.is_whitespace() || "(),;.".contains(sign);
    let (mut rest, mut starter) = (text, None);
    loop {
        let trimmed = rest.trim_end_matches(is_gap);
        let before = trimmed.trim_end_matches(char::is_alphabetic);
        let word = trimmed.get(before.len()..).unwrap_or_default().to_lowercase();
        match SIDES.iter().find(|(_, names)| names.contains(&word.as_str())) {
            Some((side, _)) if starter.is_none() => starter = Some(*side),
            None if BESIDE.contains(&word.as_str()) => {}
            _ if starter.is_some() && !trimmed.is_empty() => return (trimmed, starter),
            _ => return (text, None),
        }
        rest = before;
    }
}

/// The same as [`stipulation`] for a title, which may only ask about a mate, warn of it, or name
/// several.
pub(super) fn title(text: &str) -> Option<(String, Option<Color>)> {
    let claim = stipulation(text)?;
    let text = text.to_lowercase().replace(" - ", ":").replace(", ", ":").replace(". ", ":");
    let is_hedged = |clause: &str| {
        let mut words = clause.split(|c: char| !c.is_alphanumeric());
        (clause.ends_with('?') || words.any(|word| HEDGES.contains(&word)))
            && stipulation(clause).is_some()
    };
    let is_doubted = text.split_inclusive([':', ';', '(', ')', '!', '?']).any(is_hedged);
    (!is_doubted && all_in_words(&text).iter().all(|other| other.0 == claim.0)).then_some(claim)
}

/// The stipulation that a tag's text states, and the side that it names as the one that mates.
pub(super) fn stipulation(text: &str) -> Option<(String, Option<Color>)> {
    if text.contains('#')
        && let Some(symbols) = in_symbols(text)
    {
        return Some((symbols.to_owned(), None));
    }
    // Every aim holds one of these, and few other tags do.
    let has_stem = text.as_bytes().windows(3).any(|letters| {
        letters.eq_ignore_ascii_case(b"mat")
            || letters.eq_ignore_ascii_case(b"pat")
            || letters == &"ат".as_bytes()[..3]
            || letters == &"АТ".as_bytes()[..3]
    });
    if !has_stem {
        return None;
    }
    all_in_words(text).into_iter().next()
}

/// In lower case, with the phrases for series play as one word. "Serie" alone is a set of puzzles.
fn lowered(text: &str) -> String {
    let phrases = [" de série", " de serie", " di serie"];
    phrases.into_iter().fold(text.to_lowercase(), |text, phrase| text.replace(phrase, " series"))
}

fn all_in_words(text: &str) -> Vec<(String, Option<Color>)> {
    let text = lowered(text).replace('½', ".5");
    let words = text.split(|c: char| !c.is_alphanumeric() && !".,+".contains(c));
    let words: Vec<&str> =
        words.map(|word| word.trim_matches(['.', ','])).filter(|word| !word.is_empty()).collect();
    let claims = (0..words.len()).filter_map(|at| {
        let (before, rest) = words.split_at(at);
        in_words(before, rest, &text)
    });
    // A title with more is a list, and each costs a look at the whole text.
    claims.take(4).collect()
}

/// `#2` must be the whole tag, since "Puzzle #2" claims nothing; `h#2` and `s#2` may be any word.
fn in_symbols(text: &str) -> Option<&str> {
    let is = |word: &str, plays: &[&str]| {
        word.split_once('#').is_some_and(|(play, length)| {
            plays.iter().any(|known| known.eq_ignore_ascii_case(play)) && is_length(length)
        })
    };
    let mut words = text.split_whitespace().map(|word| word.trim_matches(['(', ')', ',', '.']));
    Some(text.trim()).filter(|all| is(all, &[""])).or_else(|| words.find(|it| is(it, &["h", "s"])))
}

fn is_length(word: &str) -> bool {
    let whole = word.strip_suffix(".5").or(word.strip_suffix(",5")).unwrap_or(word);
    !whole.starts_with(['0', '+']) && whole.parse::<u8>().is_ok()
}

fn find(table: &[(&'static str, &[&str])], word: &str) -> Option<&'static str> {
    table.iter().find(|(_, words)| words.contains(&word)).map(|(meaning, _)| *meaning)
}

/// Reads an aim, a link and a number from the start of `words`.
fn in_words(before: &[&str], words: &[&str], text: &str) -> Option<(String, Option<Color>)> {
    let (aim, rest) = words.split_first()?;
    let own = find(AIMS, aim)?;
    let following = Vec::from_iter(rest.iter().take(3).map_while(|word| find(KINDS, word)));
    let preceding = Vec::from_iter(before.iter().rev().take(3).map_while(|word| find(KINDS, word)));
    // In another order the signs would mean another kind: `sh#` is a series helpmate.
    let is_named = |kind: &&str| {
        following.contains(kind)
            || preceding.contains(kind)
            || own.starts_with("ser-") && *kind == "ser-"
            || own.trim_start_matches("ser-").contains(kind)
    };
    let kinds = KINDS.iter().map(|&(kind, _)| kind).filter(is_named);
    let play = String::from_iter(kinds.chain(own.matches(['#', '='])));
    let [link, number, after @ ..] = rest.get(following.len()..)? else { return None };
    let length = find(NUMBERS, number).or(is_length(number).then_some(*number))?;
    let is_range = after.first().is_some_and(|next| {
        RANGES.contains(next)
            || LISTS.contains(next) && after.get(1).is_some_and(|it| is_length(it))
            || is_length(next)
                && ['-', '–', '/']
                    .iter()
                    .any(|dash| text.contains(&format!("{number}{dash}{next}")))
    });
    if !LINKS.contains(link) || is_range || before.last().is_some_and(|it| DENIALS.contains(it)) {
        return None;
    }
    let side = match before {
        [.., "white" | "белые"] => Some(Color::White),
        [.., "black" | "чёрные" | "черные"] => Some(Color::Black),
        _ => None,
    };
    let is_verb = matches!(*aim, "mates" | "checkmates" | "матуют");
    Some((play + length, side.filter(|_| is_verb)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_in_words() {
        for (text, expected) in [
            ("Mate in two", "#2"),
            ("Chapter 4: mate in 3.", "#3"),
            ("Black to play and checkmate in 4 moves", "#4"),
            ("Mate-in-2", "#2"),
            ("Mate in 2 - 17", "#2"),
            (" #2", "#2"),
            ("No. 7 (h#2.5)", "h#2.5"),
            ("Matt in 2 Zügen", "#2"),
            ("Selbstmatt in drei", "s#3"),
            ("МАТ В 2 ХОДА", "#2"),
            ("Кооперативный мат в три хода", "h#3"),
            ("Mat aidé en 2 coups", "h#2"),
            ("Helpmate in 2½", "h#2.5"),
            ("Self-mate in two", "s#2"),
            ("Series helpmate in 5", "ser-h#5"),
            ("Mat aidé de série en 3 coups", "ser-h#3"),
            ("Aiutomatto di serie in 4 mosse", "ser-h#4"),
            ("Serieshelpstalemate in 9", "ser-h=9"),
            ("Mat aidé inverse en 3 coups", "hs#3"),
            ("Serie: Matt in 2", "#2"),
            ("Self helpmate in 3", "hs#3"),
            ("Stalemate in 2", "=2"),
        ] {
            assert_eq!(stipulation(text), Some((expected.to_owned(), None)), "{text}");
        }
        assert_eq!(stipulation("White mates in 2"), Some(("#2".to_owned(), Some(Color::White))));
    }

    #[test]
    fn words_that_claim_nothing() {
        for text in [
            "Puzzle #2",
            "#1234",
            "Mate in 2 or 3",
            "Mate in 2-4",
            "Mate in 5+",
            "No mate in two",
            "Mate in 1997",
            "Match in two rounds",
            "Teammate in 2",
            "Mate, Peter",
            "Чемпионат в 2 круга",
            "mateIn2",
        ] {
            assert_eq!(stipulation(text), None, "{text}");
        }
    }
}
