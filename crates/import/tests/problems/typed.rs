//! The shorthand of databases and magazines.

use crate::solution::{KNIGHTS, LADDER, assert_reads, records, solved};

#[test]
fn shorthand_reads_as_what_it_stands_for() {
    for (board, short, long) in [
        (LADDER, "\"1.Kb6! Kb8 2.Rh8#\"", "1.Kb6! Kb8 2.Rh8#"),
        (LADDER, "1.Kb6! 1....Kb8 2.R(x)h8#", "1.Kb6! Kb8 2.Rh8#"),
        (LADDER, "1.Kb6,Kb8 2.hRh8#", "1.Kb6 Kb8 2.Rh8#"),
        (LADDER, "1. Kb6 $1 1... Kb8 2.\nRh8#", "1.Kb6! Kb8 2.Rh8#"),
        (LADDER, "1.Kb6! (Rh8#) Kb8", "1.Kb6! (2.Rh8#) Kb8"),
        (LADDER, "1.Kb6! ad lib 2.Rh8#", "1.Kb6! ~ 2.Rh8#"),
        (LADDER, "1.Rh2 Ka7/b8", "1.Rh2 Ka7/Kb8"),
        (LADDER, "1.Rh2 Ka7(b8) 2.Rh3;Rh4", "1.Rh2 Ka7/Kb8 2.Rh3/Rh4"),
        (LADDER, "1.Rh2 Ka7 (or Kb8) 2.Rh3", "1.Rh2 Ka7/Kb8 2.Rh3"),
        (LADDER, "1.Rh2 K~8 2.Rh3", "1.Rh2 Kb8 2.Rh3"),
        (LADDER, "1.Rh2? But 1... Ka7! Kb8!\n1.Kb6", "1.Rh2? but 1...Ka7/Kb8!\n1.Kb6"),
        (LADDER, "1.Rç7 Ra7 2.Té1", "1.Kc7 Ka7 2.Re1"),
        (KNIGHTS, "1.g8/Q#", "1.g8=Q#"),
        (KNIGHTS, "1.g8/Q(or R)#", "1.g8=Q/R#"),
        (KNIGHTS, "1.eSc7#", "1.Sec7#"),
        (KNIGHTS, "1.Sb8 Sf2 2.Sc6 Sh1 3.d (or S)xe5", "1.Sb8 Sf2 2.Sc6 Sh1 3.dxe5/Sxe5"),
    ] {
        let [short, long] = [short, long].map(|text| solved(board, "#3", text));
        assert_eq!((short.moves(), short.errors()), (long.moves(), long.errors()));
    }
}

#[test]
fn what_hangs_on_an_unreadable_move_is_replayed_nowhere() {
    for (solution, played) in [
        ("1.Kz6!\n1...Kb8 2.Rh8#", "; 1.Kz6"),
        ("1.Rh2? Ka7!\n1.Kz6! zz\n1...Kb8 2.Rh8#", "1. Rh2? Ka7! ;"),
        ("1.Kb6! Kz8 {a remark} 2.Rh8#", "1. Kb6! ; Kz8"),
    ] {
        let read = solved(LADDER, "#2", solution);
        let moves = read.moves();
        assert!(moves.starts_with(played) && !moves.contains("2. Rh8"), "{moves}");
        assert_eq!(read.errors().len(), 1);
    }
    let side_line = solved(LADDER, "+", "1.Kb6 (1.Kz7 Ka7 2.Ra1#) Kb8 2.Rh8#");
    assert!(side_line.moves().contains("Kb8 2. Rh8#") && !side_line.moves().contains("2. Ra1"));
}

#[test]
fn every_kind_of_play_is_laid_out_for_the_replay() {
    let pawn = "{white: [Kc1, Rb8], black: [Ka1, Ph5]}";
    let series = "1... h4 2. -- h3 3. -- h2 4. -- h1=N 5. Ra8#";
    let spellings =
        ["1.h4 2.h3 3.h2 4.h1=S Ra8#", "1.h4 4.h1=S Ra8#", "1-4.h1S Ra8#", "1.h4 h3 h2 h1S Ra8#"];
    assert_reads(pawn, "sh#4", &spellings.map(|text| (text, series)));
    assert_eq!(solved(pawn, "sh#4", "1.h4 3.h1=S Ra8#").errors(), ["h1=S"]);
    assert_reads(LADDER, "r#2", &[("1.Rh2! (2.Rh3) Ka7", "1. Rh2! -- (1... Ka7) 2. Rh3")]);
    assert_reads(LADDER, "hs#1.5", &[("1...Kb8 2.Rh2 Ka8", "1... Kb8 2. Rh2 Ka8")]);
    assert_reads(LADDER, "PG1.5", &[("1.e4 e5 2.Sf3", "1. e4 e5 2. Nf3")]);
    assert_reads(
        LADDER,
        "+ black to move",
        &[("1...Kb8 2.Kb6 (2.Rh7 $2)", "1... Kb8 2. Kb6 (2. Rh7?)")],
    );
    assert_eq!(solved(LADDER, "+", "1...Kb8 2.Kb6").warnings(), ["+"]);
    let halved = records(LADDER, "h#2", "1...Kb6 2.Kb8 Rh8#", "intended-solutions: 0.1.1.1");
    assert_eq!(halved[0].tag("Stipulation"), Some("h#1.5"));
}

#[test]
fn typed_twins_are_their_changes() {
    let twin = |changes: &str| {
        records(LADDER, "#2", "", &format!("twins: {{b: Move h1 g1, c: '{changes}'}}")).pop()
    };
    for (typed, changes) in [
        ("Rh1-h2", "Move h1 h2"),
        ("wRh1-->h2", "Move h1 h2"),
        ("Move wRh1 == h2", "Move h1 h2"),
        ("WSh1", "Add white Sh1"),
        ("-wRh1 +bPe3", "Remove h1 Add black Pe3"),
        ("Remove h1, Add wPe3", "Remove h1 Add white Pe3"),
        ("wKc6<-->wRh1", "Exchange c6 h1"),
        ("as b) and Kc6-c5", "Continued Move c6 c5"),
        ("Shift a1=a1", "Shift a1 a1"),
        ("h#2", "Stipulation h#2"),
    ] {
        let [typed, plain] = [typed, changes].map(|it| twin(it).expect("it has records"));
        assert!(typed.tag("FEN").is_some() && typed.tag("FEN") == plain.tag("FEN"), "{changes}");
    }
    for wrong in ["Qh1-h2", "bRh1-h2", "Sh1", "Moce h1 h2"] {
        assert_eq!(twin(wrong).and_then(|it| it.tag("FEN").map(str::to_owned)), None, "{wrong}");
    }
    let duplex = records(LADDER, "#2 b) Black", "a) 1.Kb6\nb) 1.Kb8", "");
    assert_eq!([duplex[0].moves(), duplex[1].moves()], ["1. Kb6 *", "1... Kb8 *"]);
}

#[test]
fn the_slips_of_twins_are_warnings() {
    for (change, solution, slips) in [
        ("Move h1 g1", "a) 1.Kb6\nb) wRh1-->g1 1.Kb6", &[][..]),
        ("Move h1 g1", "a) 1.Kb6\nb) the Rook moves 1.Kb6", &[]),
        ("Move h1 g1", "a) 1.Kb6", &["twin b) has no printed solution"]),
        ("Substitute Q S", "a) 1.Kb6\nb) 1.Kb6", &["twin b) is the same problem as a)"]),
        (
            "Move h1 g1",
            "a) 1.Kb6\nb) wRh1-->f1 1.Kb6",
            &["the heading `b) wRh1-->f1` is not the change of twin b)"],
        ),
    ] {
        let twins = records(LADDER, "#2", solution, &format!("twins: {{b: {change}}}"));
        let found = twins.iter().flat_map(|twin| &twin.record.diagnostics);
        assert!(found.clone().all(|it| !it.is_error()));
        assert_eq!(Vec::from_iter(found.map(|it| it.message.as_str())), slips);
    }
}
