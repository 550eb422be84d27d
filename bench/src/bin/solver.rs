//! Times the solver beside Popeye on a table of problems, and checks that the two agree.
//!
//! Usage: `solver [--long] POPEYE TABLE [RUNS]`. `--long` is for the table of long problems, which
//! are timed one by one. Exits with 1 if the two disagree or a target is missed.

use std::{
    collections::BTreeSet,
    env,
    error::Error,
    fmt::Write as _,
    fs,
    os::unix::process::CommandExt,
    process::{Command, ExitCode},
};

use das_rules::{AnyPosition, Color, Coord, Kind, Man, Move, Setup, Variant};
use das_solver::{Limits, Provable, Prover, Solutions};
use nix::sys::{
    resource::{Resource, UsageWho, getrusage, setrlimit},
    time::TimeValLike,
};

type Fallible<T> = Result<T, Box<dyn Error>>;
/// Each solution as its moves, in coordinates or as `0-0`.
type Lines = BTreeSet<Vec<String>>;

/// A stipulation, Popeye's option for it, and how many times faster the solver must be.
const GROUPS: [(&str, &str, Option<f64>); 7] = [
    ("#2", "", None),
    ("#3", "", Some(5.0)),
    ("#4", "", Some(5.0)),
    ("s#2", "", None),
    ("s#3", "", Some(5.0)),
    ("h#2", "", Some(5.0)),
    ("h#3", "Intelligent", Some(1.0)),
];

/// The groups of long problems: how their stipulations start, and how many times faster the solver
/// must be in the geometric mean and on each problem.
const LONG_GROUPS: [(&str, f64, f64); 9] = [
    ("h#", 3.0, 0.5),
    ("ser-h#", 1.0, 0.0),
    ("ser-h=", 1.0, 0.0),
    ("#", 5.0, 0.0),
    ("s#", 5.0, 0.0),
    ("r#", 5.0, 0.0),
    ("hs#", 5.0, 0.0),
    ("ser-#", 5.0, 0.0),
    ("ser-s# ser-r#", 5.0, 0.0),
];

/// After this many seconds of CPU time, a run of Popeye's is given up.
const POPEYE_PATIENCE: u64 = 30;

/// Popeye's hash table. It is no faster with more.
const POPEYE_MEMORY: &str = "256M";

struct Problem {
    id: String,
    position: AnyPosition,
    stipulation: Provable,
}

fn main() -> Fallible<ExitCode> {
    let mut arguments: Vec<String> = env::args().skip(1).collect();
    let is_long = arguments.iter().position(|it| it == "--long").map(|at| arguments.remove(at));
    let (popeye, table, runs) = match &arguments[..] {
        [popeye, table] => (popeye, table, 5),
        [popeye, table, runs] => (popeye, table, runs.parse::<usize>()?.max(1)),
        _ => return Err("usage: solver [--long] POPEYE TABLE [RUNS]".into()),
    };
    let table = fs::read_to_string(table)?;
    let compare = if is_long.is_some() { long_problems } else { short_problems };
    Ok(if compare(popeye, &table, runs)? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Popeye solves each group in one process.
fn short_problems(popeye: &str, table: &str, runs: usize) -> Fallible<bool> {
    let mut holds = true;
    println!("| Group | Problems | Nodes | das, ms | Popeye, ms | Ratio | Target |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | --- |");
    for (name, option, target) in GROUPS {
        let stipulation: Provable = name.parse()?;
        let problems = read_group(table, |it| it == stipulation)?;
        let input = popeye_input(&problems, option)?;

        let (mut ours, mut theirs, mut nodes) = (Vec::new(), Vec::new(), 0);
        for _ in 0..runs {
            let solved = timed(UsageWho::RUSAGE_SELF, &mut ours, || solve(&problems))?;
            holds &= agree(
                &problems,
                &solved,
                &run_popeye(popeye, &input, POPEYE_PATIENCE, &mut theirs)?,
            );
            nodes = solved.iter().map(|(_, nodes)| nodes).sum();
        }
        let (ours, theirs) = (median(ours), median(theirs));
        let ratio = theirs / ours;
        let verdict = match target {
            None => String::new(),
            Some(target) if ratio >= target => format!("{target}×, met"),
            Some(target) => {
                holds = false;
                format!("{target}×, MISSED")
            }
        };
        let (group, count) = (format!("{name} {option}"), problems.len());
        let group = group.trim_end();
        println!(
            "| {group} | {count} | {nodes} | {ours:.1} | {theirs:.0} | {ratio:.1}× | {verdict} |"
        );
    }
    Ok(holds)
}

/// Each problem's own times go to standard error.
fn long_problems(popeye: &str, table: &str, runs: usize) -> Fallible<bool> {
    let mut holds = true;
    println!("| Group | Problems | das, ms | Popeye, ms | Geometric mean | Least | Target |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | --- |");
    for (starts, mean_target, least_target) in LONG_GROUPS {
        let is_member =
            |it: Provable| starts.split(' ').any(|start| it.to_string().starts_with(start));
        let (mut all_ours, mut all_theirs, mut ratios) = (0.0, 0.0, Vec::new());
        for problem in read_group(table, is_member)?.chunks(1) {
            let (mut ours, mut solved) = (Vec::new(), Vec::new());
            for _ in 0..runs {
                solved = timed(UsageWho::RUSAGE_SELF, &mut ours, || solve(problem))?;
            }
            let (ours, (theirs, output)) = (median(ours), better_mode(popeye, problem)?);
            holds &= agree(problem, &solved, &output);
            eprintln!("{}\t{}\t{ours:.2}\t{theirs:.0}", problem[0].id, problem[0].stipulation);
            (all_ours, all_theirs) = (all_ours + ours, all_theirs + theirs);
            ratios.push(theirs / ours.max(0.001));
        }
        let count = ratios.len();
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / count as f64).exp();
        let least = ratios.into_iter().fold(f64::INFINITY, f64::min);
        let is_met = mean >= mean_target && least >= least_target;
        holds &= is_met;
        let each =
            if least_target > 0.0 { format!(", each {least_target}×") } else { String::new() };
        println!(
            "| {starts} | {count} | {all_ours:.1} | {all_theirs:.0} | {mean:.1}× | {least:.1}× | \
             {mean_target}×{each}, {} |",
            if is_met { "met" } else { "MISSED" }
        );
    }
    Ok(holds)
}

/// The time and the output of the quicker of Popeye's modes on one problem, each run once.
fn better_mode(popeye: &str, problem: &[Problem]) -> Fallible<(f64, String)> {
    let asked = problem[0].stipulation;
    let can_aim = asked.has_lines() && !asked.has_forced_end();
    let mut best: Option<(f64, String)> = None;
    for option in if can_aim { &["Intelligent", ""][..] } else { &[""] } {
        let seconds = best.as_ref().map_or(POPEYE_PATIENCE, |(time, _)| *time as u64 / 1000 + 1);
        let mut times = Vec::new();
        let output = run_popeye(popeye, &popeye_input(problem, option)?, seconds, &mut times)?;
        if output.contains("solution finished") && best.as_ref().is_none_or(|it| times[0] < it.0) {
            best = Some((times[0], output));
        }
    }
    best.ok_or_else(|| format!("Popeye does not finish {}", problem[0].id).into())
}

fn run_popeye(popeye: &str, input: &str, seconds: u64, times: &mut Vec<f64>) -> Fallible<String> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, input)?;
    let mut command = Command::new(popeye);
    command.args(["-maxmem", POPEYE_MEMORY]).arg(file.path());
    // Popeye's own limit goes by the clock, and on a busy machine could stop the quicker mode.
    // SAFETY: the child makes one system call, which takes no lock and allocates nothing.
    unsafe { command.pre_exec(move || Ok(setrlimit(Resource::RLIMIT_CPU, seconds, seconds)?)) };
    let output = timed(UsageWho::RUSAGE_CHILDREN, times, || Ok(command.output()?))?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Adds the CPU time of `work`, user and system, in milliseconds, to `times`.
fn timed<T>(
    who: UsageWho,
    times: &mut Vec<f64>,
    work: impl FnOnce() -> Fallible<T>,
) -> Fallible<T> {
    let now = || getrusage(who).map(|it| (it.user_time() + it.system_time()).num_microseconds());
    let start = now()?;
    let result = work()?;
    times.push((now()? - start) as f64 / 1000.0);
    Ok(result)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn read_group(table: &str, is_member: impl Fn(Provable) -> bool) -> Fallible<Vec<Problem>> {
    let mut problems = Vec::new();
    for row in table.lines().skip(1) {
        let [id, fen, written, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("too few columns: {row}").into());
        };
        if let Some(stipulation) = written.parse().ok().filter(|&it| is_member(it)) {
            let mut setup: Setup = fen.parse()?;
            if setup.turn != stipulation.conventional_starter() {
                swap_colors(&mut setup);
            }
            let (position, _) = AnyPosition::from_fen(&setup.to_string(), Some(Variant::Chess))?;
            problems.push(Problem { id: id.to_owned(), position, stipulation });
        }
    }
    if problems.is_empty() {
        return Err("the table lacks a group; the long problems need `--long`".into());
    }
    Ok(problems)
}

/// Popeye decides who starts, so a problem for the other side is mirrored.
fn swap_colors(setup: &mut Setup) {
    let mirror = |at: &mut Coord| at.rank = 7 - at.rank;
    for (at, man) in &mut setup.men {
        mirror(at);
        *man = Man::new(!man.color(), man.role());
    }
    setup.passed.iter_mut().for_each(mirror);
    setup.turn = !setup.turn;
    setup.castling = setup.castling.bytes().map(|letter| char::from(letter ^ 0x20)).collect();
}

fn solve(problems: &[Problem]) -> Fallible<Vec<(Solutions, u64)>> {
    let solve = |problem: &Problem| {
        let mut prover = Prover::new(problem.position, problem.stipulation, Limits::default());
        Ok((prover.solve()?, prover.nodes()))
    };
    problems.iter().map(solve).collect()
}

fn popeye_input(problems: &[Problem], option: &str) -> Fallible<String> {
    let mut input = String::new();
    for (index, Problem { position, stipulation, .. }) in problems.iter().enumerate() {
        let (fen, setup) = (position.fen(), position.setup());
        let men = fen.split(' ').next().unwrap_or_default().replace('N', "S").replace('n', "s");
        let opening = if index == 0 { "BeginProblem" } else { "NextProblem" };
        writeln!(input, "{opening}\nForsyth {men}\nStipulation {stipulation}")?;
        write!(input, "Option NoBoard {option}")?;
        let corners = [('K', "h1"), ('Q', "a1"), ('k', "h8"), ('q', "a8")];
        let lost = corners.into_iter().filter(|&(right, _)| !setup.castling.contains(right));
        let lost: String = lost.map(|(_, corner)| corner).collect();
        if !lost.is_empty() {
            write!(input, " NoCastling {lost}")?;
        }
        for passed in &setup.passed {
            let file = Coord::file_letter(passed.file);
            let [from, to] = if setup.turn == Color::White { [7, 5] } else { [2, 4] };
            write!(input, " EnPassant {file}{from}{passed}{file}{to}")?;
        }
        writeln!(input)?;
    }
    Ok(input + "EndProblem\n")
}

fn agree(problems: &[Problem], solved: &[(Solutions, u64)], output: &str) -> bool {
    let reports: Vec<&str> = output.split("solution finished").collect();
    if reports.len() != problems.len() + 1 {
        eprintln!("Popeye finished {} of {} problems", reports.len() - 1, problems.len());
        return false;
    }
    let mut agree = true;
    for ((problem, (solutions, _)), report) in problems.iter().zip(solved).zip(reports) {
        let ours: Lines =
            solutions.list.iter().map(|it| spell(problem.position, &it.moves)).collect();
        let theirs = popeye_lines(report, problem.stipulation);
        if ours != theirs {
            eprintln!("{}: das finds {ours:?}, Popeye {theirs:?}", problem.id);
            agree = false;
        }
    }
    agree
}

fn spell(mut position: AnyPosition, line: &[Move]) -> Vec<String> {
    let spell = |&legal: &Move| {
        let uci = position.notate(legal).uci();
        position.play(legal);
        match legal.kind {
            Kind::Castle if legal.to > legal.from => "0-0".to_owned(),
            Kind::Castle => "0-0-0".to_owned(),
            _ => uci,
        }
    };
    let words = line.iter().map(spell).zip(line);
    words.filter(|&(_, &legal)| legal != Move::NULL).map(|(word, _)| word).collect()
}

/// Reads lines such as `1.f2-f1=B Sf6*e8   2.0-0 Qe8-h8 #`.
/// It marks with `?!?` a mate that White must give, and that so spoils reflex play.
fn popeye_lines(report: &str, asked: Provable) -> Lines {
    let read_move = |word: &str| {
        let word = word.rsplit('.').next()?;
        if word.starts_with("0-0") {
            return Some(word.to_owned());
        }
        let word = word.trim_start_matches(char::is_uppercase).replace(['-', '*', '='], "");
        (word.len() >= 4).then(|| word.replace('S', "n").to_lowercase())
    };
    let read_line = |line: &str| {
        let mut moves: Vec<_> = line.split_whitespace().filter_map(read_move).collect();
        moves.truncate(moves.len() - usize::from(asked.has_lines() && asked.has_forced_end()));
        moves
    };
    let lines = report.lines().filter(|line| line.trim_start().starts_with("1."));
    lines.filter(|line| !line.contains("?!?")).map(read_line).collect()
}
