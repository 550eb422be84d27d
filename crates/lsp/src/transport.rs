//! Messages in their frames. The protocol crate's own reader gives up at a bad one.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// Why a frame holds no message, and the id of the request that it may have been.
pub(crate) struct Refusal {
    code: ErrorCode,
    reason: String,
    id: Value,
}

impl Refusal {
    fn new(code: ErrorCode, reason: impl ToString) -> Refusal {
        Refusal { code, reason: reason.to_string(), id: Value::Null }
    }

    pub(crate) fn write(self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.reason });
        write(output, &json!({ "id": self.id }), "error", &error.to_string())
    }
}

/// Writes a message of the members of `head` and one more, whose value is JSON already. The protocol
/// crate's own writer would first build a tree of it, which takes too long for a large file.
pub(crate) fn write(
    output: &mut impl Write,
    head: &Value,
    key: &str,
    value: &str,
) -> io::Result<()> {
    let head = head.to_string();
    let head = format!(r#"{},"jsonrpc":"2.0","{key}":"#, head.strip_suffix('}').unwrap_or(&head));
    write!(output, "Content-Length: {}\r\n\r\n{head}{value}}}", head.len() + value.len() + 1)?;
    output.flush()
}

/// The next frame; `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Message, Refusal>> {
    const LENGTH: &str = "content-length:";
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // What is left of a bad frame may stand before the next one's header.
        if let Some((_, value)) = line.rsplit_once(LENGTH) {
            length = value.trim().parse::<u64>().ok();
        } else if line.trim().is_empty() {
            break;
        }
    }
    let Some(length) = length else {
        return Some(Err(Refusal::new(
            ErrorCode::ParseError,
            "the header gives no Content-Length",
        )));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    Some(message(&body))
}

fn message(body: &[u8]) -> Result<Message, Refusal> {
    let value: Value =
        serde_json::from_slice(body).map_err(|fault| Refusal::new(ErrorCode::ParseError, fault))?;
    let id = value.get("id").filter(|id| id.is_string() || id.is_number()).cloned();
    let is_response = value.get("result").or(value.get("error")).is_some();
    let read = serde_json::from_value(value).ok();
    read.filter(|message| is_response || !matches!(message, Message::Response(_))).ok_or_else(
        || {
            let reason = "this is no request, response or notification";
            Refusal {
                id: id.unwrap_or_default(),
                ..Refusal::new(ErrorCode::InvalidRequest, reason)
            }
        },
    )
}
