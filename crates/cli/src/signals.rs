//! A signal that ends the process first lets it delete its temporary files.

use std::{
    fs, process,
    sync::{
        Arc, LazyLock, Once,
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc,
    },
    thread,
};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    flag,
    iterator::Signals,
    low_level,
};

/// The signal that has come, or 0. The handler itself sets it, before any thread has woken.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Starts to catch the signals. If that fails, they end the process as they would anyway.
pub fn watch() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let (ready, is_ready) = mpsc::channel::<()>();
        // A thread that cannot be started must not leave the signals caught and unanswered.
        let _ = thread::Builder::new().spawn(move || {
            let Ok(mut signals) = Signals::new(wanted()) else { return };
            for signal in wanted() {
                let _ = flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
            }
            drop(ready);
            signals.forever().for_each(end);
        });
        let _ = is_ready.recv();
    });
}

/// Ends the process if a signal has come. Ctrl-C also ends the program that feeds our input, and
/// what was read until then must not be taken for all of it.
pub fn obey() {
    if let signal @ 1.. = RECEIVED.load(SeqCst) {
        end(signal as i32);
    }
}

/// Dies of the signal itself, which tells a shell to stop its script too.
fn end(signal: i32) {
    das_source::abandon_replacements(|| {
        let _ = low_level::emulate_default_handler(signal);
        process::exit(128 + signal)
    });
}

/// What the caller has set to be ignored stays so. Only Linux tells; elsewhere `nohup` is assumed.
fn wanted() -> impl Iterator<Item = i32> {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let ignored = ignored.unwrap_or(1 << (SIGHUP - 1));
    [SIGHUP, SIGINT, SIGTERM].into_iter().filter(move |signal| ignored >> (signal - 1) & 1 == 0)
}
