//! The `das` binary.

fn main() -> std::process::ExitCode {
    // Windows leaves it to each program to expand `*.pgn`.
    das_cli::run(wild::args_os()).into()
}
