//! The formats of `check`, its summary and its exit status.

use quick_xml::{Reader, events::Event};
use serde_json::Value;

use crate::{
    folder::Folder,
    support::{command, das, das_with, run},
};

const FORMATS: [&str; 5] = ["human", "short", "json", "github", "junit"];
const MIXED: &str = "\
[White \"White\"]\n[Black \"Black\"]\n[Round \"3\"]\n\n1. e4 d5 2. Bb5 c6 *\n\n\
1. d4 *\n\n[Variant \"Atomic\"]\n\n1. e4 *\n\n1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Nc3 *\n";

/// The names of the elements, after reading all of the document.
fn elements(xml: &str) -> Vec<String> {
    let is_legal = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}') || c == '\n';
    assert!(xml.chars().all(is_legal), "{xml:?}");
    assert!(xml.ends_with("</testsuites>\n"), "{xml}");
    let (mut reader, mut names) = (Reader::from_str(xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                tag.attributes().for_each(|attribute| drop(attribute.unwrap()));
                names.push(tag.name().into_inner().to_owned());
            }
            Event::Eof => return names,
            _ => {}
        }
    }
}

#[test]
fn each_format_tells_the_same_diagnostics() {
    for format in FORMATS {
        let run = das_with(&["check", "--format", format], MIXED);
        assert_eq!(run.status, 1);
        assert_eq!(run.stderr, "4 records, 9 moves, 1 error, 2 warnings, 1 not checked\n");
        insta::assert_snapshot!(format, run.stdout);
    }
}

#[test]
fn the_faulty_samples_read_well() {
    let run = das(&[
        "check",
        "--all",
        "samples/faulty/chess.pgn",
        "samples/faulty/das.pgn",
        "samples/faulty/sloppy.pgn",
    ]);
    insta::assert_snapshot!(run.stdout + &run.stderr);
}

#[test]
fn the_human_format_counts_what_it_does_not_show() {
    let input = "1. e4+ *\n\n".repeat(8);
    let run = das_with(&["check"], &input);
    assert_eq!(run.stdout.matches("warning[check-mark]").count(), 5);
    assert!(run.stdout.ends_with("`--all`:\n  3 more check-mark warnings\n"), "{}", run.stdout);
    assert!(run.stderr.contains("8 warnings"));
    for arguments in [["check", "--all"], ["check", "--format=short"]] {
        assert_eq!(das_with(&arguments, &input).stdout.matches("[check-mark]").count(), 8);
    }
}

#[test]
fn other_commands_tell_every_error_and_a_few_warnings_on_standard_error() {
    let run = das_with(&["fmt"], "1. e4+ *\n\n1. e4 e5 2. Ke3 *\n\n".repeat(7));
    assert!(!run.stdout.contains("illegal-move"));
    let count = |text| run.stderr.matches(text).count();
    assert_eq!([count("[illegal-move]"), count("[check-mark]"), count("2 more")], [7, 5, 1]);
}

#[test]
fn strict_fails_on_warnings_but_not_on_notes() {
    let status = |arguments: &[&str], input| das_with(arguments, input).status;
    assert_eq!(status(&["check"], "1. e4+ *"), 0);
    assert_eq!(status(&["check", "--strict"], "1. e4+ *"), 1);
    assert_eq!(status(&["check", "--strict"], "1. Sf3 *"), 0);
}

#[test]
fn a_quiet_run_shows_only_what_fails_it() {
    let run = das_with(&["check", "-q"], "1. e4+ *");
    assert_eq!(run.stdout + &run.stderr, "");
    assert!(das_with(&["check", "-q", "--strict"], "1. e4+ *").stdout.contains("[check-mark]"));
}

#[test]
fn a_folder_without_records_does_not_pass() {
    let folder = Folder::with(&[("photo.png", "")]);
    for command in ["check .", "fmt --check ."] {
        let run = folder.das(command);
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains("no file of records") && run.stderr.contains("1 file skipped"));
    }
    assert!(elements(&folder.das("check --format junit .").stdout).contains(&"error".into()));
}

#[test]
fn a_report_does_not_replace_its_input() {
    let folder = Folder::with(&[("a.pgn", MIXED)]);
    assert_eq!(folder.das("check a.pgn -o ./a.pgn").status, 2);
    assert_eq!(folder.text("a.pgn"), MIXED);
    let run = folder.das("check a.pgn --format junit -o report.xml");
    assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    assert!(elements(&folder.text("report.xml")).contains(&"failure".into()));
}

#[test]
fn junit_passes_no_record_that_was_not_checked() {
    let xml =
        das_with(&["check", "--format=junit", "--allow=illegal-move"], "1. e4 e5 2. Ke3 *").stdout;
    assert_eq!(elements(&xml), ["testsuites", "testsuite", "testcase", "skipped"]);
    let xml = das(&["check", "--format=junit", "missing.pgn"]).stdout;
    assert_eq!(elements(&xml), ["testsuites", "testsuite", "testcase", "error"]);
}

#[test]
fn junit_holds_more_than_it_keeps_in_memory() {
    let xml = das_with(&["check", "--format=junit"], "1. e4 *\n\n".repeat(25_000)).stdout;
    assert!(xml.len() > 1 << 20 && xml.contains("tests=\"25000\""));
    assert_eq!(elements(&xml).len(), 25_002);
}

#[test]
fn a_records_text_stays_text() {
    let active = "\u{1b}[2J\u{9b}\u{7f}\u{202e}\u{ffff}<b>&]]>%0A##[error]::error::";
    let input = format!("[White \"{active}\"]\n[Date \"2020.13.{active}\"]\n\n1. e4 {active} *\n");
    for format in FORMATS {
        let report = das_with(&["check", "--format", format], &input).stdout;
        assert!(report.contains("[2J"), "{report}");
        assert!(!report.contains(['\u{1b}', '\u{9b}', '\u{7f}', '\u{202e}']), "{report:?}");
        assert!(!report.contains("##["), "{report}");
        let commands = report.lines().filter(|line| line.trim_start().starts_with("::")).count();
        assert_eq!(commands, if format == "github" { 2 } else { 0 }, "{report}");
        match format {
            "github" => assert!(report.contains("%250A")),
            "junit" => assert!(!elements(&report).contains(&"b".into())),
            "json" => {
                let first: Value = serde_json::from_str(report.lines().next().unwrap()).unwrap();
                assert_eq!(first["title"], active);
            }
            _ => {}
        }
    }
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_text() {
    let folder = Folder::with(&[("::a,b%\n.pgn", "1. e4+ *")]);
    let report = |format| folder.das(&format!("check --format {format} ::a,b%\n.pgn")).stdout;
    assert!(report("github").starts_with("::warning file=%3A%3Aa%2Cb%25%0A.pgn,line=1,"));
    assert!(report("short").starts_with("./::a,b%\\n.pgn:1:4: "));
}

#[test]
fn carets_stand_under_their_place() {
    let long = "very ".repeat(400);
    let input = format!(
        "{{Ход}} 1. e4+ *\n\n{{象棋}} 1. e4+ *\n\n\t1.\te4+ *\n\n{{\u{1b}}} 1. e4+ *\n\n{{{long}}} 1. e4+ {{{long}}} *\n"
    );
    insta::assert_snapshot!(das_with(&["check"], input).stdout);
}

#[test]
fn a_line_of_wide_characters_is_clipped_to_the_same_columns() {
    let long = "象".repeat(200);
    let report = das_with(&["check"], format!("{{{long}}} 1. e4+ {{{long}}} *")).stdout;
    assert!((35..=45).contains(&report.matches('象').count()), "{report}");
}

#[test]
fn colour_is_for_terminals_unless_asked_for() {
    let has_color = |arguments: &[&str]| {
        let run = run(command().env_remove("NO_COLOR").args(arguments), b"1. e4+ *");
        (run.stdout + &run.stderr).contains('\u{1b}')
    };
    assert!(!has_color(&["check"]) && !has_color(&["fmt"]));
    assert!(has_color(&["check", "--color=always"]) && has_color(&["fmt", "--color=always"]));
    assert!(!has_color(&["check", "--color=always", "--format=json"]));
}
