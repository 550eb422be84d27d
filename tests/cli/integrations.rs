//! The pre-commit hooks, and annotations on GitHub.

use std::{collections::BTreeSet, fs};

use regex::Regex;

use crate::{
    folder::Folder,
    support::{json_lines, root},
};

#[test]
fn the_hook_takes_the_files_that_a_folder_gives() {
    let hooks = fs::read_to_string(root().join(".pre-commit-hooks.yaml")).unwrap();
    let [files, exclude] = ["files: '", "exclude: '"].map(|key| {
        Regex::new(hooks.split(key).nth(1).unwrap().split('\'').next().unwrap()).unwrap()
    });
    let endings = "pgn PGN epd fen olv inp json jsonl ndjson txt yaml".split(' ');
    let packed = endings
        .flat_map(|ending| ["", ".gz", ".zst", ".bz2", ".xz"].map(|it| format!("a.{ending}{it}")));
    let names = Vec::from_iter(packed.chain(["a.zip", ".a.pgn", "b/.c/a.json"].map(String::from)));

    // Each file that is read gives a diagnostic.
    let folder = Folder::with(&[]);
    for (index, name) in names.iter().enumerate() {
        folder.write(&format!("{index}/{name}"), b"\0\0\0\x01");
    }
    let found = json_lines(&folder.das("check --format json .").stdout);
    let read = found
        .iter()
        .map(|diagnostic| diagnostic["file"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap());
    let taken = names.iter().filter(|name| files.is_match(name) && !exclude.is_match(name));
    assert_eq!(BTreeSet::from_iter(read), BTreeSet::from_iter(taken.map(String::as_str)));
    assert!(found.len() > 30);
}

#[test]
#[cfg(unix)]
fn the_hook_tells_a_name_that_starts_with_a_dash_from_a_flag() {
    use std::{env, os::unix::fs::PermissionsExt, process::Command};

    // This `cargo` runs the binary that is already built.
    let cargo = "#!/bin/sh\nwhile [ \"$1\" != -- ]; do shift; done\nshift\nexec \"$DAS\" \"$@\"\n";
    let folder =
        Folder::with(&[("bin/cargo", cargo), ("-o a.pgn", "1. e4+ *"), ("-b/c.pgn", "1. d4 *")]);
    fs::set_permissions(folder.path("bin/cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut hook = Command::new(root().join("integrations/das-from-source"));
    hook.args(["check", "--strict", "--output=report.txt", "-o a.pgn", "-b/c.pgn"])
        .current_dir(folder.path(""))
        .env("DAS", env!("CARGO_BIN_EXE_das"))
        .env("PATH", format!("{}:{}", folder.path("bin").display(), env::var("PATH").unwrap()));
    let run = crate::support::run(&mut hook, b"");
    assert!(run.status == 1 && run.stderr.contains("2 records"), "{}", run.stderr);
    assert!(folder.text("report.txt").contains("-o a.pgn:1:4"));
}

#[test]
fn every_annotation_has_its_place_in_its_message() {
    let folder = Folder::with(&[("a.pgn", &"1. Ke2 *\n\n".repeat(12))]);
    let report = folder.das("check --format github .").stdout;
    let places =
        report.lines().map(|line| line.split("::").nth(2).unwrap().split(' ').next().unwrap());
    let expected = (0..12).map(|game| format!("a.pgn:{}:4:", 2 * game + 1));
    assert_eq!(Vec::from_iter(places), Vec::from_iter(expected));
}
