//! Tables, edits and searches, each beside its like in pgn-extract.

use std::{env, fs, path::Path};

use crate::{Fallible, Work, compare, data::Archive, peak};

/// Where Debian's pgn-extract has its book.
const BOOK: &str = "/usr/share/pgn-extract/eco.pgn";

pub fn speeds(das: &Path, archive: &Archive, folder: &Path, rounds: usize) -> Fallible<bool> {
    // pgn-extract takes its searches from files, whose names must have no spaces here.
    let previous = env::current_dir()?;
    let archive = &Archive { path: archive.path.canonicalize()?, plies: archive.plies };
    env::set_current_dir(folder)?;
    fs::write("endings", "0 rp r\n")?;
    fs::write("pattern", "FENPattern \"*/*/???p????/???N????/*/*/*/*\"\n")?;
    let (own_book, their_book) = (format!("edit --openings={BOOK}"), format!("-e{BOOK}"));
    let likes = [
        ("edit --keep-tags roster", "-7"),
        ("edit --repair", "--fixresulttags"),
        ("edit --cut 20", "--plylimit 20"),
        ("edit --openings", &their_book),
        (&own_book, &their_book),
        ("select --material KRPvKR", "-zendings"),
        ("select --pattern 8/8/3p4/3N4/8/8/8/8", "-tpattern"),
        ("select --player Carlsen", "-TpCarlsen"),
    ];
    println!(
        "\n| Work | das, million plies/s | The other | Ratio | Target |\n| --- | ---: | ---: | ---: | ---: |"
    );
    let mut holds = true;
    let mut row = |ours: &str, program: &Path, option: &str, theirs: &str, target| {
        let name = format!(
            "`{ours} -j1`, against `{} {theirs}`",
            program.file_name().unwrap_or_default().display()
        );
        let ours = Work { program: das, arguments: &format!("{ours} -j1"), archive };
        let theirs = Work { program, arguments: &format!("{theirs} {option}"), archive };
        compare(&name, &ours, &theirs, rounds, target).map(|reaches| holds &= reaches)
    };
    for table in ["convert --to csv", "convert --to csv --per move"] {
        row(table, das, "-j1", "convert --to jsonl", 1.0)?;
    }
    for (ours, theirs) in likes {
        row(ours, Path::new("pgn-extract"), "--quiet", theirs, 5.0)?;
    }
    env::set_current_dir(previous)?;
    Ok(holds)
}

pub fn memory(das: &Path, packed: &Path) -> Fallible<bool> {
    println!("\n| Peak memory, MiB | Masters | Ten times |\n| --- | ---: | ---: |");
    let mut holds = true;
    for work in [
        "convert --to csv --per move",
        "edit --repair --openings",
        "select --material KRPvKR",
        "select --sort Date",
        "select --unique --keep richest",
    ] {
        let peak_of = |times| {
            let files = format!("'{}' ", packed.display()).repeat(times);
            peak(&format!("cat {files} | env time -f %M '{}' {work} -q", das.display()))
        };
        let (once, ten_times) = (peak_of(1)?, peak_of(10)?);
        println!("| `das {work}` | {once:.1} | {ten_times:.1} |");
        holds &= ten_times < 64.0;
    }
    Ok(holds)
}
