use das_rules::{Coord, Man, Setup};

use super::{board::outside_files, words::describe};

/// A board in plain ASCII, every line ended.
///
/// Men have their FEN letters, a loaded ship is its rider's letter and its Ship's, spelled out
/// below the board, and marked squares stand in brackets. `flip` puts Black's side at the bottom.
pub fn text(setup: &Setup, marked: &[Coord], flip: bool) -> String {
    let has_outside = setup.men.iter().map(|(at, _)| at).chain(marked).any(|at| at.is_outside());
    let board = Board { setup, marked, flip, has_outside };
    let edge = format!("+{}+", "-".repeat(usize::from(setup.size) * 3 + 1));
    let mut lines = vec![board.line("", "", &edge, "")];
    lines.extend(board.in_order().rev().map(|rank| board.rank(rank)));
    lines.push(board.line("", "", &edge, ""));
    lines.push(board.file_letters());
    let loaded = setup.men.iter().filter(|(_, man)| man.role().is_loaded());
    lines.extend(loaded.map(|&(at, man)| format!("{} on {at}: {}", letters(man), describe(man))));
    lines.join("\n") + "\n"
}

struct Board<'a> {
    setup: &'a Setup,
    marked: &'a [Coord],
    flip: bool,
    has_outside: bool,
}

impl Board<'_> {
    /// The files from left to right, which are also the ranks from the bottom up.
    fn in_order(&self) -> impl DoubleEndedIterator<Item = u8> {
        let size = self.setup.size;
        (0..size).map(move |index| if self.flip { size - 1 - index } else { index })
    }

    fn line(&self, rank: &str, left: &str, middle: &str, right: &str) -> String {
        let left_width = if self.has_outside { 4 } else { 1 };
        format!("{rank:>2}{left:>left_width$}{middle}{right}").trim_end().to_owned()
    }

    fn rank(&self, rank: u8) -> String {
        let mut squares = String::from("| ");
        for file in self.in_order() {
            self.push_square(Coord::new(file, rank), ".", &mut squares);
        }
        let [left, right] = outside_files(self.flip).map(|file| {
            let mut square = String::from(" ");
            self.push_square(Coord::new(file, rank), " ", &mut square);
            square.trim_end_matches(' ').to_owned()
        });
        let left = if self.has_outside { format!("{left:<3}") } else { String::new() };
        self.line(&(u32::from(rank) + 1).to_string(), &left, &(squares + "|"), &right)
    }

    /// Appends three columns. An opening bracket takes the last column of the square before.
    fn push_square(&self, at: Coord, empty: &str, line: &mut String) {
        let mut square = self.setup.man_at(at).map_or_else(|| empty.to_owned(), letters);
        if self.marked.contains(&at) {
            let is_shared = line.pop() == Some(']');
            line.push(if is_shared { '|' } else { '[' });
            square.push(']');
        }
        line.push_str(&format!("{square:<3}"));
    }

    fn file_letters(&self) -> String {
        let letter = |file| format!("{}  ", Coord::file_letter(file));
        let files: String = self.in_order().map(letter).collect();
        let [left, right] = outside_files(self.flip).map(|file| {
            if self.has_outside { format!(" {} ", Coord::file_letter(file)) } else { String::new() }
        });
        self.line("", &left, &format!("  {files} "), &right)
    }
}

fn letters(man: Man) -> String {
    man.to_string().replace(['(', ')'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(fen: &str, marked: &[&str], flip: bool) -> String {
        let marked: Vec<Coord> = marked.iter().map(|name| Coord::parse(name).unwrap()).collect();
        text(&fen.parse().unwrap(), &marked, flip)
    }

    #[test]
    fn marks_keep_the_columns_beside_loaded_ships_and_outside() {
        let fen = "5k4/10/10/10/10/1(Ns)(aS)6(CS)/10/10/10/5K4[Cc] w - - 0 1";
        let expected = "      +-------------------------------+
10    | .  .  .  .  .  k  .  .  .  .  | c
 9    | .  .  .  .  .  .  .  .  .  .  |
 8    | .  .  .  .  .  .  .  .  .  .  |
 7    | .  .  .  .  .  .  .  .  .  .  |
 6    | .  .  .  .  .  .  .  .  .  .  |
 5    |[.][Ns|aS].  .  .  .  .  . [CS]|
 4    | .  .  .  .  .  .  .  .  .  .  |
 3    | .  .  .  .  .  .  .  .  .  .  |
 2    | .  .  .  .  .  .  .  .  .  .  |
 1 [ ]| .  .  .  .  .  K  .  .  .  .  |[C]
      +-------------------------------+
    l   a  b  c  d  e  f  g  h  i  j    r
Ns on b5: white Frigate (white Knight on a black Ship)
aS on c5: black Frigate (black Amazon on a white Ship)
CS on j5: white Transport (white Centurion on a white Ship)
";
        assert_eq!(shown(fen, &["a5", "b5", "c5", "j5", "l1", "r1"], false), expected);
    }

    #[test]
    fn a_flipped_board_has_black_at_the_bottom() {
        let expected = "   +-------------------------+
 1 | .  .  .  K  .  .  .  R  |
 2 | .  .  .  .  .  .  .  .  |
 3 | .  .  .  .  .  .  .  .  |
 4 | .  .  .  .  .  .  .  .  |
 5 | .  .  .  .  .  .  .  .  |
 6 | .  .  .  .  .  .  .  .  |
 7 | .  .  .  .  .  .  .  .  |
 8 | .  .  . [k] .  .  .  .  |
   +-------------------------+
     h  g  f  e  d  c  b  a
";
        assert_eq!(shown("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", &["e8"], true), expected);
    }
}
