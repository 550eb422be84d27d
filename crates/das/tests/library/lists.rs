//! Lists of men, rulings and diagrams.

use das::{Checker, Diagram, Format, Game, Language, Position, Rulings, Verdict, Writer};

#[test]
fn a_list_is_proved_drawn_and_written_with_its_rulings() {
    let list = "Author: A. Machine\nWhite: Kg8, Ne8\nBlack: Kg10, Sc9, Ni10\nMate in 2";
    let record = &Checker::new().rulings(Rulings::SLIDE).check_str(list)[0];
    assert_eq!(record.verdict(), Some(Verdict::Sound));
    let drawn = Diagram::of_record(record, None).unwrap().svg();
    assert!(drawn.contains(">A. Machine<") && drawn.contains(">(2+3)<"));
    assert_eq!(
        Writer::new(Format::List).language(Language::Russian).write(record).unwrap(),
        "Автор: A. Machine\nБелые: Крg8, Кe8 (2).\nЧёрные: Крg10, Кбc9, Кi10 (3).\nМат в 2 хода\n\
         Трактовка: S5=slide\n\n"
    );
}

#[test]
fn a_game_keeps_the_rulings_of_its_start() {
    let start = Position::from_fen("9k/10/10/10/10/4(NS)5/10/10/10/K9 w - - 0 1", None).unwrap();
    let mut game = Game::new(&start.with_rulings(Rulings::SLIDE));
    game.root_mut().play("De8").unwrap();
    assert!(game.set_tag("Rulings", "S5=step").is_err());
    let pgn = game.to_record().unwrap().to_pgn().unwrap();
    assert!(pgn.ends_with("[Rulings \"S5=slide\"]\n\n1. Ne8 *\n\n"), "{pgn}");
}
