//! What holds in every position of seeded random games.

mod support;

use das_rules::{
    AnyPosition, Bits, CastlingStyle, Chess, ENGLISH, Kind, Move, Notated, Oddity, Position, Role,
    Rules, San, Unresolved, Variant, Watch, Written, with_position,
};
use support::{VARIANTS, each_random_position, random_san, san};

fn written(notated: &Notated, long: bool, style: CastlingStyle) -> String {
    let mut bytes = Vec::new();
    notated.write(&ENGLISH, long, style, &mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn every_spelling_reads_back_as_the_same_move() {
    for variant in VARIANTS {
        each_random_position(variant, 30, |_, _, now, _| {
            for legal in now.legal_moves() {
                let notated = now.notate(legal);
                assert_eq!(san(&notated.to_string()), notated.san(), "{}", now.fen());
                let long = written(&notated, true, CastlingStyle::Letters);
                for text in [notated.to_string(), long, notated.uci()] {
                    assert_eq!(now.resolve(&san(&text)), Ok(legal), "{text} in {}", now.fen());
                }
            }
        });
    }
}

#[test]
fn an_origin_is_given_only_where_it_is_needed() {
    for variant in VARIANTS {
        each_random_position(variant, 30, |_, _, now, _| {
            for legal in now.legal_moves() {
                let San::Move(full) = now.notate(legal).san() else { continue };
                let shorter = [
                    Written { from_file: Written::ANY, ..full },
                    Written { from_rank: Written::ANY, ..full },
                ];
                for short in
                    shorter.into_iter().filter(|&short| short != full && full.role.is_some())
                {
                    let outcome = now.resolve(&San::Move(short));
                    assert!(
                        matches!(outcome, Err(Unresolved::Ambiguous(_))),
                        "{short:?} in {}",
                        now.fen()
                    );
                }
            }
        });
    }
}

#[test]
fn a_fen_reads_back_as_the_same_position() {
    for variant in VARIANTS {
        each_random_position(variant, 60, |_, _, now, _| {
            let fen = now.fen();
            let (read, mut oddities) = AnyPosition::from_fen(&fen, Some(variant)).unwrap();
            // Some of the starting positions are composed, with more men than a game can have.
            oddities.retain(|oddity| !matches!(oddity, Oddity::TooManyMen(_)));
            assert_eq!(oddities, [], "{fen}");
            assert_eq!(read.fen(), fen);
            assert!(read.repeats(now), "{fen}");
            assert_eq!(read.legal_moves(), now.legal_moves(), "{fen}");
        });
    }
}

/// Whether a spelling allows a move other than a castling, by N1, N2, N6 and N7 alone.
fn allows(written: &Written, notated: &Notated) -> bool {
    let (legal, from, to) = (notated.raw, notated.from, notated.to);
    let fits = |given: u8, actual: u8| given == Written::ANY || given == actual;
    let role = written.role.or(written.from().is_none().then_some(Role::Pawn));
    let is_mover = role.is_none_or(|role| {
        role == legal.role || (role, legal.role) == (Role::Magister, Role::InvertedMagister)
    });
    let last_letter =
        if role.is_none() && legal.is_riders() { Some(legal.role) } else { legal.promotion() };
    let is_advance =
        role == Some(Role::Pawn) && written.from_file == Written::ANY && !written.capture;
    legal.kind != Kind::Castle
        && is_mover
        && written.promotion == last_letter
        && (!is_advance || from.file == to.file)
        && fits(written.from_file, from.file)
        && fits(written.from_rank, from.rank)
        && written.to.file == to.file
        && fits(written.to.rank, to.rank)
}

fn resolve_plain<R: Rules>(position: &Position<R>, written: &Written) -> Option<Move> {
    let role = written.role.or(written.from().is_none().then_some(Role::Pawn))?;
    let origins = R::file(written.from_file) & R::rank(written.from_rank);
    let is_plain =
        written.promotion.is_none() && written.pair.is_none() && (R::DAS || role.is_orthodox());
    position.resolve_plain(
        role,
        origins,
        R::square(written.to).filter(|_| is_plain)?,
        written.capture,
    )
}

#[test]
fn the_resolvers_agree_with_the_move_generator() {
    for variant in VARIANTS {
        let (mut quick, mut illegal) = (0, 0);
        each_random_position(variant, 30, |_, _, now, rng| {
            let all: Vec<Notated> =
                now.legal_moves().into_iter().map(|legal| now.notate(legal)).collect();
            for san in all.iter().map(Notated::san).chain((0..40).map(|_| random_san(now, rng))) {
                let (outcome, context) = (now.resolve(&san), || format!("{san} in {}", now.fen()));
                let San::Move(written) = san else { continue };
                let fits: Vec<&Notated> =
                    all.iter().filter(|notated| allows(&written, notated)).collect();
                let is_legal = |found: &Move| all.iter().any(|notated| notated.raw == *found);
                let agrees = match (&fits[..], &outcome) {
                    ([], Err(Unresolved::Illegal)) => true,
                    ([], Ok(found)) => found.kind == Kind::Castle && is_legal(found),
                    ([], Err(Unresolved::WrongSuffix(found))) => {
                        (found.kind == Kind::Castle || found.role.is_loaded()) && is_legal(found)
                    }
                    ([only], Ok(found)) => {
                        only.raw == *found
                            && written.pair.is_none_or(|pair| only.pair == Some(pair))
                    }
                    ([only], Err(Unresolved::WrongSuffix(found))) => {
                        only.raw == *found && written.pair.is_some() && written.pair != only.pair
                    }
                    ([_, _, ..], Err(Unresolved::Ambiguous(found))) => {
                        found.len() == fits.len() && fits.iter().all(|fit| found.contains(&fit.raw))
                    }
                    _ => false,
                };
                assert!(agrees, "{}: {outcome:?}", context());
                illegal += usize::from(outcome.is_err());
                if let Some(found) =
                    with_position!(now, position => resolve_plain(position, &written))
                {
                    assert_eq!(Ok(found), outcome, "{}", context());
                    assert_eq!(
                        now.notate(found).captured.is_some(),
                        written.capture,
                        "{}",
                        context()
                    );
                    quick += 1;
                }
            }
        });
        assert!(quick > 20_000 && illegal > 20_000, "{variant}: {quick} and {illegal}");
    }
}

#[test]
fn orthodox_and_chess960_games_agree_with_cozy_chess() {
    for variant in [Variant::Chess, Variant::Chess960] {
        let mut board = cozy_chess::Board::default();
        each_random_position(variant, 100, |start, line, now, _| {
            // cozy-chess writes every castling as the King onto its Rook, as `Move` does.
            let coordinates = |legal: &Move| {
                let piece =
                    legal.promotion().map(|piece| piece.letter().to_ascii_lowercase().to_string());
                format!(
                    "{}{}{}",
                    Chess::coord(legal.from),
                    Chess::coord(legal.to),
                    piece.unwrap_or_default()
                )
            };
            match line.last() {
                Some(last) => board.play(coordinates(last).parse().unwrap()),
                None => {
                    board = (0..960)
                        .map(cozy_chess::Board::chess960_startpos)
                        .find(|board| board.to_string()[..43] == start.fen()[..43])
                        .unwrap()
                }
            }
            let mut theirs = Vec::new();
            board.generate_moves(|moves| {
                theirs.extend(moves.into_iter().map(|legal| legal.to_string()));
                false
            });
            let mut ours: Vec<String> = now.legal_moves().iter().map(coordinates).collect();
            theirs.sort();
            ours.sort();
            assert_eq!(ours, theirs, "{}", now.fen());
            assert_eq!(now.is_check(), !board.checkers().is_empty(), "{}", now.fen());
            assert_eq!(now.fen().split(' ').next(), board.to_string().split(' ').next());
        });
    }
}

/// Follows a game, and tries every plain move on the way, safe or not. Returns how many checks
/// and how many unsafe moves it met.
fn assert_watched<R: Rules>(
    start: &Position<R>,
    random: &mut impl FnMut(usize) -> usize,
) -> [usize; 2] {
    let (mut now, mut watch, mut met) = (*start, Watch::of(start), [0; 2]);
    for _ in 0..12 {
        let mut admitted = Vec::new();
        for from in now.us().squares() {
            let Some(role) = now.man_at(from).map(|man| man.role()) else { continue };
            let to = |to| now.only_plain(role, R::Bits::of(from), to, now.them().has(to));
            for candidate in R::BOARD.squares().filter_map(to) {
                let (after, mut next) = (now.after(candidate), watch);
                let is_safe = !after.is_king_attacked(now.turn());
                assert_eq!(next.admits(&now, candidate), is_safe, "{candidate:?} in {now:?}");
                met[1] += usize::from(!is_safe);
                if is_safe {
                    assert_eq!(
                        next.follow(candidate, &after),
                        after.is_check(),
                        "{candidate:?} in {now:?}"
                    );
                    met[0] += usize::from(after.is_check());
                    admitted.push((after, next));
                }
            }
        }
        let Some(&next) = admitted.get(random(admitted.len().max(1))) else { break };
        (now, watch) = next;
    }
    met
}

#[test]
fn the_watch_sees_every_check_and_pin() {
    for variant in VARIANTS {
        let (mut checks, mut pins, mut step) = (0, 0, 0);
        let mut random = |count| {
            step += 7_919;
            step % count
        };
        each_random_position(variant, 6, |_, _, now, _| {
            let met = with_position!(now, position => assert_watched(position, &mut random));
            (checks, pins) = (checks + met[0], pins + met[1]);
        });
        assert!(checks > 500 && pins > 500, "{variant}: {checks} and {pins}");
    }
}
