//! Gzip, zstd and bzip2, whole and damaged.

use std::io::{self, Cursor, Read, Write};

use das_source::Compression::{self, Bzip2, Gzip, Zstd};
use das_source::Source;

use crate::{GAME, drain, many_games, new_guesses, open, read, refusal, try_read};

fn pack(bytes: &[u8], compression: Compression) -> Vec<u8> {
    let mut reader: Box<dyn Read> = match compression {
        Gzip => Box::new(flate2::read::GzEncoder::new(bytes, Default::default())),
        Bzip2 => Box::new(bzip2::read::BzEncoder::new(bytes, bzip2::Compression::fast())),
        _ => {
            let mut encoder = zstd::stream::read::Encoder::new(bytes, 1).unwrap();
            encoder.include_checksum(true).unwrap();
            Box::new(encoder)
        }
    };
    let mut packed = Vec::new();
    reader.read_to_end(&mut packed).unwrap();
    packed
}

#[test]
fn joined_streams_are_one_text() {
    let games = many_games(3000);
    for compression in [Gzip, Zstd, Bzip2] {
        let parts = [&games, "", GAME].map(|part| pack(part.as_bytes(), compression));
        let padded = [parts.concat(), vec![0; 100]].concat();
        assert!(read(&padded, None).as_str() == games.clone() + GAME);
        let mut source = open(&padded, None, 1000).unwrap();
        drain(&mut source, 1000);
        assert_eq!((source.compression(), source.bytes_read()), (compression, padded.len() as u64));
    }
}

#[test]
fn zstd_may_have_skippable_frames_and_a_long_window() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.write_all(GAME.as_bytes()).unwrap();
    let mut frame = encoder.finish().unwrap();
    // The window descriptor: 256 MiB, twice what a decoder accepts unless told.
    frame[5] = (28 - 10) << 3;
    let skippable = b"\x50\x2a\x4d\x18\x04\0\0\0size".to_vec();
    assert_eq!(read(&[skippable, frame].concat().repeat(2), None).as_str(), GAME.repeat(2));
}

#[test]
fn a_window_beyond_the_limit_is_not_corrupt() {
    let error = try_read(b"\x28\xb5\x2f\xfd\0\xb0\x09\0\0*", None).1.unwrap();
    assert!(
        !crate::is_corrupt(&error) && error.to_string().contains("a window of over"),
        "{error}"
    );
}

#[test]
fn a_cut_anywhere_is_an_error_after_the_text() {
    for compression in [Gzip, Zstd, Bzip2] {
        let packed = pack(GAME.as_bytes(), compression);
        for len in 4..packed.len() {
            let (text, error) = try_read(&packed[..len], None);
            assert!(GAME.starts_with(text.as_str()));
            assert!(len < packed.len() - 1 || text.as_str() == GAME);
            let error = error.unwrap();
            assert!(
                crate::is_corrupt(&error)
                    && !error.is_io()
                    && error.to_string().contains("cut off")
            );
        }
    }
}

#[test]
fn all_text_comes_before_a_wrong_checksum_or_trailing_junk() {
    let games = many_games(100);
    for (compression, checksum) in [(Gzip, 6), (Zstd, 2), (Bzip2, 2)] {
        let mut packed = pack(games.as_bytes(), compression);
        let junk = [&packed, GAME.as_bytes()].concat();
        let at = packed.len() - checksum;
        packed[at] ^= 0x10;
        for bytes in [packed, junk] {
            let (text, error) = try_read(&bytes, None);
            assert!(text.as_str() == games, "{compression}");
            assert!(error.unwrap().to_string().contains("corrupt"));
        }
    }
}

#[test]
fn damage_anywhere_is_never_read_in_silence() {
    let games = many_games(5);
    for compression in [Gzip, Zstd, Bzip2] {
        let packed = pack(games.as_bytes(), compression);
        for at in 10..packed.len() {
            let mut bytes = packed.clone();
            bytes[at] ^= 4;
            let (text, error) = try_read(&bytes, None);
            assert!(
                error.map_or(text.as_str() == games, |e| crate::is_corrupt(&e)),
                "{compression} {at}"
            );
        }
    }
}

#[test]
fn a_character_cut_in_two_is_no_guess() {
    let packed = pack(b"1. e4 {Andr\xc3", Gzip);
    let (text, _) = try_read(&packed[..packed.len() - 8], None);
    assert_eq!((text.as_str(), new_guesses(&text)), ("1. e4 {Andr\u{fffd}", vec![]));
}

#[test]
fn compressing_twice_is_refused() {
    assert!(refusal(&pack(&pack(GAME.as_bytes(), Zstd), Gzip)).contains("zstd file inside"));
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::TimedOut.into())
    }
}

#[test]
fn a_failing_reader_is_an_io_error_after_the_text() {
    for bytes in [GAME.into(), pack(GAME.as_bytes(), Gzip)] {
        let mut source = Source::open(Box::new(Cursor::new(bytes).chain(Failing)), None).unwrap();
        let (text, error) = drain(&mut source, 10);
        assert_eq!(text.as_str(), GAME);
        assert!(error.unwrap().is_io());
        assert!(drain(&mut source, 10).1.is_none());
    }
    assert!(Source::open_path("no/such.pgn".as_ref(), None).unwrap_err().is_io());
}
