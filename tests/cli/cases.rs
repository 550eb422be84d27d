//! The rows of `../shared/cases/cases.tsv`: shell commands, each with its right result.

use std::{env, path::Path, process::Command};

use regex::Regex;

use crate::support::{root, run, table};

const FOLDER: &str = "../shared/cases";
/// The topics that are built.
const TOPICS: &[&str] = &["trust", "claims", "reading", "problems", "das"];

/// Runs a command in a copy of the folder, and gives its status and its two outputs.
fn outcome(script: &str) -> (i32, String) {
    let copy = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", "cp -R \"$0\"/. . && chmod -R u+w ."]).arg(root().join(FOLDER));
    assert!(shell.current_dir(&copy).status().unwrap().success());

    let binaries = Path::new(env!("CARGO_BIN_EXE_das")).parent().unwrap();
    let mut shell = Command::new("bash");
    shell
        .args(["-c", script])
        .current_dir(&copy)
        .env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap()))
        .env("NO_COLOR", "1");
    let run = run(&mut shell, b"");
    (run.status, run.stdout + &run.stderr)
}

/// What is wrong with a row's result, if anything is.
fn fault(row: &[String]) -> Option<String> {
    let [_, script, exit, has, lacks, why] = row else { panic!("{row:?} has not six columns") };
    let (status, output) = outcome(script);
    let matches = |pattern: &str| Regex::new(pattern).unwrap().is_match(&output);
    let fault = if exit != "any" && *exit != status.to_string() {
        format!("exits with {status}, not {exit}")
    } else if has != "-" && !matches(has) {
        format!("lacks /{has}/")
    } else if lacks != "-" && matches(lacks) {
        format!("has /{lacks}/")
    } else {
        return None;
    };
    Some(format!("`{script}` {fault} ({why}):\n{output}"))
}

#[test]
#[ignore = "needs ../shared/cases"]
fn every_case_of_a_built_topic_has_its_right_result() {
    let (rows, mut faults) = (table(&format!("{FOLDER}/cases.tsv")), Vec::new());
    for topic in TOPICS {
        let own = Vec::from_iter(rows.iter().filter(|row| row[0] == *topic));
        assert!(!own.is_empty(), "no row has the topic {topic}");
        faults.extend(own.into_iter().filter_map(|row| fault(row)));
    }
    assert!(faults.is_empty(), "{} rows fail:\n\n{}", faults.len(), faults.join("\n"));
}
