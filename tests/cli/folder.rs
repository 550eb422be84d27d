//! A temporary folder to run the binary in.

use std::{fs, path::PathBuf};

use tempfile::TempDir;

use crate::support::{self, Run};

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// Runs `das` with the words of a line as its arguments.
    pub fn das(&self, line: &str) -> Run {
        self.das_in("", line, "")
    }

    pub fn das_in(&self, folder: &str, line: &str, input: &str) -> Run {
        let mut command = support::command();
        support::run(command.current_dir(self.path(folder)).args(line.split(' ')), input.as_bytes())
    }

    /// The exit status of `das check`, and each diagnostic as `severity[code]`.
    pub fn check(&self, arguments: &str) -> (i32, String) {
        let run = self.das(&format!("check --format short {arguments}"));
        let diagnostics = run.stdout.lines().map(|line| line.split(": ").nth(1).unwrap());
        (run.status, diagnostics.collect::<Vec<_>>().join(" "))
    }
}
