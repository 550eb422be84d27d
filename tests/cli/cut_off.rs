//! A record that is cut off costs no other, in its file or when files are joined.

use crate::{
    folder::Folder,
    support::{das_with, records},
};

fn statuses(text: &str) -> Vec<String> {
    records(&[], text).iter().map(|it| it["status"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_next_record_is_read_as_it_is_alone() {
    let tagged = "[Event \"B\"]\n[White \"Cy\"]\n[Black \"Di\"]\n\n1. d4 *\n";
    for (cut, next) in [
        ("[Event \"A\"]\n[White \"Ann\"]\n", tagged),
        ("[Event \"A\"]\n[White \"Ann\"]\n[Black \"Bo", tagged),
        ("[Event \"A\"]\n[Sit", tagged),
        ("[White \"A\"]\n[Black \"B\"]\n", "[White \"C\"]\n[Black \"D\"]\n\n1. d4 *\n"),
        ("[Event \"A\"]\n\n1. e4 {never\n\n", "[Event \"Open]\n\n1. d4 *\n"),
        ("[Event \"A\"]\n\n1. e4 {never\n\n", "[Event \"Open]\n\n1. d4 {x} *\n"),
        ("[White \"A\"]\n\n1. e4 {cut", "[White \"B\"]\n\n1. d4 {x} e5 *\n"),
    ] {
        let mut read = records(&[], format!("{cut}{next}"));
        assert_eq!(read[1]["game"], 2, "{cut}");
        read[1]["game"] = 1.into();
        assert_eq!(read[1..], records(&[], next), "{cut}");
    }
}

#[test]
fn doubled_tags_stay_in_one_record_through_conversions() {
    for tags in ["Event Event Site", "Event Site Event Date", "Event Event White White Site Site"] {
        let tags: String = tags.split(' ').map(|name| format!("[{name} \"?\"]\n")).collect();
        let text = tags + "\n1. e4 *\n";
        assert_eq!(statuses(&text), ["valid"]);
        for format in ["pgn", "jsonl"] {
            let written = das_with(&["convert", "--to", format], &text).stdout;
            assert_eq!(statuses(&written), ["valid"], "{written}");
        }
    }
}

#[test]
fn joining_keeps_the_count_and_the_status_of_records() {
    let firsts = [
        "[Event \"b\"]\n\n1. e4 {never",
        "1. e4 {a {b} c {d",
        "[Event \"b\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Ke3",
        "[White \"b\"]",
        "1. e4 (1. d4",
    ];
    let seconds = [
        "Heading here\n\n1. g3 *\n",
        "[Event \"Open]\n\n1. d4 *",
        "[Event \"c\"]\n\n1. d4 *",
        "{Before} 1. d4 } *",
    ];
    for (first, second) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
        let folder = Folder::with(&[("a.pgn", first), ("b.pgn", second)]);
        for command in ["select a.pgn b.pgn", "fmt a.pgn b.pgn"] {
            let joined = folder.das(command).stdout;
            assert_eq!(statuses(&joined), [statuses(first), statuses(second)].concat(), "{joined}");
            let before = records(&[], &joined)[1]["before"].to_string();
            assert_eq!(before.contains("Heading"), second.contains("Heading"), "{joined}");
        }
    }
}
