//! Real collections pass where they are right, and fail where a misprint is planted.

use std::{fs, ops::Range};

use regex::Regex;
use serde_json::Value;

use crate::support::{das_with, json_lines, root};

const FOLDER: &str = "../shared/problems/yacpdb";
const BUDGET: &str = "200000";

/// The entries of all the files that have a solution and ask for a mate or stalemate.
fn entries() -> Vec<String> {
    let mut paths: Vec<_> =
        fs::read_dir(root().join(FOLDER)).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let unpack =
        |path| std::process::Command::new("gzip").arg("-dc").arg(path).output().unwrap().stdout;
    let all = String::from_utf8(paths.iter().flat_map(unpack).collect()).unwrap();
    let is_problem = Regex::new(r"(?m)^stipulation: .*[#=] ?\d").unwrap();
    let entries =
        all.split("\n---").map(|entry| format!("---{}\n", entry.trim_start_matches("---")));
    entries.filter(|entry| is_problem.is_match(entry) && solution(entry).is_some()).collect()
}

/// The place of an entry's solution, with its key.
fn solution(entry: &str) -> Option<Range<usize>> {
    let start = entry.find("\nsolution:")? + 1;
    let lines = entry[start..].split_inclusive('\n').skip(1);
    let more: usize = lines.take_while(|it| it.starts_with([' ', '\n', '\r'])).map(str::len).sum();
    Some(start..start + entry[start..].find('\n')? + 1 + more)
}

/// Whether each entry is sound in all its twins, and has no error.
fn passes(entries: &[String]) -> Vec<bool> {
    let arguments = ["check", "--format", "json", "--max-nodes", BUDGET];
    let found = json_lines(&das_with(&arguments, entries.concat()).stdout);
    let mut passes = vec![true; entries.len()];
    for error in found.iter().filter(|it: &&Value| it["severity"] == "error") {
        passes[error["game"].as_u64().unwrap() as usize - 1] = false;
    }
    passes
}

/// The entry with the target of one of the `moves` on another file or rank.
fn misprinted(entry: &str, moves: &Regex, rng: &mut u64) -> Option<String> {
    let mut next = |bound: usize| {
        *rng = rng.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (*rng >> 33) as usize % bound
    };
    let place = solution(entry)?;
    let text = &entry[place.clone()];
    let is_remark = |at: usize| text[..at].rfind('{') > text[..at].rfind('}');
    let squares = moves.captures_iter(text).map(|it| it.name("square").unwrap().start());
    let squares: Vec<_> = squares.filter(|&at| !is_remark(at)).collect();
    let at = place.start + squares.get(next(squares.len().max(1)))? + next(2);
    let mut bytes = entry.as_bytes().to_vec();
    let first = if bytes[at].is_ascii_digit() { b'1' } else { b'a' };
    bytes[at] = first + (bytes[at] - first + 1 + next(7) as u8) % 8;
    String::from_utf8(bytes).ok()
}

fn those<'a>(entries: &'a [String], marks: &[bool], wanted: bool) -> Vec<&'a String> {
    entries.iter().zip(marks).filter(|it| *it.1 == wanted).map(|it| it.0).collect()
}

#[test]
#[ignore = "needs ../shared/problems"]
fn sound_diagrams_pass_with_their_solutions_and_fail_with_a_misprint() {
    let entries = entries();
    let bare = |entry: &String| {
        let place = solution(entry).unwrap();
        format!("{}{}", &entry[..place.start], &entry[place.end..])
    };
    let is_sound = passes(&Vec::from_iter(entries.iter().map(bare)));
    let sound: Vec<String> = those(&entries, &is_sound, true).into_iter().cloned().collect();
    let is_right = passes(&sound);
    let failing = those(&sound, &is_right, false);
    println!("{} of {} sound diagrams fail with their solutions", failing.len(), sound.len());
    failing.iter().for_each(|entry| println!("{entry}"));
    assert!(sound.len() > 2000 && failing.len() * 50 <= sound.len());

    let mover = r"[KQRBSNDTLFC]?[a-h]?[1-8]?[-x*:]?(?<square>[a-h][1-8])";
    // A key has a `!`, or in help play starts a line. Other first moves are tries.
    let key = format!(r#"(?:^|[\s"])1\. ?{mover}(?:[=/]?[QRBSN])? ?[+#]? ?(?:\[\w\])?!"#);
    let help_key = format!(r#"(?m)(?:^ *"?|: "?)1\. ?{mover}[ +=/]"#);
    let later = format!(r"(?:1\.\.\.+|\b[2-9]\.+) ?{mover}(?:[^-x*:a-h]|$)");
    let [key, help_key, later] = [key, help_key, later].map(|it| Regex::new(&it).unwrap());
    let (right, mut rng) = (those(&sound, &is_right, true), 1);

    let in_key = |entry: &&String| {
        misprinted(entry, if entry.contains("h#") { &help_key } else { &key }, &mut rng)
    };
    let planted: Vec<_> = right.iter().filter_map(in_key).collect();
    let missed = those(&planted, &passes(&planted), true);
    println!("{} of {} misprints in the key pass", missed.len(), planted.len());
    assert!(planted.len() > 2000 && missed.is_empty(), "{missed:#?}");

    let planted: Vec<_> = right.iter().filter_map(|it| misprinted(it, &later, &mut rng)).collect();
    let missed = those(&planted, &passes(&planted), true);
    println!("{} of {} later misprints pass", missed.len(), planted.len());
    missed.iter().for_each(|entry| println!("{entry}"));
    // Some misprints make another move that is just as true.
    assert!(planted.len() > 2000 && missed.len() * 20 <= planted.len());
}
