//! What a run writes never costs the user a text, nor hides how the run went.

#![cfg(unix)]

use std::{
    fs,
    io::{Read, Write},
    os::unix::process::ExitStatusExt,
    process::{Child, ChildStdin, Command, Stdio},
    thread,
    time::Duration,
};

use crate::{
    folder::Folder,
    support::{self, Run, das_with},
};

const GAME: &str = "[Event \"Open\"]\n1.e4 e5 *\n";

/// A shell in the folder, in which `das` is the binary.
fn shell(folder: &Folder, line: &str) -> Command {
    let mut command = Command::new("sh");
    command.current_dir(folder.path("")).env("DAS", env!("CARGO_BIN_EXE_das"));
    command.args(["-c", &line.replace("das ", "exec \"$DAS\" ")]);
    command
}

fn sh(folder: &Folder, line: &str) -> Run {
    support::run(&mut shell(folder, line), b"")
}

fn temporaries(folder: &Folder) -> usize {
    let names = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().ends_with(".tmp")).count()
}

#[test]
fn only_records_replace_an_input_by_whatever_name() {
    let folder = Folder::with(&[("d/g.pgn", GAME)]);
    fs::hard_link(folder.path("d/g.pgn"), folder.path("hard")).unwrap();
    std::os::unix::fs::symlink("d/g.pgn", folder.path("soft")).unwrap();
    for command in ["check", "fmt --check", "fmt --diff", "show", "solve"] {
        for files in ["d/g.pgn -o hard", "d/g.pgn -o soft", "-o d/g.pgn < soft", "d -o d/g.pgn"] {
            let run = sh(&folder, &format!("das {command} {files}"));
            assert!(
                run.status == 2 && run.stderr.contains("would replace it"),
                "{command} {files}"
            );
            assert_eq!(folder.text("d/g.pgn"), GAME);
        }
    }
    assert_eq!(sh(&folder, "das fmt -o d/g.pgn < d/g.pgn").status, 0);
    assert_eq!(folder.bytes("d/g.pgn"), das_with(&["fmt"], GAME).bytes);
}

#[test]
fn an_input_is_not_appended_to() {
    let folder = Folder::with(&[("g.pgn", GAME)]);
    for line in [
        "das fmt g.pgn >> g.pgn",
        "das select < g.pgn >> g.pgn",
        "das convert g.pgn -o /dev/stdout >> g.pgn",
        "das fmt g.pgn -o /dev/fd/3 3>> g.pgn",
        "das select --unique --duplicates g.pgn < g.pgn",
    ] {
        assert_eq!((sh(&folder, line).status, folder.text("g.pgn")), (2, GAME.into()), "{line}");
    }
    assert_eq!(sh(&folder, "das fmt < /dev/null > /dev/null").status, 0);
}

#[test]
fn a_folder_is_read_without_the_output_in_it() {
    for output in ["-o d/z.pgn", "> d/z.pgn"] {
        let folder = Folder::with(&[("d/g.pgn", GAME)]);
        let runs = [(); 2].map(|()| sh(&folder, &format!("das fmt d {output}")));
        assert!(runs[1].status == 0 && runs[1].stderr.contains("d/z.pgn is written by this run"));
        assert_eq!(folder.bytes("d/z.pgn"), das_with(&["fmt"], GAME).bytes);
        folder.das("fmt d/z.pgn d -o d/z.pgn");
        assert_eq!(folder.text("d/z.pgn").matches("Event").count(), 2);
    }
}

#[test]
fn a_report_in_a_folder_replaces_an_earlier_report_but_no_records() {
    let folder = Folder::with(&[("g.pgn", "1. e4+ *\n")]);
    for _ in 0..2 {
        assert_eq!(folder.das("check --format json . -o report.json").status, 0);
        assert_eq!(folder.text("report.json").lines().count(), 1);
    }
    folder.das("convert g.pgn -o games.jsonl");
    assert_eq!(folder.das("check --format json . -o games.jsonl").status, 2);
    folder.das("check g.pgn --baseline known --update-baseline");
    assert_eq!(folder.das("check g.pgn --baseline known -o known").status, 2);
    assert!(folder.text("known").contains("das-baseline"));
}

#[test]
fn an_input_without_records_empties_nothing() {
    let folder = Folder::with(&[("empty.pgn", ""), ("prose.pgn", "Dear Anna\n"), ("out", GAME)]);
    for command in ["fmt", "convert --to jsonl", "convert --to epd", "select", "show", "solve"] {
        for input in ["empty.pgn", "prose.pgn"] {
            let run = folder.das(&format!("{command} {input} -o out"));
            assert!(run.stderr.contains("out is left as it was"), "{command}: {}", run.stderr);
            assert_eq!((run.status, folder.text("out")), (1, GAME.into()));
        }
    }
    folder.das("select --unique empty.pgn --duplicates out");
    assert_eq!(folder.text("out"), GAME);
    assert_eq!(folder.das("fmt empty.pgn -o new").status, 0);
    assert_eq!(folder.das("check empty.pgn -o out").status, 0);
    assert_eq!(folder.text("out") + &folder.text("new"), "");
}

#[test]
fn an_input_is_not_replaced_by_an_output_that_lost_its_records() {
    let folder = Folder::with(&[("g.pgn", GAME)]);
    for command in ["select --player Nobody", "convert --to popeye"] {
        let run = folder.das(&format!("{command} g.pgn -o g.pgn"));
        assert_eq!((run.status, folder.text("g.pgn")), (1, GAME.into()), "{command}");
    }
}

#[test]
fn an_unknown_ending_is_told() {
    let folder = Folder::with(&[("g.pgn", GAME)]);
    assert!(folder.das("convert -q g.pgn -o x.unknown").stderr.contains("x.unknown gets PGN"));
    for output in ["x.unknown --to pgn", "x.PGN.gz", "x"] {
        assert_eq!(folder.das(&format!("convert -q g.pgn -o {output}")).stderr, "");
    }
}

#[test]
fn a_packed_picture_has_the_format_of_its_inner_ending() {
    let folder = Folder::with(&[("g.pgn", &[GAME, GAME].join("\n"))]);
    assert_eq!(folder.das("show -q g.pgn -o x.svg.gz").stderr, "");
    for name in ["x-1.svg.gz", "x-2.svg.gz"] {
        assert!(sh(&folder, &format!("gzip -dc {name}")).stdout.contains("<svg"), "{name}");
    }
}

#[test]
fn an_edit_that_is_saved_meanwhile_is_kept() {
    // Opening the pipe returns once `das` has read the file before it, and holds the run there.
    for line in ["das fmt -j1 --write g.pgn pipe", "das fmt -j1 g.pgn pipe -o g.pgn"] {
        let folder = Folder::with(&[("g.pgn", GAME)]);
        sh(&folder, "mkfifo pipe");
        let child = shell(&folder, line).stderr(Stdio::piped()).spawn().unwrap();
        let pipe = fs::File::options().write(true).open(folder.path("pipe")).unwrap();
        folder.write("g.pgn", "1.d4 *\n");
        drop(pipe);
        let output = child.wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("g.pgn: it changed"), "{line}");
        assert_eq!((output.status.code(), folder.text("g.pgn")), (Some(2), "1.d4 *\n".into()));
        assert_eq!(temporaries(&folder), 0);
    }
}

#[test]
fn a_run_does_not_take_its_own_writes_for_edits() {
    for command in ["fmt --write", "check --fix"] {
        let folder = Folder::with(&[("a.pgn", "1. e4+ *\n")]);
        fs::hard_link(folder.path("a.pgn"), folder.path("b.pgn")).unwrap();
        std::os::unix::fs::symlink("a.pgn", folder.path("c.pgn")).unwrap();
        assert_eq!(folder.das(&format!("{command} . a.pgn")).status, 0);
        assert!(folder.text("b.pgn").contains("1. e4 *"));
    }
}

/// A run that has made its temporary file, waits for more input, and has been sent a signal.
fn signalled(folder: &Folder, line: &str, signal: i32) -> (Child, ChildStdin) {
    let mut child = shell(folder, line).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"1. d4 *\n").unwrap();
    while temporaries(folder) == 0 {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(5));
    }
    assert_eq!(sh(folder, &format!("kill -{signal} {}", child.id())).status, 0);
    (child, input)
}

#[test]
fn a_signal_leaves_the_old_file_and_no_temporary_one() {
    const SIGTERM: i32 = 15;
    let folder = Folder::with(&[("g.pgn", GAME)]);
    for is_input_ended_too in [false, true] {
        let (mut child, input) = signalled(&folder, "das fmt -q -o g.pgn", SIGTERM);
        let _open = Some(input).filter(|_| !is_input_ended_too);
        assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
        assert_eq!((temporaries(&folder), folder.text("g.pgn")), (0, GAME.into()));
    }
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let folder = Folder::with(&[]);
    let (mut child, input) = signalled(&folder, "trap '' HUP; das fmt -q -o g.pgn", 1);
    drop(input);
    assert!(child.wait().unwrap().success() && folder.text("g.pgn").contains("1. d4 *"));
}

/// The status of a run whose reader leaves after the first byte.
fn status_for_head(folder: &Folder, line: &str) -> Option<i32> {
    let mut command = shell(folder, line);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    child.wait().unwrap().code()
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    // Every command makes more of this than a pipe holds.
    let sloppy = format!("[Event \"{}\"]\n1. e4+ *\n\n", "x".repeat(500)).repeat(500);
    let folder = Folder::with(&[("sloppy.pgn", &sloppy), ("wrong.pgn", "1. e4 Ke3 *\n")]);
    assert_eq!(status_for_head(&folder, "das fmt --diff sloppy.pgn"), Some(1));
    for command in ["check --all", "check --format junit"] {
        for (last, status) in [("", 0), ("wrong.pgn", 1), ("missing.pgn", 2)] {
            let line = format!("das {command} sloppy.pgn {last}");
            assert_eq!(status_for_head(&folder, &line), Some(status), "{line}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_a_run_that_writes_records_quietly() {
    let long = format!("[Event \"x\"]\n\n{{{}}} *\n\n", "x".repeat(1 << 20));
    let folder = Folder::with(&[("a.pgn", &long)]);
    let line = format!("das select {} missing.pgn", "a.pgn ".repeat(40));
    assert_eq!(status_for_head(&folder, &line), Some(0));
}

#[test]
fn a_closed_pipe_costs_no_other_output() {
    let games: String = (0..500).map(|n| format!("[White \"{n:500}\"]\n1. e4 Ke3 *\n\n")).collect();
    let folder = Folder::with(&[("a.pgn", &games)]);
    status_for_head(&folder, "das select --unique --duplicates twice.pgn a.pgn a.pgn");
    assert_eq!(folder.text("twice.pgn").matches("Ke3").count(), 500);
}
