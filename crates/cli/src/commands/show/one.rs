//! One record of a file. Only its faults are reported, and reading stops after it.

use std::cmp::Ordering;

use das_engine::Entry;
use das_formatter::picture::Missing;
use das_pipeline::{Done, Event};

use super::{Drawn, Show};
use crate::{
    exit::{Exit, Failure, bail},
    report::{Reporter, record_name},
    session::Session,
};

impl Show {
    /// The picture of the record that `--game` names, or of the only one. `None` when the reporter
    /// has said why there is none.
    pub(super) fn one_record(&self, session: &mut Session) -> Result<Option<String>, Failure> {
        let inputs = session.inputs();
        if inputs.len() > 1 {
            bail!("one record is shown, so name one file, not {}", inputs.len());
        }
        let (reporter, mut seen, mut twins) = (&mut session.reporter, 0, Vec::new());
        let job = |entry: &mut Entry<'_>, _: &mut Vec<u8>| self.draw(entry);
        let ran = das_pipeline::run(inputs, session.threads, &job, &mut |event| {
            if let Event::End { file, failure: Some(failure), .. } = event {
                reporter.trouble(&format!("cannot read {}: {failure}", file.name));
            }
            let Event::Part(mut done) = event else { return Ok(()) };
            if done.number.is_none() {
                return reporter.part(&mut done);
            }
            // The members of an archive count from 1 again, so the records are counted here.
            seen += u64::from(!done.facts.is_further_twin);
            match seen.cmp(&self.game.map_or(1, u64::from)) {
                Ordering::Less => {}
                Ordering::Equal => twins.extend(self.twin(done, reporter)?),
                Ordering::Greater if self.game.is_some() => return Err(Failure::Enough),
                Ordering::Greater => bail!(
                    "there is more than one record; choose one with --game N, or draw all with \
                     `-o name.svg`"
                ),
            }
            Ok(())
        });
        match ran {
            Err(failure) if !matches!(failure, Failure::Enough) => Err(failure),
            _ if !twins.is_empty() => Ok(Some(twins.join("\n"))),
            _ if reporter.exit() != Exit::Clean => Ok(None),
            _ if seen == 0 => bail!("there is no record to show"),
            _ => bail!("the records end at --game {seen}"),
        }
    }

    /// Reports the record or one of its twins, and gives its picture.
    fn twin(
        &self,
        mut done: Done<'_, Option<Drawn>>,
        reporter: &mut Reporter,
    ) -> Result<Option<String>, Failure> {
        if done.facts.is_further_twin && self.target().is_diagram() {
            reporter.inform(
                "das: note: a further twin is not drawn; without `--game`, `-o name.svg` draws all",
            );
            return Ok(None);
        }
        reporter.part(&mut done)?;
        let name = &done.file.name;
        match done.value {
            Some(Drawn::Position(_, moment)) if matches!(*moment, Err(Missing::Position)) => {
                let name = record_name(name, done.number);
                reporter.refusal(&format!("das: {name}, has no position to show"));
                Ok(None)
            }
            drawn => drawn.map(|drawn| self.write(drawn, name, done.number)).transpose(),
        }
    }
}
