use std::str::FromStr;

/// A name's words in plain lower-case letters, sorted, so that `Müller, Anna` is `anna muller`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(pub(super) Vec<String>);

/// What two spellings of one player's name share.
#[derive(Hash)]
pub(super) struct Identity {
    words: Vec<String>,
    /// Ideographs that sound alike name different people.
    ideographs: Vec<char>,
}

/// What people and programs write for a player whom they don't know, as the joined words of a name.
const NOBODY: [&str; 10] =
    ["", "nn", "anon", "anonymous", "unknown", "guest", "white", "black", "1player", "2player"];

impl Name {
    pub(super) fn of(text: &str) -> Name {
        let plain = deunicode::deunicode_with_tofu_cow(text, " ").to_ascii_lowercase();
        // An apostrophe stands within a word, also for the Russian soft sign.
        let plain = plain.replace(['\'', '`'], "");
        let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric());
        let mut words: Vec<_> =
            words.filter(|word| !word.is_empty()).map(without_umlauts).collect();
        words.sort_unstable();
        Name(words)
    }

    /// Who a name stands for; `None` if it only holds the place of one.
    pub(super) fn identity(text: &str) -> Option<Identity> {
        let is_ideograph = |letter: &char| matches!(letter, '\u{3400}'..='\u{9fff}');
        let mut ideographs: Vec<_> = text.chars().filter(is_ideograph).collect();
        ideographs.sort_unstable();
        let words = Name::of(text).0;
        (!NOBODY.contains(&words.concat().as_str())).then_some(Identity { words, ideographs })
    }

    /// Whether all its words are words of a player's name, each as often.
    pub(super) fn is_in(&self, player: &str) -> bool {
        let mut words = Name::of(player).0.into_iter();
        self.0.iter().all(|word| words.any(|own| own == *word))
    }
}

/// `mueller` is `müller`, and so `muller`. The `e` of `xue`, `samuel` or `bauer` is no umlaut.
fn without_umlauts(word: &str) -> String {
    let is_umlaut = |at: usize| {
        let (before, rest) = word.as_bytes().split_at(at);
        matches!((before, rest), ([.., b'a' | b'o' | b'u'], [b'e', _, _, ..]))
            && !matches!(before, [.., b'a' | b'e' | b'i' | b'o' | b'u' | b'q', _])
    };
    word.char_indices().filter(|&(at, _)| !is_umlaut(at)).map(|(_, letter)| letter).collect()
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Name, String> {
        let name = Some(Name::of(text)).filter(|name| !name.0.is_empty());
        name.ok_or_else(|| "a name needs a letter or a digit".to_owned())
    }
}
