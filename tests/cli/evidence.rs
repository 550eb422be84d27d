//! `edit` and `select` keep what may be right, and tell of names that no record has.

use crate::{folder::Folder, support::das_with};

/// The output and the report. `|` parts the arguments, and `'` stands for a double quote.
fn run(arguments: &str, input: &str) -> (String, String) {
    let run = das_with(&Vec::from_iter(arguments.split('|')), input.replace('\'', "\""));
    (run.stdout.replace('"', "'"), run.stderr)
}

#[test]
fn an_opening_is_not_renamed_after_half_its_moves() {
    let named = |text: &str| run("edit|--openings", text).0;
    for fault in ["Nxd5", "Zz9"] {
        let moves = format!("1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. {fault} Nf6 5. Nc3 a6 *\n");
        let tagged = format!("[ECO 'B90']\n\n{moves}");
        assert_eq!(named(&tagged), tagged);
        assert!(named(&moves).starts_with("[ECO 'B5"));
    }
    assert!(named("[ECO 'B90']\n\n1. e4 (1. Ke3) e5 *").starts_with("[ECO 'C20']"));
}

#[test]
fn a_variation_goes_with_its_opening() {
    let stale =
        "[ECO 'B90'] [Opening 'Sicilian'] [Variation 'Najdorf'] [SubVariation 'x'] 1. e4 e5 *";
    let named = run("edit|--openings", stale).0;
    assert!(named.contains("C20") && !named.contains("Variation"), "{named}");
    let own = "[ECO 'B20'] [Opening 'Sicilian Defense'] [Variation 'Mine'] 1. e4 c5 *";
    assert_eq!(run("edit|--openings", own).0, own);
}

#[test]
fn the_signs_of_lost_moves_and_seasons_are_not_repaired() {
    for (text, code) in [
        ("[Result '1-0'] [PlyCount '80'] 1-0", "ply-count"),
        ("[PlyCount '80'] 1. e4 e5 2. Nf3 *", "ply-count"),
        ("[Result '1-0'] [PlyCount '80'] 1. e4 e5 2. Nf3 1-0", "ply-count"),
        ("[PlyCount '7'] 1. e4 e5 ; note 2. Nf3 Nc6 3. Bb5 a6 4. Ba4\n1-0", "ply-count"),
        ("[PlyCount '3'] 1. e4 e5 ; note 2. Nf3\n1-0", "ply-count"),
        ("[Date '2004/05'] 1. e4 *", "no one reading"),
        ("[Date '2011-12'] 1. e4 *", "no one reading"),
        ("[Date '1999-00'] 1. e4 *", "no one reading"),
    ] {
        let (repaired, said) = run("edit|--repair", text);
        assert!(repaired == text && said.contains(code), "{repaired}{said}");
    }
    for (text, right) in [
        ("[PlyCount '5'] 1. e4 e5 2. Nf3 1-0", "[PlyCount '3']"),
        ("[PlyCount '1'] 1. e4 e5 2. Nf3 *", "[PlyCount '3']"),
        ("[Date '2004.05'] 1. e4 *", "2004.05.??"),
        ("[Date '2011-11'] 1. e4 *", "2011.11.??"),
    ] {
        assert!(run("edit|--repair", text).0.contains(right), "{text}");
    }
}

#[test]
fn games_of_other_events_are_no_copies() {
    let (short, long) = ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4");
    for (one, other, are_copies) in [
        (["Rapid", "?", long], ["Blitz", "?", short], false),
        (["Rapid", "2", long], ["Rpd", "2", short], true),
        (["Winter cup", "?", long], ["Cup, winter 2020", "?", short], true),
        (["r1", "1", long], ["r5", "5", long], false),
        (["r1", "1", "1. e4"], ["r5", "5", "1. e4"], false),
        (["Wch", "03", long], ["World", "3.1", long], true),
        (["Wch", "?", long], ["World", "5", long], true),
        (["Wch", "1", long], ["Wch", "5", long], true),
    ] {
        let [master, new] = [one, other].map(|[event, round, moves]| {
            let day = "[White 'A'] [Black 'B'] [Date '2020.01.05']";
            format!("[Event '{event}'] [Round '{round}'] {day} {moves} 1-0\n\n").replace('\'', "\"")
        });
        let said = run("select|--unique", &format!("{master}{new}")).1;
        assert_eq!(said.contains("dropped 1"), are_copies, "{master}{new}");
        let folder = Folder::with(&[("m.pgn", &master), ("n.pgn", &new)]);
        assert_eq!(folder.das("select --not-in m.pgn n.pgn").stdout.is_empty(), are_copies);
    }
}

#[test]
fn a_player_may_lack_later_given_names() {
    for (name, found, others) in [
        ("Kasparov, Garry Kimovich", "Kasparov,G|Kasparov, Garry", "Kasparov|Kasparov,K"),
        (
            "Smith, John A.",
            "Smith,J|Smith, John|John Smith",
            "Smith, John B.|Smith, A.|Smith, Jane",
        ),
    ] {
        let finds = |player: &str| {
            !run(&format!("select|--player|{name}"), &format!("[White '{player}'] *")).0.is_empty()
        };
        assert!(found.split('|').all(finds) && !others.split('|').any(finds), "{name}");
    }
}

#[test]
fn a_mapped_result_also_closes_the_moves() {
    let folder = Folder::with(&[("m.tsv", "Result\t1-0\t0-1\nResult\t?\t*\n")]);
    let mapped = |text: &str| folder.das_in("", "edit --map m.tsv", text).stdout;
    assert_eq!(mapped("[Result \"1-0\"] 1. e4 1-0"), "[Result \"0-1\"] 1. e4 0-1");
    assert_eq!(mapped("[Result \"?\"] 1. e4 1-0"), "[Result \"*\"] 1. e4 1-0");
}

#[test]
fn a_name_that_no_record_has_is_warned_of() {
    let said = |arguments: &str| run(arguments, "1. d4 *\n\n[White 'A'] [Result '*'] 1. e4 *").1;
    for options in [
        "edit|--keep-tags|roster,@",
        "edit|--delete|@",
        "edit|--rename|@=Black",
        "select|--sort|@",
        "select|--tag|@=B",
        "convert|--to|csv|--columns|@",
    ] {
        let warned = said(&options.replace('@', "Whte"));
        assert!(
            warned.contains("no record has a tag named") && warned.contains("Whte"),
            "{options}"
        );
        assert!(!said(&options.replace('@', "white")).contains("no record"), "{options}");
    }
    assert!(!said("convert|--to|csv").contains("no record"));
    assert!(said("select|--tag|Result=1:0").contains("no Result can be"));
    assert!(!said("select|--tag|Result=1-0").contains("no Result"));
    assert!(!run("select|--tag|Result=+:-", "[Result '+:-'] 1-0").1.contains("no Result"));
}
