//! A PGN record whose moves are printed as problemists print them, and not as PGN has it.

use das_parser::Record;
use das_record::{
    Key, Span,
    problem::{Claim, Genre},
};
use das_rules::{AnyPosition, Color, Variant};

use super::{
    MOST_TOKENS, Play,
    tokens::{self, Effect, Kind, Tie, Token},
    words::{self, keyword},
};
use crate::{Translated, translated::trimmed_span};

/// The record in `text` as true PGN, in English letters, if its moves are a published solution.
/// `start` is the position that its play starts from.
pub fn translate_solution(
    text: &str,
    record: &Record,
    claim: &Claim,
    start: AnyPosition,
) -> Option<Translated> {
    let asked = claim.stipulation.filter(|asked| asked.genre() != Genre::ProofGame)?;
    let play = match Play::of(asked)? {
        play if claim.defender_starts => play.started_by_defender(),
        play if start.turn() == Color::Black && !asked.is_help() => play.started_by_black(),
        play => play,
    };
    let head = record.tags.last()?.span.end as usize;
    let end = record.marker.map_or(text.len(), |(_, span)| span.start as usize);
    let span = Span::new(head, end);
    let moves = text.get(head..end)?;
    // As PGN a series needs null moves, and a problemist prints none.
    let is_bare_series =
        asked.is_series() && !record.tokens.iter().any(|it| it.kind == das_parser::Kind::Null);
    if !is_bare_series && !is_published(moves, start.variant()) {
        return None;
    }

    let mut translated = Translated::of(trimmed_span(text));
    for tag in record.tags.iter().filter(|tag| tag.key != Key::PieceLetters) {
        // Each part has its own mark, so that a diagnostic points at no more than in PGN.
        let Span { start, end } = tag.span;
        let around = [Span { start, end: tag.value.start }, Span { start: tag.value.end, end }];
        translated.push(around[0].of(text), tag.span);
        translated.push(tag.value.of(text), tag.value);
        translated.push(around[1].of(text), tag.span);
        translated.pgn.push('\n');
    }
    translated.push("\n", span);
    let notes = record.before.iter().chain(record.among_tags.iter().map(|(_, note)| note));
    for note in notes.chain(&record.trailing) {
        translated.push_comment(note.span.of(text).trim_matches(['{', '}']), note.span);
    }
    super::write_one(span, text, Some((start, play)), &mut translated);
    translated.tag_fault(false, span);
    if translated.has_error() {
        translated.push_comment(moves, span);
    }
    let (result, place) = record.marker.map_or(("*", span), |(_, it)| (it.of(text), it));
    translated.push(&format!("{result}\n\n"), place);
    Some(Translated { is_open: record.marker.is_none(), ..translated })
}

/// Whether moves have something that only a published solution has: one of its words, a list of
/// moves, a threat in brackets, or a line that starts again without a bracket.
fn is_published(text: &str, game: Variant) -> bool {
    let (mut depth, mut highest) = (0_usize, 0);
    let mut is_open = false;
    tokens::read(text, game).take(MOST_TOKENS).any(|Token { kind, span, starts_line }| {
        let after_open = std::mem::replace(&mut is_open, matches!(kind, Kind::Open));
        let written = span.of(text);
        match kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Number(ply) if depth > 0 => {
                return after_open && depth == 1 && ply == highest + 2;
            }
            Kind::Number(ply) => return ply <= std::mem::replace(&mut highest, ply) && starts_line,
            Kind::Threat | Kind::But | Kind::Heading(_) => return true,
            Kind::Move(signed) => {
                return signed.spelling.is_any()
                    || signed.tie == Some(Tie::Or)
                    || signed.effect == Effect::Mate && written.ends_with(['х', 'x']);
            }
            Kind::Aside => return keyword(written, words::ZUGZWANG).is_some(),
            Kind::Header(_) | Kind::Bracketed | Kind::Word => {}
        }
        false
    })
}
