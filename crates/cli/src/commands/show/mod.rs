//! `das show`

mod many;
mod one;
mod png;

use std::num::NonZeroU64;

use clap::{Args, ValueEnum};
use das_engine::{Entry, Mode};
use das_formatter::picture::{Heading, Missing, Moment, page};
use das_record::Severity;
use das_rules::{Coord, Setup};

use crate::{
    ending,
    exit::{Exit, Failure, bail},
    guard::Product,
    identity::is_standard,
    options::{Common, OptionalProofs, Paths},
    output::Output,
    report::record_name,
    session::Session,
    terminal,
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    /// A board for the terminal
    Text,
    /// A diagram for each record
    Svg,
    /// The same in pixels
    Png,
    /// One page for all the records, which works offline
    Html,
}

impl Target {
    fn is_diagram(self) -> bool {
        matches!(self, Target::Svg | Target::Png)
    }
}

/// Show positions, games and problems as text, a diagram or a page
#[derive(Args)]
#[command(after_help = "\
Examples:
  das show games.pgn --game 3 --ply 20
  das show games.pgn --game 3 -o diagram.svg
  das show problems.pgn --to png -o diagrams/
  das show problems.pgn -o problems.html
  das show --fen 'k9/10/10/10/10/4(Ns)5/10/10/10/9K w - - 0 1' --moves-of e5")]
pub struct Show {
    #[command(flatten)]
    paths: Paths,
    /// The format to write [default: by the ending of --output, or else text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Target>,
    /// Show this position in place of a file
    #[arg(long, conflicts_with_all = ["paths", "game", "ply"])]
    fen: Option<String>,
    /// Show only this record of the file, counted from 1
    #[arg(long, value_name = "N", value_parser = crate::options::from_one::<NonZeroU64>)]
    game: Option<NonZeroU64>,
    /// Show the position after this many half-moves [default: a game's last, a problem's first]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Mark where the man on this square can go, in place of the last move
    #[arg(long, value_name = "SQUARE", value_parser = square)]
    moves_of: Option<Coord>,
    /// Put Black's side at the bottom
    #[arg(long)]
    flip: bool,
    /// Leave notes and warnings out of the page
    #[arg(long)]
    errors_only: bool,
    /// The width of a PNG [default: 100 for each square, and the margins]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(64..=8000))]
    size: Option<u16>,
    #[command(flatten)]
    proofs: OptionalProofs,
    #[command(flatten)]
    common: Common,
}

fn square(name: &str) -> Result<Coord, &'static str> {
    Coord::parse(name).ok_or("a square is named like e4, j10 or l1")
}

fn too_short(name: &str, last: usize) -> Failure {
    Failure::Trouble(format!("{name}: its legal moves end at --ply {last}"))
}

/// What a worker makes of one record.
enum Drawn {
    Position(Heading, Box<Result<Moment, Missing>>),
    Page(page::Record),
}

impl Show {
    pub fn run(self) -> Result<Exit, Failure> {
        if self.target() == Target::Html && self.picks_position() {
            bail!(
                "a page holds whole records, so --ply and --moves-of are for text and diagrams; \
                 add `#game=1&ply=20` to its address to open it at a move"
            );
        }
        if self.to.is_none()
            && matches!(
                ending::of(self.common.output.as_deref()).as_str(),
                "jpg" | "jpeg" | "gif" | "pdf"
            )
        {
            bail!("diagrams are drawn as SVG or PNG: name the file `.svg` or `.png`");
        }
        if self.to.is_none() && self.target() == Target::Text {
            let advice = "choose a format with `--to`";
            ending::warn_unless(self.common.output.as_deref(), &[], "plain text", advice);
        }
        if self.size.is_some() && self.target() != Target::Png {
            bail!("`--size` needs `--to png`");
        }
        if self.fen.is_some() { self.show_fen() } else { self.show_files() }
    }

    fn target(&self) -> Target {
        self.to.unwrap_or_else(|| match ending::of(self.common.output.as_deref()).as_str() {
            "svg" => Target::Svg,
            "png" => Target::Png,
            _ if self.common.output.as_deref().is_some_and(many::is_folder) => Target::Svg,
            "html" | "htm" => Target::Html,
            _ => Target::Text,
        })
    }

    fn picks_position(&self) -> bool {
        self.ply.is_some() || self.moves_of.is_some()
    }

    fn show_fen(&self) -> Result<Exit, Failure> {
        let position = || self.common.position(self.fen.as_deref());
        let lesson = self.fen.as_deref().and_then(|fen| fen.parse().ok()).filter(Setup::lacks_king);
        let rulings = self.common.rulings.unwrap_or_default();
        let picture = match (self.target(), lesson) {
            (Target::Html, _) => page::of_position(position()?, self.flip),
            (_, Some(setup)) => self.picture(Moment::of_men(Setup { rulings, ..setup }))?,
            _ => self.picture(Moment::of(position()?))?,
        };
        let mut output = Output::open(self.common.output.as_deref())?;
        self.put(&picture, &mut output)?;
        output.finish().map(|()| Exit::Clean)
    }

    fn show_files(&self) -> Result<Exit, Failure> {
        let is_page = self.target() == Target::Html;
        let mode = Mode::Build.proving(is_page);
        let mut session = Session::new(&self.paths, &self.common, mode, Product::View)?;
        session.adjust(|settings| self.proofs.apply(settings));
        let path = self.common.output.as_deref().filter(|path| !is_standard(path));
        if let Some(path) = path.filter(|_| self.target().is_diagram() && self.game.is_none()) {
            return self.every_diagram(session, path);
        }
        let mut output = session.output()?;
        let [head, tail] = match is_page {
            true => [page::head(&self.title(), self.flip), page::TAIL.to_owned()],
            false => Default::default(),
        };
        if self.game.is_some() || self.picks_position() || self.target().is_diagram() {
            let Some(picture) = self.one_record(&mut session)? else { return session.finish(None) };
            self.put(&(head + &picture), &mut output)?;
        } else {
            output.write(head.as_bytes())?;
            self.every_record(&mut session, &mut output)?;
        }
        output.write(tail.as_bytes())?;
        session.finish(Some(output))
    }

    /// Writes a picture, which for PNG is its SVG.
    fn put(&self, picture: &str, output: &mut Output) -> Result<(), Failure> {
        match (self.target(), &output) {
            (Target::Png, Output::Terminal(_)) => {
                bail!("a PNG is not text; name its file with `-o`")
            }
            (Target::Png, _) => output.write(&png::render(picture, self.size)?),
            _ => output.write(picture.as_bytes()),
        }
    }

    /// The names of the paths, without their folders.
    fn title(&self) -> String {
        let names = self.paths.paths.iter().filter_map(|path| path.file_name()?.to_str());
        let names: Vec<&str> = names.filter(|&name| name != "-").collect();
        match names.as_slice() {
            [] => "Records".to_owned(),
            [first, _, _, _, ..] => format!("{first} and {} more", names.len() - 1),
            few => few.join(", "),
        }
    }

    fn every_record(&self, session: &mut Session, output: &mut Output) -> Result<(), Failure> {
        let mut gap = "";
        session.run(&|entry, _| self.draw(entry), &mut |done| {
            let Some(drawn) = done.value.take() else { return Ok(()) };
            output.write(gap.as_bytes())?;
            gap = if self.target() == Target::Text { "\n" } else { "" };
            output.write(self.write(drawn, &done.file.name, done.number)?.as_bytes())
        })
    }

    fn draw(&self, entry: &mut Entry<'_>) -> Option<Drawn> {
        if self.target() == Target::Html {
            let least = if self.errors_only { Severity::Error } else { Severity::Note };
            return entry.page(least).map(Drawn::Page);
        }
        entry.excuse_lesson();
        let (game, implied) = (entry.game, entry.document.settings.assumed.stipulation);
        let heading = || Heading::of(game, implied.map(|it| it.to_string()).as_deref());
        let moment = || Box::new(Moment::in_game(game, self.ply));
        entry.facts.is_record().then(|| Drawn::Position(heading(), moment()))
    }

    fn write(&self, drawn: Drawn, file: &str, number: Option<u64>) -> Result<String, Failure> {
        let (heading, moment) = match drawn {
            Drawn::Page(record) => return Ok(record.html(file, number)),
            Drawn::Position(heading, moment) => (heading, *moment),
        };
        let name = record_name(file, number);
        let picture = match moment {
            Ok(moment) => self.picture(moment)?,
            Err(Missing::Position) => "There is no position to show.\n".to_owned(),
            Err(Missing::Ply(last)) => return Err(too_short(&name, last)),
        };
        Ok(match self.target() {
            Target::Svg | Target::Png => picture,
            _ => format!("{}\n{picture}", terminal::escape(&heading.line(&name))),
        })
    }

    fn picture(&self, mut moment: Moment) -> Result<String, Failure> {
        if let Some(from) = self.moves_of {
            moment.mark_moves_of(from)?;
        }
        Ok(if self.target().is_diagram() { moment.svg(self.flip) } else { moment.text(self.flip) })
    }
}
