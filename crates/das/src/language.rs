/// A language of piece letters. Das chess has English and Russian ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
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

impl Language {
    // The inner type has its alphabets as methods, which are not to be promised.
    pub(crate) fn inner(self) -> das_record::Language {
        match self {
            Language::English => das_record::Language::English,
            Language::German => das_record::Language::German,
            Language::French => das_record::Language::French,
            Language::Spanish => das_record::Language::Spanish,
            Language::Italian => das_record::Language::Italian,
            Language::Dutch => das_record::Language::Dutch,
            Language::Russian => das_record::Language::Russian,
            Language::Czech => das_record::Language::Czech,
            Language::Danish => das_record::Language::Danish,
            Language::Estonian => das_record::Language::Estonian,
            Language::Finnish => das_record::Language::Finnish,
            Language::Greek => das_record::Language::Greek,
            Language::Hungarian => das_record::Language::Hungarian,
            Language::Icelandic => das_record::Language::Icelandic,
            Language::Norwegian => das_record::Language::Norwegian,
            Language::Polish => das_record::Language::Polish,
            Language::Portuguese => das_record::Language::Portuguese,
            Language::Romanian => das_record::Language::Romanian,
            Language::Swedish => das_record::Language::Swedish,
            Language::Turkish => das_record::Language::Turkish,
            Language::Ukrainian => das_record::Language::Ukrainian,
        }
    }
}
