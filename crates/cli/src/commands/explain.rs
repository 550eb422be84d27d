//! `das explain`

use clap::Args;
use das_record::Code;

use crate::{
    exit::{Exit, Failure},
    output::Output,
};

/// A link to `docs/rules.md`, which `cargo package` replaces with the file.
const RULES: &str = include_str!("../../rules.md");
const WIDTH: usize = 79;

/// Explain a diagnostic or a rule of the game
#[derive(Args)]
#[command(after_help = "\
Examples:
  das explain                  List the codes and the rules
  das explain wrong-suffix
  das explain S7")]
pub struct Explain {
    /// A diagnostic's code, or a rule of Das chess
    code: Option<String>,
}

impl Explain {
    pub fn run(self) -> Result<Exit, Failure> {
        let text = match self.code {
            None => index(),
            Some(name) => explain(&name).ok_or_else(|| unknown(&name))?,
        };
        let mut output = Output::open(None)?;
        output.write_trusted(text.as_bytes())?;
        output.finish().map(|()| Exit::Clean)
    }
}

fn explain(name: &str) -> Option<String> {
    if let Ok(code) = name.to_ascii_lowercase().parse::<Code>() {
        return Some(format!(
            "{code} ({})\n\n{}",
            code.severity().name(),
            plain(code.explanation())
        ));
    }
    let rule = rules().find(|rule| rule.id.eq_ignore_ascii_case(name))?;
    let legend = "[note], [book] and [wiki] are the public texts that describe the game. A ruling \
                  is this project's choice where they are silent or unclear, not the inventor's rule.";
    let has_marks =
        ["[note", "[book", "[wiki", "ruling"].iter().any(|mark| rule.text.contains(mark));
    let legend = if has_marks { format!("\n{}", plain(legend)) } else { String::new() };
    Some(format!(
        "Rule {} of Das chess ({})\n\n{}{legend}",
        rule.id,
        rule.section,
        plain(&rule.text)
    ))
}

fn unknown(name: &str) -> Failure {
    let codes: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
    let hint = match similar::get_close_matches(name, &codes, 1, 0.7).first() {
        Some(close) => format!("did you mean `{close}`?"),
        None => "`das explain` lists them".to_owned(),
    };
    Failure::Trouble(format!("`{name}` is no diagnostic's code and no rule; {hint}"))
}

fn index() -> String {
    let mut text = String::from("Diagnostics:\n");
    for code in Code::ALL {
        let summary = code.explanation().lines().next().unwrap_or_default();
        text += &format!("  {code:<22}{:<9}{summary}\n", code.severity().name());
    }
    text += "\nRules of Das chess:\n";
    for section in rules().collect::<Vec<_>>().chunk_by(|a, b| a.section == b.section) {
        let ids: Vec<&str> = section.iter().map(|rule| rule.id).collect();
        text += &format!("  {:<22}{}\n", section[0].section, ids.join(" "));
    }
    text + "\n`das explain CODE` or `das explain RULE` tells more.\n"
}

struct Rule {
    id: &'static str,
    section: &'static str,
    text: String,
}

/// The list items and table rows that start with a bold id.
fn rules() -> impl Iterator<Item = Rule> {
    let mut section = "";
    RULES.lines().filter_map(move |line| {
        if let Some(heading) = line.strip_prefix("## ") {
            section = heading.split_once(". ").map_or(heading, |(_, name)| name);
        }
        let bold = line.strip_prefix("- **").or(line.strip_prefix("| **"))?;
        let (id, rest) = bold.split_at_checked(bold.find([' ', '*'])?)?;
        id.get(1..)?.parse::<u8>().ok()?;
        let rest = rest.replacen("**", "", 1);
        let cells: Vec<&str> = rest.trim_matches([' ', '|']).split(" | ").collect();
        let text = match cells[..] {
            [letters, pieces, moves] => format!("{pieces}, written {letters}. {moves}"),
            _ => rest.trim().to_owned(),
        };
        Some(Rule { id, section, text: text.replace("\\|", "|").replace("**", "") })
    })
}

/// Markdown for a terminal: paragraphs wrapped, and examples indented.
fn plain(markdown: &str) -> String {
    let (mut text, mut is_example) = (String::new(), false);
    for line in markdown.lines() {
        if line.starts_with("```") {
            is_example = !is_example;
            continue;
        }
        match is_example {
            true => text += format!("    {line}").trim_end(),
            false => {
                text += &textwrap::fill(
                    line,
                    textwrap::Options::new(WIDTH)
                        .break_words(false)
                        .word_splitter(textwrap::WordSplitter::NoHyphenation),
                )
            }
        }
        text.push('\n');
    }
    text
}
