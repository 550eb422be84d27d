//! Guesses an encoding.
//!
//! Detectors made for web pages need sentences. A record may offer one accented name, or nothing
//! but piece letters, so our own [costs](cost) come first, and they know what a move looks like.
//! They cover Latin and Cyrillic letters. `chardetng` has a vote among those, and names the others.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{ISO_8859_2, WINDOWS_1254, WINDOWS_1257};

use super::{cost, legacy};
use crate::Encoding;

/// Each with the cost of assuming it: the rarer, the dearer.
const CANDIDATES: [(Encoding, i32); 5] = [
    (Encoding::Windows1252, 8),
    (Encoding::Windows1251, 10),
    (Encoding::Windows1250, 11),
    (Encoding::Koi8R, 12),
    (Encoding::Cp866, 14),
];
/// The cost of assuming any other.
const RARE: i32 = 13;
/// More words than these don't change the outcome.
const ENOUGH_WORDS: usize = 48;
/// A candidate so far behind the best is dropped.
const HOPELESS: i32 = 64;
/// A lead of less than this leaves a doubt.
const CLEAR_LEAD: i32 = 4;
/// What a byte of Russian costs at most, on average. Other scripts cost more when read as Russian.
const PLAUSIBLE: i32 = 6;
/// The same for the dearest words.
const RARE_WORD: i32 = 8;
/// With fewer bytes beyond ASCII, `chardetng` takes too much for Greek, Hebrew or Chinese.
const FEWEST_FOR_A_SCRIPT: i32 = 4;
/// With so many, it is seldom wrong.
const PLENTY: i32 = 24;

pub(super) struct Guess {
    pub(super) encoding: Encoding,
    pub(super) is_doubtful: bool,
}

/// The likeliest encoding of `lines`. Assuming the `previous` guess again costs nothing.
pub(super) fn encoding<'a>(
    lines: impl Iterator<Item = &'a [u8]> + Clone,
    previous: Option<Encoding>,
) -> Guess {
    let words_of = |is_gap: fn(&u8) -> bool| {
        let words = lines.clone().flat_map(|line| line.split(is_gap));
        Vec::from_iter(words.filter(|word| !word.is_ascii()).take(ENOUGH_WORDS))
    };
    // The punctuation inside a move stays.
    let words = words_of(|it| it.is_ascii() && !it.is_ascii_alphanumeric() && !b":-=".contains(it));
    let high = words.iter().copied().flatten().filter(|byte| !byte.is_ascii()).count() as i32;
    let prior = |encoding, cost| if previous == Some(encoding) { 0 } else { cost };
    let mut totals = costs(&words, CANDIDATES.map(|(it, cost)| (it, prior(it, cost))).to_vec());
    let (own, own_cost) = totals[0];
    let is_plausible = own_cost <= PLAUSIBLE * high + prior(own, RARE);
    if previous == Some(own) && is_plausible && high > FEWEST_FOR_A_SCRIPT {
        return Guess { encoding: own, is_doubtful: false };
    }

    // Any higher byte may be the second of a character.
    let mut sample = words_of(|&byte| byte < b'0').join(&b' ');
    sample.push(b' ');
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, true);
    let theirs = Encoding::of(detector.guess(None, Utf8Detection::Deny));
    let text_in = |encoding| legacy::whole(&sample, encoding);
    let is_other_script = |encoding| {
        let is_other =
            |c: char| c.is_alphabetic() && matches!(c, '\u{370}'..='\u{3ff}' | '\u{590}'..);
        matches!(encoding, Encoding::Other(_))
            && text_in(encoding).is_some_and(|text| text.contains(is_other))
    };
    if let Some(encoding) = previous
        .filter(|&it| is_other_script(it) && (it == theirs || !is_plausible && high < PLENTY))
    {
        return Guess { encoding, is_doubtful: false };
    }
    // A single rare Russian word costs much too.
    let most = if high < PLENTY / 2 { RARE_WORD * (high + 2) } else { PLAUSIBLE * high };
    let may_be_other_script = high >= FEWEST_FOR_A_SCRIPT && is_other_script(theirs);
    if may_be_other_script && (high >= PLENTY || own_cost > most) {
        return Guess { encoding: theirs, is_doubtful: high < PLENTY };
    }

    let is_rare = |it: &Encoding| matches!(it, Encoding::Other(_)) && !is_other_script(*it);
    let rare = [ISO_8859_2, WINDOWS_1254, WINDOWS_1257].map(Encoding::Other).into_iter();
    let rare = rare.chain(previous).chain([theirs]).filter(is_rare);
    totals.extend(costs(&words, rare.map(|it| (it, prior(it, RARE))).collect()));
    let their_text = text_in(theirs);
    // On a word or two of Russian our costs are right more often.
    let is_russian = matches!(own, Encoding::Windows1251 | Encoding::Koi8R | Encoding::Cp866);
    let vote = if is_russian && high < PLENTY / 2 { 1 } else { (2 + high / 2).min(PLENTY) };
    for (encoding, total) in &mut totals {
        *total -= if text_in(*encoding) == their_text { vote } else { 0 };
    }
    totals.sort_by_key(|&(_, total)| total);
    let (encoding, least) = totals[0];
    let text = text_in(encoding);
    let is_close =
        |&(other, total): &(Encoding, i32)| total - least < CLEAR_LEAD && text_in(other) != text;
    Guess {
        encoding,
        is_doubtful: totals.iter().any(is_close)
            || text != their_text && (high >= PLENTY || may_be_other_script),
    }
}

/// Adds the cost of the words to each candidate's, and puts the cheapest first.
fn costs(words: &[&[u8]], mut totals: Vec<(Encoding, i32)>) -> Vec<(Encoding, i32)> {
    let mut decoded = String::new();
    for word in words {
        for (encoding, total) in &mut totals {
            decoded.clear();
            match encoding.upper_half() {
                Some(table) => {
                    decoded.extend(word.iter().map(|&byte| legacy::character(table, byte)))
                }
                None => {
                    decoded += &legacy::whole(word, *encoding)
                        .unwrap_or("\u{fffd}".repeat(word.len()).into())
                }
            }
            *total += cost::of(&decoded);
        }
        let least = totals.iter().map(|&(_, total)| total).min().unwrap_or_default();
        totals.retain(|&(_, total)| total - least < HOPELESS);
    }
    totals.sort_by_key(|&(_, total)| total);
    totals
}
