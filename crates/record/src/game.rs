use das_rules::{AnyPosition, Letters, Notated, Rulings, Variant};

use crate::{Cursor, Key, Language, Outcome, Span, Tag, problem::Claim};

/// What replaying a record showed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Every move was replayed, and there is no error.
    Valid,
    /// It has an error.
    Invalid,
    /// Its rules are not known, so it was not replayed.
    #[default]
    NotChecked,
}

impl Status {
    /// The name in JSON: `valid`, `invalid` or `not-checked`.
    pub const fn name(self) -> &'static str {
        match self {
            Status::Valid => "valid",
            Status::Invalid => "invalid",
            Status::NotChecked => "not-checked",
        }
    }
}

/// What proving a problem showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It has the solutions that it claims, and no others.
    Sound,
    /// It, or its printed solution, is wrong.
    Unsound,
    /// The proof was not completed.
    Unproved,
}

impl Verdict {
    /// The name in JSON: `sound`, `unsound` or `unproved`.
    pub const fn name(self) -> &'static str {
        match self {
            Verdict::Sound => "sound",
            Verdict::Unsound => "unsound",
            Verdict::Unproved => "unproved",
        }
    }
}

/// One thing in a record besides its tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    /// Its place; for a comment or a `%` line, the text without the delimiters.
    pub span: Span,
    /// What it is.
    pub kind: ItemKind,
}

/// An item that has no text.
impl From<ItemKind> for Item {
    fn from(kind: ItemKind) -> Item {
        Item { span: Span::default(), kind }
    }
}

/// How the NAGs from `$1` on are written after a move.
pub const MOVE_GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The kinds of [`Item`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// A legal move, or a null move.
    Move(Notated),
    /// A NAG, however it was spelled: `!` is 1, `?` is 2.
    Nag(u8),
    /// `{…}`
    Comment,
    /// `;…`
    LineComment,
    /// A line that starts with `%`.
    Escape,
    /// A line of text between records.
    Prose,
    /// `(`: an alternative to the last move of the enclosing line.
    Open,
    /// `)`
    Close,
    /// A result inside a variation.
    Result(Outcome),
}

impl ItemKind {
    /// Whether it is a `{…}` or `;` comment.
    pub fn is_comment(self) -> bool {
        matches!(self, ItemKind::Comment | ItemKind::LineComment)
    }
}

/// A replayed record. Its buffers are reused from one record to the next.
///
/// A line with an error holds its legal moves so far, and `Open` and `Close` always balance.
#[derive(Clone, Debug, Default)]
pub struct Game {
    /// The record's text, then any tag values that had to be unescaped.
    text: String,
    source_len: usize,
    /// What replaying showed. Proving a problem doesn't change it.
    pub status: Status,
    /// Whether it has to be passed on as it is: it is not valid, or rewriting it would destroy
    /// evidence, such as move numbers that skip.
    pub is_verbatim: bool,
    /// What it claims, if it is a problem.
    pub claim: Option<Claim>,
    /// The game that it was read as.
    pub variant: Option<Variant>,
    /// Whether it has no `Variant` tag, and is known well enough to be given one.
    pub needs_variant_tag: bool,
    /// The letters that it was read in.
    pub language: Language,
    /// The first position, if there is a playable one.
    pub start: Option<AnyPosition>,
    /// The position after the main line's last legal move.
    pub end: Option<AnyPosition>,
    /// Prose, comments and `%` lines before the tags.
    pub before: Vec<Item>,
    /// The tags in their own order, repeated ones too.
    pub tags: Vec<Tag>,
    /// Comments and `%` lines among the tags, each with the index of the tag that follows it.
    pub among_tags: Vec<(usize, Item)>,
    /// The movetext in reading order, without its closing result.
    pub items: Vec<Item>,
    /// The closing result.
    pub marker: Option<Outcome>,
    /// What the `Result` tag says, if it can be understood.
    pub tagged_result: Option<Outcome>,
    /// Comments on the closing result's line.
    pub trailing: Vec<Item>,
    /// Prose, comments and `%` lines after a file's last record.
    pub after: Vec<Item>,
}

impl Game {
    /// Empties it, to hold the record with this text.
    pub fn reset(&mut self, source: &str) {
        self.text.clear();
        self.text.push_str(source);
        self.source_len = source.len();
        (self.status, self.is_verbatim) = (Status::NotChecked, true);
        (self.variant, self.needs_variant_tag, self.language) = (None, false, Language::English);
        (self.start, self.end, self.marker, self.tagged_result) = (None, None, None, None);
        for items in [&mut self.before, &mut self.items, &mut self.trailing, &mut self.after] {
            items.clear();
        }
        self.claim = None;
        self.tags.clear();
        self.among_tags.clear();
    }

    /// Keeps text that is not in the record as it stands, and returns a span for it.
    pub fn store(&mut self, text: &str) -> Span {
        self.text.push_str(text);
        Span::new(self.text.len() - text.len(), self.text.len())
    }

    /// Appends a comment or the like to the movetext.
    pub fn annotate(&mut self, kind: ItemKind, text: &str) {
        let span = self.store(text);
        self.items.push(Item { span, kind });
    }

    /// Gives the first tag of this name a value, or adds the tag.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        let known = self.place_of_tag(name);
        let (key, name, value) = (Key::of(name), self.store(name), self.store(value));
        let tag = Tag { key, span: Span::default(), name, value, is_plain: false };
        match known {
            Some(index) => self.tags[index] = Tag { name: self.tags[index].name, ..tag },
            None => self.tags.push(tag),
        }
    }

    pub(crate) fn place_of_tag(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|tag| self.text(tag.name).eq_ignore_ascii_case(name))
    }

    /// The record's whole text, with what stands before it and the blank lines after it.
    #[inline]
    pub fn source(&self) -> &str {
        self.text(Span::new(0, self.source_len))
    }

    /// The text of a span.
    #[inline]
    pub fn text(&self, span: Span) -> &str {
        span.of(&self.text)
    }

    /// The first tag with a key.
    pub fn tag(&self, key: Key) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.key == key)
    }

    /// The value of the first tag with a key.
    pub fn value(&self, key: Key) -> Option<&str> {
        self.tag(key).map(|tag| self.text(tag.value))
    }

    /// The value of the first tag with a name, in any case.
    pub fn value_named(&self, name: &str) -> Option<&str> {
        self.place_of_tag(name).map(|index| self.text(self.tags[index].value))
    }

    /// The names and values of its tags, in their own order.
    pub fn named_values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|tag| (self.text(tag.name), self.text(tag.value)))
    }

    /// The reading that it was replayed under, unless that is the default.
    pub fn chosen_rulings(&self) -> Option<Rulings> {
        self.start.as_ref().map(AnyPosition::rulings).filter(|&rulings| rulings != Rulings::STEP)
    }

    /// The same, if no Rulings tag says so yet.
    pub fn untagged_rulings(&self) -> Option<Rulings> {
        self.chosen_rulings().filter(|_| self.tag(Key::Rulings).is_none())
    }

    /// The closing result, or else the tag's.
    pub fn result(&self) -> Outcome {
        self.marker.or(self.tagged_result).unwrap_or(Outcome::Unknown)
    }

    /// Whether it claims to be a problem.
    pub fn is_problem(&self) -> bool {
        self.claim.is_some()
    }

    /// The letters to show its moves in: its own, which its comments use too, if they name all men.
    pub fn letters(&self) -> &'static Letters {
        let has_letters = self.variant.is_some_and(|variant| self.language.covers(variant));
        (if has_letters { self.language } else { Language::English }).letters()
    }

    /// The Result tag's value, if it agrees with the closing result but says more, as `+:-` does.
    pub fn odd_result(&self) -> Option<&str> {
        let result = self.tagged_result.filter(|&tagged| tagged == self.result())?;
        self.value(Key::Result).filter(|&value| value != result.text())
    }

    /// What stands before and among the tags.
    pub fn head_notes(&self) -> impl Iterator<Item = &Item> {
        self.before.iter().chain(self.among_tags.iter().map(|(_, note)| note))
    }

    /// Whether it has a legal move.
    pub fn has_moves(&self) -> bool {
        self.main_line().next().is_some()
    }

    /// The moves of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = &Notated> {
        let mut depth = 0_usize;
        self.items.iter().filter_map(move |item| {
            match &item.kind {
                ItemKind::Move(notated) if depth == 0 => return Some(notated),
                ItemKind::Open => depth += 1,
                ItemKind::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            None
        })
    }

    /// Walks the movetext with positions; `None` if there is no playable start.
    pub fn cursor(&self) -> Option<Cursor<'_>> {
        self.start.map(|start| Cursor::new(&self.items, start))
    }
}
