//! English descriptive and ICCF numeric notation.

use crate::support::{codes, das, das_with, diagnostics, main_line, records};

/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const OPERA: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 \
    8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 \
    15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0";
const DESCRIBED: &str = "1. P-K4 P-K4 2. N-KB3 P-Q3 3. P-Q4 B-N5 4. PxP BxN 5. QxB PxP 6. B-QB4 \
    N-KB3 7. Q-QN3 Q-K2 8. N-B3 P-B3 9. B-KN5 P-N4 10. NxP PxN 11. BxNPch QN-Q2 12. O-O-O R-Q1 \
    13. RxN RxR 14. R-Q1 Q-K3 15. BxRch NxB 16. Q-N8ch NxQ 17. R-Q8 mate 1-0";

fn moves_in(notation: &str, text: &str) -> String {
    let run = das_with(&["convert", "--notation", notation, "--no-tags", "--width", "0"], text);
    assert_eq!(run.status, 0, "{text}\n{}", run.stderr);
    run.stdout.trim_end().lines().last().unwrap().to_owned()
}

fn from(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen} - 0 1\"]\n\n{moves}")
}

#[test]
fn a_game_is_written_in_its_shortest_form_and_read_back() {
    assert_eq!(moves_in("descriptive", OPERA), DESCRIBED);
    assert_eq!((moves_in("san", DESCRIBED), codes(&[], DESCRIBED)), (OPERA.into(), String::new()));
    let numeric = moves_in("iccf", OPERA);
    assert!(numeric.starts_with("1. 5254 5755 2. 7163") && numeric.contains("12. 5131 1848"));
    assert_eq!((moves_in("san", &numeric), codes(&[], &numeric)), (OPERA.into(), String::new()));
}

#[test]
fn rare_moves_go_both_ways() {
    for (fen, standard, described, numeric) in [
        ("1r5k/P7/8/8/8/8/8/K7 w -", "1. a8=N *", "1. P-R8(N) *", "1. 17184 *"),
        ("1r5k/P7/8/8/8/8/8/K7 w -", "1. axb8=Q+ *", "1. PxR(Q)ch *", "1. 17281 *"),
        ("7k/8/8/R7/8/8/8/R6K w -", "1. R1a3 *", "1. R(1)-R3 *", "1. 1113 *"),
        (
            "7k/3p4/8/4P3/8/8/8/K7 b -",
            "1... d5 2. exd6 *",
            "1... P-Q4 2. PxP e.p. *",
            "1... 4745 2. 5546 *",
        ),
        (
            "7k/8/8/2p1p3/3P4/8/8/K7 w -",
            "1. dxe5 (1. dxc5) *",
            "1. PxKP (1. PxBP) *",
            "1. 4455 (1. 4435) *",
        ),
    ] {
        let game = from(fen, standard);
        for (notation, moves) in [("descriptive", described), ("iccf", numeric)] {
            assert_eq!(moves_in(notation, &game), moves);
            assert_eq!(moves_in("san", &from(fen, moves)), standard);
        }
    }
}

#[test]
fn the_spellings_of_old_books_are_read() {
    let standard = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. Bxf7+ $2 Kxf7 6. Re1 *";
    for book in [
        "1 P—K4 P—K4 2 Kt—KB3 Kt—QB3 3 B—B4 B—B4 4 Castles Kt—B3 5 B×Pch? K×B 6 R—Ksq *",
        "1.P - K4, P - K4 2.KKt-B3 QKt-B3 3.KB-B4 KB-QB4 4.Castles KR N-B3 5.BxKBP ch.? KxB 6.KR-K1 *",
        "1) P to K4 P to K4 2) N-KB3 N-QB3 3) B-B4 B-B4 4) 0-0 N/1-B3 5) B takes P? ch KxB 6) R(B1)-K1 *",
    ] {
        assert_eq!((moves_in("san", book), codes(&[], book)), (standard.into(), String::new()));
    }
}

#[test]
fn a_resignation_stays_as_a_comment() {
    assert_eq!(moves_in("san", "1. P-K4 Resigns. 1-0"), "1. e4 {Resigns.} 1-0");
}

#[test]
fn the_rest_of_the_game_settles_an_ambiguous_move() {
    let game = DESCRIBED.replace("B-KN5", "B-N5");
    let [found] = &diagnostics(&[], &game)[..] else { panic!() };
    assert_eq!(found["severity"], "warning");
    assert_eq!(found["message"], "9. B-N5 is read as B-KN5 (Bg5), but could also be B-QN5 (Bb5)");
    assert_eq!(moves_in("san", &game), OPERA);

    let [found] = &diagnostics(&[], "1. P-K4 P-K4 2. N-B3 P-Q3 *")[..] else { panic!() };
    assert_eq!((&found["severity"], &found["code"]), (&"error".into(), &"ambiguous-move".into()));
    assert_eq!(found["message"], "2. N-B3 could be N-QB3 (Nc3) or N-KB3 (Nf3)");
}

#[test]
fn knights_that_have_changed_wings_are_not_told_apart_in_silence() {
    let game = "1. N-KB3 P-QR3 2. N-Q4 P-QR4 3. N-N3 P-R5 4. N-B3 P-R3 5. N-K4 P-R4 6. QN-B5 *";
    assert_eq!(codes(&[], game), "ambiguous-move");
}

#[test]
fn a_slip_gets_its_reason_and_a_suggestion_in_the_same_notation() {
    let numeric = moves_in("iccf", OPERA);
    for (game, suggestion, reason) in [
        (DESCRIBED.replace("9. B-KN5", "9. B-KN6"), "9. B-KN5", "it is Bg6"),
        (DESCRIBED.replace("13. RxN", "13. RxB"), "13. RxN", "no R of White's attacks a B"),
        (DESCRIBED.replace("14. R-Q1", "14. R-Q9"), "14. R-Q1", "cannot be read"),
        (numeric.replace("2. 7163", "2. 7164"), "2. 7163", "Knight"),
    ] {
        let report = das_with(&["check"], &game).stdout;
        assert!(report.contains(suggestion) && report.contains(reason), "{report}");
    }
}

#[test]
fn one_such_word_among_algebraic_moves_is_an_error() {
    for word in ["N-KB3", "7163"] {
        assert_eq!(codes(&[], OPERA.replace("Nf3", word)), "unreadable-move");
    }
}

#[test]
fn games_without_tags_numbers_or_results_stay_apart() {
    let games = format!("{OPERA}\n\n{OPERA}\n");
    for notation in ["descriptive", "iccf"] {
        for option in ["--no-move-numbers", "--no-results"] {
            let bare = das_with(&["convert", "--notation", notation, "--no-tags", option], &games);
            let lines =
                Vec::from_iter(records(&[], &bare.stdout).iter().map(|it| main_line(it, "uci")));
            assert_eq!(
                lines,
                vec![main_line(&records(&[], OPERA)[0], "uci"); 2],
                "{}",
                bare.stdout
            );
        }
    }
}

#[test]
fn das_is_refused_with_a_reason() {
    for (notation, moves) in [("descriptive", "1. P-K4 *"), ("iccf", "1. 5254 *")] {
        let record = "[Variant \"Das\"]\n\n1. e5 *\n\n";
        let run = das_with(&["convert", "--notation", notation], record);
        assert_eq!((run.status, &*run.stdout), (1, record));
        assert!(run.stderr.contains("no names for the squares and men of Das"), "{}", run.stderr);
        let report = das_with(&["check"], record.replace("1. e5 *", moves)).stdout;
        assert!(report.contains("which Das chess doesn't have"), "{report}");
    }
}

#[test]
#[ignore = "needs ../shared/chess"]
fn archives_come_back_from_both_notations() {
    for archive in ["../shared/chess/masters.pgn.gz", "../shared/chess/annotated.pgn.gz"] {
        let standard = das(&["fmt", archive]).stdout;
        assert!(standard.len() > 500_000);
        for notation in ["descriptive", "iccf"] {
            let converted = das(&["convert", "--notation", notation, archive]).stdout;
            let back = das_with(&["fmt"], &converted);
            assert!(converted != standard && back.stdout == standard, "{archive} in {notation}");
            assert!(!back.stderr.contains("warning[ambiguous-move]"), "{archive}");
        }
    }
}

#[test]
fn a_mark_decides_only_where_it_says_something() {
    let game = "1. P-K4 P-K4 2. B-B4 N-QB3 3. Q-R5 N-B3 4. QxP mate 1-0";
    assert!(moves_in("san", game).ends_with("4. Qxf7# 1-0"));
    assert_eq!(codes(&[], game), "");
    let [found] = &diagnostics(&[], game.replace(" mate", ""))[..] else { panic!() };
    assert_eq!((&found["severity"], &found["code"]), (&"error".into(), &"ambiguous-move".into()));
}

#[test]
fn a_square_may_have_spaces_in_it() {
    let book = "1. P—K 4 P—K 4 2. Kt—K B 3 Kt—Q B 3 3. B—Kt 5 *";
    assert_eq!(moves_in("san", book), "1. e4 e5 2. Nf3 Nc6 3. Bb5 *");
    assert_eq!(codes(&[], "1. P-K4 P-K 2. P-Q4 *"), "unreadable-move");
}

#[test]
fn a_resignation_is_that_of_the_side_to_move() {
    for (game, end) in [
        ("1. P-K4 P-K4 2. Resigns", "0-1"),
        ("1. P-K4 P-K4 2. N-KB3 Resigns.", "1-0"),
        ("1. e4 e5 2. Nf3 (2. d4 d5) Сдался", "1-0"),
        ("1. e4 e5 Resigns", "0-1"),
        ("1. e4 e5 2. Nf3 and White wins", "1-0"),
        ("[Variant \"Das\"]\n\n1. f5 f6 2. Кg3 и чёрные сдались", "1-0"),
    ] {
        assert!(moves_in("san", game).ends_with(end), "{game}");
    }
    assert_eq!(codes(&[], "1. e4 Resigns 0-1"), "result-mismatch");
}

#[test]
fn a_crosstable_with_a_short_name_is_no_game() {
    let table = "1. Tal     * 1 0  1\n2. Keres   0 * 1  1\n3. Euwe    1 0 *  1";
    let text = format!("{OPERA}\n\n{table}\n\n{OPERA}\n");
    assert_eq!((records(&[], &text).len(), codes(&[], &text)), (2, "stray-text".into()));
}

#[test]
fn a_game_inside_an_element_is_named_as_html() {
    let run = das_with(&["check"], "<p>1. e4 e5 2. Nf3 1-0</p>");
    assert!(run.status == 1 && run.stdout.contains("the text is HTML"), "{}", run.stdout);
}
