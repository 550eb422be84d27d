//! Small tables that users write, or save from a spreadsheet.

/// A line's number, and what is wrong there.
pub(super) type Fault = (u64, String);

/// Visits the three cells of each row. Tabs, commas or semicolons part them. A header with these
/// names may put them in any order, and among other columns.
pub(super) fn read(
    table: &str,
    names: [&str; 3],
    mut visit: impl FnMut([&str; 3]) -> Result<(), String>,
) -> Result<(), Fault> {
    let table = table.trim_start_matches('\u{feff}');
    let first =
        table.split(['\n', '\r']).find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let first = first.ok_or_else(|| (1, "the table is empty".to_owned()))?;
    // The first cell is a name or a code, so the first of these signs ends it.
    let separator = first.bytes().find(|byte| b"\t,;".contains(byte)).unwrap_or(b'\t');
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).comment(Some(b'#'));
    reader.delimiter(separator).quoting(separator != b'\t');
    let mut header = None;
    for row in reader.from_reader(table.as_bytes()).records() {
        let row = row.map_err(|fault| (1, fault.to_string()))?;
        let line = row.position().map_or(1, csv::Position::line);
        let cells = Vec::from_iter(row.iter().map(|cell| unquoted(cell, separator)));
        let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()) else { continue };
        let places =
            names.map(|name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
        if let [Some(one), Some(two), Some(three)] = places {
            header = Some([one, two, three]);
            continue;
        }
        let own = header.unwrap_or([0, 1, 2]).map(|place| cells.get(place).map(String::as_str));
        let visited = match own {
            [Some(one), Some(two), Some(three)] if header.is_some() || last < 3 => {
                visit([one, two, three])
            }
            _ => Err(format!("write three cells with tabs between them: {}", names.join(", "))),
        };
        visited.map_err(|fault| (line, fault))?;
    }
    Ok(())
}

/// Between tabs a quote is usually text, but a spreadsheet may put a whole cell in quotes.
fn unquoted(cell: &str, separator: u8) -> String {
    let cell = cell.trim();
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match inner.filter(|inner| separator == b'\t' && !inner.replace("\"\"", "").contains('"')) {
        Some(inner) => inner.replace("\"\"", "\""),
        None => cell.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_read_however_it_was_saved() {
        for table in [
            "White\tTal,M\tTal\n",
            "# names\r\ntag\told\tnew\t\r\n\t\t\t\r\n\"White\"\t\"Tal,M\"\tTal\t\r\n",
            "New;Note;Tag;Old\nTal;x;White;Tal,M\n",
            "\u{feff}White,\"Tal,M\", Tal",
        ] {
            let mut rows = Vec::new();
            let read = read(table, ["tag", "old", "new"], |row| {
                rows.push(row.join("|"));
                Ok(())
            });
            assert_eq!((read, rows), (Ok(()), vec!["White|Tal,M|Tal".to_owned()]), "{table}");
        }
        assert_eq!(
            read("A,b,c\nWhite,Tal,M,Tal", ["tag", "old", "new"], |_| Ok(())).unwrap_err().0,
            2
        );
    }
}
