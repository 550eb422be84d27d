use crate::Span;

/// A tag pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    /// What its name means here.
    pub key: Key,
    /// All of it, brackets included.
    pub span: Span,
    /// Its name.
    pub name: Span,
    /// Its value. In a [`Game`](crate::Game) the escapes are undone.
    pub value: Span,
    /// Whether the value is known to hold no quote, backslash or line break.
    pub is_plain: bool,
}

/// A text as it stands between the quotes of a tag.
pub fn escape(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"")
}

macro_rules! keys {
    ($($key:ident $name:literal),* $(,)?) => {
        /// The tags that have a meaning or a fixed place, in the order of the export format.
        /// Their names are matched in any case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Key {
            $(#[doc = $name] $key,)*
            /// Any other tag.
            Other,
        }

        impl Key {
            /// Every key but `Other`.
            pub const ALL: &[Key] = &[$(Key::$key),*];

            /// The standard name; empty for `Other`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Key::$key => $name,)*
                    Key::Other => "",
                }
            }
        }
    };
}

keys! {
    Event "Event",
    Site "Site",
    Date "Date",
    Round "Round",
    White "White",
    Black "Black",
    Result "Result",
    Variant "Variant",
    SetUp "SetUp",
    Fen "FEN",
    EventDate "EventDate",
    UtcDate "UTCDate",
    PlyCount "PlyCount",
    PieceLetters "PieceLetters",
    Rulings "Rulings",
    Stipulation "Stipulation",
    Solutions "Solutions",
    Condition "Condition",
    Twin "Twin",
    ImportFault "ImportFault",
}

impl Key {
    /// Whether the same movetext could be another game under another value.
    pub fn governs_moves(self) -> bool {
        matches!(self, Key::Variant | Key::SetUp | Key::Fen | Key::PieceLetters | Key::Rulings)
    }

    /// The key of a tag's name.
    pub fn of(name: &str) -> Key {
        let is_named = |key: &Key| key.name().eq_ignore_ascii_case(name);
        Key::ALL.iter().copied().find(is_named).unwrap_or(Key::Other)
    }
}
