use das_rules::Role;

/// A piece letter as it was typed. What it names depends on the record's language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Glyph(u8);

/// After the 26 Latin letters: Cyrillic ones, the pairs first, then figurines, then Turkish and
/// Greek letters.
const OTHERS: [&str; 28] = [
    "Кр", "Кб", "Фр", "К", "Ф", "Л", "С", "В", "А", "Ц", "М", "Э", "Т", "П", "Е", "Р", //
    "♙", "♘", "♗", "♖", "♕", "♔", //
    "Ş", "Ρ", "Β", "Π", "Α", "Ι",
];
const FIRST_OTHER: u8 = 27;
const FIRST_FIGURINE: u8 = FIRST_OTHER + 16;
const LOOKALIKES: [(&str, &str); 8] = [
    ("K", "К"),
    ("C", "С"),
    ("B", "В"),
    ("A", "А"),
    ("M", "М"),
    ("T", "Т"),
    ("E", "Е"),
    ("P", "Р"),
];

impl Glyph {
    /// No letter.
    pub const NONE: Glyph = Glyph(0);
    /// Every glyph's index is below this.
    pub const COUNT: usize = 64;

    /// Every letter and figurine.
    pub fn all() -> impl Iterator<Item = Glyph> {
        (1..FIRST_OTHER + OTHERS.len() as u8).map(Glyph)
    }

    /// The glyph of an upper-case letter, a Russian pair of letters, or a white figurine.
    pub fn of(text: &str) -> Option<Glyph> {
        match text.as_bytes() {
            [letter @ b'A'..=b'Z'] => Some(Glyph(letter - b'A' + 1)),
            _ => (FIRST_OTHER..).zip(OTHERS).find(|it| it.1 == text).map(|it| Glyph(it.0)),
        }
    }

    /// How it is written.
    pub fn text(self) -> &'static str {
        let index = usize::from(self.0);
        let latin = || "ABCDEFGHIJKLMNOPQRSTUVWXYZ".get(index.checked_sub(1)?..index);
        let other = || OTHERS.get(index.checked_sub(FIRST_OTHER.into())?).copied();
        latin().or_else(other).unwrap_or_default()
    }

    /// Its place in a table of [`Glyph::COUNT`] entries.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Glyph::COUNT
    }

    /// Whether it is a Latin letter.
    pub const fn is_latin(self) -> bool {
        matches!(self.0, 1..FIRST_OTHER)
    }

    /// Whether it is written in Cyrillic.
    pub const fn is_cyrillic(self) -> bool {
        matches!(self.0, FIRST_OTHER..FIRST_FIGURINE)
    }

    /// The man that a figurine shows, which is the same in every language.
    pub(crate) fn figurine(self) -> Option<Role> {
        let role = Role::ALL.get(usize::from(self.0.checked_sub(FIRST_FIGURINE)?));
        role.copied().filter(|role| role.is_orthodox())
    }

    /// The letter of the other script that looks the same.
    pub fn lookalike(self) -> Option<Glyph> {
        let text = self.text();
        let &(latin, cyrillic) = LOOKALIKES.iter().find(|pair| pair.0 == text || pair.1 == text)?;
        Glyph::of(if self.is_latin() { cyrillic } else { latin })
    }
}
