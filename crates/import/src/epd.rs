//! EPD: a position a line, followed by operations such as `dm 2;`.

mod moves;
mod operations;

use das_record::{
    Code, Diagnostic, Key, Span,
    opcode::{self, FORMS_TAG, Form},
    problem::Provable,
    quote,
};
use das_rules::{AnyPosition, Oddity, Setup, Variant};

use self::{
    moves::Lines,
    operations::{Operation, Words},
};
use crate::{
    Frame, Framer, Translated, Translator, problem::fault, tags::Tags, translated::trimmed_span,
};

/// Reads EPD, and FENs that stand one to a line.
pub(crate) struct Epd;

impl Framer for Epd {
    fn frame(&mut self, text: &str, is_last: bool) -> Option<Frame> {
        let len = self.skip(text).or(is_last.then_some(text.len()))?;
        Some(Frame::new(len, translate))
    }
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%', ';']) || line.starts_with("//")
}

/// Whether the first line that is no comment starts with a board and a side to move.
pub(crate) fn starts(head: &str) -> bool {
    let mut lines = head.split(['\n', '\r']).map(str::trim);
    let line = lines.find(|line| !line.is_empty() && !is_comment(line));
    let mut fields = line.unwrap_or_default().split_whitespace();
    fields.next().is_some_and(|board| matches!(board.matches('/').count(), 7 | 9))
        && matches!(fields.next(), Some("w" | "b"))
}

/// What a line's operations say.
#[derive(Default)]
struct Entry<'a> {
    tags: Tags,
    lines: Lines<'a>,
    counters: [Option<&'a str>; 2],
    /// The length of the claimed mate, as written.
    mate: Option<(&'a str, Span)>,
    variant: Option<Variant>,
    /// The form of the operation in each tag, and whether the tag alone would give it back.
    forms: Vec<(String, Form, bool)>,
    diagnostics: Vec<Diagnostic>,
}

fn translate(line: &str, translator: &mut Translator<'_>) -> Vec<Translated> {
    match line.trim() {
        "" => Vec::new(),
        text if is_comment(text) => vec![Translated::aside(text, trimmed_span(line), None)],
        _ => vec![position(line.trim_end(), translator)],
    }
}

fn position(line: &str, translator: &mut Translator<'_>) -> Translated {
    let told = translator.assumed.variant;
    let origin = trimmed_span(line);
    let mut record = Translated::of(origin);
    let (mut entry, mut words) = (Entry::default(), Words::of(line));
    let fields: Vec<_> = words.by_ref().take(4).map(|field| field.of(line)).collect();
    for counter in 0..2 {
        while let Some(dash) = words.accept(is_dash) {
            entry.pass_over(dash, line);
        }
        entry.counters[counter] = words.accept(is_number).map(|number| number.of(line));
    }
    let (fen_span, operations) = (Span::new(origin.start as usize, words.at), words);
    while let Some(operation) = words.operation() {
        entry.take(&operation, words);
    }
    entry.claim_mate();
    if !entry.diagnostics.iter().any(Diagnostic::is_error) {
        entry.warn_of_unread(operations);
    }
    let unusual = entry.forms.iter().filter(|(.., is_usual)| !is_usual);
    let forms: Vec<_> = unusual.map(|(name, form, _)| form.entry(name)).collect();
    if !forms.is_empty() {
        entry.tags.add(FORMS_TAG, &forms.join(" "), origin);
    }

    let mut fen = fields.join(" ");
    if fields.len() == 4 {
        let [halfmoves, fullmoves] = entry.counters;
        fen.extend([" ", halfmoves.unwrap_or("0"), " ", fullmoves.unwrap_or("1")]);
    }
    if told.is_none() && !entry.tags.has("Variant") && is_shuffled(&fen) {
        let message = "the position is read as Chess960, since only that has its castling rights";
        let note = Diagnostic::new(Code::GuessedVariant, fen_span, message);
        entry.diagnostics.push(note.help("say so with `variant \"Chess960\";` or `--variant`"));
        entry.variant = Some(Variant::Chess960);
        entry.tags.add("Variant", Variant::Chess960.tag_value(), fen_span);
    }
    record.push_fen(&fen, fen_span);
    entry.tags.write_tags(&mut record);
    let head = translator.parser.parse(&record.pgn);
    let rulings = head.value(Key::Rulings, &record.pgn).and_then(|(value, _)| value.parse().ok());
    let start = AnyPosition::from_fen(&fen, entry.variant.or(told)).ok();
    let start =
        start.map(|(start, _)| start.with_rulings(rulings.unwrap_or(translator.assumed.rulings)));
    let claim = head.claim(&record.pgn, translator.assumed.stipulation);
    if let Some((start, claim)) = start.zip(claim.as_ref())
        && claim
            .provable()
            .is_some_and(|it| it.is_help() && it.conventional_starter() != start.turn())
        && !claim.confirms_turn
        && !entry.tags.has("Starts")
    {
        // A FEN tag alone would yield to the convention.
        record.push_tag("Starts", &start.turn().to_string(), fen_span);
    }
    record.push("\n", origin);
    entry.tags.write_comments(&mut record);
    record.diagnostics = entry.diagnostics;
    // Otherwise the replay says what is amiss, and the moves are still in their tags.
    let mut obstacles = claim.iter().flat_map(|claim| &claim.obstacles);
    if let Some(start) = start.filter(|_| !obstacles.any(|(it, _)| it.prevents_replay())) {
        entry.lines.write(start, claim.is_some(), &mut record);
    } else {
        entry.lines.keep_game(&mut record);
    }
    record.finish(false, origin, line);
    record
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_dash(word: &str) -> bool {
    word.chars().all(|sign| matches!(sign, '-' | '–' | '—' | '−'))
}

/// Whether it holds moves or a claim, so that missing it would leave something unchecked.
fn is_checked(opcode: &str) -> bool {
    opcode == "dm" || moves::OPCODES.contains(&opcode)
}

/// Whether a FEN's rights show Chess960. One side's alone may as well be stale rights of chess.
fn is_shuffled(fen: &str) -> bool {
    let Ok(setup) = fen.parse::<Setup>() else { return false };
    let drops_rights = |variant| {
        let (_, oddities) = AnyPosition::from_setup(&setup, variant).ok()?;
        Some(oddities.iter().any(|oddity| matches!(oddity, Oddity::CastlingDropped(_))))
    };
    let mut kings = setup.men.iter().filter(|(_, man)| man.role() == das_rules::Role::King);
    let are_mirrored = kings.next().zip(kings.next()).is_some_and(|(a, b)| a.0.file == b.0.file);
    setup.variant(None) == Variant::Chess
        && setup.castling.contains(['K', 'Q'])
        && setup.castling.contains(['k', 'q'])
        && (are_mirrored || setup.castling.len() == 4)
        && drops_rights(Variant::Chess) == Some(true)
        && drops_rights(Variant::Chess960) == Some(false)
}

impl<'a> Entry<'a> {
    fn report(&mut self, diagnostic: Diagnostic) {
        // One of each weight is enough, however long the line.
        if self.diagnostics.iter().all(|known| known.severity < diagnostic.severity) {
            self.diagnostics.push(diagnostic);
        }
    }

    fn pass_over(&mut self, stray: Span, line: &str) {
        let message = format!("{} is neither a field nor an opcode", quote(stray.of(line)));
        self.report(fault(stray, message, "remove it; what follows it is read").warning());
        self.tags.comment(stray.of(line), stray);
    }

    /// Suites also hold free text between semicolons, such as solving times. But signs and
    /// numbers must not hide an operation that follows them.
    fn take_text(&mut self, text: Span, words: Words<'a>) {
        let (line, mut rest) = (words.line, words.within(text));
        while rest.accept(|word| !word.contains(char::is_alphabetic)).is_some() {}
        let stray = Span::new(text.start as usize, rest.at);
        let is_hidden = |hidden: &Operation| {
            let opcode = hidden.opcode.of(line);
            hidden.span.end == text.end
                && (is_checked(opcode) && !hidden.operands.range().is_empty()
                    || opcode::is_opcode(opcode) && stray.of(line).split_whitespace().all(is_dash))
        };
        match rest.operation().filter(is_hidden) {
            Some(operation) => {
                self.pass_over(stray, line);
                self.take(&operation, words);
            }
            None => self.tags.comment(text.of(line), text),
        }
    }

    fn take(&mut self, operation: &Operation, words: Words<'a>) {
        let line = words.line;
        let (span, operands) = (operation.span, operation.operands.of(line));
        let opcode = operation.opcode.of(line);
        let keys = opcode.strip_prefix("Duals(").and_then(|rest| rest.strip_suffix(')'));
        match (opcode, keys) {
            (_, Some(keys)) if operands.is_empty() => self.tags.add("Solutions", keys, span),
            ("hmvc", _) => self.counters[0] = Some(operands),
            ("fmvn", _) => self.counters[1] = Some(operands),
            ("dm", _) => self.take_mate(operands, span),
            ("bm", _) if operands.starts_with('#') => {
                self.take_mate(operands.trim_start_matches('#'), span);
            }
            ("moves", _) if !is_number(operands) => {
                self.lines.add(opcode, operation.operands, words)
            }
            _ if opcode::is_opcode(opcode) => {
                let string = words.string(operands);
                let form = Form { opcode: opcode.to_owned(), is_string: string.is_some() };
                let (name, value) = (self.tag_for(&form), string.as_deref().unwrap_or(operands));
                if Key::of(&name) == Key::Variant {
                    self.variant = value.parse().ok();
                } else if opcode != "moves" {
                    self.lines.add(opcode, operation.operands, words);
                }
                let is_usual = !matches!(&*name, "Event" | "Moves")
                    && Form::usual(&name, value).as_ref() == Some(&form);
                self.tags.add(&name, value, span);
                match self.forms.iter_mut().find(|(known, ..)| known.eq_ignore_ascii_case(&name)) {
                    Some((.., is_usual)) => *is_usual = false,
                    None if self.tags.has(&name) => self.forms.push((name, form, is_usual)),
                    None => {}
                }
            }
            _ => self.take_text(span, words),
        }
    }

    /// The tag for an operation: one of its own, unless it repeats a list of operands. A part of the
    /// claim that is given twice is joined too, so that neither is passed over.
    fn tag_for(&self, form: &Form) -> String {
        let name = opcode::tag_of(&form.opcode);
        let is_claim = matches!(
            Key::of(&name),
            Key::Stipulation | Key::Solutions | Key::Condition | Key::Variant | Key::Rulings
        ) || ["Starts", "Option", "Options", "Conditions", "Fairy"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(&name));
        if is_claim || !self.tags.has(&name) {
            return name;
        }
        match self.forms.iter().find(|(_, known, _)| known == form && !form.is_string) {
            Some((own, ..)) => own.clone(),
            None if self.forms.len() >= Tags::MOST / 2 => name,
            None => {
                let mut numbered =
                    (2..).map(|number| opcode::tag_name(&format!("{name}_{number}")));
                numbered.find(|free| !self.tags.has(free)).unwrap_or_default()
            }
        }
    }

    fn take_mate(&mut self, length: &'a str, span: Span) {
        let message = match self.mate {
            _ if !is_number(length.strip_prefix('-').unwrap_or(length)) => {
                format!("{} is not the length of a mate", quote(length))
            }
            Some((known, _)) if known != length => "the line claims two lengths of mate".to_owned(),
            _ => return self.mate = Some((length, span)),
        };
        let help = "give one number of moves, as in `dm 2;` or `bm #2;`";
        self.report(*fault(span, message, help));
    }

    /// A stipulation or a move that is in no operation of its own would go unchecked in silence.
    fn warn_of_unread(&mut self, mut words: Words<'_>) {
        let (line, has_claim) = (words.line, self.tags.has("Stipulation"));
        while let Some(operation) = words.operation() {
            let mut follows_string = false;
            for span in words.within(operation.span) {
                let word = span.of(line);
                let is_claim = word.eq_ignore_ascii_case("dm")
                    || !word.starts_with('"') && word.parse::<Provable>().is_ok();
                let (what, help) = if is_claim && !has_claim {
                    (
                        "a stipulation",
                        "write an operation of its own, such as `dm 2;` or `stipulation \"h#2\";`",
                    )
                } else if follows_string && is_checked(word) {
                    ("an opcode", "end each operation with `;`")
                } else {
                    follows_string = word.starts_with('"');
                    continue;
                };
                let message = format!("{} is not read as {what} here", quote(word));
                return self.diagnostics.push(fault(span, message, help).warning());
            }
        }
    }

    fn claim_mate(&mut self) {
        let Some((length, span)) = self.mate else { return };
        if self.tags.has("Stipulation") {
            let message = "the line has both a stipulation and the length of a mate";
            return self.diagnostics.push(*fault(span, message, "keep one of them"));
        }
        self.tags.add("Stipulation", &format!("#{}", length.trim_start_matches('-')), span);
        if length.starts_with('-') {
            self.tags.add("Starts", "defender", span);
        }
        if !self.tags.has("Solutions") {
            self.tags.add("Solutions", "?", span);
        }
    }
}
