//! The ways to state a number of solutions.

/// The number that `2`, `2 solutions` or `2.1.1.1` claims, as the `Solutions` tag has it. The
/// dotted form gives the choices at each half move, so the lines are their product.
pub fn solutions_claimed(text: &str) -> Option<String> {
    let text = text.trim().to_lowercase();
    if matches!(text.as_str(), "?" | "any number of solutions") {
        return Some("?".to_owned());
    }
    let nouns = ["solutions", "solution", "lösungen", "loesungen", "lösung", "sol.", "sol"];
    let number = nouns.iter().find_map(|noun| text.strip_suffix(noun)).unwrap_or(&text).trim();
    let mut factors = number.split(['.', ';', '…']).filter(|part| !part.is_empty()).peekable();
    factors.peek()?;
    let lines = factors.try_fold(1_u32, |lines, factor| {
        // A leading 0 stands for the half move that is not played.
        lines.checked_mul(factor.parse::<u32>().ok()?.max(u32::from(number.len() > 1)))
    });
    lines.filter(|&lines| lines > 0).map(|lines| lines.to_string())
}

/// Whether a line of free text states the number. A bare number or a date says nothing of it.
pub fn is_number_line(line: &str) -> bool {
    (line.ends_with(char::is_alphabetic) || line.ends_with(".1.1"))
        && solutions_claimed(line).is_some()
}
