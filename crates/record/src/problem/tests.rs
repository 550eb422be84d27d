//! Reading and printing stipulations.

use das_rules::Color;

use super::{Genre, Goal, Provable, Stipulation, StipulationError, Turns, options};

#[test]
fn each_form_has_its_length_and_starter() {
    for (text, genre, goal, moves, plies, starter) in [
        ("#2", Genre::Direct, Goal::Mate, 2, 3, Color::White),
        ("=250", Genre::Direct, Goal::Stalemate, 250, 499, Color::White),
        ("s#3", Genre::SelfPlay, Goal::Mate, 3, 6, Color::White),
        ("s=1", Genre::SelfPlay, Goal::Stalemate, 1, 2, Color::White),
        ("h#2", Genre::Help, Goal::Mate, 2, 4, Color::Black),
        ("h#2.5", Genre::Help, Goal::Mate, 3, 5, Color::White),
        ("h=0.5", Genre::Help, Goal::Stalemate, 1, 1, Color::White),
        ("r#2", Genre::Reflex, Goal::Mate, 2, 4, Color::White),
        ("hs=3", Genre::HelpSelf, Goal::Stalemate, 3, 6, Color::White),
        ("hs#3.5", Genre::HelpSelf, Goal::Mate, 4, 7, Color::Black),
        ("ser-=9", Genre::Direct, Goal::Stalemate, 9, 17, Color::White),
        ("ser-h#5", Genre::Help, Goal::Mate, 5, 10, Color::Black),
        ("ser-s#8", Genre::SelfPlay, Goal::Mate, 8, 16, Color::White),
        ("ser-r#8", Genre::Reflex, Goal::Mate, 8, 16, Color::White),
    ] {
        let read: Provable = text.parse().expect(text);
        assert_eq!(read.to_string(), text);
        assert_eq!(
            (read.genre(), read.goal(), read.moves(), read.plies(), read.conventional_starter()),
            (genre, goal, moves, plies, starter),
        );
    }
}

#[test]
fn other_spellings_are_read() {
    for (text, standard) in [
        (" H# 2 ", "h#2"),
        ("#2*", "#2"),
        ("‡3", "#3"),
        ("h#2,5", "h#2.5"),
        ("h#2½", "h#2.5"),
        ("s#2.0", "s#2"),
    ] {
        assert_eq!(text.parse::<Provable>().map(|it| it.to_string()).as_deref(), Ok(standard));
    }
}

#[test]
fn a_foreign_stipulation_is_told_from_nonsense() {
    let foreign = [
        "ser-hs#8",
        "ser-h#2.5",
        "r#2.5",
        "+",
        "=",
        "hs#0.5",
        "h==4",
        "2->ser-h#5",
        "exact-#3",
        "dia7.5",
        "ze45",
        "#251",
        "#99999999999999999999",
        "#2.5",
    ];
    for text in foreign {
        assert_eq!(text.parse::<Provable>(), Err(StipulationError::Unsupported), "{text}");
    }
    for text in
        ["", "#", "#0", "h#", "2", "two", "#-1", "#2.7", "#.5", "#1.5.5", "é#2", "#2x", "q#2"]
    {
        assert_eq!(text.parse::<Provable>(), Err(StipulationError::Malformed), "{text}");
    }
}

#[test]
fn the_kinds_that_are_not_solved_are_told_apart() {
    use {Color::*, Genre::*, Turns::*};
    for (text, genre, turns, moves, starter) in [
        ("ser-h==5", Help, Series, 5, Black),
        ("pser-h#5", Help, Parried, 5, Black),
        ("2->ser-h#5", Help, Introduced, 5, White),
        ("semi-r#2", Reflex, Alternate, 2, White),
        ("hs+3.5", HelpSelf, Alternate, 4, Black),
        ("SPG 7", ProofGame, Alternate, 7, White),
        ("+", Win, Alternate, 0, White),
        ("=", Draw, Alternate, 0, White),
    ] {
        let read: Stipulation = text.parse().expect(text);
        let seen = (read.genre(), read.turns(), read.moves(), read.conventional_starter());
        assert_eq!((seen, Provable::new(read)), ((genre, turns, moves, starter), None), "{text}");
    }
}

#[test]
fn only_known_options_are_harmless() {
    for text in ["", "-", "SetPlay; Defence 1", "Vari; Satzspiel", "NoCastling a1h8; MoveNumbers"] {
        assert!(options::are_harmless(text), "{text}");
    }
    for text in ["Functionary", "SetPlay, Circe", "NoWk", "PostKeyPlay", "Imitator e4", "шахматы"]
    {
        assert!(!options::are_harmless(text), "{text}");
    }
}
