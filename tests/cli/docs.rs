//! The manual tells the truth: its `console` blocks are run, and its links lead somewhere.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::support::{das, root, run};

fn pages() -> Vec<(PathBuf, String)> {
    let manual = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = manual
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root().join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// A line of `…` in the expected text stands for any lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["…", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [first, rest @ ..] => actual.first() == Some(first) && matches(rest, &actual[1..]),
    }
}

/// Runs a page's blocks in turn, in a copy of the files that they may name and change.
fn run_blocks(path: &Path, page: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let copied = Command::new("cp")
        .current_dir(root())
        .args(["-R", "samples", "docs", "tests", "grammar"])
        .arg(folder.path())
        .status();
    assert!(copied.unwrap().success());
    let binaries = Path::new(env!("CARGO_BIN_EXE_das")).parent().unwrap();
    let search_path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());

    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let mut count = 0;
    for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let example = example.replace("\\\n", "");
        let (script, expected) = example.split_once('\n').unwrap_or((&example, ""));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {script}")])
            .current_dir(&folder)
            .env("PATH", &search_path)
            .env("NO_COLOR", "1");
        let actual = run(&mut shell, b"").stdout;
        let [expected, lines] = [expected, &actual]
            .map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
        assert!(matches(&expected, &lines), "{}: `{script}` prints\n{actual}", path.display());
        count += 1;
    }
    count
}

#[test]
#[cfg_attr(windows, ignore = "the examples are for a POSIX shell")]
fn commands_print_what_the_pages_show() {
    let counts = pages().into_iter().map(|(path, page)| run_blocks(&path, &page));
    assert!(counts.sum::<usize>() > 10);
}

#[test]
fn links_lead_to_files_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    for (path, page) in pages() {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(&format!("(docs/{name})")), "{name}");
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(path.with_file_name(target).exists(), "{name}: {target}");
        }
    }
}

#[test]
fn every_command_has_examples_completions_and_a_place_in_the_manual() {
    let help = das(&["--help"]).stdout;
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !matches!(name, "" | "help"))
        .collect();
    assert!(commands.len() >= 10, "{commands:?}");
    let (manual, completions) = (das(&["man"]).stdout, das(&["completions", "bash"]).stdout);
    let overview = fs::read_to_string(root().join("docs/commands.md")).unwrap();
    for command in commands {
        assert!(
            das(&[command, "--help"])
                .stdout
                .split("Examples:")
                .nth(1)
                .unwrap()
                .contains(&format!("das {command}")),
            "{command}"
        );
        assert!(manual.contains(&format!(".SH \"DAS {}\"", command.to_uppercase())), "{command}");
        assert!(
            completions.contains(&format!("das,{command})"))
                && overview.contains(&format!("`das {command}")),
            "{command}"
        );
    }
}
