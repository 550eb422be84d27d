//! `bad-rating`, `bad-eco` and `bad-time-control`

use das_parser::Record;
use das_record::{Code, Diagnostic, Key, cap, quote};

/// The strongest programs are rated a little lower.
const HIGHEST_RATING: u32 = 4_000;

#[inline]
pub(super) fn check(text: &str, record: &Record, out: &mut Vec<Diagnostic>) {
    for tag in record.tags.iter().filter(|tag| tag.key == Key::Other) {
        let name = text.as_bytes().get(tag.name.range()).unwrap_or_default();
        let is =
            |known: &str| name == known.as_bytes() || name.eq_ignore_ascii_case(known.as_bytes());
        let value = || tag.value.of(text);
        let (code, what, help) = match name.len() {
            8 if (is("WhiteElo") || is("BlackElo")) && !is_rating(value()) => (
                Code::BadRating,
                "rating",
                "write a whole number up to 4000, or `-` for a player without one",
            ),
            3 if is("ECO") && !is_eco(value()) && !has_own_codes(text, record) => (
                Code::BadEco,
                "ECO code",
                "write a code from A00 to E99; `das edit --openings` finds it",
            ),
            11 if is("TimeControl") && !is_time_control(value()) => (
                Code::BadTimeControl,
                "time control",
                "write seconds, as in `300+3` or `40/7200:3600`, or `-` for a game without a clock",
            ),
            _ => continue,
        };
        let unknown = ["", "?", "??", "???", "????", "-", "*", "unknown", "unrated", "none", "n/a"];
        if !unknown.iter().any(|word| word.eq_ignore_ascii_case(value().trim())) {
            let message = format!("{} is no {what}", quote(value()));
            cap::push(out, Diagnostic::new(code, tag.value, message).help(help));
        }
    }
}

/// A question mark after it says that it is provisional.
#[inline]
fn is_rating(value: &str) -> bool {
    matches!(value.as_bytes(), [] | [b'1'..=b'3', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'])
        || value
            .trim()
            .trim_end_matches('?')
            .parse::<u32>()
            .is_ok_and(|rating| rating <= HIGHEST_RATING)
}

/// Scid and ChessBase divide the codes further, as in `B20a1` and `B20/05`.
#[inline]
fn is_eco(value: &str) -> bool {
    match value.as_bytes().trim_ascii() {
        [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9', finer @ ..] => {
            matches!(
                finer,
                [] | [b'a'..=b'z'] | [b'a'..=b'z', b'1'..=b'9'] | [b'/', b'0'..=b'9', ..]
            )
        }
        _ => false,
    }
}

/// Only orthodox chess has the ECO. A book of another game may use any codes.
#[cold]
fn has_own_codes(text: &str, record: &Record) -> bool {
    let variant = record.value(Key::Variant, text);
    variant.is_some_and(|(name, _)| {
        !["", "standard", "chess", "normal"].iter().any(|own| own.eq_ignore_ascii_case(&name))
    })
}

/// Periods with colons between them, each `moves/seconds+increment` or a part of that, or a
/// sandglass as `*seconds`. A delay may stand for the increment, as in `300d5`.
fn is_time_control(value: &str) -> bool {
    let is_number = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_digit())
            && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
    };
    value.trim().split(':').all(|period| {
        let (moves, time) = period.split_once('/').unwrap_or(("1", period.trim_start_matches('*')));
        let (base, increment) = time.split_once(['+', 'd']).unwrap_or((time, "0"));
        [moves, base, increment].into_iter().all(is_number)
    })
}
