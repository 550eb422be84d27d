//! `das fmt`: its layout, and its ways of writing files.

use std::{
    fs,
    io::Write,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Instant,
};

use crate::{
    folder::Folder,
    support::{command, das, das_with, json_lines, records, root},
};

const UNTIDY: &str = "[White \"A\"]\n1.e4 e5 2.Ngf3 *\n";

fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn everything_is_kept_in_its_place() {
    let text = "Winter season\n\n% exported\n[ECO \"C20\"]\n; who played\n[White \"A \\\"B\\\"\"]\n[Result \"½–½\"]\n\
        [FEN \"r3k3/8/8/8/8/8/4P3/4K3 b q - 0 9\"]\n[ECO \"again\"]\n{Before.} 9...0-0-0!? ; why not }\n\
        (9...Ra1 {a note long enough to need a second line, and then some 50 % more [sic] of it\n\nIn two parts.} \
        (9...Ra2 $2 =) 10.Kf2 1-0) 10.e2-e4\n%hidden\nRe8 ½-½ {agreed}\nThe end\n";
    insta::assert_snapshot!(das_with(&["fmt"], text).stdout);
}

#[test]
fn no_line_is_too_long_or_starts_like_a_hidden_line_or_a_tag() {
    let comment = "é % [Event \"x\"] [%clk 0:01:00] word ".repeat(30);
    let text = format!("1. e4 {{{comment}}} {}{} e5 *", "(1. d4 ".repeat(60), ")".repeat(60));
    for width in 30..=80 {
        let once = das_with(&["fmt", "--width", &width.to_string()], &text).stdout;
        let (_, moves) = once.split_once("\n\n").unwrap();
        assert!(
            moves
                .lines()
                .all(|line| line.chars().count() <= width && !line.starts_with(['%', '['])),
            "{once}"
        );
        assert!(moves.replace('\n', " ").contains(comment.trim()), "{once}");
    }
}

#[test]
fn copied_records_do_not_merge_across_files() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        "1. Ke2",
        "1. Kd2 *",
        "[White \"x\"]\n1. e4 {open",
        "Title\n[White \"y\"]\n1. Ke2 *",
        "[Variant \"Atomic\"]",
        "[White \"z\"]\n1. Ke2 *",
    ];
    for (index, text) in files.iter().enumerate() {
        fs::write(folder.path().join(format!("{index}.pgn")), text).unwrap();
    }
    let joined = das(&["fmt", name(folder.path())]).stdout;
    assert_eq!(records(&[], &joined).len(), files.len(), "{joined}");
}

#[test]
#[cfg(unix)]
fn write_keeps_line_endings_mark_permissions_and_links() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("games.pgn"), folder.path().join("link.pgn"));
    fs::write(&file, format!("\u{feff}{UNTIDY}\n1. Ke2 *\n").replace('\n', "\r\n")).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    let expected =
        format!("\u{feff}{}1. Ke2 *\n\n", das_with(&["fmt"], UNTIDY).stdout).replace('\n', "\r\n");

    das(&["fmt", "--write", name(&link)]);
    assert_eq!(fs::read_to_string(&file).unwrap(), expected);
    let written = fs::metadata(&file).unwrap();
    assert!(link.is_symlink() && written.mode() & 0o777 == 0o640);
    das(&["fmt", "--write", name(&link)]);
    assert_eq!(
        fs::metadata(&file).unwrap().ino(),
        written.ino(),
        "an unchanged file is not replaced"
    );
}

#[test]
fn write_keeps_compression() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn.zst");
    das_with(&["convert", "--notation", "lan", "-o", name(&file)], UNTIDY);
    assert_eq!(das(&["fmt", "--check", name(&file)]).status, 1);
    assert_eq!(das(&["fmt", "--write", name(&file)]).status, 0);
    assert!(fs::read(&file).unwrap().starts_with(&[0x28, 0xb5, 0x2f, 0xfd]));
    assert_eq!(das(&["fmt", "--check", name(&file)]).status, 0);
}

#[test]
fn a_guessed_encoding_is_rewritten_only_once_confirmed() {
    let folder = tempfile::tempdir().unwrap();
    let (file, original) = (
        folder.path().join("a.pgn"),
        fs::read(root().join("tests/data/quirks/russian-koi8.pgn")).unwrap(),
    );
    fs::write(&file, &original).unwrap();
    for arguments in [&["--write"][..], &["-o", name(&file)]] {
        let run = das(&[&["fmt", name(&file)], arguments].concat());
        assert!(
            run.status == 1 && run.stderr.contains("confirm it with `--encoding`"),
            "{}",
            run.stderr
        );
        assert_eq!(fs::read(&file).unwrap(), original);
    }
    assert_eq!(das(&["fmt", "--write", "--encoding", "koi8-r", name(&file)]).status, 0);
    assert!(fs::read_to_string(&file).unwrap().contains("Первенство двора"));
}

#[test]
fn output_may_name_an_input_and_is_not_written_after_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.pgn");
    fs::write(&file, UNTIDY).unwrap();
    assert_eq!(das(&["fmt", "no-such.pgn", "-o", name(&file)]).status, 2);
    assert_eq!(fs::read_to_string(&file).unwrap(), UNTIDY);
    assert_eq!(das(&["fmt", name(&file), "-o", name(&file)]).status, 0);
    assert_eq!(fs::read_to_string(&file).unwrap(), das_with(&["fmt"], UNTIDY).stdout);
}

/// What `patch` makes of a file with its diff.
fn patched(file: &str, bytes: &[u8]) -> Vec<u8> {
    let folder = Folder::with(&[]);
    folder.write(file, bytes);
    let diff =
        command().current_dir(folder.path("")).args(["fmt", "--diff", file]).output().unwrap();
    assert_eq!(diff.status.code(), Some(1));
    let mut patch = Command::new("patch")
        .args(["-p0", "--fuzz=0", "--batch"])
        .current_dir(folder.path(""))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    patch.stdin.take().unwrap().write_all(&diff.stdout).unwrap();
    assert!(patch.wait().unwrap().success(), "{file:?}");
    folder.bytes(file)
}

#[test]
#[ignore = "needs patch"]
fn the_diff_applies() {
    let tidy = das_with(&["fmt"], UNTIDY).stdout;
    let text = format!("{UNTIDY}{tidy}{tidy}1. d4 * 1. c4 *\n\n{tidy}1.e4 *");
    for file in ["a.pgn", "my games.pgn", "\"é\"\tand\\.pgn"] {
        assert_eq!(patched(file, text.as_bytes()), das_with(&["fmt"], &text).bytes);
    }
    let legacy = fs::read(root().join("tests/data/quirks/russian-koi8.pgn")).unwrap();
    assert_eq!(patched("a.pgn", &legacy), das_with(&["fmt"], &legacy).bytes);
    let damaged =
        ["1. d4 {Андрей и Мария ".as_bytes(), b"\xff", " дома} *\n\n".as_bytes()].concat();
    let both = [&damaged, UNTIDY.as_bytes()].concat();
    assert_eq!(patched("a.pgn", &both), [&damaged, tidy.as_bytes()].concat());
}

#[test]
fn the_diff_has_the_names_and_bytes_that_patch_needs() {
    let folder = Folder::with(&[]);
    folder.write("in/my games.pgn", b"[White \"Andr\xe9\"]\n1.e4 *\n");
    let diff = folder.das("fmt --diff in").bytes;
    assert!(diff.starts_with(b"--- in/my games.pgn\t\n+++ in/my games.pgn\t\n"));
    assert!(diff.split(|&byte| byte == b'\n').any(|line| line == b"-[White \"Andr\xe9\"]"));
}

#[test]
fn a_cut_off_file_is_left_as_it_was_and_is_no_io_failure() {
    let folder = Folder::with(&[("a.pgn", &"1. e4 e5 2. Nf3+ *\n\n".repeat(3))]);
    folder.das("select a.pgn -o a.pgn.gz");
    let whole = folder.bytes("a.pgn.gz");
    let cut = &whole[..whole.len() - 4];
    folder.write("a.pgn.gz", cut);
    for line in ["check --fix a.pgn.gz", "fmt --write a.pgn.gz"] {
        let run = folder.das(line);
        assert!(run.status == 1 && run.stderr.contains("is left as it was"), "{}", run.stderr);
        assert_eq!(folder.bytes("a.pgn.gz"), cut);
    }
}

#[test]
fn a_file_without_a_record_is_left_alone() {
    for text in ["hello", "\n\nhello\n", " \n", "\u{feff}", "% a note\n"] {
        let folder = Folder::with(&[("a.pgn", text)]);
        for option in ["--check", "--diff", "--write"] {
            let run = folder.das(&format!("fmt {option} a.pgn"));
            assert!(run.stdout.is_empty() && !run.stderr.contains("reformatted"), "{}", run.stderr);
            assert_eq!(folder.text("a.pgn"), text);
        }
    }
}

#[test]
fn a_copied_record_ends_with_its_own_line_ending() {
    let tidy = das_with(&["fmt"], UNTIDY).stdout;
    for ending in ["\n", "\r\n", "\r"] {
        let copied = "[White \"x\"]\n\n1. Ke2 *\n\n".replace('\n', ending);
        let once = das_with(&["fmt"], copied.clone() + &UNTIDY.replace('\n', ending)).stdout;
        assert_eq!(once, copied + &tidy);
        assert_eq!(das_with(&["fmt"], &once).stdout, once);
    }
}

/// A record of exactly this length, on short lines.
fn long_record(len: usize) -> String {
    let (head, tail) = ("[Event \"long\"]\n\n1. e4 {", "} *");
    let words = "some words\n".repeat(len / 11);
    format!("{head}{}{tail}", &words[..len - head.len() - tail.len()])
}

#[test]
#[ignore = "slow without optimisation"]
fn records_around_the_limit_lose_nothing() {
    let tidy = das_with(&["fmt"], UNTIDY).stdout;
    for len in [(16 << 20) - 10, (16 << 20) - 1, (16 << 20) + 1, (16 << 20) + 5_000] {
        let long = long_record(len);
        let folder = Folder::with(&[("a.pgn", &format!("{UNTIDY}\n{long}\n\n{UNTIDY}"))]);
        let expected = format!("{tidy}{long}\n\n{tidy}");
        let run = folder.das("fmt a.pgn");
        assert!(run.stdout == expected && run.stderr.contains("16 MiB"), "{len}: {}", run.stderr);
        folder.das("fmt --write a.pgn");
        assert!(folder.text("a.pgn") == expected, "{len}");
        assert!(!folder.das("fmt --write a.pgn").stderr.contains("reformatted"), "{len}");
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn an_oversize_record_does_not_take_in_the_next_file() {
    let long = long_record((16 << 20) + 1);
    let marked = format!("\u{feff}{long}");
    for (prose, next) in [("", UNTIDY), ("", "1.Ke2 *"), ("hello", "1.Ke2 *"), ("", &marked)] {
        let folder = Folder::with(&[("a.pgn", &long), ("b.pgn", prose), ("c.pgn", next)]);
        let once = folder.das("fmt a.pgn b.pgn c.pgn").stdout;
        assert!(once.starts_with(&format!("{long}\n\n{prose}")));
        assert!(once.ends_with(&folder.das("fmt c.pgn").stdout));
        folder.write("all.pgn", &once);
        assert_eq!(json_lines(&folder.das("convert --to jsonl all.pgn").stdout).len(), 2);
        assert!(folder.das("fmt all.pgn").stdout == once);
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn a_killed_write_leaves_the_whole_old_file_or_the_whole_new_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.pgn");
    let old = das(&["convert", "--notation", "lan", "tests/data/das/games.pgn"]).bytes.repeat(4);
    let start = || {
        fs::write(&file, &old).unwrap();
        command().args(["fmt", "-q", "--write", name(&file)]).spawn().unwrap()
    };
    let (mut whole_run, began) = (start(), Instant::now());
    whole_run.wait().unwrap();
    let (duration, new) = (began.elapsed(), fs::read(&file).unwrap());
    assert!(new != old);

    // A temporary file that is left behind shows that the kill came while writing.
    let interrupted = || fs::read_dir(folder.path()).unwrap().count() - 1;
    for moment in (0..60).cycle().take(3_000) {
        let mut child = start();
        thread::sleep(duration * moment / 50);
        child.kill().unwrap();
        child.wait().unwrap();
        let left = fs::read(&file).unwrap();
        assert!(left == old || left == new, "killed at {moment}/50");
        if moment == 59 && interrupted() >= 10 {
            return;
        }
    }
    panic!("too few kills came while writing");
}
