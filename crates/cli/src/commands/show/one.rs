//! One record of a file. Only its faults are reported, and reading stops after it.

use das_formatter::picture::Missing;
use das_pipeline::{Done, Event};

use super::{Drawn, Show};
use crate::{
    exit::{Exit, Failure},
    report::Reporter,
    session::Session,
    terminal,
};

/// Why reading ends before the file does.
enum Stop {
    Passed,
    Failed(Failure),
}

struct Search<'a> {
    show: &'a Show,
    reporter: &'a mut Reporter,
    /// The number of the last record seen.
    seen: u64,
    picture: Option<String>,
}

impl Show {
    /// The picture of the record that `--game` names, or of the only one. `None` when the reporter
    /// has said why there is none.
    pub(super) fn one_record(&self, session: &mut Session) -> Result<Option<String>, Failure> {
        let inputs = session.inputs();
        if inputs.len() > 1 {
            let message = format!("one record is shown, so name one file, not {}", inputs.len());
            return Err(Failure::Trouble(message));
        }
        let reporter = &mut session.reporter;
        let mut search = Search { show: self, reporter, seen: 0, picture: None };
        let job = |entry: &mut das_engine::Entry<'_>, _: &mut Vec<u8>| self.draw(entry);
        match das_pipeline::run(inputs, session.threads, &job, &mut |event| search.take(event)) {
            Err(Stop::Failed(failure)) => Err(failure),
            _ if search.picture.is_some() || search.reporter.exit() != Exit::Clean => {
                Ok(search.picture)
            }
            _ => Err(Failure::Trouble(match search.seen {
                0 => "there is no record to show".to_owned(),
                last => format!("the records end at --game {last}"),
            })),
        }
    }
}

impl Search<'_> {
    fn take(&mut self, event: Event<'_, Option<Drawn>>) -> Result<(), Stop> {
        let mut done = match event {
            Event::Part(done) => done,
            Event::End { file, failure: Some(failure), .. } => {
                self.reporter.trouble(&format!("cannot read {}: {failure}", file.name));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let Some(number) = done.number else {
            return self.reporter.part(&mut done).map_err(Stop::Failed);
        };
        // The members of an archive count from 1 again, so the records are counted here.
        self.seen += u64::from(!done.facts.is_further_twin);
        match (self.seen.cmp(&self.show.game.map_or(1, u64::from)), self.show.game) {
            (std::cmp::Ordering::Less, _) => Ok(()),
            (std::cmp::Ordering::Equal, _) => self.keep(done, number).map_err(Stop::Failed),
            (_, Some(_)) => Err(Stop::Passed),
            (_, None) => Err(Stop::Failed(Failure::Trouble(
                "there is more than one record; choose one with --game N, or draw all with `-o name.svg`".to_owned(),
            ))),
        }
    }

    fn keep(&mut self, mut done: Done<'_, Option<Drawn>>, number: u64) -> Result<(), Failure> {
        let (target, file) = (self.show.target(), done.file);
        if done.facts.is_further_twin && target.is_diagram() {
            if !self.show.common.quiet {
                terminal::say(
                    "das: note: a further twin is not drawn; without `--game`, `-o name.svg` draws all",
                );
            }
            return Ok(());
        }
        self.reporter.part(&mut done)?;
        match done.value {
            Some(Drawn::Position(_, moment)) if matches!(*moment, Err(Missing::Position)) => {
                let message =
                    format!("das: {}, record {number}, has no position to show", file.name);
                self.reporter.refusal(&message);
            }
            Some(drawn) => {
                let picture = self.show.write(drawn, &file.name, Some(number))?;
                let twins = self.picture.take().map(|earlier| earlier + "\n").unwrap_or_default();
                self.picture = Some(twins + &picture);
            }
            None => {}
        }
        Ok(())
    }
}
