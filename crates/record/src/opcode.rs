//! EPD's operations as tags, and back.
//!
//! Some PGN readers take only letters in a tag's name, and a tag's value doesn't show whether it
//! was a string. Where a tag alone would give another operation, [`FORMS_TAG`] has the right one.

use crate::Key;

/// The tag that lists [`Form`]s, as in `D1=bare ECO=string`.
pub const FORMS_TAG: &str = "EpdOpcodes";

const DIGITS: [&str; 10] =
    ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
/// The standard opcodes whose operands are moves or numbers, and not a string.
const BARE: [&str; 12] =
    ["acd", "acn", "acs", "am", "bm", "ce", "pm", "pv", "rc", "sm", "sv", "tcgs"];

/// Whether a word can be an opcode.
pub fn is_opcode(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Whether a tag's value only says that it is not known.
pub fn is_placeholder(value: &str) -> bool {
    matches!(value, "?" | "-" | "*" | "????.??.??")
}

/// A key of another format as a tag's name: `source-id` is `SourceId`, and `c0` is `CZero`.
pub fn tag_name(key: &str) -> String {
    let mut name = String::new();
    for (at, sign) in key.split(['-', ' ', '_']).flat_map(str::char_indices) {
        match sign.to_digit(10).and_then(|digit| DIGITS.get(digit as usize)) {
            Some(digit) => name.push_str(digit),
            None => name.push(if at == 0 { sign.to_ascii_uppercase() } else { sign }),
        }
    }
    name
}

/// The name of the tag that holds an operation.
pub fn tag_of(opcode: &str) -> String {
    use Key::*;
    let name = tag_name(opcode);
    // As tags these would overrule the line itself.
    let is_taken = name.eq_ignore_ascii_case(FORMS_TAG)
        || matches!(Key::of(&name), Fen | SetUp | Result | PlyCount | PieceLetters | ImportFault);
    if is_taken { format!("Epd{name}") } else { name }
}

/// How an operation is spelled, apart from its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// Its opcode.
    pub opcode: String,
    /// Whether its value stands in quotes.
    pub is_string: bool,
}

impl Form {
    /// The form of a tag that is not listed; `None` if the tag says nothing.
    pub fn usual(name: &str, value: &str) -> Option<Form> {
        if is_placeholder(value) {
            return None;
        }
        let mut opcode = name.replace(|sign: char| !sign.is_ascii_alphanumeric(), "_");
        let (first, rest) = name.split_at_checked(1).unwrap_or_default();
        if let Some(digit) = DIGITS.iter().position(|digit| *digit == rest) {
            opcode = format!("{}{digit}", first.to_ascii_lowercase());
        } else if matches!(name, "ECO" | "NIC") {
            opcode.make_ascii_lowercase();
        } else if !rest.starts_with(char::is_uppercase) {
            opcode.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        }
        let is_plain = |sign: char| sign.is_ascii_alphanumeric() || " -+#=.!?".contains(sign);
        let is_bare = BARE.contains(&opcode.as_str()) && value.chars().all(is_plain);
        Some(Form { opcode, is_string: !is_bare && !value.is_empty() })
    }

    /// The forms in the value of a [`FORMS_TAG`], each with the name of its tag.
    pub fn list(value: &str) -> impl Iterator<Item = (String, Form)> {
        let pairs = value.split([' ', ';']).filter_map(|word| word.split_once('='));
        pairs.filter(|(opcode, _)| is_opcode(opcode)).map(|(opcode, rest)| {
            let (kind, tag) = rest.split_once('=').unzip();
            let form =
                Form { opcode: opcode.to_owned(), is_string: kind.unwrap_or(rest) != "bare" };
            (tag.map_or_else(|| tag_of(opcode), str::to_owned), form)
        })
    }

    /// Its word in that list, which names its tag if that is not the usual one.
    pub fn entry(&self, tag: &str) -> String {
        let kind = if self.is_string { "string" } else { "bare" };
        let own = if tag == tag_of(&self.opcode) { String::new() } else { format!("={tag}") };
        format!("{}={kind}{own}", self.opcode)
    }
}
