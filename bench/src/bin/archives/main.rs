//! Times `das` beside pgn-reader with shakmaty, and beside pgn-extract, on the same files.
//!
//! Usage: `archives SHARED_CHESS_FOLDER [ROUNDS]`. It builds what it runs, keeps its files under
//! `target/bench`, and exits with 1 if a target is missed.

mod data;
mod hostile;
mod jobs;

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
    time::Instant,
};

use data::Archive;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// A command line, and the archive that it reads.
struct Work<'a> {
    program: &'a Path,
    arguments: &'a str,
    archive: &'a Archive,
}

impl Work<'_> {
    /// Plies a second, by the clock on the wall.
    fn speed(&self) -> Fallible<f64> {
        let mut command = Command::new(self.program);
        command.args(self.arguments.split_whitespace()).arg(&self.archive.path);
        let start = Instant::now();
        let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
        if !matches!(status.code(), Some(0 | 1)) {
            return Err(format!("{command:?} ended with {status}").into());
        }
        Ok(self.archive.plies as f64 / start.elapsed().as_secs_f64())
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs the two in turn, prints a row, and says whether the median ratio reaches the target.
fn compare(
    name: &str,
    ours: &Work<'_>,
    theirs: &Work<'_>,
    rounds: usize,
    target: f64,
) -> Fallible<bool> {
    let pairs =
        (0..rounds).map(|_| Ok((ours.speed()?, theirs.speed()?))).collect::<Fallible<Vec<_>>>()?;
    let [our_speed, their_speed, ratio] =
        [|(ours, _)| ours / 1e6, |(_, theirs)| theirs / 1e6, |(ours, theirs)| ours / theirs].map(
            |figure: fn((f64, f64)) -> f64| median(pairs.iter().copied().map(figure).collect()),
        );
    let verdict = if ratio >= target { "" } else { ", MISSED" };
    println!("| {name} | {our_speed:.1} | {their_speed:.1} | {ratio:.2}× | {target}×{verdict} |");
    Ok(ratio >= target)
}

fn build(manifest: &Path, binary: &str) -> Fallible<PathBuf> {
    let target = manifest.with_file_name("target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--release", "--bin", binary, "--manifest-path"])
        .arg(manifest)
        .arg("--target-dir")
        .arg(&target);
    if cargo.status()?.success() {
        Ok(target.join("release").join(binary))
    } else {
        Err(format!("cannot build {binary}").into())
    }
}

/// The number before a word in a program's summary.
fn count(command: &mut Command, word: &str) -> Fallible<u64> {
    let output = command.output()?;
    let summary = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let before =
        summary.rsplit_once(word).and_then(|(before, _)| before.split_whitespace().next_back());
    Ok(before
        .ok_or_else(|| format!("no count of{word} from {command:?}"))?
        .replace(',', "")
        .parse()?)
}

/// The peak memory of a shell command's last program, in MiB, as GNU time reports it.
fn peak(script: &str) -> Fallible<f64> {
    let output = Command::new("sh").args(["-c", script]).stdout(Stdio::null()).output()?;
    let report = String::from_utf8_lossy(&output.stderr);
    Ok(report.lines().next_back().ok_or("no report from time")?.parse::<f64>()? / 1024.0)
}

fn memory(das: &Path, plain: &Path, packed: &Path) -> Fallible<bool> {
    println!(
        "\n| Peak memory, MiB | File | Pipe | Ten times through a pipe | `.gz` | Ten times `.gz` |\n| --- | ---: | ---: | ---: | ---: | ---: |"
    );
    let (plain, packed, mut most) =
        (format!("'{}' ", plain.display()), format!("'{}' ", packed.display()), 0_f64);
    for work in ["check", "fmt", "convert --to jsonl"] {
        let timed = format!("env time -f %M '{}' {work} -q", das.display());
        let piped = |files: String| format!("cat {files} | {timed}");
        let scripts = [
            format!("{timed} {plain}"),
            piped(plain.clone()),
            piped(plain.repeat(10)),
            piped(packed.repeat(4)),
            piped(packed.repeat(40)),
        ];
        let peaks = scripts.iter().map(|script| peak(script)).collect::<Fallible<Vec<_>>>()?;
        println!(
            "| `das {work}` |{}",
            peaks.iter().map(|peak| format!(" {peak:.1} |")).collect::<String>()
        );
        most = peaks.into_iter().fold(most, f64::max);
    }
    Ok(most < 64.0)
}

fn main() -> Fallible<ExitCode> {
    let shared =
        PathBuf::from(env::args().nth(1).ok_or("usage: archives SHARED_CHESS_FOLDER [ROUNDS]")?);
    let rounds = env::args().nth(2).map_or(Ok(20), |rounds| rounds.parse::<usize>())?.max(1);
    let bench = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (das, peer) =
        (build(&bench.join("../Cargo.toml"), "das")?, build(&bench.join("Cargo.toml"), "peer")?);
    let folder = bench.join("../target/bench");
    fs::create_dir_all(&folder)?;

    let archive = |path: PathBuf| {
        Ok::<_, Box<dyn Error>>(Archive {
            plies: count(Command::new(&das).arg("check").arg(&path), " moves")?,
            path,
        })
    };
    let text = data::unpack(&shared.join("masters.pgn.gz"))?;
    let masters = archive(data::repeat(&text, folder.join("masters.pgn"))?)?;
    let faulty = archive(data::repeat(
        &data::with_a_fault_in_every_game(&text),
        folder.join("faulty.pgn"),
    )?)?;
    let lichess = archive(data::repeat(
        &data::unpack(&shared.join("lichess.pgn.gz"))?,
        folder.join("lichess.pgn"),
    )?)?;
    let (tagged, untagged) = (folder.join("das.pgn"), folder.join("untagged.pgn"));
    if !tagged.exists() {
        data::random_das_games(&tagged, &untagged)?;
    }
    let (tagged, untagged) = (archive(tagged)?, archive(untagged)?);
    for real in [&masters, &lichess] {
        if count(Command::new(&peer).arg(&real.path), " plies")? != real.plies {
            return Err(
                format!("the baseline counts other moves in {}", real.path.display()).into()
            );
        }
    }

    let ours = |arguments, archive| Work { program: &das, arguments, archive };
    let baseline = |archive| Work { program: &peer, arguments: "", archive };
    let extract =
        |arguments| Work { program: Path::new("pgn-extract"), arguments, archive: &masters };
    let few = rounds.div_ceil(7);
    let rows = [
        ("`check -j1`, masters", ours("check -j1", &masters), baseline(&masters), rounds, 2.0),
        ("`check -j2`, masters", ours("check -j2", &masters), baseline(&masters), rounds, 3.5),
        ("`check -j1`, lichess", ours("check -j1", &lichess), baseline(&lichess), rounds, 1.7),
        (
            "`check -j1`, random Das games; the baseline on masters",
            ours("check -j1", &tagged),
            baseline(&masters),
            rounds,
            1.0,
        ),
        ("`fmt -j1`, masters", ours("fmt -j1", &masters), baseline(&masters), rounds, 0.8),
        (
            "`convert --to jsonl -j1`, masters",
            ours("convert --to jsonl -j1", &masters),
            baseline(&masters),
            rounds,
            0.6,
        ),
        (
            "`fmt -j1`, against `pgn-extract`",
            ours("fmt -j1", &masters),
            extract("--quiet"),
            few,
            6.0,
        ),
        (
            "`convert --to jsonl -j1`, against `pgn-extract --json`",
            ours("convert --to jsonl -j1", &masters),
            extract("--quiet --json"),
            few,
            6.0,
        ),
        (
            "`check -j1`, a fault in every game, against clean games",
            ours("check -j1", &faulty),
            ours("check -j1", &masters),
            few,
            0.05,
        ),
        (
            "`check -j1`, untagged Das games, against tagged ones",
            ours("check -j1", &untagged),
            ours("check -j1", &tagged),
            few,
            0.05,
        ),
    ];
    println!(
        "| Work | das, million plies/s | The other | Ratio | Target |\n| --- | ---: | ---: | ---: | ---: |"
    );
    let mut holds = true;
    for (name, ours, theirs, rounds, target) in &rows {
        holds &= compare(name, ours, theirs, *rounds, *target)?;
    }
    holds &= memory(&das, &masters.path, &shared.join("masters.pgn.gz"))?;
    holds &= jobs::speeds(&das, &masters, &folder, few)?;
    holds &= jobs::memory(&das, &shared.join("masters.pgn.gz"))?;
    holds &= hostile::times(&das, &text, &folder, few)?;
    holds &= hostile::memory(&das, &folder)?;

    let one_game = Archive { path: folder.join("one.pgn"), plies: 1 };
    let second =
        text.windows(7).skip(1).position(|bytes| bytes == b"[Event ").ok_or("only one game")?;
    fs::write(&one_game.path, &text[..=second])?;
    let milliseconds =
        1e3 / median((0..200).map(|_| ours("check", &one_game).speed()).collect::<Fallible<_>>()?);
    println!("\nA one-game file takes {milliseconds:.1} ms for the whole process.");
    Ok(if holds && milliseconds < 5.0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
