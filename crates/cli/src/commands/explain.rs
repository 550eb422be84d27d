//! `das explain`

use clap::Args;
use das_record::Code;

use crate::{
    exit::{Exit, Failure},
    output::Output,
};

/// A link to `docs/rules.md`, which `cargo package` replaces with the file.
const RULES: &str = include_str!("../../rules.md");
const RUSSIAN_RULES: &str = include_str!("../../rules.ru.md");
const WIDTH: usize = 79;

/// Each piece's names in English and in Russian, and the rules about it.
const PIECES: &[(&[&str], &str)] = &[
    (&["king", "король"], "M1 C1 C2"),
    (&["queen", "bishop", "ферзь", "слон"], "M1"),
    (&["rook", "ладья"], "M1 C3"),
    (&["knight", "конь"], "M1 S1"),
    (&["pawn", "пешка"], "P1 P2 P3 P4"),
    (&["ship", "корабль"], "M2 S1 S2 S8"),
    (&["valkyrie", "valkiria", "валькирия"], "M3"),
    (&["amazon", "амазонка"], "M4 B3 S1"),
    (&["centurion", "центурион"], "M5 B3 S1"),
    (&["magister", "магистр"], "M6 M7"),
    (&["elva", "эльва"], "M7"),
    (&["wing", "inverted magister", "крыло", "перевернутый магистр"], "M7 M6"),
    (&["transport", "trooper", "frigate", "транспорт", "фрегат"], "S2 S3 S4 S5 C4"),
    (&["descent", "rider", "десант", "всадник"], "S2 S5 S6"),
    (&["pirate", "пират"], "S2 S5 S6 S7"),
    (&["legate", "легат"], "M8"),
];

/// Explain a diagnostic, a rule of the game or a piece
#[derive(Args)]
#[command(after_help = "\
Examples:
  das explain                  List the codes and the rules
  das explain wrong-suffix
  das explain S7
  das explain Valkyrie
  das explain Фрегат")]
pub struct Explain {
    /// A diagnostic's code, a rule of Das chess, or a piece's name in English or Russian
    code: Option<String>,
}

impl Explain {
    pub fn run(self) -> Result<Exit, Failure> {
        let text = match self.code {
            None => index(),
            Some(name) => explain(&name).ok_or_else(|| unknown(&name))?,
        };
        Output::print(None, text.as_bytes())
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
    let name = das_record::list::folded(name.trim());
    let piece = PIECES.iter().find(|(names, _)| names.contains(&name.as_str()));
    let is_russian = piece.is_some() && !name.is_ascii();
    let page = if is_russian { RUSSIAN_RULES } else { RULES };
    let describe = |id: &str| {
        let Rule { id, section, text } = rules(page).find(|it| it.id.eq_ignore_ascii_case(id))?;
        let title = if is_russian {
            format!("Правило {id}")
        } else {
            format!("Rule {id} of Das chess")
        };
        Some(format!("{title} ({section})\n\n{}", plain(&text)))
    };
    let ids = piece.map_or(name.as_str(), |piece| piece.1).split(' ');
    let text = ids.map(describe).collect::<Option<Vec<_>>>()?.join("\n");
    let legend = if is_russian {
        "[заметка], [учебник] и [вики] — опубликованные описания игры. Где они молчат или неясны, \
         решение принято этим проектом и не является правилом изобретателя."
    } else {
        "[note], [book] and [wiki] are the public texts that describe the game. A ruling is this \
         project's choice where they are silent or unclear, not the inventor's rule."
    };
    let has_marks =
        is_russian || ["[note", "[book", "[wiki", "ruling"].iter().any(|mark| text.contains(mark));
    Some(if has_marks { format!("{text}\n{}", plain(legend)) } else { text })
}

fn unknown(name: &str) -> Failure {
    let codes: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
    let hint = match similar::get_close_matches(name, &codes, 1, 0.7).first() {
        Some(close) => format!("did you mean `{close}`?"),
        None => "`das explain` lists them".to_owned(),
    };
    Failure::Trouble(format!("`{name}` is no diagnostic's code, no rule and no piece; {hint}"))
}

fn index() -> String {
    let mut text = String::from("Diagnostics:\n");
    for code in Code::ALL {
        let summary = code.explanation().lines().next().unwrap_or_default();
        text += &format!("  {code:<22}{:<9}{summary}\n", code.severity().name());
    }
    text += "\nRules of Das chess:\n";
    for section in rules(RULES).collect::<Vec<_>>().chunk_by(|a, b| a.section == b.section) {
        let ids: Vec<&str> = section.iter().map(|rule| rule.id).collect();
        text += &format!("  {:<22}{}\n", section[0].section, ids.join(" "));
    }
    text + "\n`das explain` with a code, a rule or the name of a piece tells more.\n"
}

struct Rule {
    id: &'static str,
    section: &'static str,
    text: String,
}

/// The list items and table rows that start with a bold id.
fn rules(page: &'static str) -> impl Iterator<Item = Rule> {
    let mut section = "";
    page.lines().filter_map(move |line| {
        if let Some(heading) = line.strip_prefix("## ") {
            section = heading.split_once(". ").map_or(heading, |(_, name)| name);
        }
        let bold = line.strip_prefix("- **").or(line.strip_prefix("| **"))?;
        let (id, rest) = bold.split_at_checked(bold.find([' ', '*'])?)?;
        id.get(1..2)?.parse::<u8>().ok()?;
        let rest = rest.replacen("**", "", 1);
        let cells: Vec<&str> = rest.trim_matches([' ', '|']).split(" | ").collect();
        let text = match cells[..] {
            [letters, pieces, moves] if !section.is_ascii() => {
                format!("{pieces} ({letters}). {moves}")
            }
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
