//! The members of a zip archive are files of their own.

use std::io::{Cursor, Write};

use zip::{CompressionMethod::Stored, ZipWriter, write::SimpleFileOptions};

use crate::{
    folder::Folder,
    support::{json_lines, records},
};

/// A folder with the files in `loose`, and again in `all.zip`.
fn packed(members: &[(&str, &str)]) -> Folder {
    let (folder, mut zip) = (Folder::with(&[]), ZipWriter::new(Cursor::new(Vec::new())));
    for (name, text) in members {
        folder.write(&format!("loose/{name}"), text);
        zip.start_file(*name, SimpleFileOptions::default().compression_method(Stored)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    folder.write("all.zip", zip.finish().unwrap().into_inner());
    folder
}

#[test]
fn a_member_ends_its_last_record() {
    for [a, b] in [["1. e4 {x", "1. d4 {y} e5 *"], ["[White \"a\"]\n", "[Black \"b\"]\n1. d4 *"]] {
        let folder = packed(&[("a.pgn", a), ("b.pgn", b)]);
        assert_eq!(json_lines(&folder.das("convert --to jsonl all.zip").stdout).len(), 2);
        for command in ["fmt", "select"] {
            let joined = folder.das(&format!("{command} all.zip")).stdout;
            assert_eq!(records(&[], &joined).len(), 2, "{joined}");
        }
    }
}

#[test]
fn members_are_read_as_the_same_files_in_a_folder_are() {
    let folder = packed(&[
        ("a.pgn", "1. e4 *\r\n\r\n1. Ke2 *"),
        ("b.epd", "4k3/8/8/8/8/8/8/4K3 w - - bm Qd1;\n"),
        ("c.json", r#"{"version":1,"variant":"chess","moves":[{"san":"Ke2"}]}"#),
        ("d.pgn", "\0\0\0\x01\x02"),
        ("e.pgn", ""),
        ("f.pgn", "hello"),
        ("g.txt", "notes"),
        ("h/i.pgn", "1. Sf3 Sf6 *\n\n1. Ke2 *"),
    ]);
    for command in ["check --format json -j1", "check --format json -j4", "fmt", "fmt --diff"] {
        let [zip, loose] =
            ["all.zip", "loose"].map(|path| folder.das(&format!("{command} {path}")));
        assert_eq!(zip.stdout, loose.stdout.replace("loose/", "all.zip/"), "{command}");
        assert_eq!(zip.stderr.lines().last(), loose.stderr.lines().last(), "{command}");
        assert_eq!(zip.status, 1);
    }
    let short = folder.das("check --format short all.zip").stdout;
    for place in ["a.pgn:3:4", "b.epd:1:", "c.json:1:", "d.pgn:1:1", "f.pgn:1:1", "h/i.pgn:3:4"] {
        assert!(short.contains(&format!("all.zip/{place}")), "{short}");
    }
}

#[test]
fn an_annotation_goes_on_the_archive() {
    let folder = packed(&[("a.pgn", "1. e4 *"), ("b.pgn", "\n1. Ke2 *")]);
    let report = folder.das("check --format github all.zip").stdout;
    let start = "::error file=all.zip,title=illegal-move::all.zip/b.pgn:2:4: ";
    assert!(report.starts_with(start), "{report}");
}

#[test]
fn an_archive_is_refused_once_and_never_rewritten() {
    let folder = packed(&[("a.pgn", "1. e4+ *"), ("b.pgn", "1. d4+ *")]);
    let before = folder.bytes("all.zip");
    for line in ["fmt --write all.zip", "check --fix all.zip"] {
        let run = folder.das(line);
        assert_eq!((run.status, run.stderr.matches("can't be written").count()), (2, 1));
        assert_eq!(folder.bytes("all.zip"), before);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_zstd_window_that_does_not_fit_in_memory_is_no_fault_of_the_file() {
    let folder = Folder::with(&[]);
    // A frame with a window of 2 GiB and one raw block.
    folder.write("long.pgn.zst", b"\x28\xb5\x2f\xfd\0\xa8\x39\0\x001. e4 *");
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -v 1500000 && exec \"$0\" check -j1 long.pgn.zst",
        env!("CARGO_BIN_EXE_das"),
    ]);
    let run = crate::support::run(shell.current_dir(folder.path("")), b"");
    assert!(run.status == 2 && run.stderr.contains("not enough memory"), "{}", run.stderr);
    assert_eq!(folder.das("check long.pgn.zst").status, 0);
}
