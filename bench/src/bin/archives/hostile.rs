//! What the worst inputs cost, in time and in memory.

use std::{fs, path::Path};

use das_record::limits::TOKENS;

use crate::{Archive, Fallible, Work, median, peak};

const TIMED_BYTES: usize = 30_000_000;
/// How many times as long as a clean archive a hostile one may take.
const MOST_TIMES: f64 = 10.0;
const MOST_MIB: f64 = 512.0;

fn flood(head: &str, unit: &str, bytes: usize) -> String {
    head.to_owned() + &unit.repeat(bytes / unit.len())
}

/// Prints the time of each flood against that of as many bytes of `clean`, and says whether all
/// are within the target.
pub fn times(das: &Path, clean: &[u8], folder: &Path, rounds: usize) -> Fallible<bool> {
    let game = "[Event \"a\"] 1. e4 e5 2. Nf3 Nc6 1-0 ";
    let floods = [
        ("`[`", "", "["),
        ("`[` after a move", "1. e4 ", "["),
        ("`}`", "", "}"),
        ("`}` after a move", "1. e4 ", "}"),
        ("`(` after a move", "1. e4 ", "("),
        ("`$1` after a move", "1. e4 ", "$1 "),
        ("Games on one line after an open `{`", "1. e4 {", game),
        ("Games on one line after a `;`", "1. e4 ;", game),
    ];
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        fs::write(&path, bytes).map(|()| Archive { path, plies: 1 })
    };
    let speed = |archive: &Archive| Work { program: das, arguments: "check -j1", archive }.speed();
    let clean = write("clean.pgn", clean.get(..TIMED_BYTES).ok_or("the archive is too short")?)?;

    println!(
        "\n| `check -j1` on 30 MB of | Times a clean archive | At most |\n| --- | ---: | ---: |"
    );
    let mut holds = true;
    for (name, head, unit) in floods {
        let hostile = write("hostile.pgn", flood(head, unit, TIMED_BYTES).as_bytes())?;
        let ratios = (0..rounds).map(|_| Ok(speed(&clean)? / speed(&hostile)?));
        let ratio = median(ratios.collect::<Fallible<_>>()?);
        let verdict = if ratio <= MOST_TIMES { "" } else { ", MISSED" };
        println!("| {name} | {ratio:.1}× | {MOST_TIMES}×{verdict} |");
        holds &= ratio <= MOST_TIMES;
    }
    Ok(holds)
}

/// Prints the peak memory of the hungriest commands on each flood, and says whether all are within
/// the target.
pub fn memory(das: &Path, folder: &Path) -> Fallible<bool> {
    let longest_game = flood("", "Nf3 Nf6 Ng1 Ng8 ", 4 * (TOKENS - 4)) + "*\n\n";
    let floods = [
        ("16 MB of `$1`", "pgn", flood("1. e4 ", "$1 ", 16_000_000)),
        ("16 MB of `;c` lines", "pgn", flood("1. e4 ", ";c\n", 16_000_000)),
        ("Four games of as many moves as are allowed", "pgn", longest_game.repeat(4)),
        ("1 MB of empty games", "pgn", flood("", "*\n\n", 1_000_000)),
        ("3 MB of junk EPD lines", "epd", flood("", "x\n", 3_000_000)),
    ];
    let commands = ["fmt", "fmt --diff", "convert --to jsonl", "show --to html"];
    println!("\n| Peak memory with `-j8`, MiB | `{}` |", commands.join("` | `"));
    println!("| --- |{}", " ---: |".repeat(commands.len()));
    let mut holds = true;
    for (name, ending, text) in floods {
        let path = folder.join("hostile").with_extension(ending);
        fs::write(&path, text)?;
        print!("| {name} |");
        for command in commands {
            let (das, path) = (das.display(), path.display());
            let mib = peak(&format!("env time -f %M '{das}' {command} -q -j8 '{path}'"))?;
            print!(" {mib:.0}{} |", if mib <= MOST_MIB { "" } else { ", MISSED" });
            holds &= mib <= MOST_MIB;
        }
        println!();
    }
    Ok(holds)
}
