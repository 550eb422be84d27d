//! Who each drawn man is, so that the script can name it in the reader's language.

use das_record::Language;
use das_rules::{Color, ENGLISH, Man, Role};
use serde::Serialize;

use crate::picture::pieces;

#[derive(Serialize)]
pub(super) struct Known {
    number: u8,
    fen: String,
    color: &'static str,
    /// The FEN letter of its kind, and of its rider's.
    role: char,
    rider: Option<char>,
    hull: Option<&'static str>,
    /// Its letter in English moves and in Russian ones.
    letters: [&'static str; 2],
    orthodox: bool,
}

pub(super) fn all() -> Vec<Known> {
    let name = |color: Color| color.pick("white", "black");
    let known = |man: Man| Known {
        number: pieces::number(man),
        fen: man.to_string(),
        color: name(man.color()),
        role: man.role().letter(),
        rider: man.rider().map(Role::letter),
        hull: man.hull().map(name),
        letters: [&ENGLISH, Language::Russian.letters()].map(|all| all[man.role() as usize]),
        orthodox: man.role().is_orthodox(),
    };
    Man::all().map(known).collect()
}
