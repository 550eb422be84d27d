//! The piece letters of each language, and how they are guessed.

use das_record::Language;

use crate::support::{codes, das, das_with, diagnostics, main_line, records};

const GAME: &str = "1. e4 e5 2. Ke2 Qf6 3. Nf3 Bc5 4. Rg1 Qxf3+ 5. gxf3 Bxf2 *";

#[test]
fn each_language_is_written_and_guessed() {
    for (code, letters) in [
        ("cs", "K D J S V"),
        ("da", "K D S L T"),
        ("et", "K L R O V"),
        ("fi", "K D R L T"),
        ("el", "Ρ Β Ι Α Π"),
        ("hu", "K V H F B"),
        ("is", "K D R B H"),
        ("no", "K D S L T"),
        ("pl", "K H S G W"),
        ("pt", "R D C B T"),
        ("ro", "R D C N T"),
        ("sv", "K D S L T"),
        ("tr", "Ş V A F K"),
        ("uk", "Кр Ф К С Т"),
    ] {
        let [k, q, n, b, r] = Vec::from_iter(letters.split(' '))[..] else { panic!() };
        let moves =
            format!("1. e4 e5 2. {k}e2 {q}f6 3. {n}f3 {b}c5 4. {r}g1 {q}xf3+ 5. gxf3 {b}xf2 *");
        let written = das_with(&["convert", "--to-lang", code, "--no-tags"], GAME).stdout;
        assert_eq!(written, format!("[PieceLetters \"{code}\"]\n\n{moves}\n\n"));
        assert_eq!(codes(&[], &moves), "guessed-language", "{code}");
        assert_eq!(
            main_line(&records(&[], &moves)[0], "uci"),
            main_line(&records(&[], GAME)[0], "uci")
        );
    }
}

#[test]
fn only_different_games_are_ambiguous() {
    assert_eq!(
        codes(&[], "1. d4 d5 2. e3 e6 3. Sd2 Sd7 4. c4 c6 5. Db3 Db6 *"),
        "ambiguous-language"
    );
    let [same] = &diagnostics(&[], "1. e4 e5 2. Sf3 Sc6 3. Lb5 *")[..] else { panic!() };
    assert_eq!(same["message"], "the piece letters are read as German");
    assert_eq!(same["notes"][0], "the game is the same in Danish or Norwegian or Swedish");
}

#[test]
fn one_slip_is_not_another_language() {
    let report = das_with(&["check"], "1. e4 e5 2. Nc4 *");
    assert_eq!(report.status, 1);
    assert!(report.stdout.contains("if the letters are Romanian"), "{}", report.stdout);
    assert_eq!(codes(&["--lang", "ro"], "1. e4 e5 2. Nc4 *"), "");
}

#[test]
fn no_help_claims_english_or_das_on_weak_evidence() {
    for game in [
        "1. e4 e5 2. Nf3 Nc6 3. Vb5 *",
        "1. e4 e5 2. Nf3 Nc6 3. Bb9 *",
        "1. e4 e5 2. Sf3 d6 3. Zb5 *",
    ] {
        let report = das_with(&["check", "--variant", "chess"], game).stdout;
        assert!(
            report.contains("error") && !report.contains("Das") && !report.contains("are English"),
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs ../shared/chess"]
fn archives_come_back_from_every_language() {
    let [masters, annotated] = ["masters", "annotated"]
        .map(|name| das(&["fmt", &format!("../shared/chess/{name}.pgn.gz")]).stdout);
    let games = Vec::from_iter(masters.split("[Event ").skip(1));
    assert_eq!(games.len(), 46_364);
    for (share, language) in
        games.chunks(games.len().div_ceil(Language::ALL.len() - 1)).zip(&Language::ALL[1..])
    {
        let standard = format!("[Event {}{annotated}", share.join("[Event "));
        let converted = das_with(&["convert", "--to-lang", language.code()], &standard).stdout;
        let back = das_with(&["convert", "--to-lang", "en"], &converted).stdout;
        assert!(converted != standard && back == standard, "{language}");
    }
}
