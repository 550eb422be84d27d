//! The `das` binary from end to end.

#![allow(clippy::unwrap_used, reason = "a test's helpers may panic")]

mod annotations;
mod archives;
mod baseline;
mod cases;
mod config;
mod cut_off;
mod docs;
mod duplicates;
mod explain;
mod fix;
mod folder;
mod formatting;
mod integrations;
mod inventor;
mod json;
mod keeping;
mod languages;
mod limits;
mod lists;
mod notations;
mod old_notations;
mod outputs;
mod pasted;
mod positions;
mod problem_checks;
mod problem_conversions;
mod problem_formats;
mod problem_imports;
mod problems;
mod puzzles;
mod quirks;
mod reference;
mod reports;
mod rulings;
mod select;
mod show;
mod slips;
mod solve;
mod spelling;
mod stored;
mod support;
mod tables;
mod zips;
