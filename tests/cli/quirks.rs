//! Files as people and programs really save them.

use crate::support::{das, das_with, main_line, records, table};

fn lines(records: &[serde_json::Value]) -> String {
    records.iter().map(|record| main_line(record, "uci")).collect::<Vec<_>>().join(" | ")
}

#[test]
fn each_file_gives_its_games_and_survives_formatting() {
    assert_as_expected("tests/data/quirks", 44);
}

#[test]
fn so_does_each_export() {
    assert_as_expected("tests/data/exports", 17);
}

fn assert_as_expected(folder: &str, files: usize) {
    let rows = table(&format!("{folder}/expected.tsv"));
    assert_eq!(rows.len(), files);
    for row in rows {
        let [file, verdict, count, uci, survivor, _] = &row[..] else { panic!("{row:?}") };
        let path = format!("{folder}/{file}");
        assert_eq!(das(&["check", &path]).status, i32::from(verdict != "valid"), "{file}");
        let games = records(&[&path], "");
        assert_eq!((&games.len().to_string(), &lines(&games)), (count, uci), "{file}");

        let once = das(&["fmt", &path]).stdout;
        assert_eq!(das_with(&["fmt"], &once).stdout, once, "{file}");
        assert_eq!(&lines(&records(&[], &once)), uci, "{file}");
        let plain = once.replace("\\\"", "\"").replace("\\\\", "\\").replace('\n', " ");
        assert!(survivor == "-" || plain.contains(survivor), "{file}: {once}");
    }
}
