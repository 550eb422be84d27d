use std::borrow::Cow;

use das_record::{
    Diagnostic, Key, Outcome, Span, Tag, cap,
    problem::{Claim, Provable},
};

use crate::{Loose, Spelling, Token, unescape};

/// The tokens of one record, with spans counted from its start. The buffers are reused.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Its length in bytes, with what stands before it and the blank lines after it.
    pub len: usize,
    /// Whether it is a record at all, and not only prose.
    pub is_record: bool,
    /// Whether it is past a limit, so that its tokens are incomplete.
    pub is_unread: bool,
    /// Whether it has a parenthesis.
    pub has_variations: bool,
    /// Whether two tags have the same name.
    pub repeats_tags: bool,
    /// Whether its reading is doubtful enough that rewriting it could destroy evidence.
    pub forbids_rewriting: bool,
    /// Whether it may have a symbol whose NAG depends on who moved.
    pub has_sided_symbols: bool,
    /// The notation that it was read in.
    pub spelling: Spelling,
    /// How many things a second reading forgave.
    pub lenient_readings: usize,
    pub(crate) loose: Vec<Loose>,
    /// Prose, comments and `%` lines before the tags.
    pub before: Vec<Token>,
    /// The tags, with their values still escaped.
    pub tags: Vec<Tag>,
    /// Comments and `%` lines among the tags, each with the index of the tag that follows it.
    pub among_tags: Vec<(usize, Token)>,
    /// The movetext, without its closing result.
    pub tokens: Vec<Token>,
    /// The closing result.
    pub marker: Option<(Outcome, Span)>,
    /// What stands on the closing result's line.
    pub trailing: Vec<Token>,
    /// What follows the last record of the text.
    pub after: Vec<Token>,
    /// Faults of spelling.
    pub diagnostics: Vec<Diagnostic>,
    /// For each key, one more than the index of its first tag.
    pub(crate) first_tags: [u16; Key::Other as usize + 1],
}

impl Record {
    pub(crate) fn clear(&mut self) {
        (self.len, self.marker, self.first_tags) = (0, None, Default::default());
        (self.is_record, self.is_unread) = (false, false);
        (self.has_variations, self.repeats_tags, self.forbids_rewriting) = (false, false, false);
        (self.has_sided_symbols, self.spelling) = (false, Spelling::Algebraic);
        self.lenient_readings = 0;
        self.loose.clear();
        self.drop_tokens();
        self.tags.clear();
        self.diagnostics.clear();
    }

    /// All its tokens, in the moves and around them, in their order.
    pub fn all_tokens(&self) -> impl Iterator<Item = &Token> {
        let among_tags = self.among_tags.iter().map(|(_, note)| note);
        let later = [&self.tokens, &self.trailing, &self.after].into_iter().flatten();
        self.before.iter().chain(among_tags).chain(later)
    }

    /// Whether its spelling has an error, so that some of its text may not be what it seems.
    #[inline]
    pub fn has_error(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub(crate) fn token_count(&self) -> usize {
        let notes = self.before.len() + self.trailing.len() + self.after.len();
        self.tokens.len() + self.among_tags.len() + notes
    }

    pub(crate) fn drop_tokens(&mut self) {
        for tokens in [&mut self.before, &mut self.tokens, &mut self.trailing, &mut self.after] {
            tokens.clear();
        }
        self.among_tags.clear();
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        cap::push(&mut self.diagnostics, diagnostic);
    }

    /// What it claims, if it is a problem. `given` is the user's stipulation for a FEN without one.
    #[inline]
    pub fn claim(&self, text: &str, given: Option<Provable>) -> Option<Claim> {
        self.tag(Key::Stipulation).or(self.tag(Key::Fen))?;
        Claim::read(text, &self.tags, unescape, given)
    }

    /// The first tag with a key.
    #[inline]
    pub fn tag(&self, key: Key) -> Option<&Tag> {
        self.tags.get(usize::from(self.first_tags[key as usize]).checked_sub(1)?)
    }

    /// The value and the place of the first tag with a key. `text` starts with the record.
    #[inline]
    pub fn value<'t>(&self, key: Key, text: &'t str) -> Option<(Cow<'t, str>, Span)> {
        self.tag(key).map(|tag| (unescape(tag, text), tag.value))
    }
}
