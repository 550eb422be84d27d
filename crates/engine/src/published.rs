//! Problems in PGN whose solution is typed as a magazine prints it.

use das_import::{Translated, translate_solution};
use das_parser::Record;
use das_record::{Code, Game, Key, Language};
use das_validator::{Assumptions, Report, with_spare};

/// The translation of a problem whose moves can't be read as PGN, but are a published solution.
#[cold]
pub(crate) fn solution(
    source: &str,
    record: &Record,
    report: &Report,
    assumed: &Assumptions,
) -> Option<Translated> {
    record.value(Key::Fen, source).filter(|_| !record.is_unread)?;
    report.diagnostics.iter().find(|it| it.is_error() || it.code == Code::StrayText)?;
    let claim = record.claim(source, assumed.stipulation)?;
    let mut game = Game::default();
    with_spare(|spare| {
        spare.replay(source, assumed, Some(&mut game));
    });
    let start = game.start?;
    let translated = translate_solution(source, record, &claim, start)?;
    let named = Assumptions {
        rulings: start.rulings(),
        variant: Some(start.variant()),
        language: Some(Language::English),
        ..*assumed
    };
    Some(Translated { assumed: Some(named), ..translated })
}
