//! Bad input, and faults of the system.

use std::{fs, io::Read, process::Stdio};

use crate::support::{codes, command, das, das_with, diagnostics, records, root};

const NEXT: &str = "\n\n[Event \"next\"]\n\n1. d4 *\n";

/// The record gets one error, passes through, and doesn't cost the next.
fn assert_over_limit(record: &str) {
    let text = format!("[Event \"first\"]\n\n1. e4 *\n\n{record}{NEXT}");
    assert_eq!(codes(&[], &text), "limit-exceeded");
    let statuses: Vec<String> =
        records(&[], &text).iter().map(|record| record["status"].to_string()).collect();
    assert_eq!(statuses, ["\"valid\"", "\"invalid\"", "\"valid\""]);
    assert!(das_with(&["fmt"], &text).stdout.contains(&format!("{record}\n\n[Event \"next\"]")));
}

#[test]
fn variations_and_tags_have_limits() {
    let nested = |depth| {
        format!("[Event \"deep\"]\n\n1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth))
    };
    assert_eq!(codes(&[], nested(250)), "");
    assert_over_limit(&nested(251));
    let tagged =
        |count| (0..count).map(|index| format!("[Tag{index} \"\"]\n")).collect::<String>() + "\n*";
    assert_eq!(codes(&[], tagged(1_000)), "");
    assert_over_limit(&tagged(1_001));
}

#[test]
#[ignore = "slow without optimisation"]
fn a_record_has_at_most_16_mib() {
    let long =
        |bytes: usize| format!("[Event \"long\"]\n\n1. e4 {{{}}} *", "word\n".repeat(bytes / 5));
    assert_eq!(codes(&[], long((16 << 20) - 100) + NEXT), "");
    for bytes in [16 << 20, (16 << 20) + 5_000, 40 << 20] {
        assert_over_limit(&long(bytes));
    }
    assert!(records(&[], long(17 << 20))[0].get("source").is_none());
}

#[test]
fn a_record_gets_at_most_100_diagnostics_and_errors_come_first() {
    let found = diagnostics(&[], format!("1. e4 {} e5 2. Ke3 *", "(1. d4+) ".repeat(300)));
    assert_eq!(found.len(), 100);
    assert_eq!([&found[98]["code"], &found[99]["code"]], ["illegal-move", "too-many-diagnostics"]);
}

/// With quadratic time, none of these would ever end.
#[test]
#[ignore = "slow without optimisation"]
fn files_of_one_repeated_thing_end() {
    let units = [
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "\"",
        ";",
        "%",
        "1",
        ".",
        "-",
        "\n",
        " ",
        "{{}",
        "{}",
        "()",
        "[a \"",
        "[A b]",
        "[A \"]",
        "[A \"b\"]",
        "[A \"b\"]\n\n",
        "e4 ",
        "Ke9 ",
        "x ",
        "+ ",
        "* ",
        "{{} * ",
        "1. e4 {{}\n\n",
        "\n\nword",
        "(1. Ke2)",
        "e2-",
        "{\n\n",
        "1.e4,",
        "\u{feff}%",
        "Nf3 Nf6 Ng1 Ng8 ",
        "1. ",
        "{a} ",
        "% a\n[A \"b\"]\n",
    ];
    for unit in units {
        for head in ["", "1. e4 ", "1. e4 * ", "[Event \"a\"]\n"] {
            let text = head.to_owned() + &unit.repeat(1_000_000 / unit.len());
            assert!(das_with(&["fmt", "-q"], &text).status < 2, "{head}{unit}");
        }
    }
}

#[test]
fn files_that_hold_no_records_get_one_line() {
    let missing = das(&["check", "-q", "no-such.pgn", "samples/games"]);
    assert_eq!((missing.status, missing.stderr.lines().count()), (2, 1), "{}", missing.stderr);
    for bytes in
        [&b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0>\0"[..], b"{\\rtf1\\ansi 1. e4 e5}"]
    {
        let run = das_with(&["check", "-q", "--format", "short"], bytes);
        assert_eq!((run.status, run.stdout.lines().count()), (1, 1), "{}", run.stdout);
    }
}

#[test]
fn a_cut_off_archive_is_an_error_after_its_records() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn.gz");
    das(&["fmt", "tests/data/das/games.pgn", "-o", file.to_str().unwrap()]);
    let packed = fs::read(&file).unwrap();
    let cut = &packed[..packed.len() / 10];
    assert!(records(&[], cut).len() > 50);
    let last = diagnostics(&[], cut).pop().unwrap();
    assert!(last["code"] == "unreadable-file" && last["game"].is_null(), "{last}");

    fs::write(&file, cut).unwrap();
    assert_eq!(das(&["fmt", "--write", file.to_str().unwrap()]).status, 1);
    assert_eq!(fs::read(&file).unwrap(), cut);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command()
        .args(["fmt", "-q", "tests/data/das/games.pgn"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_one_line_and_status_2() {
    let run = das(&["fmt", "-q", "samples/games", "-o", "/dev/full"]);
    assert_eq!((run.status, run.stderr.lines().count()), (2, 1), "{}", run.stderr);
    assert!(run.stderr.contains("No space left"), "{}", run.stderr);
}

#[test]
fn output_is_the_same_on_one_thread_and_on_eight() {
    let faulty = fs::read(root().join("tests/data/das/illegal.pgn")).unwrap().repeat(5);
    for arguments in [&["fmt"][..], &["convert", "--to", "json"], &["check", "--format", "short"]] {
        let [one, eight] = ["-j1", "-j8"].map(|jobs| {
            das_with(&[arguments, &[jobs, "tests/data/quirks", "-"]].concat(), &faulty)
        });
        assert!(
            one.bytes == eight.bytes && one.stderr == eight.stderr && one.bytes.len() > 10_000,
            "{arguments:?}"
        );
    }
}
