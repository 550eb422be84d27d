//! Compares the guess of encodings with `chardetng` alone, on text that translators wrote: names of
//! countries, and the messages of coreutils. It reads Debian's catalogues in `/usr/share/locale`.

use std::{error::Error, fs, io::Cursor};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use das_source::{Source, Text};

const SETS: [(&str, &str); 12] = [
    ("windows-1252", "de fr es pt it sv da"),
    ("windows-1250", "cs pl hu hr"),
    ("iso-8859-2", "cs pl"),
    ("windows-1251", "ru uk bg"),
    ("koi8-r", "ru"),
    ("cp866", "ru"),
    ("windows-1253", "el"),
    ("windows-1254", "tr"),
    ("windows-1257", "lt"),
    ("gbk", "zh_CN"),
    ("shift_jis", "ja"),
    ("euc-kr", "ko"),
];

/// The translations in a gettext catalogue that could stand in a comment.
fn translations(catalogue: &[u8]) -> Vec<&str> {
    let number =
        |at: usize| Some(u32::from_le_bytes(*catalogue.get(at..)?.first_chunk()?) as usize);
    let entry = |index: usize| {
        let at = number(16)? + 8 * index;
        str::from_utf8(catalogue.get(number(at + 4)?..)?.get(..number(at)?)?).ok()
    };
    let is_usable = |text: &&str| !text.is_ascii() && !text.contains(['\0', '\n', '{', '}']);
    (1..number(8).unwrap_or(0)).filter_map(entry).filter(is_usable).take(150).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "catalogue\tencoding\trecords\tchardetng right\tdas right\twrong without a warning\twarnings"
    );
    for catalogue in ["iso_3166-1", "coreutils"] {
        for (label, languages) in SETS {
            let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).ok_or(label)?;
            let mut counts = [0; 5];
            for language in languages.split(' ') {
                let file =
                    fs::read(format!("/usr/share/locale/{language}/LC_MESSAGES/{catalogue}.mo"))?;
                for words in translations(&file) {
                    let record = format!("1. e4 {{{words}}} *\n");
                    let (bytes, _, false) = encoding.encode(&record) else { continue };
                    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                    detector.feed(&bytes, true);
                    let theirs = detector.guess(None, Utf8Detection::Deny).decode(&bytes).0;
                    let mut source = Source::open(Box::new(Cursor::new(bytes.to_vec())), None)?;
                    let mut text = Text::default();
                    while source.read_into(&mut text, usize::MAX)? {}
                    let mut guesses = text.new_guesses(0..text.len());
                    let warns = guesses.any(|(range, _)| text.is_in_doubt(range.start))
                        || text.undecodable(0..text.len()).next().is_some();
                    let is_right = text.as_str() == record;
                    let facts = [true, theirs == record, is_right, !is_right && !warns, warns];
                    counts
                        .iter_mut()
                        .zip(facts)
                        .for_each(|(count, holds)| *count += usize::from(holds));
                }
            }
            println!("{catalogue}\t{label}\t{}", counts.map(|count| count.to_string()).join("\t"));
        }
    }
    Ok(())
}
