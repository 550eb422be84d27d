use std::str::FromStr;

/// A name's words in plain lower-case letters, so that `Müller, Anna` is `muller anna`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    words: Vec<String>,
    /// How many of them stand before a comma.
    family: usize,
    /// The longest word that may be short for a given name. Archives that write `Polgar,Ju` tell
    /// namesakes apart by a second letter.
    initial: usize,
}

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

/// The words of a text. Those that `joins` stands between are one.
fn words(text: &str, joins: &[char]) -> Vec<String> {
    let plain = deunicode::deunicode_with_tofu_cow(text, " ").to_ascii_lowercase();
    // An apostrophe stands within a word, also for the Russian soft sign.
    let plain = plain.replace(['\'', '`'], "");
    let words =
        plain.split(|letter: char| !letter.is_ascii_alphanumeric() && !joins.contains(&letter));
    words.filter(|word| word.contains(char::is_alphanumeric)).map(without_umlauts).collect()
}

/// The same, parted at every sign, and sorted.
pub(super) fn sorted_words(text: &str) -> Vec<String> {
    let mut words = words(text, &[]);
    words.sort_unstable();
    words
}

impl Name {
    fn of(text: &str) -> Name {
        // `alpha_1` and `alpha-1` are other accounts than `alpha`, but `Vachier-Lagrave` has two words.
        let is_account =
            !text.contains([' ', ',']) && text.contains(|letter: char| letter.is_ascii_digit());
        let joins: &[char] = if is_account { &['_', '-'] } else { &['_'] };
        let (family, given) = text.split_once(',').unwrap_or(("", text));
        let initial = if family.is_empty() || given.starts_with(' ') { 1 } else { 2 };
        let mut all = words(family, joins);
        let family = all.len();
        all.append(&mut words(given, joins));
        Name { words: all, family, initial }
    }

    /// Who a name stands for; `None` if it only holds the place of one.
    pub(super) fn identity(text: &str) -> Option<Identity> {
        let is_ideograph = |letter: &char| matches!(letter, '\u{3400}'..='\u{9fff}');
        let mut ideographs: Vec<_> = text.chars().filter(is_ideograph).collect();
        ideographs.sort_unstable();
        let words = sorted_words(text);
        (!NOBODY.contains(&words.concat().as_str())).then_some(Identity { words, ideographs })
    }

    /// Whether all its words are words of a player's name, each as often. Beside a word that agrees
    /// in full, an initial may stand for a given name, on either side. The player's name may lack the
    /// later given names.
    pub(super) fn is_in(&self, player: &str) -> bool {
        if player.contains(['_', '-'])
            && sorted_words(player) == sorted_words(&self.words.join(" "))
        {
            return true;
        }
        let other = Name::of(player);
        let mut spare = Vec::from_iter(other.words.iter().enumerate());
        let (mut missing, mut has_full_word) = (Vec::new(), false);
        for (index, word) in self.words.iter().enumerate() {
            match spare.iter().position(|(_, own)| *own == word) {
                Some(at) => has_full_word |= spare.remove(at).1.len() > 1,
                None if index < self.family => return false,
                None => missing.push((index, word)),
            }
        }
        let has_family = other.family == 0
            || spare.iter().filter(|(index, _)| *index < other.family).count() < other.family;
        let mut given = spare.into_iter().filter(|(index, _)| *index >= other.family);
        let is_short_for = |short: &str, most: usize, long: &str| {
            short.len() <= most && short.starts_with(char::is_alphabetic) && long.starts_with(short)
        };
        missing.into_iter().all(|(index, word)| {
            let fits = |own: &str| {
                is_short_for(word, self.initial, own) || is_short_for(own, other.initial, word)
            };
            let is_later = self.family > 0 && index > self.family;
            has_full_word && has_family && given.next().map_or(is_later, |(_, own)| fits(own))
        })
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
        let name = Some(Name::of(text)).filter(|name| !name.words.is_empty());
        name.ok_or_else(|| "a name needs a letter or a digit".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn initials_stand_for_given_names_and_accounts_are_whole() {
        for (name, found, others) in [
            (
                "Smith, John",
                "Smith,J|Smith, J. R.|J Smith|John Smith|Smith_John|Smith,Jo",
                "Smith, Jane|Smith|Smith, Adam J|John, S|Smith, Jo",
            ),
            ("J. Smith", "Smith, John|Smith,J", "Smith, Adam|Jones, Smith"),
            ("alpha", "Alpha|alpha 1", "alpha_1|alpha-1|alpha1|A|alpha_beta"),
            ("alpha_1", "ALPHA_1", "alpha|alpha_12|alpha_1_b"),
            ("Lagrave", "Vachier-Lagrave, M", "L"),
            ("Stockfish 1", "Stockfish 1", "Stockfish 16"),
        ] {
            let own = Name::of(name);
            found.split('|').for_each(|player| assert!(own.is_in(player), "{name}: {player}"));
            others.split('|').for_each(|player| assert!(!own.is_in(player), "{name}: {player}"));
        }
    }
}
