//! `das merge`

use clap::Args;
use das_engine::{
    Entry, Mode,
    merge::Merger,
    write::{self, Joiner, Kind, Piece, Target},
};
use das_record::Tree;

use crate::{
    ending,
    exit::{Exit, Failure},
    guard::Product,
    options::{Common, Paths},
    report::counted,
    session::Session,
};

/// Join games into one tree for each starting position
///
/// Every variation, comment and NAG is kept. Problems, and records that cannot be rewritten, are
/// passed on before the trees.
#[derive(Args)]
#[command(after_help = "\
Examples:
  das merge -o repertoire.pgn lines/
  das edit --cut 20 games.pgn | das merge")]
pub struct Merge {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    common: Common,
}

/// What a worker makes of one part.
enum Made {
    Tree(Box<Tree>),
    Passed(Piece),
}

fn prepare(entry: &mut Entry<'_>, out: &mut Vec<u8>) -> Made {
    match Merger::tree_of(entry.checked()) {
        Some(tree) => Made::Tree(Box::new(tree)),
        None => {
            Made::Passed(entry.write(&Target::pgn(entry.document.settings.normal_style()), out))
        }
    }
}

impl Merge {
    pub fn run(self) -> Result<Exit, Failure> {
        let mut session =
            Session::new(&self.paths, &self.common, Mode::Build, Product::SolvedRecords)?;
        let (mut output, mut joiner, mut merger) =
            (session.output()?, Joiner::default(), Merger::default());
        ending::warn_unless_kind(self.common.output.as_deref(), Kind::Pgn);
        let (mut merged, mut passed, mut written) = (0, 0, 0);
        session.run(&prepare, &mut |done| match &done.value {
            Made::Tree(tree) => {
                merged += 1;
                merger.add(tree);
                Ok(())
            }
            Made::Passed(piece) => {
                passed += u64::from(done.facts.is_record());
                output.join(&mut joiner, done, *piece)
            }
        })?;
        let trees = merger.starts() as u64;
        merger.finish(|tree| {
            let text = write::tree(&tree).map_err(|why| format!("cannot write a tree: {why}"))?;
            written += 1;
            output.write(joiner.before(Piece::RECORD, text.as_bytes(), 0))?;
            output.write(text.as_bytes())
        })?;
        let mut line =
            format!("merged {} into {}", counted(merged, "game"), counted(trees, "tree"));
        if written > trees {
            line += &format!(", in {} since one cannot hold so much", counted(written, "record"));
        }
        if passed > 0 {
            line += &format!("; passed on {} unmerged", counted(passed, "record"));
        }
        session.reporter.inform(&line);
        session.finish(Some(output))
    }
}
