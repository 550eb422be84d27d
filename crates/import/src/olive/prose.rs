//! YAML takes a `!word` or `&word` at the start of a value for a tag or an anchor, and drops it.
//! In an entry it is prose, unless it names one of YAML's types or an alias uses it.

use std::collections::HashSet;

const TYPES: [&str; 10] =
    ["str", "int", "float", "bool", "null", "map", "seq", "omap", "set", "timestamp"];
const SIGNS: [char; 2] = ['!', '&'];

/// An entry with other letters in place of the signs that are prose. Lines and columns stay.
pub(super) struct Prose {
    pub masked: String,
    masks: [char; 2],
}

fn name_after(text: &str, sign: usize) -> &str {
    let rest = text.get(sign + 1..).unwrap_or_default();
    let is_end = |&(length, letter): &(usize, char)| {
        length > 64 || letter.is_whitespace() || ",[]{}".contains(letter)
    };
    rest.char_indices().find(is_end).and_then(|(end, _)| rest.get(..end)).unwrap_or(rest)
}

impl Prose {
    pub fn of(text: &str) -> Prose {
        let taken: HashSet<_> = text.chars().filter(|&letter| letter >= '\u{10f000}').collect();
        let mut free = ('\u{10f000}'..'\u{10fffe}').filter(|mask| !taken.contains(mask));
        let masks = SIGNS.map(|sign| free.next().unwrap_or(sign));
        let aliases: HashSet<_> =
            text.match_indices('*').map(|(at, _)| name_after(text, at)).collect();
        let is_type = |at: usize| {
            let name = name_after(text, at).strip_prefix('!');
            name.is_some_and(|name| TYPES.contains(&name) || name.starts_with("python/"))
        };
        let mask = |(at, letter)| match letter {
            '!' if !(is_type(at) || text[..at].ends_with('!') && is_type(at - 1)) => masks[0],
            '&' if name_after(text, at).is_empty() || !aliases.contains(name_after(text, at)) => {
                masks[1]
            }
            _ => letter,
        };
        Prose { masked: text.char_indices().map(mask).collect(), masks }
    }

    /// A string of the masked entry, as it was written.
    pub fn unmask(&self, value: &str) -> String {
        let sign = |letter| self.masks.iter().position(|&mask| mask == letter).map(|at| SIGNS[at]);
        value.chars().map(|letter| sign(letter).unwrap_or(letter)).collect()
    }
}
