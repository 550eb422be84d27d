//! The play that is laid out for printing.

use das_rules::{AnyPosition, ENGLISH, Move};
use das_solver::{Attack, Genre, Limits, Prover, Variation};

use crate::{MORPHY, position, prover, uci_line};

fn spell(position: &AnyPosition, moves: &[Move]) -> String {
    moves.iter().map(|&it| position.notate(it).spelled(&ENGLISH)).collect::<Vec<_>>().join("/")
}

fn attacks(position: &AnyPosition, list: &[Attack]) -> String {
    let write = |it: &Attack| {
        let (next, mut text) = (position.after(it.attack), spell(position, &[it.attack]));
        if it.is_zugzwang {
            text += " zz";
        }
        if !it.threats.is_empty() {
            text += &format!(" [{}]", attacks(&next.after(Move::NULL), &it.threats));
        }
        text += &variations(&next, &it.variations);
        if !it.refutations.is_empty() {
            text += &format!(" but {}", spell(&next, &it.refutations));
        }
        text
    };
    list.iter().map(write).collect::<Vec<_>>().join(", ")
}

fn variations(position: &AnyPosition, list: &[Variation]) -> String {
    let write = |it: &Variation| {
        let replies = attacks(&position.after(it.defences[0]), &it.replies);
        format!(
            " ({} {replies}{})",
            spell(position, &it.defences),
            if it.replies.len() > 1 { " dual" } else { "" }
        )
    };
    list.iter().map(write).collect()
}

/// The set play, the tries and the keys.
fn outline(fen: &str, stipulation: &str) -> [String; 3] {
    let analysis = prover(fen, stipulation, Limits::default()).analyse().expect("in budget");
    assert!(!analysis.is_abridged);
    let start = position(fen);
    let set_play = variations(&start.after(Move::NULL), &analysis.set_play);
    [set_play, attacks(&start, &analysis.tries), attacks(&start, &analysis.keys)]
}

#[test]
fn a_zugzwang_groups_like_defences() {
    let bishop = "(Bh2/Bg3/Bf4/Be5/Bd6/Bc7 Rxa7#)";
    let [set_play, tries, keys] = outline(MORPHY, "#2");
    assert_eq!(set_play.trim(), bishop);
    assert_eq!(tries, format!("Ra5 zz {bishop} but a6"));
    assert_eq!(keys, format!("Ra6 zz (bxa6 b7#) {bishop}"));
}

#[test]
fn moves_that_parry_nothing_are_left_out() {
    let [.., keys] = outline("7k/p7/8/8/8/8/2R5/1R2K3 w - - 0 1", "#2");
    assert_eq!(keys, "Rb7 [Rc8#], Rc7 [Rb8#]");
}

#[test]
fn a_choice_of_mates_is_a_dual() {
    let [set_play, ..] = outline("k7/2K5/8/8/8/8/8/1R1R4 w - - 0 1", "#2");
    assert_eq!(set_play, " (Ka7 Ra1#)");
    let [set_play, ..] = outline("k7/2K5/8/8/8/8/3R4/1R6 w - - 0 1", "#2");
    assert_eq!(set_play, " (Ka7 Ra1#, Ra2# dual)");
}

#[test]
fn help_play_has_set_lines() {
    let fen = "7k/8/6K1/8/8/8/8/R7 b - - 0 1";
    let analysis = prover(fen, "h#1", Limits::default()).analyse().expect("in budget");
    assert_eq!(uci_line(position(fen).after(Move::NULL), &analysis.set_lines.concat()), "a1a8");
    assert_eq!(uci_line(position(fen), &analysis.solutions.list[0].moves), "h8g8,a1a8");
}

#[test]
fn a_huge_tree_is_abridged_but_keeps_every_key() {
    let mut prover = prover("8/8/8/3k4/8/8/7Q/K7 w - - 0 1", "#10", Limits::default());
    let analysis = prover.analyse().expect("in budget");
    assert!(analysis.is_abridged);
    assert_eq!(analysis.keys.len(), analysis.solutions.list.len());
    assert!(analysis.keys.iter().all(|key| key.threats.len() + key.variations.len() > 0));
}

/// Replays every line after every defence of its group, and requires it to end in the goal.
fn assert_ends_in_goal(prover: &Prover, position: &AnyPosition, attack: &Attack) {
    assert!(position.legal_moves().contains(&attack.attack));
    let next = position.after(attack.attack);
    assert_eq!(prover.is_goal(&next), attack.threats.is_empty() && attack.variations.is_empty());
    attack.threats.iter().for_each(|it| assert_ends_in_goal(prover, &next.after(Move::NULL), it));
    for Variation { defences, replies } in &attack.variations {
        for next in defences.iter().map(|&defence| next.after(defence)) {
            assert_eq!(prover.is_goal(&next), replies.is_empty());
            replies.iter().for_each(|reply| assert_ends_in_goal(prover, &next, reply));
        }
    }
}

#[test]
fn every_line_of_the_das_problems_ends_in_the_goal() {
    for row in include_str!("../../../../tests/data/das/problems.tsv").lines().skip(1) {
        let columns: Vec<_> = row.split('\t').collect();
        let mut prover = prover(columns[1], columns[2], Limits::default());
        let analysis = prover.analyse().expect(row);
        assert!(!analysis.is_abridged, "{row}");
        if prover.stipulation().genre() != Genre::Help {
            assert_eq!(analysis.keys.len(), analysis.solutions.list.len(), "{row}");
        }
        for attack in analysis.keys.iter().chain(&analysis.tries) {
            assert_ends_in_goal(&prover, prover.position(), attack);
        }
        assert!(analysis.keys.iter().all(|key| key.refutations.is_empty()), "{row}");
        assert!(analysis.tries.iter().all(|it| it.refutations.len() == 1), "{row}");
    }
}
