use das::{ErrorKind, Eval, Game, Node, Position, Status, Variant};

use crate::one;

fn movetext(game: &Game) -> String {
    let pgn = game.to_record().unwrap().to_pgn().unwrap();
    pgn.split("\n\n").nth(1).unwrap().replace('\n', " ")
}

fn sans<'a>(nodes: impl Iterator<Item = Node<'a>>) -> Vec<String> {
    nodes.map(|node| node.played().unwrap().san()).collect()
}

#[test]
fn a_tree_holds_variations_comments_nags_and_clocks() {
    let text = "{Start} 1. e4! {[%clk 0:03:00] [%eval -0.25] Best} ({Or} 1. d4 d5) (1. c4) e5 \
                {[%eval #-3] [%emt 0:00:04]} *";
    let game = one(text).game().unwrap();
    assert_eq!(game.root().comments().collect::<Vec<_>>(), ["Start"]);
    assert_eq!(sans(game.root().children()), ["e4", "d4", "c4"]);
    let [e4, e5] = game.main_line().collect::<Vec<_>>().try_into().unwrap();
    assert_eq!(e4.nags().collect::<Vec<_>>(), [1]);
    assert_eq!((e4.clock(), e4.eval()), (Some(180.0), Some(Eval::Pawns(-0.25))));
    assert_eq!((e5.clock(), e5.elapsed(), e5.eval()), (None, Some(4.0), Some(Eval::Mate(-3))));
    assert_eq!(e5.position(), one(text).end().unwrap());
    assert_eq!(Vec::from_iter(one(text).positions()), [e4.position(), e5.position()]);
    let d4 = game.root().children().nth(1).unwrap();
    assert_eq!((d4.comments_before().next(), sans(d4.line())), (Some("Or"), vec!["d5".into()]));
}

#[test]
fn an_unchanged_tree_is_written_as_its_record_is() {
    let texts = [
        "Prose\n\n[Event \"a\"]\n{among}\n[Odd \"\\\"\"]\n\n1. e4 ; line\n1... e5 1-0 {trailing}",
        "1. e4 {a} (1. d4 {b} d5 (1... Nf6 $2 *) {c} 2. c4) {d} (1. c4) {e} e5 (1... c5) {f} *",
        "1. Sf3 -- 2. Sg1 *",
        "[Variant \"Das\"] 1. Aa3 (1. e5) j6 *",
    ];
    for text in texts {
        let rewritten = one(text).game().unwrap().to_record().unwrap().to_pgn().unwrap();
        let mut words = [rewritten, one(text).to_pgn().unwrap()]
            .map(|pgn| pgn.split_whitespace().map(str::to_owned).collect::<Vec<_>>());
        // A comment between two variations comes to stand after them.
        if text.contains("{d}") {
            words.iter_mut().for_each(|words| words.sort());
        }
        assert_eq!(words[0], words[1], "{text}");
    }
}

#[test]
fn a_variation_without_a_move_keeps_its_comment() {
    assert_eq!(movetext(&one("1. e4 ({why}) e5 *").game().unwrap()), "1. e4 {why} 1... e5 *");
}

#[test]
fn a_game_is_edited() {
    let mut game = one("1. e4 e5 (1... c5 2. Nf3 1-0) 2. Nf3 {old} *").game().unwrap();
    let sicilian = game.root_mut().play("e4").unwrap().play("c5").unwrap().id();
    let last = game.main_line().last().unwrap().id();
    game.node_mut(last).unwrap().clear_comments().add_comment("[%clk 0:01:00]").unwrap().add_nag(1);
    assert_eq!(game.node(last).unwrap().clock(), Some(60.0));
    game.node_mut(sicilian).unwrap().promote();
    game.set_tag("result", "0-1").unwrap();
    assert_eq!(movetext(&game), "1. e4 c5 (1... e5 2. Nf3 $1 {[%clk 0:01:00]}) 2. Nf3 0-1");

    let open_game = game.node(last).unwrap().parent().unwrap().id();
    game.node_mut(open_game).unwrap().remove();
    assert!(game.node(last).is_none());
    assert_eq!(movetext(&game), "1. e4 c5 2. Nf3 0-1");
}

#[test]
fn a_new_game_says_where_it_starts() {
    let fen = "10/8k1/10/10/10/1S8/10/N8K/10/10 b - - 0 7";
    let starts = [Variant::Das, Variant::Chess, Variant::Chess960].map(Position::start);
    for start in starts.into_iter().chain([Position::from_fen(fen, None).unwrap()]) {
        let mut game = Game::new(&start);
        game.root_mut().play_move(start.legal_moves()[0]).unwrap();
        let record = game.to_record().unwrap();
        assert_eq!((record.status(), record.diagnostics().len()), (Status::Valid, 0));
        assert_eq!(record.start().unwrap(), start);
    }
}

#[test]
fn what_no_record_could_hold_is_refused() {
    let mut game = one("1. e4 *").game().unwrap();
    let tags = [("Two words", "a"), ("Site", "a\nb"), ("FEN", "8/8"), ("Result", "won"), ("", "")];
    for (name, value) in tags {
        assert_eq!(game.set_tag(name, value).unwrap_err().kind(), ErrorKind::Argument, "{name}");
    }
    for comment in ["a } b", "see\n\n[Event \"x\"]\n\n1. d4"] {
        assert!(game.root_mut().add_comment(comment).is_err(), "{comment}");
    }
    game.set_tag("Site", "a \"b\" \\").unwrap();
    assert_eq!(game.to_record().unwrap().tag("Site"), Some("a \"b\" \\"));

    let mut at = game.root().id();
    for written in ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().take(300) {
        let own = game.node(at).unwrap().position().legal_moves();
        let other = own.into_iter().find(|legal| legal.san() != *written).unwrap();
        game.node_mut(at).unwrap().play_move(other).unwrap();
        at = game.node_mut(at).unwrap().play(written).unwrap().id();
    }
    assert_eq!(game.to_record().unwrap_err().kind(), ErrorKind::Unwritable);
}

#[test]
fn a_faulty_record_gives_a_tree_only_to_who_asks_for_a_part() {
    let record = one("1. e4 e5 2. Ke3 {lost} *");
    assert_eq!(record.game().unwrap_err().kind(), ErrorKind::Unwritable);
    assert_eq!(sans(record.legal_part().unwrap().main_line()), ["e4", "e5"]);
}

#[test]
fn a_refused_tree_names_what_stands_in_its_way() {
    let refusal = one("1. e4+ e5 3. Nf3 *").game().unwrap_err();
    assert!(refusal.to_string().contains("`3.`"), "{refusal}");
    let drawn =
        "[FEN \"10/10/10/10/10/10/10/10/10/kE7K w - - 150 99\"]\n\n99. Kj2 Ka2 100. Kj3 Ka1";
    let refusal = one(&format!("{drawn} 101. Kj4+ *")).game().unwrap_err();
    assert!(refusal.to_string().contains("Kj4+"), "{refusal}");
}
