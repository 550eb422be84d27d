//! The language server. It only translates between the protocol and a [`das::Document`].

mod buffer;
mod diagnostics;
mod moves;
mod outline;
mod server;
mod transport;

use std::{
    io::{self, BufRead, Write},
    sync::mpsc,
    thread,
};

use server::{Event, Server};

/// Serves one client until it says `exit` or goes away, and says whether it asked for a shutdown
/// first.
///
/// # Errors
///
/// Only if the output cannot be written.
pub fn serve(mut input: impl BufRead + Send + 'static, output: impl Write) -> io::Result<bool> {
    let (sender, events) = mpsc::channel();
    let mut server = Server::new(output, sender.clone());
    thread::Builder::new().spawn(move || {
        while let Some(message) = transport::read(&mut input) {
            let _ = sender.send(Event::Message(message));
        }
        let _ = sender.send(Event::End);
    })?;
    while let Ok(first) = events.recv() {
        // Diagnostics wait until no keystroke does.
        for event in std::iter::once(first).chain(events.try_iter()) {
            if !server.handle(event)? {
                return Ok(server.is_shut_down);
            }
        }
        server.publish()?;
    }
    Ok(server.is_shut_down)
}
