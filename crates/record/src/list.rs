//! The words of a list of men, which its reader and its writer share.

use das_rules::{Color, Role};

use crate::Language;

/// The tags that a list has words for: each name, its English label and its Russian one.
const LABELS: &[[&str; 3]] = &[
    ["Event", "Title", "Название"],
    ["Author", "Author", "Автор"],
    ["Source", "Source", "Источник"],
    ["Date", "Date", "Дата"],
    ["Award", "Award", "Отличие"],
    ["White", "White player", "Игрок белыми"],
    ["Black", "Black player", "Игрок чёрными"],
    ["Variant", "Variant", "Игра"],
    ["Rulings", "Rulings", "Трактовка"],
    ["Stipulation", "Stipulation", "Задание"],
    ["Condition", "Condition", "Условие"],
    ["Solutions", "Solutions", "Решений"],
    ["Twin", "Twin", "Близнец"],
    [CASTLING, "Castling", "Рокировки"],
    [EN_PASSANT, "En passant", "На проходе"],
    [COUNTERS, "Move counters", "Счётчики ходов"],
    [SOLUTION, "Solution", "Решение"],
];

/// The field that has a FEN's castling letters. Like the next three, it is no tag.
pub const CASTLING: &str = "-castling";
/// The field that has a FEN's en passant squares.
pub const EN_PASSANT: &str = "-en-passant";
/// The field that has a FEN's two counters.
pub const COUNTERS: &str = "-counters";
/// What may stand before the solution.
pub const SOLUTION: &str = "-solution";

/// The Russian letters of the inverted Magister, which in moves has the Magister's.
pub const RUSSIAN_WING: &str = "Мп";

/// In lower case, with е for ё, as words are compared.
pub fn folded(text: &str) -> String {
    text.to_lowercase().replace('ё', "е")
}

/// What stands before the colon of a field.
pub fn label(name: &str, language: Language) -> &str {
    let known = LABELS.iter().find(|row| row[0].eq_ignore_ascii_case(name));
    known.map_or(name, |row| row[if language == Language::Russian { 2 } else { 1 }])
}

/// The name of the field with a label of either language.
pub fn named(label: &str) -> Option<&'static str> {
    let label = folded(label);
    LABELS.iter().find(|row| row[1..].iter().any(|own| folded(own) == label)).map(|row| row[0])
}

/// What a side is called.
pub fn side(color: Color, language: Language) -> &'static str {
    match language {
        Language::Russian => color.pick("Белые", "Чёрные"),
        _ => color.pick("White", "Black"),
    }
}

/// The letters of a piece.
pub fn letters(role: Role, language: Language) -> &'static str {
    match role {
        Role::InvertedMagister if language == Language::Russian => RUSSIAN_WING,
        Role::InvertedMagister => "W",
        _ => language.letters()[role as usize],
    }
}
