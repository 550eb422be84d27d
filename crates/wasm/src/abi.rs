//! What JavaScript sees: it asks for room, writes a call there, runs it, and reads the answer.
//!
//! No pointer is read on this side, so there is no unsafe block. Only naming the exports and the
//! import counts as unsafe, and the module is linked with nothing whose names could clash.

#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::Session;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Is told how many more nodes a proof has visited.
    safe fn progress(nodes: f64);
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SESSION: RefCell<Session> =
        RefCell::new(Session::new(|nodes| progress(nodes as f64)));
}

/// Makes the buffer this long, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn buffer(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// Puts the answer in place of the call that the buffer holds, and returns its length.
#[unsafe(no_mangle)]
extern "C" fn run() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = SESSION.with_borrow_mut(|session| session.answer(buffer)).into_bytes();
        buffer.len()
    })
}
