use das_import::Format;

use crate::{Read, read};

/// White's Rook mates on the eighth rank, once the King has come to b6 or c7.
pub(crate) const LADDER: &str = "{white: [Kc6, Rh1], black: [Ka8]}";
/// Either Knight can go to c7, but the one on a6 has to guard b8.
pub(crate) const KNIGHTS: &str = "{white: [Kb6, Sa6, Se6, Pg7, Pd4], black: [Ka8, Sh1, Pe5]}";

pub(crate) fn records(board: &str, stipulation: &str, solution: &str, more: &str) -> Vec<Read> {
    let solution = solution.replace('\n', "\n  ");
    let head = format!("algebraic: {board}\nstipulation: '{stipulation}'\n{more}\n");
    read(Format::Olive, &format!("{head}solution: |\n  {solution}\n"))
}

pub(crate) fn solved(board: &str, stipulation: &str, solution: &str) -> Read {
    records(board, stipulation, solution, "").remove(0)
}

#[track_caller]
pub(crate) fn assert_reads(board: &str, stipulation: &str, cases: &[(&str, &str)]) {
    for (solution, moves) in cases {
        let read = solved(board, stipulation, solution);
        assert_eq!(read.moves(), format!("{moves} *"), "{solution}");
        assert_eq!(read.record.diagnostics, [], "{solution}");
    }
}

#[test]
fn every_spelling_of_one_line() {
    let spellings = [
        "1.Kc6-b6 ! \n 1...Ka8-b8 \n 2.Rh1-h8 #",
        "1. Kb6! Kb8 2. Rh8#",
        "1.Kb6! 1…Kb8 2.Th8‡",
        "1.Kb6! 1.- Kb8 2.Th8 matt",
        "1.Rb6! 1. ... Rb8 2.Th8≠",
        "1.Крb6! Kpb8 2.Лh8x",
        "1.♔b6! ♚b8 2.♖h8#",
        "1 Kb6! Kb8 2 Rh8",
        "Kb6! Kb8 Rh8#",
    ];
    assert_reads(LADDER, "#2", &spellings.map(|text| (text, "1. Kb6! Kb8 2. Rh8#")));
}

#[test]
fn a_lost_key_leaves_the_count_open_whatever_the_comments_say() {
    for more in ["", "comments: ['[Solutions 2]']"] {
        let read = records(LADDER, "#2", "1.Zb9! Kb8", more).remove(0);
        assert_eq!(read.tag("Solutions"), Some("?"), "{}", read.record.pgn);
    }
}

#[test]
fn threats_set_play_and_tries() {
    let threats =
        ["threat:\n 2.Rh8#", "(2.Rh8#)", "[2.Rh8#]", "(>2.Rh8#)", "(dr. Th8#)", "~ 2.Rh8#"];
    for threat in threats {
        assert_reads(LADDER, "#2", &[(&format!("1.Kb6! {threat}"), "1. Kb6! -- 2. Rh8#")]);
    }
    assert_reads(
        LADDER,
        "#2",
        &[
            ("1.Kb6! (2.Rh8#) Kb8 2.Rh8#", "1. Kb6! -- (1... Kb8 2. Rh8#) 2. Rh8#"),
            ("1...Kb8[a] 2.Rh8+\n1.Kb6!", "1. Kb6! (1. -- Kb8 {[a]} 2. Rh8+)"),
            ("1.Rh7?? zz but Kb8\n1.Kb6!", "1. Kb6! (1. Rh7? {zz} 1... Kb8!)"),
            ("1.Rb1!? but 1...Ka7!\n1.Kb6", "1. Kb6 (1. Rb1? Ka7!)"),
        ],
    );
}

#[test]
fn alternatives_share_what_follows_or_pair_off() {
    assert_reads(
        LADDER,
        "#3",
        &[
            ("1.Rh2 Ka7,Kb8 2.Rh3", "1. Rh2 Ka7 (1... Kb8 2. Rh3) 2. Rh3"),
            ("1.Rh2 Ka7/Kb8 2.Ra2+/Rb2+", "1. Rh2 Ka7 (1... Kb8 2. Rb2+) 2. Ra2+"),
            ("1.Rh2/Rh3? 1.Kb6", "1. Kb6 (1. Rh2?) (1. Rh3?)"),
            ("1.Rh2 Ka7 2.Rh3\n1.Rh2 Kb8", "1. Rh2 Ka7 (1... Kb8) 2. Rh3"),
        ],
    );
    let unfit = solved(LADDER, "#3", "1.Rh2 Ka7/Kb8 2.Rh3/Rh4/Qh5");
    assert_eq!(unfit.errors(), ["Qh5"]);
}

#[test]
fn any_move_is_overridden_by_a_named_one() {
    assert_reads(
        KNIGHTS,
        "#2",
        &[("1.d5 S~ 2.g8=Q#\n1...Sg3 2.g8=R#", "1. d5 Nf2 (1... Ng3 2. g8=R#) 2. g8=Q#")],
    );
    // No threat fits, so `~` is Black's only move.
    assert_reads(
        "{white: [Kb6, Rh7], black: [Ka8]}",
        "#2",
        &[("1.Rc7 ~ 2.Rb7+", "1. Rc7 -- 2. Rb7+")],
    );
    assert_reads(LADDER, "#2", &[("1.Ra1+ ~ 2.Ra2", "1. Ra1+ Kb8 2. Ra2")]);
    assert_eq!(solved(LADDER, "#2", "1.Kb6 S~ 2.Rh8#").errors(), ["S~"]);
}

#[test]
fn pawn_moves_and_castling() {
    assert_reads(
        KNIGHTS,
        "#2",
        &[
            ("1.de", "1. dxe5"),
            ("1.de5", "1. dxe5"),
            ("1.d:e5", "1. dxe5"),
            ("1.d4*e5", "1. dxe5"),
            ("1.g8D#", "1. g8=Q#"),
            ("1.g8(S)", "1. g8=N"),
            ("1.g7-g8=Q/R #", "1. g8=Q# (1. g8=R#)"),
        ],
    );
    let castle = "{white: [Ke1, Ra1, Rh1], black: [Kb8]}";
    assert_reads(castle, "#2", &[("1.0-0-0!", "1. O-O-O!"), ("1. O-O", "1. O-O")]);
}

#[test]
fn an_ambiguous_move_is_clear_if_only_one_fits_the_rest() {
    assert_reads(KNIGHTS, "#2", &[("1.Sc7#", "1. Nec7#"), ("1.Sc7+ Kb8", "1. Nac7+ Kb8")]);
    assert!(solved(KNIGHTS, "#2", "1.Sc5").moves().starts_with("1. Nc5 "));
}

#[test]
fn help_play_is_numbered_from_its_starter() {
    assert_reads(LADDER, "h#2", &[("1.Kb8 Kb6 2.Ka8 Rh8#", "1... Kb8 2. Kb6 Ka8 3. Rh8#")]);
    for solution in ["1...Kb6 2.Kb8 Rh8#", "1.Kb6 Kb8 2.Rh8#"] {
        assert_reads(LADDER, "h#1.5", &[(solution, "1. Kb6 Kb8 2. Rh8#")]);
    }
    assert_reads(LADDER, "ser-#2", &[("1.Kb6 2.Rh8#", "1. Kb6 -- 2. Rh8#")]);
    let duplex = records(LADDER, "h#1", "1.Rh2 Kb8\n1.Ka7 Rh3", "options: [Duplex]");
    assert_eq!([duplex[0].moves(), duplex[1].moves()], ["1... Ka7 2. Rh3 *", "1. Rh2 Kb8 *"]);
}

#[test]
fn false_claims_stay_for_the_replay_to_report() {
    assert_reads(LADDER, "#2", &[("1.Rh8#", "1. Rh8#"), ("1.Rxh2+", "1. Rxh2+")]);
    let illegal = solved(LADDER, "#2", "1.Kb6 Kb7 2.Rh8#");
    assert_eq!(illegal.moves(), "1. Kb6 Kb7 {1.Kb6 Kb7 2.Rh8#} *");
    assert_eq!(illegal.origin_of("Kb7"), "Kb7");
    assert_eq!(solved(LADDER, "=2", "1.Kb6 Kb8 2.Rh2=").errors(), ["Rh2="]);
}

#[test]
fn an_unreadable_move_is_an_error() {
    for (solution, place) in
        [("1.Kb9!", "Kb9!"), ("1.Kb6 Kz8 2.Rh8#", "Kz8"), ("1.Gb6", "Gb6"), ("1.Kb", "Kb")]
    {
        let read = solved(LADDER, "#2", solution);
        assert_eq!(read.errors(), [place]);
        assert!(read.moves().contains(solution));
    }
}

#[test]
fn prose_is_kept_with_a_warning_and_its_moves_are_not_guessed_at() {
    for (solution, moves, place) in [
        ("Go to b6, then: 1.Kb6!", "{Go to b6, then:} 1. Kb6!", "Go to b6, then:"),
        ("1.Kb6 and if Kb8 2.Rh8#", "1. Kb6 {and if Kb8 2.Rh8#}", "and if Kb8 2.Rh8#"),
        ("1.Kb6 (or Kc7) Kb8", "1. Kb6 {(or Kc7)} 1... Kb8", "(or Kc7)"),
        ("0...Kb8-a8 1.Kb6", "{0...Kb8-a8} 1. Kb6", "0...Kb8-a8"),
        ("1. Preis\n1.Kb6", "{1. Preis} 1. Kb6", "1. Preis"),
        ("1.Kb6!\nalso 1.Kc7 1...Ka7", "1. Kb6! {also 1.Kc7 1...Ka7}", "also 1.Kc7 1...Ka7"),
        ("1.Kb6 odd} text", "1. Kb6 ; odd} text\n", "odd} text"),
    ] {
        let read = solved(LADDER, "#2", solution);
        assert_eq!(read.moves().trim_end_matches([' ', '*']), moves);
        assert_eq!((read.warnings(), read.errors()), (vec![place], vec![]));
    }
    assert_reads(LADDER, "#2", &[("1.Kb6! {a quiet key}", "1. Kb6! {a quiet key}")]);
}

#[test]
fn a_heading_makes_tries_of_the_moves_under_it() {
    assert_reads(
        LADDER,
        "#2",
        &[
            ("Try: 1.Rb1 Ka7!\n1.Kb6", "{Try} 1. Kb6 (1. Rb1? Ka7!)"),
            ("Tries:\n1.Rb1/Rc1\n1.Rd1\n1.Kb6!", "{Tries} 1. Kb6! (1. Rb1?) (1. Rc1?) (1. Rd1?)"),
            ("1.Kb6\nVerführung: 1.Kc7", "1. Kb6 {Verführung} (1. Kc7?)"),
            ("1.Rb1? try\n1.Kb6", "1. Kb6 (1. Rb1? {try})"),
            ("1.Kb6\n1.Kc7 (?)", "1. Kb6 (1. Kc7?)"),
        ],
    );
}

#[test]
fn a_defence_after_a_mate_needs_no_number() {
    for gap in ["; ", ", ", "\n"] {
        let solution = format!("1.d5 Sf2 2.g8=Q#{gap}Sg3 2.g8=R#");
        assert_reads(KNIGHTS, "#2", &[(&solution, "1. d5 Nf2 (1... Ng3 2. g8=R#) 2. g8=Q#")]);
    }
    assert_reads(KNIGHTS, "#2", &[("1.g8Q(R)#", "1. g8=Q# (1. g8=R#)")]);
}

#[test]
fn a_number_or_a_twin_that_fits_nowhere_is_an_error() {
    for (solution, place) in [
        ("2.Rb1!", "Rb1!"),
        ("1.Kb6 Kb8 3.Qh8#", "Qh8#"),
        ("1.Kb6 2...Kb8 2.Rh8#", "Kb8"),
        ("a) 1.Kb6\nb) wRh1-->g1 1.Kb6", "b) wRh1-->g1"),
    ] {
        assert_eq!(solved(LADDER, "#2", solution).errors(), [place], "{solution}");
    }
    let twins = records(LADDER, "#2", "a) 1.Kb6\nc) 1.Kc7", "twins: {b: Move h1 g1}");
    assert_eq!(twins[0].errors(), ["c)"]);
    assert_reads(LADDER, "#2", &[("a) 1.Kb6\nb) 1.Kc7", "1. Kb6 (1. Kc7)")]);
}

#[test]
fn tries_end_before_the_key_however_it_is_introduced() {
    for gap in ["Solution\n", "Key - ", "Solution 1: ", "Actual play:\n", "\n", "I. "] {
        for tried in ["1.Rb1? Ka7!", "1.Rb1 Ka7!"].iter().take(if gap == "I. " { 1 } else { 2 }) {
            let read = solved(LADDER, "#2", &format!("Tries:\n{tried}\n{gap}1.Kb6"));
            assert!(read.moves().contains("1. Kb6 "), "{gap}{}", read.moves());
        }
    }
    assert_eq!(solved(LADDER, "#2", "Tries:\n1.Rb1\n1.Kb6").warnings(), ["Kb6"]);
}

#[test]
fn counters_and_words_neither_hide_a_key_nor_make_a_fault() {
    for solution in
        ["I. 1.Kb6\nII. 1.Kc7", "Solution 1: 1.Kb6\nSolution 2: 1.Kc7", "1.Kb6 and 1.Kc7"]
    {
        assert!(solved(LADDER, "#2", solution).moves().contains("(1. Kc7)"), "{solution}");
    }
    for solution in [
        "1.Kb6! Any move allows 2.Rh8#",
        "1.Kb6!\na) Kb8 2.Rh8#",
        "1.Kb6!\n1...Kb8 2.Rh8#\n1...else 2.Qh8#",
    ] {
        let read = solved(LADDER, "#2", solution);
        assert_eq!((read.errors().len(), read.warnings().len()), (0, 1), "{solution}");
        assert!(!read.moves().contains("2. Q"), "{}", read.moves());
    }
    assert_reads(LADDER, "#2", &[("1.Kb6! K any 2.Rh8#", "1. Kb6! Kb8 2. Rh8#")]);
    for (solution, lines) in [
        ("a) Kb6!\nb) Kc7!", ["1. Kb6! *", "1. Kc7! *"]),
        ("a) I) 1.Kb6\nb) Try: 1.Kc7\n1.Kb6", ["1. Kb6 *", "{Try} 1. Kb6 (1. Kc7?) *"]),
        ("a) 1.Kb6\nB) 1...Kb8\nb) 1.Kc7", ["1. Kb6 Kb8 *", "1. Kc7 *"]),
    ] {
        let twins = records(LADDER, "#2", solution, "twins: {b: Move h1 g1}");
        assert_eq!(twins[0].errors(), [""; 0], "{solution}");
        for (twin, line) in twins.iter().zip(lines) {
            assert!(twin.moves().ends_with(line), "{}", twin.moves());
        }
    }
}
