//! The reasons why moves fail.

mod support;

use std::{collections::BTreeSet, fmt::Write};

use das_rules::{
    AnyPosition, Coord, ENGLISH, Letters,
    Reason::{self, *},
    Role, San, Unresolved, Variant, Why, Written, why,
};
use support::{Played, VARIANTS, each_random_position, play, random_san, rows};

/// The reason, the position, and the moves of which the last fails.
#[rustfmt::skip]
const EXAMPLES: &[(Reason, &str, &str)] = &[
    (AfterMate, "chess", "f3 e5 g4 Qh4 Kf2"),
    (AfterStalemate, "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "Kg8"),
    (PassInCheck, "chess", "e4 f5 Qh5 --"),
    (NoSuchSquare, "chess", "j4"),
    (NoSuchSquare, "chess", "N9f3"),
    (NoSuchSquare, "das", "Aa3 Aa8 Al1"),
    (NotInThisGame, "chess", "Vc3"),
    (NotInThisGame, "chess", "Nf3T"),
    (NotInThisGame, "chess", "KR"),
    (NoSuchMan, "chess", "e4 e5 Qh5 Nf6 a3 Nxh5 Qf3"),
    (NoSuchMan, "das", "Ec3 a8 Ec4"),
    (NoSuchMan, "10/8k1/10/10/10/10/3(NS)6/9K/10/10 w - - 0 1", "Nd5 Ki8 Te5"),
    (NoSuchMan, "10/8k1/10/10/10/1n8/10/S8K/10/10 b - - 0 1", "Na3F Sa4"),
    (NotOnOrigin, "chess", "Nc3 e5 Nbf3"),
    (NotOnOrigin, "chess", "e4 d5 exd5 Qxd5 e3"),
    (NotOnOrigin, "chess", "Bb1c3"),
    (OtherSide, "chess", "e4 e5 Nc6"),
    (AlreadyThere, "chess", "Nf3 e5 Nf3"),
    (WrongWay, "chess", "Nf3 e5 Nf4"),
    (WrongWay, "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "Kg1"),
    (WrongWay, "das", "Ab3"),
    (Blocked, "chess", "Bc4"),
    (Blocked, "chess", "Nf3 e5 f4"),
    (OwnMan, "chess", "Nd2"),
    (Pinned, "chess", "d4 e6 Nc3 Bb4 Ne4"),
    (Pinned, "4r1k1/8/8/8/8/8/4R3/4K3 w - - 0 1", "Ra2"),
    (CheckNotAnswered, "chess", "e4 f5 Qh5 Nf6"),
    (CheckNotAnswered, "4k3/7r/8/8/4N3/8/8/4RK2 w - - 0 1", "Nf6 Re7"),
    (KingAttacked, "chess", "e4 e6 Ke2 Bc5 Ke3"),
    (PawnCapturesStraight, "chess", "d4 e5 e4 a6 e5"),
    (NothingToCapture, "chess", "e4 d6 e5 d5 exd6"),
    (NothingToCapture, "chess", "e4 d5 a3 d4 ed"),
    (PawnTooFar, "chess", "e3 a6 e5"),
    (PawnTooFar, "10/8k1/10/10/4P5/10/10/9K/10/10 w - - 0 1", "e8"),
    (EnPassantTooLate, "chess", "e4 a6 e5 d5 a3 a5 exd6"),
    (PromotionMissing, "8/P6k/8/8/8/8/8/K7 w - - 0 1", "a8"),
    (PromotionMissing, "10/10/9k/10/10/10/10/10/10/1E3K4 w - - 0 1", "Eb10"),
    (PromotionPiece, "8/P6k/8/8/8/8/8/K7 w - - 0 1", "a8=K"),
    (NoPromotion, "chess", "e4=Q"),
    (NoPromotion, "chess", "Nf3=Q"),
    (RiderLeaps, "10/8k1/10/10/10/1S8/10/N8K/10/10 w - - 0 1", "Nb5T Ki8 Nc7"),
    (NotAHorse, "10/8k1/10/10/10/1(ns)8/10/V8K/10/10 w - - 0 1", "Vxb5F"),
    (WrongShipLetter, "10/8k1/10/10/10/1S8/10/N8K/10/10 w - - 0 1", "Tb7"),
    (CastlingKingMoved, "chess", "e4 e5 Ke2 a6 Ke1 a5 O-O"),
    (CastlingKingMoved, "5k4/10/10/10/10/10/10/10/10/S4K3R w AFJ - 0 1", "KS Ke10 KR"),
    (CastlingPartnerMoved, "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "Rg1 Kd8 Rh1 Ke8 O-O"),
    (CastlingPartnerMoved, "4k3/8/8/8/8/8/8/1R3KR1 w GB - 0 1", "Rb2 Ke7 O-O-O"),
    (CastlingPartnerCaptured, "4k3/1b6/8/8/8/8/8/4K2R b K - 0 1", "Bxh1 O-O"),
    (CastlingNoPartner, "das", "KT"),
    (CastlingNoPartner, "5k4/10/10/10/10/10/10/1n8/10/S3BK4 b AF - 0 1", "Na1F KS"),
    (CastlingNoRight, "4k3/8/8/8/8/8/8/R3K2R w - - 0 1", "O-O"),
    (CastlingNoRight, "4k3/8/8/8/8/8/8/R3K2R w Q - 0 1", "O-O"),
    (CastlingBlocked, "chess", "O-O"),
    (CastlingBlocked, "das", "KR"),
    (CastlingInCheck, "4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "O-O"),
    (CastlingAttacked, "4k3/6r1/8/8/8/8/8/4K2R w K - 0 1", "e1g1"),
    (CastlingAttacked, "4k3/8/8/8/8/8/8/rR2K3 w B - 0 1", "O-O-O"),
    (Ambiguous, "chess", "d4 d5 Nf3 Nf6 Nd2"),
];

/// The reason of each error row of `cases.tsv`, by what the row shows.
const CASES: &[(&str, Reason)] = &[
    ("The Ship is White's own, so the pair is a Transport", WrongPair),
    ("There is no Ship on b5", NoShipToBoard),
    ("The Valkyrie is not a horse", NotAHorse),
    ("The Ship already carries a white rider", ShipTaken),
    ("That pair is a Frigate, not a Transport", WrongShipLetter),
    ("A rider does not leap", RiderLeaps),
    ("A loaded ship is written T or F", WrongShipLetter),
    ("A rider goes one square only", RiderTooFar),
    ("Diagonally only by capturing", RiderMustCapture),
    ("Straight only without capturing", RiderCapturesStraight),
    ("Not diagonally onto an empty Ship", RiderChangesDiagonally),
    ("The freed black Ship would check along rank 3", FreedShip),
    ("A Pirate that could not leave still attacks f6", KingAttacked),
    ("The outside Amazon attacks b2", KingAttacked),
    ("Ambiguous", Ambiguous),
    ("The pawn on e5 stops the line", Blocked),
    ("The Rook is pinned along a Knight line", Pinned),
    ("but does not capture straight", MagisterCapturesStraight),
    ("The first move is never a capture", FirstMoveCaptures),
    ("After its first move it has no Valkyrie move", FirstMoveSpent),
    ("No run across the middle", RunCrossesMiddle),
    ("but only at once", EnPassantTooLate),
    ("Not against Elva's first move", EnPassantOnElva),
    ("Taking en passant would open rank 5", EnPassantOpensLine),
    ("No promotion to a pair", PromotionPiece),
    ("The King would cross c1", CastlingAttacked),
    ("The Valkyrie attacks d1", CastlingAttacked),
    ("The partner is a Transport now", CastlingWrongPartner),
    ("A Transport that sailed to the corner", CastlingPairNotFormed),
    ("This Ship had moved before it was boarded", CastlingPartnerMoved),
    ("Ambiguous: a Transport on each corner", Ambiguous),
];

fn explained(fen: &str, moves: &str, letters: &Letters) -> Why {
    let Played { start, line, failure, .. } = play(fen, moves);
    let (san, fault) = failure.unwrap_or_else(|| panic!("{moves} is legal"));
    why(&start, &line, &san, &fault, letters)
}

/// Asserts the reason, and writes out all that is said.
fn report(reason: Reason, fen: &str, moves: &str) -> Result<String, std::fmt::Error> {
    let why = explained(fen, moves, &ENGLISH);
    assert_eq!(why.reason, reason, "{moves}: {why:?}");
    let last = moves.rsplit(' ').next().unwrap_or(moves);
    let mut text =
        format!("{reason:?}: {fen}: {moves}\n{last} {}\n  ^ {}\n", why.summary, why.label);
    why.notes.iter().try_for_each(|note| writeln!(text, "  note: {note}"))?;
    why.help.iter().try_for_each(|help| writeln!(text, "  help: {help}"))?;
    if !why.squares.is_empty() {
        let squares: Vec<String> = why.squares.iter().map(Coord::to_string).collect();
        writeln!(text, "  squares: {}", squares.join(" "))?;
    }
    Ok(text)
}

#[test]
fn examples_have_their_reasons() {
    let reports = EXAMPLES.iter().map(|&(reason, fen, moves)| report(reason, fen, moves).unwrap());
    insta::assert_snapshot!(reports.collect::<Vec<_>>().join("\n"));
}

#[test]
fn error_cases_have_their_reasons() {
    let errors: Vec<_> = rows("cases.tsv").into_iter().filter(|row| row[3] == "error").collect();
    assert_eq!(errors.len(), CASES.len());
    let reports = errors.iter().zip(CASES).map(|(row, &(shows, reason))| {
        assert_eq!(row[5], shows);
        format!("# {}: {shows}\n{}", row[0], report(reason, &row[1], &row[2]).unwrap())
    });
    insta::assert_snapshot!(reports.collect::<Vec<_>>().join("\n"));
}

#[test]
fn every_reason_has_a_snapshot() {
    let shown = EXAMPLES.iter().map(|example| example.0).chain(CASES.iter().map(|case| case.1));
    assert_eq!(shown.collect::<BTreeSet<_>>(), Reason::ALL.iter().copied().collect());
}

#[test]
fn a_rook_that_castled_is_named_as_the_man_that_left() {
    let why = explained("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O Kd7 Rhe1", &ENGLISH);
    assert!(why.notes.contains(&"the Rook left h1 at 1. O-O".to_owned()), "{why:?}");
    assert_eq!(why.offered, ["Re1"]);
}

#[test]
fn quoted_moves_use_the_records_letters() {
    let mut german = ENGLISH;
    german[Role::Knight as usize] = "S";
    assert_eq!(explained("chess", "d4 d5 Nf3 Nf6 Nd2", &german).summary, "could be Sbd2 or Sfd2");
}

#[test]
fn the_nearest_of_several_men_is_explained() {
    // The Rook on a1 is off the line, the one on d8 is blocked, and the one on e4 is only pinned.
    let why = explained("3R4/3p3k/4r3/8/4R3/8/8/R3K3 w - - 0 1", "Rd4", &ENGLISH);
    assert_eq!(why.label, "the Rook on e4 is pinned by the Rook on e6");
}

#[test]
fn any_failing_move_gets_a_specific_reason() {
    let mut seen = BTreeSet::new();
    for variant in VARIANTS {
        each_random_position(variant, 40, |start, line, now, rng| {
            for _ in 0..12 {
                let san = random_san(now, rng);
                let Err(fault) = now.resolve(&san) else { continue };
                let why = why(start, line, &san, &fault, &ENGLISH);
                let context = || format!("{san} in {}: {why:#?}", now.fen());
                assert!(!why.summary.is_empty() && !why.label.is_empty(), "{}", context());
                let cites = why.notes.iter().any(|note| note.contains("(rule "));
                assert_eq!(cites, variant == Variant::Das, "{}", context());
                assert!(is_borne_out(now, &san, &fault, why.reason), "{}", context());
                seen.insert(why.reason);
            }
        });
    }
    assert!(seen.len() >= 42, "only {seen:?}");
}

/// Promotion is what remains when all else has passed, so it must not become a catch-all.
fn is_borne_out(now: &AnyPosition, san: &San, fault: &Unresolved, reason: Reason) -> bool {
    let is_legal_with = |promotion| match *san {
        San::Move(written) => {
            now.resolve(&San::Move(Written { promotion, ..written })) != Err(Unresolved::Illegal)
        }
        _ => false,
    };
    match reason {
        PromotionMissing | PromotionPiece => is_legal_with(Some(Role::Queen)),
        NoPromotion => is_legal_with(None),
        CheckNotAnswered | PassInCheck | CastlingInCheck => now.is_check(),
        Ambiguous => matches!(fault, Unresolved::Ambiguous(_)),
        _ => true,
    }
}
