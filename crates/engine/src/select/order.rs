use std::str::FromStr;

use das_record::Game;

use super::date;

/// A tag to sort by: `Date`, or `-Date` for the greatest first.
#[derive(Clone, Debug)]
pub struct SortKey {
    name: String,
    is_reversed: bool,
}

impl SortKey {
    /// The tag's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Appends bytes that compare as the record's value does. An unknown value comes last either way.
    pub fn write(&self, game: &Game, out: &mut Vec<u8>) {
        let value = game
            .value_named(&self.name)
            .map(str::trim)
            .filter(|value| value.contains(char::is_alphanumeric));
        out.push(u8::from(value.is_none()));
        let (Some(value), start) = (value, out.len()) else { return };
        let day = Some(value)
            .filter(|_| self.name.to_ascii_lowercase().ends_with("date"))
            .map(date::parts);
        // Round 3.10 comes after 3.2.
        let number = value
            .parse::<f64>()
            .ok()
            .filter(|it| it.is_finite() && !self.name.eq_ignore_ascii_case("Round"));
        match (day.filter(|day| day[0].is_some()), number) {
            (Some(day), _) => {
                out.push(0);
                out.extend(day.into_iter().flat_map(|part| part.unwrap_or(0).to_be_bytes()));
            }
            (None, Some(number)) => {
                out.push(1);
                out.extend(
                    (if number < 0.0 { !number.to_bits() } else { number.to_bits() | 1 << 63 })
                        .to_be_bytes(),
                );
            }
            (None, None) => write_text(value, out),
        }
        if self.is_reversed {
            out[start..].iter_mut().for_each(|byte| *byte = !*byte);
        }
    }
}

/// Without case and accents, and with each run of digits as a number. Other scripts keep their own order.
fn write_text(text: &str, out: &mut Vec<u8>) {
    let mut plain = String::new();
    for letter in text.chars().filter(|letter| !letter.is_control()) {
        let latin = matches!(letter, '\0'..='\u{24f}' | '\u{1e00}'..='\u{1eff}')
            .then(|| deunicode::deunicode_char(letter));
        match latin.flatten() {
            Some(latin) => plain.extend(latin.chars().map(|letter| letter.to_ascii_lowercase())),
            None => plain.extend(
                letter.to_lowercase().map(|letter| if letter == 'ё' { 'е' } else { letter }),
            ),
        }
    }
    out.push(2);
    for run in plain.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit())
    {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            out.extend([b'0', u8::try_from(run.len() - zeros).unwrap_or(u8::MAX)]);
        }
        out.extend_from_slice(&run[zeros..]);
    }
    out.push(0);
}

impl FromStr for SortKey {
    type Err = String;

    fn from_str(text: &str) -> Result<SortKey, String> {
        let name = text.strip_prefix('-').unwrap_or(text);
        Ok(SortKey { name: crate::text::existing_name(name)?, is_reversed: name != text })
    }
}
