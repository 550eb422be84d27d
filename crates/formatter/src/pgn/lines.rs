//! Fills lines. Words are written first, and a space becomes a line break once they prove too long.

use das_record::is_space;

pub(super) struct Lines<'a> {
    pub(super) out: &'a mut Vec<u8>,
    width: usize,
    line_start: usize,
    /// The last space at which the line may well be broken.
    space: Option<usize>,
    /// A later one that is used only if there is no other way.
    tight_space: Option<usize>,
    /// Whether the next word follows without a space.
    is_glued: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(out: &'a mut Vec<u8>, width: usize) -> Self {
        let width = if width == 0 { usize::MAX } else { width };
        Lines { line_start: out.len(), out, width, space: None, tight_space: None, is_glued: true }
    }

    /// Starts a word, before which the line may break.
    #[inline(always)]
    pub(super) fn begin(&mut self) {
        if !std::mem::take(&mut self.is_glued) {
            (self.space, self.tight_space) = (Some(self.out.len()), None);
            self.out.push(b' ');
        }
    }

    /// Starts a word that should stay with the one before.
    #[inline(always)]
    pub(super) fn begin_tight(&mut self) {
        self.tight_space = Some(self.out.len());
        self.out.push(b' ');
    }

    /// Starts a word that must stay with the one before.
    pub(super) fn begin_joined(&mut self) {
        if !std::mem::take(&mut self.is_glued) {
            self.out.push(b' ');
        }
    }

    /// Ends a word.
    #[inline(always)]
    pub(super) fn end(&mut self) {
        if self.out.len() - self.line_start > self.width {
            self.wrap();
        }
    }

    fn columns(&self) -> usize {
        let line = self.out.get(self.line_start..).unwrap_or_default();
        // A character has at most four bytes, so a longer look would not change the answer.
        let line = line.get(..self.width.saturating_mul(4).saturating_add(4)).unwrap_or(line);
        if line.is_ascii() {
            line.len()
        } else {
            line.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
        }
    }

    #[inline(never)]
    fn wrap(&mut self) {
        while self.columns() > self.width {
            let Some(space) = self.space.take().or_else(|| self.tight_space.take()) else { return };
            if let Some(byte) = self.out.get_mut(space) {
                *byte = b'\n';
            }
            self.line_start = space + 1;
        }
    }

    pub(super) fn word(&mut self, word: &str) {
        self.begin();
        self.out.extend_from_slice(word.as_bytes());
        self.end();
    }

    pub(super) fn open(&mut self) {
        self.word("(");
        self.is_glued = true;
    }

    pub(super) fn close(&mut self) {
        if self.space.or(self.tight_space).is_none() && self.columns() >= self.width {
            self.new_line();
        }
        self.is_glued = false;
        self.out.push(b')');
        self.end();
    }

    /// Ends the line, unless it is empty.
    pub(super) fn new_line(&mut self) {
        if self.out.len() > self.line_start {
            self.out.push(b'\n');
        }
        (self.line_start, self.space, self.tight_space, self.is_glued) =
            (self.out.len(), None, None, true);
    }

    /// A `;` comment, which ends its line.
    pub(super) fn line_comment(&mut self, text: &str) {
        // With the space, a `}` in it can't be taken for the end of an earlier comment.
        self.is_glued = self.out.len() == self.line_start;
        self.begin_joined();
        self.out.push(b';');
        self.out.extend_from_slice(text.trim_ascii_end().as_bytes());
        self.new_line();
    }

    /// A brace comment, filled like the moves. No line starts with `%` or `[`, which readers would
    /// take for a hidden line or a tag. Without a width nothing is filled.
    pub(super) fn comment(&mut self, text: &str, is_joined: bool, has_lines: bool) {
        if is_joined {
            self.begin_joined()
        } else {
            self.begin()
        }
        self.out.push(b'{');
        // Where braces nest, a `;` can hide one up to the end of its line, so the lines must stay.
        if text.contains('}') && text.contains(';') {
            return self.rest_of_comment_as_is(text);
        }
        if has_lines && self.width == usize::MAX {
            let is_one_line = !text.contains(['\n', '\r']);
            return self.rest_of_comment_as_is(if is_one_line { text.trim_ascii() } else { text });
        }
        let (mut rest, mut is_in_command) = (text.trim_ascii(), false);
        while let Some(len) = rest.bytes().position(|byte| byte.is_ascii_whitespace()) {
            let (word, tail) = rest.split_at(len);
            self.out.extend_from_slice(word.as_bytes());
            self.end();
            rest = tail.trim_ascii_start();
            is_in_command = (is_in_command || word.starts_with("[%")) && !word.contains(']');
            let gap = tail.get(..tail.len() - rest.len()).unwrap_or_default();
            let first = rest.chars().find(|&first| !is_space(first));
            if matches!(first, Some('%' | '[')) {
                self.begin_joined();
            } else if has_lines && is_paragraph_break(gap) {
                self.out.push(b'\n');
                self.new_line();
                self.is_glued = false;
            } else if is_in_command {
                self.begin_tight();
            } else {
                self.begin();
            }
        }
        self.out.extend_from_slice(rest.as_bytes());
        self.out.push(b'}');
        self.end();
    }

    fn rest_of_comment_as_is(&mut self, text: &str) {
        for (index, line) in with_line_feeds(text).split('\n').enumerate() {
            if index > 0 {
                self.out.push(b'\n');
                (self.line_start, self.space, self.tight_space) = (self.out.len(), None, None);
            }
            self.out.extend_from_slice(line.as_bytes());
        }
        self.out.push(b'}');
    }
}

fn is_paragraph_break(gap: &str) -> bool {
    let ending = if gap.contains('\n') { '\n' } else { '\r' };
    gap.len() > 1 && gap.matches(ending).count() > 1
}

/// The same lines, ended by line feeds. Beside one of those a CR ends no line, and must not become
/// a blank one, which could end a comment.
pub(super) fn with_line_feeds(text: &str) -> String {
    let mut lines = String::with_capacity(text.len());
    for piece in text.split_inclusive(|character| !is_space(character)) {
        match piece.contains('\r') {
            true => lines += &piece.replace('\r', if piece.contains('\n') { "" } else { "\n" }),
            false => lines += piece,
        }
    }
    lines
}
