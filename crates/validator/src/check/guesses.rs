//! `guessed-variant`, `guessed-language`, `ambiguous-language` and `mixed-scripts`

use das_record::{Code, Diagnostic, Glyph, Language, Span};
use das_rules::{ENGLISH, Notated, Variant};

use super::Case;
use crate::{
    alphabet::Scripts,
    guess::{Guess, letters_of},
    notice::Notice,
};

/// Says which letters were guessed, if any.
#[inline]
pub(crate) fn guessed_language(
    case: &Case<'_>,
    guess: &Guess,
    was_told_language: bool,
    out: &mut Vec<Diagnostic>,
) {
    let alphabet = guess.choice.alphabet;
    if guess.rival.is_some()
        || alphabet.scripts.is_mixed()
        || !was_told_language && alphabet.language != Language::English
    {
        out.push(language(case, guess));
    }
    if let Some(language) = guess.doubtful
        && let Some(error) = out.iter_mut().find(|it| it.is_error() && it.ply.is_some())
    {
        let code = language.code();
        error
            .notes
            .push(format!("if the letters are {language}, it is legal: use `--lang {code}`"));
    }
}

/// Says which game was guessed after `as_chess`, once the diagnostics of the moves are in `out`.
pub(crate) fn guessed_variant(
    case: &Case<'_>,
    as_chess: &Notice,
    is_weak: bool,
    out: &mut Vec<Diagnostic>,
) {
    /// The games part within a few plies, so a longer run of legal moves leaves no doubt.
    const DOUBTFUL_PLIES: usize = 8;
    let variant = case.end.variant();
    let extent = if case.replayed.has_failed_move { "furthest" } else { "whole" };
    let message = format!(
        "the record has no Variant tag, and is read as {variant}, in which it replays {extent}"
    );
    if variant != Variant::Chess {
        let first =
            case.record.tokens.iter().find(|token| token.kind.is_move()).map(|token| token.span);
        let name = variant.tag_value();
        let help = format!("add `[Variant \"{name}\"]`, or use `--variant {}`", variant.name());
        let mut guess =
            Diagnostic::new(Code::GuessedVariant, first.unwrap_or_default(), &message).help(help);
        if is_weak {
            guess = guess.warning().note(format!(
                "it names no man, square or castling that only Das has, so {} may be a slip in an orthodox game",
                case.written(as_chess)
            ));
        }
        out.push(guess);
    }
    let is_doubtful = case.replayed.has_failed_move && case.replayed.line.len() < DOUBTFUL_PLIES;
    let error = out.iter_mut().find(|diagnostic| diagnostic.is_error() && diagnostic.ply.is_some());
    if let Some(error) = error.filter(|_| is_doubtful) {
        error.notes.push(match variant {
            Variant::Chess => message,
            _ => format!(
                "as orthodox chess it fails earlier, at {}; `--variant chess` tells why",
                case.written(as_chess)
            ),
        });
    }
}

fn first_letter(case: &Case<'_>, is_wanted: impl Fn(Glyph) -> bool) -> Option<(Span, Glyph)> {
    let mut tokens = case.record.tokens.iter();
    tokens.find_map(|token| {
        Some((token.span, letters_of(token.kind).find(|&glyph| is_wanted(glyph))?))
    })
}

fn language(case: &Case<'_>, guess: &Guess) -> Diagnostic {
    let alphabet = guess.choice.alphabet;
    let language = alphabet.language;
    let other = guess.rival.map(|rival| rival.language).filter(|&rival| rival != language);
    let is_foreign = |glyph| alphabet.role(glyph) != other.unwrap_or(Language::English).role(glyph);
    let (span, _) =
        first_letter(case, is_foreign).or(first_letter(case, |_| true)).unwrap_or_default();
    let say = format!("use `--lang {}`, or add `[PieceLetters \"{0}\"]`", language.code());
    match guess.rival {
        Some(rival) if rival.language != language => {
            let message = format!("the moves replay in {language} and in {}, as different games", rival.language);
            let help = format!("say which with `--lang {}` or `--lang {}`", language.code(), rival.language.code());
            Diagnostic::new(Code::AmbiguousLanguage, span, message).help(help)
        }
        Some(_) => Diagnostic::new(Code::AmbiguousLanguage, span, "the moves replay with their look-alike letters as Latin and as Cyrillic, as different games")
            .help("retype the piece letters in one script"),
        None if alphabet.scripts.is_mixed() => mixed(case),
        None => {
            let (named, further): (Vec<Language>, Vec<Language>) =
                guess.equals.iter().partition(|equal| equal.is_original());
            let or = |names, equal: &Language| format!("{names} or {equal}");
            let names = named.iter().fold(language.to_string(), or);
            let note = Diagnostic::new(Code::GuessedLanguage, span, format!("the piece letters are read as {names}")).help(say);
            let Some((first, others)) = further.split_first() else { return note };
            note.note(format!("the game is the same in {}", others.iter().fold(first.to_string(), or)))
        }
    }
}

fn mixed(case: &Case<'_>) -> Diagnostic {
    let alphabet = case.reading.alphabet;
    let (is_stranger, script): (fn(Glyph) -> bool, _) = match alphabet.language.is_cyrillic() {
        true => (Glyph::is_latin, "Latin"),
        false => (Glyph::is_cyrillic, "Cyrillic"),
    };
    let (span, glyph) = first_letter(case, is_stranger).unwrap_or_default();
    let reading = match alphabet.scripts {
        Scripts::AsCyrillic => "Latin letters are read as the Cyrillic ones that they look like",
        Scripts::AsLatin => "Cyrillic letters are read as the Latin ones that they look like",
        _ => "each letter is read in its own script, or as its look-alike where only that is legal",
    };
    let message =
        format!("a record read as {} has the {script} letter {}", alphabet.language, glyph.text());
    Diagnostic::new(Code::MixedScripts, span, message)
        .note(reading)
        .help("retype the piece letters in one script")
}

pub(super) fn two_readings(
    case: &Case<'_>,
    notice: &Notice,
    own: &Notated,
    other: &Notated,
) -> Diagnostic {
    let name =
        |notated: &Notated| format!("the {}'s {}", notated.raw.role, notated.spelled(&ENGLISH));
    let fault = format!("could be {} or, by its look-alike letter, {}", name(own), name(other));
    case.about(notice, Code::MixedScripts, &fault)
        .label("read in its own script")
        .help("retype the piece letters in one script; until then the record is not rewritten")
}
