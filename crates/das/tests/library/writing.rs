use das::{Checker, ErrorKind, Format, Language, Omit, Record, Writer};

use crate::one;

fn file(mut writer: Writer, records: &[Record]) -> String {
    let texts: String = records.iter().map(|record| writer.write(record).unwrap()).collect();
    texts + &writer.finish()
}

#[test]
fn records_read_back_from_every_format_that_holds_them() {
    let moves = |records: &[Record]| -> Vec<Vec<String>> {
        records.iter().map(|record| record.moves().map(|it| it.uci()).collect()).collect()
    };
    // The first is left open, and would take in the second.
    let games = [one("1. e4 Ke7"), one("1. d4 d5 *"), one("[Variant \"Das\"] 1. Aa3 *")];
    for writer in [Format::Pgn, Format::Json, Format::JsonLines].map(Writer::new) {
        let text = file(writer.omit(Omit::Tags), &games);
        assert_eq!(moves(&Checker::new().check_str(&text)), moves(&games), "{text}");
    }
    let problem = one("[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"] [Stipulation \"#2\"] *");
    for format in [Format::Epd, Format::Popeye] {
        let text = file(Writer::new(format), &[problem.clone(), problem.clone()]);
        let verdicts: Vec<_> =
            Checker::new().check_str(&text).iter().map(Record::verdict).collect();
        assert_eq!(verdicts, [problem.verdict(); 2], "{text}");
    }
    assert_eq!(Writer::new(Format::Json).finish(), "[]\n");
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let das = one("[Variant \"Das\"] 1. Aa3 *");
    for mut writer in
        [Writer::new(Format::Pgn).language(Language::German), Writer::new(Format::Popeye)]
    {
        assert_eq!(writer.write(&das).unwrap_err().kind(), ErrorKind::Unwritable);
        assert_eq!(writer.finish(), "");
    }
}

#[test]
fn a_copy_names_the_reading_that_only_the_caller_knew() {
    let text = "[Event \"a\"]\n\n2. e4 *\n";
    let record = &Checker::new().variant(das::Variant::Das).check_str(text)[0];
    assert_eq!(record.to_pgn().unwrap(), "[Event \"a\"]\n[Variant \"Das\"]\n\n2. e4 *\n\n");
}
