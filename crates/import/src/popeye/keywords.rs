//! Popeye's keywords in its three languages. Any case will do, and any unique start.

use das_record::problem::options::{self, Table, is_start_of};
use das_rules::{Color, Role};

/// The language that `BeginProblem` is written in holds until `EndProblem`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    German,
    French,
}

impl Language {
    /// The language in which a word is `BeginProblem`.
    pub fn begun_by(word: &str) -> Option<Language> {
        let mut languages = [Language::English, Language::German, Language::French].into_iter();
        languages
            .find(|&language| word.len() >= 3 && is_start_of(Command::Begin.name(language), word))
    }

    /// The meaning of the keyword that a word is, or is the start of and of no other.
    pub fn find<T: Copy>(self, table: &Table<T>, word: &str) -> Option<T> {
        options::find(table, self as usize, word)
    }

    /// The orthodox piece of a letter.
    pub fn role(self, letters: &str) -> Option<Role> {
        let roles = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
        let mut known = ["KQRBSP", "KDTLSB", "RDTFCP"][self as usize].bytes().zip(roles);
        known.find(|(letter, _)| letters.as_bytes().eq_ignore_ascii_case(&[*letter])).map(|it| it.1)
    }
}

/// What can stand at the top level of a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Begin,
    Next,
    End,
    Twin,
    ZeroPosition,
    Pieces,
    Forsyth,
    GameArray,
    Stipulation,
    StructuredStipulation,
    Condition,
    Option,
    Remark,
    /// The rest of the line is the value of this tag.
    Tag(&'static str),
    /// It is about Popeye's own output, and ends with its line.
    Output,
    /// Likewise, but a line for the name of each fairy piece may follow.
    Typesetting,
}

const COMMANDS: &Table<Command> = &[
    (Command::Begin, ["BeginProblem", "AnfangProblem", "DebutProbleme"]),
    (Command::Next, ["NextProblem", "WeiteresProblem", "ASuivre"]),
    (Command::End, ["EndProblem", "EndeProblem", "FinProbleme"]),
    (Command::Twin, ["Twin", "Zwilling", "Jumeau"]),
    (Command::ZeroPosition, ["ZeroPosition", "NullStellung", "ZeroPosition"]),
    (Command::Pieces, ["Pieces", "Steine", "Pieces"]),
    (Command::Forsyth, ["Forsyth", "Forsyth", "Forsyth"]),
    (Command::GameArray, ["InitialGameArray", "PartieAnfangsStellung", "PositionInitialePartie"]),
    (Command::Stipulation, ["Stipulation", "Forderung", "Enonce"]),
    (Command::StructuredStipulation, ["SStipulation", "SForderung", "SEnonce"]),
    (Command::Condition, ["Condition", "Bedingung", "Condition"]),
    (Command::Option, ["Option", "Option", "Option"]),
    (Command::Remark, ["Remark", "Bemerkung", "Remarque"]),
    (Command::Tag("Author"), ["Author", "Autor", "Auteur"]),
    (Command::Tag("Source"), ["Origin", "Quelle", "Source"]),
    (Command::Tag("Event"), ["Title", "Titel", "Titre"]),
    (Command::Tag("Award"), ["Award", "Auszeichnung", "Prix"]),
    (Command::Output, ["Protocol", "Protokoll", "Protocol"]),
    (Command::Typesetting, ["LaTeX", "LaTeX", "LaTeX"]),
    (Command::Typesetting, ["LaTeXPieces", "LaTeXSteine", "PiecesLaTeX"]),
];

impl Command {
    pub fn of(word: &str, language: Language) -> Option<Command> {
        language.find(COMMANDS, word)
    }

    /// The command, where other words could stand too and a letter or two prove nothing.
    pub fn surely(word: &str, language: Language) -> Option<Command> {
        Command::of(word, language).filter(|_| word.len() >= 3)
    }

    pub fn name(self, language: Language) -> &'static str {
        let row = COMMANDS.iter().find(|(command, _)| *command == self);
        row.map_or("", |(_, names)| names[language as usize])
    }
}

/// `None` is neutral.
pub(crate) const COLORS: &Table<Option<Color>> = &[
    (Some(Color::White), ["White", "Weiss", "Blanc"]),
    (Some(Color::Black), ["Black", "Schwarz", "Noir"]),
    (None, ["Neutral", "Neutral", "Neutre"]),
];

/// Pieces that stand on no known square.
pub(crate) const INVISIBLE: &Table<()> =
    &[((), ["TotalInvisible", "TotalUnsichtbar", "TotalInvisible"])];
