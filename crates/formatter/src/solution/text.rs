//! A solution as problemists print it. Moves are numbered from 1, whichever side starts.

use das_record::Language;
use das_record::problem::{Attack, Goal, Solution, Variation};
use das_rules::{AnyPosition, Ending, Letters, Move};

use super::Solved;

const INDENT: usize = 2;

/// Only the solutions, one a line: the keys, or the whole lines of help play.
pub fn keys(solved: &Solved, language: Language) -> String {
    let mut page = Page::new(solved, language);
    for solution in &solved.analysis.solutions.list {
        page.solution(solution, 0);
    }
    if solved.analysis.solutions.list.is_empty() || solved.analysis.solutions.is_capped {
        page.conclusion();
    }
    page.text
}

/// Set play, tries and solutions, and a last word on how complete they are.
pub fn play(solved: &Solved, language: Language) -> String {
    let (mut page, Solved { start, analysis, .. }) = (Page::new(solved, language), solved);
    if !analysis.set_play.is_empty() || !analysis.set_lines.is_empty() {
        page.text += "Set play\n";
        let passed = start.after(Move::NULL);
        for line in &analysis.set_lines {
            let line = page.line(passed, line, page.first_ply() + 1);
            page.push(INDENT, &line);
        }
        page.variations(&passed, &analysis.set_play, 1, INDENT);
        page.text += "\n";
    }
    page.section(["Try", "Tries"], analysis.tries.len(), |page| {
        analysis.tries.iter().for_each(|attack| page.first_move(attack, "?", ""));
    });
    page.section(["Solution", "Solutions"], analysis.solutions.list.len(), |page| {
        for (at, solution) in analysis.solutions.list.iter().enumerate() {
            match analysis.keys.get(at) {
                Some(key) => page.first_move(key, "!", shortness(solution)),
                None => page.solution(solution, INDENT),
            }
        }
    });
    page.conclusion();
    page.text
}

fn shortness(solution: &Solution) -> &'static str {
    if solution.is_short { " (short)" } else { "" }
}

/// `2.` before the starter's move and `2...` before the answer, for plies counted from 0.
fn number(ply: usize) -> String {
    format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." })
}

fn is_bare(attack: &Attack) -> bool {
    attack.threats.is_empty() && attack.variations.is_empty()
}

struct Page<'a> {
    solved: &'a Solved,
    letters: &'static Letters,
    text: String,
}

impl Page<'_> {
    fn new(solved: &Solved, language: Language) -> Page<'_> {
        Page { solved, letters: language.letters(), text: String::new() }
    }

    fn push(&mut self, indent: usize, line: &str) {
        self.text += &format!("{:indent$}{line}\n", "");
    }

    fn section(&mut self, titles: [&str; 2], count: usize, write: impl FnOnce(&mut Self)) {
        if count > 0 {
            self.push(0, titles[usize::from(count > 1)]);
            write(self);
            self.text += "\n";
        }
    }

    fn conclusion(&mut self) {
        let analysis = &self.solved.analysis;
        let count = analysis.solutions.list.len();
        let mut line = match count {
            _ if analysis.solutions.is_capped => format!("More than these {count} solutions."),
            0 => "No solution. The search is complete.".to_owned(),
            1 => "1 solution. The search is complete.".to_owned(),
            _ => format!("{count} solutions. The search is complete."),
        };
        if analysis.is_abridged {
            line += " Some of the play is not shown.";
        }
        self.push(0, &line);
    }

    /// A help problem with a half move starts in the middle of a move.
    fn first_ply(&self) -> usize {
        let stipulation = self.solved.stipulation;
        usize::from(stipulation.has_half_move())
    }

    /// Alternatives, parted by `/`.
    fn choice(&self, position: &AnyPosition, moves: impl IntoIterator<Item = Move>) -> String {
        let is_stalemate = |legal| {
            self.solved.stipulation.goal() == Goal::Stalemate
                && position.after(legal).ending() == Some(Ending::Stalemate)
        };
        let spell = |legal| {
            position.notate(legal).spelled(self.letters)
                + if is_stalemate(legal) { "=" } else { "" }
        };
        moves.into_iter().map(spell).collect::<Vec<_>>().join("/")
    }

    fn line(&self, mut position: AnyPosition, moves: &[Move], first_ply: usize) -> String {
        let words = moves.iter().zip(first_ply..).map(|(&legal, ply)| {
            let is_numbered = ply.is_multiple_of(2) || ply == first_ply;
            let word = self.choice(&position, [legal]);
            position.play(legal);
            if is_numbered { number(ply) + &word } else { word }
        });
        words.collect::<Vec<_>>().join(" ")
    }

    fn solution(&mut self, solution: &Solution, indent: usize) {
        let Solved { start, stipulation, defender_starts, .. } = *self.solved;
        let line = self.line(start, &solution.moves, self.first_ply());
        let line = match defender_starts {
            true => format!("{} moves first, and has no defence", start.turn()),
            _ if stipulation.has_lines() => line,
            _ => line + "!",
        };
        self.push(indent, &(line + shortness(solution)));
    }

    fn first_move(&mut self, attack: &Attack, mark: &str, shortness: &str) {
        let start = self.solved.start;
        if self.solved.defender_starts {
            self.push(INDENT, &format!("{} moves first{shortness}", start.turn()));
            self.answers(&start, attack, 0, 2 * INDENT);
        } else {
            let lead = format!("1.{}{mark}{shortness}", self.choice(&start, [attack.attack]));
            self.play_after(lead, &start.after(attack.attack), attack, 0, INDENT);
        }
    }

    /// Ends the line `lead`, whose last move is `attack`, and writes the play under it.
    fn play_after(
        &mut self,
        mut lead: String,
        position: &AnyPosition,
        attack: &Attack,
        ply: usize,
        indent: usize,
    ) {
        // Forced play stays on one line.
        if let ([only], [], 1..) = (&attack.variations[..], &attack.threats[..], ply)
            && let Some(&defence) = only.defences.first()
            && (only.replies.is_empty() || !attack.is_zugzwang && only.defences.len() == 1)
        {
            let lead = format!("{lead} {}", self.choice(position, only.defences.iter().copied()));
            return self.replies(lead, &position.after(defence), &only.replies, ply + 2, indent);
        }
        let inner = indent + INDENT;
        if attack.threats.is_empty() {
            lead += if attack.is_zugzwang { " zugzwang" } else { "" };
            self.push(indent, &lead);
        } else if attack.threats.iter().all(is_bare) {
            let threats = attack.threats.iter().map(|threat| threat.attack);
            let threats = self.choice(&position.after(Move::NULL), threats);
            self.push(indent, &format!("{lead} threat: {}{threats}", number(ply + 2)));
        } else {
            self.push(indent, &lead);
            for threat in &attack.threats {
                self.attack("threat: ", &position.after(Move::NULL), threat, ply + 2, inner);
            }
        }
        self.answers(position, attack, ply, inner);
    }

    fn attack(&mut self, lead: &str, at: &AnyPosition, attack: &Attack, ply: usize, indent: usize) {
        let lead = format!("{lead}{}{}", number(ply), self.choice(at, [attack.attack]));
        self.play_after(lead, &at.after(attack.attack), attack, ply, indent);
    }

    fn answers(&mut self, position: &AnyPosition, attack: &Attack, ply: usize, indent: usize) {
        self.variations(position, &attack.variations, ply + 1, indent);
        if !attack.refutations.is_empty() {
            let refutations = self.choice(position, attack.refutations.iter().copied());
            self.push(indent, &format!("but {}{refutations}!", number(ply + 1)));
        }
    }

    fn variations(
        &mut self,
        at: &AnyPosition,
        variations: &[Variation],
        ply: usize,
        indent: usize,
    ) {
        for Variation { defences, replies } in variations {
            // The same reply is spelled otherwise where it takes the defender.
            let mut groups: Vec<(String, Move, Vec<Move>)> = Vec::new();
            for &defence in defences {
                let spelled = self.choice(&at.after(defence), replies.iter().map(|it| it.attack));
                match groups.iter_mut().find(|(known, ..)| *known == spelled) {
                    Some((.., like)) => like.push(defence),
                    None => groups.push((spelled, defence, vec![defence])),
                }
            }
            for (_, first, like) in groups {
                let lead = number(ply) + &self.choice(at, like);
                self.replies(lead, &at.after(first), replies, ply + 1, indent);
            }
        }
    }

    /// Ends the line `lead`, whose last move is a defence.
    fn replies(
        &mut self,
        lead: String,
        at: &AnyPosition,
        replies: &[Attack],
        ply: usize,
        indent: usize,
    ) {
        match replies {
            [] => self.push(indent, &lead),
            [only] => self.attack(&(lead + " "), at, only, ply, indent),
            _ if replies.iter().all(is_bare) => {
                let duals = self.choice(at, replies.iter().map(|reply| reply.attack));
                self.push(indent, &format!("{lead} {}{duals} (dual)", number(ply)));
            }
            _ => {
                self.push(indent, &(lead + " (dual)"));
                replies.iter().for_each(|reply| self.attack("", at, reply, ply, indent + INDENT));
            }
        }
    }
}
