use std::collections::HashSet;

use das::{Color, Diagram, ErrorKind, Language, Position, Role, Square, Variant};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn after(variant: Variant, moves: &str) -> Position {
    let mut position = Position::start(variant);
    moves.split(' ').for_each(|written| _ = position.play(written).unwrap());
    position
}

#[test]
fn a_board_tells_its_men() {
    let (das, chess) = (Position::start(Variant::Das), Position::start(Variant::Chess));
    let amazon = das.piece_at(square("l10")).unwrap();
    assert_eq!((amazon.color(), amazon.role()), (Color::Black, Role::Amazon));
    assert_eq!((das.pieces().count(), chess.pieces().count()), (44, 32));
    for lacking in ["l1", "j1", "a9", "e4"] {
        assert_eq!(chess.piece_at(square(lacking)), None, "{lacking}");
    }
    for name in ["k1", "l2", "a0", "a11", ""] {
        assert_eq!(name.parse::<Square>().unwrap_err().kind(), ErrorKind::Argument, "{name}");
    }
}

#[test]
fn transpositions_are_equal_and_other_rights_are_not() {
    let lines = ["Nf3 Nf6 d4", "d4 Nf6 Nf3", "Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 d4"];
    let [a, b, without_right] = lines.map(|moves| after(Variant::Chess, moves));
    assert!(a == b && a.fen() != b.fen() && a != without_right);
    assert_eq!(HashSet::from([a, b, without_right]).len(), 2);
    assert_ne!(Position::start(Variant::Chess), Position::start(Variant::Chess960));
}

#[test]
fn a_position_tells_its_rights_and_can_pass_unless_in_check() {
    let mut position = after(Variant::Chess, "e4 h5 e5 Rh6 Qe2 d5");
    assert_eq!(
        (&*position.castling_rights(), position.en_passant_squares()),
        ("KQq", vec![square("d6")])
    );
    position.play_move(position.null_move().unwrap()).unwrap();
    assert_eq!(position.turn(), Color::Black);
    assert_eq!(after(Variant::Chess, "e4 f5 Qh5").null_move(), None);
}

#[test]
fn a_move_tells_its_parts() {
    let fen = "9k/1P8/10/10/3(ns)6/10/2N7/10/10/K9 w - - 0 1";
    let position = Position::from_fen(fen, None).unwrap();
    let boarding = position.find_move("c4d6").unwrap();
    assert_eq!(boarding.san(), "Nxd6F");
    assert_eq!((boarding.origin(), boarding.target()), (Some(square("c4")), Some(square("d6"))));
    assert_eq!(boarding.capture().unwrap().to_string(), "n");
    assert_eq!((boarding.color(), boarding.boarding()), (Color::White, Some(Role::Frigate)));
    assert_eq!(boarding.san_in(Language::Russian), "Кxd6Фр");
    assert_eq!(boarding.san_in(Language::German), "Nxd6F");
    let promotion = position.find_move("b10=Q").unwrap();
    assert_eq!((promotion.role(), promotion.promotion()), (Some(Role::Pawn), Some(Role::Queen)));
    assert!(promotion.gives_check() && !promotion.gives_mate());
    let passing = after(Variant::Chess, "e4 a6 e5 d5").find_move("exd6").unwrap();
    assert!(passing.is_en_passant());
}

#[test]
fn every_legal_move_can_be_played_and_no_other() {
    let mut position = Position::start(Variant::Das);
    for ply in 0..120 {
        let moves = position.legal_moves();
        for &legal in &moves {
            let (mut by_value, mut by_text) = (position.clone(), position.clone());
            by_value.play_move(legal).unwrap();
            by_text.play(&legal.uci()).unwrap();
            assert_eq!(by_value.fen(), by_text.fen());
            assert_eq!(by_value.play_move(legal).unwrap_err().kind(), ErrorKind::Move);
        }
        position.play_move(moves[ply * 7 % moves.len()]).unwrap();
    }
    let orthodox = Position::start(Variant::Chess).find_move("e4").unwrap();
    assert!(Position::start(Variant::Das).play_move(orthodox).is_err());
}

#[test]
fn a_diagram_marks_only_squares_of_its_board() {
    let plain = Diagram::new(&Position::start(Variant::Chess));
    assert_eq!(plain.clone().marked([square("j10"), square("l1")]).svg(), plain.svg());
    assert_ne!(plain.clone().marked([square("e4")]).svg(), plain.svg());
    assert_ne!(plain.clone().flipped(true).text(), plain.text());
}
