//! `das select --unique` drops a record only if it is known to be the same.

use crate::support::das_with;

const PLAYERS: &str = "[White \"Anna\"] [Black \"Boris\"]";
const DIAGRAM: &str = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]";

fn kept(option: &str, text: &str) -> usize {
    let run = das_with(&["select", option], text);
    let (_, kept) = run.stderr.split_once("read 2 records, kept ").unwrap();
    kept[..1].parse().unwrap()
}

fn are_duplicates(option: &str, records: [String; 2]) -> bool {
    kept(option, &(records.join("\n\n") + "\n")) == 1
}

#[test]
fn annotations_count_unless_the_players_and_the_day_are_known() {
    let are_one = |tags: &str, texts: [&str; 2]| {
        are_duplicates("--unique", texts.map(|text| format!("{tags}\n\n{text} *")))
    };
    let day = "[Date \"2020.01.05\"]";
    let commented = ["1. e4 {a} e5", "1. e4 {b} e5"];
    for unknown in [
        "[Event \"Study\"]".to_owned(),
        PLAYERS.to_owned(),
        format!("{PLAYERS} [Date \"????.??.??\"]"),
        format!("{PLAYERS} [Date \"2020.??.??\"]"),
        format!("{PLAYERS} [Date \"0000.00.00\"]"),
        format!("[White \"Anna\"] {day}"),
        format!("[White \"?\"] [Black \"?\"] {day}"),
        format!("[White \"N.N.\"] [Black \"Anonymous\"] {day}"),
    ] {
        assert!(!are_one(&unknown, commented), "{unknown}");
        assert!(are_one(&unknown, ["1. e4! {a  b} e5 (1... c5)", "1.e2-e4 $1 ;a b\ne5 (c5)"]));
    }
    for known in [day, "[UTCDate \"2020.01.05\"]", "[Date \"????.??.??\"] [UTCDate \"2020.01.05\"]"]
    {
        assert!(are_one(&format!("{PLAYERS} {known}"), commented), "{known}");
    }
    for texts in [
        ["1. e4 e5 (1... c5)", "1. e4 e5 (1... e6)"],
        ["1. e4 e5 (1... c5)", "1. e4 e5"],
        ["1. e4 {a} e5", "1. e4 e5 {a}"],
        ["1. e4! e5", "1. e4? e5"],
    ] {
        assert!(!are_one("[Event \"Study\"]", texts), "{texts:?}");
    }
}

#[test]
fn the_result_and_the_time_in_utc_tell_games_apart() {
    let are_one = |option, rests: [&str; 2]| {
        are_duplicates(option, rests.map(|rest| format!("{PLAYERS} {rest}")))
    };
    for rests in [
        ["[Date \"2016.03.04\"] 1. e4 1-0", "[Date \"2016.03.04\"] 1. e4 0-1"],
        ["[UTCDate \"2016.03.04\"] 1. e4 *", "[UTCDate \"2016.03.20\"] 1. e4 *"],
        ["[UTCTime \"10:00:00\"] 1. e4 *", "[UTCTime \"10:01:00\"] 1. e4 *"],
    ] {
        assert!(!are_one("--unique", rests) && are_one("--unique=moves", rests), "{rests:?}");
    }
    let days = ["[Date \"2016.03.04\"] 1. e4 *", "[UTCDate \"2016.03.04\"] 1. e4 *"];
    assert!(are_one("--unique", days));
}

#[test]
fn different_claims_are_different_problems() {
    for option in ["--unique", "--unique=moves"] {
        let are_one = |claims: [&str; 2]| {
            are_duplicates(option, claims.map(|claim| format!("{claim} {DIAGRAM}\n\n*")))
        };
        let mate = "[Stipulation \"#2\"]";
        assert!(!are_one(["[Event \"Mate in 2\"]", "[Event \"Selfmate in 2\"]"]));
        assert!(!are_one(["[Stipulation \"+\"]", "[Stipulation \"=\"]"]));
        assert!(!are_one([mate, "[Event \"No claim\"]"]));
        for more in ["[Solutions \"2\"]", "[Solutions \"?\"]", "[Starts \"defender\"]"] {
            assert!(!are_one([mate, &format!("{mate} {more}")]), "{more}");
        }
        assert!(are_one([mate, "[Stipulation \"Mate in 2\"] [Event \"Reprint\"]"]));
    }
}

#[test]
fn the_operations_of_epd_are_its_comments() {
    let line = |text| format!("4k3/8/8/8/8/8/8/4K2R w - - c0 \"{text}\";\n");
    assert_eq!(kept("--unique", &(line("a") + &line("b"))), 2);
    assert_eq!(kept("--unique", &(line("a") + &line("a"))), 1);
    assert_eq!(kept("--unique=moves", &(line("a") + &line("b"))), 1);
}
