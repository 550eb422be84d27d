//! `das solve`

use clap::{Args, ValueEnum};
use das_engine::{Entry, Mode, write::Kind};
use das_formatter::{
    picture::{self, Heading},
    solution::{self, json},
};
use das_pipeline::Done;
use das_record::{Key, problem::Unproved};

use crate::{
    ending,
    exit::{Exit, Failure},
    guard::Product,
    options::{Common, Paths, Proofs},
    report,
    session::Session,
    terminal,
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The diagram, set play, tries and solutions
    Human,
    /// Each record with its solution in place of its moves
    Pgn,
    /// One object a line for each problem
    Json,
}

/// Solve problems
///
/// Solutions go to standard output. Each problem is also judged as `das check` judges it: the
/// diagnostics go to standard error, and an unsound or unproved problem gives exit status 1.
#[derive(Args)]
#[command(after_help = "\
Examples:
  das solve problems.pgn
  das solve --fen 'kbK5/pp6/1P6/8/8/8/8/R7 w' --stipulation '#2'
  das solve --keys --stipulation 'h#2' positions.epd
  das solve --format pgn collection.olv -o solved.pgn")]
pub struct Solve {
    #[command(flatten)]
    paths: Paths,
    /// Solve this position; its side to move starts
    #[arg(long, conflicts_with = "paths", requires = "stipulation")]
    fen: Option<String>,
    /// Give only the solutions, without the play around them
    #[arg(long)]
    keys: bool,
    /// The form of the solutions
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    proofs: Proofs,
    #[command(flatten)]
    common: Common,
}

/// What a worker leaves to be completed once the record's number is known.
enum Answer {
    Text { heading: Heading, body: String },
    Json(Box<json::Problem>),
}

impl Solve {
    pub fn run(self) -> Result<Exit, Failure> {
        let mut session = self.session()?;
        if self.format == Format::Human {
            let advice = "choose a format with `--format`";
            ending::warn_unless(self.common.output.as_deref(), &["log"], "plain text", advice);
        }
        let output = if self.format == Format::Pgn {
            let (has_play, has_count) = (!self.keys, self.fen.is_none());
            session.write_records(Kind::Pgn, &|entry, out| {
                entry.write_solved(has_play, has_count, out)
            })?
        } else {
            let (mut output, mut gap) = (session.output()?, "");
            let bars = session.reporter.bars_beside_output();
            session.adjust(|settings| settings.observer = bars.observer());
            session.run(&|entry, _| self.answer(entry), &mut |done| {
                let Some(answer) = done.value.take() else { return Ok(()) };
                let text = self.text(answer, done, std::mem::replace(&mut gap, "\n"));
                bars.suspend(|| output.write_trusted(text.as_bytes()))
            })?;
            output
        };
        if !session.reporter.tally.has_problems() && session.reporter.exit() == Exit::Clean {
            session.reporter.refusal("das: the input holds no problem");
        }
        session.finish(Some(output))
    }

    fn session(&self) -> Result<Session, Failure> {
        let (mode, product) = match self.format {
            Format::Pgn => (Mode::BuildAndProve, Product::SolvedRecords),
            Format::Human | Format::Json => (Mode::Prove, Product::View),
        };
        let mut session = match &self.fen {
            None => Session::new(&self.paths, &self.common, mode, product)?,
            Some(fen) => {
                // The replay tells of the FEN's oddities.
                Common { quiet: true, ..self.common.clone() }.position(Some(fen))?;
                let fen = fen.split_whitespace().collect::<Vec<_>>().join(" ");
                // A position alone says nothing about its number of solutions.
                let record = format!("[FEN \"{fen}\"] [Solutions \"?\"] *\n");
                let paths = Paths { paths: vec!["-".into()] };
                let mut session = Session::new(&paths, &self.common, mode, product)?;
                session.given = Some(("<fen>", record));
                session
            }
        };
        session.adjust(|settings| {
            self.proofs.apply(settings);
            settings.assumed.keeps_turn = self.fen.is_some();
        });
        Ok(session)
    }

    fn answer(&self, entry: &mut Entry<'_>) -> Option<Answer> {
        let proof = entry.solve(!self.keys && self.format != Format::Json)?;
        let (game, solved) = (entry.game, proof.solved.as_ref());
        if self.format == Format::Json {
            let object = json::Problem::new(game, &proof.stipulation, proof.verdict, solved);
            return Some(Answer::Json(Box::new(object)));
        }
        let mut heading = Heading::of(game, None);
        if game.tag(Key::Stipulation).is_none() {
            heading.stipulation = proof.stipulation.clone();
        }
        // Another format's own letters are lost in its translation.
        let told = self.common.lang.filter(|told| game.variant.is_some_and(|it| told.covers(it)));
        let language = told.unwrap_or(game.language);
        let body = match solved {
            Err(Unproved { kind, reason, proved }) => {
                let known: String =
                    proved.iter().map(|fact| format!("Proved: {fact}.\n")).collect();
                format!("Unproved ({kind}): {}.\n{known}", terminal::escape(reason))
            }
            Ok(solved) if self.keys => solution::keys(solved, language),
            Ok(solved) => {
                let diagram = picture::text(&solved.start.setup(), &[], false);
                format!("{diagram}\n{}", solution::play(solved, language))
            }
        };
        Some(Answer::Text { heading, body })
    }

    /// An answer, escaped. `gap` stands before a heading.
    fn text<T>(&self, answer: Answer, done: &Done<'_, T>, gap: &str) -> String {
        match answer {
            Answer::Json(mut object) => {
                (object.file, object.game) = (done.file.name.clone(), done.number.unwrap_or(0));
                report::json_line(&object)
            }
            Answer::Text { body, .. } if self.fen.is_some() => body,
            Answer::Text { heading, body } => {
                let heading = heading.line(&report::record_name(&done.file.name, done.number));
                format!("{gap}{}\n{body}", terminal::escape(&heading))
            }
        }
    }
}
