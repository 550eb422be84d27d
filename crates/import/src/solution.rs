//! Published solutions: free text, checked as far as it can be understood.
//!
//! The text is cut into [`tokens`], the move numbers shape them into a [`tree`], and only then do
//! the moves meet positions, in [`resolve`].

mod alphabet;
mod cooks;
mod fit;
#[cfg(test)]
mod grammar;
mod grow;
mod movetext;
mod pattern;
mod play;
mod record;
mod resolve;
mod route;
mod signs;
mod spelling;
mod tokens;
mod tree;
mod words;

use das_record::{Code, Diagnostic, Span, cap};
use das_rules::{AnyPosition, Move, Variant};

pub use self::record::translate_solution;
use self::{
    alphabet::Alphabet,
    resolve::Resolver,
    spelling::Spelling,
    tokens::{Kind, Token},
    tree::Outline,
};
pub(crate) use self::{
    movetext::{Branch, write_branches},
    play::Play,
};
use crate::{Translated, problem::fault, unquoted::Unquoted};

/// The longest line that is followed. It bounds the recursion.
pub(crate) const MOST_PLIES: usize = 512;
const MOST_TOKENS: usize = 100_000;

/// A record that a part of the solution may belong to.
pub(crate) struct Target<'a> {
    /// The letter of its twin.
    pub label: Option<&'a String>,
    /// `None` where we don't have the rules.
    pub start: Option<(AnyPosition, Play)>,
    pub record: Translated,
}

/// The one legal move that a word in English letters names.
pub(crate) fn only_move(position: &AnyPosition, word: &str) -> Option<Move> {
    let spelling =
        Spelling::read(word, Variant::Chess).filter(|(_, rest)| matches!(*rest, "" | "+" | "#"))?.0;
    let pattern = spelling.pattern(Alphabet::English).filter(|pattern| !pattern.is_any())?;
    let fits = pattern.fits(position);
    fits.first().copied().filter(|_| fits.len() == 1)
}

/// The twins' headings in a solution: each letter with its whole heading, and the place of that.
pub(crate) fn headings(solution: &Unquoted) -> impl Iterator<Item = (&str, &str, Span)> {
    tokens::read(&solution.text, Variant::Chess).take(MOST_TOKENS).filter_map(|token| {
        let Kind::Header(label) = token.kind else { return None };
        Some((label, token.span.of(&solution.text), solution.locate(token.span)))
    })
}

/// Whether all the play of a solution starts with `1...`.
pub(crate) fn lacks_first_half(solution: &Unquoted) -> bool {
    let tokens = tokens::read(&solution.text, Variant::Chess).take(MOST_TOKENS);
    let numbers =
        tokens.filter_map(|it| if let Kind::Number(ply) = it.kind { Some(ply) } else { None });
    numbers.min() == Some(2)
}

/// Appends to a record the solution that stands, without quotes, at a span of its entry.
pub(crate) fn write_one(
    span: Span,
    entry: &str,
    start: Option<(AnyPosition, Play)>,
    record: &mut Translated,
) {
    let solution =
        Unquoted { text: span.of(entry).to_owned(), span, anchors: vec![(0, span.start)] };
    let mut targets = [Target { label: None, start, record: std::mem::take(record) }];
    write(&solution, &mut targets);
    [Target { record: *record, .. }] = targets;
}

/// Appends to each record its part of a solution.
pub(crate) fn write(solution: &Unquoted, targets: &mut [Target<'_>]) {
    let has_twins = targets.iter().any(|target| target.label.is_some());
    let start = targets.iter().find_map(|target| target.start);
    let game = start.map_or(Variant::Chess, |(position, _)| position.variant());
    let tokens: Vec<_> = tokens::read(&solution.text, game).take(MOST_TOKENS + 1).collect();
    if tokens.len() > MOST_TOKENS {
        let fault = format!("the solution has more than {MOST_TOKENS} words");
        if let Some(Target { record, .. }) = targets.first_mut() {
            record.diagnostics.push(Diagnostic::new(Code::LimitExceeded, solution.span, fault));
        }
        return;
    }
    let alphabet = Alphabet::guess(&tokens, game);
    let mut fuel = fit::fuel_for(tokens.len());

    // Each twin's header starts its part. A twin that is taken up again gets its parts joined.
    let mut parts = vec![(None, Vec::new())];
    let mut current = Some(0);
    // Capitals count solutions or variations, unless the twins themselves have them.
    let is_small = |label: &str| label.starts_with(char::is_lowercase);
    let has_small = tokens.iter().any(|it| matches!(it.kind, Kind::Header(own) if is_small(own)));
    let is_counter = |label: &str| !is_small(label) && (has_small || matches!(label, "I" | "V"));
    for token in tokens {
        if let Kind::Header(label) = token.kind
            && !is_counter(label)
        {
            let is_named = |known: &&String| known.eq_ignore_ascii_case(label);
            if let Some(label) = targets.iter().find_map(|target| target.label.filter(is_named)) {
                let known = parts.iter().position(|(known, _)| *known == Some(label));
                current = known.or(Some(parts.len()));
                parts.extend(known.is_none().then(|| (Some(label), Vec::new())));
            } else if has_twins || names_square(token.span.of(&solution.text)) {
                // Without a change, letters may only count the lines of one position.
                current = None;
                refuse_twin(label, solution.locate(token.span), targets);
            }
        }
        if let Some((_, part)) = current.and_then(|current| parts.get_mut(current)) {
            part.push(token);
        }
    }
    // What stands before the first header belongs to the first twin.
    if has_twins && parts.len() > 1 {
        let first = targets.first().and_then(|target| target.label);
        let (_, lead) = parts.remove(0);
        match parts.iter_mut().find(|(label, _)| *label == first) {
            Some((_, part)) => drop(part.splice(..0, lead)),
            None => parts.push((first, lead)),
        }
    }
    let has_move = |part: &[Token<'_>]| part.iter().any(|it| matches!(it.kind, Kind::Move(_)));
    let is_printed = parts.iter().any(|(_, part)| has_move(part));
    let mut solved = vec![!is_printed; targets.len()];
    for (label, tokens) in parts {
        let all = targets.iter_mut().zip(&mut solved);
        let (mut named, solved): (Vec<_>, Vec<_>) =
            all.filter(|(target, _)| label.is_none() || target.label == label).unzip();
        let shares = write_part(solution, &tokens, alphabet, &mut fuel, &mut named);
        solved.into_iter().zip(shares).for_each(|(solved, share)| *solved |= share);
    }
    if targets.len() > 1 && !targets.iter().any(|target| target.record.has_error()) {
        targets.iter_mut().zip(solved).filter(|it| !it.1).for_each(|it| miss_twin(solution, it.0));
    }
}

fn miss_twin(solution: &Unquoted, target: &mut Target<'_>) {
    let twin = target.label.map_or("one side of the duplex".into(), |it| format!("twin {it})"));
    let line = solution.text.lines().next().unwrap_or_default();
    let span = solution.locate(Span::new(0, line.len()));
    let help = "add it, after the twin's letter if there is one";
    let missed = fault(span, format!("{twin} has no printed solution"), help);
    target.record.diagnostics.push(missed.warning());
}

fn names_square(header: &str) -> bool {
    header.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
}

/// The error keeps the text of the lines, as it keeps the whole entry.
fn refuse_twin(label: &str, span: Span, targets: &mut [Target<'_>]) {
    let Some(Target { record, .. }) = targets.first_mut() else { return };
    let message = format!("the solution has a twin {label}), which the entry lacks");
    let help = "add it to `twins`, or mend the letter";
    cap::push(&mut record.diagnostics, *fault(span, message, help));
}

/// Where a part has several records, as in a duplex, each line goes to the one that it fits best.
/// Returns for each whether it may have got any.
fn write_part(
    solution: &Unquoted,
    tokens: &[Token<'_>],
    alphabet: Alphabet,
    fuel: &mut usize,
    targets: &mut [&mut Target<'_>],
) -> Vec<bool> {
    let starts: Option<Vec<_>> = targets.iter().map(|target| target.start).collect();
    let starts = starts.unwrap_or_default();
    let Some(&(_, play)) = starts.first() else {
        let checkable = targets.iter_mut().find(|target| target.start.is_some());
        if let Some((target, first)) = checkable.zip(tokens.first()) {
            let warning = "this solution is kept as a comment, unchecked";
            let warning = Diagnostic::new(Code::StrayText, solution.locate(first.span), warning)
                .note("some of its lines may belong to a position that can't be replayed")
                .help("start each twin's lines with its letter, as in `b)`");
            target.record.diagnostics.push(warning);
        }
        keep_as_text(solution, tokens, targets);
        return vec![true; targets.len()];
    };
    let outline = Outline::grow(&solution.text, tokens, alphabet, play);
    let cook = cooks::shown(solution, tokens, &outline, alphabet, &starts, fuel);
    let mut resolver = Resolver::new(&outline, solution, fuel);
    let shares = resolver.share_out(&starts);
    let plays: Vec<_> =
        starts.iter().zip(&shares).map(|(start, share)| resolver.resolve(share, start)).collect();
    let Some(Target { record, .. }) = targets.first_mut() else { return Vec::new() };
    let is_cut_short = resolver.finish(record);
    record.diagnostics.extend(cook);
    for ((target, (position, _)), roots) in targets.iter_mut().zip(&starts).zip(&plays) {
        write_branches(roots, position, &mut target.record);
        // The line that can't be read may be any of the solutions, so none of them is a cook.
        if outline.has_lost_key && !target.record.counts_solutions {
            target.record.insert_tag("Solutions", "?", solution.span);
        }
    }
    if is_cut_short {
        keep_as_text(solution, tokens, targets);
    }
    let has_unread = !outline.diagnostics.is_empty() && plays.len() == 1;
    plays.iter().map(|roots| !roots.is_empty() || has_unread).collect()
}

fn keep_as_text(solution: &Unquoted, tokens: &[Token<'_>], targets: &mut [&mut Target<'_>]) {
    let Some(Target { record, .. }) = targets.first_mut() else { return };
    let is_one_stretch = |_: &Token<'_>, next: &Token<'_>| !matches!(next.kind, Kind::Header(_));
    for stretch in tokens.chunk_by(is_one_stretch) {
        if let Some((first, last)) = stretch.first().zip(stretch.last()) {
            let span = Span { start: first.span.start, end: last.span.end };
            record.push_comment(span.of(&solution.text), solution.locate(span));
        }
    }
}
