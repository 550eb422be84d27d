//! `das convert --to csv` and `--to tsv`

use std::path::Path;

use clap::Args;
use das_engine::{
    Entry, Mode, SoughtTags,
    settings::Choice,
    table::{Column, Per, Separator, Sheet, Table},
};

use crate::{
    exit::{Exit, Failure},
    guard::Product,
    identity::Identity,
    options::{self, Common, Paths},
    session::Session,
};

const ROWS: &[Choice<Per>] =
    &[Choice::new("game", Per::Game, ""), Choice::new("move", Per::Move, "")];

#[derive(Args)]
#[command(next_help_heading = "Options for tables")]
pub struct TableOptions {
    /// What a row stands for [default: game]
    #[arg(long, value_name = "ROW", value_parser = options::choice(ROWS))]
    per: Option<Per>,
    /// Names of tags, or file, game, status, plies, moves, end; with `--per move` also ply, san,
    /// uci, fen, clk, emt, eval, eval_mate, comment
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
}

impl TableOptions {
    /// The first of these options that is given.
    pub fn given(&self) -> Option<&'static str> {
        self.per.map(|_| "--per").or(self.columns.first().map(|_| "--columns"))
    }

    pub fn run(
        &self,
        separator: Separator,
        paths: &Paths,
        common: &Common,
    ) -> Result<Exit, Failure> {
        let table = Table::new(self.per.unwrap_or(Per::Game), &self.columns).map_err(|fault| {
            let fits_moves = Table::new(Per::Move, &self.columns).is_ok();
            Failure::Trouble(fault + if fits_moves { "; add `--per move`" } else { "" })
        })?;
        let mut sought = SoughtTags::default();
        for column in table.columns().iter().filter(|_| !self.columns.is_empty()) {
            // The result is known without its tag.
            if let Column::Tag(name) = column
                && !name.eq_ignore_ascii_case("Result")
            {
                sought.add(name);
            }
        }
        let sheet = Sheet { table, separator };
        let mut session = Session::new(paths, common, Mode::Build, Product::View)?;
        let (mut output, mut rows) = (session.output()?, Vec::new());
        // Excel needs the mark to read UTF-8, and programs at the end of a pipe trip over it.
        if Identity::of_output(common.output.as_deref().unwrap_or(Path::new("-"))).is_some() {
            output.write("\u{feff}".as_bytes())?;
        }
        output.write(&sheet.header())?;
        let draft = |entry: &mut Entry<'_>, out: &mut Vec<u8>| {
            sought.note(entry.checked());
            sheet.draft(entry.checked(), out);
        };
        session.run(&draft, &mut |done| {
            rows.clear();
            sheet.complete(done.output, &done.file.name, done.number.unwrap_or(0), &mut rows);
            output.write(&rows)
        })?;
        sought.warnings().for_each(|warning| session.reporter.warn(&warning));
        session.finish(Some(output))
    }
}
