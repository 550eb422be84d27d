//! Problems as lists of men, in Russian or English: a heading, White's men, Black's, the terms
//! and a solution.

mod frame;
mod men;
mod terms;

use das_record::{Diagnostic, Key, Language, Span, cap};
use das_rules::{AnyPosition, Color, Setup, Variant};

pub(crate) use self::frame::{Lists, starts};
use self::{men::Sides, terms::Terms};
use crate::{
    Translated, Translator,
    problem::{Read, fault},
    solution::{self, Play},
    translated::trimmed_span,
};

fn translate(entry: &str, translator: &mut Translator<'_>) -> Vec<Translated> {
    if entry.trim().is_empty() {
        return Vec::new();
    }
    let mut record = Translated::of(trimmed_span(entry));
    if let Err(error) = write(entry, translator, &mut record) {
        return vec![Translated::refused(entry, *error)];
    }
    record.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    record.finish(false, record.origin, entry);
    vec![record]
}

fn write(entry: &str, translator: &mut Translator<'_>, record: &mut Translated) -> Read {
    let sides = Sides::read(entry)?;
    let mut terms = Terms::new(entry);
    terms.heading(sides.heading)?;
    let solution = terms.below(sides.rest)?;
    let mut warnings = std::mem::take(&mut terms.warnings);
    let told = terms.variant.or(translator.assumed.variant);
    let (mut setup, variant) = sides.setup(told, &mut warnings)?;
    sides.check_counts(terms.counts)?;
    warnings.into_iter().for_each(|it: Diagnostic| cap::push(&mut record.diagnostics, it));

    let asked = terms.asked.or(translator.assumed.stipulation.as_deref().copied());
    let usual = asked.map_or(Color::White, |asked| asked.conventional_starter());
    setup.turn = terms.turn.unwrap_or(usual);
    let fen = sides.with_legates(setup, |setup| terms.fen(setup, variant));
    if variant != Variant::Chess && !terms.tags.has(Key::Variant.name()) {
        record.push_tag(Key::Variant.name(), variant.tag_value(), sides.span);
    }
    record.push_fen(&fen, sides.span);
    if asked.is_some_and(|it| it.has_lines())
        && terms.turn == Some(!usual)
        && !terms.tags.has("Starts")
    {
        // A FEN tag alone would yield to the convention.
        record.push_tag("Starts", &(!usual).to_string(), sides.span);
    }
    terms.tags.write_tags(record);

    let span = Span::of_slice(solution, entry);
    if let Some(movetext) = solution.strip_suffix('*').filter(|_| terms.is_labelled) {
        return copy_movetext(movetext, sides.language, entry, translator, record);
    }
    record.push("\n", sides.span);
    terms.tags.write_comments(record);
    if !solution.is_empty() {
        let rulings = terms.rulings.unwrap_or(translator.assumed.rulings);
        let start = fen.parse::<Setup>().ok().filter(|_| !terms.tags.has(Key::Condition.name()));
        let start = start.and_then(|setup| AnyPosition::from_setup(&setup, variant).ok());
        let start = start.map(|(start, _)| start.with_rulings(rulings));
        if asked.is_none() && !terms.tags.has(Key::Stipulation.name()) {
            let help = "put one below the men, such as `Mate in 2`, `Мат в 2 хода` or `h#3`";
            return Err(fault(span, "the problem has a solution, but no stipulation", help));
        }
        solution::write_one(span, entry, start.zip(asked.and_then(Play::of)), record);
    }
    Ok(())
}

/// A solution that ends in `*` is PGN's movetext already.
fn copy_movetext(
    movetext: &str,
    language: Language,
    entry: &str,
    translator: &mut Translator<'_>,
    record: &mut Translated,
) -> Read {
    let span = Span::of_slice(movetext, entry);
    if language != Language::English {
        record.push_tag(Key::PieceLetters.name(), language.code(), span);
    }
    record.push("\n", span);
    for word in movetext.split_inclusive(char::is_whitespace) {
        record.push(word, Span::of_slice(word.trim_end(), entry));
    }
    let whole = format!("{} *", record.pgn);
    let read = translator.parser.parse(&whole);
    if read.len < whole.len() || read.marker.is_some_and(|it| (it.1.end as usize) < whole.len()) {
        let help = "remove the result or the tag from it";
        return Err(fault(span, "the solution ends before its `*`", help));
    }
    record.push(" ", span);
    Ok(())
}
