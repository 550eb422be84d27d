//! Popeye's options, which olive files and the `Options` tag have too.

/// Meanings with their English, German and French words.
pub type Table<T> = [(T, [&'static str; 3])];

/// What an option does to a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It shapes Popeye's output or cuts its search short, and leaves the problem as it is.
    None,
    /// It changes the problem in a way that we don't have.
    Foreign,
    /// Help play lacks its first half move.
    WhiteToPlay,
    /// The key has been played.
    PostKeyPlay,
    /// Each side is to fulfil the stipulation.
    Duplex,
    /// The roles are swapped.
    HalfDuplex,
    /// It names the squares of men that may not castle.
    NoCastling,
    /// It names a pawn's last step.
    EnPassant,
}

/// Every option that is known.
pub const OPTIONS: &Table<Effect> = &[
    (Effect::WhiteToPlay, ["WhiteToPlay", "WeissBeginnt", "ApparentSeul"]),
    (Effect::Duplex, ["Duplex", "Duplex", "Duplex"]),
    (Effect::HalfDuplex, ["HalfDuplex", "HalbDuplex", "DemiDuplex"]),
    (Effect::NoCastling, ["NoCastling", "KeineRochade", "SansRoquer"]),
    (Effect::EnPassant, ["EnPassant", "EnPassant", "EnPassant"]),
    (Effect::Foreign, ["NoWk", "OhneWk", "SansRB"]),
    (Effect::Foreign, ["NoBk", "OhneSk", "SansRN"]),
    (Effect::PostKeyPlay, ["PostKeyPlay", "NachSchluessel", "ApresCle"]),
    (Effect::Foreign, ["Quodlibet", "Quodlibet", "Quodlibet"]),
    (Effect::Foreign, ["NullMoves", "NullZuege", "CoupsVides"]),
    (
        Effect::Foreign,
        [
            "CastlingMutuallyExclusive",
            "RochadenGegenseitigAusschliessend",
            "RoquesMutuellementExclusifs",
        ],
    ),
    (Effect::None, ["Beep", "Pieps", "Bip"]),
    (Effect::None, ["Defence", "Widerlegung", "Defense"]),
    (Effect::None, ["GoalIsEnd", "ZielIstEnde", "ButEstFin"]),
    (Effect::None, ["Intelligent", "Intelligent", "Intelligent"]),
    (Effect::None, ["KeepMatingPiece", "HalteMattsetzendenStein", "RetiensPieceMatante"]),
    (Effect::None, ["MatesIn1", "MattsIn1", "MatsEn1"]),
    (Effect::None, ["MaxFlightsquares", "MaxFluchtFelder", "MaxCasesFuites"]),
    (Effect::None, ["MaxSolutions", "MaxLoesungen", "MaxSolutions"]),
    (Effect::None, ["MaxTime", "MaxZeit", "MaxTemps"]),
    (Effect::None, ["MoveNumbers", "Zugnummern", "Trace"]),
    (Effect::None, ["NoBoard", "OhneBrett", "SansEchiquier"]),
    (Effect::None, ["NonTrivial", "NichtTrivial", "NonTrivial"]),
    (Effect::None, ["NoShortVariations", "OhneKurzVarianten", "SansVariantesCourtes"]),
    (Effect::None, ["NoThreat", "OhneDrohung", "SansMenace"]),
    (Effect::None, ["SetPlay", "Satzspiel", "Apparent"]),
    (Effect::None, ["StartMoveNumber", "StartZugnummer", "Enroute"]),
    (Effect::None, ["StopOnShortSolutions", "StopNachKurzloesungen", "FinApresSolutionsCourtes"]),
    (Effect::None, ["SuppressGrid", "OhneGitter", "SansGrille"]),
    (Effect::None, ["Threat", "Drohung", "Menace"]),
    (
        Effect::None,
        ["TrivialTriesAvoid", "TrivialeFehlversucheUnterdruecken", "TrivialEssaiSupprimer"],
    ),
    (Effect::None, ["Try", "Verfuehrung", "Essais"]),
    (Effect::None, ["UpToMoveNumber", "BisZugnummer", "JusquAuCoup"]),
    (Effect::None, ["Variations", "Varianten", "Variantes"]),
    (Effect::None, ["WriteGrid", "ZeichneGitter", "AjouteGrille"]),
];

/// Whether a word is a keyword or its start, in any case.
pub fn is_start_of(keyword: &str, word: &str) -> bool {
    keyword.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// The meaning of the keyword of a column that a word is, or is the start of and of no other.
pub fn find<T: Copy>(table: &Table<T>, column: usize, word: &str) -> Option<T> {
    let names = table.iter().filter_map(|(meaning, names)| Some((*meaning, *names.get(column)?)));
    let mut fits = names.filter(|(_, name)| is_start_of(name, word));
    let whole = fits.clone().find(|(_, name)| name.len() == word.len());
    whole.or_else(|| fits.next().filter(|_| fits.next().is_none())).map(|(meaning, _)| meaning)
}

/// A count, or a move number such as `3:12`.
pub fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b':' | b'-'))
}

fn words(options: &str) -> impl Iterator<Item = &str> {
    options.split(|sign: char| sign.is_whitespace() || matches!(sign, ',' | ';'))
}

fn effect(word: &str) -> Option<Effect> {
    (0..3).find_map(|column| find(OPTIONS, column, word))
}

/// What the known options in a tag would do.
pub(super) fn effects(options: &str) -> impl Iterator<Item = Effect> {
    words(options).filter_map(effect)
}

/// Whether a tag has only options that leave a problem as its FEN and its claim state it.
pub(super) fn are_harmless(options: &str) -> bool {
    let is_square = |name: &[u8]| matches!(name, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    words(options).all(|word| {
        is_number(word)
            || word == "?"
            || word.eq_ignore_ascii_case("none")
            || word.as_bytes().chunks(2).all(is_square)
            || effect(word).is_some_and(|it| !matches!(it, Effect::Foreign | Effect::PostKeyPlay))
    })
}
