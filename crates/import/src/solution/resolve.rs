//! From the written tree to legal moves.

use std::collections::HashSet;

use das_record::{Code, Diagnostic, Span, cap, quote};
use das_rules::{AnyPosition, Ending, Mark, Move, San};

use super::{
    Branch, Play,
    fit::{Fitter, Place},
    route,
    tokens::Effect,
    tree::{Choice, Node, Outline, Tree, Turn, is_refuted},
};
use crate::{Translated, problem::fault, unquoted::Unquoted};

/// What a branch costs, where trying a move costs 1.
const BRANCH_FUEL: usize = 5;

pub(super) struct Resolver<'a> {
    tree: &'a Tree,
    solution: &'a Unquoted,
    fitter: Fitter<'a>,
    diagnostics: Vec<Diagnostic>,
    /// The nodes whose comments are written.
    told: HashSet<usize>,
    /// The choices that were played somewhere.
    played: HashSet<Span>,
    is_cut_short: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(
        Outline { tree, diagnostics, .. }: &'a Outline,
        solution: &'a Unquoted,
        fuel: &'a mut usize,
    ) -> Self {
        let (fitter, diagnostics) = (Fitter { tree, fuel }, diagnostics.clone());
        let (told, played) = Default::default();
        Resolver { tree, solution, fitter, diagnostics, told, played, is_cut_short: false }
    }

    /// The first moves for each start: those that fit it best.
    pub fn share_out(&mut self, starts: &[(AnyPosition, Play)]) -> Vec<Vec<usize>> {
        let mut shares = vec![Vec::new(); starts.len()];
        for root in self.tree.after(self.tree.root()) {
            let best = shares.iter_mut().zip(starts).min_by_key(|(share, start)| {
                let misfit =
                    (starts.len() > 1).then(|| self.fitter.misfit(root, Place::start(start)));
                (misfit, share.len())
            });
            best.into_iter().for_each(|(share, _)| share.push(root.id));
        }
        shares
    }

    /// The solutions, followed by the set play and the tries.
    pub fn resolve(&mut self, roots: &[usize], start: &(AnyPosition, Play)) -> Vec<Branch> {
        let mut branches = Vec::new();
        self.grow(roots, Place::start(start), &mut branches);
        branches.sort_by_key(|root| (root.is_try(), root.san == "--"));
        branches
    }

    /// Gives a record the diagnostics and the comments that follow no move. Returns whether the
    /// text must be kept too, since some line was not followed to its end.
    pub fn finish(mut self, record: &mut Translated) -> bool {
        let solution = self.solution;
        for node in self.tree.iter() {
            match &node.turn {
                _ if !self.told.contains(&node.id) => {
                    for &span in &node.comments {
                        record.push_comment(span.of(&solution.text), solution.locate(span));
                    }
                }
                Turn::Choices(choices) if *self.fitter.fuel > 0 => {
                    for choice in choices {
                        if !self.played.contains(&choice.span) {
                            self.fault(choice, "fits after none of the moves before it");
                        }
                    }
                }
                _ => {}
            }
        }
        if *self.fitter.fuel == 0 {
            let fault = "the solution's alternatives stand for too many lines to follow";
            let fault = Diagnostic::new(Code::LimitExceeded, Span::new(0, 0), fault);
            self.diagnostics.push(fault.help("write the lines out"));
        }
        // An error keeps the text of the whole entry anyway.
        let is_cut_short = self.is_cut_short && !self.diagnostics.iter().any(Diagnostic::is_error);
        let placed = |it: Diagnostic| Diagnostic { span: solution.locate(it.span), ..it };
        record.diagnostics.extend(self.diagnostics.into_iter().map(placed));
        is_cut_short
    }

    fn fault(&mut self, choice: &Choice, what: &str) {
        let is_new = self.diagnostics.iter().all(|it| it.span != choice.span || !it.is_error());
        if is_new && cap::has_room(self.diagnostics.len(), true) {
            let fault = format!("{} {what}", quote(choice.span.of(&self.solution.text)));
            self.diagnostics.push(Diagnostic::new(Code::BadImport, choice.span, fault));
        }
    }

    fn warn(&mut self, span: Span, what: &str, help: &str) {
        if self.diagnostics.iter().all(|known| known.span != span) {
            let warning = format!("{} {what}", quote(span.of(&self.solution.text)));
            cap::push(&mut self.diagnostics, fault(span, warning, help).warning());
        }
    }

    /// Adds the branches that some alternatives stand for.
    fn grow(&mut self, ids: &[usize], place: Place, branches: &mut Vec<Branch>) {
        for node in ids.iter().map(|&id| &self.tree[id]) {
            let shared = Place { is_shared: true, ..place };
            match &node.turn {
                _ if !self.fitter.burn(1) => return,
                _ if node.skipped > 0 => self.grow_route(node, place, branches),
                Turn::Pass => self.add(Move::NULL, None, node, place, branches),
                Turn::Unnamed => {
                    let moves = self.fitter.unnamed(node, ids, place);
                    self.check_gap(node, &moves, place);
                    for legal in moves {
                        let place = if legal == Move::NULL { place } else { shared };
                        self.add(legal, None, node, place, branches);
                    }
                }
                Turn::Choices(choices) => {
                    let chosen = self.fitter.chosen(choices, node, place);
                    self.check_pairing(choices, &chosen, place);
                    for (index, choice) in chosen {
                        let lane = Some((index, choices.len()));
                        let place =
                            if choices.len() > 1 { Place { lane, ..shared } } else { place };
                        self.grow_choice(choice, node, ids, place, branches);
                    }
                }
            }
        }
        if place.ply > 0 {
            branches.sort_by_key(Branch::is_try);
        }
    }

    fn check_gap(&mut self, node: &Node, moves: &[Move], place: Place) {
        if node.is_left_out
            && place.play.plies.is_some()
            && !place.play.is_battle
            && let Some(&legal) = moves.first().filter(|&&it| it != Move::NULL)
        {
            let help = format!("print it; {} fits", plain(legal, &place));
            self.warn(node.span, "follows a move that is left out", &help);
        }
    }

    fn check_pairing(&mut self, choices: &[Choice], chosen: &[(usize, &Choice)], place: Place) {
        if let Some((own, count)) = place.lane
            && count == choices.len()
            && !place.is_defence()
            && !chosen.is_empty()
            && chosen.iter().all(|it| it.0 != own)
            && let Some(paired) = choices.get(own)
        {
            let help = "two lists of the same length pair off, so give them one order";
            self.warn(paired.span, "does not fit the move that it is paired with", help);
        }
    }

    /// The moves that a series leaves out before a choice: the route after which the rest of the
    /// line fits, with captures only if it needs them. Says why if there is none.
    fn route(&mut self, choice: &Choice, node: &Node, place: Place) -> Option<Vec<Move>> {
        let mut only = None;
        for may_capture in [false, true] {
            // Captures multiply the routes, and must leave fuel for the other lines.
            let share = *self.fitter.fuel / if may_capture { 2 } else { 1 };
            let mut left = share;
            let mut routes =
                route::find(place.position, node.skipped, &choice.pattern, may_capture, &mut left);
            self.fitter.burn(share - left);
            if let [(route, _)] = &routes[..] {
                only.get_or_insert_with(|| route.clone());
            }
            let mut ends = HashSet::new();
            routes.retain(|route| {
                let ply = place.ply + 2 * node.skipped;
                let place = Place { position: &route.1, ply, ..place };
                let mut moves = route::arrivals(route, &choice.pattern);
                moves.retain(|&it| self.fitter.holds(it, choice.effect, node, place));
                ends.extend(moves.iter().map(|&it| route.1.after(it).fen()));
                !moves.is_empty()
            });
            // Which of several is meant matters only where a further gap depends on it.
            if ends.len() > 1 && routes.len() > 1 && self.has_later_gap(node) {
                let written = quote(choice.span.of(&self.solution.text));
                let warning = format!("the series is unchecked from {written} on");
                let warning = Diagnostic::new(Code::StrayText, choice.span, warning)
                    .note("its number leaves out moves, and several routes fill the gap");
                cap::push(&mut self.diagnostics, warning.help("print those moves"));
                return None;
            }
            if let Some((route, _)) = routes.into_iter().next() {
                return Some(route);
            }
        }
        // After the only route, the replay says what is wrong.
        if only.is_none() {
            let fault = "follows left-out moves, and no route of one man is found that makes the \
                         line work; mend it, or print those moves";
            self.fault(choice, fault);
        }
        only
    }

    fn has_later_gap(&self, node: &Node) -> bool {
        self.tree.after(node).any(|next| next.skipped > 0 || self.has_later_gap(next))
    }

    /// Puts in the moves that a series leaves out before a node.
    fn grow_route(&mut self, node: &Node, place: Place, mut branches: &mut Vec<Branch>) {
        let Some(choice) = node.choices().first() else { return };
        let Some(route) = self.route(choice, node, place) else { return self.is_cut_short = true };
        let mut position = Box::new(*place.position);
        for legal in route.into_iter().flat_map(|legal| [legal, Move::NULL]) {
            let san = plain(legal, &Place { position: &position, ..place });
            position.play(legal);
            branches.push(Branch::new(san, self.solution.locate(choice.span)));
            let Some(last) = branches.last_mut() else { return };
            branches = &mut last.next;
        }
        let place = Place { position: &position, ply: place.ply + 2 * node.skipped, ..place };
        for choice in node.choices() {
            self.grow_choice(choice, node, &[], place, branches);
        }
    }

    fn grow_choice(
        &mut self,
        choice: &Choice,
        node: &Node,
        siblings: &[usize],
        place: Place,
        branches: &mut Vec<Branch>,
    ) {
        self.played.insert(choice.span);
        let shared = Place { is_shared: true, ..place };
        let fits = choice.pattern.fits(place.position);
        let Some(written) = choice.pattern.san() else {
            if fits.is_empty() {
                return self.fault(choice, "stands for no legal move");
            }
            // The defender's `S~` claims every such move, and the attacker's only those that work.
            let mut moves = self.fitter.not_named(fits, siblings, place);
            if !place.is_defence() {
                moves = self.fitter.best(moves, choice.effect, node, place);
            }
            for legal in moves {
                self.add(legal, Some(choice), node, shared, branches);
            }
            return;
        };
        let best = self.fitter.best(fits, choice.effect, node, place);
        match best[..] {
            [legal, ..] if best.len() == 1 || choice.pattern.inherited.is_some() => {
                self.add(legal, Some(choice), node, place, branches);
            }
            // Where the same answer meets each reading of a defence, each is meant.
            [first, ..]
                if place.is_defence()
                    && !node.next.is_empty()
                    && self.fitter.holds(first, choice.effect, node, place) =>
            {
                for legal in best {
                    self.add(legal, Some(choice), node, shared, branches);
                }
            }
            // The replay says what is wrong with it.
            _ if self.fitter.burn(BRANCH_FUEL) => {
                self.is_cut_short = true;
                let branch = Branch::new(written.to_string(), self.solution.locate(choice.span));
                branches.push(Branch { glyph: self.glyph(choice, node, place), ..branch });
            }
            _ => {}
        }
    }

    /// A first move that is refuted is marked `?`, and its refutation `!`.
    fn glyph(&self, choice: &Choice, node: &Node, place: Place) -> &'static str {
        match choice.glyph {
            _ if node.is_refutation => "!",
            glyph if place.ply > 0 => glyph,
            glyph if glyph.starts_with('?') || is_refuted(self.tree, node) => "?",
            glyph => glyph,
        }
    }

    fn add(
        &mut self,
        legal: Move,
        choice: Option<&Choice>,
        node: &Node,
        place: Place,
        branches: &mut Vec<Branch>,
    ) {
        if !self.fitter.burn(BRANCH_FUEL + node.next.len() + branches.len() / 16) {
            return;
        }
        let Some(branch) = self.branch_for(legal, choice, node, place, branches) else { return };
        if legal == Move::NULL && place.position.is_check() {
            return self.is_cut_short = true;
        }
        let position = place.after(legal);
        let after = place.next(&position);
        let claims_stalemate = choice.filter(|choice| choice.effect == Effect::Stalemate);
        if let Some(choice) = claims_stalemate
            && place.play.plies.is_some()
            // After a defence against mate, it only says that the game is drawn.
            && (!place.is_defence() || place.play.ending == Ending::Stalemate)
            && after.position.ending() != Some(Ending::Stalemate)
        {
            self.fault(choice, "is marked as stalemate, but is none");
        }
        self.grow(&node.next, after, &mut branch.next);
    }

    /// Finds or makes a move's branch. It stands apart to keep the frames of the recursion small.
    fn branch_for<'b>(
        &mut self,
        legal: Move,
        choice: Option<&Choice>,
        node: &Node,
        place: Place,
        branches: &'b mut Vec<Branch>,
    ) -> Option<&'b mut Branch> {
        let san =
            choice.map_or_else(|| plain(legal, &place), |choice| claimed(legal, choice, &place));
        let span = self.solution.locate(choice.map_or(node.span, |choice| choice.span));
        let glyph = choice.map_or("", |choice| self.glyph(choice, node, place));
        let new = Branch { glyph, ..Branch::new(san, span) };
        // Lines that start alike are one tree, but in help play each is a solution of its own.
        let merges = place.play.is_battle || place.ply > 0;
        let is_same = |known: &Branch| known.san == new.san && known.is_try() == new.is_try();
        let index = branches.iter().position(|it| merges && is_same(it)).unwrap_or_else(|| {
            branches.push(new.clone());
            branches.len() - 1
        });
        let branch = branches.get_mut(index)?;
        let label = choice.and_then(|choice| choice.label);
        branch.comments.extend(label.map(|label| label.of(&self.solution.text).to_owned()));
        if self.told.insert(node.id) {
            let comments = node.comments.iter().map(|span| span.of(&self.solution.text).to_owned());
            branch.comments.extend(comments);
        }
        Some(branch)
    }
}

fn plain(legal: Move, place: &Place) -> String {
    if legal == Move::NULL { "--".to_owned() } else { place.position.notate(legal).to_string() }
}

/// The standard spelling, but with the text's false claims, so that the replay reports them. A
/// capture or a check need not hold after each of several alternatives.
fn claimed(legal: Move, choice: &Choice, place: &Place) -> String {
    let notated = place.position.notate(legal);
    let mut san = notated.san();
    if let San::Move(written) = &mut san {
        written.capture |= choice.pattern.capture && !place.is_shared && written.role.is_some();
    }
    let mark = match (choice.effect, notated.mark) {
        (Effect::Mate, _) => Mark::Mate,
        (Effect::Check, Mark::None) if !place.is_shared => Mark::Check,
        (_, mark) => mark,
    };
    format!("{san}{}", mark.text())
}
