//! A diagram for each record, each in a file of its own.

use std::path::{Path, PathBuf, is_separator};

use das_formatter::picture::Missing;

use super::{Drawn, Show, Target};
use crate::{
    ending,
    exit::{Exit, Failure, bail},
    output::Output,
    report::record_name,
    session::Session,
};

/// A diagram that waits for its name.
struct Numbered {
    number: u64,
    /// Which twin of its record it is, from 0.
    twin: usize,
    svg: String,
}

pub(super) fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(is_separator)
}

impl Show {
    /// Draws every record. `-o name.svg` gives `name-1.svg` and so on, or that file itself for an only
    /// record.
    pub(super) fn every_diagram(&self, mut session: Session, path: &Path) -> Result<Exit, Failure> {
        let model = self.model(path)?;
        let (mut number, mut twin, mut written) = (0, 0, 0);
        let (mut waiting, mut missed) = (Vec::new(), Vec::new());
        let mut save = |diagram: Numbered, is_numbered: bool| {
            let mut suffix =
                if is_numbered { format!("-{}", diagram.number) } else { String::new() };
            suffix.extend((diagram.twin > 0).then(|| format!("-twin{}", diagram.twin + 1)));
            written += 1;
            let mut output = Output::open(Some(&ending::with_suffix(&model, &suffix)))?;
            self.put(&diagram.svg, &mut output).and_then(|()| output.finish())
        };
        session.run(&|entry, _| self.draw(entry), &mut |done| {
            let Some(Drawn::Position(_, moment)) = done.value.take() else { return Ok(()) };
            (number, twin) =
                if done.facts.is_further_twin { (number, twin + 1) } else { (number + 1, 0) };
            let name = record_name(&done.file.name, done.number);
            match *moment {
                Ok(moment) => waiting.push(Numbered { number, twin, svg: self.picture(moment)? }),
                Err(Missing::Position) => {
                    missed.push(format!("das: {name}, has no position to show"))
                }
                Err(Missing::Ply(last)) if number == 1 => {
                    return Err(super::too_short(&name, last));
                }
                Err(Missing::Ply(last)) => {
                    missed.push(format!("das: {name}, ends at --ply {last}"))
                }
            }
            match number > 1 || is_folder(path) {
                true => waiting.drain(..).try_for_each(|diagram| save(diagram, true)),
                false => Ok(()),
            }
        })?;
        if session.reporter.exit() != Exit::Trouble {
            waiting.into_iter().try_for_each(|diagram| save(diagram, false))?;
        }
        missed.iter().for_each(|message| session.reporter.refusal(message));
        if number == 0 && session.reporter.exit() == Exit::Clean {
            bail!("there is no record to show");
        } else if written > 1 {
            let names = ending::with_suffix(&model, "-*").display().to_string();
            session.reporter.inform(&format!("{written} diagrams are written as {names}"));
        }
        session.finish(None)
    }

    /// The path that the files' names are made from. In a folder they take the first input's name.
    fn model(&self, path: &Path) -> Result<PathBuf, Failure> {
        if !is_folder(path) {
            return Ok(path.to_owned());
        }
        std::fs::create_dir_all(path)
            .map_err(|error| format!("cannot make {}: {error}", path.display()))?;
        let stem = self.paths.paths.first().and_then(|input| input.file_stem());
        let mut name = stem.filter(|stem| *stem != "-").unwrap_or("diagram".as_ref()).to_owned();
        name.push(if self.target() == Target::Png { ".png" } else { ".svg" });
        Ok(path.join(name))
    }
}
