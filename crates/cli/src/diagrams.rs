//! The output formats that hold positions and problems, but no games: EPD and Popeye input.

use das_formatter::{
    epd::{self, Positions},
    popeye,
};
use das_pipeline::Part;
use das_record::{Diagnostic, Game};

use crate::{
    exit::Failure,
    output::Output,
    session::{Session, Step},
};

pub fn to_epd(session: &mut Session, is_last: bool, output: &mut Output) -> Result<(), Failure> {
    let positions = if is_last { Positions::Last } else { Positions::Every };
    write_each(session, |game, out| epd::write(game, positions, out), ["", "", ""], output)
}

pub fn to_popeye(session: &mut Session, output: &mut Output) -> Result<(), Failure> {
    write_each(session, popeye::write, [popeye::HEAD, popeye::SEPARATOR, popeye::FOOT], output)
}

/// A record that can't be written is reported and left out. Without records there is no output.
fn write_each(
    session: &mut Session,
    write: impl Fn(&Game, &mut Vec<u8>) -> Result<(), Box<Diagnostic>> + Sync,
    [head, separator, foot]: [&str; 3],
    output: &mut Output,
) -> Result<(), Failure> {
    let (mut is_first, mut has_gap) = (true, false);
    session.run(
        |entry, out| {
            if entry.facts.part == Part::Record
                && let Err(obstacle) = write(entry.game, out)
            {
                entry.report(*obstacle);
            }
        },
        |step| match step {
            Step::Part(done) if !done.output.is_empty() => {
                output.write(
                    if std::mem::take(&mut is_first) { head } else { separator }.as_bytes(),
                )?;
                output.write(done.output)
            }
            Step::Part(done) => {
                has_gap |= done.facts.is_record();
                Ok(())
            }
            Step::End(..) => Ok(()),
        },
    )?;
    if has_gap {
        session.spare_input("some records cannot be written in this format");
    }
    if is_first { Ok(()) } else { output.write(foot.as_bytes()) }
}
