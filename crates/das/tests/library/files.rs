use std::{fs, path::Path};

use das::{Checker, Config, ErrorKind, Record};

#[test]
fn a_file_gives_the_same_records_as_its_bytes_do() {
    let seen = |record: &Record| {
        let diagnostics = record.diagnostics().iter().map(|it| (it.to_string(), it.range()));
        (record.number(), record.range(), record.to_pgn(), Vec::from_iter(diagnostics))
    };
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data");
    let files =
        ["quirks", "version-1/stored"].map(|folder| fs::read_dir(data.join(folder)).unwrap());
    let paths = files.into_iter().flatten().map(|file| file.unwrap().path());
    for path in paths.chain([data.join("das/illegal.pgn")]) {
        let checker = Checker::new().threads(2);
        let streamed: Vec<_> = checker.read(&path).map(|record| seen(&record.unwrap())).collect();
        let whole: Vec<_> =
            checker.check_bytes(&fs::read(&path).unwrap()).iter().map(seen).collect();
        assert!(!whole.is_empty() && streamed == whole, "{}", path.display());
    }
}

#[test]
fn a_missing_file_ends_its_records_with_an_error() {
    let all: Vec<_> = Checker::new().read("no/such/file.pgn").collect();
    assert!(matches!(&all[..], [Err(error)] if error.kind() == ErrorKind::Io));
}

#[test]
fn the_nearest_config_is_found() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("below")).unwrap();
    fs::write(folder.path().join("das.toml"), "allow = ['check-mark']").unwrap();
    let config = Config::for_path(folder.path().join("below")).unwrap();
    assert!(Checker::new().config(&config).check_str("1. e4+ *")[0].diagnostics().is_empty());
}
