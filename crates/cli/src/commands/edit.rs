//! `das edit`

use std::{
    fs::File,
    mem,
    path::{Path, PathBuf},
};

use clap::{ArgGroup, Args};
use das_engine::{
    Format, Mode,
    edit::{Book, Edited, Editor},
    write::{Joiner, Kind},
};
use das_pipeline::Done;
use das_source::{Source, Text};

use crate::{
    ending,
    exit::{Exit, Failure, bail},
    guard::Product,
    in_place::InPlace,
    options::{Common, Paths},
    report::{counted, grouped},
    rewrite,
    session::Session,
    terminal,
};

/// Change tags, comments and the length of games, and no other byte
#[derive(Args)]
#[command(after_help = "\
Examples:
  das edit --repair --diff games.pgn
  das edit --set Site=Riga --delete Annotator --write games.pgn
  das edit --openings --strip clk,eval -o tidy.pgn games.pgn")]
pub struct Edit {
    #[command(flatten)]
    paths: Paths,
    /// Rewrite the files that change, in place
    #[arg(long, conflicts_with_all = ["diff", "output"])]
    write: bool,
    /// Change nothing, show the changes as a unified diff, and fail if there are any
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Changes")]
#[command(group = ArgGroup::new("change").required(true).multiple(true)
    .args(["set", "delete", "rename", "keep_tags", "map", "repair", "openings", "strip", "cut"]))]
struct Changes {
    /// Give a tag a value, and add it where it is missing
    #[arg(long, value_name = "TAG=VALUE")]
    set: Vec<String>,
    /// Remove a tag
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    delete: Vec<String>,
    /// Give a tag another name
    #[arg(long, value_name = "OLD=NEW")]
    rename: Vec<String>,
    /// Remove all other tags, but for those that the moves need; `roster` is the seven standard ones
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep_tags: Vec<String>,
    /// Replace values by a table with the columns tag, old and new
    #[arg(long, value_name = "FILE")]
    map: Vec<PathBuf>,
    /// Mend PlyCount, the spelling of dates, and results that are missing or that a mate settles
    #[arg(long)]
    repair: bool,
    /// Set ECO and Opening by position, from Lichess's book or from a table or PGN file
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true)]
    openings: Option<Option<PathBuf>>,
    /// Remove commands such as [%clk …] from comments; `all` removes every one
    #[arg(long, value_name = "clk,eval", value_delimiter = ',')]
    strip: Vec<String>,
    /// End every line of a game after so many plies
    #[arg(long, value_name = "PLIES")]
    cut: Option<u32>,
}

/// The text of a file in any encoding.
fn read(path: &Path, common: &Common) -> Result<String, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    let mut source =
        Source::open(Box::new(file), common.encoding).map_err(|error| error.to_string())?;
    let mut text = Text::default();
    while source.read_into(&mut text, 1 << 20).map_err(|error| error.to_string())? {}
    match text.undecodable(0..text.len()).next() {
        Some(_) => Err("some of its bytes are not text".to_owned()),
        None => Ok(text.as_str().to_owned()),
    }
}

impl Changes {
    fn editor(&self, common: &Common) -> Result<Editor, Failure> {
        type Add = fn(&mut Editor, &str) -> Result<(), String>;
        let refuse = |option: &str, value: &str, fault| format!("`{option}{value}`: {fault}");
        let lists: [(&str, &[String], Add); 5] = [
            ("--set ", &self.set, |editor, pair| {
                let (name, value) = pair.split_once('=').ok_or("write TAG=VALUE")?;
                editor.set(name, value)
            }),
            ("--rename ", &self.rename, |editor, pair| {
                let (old, new) = pair.split_once('=').ok_or("write OLD=NEW")?;
                editor.rename(old, new)
            }),
            ("--delete ", &self.delete, Editor::delete),
            ("--keep-tags ", &self.keep_tags, Editor::keep),
            ("--strip ", &self.strip, Editor::strip),
        ];
        let mut editor = Editor::default();
        for (option, values, add) in lists {
            for value in values {
                add(&mut editor, value).map_err(|fault| refuse(option, value, fault))?;
            }
        }
        for path in &self.map {
            let added = read(path, common).and_then(|table| editor.replacements.read(&table));
            added.map_err(|fault| refuse("--map ", &path.to_string_lossy(), fault))?;
        }
        let book = |path: &PathBuf| {
            let book =
                read(path, common).and_then(|text| Book::read(&text, common.variant, common.lang));
            book.map_err(|fault| refuse("--openings=", &path.to_string_lossy(), fault))
        };
        let book =
            self.openings.as_ref().map(|path| path.as_ref().map_or(Ok(Book::lichess()), book));
        (editor.repairs, editor.cut, editor.book) =
            (self.repair, self.cut, book.transpose()?.map(Into::into));
        Ok(editor)
    }
}

/// Follows the records in their order, for what no single one can tell.
#[derive(Default)]
struct Watch {
    records: u64,
    changed: u64,
    has_changed_last: bool,
    joiner: Joiner,
    /// The current file, and what its parts so far have shown.
    file: (usize, usize),
    is_guessed: bool,
    assumes_encoding: bool,
}

impl Watch {
    /// Counts a part, and returns what keeps it apart from the one before, unless that takes a change
    /// which was not asked for.
    fn before<T>(&mut self, done: &Done<'_, T>, edited: &Edited) -> Result<&[u8], Failure> {
        let text = edited.text.as_deref().unwrap_or(done.original).as_bytes();
        let is_changed = edited.text.is_some();
        self.records += u64::from(done.facts.is_record());
        self.changed += u64::from(is_changed);
        if (mem::replace(&mut self.has_changed_last, is_changed) || is_changed)
            && let Some(number) = done.number
            && self.joiner.would_join(edited.piece, text, done.index)
        {
            bail!(
                "{}: game {number} would become a part of the one before, whose end is not clear; keep \
                 its Event tag, or add `--repair` if that one has no result",
                done.file.name
            );
        }
        Ok(if text.is_empty() { &[] } else { self.joiner.before(edited.piece, text, done.index) })
    }

    /// Says why the part's file should not be replaced, if there is a reason.
    fn loss<T>(&mut self, done: &Done<'_, T>, edited: &Edited) -> Option<&'static str> {
        if self.file != done.file.key() {
            (self.file, self.is_guessed, self.assumes_encoding) = (done.file.key(), false, false);
        }
        self.is_guessed |= done.facts.is_guessed;
        self.assumes_encoding |= edited.assumes_encoding;
        match self.is_guessed && self.assumes_encoding {
            true => Some(
                "the new text needs the file's encoding, which is a guess; confirm it with `--encoding`",
            ),
            false => rewrite::is_cut_off(done).then_some(rewrite::CUT_OFF),
        }
    }
}

impl Edit {
    pub fn run(self) -> Result<Exit, Failure> {
        let editor = self.changes.editor(&self.common)?;
        let in_place = InPlace::of([false, self.diff, self.write]);
        let product = if in_place.is_some() { Product::Report } else { Product::Records };
        let session = Session::new(&self.paths, &self.common, Mode::Build, product)?;
        let tables = self.changes.map.iter().chain(self.changes.openings.iter().flatten());
        tables.into_iter().try_for_each(|path| session.guard.spare(path))?;
        let mut watch = Watch::default();
        let (exit, is_done) = if let Some(how) = in_place {
            how.run(session, "edited", &|entry, out| Some(entry.edit(&editor, out)), &mut |done| {
                let Some(edited) = &done.value.edited else { return Ok(None) };
                watch.before(done, edited)?;
                Ok(watch.loss(done, edited))
            })?
        } else {
            ending::warn_unless_kind(self.common.output.as_deref(), Kind::Pgn);
            (write(session, &editor, &mut watch)?, true)
        };
        if !self.common.quiet {
            for warning in editor.sought().warnings() {
                terminal::say(&format!("das: warning: {warning}"));
            }
            let verb = if is_done { "changed" } else { "would change" };
            terminal::say(&format!(
                "{verb} {} of {}",
                grouped(watch.changed),
                counted(watch.records, "record")
            ));
        }
        Ok(exit)
    }
}

fn write(mut session: Session, editor: &Editor, watch: &mut Watch) -> Result<Exit, Failure> {
    let (mut output, mut loss) = (session.output()?, None);
    session.run(&|entry, out| entry.edit(editor, out), &mut |done| {
        if done.file.document.format != Format::Pgn {
            bail!("{} is not PGN; `das convert` turns it into that", done.file.name);
        }
        loss = loss.or(watch.loss(done, &done.value));
        output.write(watch.before(done, &done.value)?)?;
        output.write(done.output)
    })?;
    session.keeps_bytes();
    if let Some(loss) = loss {
        session.reporter.warn(loss);
        session.spare_input(loss);
    }
    session.finish(Some(output))
}
