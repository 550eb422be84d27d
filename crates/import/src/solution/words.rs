//! The words that mean something in a solution, in English, German, French and Russian.

#[rustfmt::skip]
pub(super) const THREAT: &[&str] = &[
    "threat", "threats", "threatens", "threatening", "thr", "th", "dr", "droht", "drohung",
    "menace", "угроза", "угрозы", "угрожает", "угрожая", "с угрозой", "с угрозами", "грозит", "угр",
];
pub(super) const BUT: &[&str] = &["but", "aber", "mais", "но"];
pub(super) const OR: &[&str] = &["and", "or", "&", "und", "oder", "et", "ou", "и", "или"];
pub(super) const ANY: &[&str] = &["ad libitum", "ad lib", "any", "beliebig", "bel", "любой"];
pub(super) const MATE: &[&str] = &["mate", "matt", "mat", "мат", "x", "х"];
pub(super) const ZUGZWANG: &[&str] =
    &["zugzwang", "zz", "zzw", "waiting", "block", "blocus", "tempo", "цугцванг", "цуг"];
/// What claims nothing that the moves don't show. The sentences are those of `das solve`.
#[rustfmt::skip]
pub(super) const ASIDE: &[&str] = &[
    "diagram", "diagramm", "set", "play", "setplay", "satz", "satzspiel", "jeu apparent", "иллюзорная игра",
    "dual", "duals", "short", "дуаль", "etc", "usw", "и т. д", "и т.д",
    "stalemate", "patt", "pat", "пат", "and wins", "wins", "win", "and draws", "draws", "draw",
    "выигрыш", "с выигрышем", "ничья", "1-0", "0-1", "1/2-1/2", "½-½", "+-", "-+",
    "the search is complete", "some of the play is not shown",
    "white moves first", "black moves first", "and has no defence",
];
pub(super) const SOLUTION: &[&str] =
    &["key", "solution", "solutions", "intention", "lösung", "lösungen", "решение", "решения"];
pub(super) const TRY: &[&str] =
    &["try", "not", "verführung", "versuch", "nicht", "essai", "попытка", "ложный след"];
pub(super) const TRIES: &[&str] =
    &["tries", "verführungen", "versuche", "essais", "попытки", "ложные следы"];

/// The rest after the longest of some words that a text starts with, in any case.
pub(super) fn keyword<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let after = |word: &&str| {
        let mut letters = text.chars();
        let is_same = |own: char| letters.next().is_some_and(|it| it.to_lowercase().eq([own]));
        let starts = word.chars().all(is_same);
        Some(letters.as_str()).filter(|rest| starts && !rest.starts_with(char::is_alphanumeric))
    };
    words.iter().filter_map(after).min_by_key(|rest| rest.len())
}
