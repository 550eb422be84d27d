use das::{
    Cancel, Checker, Config, Duplicates, ErrorKind, Filter, Fixes, Severity, Status, Verdict,
};

use crate::one;

const MORPHY: &str = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]\n[Stipulation \"#2\"]\n\n*\n";

#[test]
fn ranges_and_fixes_count_from_the_start_of_the_input() {
    let text = "1. e4 {ё} e5 *\n\n".repeat(20_000) + "1. e4 d5 2. ed5 *";
    let records = Checker::new().check_str(&text);
    let last = records.last().unwrap();
    assert_eq!((last.number(), &text[last.range()]), (Some(20_001), "1. e4 d5 2. ed5 *"));
    let [warning] = last.diagnostics() else { panic!("{last:?}") };
    assert_eq!((&text[warning.range()], warning.line()), ("ed5", 40_001));
    let (fix, mut mended) = (warning.fix().unwrap(), text.clone());
    fix.edits().rev().for_each(|(range, new)| mended.replace_range(range, new));
    assert!(fix.is_safe() && mended.ends_with("2. exd5 *"));
    assert_eq!(Checker::new().fix(&text, Fixes::Safe), mended);
}

#[test]
fn suggestions_and_unsafe_fixes_are_made_on_request() {
    let text = "1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Bxc6 dxc6 *";
    assert_eq!(one(text).diagnostics()[0].suggestions().count(), 0);
    let records = Checker::new().suggestions(true).check_str(text);
    assert_eq!(records[0].diagnostics()[0].suggestions().next(), Some("3. Bb5"));
    assert_eq!(Checker::new().fix(text, Fixes::Safe), text);
    assert_eq!(one(&Checker::new().fix(text, Fixes::Unsafe)).status(), Status::Valid);
}

#[test]
fn a_hidden_error_leaves_a_record_not_checked() {
    let lenient = Checker::new().severity("illegal-move", Some(Severity::Warning)).unwrap();
    let record = &lenient.check_str("1. e4 Ke7 *")[0];
    assert_eq!(record.status(), Status::NotChecked);
    assert_eq!(record.diagnostics()[0].severity(), Severity::Warning);
    assert_eq!(Checker::new().severity("no-such", None).unwrap_err().kind(), ErrorKind::Argument);
}

#[test]
fn a_config_is_applied_or_refused_with_its_place() {
    let config = Config::from_toml("lang = 'de'\nstipulation = '#2'\nformat = 'json'").unwrap();
    let text = MORPHY.replace("[Stipulation \"#2\"]\n", "").replace('*', "1. Ta6 *");
    let record = &Checker::new().config(&config).check_str(&text)[0];
    assert_eq!((record.verdict(), record.stipulation()), (Some(Verdict::Sound), Some("#2")));
    let refusal = Config::from_toml("\nwidth = 'wide'").unwrap_err();
    assert!(refusal.to_string().starts_with("das.toml:2:9: "), "{refusal}");
}

#[test]
fn an_unproved_problem_has_a_kind_by_which_it_can_be_allowed() {
    let checker = Checker::new().max_nodes(1).severity("unproved:study", None).unwrap();
    let records = checker.check_str(&(MORPHY.replace("#2", "+") + "\n\n" + MORPHY));
    let kinds =
        |record: &das::Record| Vec::from_iter(record.diagnostics().iter().map(|it| it.kind()));
    assert_eq!(Vec::from_iter(records.iter().map(kinds)), [vec![], vec![Some("budget")]]);
}

#[test]
fn a_record_passes_as_it_would_pass_the_command() {
    let unsound = one(&MORPHY.replace('*', "1. Ra5 *"));
    assert_eq!((unsound.status(), unsound.passes()), (Status::Valid, false));
    let strict = Checker::new().config(&Config::from_toml("strict = true").unwrap());
    assert!(one("1. e4+ *").passes() && !strict.check_str("1. e4+ *")[0].passes());
}

#[test]
fn a_proof_that_is_left_out_or_cancelled_is_never_sound() {
    let verdict = |checker: Checker| checker.check_str(MORPHY)[0].verdict();
    let cancel = Cancel::new();
    assert_eq!(verdict(Checker::new().cancel(&cancel)), Some(Verdict::Sound));
    cancel.cancel();
    assert_eq!(verdict(Checker::new().cancel(&cancel)), Some(Verdict::Unproved));
    assert_eq!(verdict(Checker::new().proofs(false)), None);
}

#[test]
fn bytes_are_decoded_and_what_is_no_text_is_an_invalid_record() {
    let checker = Checker::new().encoding("windows-1251").unwrap();
    assert_eq!(checker.check_bytes(b"[White \"\xdf\"] *")[0].tag("white"), Some("Я"));
    let record = &checker.check_bytes(b"%PDF-1.4")[0];
    assert_eq!((record.number(), record.diagnostics()[0].code()), (None, "unreadable-file"));
}

#[test]
fn records_are_filtered_and_told_from_their_duplicates() {
    let text = "[White \"Petrov, A\"] 1. f3 e5 2. g4 Qh4# 0-1\n\n[Event \"b\"] 1. f3 e5 2. g4 Qh4# 0-1\n\n\
                [Event \"c\"] 1. f3 Ke7 *";
    let records = Checker::new().check_str(text);
    let kept = |filter: Filter| records.iter().filter(|record| filter.matches(record)).count();
    assert_eq!(kept(Filter::new().checkmate()), 2);
    assert_eq!(kept(Filter::new().checkmate().player("petrov").unwrap()), 1);
    assert_eq!(kept(Filter::new().status(Status::Invalid).first_moves("1. f3").unwrap()), 1);
    assert_eq!(Filter::new().tag("Date>soon").unwrap_err().kind(), ErrorKind::Argument);
    for (mut seen, distinct) in [(Duplicates::by_game(), 3), (Duplicates::by_moves(), 2)] {
        assert_eq!(records.iter().filter(|record| seen.insert(record)).count(), distinct);
    }
}

#[test]
fn a_game_of_another_event_and_round_is_no_duplicate() {
    let game = |(event, round)| format!("[Event \"{event}\"]\n[Round \"{round}\"]\n\n1. e4 *\n\n");
    let text = [("Rapid", "1"), ("Blitz", "2"), ("Blitz", "02"), ("?", "3")].map(game).concat();
    let (records, mut seen) = (Checker::new().check_str(&text), Duplicates::by_game());
    let are_first = Vec::from_iter(records.iter().map(|record| seen.insert(record)));
    assert_eq!(are_first, [true, true, false, false]);
    assert_eq!(are_first, Duplicates::by_game().richest(&records));
}
