//! The standard spelling of a date.

/// A date as `YYYY.MM.DD`, unless it could mean two days, or that would lose some of its text.
pub(super) fn standard(date: &str) -> Option<String> {
    let date = date.trim();
    if is_season(date) {
        return None;
    }
    let is_unknown =
        |part: &str| part.bytes().all(|byte| byte == b'?') || part.bytes().all(|byte| byte == b'0');
    let parts: Vec<&str> = match date.len() {
        _ if date == "-" || date.split(['.', '-', '/']).all(is_unknown) => vec!["????"],
        8 if date.bytes().all(|byte| byte.is_ascii_digit()) => {
            vec![&date[..4], &date[4..6], &date[6..]]
        }
        _ => date.split(['.', '-', '/']).map(str::trim).collect(),
    };
    let is_year = |part: &str| part.len() == "YYYY".len();
    let is_no_month = |part: &str| part.parse::<u8>().is_ok_and(|number| number > 12);
    let [year, month, day] = match parts[..] {
        [year] => [year, "", ""],
        [year, month] | [month, year] if is_year(year) => [year, month, ""],
        [year, month, day] if is_year(year) => [year, month, day],
        [month, day, year] if is_no_month(day) => [year, month, day],
        [day, month, year]
            if is_no_month(day) || is_unknown(day) || day.parse::<u8>() == month.parse() =>
        {
            [year, month, day]
        }
        _ => return None,
    };
    let spelled = |part: &str, width: usize| match part {
        _ if is_unknown(part) => Some("?".repeat(width)),
        _ if !part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?') => None,
        _ if part.len() == width => Some(part.to_owned()),
        _ => (width == 2 && part.len() == 1).then(|| format!("0{part}")),
    };
    Some([spelled(year, 4)?, spelled(month, 2)?, spelled(day, 2)?].join("."))
}

/// Whether it is a year and the end of the next, as `2004/05` is.
fn is_season(date: &str) -> bool {
    let number = |part: &str| part.trim().parse::<u32>().ok();
    date.split_once(['-', '/'])
        .and_then(|(year, next)| number(year).zip(number(next)))
        .is_some_and(|(year, next)| year >= 1000 && (year % 100 + 1) % 100 == next)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_date_with_one_meaning_is_respelled() {
        for (date, right) in [
            ("2019-12-31", "2019.12.31"),
            ("31.12.2019", "2019.12.31"),
            ("12/31/2019", "2019.12.31"),
            ("20191231", "2019.12.31"),
            ("5/05/2019", "2019.05.05"),
            ("2019.1.5", "2019.01.05"),
            ("2019", "2019.??.??"),
            ("03.2019", "2019.03.??"),
            ("2019.00.00", "2019.??.??"),
            ("19??.??.??", "19??.??.??"),
            ("??.??.??", "????.??.??"),
            ("", "????.??.??"),
        ] {
            assert_eq!(standard(date).as_deref(), Some(right), "{date}");
        }
        for date in [
            "05/06/2019",
            "05.06.2019",
            "31.12.19",
            "spring",
            "2019-2020",
            "2019.12.31 10:00",
            "19",
        ] {
            assert_eq!(standard(date), None, "{date}");
        }
    }
}
