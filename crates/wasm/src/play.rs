//! The moves that can be made at a place in a record, and changes to the record there.

use das::{Game, Move, Node, NodeId, Position, Record, Role};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Fault;

#[derive(Deserialize)]
pub struct Place {
    pub record: usize,
    /// Which of the alternatives is taken at each ply.
    path: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Change {
    /// In UCI, which is the same in every language.
    Play(String),
    Comment(String),
    Nags(Vec<u8>),
    Tag(String, Option<String>),
    Promote,
    Remove,
}

impl Place {
    fn find<'a>(&self, game: &'a Game) -> Result<Node<'a>, Fault> {
        let node = self.path.iter().try_fold(game.root(), |node, &at| node.children().nth(at));
        Ok(node.ok_or("the record has no such move")?)
    }

    fn position(&self, record: &Record) -> Result<Position, Fault> {
        Ok(self.find(&record.legal_part().ok_or("the record has no position")?)?.position())
    }

    /// Null if the record cannot be replayed at all.
    pub fn describe(&self, record: &Record) -> Result<Value, Fault> {
        if record.start().is_none() {
            return Ok(Value::Null);
        }
        let position = self.position(record)?;
        let states = [
            (position.is_checkmate(), "mate"),
            (position.is_stalemate(), "stalemate"),
            (position.is_check(), "check"),
        ];
        Ok(json!({
            "fen": position.fen(),
            "state": states.into_iter().find_map(|(holds, name)| holds.then_some(name)),
            "moves": Vec::from_iter(position.legal_moves().iter().map(|it| describe(record, it))),
        }))
    }

    pub fn moves_between(&self, record: &Record, from: &str, to: &str) -> Result<Value, Fault> {
        let moves = self.position(record)?.moves_between(from.parse()?, to.parse()?)?;
        Ok(moves.iter().map(|legal| describe(record, legal)).collect())
    }

    pub fn read(&self, record: &Record, typed: &str) -> Result<Value, Fault> {
        Ok(describe(record, &record.find_move(&self.position(record)?, typed)?))
    }

    /// The record's new text, and the path to show in it.
    pub fn change(&self, record: &Record, change: Change) -> Result<Value, Fault> {
        let mut game = record.game()?;
        let node = self.find(&game)?;
        let (mut id, position) = (node.id(), node.position());
        let upward = std::iter::successors(Some(node), |node| node.parent());
        let line: Vec<NodeId> = upward.map(|node| node.id()).collect();
        let mut node = game.node_mut(id).ok_or("the record has no such move")?;
        match change {
            Change::Play(written) => {
                id = node.play_move(position.find_move(&written)?)?.id();
                game.conclude_at(id);
            }
            Change::Comment(text) => {
                node.set_comment(&text)?;
            }
            Change::Nags(nags) => {
                nags.into_iter().fold(node.clear_nags(), |node, nag| node.add_nag(nag));
            }
            Change::Tag(name, Some(value)) => game.set_tag(&name, &value)?,
            Change::Tag(name, None) => game.remove_tag(&name)?,
            Change::Promote => {
                for id in line {
                    game.node_mut(id).as_mut().map(das::NodeMut::promote);
                }
            }
            Change::Remove => {
                node.remove();
                id = line.get(1).copied().unwrap_or(id);
            }
        }
        Ok(json!({ "text": game.to_record()?.text(), "path": path_to(&game, id) }))
    }
}

fn path_to(game: &Game, id: NodeId) -> Vec<usize> {
    let upward = std::iter::successors(game.node(id), |node| node.parent());
    let among_alternatives =
        |node: Node<'_>| node.parent()?.children().position(|own| own.id() == node.id());
    let mut path: Vec<usize> = upward.filter_map(among_alternatives).collect();
    path.reverse();
    path
}

fn describe(record: &Record, legal: &Move) -> Value {
    json!({
        "san": record.spell(*legal),
        "uci": legal.uci(),
        "from": legal.origin().map(|square| square.to_string()),
        "to": legal.target().map(|square| square.to_string()),
        "role": legal.role().map(Role::letter),
        "promotion": legal.promotion().map(Role::letter),
        "boarding": legal.boarding().map(Role::letter),
        "castling": legal.castling().map(Role::letter),
        "captures": legal.capture().is_some(),
        "leaves": legal.leaves_ship(),
    })
}
