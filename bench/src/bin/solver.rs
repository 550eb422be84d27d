//! Times the solver beside Popeye on a table of problems, and checks that the two agree.
//!
//! Usage: `solver POPEYE TABLE [RUNS]`. Exits with 1 if they disagree or a target is missed.

use std::{
    collections::BTreeSet,
    env,
    error::Error,
    fmt::Write as _,
    fs,
    process::{Command, ExitCode},
};

use das_rules::{AnyPosition, Color, Coord, Kind, Man, Move, Setup, Variant};
use das_solver::{Limits, Provable, Prover, Solutions};
use nix::sys::{
    resource::{UsageWho, getrusage},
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

/// Popeye's hash table. It is no faster with more.
const POPEYE_MEMORY: &str = "256M";

struct Problem {
    id: String,
    position: AnyPosition,
}

fn main() -> Fallible<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (popeye, table, runs) = match &arguments[..] {
        [popeye, table] => (popeye, table, 5),
        [popeye, table, runs] => (popeye, table, runs.parse::<usize>()?.max(1)),
        _ => return Err("usage: solver POPEYE TABLE [RUNS]".into()),
    };
    let table = fs::read_to_string(table)?;
    let mut holds = true;
    println!("| Group | Problems | Nodes | das, ms | Popeye, ms | Ratio | Target |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | --- |");
    for (name, option, target) in GROUPS {
        let stipulation: Provable = name.parse()?;
        let problems = read_group(&table, stipulation)?;
        let input = tempfile::NamedTempFile::new()?;
        fs::write(&input, popeye_input(&problems, stipulation, option)?)?;
        let mut command = Command::new(popeye);
        command.args(["-maxmem", POPEYE_MEMORY]).arg(input.path());

        let (mut ours, mut theirs, mut nodes) = (Vec::new(), Vec::new(), 0);
        for _ in 0..runs {
            let solved = timed(UsageWho::RUSAGE_SELF, &mut ours, || solve(&problems, stipulation))?;
            let output = timed(UsageWho::RUSAGE_CHILDREN, &mut theirs, || Ok(command.output()?))?;
            holds &= agree(&problems, &solved, &String::from_utf8_lossy(&output.stdout));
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
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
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

fn read_group(table: &str, stipulation: Provable) -> Fallible<Vec<Problem>> {
    let mut problems = Vec::new();
    for row in table.lines().skip(1) {
        let [id, fen, written, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("too few columns: {row}").into());
        };
        if written.parse() == Ok(stipulation) {
            let mut setup: Setup = fen.parse()?;
            if setup.turn != stipulation.conventional_starter() {
                swap_colors(&mut setup);
            }
            let (position, _) = AnyPosition::from_fen(&setup.to_string(), Some(Variant::Chess))?;
            problems.push(Problem { id: id.to_owned(), position });
        }
    }
    if problems.is_empty() {
        return Err(format!("the table has no {stipulation}").into());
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

fn solve(problems: &[Problem], stipulation: Provable) -> Fallible<Vec<(Solutions, u64)>> {
    let solve = |problem: &Problem| {
        let mut prover = Prover::new(problem.position, stipulation, Limits::default());
        Ok((prover.solve()?, prover.nodes()))
    };
    problems.iter().map(solve).collect()
}

fn popeye_input(problems: &[Problem], stipulation: Provable, option: &str) -> Fallible<String> {
    let mut input = String::new();
    for (index, Problem { position, .. }) in problems.iter().enumerate() {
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
        let theirs = popeye_lines(report);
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
    line.iter().map(spell).collect()
}

/// Reads lines such as `1.f2-f1=B Sf6*e8   2.0-0 Qe8-h8 #`.
fn popeye_lines(report: &str) -> Lines {
    let read_move = |word: &str| {
        let word = word.rsplit('.').next()?;
        if word.starts_with("0-0") {
            return Some(word.to_owned());
        }
        let word = word.trim_start_matches(char::is_uppercase).replace(['-', '*', '='], "");
        (word.len() >= 4).then(|| word.replace('S', "n").to_lowercase())
    };
    let lines = report.lines().filter(|line| line.trim_start().starts_with("1."));
    lines.map(|line| line.split_whitespace().filter_map(read_move).collect()).collect()
}
