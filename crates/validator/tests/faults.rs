//! One fault gives one diagnostic, which says how to mend it.

use das_parser::Parser;
use das_record::{Code, Diagnostic};
use das_validator::Validator;

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    let mut validator = Validator::default();
    validator
        .validate(text, Parser::new().parse(text), &Default::default(), None)
        .diagnostics
        .clone()
}

fn codes(text: &str) -> Vec<Code> {
    diagnostics(text).iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn the_moves_after_a_missing_parenthesis_are_no_second_fault() {
    let text = "1. e4 e5 (1... c5 2. Nf3 2. Nf3 Nc6 *";
    assert_eq!(codes(text), [Code::BadVariation]);
    assert_eq!(
        diagnostics(text)[0].notes[0],
        "it may end before `Nf3`, which fails as Black's move 2"
    );
    let apart = "1. e4 e5 (1... Ke7) (1... c5 *";
    assert_eq!(codes(apart), [Code::IllegalMove, Code::BadVariation]);
}

#[test]
fn a_skip_in_the_numbers_and_the_move_that_fails_for_it_are_one_fault() {
    let skipped = "1. e4 e5 3. Bb5 a6 4. Ba4 Nf6 5. O-O *";
    assert_eq!(codes(skipped), [Code::IllegalMove]);
    assert!(diagnostics(skipped)[0].notes[0].ends_with("`3.` stands before White's move 2"));
    let mistyped = "1. e4 e5 22. Bb5 a6 3. Ba4 Nf6 4. O-O *";
    assert_eq!(codes(mistyped), [Code::MoveNumber, Code::IllegalMove]);
}

#[test]
fn the_help_fits_the_fault() {
    for (text, help) in [
        (
            "1. e4 e5 so far} 2. Nf3 *",
            "a later `}` closes no comment, so its `{` may be missing here",
        ),
        ("1. e4 e5 so far {so good} 2. Nf3 *", "put a remark in braces: `{like this}`"),
        ("1. e4 e5 } 2. Nf3 *", "remove it, or add the `{` that it belongs to"),
        ("1. e4 e5 2. nf4 *", "write a piece's letter as a capital"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "write 0-1"),
        (
            "[Result \"1-0\"]\n1. f3 e5 2. g4 Qh4# 1-0",
            "write 0-1, in the Result tag and after the moves",
        ),
    ] {
        assert_eq!(diagnostics(text)[0].help.as_deref(), Some(help), "{text}");
    }
}
