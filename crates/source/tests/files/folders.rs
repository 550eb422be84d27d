//! Which files a folder stands for.

use std::fs;
use std::path::{Path, PathBuf};

use das_source::walk;

fn create(root: &Path, names: &[&str]) -> Vec<PathBuf> {
    let paths: Vec<_> = names.iter().map(|name| root.join(name)).collect();
    for path in paths.iter().rev() {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
    }
    paths
}

#[test]
fn records_are_sorted_and_the_rest_is_counted() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    let taken = create(root, &["B.PGN", "a/x.epd.GZ", "a/y.zip", "b.jsonl.zst", "c.olv"]);
    create(root, &["notes.txt", "a/notes.gz", ".hidden.pgn", "out/1.pgn", "out/2.pgn", ".git/x"]);
    fs::write(root.join(".gitignore"), "out/\n").unwrap();
    let found = walk(&[root.to_owned()], |_| false);
    assert_eq!((found.files, found.skipped, found.errors.len()), (taken, 5, 0));
}

#[test]
fn a_named_path_is_always_taken() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    let files = create(root, &["z.txt", "out/a.pgn", ".hidden/b.pgn"]);
    fs::write(root.join(".ignore"), "out\n*.txt\n").unwrap();
    let others = [root.join("missing"), "-".into()];
    let named = ["z.txt", "out", ".hidden"].map(|name| root.join(name));
    assert_eq!(
        walk(&[&named[..], &others].concat(), |_| false).files,
        [&files[..], &others].concat()
    );
}

#[cfg(unix)]
#[test]
fn links_to_files_are_taken_and_links_to_folders_are_not() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    create(root, &["a.pgn"]);
    for (target, link) in [("a.pgn", "b.pgn"), ("gone", "c.pgn"), (".", "loop.pgn")] {
        std::os::unix::fs::symlink(target, root.join(link)).unwrap();
    }
    let found = walk(&[root.to_owned()], |_| false);
    assert_eq!(found.files, ["a.pgn", "b.pgn", "c.pgn"].map(|name| root.join(name)));
    assert_eq!(found.skipped, 1);
}
