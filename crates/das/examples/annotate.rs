//! Builds a game of Das chess with a variation and comments, and writes it in Russian.

use das::{Error, Format, Game, Language, Position, Variant, Writer};

fn main() -> Result<(), Error> {
    let mut game = Game::new(&Position::start(Variant::Das));
    game.set_tag("Event", "A constructed game")?;
    game.root_mut().play("Aa3")?.add_comment("The Amazon enters the board.")?;
    game.root_mut().play("Aa3")?.play("j6")?.play("e5")?;
    game.root_mut().play("e5")?.add_nag(5).add_comment("A pawn may run to the fifth rank.")?;

    let mut writer = Writer::new(Format::Pgn).language(Language::Russian);
    print!("{}", writer.write(&game.to_record()?)?);
    print!("{}", writer.finish());
    Ok(())
}
