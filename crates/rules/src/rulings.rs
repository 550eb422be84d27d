use std::{fmt, str::FromStr};

/// How the rules of Das chess are read where the inventor's note can be read in two ways.
///
/// It is spelled as in a `Rulings` tag. `S5=step` is the default: a rider that leaves its Ship
/// straight goes one square. Under `S5=slide` it goes any number of empty squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rulings {
    pub(crate) slides: bool,
}

impl Rulings {
    /// `S5=step`, the default.
    pub const STEP: Rulings = Rulings { slides: false };
    /// `S5=slide`.
    pub const SLIDE: Rulings = Rulings { slides: true };

    /// Its spelling in tags, options and JSON.
    pub const fn name(self) -> &'static str {
        if self.slides { "S5=slide" } else { "S5=step" }
    }
}

impl fmt::Display for Rulings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads choices that are parted by commas or semicolons. None at all is the default.
impl FromStr for Rulings {
    type Err = String;

    fn from_str(text: &str) -> Result<Rulings, String> {
        let text: String = text.split_whitespace().collect();
        let mut chosen = None;
        for choice in text.split([',', ';']).filter(|it| !matches!(*it, "" | "-" | "?")) {
            let known = [Rulings::STEP, Rulings::SLIDE]
                .into_iter()
                .find(|known| known.name().eq_ignore_ascii_case(choice))
                .ok_or("the rulings are `S5=step`, the default, and `S5=slide`")?;
            if chosen.replace(known).is_some_and(|earlier| earlier != known) {
                return Err("choose either `S5=step` or `S5=slide`".to_owned());
            }
        }
        Ok(chosen.unwrap_or_default())
    }
}
