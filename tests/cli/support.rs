//! Runs the binary from the repository's root.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

pub struct Run {
    pub status: i32,
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_das"));
    command.current_dir(root()).env("NO_COLOR", "1");
    command
}

pub fn das(arguments: &[&str]) -> Run {
    das_with(arguments, "")
}

/// Runs `das` with `input` on its standard input.
pub fn das_with(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(command().args(arguments), input.as_ref())
}

pub fn run(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // A command may rightly end without reading its input.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    assert!(!stderr.contains("panicked"), "{stderr}");
    Run { status: output.status.code().unwrap(), bytes: output.stdout, stdout, stderr }
}

/// The rows of a table under the repository's root, without its header.
pub fn table(path: &str) -> Vec<Vec<String>> {
    let text =
        fs::read_to_string(root().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"));
    text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}

/// The objects of JSON Lines.
pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}")))
        .collect()
}

/// The records of a text or, with a path among the arguments, of a file.
pub fn records(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<serde_json::Value> {
    json_lines(&das_with(&[&["convert", "--to", "jsonl"], arguments].concat(), input).stdout)
}

/// What `das check` finds in a text or, with a path among the arguments, in a file.
pub fn diagnostics(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<serde_json::Value> {
    json_lines(&das_with(&[&["check", "--format", "json"], arguments].concat(), input).stdout)
}

/// The codes of those diagnostics, parted by spaces.
pub fn codes(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let found = diagnostics(arguments, input);
    found
        .iter()
        .map(|diagnostic| diagnostic["code"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

/// One key of each move of a record's main line, parted by spaces.
pub fn main_line(record: &serde_json::Value, key: &str) -> String {
    let moves = record["moves"].as_array().unwrap();
    moves.iter().map(|step| step[key].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}
