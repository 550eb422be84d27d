//! One JSON object for each diagnostic. `grammar/diagnostic.schema.json` is made from these types.

use serde::Serialize;

use super::Item;
use crate::terminal;

const VERSION: u32 = 1;

/// One line of `das check --format json`. Later releases may add keys and codes.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Diagnostic<'a> {
    /// The version of this format.
    #[cfg_attr(test, schemars(extend("const" = VERSION)))]
    version: u32,
    /// The path as it was given, or `<stdin>`.
    file: &'a str,
    /// The record's number in its file, from 1; null for what is in no record.
    game: Option<u64>,
    /// The line, from 1.
    line: u64,
    /// The column, from 1, in characters.
    column: u64,
    /// The move, from 1 at the record's start; null for what is not about a move.
    ply: Option<u32>,
    /// The severity after `--warn` and `--deny`. A note never fails a run.
    #[cfg_attr(test, schemars(extend("enum" = ["error", "warning", "note"])))]
    severity: &'static str,
    /// The kind of diagnostic, which `das explain` describes.
    code: &'static str,
    /// Only for `unproved`: `study`, `fairy`, `retro`, `budget` or `unclear`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(default))]
    kind: Option<&'static str>,
    /// What is wrong.
    message: &'a str,
    /// A few words about the place.
    label: Option<&'a str>,
    /// The reasons.
    notes: &'a [String],
    /// How to mend it.
    help: Option<String>,
    /// What was probably meant, the likeliest first, each as `14. Nd4`.
    suggestions: Vec<&'a str>,
    /// What tells the record from others, as `White – Black, round 3`.
    title: Option<&'a str>,
}

pub(super) fn line(item: &Item<'_>) -> String {
    let &Item { file, game, located } = item;
    let diagnostic = &located.diagnostic;
    let object = Diagnostic {
        version: VERSION,
        file: &file.name,
        game,
        line: located.line,
        column: located.column,
        ply: diagnostic.ply,
        severity: diagnostic.severity.name(),
        code: diagnostic.code.name(),
        kind: diagnostic.kind.map(|kind| kind.name()),
        message: &diagnostic.message,
        label: Some(diagnostic.label.as_str()).filter(|label| !label.is_empty()),
        notes: &diagnostic.notes,
        help: item.helps().cloned().reduce(|all, next| all + "; " + &next),
        suggestions: diagnostic.suggestions.iter().map(|suggestion| &*suggestion.text).collect(),
        title: Some(located.title.as_str()).filter(|title| !title.is_empty()),
    };
    json_line(&object)
}

/// An object on a line of its own.
pub fn json_line(object: &impl Serialize) -> String {
    // Strings and numbers always serialise.
    inert(&serde_json::to_string(object).unwrap_or_default()) + "\n"
}

/// Escapes what JSON allows in a string, but a terminal or a CI runner would act on.
fn inert(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        if terminal::is_active(character) || character == '[' && escaped.ends_with("##") {
            escaped.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_published_schema_is_current() {
        let schema = das_record::json::schema_of::<super::Diagnostic<'_>>();
        let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        expect_test::expect_file!["../../../../grammar/diagnostic.schema.json"].assert_eq(&text);
    }
}
