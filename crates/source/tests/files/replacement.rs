//! Safe writes.

use std::fs;
use std::io::Write;
use std::path::Path;

use das_source::{Compression, Replacement, Source};

use crate::{GAME, drain, many_games};

fn replace(path: &Path) {
    let mut new = Replacement::create(path, Compression::from_extension(path)).unwrap();
    new.write_all(GAME.as_bytes()).unwrap();
    new.commit().unwrap();
}

#[test]
fn what_is_written_can_be_read() {
    let folder = tempfile::tempdir().unwrap();
    for (name, compression) in [
        ("a.pgn", Compression::None),
        ("a.pgn.GZ", Compression::Gzip),
        ("a.pgn.zst", Compression::Zstd),
        ("a.pgn.bz2", Compression::Bzip2),
    ] {
        let path = folder.path().join(name);
        replace(&path);
        let mut source = Source::open_path(&path, None).unwrap();
        let (text, error) = drain(&mut source, 10);
        assert_eq!((source.compression(), text.as_str()), (compression, GAME));
        assert!(error.is_none());
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

#[test]
fn without_a_commit_nothing_changes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pgn");
    fs::write(&path, "old").unwrap();
    let mut new = Replacement::create(&path, Compression::None).unwrap();
    new.write_all(many_games(2000).as_bytes()).unwrap();
    new.flush().unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    drop(new);
    let refusal = Replacement::create(&path, Compression::Zip).err().unwrap();
    assert!(refusal.to_string().contains("unpack it"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::{process::Command, thread};

    use super::*;

    #[test]
    fn links_and_permissions_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let [real, link, fresh, dangling, usual] =
            ["real", "link", "fresh", "dangling", "usual"].map(|name| folder.path().join(name));
        let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o7777;
        fs::write(&usual, "").unwrap();
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o660)).unwrap();
        for (target, link) in [(&real, &link), (&fresh, &dangling)] {
            symlink(target.file_name().unwrap(), link).unwrap();
            replace(link);
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(target).unwrap(), GAME);
        }
        assert_eq!((mode(&real), mode(&fresh)), (0o660, mode(&usual)));
    }

    #[test]
    fn a_pipe_is_written_directly_and_a_failed_write_bars_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        thread::scope(|scope| {
            let reader = scope.spawn(|| fs::read_to_string(&pipe).unwrap());
            replace(&pipe);
            assert_eq!(reader.join().unwrap(), GAME);
            scope.spawn(|| drop(fs::File::open(&pipe).unwrap()));
            let mut new = Replacement::create(&pipe, Compression::None).unwrap();
            assert!(new.write_all(&vec![b' '; 4 << 20]).is_err());
            assert!(new.commit().is_err());
        });
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    }

    #[test]
    fn the_file_behind_a_descriptor_is_not_replaced() {
        use std::os::fd::AsRawFd;
        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"before\n").unwrap();
        replace(format!("/dev/fd/{}", log.as_raw_fd()).as_ref());
        assert_eq!(fs::read_to_string(&log).unwrap(), format!("before\n{GAME}"));
    }
}
