//! Whether a grammar derives a text.

use std::collections::BTreeSet;

use crate::ebnf::{Expression, Grammar};

type Offsets = BTreeSet<usize>;

impl Grammar {
    pub fn derives(&self, rule: &str, text: &str) -> bool {
        self.ends(&self.0[rule], text, &Offsets::from([0])).contains(&text.len())
    }

    /// Wherever an expression can end that starts at one of the offsets.
    fn ends(&self, expression: &Expression, text: &str, starts: &Offsets) -> Offsets {
        let each = |len: &dyn Fn(&str) -> Option<usize>| {
            starts.iter().filter_map(|&at| Some(at + len(&text[at..])?)).collect()
        };
        match expression {
            _ if starts.is_empty() => Offsets::new(),
            Expression::Text(own) => each(&|rest| rest.starts_with(own).then_some(own.len())),
            Expression::Special(kind) => each(&|rest| special(kind, rest)),
            Expression::Rule(name) => self.ends(&self.0[name], text, starts),
            Expression::Sequence(parts) => {
                parts.iter().fold(starts.clone(), |starts, part| self.ends(part, text, &starts))
            }
            Expression::Choice(ways) => {
                ways.iter().flat_map(|way| self.ends(way, text, starts)).collect()
            }
            Expression::Repeat(least, most, inner) => {
                let mut newest =
                    (0..*least).fold(starts.clone(), |starts, _| self.ends(inner, text, &starts));
                let mut all = newest.clone();
                for _ in *least..*most {
                    newest = self.ends(inner, text, &newest);
                    newest.retain(|&end| all.insert(end));
                    if newest.is_empty() {
                        break;
                    }
                }
                all
            }
        }
    }
}

/// The length of the special sequence at the start of a text.
fn special(kind: &str, text: &str) -> Option<usize> {
    let one = |fits: fn(&char) -> bool| text.chars().next().filter(fits).map(char::len_utf8);
    match kind {
        "LF, or CR and LF" => {
            ["\n", "\r\n"].into_iter().find(|end| text.starts_with(end)).map(str::len)
        }
        "a letter from A to Z" => one(char::is_ascii_uppercase),
        "a letter from a to z" => one(char::is_ascii_lowercase),
        "any character but a quote, a backslash, a brace or a line end" => {
            one(|&character| !"\"\\{}\r\n".contains(character))
        }
        "a word without a quote or a bracket" => {
            text.find([' ', '\n', '"', '[', ']']).filter(|&len| len > 0)
        }
        "the rest of a line, unless it starts with a tag" => {
            let line = text.lines().next()?;
            let is_tag = line.starts_with('[') && line.contains(" \"");
            (!line.is_empty() && !is_tag).then_some(line.len())
        }
        other => panic!("no way to read `{other}`"),
    }
}
