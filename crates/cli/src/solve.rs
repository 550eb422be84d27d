//! `das solve`

use clap::{Args, ValueEnum};
use das_formatter::{
    pgn::{self, Style},
    picture::{self, Heading, View},
    solution::{self, Solved, json},
};
use das_pipeline::{Done, Entry, LineEnding, Options, Part};
use das_record::Key;
use das_validator::problem::{self, Proof};

use crate::{
    common::{Common, Paths, Proofs},
    exit::{Exit, Failure},
    guard::Product,
    output::Output,
    position,
    records::{self, Stream},
    report,
    session::{Session, Step},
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
/// findings go to standard error, and an unsound or unproved problem gives exit status 1.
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
        let (mut output, mut problems) = (session.output()?, 0);
        if self.format == Format::Pgn {
            let mut stream = Stream::default();
            session.run(
                |entry, out| self.write_record(entry, out),
                |step| {
                    let Step::Part(done) = step else { return Ok(()) };
                    problems += u64::from(done.facts.verdict.is_some());
                    stream.push(done, &mut output)
                },
            )?;
        } else {
            session.run(
                |entry, _| self.answer(entry),
                |step| {
                    let Step::Part(done) = step else { return Ok(()) };
                    let Some(answer) = done.value.take() else { return Ok(()) };
                    problems += 1;
                    self.print(answer, done, problems == 1, &mut output)
                },
            )?;
        }
        if problems == 0 && session.reporter.exit() == Exit::Clean {
            session.reporter.refusal("das: the input holds no problem");
        }
        session.finish(Some(output))
    }

    fn session(&self) -> Result<Session, Failure> {
        let builds_games = self.format == Format::Pgn;
        let mut options =
            Options { proves: true, solves: true, builds_games, ..Options::default() };
        options.settings.keeps_turn = self.fen.is_some();
        let product = if builds_games { Product::SolvedRecords } else { Product::View };
        let mut session = match &self.fen {
            None => Session::new(&self.paths, &self.common, options, product)?,
            Some(fen) => {
                // The replay tells of the FEN's oddities.
                position::from_options(Some(fen), &Common { quiet: true, ..self.common.clone() })?;
                let fen = fen.split_whitespace().collect::<Vec<_>>().join(" ");
                // A position alone says nothing about its number of solutions.
                let record = format!("[FEN \"{fen}\"] [Solutions \"?\"] *\n");
                Session::of_text("<fen>", record, &self.common, options, product)?
            }
        };
        session.adjust(|options, config| self.proofs.apply(options, config));
        Ok(session)
    }

    /// A problem's proof and its solutions. Any other record gets a warning.
    fn solve(&self, entry: &mut Entry<'_, '_>) -> Option<(Box<Proof>, Option<Solved>)> {
        let Some(mut proof) = entry.proof.take() else {
            if entry.facts.part == Part::Record {
                entry.report(problem::no_problem(entry.source));
            }
            return None;
        };
        let has_play = !self.keys && self.format != Format::Json;
        let solved = proof.analyse(has_play);
        Some((proof, solved))
    }

    /// Says whether the part is left without a closing result.
    fn write_record(&self, entry: &mut Entry<'_, '_>, out: &mut Vec<u8>) -> bool {
        if let Some((proof, Some(solved))) = self.solve(entry)
            && !solved.analysis.solutions.list.is_empty()
        {
            let mut record = solution::record(entry.game, &solved, proof.solutions_tag.as_deref());
            record.tags.retain(|tag| self.fen.is_none() || tag.key != Key::Solutions);
            match pgn::write(&record, &Style::default(), out) {
                Ok(()) => return false,
                Err(obstacle) => entry.report(*obstacle),
            }
        }
        records::write(entry, &Style::default(), LineEnding::Lf, out)
    }

    fn answer(&self, entry: &mut Entry<'_, '_>) -> Option<Answer> {
        let (proof, solved) = self.solve(entry)?;
        let (game, solved) = (entry.game, solved.as_ref().ok_or_else(|| reason(&proof, entry)));
        if self.format == Format::Json {
            let object = json::Problem::new(game, &proof.stipulation, proof.verdict, solved);
            return Some(Answer::Json(Box::new(object)));
        }
        let mut heading = Heading::of(game, None);
        if game.tag(Key::Stipulation).is_none() {
            heading.stipulation.clone_from(&proof.stipulation);
        }
        let body = match solved {
            Err(reason) => format!("Unproved: {}.\n", terminal::escape(reason)),
            Ok(solved) if self.keys => solution::keys(solved, game.language),
            Ok(solved) => {
                let diagram = picture::text(&solved.start.setup(), &View::default());
                format!("{diagram}\n{}", solution::play(solved, game.language))
            }
        };
        Some(Answer::Text { heading, body })
    }

    fn print<T>(
        &self,
        answer: Answer,
        done: &Done<'_, T>,
        is_first: bool,
        output: &mut Output,
    ) -> Result<(), Failure> {
        let (file, number) = (&done.file.name, done.number.unwrap_or_default());
        let text = match answer {
            Answer::Json(mut object) => {
                (object.file, object.game) = (file.clone(), number);
                report::json_line(&object)
            }
            Answer::Text { body, .. } if self.fen.is_some() => body,
            Answer::Text { heading, body } => {
                let heading = heading.line(&format!("{file}, record {number}"));
                let gap = if is_first { "" } else { "\n" };
                format!("{gap}{}\n{body}", terminal::escape(&heading))
            }
        };
        output.write_trusted(text.as_bytes())
    }
}

/// Why a problem was not solved.
fn reason<'a>(proof: &'a Proof, entry: &'a Entry<'_, '_>) -> &'a str {
    let error = entry.findings.iter().map(|it| &it.diagnostic).find(|it| it.is_error());
    let reason = proof.reason.as_ref().or(error.map(|error| &error.message));
    reason.map_or("the budget of nodes ran out", String::as_str)
}
