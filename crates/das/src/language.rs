use std::str::FromStr;

use crate::{Error, ErrorKind};

// The inner type has its alphabets as methods, which are not to be promised.
macro_rules! languages {
    ($($(#[$doc:meta])* $language:ident,)*) => {
        /// A language of piece letters. Das chess has English and Russian ones.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Language {
            $($(#[$doc])* $language,)*
        }

        impl Language {
            const ALL: &[Language] = &[$(Language::$language),*];

            pub(crate) fn inner(self) -> das_record::Language {
                match self {
                    $(Language::$language => das_record::Language::$language,)*
                }
            }
        }
    };
}

languages! {
    /// K Q R B N
    English,
    /// K D T L S
    German,
    /// R D T F C
    French,
    /// R D T A C
    Spanish,
    /// R D T A C
    Italian,
    /// K D T L P
    Dutch,
    /// Кр Ф Л С К
    Russian,
    /// K D V S J
    Czech,
    /// K D T L S
    Danish,
    /// K L V O R
    Estonian,
    /// K D T L R
    Finnish,
    /// Ρ Β Π Α Ι
    Greek,
    /// K V B F H
    Hungarian,
    /// K D H B R
    Icelandic,
    /// K D T L S
    Norwegian,
    /// K H W G S
    Polish,
    /// R D T B C
    Portuguese,
    /// R D T N C
    Romanian,
    /// K D T L S
    Swedish,
    /// Ş V K F A
    Turkish,
    /// Кр Ф Т С К
    Ukrainian,
}

/// Reads a code such as `de`, or a language's name.
impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Language, Error> {
        let inner = name.parse().map_err(|fault| Error::new(ErrorKind::Argument, fault))?;
        let own = Language::ALL.iter().copied().find(|language| language.inner() == inner);
        own.ok_or_else(|| Error::new(ErrorKind::Argument, "the library lacks this language"))
    }
}
