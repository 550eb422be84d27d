use std::{fmt, str::FromStr};

use das_rules::{ENGLISH, Letters, Role, Variant};

use crate::Glyph;

/// What is known of a language.
struct Row {
    /// Its code, its English name and its own name.
    names: [&'static str; 3],
    letters: Letters,
    /// Letters that are read, but never written.
    also: &'static [(&'static str, Role)],
}

macro_rules! languages {
    ($($language:ident $code:literal $own:literal $letters:expr, [$($also:literal $role:ident),*];)*) => {
        /// A language of piece letters.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Language {
            $(#[doc = $own] $language,)*
        }

        const TABLE: &[Row] = &[$(Row {
            names: [$code, stringify!($language), $own],
            letters: $letters,
            also: &[$(($also, Role::$role)),*],
        }),*];

        impl Language {
            /// Every language, in the order in which they are tried.
            pub const ALL: [Language; TABLE.len()] = [$(Language::$language),*];
        }
    };
}

languages! {
    English "en" "English" ENGLISH, ["P" Pawn, "W" InvertedMagister];
    German "de" "Deutsch" orthodox(["K", "D", "T", "L", "S"]), [];
    French "fr" "Français" orthodox(["R", "D", "T", "F", "C"]), ["P" Pawn];
    Spanish "es" "Español" orthodox(["R", "D", "T", "A", "C"]), ["P" Pawn];
    Italian "it" "Italiano" orthodox(["R", "D", "T", "A", "C"]), ["P" Pawn];
    Dutch "nl" "Nederlands" orthodox(["K", "D", "T", "L", "P"]), [];
    Russian "ru" "Русский" RUSSIAN, ["П" Pawn];
    Czech "cs" "Čeština" orthodox(["K", "D", "V", "S", "J"]), ["P" Pawn];
    Danish "da" "Dansk" orthodox(["K", "D", "T", "L", "S"]), [];
    Estonian "et" "Eesti" orthodox(["K", "L", "V", "O", "R"]), ["P" Pawn];
    Finnish "fi" "Suomi" orthodox(["K", "D", "T", "L", "R"]), ["P" Pawn];
    Greek "el" "Ελληνικά" orthodox(["Ρ", "Β", "Π", "Α", "Ι"]), [];
    Hungarian "hu" "Magyar" orthodox(["K", "V", "B", "F", "H"]), ["G" Pawn];
    Icelandic "is" "Íslenska" orthodox(["K", "D", "H", "B", "R"]), ["P" Pawn];
    Norwegian "no" "Norsk" orthodox(["K", "D", "T", "L", "S"]), [];
    Polish "pl" "Polski" orthodox(["K", "H", "W", "G", "S"]), ["P" Pawn];
    Portuguese "pt" "Português" orthodox(["R", "D", "T", "B", "C"]), ["P" Pawn];
    Romanian "ro" "Română" orthodox(["R", "D", "T", "N", "C"]), ["P" Pawn];
    Swedish "sv" "Svenska" orthodox(["K", "D", "T", "L", "S"]), [];
    Turkish "tr" "Türkçe" orthodox(["Ş", "V", "K", "F", "A"]), ["P" Pawn, "S" King];
    Ukrainian "uk" "Українська" orthodox(["Кр", "Ф", "Т", "С", "К"]), ["П" Pawn];
}

const fn orthodox([king, queen, rook, bishop, knight]: [&'static str; 5]) -> Letters {
    ["", "", knight, bishop, rook, queen, king, "", "", "", "", "", "", "", "", ""]
}

const RUSSIAN: Letters =
    ["", "", "К", "С", "Л", "Ф", "Кр", "Кб", "В", "А", "Ц", "М", "Э", "М", "Т", "Фр"];

impl Language {
    const fn names(self) -> [&'static str; 3] {
        TABLE[self as usize].names
    }

    /// The code in options and in the `PieceLetters` tag.
    pub const fn code(self) -> &'static str {
        self.names()[0]
    }

    /// Whether it has letters for all the men of a game.
    pub fn covers(self, variant: Variant) -> bool {
        variant != Variant::Das || !self.letters()[Role::Ship as usize].is_empty()
    }

    /// Whether its letters are Cyrillic.
    pub fn is_cyrillic(self) -> bool {
        matches!(self, Language::Russian | Language::Ukrainian)
    }

    /// Whether it is one of the first seven. Stored records and baselines count on the way in which
    /// those are guessed and named.
    pub const fn is_original(self) -> bool {
        self as usize <= Language::Russian as usize
    }

    /// The letters that are written.
    pub const fn letters(self) -> &'static Letters {
        &TABLE[self as usize].letters
    }

    /// The man that a letter names, in whichever game has it.
    pub fn role(self, glyph: Glyph) -> Option<Role> {
        let (Row { letters, also, .. }, text) = (&TABLE[self as usize], glyph.text());
        if glyph == Glyph::NONE {
            return None;
        }
        let written = Role::ALL.into_iter().map(|role| (letters[role as usize], role));
        let named = written.chain(also.iter().copied()).find(|&(letter, _)| letter == text);
        glyph.figurine().or(named.map(|(_, role)| role))
    }
}

#[expect(clippy::derivable_impls, reason = "the table makes the variants")]
impl Default for Language {
    fn default() -> Language {
        Language::English
    }
}

/// The English name.
impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names()[1])
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(name: &str) -> Result<Language, String> {
        let name = name.trim().to_lowercase();
        Language::ALL
            .into_iter()
            .find(|language| language.names().iter().any(|known| known.to_lowercase() == name))
            .ok_or_else(|| {
                format!("the languages are {}", Language::ALL.map(Language::code).join(", "))
            })
    }
}
