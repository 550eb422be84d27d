//! How surprising a word is, roughly in bits.

/// A gain, since no other text in a record is as likely as a move.
const PIECE_MOVE: i32 = -4;
/// No less than a no-break space costs, which is the file `а` in CP866.
const PAWN_MOVE: i32 = 5;
const ODD: i32 = 7;
const VERY_ODD: i32 = 14;

const PIECES: [&str; 14] =
    ["Кр", "Кб", "Фр", "КР", "К", "Ф", "Л", "С", "В", "А", "Ц", "М", "Э", "Т"];

/// The accented letters of some languages. A word keeps to one of them.
const ALPHABETS: [&str; 14] = [
    "àâæçéèêëîïôœùûüÿ",
    "áéíñóúüçàèòìï",
    "áàâãçéêíóôõú",
    "äöüßåéšž",
    "åæøé",
    "áæðéíóöúýþø",
    "áčďéěíňóřšťúůýžäĺľôŕ",
    "ąćęłńóśźż",
    "áéíóöőúüű",
    "čćđšž",
    "ăâîşţ",
    "âçğıîöşüûi",
    "ąčęėįšųūžāēģīķļņ",
    "äõöüšž",
];

pub(super) fn of(word: &str) -> i32 {
    russian_move_cost(word).unwrap_or_else(|| word_cost(word))
}

/// The cost of a word shaped like `Крe2`, `С:c6` or `e8Ф`, also with Cyrillic look-alikes for files.
fn russian_move_cost(word: &str) -> Option<i32> {
    let word = word.trim_end_matches(['-', '=', ':']);
    let promoted = || {
        let rest = PIECES.iter().find_map(|piece| word.strip_suffix(piece))?;
        rest.ends_with(['8', '1', '0', '=']).then(|| rest.trim_end_matches('='))
    };
    let without_piece = PIECES.iter().find_map(|piece| word.strip_prefix(piece)).or_else(promoted);
    let is_file = |c| matches!(c, 'a'..='l' | 'r' | 'а' | 'с' | 'е');
    let squares = without_piece.unwrap_or(word).trim_end_matches(['T', 'F']);
    let before_rank = squares.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_move = before_rank.len() < squares.len()
        && before_rank.ends_with(is_file)
        && before_rank.chars().all(|c| is_file(c) || c.is_ascii_digit() || "xх:-".contains(c));
    is_move.then_some(if without_piece.is_some() { PIECE_MOVE } else { PAWN_MOVE })
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Ascii,
    Accented,
    Cyrillic,
    Digit,
    Other,
}

fn class(c: char) -> Class {
    match c {
        'a'..='z' | 'A'..='Z' => Class::Ascii,
        '0'..='9' => Class::Digit,
        '×' | '÷' => Class::Other,
        'À'..='ž' => Class::Accented,
        'Ѐ'..='ӿ' => Class::Cyrillic,
        _ => Class::Other,
    }
}

fn word_cost(word: &str) -> i32 {
    let mut total = 0;
    let mut before = ' ';
    let mut characters = word.chars().peekable();
    while let Some(c) = characters.next() {
        let after = characters.peek().copied().unwrap_or(' ');
        total += pair_cost(before, c);
        total += match class(c) {
            Class::Cyrillic => cyrillic_cost(before, c, after),
            Class::Accented => accented_cost(before, c, after),
            _ if c.is_ascii() => 0,
            _ => symbol_cost(before, c, after),
        };
        before = c;
    }
    let accented = word.chars().filter(|&c| class(c) == Class::Accented).map(lower);
    let is_foreign = |alphabet: &&str| accented.clone().any(|c| !alphabet.contains(c));
    total
        + if accented.clone().nth(1).is_some() && ALPHABETS.iter().all(is_foreign) {
            ODD
        } else {
            0
        }
}

fn pair_cost(first: char, second: char) -> i32 {
    use Class::{Accented, Ascii, Cyrillic, Digit};
    let scripts = match (class(first), class(second)) {
        (Ascii, Cyrillic) | (Cyrillic, Ascii) => VERY_ODD,
        (Accented | Cyrillic, Digit) | (Digit, Accented | Cyrillic) => ODD,
        (Accented, Accented) => 3,
        (Ascii, Accented) | (Accented, Ascii) | (Cyrillic, Cyrillic) => 0,
        _ => return 0,
    };
    // Windows-1251 and KOI8-R each have the capitals where the other has the small letters.
    scripts
        + match (first.is_uppercase(), second.is_uppercase()) {
            (false, true) if first.is_lowercase() => VERY_ODD,
            (true, true) => 1,
            _ => 0,
        }
}

fn lower(c: char) -> char {
    match c {
        // Unicode's tables are slow, and these letters are most of the work.
        'А'..='Я' => char::from_u32(u32::from(c) + 0x20).unwrap_or(c),
        'а'..='я' => c,
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

fn cyrillic_cost(before: char, c: char, after: char) -> i32 {
    let is_vowel = |c| matches!(c, 'а' | 'е' | 'ё' | 'и' | 'о' | 'у' | 'ы' | 'э' | 'ю' | 'я');
    let (first, last) = (class(before) != Class::Cyrillic, class(after) != Class::Cyrillic);
    let (before, letter) = (lower(before), lower(c));
    let rarity = match letter {
        'о' | 'е' | 'а' | 'и' => 3,
        'н' | 'т' | 'с' | 'р' | 'в' | 'л' | 'к' => 4,
        'м' | 'д' | 'п' | 'у' | 'я' | 'ы' | 'ь' => 5,
        'г' | 'з' | 'б' | 'ч' | 'й' | 'х' | 'ш' => 6,
        'ж' | 'ю' | 'ц' | 'ф' | 'і' => 7,
        'щ' | 'э' | 'ё' => 8,
        'ъ' | 'ї' | 'є' => 10,
        _ => 15,
    };
    let place = match letter {
        'ь' | 'ы' | 'ъ' if first || is_vowel(before) => VERY_ODD,
        'й' if !is_vowel(before) => ODD,
        // The words of one letter. A capital may be an initial.
        'а' | 'в' | 'и' | 'к' | 'о' | 'с' | 'у' | 'я' if first && last => 3,
        _ if first && last => 3 + i32::from(letter == c),
        _ if !first && is_common_pair(before, letter) => -1,
        _ if letter == before && is_vowel(letter) => ODD,
        _ if !first && is_vowel(before) == is_vowel(letter) => 2,
        _ => 0,
    };
    rarity + place
}

fn is_common_pair(first: char, second: char) -> bool {
    let followers = match first {
        'а' => "лнткзрвсмдяех",
        'б' => "оыелрауъ",
        'в' => "оаеиысн",
        'г' => "оралиу",
        'д' => "еаоинур",
        'е' => "нрлтсмдйвгк",
        'ж' => "еидна",
        'з' => "анвдо",
        'и' => "тнлвсмекйхзия",
        'к' => "оаиурт",
        'л' => "иоаеьяуюы",
        'м' => "еоаиуып",
        'н' => "аоиеынуяст",
        'о' => "вслтрмнгдйбжкп",
        'п' => "ореаиу",
        'р' => "аоеиуыня",
        'с' => "ткяолеьпиавс",
        'т' => "оаьеиврыу",
        'у' => "дтсжчлрю",
        'х' => "оа",
        'ц' => "еиа",
        'ч' => "етаин",
        'ш' | 'щ' => "еиа",
        'ы' => "емйлхв",
        'ь' => "нск",
        'э' | 'ю' | 'я' => "т",
        _ => "",
    };
    followers.contains(second)
}

fn accented_cost(before: char, c: char, after: char) -> i32 {
    let letter = lower(c);
    let rarity = match letter {
        'é' => 4,
        'á' | 'à' | 'ä' | 'è' | 'í' | 'ó' | 'ö' | 'ü' | 'č' | 'ć' | 'ě' | 'ł' | 'ı' => {
            6
        }
        'ř' | 'ž' | 'ý' | 'ą' | 'ę' | 'ś' | 'ż' | 'ń' | 'ő' | 'ă' | 'ş' | 'ţ' | 'ğ' | 'ā' | 'ē'
        | 'ī' | 'ė' => 7,
        'â' | 'ã' | 'å' | 'ç' | 'ê' | 'ñ' | 'ø' | 'ß' | 'ú' | 'š' => 7,
        'ð' | 'þ' | 'ÿ' => 11,
        _ => 9,
    };
    let alone = !before.is_alphabetic() && !after.is_alphabetic();
    // The same byte is often a vowel in one encoding and a consonant in the next: ø and ř, è and č.
    let vowels = i32::from(is_latin_vowel(before)) + i32::from(is_latin_vowel(after));
    let place = match letter {
        _ if alone => ODD * i32::from(!"àèé".contains(letter)),
        'ń' if is_latin_vowel(after) => ODD,
        'ñ' if !is_latin_vowel(after) => ODD,
        'ę' | 'ą' | 'ě' | 'ů' if !before.is_alphabetic() => ODD,
        _ if is_latin_vowel(letter) => 2 * vowels,
        _ => 5 * i32::from(vowels == 0),
    };
    rarity + i32::from(letter != c) + place
}

fn is_latin_vowel(c: char) -> bool {
    "aeiouyàáâãäåæèéêëìíîïòóôõöøùúûüýÿāăąēėęěīįıőœūůűų".contains(lower(c))
}

fn symbol_cost(before: char, c: char, after: char) -> i32 {
    let in_word = before.is_alphabetic() && after.is_alphabetic();
    match c {
        '’' | '–' | '—' | '…' | '\u{a0}' | '´' | '×' if !in_word => 5,
        '’' | '´' if after.is_ascii() => 4,
        '–' | '—' | '…' | '\u{a0}' | '\u{ad}' | '×' => 9,
        '“' | '”' | '‘' | '„' | '«' | '»' | '½' | '±' | '№' | '°' | '©' | '¡' | '¿' | 'º' | 'ª' => {
            6 + if in_word { ODD } else { 0 }
        }
        char::REPLACEMENT_CHARACTER => 30,
        // Frames, in rows of one character.
        '─'..='▓' if c == before => 2,
        '─'..='▓' => 16,
        _ => 11 + if in_word { ODD } else { 0 },
    }
}
