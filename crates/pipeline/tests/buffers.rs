//! No result depends on where a batch ends, or on the number of threads.

use std::{convert::Infallible, io::Cursor, sync::Arc};

use das_engine::{Entry, Mode, Settings};
use das_formatter::pgn::{self, Style};
use das_pipeline::{Event, Input, Origin};
use fastrand::Rng;

/// Whatever bears on where a record ends.
#[rustfmt::skip]
const PIECES: &[&[u8]] = &[
    b"\n\n[Event \"a\"]\n", b"\n\n[Event \"a\"]\n\n1. e4 e5 2. Nf3 1-0\n\n", b"[White \"b\"]\n", b"[Site \"open\n",
    b"1. e4 e5 ", b"1. d4 d5 2. c4 *", b"2. Nf3 ", b"1. Aa3 j6 ", b"Sf3 ", b" 1-0 ", b" * ", b"{", b"}", b"{note} ",
    b"{a {b} c} ", b"(", b")", b"(1. c4) ", b"; x}\n", b"\n% y\n", b"\n\nA title\n\n", b"\n", b"\n\n", b"\r\n", b" ",
    b"\xef\xbb\xbf", b"{\xcf\xf0\xe8\xe2\xe5\xf2 \xec\xe8\xf0} ", b"{caf\xe9} ", b"{\xd0\x96} ",
];

fn input(bytes: Vec<u8>) -> Input {
    let settings = Arc::new(Settings { mode: Mode::Build, ..Settings::default() });
    Input::new(String::new(), Origin::Reader(Box::new(Cursor::new(bytes))), settings)
}

/// Everything that a command could see, part by part, and the file's bytes put back together.
fn observe(bytes: &[u8], batch_bytes: usize, threads: usize) -> (Vec<String>, Vec<u8>) {
    let input = Input { batch_bytes, ..input(bytes.to_vec()) };
    let job = |entry: &mut Entry<'_>, out: &mut Vec<u8>| {
        entry.write_original(0..entry.original().len(), out);
        let mut formatted = Vec::new();
        let is_written = !entry.game.is_verbatim
            && pgn::write(entry.game, &Style::default(), &mut formatted).is_ok();
        is_written.then(|| String::from_utf8(formatted))
    };
    let (mut parts, mut whole) = (Vec::new(), Vec::new());
    let Ok(()) = das_pipeline::run(vec![input], threads, &job, &mut |event| {
        if let Event::Part(done) = event {
            parts.push(format!(
                "{:?}",
                (done.original, done.number, done.facts, done.diagnostics, done.value)
            ));
            whole.extend_from_slice(done.output);
        }
        Ok::<(), Infallible>(())
    });
    (parts, whole)
}

#[test]
fn any_batch_size_and_thread_count_give_the_same_parts() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        // Leaving pieces out gives files without tags, or without results.
        let pieces: Vec<&[u8]> = PIECES.iter().copied().filter(|_| rng.u8(..4) > 0).collect();
        let bytes: Vec<u8> =
            (0..2_500).flat_map(|_| pieces[rng.usize(..pieces.len())].to_vec()).collect();
        let (expected, whole) = observe(&bytes, 1 << 20, 1);
        assert!(whole == bytes && expected.len() > 20, "seed {seed}");
        for threads in [1, 1, 8] {
            let batch_bytes = if rng.bool() { rng.usize(1..64) } else { rng.usize(4_000..9_000) };
            let (parts, _) = observe(&bytes, batch_bytes, threads);
            for (part, expected) in parts.iter().zip(&expected) {
                assert_eq!(part, expected, "seed {seed}, {batch_bytes} bytes");
            }
            assert_eq!(parts.len(), expected.len());
        }
    }
}

#[test]
fn formatting_twice_equals_formatting_once() {
    let mut rng = Rng::with_seed(7);
    let pick = |_| PIECES[rng.usize(..PIECES.len())].to_vec();
    let bytes: Vec<u8> = (0..60_000).flat_map(pick).collect();
    let rewritten = |bytes: Vec<u8>| {
        let input = input(bytes);
        let job = |entry: &mut Entry<'_>, out: &mut Vec<u8>| {
            !entry.game.is_verbatim && pgn::write(entry.game, &Style::default(), out).is_ok()
        };
        let mut records = Vec::new();
        let Ok(()) = das_pipeline::run(vec![input], 1, &job, &mut |event| {
            if let Event::Part(done) = event
                && done.value
            {
                records.push(String::from_utf8_lossy(done.output).into_owned());
            }
            Ok::<(), Infallible>(())
        });
        records
    };
    let once = rewritten(bytes);
    let twice = rewritten(once.concat().into_bytes());
    assert!(once.len() > 2_000);
    for (once, twice) in once.iter().zip(&twice) {
        assert_eq!(once, twice);
    }
    assert_eq!(once.len(), twice.len());
}
