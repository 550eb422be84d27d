//! Dates as tags have them.

/// The year, month and day, with `None` for an unknown part.
pub(super) fn parts(date: &str) -> [Option<u32>; 3] {
    let date = date.trim();
    let number = |part: &str| part.parse::<u32>().ok();
    if let Some(digits) = number(date).filter(|_| date.len() == "YYYYMMDD".len()) {
        return [digits / 10_000, digits / 100 % 100, digits % 100].map(Some);
    }
    let is_year = |part: &str| part.len() == "YYYY".len();
    match date.split(['.', '-', '/']).collect::<Vec<_>>()[..] {
        [year, ref rest @ ..] if is_year(year) => {
            let later = |index: usize| rest.get(index).copied().and_then(number);
            [number(year), later(0), later(1)]
        }
        [month, year] if is_year(year) => [number(year), number(month), None],
        // With full stops the day comes first. With other signs it depends on the country.
        [first, second, year] if is_year(year) => match (number(first), number(second)) {
            (month, day @ Some(13..)) => [number(year), month, day],
            (day, month) if date.contains('.') || day > Some(12) || day == month => {
                [number(year), month, day]
            }
            _ => [number(year), None, None],
        },
        _ => [None; 3],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_in_every_order() {
        for date in
            ["2019.12.31", "2019-12-31", "31.12.2019", "31/12/2019", "12/31/2019", "20191231"]
        {
            assert_eq!(parts(date), [2019, 12, 31].map(Some), "{date}");
        }
        assert_eq!(parts("05.06.2019"), [2019, 6, 5].map(Some));
        for date in ["2019", "2019.??.??", "05/06/2019", "??.??.2019"] {
            assert_eq!(parts(date), [Some(2019), None, None], "{date}");
        }
        for date in ["31.12.19", "????.??.??", "spring", ""] {
            assert_eq!(parts(date), [None; 3], "{date}");
        }
    }
}
