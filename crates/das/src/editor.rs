use das_engine::{
    Format,
    edit::{self, Book},
};

use crate::{Error, ErrorKind, Record};

/// Changes records as `das edit` does: what it is told to, and no other character.
///
/// ```
/// use das::{Checker, Editor};
///
/// let editor = Editor::new().set("Site", "Riga")?.strip("clk")?.repair();
/// let records = Checker::new().check_str("[Date \"2019-12-31\"]\n\n1.e4 {[%clk 0:03:00] Best}  e5");
/// let text = editor.edit(&records[0])?;
/// assert_eq!(text, "[Site \"Riga\"]\n[Date \"2019.12.31\"]\n\n1.e4 {Best}  e5 *");
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Editor(edit::Editor);

/// The methods that read a text fail with [`ErrorKind::Argument`] where `das edit` would refuse it.
impl Editor {
    /// An editor that changes nothing.
    pub fn new() -> Editor {
        Editor::default()
    }

    fn with(
        mut self,
        change: impl FnOnce(&mut edit::Editor) -> Result<(), String>,
    ) -> Result<Editor, Error> {
        change(&mut self.0).map(|()| self).map_err(|fault| Error::new(ErrorKind::Argument, fault))
    }

    /// Gives a tag a value, and adds it where it is missing.
    pub fn set(self, tag: &str, value: &str) -> Result<Editor, Error> {
        self.with(|editor| editor.set(tag, value))
    }

    /// Removes a tag.
    pub fn delete(self, tag: &str) -> Result<Editor, Error> {
        self.with(|editor| editor.delete(tag))
    }

    /// Gives a tag another name.
    pub fn rename(self, old: &str, new: &str) -> Result<Editor, Error> {
        self.with(|editor| editor.rename(old, new))
    }

    /// Removes all other tags, but for those that the moves need. `roster` stands for the seven
    /// standard ones.
    pub fn keep_tags(self, tags: &[&str]) -> Result<Editor, Error> {
        self.with(|editor| tags.iter().try_for_each(|tag| editor.keep(tag)))
    }

    /// Replaces one value of a tag. The name `Player` stands for both White and Black.
    pub fn replace(self, tag: &str, old: &str, new: &str) -> Result<Editor, Error> {
        self.with(|editor| editor.replacements.add(tag, old, new))
    }

    /// Removes a command such as `clk` from comments, or with `all` every one.
    pub fn strip(self, command: &str) -> Result<Editor, Error> {
        self.with(|editor| editor.strip(command))
    }

    /// Mends PlyCount, the spelling of dates, and results that are missing or that a mate settles.
    pub fn repair(mut self) -> Editor {
        self.0.repairs = true;
        self
    }

    /// Ends every line of a game after so many plies.
    pub fn cut(mut self, plies: u32) -> Editor {
        self.0.cut = Some(plies);
        self
    }

    /// Sets ECO and Opening from Lichess's book.
    pub fn openings(mut self) -> Editor {
        self.0.book = Some(Book::lichess().into());
        self
    }

    /// Sets them from the text of another book: a table of `eco`, `name` and `pgn`, or PGN.
    pub fn openings_from(self, book: &str) -> Result<Editor, Error> {
        self.with(|editor| Book::read(book, None, None).map(|book| editor.book = Some(book.into())))
    }

    /// A record's [text](Record::text) with the changes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unwritable`] if the record was not read from PGN, or if the changes would make
    /// it invalid.
    pub fn edit(&self, record: &Record) -> Result<String, Error> {
        let part = record.whole()?;
        let edited = if part.format == Format::Pgn {
            self.0.apply(part)
        } else {
            Err("only PGN is edited".into())
        };
        edited.map_err(|why| Error::new(ErrorKind::Unwritable, why))
    }
}
