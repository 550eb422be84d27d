use std::{
    cmp::Ordering,
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use das_record::{Game, Key, Outcome, quote};
use regex::Regex;

/// A demand on one tag, such as `ECO=B90`, `Event~Open` or `Date>=2020.06`.
#[derive(Clone, Debug)]
pub struct TagTest {
    name: String,
    test: Test,
    is_negated: bool,
    /// Whether any record has had a value that could be compared.
    has_compared: Arc<AtomicBool>,
}

#[derive(Clone, Debug)]
enum Test {
    Present,
    Equal(String),
    Pattern(Regex),
    /// How the value may stand to the bound.
    Order(fn(Ordering) -> bool, Bound),
}

#[derive(Clone, Debug)]
enum Bound {
    Number(f64),
    /// A year, and perhaps a month and a day.
    Date(Vec<u32>),
    /// A round, and perhaps a board: `3.10` comes after `3.2`.
    Round(Vec<u32>),
    /// An opening's code, or the start of one.
    Eco(String),
}

/// Whether a text is a letter and at most two digits.
fn starts_code(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'E', digits @ ..] if digits.len() <= 2 && digits.iter().all(u8::is_ascii_digit))
}

fn parts(text: &str) -> impl Iterator<Item = Option<u32>> {
    text.trim().split(['.', '-', '/']).map(|part| part.parse().ok())
}

/// Compares as finely as the bound is given; `None` if an unknown part decides.
fn compare_parts(mut parts: impl Iterator<Item = Option<u32>>, bound: &[u32]) -> Option<Ordering> {
    bound.iter().try_fold(Ordering::Equal, |order, bound| match order {
        Ordering::Equal => Some(parts.next()??.cmp(bound)),
        decided => Some(decided),
    })
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Bound {
    fn read(name: &str, text: &str) -> Result<Bound, String> {
        if name.eq_ignore_ascii_case("ECO") {
            let code = Some(text.to_ascii_uppercase()).filter(|code| starts_code(code));
            return code
                .map(Bound::Eco)
                .ok_or_else(|| "an ECO code runs from A00 to E99".to_owned());
        }
        let is_date = name.to_ascii_lowercase().ends_with("date");
        let parts: Option<Vec<u32>> = parts(text).collect();
        if let Some(parts) = parts.clone().filter(|_| name.eq_ignore_ascii_case("Round")) {
            return Ok(Bound::Round(parts));
        }
        let is_possible = |parts: &Vec<u32>| {
            parts.len() <= 3 && parts.iter().zip([9999, 12, 31]).all(|(&part, most)| part <= most)
        };
        match (number(text).filter(|_| !is_date), parts.filter(is_possible)) {
            (Some(number), _) => Ok(Bound::Number(number)),
            (None, Some(parts)) => Ok(Bound::Date(parts)),
            _ if is_date => Err("write a date as 2020, 2020.06 or 2020.06.30".to_owned()),
            _ => Err("only a number, a date or an ECO code can be compared".to_owned()),
        }
    }

    fn compare(&self, value: &str) -> Option<Ordering> {
        match self {
            Bound::Number(bound) => number(value)?.partial_cmp(bound),
            Bound::Date(bound) => compare_parts(super::date::parts(value).into_iter(), bound),
            Bound::Round(bound) => compare_parts(parts(value), bound),
            Bound::Eco(bound) => {
                Some(value.trim().get(..bound.len()).filter(|own| starts_code(own))?.cmp(bound))
            }
        }
    }
}

impl TagTest {
    /// The value that is asked of the Result tag, if it is no result. A faulty tag may still have it.
    fn odd_result(&self) -> Option<&str> {
        let Test::Equal(wanted) = &self.test else { return None };
        (Key::of(&self.name) == Key::Result && Outcome::from_standard(wanted).is_none())
            .then_some(wanted.as_str())
    }

    /// Notes whether a record's value can be compared at all.
    pub(super) fn note(&self, game: &Game) {
        let is_comparable = |value: &str| match &self.test {
            Test::Order(_, bound) => bound.compare(value).is_some(),
            _ => self.odd_result().is_none_or(|wanted| wanted == value),
        };
        if !self.has_compared.load(Relaxed)
            && game.value_named(&self.name).is_some_and(is_comparable)
        {
            self.has_compared.store(true, Relaxed);
        }
    }

    /// Says so if it is a comparison, and no record so far had a value for it.
    pub(super) fn futility(&self) -> Option<String> {
        let name = &self.name;
        if self.has_compared.load(Relaxed) {
            return None;
        } else if let Some(wanted) = self.odd_result() {
            let wanted = quote(wanted);
            return Some(format!(
                "no Result can be {wanted}; the results are 1-0, 0-1, 1/2-1/2 and *"
            ));
        }
        let kind = match &self.test {
            Test::Order(_, Bound::Number(_) | Bound::Round(_)) => "a number",
            Test::Order(_, Bound::Date(_)) => "a date as exact as the one given",
            Test::Order(_, Bound::Eco(_)) => "a code from A00 to E99",
            Test::Present => return None,
            Test::Equal(_) | Test::Pattern(_) => {
                return Some(format!("no record has a tag named {}", quote(name)));
            }
        };
        Some(format!("no record has a {name} tag that is {kind}, so none passes that comparison"))
    }

    pub(crate) fn admits(&self, game: &Game) -> bool {
        let holds = game.value_named(&self.name).is_some_and(|value| match &self.test {
            Test::Present => true,
            Test::Equal(wanted) => value == wanted,
            Test::Pattern(pattern) => pattern.is_match(value),
            Test::Order(fits, bound) => bound.compare(value).is_some_and(fits),
        });
        holds != self.is_negated
    }
}

impl FromStr for TagTest {
    type Err = String;

    fn from_str(text: &str) -> Result<TagTest, String> {
        let (name, rest) =
            text.split_at(text.find(['=', '!', '~', '<', '>']).unwrap_or(text.len()));
        let name = name.trim();
        let signs = ["!=", "!~", "<=", ">=", "=", "~", "<", ">"];
        let sign = signs.into_iter().find(|sign| rest.starts_with(sign)).unwrap_or_default();
        let pattern = rest.strip_prefix(sign).unwrap_or(rest);
        let value = pattern.trim();
        let order = |fits| Bound::read(name, value).map(|bound| Test::Order(fits, bound));
        let usage = "write a tag's name, alone or with one of = != ~ !~ < <= > >= and a value";
        let test = match sign {
            _ if name.is_empty() || name.contains(char::is_whitespace) => return Err(usage.into()),
            "=" | "!=" if value.starts_with(['=', '~', '<', '>']) => {
                return Err(format!("{usage}; a value that starts with a sign needs `~`"));
            }
            "=" | "!=" => Test::Equal(value.to_owned()),
            "~" | "!~" => Test::Pattern(Regex::new(pattern).map_err(|error| error.to_string())?),
            "<" => order(Ordering::is_lt)?,
            "<=" => order(Ordering::is_le)?,
            ">" => order(Ordering::is_gt)?,
            ">=" => order(Ordering::is_ge)?,
            _ if rest.is_empty() => Test::Present,
            _ => return Err(usage.into()),
        };
        Ok(TagTest {
            name: name.to_owned(),
            test,
            is_negated: sign.starts_with('!'),
            has_compared: Arc::default(),
        })
    }
}
